//! Finding ways and following them.

mod crossing;
mod queue;
mod route;
mod workers;

pub use crate::budget::Paths;
pub use crossing::Crossing;
pub use queue::{PathDesk, PathOrder, PathQueue};
pub use route::{Leg, Route, Shortfall};
pub use workers::{Rebuild, Workers};
