//! Turning a route into motion, clear of walls and neighbours.

mod crowd;
mod engine;
mod tuning;

pub use crowd::{Crowd, Member};
pub use engine::{Engine, Power, crowding};
pub use tuning::*;
