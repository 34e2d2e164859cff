//! Paths from one place to many. A flood spreads only as far as the questions need, and gives each the
//! same answer in whatever order they come.

use crate::airways::Airways;
use crate::frontier::Frontier;
use crate::{Footing, Geometry, Path, Space, Traveller, Walkways};
use glam::Vec3;

pub struct Flood<'a> {
    space: &'a Space,
    from: Vec3,
    traveller: Traveller,
    limit: u32,
    /// Holds the doors that stop it.
    doors: Option<&'a Geometry>,
    /// The nodes that it began from, once it has begun.
    starts: Option<Vec<u32>>,
    frontier: Frontier,
    /// How far it has spread.
    reached: f32,
    /// Nodes expanded so far.
    pub cost: u32,
}

impl<'a> Flood<'a> {
    pub fn new(space: &'a Space, from: Vec3, traveller: Traveller, limit: u32) -> Self {
        let frontier = Frontier::default();
        Self { space, from, traveller, limit, doors: None, starts: None, frontier, reached: 0.0, cost: 0 }
    }

    /// On foot, it passes no door that is shut in `geometry`, as a sound does not.
    pub fn stopped_by_doors(self, geometry: &'a Geometry) -> Self {
        Self { doors: Some(geometry), ..self }
    }

    /// `None` if there is no way, or none within the limit.
    pub fn path_to(&mut self, to: Vec3) -> Option<Path> {
        if !self.traveller.on_foot {
            return self.flight_to(to).map(Path::through);
        }
        let ways = self.walkways();
        let start = ways.footing(self.from)?;
        let end = ways.footing(to)?;
        if ways.is_direct_between(start, end) {
            return Some(Path::through(vec![start.point, end.point]));
        }
        self.spread_to(&ways, start, end, f32::MAX)?;
        Some(ways.path_to(&self.frontier, end))
    }

    /// Whether the way to a point is shorter than `most`. On foot it is quick, and takes corners a little wide.
    pub fn is_within(&mut self, to: Vec3, most: f32) -> bool {
        if !self.traveller.on_foot {
            return self.path_to(to).is_some_and(|path| path.length() < most);
        }
        let ways = self.walkways();
        let Some((start, end)) = ways.ground_at(self.from).zip(ways.footing(to)) else { return false };
        self.spread_to(&ways, start, end, most).is_some_and(|so_far| {
            let (entrance, _) = self.frontier.arrival(end.node);
            so_far + entrance.distance(end.point) < most && ways.is_open(entrance, end.point)
        })
    }

    fn walkways(&self) -> Walkways<'a> {
        Walkways { doors: self.doors, ..self.space.walkways(self.traveller) }
    }

    /// The distance to the edge of the end's polygon.
    fn spread_to(&mut self, ways: &Walkways, start: Footing, end: Footing, most: f32) -> Option<f32> {
        ways.leads_to(start, end).then_some(())?;
        self.starts.get_or_insert_with(|| {
            ways.set_out(&mut self.frontier, start);
            vec![start.node]
        });
        while self.frontier.settled_distance(end.node).is_none() {
            (self.cost < self.limit && self.reached < most).then_some(())?;
            let (node, so_far) = self.frontier.settle_next()?;
            self.cost += 1;
            self.reached = so_far;
            ways.expand(&mut self.frontier, node, so_far, None);
        }
        self.frontier.settled_distance(end.node)
    }

    fn flight_to(&mut self, to: Vec3) -> Option<Vec<Vec3>> {
        let ways = Airways { space: self.space, radius: self.traveller.radius };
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
