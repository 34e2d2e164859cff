//! Questions about a level's triangles and bounds.

use crate::bvh::{Bvh, distance_squared, entry_distance};
use crate::{Aabb, Triangle};
use glam::Vec3;
use std::ops::Range;

/// The gap that a moving ball keeps from what it touches, so that rounding never puts it inside.
pub const SKIN: f32 = 0.02;
const MOST_DEFLECTIONS: usize = 4;

pub struct Geometry {
    pub bounds: Aabb,
    triangles: Vec<Triangle>,
    triangle_tree: Bvh,
    solids: Vec<Range<usize>>,
    solid_tree: Bvh,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f32,
    /// Points away from the surface, towards what hit it.
    pub normal: Vec3,
}

/// Where a ball ends up, and what is left of its velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Geometry {
    /// Each solid is the triangles of one closed convex shape.
    pub fn new(shapes: Vec<Vec<Triangle>>, bounds: Aabb) -> Self {
        let solid_tree =
            Bvh::new(shapes.iter().map(|shape| Aabb::of(shape.iter().flat_map(|triangle| triangle.0))));
        let (mut triangles, mut solids) = (Vec::new(), Vec::new());
        for shape in shapes {
            solids.push(triangles.len()..triangles.len() + shape.len());
            triangles.extend(shape);
        }
        let triangle_tree = Bvh::new(triangles.iter().map(|triangle| Aabb::of(triangle.0)));
        Self { bounds, triangles, triangle_tree, solids, solid_tree }
    }

    pub fn triangles(&self) -> &[Triangle] {
        &self.triangles
    }

    /// The distance along a unit direction to the first surface within `reach`.
    pub fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        let mut first = None;
        self.triangle_tree.walk(reach, entry_distance(origin, direction, 0.0), |index, limit| {
            if let Some(distance) = self.triangles[index].ray(origin, direction).filter(|d| d <= limit) {
                (first, *limit) = (Some(distance), distance);
            }
        });
        first
    }

    pub fn is_line_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.is_way_clear(from, to, 0.0, |triangle, direction, length| {
            triangle.ray(from, direction).is_some_and(|distance| distance <= length)
        })
    }

    /// Whether a ball can fly straight between two points.
    pub fn is_flight_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        self.is_way_clear(from, to, radius, |triangle, direction, length| {
            triangle.sweep(from, direction, radius, length).is_some()
        })
    }

    fn is_way_clear(
        &self,
        from: Vec3,
        to: Vec3,
        radius: f32,
        blocks: impl Fn(&Triangle, Vec3, f32) -> bool,
    ) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let mut clear = true;
        self.triangle_tree.walk(length, entry_distance(from, direction, radius), |index, limit| {
            if clear && blocks(&self.triangles[index], direction, length) {
                (clear, *limit) = (false, -1.0);
            }
        });
        clear
    }

    /// The first surface that a ball touches along a unit direction.
    pub fn sweep(&self, origin: Vec3, direction: Vec3, radius: f32, reach: f32) -> Option<Hit> {
        let mut first = None;
        self.triangle_tree.walk(reach, entry_distance(origin, direction, radius), |index, limit| {
            if let Some(distance) = self.triangles[index].sweep(origin, direction, radius, *limit) {
                (first, *limit) = (Some((index, distance)), distance);
            }
        });
        first.map(|(index, distance)| {
            let centre = origin + direction * distance;
            Hit {
                distance,
                normal: (centre - self.triangles[index].closest(centre)).normalize_or(-direction),
            }
        })
    }

    /// The closest point on any surface within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let mut nearest = None;
        self.triangle_tree.walk(reach * reach, distance_squared(point), |index, limit| {
            let closest = self.triangles[index].closest(point);
            if closest.distance_squared(point) < *limit {
                (nearest, *limit) = (Some(closest), closest.distance_squared(point));
            }
        });
        nearest
    }

    /// The distance to the closest surface, or `reach` if that is less.
    pub fn clearance(&self, point: Vec3, reach: f32) -> f32 {
        self.nearest(point, reach).map_or(reach, |nearest| nearest.distance(point))
    }

    pub fn is_inside_solid(&self, point: Vec3) -> bool {
        let mut inside = false;
        self.solid_tree.walk(0.0, distance_squared(point), |index, _| {
            let faces = &self.triangles[self.solids[index].clone()];
            inside |= faces.iter().all(|face| (point - face.0[0]).dot(face.normal()) <= 0.0);
        });
        inside
    }

    /// Whether a ball fits here: within the bounds, and in or against nothing.
    pub fn has_room(&self, point: Vec3, radius: f32) -> bool {
        self.bounds.contains(point) && self.nearest(point, radius).is_none() && !self.is_inside_solid(point)
    }

    /// Moves a ball that overlaps surfaces off them, on the side where its centre is.
    pub fn push_out(&self, point: Vec3, radius: f32) -> Vec3 {
        let mut point = self.bounds.clamp(point);
        for _ in 0..MOST_DEFLECTIONS {
            let Some(surface) = self.nearest(point, radius + SKIN * 0.5) else { break };
            point = self.bounds.clamp(surface + (point - surface).normalize_or(Vec3::Y) * (radius + SKIN));
        }
        point
    }

    /// Moves a ball for `seconds`, sliding along surfaces and the bounds. No speed takes it through.
    pub fn slide(&self, mut position: Vec3, mut velocity: Vec3, radius: f32, mut seconds: f32) -> Slide {
        let mut last_normal: Option<Vec3> = None;
        for _ in 0..MOST_DEFLECTIONS {
            let (direction, speed) = velocity.normalize_and_length();
            let reach = speed * seconds;
            if reach < 1e-5 {
                break;
            }
            let wall = self.sweep(position, direction, radius, reach);
            let edge = self.leaves_bounds(position, direction, wall.map_or(reach, |hit| hit.distance));
            let Some(Hit { distance, normal }) = edge.or(wall) else {
                position += direction * reach;
                break;
            };
            position += direction * distance;
            seconds -= distance / speed;
            if edge.is_none() {
                // Swept too, so that backing off one wall cannot enter another.
                let behind =
                    self.sweep(position, normal, radius, SKIN).or(self.leaves_bounds(position, normal, SKIN));
                position += normal * behind.map_or(SKIN, |hit| hit.distance * 0.5);
            }
            velocity -= normal * velocity.dot(normal).min(0.0);
            if let Some(last) = last_normal.filter(|last| velocity.dot(*last) < 0.0) {
                // Between two walls, only their crease is left.
                let crease = last.cross(normal).normalize_or_zero();
                velocity = crease * velocity.dot(crease);
            }
            last_normal = Some(normal);
        }
        Slide { position: self.bounds.clamp(position), velocity }
    }

    fn leaves_bounds(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<Hit> {
        let exits = (0..3).filter(|&axis| direction[axis].abs() > 1e-6).map(|axis| {
            let side = if direction[axis] > 0.0 { self.bounds.max } else { self.bounds.min };
            let distance = ((side[axis] - origin[axis]) / direction[axis]).max(0.0);
            Hit { distance, normal: Vec3::AXES[axis] * -direction[axis].signum() }
        });
        exits.filter(|hit| hit.distance < reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}
