//! A haul's stations, crates and broken bridges.

use crate::scene::colour;
use crate::scene::models::{DARK_METAL, PALE_METAL};
use crate::scene::soup::{Soup, glow, lit};
use bevy::prelude::*;
use rookery_sim::interact::Prop;

const TIMBER: Color = Color::srgb(0.8, 0.58, 0.26);
const HAZARD: Color = Color::srgb(0.95, 0.3, 0.2);
/// How high a station holds the core, which is clear of the truck.
pub const CRADLE: f32 = 5.5;
const LAMPS: u32 = 24;

/// The lit share of its ring tells how far along the route it is.
pub fn station(soup: &mut Soup, prop: &Prop) {
    let light = glow(colour(prop.colour));
    let size = prop.radius;
    soup.drum(Vec3::ZERO, vec3(size * 1.9, 0.16, size * 1.9), lit(DARK_METAL.lighter(0.1)));
    soup.drum(Vec3::ZERO, vec3(size * 0.7, 0.24, size * 0.7), lit(PALE_METAL.darker(0.2)));
    for lamp in 0..LAMPS {
        let paint = if (lamp as f32) < prop.level * LAMPS as f32 { light } else { lit(DARK_METAL) };
        soup.hinged(
            Vec3::ZERO,
            Quat::from_rotation_y(-(lamp as f32) * std::f32::consts::TAU / LAMPS as f32),
            |soup| soup.block(Vec3::NEG_Z * size * 0.8, vec3(size * 0.14, 0.3, 0.5), paint),
        );
    }
    for arm in 0..3 {
        soup.hinged(
            Vec3::Y * CRADLE,
            Quat::from_rotation_y(arm as f32 * std::f32::consts::TAU / 3.0),
            |soup| {
                soup.block(Vec3::X * 2.3, vec3(0.5, 1.6, 2.2), lit(PALE_METAL));
                soup.block(Vec3::X * 2.0, vec3(0.3, 1.7, 1.6), light);
            },
        );
    }
}

pub fn supplies(soup: &mut Soup) {
    soup.block(Vec3::Y * 0.6, vec3(1.6, 1.2, 2.0), lit(TIMBER));
    for z in [-0.55, 0.55] {
        soup.block(vec3(0.0, 0.62, z), vec3(1.7, 1.3, 0.2), glow(Color::srgb(1.0, 0.9, 0.5)));
    }
}

/// One end of it: a barrier, and the planks that are left.
pub fn broken_bridge(soup: &mut Soup, prop: &Prop) {
    soup.hinged(Vec3::ZERO, Transform::IDENTITY.looking_to(prop.toward, Vec3::Y).rotation, |soup| {
        for stripe in -4..4 {
            let paint = glow(if stripe % 2 == 0 { HAZARD } else { Color::WHITE });
            soup.block(vec3(stripe as f32 + 0.5, 1.2, -8.0), vec3(1.0, 0.4, 0.6), paint);
        }
        for (plank, length) in [17.0, 21.0, 15.0, 19.0, 13.0].into_iter().enumerate() {
            soup.block(
                vec3(plank as f32 * 1.6 - 3.2, -0.05, -4.0 - length / 2.0),
                vec3(1.4, 0.4, length),
                lit(TIMBER.darker(0.14)),
            );
        }
    });
}
