//! The playtester's findings that a level means to have.

use crate::declare::*;
use glam::Vec3;

records! {
    /// Findings of one kind that do not fail `rookery playtest`.
    pub struct Accepted {
        /// What was found.
        kind: FlawKind = choice(FlawKind::SafeSpot).required(),
        /// Why that is as it should be.
        reason: String = text("").required(),
        /// Where. Without it, anywhere.
        at: Option<Vec3> = position().optional(),
        /// How far from `at` a finding may be.
        radius: f32 = number(10.0, 0.0..=10000.0, "m"),
    }
}

words! {
    pub enum FlawKind {
        SafeWin = "safe_win",
        SafeSpot = "safe_spot",
        Clip = "clip",
        Trap = "trap",
        Stuck = "stuck",
        Stall = "stall",
    }
}

impl Accepted {
    pub fn covers(&self, kind: FlawKind, place: Vec3) -> bool {
        self.kind == kind && self.at.is_none_or(|at| at.distance(place) <= self.radius)
    }
}
