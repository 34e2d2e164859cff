//! The core. All of it is placed by its heat and its phase, so it runs backwards as the core cools.

use crate::scene::effects::Layers;
use crate::scene::models::DARK_METAL;
use crate::scene::soup::{Soup, glow, lit, veil, wisp};
use crate::scene::{chance, scatter};
use bevy::prelude::*;
use rookery_front::Comfort;
use rookery_sim::interact::{CoreView, IMPLOSION_BURST};
use std::f32::consts::{PI, TAU};

const RADIUS: f32 = 1.0;
const HALO_RADIUS: f32 = 19.0;
const RINGS: u32 = 7;
const COLD: Color = Color::srgb(0.3, 0.85, 1.0);
const WARM: Color = Color::srgb(1.0, 0.75, 0.25);
const HOT: Color = Color::srgb(1.0, 0.25, 0.55);
const VOID: Color = Color::srgb(0.03, 0.0, 0.08);

fn tint(heat: f32) -> Color {
    if heat < 0.5 { COLD.mix(&WARM, (heat * 2.5).min(1.0)) } else { WARM.mix(&HOT, heat * 2.0 - 1.0) }
}

/// With a colour for each way out from its middle.
fn ball(soup: &mut Soup, at: Vec3, radius: f32, shade: impl Fn(Vec3) -> Color) {
    let way = |ring: u32, step: u32| {
        let rise = Vec2::from_angle(ring as f32 * PI / RINGS as f32);
        let round = Vec2::from_angle(step as f32 * PI / RINGS as f32);
        vec3(round.x * rise.y, rise.x, round.y * rise.y)
    };
    for (ring, step) in (0..RINGS).flat_map(|ring| (0..RINGS * 2).map(move |step| (ring, step))) {
        let [a, b, c, d] =
            [way(ring, step), way(ring, step + 1), way(ring + 1, step + 1), way(ring + 1, step)];
        for face in [[a, b, c], [a, c, d]] {
            soup.shaded(face.map(|way| at + way * radius), face.map(|way| glow(shade(way))));
        }
    }
}

pub fn draw(layers: &mut Layers, core: &CoreView, at: Vec3, comfort: Comfort, eye: Vec3) {
    let heat = core.heat;
    let phase = core.phase;
    let to_eye = (eye - at).normalize_or(Vec3::Y);
    if let Some(done) = core.implosion {
        return implode(layers, at, done, comfort, to_eye);
    }
    let beat = phase.floor() as i64 as u64;
    let pulse = 1.0 - phase.rem_euclid(1.0);
    let at = at + scatter((phase * 9.0) as i64 as u64, 0) * comfort.shake(heat * heat * 0.22);
    let flash = comfort.flash(pulse.powi(4) * heat);
    ball(&mut layers.solid, at, RADIUS * (1.0 + heat * 0.25), |way| {
        let noise = ((way.x * 5.0 + phase * 2.0).sin() * (way.z * 4.0 - phase * 1.3).sin()
            + (way.y * 6.0 + phase * 2.7).sin())
            * 0.25
            + 0.5;
        let fresnel = (1.0 - way.dot(to_eye).max(0.0)).powi(2);
        VOID.mix(&tint(heat), (noise * 0.8 + heat * 0.5).min(1.0))
            .mix(&Color::WHITE, (fresnel * 0.8 + flash).min(1.0))
    });
    layers.veil.disc(
        at - to_eye * RADIUS,
        to_eye,
        1.7 + heat * 3.2,
        [0.5 + heat * 0.5, 0.0].map(|cover| veil(tint(heat), cover)),
    );
    for beam in 0..(heat * 11.0) as u32 {
        // With no flashing they drift, where otherwise each pulse throws new ones.
        let (seed, length) = if comfort.flash(1.0) > 0.0 { (beat, pulse) } else { (0, 0.6) };
        let way = Quat::from_rotation_y(phase * 0.15)
            * (scatter(seed, beam) * vec3(1.0, 0.4, 1.0)).normalize_or(Vec3::X);
        layers.solid.shard(
            at,
            at + way * (2.0 + heat * 9.0 * length),
            0.25,
            Vec2::splat(0.06 + heat * 0.1),
            wisp(tint(heat).lighter(0.15)),
        );
    }
    if let Some(open) = core.halo {
        let radius = RADIUS * 1.4 + open * HALO_RADIUS;
        ring(&mut layers.solid, at + to_eye * 3.0, to_eye, radius, 0.12 + (1.0 - open) * 0.5, Color::WHITE);
    }
}

/// Rounder than a hoop, since it grows large.
fn ring(soup: &mut Soup, at: Vec3, normal: Vec3, radius: f32, width: f32, colour: Color) {
    let (across, up) = normal.any_orthonormal_pair();
    let point = |step: u32, out: f32| {
        let way = Vec2::from_angle(step as f32 * TAU / 48.0) * out;
        at + across * way.x + up * way.y
    };
    for step in 0..48 {
        let [a, b, c, d] = [
            point(step, radius),
            point(step + 1, radius),
            point(step, radius + width),
            point(step + 1, radius + width),
        ];
        for face in [[a, c, d], [a, d, b]] {
            soup.shaded(face, [wisp(colour); 3]);
        }
    }
}

/// All is drawn into a black ball, which shrinks to nothing and then bursts.
fn implode(layers: &mut Layers, at: Vec3, done: f32, comfort: Comfort, to_eye: Vec3) {
    let inward = (done / IMPLOSION_BURST).min(1.0);
    let outward = ((done - IMPLOSION_BURST) / (1.0 - IMPLOSION_BURST)).max(0.0);
    let size =
        if outward > 0.0 { 20.0 * outward.powf(0.35) } else { 5.0 * (inward * PI).sin().max(0.0).sqrt() };
    let rim = HOT.mix(&Color::WHITE, comfort.flash(0.6));
    ball(&mut layers.solid, at, size.max(0.05), |way| {
        VOID.mix(&rim, (1.0 - way.dot(to_eye).max(0.0)).powi(2))
    });
    for piece in 0..90 {
        let way = Quat::from_rotation_y(inward * inward * 4.0)
            * (scatter(9, piece) * vec3(1.0, 0.25, 1.0)).normalize_or(Vec3::X);
        let left = (chance(9, piece * 4) - inward * 2.0).rem_euclid(1.0) * (1.0 - inward.powi(6));
        let out = if outward > 0.0 { size * (1.05 + chance(9, piece * 4) * 0.9) } else { size + left * 26.0 };
        let paint = if piece % 3 == 0 { lit(DARK_METAL) } else { wisp(tint(chance(4, piece))) };
        layers.solid.shard(
            at + way * out,
            at + way * (out * 1.2 + 0.8),
            0.3,
            Vec2::splat(if piece % 3 == 0 { 0.45 } else { 0.14 }),
            paint,
        );
    }
    for wave in (1..4).filter(|_| outward > 0.0) {
        ring(
            &mut layers.solid,
            at + Vec3::Y * 4.0,
            Vec3::Y,
            size * (1.0 + wave as f32 * 0.3),
            0.5 * (1.0 - outward),
            tint(wave as f32 / 3.0),
        );
    }
}
