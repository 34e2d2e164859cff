//! Environment queries. Cheap filters and scores run on every point; the costly filters run on the
//! best points first, and stop at the first that passes.

mod report;
#[cfg(test)]
mod tests;

pub use report::{QueryReport, StageCount, TestScore};

use glam::Vec3;
use rookery_content::tuning::{Context, Generator, Purpose, Query, Scale, Scoring, Test};
use rookery_space::Geometry;
use serde::Serialize;
use std::collections::BinaryHeap;
use std::sync::Arc;

/// A query with its points laid out.
#[derive(PartialEq)]
pub struct Plan {
    pub name: String,
    pub query: Query,
    around: Context,
    offsets: Vec<Vec3>,
    /// In the order that they apply.
    cheap_filters: Vec<Filter>,
    costly_filters: Vec<Filter>,
}

#[derive(Clone, Copy, PartialEq)]
enum Filter {
    Bounds,
    Claims,
    Room,
    /// An index into the query's tests.
    Test(usize),
}

#[derive(Clone, Copy, Serialize)]
pub struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

/// All that a run depends on besides the geometry, kept so that it can be explained later.
#[derive(Clone, Serialize)]
pub struct Situation {
    pub myself: Pose,
    /// Believed, not true.
    pub target: Option<Pose>,
    /// The space that the agent needs about a point.
    pub room: f32,
    pub claims: Vec<Vec3>,
    pub chance: u64,
}

#[derive(Clone, Serialize)]
pub struct Decision {
    /// The query as it stood then.
    #[serde(skip)]
    pub plan: Arc<Plan>,
    pub situation: Situation,
    pub tick: u64,
    pub winner: Option<Vec3>,
}

impl Plan {
    pub fn new(name: &str, query: &Query) -> Self {
        let Generator::Sphere(sphere) = &query.generator;
        let (mut cheap_filters, mut costly_filters) = (vec![Filter::Bounds], vec![Filter::Claims]);
        for (index, test) in query.tests.values().enumerate() {
            match test.scale() {
                None => costly_filters.push(Filter::Test(index)),
                Some(scale) if scale.purpose != Purpose::Score => cheap_filters.push(Filter::Test(index)),
                Some(_) => {}
            }
        }
        costly_filters.push(Filter::Room);
        let offsets = sphere.steps().map(|step| step * sphere.spacing).collect();
        Self {
            name: name.to_owned(),
            query: query.clone(),
            around: sphere.around,
            offsets,
            cheap_filters,
            costly_filters,
        }
    }

    /// Keeps only the claims that reach this query's points, so that a saved situation stays small
    /// however many allies there are.
    pub fn note_claims(
        &self,
        situation: &mut Situation,
        geometry: &Geometry,
        claims: impl Iterator<Item = Vec3>,
    ) {
        let Generator::Sphere(sphere) = &self.query.generator;
        let centre = Run { plan: self, situation, geometry }.pose(self.around).position;
        let reach = sphere.reach() * sphere.spacing + self.query.claim_radius;
        situation.claims = claims.filter(|claim| claim.distance_squared(centre) <= reach * reach).collect();
    }

    /// The best point that passes every filter.
    pub fn choose(&self, situation: &Situation, geometry: &Geometry) -> Option<Vec3> {
        let run = Run::new(self, situation, geometry)?;
        let mut points = run.generate();
        self.cheap_filters.iter().for_each(|filter| run.keep(*filter, &mut points));
        let passes = |point: &Vec3| self.costly_filters.iter().all(|filter| run.passes(*filter, *point));
        best_first(&run.score(&points)).map(|index| points[index]).find(passes)
    }

    fn needs_target(&self) -> bool {
        let context = |test: &Test| match test {
            Test::Trace(trace) => Some(trace.to),
            _ => test.scale().map(|scale| scale.from),
        };
        self.around == Context::Target
            || self.query.tests.values().any(|test| context(test) == Some(Context::Target))
    }

    /// The tests that score, with their names.
    fn scorers(&self) -> impl Iterator<Item = (&String, &Test, Scale)> {
        let scales = self.query.tests.iter().filter_map(|(name, test)| Some((name, test, test.scale()?)));
        scales.filter(|(_, _, scale)| scale.purpose != Purpose::Filter)
    }
}

/// Indices by falling score. Equal scores go in the order of their points.
fn best_first(scores: &[f32]) -> impl Iterator<Item = usize> + use<> {
    let key = |(index, score): (usize, &f32)| {
        let bits = score.to_bits();
        let ordered = if score.is_sign_negative() { !bits } else { bits | 1 << 31 };
        u64::from(ordered) << 32 | u64::from(!(index as u32))
    };
    let mut heap: BinaryHeap<u64> = scores.iter().enumerate().map(key).collect();
    std::iter::from_fn(move || heap.pop().map(|key| !(key as u32) as usize))
}

/// A measure as a score from 0 to 1, against the test's own bounds and never against other points.
fn normalise(scale: &Scale, measure: f32) -> f32 {
    let share = ((measure - scale.min) / (scale.max - scale.min).max(1e-6)).clamp(0.0, 1.0);
    match scale.curve {
        Scoring::Linear => share,
        Scoring::Inverse => 1.0 - share,
        Scoring::Square => share * share,
        Scoring::Root => share.sqrt(),
    }
}

struct Run<'a> {
    plan: &'a Plan,
    situation: &'a Situation,
    geometry: &'a Geometry,
}

impl<'a> Run<'a> {
    /// `None` if the query refers to a target and there is none.
    fn new(plan: &'a Plan, situation: &'a Situation, geometry: &'a Geometry) -> Option<Self> {
        (situation.target.is_some() || !plan.needs_target()).then_some(Self { plan, situation, geometry })
    }

    fn pose(&self, context: Context) -> Pose {
        match context {
            Context::Myself => self.situation.myself,
            Context::Target => self.situation.target.unwrap_or(self.situation.myself),
            Context::Centre => Pose { position: self.geometry.bounds.centre(), facing: Vec3::NEG_Z },
        }
    }

    fn generate(&self) -> Vec<Vec3> {
        let centre = self.pose(self.plan.around).position;
        self.plan.offsets.iter().map(|offset| centre + *offset).collect()
    }

    /// One test's raw value for each point. The choice of test stays outside the loop.
    fn measure(&self, test: &Test, points: &[Vec3]) -> Vec<f32> {
        let Pose { position, facing } = self.pose(test.scale().map_or(Context::Myself, |scale| scale.from));
        let offsets = points.iter().map(|point| *point - position);
        match test {
            Test::Distance(_) => offsets.map(Vec3::length).collect(),
            Test::Height(_) => offsets.map(|offset| offset.y).collect(),
            Test::Dot(_) => offsets.map(|offset| offset.dot(facing) / offset.length().max(1e-6)).collect(),
            Test::Random(_) => points.iter().map(|point| chance_at(*point, self.situation.chance)).collect(),
            Test::Trace(trace) => {
                let to = self.pose(trace.to).position;
                points.iter().map(|point| f32::from(self.geometry.is_line_clear(to, *point))).collect()
            }
        }
    }

    fn keep(&self, filter: Filter, points: &mut Vec<Vec3>) {
        match filter {
            Filter::Bounds => points.retain(|point| self.geometry.bounds.contains(*point)),
            Filter::Room => points.retain(|point| self.geometry.has_room(*point, self.situation.room)),
            Filter::Claims => {
                let is_clear_of =
                    |point: Vec3, claim: &Vec3| claim.distance(point) > self.plan.query.claim_radius;
                points.retain(|point| self.situation.claims.iter().all(|claim| is_clear_of(*point, claim)));
            }
            Filter::Test(index) => {
                let test = &self.plan.query.tests[index];
                let wanted = match (test, test.scale()) {
                    (Test::Trace(trace), _) => f32::from(trace.clear)..=f32::from(trace.clear),
                    // A grid point that lies on a bound is inside it, whatever the rounding.
                    (_, Some(scale)) => scale.min - 1e-3..=scale.max + 1e-3,
                    (_, None) => return,
                };
                let mut measures = self.measure(test, points).into_iter();
                points.retain(|_| measures.next().is_some_and(|measure| wanted.contains(&measure)));
            }
        }
    }

    fn passes(&self, filter: Filter, point: Vec3) -> bool {
        let mut alone = vec![point];
        self.keep(filter, &mut alone);
        !alone.is_empty()
    }

    fn score(&self, points: &[Vec3]) -> Vec<f32> {
        let mut scores = vec![0.0; points.len()];
        for (_, test, scale) in self.plan.scorers() {
            for (score, measure) in scores.iter_mut().zip(self.measure(test, points)) {
                *score += scale.weight * normalise(&scale, measure);
            }
        }
        scores
    }
}

/// From 0 to 1, and the same for a point however many others are scored with it.
fn chance_at(point: Vec3, seed: u64) -> f32 {
    let bytes = point.to_array().map(f32::to_le_bytes);
    (xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), seed) >> 40) as f32 / (1 << 24) as f32
}
