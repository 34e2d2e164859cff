//! How cars drive.

use crate::declare::*;

records! {
    /// A kind's own `flight` gives a car its top speed, acceleration and braking.
    pub struct RoadRules {
        /// The space that a car leaves to the one ahead when both have stopped.
        gap: f32 = number(1.6, 0.3..=20.0, "m"),
        /// The share of its braking that a calm car plans to use.
        caution: f32 = number(0.45, 0.05..=1.0, ""),
        /// The speed at which a calm car takes a right angle.
        corner_speed: f32 = number(6.0, 1.0..=100.0, "m/s"),
        /// A car that has not cleared a junction in this time loses its turn.
        timeout: f32 = number(10.0, 1.0..=120.0, "s"),
        /// How long a blocked car waits before it turns round or, if it is not calm, leaves the road.
        patience: f32 = number(2.5, 0.1..=120.0, "s"),
        /// A calm car that has not moved a metre in this long leaves the road and goes round. One that is cut off does so sooner.
        gives_up: f32 = number(25.0, 1.0..=3600.0, "s"),
        /// How far out of its lane a car goes to pass a wreck.
        swerve: f32 = number(5.0, 0.0..=12.0, "m"),
    }
}

words! {
    pub enum Manner {
        Wander = "wander",
        Panic = "panic",
        Evacuate = "evacuate",
    }
}
