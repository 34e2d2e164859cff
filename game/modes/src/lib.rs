//! The games that are built from the shared rules. Each is whole in its folder, and listed once here.

pub mod city;
pub mod gauntlet;
pub mod haul;
pub mod pitch;
pub mod scenario;
pub mod survival;
#[cfg(test)]
mod tests;

use rookery_content::source::DEFAULT_LEVEL;
use rookery_content::{Bundle, FileKind, Problems, Stack, Vocabulary};
use rookery_sim::metrics::Catalog;
use rookery_sim::world::{Behaviours, Registry};
use std::sync::LazyLock;

/// With the core and every mode, for a game to add its own words to.
pub fn registry() -> Registry {
    let mut registry = Registry::core();
    registry.mode(&survival::SurvivalMode);
    registry.mode(&city::CityMode);
    registry.mode(&haul::HaulMode);
    registry.mode(&pitch::PitchMode);
    registry.mode(&gauntlet::GauntletMode);
    registry
}

/// All that Rookery's own programs know.
pub fn vocabulary() -> &'static Vocabulary {
    static VOCABULARY: LazyLock<&Vocabulary> = LazyLock::new(|| registry().finish());
    &VOCABULARY
}

pub fn metrics() -> &'static Catalog {
    &Behaviours::of(vocabulary()).metrics
}

pub fn load(bundle: Bundle) -> Result<Stack, Problems> {
    Stack::new(vocabulary(), bundle)
}

/// The name of the first shipped level in which a player can be the invader.
pub fn level_with_sides() -> Option<String> {
    let levels = FileKind::Level.shipped();
    let plain = load(Bundle::of(levels.iter().find(|level| level.name == DEFAULT_LEVEL)?.clone())).ok()?;
    levels.into_iter().find(|level| level.has_sides(plain.tuning())).map(|level| level.name)
}
