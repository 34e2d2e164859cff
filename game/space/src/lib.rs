//! Geometry alone: rays, sweeps, the octree, the navmesh, path search and mesh import.
//! It knows nothing of the game.

mod aabb;
mod airways;
mod buckets;
mod bvh;
mod cost_area;
mod frontier;
mod geometry;
mod heights;
pub mod import;
mod mesh;
mod navmesh;
mod octree;
pub mod progress;
mod reach;
mod search;
mod shadow;
mod sightlines;
mod slabs;
mod slide;
mod smooth;
pub mod solids;
mod triangle;
mod ways;

pub use aabb::Aabb;
pub use buckets::Buckets;
pub use cost_area::CostArea;
pub use geometry::{Geometry, Hit, rays_cast};
pub use heights::Heights;
pub use mesh::{Fill, Hinge, Piece};
pub use navmesh::{Footing, Ground, Navmesh, Walkways};
pub use octree::{Cell, Octree};
pub use reach::Layout;
pub use search::{Flood, PathOutcome, PathRequest, Searcher};
pub use shadow::ShadowMap;
pub use sightlines::Sightlines;
pub use slabs::{Slabs, rounded};
pub use slide::{SKIN, Slide};
pub use triangle::{Triangle, approach};
pub use ways::{NoPath, Traveller};

use glam::Vec3;
use std::sync::OnceLock;

/// Walkers share a navmesh when their radii round up to the same multiple of this.
const SIZE_STEP: f32 = 0.5;
const SIZES: usize = 12;

/// One version of a level's shape and navigation. Immutable, and shared between threads.
pub struct Space {
    pub geometry: Geometry,
    pub octree: Octree,
    ground: Ground,
    /// One for each size of walker, built when first asked for.
    navmeshes: [OnceLock<Navmesh>; SIZES],
}

impl Space {
    pub fn over(geometry: Geometry, voxel: f32, ground: Ground) -> Self {
        let _stage = progress::stage("building the octree");
        Self { octree: Octree::new(&geometry, voxel), geometry, ground, navmeshes: Default::default() }
    }

    /// The boxes in which `geometry`, which has this space's fixed part, differs from this space's.
    pub fn changes_to(&self, geometry: &Geometry) -> Vec<Aabb> {
        let changed = self.geometry.pieces.iter().filter_map(|old| {
            match geometry.pieces.iter().find(|new| new.id == old.id) {
                Some(new) => ((new.offset, new.hinge()) != (old.offset, old.hinge()))
                    .then(|| old.aabb().joined(&new.aabb())),
                None => Some(old.aabb()),
            }
        });
        let is_new = |new: &&Piece| self.geometry.pieces.iter().all(|old| old.id != new.id);
        changed.chain(geometry.pieces.iter().filter(is_new).map(Piece::aabb)).collect()
    }

    /// The same as a new space over `geometry`, with only what has changed built again.
    pub fn updated(&self, geometry: Geometry) -> Self {
        let changed = self.changes_to(&geometry);
        let navmeshes = self.navmeshes.each_ref().map(|old| {
            old.get().map_or_else(OnceLock::new, |navmesh| navmesh.updated(&geometry, &changed).into())
        });
        Self { octree: self.octree.updated(&geometry, &changed), geometry, ground: self.ground, navmeshes }
    }

    /// Roughly the memory that is this version's own.
    pub fn bytes(&self) -> usize {
        self.octree.bytes()
            + self.navmeshes.iter().filter_map(OnceLock::get).map(Navmesh::bytes).sum::<usize>()
    }

    pub fn walkways(&self, radius: f32) -> Walkways<'_> {
        let size = ((radius / SIZE_STEP).ceil() as usize).clamp(1, SIZES);
        let build = || {
            let _stage = progress::stage("building a navmesh");
            Navmesh::new(&self.geometry, self.octree.voxel, self.ground, size as f32 * SIZE_STEP)
        };
        Walkways {
            geometry: &self.geometry,
            navmesh: self.navmeshes[size - 1].get_or_init(build),
            ride: self.ground.ride(radius),
        }
    }

    /// `point` if a ball fits there in `geometry`, or else a place nearby where it does.
    pub fn nearest_room(&self, geometry: &Geometry, point: Vec3, radius: f32) -> Vec3 {
        let pushed = geometry.push_out(point, radius);
        if geometry.has_room(pushed, radius) {
            return pushed;
        }
        let roomy = self.octree.cells().iter().filter(|cell| cell.clearance >= radius + SKIN);
        let mut near: Vec<Vec3> = roomy.map(|cell| cell.centre).collect();
        near.sort_by_key(|centre| centre.distance_squared(point).to_bits());
        near.into_iter().find(|centre| geometry.has_room(*centre, radius)).unwrap_or(pushed)
    }
}

#[cfg(test)]
mod tests;
