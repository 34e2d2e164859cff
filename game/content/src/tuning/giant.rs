//! The giant, a body that a mode can put in a seat.

use super::Gun;
use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

pub const INVADER_KIND: &str = "invader";

records! {
    /// A giant with a head and two hands.
    pub struct Invader {
        /// Whether it is there.
        enabled: bool = flag(false),
        /// Where its feet start.
        at: Vec3 = vector([0.0; 3], -5000.0..=5000.0, "m"),
        /// Its first heading.
        yaw: f32 = number(0.0, -360.0..=360.0, "°"),
        /// Its side.
        faction: String = text("enemies"),
        /// The colour of its markings and its powers.
        colour: Colour = colour("#b6ff3d"),
        /// Damage that it takes before it dies.
        health: f32 = number(20_000.0, 1.0..=1_000_000.0, "hp"),
        /// How much of a hit on its head it takes.
        head_damage: f32 = number(1.5, 0.0..=10.0, "×"),
        /// From the ground to its eyes. Its body is a fifth of this in radius.
        height: f32 = number(24.0, 4.0..=30.0, "m"),
        /// How fast it walks.
        speed: f32 = number(7.0, 0.0..=50.0, "m/s"),
        /// The share of that speed left for a moment after it is hit.
        flinch: f32 = number(0.55, 0.0..=1.0, ""),
        /// Damage to what it treads on.
        tread: f32 = number(80.0, 0.0..=10_000.0, "hp"),
        /// How far a footstep is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(1.0, 0.0..=10.0, "×"),
        /// Its hands.
        hands: Hands = section::<Hands>(),
        /// Weapons that fire from its head. One that a facility `unlocks` waits for that to fall.
        powers: IndexMap<String, Gun> = named::<Gun>(8),
    }

    /// They follow their poses, and harm what they meet by the rules of `physics`.
    pub struct Hands {
        /// How far from the head they can be.
        reach: f32 = number(32.0, 2.0..=100.0, "m"),
        /// Their size.
        radius: f32 = number(2.4, 0.2..=10.0, "m"),
        /// The mass behind a blow.
        mass: f32 = number(1.0, 0.01..=1000.0, "t"),
        /// The fastest that they move.
        max_speed: f32 = number(90.0, 1.0..=500.0, "m/s"),
        /// The heaviest that they lift.
        lift: f32 = number(10.0, 0.0..=1000.0, "t"),
        /// With a mouse or gamepad: how fast they reach and punch.
        punch_speed: f32 = number(42.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: how fast they come back.
        recovery_speed: f32 = number(24.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: how fast they throw.
        throw_speed: f32 = number(62.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: they go for what is within this of the aim.
        assist: f32 = number(9.0, 0.0..=45.0, "°"),
    }
}

words! {
    /// Where there is a giant, a player can be on either side.
    pub enum PlayerSide {
        Helicopters = "helicopters",
        Invader = "invader",
    }
}
