//! Rookery's AI inside your own game. `docs/runtime.md` is the guide.
//!
//! Lengths are in metres. Y is up and -Z is ahead, in a right-handed space, as in Godot, Bevy and glTF.
//!
//! ```
//! use rookery_runtime::{Geometry, Options, World};
//!
//! let mut geometry = Geometry::new();
//! geometry.add_box([0.0, -0.5, 0.0], [60.0, 1.0, 60.0], rookery_runtime::UPRIGHT)?;
//! let mut world = World::new(&Options::new(), &geometry)?;
//! world.add_target([0.0, 0.9, 0.0], 0.3, 1.8)?;
//! let enemy = world.spawn("flanker", [0.0, 8.0, -20.0], [0.0, 0.0, 1.0])?;
//! for _ in 0..120 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert_eq!(world.agent(enemy).unwrap().state, "attacking");
//! # Ok::<(), rookery_runtime::Error>(())
//! ```

mod c;
mod error;
mod geometry;
mod options;
mod output;
mod world;

pub use error::{Error, Result};
pub use geometry::{Geometry, MAX_OBSTACLES};
pub use options::Options;
pub use output::{Agent, Event, Kind, Line, Shot};
pub use world::World;

/// X, Y and Z.
pub type Vector = [f32; 3];

/// A quaternion: X, Y, Z and W.
pub type Rotation = [f32; 4];

/// No rotation.
pub const UPRIGHT: Rotation = [0.0, 0.0, 0.0, 1.0];

/// An agent or a target. It is the number that the console shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u32);

impl Id {
    pub(crate) fn inner(self) -> rookery_sim::Id {
        rookery_sim::Id(self.0)
    }
}
