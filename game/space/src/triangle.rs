//! Exact tests against one triangle.

use crate::Aabb;
use glam::Vec3;

/// Widens each triangle a hair, so that no ray slips along a shared edge.
const SEAM: f32 = 1e-5;
/// Closing in this slowly is only rounding. If it counted, a ball would jam where it slides between two faces.
const GLANCE: f32 = 1e-4;

/// Corners wind anticlockwise, seen from outside.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle(pub [Vec3; 3]);

impl Triangle {
    /// Not of unit length.
    pub fn normal(&self) -> Vec3 {
        let [a, b, c] = self.0;
        (b - a).cross(c - a)
    }

    fn edges(&self) -> [(Vec3, Vec3); 3] {
        let [a, b, c] = self.0;
        [(a, b), (b, c), (c, a)]
    }

    /// Whether `point` lies over the face.
    fn covers(&self, point: Vec3, normal: Vec3) -> bool {
        self.edges().iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= 0.0)
    }

    /// How far along a unit direction a ray meets either side.
    pub fn ray(&self, origin: Vec3, direction: Vec3) -> Option<f32> {
        let [a, b, c] = self.0;
        let ab = b - a;
        let ac = c - a;
        let offset = origin - a;
        let p = direction.cross(ac);
        let q = offset.cross(ab);
        let scale = 1.0 / ab.dot(p);
        let u = offset.dot(p) * scale;
        let v = direction.dot(q) * scale;
        let distance = ac.dot(q) * scale;
        (u >= -SEAM && v >= -SEAM && u + v <= 1.0 + SEAM && distance >= 0.0).then_some(distance)
    }

    pub fn closest(&self, point: Vec3) -> Vec3 {
        let normal = self.normal();
        if normal.length_squared() > 0.0 && self.covers(point, normal) {
            return point - normal * ((point - self.0[0]).dot(normal) / normal.length_squared());
        }
        let [a, b, c] = self.0;
        let on_edge = |from: Vec3, to: Vec3| {
            let edge = to - from;
            from + edge * ((point - from).dot(edge) / edge.length_squared().max(1e-12)).clamp(0.0, 1.0)
        };
        let nearer =
            |a: Vec3, b: Vec3| if a.distance_squared(point) <= b.distance_squared(point) { a } else { b };
        nearer(nearer(on_edge(a, b), on_edge(b, c)), on_edge(c, a))
    }

    /// How far along a unit direction a ball first touches, if within `limit`. A ball that already
    /// overlaps is stopped only by moving closer.
    pub fn sweep(&self, origin: Vec3, direction: Vec3, radius: f32, limit: f32) -> Option<f32> {
        let normal = self.normal().normalize_or_zero();
        let signed_height = (origin - self.0[0]).dot(normal);
        let height = signed_height.abs();
        let closing = -direction.dot(normal) * signed_height.signum();
        if height - closing.max(0.0) * limit > radius {
            return None;
        }
        if closing > GLANCE {
            let distance = ((height - radius) / closing).max(0.0);
            if self.covers(origin + direction * distance, normal) {
                return Some(distance);
            }
        }
        let mut first = f32::INFINITY;
        for (from, to) in self.edges() {
            let offset = origin - from;
            let edge = to - from;
            first = first.min(approach(offset, direction, radius).unwrap_or(f32::INFINITY));
            let across = |vector: Vec3| vector.reject_from(edge);
            if let Some(distance) = approach(across(offset), across(direction), radius) {
                let along = (offset + direction * distance).dot(edge);
                if (0.0..=edge.length_squared()).contains(&along) {
                    first = first.min(distance);
                }
            }
        }
        (first <= limit).then_some(first)
    }

    /// By separating axes: the box's three, the face's one, and the nine between their edges.
    pub fn touches(&self, aabb: &Aabb) -> bool {
        let centre = aabb.centre();
        let half = aabb.size() * 0.5;
        let corners = self.0.map(|corner| corner - centre);
        let separates = |axis: Vec3| {
            let spread = Vec3::from(corners.map(|corner| corner.dot(axis)));
            let reach = half.dot(axis.abs());
            spread.min_element() > reach || spread.max_element() < -reach
        };
        let edge_separates =
            |&(from, to): &(Vec3, Vec3)| Vec3::AXES.iter().any(|axis| separates(axis.cross(to - from)));
        !(Vec3::AXES.into_iter().any(separates)
            || separates(self.normal())
            || self.edges().iter().any(edge_separates))
    }
}

/// When a point at `offset`, moving by `velocity`, first comes within `radius` of the origin.
pub fn approach(offset: Vec3, velocity: Vec3, radius: f32) -> Option<f32> {
    let speed_squared = velocity.length_squared();
    let closing = -offset.dot(velocity);
    if closing <= GLANCE * speed_squared.min(1.0) || speed_squared < 1e-12 {
        return None;
    }
    let nearest_time = closing / speed_squared;
    let slack = radius * radius - (offset + velocity * nearest_time).length_squared();
    (slack >= 0.0).then(|| (nearest_time - (slack / speed_squared).sqrt()).max(0.0))
}
