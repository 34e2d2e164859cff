//! The world and its rules. A [`World`] is a plain value: cloning it is a snapshot, and it touches
//! no clock, file, socket or renderer.

pub mod agent;
pub mod blow;
pub mod body;
pub mod bot;
mod command;
mod director;
mod events;
pub mod frame;
pub mod interact;
pub mod metrics;
pub mod notes;
mod outcome;
pub mod outside;
pub mod player;
mod projectiles;
mod pushing;
mod rigid;
pub mod roadmap;
pub mod rules;
mod scratch;
pub mod signals;
pub mod survey;
pub mod terrain;
mod traffic;
pub mod view;
pub mod world;

pub use command::{DoorOrder, Input, Limb, Limbs, MOST_LAG, PERSON_HEIGHT, WorldCommand};
pub use events::{Event, EventKind};
pub use outcome::Outcome;
pub use projectiles::{Firing, Shot};
pub use rookery_ai::paths::Workers;
pub use rookery_ai::{DT, Faction, Id, Meter, TICK_RATE, Topic, Witness, math, metered, seconds, ticks};
pub use view::Crossfire;
pub use world::World;
pub use world::footprint::Footprint;

/// Worlds of one rules version play one list of commands alike. The stored recordings force it up.
pub const RULES_VERSION: u32 = 4;
