//! The curves that an agent moves by.

use rookery_declare::*;

records! {
    /// How an agent moves.
    pub struct Flight {
        /// Top speed.
        max_speed: f32 = number(16.0, 0.0..=200.0, "m/s"),
        /// How hard it speeds up, by speed.
        acceleration: Curve = curve(&[[0.0, 30.0], [1.0, 14.0]], share_of_top_speed(), acceleration()),
        /// How hard it slows down, by speed.
        braking: Curve = curve(&[[0.0, 20.0], [1.0, 36.0]], share_of_top_speed(), acceleration()),
        /// How fast its course and its nose turn, by speed.
        turn_rate: Curve = curve(&[[0.0, 280.0], [1.0, 130.0]], share_of_top_speed(), turn_rate()),
        /// The speed that it wants, by the distance left to fly.
        arrival: Curve = curve(&[[0.0, 0.1], [4.0, 0.5], [12.0, 1.0]], span(0.0..=60.0, "m left"), span(0.05..=1.0, "× top speed")),
        /// The gap that it keeps from other agents.
        separation: f32 = number(2.0, 0.0..=20.0, "m"),
        /// The gap that it keeps from walls.
        wall_gap: f32 = number(0.8, 0.0..=5.0, "m"),
        /// The most sideways speed that it uses to keep those gaps.
        sidestep: f32 = number(6.0, 0.0..=40.0, "m/s"),
    }
}

pub fn share_of_top_speed() -> Span {
    span(0.0..=1.0, "× top speed")
}

pub fn acceleration() -> Span {
    span(0.5..=500.0, "m/s²")
}

pub fn turn_rate() -> Span {
    span(1.0..=2000.0, "°/s")
}
