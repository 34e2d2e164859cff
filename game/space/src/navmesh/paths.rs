//! The steps of a search on foot, and the path that it comes to.

use super::polygon::{closest_on_edge, side};
use super::{Footing, LinkKind, Walkways};
use crate::Path;
use crate::frontier::Frontier;
use crate::smooth::skip_corners;
use glam::{Vec3, Vec3Swizzles};

/// In metres of walking: what it is worth to keep from a drop, a jump or a vault.
const LINK_PENALTY: f32 = 2.0;
/// What a metre of ladder counts as.
const LADDER_COST: f32 = 2.0;

/// Where the line from `here` to `goal` crosses a portal, or else the end that is least out of its way.
fn crossing([left, right]: [Vec3; 2], here: Vec3, goal: Vec3) -> Vec3 {
    let [near, far] = [here, goal].map(|end| side(left, right, end).abs());
    let [from, to] = [here, goal].map(|end| (end - left).xz().dot((right - left).xz()));
    let along = from + (to - from) * near / (near + far).max(1e-9);
    left.lerp(right, (along / left.xz().distance_squared(right.xz()).max(1e-9)).clamp(0.0, 1.0))
}

impl Walkways<'_> {
    pub(crate) fn set_out(&self, frontier: &mut Frontier, start: Footing) {
        frontier.begin(self.navmesh.nodes.len());
        frontier.reach(start.node, start.node, 0.0, 0.0);
        frontier.note_arrival(start.node, start.point, 0);
    }

    pub(crate) fn is_open(&self, from: Vec3, to: Vec3) -> bool {
        self.doors.is_none_or(|geometry| geometry.is_clear_of_doors(from, to))
    }

    /// A node's ways out are numbered through its portals and then its links.
    pub(crate) fn expand(&self, frontier: &mut Frontier, node: u32, so_far: f32, goal: Option<Vec3>) {
        let (here, _) = frontier.arrival(node);
        let facts = &self.navmesh.nodes[node as usize];
        let walk = |from: Vec3, to: Vec3| from.distance(to) + self.geometry.toll(from, to, true);
        let mut reach = |next: u32, way_out: usize, (by, there): (Vec3, Vec3), distance: f32| {
            if distance.is_finite() && frontier.is_better(next, distance) && self.is_open(here, by) {
                frontier.reach(next, node, distance, goal.map_or(0.0, |goal| goal.distance(there)));
                frontier.note_arrival(next, there, way_out as u32);
            }
        };
        for (index, portal) in facts.portals.iter().enumerate() {
            let ends = portal.ends.map(|end| end + Vec3::Y * self.ride);
            let there = goal
                .map_or_else(|| closest_on_edge(ends[0], ends[1], here), |goal| crossing(ends, here, goal));
            reach(portal.to, index, (there, there), so_far + walk(here, there));
        }
        for (index, exit) in facts.exits.iter().enumerate() {
            let link = self.navmesh.links[exit.link as usize].lifted(self.ride);
            let effort =
                link.length() * if link.kind == LinkKind::Ladder { LADDER_COST } else { 1.0 } + LINK_PENALTY;
            let toll = self.geometry.toll(link.from, link.to, true);
            reach(
                exit.to,
                facts.portals.len() + index,
                (link.from, link.to),
                so_far + walk(here, link.from) + effort + toll,
            );
        }
    }

    /// From the start of a search that has settled the end's polygon.
    pub(crate) fn path_to(&self, frontier: &Frontier, end: Footing) -> Path {
        let nodes = frontier.trail(end.node);
        let mut path = Path::default();
        let mut from = frontier.arrival(nodes[0]).0;
        let mut first = 0;
        let mut portals = Vec::new();
        for (index, pair) in nodes.windows(2).enumerate() {
            let facts = &self.navmesh.nodes[pair[0] as usize];
            let way_out = frontier.arrival(pair[1]).1 as usize;
            if let Some(portal) = facts.portals.get(way_out) {
                portals.push(portal.ends.map(|end| end + Vec3::Y * self.ride));
                continue;
            }
            let link = self.navmesh.links[facts.exits[way_out - facts.portals.len()].link as usize]
                .lifted(self.ride);
            path.points.extend(self.walk_through(&nodes[first..=index], &portals, from, link.from));
            path.links.push(link);
            from = link.to;
            first = index + 1;
            portals.clear();
        }
        path.points.extend(self.walk_through(&nodes[first..], &portals, from, end.point));
        path
    }

    /// Its first point is `from` and its last is `to`, though they be the same.
    fn walk_through(&self, nodes: &[u32], portals: &[[Vec3; 2]], from: Vec3, to: Vec3) -> Vec<Vec3> {
        let portals = Vec::from_iter([[from; 2]].into_iter().chain(portals.iter().copied()).chain([[to; 2]]));
        // Heights are costly, so only the corners get theirs.
        let corners = self
            .string_pull(&portals)
            .into_iter()
            .map(|(at, portal)| self.footing_on(nodes[portal.saturating_sub(1)], at));
        let kept = skip_corners(&Vec::from_iter(corners), |from, to| self.is_direct_between(from, to));
        let between = kept[1..kept.len() - 1].iter().map(|footing| footing.point);
        [from].into_iter().chain(between).chain([to]).collect()
    }

    /// The shortest way through a row of portals: a funnel narrows until one side crosses the other.
    /// Each corner comes with the index of its portal.
    fn string_pull(&self, portals: &[[Vec3; 2]]) -> Vec<(Vec3, usize)> {
        let mut points = vec![(portals[0][0], 0)];
        let mut rims = [points[0]; 2];
        let mut portal = 1;
        while portal < portals.len() {
            for (this, other, inwards) in [(0, 1, 1.0), (1, 0, -1.0)] {
                let (apex, apex_portal) = points[points.len() - 1];
                let next = portals[portal][this];
                if side(apex, rims[this].0, next) * inwards < 0.0 {
                    continue;
                }
                // Each corner is at a later portal than the last, so the funnel always comes to an end.
                if side(apex, rims[other].0, next) * inwards <= 0.0 || rims[other].1 == apex_portal {
                    rims[this] = (next, portal);
                    continue;
                }
                points.push(rims[other]);
                rims = [rims[other]; 2];
                portal = rims[other].1;
                break;
            }
            portal += 1;
        }
        points.push((portals[portals.len() - 1][0], portals.len() - 1));
        points.dedup_by(|a, b| a.0.xz() == b.0.xz() && (a.0.y - b.0.y).abs() < self.ride);
        points
    }
}
