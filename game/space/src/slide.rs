//! Moves a ball through geometry without ever putting it inside.

use crate::{Geometry, Hit};
use glam::Vec3;

/// The gap that a moving ball keeps from what it touches, so that rounding never puts it inside.
pub const SKIN: f32 = 0.02;
const MOST_DEFLECTIONS: usize = 4;

/// Where a ball ends up, and what is left of its velocity.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slide {
    pub position: Vec3,
    pub velocity: Vec3,
}

impl Geometry {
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
    pub fn slide(&self, position: Vec3, velocity: Vec3, radius: f32, seconds: f32) -> Slide {
        self.slide_by(position, velocity, seconds, |from, direction, reach| {
            self.sweep(from, direction, radius, reach)
        })
    }

    /// As [`Self::slide`], for an upright capsule whose lower centre is `position`, and whose upper is `shaft` above that.
    pub fn slide_capsule(
        &self,
        position: Vec3,
        velocity: Vec3,
        radius: f32,
        shaft: f32,
        seconds: f32,
    ) -> Slide {
        // Balls that overlap by half stand in for the shaft.
        let gaps = (shaft / radius).ceil().max(0.0);
        let lifts = (0..=gaps as u32).map(|ball| Vec3::Y * shaft * ball as f32 / gaps.max(1.0));
        self.slide_by(position, velocity, seconds, |from, direction, reach| {
            let hits = lifts.clone().filter_map(|lift| self.sweep(from + lift, direction, radius, reach));
            hits.min_by(|a, b| a.distance.total_cmp(&b.distance))
        })
    }

    fn slide_by(
        &self,
        mut position: Vec3,
        mut velocity: Vec3,
        mut seconds: f32,
        sweep: impl Fn(Vec3, Vec3, f32) -> Option<Hit>,
    ) -> Slide {
        let mut last_normal: Option<Vec3> = None;
        for _ in 0..MOST_DEFLECTIONS {
            let (direction, speed) = velocity.normalize_and_length();
            let reach = speed * seconds;
            if reach < 1e-5 {
                break;
            }
            let wall = sweep(position, direction, reach);
            let edge = self.leaves_bounds(position, direction, wall.map_or(reach, |hit| hit.distance));
            let Some(Hit { distance, normal }) = edge.or(wall) else {
                position += direction * reach;
                break;
            };
            position += direction * distance;
            seconds -= distance / speed;
            if edge.is_none() {
                // Swept too, so that backing off one wall cannot enter another.
                let behind = sweep(position, normal, SKIN).or(self.leaves_bounds(position, normal, SKIN));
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
