//! How an agent gathers speed and turns by its curves, and keeps off walls.

use super::Flight;
use crate::Body;
use crate::DT;
use crate::math::rotate_towards;
use crate::paths::Leg;
use glam::Vec3;
use rookery_space::{Geometry, SKIN, Slide};

const STOP_WITHIN: f32 = 0.3;
/// How far beyond its wall gap it measures open air, to skip wall tests until it has used that up.
const LOOK_AROUND: f32 = 8.0;
/// The share of the way to a wanted sidestep that one tick covers.
const SIDESTEP_RESPONSE: f32 = 0.2;

#[derive(Clone)]
pub struct Engine {
    /// The way it travels, which need not be the way it looks.
    pub course: Vec3,
    pub speed: f32,
    sidestep: Vec3,
    /// The centre and radius of a ball known to hold no wall.
    open_air: (Vec3, f32),
    /// For the marker on the arrival curve.
    pub distance_left: f32,
    /// How close to the end of its route it stops.
    pub stops_within: f32,
}

/// Multiples of an agent's top speed and rate of turn.
#[derive(Clone, Copy)]
pub struct Power {
    pub speed: f32,
    pub turn: f32,
}

impl Power {
    pub const FULL: Self = Self { speed: 1.0, turn: 1.0 };
}

impl Engine {
    pub fn new(course: Vec3) -> Self {
        Self {
            course,
            speed: 0.0,
            sidestep: Vec3::ZERO,
            open_air: (Vec3::ZERO, 0.0),
            distance_left: 0.0,
            stops_within: STOP_WITHIN,
        }
    }

    pub fn forget_walls(&mut self) {
        self.open_air.1 = 0.0;
    }

    pub fn fling(&mut self, course: Vec3, speed: f32) {
        self.course = course;
        self.speed = speed;
    }

    #[inline]
    pub fn speed_share(&self, flight: &Flight) -> f32 {
        self.speed / flight.max_speed.max(0.01)
    }

    #[inline]
    pub fn drive(&mut self, flight: &Flight, power: Power, position: Vec3, leg: Option<Leg>, pace: f32) {
        let share = self.speed_share(flight);
        let mut wanted = 0.0;
        self.distance_left = leg.map_or(0.0, |leg| leg.left);
        if let Some(leg) = leg.filter(|leg| leg.left > self.stops_within) {
            let (direction, distance) = (leg.to - position).normalize_and_length();
            let turn_rate = flight.turn_rate.at(share) * power.turn;
            self.course = rotate_towards(self.course, direction, turn_rate * DT);
            // Any faster, and the waypoint would lie inside the turning circle, to be orbited.
            let off_course =
                if self.course.dot(direction) > 0.0 { self.course.cross(direction).length() } else { 1.0 };
            let turning_limit = turn_rate.to_radians() * distance / (3.0 * off_course).max(1e-3);
            let alignment = (self.course.dot(direction) + 1.0) * 0.5;
            wanted = (flight.max_speed * power.speed * pace.min(flight.arrival.at(leg.left)) * alignment)
                .min(turning_limit);
        }
        let change = wanted - self.speed;
        self.speed += change.clamp(-flight.braking.at(share) * DT, flight.acceleration.at(share) * DT);
    }

    /// Which way is off the nearest wall, from 0 at the edge of the gap to 1 at a touch.
    pub fn wall_push(&mut self, geometry: &Geometry, body: &impl Body, gap: f32) -> Vec3 {
        if self.clearance_at(body.position()) > body.radius() + gap {
            return Vec3::ZERO;
        }
        let reach = body.radius() + gap + LOOK_AROUND;
        let wall = geometry.nearest(body.position(), reach);
        let (away, distance) =
            wall.map_or((Vec3::ZERO, reach), |wall| (body.position() - wall).normalize_and_length());
        self.open_air = (body.position(), distance.min(geometry.distance_to_pieces(body.position())));
        away * crowding(distance - body.radius(), gap)
    }

    /// Its velocity, once it has leaned a little more towards `sidestep`.
    #[inline]
    pub fn velocity(&mut self, sidestep: Vec3) -> Vec3 {
        self.sidestep = self.sidestep.lerp(sidestep, SIDESTEP_RESPONSE);
        if self.sidestep.length_squared() < 1e-6 {
            // Left to fade for ever, it would sink into subnormal floats, which are slow.
            self.sidestep = Vec3::ZERO;
        }
        self.course * self.speed + self.sidestep
    }

    /// Where a tick at this velocity takes a flyer.
    pub fn fly(&self, geometry: &Geometry, body: &impl Body, velocity: Vec3) -> Slide {
        let end = body.position() + velocity * DT;
        if self.clearance_at(body.position()).min(self.clearance_at(end)) > body.radius() + SKIN
            && geometry.bounds.contains(end)
        {
            Slide { position: end, velocity }
        } else {
            geometry.slide(body.position(), velocity, body.radius(), DT)
        }
    }

    /// At least this far from any wall.
    #[inline]
    fn clearance_at(&self, position: Vec3) -> f32 {
        self.open_air.1 - self.open_air.0.distance(position)
    }
}

/// 0 when `space` is at least the wanted `gap`, and 1 when there is none.
#[inline]
pub fn crowding(space: f32, gap: f32) -> f32 {
    ((gap - space) / gap.max(0.1)).clamp(0.0, 1.0)
}
