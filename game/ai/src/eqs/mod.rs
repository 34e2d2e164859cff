//! Environment queries. Cheap steps run on every point. Costly ones run on the most promising
//! points first, and stop when no other point could win.

mod claims;
mod generate;
mod landmarks;
mod measure;
mod plan;
mod registry;
mod report;
mod situation;
pub mod tuning;
mod verdict;

pub use claims::{Claims, NewClaims};
pub use landmarks::{Landmarks, Pose};
pub use plan::{Names, Plan};
pub use registry::{Inputs, QueryGenerator, QueryTest, Registry};
pub use report::{QueryReport, Stage, StageCount, TestScore};
pub use situation::{GroundTags, Situation};
pub use verdict::{Verdict, WeightChange};

use crate::Few;
use glam::Vec3;
use measure::Run;
use plan::Step;
use rookery_space::{Geometry, Keepsake};
use serde::{Deserialize, Serialize};
use std::collections::BinaryHeap;
use std::sync::Arc;

#[derive(Clone, Copy)]
struct Candidate {
    at: Vec3,
    total: f32,
    /// Its place in the order of generation, which breaks ties.
    index: u32,
    /// The agent that it stands for, as an index into the situation's allies and then its targets.
    agent: Option<u8>,
    /// Its generator has put it on ground that the walker can get to.
    is_grounded: bool,
}

/// The costly work of a run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    /// Rays, and tests of a ball against the walls.
    pub rays: u32,
    /// Cells or polygons expanded.
    pub cells: u32,
}

/// One run, kept so that it can be explained later.
#[derive(Clone)]
pub struct Decision {
    /// The query and the level as they stood then.
    pub plan: Arc<Plan>,
    space: Keepsake,
    geometry: Geometry,

    pub situation: Situation,
    pub tick: u64,
    pub winner: Option<Vec3>,
    /// The one that the winner stands for.
    pub agent: Option<crate::Id>,
    pub cost: Cost,
}

/// The points that a run had left when it chose, so that it can choose again with less work.
#[derive(Default)]
pub struct Shortlist(Option<Candidates>);

/// Points that have been through the cheap steps.
struct Candidates {
    points: Vec<Candidate>,
    /// They have been through the step of claims too.
    are_unclaimed: bool,
}

/// When this many points have failed one by one, most of the rest will too, and they are traced in packets.
const TRIES_ALONE: u32 = 24;

/// A longer list is made again when it is needed, since a whole crowd may hold one each.
const LONGEST_SHORTLIST: usize = 1024;

impl Decision {
    pub fn make(scene: crate::Scene, plan: &Arc<Plan>, situation: Situation) -> Self {
        Self::make_with_a_shortlist(scene, plan, situation).0
    }

    /// For a run whose winner an ally may yet take first.
    pub fn make_with_a_shortlist(
        scene: crate::Scene,
        plan: &Arc<Plan>,
        situation: Situation,
    ) -> (Self, Shortlist) {
        let undecided = Self {
            plan: plan.clone(),
            space: Keepsake::of(scene.space),
            geometry: scene.geometry.clone(),
            situation,
            tick: scene.tick,
            winner: None,
            agent: None,
            cost: Cost::default(),
        };
        let mut shortlist = Shortlist::default();
        let (winner, cost) = undecided.choose_from(&mut shortlist);
        shortlist.0.take_if(|candidates| candidates.points.len() > LONGEST_SHORTLIST);
        let agent = undecided.situation.agent(winner.and_then(|it| it.agent)).map(|other| other.id);
        (Self { winner: winner.map(|it| it.at), agent, cost, ..undecided }, shortlist)
    }

    /// Whether any of these claims covers its winner.
    pub fn clashes_with(&self, mut claims: impl Iterator<Item = Vec3>) -> bool {
        let radius = self.plan.query.claim_radius;
        self.winner
            .is_some_and(|winner| claims.any(|claim| claim.distance_squared(winner) <= radius * radius))
    }

    /// Chooses again, among the points that none of these claims covers.
    pub fn give_way(&mut self, taken: impl Iterator<Item = Vec3>, mut shortlist: Shortlist) {
        let reach = self.situation.reach_of(&self.plan, self.geometry.bounds);
        self.situation.taken = taken.filter(|claim| reach.holds(*claim)).collect();
        let (winner, cost) = self.choose_from(&mut shortlist);
        self.winner = winner.map(|it| it.at);
        self.agent = self.situation.agent(winner.and_then(|it| it.agent)).map(|other| other.id);
        self.cost = Cost { rays: self.cost.rays + cost.rays, cells: self.cost.cells + cost.cells };
    }

    /// Runs it as an agent does.
    pub fn choose(&self) -> (Option<Vec3>, Cost) {
        let (winner, cost) = self.choose_from(&mut Shortlist::default());
        (winner.map(|it| it.at), cost)
    }

    fn choose_from(&self, shortlist: &mut Shortlist) -> (Option<Candidate>, Cost) {
        let space = self.space.revive();
        let Some(mut run) = Run::new(self, &space) else { return (None, Cost::default()) };
        let Candidates { points: candidates, are_unclaimed } = shortlist.0.get_or_insert_with(|| {
            let mut points = run.generate();
            for step in &self.plan.cheap {
                run.apply(*step, &mut points);
            }
            Candidates { points, are_unclaimed: false }
        });
        // In a crowd most points are taken, and it is quicker to drop those all at once.
        let is_crowded = run.is_crowded();
        if *are_unclaimed {
            run.drop_covered(&self.situation.taken, candidates);
        } else if is_crowded {
            run.apply(Step::Claims, candidates);
            *are_unclaimed = true;
        }
        let gains =
            Few::from_iter(self.plan.costly.iter().filter_map(|step| self.plan.scoring_weight(*step)));
        let ceiling =
            |candidate: &Candidate| gains.iter().fold(candidate.total, |total, gain| total + gain.max(0.0));
        let mut alone = Vec::with_capacity(1);
        let mut finish = |run: &mut Run, candidate: Candidate| {
            alone.push(candidate);
            for step in &self.plan.costly[usize::from(is_crowded)..] {
                run.apply(*step, &mut alone);
                alone.first()?;
            }
            alone.pop()
        };

        let ranks = candidates.iter().enumerate().map(|(place, it)| rank(ceiling(it), place as u32));
        let mut hopes = BinaryHeap::from_iter(ranks);
        let mut best = None::<(u64, Candidate)>;
        let mut tries = 0;
        while let Some(hope) = hopes.pop().filter(|hope| best.is_none_or(|(best, _)| *hope > best)) {
            let place = place_of(hope);
            let finished = finish(&mut run, candidates[place as usize]).map(|it| (rank(it.total, place), it));
            best = best.into_iter().chain(finished).max_by_key(|(rank, _)| *rank);
            tries += 1;
            if let Some(eye) = (tries == TRIES_ALONE && best.is_none()).then(|| run.only_eye()).flatten() {
                let mut left = hopes.into_vec();
                run.drop_hidden(eye, candidates, &mut left);
                hopes = left.into();
            }
        }
        let winner =
            best.map(|(_, best)| self.draw_lots(best, candidates, ceiling, |it| finish(&mut run, it)));
        (winner, run.cost())
    }

    /// `best`, or with `near_best` a point drawn from those whose finished totals are close to it.
    fn draw_lots(
        &self,
        best: Candidate,
        candidates: &[Candidate],
        ceiling: impl Fn(&Candidate) -> f32,
        finish: impl FnMut(Candidate) -> Option<Candidate>,
    ) -> Candidate {
        if self.plan.query.near_best == 0.0 {
            return best;
        }
        let least = best.total - self.plan.query.near_best;
        let mut drawn = Vec::from_iter(candidates.iter().copied().filter(|it| ceiling(it) >= least));
        drawn.sort_by_cached_key(|it| {
            (crate::math::chance_at(it.at, !self.situation.chance).to_bits(), it.index)
        });
        drawn.into_iter().filter_map(finish).find(|it| it.total >= least).unwrap_or(best)
    }
}

fn place_of(rank: u64) -> u32 {
    !(rank as u32)
}

/// Orders by total, and equal totals by falling `place`.
fn rank(total: f32, place: u32) -> u64 {
    let bits = total.to_bits();
    let ordered = if total.is_sign_negative() { !bits } else { bits | 1 << 31 };
    u64::from(ordered) << 32 | u64::from(!place)
}
