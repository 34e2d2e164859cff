//! How an agent times and points an attack.

use rookery_declare::*;

records! {
    /// A shot misses only because of these and the target's own movement.
    pub struct Aim {
        /// How long it must have seen the target before it starts an attack.
        reaction: f32 = number(0.4, 0.0..=10.0, "s"),
        /// How much of the target's believed movement it allows for.
        lead: f32 = number(0.8, 0.0..=2.0, "×"),
        /// The most that a shot strays from the aim.
        spread: f32 = number(2.0, 0.0..=45.0, "°"),
        /// Shots in one attack.
        burst: u32 = whole(1, 1..=100),
        /// How long it warns before an attack.
        telegraph: f32 = number(0.4, 0.0..=10.0, "s"),
        /// For this long before the first shot, the aim no longer follows the target.
        lock: f32 = number(0.0, 0.0..=5.0, "s"),
    }
}
