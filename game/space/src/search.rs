//! A* over the octree or the navmesh. The outcome is a pure function of the request and the space.

use crate::airways::Airways;
use crate::frontier::Frontier;
use crate::{Path, Space, Traveller, Walkways};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::fmt;

/// What a search costs before it expands a node.
const BASE_COST: u32 = 10;
/// Even a point may not slip between surfaces that touch.
const LEAST_RADIUS: f32 = 0.02;
const REPORT_EVERY: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PathRequest {
    pub from: Vec3,
    pub to: Vec3,
    pub traveller: Traveller,
    /// The cost at which the search gives up.
    pub limit: u32,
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

#[derive(Clone, Debug, PartialEq)]
pub struct PathOutcome {
    /// After a failure it is empty, or it takes a walker as near to the goal as it can get.
    pub path: Path,
    pub failure: Option<NoPath>,
    /// Counted in cells or polygons expanded.
    pub cost: u32,
}

impl PathOutcome {
    /// From the start to the goal itself.
    pub fn points(self) -> Result<Vec<Vec3>, NoPath> {
        self.failure.map_or(Ok(self.path.points), Err)
    }
}

/// Working memory that searches reuse. Nothing in it carries over to the next outcome.
#[derive(Default)]
pub struct Searcher(Frontier);

/// Counts a search's work against its limit.
struct Effort<F> {
    cost: u32,
    limit: u32,
    progress: F,
}

impl<F: FnMut(u32)> Effort<F> {
    fn spend(&mut self) -> Result<(), NoPath> {
        self.cost += 1;
        if self.cost >= self.limit {
            return Err(NoPath::GaveUp);
        }
        if self.cost.is_multiple_of(REPORT_EVERY) {
            (self.progress)(self.cost);
        }
        Ok(())
    }
}

impl Searcher {
    /// `progress` hears, now and then, a cost that the outcome will at least have.
    pub fn find(&mut self, space: &Space, request: &PathRequest, progress: impl FnMut(u32)) -> PathOutcome {
        let &PathRequest { from, to, traveller, limit } = request;
        let mut effort = Effort { cost: BASE_COST, limit, progress };
        let bounds = space.geometry.bounds;
        let found = if !bounds.contains(from) || !bounds.contains(to) {
            Err(NoPath::OutOfBounds)
        } else if traveller.on_foot {
            self.walk(&space.walkways(traveller), from, to, &mut effort)
        } else if space.geometry.is_barred(to, traveller) {
            Err(NoPath::GoalBlocked)
        } else {
            let ways = Airways { space, radius: traveller.radius.max(LEAST_RADIUS) };
            self.fly(&ways, from, to, &mut effort).map(|points| (Path::through(points), None))
        };
        let (path, failure) = found.unwrap_or_else(|failure| (Path::default(), Some(failure)));
        PathOutcome { path, failure, cost: effort.cost }
    }

    fn fly(
        &mut self,
        ways: &Airways,
        from: Vec3,
        to: Vec3,
        effort: &mut Effort<impl FnMut(u32)>,
    ) -> Result<Vec<Vec3>, NoPath> {
        ways.require_room(from, to)?;
        if ways.is_direct(from, to) {
            return Ok(vec![from, to]);
        }
        let frontier = &mut self.0;
        let exits = ways.entrances(to);
        let left = |place: Vec3| place.distance(to) * Airways::HEURISTIC_WEIGHT;
        frontier.begin(ways.node_count());
        for node in ways.entrances(from) {
            if exits.iter().any(|exit| ways.region(*exit) == ways.region(node)) {
                frontier.reach(node, node, from.distance(ways.centre(node)), left(ways.centre(node)));
            }
        }
        while let Some((node, so_far)) = frontier.settle_next() {
            if exits.contains(&node) {
                return Ok(ways.path_through(from, &frontier.trail(node), to));
            }
            effort.spend()?;
            ways.expand(frontier, node, so_far, left);
        }
        Err(NoPath::Unreachable)
    }

    /// With the path comes why it stops short, if it does.
    fn walk(
        &mut self,
        ways: &Walkways,
        from: Vec3,
        to: Vec3,
        effort: &mut Effort<impl FnMut(u32)>,
    ) -> Result<(Path, Option<NoPath>), NoPath> {
        let start = ways.footing(from).ok_or(NoPath::StartBlocked)?;
        let goal = ways.footing(to).filter(|_| !ways.is_barred(to));
        let (end, shortfall) = match goal {
            Some(goal) if ways.leads_to(start, goal) => (goal, None),
            Some(_) => (ways.nearest_in_reach(start, to), Some(NoPath::Unreachable)),
            None => (ways.nearest_in_reach(start, to), Some(NoPath::GoalBlocked)),
        };
        if ways.is_direct_between(start, end) {
            return Ok((Path::through(vec![start.point, end.point]), shortfall));
        }
        let frontier = &mut self.0;
        ways.set_out(frontier, start);
        while let Some((node, so_far)) = frontier.settle_next() {
            if node == end.node {
                return Ok((ways.path_to(frontier, end), shortfall));
            }
            effort.spend()?;
            ways.expand(frontier, node, so_far, Some(end.point));
        }
        Err(NoPath::Unreachable)
    }
}
