//! The games that are built from the shared rules. Each is whole in its folder, and listed once here.

mod catalog;
pub mod city;
mod gauntlet;
mod haul;
mod pitch;
pub mod survival;
#[cfg(test)]
mod tests;

use crate::world::Mode;
use crate::{Outcome, World};
use rookery_content::tuning::Journey;
use rookery_content::{Level, Tuning};
use std::sync::Arc;

const ALL: &[&dyn Mode] =
    &[&survival::SurvivalMode, &city::CityMode, &haul::HaulMode, &pitch::PitchMode, &gauntlet::GauntletMode];

impl World {
    /// Tick 0, with a pawn for seat 0 and the tuning's encounter in place.
    pub fn new(level: Arc<Level>, tuning: Arc<Tuning>, seed: u64) -> Self {
        Self::with_modes(ALL, level, tuning, seed)
    }

    /// What a saved game holds, while there is a haul or a course to go on with.
    pub fn journey(&self) -> Option<Journey> {
        let journey = self.state.modes.in_play().find_map(|mode| mode.journey(&self.state, self.env()));
        journey.filter(|_| self.outcome() == Outcome::Running)
    }
}
