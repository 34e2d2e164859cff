//! A navmesh as one walker sees it. Every point here is where the walker's centre is.

use super::Navmesh;
use super::tile::{closest_on_edge, side};
use crate::smooth::skip_corners;
use crate::ways::Ways;
use crate::{Geometry, NoPath};
use glam::{Vec3, Vec3Swizzles};

/// A walker this far off the navmesh, or above or below it, still counts as on it.
const FOOTHOLD: f32 = 2.5;
/// How far a straight walk may pass outside a portal, since paths bend exactly at their ends.
const GRAZE: f32 = 0.02;

/// The polygons that a walk has come to.
type Seen = smallvec::SmallVec<[u32; 64]>;

#[derive(Clone, Copy)]
pub struct Walkways<'a> {
    pub navmesh: &'a Navmesh,
    pub(crate) geometry: &'a Geometry,
    /// From the ground to the walker's centre.
    pub ride: f32,
}

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub point: Vec3,
    /// Footings on different islands have no way between them.
    pub island: u32,
    /// Its island's area, as a share of the largest one's.
    pub island_share: f32,
    node: u32,
}

impl Walkways<'_> {
    fn footing_on(&self, node: u32, point: Vec3) -> Footing {
        let facts = &self.navmesh.nodes[node as usize];
        let point = self.navmesh.polygon(node).closest(point) + Vec3::Y * self.ride;
        Footing { point, island: facts.island, island_share: facts.island_share, node }
    }

    /// The closest footing within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Footing> {
        let near = self.navmesh.near(point, reach).map(|node| self.footing_on(node, point));
        let closest = near.min_by_key(|footing| footing.point.distance_squared(point).to_bits());
        closest.filter(|footing| footing.point.distance(point) <= reach)
    }

    /// Where a walker that is at `point` stands.
    pub fn footing(&self, point: Vec3) -> Option<Footing> {
        // Height counts for little, or a body that lags behind a step would be drawn back from it.
        let gap = |footing: &Footing| ((footing.point - point) * Vec3::new(1.0, 0.1, 1.0)).length();
        let within = |reach: f32| {
            let near = self.navmesh.near(point, reach).map(|node| self.footing_on(node, point));
            let level =
                near.filter(|it| (it.point.y - point.y).abs() <= self.ride.min(FOOTHOLD) && gap(it) <= reach);
            level.min_by_key(|it| gap(it).to_bits())
        };
        within(0.3).or_else(|| within(FOOTHOLD))
    }

    /// Every footing straight above or below a point.
    pub fn floors(&self, point: Vec3) -> impl Iterator<Item = Footing> {
        let over =
            self.navmesh.near(point, 0.0).filter(move |node| self.navmesh.polygon(*node).covers(point));
        over.map(move |node| self.footing_on(node, point))
    }

    /// The first footing below a point.
    pub fn below(&self, point: Vec3) -> Option<Footing> {
        let under = self.floors(point).filter(|footing| footing.point.y <= point.y + self.ride + FOOTHOLD);
        under.max_by(|a, b| a.point.y.total_cmp(&b.point.y))
    }

    /// The middle of each polygon that can be walked to from any of these places.
    pub fn reach(&self, from: &[Vec3]) -> Vec<Vec3> {
        let islands = Vec::from_iter(from.iter().filter_map(|at| Some(self.footing(*at)?.island)));
        let nodes = (0..self.node_count() as u32).filter(|node| islands.contains(&self.region(*node)));
        nodes.map(|node| self.centre(node)).collect()
    }

    /// Where a short step towards `to` ends. It slides along the navmesh's edge and never leaves it.
    pub fn stride(&self, from: Footing, to: Vec3) -> Footing {
        let reach = from.point.xz().distance(to.xz()) + GRAZE;
        let mut seen = Seen::from_slice(&[from.node]);
        let mut index = 0;
        while let Some(&node) = seen.get(index) {
            if self.navmesh.polygon(node).covers(to) {
                return self.footing_on(node, to);
            }
            for portal in self.navmesh.portals(node) {
                let gap = closest_on_edge(portal.ends[0], portal.ends[1], from.point) - from.point;
                if gap.xz().length() <= reach && !seen.contains(&portal.to) {
                    seen.push(portal.to);
                }
            }
            index += 1;
        }
        let ends = seen.into_iter().map(|node| self.footing_on(node, to));
        ends.min_by_key(|end| end.point.xz().distance_squared(to.xz()).to_bits()).unwrap_or(from)
    }

    /// Whether it can walk straight between two points.
    pub fn is_walk_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.footing(from).zip(self.footing(to)).is_some_and(|(start, end)| self.joins(start, end))
    }

    fn is_direct_between(&self, start: Footing, end: Footing) -> bool {
        self.geometry.is_clear_of_cost_areas(start.point, end.point, true) && self.joins(start, end)
    }

    fn joins(&self, start: Footing, end: Footing) -> bool {
        let from = start.point;
        let to = end.point;
        let (along, length) = (to - from).xz().normalize_and_length();
        let mut seen = Seen::from_slice(&[start.node]);
        let mut index = 0;
        while let Some(&node) = seen.get(index).filter(|_| start.island == end.island) {
            if node == end.node {
                return true;
            }
            for portal in self.navmesh.portals(node) {
                let ends = portal.ends.map(|end| (end - from).xz());
                let [left, right] = ends.map(|end| along.perp_dot(end));
                let [near, far] = ends.map(|end| along.dot(end));
                let straddles = left.min(right) <= GRAZE && left.max(right) >= -GRAZE;
                let share = if left == right { 0.0 } else { (left / (left - right)).clamp(0.0, 1.0) };
                let crossing = near + (far - near) * share;
                if straddles && (-GRAZE..=length + GRAZE).contains(&crossing) && !seen.contains(&portal.to) {
                    seen.push(portal.to);
                }
            }
            index += 1;
        }
        false
    }

    /// The shortest way through a row of portals: a funnel narrows until one side crosses the other.
    /// Each corner comes with the index of its portal.
    fn string_pull(&self, portals: &[[Vec3; 2]]) -> Vec<(Vec3, usize)> {
        let mut points = vec![(portals[0][0], 0)];
        let mut rims = [0; 2];
        let mut portal = 1;
        while portal < portals.len() {
            for (this, other, inwards) in [(0, 1, 1.0), (1, 0, -1.0)] {
                let apex = points[points.len() - 1].0;
                let next = portals[portal][this];
                let rim = portals[rims[this]][this];
                let far_rim = portals[rims[other]][other];
                if side(apex, rim, next) * inwards < 0.0 {
                    continue;
                }
                if side(apex, far_rim, next) * inwards <= 0.0 {
                    rims[this] = portal;
                    continue;
                }
                points.push((far_rim, rims[other]));
                portal = rims[other];
                rims = [rims[other]; 2];
                break;
            }
            portal += 1;
        }
        points.push((portals[portals.len() - 1][0], portals.len() - 1));
        points.dedup_by(|a, b| a.0.xz() == b.0.xz() && (a.0.y - b.0.y).abs() < self.ride);
        points
    }
}

impl Ways for Walkways<'_> {
    const HEURISTIC_WEIGHT: f32 = 1.0;
    const ON_FOOT: bool = true;

    fn geometry(&self) -> &Geometry {
        self.geometry
    }

    fn node_count(&self) -> usize {
        self.navmesh.nodes.len()
    }

    fn require_room(&self, from: Vec3, to: Vec3) -> Result<(), NoPath> {
        self.footing(from).ok_or(NoPath::StartBlocked)?;
        self.footing(to).map(drop).ok_or(NoPath::GoalBlocked)
    }

    fn ends(&self, from: Vec3, to: Vec3) -> Result<Option<[Vec<u32>; 2]>, NoPath> {
        let start = self.footing(from).ok_or(NoPath::StartBlocked)?;
        let end = self.footing(to).ok_or(NoPath::GoalBlocked)?;
        Ok((!self.is_direct_between(start, end)).then(|| [vec![start.node], vec![end.node]]))
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.is_walk_clear(from, to)
    }

    fn entrances(&self, point: Vec3) -> Vec<u32> {
        Vec::from_iter(self.footing(point).map(|footing| footing.node))
    }

    fn centre(&self, node: u32) -> Vec3 {
        self.navmesh.polygon(node).centre + Vec3::Y * self.ride
    }

    fn region(&self, node: u32) -> u32 {
        self.navmesh.nodes[node as usize].island
    }

    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.navmesh.portals(node).iter().map(|portal| portal.to)
    }

    fn can_pass(&self, _: u32, _: u32) -> bool {
        true
    }

    fn path_through(&self, from: Vec3, nodes: &[u32], to: Vec3) -> Vec<Vec3> {
        let from = self.footing_on(nodes[0], from).point;
        let to = self.footing_on(nodes[nodes.len() - 1], to).point;
        let portal = |pair: &[u32]| self.navmesh.portals(pair[0]).iter().find(|portal| portal.to == pair[1]);
        let portals = nodes
            .windows(2)
            .filter_map(portal)
            .map(|portal| portal.ends.map(|end| end + Vec3::Y * self.ride));
        let portals = Vec::from_iter([[from; 2]].into_iter().chain(portals).chain([[to; 2]]));
        // Heights are costly, so only the corners get theirs.
        let corners = self
            .string_pull(&portals)
            .into_iter()
            .map(|(at, portal)| self.footing_on(nodes[portal.saturating_sub(1)], at));
        let kept = skip_corners(&Vec::from_iter(corners), |from, to| self.is_direct_between(from, to));
        kept.into_iter().map(|footing| footing.point).collect()
    }
}
