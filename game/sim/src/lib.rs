//! The world and its rules. A [`World`] is a plain value: cloning it is a snapshot, and it touches
//! no clock, file, socket or renderer.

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
mod meddle;
pub mod metrics;
mod mode;
mod navigation;
pub mod notes;
mod physics;
mod pitch;
mod projectiles;
mod pushing;
mod rules;
mod scenery;
mod scratch;
pub mod ship;
pub mod survey;
mod survival;
pub mod terrain;
mod traffic;
pub mod view;
mod workload;
mod world;

pub use command::{Input, Limb, Limbs, PERSON_HEIGHT, WorldCommand};
pub use director::outcome::Outcome;
pub use events::{Event, EventKind};
pub use footprint::Footprint;
pub use projectiles::{Crossfire, Firing};
pub use rookery_ai::paths::Workers;
pub use rookery_ai::{DT, Faction, Id, Meter, TICK_RATE, Topic, Witness, math, metered, seconds, ticks};
pub use world::World;

/// Worlds of one rules version play one list of commands alike. The stored recordings force it up.
pub const RULES_VERSION: u32 = 4;
#[cfg(test)]
mod scenarios;
