//! The octree as a flyer of one size sees it.

use crate::frontier::Frontier;
use crate::smooth::smooth;
use crate::{Aabb, Cell, NoPath, SKIN, Space};
use glam::Vec3;

/// How many cells near an end of the path are tried as its way in.
const MOST_ENTRANCES: usize = 4;

pub(crate) struct Airways<'a> {
    pub space: &'a Space,
    pub radius: f32,
}

impl Airways<'_> {
    fn cell(&self, index: u32) -> &Cell {
        &self.space.octree.cells()[index as usize]
    }

    fn is_straight(&self, from: &Cell, to: &Cell) -> bool {
        // Each centre's empty ball vouches for a stretch of the way. A sweep is needed only for a gap.
        let vouched = |cell: &Cell| (cell.clearance * cell.clearance - self.radius * self.radius).sqrt();
        vouched(from) + vouched(to) >= from.centre.distance(to.centre)
            || self.space.geometry.is_flight_clear(from.centre, to.centre, self.radius)
    }

    /// Where two cells of unlike size have no straight way between their centres, the way is by the
    /// point of the larger that is in line with the smaller. The boxes alone show that it is clear.
    fn elbow(&self, a: &Cell, b: &Cell) -> Option<Vec3> {
        let (small, large) =
            if a.aabb.size().length_squared() < b.aabb.size().length_squared() { (a, b) } else { (b, a) };
        let half = small.aabb.size().min_element().min(large.aabb.size().min_element()) / 2.0;
        (half > self.radius).then(|| large.aabb.grown(-half).clamp(small.centre))
    }
    /// How much a search overstates the distance left, to end sooner. Smoothing wins back most of the length that this costs.
    pub const HEURISTIC_WEIGHT: f32 = 1.4;

    pub fn is_direct(&self, from: Vec3, to: Vec3) -> bool {
        self.space.geometry.is_clear_of_cost_areas(from, to, false) && self.is_clear(from, to)
    }

    /// `left` guesses the distance from a place to the goal.
    pub fn expand(&self, frontier: &mut Frontier, node: u32, so_far: f32, left: impl Fn(Vec3) -> f32) {
        let here = self.centre(node);
        for next in self.neighbours(node) {
            let there = self.centre(next);
            let distance = so_far + here.distance(there) + self.space.geometry.toll(here, there, false);
            if distance.is_finite() && frontier.is_better(next, distance) && self.can_pass(node, next) {
                frontier.reach(next, node, distance, left(there));
            }
        }
    }

    pub fn node_count(&self) -> usize {
        self.space.octree.cells().len()
    }

    pub fn require_room(&self, from: Vec3, to: Vec3) -> Result<(), NoPath> {
        let geometry = &self.space.geometry;
        geometry.has_room(from, self.radius - SKIN).then_some(()).ok_or(NoPath::StartBlocked)?;
        geometry.has_room(to, self.radius).then_some(()).ok_or(NoPath::GoalBlocked)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.space.geometry.is_flight_clear(from, to, self.radius)
    }

    /// The closest cells whose centres a ball can fly to straight from `point`.
    pub fn entrances(&self, point: Vec3) -> Vec<u32> {
        let octree = &self.space.octree;
        let mut near = Vec::new();
        octree.visit(&Aabb::around(point, octree.voxel * 1.5 + self.radius), &mut |index| {
            if self.cell(index).clearance > self.radius {
                near.push((self.cell(index).aabb.distance(point).to_bits(), index));
            }
        });
        near.sort_unstable();
        let in_reach = |index: &u32| self.is_clear(point, self.cell(*index).centre);
        near.into_iter().map(|(_, index)| index).filter(in_reach).take(MOST_ENTRANCES).collect()
    }

    pub fn centre(&self, node: u32) -> Vec3 {
        self.cell(node).centre
    }

    pub fn region(&self, node: u32) -> u32 {
        self.cell(node).region
    }

    pub fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.space.octree.neighbours(node).iter().copied()
    }

    pub fn can_pass(&self, from: u32, to: u32) -> bool {
        let from = self.cell(from);
        let to = self.cell(to);
        to.clearance > self.radius && (self.elbow(from, to).is_some() || self.is_straight(from, to))
    }

    pub fn path_through(&self, from: Vec3, nodes: &[u32], to: Vec3) -> Vec<Vec3> {
        let mut points = vec![from, self.centre(nodes[0])];
        for pair in nodes.windows(2) {
            let last = self.cell(pair[0]);
            let next = self.cell(pair[1]);
            points.extend(self.elbow(last, next).filter(|_| !self.is_straight(last, next)));
            points.push(next.centre);
        }
        points.push(to);
        smooth(&self.space.geometry, &points, self.radius)
    }
}
