//! What is thrown, falls or crashes.

use crate::declare::*;

records! {
    /// An impact harms both things alike: `damage`, times the speed at which they close over `harmless`, times their reduced mass.
    pub struct Physics {
        /// How fast things fall.
        gravity: f32 = number(16.0, 0.1..=100.0, "m/s²"),
        /// Damage for each tonne and each metre a second.
        damage: f32 = number(5.0, 0.0..=1000.0, "hp"),
        /// An impact slower than this does no harm.
        harmless: f32 = number(6.0, 0.0..=100.0, "m/s"),
        /// The share of its speed into a surface that a loose thing keeps.
        bounce: f32 = number(0.3, 0.0..=0.9, ""),
        /// How hard a surface grips it, as a share of its weight.
        friction: f32 = number(1.2, 0.05..=10.0, ""),
        /// How long a flyer that is thrown takes to right itself.
        recovery: f32 = number(1.4, 0.0..=30.0, "s"),
        /// What a block breaks into.
        debris: Debris = section::<Debris>(),
    }

    /// Pieces of a broken block. They hurt what they fall on, can be thrown, and from a tonne up are solid where they lie.
    pub struct Debris {
        /// How many a block leaves.
        pieces: u32 = whole(0, 0..=64),
        /// The most that each reaches from its centre to a side. A small block leaves smaller ones.
        radius: f32 = number(1.6, 0.2..=6.0, "m"),
        /// The mass of each.
        mass: f32 = number(2.0, 0.01..=1000.0, "t"),
        /// How fast they fly apart.
        speed: f32 = number(7.0, 0.0..=100.0, "m/s"),
        /// Past this many pieces and wrecks, the oldest go.
        most: u32 = whole(160, 0..=2000),
        /// How far a block is heard to break, as a multiple of the listener's hearing range.
        loudness: f32 = number(0.0, 0.0..=10.0, "×"),
    }
}

pub(super) fn mass(default: f64) -> Rule {
    number(default, 0.01..=1000.0, "t")
}

pub(super) fn seats() -> Rule {
    whole(0, 0..=100)
}
