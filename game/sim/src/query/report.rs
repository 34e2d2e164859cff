//! Explains a decision by running the same filters and scores in full on its saved inputs.

use super::{Decision, Filter, Run, best_first, normalise};
use glam::Vec3;
use rookery_space::Geometry;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QueryReport {
    pub name: String,
    pub tick: u64,
    pub points: usize,
    pub filters: Vec<StageCount>,
    pub winner: Option<Vec3>,
    /// The winner's scores.
    pub scores: Vec<TestScore>,
    /// Why there is no winner.
    pub failure: Option<String>,
    /// Every surviving point with its total score, best first.
    #[serde(skip)]
    pub survivors: Vec<(Vec3, f32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StageCount {
    pub filter: String,
    pub left: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TestScore {
    pub test: String,
    /// In the test's own unit.
    pub measure: f32,
    /// From 0 to 1, before the weight.
    pub score: f32,
    pub weight: f32,
}

impl QueryReport {
    /// `925 points ▸ 312 range ▸ 140 sight`: how many were left by each filter that removed any.
    pub fn funnel(&self) -> String {
        let mut left = self.points;
        let removed_some =
            self.filters.iter().filter(|stage| std::mem::replace(&mut left, stage.left) > stage.left);
        removed_some.fold(format!("{} points", self.points), |text, stage| {
            format!("{text} ▸ {} {}", stage.left, stage.filter)
        })
    }
}

impl Decision {
    pub fn report(&self, geometry: &Geometry) -> QueryReport {
        let plan = &*self.plan;
        let mut report = QueryReport {
            name: plan.name.clone(),
            tick: self.tick,
            points: plan.offsets.len(),
            ..Default::default()
        };
        let Some(run) = Run::new(plan, &self.situation, geometry) else {
            return QueryReport {
                failure: Some("the query needs a target, and none is known".into()),
                ..report
            };
        };
        let mut points = run.generate();
        for &filter in plan.cheap_filters.iter().chain(&plan.costly_filters) {
            let name = match filter {
                Filter::Bounds => "in bounds",
                Filter::Claims => "unclaimed",
                Filter::Room => "room",
                Filter::Test(index) => plan.query.tests.get_index(index).map_or("", |(name, _)| name),
            };
            run.keep(filter, &mut points);
            report.filters.push(StageCount { filter: name.to_owned(), left: points.len() });
            if points.is_empty() {
                return QueryReport {
                    failure: Some(format!("filter `{name}` removed the last point")),
                    ..report
                };
            }
        }
        let totals = run.score(&points);
        report.survivors = best_first(&totals).map(|index| (points[index], totals[index])).collect();
        let winner = report.survivors[0].0;
        for (name, test, scale) in plan.scorers() {
            let measure = run.measure(test, &[winner])[0];
            report.scores.push(TestScore {
                test: name.clone(),
                measure,
                score: normalise(&scale, measure),
                weight: scale.weight,
            });
        }
        QueryReport { winner: Some(winner), ..report }
    }
}
