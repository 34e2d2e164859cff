//! The octree as a flyer of one size sees it.

use crate::search::Ways;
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

    fn is_passable(&self, from: &Cell, to: &Cell) -> bool {
        if to.clearance <= self.radius {
            return false;
        }
        // Each centre's empty ball vouches for a stretch of the way. A sweep is needed only for a gap.
        let vouched = |cell: &Cell| (cell.clearance * cell.clearance - self.radius * self.radius).sqrt();
        vouched(from) + vouched(to) >= from.centre.distance(to.centre)
            || self.is_clear(from.centre, to.centre)
    }
}

impl Ways for Airways<'_> {
    // Smoothing wins back most of the length that this costs.
    const GREED: f32 = 1.4;

    fn node_count(&self) -> usize {
        self.space.octree.cells().len()
    }

    fn require_room(&self, from: Vec3, to: Vec3) -> Result<(), NoPath> {
        let geometry = &self.space.geometry;
        geometry.has_room(from, self.radius - SKIN).then_some(()).ok_or(NoPath::StartBlocked)?;
        geometry.has_room(to, self.radius).then_some(()).ok_or(NoPath::GoalBlocked)
    }

    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.space.geometry.is_flight_clear(from, to, self.radius)
    }

    /// The closest cells whose centres a ball can fly to straight from `point`.
    fn entrances(&self, point: Vec3) -> Vec<u32> {
        let (octree, mut near) = (&self.space.octree, Vec::new());
        octree.visit(&Aabb::around(point, octree.voxel * 1.5 + self.radius), &mut |index| {
            if self.cell(index).clearance > self.radius {
                near.push((self.cell(index).aabb.distance(point).to_bits(), index));
            }
        });
        near.sort_unstable();
        let in_reach = |index: &u32| self.is_clear(point, self.cell(*index).centre);
        near.into_iter().map(|(_, index)| index).filter(in_reach).take(MOST_ENTRANCES).collect()
    }

    fn centre(&self, node: u32) -> Vec3 {
        self.cell(node).centre
    }

    fn region(&self, node: u32) -> u32 {
        self.cell(node).region
    }

    fn neighbours(&self, node: u32) -> impl Iterator<Item = u32> {
        self.space.octree.neighbours(node).iter().copied()
    }

    fn can_pass(&self, from: u32, to: u32) -> bool {
        self.is_passable(self.cell(from), self.cell(to))
    }

    fn path_through(&self, from: Vec3, nodes: &[u32], to: Vec3) -> Vec<Vec3> {
        let centres = nodes.iter().map(|node| self.centre(*node));
        smooth(
            &self.space.geometry,
            &Vec::from_iter([from].into_iter().chain(centres).chain([to])),
            self.radius,
        )
    }
}
