//! A* over the octree. The outcome is a pure function of the request and the space.

use crate::smooth::smooth;
use crate::{Aabb, Cell, Geometry, SKIN, Space};
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fmt;

/// Overstates the distance left. Smoothing wins back most of the length that this costs.
const GREED: f32 = 1.4;
/// What a search costs before it expands a cell.
const BASE_COST: u32 = 10;
const REPORT_EVERY: u32 = 64;
/// How many cells near an end of the path are tried as its way in.
const MOST_ENTRANCES: usize = 4;
const NO_CELL: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathRequest {
    pub from: Vec3,
    pub to: Vec3,
    pub radius: f32,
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
    /// From start to goal. Every segment clears the geometry by the radius.
    pub points: Result<Vec<Vec3>, NoPath>,
    /// Counted in cells expanded.
    pub cost: u32,
}

/// Working memory that searches reuse. Nothing in it carries over to the next outcome.
#[derive(Default)]
pub struct Searcher {
    visits: Vec<Visit>,
    generation: u32,
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    generation: u32,
    distance: f32,
    parent: u32,
    expanded: bool,
}

impl Searcher {
    /// `progress` hears, now and then, a cost that the outcome will at least have.
    pub fn find(&mut self, space: &Space, request: &PathRequest, progress: impl FnMut(u32)) -> PathOutcome {
        let mut cost = BASE_COST;
        let points = self.search(space, request, &mut cost, progress);
        PathOutcome { points, cost }
    }

    fn search(
        &mut self,
        space: &Space,
        request: &PathRequest,
        cost: &mut u32,
        mut progress: impl FnMut(u32),
    ) -> Result<Vec<Vec3>, NoPath> {
        let &PathRequest { from, to, radius, limit } = request;
        let (geometry, cells) = (&space.geometry, space.octree.cells());
        if !geometry.bounds.contains(from) || !geometry.bounds.contains(to) {
            return Err(NoPath::OutOfBounds);
        } else if !geometry.has_room(from, radius - SKIN) {
            return Err(NoPath::StartBlocked);
        } else if !geometry.has_room(to, radius) {
            return Err(NoPath::GoalBlocked);
        } else if geometry.is_flight_clear(from, to, radius) {
            return Ok(vec![from, to]);
        }

        let exits = entrances(space, to, radius);
        self.begin(cells.len());
        for cell in entrances(space, from, radius) {
            let Cell { centre, region, .. } = cells[cell as usize];
            if exits.iter().any(|exit| cells[*exit as usize].region == region) {
                self.reach(cell, NO_CELL, from.distance(centre), centre.distance(to));
            }
        }
        while let Some(Reverse((_, index))) = self.open.pop() {
            if std::mem::replace(&mut self.visits[index as usize].expanded, true) {
                continue;
            }
            if exits.contains(&index) {
                return Ok(smooth(geometry, &self.trace_back(cells, index, request), radius));
            }
            *cost += 1;
            if *cost >= limit {
                return Err(NoPath::GaveUp);
            } else if cost.is_multiple_of(REPORT_EVERY) {
                progress(*cost);
            }
            let (cell, so_far) = (&cells[index as usize], self.visits[index as usize].distance);
            for &next_index in space.octree.neighbours(index) {
                let (next, known) = (&cells[next_index as usize], self.visits[next_index as usize]);
                let distance = so_far + cell.centre.distance(next.centre);
                let is_better =
                    known.generation != self.generation || (!known.expanded && distance < known.distance);
                if is_better && is_passable(geometry, cell, next, radius) {
                    self.reach(next_index, index, distance, next.centre.distance(to));
                }
            }
        }
        Err(NoPath::Unreachable)
    }

    fn begin(&mut self, cells: usize) {
        if self.visits.len() != cells || self.generation == u32::MAX {
            (self.visits, self.generation) = (vec![Visit::default(); cells], 0);
        }
        self.generation += 1;
        self.open.clear();
    }

    fn reach(&mut self, cell: u32, parent: u32, distance: f32, left: f32) {
        self.visits[cell as usize] = Visit { generation: self.generation, distance, parent, expanded: false };
        // Positive floats order as their bits do, and the cell breaks ties.
        self.open.push(Reverse(((distance + left * GREED).to_bits(), cell)));
    }

    fn trace_back(&self, cells: &[Cell], mut cell: u32, request: &PathRequest) -> Vec<Vec3> {
        let mut points = vec![request.to];
        while cell != NO_CELL {
            points.push(cells[cell as usize].centre);
            cell = self.visits[cell as usize].parent;
        }
        points.push(request.from);
        points.reverse();
        points
    }
}

/// The closest cells whose centres a ball can fly to straight from `point`.
fn entrances(space: &Space, point: Vec3, radius: f32) -> Vec<u32> {
    let cell = |index: u32| &space.octree.cells()[index as usize];
    let mut near = Vec::new();
    space.octree.visit(&Aabb::around(point, space.octree.voxel * 1.5 + radius), &mut |index| {
        if cell(index).clearance > radius {
            near.push((cell(index).aabb.clamp(point).distance(point).to_bits(), index));
        }
    });
    near.sort_unstable();
    let in_reach = |index: &u32| space.geometry.is_flight_clear(point, cell(*index).centre, radius);
    near.into_iter().map(|(_, index)| index).filter(in_reach).take(MOST_ENTRANCES).collect()
}

fn is_passable(geometry: &Geometry, from: &Cell, to: &Cell, radius: f32) -> bool {
    if to.clearance <= radius {
        return false;
    }
    // Each centre's empty ball vouches for a stretch of the way. A sweep is needed only for a gap.
    let vouched = |cell: &Cell| (cell.clearance * cell.clearance - radius * radius).sqrt();
    vouched(from) + vouched(to) >= from.centre.distance(to.centre)
        || geometry.is_flight_clear(from.centre, to.centre, radius)
}
