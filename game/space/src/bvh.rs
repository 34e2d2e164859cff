//! A hierarchy of boxes. obvhs builds it two wide, and it is kept four wide. One walk here serves rays, sweeps and nearest points.

use crate::Aabb;
use glam::{Vec3, Vec4};
use obvhs::BvhBuildParams;
use std::time::Duration;

/// Covers rounding in the slab test, which matters for boxes with no thickness.
const PADDING: f32 = 1e-3;

pub struct Bvh {
    nodes: Vec<Node>,
    items: Vec<u32>,
}

/// Four boxes, axis by axis, so that one vector instruction serves them all.
#[derive(Clone, Copy)]
pub struct Boxes {
    pub min: [Vec4; 3],
    pub max: [Vec4; 3],
}

pub struct Node {
    pub boxes: Boxes,
    /// Each child's node, or for a leaf its first item.
    pub firsts: [u32; 4],
    /// Of a leaf's items.
    pub counts: [u8; 4],
    /// A bit for each child that there is.
    pub present: u32,
}

/// What it costs to visit each of four boxes. Infinity means never.
pub trait Cost: Fn(&Boxes) -> Vec4 {
    fn of(&self, aabb: &Aabb) -> f32 {
        self(&Boxes { min: spread(aabb.min), max: spread(aabb.max) }).x
    }
}

impl<T: Fn(&Boxes) -> Vec4> Cost for T {}

fn spread(vector: Vec3) -> [Vec4; 3] {
    [Vec4::splat(vector.x), Vec4::splat(vector.y), Vec4::splat(vector.z)]
}

impl Boxes {
    pub fn of(four: [Aabb; 4]) -> Self {
        Self {
            min: std::array::from_fn(|axis| four.map(|aabb| aabb.min[axis]).into()),
            max: std::array::from_fn(|axis| four.map(|aabb| aabb.max[axis]).into()),
        }
    }
    #[inline]
    pub fn shifted(&self, by: Vec3) -> Self {
        let shift = |[x, y, z]: [Vec4; 3]| [x + by.x, y + by.y, z + by.z];
        Self { min: shift(self.min), max: shift(self.max) }
    }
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
        let mut bvh = Self { nodes: Vec::new(), items: built.primitive_indices };
        // Each wide node to be made, as the narrow one that it grows from.
        let mut waiting = vec![0];
        while let Some(&root) = waiting.get(bvh.nodes.len()) {
            let narrow = |index: u32| &built.nodes[index as usize];
            let mut children = vec![root];
            while children.len() < 4 {
                let branches = (0..children.len()).filter(|place| narrow(children[*place]).prim_count == 0);
                let Some(widest) =
                    branches.max_by_key(|place| narrow(children[*place]).aabb().half_area().to_bits())
                else {
                    break;
                };
                children[widest] = narrow(children[widest]).first_index;
                children.push(children[widest] + 1);
            }
            let boxes = Boxes { min: [Vec4::ZERO; 3], max: [Vec4::ZERO; 3] };
            let mut node = Node { boxes, firsts: [0; 4], counts: [0; 4], present: (1 << children.len()) - 1 };
            for (place, index) in children.into_iter().enumerate() {
                let child = narrow(index);
                for axis in 0..3 {
                    node.boxes.min[axis][place] = child.aabb().min[axis];
                    node.boxes.max[axis][place] = child.aabb().max[axis];
                }
                node.counts[place] = child.prim_count as u8;
                node.firsts[place] =
                    if child.prim_count > 0 { child.first_index } else { waiting.len() as u32 };
                waiting.extend((child.prim_count == 0).then_some(index));
            }
            bvh.nodes.push(node);
        }
        bvh
    }

    #[inline]
    pub fn root(&self) -> Option<u32> {
        (!self.nodes.is_empty()).then_some(0)
    }

    #[inline]
    pub fn node(&self, index: u32) -> &Node {
        &self.nodes[index as usize]
    }

    /// Of a leaf.
    #[inline]
    pub fn items(&self, first: u32, count: u8) -> &[u32] {
        &self.items[first as usize..][..count.into()]
    }

    /// Visits items whose box has a `cost` within `limit`, cheaper boxes first. `visit` may lower
    /// the limit, and a negative one ends the walk. Gives the limit as it was left.
    pub fn walk(&self, mut limit: f32, cost: impl Cost, mut visit: impl FnMut(usize, &mut f32)) -> f32 {
        if let Some(root) = self.nodes.first() {
            self.descend(root, &mut limit, &cost, &mut visit);
        }
        limit
    }

    fn descend(
        &self,
        node: &Node,
        limit: &mut f32,
        cost: &impl Cost,
        visit: &mut impl FnMut(usize, &mut f32),
    ) {
        let costs = cost(&node.boxes);
        let mut left = costs.cmple(Vec4::splat(limit.min(f32::MAX))).bitmask() & node.present;
        let costs = costs.to_array();
        while left != 0 {
            let mut place = left.trailing_zeros() as usize & 3;
            let mut others = left & (left - 1);
            while others != 0 {
                let other = others.trailing_zeros() as usize & 3;
                place = if costs[other] < costs[place] { other } else { place };
                others &= others - 1;
            }
            if costs[place] > *limit {
                return;
            }
            left &= !(1 << place);
            match (node.firsts[place] as usize, node.counts[place] as usize) {
                (child, 0) => self.descend(&self.nodes[child], limit, cost, visit),
                (first, count) => {
                    self.items[first..][..count].iter().for_each(|&item| visit(item as usize, limit))
                }
            }
        }
    }
}

/// The cost for a ball moving along a ray: the distance at which it may enter a box.
pub fn entry_distance(origin: Vec3, direction: Vec3, radius: f32) -> impl Cost + Copy {
    let inverse = spread(direction.recip().clamp(Vec3::splat(-1e20), Vec3::splat(1e20)));
    let low = spread(origin + radius);
    let high = spread(origin - radius);
    move |boxes: &Boxes| {
        let mut enter = Vec4::ZERO;
        let mut leave = Vec4::INFINITY;
        for axis in 0..3 {
            let a = (boxes.min[axis] - low[axis]) * inverse[axis];
            let b = (boxes.max[axis] - high[axis]) * inverse[axis];
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        Vec4::select(enter.cmple(leave), enter, Vec4::INFINITY)
    }
}

/// The cost for a point: its squared distance from a box.
#[inline]
pub fn distance_squared(point: Vec3) -> impl Cost + Copy {
    let point = spread(point);
    move |boxes: &Boxes| {
        let gap = |axis: usize| point[axis].max(boxes.min[axis]).min(boxes.max[axis]) - point[axis];
        gap(0) * gap(0) + gap(1) * gap(1) + gap(2) * gap(2)
    }
}

/// The cost for an area: nothing for a box that touches it.
pub fn overlap(area: &Aabb) -> impl Cost + Copy {
    let low = spread(area.min);
    let high = spread(area.max);
    move |boxes: &Boxes| {
        let touches = |axis: usize| boxes.min[axis].cmple(high[axis]) & boxes.max[axis].cmpge(low[axis]);
        Vec4::select(touches(0) & touches(1) & touches(2), Vec4::ZERO, Vec4::INFINITY)
    }
}
