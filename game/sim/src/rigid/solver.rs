//! Keeps Rapier's world in step with ours.

use super::convert::{collider, made_of, pose, quat, vec3, vector};
use super::walls::Walls;
use super::{Impact, Pusher, Rigid, Struck};
use crate::{DT, Id};
use glam::Vec3;
use rapier3d::prelude::{
    CoefficientCombineRule, Collider, ColliderBuilder, ContactPair, PhysicsWorld, RigidBodyBuilder,
    RigidBodyHandle,
};
use rookery_ai::Arena;
use rookery_content::tuning::Physics;
use rookery_space::{Aabb, Cuboid, Geometry};

/// A body sleeps once no point of it has been faster than this, in metres a second, for this many seconds.
const SLEEP: (f32, f32) = (0.25, 0.4);
const SPIN_DRAG: f32 = 0.3;
/// Of a pusher, which is steel.
const PUSHER_FRICTION: f32 = 0.3;
/// Walls are loaded this far round a body, and as far as it goes in two ticks.
const LOOKAHEAD: f32 = 1.0;
/// With its contacts and its place in the broad phase.
const COLLIDER_BYTES: usize = 2500;

pub struct Solver {
    world: PhysicsWorld,
    walls: Walls,
    /// Each as it was left by the last step.
    bodies: Arena<(RigidBodyHandle, Rigid)>,
    pushers: Vec<(RigidBodyHandle, Pusher)>,
}

/// The pipelines are only working memory.
impl Clone for Solver {
    fn clone(&self) -> Self {
        let world = &self.world;
        let world = PhysicsWorld {
            gravity: world.gravity,
            integration_parameters: world.integration_parameters,
            islands: world.islands.clone(),
            broad_phase: world.broad_phase.clone(),
            narrow_phase: world.narrow_phase.clone(),
            bodies: world.bodies.clone(),
            colliders: world.colliders.clone(),
            impulse_joints: world.impulse_joints.clone(),
            multibody_joints: world.multibody_joints.clone(),
            soft_bodies: world.soft_bodies.clone(),
            ccd_solver: world.ccd_solver.clone(),
            ..PhysicsWorld::default()
        };
        Self { world, walls: self.walls.clone(), bodies: self.bodies.clone(), pushers: self.pushers.clone() }
    }
}

fn reach_of(body: &Rigid) -> Aabb {
    body.shape.aabb().grown(LOOKAHEAD + body.velocity.length() * DT * 2.0)
}

/// Zero stands for whatever is not loose.
fn tag_of(id: Id) -> u128 {
    u128::from(id.0) + 1
}

fn id_of(collider: &Collider) -> Option<Id> {
    collider.user_data.checked_sub(1).map(|id| Id(id as u32))
}

impl Solver {
    pub fn new(physics: &Physics, geometry: &Geometry) -> Self {
        let mut world =
            PhysicsWorld { gravity: vector(Vec3::NEG_Y * physics.gravity), ..PhysicsWorld::default() };
        world.integration_parameters.dt = DT;
        let walls = Walls::new(&mut world, physics, geometry);
        Self { world, walls, bodies: Arena::default(), pushers: Vec::new() }
    }

    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.world.colliders.len() * COLLIDER_BYTES
    }

    /// Whether a step would move nothing.
    pub fn is_idle(&self, geometry: &Geometry, pushers: &[Pusher], bodies: &[Rigid]) -> bool {
        bodies.iter().all(|body| body.is_asleep)
            && self.bodies.values().iter().map(|(_, body)| body).eq(bodies)
            && pushers.iter().all(|pusher| pusher.from == pusher.to)
            && self.walls.are_as_in(geometry)
    }

    pub fn step(
        &mut self,
        physics: &Physics,
        geometry: &Geometry,
        pushers: &[Pusher],
        bodies: &mut [Rigid],
    ) -> Vec<Impact> {
        self.take_bodies(physics, bodies);
        self.take_pushers(pushers);
        self.walls.follow(&mut self.world, physics, geometry);
        self.walls.unload(&mut self.world, geometry, bodies.iter().map(reach_of));
        for body in bodies.iter().filter(|body| !body.is_asleep) {
            self.walls.load(&mut self.world, physics, geometry, reach_of(body));
        }
        self.world.step();
        let impacts = self.impacts(physics);
        for ((handle, last), body) in self.bodies.values_mut().iter_mut().zip(bodies) {
            let theirs = &self.world.bodies[*handle];
            let shape = Cuboid {
                centre: vec3(theirs.translation()),
                rotation: quat(*theirs.rotation()),
                ..body.shape
            };
            let is_asleep = theirs.is_sleeping();
            *last = Rigid {
                shape,
                velocity: vec3(theirs.linvel()),
                spin: vec3(theirs.angvel()),
                is_asleep,
                ..*body
            };
            // A pusher can press a body through a surface that has no inside.
            let from = body.shape.centre;
            let has_tunnelled = from != shape.centre
                && !geometry.is_line_clear(from, shape.centre)
                && !geometry.is_inside_solid(from);
            *body = if has_tunnelled { Rigid { velocity: Vec3::ZERO, ..*body } } else { *last };
        }
        impacts
    }

    fn take_bodies(&mut self, physics: &Physics, bodies: &[Rigid]) {
        let is_gone = |old: &Rigid| {
            let now = bodies.binary_search_by_key(&old.id, |body| body.id).ok().map(|index| &bodies[index]);
            now.is_none_or(|now| (now.shape.half, now.mass) != (old.shape.half, old.mass))
        };
        for (handle, old) in Vec::from_iter(self.bodies.values().iter().filter(|it| is_gone(&it.1)).copied())
        {
            self.world.remove_body(handle);
            self.bodies.remove(old.id);
        }
        for body in bodies {
            let handle = match self.bodies.get_mut(body.id) {
                Some((_, last)) if last == body => continue,
                Some((handle, last)) => {
                    *last = *body;
                    *handle
                }
                None => self.insert(physics, body),
            };
            let theirs = &mut self.world.bodies[handle];
            theirs.set_position(pose(body.shape.centre, body.shape.rotation), true);
            theirs.set_linvel(vector(body.velocity), true);
            theirs.set_angvel(vector(body.spin), true);
            theirs.reset_forces(true);
            theirs.add_force(vector(body.pull * body.mass), true);
            theirs.wake_up(true);
        }
    }

    fn insert(&mut self, physics: &Physics, body: &Rigid) -> RigidBodyHandle {
        let half = body.shape.half;
        let shape =
            ColliderBuilder::cuboid(half.x, half.y, half.z).mass(body.mass).user_data(tag_of(body.id));
        let mut theirs = RigidBodyBuilder::dynamic()
            .pose(pose(body.shape.centre, body.shape.rotation))
            .angular_damping(SPIN_DRAG)
            .build();
        let sleep = theirs.activation_mut();
        (sleep.normalized_linear_threshold, sleep.time_until_sleep) = SLEEP;
        let (handle, _) = self.world.insert(theirs, made_of(shape, physics));
        self.bodies.insert(body.id, (handle, *body));
        handle
    }

    fn take_pushers(&mut self, pushers: &[Pusher]) {
        // One that was put somewhere else has not swept its way there.
        let goes_on = |old: &Pusher| {
            pushers
                .iter()
                .any(|now| now.id == old.id && now.hull == old.hull && now.from.distance(old.to) < LOOKAHEAD)
        };
        for (handle, _) in self.pushers.extract_if(.., |(_, old)| !goes_on(old)) {
            self.world.remove_body(handle);
        }
        for pusher in pushers {
            let known = self.pushers.iter().position(|(_, old)| old.id == pusher.id);
            let index = known.unwrap_or_else(|| self.insert_pusher(pusher));
            let (handle, last) = &mut self.pushers[index];
            last.to = pusher.to;
            self.world.bodies[*handle].set_next_kinematic_position(pose(pusher.to, pusher.rotation));
        }
    }

    fn insert_pusher(&mut self, pusher: &Pusher) -> usize {
        let body = RigidBodyBuilder::kinematic_position_based().pose(pose(pusher.from, pusher.rotation));
        let handle = self.world.insert_body(body);
        for part in &pusher.hull {
            let shape = collider(*part)
                .friction(PUSHER_FRICTION)
                .friction_combine_rule(CoefficientCombineRule::Min)
                .restitution_combine_rule(CoefficientCombineRule::Min);
            self.world.insert_collider(shape, Some(handle));
        }
        self.pushers.push((handle, pusher.clone()));
        self.pushers.len() - 1
    }

    /// The hardest of each body's, just after a step and while the bodies are still as they were before it.
    fn impacts(&self, physics: &Physics) -> Vec<Impact> {
        let fast = self.bodies.values().iter().filter(|(_, body)| body.velocity.length() > physics.harmless);
        let hardest = fast.filter_map(|(handle, body)| {
            let shape = *self.world.bodies[*handle].colliders().first()?;
            let pairs = self.world.narrow_phase.contact_pairs_with(shape);
            let impacts = pairs.filter_map(|pair| self.impact(body, pair, pair.collider1 == shape));
            impacts.max_by(|a, b| a.closing.total_cmp(&b.closing))
        });
        hardest.filter(|impact| impact.closing > physics.harmless).collect()
    }

    fn impact(&self, body: &Rigid, pair: &ContactPair, is_first: bool) -> Option<Impact> {
        let (impulse, normal) = pair.max_impulse();
        let other = &self.world.colliders[if is_first { pair.collider2 } else { pair.collider1 }];
        if impulse <= 0.0 || self.pushers.iter().any(|(handle, _)| Some(*handle) == other.parent()) {
            return None;
        }
        let normal = vec3(if is_first { normal } else { -normal });
        let (struck, velocity) = match id_of(other) {
            Some(id) => (Struck::Loose(id), self.bodies.get(id)?.1.velocity),
            None => {
                (Struck::Wall { piece: other.parent().and_then(|it| self.walls.block_of(it)) }, Vec3::ZERO)
            }
        };
        let closing = (body.velocity - velocity).dot(normal);
        Some(Impact { id: body.id, struck, closing, normal, velocity_before: body.velocity })
    }
}
