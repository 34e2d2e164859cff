//! What an agent knows as it runs a query.

use super::Plan;
use crate::arena::Arena;
use crate::body::Body;
use crate::math::Heading;
use crate::perception::Belief;
use crate::rules::Env;
use crate::scratch::Few;
use glam::{Vec3, Vec3Swizzles};
use rookery_content::tuning::{Context, Generator, Landmark, MAX_QUERY_AGENTS, Side, Test};
use rookery_space::{Aabb, Traveller};
use smallvec::{SmallVec, smallvec};
use std::sync::Arc;

const MAX_LANDMARKS: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Pose {
    pub position: Vec3,
    pub facing: Vec3,
}

pub(super) type Places = SmallVec<[Pose; 1]>;

/// Each place, with the one agent that it is for unless it is for all.
pub type Landmarks = Vec<(Landmark, Option<crate::Id>, Pose)>;

#[derive(Clone)]
pub struct Other {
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
    pub traveller: Traveller,
    /// The space that the agent needs about a point.
    pub room: f32,
    /// The point that this query chose for it last time.
    pub held: Option<Vec3>,
    pub chance: u64,
    /// Half the size of the ground about the origin that carries the tag `field`.
    pub field: Option<Vec3>,

    pub claims: Vec<Vec3>,
    /// The closest few, and only if the query looks at them.
    pub(super) allies: Vec<Other>,
    pub(super) targets: Vec<Other>,
    landmarks: Vec<(Landmark, Pose)>,
}

impl Pose {
    pub(crate) fn of(body: &Body) -> Self {
        Self { position: body.position, facing: body.facing }
    }

    pub(crate) fn believed(belief: &Belief) -> Self {
        Self { position: belief.position, facing: belief.facing }
    }
}

impl Situation {
    /// Of an agent that knows of nobody.
    pub(crate) fn alone(body: &Body, wall_gap: f32, chance: u64) -> Self {
        let (myself, traveller) = (Pose::of(body), body.traveller());
        // The navmesh keeps a walker off the walls, and it cannot keep off the ground.
        let room = body.radius + if traveller.on_foot { 0.0 } else { wall_gap };
        let (claims, allies, targets, landmarks) = Default::default();
        Self {
            myself,
            home: myself,
            target: None,
            traveller,
            room,
            held: None,
            field: None,
            chance,
            claims,
            allies,
            targets,
            landmarks,
        }
    }

    /// Keeps the closest few of each landmark that `plan` names.
    pub(crate) fn note_landmarks(
        &mut self,
        plan: &Plan,
        all: impl Iterator<Item = (Landmark, Option<crate::Id>, Pose)> + Clone,
        agent: crate::Id,
    ) {
        for landmark in &plan.landmarks {
            let own = all.clone().filter(|it| it.0 == *landmark && it.1.is_none_or(|only| only == agent));
            let mut own = Vec::from_iter(own.map(|it| (it.0, it.2)));
            own.sort_by_key(|(_, pose)| pose.position.distance_squared(self.myself.position).to_bits());
            self.landmarks.extend(own.into_iter().take(MAX_LANDMARKS));
        }
    }

    /// Adds only what can matter to `plan`, so that a saved situation stays small in any crowd.
    pub(crate) fn among(
        mut self,
        env: Env,
        plan: &Plan,
        body: &Body,
        (bodies, claims): (&Arena<Body>, &mut super::Claims),
        target: Option<Pose>,
        known: impl Iterator<Item = (crate::Id, Pose)>,
    ) -> Self {
        self.target = target;
        let allies =
            || bodies.values().iter().filter(|other| other.faction == body.faction && other.id != body.id);
        let closest = |mut all: Vec<(Pose, &Body)>| {
            all.sort_by_key(|(pose, _)| pose.position.distance_squared(body.position).to_bits());
            let other = |(pose, body): (Pose, &Body)| Other {
                pose,
                radius: body.radius,
                tags: env.rules.tags_of(&body.kind),
            };
            Vec::from_iter(all.into_iter().take(MAX_QUERY_AGENTS).map(other))
        };
        if plan.looks_at(Side::Allies) {
            self.allies = closest(allies().map(|ally| (Pose::of(ally), ally)).collect());
        }
        if plan.looks_at(Side::Targets) {
            let known = known.filter_map(|(id, pose)| Some((pose, bodies.get(id)?)));
            self.targets = closest(known.collect());
        }

        let spacings = plan
            .query
            .tests
            .values()
            .filter_map(|test| if let Test::Spacing(it) = test { Some(it.farthest()) } else { None });
        let margin = spacings.fold(plan.query.claim_radius, f32::max);
        let mut areas = Few::from_iter(self.held.map(|held| (held, 0.0)));
        for laid in plan.generators.iter() {
            let places = laid.generator.around().map(|around| self.places(plan, around, env.geometry.bounds));
            areas.extend(places.iter().flatten().map(|place| (place.position, laid.reach)));
            if let Generator::Agents(agents) = &laid.generator {
                areas.push((body.position, agents.radius));
            }
        }
        // Seen from above, since points may be moved down.
        let matters = |claim: Vec3| {
            let is_within = |(centre, reach): &(Vec3, f32)| {
                centre.xz().distance_squared(claim.xz()) <= (reach + margin) * (reach + margin)
            };
            areas.iter().fold(false, |is_near, area| is_near | is_within(area))
        };
        self.claims = claims.of_allies(bodies, body, matters);
        self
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
                    return self.landmarks.iter().filter(|it| it.0.word() == name).map(|it| it.1).collect();
                };
                smallvec![Pose {
                    position: point.at,
                    facing: Heading { yaw: point.yaw, pitch: 0.0 }.forward()
                }]
            }
        }
    }
}
