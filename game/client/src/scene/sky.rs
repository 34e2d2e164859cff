//! The sky round the level.

use super::material::Finishes;
use super::soup::{Soup, glow};
use crate::canvas::WorldCamera;
use bevy::prelude::*;
use rookery_sim::math::Heading;

const SKY_RADIUS: f32 = 15_000.0;
const SKY_SLICES: u32 = 16;
/// A dusk sky, by pitch. It is dim so that every kind's colour stands out against it.
const SKY: [(f32, Color); 6] = [
    (-90.0, Color::srgb(0.10, 0.11, 0.17)),
    (-10.0, Color::srgb(0.27, 0.29, 0.39)),
    (0.0, Color::srgb(0.52, 0.47, 0.55)),
    (9.0, Color::srgb(0.31, 0.35, 0.52)),
    (32.0, Color::srgb(0.15, 0.20, 0.38)),
    (90.0, Color::srgb(0.06, 0.08, 0.20)),
];

#[derive(Component)]
pub struct Sky;

pub fn set_up(mut commands: Commands, finishes: Res<Finishes>, mut meshes: ResMut<Assets<Mesh>>) {
    commands.spawn((Sky, Mesh3d(meshes.add(sky())), MeshMaterial3d(finishes.clear.clone())));
}

fn sky() -> Mesh {
    let mut soup = Soup::default();
    for (band, slice) in SKY.windows(2).flat_map(|band| (0..SKY_SLICES).map(move |slice| (band, slice))) {
        let corner = |pitch, slice| {
            Heading { yaw: 360.0 * slice as f32 / SKY_SLICES as f32, pitch }.forward() * SKY_RADIUS
        };
        let [(low, low_paint), (high, high_paint)] =
            [band[0], band[1]].map(|(pitch, colour)| (pitch, glow(colour)));
        soup.shaded(
            [corner(low, slice + 1), corner(low, slice), corner(high, slice)],
            [low_paint, low_paint, high_paint],
        );
        soup.shaded(
            [corner(low, slice + 1), corner(high, slice), corner(high, slice + 1)],
            [low_paint, high_paint, high_paint],
        );
    }
    soup.into_mesh()
}

pub fn centre(
    camera: Single<&Transform, With<WorldCamera>>,
    mut sky: Single<&mut Transform, (With<Sky>, Without<WorldCamera>)>,
) {
    sky.translation = camera.translation;
}
