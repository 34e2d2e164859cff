//! Perception, environment queries (EQS), behaviour trees, steering and aim, each of which can explain itself.
//! Every part is a plain value that a game steps. `examples/guard.rs` runs one agent.

pub mod aim;
mod arena;
mod body;
mod budget;
mod capsule;
pub mod cover;
mod crew;
pub mod eqs;
mod explain;
pub mod formula;
pub mod math;
mod meter;
pub mod paths;
pub mod perception;
mod scene;
pub mod steering;
mod time;
pub mod tree;

pub use arena::{Arena, Id};
pub use body::{Ball, Body, Faction};
pub use capsule::Capsule;
pub use crew::{Crew, Share, prefetch, prefetch_first};
pub use explain::{Topic, Witness};
pub use indexmap::IndexMap;
pub use meter::{Meter, metered};
pub use scene::Scene;
pub use time::{DT, TICK_RATE, seconds, ticks};

/// A list that lives on the stack while it is as short as it is in an ordinary fight.
pub type Few<T> = smallvec::SmallVec<[T; 32]>;
