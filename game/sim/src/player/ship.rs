//! The ship's movement, as a pure function that a network client can run ahead.

use crate::math::Heading;
use crate::{DT, Input, seconds, ticks};
use glam::{Mat3, Vec3};
use rookery_content::Curve;
use rookery_content::tuning::{Player, ShipFlight};
use rookery_space::Geometry;
use serde::{Deserialize, Serialize};

/// Where a ship is and how it is moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Motion {
    pub position: Vec3,
    pub velocity: Vec3,
    /// Swings after the aim. It has no roll, and its pitch stops short of upright.
    pub hull: Heading,
    pub dash: Burst,
    pub dodge: Burst,
}

/// The latest dash or dodge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Burst {
    /// Ticks since it began. `None` before the first.
    pub age: Option<u64>,
    direction: Vec3,
    is_driving: bool,
}

impl Burst {
    pub(super) fn begin(direction: Vec3) -> Self {
        Self { age: Some(0), direction, is_driving: true }
    }

    pub fn is_within(&self, span: f32) -> bool {
        self.age.is_some_and(|age| age < ticks(span))
    }

    /// From 0 when just used to 1 when ready.
    pub fn charge(&self, cooldown: f32) -> f32 {
        self.age.filter(|_| self.is_within(cooldown)).map_or(1.0, |age| seconds(age) / cooldown)
    }

    /// From 0 to 1, while it drives the ship.
    pub fn progress(&self, duration: f32) -> Option<f32> {
        self.age.filter(|_| self.is_driving).map(|age| (seconds(age) + DT * 0.5) / duration)
    }

    fn velocity(&self, speed: &Curve, duration: f32) -> Option<Vec3> {
        self.progress(duration).map(|progress| self.direction * speed.at(progress))
    }

    fn grow_older(&mut self, duration: f32, is_held: bool) {
        self.age = self.age.map(|age| age + 1);
        self.is_driving &= self.is_within(duration) && !is_held;
    }
}

/// Turns thrust (right, up, forward) into a direction in the world.
pub fn thrust_axes(hull: Heading, flight: &ShipFlight) -> Mat3 {
    let forward = Heading { pitch: hull.pitch * flight.follow_pitch, ..hull }.forward();
    Mat3::from_cols(hull.right(), Vec3::Y, forward)
}

/// One tick. A ship that `is_held` can neither dash nor dodge.
pub fn fly(mut motion: Motion, input: Input, is_held: bool, player: &Player, geometry: &Geometry) -> Motion {
    let Player { flight, dash, dodge, .. } = player;
    let input = input.tamed(flight.max_pitch);
    motion.hull =
        motion.hull.turned_towards(input.aim, flight.turn_rate.at(motion.hull.gap_to(input.aim)) * DT);
    let axes = thrust_axes(motion.hull, flight);
    let thrust = (axes * input.thrust).clamp_length_max(1.0);

    motion.dash.grow_older(dash.duration, is_held);
    motion.dodge.grow_older(dodge.duration, is_held);
    if input.dodge && !is_held && !motion.dodge.is_driving && !motion.dodge.is_within(dodge.cooldown) {
        motion.dodge = Burst::begin((axes * input.thrust.with_z(0.0)).normalize_or(axes.x_axis));
        motion.dash.is_driving = false;
    }
    let is_bursting = motion.dash.is_driving || motion.dodge.is_driving;
    if input.dash && !is_held && !is_bursting && !motion.dash.is_within(dash.cooldown) {
        motion.dash = Burst::begin(thrust.normalize_or(axes.z_axis));
    }

    let burst = motion
        .dodge
        .velocity(&dodge.speed, dodge.duration)
        .or(motion.dash.velocity(&dash.speed, dash.duration));
    let velocity = burst.unwrap_or_else(|| cruise(motion.velocity, thrust, flight));
    let slide = geometry.slide(motion.position, velocity, player.radius, DT);
    Motion { position: slide.position, velocity: slide.velocity, ..motion }
}

/// Thrust builds speed along its own direction, and the brakes take away all the rest.
fn cruise(velocity: Vec3, thrust: Vec3, flight: &ShipFlight) -> Vec3 {
    let share = velocity.length() / flight.max_speed;
    let direction = thrust.normalize_or_zero();
    let wanted = thrust.length() * flight.max_speed;
    let useful = velocity.dot(direction).clamp(0.0, wanted);
    let unwanted = (velocity - direction * useful).move_towards(Vec3::ZERO, flight.braking.at(share) * DT);
    let driven = direction * (useful + flight.acceleration.at(share) * DT).min(wanted);
    (driven + unwanted).clamp_length_max(flight.max_speed.max(velocity.length()))
}
