//! A box at any angle.

use crate::{Aabb, Triangle};
use glam::{Mat3, Quat, Vec3, vec3};

/// Faces whose normals' dot product is within this of 0 are square to each other.
const SQUARE: f32 = 1e-4;
/// Each face's corners, anticlockwise from outside. A corner's bits are its sides along X, Y and Z.
const FACES: [[usize; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cuboid {
    pub centre: Vec3,
    pub rotation: Quat,
    pub half: Vec3,
}

impl Cuboid {
    pub fn upright(centre: Vec3, size: Vec3) -> Self {
        Self { centre, rotation: Quat::IDENTITY, half: size / 2.0 }
    }

    /// Four that together fill an eight-sided column.
    pub fn column(foot: Vec3, width: f32, height: f32) -> [Self; 4] {
        let side = width * (std::f32::consts::SQRT_2 - 1.0);
        let slab = Self::upright(foot + Vec3::Y * height / 2.0, vec3(width, height, side));
        [0.0, 45.0, 90.0, 135.0_f32]
            .map(|yaw| Self { rotation: Quat::from_rotation_y(yaw.to_radians()), ..slab })
    }

    /// The box that a convex solid is, if it is one.
    pub fn of_solid(solid: &[Triangle]) -> Option<Self> {
        let normals = || solid.iter().map(|face| face.normal().normalize_or_zero());
        let x = normals().next()?.try_normalize()?;
        let y = normals().find(|normal| normal.dot(x).abs() < SQUARE)?.try_normalize()?;
        let rotation = Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))).normalize();
        let is_a_side = |normal: Vec3| {
            let across = (rotation.inverse() * normal).abs();
            across.element_sum() - across.max_element() < SQUARE
        };
        if !normals().all(is_a_side) {
            return None;
        }
        let extent = Aabb::of(solid.iter().flat_map(|face| face.0).map(|corner| rotation.inverse() * corner));
        Some(Self { centre: rotation * extent.centre(), rotation, half: extent.size() / 2.0 })
    }

    /// From its centre to its furthest point in a direction.
    pub fn reach(&self, direction: Vec3) -> f32 {
        (self.rotation.inverse() * direction).abs().dot(self.half)
    }

    pub fn aabb(&self) -> Aabb {
        let reach = Mat3::from_quat(self.rotation).abs() * self.half;
        Aabb { min: self.centre - reach, max: self.centre + reach }
    }

    pub fn triangles(&self) -> [Triangle; 12] {
        let corners: [Vec3; 8] = std::array::from_fn(|bits| {
            let sides = Vec3::from([1, 2, 4].map(|bit| if bits & bit == 0 { -1.0 } else { 1.0 }));
            self.world(sides * self.half)
        });
        std::array::from_fn(|index| {
            let face = FACES[index / 2];
            Triangle([0, 1 + index % 2, 2 + index % 2].map(|corner| corners[face[corner]]))
        })
    }

    pub fn local(&self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.centre)
    }

    pub fn world(&self, local: Vec3) -> Vec3 {
        self.centre + self.rotation * local
    }

    pub fn contains(&self, point: Vec3) -> bool {
        self.local(point).abs().cmple(self.half).all()
    }

    /// A point inside it is its own closest.
    pub fn closest(&self, point: Vec3) -> Vec3 {
        self.world(self.local(point).clamp(-self.half, self.half))
    }

    /// The shortest move that takes a ball clear of it.
    pub fn way_out(&self, point: Vec3, radius: f32) -> Vec3 {
        let local = self.local(point);
        let (away, gap) = (local - local.clamp(-self.half, self.half)).normalize_and_length();
        if gap > 0.0 {
            return self.rotation * away * (radius - gap).max(0.0);
        }
        let depths = self.half - local.abs();
        let axis = depths.min_position();
        self.rotation * Vec3::AXES[axis] * (depths[axis] + radius).copysign(local[axis])
    }

    /// Parts of one volume that fill it. Each cut is across the longest side.
    pub fn cut_into(self, parts: u32) -> Vec<Self> {
        if parts <= 1 {
            return vec![self; parts as usize];
        }
        let axis = Vec3::AXES[self.half.max_position()];
        let part = |count: u32, side: f32| {
            let lost = self.half * axis * (1.0 - count as f32 / parts as f32);
            Self { centre: self.world(lost * side), half: self.half - lost, ..self }.cut_into(count)
        };
        [part(parts / 2, -1.0), part(parts - parts / 2, 1.0)].concat()
    }
}

#[test]
fn its_triangles_face_outwards_and_give_it_back_and_its_parts_fill_it() {
    let rotation = Quat::from_scaled_axis(vec3(0.3, -1.1, 0.7));
    let cuboid = Cuboid { centre: vec3(5.0, -2.0, 40.0), rotation, half: vec3(1.0, 6.0, 2.5) };
    let faces = cuboid.triangles();
    assert!(faces.iter().all(|face| face.normal().dot(face.0[0] - cuboid.centre) > 0.0));
    let found = Cuboid::of_solid(&faces).unwrap();
    assert!(
        found.aabb().min.distance(cuboid.aabb().min) < 1e-3 && found.centre.distance(cuboid.centre) < 1e-3
    );
    assert_eq!(Cuboid::of_solid(&crate::solids::ramp()), None);
    let parts = cuboid.cut_into(7);
    assert!(parts.iter().all(|part| (part.half.element_product() * 7.0 - 15.0).abs() < 1e-3));
    assert!(parts.iter().all(|part| parts.iter().filter(|other| other.contains(part.centre)).count() == 1));
}
