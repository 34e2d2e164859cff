//! What a path search asks of the air or the ground.

use crate::Geometry;
use crate::frontier::Frontier;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A ball that flies, or that is carried over the ground.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Traveller {
    pub radius: f32,
    pub on_foot: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NoPath {
    OutOfBounds,
    StartBlocked,
    GoalBlocked,
    Unreachable,
    GaveUp,
}

impl fmt::Display for NoPath {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::OutOfBounds => "out of bounds",
            Self::StartBlocked => "start blocked",
            Self::GoalBlocked => "goal blocked",
            Self::Unreachable => "unreachable",
            Self::GaveUp => "search limit reached",
        })
    }
}

/// Where one traveller can go, as a graph.
pub(crate) trait Ways {
    /// How much a search overstates the distance left, to end sooner.
    const HEURISTIC_WEIGHT: f32;
    const ON_FOOT: bool;

    fn geometry(&self) -> &Geometry;
    fn node_count(&self) -> usize;
    fn require_room(&self, from: Vec3, to: Vec3) -> Result<(), NoPath>;
    fn is_clear(&self, from: Vec3, to: Vec3) -> bool;
    fn entrances(&self, point: Vec3) -> Vec<u32>;
    fn centre(&self, node: u32) -> Vec3;
    /// Nodes of different regions have no way between them.
    fn region(&self, node: u32) -> u32;
    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32>;
    fn can_pass(&self, from: u32, to: u32) -> bool;
    fn path_through(&self, from: Vec3, nodes: &[u32], to: Vec3) -> Vec<Vec3>;

    fn is_direct(&self, from: Vec3, to: Vec3) -> bool {
        self.geometry().is_clear_of_cost_areas(from, to, Self::ON_FOOT) && self.is_clear(from, to)
    }

    /// The nodes by which a search leaves one place and reaches the other. `None` if the way is direct.
    fn ends(&self, from: Vec3, to: Vec3) -> Result<Option<[Vec<u32>; 2]>, NoPath> {
        self.require_room(from, to)?;
        Ok((!self.is_direct(from, to)).then(|| [from, to].map(|end| self.entrances(end))))
    }

    /// `left` guesses the distance from a place to the goal.
    fn expand(&self, frontier: &mut Frontier, node: u32, so_far: f32, left: impl Fn(Vec3) -> f32) {
        let here = self.centre(node);
        for next in self.neighbours(node) {
            let there = self.centre(next);
            let distance = so_far + here.distance(there) + self.geometry().toll(here, there, Self::ON_FOOT);
            if distance.is_finite() && frontier.is_better(next, distance) && self.can_pass(node, next) {
                frontier.reach(next, node, distance, left(there));
            }
        }
    }
}
