//! All that is beyond the level: the sky, the sun, stars, clouds, mountains and the plain below them.

use super::lighting::to_sun;
use super::material::Finishes;
use super::soup::{Paint, Soup, glow};
use super::{chance, colour};
use crate::canvas::WorldCamera;
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::tuning::Sky;
use rookery_sim::math::Heading;

const RADIUS: f32 = 15_000.0;
const SLICES: u32 = 36;
const PITCHES: [f32; 12] = [-90.0, -35.0, -14.0, -5.0, 0.0, 4.0, 9.0, 16.0, 26.0, 40.0, 60.0, 90.0];
const PEAKS: u32 = 120;

#[derive(Component)]
pub struct Dome;

pub fn set_up(mut commands: Commands, finishes: Res<Finishes>, mut meshes: ResMut<Assets<Mesh>>) {
    let mesh = Mesh3d(meshes.add(Soup::default().into_mesh()));
    commands.spawn((
        Dome,
        mesh,
        MeshMaterial3d(finishes.sky.clone()),
        bevy::camera::visibility::NoFrustumCulling,
    ));
}

pub fn follow(
    live: Res<Live>,
    camera: Single<&Transform, (With<WorldCamera>, Without<Dome>)>,
    dome: Single<(&mut Transform, &Mesh3d), With<Dome>>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Local<Option<Sky>>,
) {
    let (mut pose, mesh) = dome.into_inner();
    let sky = &live.tuning().sky;
    pose.translation = camera.translation;
    if drawn.replace(sky.clone()).as_ref() != Some(sky) {
        let mut soup = Soup::default();
        for layer in [gradient, sun, stars, clouds, mountains] {
            layer(&mut soup, sky);
        }
        meshes.insert(&mesh.0, soup.into_mesh()).ok();
    }
}

/// `layer` 0 is the furthest.
fn towards(yaw: f32, pitch: f32, layer: u32) -> Vec3 {
    Heading { yaw, pitch }.forward() * RADIUS * (1.0 - layer as f32 * 0.06)
}

fn air(sky: &Sky, yaw: f32, pitch: f32) -> Color {
    let horizon = colour(sky.horizon);
    let zenith = colour(sky.zenith);
    let glare = Heading { yaw, pitch }.forward().dot(to_sun(sky)).max(0.0).powi(8) * 0.45;
    match pitch < 0.0 {
        true => horizon.mix(&zenith.darker(0.01), (-pitch / 45.0).min(1.0).sqrt() * 0.85),
        false => horizon.mix(&zenith, (pitch / 55.0).min(1.0).powf(0.6)).mix(&colour(sky.sun), glare),
    }
}

fn quad(soup: &mut Soup, corners: [(Vec3, Paint); 4]) {
    for half in [[0, 1, 2], [0, 2, 3]] {
        soup.shaded(half.map(|at| corners[at].0), half.map(|at| corners[at].1));
    }
}

fn gradient(soup: &mut Soup, sky: &Sky) {
    for (band, slice) in PITCHES.windows(2).flat_map(|band| (0..SLICES).map(move |slice| (band, slice))) {
        let corner = |(along, up): (u32, usize)| {
            let yaw = 360.0 * (slice + along) as f32 / SLICES as f32;
            (towards(yaw, band[up], 0), glow(air(sky, yaw, band[up])))
        };
        quad(soup, [(0, 0), (1, 0), (1, 1), (0, 1)].map(corner));
    }
}

fn sun(soup: &mut Soup, sky: &Sky) {
    let halo = air(sky, sky.sun_yaw, sky.sun_pitch).mix(&colour(sky.sun), 0.4);
    for (layer, size, tint) in [(1, 0.095, halo), (2, 0.06, colour(sky.sun).lighter(0.2))] {
        soup.disc(towards(sky.sun_yaw, sky.sun_pitch, layer), -to_sun(sky), RADIUS * size, [glow(tint); 2]);
    }
}

fn stars(soup: &mut Soup, sky: &Sky) {
    for star in 0..sky.stars {
        let yaw = chance(1, star) * 360.0;
        let pitch = (0.2 + chance(2, star) * 0.8).asin().to_degrees();
        let tint =
            air(sky, yaw, pitch).mix(&Color::WHITE, (pitch / 50.0).min(1.0) * (0.3 + chance(3, star) * 0.6));
        soup.gem(towards(yaw, pitch, 1), RADIUS * 0.0028, glow(tint));
    }
}

/// Each is a few flat streaks, lit from below.
fn clouds(soup: &mut Soup, sky: &Sky) {
    for (cloud, streak) in (0..sky.clouds).flat_map(|cloud| (0..4).map(move |streak| (cloud, streak))) {
        let own = |seed| chance(seed, cloud * 4 + streak);
        let pitch = 7.0 + chance(5, cloud).powi(2) * 26.0 + streak as f32 * 0.7;
        let yaw = chance(4, cloud) * 360.0 + own(6) * 9.0;
        let half = (4.0 + own(7) * 7.0) * (1.0 - streak as f32 * 0.17);
        let behind = air(sky, yaw, pitch);
        let belly = glow(behind.mix(&colour(sky.sun), 0.42));
        let top = glow(behind.mix(&colour(sky.horizon), 0.5));
        let corner =
            |across: f32, up: f32, paint| (towards(yaw + across * half, pitch + up, 3 + streak % 2), paint);
        quad(
            soup,
            [
                corner(-1.0, 0.0, belly),
                corner(1.0, 0.0, belly),
                corner(0.6, 1.1, top),
                corner(-0.5, 1.1, top),
            ],
        );
    }
}

/// Three ranges, each darker than the one behind, that sink into the haze.
fn mountains(soup: &mut Soup, sky: &Sky) {
    for (range, peak) in (0..3).flat_map(|range| (0..PEAKS).map(move |peak| (range, peak))) {
        let nearness = range as f32 / 2.0;
        let corner = |(along, is_top): (u32, bool)| {
            let peak = (peak + along) % PEAKS;
            let seed = 10 + u64::from(range);
            let swell = chance(seed, peak / 6)
                .lerp(chance(seed, (peak / 6 + 1) % (PEAKS / 6)), (peak % 6) as f32 / 6.0);
            let crest =
                (swell * 5.0 + chance(seed + 5, peak) * 1.3) * (1.0 - nearness * 0.35) - nearness * 4.5 + 0.5;
            let yaw = 360.0 * peak as f32 / PEAKS as f32;
            let foot = -5.0 - nearness * 9.0;
            let rock = colour(sky.horizon).mix(&colour(sky.zenith), 0.35 + nearness * 0.33);
            match is_top {
                true => (towards(yaw, crest, 5 + range), glow(rock)),
                false => (towards(yaw, foot, 5 + range), glow(air(sky, yaw, foot))),
            }
        };
        quad(soup, [(0, false), (1, false), (1, true), (0, true)].map(corner));
    }
}
