//! How an enemy flies its route by its kind's curves, while keeping off walls and neighbours.

use super::Mind;
use crate::DT;
use crate::body::Body;
use crate::math::rotate_towards;
use crate::paths::Leg;
use crate::perception::Awareness;
use crate::rules::Env;
use crate::world::State;
use glam::{Quat, Vec3};
use rookery_content::tuning::Flight;
use rookery_space::{Geometry, SKIN};
use serde::Serialize;

/// It stops this close to the end of its route.
const STOP_WITHIN: f32 = 0.3;
/// How far beyond its wall gap it measures open air, to skip wall tests until it has used that up.
const LOOK_AROUND: f32 = 8.0;
/// The share of the way to a wanted sidestep that one tick covers.
const SIDESTEP_RESPONSE: f32 = 0.2;
/// The share of its wanted speed that a flyer must make good, or else it has stalled.
const LEAST_HEADWAY: f32 = 0.05;

#[derive(Clone, Serialize)]
pub struct Engine {
    /// The way it travels, which need not be the way it looks.
    course: Vec3,
    pub speed: f32,
    sidestep: Vec3,
    /// The centre and radius of a ball known to hold no wall.
    open_air: (Vec3, f32),
    /// For the marker on the arrival curve.
    pub distance_left: f32,
}

impl Engine {
    pub fn new(course: Vec3) -> Self {
        Self { course, speed: 0.0, sidestep: Vec3::ZERO, open_air: (Vec3::ZERO, 0.0), distance_left: 0.0 }
    }

    pub fn forget_walls(&mut self) {
        self.open_air.1 = 0.0;
    }

    pub fn fling(&mut self, course: Vec3, speed: f32) {
        (self.course, self.speed) = (course, speed);
    }

    pub fn speed_share(&self, flight: &Flight) -> f32 {
        self.speed / flight.max_speed.max(0.01)
    }

    fn drive(&mut self, flight: &Flight, position: Vec3, leg: Option<Leg>, pace: f32) {
        let share = self.speed_share(flight);
        let mut wanted = 0.0;
        self.distance_left = leg.map_or(0.0, |leg| leg.left);
        if let Some(leg) = leg.filter(|leg| leg.left > STOP_WITHIN) {
            let (direction, distance) = (leg.to - position).normalize_and_length();
            let turn_rate = flight.turn_rate.at(share);
            self.course = rotate_towards(self.course, direction, turn_rate * DT);
            // Any faster, and the waypoint would lie inside the turning circle, to be orbited.
            let off_course =
                if self.course.dot(direction) > 0.0 { self.course.cross(direction).length() } else { 1.0 };
            let turning_limit = turn_rate.to_radians() * distance / (3.0 * off_course).max(1e-3);
            let alignment = (self.course.dot(direction) + 1.0) * 0.5;
            wanted =
                (flight.max_speed * pace.min(flight.arrival.at(leg.left)) * alignment).min(turning_limit);
        }
        let change = wanted - self.speed;
        self.speed += change.clamp(-flight.braking.at(share) * DT, flight.acceleration.at(share) * DT);
    }

    /// Which way is off the nearest wall, from 0 at the edge of the gap to 1 at a touch.
    fn wall_push(&mut self, geometry: &Geometry, body: &Body, gap: f32) -> Vec3 {
        if self.clearance_at(body.position) > body.radius + gap {
            return Vec3::ZERO;
        }
        let reach = body.radius + gap + LOOK_AROUND;
        let wall = geometry.nearest(body.position, reach);
        let (away, distance) =
            wall.map_or((Vec3::ZERO, reach), |wall| (body.position - wall).normalize_and_length());
        self.open_air = (body.position, distance);
        away * crowding(distance - body.radius, gap)
    }

    /// At least this far from any wall.
    fn clearance_at(&self, position: Vec3) -> f32 {
        self.open_air.1 - self.open_air.0.distance(position)
    }
}

/// 0 when `space` is at least the wanted `gap`, and 1 when there is none.
fn crowding(space: f32, gap: f32) -> f32 {
    ((gap - space) / gap.max(0.1)).clamp(0.0, 1.0)
}

pub(crate) fn fly(state: &mut State, env: Env) {
    let pushes = neighbour_pushes(state, env);
    let geometry = &env.space.geometry;
    for ((id, mind), neighbours) in state.minds.iter_mut().zip(pushes) {
        let Some(body) = state.bodies.get_mut(id).filter(|_| mind.grip.holding().is_none()) else { continue };
        let flight = &env.rules.kind(mind.kind).flight;
        let pace = mind.intent.pace.unwrap_or(0.0);
        if mind.route.watch_for_stall(env, body, flight.max_speed * pace * LEAST_HEADWAY, &mut state.paths) {
            state.metrics.stuck += 1;
            tracing::warn!(tick = env.tick, agent = id.0, "{} is stuck at {:.0}", body.kind, body.position);
        }
        let leg = mind.route.follow(env, body);
        let push = neighbours
            + target_push(mind, body, flight)
            + mind.engine.wall_push(geometry, body, flight.wall_gap);
        let engine = &mut mind.engine;
        engine.drive(flight, body.position, leg, pace);
        let sidestep = push.clamp_length_max(1.0) * flight.sidestep.min(flight.max_speed);
        engine.sidestep = engine.sidestep.lerp(sidestep, SIDESTEP_RESPONSE);
        if engine.sidestep.length_squared() < 1e-6 {
            // Left to fade for ever, it would sink into subnormal floats, which are slow.
            engine.sidestep = Vec3::ZERO;
        }

        let velocity = engine.course * engine.speed + engine.sidestep;
        let end = body.position + velocity * DT;
        if engine.clearance_at(body.position).min(engine.clearance_at(end)) > body.radius + SKIN
            && geometry.bounds.contains(end)
        {
            body.move_to(end, velocity);
        } else {
            let slide = geometry.slide(body.position, velocity, body.radius, DT);
            body.move_to(slide.position, slide.velocity);
        }
        turn_to_look(mind, body, flight);
    }
}

/// Towards what it knows of, round the horizon when scanning, and otherwise along its course.
fn turn_to_look(mind: &Mind, body: &mut Body, flight: &Flight) {
    let watched = mind
        .focus
        .filter(|belief| belief.in_sight_since.is_some() || belief.awareness == Awareness::Attacking);
    let wanted = match (watched, mind.intent.scan) {
        _ if !mind.grip.is_free() => return,
        (Some(belief), _) => belief.position - body.position,
        (None, Some(rate)) => {
            Quat::from_rotation_y((rate * DT).to_radians()) * body.facing * Vec3::new(1.0, 0.9, 1.0)
        }
        (None, None) if mind.engine.speed > 0.0 => mind.engine.course,
        (None, None) => mind.focus.map_or(body.facing, |belief| belief.position - body.position),
    };
    let turn = flight.turn_rate.at(mind.engine.speed_share(flight)) * DT;
    body.facing = rotate_towards(body.facing, wanted.normalize_or(body.facing), turn);
}

/// Keeps it from flying through a target that it can see, unless it means to.
fn target_push(mind: &Mind, body: &Body, flight: &Flight) -> Vec3 {
    let Some(belief) = mind.focus.filter(|belief| belief.in_sight_since.is_some() && !mind.intent.ram) else {
        return Vec3::ZERO;
    };
    let (away, distance) = (body.position - belief.position).normalize_and_length();
    away * crowding(distance - body.radius * 2.0, flight.separation * 2.0)
}

/// Each enemy's push away from the others, in the order of the minds. Sorting along one axis keeps
/// distant pairs from being compared.
fn neighbour_pushes(state: &State, env: Env) -> Vec<Vec3> {
    let flyer = |(index, (id, mind)): (usize, (_, &Mind))| {
        let body = state.bodies.get(id)?;
        Some((body.position, body.radius, env.rules.kind(mind.kind).flight.separation, index))
    };
    let mut flyers: Vec<_> = state.minds.iter().enumerate().filter_map(flyer).collect();
    flyers.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x).then(a.3.cmp(&b.3)));
    let widest = flyers.iter().map(|(_, radius, gap, _)| radius * 2.0 + gap).fold(0.0, f32::max);
    let mut pushes = vec![Vec3::ZERO; state.minds.values().len()];
    for (rank, &(position, radius, gap, index)) in flyers.iter().enumerate() {
        let near = flyers[rank + 1..].iter().take_while(|other| other.0.x - position.x < widest);
        for &(other_position, other_radius, other_gap, other) in
            near.filter(|other| other.0.distance_squared(position) < widest * widest)
        {
            let (away, distance) = (position - other_position).normalize_and_length();
            let space = distance - radius - other_radius;
            pushes[index] += away * crowding(space, gap);
            pushes[other] -= away * crowding(space, other_gap);
        }
    }
    pushes
}
