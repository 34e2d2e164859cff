//! Behaviour trees. An action states its wish anew on every tick, so leaving a branch needs no
//! clean-up: a node that did not run on the last tick simply starts afresh.

mod compile;
mod run;
#[cfg(test)]
mod tests;
mod tuning;

pub use compile::{Tree, TreeNode};
pub use run::{ActionTimer, Actor, NodeState, Status};
pub use tuning::*;
