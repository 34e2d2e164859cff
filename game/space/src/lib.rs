//! Geometry alone: rays, sweeps, the octree and path search. It knows nothing of the game.

mod aabb;
mod bvh;
mod geometry;
mod octree;
mod search;
mod smooth;
pub mod solids;
mod triangle;

pub use aabb::Aabb;
pub use geometry::{Geometry, Hit, SKIN, Slide};
pub use octree::{Cell, Octree};
pub use search::{NoPath, PathOutcome, PathRequest, Searcher};
pub use triangle::{Triangle, approach};

/// One version of a level's shape and navigation. Immutable, and shared between threads.
pub struct Space {
    pub geometry: Geometry,
    pub octree: Octree,
}

impl Space {
    pub fn over(geometry: Geometry, voxel: f32) -> Self {
        let octree = Octree::new(&geometry, voxel);
        Self { geometry, octree }
    }

    /// `point` if a ball fits there, or else a place nearby where it does.
    pub fn nearest_room(&self, point: glam::Vec3, radius: f32) -> glam::Vec3 {
        let pushed = self.geometry.push_out(point, radius);
        if self.geometry.has_room(pushed, radius) {
            return pushed;
        }
        self.octree.nearest_cell_with_room(point, radius + SKIN).unwrap_or(pushed)
    }
}

#[cfg(test)]
mod tests;
