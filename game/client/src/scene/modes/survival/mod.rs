//! Deposits, loose pieces, furnaces, workshops, and the drill's beam.

use super::{Viewer, place_of};
use crate::live::Live;
use crate::scene::effects::Layers;
use crate::scene::models::{DARK_METAL, PALE_METAL};
use crate::scene::particles::{FINEST, SMOKE};
use crate::scene::soup::{Soup, glow, lit, veil, wisp};
use crate::scene::{chance, colour, scatter};
use bevy::prelude::*;
use rookery_sim::interact::{Icon, Prop};

const CRYSTALS: u32 = 7;
const BRICK: Color = Color::srgb(0.62, 0.36, 0.28);
const HAZARD: Color = Color::srgb(0.95, 0.74, 0.22);

pub fn draw(layers: &mut Layers, live: &Live, Viewer { now, eye }: Viewer) {
    for prop in &live.picture.frame.props {
        let at = place_of(prop, live);
        let seed = u64::from(prop.position.x.to_bits());
        let shape = |soup: &mut Soup| match prop.icon {
            Icon::Deposit => deposit(soup, prop, seed),
            Icon::Furnace => furnace(soup, prop, live.comfort.flicker(now * 2.3)),
            Icon::Workshop => workshop(soup, prop, now),
            Icon::Piece => piece(soup, prop, now, at.distance(eye)),
            _ => {}
        };
        layers.solid.hinged(at, Quat::IDENTITY, shape);
        let is_resource = matches!(prop.icon, Icon::Deposit | Icon::Piece) && prop.level > 0.0;
        if is_resource && live.hud().pulse.is_some() && !live.geometry.is_line_clear(eye, at + Vec3::Y * 2.0)
        {
            layers.x_ray.hinged(at, Quat::IDENTITY, shape);
        }
        if prop.icon == Icon::Furnace && prop.is_busy {
            smoke(&mut layers.veil, at, seed, Viewer { now, eye });
        }
    }
    if let Some((ship, to)) = live.ship().zip(live.hud().guide.beam) {
        let girth = Vec2::splat(0.1 + live.comfort.flicker(now * 9.0) * 0.06);
        layers.solid.shard(ship.position, to - Vec3::Y, 0.9, girth, wisp(Color::srgb(1.0, 0.95, 0.7)));
    }
}

fn piece(soup: &mut Soup, prop: &Prop, now: f32, distance: f32) {
    let size = (distance * FINEST * 3.0).max(0.45).min(distance * 0.04);
    let tip = Vec3::Y * size * 1.4;
    soup.hinged(Vec3::ZERO, Quat::from_rotation_y(now * 3.0), |soup| {
        soup.shard(-tip, tip, 0.5, vec2(size, size * 0.5), glow(colour(prop.colour)));
    });
}

fn smoke(soup: &mut Soup, furnace: Vec3, seed: u64, Viewer { now, eye }: Viewer) {
    for puff in 0..8 {
        let done = (now * 0.35 + puff as f32 / 8.0).fract();
        let at = furnace + vec3(0.0, 10.5, 0.0) + (scatter(seed, puff) * 2.0 + vec3(3.0, 12.0, 0.0)) * done;
        soup.disc(at, eye - at, 0.9 + done * 2.4, [0.9, 0.4].map(|cover| veil(SMOKE, cover * (1.0 - done))));
    }
}

fn deposit(soup: &mut Soup, prop: &Prop, seed: u64) {
    for stone in 0..5 {
        soup.gem(
            scatter(seed, stone).with_y(0.0) * 2.2,
            1.2 + chance(seed, stone * 4),
            lit(DARK_METAL.lighter(0.05)),
        );
    }
    let (width, height) = rookery_modes::survival::fixtures::OUTCROP;
    soup.drum(Vec3::Y * (height / 2.0 - 0.9), vec3(width, height, width), lit(DARK_METAL.lighter(0.1)));
    soup.gem(Vec3::Y * (height - 1.2), width * 0.45, lit(DARK_METAL.lighter(0.14)));
    for crystal in 0..(prop.level * CRYSTALS as f32).ceil() as u32 {
        let out = Vec2::from_angle(crystal as f32 * 2.4) * (crystal as f32).sqrt() * 0.62;
        let foot = vec3(out.x, 2.2 - crystal as f32 * 0.35, out.y);
        let height = 4.8 - crystal as f32 * 0.15;
        let tint = colour(prop.colour);
        let paint = if crystal % 2 == 0 { glow(tint.darker(crystal as f32 * 0.03)) } else { lit(tint) };
        soup.shard(
            foot,
            foot + vec3(out.x * 0.3, 1.0, out.y * 0.3) * height,
            0.72,
            Vec2::splat(height * 0.15),
            paint,
        );
    }
}

fn furnace(soup: &mut Soup, prop: &Prop, flicker: f32) {
    let fire = if prop.is_busy {
        glow(colour(prop.colour).lighter(flicker * 0.2))
    } else {
        glow(Color::srgb(0.3, 0.08, 0.06))
    };
    soup.drum(Vec3::Y * -0.6, vec3(9.0, 2.4, 9.0), lit(DARK_METAL));
    for (height, width, tall, paint) in [
        (1.2, 6.6, 1.4, lit(BRICK)),
        (2.6, 5.4, 1.6, fire),
        (4.3, 6.6, 1.8, lit(BRICK)),
        (5.7, 4.6, 1.0, lit(DARK_METAL)),
    ] {
        soup.drum(Vec3::Y * height, vec3(width, tall, width), paint);
    }
    soup.drum(Vec3::Y * 8.0, vec3(2.0, 4.0, 2.0), lit(BRICK));
    soup.drum(Vec3::Y * 10.0, vec3(2.7, 0.6, 2.7), lit(DARK_METAL));
    for post in 0..8 {
        // The lamps on the posts count a batch off.
        let lamp = if (post as f32) < prop.level * 8.0 { glow(HAZARD) } else { lit(PALE_METAL) };
        soup.hinged(Vec3::ZERO, Quat::from_rotation_y(post as f32 * std::f32::consts::FRAC_PI_4), |soup| {
            soup.block(vec3(3.2, 2.6, 0.0), vec3(0.7, 5.0, 0.6), lit(DARK_METAL));
            soup.gem(vec3(3.2, 5.5, 0.0), 0.42, lamp);
        });
    }
}

fn workshop(soup: &mut Soup, prop: &Prop, now: f32) {
    let light = glow(colour(prop.colour));
    soup.drum(Vec3::Y * -0.7, vec3(13.0, 2.4, 13.0), lit(DARK_METAL));
    soup.hoop(Vec3::Y * 0.6, Vec3::Y, 4.6, 0.5, light);
    for side in [-1.0, 1.0] {
        soup.block(vec3(side * 5.6, 4.5, 0.0), vec3(1.0, 9.0, 1.6), lit(HAZARD));
        soup.block(vec3(side * 5.6, 1.2, 0.0), vec3(1.8, 1.6, 3.2), lit(PALE_METAL));
        soup.gem(vec3(side * 5.6, 10.3, 0.0), 0.5, light);
        let elbow = vec3(side * 3.6, 5.4 + (now * 1.3 + side).sin() * 0.5, 0.0);
        soup.shard(vec3(side * 5.4, 3.5, 0.0), elbow, 0.5, Vec2::splat(0.35), lit(PALE_METAL));
        soup.shard(
            elbow,
            vec3(side * 2.0, 3.6, (now * 0.9 * side).sin()),
            0.2,
            Vec2::splat(0.3),
            lit(DARK_METAL),
        );
    }
    soup.block(Vec3::Y * 9.2, vec3(13.0, 1.1, 1.8), lit(HAZARD));
    soup.block(vec3((now * 0.5).sin() * 2.5, 8.2, 0.0), vec3(1.8, 1.0, 2.2), lit(DARK_METAL));
}
