//! The world and its rules. A [`World`] is a plain value: cloning it is a snapshot, and it touches
//! no clock, file, socket or renderer.

mod arena;
mod body;
mod city;
mod combat;
mod command;
mod digest;
mod director;
mod enemy;
mod events;
mod footprint;
mod gauntlet;
mod haul;
pub mod interact;
pub mod math;
mod meddle;
mod meter;
pub mod metrics;
mod mode;
pub mod notes;
mod paths;
mod perception;
mod physics;
mod pitch;
mod projectiles;
mod pushing;
mod query;
mod rules;
mod scenery;
mod scratch;
pub mod ship;
pub mod survey;
mod survival;
pub mod terrain;
mod traffic;
mod tree;
pub mod view;
mod witness;
mod world;

pub use arena::Id;
pub use body::Faction;
pub use command::{Input, Limb, Limbs, PERSON_HEIGHT, WorldCommand};
pub use director::outcome::Outcome;
pub use events::{Event, EventKind};
pub use footprint::Footprint;
pub use meter::{Meter, metered};
pub use paths::Workers;
pub use projectiles::{Crossfire, Firing};
pub use witness::{Topic, Witness};
pub use world::World;

/// Worlds of one rules version play one list of commands alike. The stored recordings force it up.
pub const RULES_VERSION: u32 = 4;
pub const TICK_RATE: u32 = 60;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

pub fn ticks(seconds: f32) -> u64 {
    (seconds * TICK_RATE as f32 + 0.5) as u64
}

pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICK_RATE as f32
}

#[cfg(test)]
mod scenarios;
