//! Finding ways and following them.

mod queue;
mod route;
mod tuning;
mod workers;

pub use queue::PathQueue;
pub use route::{Leg, Route};
pub use tuning::Paths;
pub use workers::{Rebuild, Workers};
