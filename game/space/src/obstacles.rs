//! Boxes that are laid over a level for a while, and replaced all at once.

use crate::bvh::{Bvh, Cost, distance_squared};
use crate::{Aabb, Cuboid, Triangle};
use glam::Vec3;
use std::collections::BTreeSet;
use std::sync::Arc;

#[derive(Clone, Default)]
pub struct Obstacles(Option<Arc<Sorted>>);

struct Sorted {
    cuboids: Vec<Cuboid>,
    faces: Vec<[Triangle; 12]>,
    tree: Bvh,
}

impl Obstacles {
    pub fn new(cuboids: Vec<Cuboid>) -> Self {
        Self((!cuboids.is_empty()).then(|| {
            let tree = Bvh::new(cuboids.iter().map(Cuboid::aabb));
            Sorted { faces: cuboids.iter().map(Cuboid::triangles).collect(), cuboids, tree }.into()
        }))
    }

    pub fn cuboids(&self) -> &[Cuboid] {
        self.0.as_ref().map_or(&[], |sorted| &sorted.cuboids)
    }

    /// The address and rough size of what its clones share.
    pub fn footprint(&self) -> Option<(usize, usize)> {
        self.0.as_ref().map(|sorted| (Arc::as_ptr(sorted).addr(), size_of_val(&sorted.faces[..]) * 5 / 4))
    }

    #[inline]
    pub(crate) fn walk(
        &self,
        limit: f32,
        cost: impl Cost,
        mut visit: impl FnMut(&Triangle, &mut f32),
    ) -> f32 {
        let Some(sorted) = &self.0 else { return limit };
        sorted.tree.walk(limit, cost, |index, limit| {
            for face in &sorted.faces[index] {
                visit(face, limit);
            }
        })
    }

    /// The distance to the closest, or `reach` if that is less.
    #[inline]
    pub fn clearance(&self, point: Vec3, reach: f32) -> f32 {
        let Some(sorted) = &self.0 else { return reach };
        let squared = sorted.tree.walk(reach * reach, distance_squared(point), |index, limit| {
            *limit = limit.min(sorted.cuboids[index].closest(point).distance_squared(point));
        });
        squared.sqrt()
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let mut is_inside = false;
        if let Some(sorted) = &self.0 {
            sorted.tree.walk(0.0, distance_squared(point), |index, _| {
                is_inside |= sorted.cuboids[index].contains(point);
            });
        }
        is_inside
    }

    /// Those that `other` lacks.
    pub fn missing_from(&self, other: &Self) -> Vec<Cuboid> {
        if self.footprint() == other.footprint() {
            return Vec::new();
        }
        let key = |it: &Cuboid| {
            [it.centre.extend(0.0), it.rotation.into(), it.half.extend(0.0)]
                .map(|part| part.to_array().map(f32::to_bits))
        };
        let theirs = BTreeSet::from_iter(other.cuboids().iter().map(key));
        self.cuboids().iter().filter(|it| !theirs.contains(&key(it))).copied().collect()
    }

    pub(crate) fn changes_to(&self, other: &Self) -> impl Iterator<Item = Aabb> + use<> {
        self.missing_from(other)
            .into_iter()
            .chain(other.missing_from(self))
            .map(|it| it.aabb().grown(crate::SKIN))
    }
}
