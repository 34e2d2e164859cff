//! Ground as a grid of heights, solid below.

use crate::Triangle;
use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2};

pub struct Heights {
    /// The X and Z of the first corner.
    origin: Vec2,
    cell: f32,
    /// Corners along X and Z.
    count: UVec2,
    values: Vec<f32>,
}

impl Heights {
    pub fn new(min: Vec2, max: Vec2, cell: f32, height: impl Fn(Vec2) -> f32) -> Self {
        let count = ((max - min) / cell).ceil().as_uvec2() + 1;
        let rows = (0..count.y).inspect(|z| crate::progress::advance(*z as f32 / count.y as f32));
        let values = rows
            .flat_map(|z| (0..count.x).map(move |x| min + uvec2(x, z).as_vec2() * cell))
            .map(height)
            .collect();
        Self { origin: min, cell, count, values }
    }

    fn corner(&self, at: UVec2) -> Vec3 {
        let flat = self.origin + at.as_vec2() * self.cell;
        Vec3::new(flat.x, self.values[(at.y * self.count.x + at.x) as usize], flat.y)
    }

    fn halves(&self, at: UVec2) -> [Triangle; 2] {
        let [a, b, c, d] =
            [uvec2(0, 0), uvec2(0, 1), uvec2(1, 1), uvec2(1, 0)].map(|step| self.corner(at + step));
        [Triangle([a, b, c]), Triangle([a, c, d])]
    }

    pub fn triangles(&self) -> impl Iterator<Item = Triangle> {
        (0..self.count.y - 1)
            .flat_map(move |z| (0..self.count.x - 1).flat_map(move |x| self.halves(uvec2(x, z))))
    }

    /// The point of the ground at this X and Z, and its unit normal.
    pub fn at(&self, flat: Vec2) -> (Vec3, Vec3) {
        let place = (flat - self.origin) / self.cell;
        let cell = place.as_uvec2().min(self.count - 2);
        let within = place - cell.as_vec2();
        let triangle = self.halves(cell)[usize::from(within.x > within.y)];
        let corner = triangle.0[0];
        let normal = triangle.normal().normalize();
        (Vec3::new(flat.x, corner.y - (flat - corner.xz()).dot(normal.xz()) / normal.y, flat.y), normal)
    }
}
