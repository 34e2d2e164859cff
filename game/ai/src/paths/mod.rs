//! Finding ways and following them.

mod queue;
mod route;
mod workers;

pub use crate::budget::Paths;
pub use queue::{PathDesk, PathOrder, PathQueue};
pub use route::{Leg, Route};
pub use workers::{Rebuild, Workers};
