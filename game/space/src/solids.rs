//! Closed convex shapes about the origin, and their placement. Most fill the unit cube.

use crate::Triangle;
use glam::{Affine3A, Vec2, Vec3, vec2, vec3};
use std::f32::consts::TAU;

pub fn cuboid() -> Vec<Triangle> {
    prism(&[vec2(-0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, 0.5), vec2(0.5, -0.5)])
}

/// Upright.
pub fn cylinder(sides: u32) -> Vec<Triangle> {
    let corner = |side: u32| Vec2::from_angle(-TAU * side as f32 / sides as f32) * 0.5;
    prism(&(0..sides).map(corner).collect::<Vec<_>>())
}

/// Its point is up.
pub fn cone(sides: u32) -> Vec<Triangle> {
    let to_a_point = |corner: Vec3| if corner.y > 0.0 { Vec3::Y * 0.5 } else { corner };
    let faces = cylinder(sides).into_iter().map(|triangle| Triangle(triangle.0.map(to_a_point)));
    faces.filter(|face| face.normal() != Vec3::ZERO).collect()
}

/// Upright, and of its own size. `height` is from end to end.
pub fn capsule(sides: u32, radius: f32, height: f32) -> Vec<Triangle> {
    let quarter = sides / 4;
    let half_shaft = (height / 2.0 - radius).max(0.0);
    let corner = |ring: u32, side: u32| {
        let (step, centre) = if ring <= quarter { (ring, -half_shaft) } else { (ring - 1, half_shaft) };
        let profile = Vec2::from_angle(TAU / 4.0 * (step as f32 / quarter as f32 - 1.0)) * radius;
        let flat = Vec2::from_angle(-TAU * (side % sides) as f32 / sides as f32) * profile.x;
        vec3(flat.x, centre + profile.y, flat.y)
    };
    let mut faces = Vec::new();
    for ring in 0..=quarter * 2 {
        for side in 0..sides {
            faces.push(Triangle([corner(ring, side), corner(ring, side + 1), corner(ring + 1, side + 1)]));
            faces.push(Triangle([corner(ring, side), corner(ring + 1, side + 1), corner(ring + 1, side)]));
        }
    }
    faces
}

/// Rises towards -Z.
pub fn ramp() -> Vec<Triangle> {
    let upright = prism(&[vec2(-0.5, -0.5), vec2(-0.5, 0.5), vec2(0.5, -0.5)]);
    let lay_down = |corner: Vec3| vec3(-corner.y, corner.x, corner.z);
    upright.into_iter().map(|triangle| Triangle(triangle.0.map(lay_down))).collect()
}

pub fn placed(shape: Vec<Triangle>, transform: Affine3A) -> Vec<Triangle> {
    let place = |triangle: Triangle| Triangle(triangle.0.map(|corner| transform.transform_point3(corner)));
    shape.into_iter().map(place).collect()
}

/// An outline in X and Z, anticlockwise from above, stretched along Y.
fn prism(outline: &[Vec2]) -> Vec<Triangle> {
    let corner = |index: usize, y: f32| {
        let point = outline[index % outline.len()];
        vec3(point.x, y, point.y)
    };
    let low = |index| corner(index, -0.5);
    let high = |index| corner(index, 0.5);
    let sides =
        (0..outline.len()).flat_map(|i| [[low(i), low(i + 1), high(i + 1)], [low(i), high(i + 1), high(i)]]);
    let caps =
        (1..outline.len() - 1).flat_map(|i| [[high(0), high(i), high(i + 1)], [low(0), low(i + 1), low(i)]]);
    sides.chain(caps).map(Triangle).collect()
}
