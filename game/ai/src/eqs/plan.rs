//! A query, made ready to run.

use super::registry::{Generate, Measure, Registry};
use super::tuning::{Context, Generator, Obstacle, Point, Purpose, Query, Side, Test, Volume};
use glam::Vec3;
use indexmap::IndexMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// A query with its points laid out and its steps in order.
#[derive(Clone, PartialEq)]
pub struct Plan {
    pub name: String,
    /// For a profile, where it must not be taken for a system.
    pub label: String,
    pub query: Query,
    /// In the order of the tests. A kind may have its own.
    pub(super) weights: Vec<f32>,
    /// In the order of the tests, for those that are registered.
    pub(super) measures: Vec<Option<Measure>>,
    pub(super) generators: Arc<[Laid]>,
    pub(super) cheap: Vec<Step>,
    pub(super) costly: Vec<Step>,
    pub(super) points: BTreeMap<String, Point>,
    /// Each that it names, with its index among the game's.
    pub(super) landmarks: Vec<(String, usize)>,
    pub(super) volumes: BTreeMap<String, Volume>,
    pub(super) search_limit: u32,
}

/// What a query's contexts and tests can name.
#[derive(Default)]
pub struct Names<'a> {
    pub points: Option<&'a IndexMap<String, Point>>,
    pub volumes: Option<&'a IndexMap<String, Volume>>,
    /// In the order by which [`super::Landmarks`] are numbered.
    pub landmarks: &'a [&'a str],
    pub registry: Option<&'a Registry>,
}

#[derive(PartialEq)]
pub(super) struct Laid {
    pub(super) generator: Generator,
    pub(super) offsets: Vec<Vec3>,
    pub(super) registered: Option<Generate>,
    /// How far from its context a point can be.
    pub(super) reach: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Step {
    /// Moves a walker's points down to ground that it can walk to.
    Footing,
    Bounds,
    Claims,
    Room,
    /// An index into the query's tests.
    Test(usize),
}

impl Plan {
    pub fn reads_tags(&self) -> bool {
        self.query.tests.values().any(|test| matches!(test, Test::Tags(_)))
    }

    pub fn reads_light(&self) -> bool {
        self.query.tests.values().any(|test| matches!(test, Test::Lit(_)))
    }

    pub fn navigates(&self) -> bool {
        let lays =
            |laid: &Laid| matches!(laid.generator, Generator::NavmeshGrid(_) | Generator::Registered(_));
        let searches = |test: &Test| {
            matches!(
                test,
                Test::Reachable(_)
                    | Test::PathLength(_)
                    | Test::PathExposure(_)
                    | Test::CouldBe(_)
                    | Test::Registered(_)
            )
        };
        self.generators.iter().any(lays) || self.query.tests.values().any(searches)
    }

    /// The number of each that it names.
    pub fn named_landmarks(&self) -> impl Iterator<Item = usize> {
        self.landmarks.iter().filter(|(name, _)| !self.points.contains_key(name)).map(|(_, number)| *number)
    }

    /// `search_limit` is the most cells that a run may expand.
    pub fn new(name: &str, query: &Query, names: &Names, search_limit: u32) -> Self {
        let nothing = Registry::default();
        let registry = names.registry.unwrap_or(&nothing);
        let generators = query.generator.leaves("").into_iter().map(|(_, leaf)| Laid::out(leaf, registry));
        let measures = query.tests.values().map(|test| match test {
            Test::Registered(test) => Some(registry.compile_test(test)),
            _ => None,
        });
        // The order of all steps: by cost, and within that filters first.
        let cost = |test: &Test| match test {
            Test::Project(_) => 0,
            Test::Trace(_)
            | Test::Covered(_)
            | Test::LineOfFire(_)
            | Test::Overlap(_)
            | Test::Spacing(_)
            | Test::Lit(_) => 4,
            Test::Registered(test) if registry.is_costly(test) => 4,
            Test::Reachable(_) | Test::PathLength(_) | Test::PathExposure(_) | Test::CouldBe(_) => 6,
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
            measures: measures.collect(),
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

    pub(super) fn uses(&self, context: &Context) -> bool {
        self.generators.iter().any(|laid| laid.generator.around() == Some(context))
            || self.query.tests.values().any(|test| test.contexts().any(|(_, used)| used == context))
    }

    pub(super) fn looks_at(&self, side: Side) -> bool {
        let touches_allies =
            |test: &Test| matches!(test, Test::Overlap(overlap) if overlap.with == Obstacle::Allies);
        self.generators
            .iter()
            .any(|laid| matches!(&laid.generator, Generator::Agents(agents) if agents.of == side))
            || side == Side::Allies
                && (self.uses(&Context::Allies) || self.query.tests.values().any(touches_allies))
    }

    /// `None` for a step that does not score.
    pub(super) fn scoring_weight(&self, step: Step) -> Option<f32> {
        let Step::Test(index) = step else { return None };
        self.query.tests[index]
            .judging()
            .filter(|(purpose, ..)| *purpose != Purpose::Filter)
            .map(|_| self.weights[index])
    }
}

impl Laid {
    fn out(generator: &Generator, registry: &Registry) -> Self {
        let offsets = generator.offsets();
        let registered = match generator {
            Generator::Registered(generator) => Some(registry.compile_generator(generator)),
            _ => None,
        };
        let reach = match generator {
            Generator::Cover(cover) => cover.radius,
            _ => offsets.iter().map(|offset| offset.length()).fold(0.0, f32::max),
        };
        Self { generator: generator.clone(), offsets, registered, reach }
    }
}
