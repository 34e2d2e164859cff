//! Builds flat-shaded meshes from coloured triangles.

use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use rookery_space::{Triangle, solids};

/// A colour, and whether it is lit or glows.
#[derive(Clone, Copy)]
pub struct Paint([f32; 4]);

pub fn lit(colour: Color) -> Paint {
    Paint(colour.to_linear().with_alpha(1.0).to_f32_array())
}

pub fn glow(colour: Color) -> Paint {
    Paint(colour.to_linear().with_alpha(0.0).to_f32_array())
}

#[derive(Default)]
pub struct Soup {
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl Soup {
    pub fn shaded(&mut self, corners: [Vec3; 3], paints: [Paint; 3]) {
        self.positions.extend(corners);
        self.normals.extend([Triangle(corners).normal().normalize_or(Vec3::Y); 3]);
        self.colours.extend(paints.map(|paint| paint.0));
    }

    pub fn solid(&mut self, triangles: &[Triangle], paint: Paint) {
        triangles.iter().for_each(|triangle| self.shaded(triangle.0, [paint; 3]));
    }

    /// One of the unit shapes, sized and placed.
    pub fn part(&mut self, shape: Vec<Triangle>, at: Vec3, size: Vec3, paint: Paint) {
        self.solid(
            &solids::placed(shape, Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at)),
            paint,
        );
    }

    /// Two points joined through a diamond that is `waist` of the way from tail to tip.
    pub fn shard(&mut self, tail: Vec3, tip: Vec3, waist: f32, girth: Vec2, paint: Paint) {
        let axis = (tip - tail).normalize_or(Vec3::Y);
        let across = axis.cross(Vec3::Y).normalize_or(Vec3::X);
        let (across, up) = (across * girth.x, across.cross(axis) * girth.y);
        let ring = [across, up, -across, -up, across].map(|offset| tail.lerp(tip, waist) + offset);
        for pair in ring.windows(2) {
            self.shaded([tip, pair[1], pair[0]], [paint; 3]);
            self.shaded([tail, pair[0], pair[1]], [paint; 3]);
        }
    }

    pub fn gem(&mut self, centre: Vec3, radius: f32, paint: Paint) {
        self.shard(centre - Vec3::Y * radius, centre + Vec3::Y * radius, 0.5, Vec2::splat(radius), paint);
    }

    /// A rectangle from a corner, seen from the side on which `up` is anticlockwise of `across`.
    pub fn card(&mut self, corner: Vec3, across: Vec3, up: Vec3, paint: Paint) {
        self.shaded([corner, corner + across, corner + across + up], [paint; 3]);
        self.shaded([corner, corner + across + up, corner + up], [paint; 3]);
    }

    /// With a UV for each corner so far.
    pub fn into_mesh_with(self, uvs: impl Iterator<Item = Vec2>) -> Mesh {
        self.into_mesh()
            .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, Vec::from_iter(uvs.chain([Vec2::ZERO; 3])))
    }

    pub fn into_mesh(mut self) -> Mesh {
        // The renderer cannot allocate a mesh with no vertices.
        self.shaded([Vec3::ZERO; 3], [Paint([0.0; 4]); 3]);
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
