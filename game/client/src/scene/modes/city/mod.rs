//! A city's places to gather and to be safe.

use super::{Viewer, draw_props};
use crate::live::Live;
use crate::scene::colour;
use crate::scene::effects::Layers;
use crate::scene::models::DARK_METAL;
use crate::scene::soup::{Soup, glow, lit};
use bevy::prelude::*;
use rookery_sim::interact::{Icon, Prop};

/// Paint lies this far over the ground.
const DECK: f32 = 0.2;

pub fn draw(layers: &mut Layers, live: &Live, _: Viewer) {
    draw_props(&mut layers.solid, live, |soup, prop| match prop.icon {
        Icon::Rendezvous => rendezvous(soup, prop),
        Icon::SafeZone => safe_zone(soup, prop),
        Icon::Bunker => bunker(soup, prop),
        _ => {}
    });
}

/// Its beacons stand taller the more people wait.
fn rendezvous(soup: &mut Soup, prop: &Prop) {
    let light = glow(colour(prop.colour));
    soup.hoop(Vec3::Y * DECK, Vec3::Y, prop.radius - 0.6, 0.6, light);
    soup.hoop(Vec3::Y * DECK, Vec3::NEG_Y, prop.radius - 0.6, 0.6, light);
    for post in 0..4 {
        let foot = Quat::from_rotation_y(post as f32 * std::f32::consts::FRAC_PI_2) * Vec3::X * prop.radius;
        soup.block(foot + Vec3::Y * 1.5, vec3(0.25, 3.0, 0.25), lit(DARK_METAL));
        soup.shard(
            foot + Vec3::Y * 2.6,
            foot + Vec3::Y * (4.0 + prop.level * 6.0),
            0.2,
            Vec2::splat(0.45),
            light,
        );
    }
}

fn safe_zone(soup: &mut Soup, prop: &Prop) {
    let light = glow(colour(prop.colour));
    let size = prop.radius;
    soup.drum(Vec3::ZERO, vec3(size * 2.15, DECK, size * 2.15), light);
    soup.drum(Vec3::ZERO, vec3(size * 2.0, DECK * 1.5, size * 2.0), lit(DARK_METAL));
    for (x, bar) in [(-0.3, vec2(0.14, 1.0)), (0.3, vec2(0.14, 1.0)), (0.0, vec2(0.6, 0.14))] {
        soup.block(Vec3::X * x * size, vec3(bar.x * size, DECK * 2.0, bar.y * size), lit(Color::WHITE));
    }
}

fn bunker(soup: &mut Soup, prop: &Prop) {
    let concrete = lit(colour(prop.colour).darker(0.12));
    let size = prop.radius;
    soup.drum(Vec3::Y * 1.8, vec3(size * 1.5, 3.6, size * 1.5), lit(Color::srgb(0.07, 0.07, 0.1)));
    soup.drum(Vec3::Y * 4.3, vec3(size * 1.8, 1.4, size * 1.8), concrete);
    soup.drum(Vec3::Y * 5.5, vec3(size * 1.2, 1.0, size * 1.2), concrete);
    soup.drum(Vec3::Y * 3.5, vec3(size * 1.6, 0.3, size * 1.6), glow(Color::srgb(1.0, 0.75, 0.25)));
    for pier in 0..4 {
        soup.hinged(
            Vec3::ZERO,
            Quat::from_rotation_y((pier as f32 + 0.5) * std::f32::consts::FRAC_PI_2),
            |soup| soup.block(vec3(size * 0.72, 1.8, 0.0), vec3(size * 0.3, 3.6, size * 0.5), concrete),
        );
    }
}
