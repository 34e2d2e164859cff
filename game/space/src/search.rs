//! A* over the octree or the navmesh. The outcome is a pure function of the request and the space.

use crate::Space;
use crate::airways::Airways;
use crate::frontier::Frontier;
use crate::navmesh::Walkways;
use crate::ways::{NoPath, Traveller, Ways};
use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What a search costs before it expands a node.
const BASE_COST: u32 = 10;
/// Even a point may not slip between surfaces that touch.
const LEAST_RADIUS: f32 = 0.02;
const REPORT_EVERY: u32 = 64;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PathRequest {
    pub from: Vec3,
    pub to: Vec3,
    pub traveller: Traveller,
    /// The cost at which the search gives up.
    pub limit: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PathOutcome {
    /// From start to goal. Every segment clears the geometry by the radius, or lies on the navmesh.
    pub points: Result<Vec<Vec3>, NoPath>,
    /// Counted in cells or polygons expanded.
    pub cost: u32,
}

/// Working memory that searches reuse. Nothing in it carries over to the next outcome.
#[derive(Default)]
pub struct Searcher(Frontier);

impl Searcher {
    /// `progress` hears, now and then, a cost that the outcome will at least have.
    pub fn find(&mut self, space: &Space, request: &PathRequest, progress: impl FnMut(u32)) -> PathOutcome {
        let mut cost = BASE_COST;
        let Traveller { radius, on_foot } = request.traveller;
        let bounds = space.geometry.bounds;
        let points = if !bounds.contains(request.from) || !bounds.contains(request.to) {
            Err(NoPath::OutOfBounds)
        } else if space.geometry.is_barred(request.to, request.traveller) {
            Err(NoPath::GoalBlocked)
        } else if on_foot {
            self.search(&space.walkways(radius), request, &mut cost, progress)
        } else {
            self.search(&Airways { space, radius: radius.max(LEAST_RADIUS) }, request, &mut cost, progress)
        };
        PathOutcome { points, cost }
    }

    fn search<W: Ways>(
        &mut self,
        ways: &W,
        &PathRequest { from, to, limit, .. }: &PathRequest,
        cost: &mut u32,
        mut progress: impl FnMut(u32),
    ) -> Result<Vec<Vec3>, NoPath> {
        let (frontier, Some([starts, exits])) = (&mut self.0, ways.ends(from, to)?) else {
            return Ok(vec![from, to]);
        };
        let left = |place: Vec3| place.distance(to) * W::HEURISTIC_WEIGHT;
        frontier.begin(ways.node_count());
        for node in starts {
            if exits.iter().any(|exit| ways.region(*exit) == ways.region(node)) {
                frontier.reach(node, node, from.distance(ways.centre(node)), left(ways.centre(node)));
            }
        }
        while let Some((node, so_far)) = frontier.settle_next() {
            if exits.contains(&node) {
                return Ok(ways.path_through(from, &frontier.trail(node), to));
            }
            *cost += 1;
            if *cost >= limit {
                return Err(NoPath::GaveUp);
            } else if cost.is_multiple_of(REPORT_EVERY) {
                progress(*cost);
            }
            ways.expand(frontier, node, so_far, left);
        }
        Err(NoPath::Unreachable)
    }
}

/// Paths from one place to many. It spreads only as far as the questions need, and gives each the
/// same answer in whatever order they come.
pub struct Flood<'a> {
    space: &'a Space,
    from: Vec3,
    traveller: Traveller,
    limit: u32,
    /// The nodes that it began from, once it has begun.
    starts: Option<Vec<u32>>,
    frontier: Frontier,
    /// Nodes expanded so far.
    pub cost: u32,
}

impl<'a> Flood<'a> {
    pub fn new(space: &'a Space, from: Vec3, traveller: Traveller, limit: u32) -> Self {
        Self { space, from, traveller, limit, starts: None, frontier: Frontier::default(), cost: 0 }
    }

    /// `None` if there is no way, or none within the limit.
    pub fn length_to(&mut self, to: Vec3) -> Option<f32> {
        let space = self.space;
        let Traveller { radius, on_foot } = self.traveller;
        let points = match on_foot {
            true => self.path_to::<Walkways>(&space.walkways(radius), to),
            false => self.path_to(&Airways { space, radius }, to),
        };
        Some(points?.windows(2).map(|pair| pair[0].distance(pair[1])).sum())
    }

    fn path_to<W: Ways>(&mut self, ways: &W, to: Vec3) -> Option<Vec<Vec3>> {
        let from = self.from;
        let frontier = &mut self.frontier;
        ways.require_room(from, to).ok()?;
        if ways.is_direct(from, to) {
            return Some(vec![from, to]);
        }
        let starts = self.starts.get_or_insert_with(|| {
            let starts = ways.entrances(from);
            frontier.begin(ways.node_count());
            for &node in &starts {
                frontier.reach(node, node, from.distance(ways.centre(node)), 0.0);
            }
            starts
        });
        let mut exits = ways.entrances(to);
        exits.retain(|exit| starts.iter().any(|start| ways.region(*start) == ways.region(*exit)));
        while !exits.is_empty() {
            let settled =
                exits.iter().filter_map(|&exit| Some((frontier.settled_distance(exit)?.to_bits(), exit)));
            if let Some((_, exit)) = settled.min() {
                return Some(ways.path_through(from, &frontier.trail(exit), to));
            } else if self.cost >= self.limit {
                break;
            }
            let (node, so_far) = frontier.settle_next()?;
            self.cost += 1;
            ways.expand(frontier, node, so_far, |_| 0.0);
        }
        None
    }
}
