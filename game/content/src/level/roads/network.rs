//! The lanes of all the pieces, joined into streets that run from one junction to the next.

use super::{End, Road, RoadShape};
use glam::{Vec3, Vec3Swizzles};
use rookery_space::Buckets;
use std::collections::{BTreeMap, BTreeSet};

/// From the middle of the road to that of a lane, and to a junction's stop line, in tiles.
pub(super) const LANE: f32 = 0.125;
pub(super) const STOP_LINE: f32 = 0.375;
/// Ways across a junction that pass closer than this, in tiles, cannot be used at once.
const CLEARANCE: f32 = LANE * 1.8;
const CURVE_POINTS: u32 = 12;

#[derive(Default)]
pub struct Network {
    pub tile: f32,
    pub lanes: Vec<Lane>,
    pub junctions: Vec<Junction>,
    /// Each with the index of its piece. Cars turn round at one.
    pub loose_ends: Vec<(usize, End)>,
    /// Every node of every street.
    pub spots: Vec<Spot>,
    /// Of the spots.
    index: Buckets,
    hubs: Buckets,
}

/// One way along a street, or one way across a junction.
pub struct Lane {
    /// Evenly spaced, about a metre apart.
    pub nodes: Vec<Vec3>,
    /// The direction at each node, so that it turns smoothly.
    ways: Vec<Vec3>,
    /// Its start and direction, if it does not bend. Most do not, and their nodes then stay out of the cache.
    straight: Option<(Vec3, Vec3)>,
    pub length: f32,
    /// A street leads to the ways across a junction, or to itself. A way across leads to one street.
    pub next: Vec<usize>,
    /// The one that it crosses.
    pub junction: Option<usize>,
    /// The other ways across that junction which it comes close to.
    pub conflicts: Vec<usize>,
}

pub struct Junction {
    /// The index of its piece.
    pub road: usize,
    pub at: Vec3,
}

/// A place on a lane.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Spot {
    pub lane: usize,
    pub along: f32,
}

/// A piece's index, and that of one of its ends.
type Port = (usize, usize);

impl Lane {
    fn through(points: &[Vec3], junction: Option<usize>) -> Self {
        let length: f32 = points.windows(2).map(|leg| leg[0].distance(leg[1])).sum();
        let step = length / length.ceil();
        let mut walked = 0.0;
        let mut nodes = Vec::new();
        for leg in points.windows(2) {
            let span = leg[0].distance(leg[1]);
            while nodes.len() < length.ceil() as usize && (nodes.len() as f32 * step) < walked + span {
                nodes.push(leg[0].lerp(leg[1], (nodes.len() as f32 * step - walked) / span));
            }
            walked += span;
        }
        nodes.extend(points.last());
        let way = |node: usize| {
            (nodes[(node + 1).min(nodes.len() - 1)] - nodes[node.saturating_sub(1)]).normalize()
        };
        let ways = Vec::from_iter((0..nodes.len()).map(way));
        let chord = (nodes[nodes.len() - 1] - nodes[0]).normalize_or_zero();
        let straight = ways.iter().all(|way| way.dot(chord) > 0.99999).then_some((nodes[0], chord));
        Self { ways, straight, nodes, length, next: Vec::new(), junction, conflicts: Vec::new() }
    }

    pub fn end(&self) -> Vec3 {
        self.nodes[self.nodes.len() - 1]
    }

    /// The point and the direction there. Past either end it runs straight on.
    #[inline]
    pub fn at(&self, along: f32) -> (Vec3, Vec3) {
        if let Some((start, way)) = self.straight {
            return (start + way * along, way);
        }
        let per_metre = (self.nodes.len() - 1) as f32 / self.length;
        let node = ((along * per_metre) as usize).min(self.nodes.len() - 2);
        let share = along * per_metre - node as f32;
        (
            self.nodes[node].lerp(self.nodes[node + 1], share),
            self.ways[node].lerp(self.ways[node + 1], share.min(1.0)),
        )
    }
}

/// From one point and direction to another: straight, round a corner, or right round.
pub(super) fn curve((from, leaving): (Vec3, Vec3), (to, arriving): (Vec3, Vec3)) -> Vec<Vec3> {
    let pull = match leaving.dot(arriving) {
        0.9.. => return vec![from, to],
        -0.9..0.9 => 0.39,
        _ => 1.0,
    } * from.distance(to);
    let handles = [from, from + leaving * pull, to - arriving * pull, to];
    let point = |share: f32| {
        let [a, b, c] = [0, 1, 2].map(|index| handles[index].lerp(handles[index + 1], share));
        a.lerp(b, share).lerp(b.lerp(c, share), share)
    };
    (0..=CURVE_POINTS).map(|step| point(step as f32 / CURVE_POINTS as f32)).collect()
}

struct Builder<'a> {
    roads: &'a [&'a Road],
    tile: f32,
    ends: Vec<Vec<End>>,
    joins: BTreeMap<Port, Port>,
    entered: BTreeSet<Port>,
}

impl Builder<'_> {
    /// A lane's place and direction, this far in from an end. Traffic keeps to the right.
    fn gate(&self, (road, end): Port, depth: f32, is_inwards: bool) -> (Vec3, Vec3) {
        let End { at, outwards } = self.ends[road][end];
        let way = if is_inwards { -outwards } else { outwards };
        (at + (way.cross(Vec3::Y) * LANE - outwards * depth) * self.tile, way)
    }

    fn stop_line(&self, port: Port, is_inwards: bool) -> (Vec3, Vec3) {
        self.gate(port, 0.5 - STOP_LINE, is_inwards)
    }

    /// Follows the road out of an end, and gives the junction's end by which it arrives, if it does.
    fn follow(&mut self, mut out: Port, points: &mut Vec<Vec3>) -> Option<Port> {
        loop {
            let into = self.joins.get(&out).copied().unwrap_or_else(|| {
                points.extend(curve(self.gate(out, 0.0, false), self.gate(out, 0.0, true)));
                out
            });
            if self.roads[into.0].is_junction() {
                points.push(self.stop_line(into, true).0);
                return Some(into);
            }
            points.push(self.gate(into, 0.0, true).0);
            if !self.entered.insert(into) {
                return None;
            }
            let is_dead_end = self.roads[into.0].shape == RoadShape::DeadEnd;
            let depth = if is_dead_end { 0.5 } else { 0.0 };
            out = if is_dead_end { into } else { (into.0, 1 - into.1) };
            points.extend(curve(self.gate(into, depth, true), self.gate(out, depth, false)));
        }
    }
}

impl Network {
    pub fn of(roads: &[&Road], tile: f32) -> Self {
        let ends = Vec::from_iter(roads.iter().map(|road| road.ends(tile)));
        let ports =
            ends.iter().enumerate().flat_map(|(road, all)| (0..all.len()).map(move |end| (road, end)));
        let ports = Vec::from_iter(ports);
        let end = |(road, end): Port| ends[road][end];
        let index = Buckets::new(2.0, ports.iter().map(|it| end(*it).at.xz()));
        let mut joins = BTreeMap::new();
        for &port in &ports {
            let mut near = index.near(end(port).at.xz(), End::JOINS_WITHIN).into_iter().map(|it| ports[it]);
            let other = near.find(|other| end(port).meets(&end(*other)) && !joins.contains_key(other));
            if let Some(other) = other.filter(|_| !joins.contains_key(&port)) {
                joins.extend([(port, other), (other, port)]);
            }
        }
        let loose = ports.iter().filter(|port| !joins.contains_key(port)).map(|port| (port.0, end(*port)));
        let mut network = Self { tile, loose_ends: loose.collect(), ..Self::default() };
        let mut builder = Builder { roads, tile, ends, joins, entered: BTreeSet::new() };
        network.lay_streets(&mut builder, &ports);
        network.lay_rings(&mut builder, &ports);
        let streets = network.lanes.iter().enumerate().filter(|(_, lane)| lane.junction.is_none());
        network.spots = Vec::from_iter(streets.flat_map(|(lane, it)| {
            let step = it.length / (it.nodes.len() - 1) as f32;
            (0..it.nodes.len()).map(move |node| Spot { lane, along: node as f32 * step })
        }));
        network.index = Buckets::new(tile / 2.0, network.spots.iter().map(|spot| network.at(*spot).0.xz()));
        network.hubs = Buckets::new(tile, network.junctions.iter().map(|it| it.at.xz()));
        network
    }

    fn lay_streets(&mut self, builder: &mut Builder, ports: &[Port]) {
        let mut leaving = BTreeMap::new();
        let mut arriving = BTreeMap::new();
        let roads = builder.roads;
        for &port in ports.iter().filter(|port| roads[port.0].is_junction()) {
            let mut points = vec![builder.stop_line(port, false).0];
            arriving.extend(builder.follow(port, &mut points).map(|into| (into, self.lanes.len())));
            leaving.insert(port, self.lanes.len());
            self.lanes.push(Lane::through(&points, None));
        }
        for (road, piece) in roads.iter().enumerate().filter(|(_, piece)| piece.is_junction()) {
            let first = self.lanes.len();
            let count = builder.ends[road].len();
            let pairs = (0..count).flat_map(|from| (0..count).map(move |to| ((road, from), (road, to))));
            for (from, to) in pairs.filter(|(from, to)| from != to) {
                let points = curve(builder.stop_line(from, true), builder.stop_line(to, false));
                let index = self.lanes.len();
                let across = Lane::through(&points, Some(self.junctions.len()));
                self.lanes[arriving[&from]].next.push(index);
                self.lanes.push(Lane { next: vec![leaving[&to]], ..across });
            }
            for own in first..self.lanes.len() {
                let is_close = |other: &usize| {
                    let own = &self.lanes[own].nodes;
                    let other = &self.lanes[*other].nodes;
                    own.iter().any(|a| other.iter().any(|b| a.distance(*b) < CLEARANCE * self.tile))
                };
                let others = (first..self.lanes.len()).filter(|other| *other != own);
                self.lanes[own].conflicts = others.filter(is_close).collect();
            }
            self.junctions.push(Junction { road, at: piece.at });
        }
    }

    /// Roads that meet no junction.
    fn lay_rings(&mut self, builder: &mut Builder, ports: &[Port]) {
        for &port in ports {
            let into = builder.joins.get(&port).copied().unwrap_or(port);
            if !builder.roads[into.0].is_junction() && !builder.entered.contains(&into) {
                let mut points = Vec::new();
                if builder.follow(port, &mut points).is_none() {
                    let start = points.iter().position(|it| Some(it) == points.last()).unwrap_or(0);
                    self.lanes
                        .push(Lane { next: vec![self.lanes.len()], ..Lane::through(&points[start..], None) });
                }
            }
        }
    }

    #[inline]
    pub fn at(&self, spot: Spot) -> (Vec3, Vec3) {
        self.lanes[spot.lane].at(spot.along)
    }

    /// From the middle of the road to that of a lane.
    pub fn lane_offset(&self) -> f32 {
        LANE * self.tile
    }

    /// From the middle of a junction to its stop lines.
    pub fn junction_reach(&self) -> f32 {
        STOP_LINE * self.tile
    }

    /// The nodes of streets within `reach` of a point, seen from above.
    pub fn spots_near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = Spot> {
        let near = self.index.near(point.xz(), reach).into_iter().map(|index| self.spots[index]);
        near.filter(move |spot| self.at(*spot).0.xz().distance(point.xz()) <= reach)
    }

    /// The closest node of a street, seen from above.
    pub fn closest(&self, point: Vec3) -> Option<Spot> {
        let gap = |spot: &Spot| self.at(*spot).0.xz().distance_squared(point.xz()).to_bits();
        self.spots_near(point, self.tile)
            .min_by_key(gap)
            .or_else(|| self.spots.iter().copied().min_by_key(gap))
    }

    /// Whether a point is over a lane or a junction.
    pub fn covers(&self, point: Vec3) -> bool {
        let mut is_over = false;
        let reach = self.lane_offset() * 1.25;
        self.index.visit(point.xz(), reach, |_| is_over = true);
        if !is_over {
            self.hubs.visit(point.xz(), self.junction_reach() * 1.15, |_| is_over = true);
        }
        is_over
    }
}

impl rookery_ai::eqs::GroundTags for Network {
    fn has_tag(&self, point: Vec3, tag: &str) -> bool {
        tag == crate::tuning::ROAD_TAG && self.covers(point)
    }
}
