//! Why one point won or did not, and what would make it win.

use super::measure::score_each;
use super::tuning::{Judge, MAX_WEIGHT};
use super::{Candidate, Decision, Run, Step, rank};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A proposed weight has as few decimals as will do, and at most this many.
const MOST_DECIMALS: i32 = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Verdict {
    /// The query's point that is closest to the one asked about.
    pub point: Vec3,
    pub won: bool,
    pub removed_by: Option<String>,
    /// The test on which it fell furthest behind the winner.
    pub lost_on: Option<String>,
    /// The smallest change of one weight that makes it win.
    pub change: Option<WeightChange>,
    pub sentences: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeightChange {
    pub test: String,
    pub from: f32,
    pub to: f32,
}

/// The points that passed every filter, and each scoring test's index with its score for each point.
struct Field {
    points: Vec<Candidate>,
    scores: Vec<(usize, Vec<f32>)>,
}

impl Decision {
    /// On the point closest to `near`, or with `None` on the winner. `None` if there is no such point.
    pub fn verdict(&self, near: Option<Vec3>) -> Option<Verdict> {
        let plan = &*self.plan;
        let near = near.or(self.winner)?;
        let space = self.space.revive();
        let mut run = Run::new(self, &space)?;
        let mut points = run.generate();
        let closest = |points: &[Candidate]| {
            points
                .iter()
                .copied()
                .min_by_key(|it| (it.at.distance_squared(near).to_bits(), !rank(it.total, it.index)))
        };
        let mut asked = closest(&points)?;
        let mut removal = None;
        for &step in plan.cheap.iter().chain(&plan.costly) {
            run.apply(step, &mut points);
            // A step that moves points may bring another closer than the one followed so far.
            let moves = step == Step::Footing
                || matches!(step, Step::Test(index) if plan.query.tests[index].judging().is_none());
            if let Some(moved) =
                closest(&points).filter(|it| moves && it.at.distance(near) <= asked.at.distance(near))
            {
                asked = moved;
                removal = None;
            }
            match points.iter().find(|it| it.index == asked.index) {
                Some(kept) => asked = *kept,
                None => removal = removal.or(Some(step)),
            }
        }
        let won = Some(asked.at) == self.winner;
        let mut verdict = Verdict {
            point: asked.at,
            won,
            removed_by: None,
            lost_on: None,
            change: None,
            sentences: Vec::new(),
        };
        if let Some(step) = removal {
            let name = self.describe(step)?.0;
            let why = self.why_removed(step, asked, &mut run);
            verdict
                .sentences
                .push(format!("Filter `{name}` removed {:.1}: {why}. No weight can make it win.", asked.at));
            return Some(Verdict { removed_by: Some(name.to_owned()), ..verdict });
        }
        let scorers =
            (0..plan.weights.len()).filter(|index| plan.scoring_weight(Step::Test(*index)).is_some());
        let scores = Vec::from_iter(scorers.filter_map(|index| {
            let judge = plan.query.tests[index].judging()?.2;
            let mut scores = vec![0.0; points.len()];
            run.measure(index, &points);
            score_each(judge, &run.measures, scores.iter_mut(), |slot, score| *slot = score);
            Some((index, scores))
        }));
        let place = points.iter().position(|it| it.index == asked.index)?;
        self.compare(&Field { points, scores }, place, &mut verdict);
        Some(verdict)
    }

    fn why_removed(&self, step: Step, point: Candidate, run: &mut Run) -> String {
        let index = match step {
            Step::Footing => return "there is no ground below it that the agent can walk to".into(),
            Step::Bounds => return "it is outside the level".into(),
            Step::Claims => {
                return format!("an ally had chosen a point within {} m", self.plan.query.claim_radius);
            }
            Step::Room if self.geometry.is_barred(point.at, self.situation.traveller) => {
                return "it is in a closed area".into();
            }
            Step::Room if self.geometry.has_room(point.at, self.situation.room) => {
                return "walls shut it off from the agent".into();
            }
            Step::Room => {
                return format!("a wall is within the {:.1} m that the agent needs", self.situation.room);
            }
            Step::Test(index) => index,
        };
        let test = &self.plan.query.tests[index];
        run.measure(index, &[point]);
        match (test.judging(), run.measures.first()) {
            (Some((.., Judge::Scale(scale))), Some(&measure)) if measure.is_finite() => {
                let off = (scale.min - measure).max(measure - scale.max);
                format!(
                    "its {} is {measure:.2}, which is {off:.2} outside {} to {}",
                    test.word(),
                    scale.min,
                    scale.max
                )
            }
            (Some((.., Judge::Wants(wanted))), _) => format!("it fails {}", test.question(wanted)),
            (Some(_), _) => "the agent has no path to it".into(),
            (None, _) => "there is no surface below it".into(),
        }
    }

    fn compare(&self, field: &Field, place: usize, verdict: &mut Verdict) {
        let plan = &*self.plan;
        let Field { points, scores } = field;
        let name = |index: usize| plan.query.tests.get_index(index).map_or("", |(name, _)| name);
        let others = (0..points.len()).filter(|other| points[*other].at != verdict.point);
        let rivals = others.filter(|other| verdict.won || Some(points[*other].at) == self.winner);
        let Some(rival) = rivals.max_by_key(|other| rank(points[*other].total, points[*other].index)) else {
            return verdict
                .sentences
                .push(format!("{:.1} won as the only point that passed every filter.", verdict.point));
        };
        let own = points[place];
        let theirs = points[rival];
        let terms = scores
            .iter()
            .map(|(test, all)| (name(*test), [place, rival].map(|it| all[it] * plan.weights[*test])));
        let bonus = [own, theirs]
            .map(|it| if Some(it.at) == self.situation.held { plan.query.stay_bonus } else { 0.0 });
        let mut terms = Vec::from_iter(terms.chain((bonus != [0.0; 2]).then_some(("stay_bonus", bonus))));
        terms.sort_by(|a, b| (a.1[0] - a.1[1]).total_cmp(&(b.1[0] - b.1[1])));
        let (how, rival_is, deciding) = if verdict.won {
            ("won", "the next best", terms.last())
        } else {
            ("lost", "the winner", terms.first())
        };
        let ahead = points.iter().filter(|it| it.total > own.total).count();
        verdict.sentences.push(format!(
            "{:.1} {how} with {:.3}, in place {} of {}; {rival_is}, {:.1}, has {:.3}.",
            own.at,
            own.total,
            ahead + 1,
            points.len(),
            theirs.at,
            theirs.total
        ));
        if plan.query.near_best > 0.0 && (own.total - theirs.total).abs() <= plan.query.near_best {
            verdict.sentences.push(format!(
                "The winner was drawn by chance from those within {} of the best.",
                plan.query.near_best
            ));
        } else if own.total == theirs.total {
            verdict.sentences.push("A tie goes to the point that was laid out first.".into());
        } else if let Some((test, [mine, other])) = deciding {
            verdict
                .sentences
                .push(format!("`{test}` made the most difference: {mine:.3} against {other:.3}."));
            verdict.lost_on = (!verdict.won).then(|| (*test).to_owned());
        }
        if !verdict.won {
            let changes = scores.iter().filter_map(|(test, all)| {
                let to = self.winning_weight(*test, points, all, place)?;
                Some(WeightChange { test: name(*test).to_owned(), from: plan.weights[*test], to })
            });
            verdict.change = changes.min_by(|a, b| (a.to - a.from).abs().total_cmp(&(b.to - b.from).abs()));
            verdict.sentences.push(verdict.change.as_ref().map_or(
                "No change of one weight makes it win.".into(),
                |it| {
                    format!(
                        "The smallest change that makes it win is the weight of `{}`, from {} to {}.",
                        it.test, it.from, it.to
                    )
                },
            ));
        }
    }

    /// Totals are straight lines in any one weight, so each rival bounds the change from one side.
    /// The answer is then checked by deciding again with it.
    fn winning_weight(&self, test: usize, points: &[Candidate], scores: &[f32], place: usize) -> Option<f32> {
        let weight = self.plan.weights[test];
        let mut least = -MAX_WEIGHT;
        let mut most = MAX_WEIGHT;
        for (other, score) in points.iter().zip(scores).filter(|(other, _)| other.at != points[place].at) {
            let behind = other.total + self.plan.query.near_best - points[place].total;
            let gain = scores[place] - score;
            if gain > 0.0 {
                least = least.max(weight + behind / gain);
            } else if gain < 0.0 {
                most = most.min(weight + behind / gain);
            }
        }
        let proposals = (2..=MOST_DECIMALS).map(|decimals| {
            let scale = 10_u32.pow(decimals as u32) as f32;
            if least >= weight {
                ((least * scale).floor() + 1.0) / scale
            } else {
                ((most * scale).ceil() - 1.0) / scale
            }
        });
        proposals.filter(|to| (least..=most).contains(to)).find(|to| {
            let mut plan = (*self.plan).clone();
            plan.weights[test] = *to;
            Self { plan: plan.into(), ..self.clone() }.choose().0 == Some(points[place].at)
        })
    }
}
