//! Models of helicopters and cars, and of what is left of things.

use super::models::{DARK_METAL, PALE_METAL};
use super::soup::{Paint, Soup, glow, lit};
use bevy::prelude::*;

const GLASS: Color = Color::srgb(0.16, 0.26, 0.4);
const CHAR: Color = Color::srgb(0.17, 0.15, 0.16);
const RUST: Color = Color::srgb(0.42, 0.25, 0.18);
const ROTOR_SPIN: f32 = 23.0;

fn skids(soup: &mut Soup, length: f32) {
    for side in [-1.0, 1.0] {
        soup.block(vec3(side * 0.4, -0.56, -0.15), vec3(0.07, 0.06, length), lit(DARK_METAL));
        soup.block(vec3(side * 0.33, -0.42, -0.15), vec3(0.06, 0.28, length * 0.4), lit(DARK_METAL));
    }
}

pub fn helicopter(soup: &mut Soup, hull: Paint) {
    soup.block(vec3(0.0, -0.02, -0.05), vec3(0.62, 0.6, 1.1), hull);
    soup.shard(vec3(0.0, 0.05, -0.1), vec3(0.0, -0.14, -1.35), 0.4, vec2(0.34, 0.36), lit(GLASS));
    soup.shard(vec3(0.0, 0.05, 0.0), vec3(0.0, 0.2, 2.0), 0.22, vec2(0.24, 0.24), hull);
    soup.shard(vec3(0.0, 0.05, 1.6), vec3(0.0, 0.65, 1.95), 0.3, vec2(0.04, 0.17), lit(PALE_METAL));
    soup.block(vec3(0.0, 0.17, 1.5), vec3(0.7, 0.04, 0.18), lit(PALE_METAL));
    soup.block(vec3(0.0, 0.38, 0.05), vec3(0.36, 0.24, 0.6), lit(PALE_METAL));
    soup.block(vec3(0.0, -0.08, 0.0), vec3(1.4, 0.06, 0.3), lit(PALE_METAL));
    soup.barrel(vec3(0.0, -0.36, -0.95), vec3(0.09, 0.09, 0.7), lit(DARK_METAL));
    for x in [-0.62, 0.62] {
        soup.barrel(vec3(x, -0.2, -0.05), vec3(0.22, 0.22, 0.55), lit(DARK_METAL));
    }
    skids(soup, 1.2);
}

pub fn transport(soup: &mut Soup, hull: Paint) {
    soup.block(Vec3::ZERO, vec3(0.78, 0.7, 2.2), hull);
    soup.shard(vec3(0.0, 0.0, -0.7), vec3(0.0, -0.12, -1.6), 0.45, vec2(0.42, 0.38), lit(GLASS));
    soup.block(vec3(0.0, 0.05, 0.0), vec3(0.8, 0.18, 1.4), lit(PALE_METAL));
    soup.block(vec3(0.0, 0.42, -0.8), vec3(0.3, 0.2, 0.45), lit(PALE_METAL));
    soup.block(vec3(0.0, 0.5, 0.85), vec3(0.3, 0.45, 0.5), lit(PALE_METAL));
    skids(soup, 1.7);
}

pub fn rotor(soup: &mut Soup, hub: Vec3, span: f32, now: f32) {
    for blade in 0..2 {
        soup.hinged(
            hub,
            Quat::from_rotation_y(now * ROTOR_SPIN + blade as f32 * std::f32::consts::FRAC_PI_2),
            |soup| soup.block(Vec3::ZERO, vec3(span, 0.025, 0.1), lit(DARK_METAL)),
        );
    }
}

/// In its radii, up from the road.
pub fn car(soup: &mut Soup, hull: Paint) {
    soup.block(Vec3::Y * 0.45, vec3(1.4, 0.5, 3.1), hull);
    soup.block(vec3(0.0, 0.88, 0.2), vec3(1.24, 0.38, 1.7), lit(GLASS));
    soup.block(vec3(0.0, 1.1, 0.25), vec3(1.26, 0.08, 1.4), hull);
    for z in [-0.95, 0.95] {
        soup.block(vec3(0.0, 0.22, z), vec3(1.46, 0.44, 0.5), lit(CHAR));
    }
    soup.card(vec3(0.6, 0.45, -1.56), Vec3::X * -1.2, Vec3::Y * 0.16, glow(Color::srgb(1.0, 0.95, 0.7)));
    soup.card(vec3(-0.6, 0.45, 1.56), Vec3::X * 1.2, Vec3::Y * 0.16, glow(Color::srgb(0.9, 0.12, 0.1)));
}

pub fn wreck(soup: &mut Soup) {
    soup.hinged(Vec3::Y * -0.2, Quat::from_rotation_z(0.06), |soup| {
        soup.block(Vec3::ZERO, vec3(1.4, 0.55, 2.9), lit(CHAR));
        soup.hinged(vec3(0.1, 0.4, 0.3), Quat::from_rotation_x(0.25), |soup| {
            soup.block(Vec3::ZERO, vec3(1.1, 0.35, 1.3), lit(RUST))
        });
        soup.gem(vec3(0.0, 0.35, -0.9), 0.28, glow(Color::srgb(1.0, 0.5, 0.12)));
    });
}

pub fn rubble(soup: &mut Soup, stone: Paint) {
    let lumps = [
        (vec3(0.0, -0.3, 0.0), vec3(1.7, 1.2, 1.3), stone),
        (vec3(0.4, -0.5, 0.5), vec3(0.9, 0.8, 1.4), lit(DARK_METAL.lighter(0.15))),
    ];
    for (at, size, paint) in lumps {
        soup.hinged(at, Quat::from_scaled_axis(at.zxy() + 0.25), |soup| soup.block(Vec3::ZERO, size, paint));
    }
}

/// About its centre, which is one radius over the ground.
pub fn facility(soup: &mut Soup, hull: Paint) {
    soup.drum(Vec3::Y * -0.75, vec3(3.0, 0.5, 3.0), lit(Color::srgb(0.36, 0.42, 0.3)));
    soup.drum(Vec3::Y * -0.15, vec3(1.9, 0.8, 1.9), hull);
    soup.drum(Vec3::Y * 0.1, vec3(1.95, 0.14, 1.95), glow(Color::srgb(1.0, 0.75, 0.25)));
    soup.drum(Vec3::Y * 0.6, vec3(0.35, 0.8, 0.35), lit(DARK_METAL));
    soup.hinged(Vec3::Y * 1.2, Quat::from_rotation_x(0.5), |soup| {
        soup.barrel(Vec3::ZERO, vec3(1.8, 1.3, 0.12), lit(PALE_METAL));
        soup.shard(Vec3::ZERO, Vec3::Z * -0.8, 0.2, Vec2::splat(0.07), glow(Color::srgb(1.0, 0.3, 0.25)));
    });
}
