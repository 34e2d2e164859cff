//! Geometry alone: rays, sweeps, the octree, the navmesh, path search and mesh import.
//! It knows nothing of the game.

mod aabb;
mod airways;
mod buckets;
mod bvh;
mod cost_area;
mod cuboid;
mod flood;
mod frontier;
mod geometry;
mod glb;
mod heights;
pub mod import;
mod keepsake;
mod ladder;
mod mesh;
mod navmesh;
mod navmeshes;
mod obstacles;
mod octree;
mod packets;
mod path;
mod pieces;
pub mod progress;
mod reach;
mod search;
mod shadow;
mod sightlines;
mod slabs;
mod slide;
mod smooth;
pub mod solids;
mod traveller;
mod triangle;

pub use aabb::Aabb;
pub use buckets::Buckets;
pub use cost_area::CostArea;
pub use cuboid::Cuboid;
pub use flood::Flood;
pub use geometry::{Geometry, Hit, count_rays, rays_cast};
pub use glb::Glb;
pub use heights::Heights;
pub use keepsake::Keepsake;
pub use ladder::Ladder;
pub use mesh::{Door, Fill, Hinge, Piece};
pub use navmesh::{Cover, Footing, Island, Navmesh, Walkways};
pub use obstacles::Obstacles;
pub use octree::{Cell, Octree};
pub use path::{Link, LinkKind, Path};
pub use pieces::Pieces;
pub use reach::Layout;
pub use search::{NoPath, PathOutcome, PathRequest, Searcher};
pub use shadow::ShadowMap;
pub use sightlines::Sightlines;
pub use slabs::{Slabs, rounded};
pub use slide::{SKIN, Slide};
pub use traveller::{Agility, CROUCH, Ground, Traveller};
pub use triangle::{Triangle, approach};

use glam::Vec3;
use navmeshes::Navmeshes;
use std::sync::{Arc, OnceLock};

/// A list that lives on the stack while it is short.
type Few<T> = smallvec::SmallVec<[T; 32]>;

/// One version of a level's shape and navigation. Immutable, and shared between threads.
pub struct Space {
    pub geometry: Geometry,
    pub octree: Octree,
    pub ground: Ground,
    navmeshes: Navmeshes,
    /// The version before any piece moved, from whose navmeshes this one's are made.
    first: Option<Arc<Space>>,
    recipe: OnceLock<Arc<keepsake::Recipe>>,
}

impl Space {
    pub fn over(geometry: Geometry, voxel: f32, ground: Ground) -> Self {
        let _stage = progress::stage("building the octree");
        Self {
            octree: Octree::new(&geometry, voxel),
            geometry,
            ground,
            navmeshes: Default::default(),
            first: None,
            recipe: OnceLock::new(),
        }
    }

    /// The boxes in which navigation would differ over `geometry`, which has this space's fixed part.
    pub fn changes_to(&self, geometry: &Geometry) -> Vec<Aabb> {
        let changes = |opens_doors| {
            self.geometry.as_obstacles(opens_doors).changes_to(&geometry.as_obstacles(opens_doors))
        };
        let mut all = changes(false);
        if geometry.pieces.iter().any(|piece| piece.door.is_some()) {
            let of_locks = Vec::from_iter(changes(true).into_iter().filter(|area| !all.contains(area)));
            all.extend(of_locks);
        }
        all
    }

    /// The same as a new space over `geometry`, with only what has changed built again.
    pub fn updated(self: &Arc<Self>, geometry: Geometry) -> Self {
        Self {
            octree: self.octree.updated(&geometry, &self.changes_to(&geometry)),
            navmeshes: self.navmeshes.carried_over(|old| old.updated(&geometry)),
            geometry,
            ground: self.ground,
            first: Some(self.first.as_ref().unwrap_or(self).clone()),
            recipe: OnceLock::new(),
        }
    }

    /// Whether it is what [`Self::updated`] would make of `other` for `geometry`.
    pub fn is_an_update_of(&self, other: &Arc<Self>, geometry: &Geometry) -> bool {
        let first = other.first.as_ref().unwrap_or(other);
        self.first.as_ref().is_some_and(|own| Arc::ptr_eq(own, first)) && self.geometry.is_laid_as(geometry)
    }

    /// Roughly the memory that is this version's own.
    pub fn bytes(&self) -> usize {
        self.octree.bytes() + self.navmeshes.bytes()
    }

    /// The first walker of a size waits while its navmesh is built.
    #[inline]
    pub fn walkways(&self, walker: Traveller) -> Walkways<'_> {
        let navmesh = self.navmesh(walker.rounded_up());
        let ride = match walker.height {
            Some(height) => height / 2.0,
            None => navmesh.hull_of(walker.radius),
        };
        Walkways { geometry: &self.geometry, navmesh, ride, doors: None }
    }

    pub fn has_navmesh(&self, walker: Traveller) -> bool {
        self.navmeshes.has(walker.rounded_up())
    }

    fn navmesh(&self, walker: Traveller) -> &Arc<Navmesh> {
        self.navmeshes.get_or_build(walker, || match &self.first {
            Some(first) => first.navmesh(walker).updated(&self.geometry),
            None => Navmesh::new(&self.geometry, walker, self.ground).into(),
        })
    }

    /// `point` if a ball fits there in `geometry`, or else a place nearby where it does.
    pub fn nearest_room(&self, geometry: &Geometry, point: Vec3, radius: f32) -> Vec3 {
        let pushed = geometry.push_out(point, radius);
        if geometry.has_room(pushed, radius) || !point.is_finite() {
            return pushed;
        }
        let cells = self.octree.cells();
        let farthest = self.geometry.bounds.joined(&Aabb::around(point, 0.0)).size().length();
        let mut tried = -1.0;
        let mut reach = self.octree.voxel * 2.0 + radius;
        while tried < farthest {
            let mut near = Vec::new();
            self.octree.visit(&Aabb::around(point, reach), &mut |index| {
                let cell = &cells[index as usize];
                let squared = cell.centre.distance_squared(point);
                let is_new = tried < squared.sqrt() && squared.sqrt() <= reach;
                near.extend(
                    (is_new && cell.clearance >= radius + SKIN).then_some((squared.to_bits(), index)),
                );
            });
            near.sort_unstable();
            let mut centres = near.into_iter().map(|(_, index)| cells[index as usize].centre);
            if let Some(centre) = centres.find(|centre| geometry.has_room(*centre, radius)) {
                return centre;
            }
            tried = reach;
            reach *= 2.0;
        }
        pushed
    }
}

#[cfg(test)]
mod tests;
