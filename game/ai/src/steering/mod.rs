//! Turning a route into motion, clear of walls and neighbours.

mod crowd;
mod engine;
mod right_of_way;
mod throng;
mod tuning;

pub use crowd::{Crowd, Member};
pub use engine::{Engine, Power, crowding};
pub use right_of_way::{Courtesy, Request};
pub use throng::{Throng, Walker};
pub use tuning::*;
