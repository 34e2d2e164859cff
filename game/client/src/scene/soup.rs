//! Builds flat-shaded meshes from coloured triangles.

use bevy::asset::RenderAssetUsages;
use bevy::math::Affine3A;
use bevy::mesh::PrimitiveTopology;
use bevy::prelude::*;
use rookery_space::{Triangle, solids};
use std::sync::LazyLock;

/// A colour, and whether it is lit or glows.
#[derive(Clone, Copy)]
pub struct Paint([f32; 4]);

pub fn lit(colour: Color) -> Paint {
    Paint(colour.to_linear().with_alpha(1.0).to_f32_array())
}

pub fn glow(colour: Color) -> Paint {
    Paint(colour.to_linear().with_alpha(0.0).to_f32_array())
}

/// It glows, and is too fine for an outline.
pub fn wisp(colour: Color) -> Paint {
    veil(colour, -1.0)
}

/// For the veil's material: it has this share of its pixels.
pub fn veil(colour: Color, cover: f32) -> Paint {
    Paint(colour.to_linear().with_alpha(cover).to_f32_array())
}

const ROUND_SIDES: u32 = 14;
static CUBE: LazyLock<Vec<Triangle>> = LazyLock::new(solids::cuboid);
static DRUM: LazyLock<Vec<Triangle>> = LazyLock::new(|| solids::cylinder(8));

/// The ends of each side of a circle with a radius of 1.
fn rim(normal: Vec3) -> impl Iterator<Item = [Vec3; 2]> {
    let (across, up) = normal.normalize_or(Vec3::Y).any_orthonormal_pair();
    let corner = move |side: u32| {
        let way = Vec2::from_angle(side as f32 * std::f32::consts::TAU / ROUND_SIDES as f32);
        across * way.x + up * way.y
    };
    (0..ROUND_SIDES).map(move |side| [corner(side), corner(side + 1)])
}

#[derive(Default)]
pub struct Soup {
    /// Applied to all that is added.
    place: Affine3A,
    positions: Vec<Vec3>,
    normals: Vec<Vec3>,
    colours: Vec<[f32; 4]>,
}

impl Soup {
    pub fn shaded(&mut self, corners: [Vec3; 3], paints: [Paint; 3]) {
        let corners = corners.map(|corner| self.place.transform_point3(corner));
        self.positions.extend(corners);
        self.normals.extend([Triangle(corners).normal().normalize_or(Vec3::Y); 3]);
        self.colours.extend(paints.map(|paint| paint.0));
    }

    pub fn solid(&mut self, triangles: &[Triangle], paint: Paint) {
        for triangle in triangles.iter() {
            self.shaded(triangle.0, [paint; 3]);
        }
    }

    pub fn placed(&mut self, place: Affine3A, draw: impl FnOnce(&mut Self)) {
        let outer = self.place;
        self.place = outer * place;
        draw(self);
        self.place = outer;
    }

    /// Draws about a joint.
    pub fn hinged(&mut self, at: Vec3, turn: Quat, draw: impl FnOnce(&mut Self)) {
        self.placed(Affine3A::from_rotation_translation(turn, at), draw);
    }

    pub fn block(&mut self, at: Vec3, size: Vec3, paint: Paint) {
        self.placed(Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at), |soup| {
            soup.solid(&CUBE, paint)
        });
    }

    /// An upright cylinder.
    pub fn drum(&mut self, at: Vec3, size: Vec3, paint: Paint) {
        self.placed(Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, at), |soup| {
            soup.solid(&DRUM, paint)
        });
    }

    /// A cylinder along Z.
    pub fn barrel(&mut self, at: Vec3, size: Vec3, paint: Paint) {
        self.hinged(at, Quat::from_rotation_x(std::f32::consts::FRAC_PI_2), |soup| {
            soup.drum(Vec3::ZERO, size.xzy(), paint)
        });
    }

    /// With a paint for its middle and one for its edge.
    pub fn disc(&mut self, at: Vec3, normal: Vec3, radius: f32, [middle, edge]: [Paint; 2]) {
        for [a, b] in rim(normal) {
            self.shaded([at, at + a * radius, at + b * radius], [middle, edge, edge]);
        }
    }

    /// A flat ring.
    pub fn hoop(&mut self, at: Vec3, normal: Vec3, radius: f32, width: f32, paint: Paint) {
        for ends in rim(normal) {
            let [[a, b], [c, d]] = [radius, radius + width].map(|out| ends.map(|end| at + end * out));
            self.shaded([a, c, d], [paint; 3]);
            self.shaded([a, d, b], [paint; 3]);
        }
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
        let uvs = Vec::from_iter(uvs.chain([Vec2::ZERO; 3]).take(self.positions.len().max(3)));
        self.into_mesh().with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, uvs)
    }

    pub fn into_mesh(mut self) -> Mesh {
        // The renderer cannot allocate a mesh with no vertices.
        if self.positions.is_empty() {
            self.shaded([Vec3::ZERO; 3], [Paint([0.0; 4]); 3]);
        }
        Mesh::new(PrimitiveTopology::TriangleList, RenderAssetUsages::default())
            .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, self.positions)
            .with_inserted_attribute(Mesh::ATTRIBUTE_NORMAL, self.normals)
            .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, self.colours)
    }
}
