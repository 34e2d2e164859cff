//! A hand goes where its pose is. What it closes on comes along, and leaves at the hand's own velocity.

use crate::blow::Blow;
use crate::body::Body;
use crate::player::giant::{Hand, tuning};
use crate::rules::Env;
use crate::world::{State, physics, scenery};
use crate::{DT, EventKind};
use glam::Vec3;

/// The share of the way to the latest tick's velocity. It steadies a tracker's jitter.
const RESPONSE: f32 = 0.5;

pub fn can_lift(state: &State, env: Env, body: &Body) -> bool {
    body.mass <= tuning(env).hands.lift
        && body.can_be_moved()
        && !body.untouchable
        && !state.loose.get(body.id).is_some_and(|it| it.is_held)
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
        (self.position, self.velocity) = (position, Vec3::ZERO);
    }

    pub(super) fn follow(&mut self, state: &mut State, env: Env, pose: Vec3, grips: bool, blow: Blow) {
        let (hands, from) = (&tuning(env).hands, self.position);
        // A giant that was put somewhere else has not swung its arms there.
        let from = if from.distance(pose) > hands.reach * 2.0 { pose } else { from };
        self.position = from.move_towards(pose, hands.max_speed * DT);
        self.velocity = self.velocity.lerp((self.position - from) / DT, RESPONSE);
        self.is_closed = grips;
        self.holds.take_if(|id| state.loose.get(*id).is_none_or(|loose| !loose.is_held));
        if let Some(held) = self.holds.and_then(|id| state.bodies.get_mut(id)) {
            held.move_to(env.geometry.bounds.clamp(self.position), self.velocity);
        }
        if let Some(id) = self.holds.take_if(|_| !grips) {
            physics::fling(state, env, id, self.velocity, blow);
            state.events.push(env.tick, EventKind::Dodge(id), self.position, blow.colour);
            self.touching = Some(id);
            return;
        }
        self.meet_bodies(state, env, blow);
        self.meet_walls(state, env, from, blow);
    }

    fn meet_bodies(&mut self, state: &mut State, env: Env, blow: Blow) {
        let hands = &tuning(env).hands;
        let gap = |body: &Body| body.position.distance(self.position) - body.radius - hands.radius;
        let touched = state
            .bodies
            .values()
            .iter()
            .filter(|body| gap(body) < 0.0 && body.id != blow.attacker && Some(body.id) != self.holds);
        let body = touched.min_by(|a, b| gap(a).total_cmp(&gap(b)));
        let is_new = std::mem::replace(&mut self.touching, body.map(|it| it.id)) != self.touching;
        match body {
            Some(body) if self.is_closed && self.holds.is_none() && can_lift(state, env, body) => {
                tracing::debug!(
                    tick = env.tick,
                    agent = blow.attacker.0,
                    "picked up {} #{}",
                    body.kind,
                    body.id
                );
                self.holds = Some(body.id);
                physics::seize(state, env, body.id, blow);
                state.events.push(env.tick, EventKind::Chip, self.position, blow.colour);
            }
            Some(body) if is_new && !body.untouchable && !body.is_loose => {
                physics::collide(state, env, (hands.mass, self.velocity), body.id, blow);
            }
            _ => {}
        }
    }

    fn meet_walls(&mut self, state: &mut State, env: Env, from: Vec3, blow: Blow) {
        let (hands, (direction, length)) =
            (&tuning(env).hands, (self.position - from).normalize_and_length());
        let is_in_a_wall = env.geometry.nearest(self.position, hands.radius).is_some()
            || env.geometry.is_inside_solid(self.position);
        let was_clear = !std::mem::replace(&mut self.is_in_a_wall, is_in_a_wall);
        if let Some((hit, piece)) = env
            .geometry
            .sweep_to_piece(from, direction, hands.radius, length)
            .filter(|_| was_clear && length > 0.0)
        {
            let mass =
                hands.mass + self.holds.and_then(|id| state.bodies.get(id)).map_or(0.0, |held| held.mass);
            let damage = physics::impact(env, mass, f32::INFINITY, -self.velocity.dot(hit.normal));
            if damage > 0.0 {
                physics::thud(
                    state,
                    env,
                    from + direction * hit.distance - hit.normal * hands.radius,
                    damage,
                    blow,
                );
                piece.map(|block| scenery::damage(state, env, block, &Blow { damage, ..blow }));
            }
        }
    }
}
