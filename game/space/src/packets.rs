//! Rays from one eye, traced sixteen at a time with the widest vector instructions that the machine has.

use crate::Triangle;
use crate::bvh::{Boxes, Bvh, distance_squared};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};
use glam::{Vec3, Vec3A};

const WIDTH: usize = 16;
/// Rounding is taken to be at most this share of the largest term.
const ROUNDING: f32 = 2e-6;
/// A surface stops a ray only short of this share of its length.
const SHORT_OF: f32 = 0.999;

/// Marks the points that a triangle hides from the eye beyond doubt. One that is too close to call is left unmarked,
/// so no answer depends on this being used.
pub fn mark_hidden(tree: &Bvh, triangles: &[Triangle], eye: Vec3, points: &[Vec3], is_hidden: &mut [bool]) {
    let mut order =
        Vec::from_iter((0..).zip(points).map(|(index, point)| bearing(*point - eye) << 16 | index));
    order.sort_unstable();
    dispatch!(Level::new(), simd => trace_all(simd, tree, triangles, eye, points, &order, is_hidden));
}

/// Directions that are close have numbers that are close: a face of a cube, and then a Z curve across that.
fn bearing(way: Vec3) -> u32 {
    let axis = way.abs().max_position();
    let scale = 3.99 / way[axis].abs().max(1e-9);
    let spread = |other: usize| {
        let cell = (way[(axis + other) % 3] * scale + 4.0) as u32;
        cell & 1 | (cell & 2) << 1 | (cell & 4) << 2
    };
    (axis as u32 + 3 * u32::from(way[axis] < 0.0)) << 6 | spread(1) << 1 | spread(2)
}

// Closures would be compiled without the chosen instructions, so what follows is all plain loops.

#[inline(always)]
fn trace_all<S: Simd>(
    simd: S,
    tree: &Bvh,
    triangles: &[Triangle],
    eye: Vec3,
    points: &[Vec3],
    order: &[u32],
    is_hidden: &mut [bool],
) {
    let mut stream =
        Stream { simd, eye, longest: 0.0, packets: Vec::with_capacity(order.len().div_ceil(WIDTH)) };
    for keys in order.chunks(WIDTH) {
        let mut columns = [[1.0; WIDTH]; 3];
        for (lane, key) in keys.iter().enumerate() {
            let way = points[usize::from(*key as u16)] - eye;
            stream.longest = stream.longest.max(way.abs().element_sum());
            for (column, part) in columns.iter_mut().zip(way.to_array()) {
                column[lane] = part;
            }
        }
        stream.packets.push(Packet::new(simd, &columns, u16::MAX >> (WIDTH - keys.len())));
    }
    stream.trace(tree, triangles);
    for (packet, keys) in stream.packets.iter().zip(order.chunks(WIDTH)) {
        for (lane, key) in keys.iter().enumerate() {
            is_hidden[usize::from(*key as u16)] = packet.clear & 1 << lane == 0;
        }
    }
}

/// Each ray runs from 0 at the eye to 1 at its point. A set of rays is a bit for each.
struct Packet<S: Simd> {
    ways: [f32x16<S>; 3],
    inverses: [f32x16<S>; 3],
    /// The rays that nothing is yet sure to stop.
    clear: u16,
}

/// All the packets go down the tree together, so that a box or a triangle is prepared once.
struct Stream<S: Simd> {
    simd: S,
    eye: Vec3,
    /// No ray is longer.
    longest: f32,
    packets: Vec<Packet<S>>,
}

/// A packet's index, and those of its rays that have entered a box.
type Entry = (u16, u16);

impl<S: Simd> Stream<S> {
    #[inline(always)]
    fn trace(&mut self, tree: &Bvh, triangles: &[Triangle]) {
        let mut entries = Vec::<Entry>::with_capacity(self.packets.len() * 16);
        entries.extend((0..self.packets.len() as u16).map(|packet| (packet, u16::MAX)));
        // A node, its count of triangles if it is a leaf, and where its entries begin. They run to the end.
        let mut waiting = Vec::with_capacity(64);
        waiting.extend(tree.root().map(|root| (root, 0, 0)));
        let mut live = Vec::<Entry>::with_capacity(self.packets.len());
        while let Some((first, count, start)) = waiting.pop() {
            live.clear();
            for (packet, rays) in entries.drain(start..) {
                let rays = rays & self.packets[usize::from(packet)].clear;
                if rays != 0 {
                    live.push((packet, rays));
                }
            }
            if live.is_empty() {
                continue;
            }
            if count > 0 {
                for item in tree.items(first, count) {
                    self.stop(&live, &triangles[*item as usize]);
                }
                continue;
            }
            let node = tree.node(first);
            let boxes = node.boxes.shifted(-self.eye);
            for child in farthest_first(&boxes) {
                if node.present >> child & 1 == 0 {
                    continue;
                }
                let start = entries.len();
                for (packet, rays) in &live {
                    let rays = rays & self.packets[usize::from(*packet)].entering(self.simd, &boxes, child);
                    if rays != 0 {
                        entries.push((*packet, rays));
                    }
                }
                if entries.len() > start {
                    waiting.push((node.firsts[child], node.counts[child], start));
                }
            }
        }
    }

    /// A ray is stopped if it is inside the three planes through the eye and the triangle's edges, and ends beyond it.
    #[inline(always)]
    fn stop(&mut self, live: &[Entry], triangle: &Triangle) {
        let eye = Vec3A::from(self.eye);
        let a = Vec3A::from(triangle.0[0]) - eye;
        let b = Vec3A::from(triangle.0[1]) - eye;
        let c = Vec3A::from(triangle.0[2]) - eye;
        let volume = a.cross(b).dot(c);
        let size = a.length_squared().max(b.length_squared()).max(c.length_squared());
        let doubt = size * (self.longest + 1.0) * ROUNDING;
        // The eye may lie in the triangle's plane.
        if volume.abs() <= doubt {
            return;
        }
        let side = volume.signum();
        let planes = [a.cross(b) * side, b.cross(c) * side, c.cross(a) * side];
        let inside = f32x16::splat(self.simd, doubt);
        let beyond = f32x16::splat(self.simd, volume.abs() / SHORT_OF + doubt * 4.0);
        for (packet, _) in live {
            let packet = &mut self.packets[usize::from(*packet)];
            let ab = packet.dot(planes[0]);
            let bc = packet.dot(planes[1]);
            let ca = packet.dot(planes[2]);
            let is_stopped = ab.min(bc).min(ca).simd_gt(inside) & (ab + bc + ca).simd_gt(beyond);
            packet.clear &= !(is_stopped.to_bitmask() as u16);
        }
    }
}

/// The indices of four boxes that are about the eye.
#[inline(always)]
fn farthest_first(boxes: &Boxes) -> [usize; 4] {
    let distances = distance_squared(Vec3::ZERO)(boxes).to_array();
    let mut keys = [0; 4];
    for (child, key) in keys.iter_mut().enumerate() {
        *key = distances[child].to_bits() & !3 | child as u32;
    }
    for (a, b) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
        (keys[a], keys[b]) = (keys[a].max(keys[b]), keys[a].min(keys[b]));
    }
    keys.map(|key| key as usize & 3)
}

impl<S: Simd> Packet<S> {
    #[inline(always)]
    fn new(simd: S, columns: &[[f32; WIDTH]; 3], rays: u16) -> Self {
        let one = f32x16::splat(simd, 1.0);
        let mut packet = Self { ways: [one; 3], inverses: [one; 3], clear: rays };
        for (axis, column) in columns.iter().enumerate() {
            packet.ways[axis] = f32x16::from_slice(simd, column);
            packet.inverses[axis] = (one / packet.ways[axis]).min(one * 1e20).max(one * -1e20);
        }
        packet
    }

    /// `boxes` are about the eye.
    #[inline(always)]
    fn entering(&self, simd: S, boxes: &Boxes, child: usize) -> u16 {
        let mut enter = f32x16::splat(simd, 0.0);
        let mut leave = f32x16::splat(simd, 1.0);
        for axis in 0..3 {
            let low = self.inverses[axis] * boxes.min[axis][child];
            let high = self.inverses[axis] * boxes.max[axis][child];
            enter = enter.max(low.min(high));
            leave = leave.min(low.max(high));
        }
        enter.simd_le(leave).to_bitmask() as u16
    }

    #[inline(always)]
    fn dot(&self, vector: Vec3A) -> f32x16<S> {
        self.ways[0] * vector.x + self.ways[1] * vector.y + self.ways[2] * vector.z
    }
}
