//! A hierarchy of boxes. obvhs builds it; one walk here serves rays, sweeps and nearest points.

use crate::Aabb;
use glam::{Vec3, Vec3A};
use obvhs::BvhBuildParams;
use std::time::Duration;

/// Covers rounding in the slab test, which matters for boxes with no thickness.
const PADDING: f32 = 1e-3;

pub struct Bvh {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

struct Node {
    min: Vec3A,
    max: Vec3A,
    /// The first child, or in a leaf the first item.
    first: u32,
    /// Zero in a branch.
    count: u32,
}

impl Bvh {
    pub fn new(boxes: impl Iterator<Item = Aabb>) -> Self {
        let convert =
            |aabb: Aabb| obvhs::aabb::Aabb::new(aabb.min.to_array().into(), aabb.max.to_array().into());
        let boxes: Vec<_> = boxes.map(|aabb| convert(aabb.grown(PADDING))).collect();
        if boxes.is_empty() {
            return Self { nodes: Vec::new(), items: Vec::new() };
        }
        let params = BvhBuildParams { max_prims_per_leaf: 2, ..BvhBuildParams::fast_build() };
        let built = obvhs::bvh2::builder::build_bvh2(&boxes, params, &mut Duration::default());
        let nodes = built.nodes.iter().map(|node| Node {
            min: node.aabb().min.to_array().into(),
            max: node.aabb().max.to_array().into(),
            first: node.first_index,
            count: node.prim_count,
        });
        Self { nodes: nodes.collect(), items: built.primitive_indices }
    }

    /// Visits items whose box has a `cost` within `limit`, cheaper boxes first. `visit` may lower
    /// the limit, and a negative one ends the walk. Gives the limit as it was left.
    pub fn walk(
        &self,
        mut limit: f32,
        cost: impl Fn(Vec3A, Vec3A) -> f32,
        mut visit: impl FnMut(usize, &mut f32),
    ) -> f32 {
        if let Some(root) = self.nodes.first().filter(|root| cost(root.min, root.max) <= limit) {
            self.descend(root, &mut limit, &cost, &mut visit);
        }
        limit
    }

    fn descend(
        &self,
        node: &Node,
        limit: &mut f32,
        cost: &impl Fn(Vec3A, Vec3A) -> f32,
        visit: &mut impl FnMut(usize, &mut f32),
    ) {
        let first = node.first as usize;
        if node.count > 0 {
            return self.items[first..][..node.count as usize]
                .iter()
                .for_each(|&item| visit(item as usize, limit));
        }
        let mut children = [first, first + 1]
            .map(|index| &self.nodes[index])
            .map(|child| (cost(child.min, child.max), child));
        if children[1].0 < children[0].0 {
            children.swap(0, 1);
        }
        for (child_cost, child) in children {
            if child_cost <= *limit {
                self.descend(child, limit, cost, visit);
            }
        }
    }
}

/// The cost for a ball moving along a ray: the distance at which it may enter a box.
pub fn entry_distance(origin: Vec3, direction: Vec3, radius: f32) -> impl Fn(Vec3A, Vec3A) -> f32 {
    let origin = Vec3A::from(origin);
    let inverse = Vec3A::from(direction).recip().clamp(Vec3A::splat(-1e20), Vec3A::splat(1e20));
    let (low, high) = (origin + radius, origin - radius);
    move |min, max| {
        let (a, b) = ((min - low) * inverse, (max - high) * inverse);
        let (enter, leave) = (a.min(b).max_element().max(0.0), a.max(b).min_element());
        if enter <= leave { enter } else { f32::INFINITY }
    }
}

/// The cost for a point: its squared distance from a box.
pub fn distance_squared(point: Vec3) -> impl Fn(Vec3A, Vec3A) -> f32 {
    let point = Vec3A::from(point);
    move |min, max| (point.max(min).min(max) - point).length_squared()
}

/// The cost for an area: nothing for a box that touches it.
pub fn overlap(area: &Aabb) -> impl Fn(Vec3A, Vec3A) -> f32 {
    let (low, high) = (Vec3A::from(area.min), Vec3A::from(area.max));
    move |min, max| if min.cmple(high).all() && max.cmpge(low).all() { 0.0 } else { f32::INFINITY }
}
