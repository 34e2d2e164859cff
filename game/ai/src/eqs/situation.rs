//! What an agent knows as it runs a query.

use super::claims::Reach;
use super::tuning::{Context, Generator, MAX_QUERY_AGENTS, Side, Test};
use super::{Claims, Plan, Pose};
use crate::math::Heading;
use crate::perception::{Belief, Lighting};
use crate::{Arena, Body, Capsule, Few, Id};
use glam::{Vec3, Vec3Swizzles};
use rookery_space::{Aabb, Traveller};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

const MAX_LANDMARKS: usize = 12;
/// The share of its radius that a walker's hull must have clear, since the navmesh's edge is a little rough.
const WALKERS_ROOM: f32 = 0.6;

/// Tags that a point has for the ground that it is over.
pub trait GroundTags: Send + Sync {
    fn has_tag(&self, point: Vec3, tag: &str) -> bool;
}

pub(super) type Places = SmallVec<[Pose; 1]>;

#[derive(Clone)]
pub struct Other {
    pub id: Id,
    /// One for each of the query's `fact` tests.
    pub facts: SmallVec<[f32; 4]>,
    pub pose: Pose,
    pub radius: f32,
    pub tags: Arc<[String]>,
}

/// All that a run depends on besides the level.
#[derive(Clone)]
pub struct Situation {
    pub myself: Pose,
    pub home: Pose,
    /// Believed, not true.
    pub target: Option<Pose>,
    /// From the target's place up to its eye.
    pub target_eye: f32,
    /// The time since the target was sensed.
    pub target_age: f32,
    /// It wants an agent and not a place to be, so it need not fit at a point.
    pub picks_an_agent: bool,
    pub lighting: Option<Arc<Lighting>>,
    pub traveller: Traveller,
    /// The space that the agent needs about a point.
    pub room: f32,
    /// The point that this query chose for it last time.
    pub held: Option<Vec3>,
    /// Likewise, where it picks an agent.
    pub held_agent: Option<Id>,
    pub chance: u64,
    pub ground: SmallVec<[Arc<dyn GroundTags>; 2]>,

    pub claims: Vec<Vec3>,
    /// What allies claimed first, on the tick of the run itself. It only filters.
    pub taken: Vec<Vec3>,
    /// The closest few, and only if the query looks at them.
    pub(super) allies: Vec<Other>,
    pub(super) targets: Vec<Other>,
    /// Each with its index among its plan's.
    landmarks: Vec<(usize, Pose)>,
}

impl Situation {
    /// Of an agent that knows of nobody.
    pub fn alone(body: &impl Body, wall_gap: f32, chance: u64) -> Self {
        let myself = Pose { position: body.station(), ..Pose::of(body) };
        let traveller = body.traveller();
        // The navmesh keeps a walker off the walls, and it cannot keep off the ground.
        let room = if traveller.on_foot { body.radius() * WALKERS_ROOM } else { body.radius() + wall_gap };
        let (claims, taken, allies, targets, landmarks) = Default::default();
        Self {
            myself,
            home: myself,
            target: None,
            target_eye: 0.0,
            target_age: 0.0,
            picks_an_agent: false,
            lighting: None,
            traveller,
            room,
            held: None,
            held_agent: None,
            ground: SmallVec::new(),
            chance,
            claims,
            taken,
            allies,
            targets,
            landmarks,
        }
    }

    pub fn note_target(&mut self, belief: Option<&Belief>) {
        self.target = belief.map(Pose::believed);
        self.target_eye = belief.map_or(0.0, |belief| belief.eye_height);
    }

    /// From a context's place up to where it looks from.
    pub(super) fn eye_of(&self, context: &Context) -> Vec3 {
        match context {
            Context::Target => Vec3::Y * self.target_eye,
            Context::Myself | Context::Home | Context::Allies => Capsule::standing(self.traveller).eye(),
            Context::Centre | Context::Point(_) => Vec3::ZERO,
        }
    }

    /// Keeps the closest few places of each landmark that `plan` names. `places` gives them by its number.
    pub fn note_landmarks(&mut self, plan: &Plan, places: impl Fn(usize) -> Vec<Pose>) {
        for (index, (_, landmark)) in plan.landmarks.iter().enumerate() {
            let mut places = places(*landmark);
            places.sort_by_key(|pose| pose.position.distance_squared(self.myself.position).to_bits());
            self.landmarks.extend(places.into_iter().take(MAX_LANDMARKS).map(|pose| (index, pose)));
        }
    }

    /// Keeps the closest few allies, and the first few of the targets that are `known`, if `plan` looks at them.
    pub fn note_agents<B: Body>(
        &mut self,
        plan: &Plan,
        body: &B,
        bodies: &Arena<B>,
        known: impl Iterator<Item = (Id, Pose)>,
        tags_of: impl Fn(&B) -> Arc<[String]>,
    ) {
        let other = |(pose, body): (Pose, &B)| Other {
            id: body.id(),
            facts: SmallVec::new(),
            pose,
            radius: body.radius(),
            tags: tags_of(body),
        };
        if plan.looks_at(Side::Allies) {
            let is_an_ally = |other: &&B| other.faction() == body.faction() && other.id() != body.id();
            let mut all = Vec::from_iter(bodies.values().iter().filter(is_an_ally));
            all.sort_by_key(|ally| ally.position().distance_squared(body.position()).to_bits());
            self.allies =
                all.into_iter().take(MAX_QUERY_AGENTS).map(|ally| other((Pose::of(ally), ally))).collect();
        }
        if plan.looks_at(Side::Targets) {
            // One that has died unseen is still believed in.
            let believed = |(id, pose): (Id, Pose)| match bodies.get(id) {
                Some(body) => other((pose, body)),
                None => Other { id, facts: SmallVec::new(), pose, radius: 0.0, tags: Arc::default() },
            };
            self.targets = known.take(MAX_QUERY_AGENTS).map(believed).collect();
        }
    }

    /// `facts_of` gives the values of the query's `fact` tests for one of the agents that have been noted.
    pub fn note_facts(&mut self, facts_of: impl Fn(Id) -> SmallVec<[f32; 4]>) {
        for other in self.allies.iter_mut().chain(&mut self.targets) {
            other.facts = facts_of(other.id);
        }
    }

    /// By the index that a point carries.
    pub(super) fn agent(&self, index: Option<u8>) -> Option<&Other> {
        self.allies.iter().chain(&self.targets).nth(index?.into())
    }

    /// Keeps the allies' claims that can matter to `plan`, so that a saved situation stays small in any crowd.
    /// It comes last, since it needs the places of the contexts.
    pub fn note_claims<B: Body>(
        &mut self,
        plan: &Plan,
        body: &B,
        bodies: &Arena<B>,
        claims: &Claims,
        bounds: Aabb,
    ) {
        self.claims = claims.of_allies(bodies, body, &self.reach_of(plan, bounds));
    }

    /// Where a claim is close enough to any of a plan's points to count.
    pub(super) fn reach_of(&self, plan: &Plan, bounds: Aabb) -> Reach {
        let spacings = plan
            .query
            .tests
            .values()
            .filter_map(|test| if let Test::Spacing(it) = test { Some(it.farthest()) } else { None });
        let margin = spacings.fold(plan.query.claim_radius, f32::max);
        let mut areas = Few::from_iter(self.held.map(|held| (held, 0.0)));
        for laid in plan.generators.iter() {
            let places = laid.generator.around().map(|around| self.places(plan, around, bounds));
            areas.extend(places.iter().flatten().map(|place| (place.position, laid.reach)));
            if let Generator::Agents(agents) = &laid.generator {
                areas.push((self.myself.position, agents.radius));
            } else if laid.registered.is_some() {
                areas.push((self.myself.position, f32::INFINITY));
            }
        }
        Reach(areas.into_iter().map(|(centre, reach)| (centre.xz(), reach + margin)).collect())
    }

    pub(super) fn places(&self, plan: &Plan, context: &Context, bounds: Aabb) -> Places {
        match context {
            Context::Myself => smallvec![self.myself],
            Context::Home => smallvec![self.home],
            Context::Target => Places::from_iter(self.target),
            Context::Allies => self.allies.iter().map(|ally| ally.pose).collect(),
            Context::Centre => smallvec![Pose { position: bounds.centre(), facing: Vec3::NEG_Z }],
            Context::Point(name) => {
                let Some(point) = plan.points.get(name) else {
                    let named = plan.landmarks.iter().position(|(landmark, _)| landmark == name);
                    return self
                        .landmarks
                        .iter()
                        .filter(|(index, _)| Some(*index) == named)
                        .map(|(_, pose)| *pose)
                        .collect();
                };
                smallvec![Pose {
                    position: point.at,
                    facing: Heading { yaw: point.yaw, pitch: 0.0 }.forward()
                }]
            }
        }
    }
}
