//! Boxes that paths would rather not cross, or may not. Nothing collides with them.

use crate::bvh::{Cost, entry_distance};
use crate::{Aabb, Geometry, Traveller};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CostArea {
    pub aabb: Aabb,
    /// What a metre inside counts as. Infinite where it is barred.
    pub cost: f32,
    pub on_flyers: bool,
    pub on_walkers: bool,
}

impl CostArea {
    fn length_inside(&self, from: Vec3, to: Vec3) -> f32 {
        let (direction, length) = (to - from).normalize_and_length();
        let outside = |end, direction| entry_distance(end, direction, 0.0).of(&self.aabb);
        (length - outside(from, direction) - outside(to, -direction)).max(0.0)
    }
}

impl Geometry {
    pub(crate) fn tolls_on(&self, on_foot: bool) -> impl Iterator<Item = &CostArea> {
        self.cost_areas.iter().filter(move |toll| if on_foot { toll.on_walkers } else { toll.on_flyers })
    }

    pub fn is_barred(&self, point: Vec3, traveller: Traveller) -> bool {
        self.tolls_on(traveller.on_foot).any(|toll| toll.cost.is_infinite() && toll.aabb.contains(point))
    }

    /// What a straight way costs beyond its length. One who is in a barred box may leave it.
    pub fn toll(&self, from: Vec3, to: Vec3, on_foot: bool) -> f32 {
        const LEAVING: f32 = 20.0;
        let extra = |toll: &CostArea| match toll.length_inside(from, to) {
            0.0 => 0.0,
            length if toll.cost.is_infinite() && toll.aabb.contains(from) => length * LEAVING,
            length => length * (toll.cost - 1.0),
        };
        self.tolls_on(on_foot).map(extra).sum()
    }

    /// Whether no other way can be cheaper for its cost_areas: it pays only in boxes that hold both ends.
    pub fn is_clear_of_cost_areas(&self, from: Vec3, to: Vec3, on_foot: bool) -> bool {
        self.tolls_on(on_foot).all(|toll| {
            (toll.aabb.contains(from) && toll.aabb.contains(to)) || toll.length_inside(from, to) == 0.0
        })
    }
}
