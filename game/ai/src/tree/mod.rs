//! Behaviour trees. An action states its wish anew on every tick, so leaving a branch needs no
//! clean-up: a node that did not run on the last tick simply starts afresh.

mod compile;
mod dead_nodes;
mod run;
#[cfg(test)]
mod tests;
mod tuning;

pub use compile::{Tree, TreeNode, own_fact, token_fact};
pub use dead_nodes::{Endings, Foresight};
pub use run::{ActionTimer, Actor, NodeState, Status};
pub use tuning::*;
