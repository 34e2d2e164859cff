//! A navmesh as one walker sees it. Every point here is where the middle of the standing walker is.

use super::polygon::closest_on_edge;
use super::{Link, Navmesh};
use crate::bvh::distance_squared;
use crate::{Few, Geometry, Traveller};
use glam::{Vec3, Vec3Swizzles};

/// A walker this far off the navmesh, or above or below it, still counts as on it.
const FOOTHOLD: f32 = 2.5;
/// How far a straight walk may pass outside a portal, since paths bend exactly at their ends.
const GRAZE: f32 = 0.02;
/// A point this little under a floor is on it.
const SUNK: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Walkways<'a> {
    pub navmesh: &'a Navmesh,
    pub(crate) geometry: &'a Geometry,
    /// From the ground to the walker's middle.
    pub ride: f32,
    /// Holds the doors that stop a search.
    pub(crate) doors: Option<&'a Geometry>,
}

/// A place to stand.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Footing {
    pub point: Vec3,
    /// Footings on different islands have no way between them but by links.
    pub island: u32,
    /// Its island's area, as a share of the largest one's.
    pub island_share: f32,
    pub(crate) node: u32,
}

pub struct Island {
    /// The middle of its largest polygon.
    pub heart: Footing,
    pub area: f32,
}

impl Navmesh {
    /// Where a short step over the floor ends, and on which polygon. It slides along the navmesh's edge and never leaves it.
    pub(super) fn stride(&self, node: u32, from: Vec3, to: Vec3) -> (u32, Vec3) {
        let reach = from.xz().distance(to.xz()) + GRAZE;
        let mut seen = Few::from_slice(&[node]);
        let mut index = 0;
        while let Some(&node) = seen.get(index) {
            if self.polygon(node).covers(to) {
                return (node, self.floor_of(node, to));
            }
            for portal in &self.nodes[node as usize].portals {
                let gap = closest_on_edge(portal.ends[0], portal.ends[1], from) - from;
                if gap.xz().length() <= reach && !seen.contains(&portal.to) {
                    seen.push(portal.to);
                }
            }
            index += 1;
        }
        let ends = seen.into_iter().map(|node| (node, self.floor_of(node, to)));
        ends.min_by_key(|(_, end)| end.xz().distance_squared(to.xz()).to_bits()).unwrap_or((node, from))
    }
}

impl Walkways<'_> {
    fn standing_on(&self, node: u32, floor: Vec3) -> Footing {
        let islands = &self.navmesh.islands;
        let island = self.navmesh.nodes[node as usize].island;
        Footing {
            point: floor + Vec3::Y * self.ride,
            island,
            island_share: islands.area(island) / islands.largest_area,
            node,
        }
    }

    pub(super) fn footing_on(&self, node: u32, point: Vec3) -> Footing {
        self.standing_on(node, self.navmesh.floor_of(node, point))
    }

    fn feet(&self, point: Vec3) -> Vec3 {
        point - Vec3::Y * self.ride
    }

    fn nearest_that(&self, point: Vec3, reach: f32, is_fit: impl Fn(u32) -> bool) -> Option<Footing> {
        let mut nearest = None::<Footing>;
        self.navmesh.node_tree.walk(reach * reach, distance_squared(self.feet(point)), |node, limit| {
            let Some(footing) = is_fit(node as u32).then(|| self.footing_on(node as u32, point)) else {
                return;
            };
            if footing.point.distance_squared(point) < *limit {
                *limit = footing.point.distance_squared(point);
                nearest = Some(footing);
            }
        });
        nearest
    }

    /// The closest footing within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Footing> {
        self.nearest_that(point, reach, |_| true)
    }

    /// The closest footing to `point` that can be got to from `start`.
    pub fn nearest_in_reach(&self, start: Footing, point: Vec3) -> Footing {
        let Navmesh { islands, nodes, .. } = self.navmesh;
        let is_in_reach = |node: u32| islands.leads_to(start.island, nodes[node as usize].island);
        self.nearest_that(point, start.point.distance(point), is_in_reach).unwrap_or(start)
    }

    /// Where a walker that is at `point` stands.
    pub fn footing(&self, point: Vec3) -> Option<Footing> {
        self.footing_within(point, 0.05).or_else(|| self.footing_within(point, FOOTHOLD))
    }

    /// On the same storey, and if it can be, on the same side of a wall.
    pub fn footing_within(&self, point: Vec3, reach: f32) -> Option<Footing> {
        let upright = self.navmesh.fit.hull.min(FOOTHOLD);
        // Height counts for little, or a body that lags behind a step would be drawn back from it.
        let gap = |footing: &Footing| {
            ((footing.point - point) * Vec3::new(1.0, 0.1, 1.0)).length_squared().to_bits()
        };
        let mut near = Few::new();
        self.navmesh.visit_near(self.feet(point), reach, upright, |node| {
            let footing = self.footing_on(node, point);
            if (footing.point.y - point.y).abs() <= upright
                && footing.point.xz().distance(point.xz()) <= reach
            {
                near.push(footing);
            }
        });
        if near.len() > 1 {
            near.sort_unstable_by_key(|footing| (gap(footing), footing.node));
        }
        let lift = Vec3::Y * (self.navmesh.fit.hull - self.ride);
        let is_this_side = |footing: &&Footing| {
            reach < self.navmesh.fit.radius
                || self.navmesh.obstacles.is_line_clear(point + lift, footing.point + lift)
        };
        near.iter().find(is_this_side).or(near.first()).copied()
    }

    /// Every footing straight above or below a point, from the lowest.
    pub fn floors(&self, point: Vec3) -> impl Iterator<Item = Footing> + use<> {
        let mut floors = smallvec::SmallVec::<[Footing; 4]>::new();
        self.navmesh.visit_floors(point, f32::MAX, |node, floor| floors.push(self.standing_on(node, floor)));
        floors.sort_by(|a, b| a.point.y.total_cmp(&b.point.y).then(a.node.cmp(&b.node)));
        floors.into_iter()
    }

    /// The first footing below a point. With none, the point may be a little way into the ground.
    pub fn below(&self, point: Vec3) -> Option<Footing> {
        let depth = |footing: &Footing| self.feet(footing.point).y - point.y;
        let mut found = None;
        for footing in self.floors(point) {
            if depth(&footing) <= if found.is_some() { SUNK } else { FOOTHOLD } {
                found = Some(footing);
            }
        }
        found
    }

    /// Where to stand to be at a point: on the storey that it is in, though it be against a wall.
    pub fn ground_at(&self, point: Vec3) -> Option<Footing> {
        let below = self.below(point);
        let is_just_below =
            |footing: &Footing| point.y - self.feet(footing.point).y < self.navmesh.fit.headroom;
        if below
            .is_some_and(|footing| is_just_below(&footing) && footing.point.y - self.ride < point.y + SUNK)
        {
            return below;
        }
        let floor = self
            .geometry
            .floor_below(point + Vec3::Y * 0.1, f32::MAX)
            .filter(|_| !self.geometry.is_inside_solid(point + Vec3::Y * 0.1));
        floor.and_then(|floor| self.footing(point.with_y(floor + self.ride))).or(below)
    }

    pub fn has_link(&self, link: &Link) -> bool {
        self.navmesh.links.iter().any(|own| own.lifted(self.ride) == *link)
    }

    /// Whether there is a way from one to the other, links included.
    pub fn leads_to(&self, from: Footing, to: Footing) -> bool {
        self.navmesh.islands.leads_to(from.island, to.island)
    }

    /// The middle of each polygon that can be got to from any of these places.
    pub fn reach(&self, from: &[Vec3]) -> Vec<Vec3> {
        let starts = Vec::from_iter(from.iter().filter_map(|at| self.footing(*at)));
        let middles =
            self.middles().filter(|middle| starts.iter().any(|start| self.leads_to(*start, *middle)));
        middles.map(|middle| middle.point).collect()
    }

    fn middles(&self) -> impl Iterator<Item = Footing> {
        (0..self.navmesh.nodes.len() as u32)
            .map(|node| self.footing_on(node, self.navmesh.polygon(node).centre))
    }

    /// The middle of the polygon at this share of them all, from 0 to 1.
    pub fn somewhere(&self, share: f32) -> Option<Footing> {
        let node = (share * self.navmesh.nodes.len().checked_sub(1)? as f32).round() as u32;
        Some(self.footing_on(node, self.navmesh.polygon(node).centre))
    }

    pub fn islands(&self) -> Vec<Island> {
        let mut hearts = vec![None::<Footing>; self.navmesh.islands.count()];
        let area_of = |footing: &Footing| self.navmesh.polygon(footing.node).area();
        for middle in self.middles() {
            let heart = &mut hearts[middle.island as usize];
            *heart = heart.filter(|heart| area_of(heart) >= area_of(&middle)).or(Some(middle));
        }
        hearts
            .into_iter()
            .flatten()
            .map(|heart| Island { heart, area: self.navmesh.islands.area(heart.island) })
            .collect()
    }

    /// Where a short step towards `to` ends. It slides along the navmesh's edge and never leaves it.
    pub fn stride(&self, from: Footing, to: Vec3) -> Footing {
        let (node, floor) = self.navmesh.stride(from.node, from.point, to);
        self.standing_on(node, floor)
    }

    /// Whether it can walk straight between two points.
    pub fn is_walk_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.footing(from).zip(self.footing(to)).is_some_and(|(start, end)| self.joins(start, end))
    }

    pub(crate) fn is_barred(&self, point: Vec3) -> bool {
        self.geometry.is_barred(point, Traveller::walker(self.navmesh.fit.radius))
    }

    pub(crate) fn is_direct_between(&self, start: Footing, end: Footing) -> bool {
        self.geometry.is_clear_of_cost_areas(start.point, end.point, true) && self.joins(start, end)
    }

    fn joins(&self, start: Footing, end: Footing) -> bool {
        let from = start.point;
        let (along, length) = (end.point - from).xz().normalize_and_length();
        let mut seen = Few::from_slice(&[start.node]);
        let mut index = 0;
        while let Some(&node) = seen.get(index).filter(|_| start.island == end.island) {
            if node == end.node {
                return true;
            }
            for portal in &self.navmesh.nodes[node as usize].portals {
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
}
