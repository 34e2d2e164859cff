//! A hand goes where its pose is. What it closes on comes along, and leaves at the hand's own velocity.

use crate::blow::Blow;
use crate::body::Body;
use crate::player::giant::{Hand, tuning};
use crate::rules::{Env, Rules};
use crate::world::physics::{self, Loose};
use crate::world::{PhysicsWorld, scenery};
use crate::{DT, EventKind};
use glam::Vec3;
use rookery_ai::Arena;

/// The share of the way to the latest tick's velocity. It steadies a tracker's jitter.
const RESPONSE: f32 = 0.5;

pub fn can_lift(loose: &Arena<Loose>, rules: &Rules, body: &Body) -> bool {
    body.mass <= tuning(rules).hands.lift
        && body.can_be_moved()
        && !body.untouchable
        && !loose.get(body.id).is_some_and(|it| it.is_held)
}

impl Hand {
    pub fn at(position: Vec3) -> Self {
        Self {
            position,
            velocity: Vec3::ZERO,
            holds: None,
            is_closed: false,
            is_in_a_wall: false,
            touching: None,
        }
    }

    pub(super) fn jump_to(&mut self, position: Vec3) {
        self.position = position;
        self.velocity = Vec3::ZERO;
    }

    pub(super) fn follow(&mut self, world: &mut PhysicsWorld, env: Env, pose: Vec3, grips: bool, blow: Blow) {
        let hands = &tuning(env.rules).hands;
        let from = self.position;
        // A giant that was put somewhere else has not swung its arms there.
        let from = if from.distance(pose) > hands.reach * 2.0 { pose } else { from };
        self.position = from.move_towards(pose, hands.max_speed * DT);
        self.velocity = self.velocity.lerp((self.position - from) / DT, RESPONSE);
        self.is_closed = grips;
        self.holds.take_if(|id| world.loose.get(*id).is_none_or(|loose| !loose.is_held));
        if let Some(held) = self.holds.and_then(|id| world.bodies.get_mut(id)) {
            held.move_to(env.geometry.bounds.clamp(self.position), self.velocity);
        }
        if let Some(id) = self.holds.take_if(|_| !grips) {
            physics::fling(world, env.scene, id, self.velocity, blow);
            world.events.push(env.tick, EventKind::Dodge(id), self.position, blow.colour);
            self.touching = Some(id);
            return;
        }
        self.meet_bodies(world, env, blow);
        self.meet_walls(world, env, from, blow);
    }

    fn meet_bodies(&mut self, world: &mut PhysicsWorld, env: Env, blow: Blow) {
        let hands = &tuning(env.rules).hands;
        let gap = |body: &Body| body.position.distance(self.position) - body.radius - hands.radius;
        let touched = world
            .bodies
            .values()
            .iter()
            .filter(|body| gap(body) < 0.0 && body.id != blow.attacker && Some(body.id) != self.holds);
        let body = touched.min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let is_new = std::mem::replace(&mut self.touching, body.map(|it| it.id)) != self.touching;
        let is_still = |body: &Body| world.loose.get(body.id).is_none_or(|loose| loose.is_resting);
        match body {
            Some(body)
                if self.is_closed && self.holds.is_none() && can_lift(world.loose, env.rules, body) =>
            {
                tracing::debug!(
                    tick = env.tick,
                    agent = blow.attacker.0,
                    "picked up {} #{}",
                    body.kind,
                    body.id
                );
                self.holds = Some(body.id);
                physics::seize(world, env.scene, body.id, blow);
                world.events.push(env.tick, EventKind::Chip, self.position, blow.colour);
            }
            Some(body) if is_new && !body.untouchable && is_still(body) => {
                physics::collide(world, env, (hands.mass, self.velocity), body.id, blow);
            }
            _ => {}
        }
    }

    fn meet_walls(&mut self, world: &mut PhysicsWorld, env: Env, from: Vec3, blow: Blow) {
        let hands = &tuning(env.rules).hands;
        let (direction, length) = (self.position - from).normalize_and_length();
        let is_in_a_wall = env.geometry.nearest(self.position, hands.radius).is_some()
            || env.geometry.is_inside_solid(self.position);
        let was_clear = !std::mem::replace(&mut self.is_in_a_wall, is_in_a_wall);
        if let Some((hit, piece)) = env
            .geometry
            .sweep_to_piece(from, direction, hands.radius, length)
            .filter(|_| was_clear && length > 0.0)
        {
            let mass =
                hands.mass + self.holds.and_then(|id| world.bodies.get(id)).map_or(0.0, |held| held.mass);
            let damage = physics::impact(env.rules, mass, f32::INFINITY, -self.velocity.dot(hit.normal));
            if damage > 0.0 {
                physics::thud(
                    world,
                    env.scene,
                    from + direction * hit.distance - hit.normal * hands.radius,
                    damage,
                    blow,
                );
                piece.map(|block| scenery::damage(world, env, block, &Blow { damage, ..blow }));
            }
        }
    }
}
