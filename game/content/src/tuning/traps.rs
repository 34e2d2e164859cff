//! What makes a block of a level a trap.

use super::Stunt;
use crate::declare::*;
use glam::Vec3;

fn damage(default: f64) -> Rule {
    number(default, 0.0..=100_000.0, "hp")
}

records! {
    /// A trigger, a warning, and then a window in which to press.
    pub struct QuickTime {
        /// How far its trigger reaches past the part: to each side, over its top, and along the street.
        trigger: Vec3 = vector([16.0, 4.0, 8.4], 0.0..=1000.0, "m"),
        /// A player who enters no faster than this does not set it off. At 0, anyone does.
        faster_than: f32 = number(0.0, 0.0..=500.0, "m/s"),
        /// From the trigger to the window. A tower is pushed at its start, and a wall shoots at its end.
        warning: f32 = number(0.4, 0.0..=30.0, "s"),
        /// In real time.
        window: f32 = number(1.2, 0.05..=30.0, "s"),
        /// How fast the game runs while the window is open.
        slow: f32 = number(0.25, 0.05..=1.0, "×"),
        /// What to press. A ship climbs, dodges or dashes.
        press: Stunt = choice(Stunt::Jump),
        /// On success, a runner makes the move at this speed.
        burst: f32 = number(11.0, 0.0..=100.0, "m/s"),
        /// And keeps that speed for this long.
        burst_time: f32 = number(0.8, 0.0..=10.0, "s"),
        /// On failure, a runner stumbles for this long.
        stumble: f32 = number(0.0, 0.0..=10.0, "s"),
        /// What failure costs, apart from the hazard itself.
        damage: f32 = damage(0.0),
    }

    /// A push along its own X, towards the player, breaks it into chunks, which fall by their weight.
    pub struct Topples {
        /// The push, as the speed that it gives the top. With too little, it cracks and stays up.
        impulse: f32 = number(13.5, 0.0..=200.0, "m/s"),
        /// How many it breaks into. One that lands hard shatters into `physics.debris`, if that has any `pieces`.
        chunks: u32 = whole(8, 1..=64),
        /// To whatever a chunk comes down on.
        damage: f32 = damage(5000.0),
        /// What sets it off.
        event: QuickTime = section::<QuickTime>(),
    }

    /// It shoots out along its own X, towards the player, and later goes back and can shoot again.
    pub struct Shoots {
        /// How far.
        offset: f32 = number(8.0, 0.0..=200.0, "m"),
        /// How long it takes to come out.
        seconds: f32 = number(0.25, 0.05..=30.0, "s"),
        /// How long it stays out.
        hold: f32 = number(2.5, 0.0..=600.0, "s"),
        /// To whatever touches it, until it starts back.
        damage: f32 = damage(60.0),
        /// The speed at which that is thrown off.
        knock: f32 = number(8.0, 0.0..=200.0, "m/s"),
        /// What sets it off.
        event: QuickTime = section::<QuickTime>(),
    }
}
