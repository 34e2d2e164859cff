//! A haul's stations, crates and broken bridges.

use crate::scene::colour;
use crate::scene::models::{DARK_METAL, PALE_METAL};
use crate::scene::soup::{Paint, Soup, glow, lit};
use bevy::prelude::*;
use rookery_modes::haul::cargo::CRATE_SIZE;
use rookery_modes::haul::station::{TOWER_HEIGHT, TOWER_WIDTH};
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
    if prop.toward != Vec3::ZERO {
        tower(soup, prop.toward, light);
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

/// With its jib out over the middle.
fn tower(soup: &mut Soup, foot: Vec3, light: Paint) {
    let size = vec3(TOWER_WIDTH, TOWER_HEIGHT + 2.0, TOWER_WIDTH);
    soup.drum(foot + Vec3::Y * (TOWER_HEIGHT / 2.0 - 1.0), size, lit(PALE_METAL.darker(0.1)));
    for height in [2.0, 4.0, TOWER_HEIGHT] {
        soup.drum(foot + Vec3::Y * height, (size * 1.05).with_y(0.35), light);
    }
    let (way, length) = foot.normalize_and_length();
    soup.hinged(Vec3::Y * (CRADLE + 1.0), Transform::IDENTITY.looking_to(way, Vec3::Y).rotation, |soup| {
        soup.block(
            Vec3::NEG_Z * (length / 2.0 + 1.1),
            vec3(0.7, 0.5, length - 2.2),
            lit(DARK_METAL.lighter(0.2)),
        );
        soup.hoop(Vec3::ZERO, Vec3::Y, 2.3, 0.4, lit(DARK_METAL.lighter(0.2)));
    });
}

/// Round a cargo of this size, about its centre.
pub fn bands(soup: &mut Soup, size: Vec3) {
    for side in [-0.28, 0.28] {
        soup.block(Vec3::Z * size.z * side, (size + 0.08).with_z(0.16), glow(Color::srgb(1.0, 0.9, 0.5)));
    }
}

/// A crate that has no body, as before the first tick.
pub fn supplies(soup: &mut Soup) {
    soup.hinged(Vec3::Y * CRATE_SIZE.y / 2.0, Quat::IDENTITY, |soup| {
        soup.block(Vec3::ZERO, CRATE_SIZE, lit(TIMBER));
        bands(soup, CRATE_SIZE);
    });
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
