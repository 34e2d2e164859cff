//! Environment queries. Cheap steps run on every point. Costly ones run on the most promising
//! points first, and stop when no other point could win.

mod claims;
mod generate;
mod landmarks;
mod measure;
mod report;
mod situation;
pub mod tuning;
mod verdict;

pub use claims::Claims;
pub use landmarks::{Landmarks, Pose};
pub use report::{QueryReport, Stage, StageCount, TestScore};
pub use situation::{GroundTags, Situation};
pub use verdict::{Verdict, WeightChange};

use crate::Few;
use glam::Vec3;
use indexmap::IndexMap;
use measure::Run;
use rookery_space::{Geometry, Space};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BinaryHeap};
use std::sync::Arc;
use tuning::{Context, Generator, Obstacle, Point, Purpose, Query, Side, Test, Volume};

/// A query with its points laid out and its steps in order.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    /// For a profile, where it must not be taken for a system.
    pub label: String,
    pub query: Query,
    /// In the order of the tests. A kind may have its own.
    weights: Vec<f32>,
    generators: Arc<[Laid]>,
    cheap: Vec<Step>,
    costly: Vec<Step>,
    points: BTreeMap<String, Point>,
    /// Each that it names, with its index among the game's.
    landmarks: Vec<(String, usize)>,
    volumes: BTreeMap<String, Volume>,
    search_limit: u32,
}

/// What a query's contexts and tests can name.
#[derive(Default)]
pub struct Names<'a> {
    pub points: Option<&'a IndexMap<String, Point>>,
    pub volumes: Option<&'a IndexMap<String, Volume>>,
    /// In the order by which [`Landmarks`] are numbered.
    pub landmarks: &'a [&'a str],
}

#[derive(PartialEq)]
struct Laid {
    generator: Generator,
    offsets: Vec<Vec3>,
    /// How far from its context a point can be.
    reach: f32,
}

#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// Moves a walker's points down to ground that it can walk to.
    Footing,
    Bounds,
    Claims,
    Room,
    /// An index into the query's tests.
    Test(usize),
}

#[derive(Clone, Copy)]
struct Candidate {
    at: Vec3,
    total: f32,
    /// Its place in the order of generation, which breaks ties.
    index: u32,
    /// The agent that it stands for, as an index into the situation's allies and then its targets.
    agent: Option<u8>,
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
    pub space: Arc<Space>,
    geometry: Geometry,

    pub situation: Situation,
    pub tick: u64,
    pub winner: Option<Vec3>,
    pub cost: Cost,
}

impl Decision {
    pub fn make(scene: crate::Scene, plan: &Arc<Plan>, situation: Situation) -> Self {
        let undecided = Self {
            plan: plan.clone(),
            space: scene.space.clone(),
            geometry: scene.geometry.clone(),
            situation,
            tick: scene.tick,
            winner: None,
            cost: Cost::default(),
        };
        let (winner, cost) = undecided.choose();
        Self { winner, cost, ..undecided }
    }

    /// Runs it as an agent does.
    pub fn choose(&self) -> (Option<Vec3>, Cost) {
        let Some(mut run) = Run::new(self) else { return (None, Cost::default()) };
        let mut candidates = run.generate();
        self.plan.cheap.iter().for_each(|step| run.apply(*step, &mut candidates));
        // In a crowd most points are taken, and it is quicker to drop those all at once.
        let is_crowded = run.is_crowded();
        is_crowded.then(|| run.apply(Step::Claims, &mut candidates));
        let gains =
            Few::from_iter(self.plan.costly.iter().filter_map(|step| self.plan.scoring_weight(*step)));
        let ceiling =
            |candidate: &Candidate| gains.iter().fold(candidate.total, |total, gain| total + gain.max(0.0));
        let mut alone = Vec::with_capacity(1);
        let mut finish = |candidate: Candidate| {
            alone.push(candidate);
            for step in &self.plan.costly[usize::from(is_crowded)..] {
                run.apply(*step, &mut alone);
                alone.first()?;
            }
            alone.pop()
        };

        let ranks = candidates.iter().enumerate().map(|(place, it)| rank(ceiling(it), place as u32));
        let (mut hopes, mut best) = (BinaryHeap::from_iter(ranks), None::<(u64, Candidate)>);
        while let Some(hope) = hopes.pop().filter(|hope| best.is_none_or(|(best, _)| *hope > best)) {
            let place = !(hope as u32);
            let finished = finish(candidates[place as usize]).map(|it| (rank(it.total, place), it));
            best = best.into_iter().chain(finished).max_by_key(|(rank, _)| *rank);
        }
        let winner = best.map(|(_, best)| self.draw_lots(best, &candidates, ceiling, finish));
        (winner, run.cost())
    }

    /// `best`, or with `near_best` a point drawn from those whose finished totals are close to it.
    fn draw_lots(
        &self,
        best: Candidate,
        candidates: &[Candidate],
        ceiling: impl Fn(&Candidate) -> f32,
        finish: impl FnMut(Candidate) -> Option<Candidate>,
    ) -> Vec3 {
        if self.plan.query.near_best == 0.0 {
            return best.at;
        }
        let least = best.total - self.plan.query.near_best;
        let mut drawn = Vec::from_iter(candidates.iter().copied().filter(|it| ceiling(it) >= least));
        drawn.sort_by_cached_key(|it| {
            (crate::math::chance_at(it.at, !self.situation.chance).to_bits(), it.index)
        });
        drawn.into_iter().filter_map(finish).find(|it| it.total >= least).unwrap_or(best).at
    }
}

/// Orders by total, and equal totals by falling `place`.
fn rank(total: f32, place: u32) -> u64 {
    let bits = total.to_bits();
    let ordered = if total.is_sign_negative() { !bits } else { bits | 1 << 31 };
    u64::from(ordered) << 32 | u64::from(!place)
}

impl Plan {
    pub fn reads_tags(&self) -> bool {
        self.query.tests.values().any(|test| matches!(test, Test::Tags(_)))
    }

    pub fn navigates(&self) -> bool {
        self.generators.iter().any(|laid| matches!(laid.generator, Generator::NavmeshGrid(_)))
            || self.query.tests.values().any(|test| matches!(test, Test::Reachable(_) | Test::PathLength(_)))
    }

    /// `search_limit` is the most cells that a run may expand.
    pub fn new(name: &str, query: &Query, names: &Names, search_limit: u32) -> Self {
        let generators = query.generator.leaves("").into_iter().map(|(_, generator)| {
            let offsets = generator.offsets();
            let reach = offsets.iter().map(|offset| offset.length()).fold(0.0, f32::max);
            Laid { generator: generator.clone(), offsets, reach }
        });
        // The order of all steps: by cost, and within that filters first.
        let cost = |test: &Test| match test {
            Test::Project(_) => 0,
            Test::Trace(_) | Test::Overlap(_) | Test::Spacing(_) => 4,
            Test::Reachable(_) | Test::PathLength(_) => 6,
            _ => 2,
        };
        let purpose =
            |test: &Test| test.judging().map_or(0, |(purpose, ..)| u8::from(purpose == Purpose::Score));
        let tests = query
            .tests
            .values()
            .enumerate()
            .map(|(index, test)| ((cost(test), purpose(test)), Step::Test(index)));
        let built_in = [(1, Step::Footing), (1, Step::Bounds), (3, Step::Claims), (5, Step::Room)];
        let mut steps =
            Vec::from_iter(built_in.into_iter().map(|(cost, step)| ((cost, 0), step)).chain(tests));
        steps.sort_by_key(|(order, _)| *order);
        let mut cheap = Vec::from_iter(steps.into_iter().map(|(_, step)| step));
        let costly = cheap.split_off(cheap.iter().take_while(|step| **step != Step::Claims).count());

        let mut plan = Self {
            name: name.to_owned(),
            label: format!("`{name}`"),
            query: query.clone(),
            weights: query
                .tests
                .values()
                .map(|test| test.judging().map_or(0.0, |(_, weight, _)| weight))
                .collect(),
            generators: generators.collect(),
            cheap,
            costly,
            points: BTreeMap::new(),
            landmarks: Vec::new(),
            volumes: BTreeMap::new(),
            search_limit,
        };
        let named = names
            .points
            .into_iter()
            .flatten()
            .filter(|(name, _)| plan.uses(&Context::Point((*name).clone())));
        plan.points = named.map(|(name, point)| (name.clone(), point.clone())).collect();
        for (index, name) in names.landmarks.iter().enumerate() {
            if plan.uses(&Context::Point((*name).into())) {
                plan.landmarks.push(((*name).into(), index));
            }
        }
        if query.tests.values().any(|test| matches!(test, Test::Tags(_) | Test::InVolume(_))) {
            plan.volumes = names.volumes.cloned().into_iter().flatten().collect();
        }
        plan
    }

    pub fn reweighted<'a>(&self, own: impl IntoIterator<Item = (&'a String, &'a f32)>) -> Self {
        let mut plan = self.clone();
        for (index, weight) in
            own.into_iter().filter_map(|(test, weight)| Some((self.query.tests.get_index_of(test)?, weight)))
        {
            plan.weights[index] = *weight;
        }
        plan
    }

    pub fn point_count(&self) -> usize {
        self.generators.iter().map(|laid| laid.offsets.len()).sum()
    }

    fn uses(&self, context: &Context) -> bool {
        self.generators.iter().any(|laid| laid.generator.around() == Some(context))
            || self.query.tests.values().any(|test| test.contexts().any(|(_, used)| used == context))
    }

    fn looks_at(&self, side: Side) -> bool {
        let touches_allies =
            |test: &Test| matches!(test, Test::Overlap(overlap) if overlap.with == Obstacle::Allies);
        self.generators
            .iter()
            .any(|laid| matches!(&laid.generator, Generator::Agents(agents) if agents.of == side))
            || side == Side::Allies
                && (self.uses(&Context::Allies) || self.query.tests.values().any(touches_allies))
    }

    /// `None` for a step that does not score.
    fn scoring_weight(&self, step: Step) -> Option<f32> {
        let Step::Test(index) = step else { return None };
        self.query.tests[index]
            .judging()
            .filter(|(purpose, ..)| *purpose != Purpose::Filter)
            .map(|_| self.weights[index])
    }
}
