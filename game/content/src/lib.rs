//! What a level and a preset are: their declarations, and how they load, layer and save.

pub mod curve;
pub mod declare;
mod extends;
pub mod files;
pub mod level;
pub mod overlay;
pub mod problem;
pub mod stack;
pub mod text;
pub mod tuning;

pub use curve::Curve;
pub use files::source::{FileKind, Source};
pub use level::Level;
pub use problem::{Problem, Problems};
pub use stack::{Bundle, Stack};
pub use tuning::Tuning;

/// The `version` that level and preset files carry.
pub const FORMAT_VERSION: u64 = 1;

#[cfg(test)]
mod tests;
