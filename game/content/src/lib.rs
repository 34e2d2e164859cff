//! What a level and a preset are: their declarations, and how they load, layer and save.

pub mod assets;
mod bundle;
pub mod claims;
pub mod curve;
pub mod declare;
mod extends;
pub mod files;
pub mod layers;
pub mod level;
mod noise;
pub mod overlay;
pub mod picture;
pub mod poses;
pub mod problem;
pub mod profile;
pub mod stack;
pub mod text;
pub mod things;
pub mod tuning;

pub use bundle::Bundle;
pub use curve::Curve;
pub use files::source::{FileKind, Source};
pub use level::Level;
pub use problem::{Problem, Problems};
pub use stack::Stack;
pub use tuning::Tuning;

/// The `version` that level and preset files carry.
pub const FORMAT_VERSION: u64 = 1;

#[cfg(test)]
mod tests;
