//! Many lines of sight from one eye. Each triangle that stops a ray casts a shadow, and later points
//! in that shadow need no ray.

use crate::{Geometry, Triangle};
use glam::{Mat4, Vec3, Vec4};

const MOST_SHADOWS: usize = 24;
/// In metres. A point closer than this to a shadow's edge gets a ray, so rounding changes no answer.
const PENUMBRA: f32 = 0.01;

pub struct Sightlines {
    eye: Vec3,
    /// Each gives a point's depth behind its triangle and inside the three sides.
    shadows: Vec<Mat4>,
}

impl Sightlines {
    pub fn new(eye: Vec3) -> Self {
        Self { eye, shadows: Vec::new() }
    }

    /// The same as [`Geometry::is_line_clear`] from the eye.
    pub fn is_clear(&mut self, geometry: &Geometry, point: Vec3) -> bool {
        let offset = (point - self.eye).extend(1.0);
        if self.shadows.iter().any(|shadow| (*shadow * offset).cmpgt(Vec4::splat(PENUMBRA)).all()) {
            return false;
        }
        let Some(blocker) = geometry.blocker(self.eye, point) else { return true };
        if self.shadows.len() < MOST_SHADOWS {
            self.shadows.extend(self.shadow(blocker));
        }
        false
    }

    /// `None` for a triangle that is edge-on to the eye.
    fn shadow(&self, triangle: Triangle) -> Option<Mat4> {
        let [a, b, c] = triangle.0.map(|corner| corner - self.eye);
        let normal = triangle.normal().normalize_or_zero();
        let distance = normal.dot(a);
        let side = |from: Vec3, to: Vec3| from.cross(to).normalize_or_zero().extend(0.0);
        let planes = Mat4::from_cols(side(a, b), side(b, c), side(c, a), normal.extend(-distance));
        (distance.abs() > PENUMBRA).then(|| planes.transpose() * distance.signum())
    }
}
