//! When to attack, and where to point.

pub mod hold;
mod lob;
mod magazine;
mod trigger;
mod tuning;

pub use hold::Hold;
pub use lob::Lob;
pub use magazine::Magazine;
pub use trigger::{Rhythm, Telegraph, Trigger};
pub use tuning::Aim;
