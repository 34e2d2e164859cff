//! Explains a decision by running the same steps in full on its saved inputs.

use super::measure::score_each;
use super::tuning::Purpose;
use super::{Candidate, Cost, Decision, Run, Step, rank};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;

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
    /// What deciding cost, and what running every step on every point costs.
    pub cost: Cost,
    pub full_cost: Cost,
    /// Every step in the order that it runs, starting with the generator.
    pub stages: Vec<Stage>,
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
    /// In the test's own unit. `None` where there was nothing to measure, or no path.
    pub measure: Option<f32>,
    /// From 0 to 1, before the weight.
    pub score: f32,
    pub weight: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stage {
    pub name: String,
    /// Its type and purpose, in words.
    pub detail: String,
    pub left: usize,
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
    /// Each agent that its filters left, with its total and its scores, best first.
    pub fn rankings(&self) -> Vec<(crate::Id, f32, Vec<TestScore>)> {
        let space = self.space.revive();
        let Some(mut run) = Run::new(self, &space) else { return Vec::new() };
        let mut candidates = run.generate();
        for step in self.plan.cheap.iter().chain(&self.plan.costly) {
            run.apply(*step, &mut candidates);
        }
        candidates.sort_by_key(|it| Reverse(rank(it.total, it.index)));
        let ranking = |it: Candidate| {
            Some((self.situation.agent(it.agent)?.id, it.total, self.scores_of(it, &mut run)))
        };
        candidates.into_iter().filter_map(ranking).collect()
    }

    pub fn report(&self) -> QueryReport {
        self.report_up_to(usize::MAX).0
    }

    /// The whole report, but with the survivors of one stage, and the points that this stage dropped.
    pub fn report_up_to(&self, shown: usize) -> (QueryReport, Vec<Vec3>) {
        let plan = &*self.plan;
        let mut report =
            QueryReport { name: plan.name.clone(), tick: self.tick, cost: self.cost, ..Default::default() };
        let space = self.space.revive();
        let Some(mut run) = Run::new(self, &space) else {
            report.failure = Some("the query needs a target, and none is known".into());
            return (report, Vec::new());
        };
        let mut candidates = run.generate();
        let mut dropped = Vec::new();
        report.points = candidates.len();
        report.failure = candidates.is_empty().then(|| "the generator made no point".into());
        report.stages.push(Stage {
            name: "generator".into(),
            detail: plan.query.generator.word().into(),
            left: report.points,
        });
        let mut survivors = (shown == 0).then(|| candidates.clone());
        for &step in plan.cheap.iter().chain(&plan.costly) {
            let Some((name, detail, filters)) = self.describe(step) else { continue };
            let before = (report.stages.len() == shown).then(|| candidates.clone());
            run.apply(step, &mut candidates);
            if let Some(before) = before {
                let is_gone =
                    |it: &&Candidate| candidates.binary_search_by_key(&it.index, |kept| kept.index).is_err();
                dropped = before.iter().filter(is_gone).map(|it| it.at).collect();
                survivors = Some(candidates.clone());
            }
            if filters && report.failure.is_none() {
                report.filters.push(StageCount { filter: name.to_owned(), left: candidates.len() });
                report.failure =
                    candidates.is_empty().then(|| format!("filter `{name}` removed the last point"));
            }
            report.stages.push(Stage { name: name.to_owned(), detail, left: candidates.len() });
        }
        report.full_cost = run.cost();
        let best = candidates.iter().max_by_key(|it| rank(it.total, it.index));
        report.winner = best.map(|best| self.draw_lots(*best, &candidates, |it| it.total, Some).at);
        let winner = candidates
            .iter()
            .filter(|it| Some(it.at) == report.winner)
            .max_by_key(|it| rank(it.total, it.index));
        report.scores = winner.map(|winner| self.scores_of(*winner, &mut run)).unwrap_or_default();
        let mut survivors = survivors.unwrap_or(candidates);
        survivors.sort_by_key(|it| Reverse(rank(it.total, it.index)));
        report.survivors = survivors.iter().map(|it| (it.at, it.total)).collect();
        (report, dropped)
    }

    /// A step's name, what it does, and whether it can drop points. `None` if it has no part here.
    pub(super) fn describe(&self, step: Step) -> Option<(&str, String, bool)> {
        let (name, detail) = match step {
            Step::Footing | Step::Bounds | Step::Claims | Step::Room if self.situation.picks_an_agent => {
                return None;
            }
            Step::Footing => self.situation.traveller.on_foot.then_some(("on foot", "it can walk there"))?,
            Step::Bounds => ("in bounds", "inside the level"),
            Step::Claims => ("unclaimed", "not taken by an ally"),
            Step::Room => ("room", "the agent fits"),
            Step::Test(index) => {
                let (name, test) = self.plan.query.tests.get_index(index)?;
                let word = test.word();
                let weight = self.plan.weights[index];
                return Some(match test.judging().map(|(purpose, ..)| purpose) {
                    None => (name, word.into(), true),
                    Some(Purpose::Filter) => (name, format!("{word} filter"), true),
                    Some(Purpose::Score) => (name, format!("{word} × {weight}"), false),
                    Some(Purpose::Both) => (name, format!("{word} filter, × {weight}"), true),
                });
            }
        };
        Some((name, detail.into(), true))
    }

    fn scores_of(&self, winner: Candidate, run: &mut Run) -> Vec<TestScore> {
        let query = &self.plan.query;
        let mut scores = Vec::new();
        for (index, (name, test)) in query.tests.iter().enumerate() {
            let Some((weight, (.., judge))) = self.plan.scoring_weight(Step::Test(index)).zip(test.judging())
            else {
                continue;
            };
            run.measure(index, &[winner]);
            let measure = Some(run.measures[0]).filter(|measure| measure.is_finite());
            let mut line = TestScore { test: name.clone(), measure, score: 0.0, weight };
            score_each(judge, &run.measures, std::iter::once(&mut line), |line, score| line.score = score);
            scores.push(line);
        }
        if query.stay_bonus > 0.0 {
            let is_the_same_agent =
                self.situation.agent(winner.agent).is_some_and(|it| Some(it.id) == self.situation.held_agent);
            let score = f32::from(self.situation.held == Some(winner.at) || is_the_same_agent);
            scores.push(TestScore {
                test: "stays put".into(),
                measure: Some(score),
                score,
                weight: query.stay_bonus,
            });
        }
        scores
    }
}
