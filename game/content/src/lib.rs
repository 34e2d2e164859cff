//! What a level and a preset are: their declarations, and how they load, layer and save.

pub mod accepted;
pub mod assets;
mod bundle;
pub mod claims;
mod exported;
mod extends;
pub mod files;
mod laid;
pub mod layers;
pub mod level;
mod namesakes;
mod noise;
pub mod outline;
mod params;
pub mod picture;
pub mod poses;
pub mod profile;
pub mod save;
pub mod schema;
pub mod source;
pub mod stack;
pub mod templates;
pub mod things;
pub mod tuning;

pub use bundle::Bundle;
pub use level::Level;
pub use problem::{Problem, Problems};
pub use rookery_declare::{self as declare, Curve, overlay, problem, text};
pub use source::{FileKind, Source};
pub use stack::Stack;
pub use tuning::{Tuning, Vocabulary};

/// The `version` that level and preset files carry.
pub const FORMAT_VERSION: u64 = 1;
