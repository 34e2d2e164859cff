//! Measures a design over many fights. A study is a [`plan::Plan`] of cells and seeds, whose runs go
//! to a [`store::Store`] as they finish, and come out as a [`Report`].

mod causes;
mod compare;
mod conduct;
pub mod export;
mod fight;
mod merge;
mod open;
mod plan;
pub mod playtest;
mod report;
mod stats;
mod store;
mod sweep;
mod synergy;
mod tally;
#[cfg(test)]
mod tests;
mod tune;
mod vary;
mod verify;

pub use compare::Compare;
pub use fight::Bench;
pub use merge::merge;
pub use open::{Fights, Pick};
pub use plan::Design;
pub use playtest::Playtest;
pub use report::{Chart, Report, Row};
pub use sweep::Sweep;
pub use synergy::Synergy;
pub use tune::Tune;
pub use verify::Verify;
