//! The level's blocks as one mesh, and the sky round it.

use super::material::{Crunch, Finishes};
use super::soup::{Soup, glow, lit};
use crate::canvas::WorldCamera;
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::Level;
use rookery_sim::math::Heading;
use std::sync::Arc;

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
pub struct Scenery;

#[derive(Component)]
pub struct Sky;

/// A block that can slide or break, by its index in the level.
#[derive(Component)]
pub struct Loose(usize);

pub fn rebuild(
    mut commands: Commands,
    live: Res<Live>,
    old: Query<Entity, With<Scenery>>,
    finishes: Res<Finishes>,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<Arc<Level>>>,
) {
    if built.replace(live.level.clone()).is_some_and(|built| Arc::ptr_eq(&built, &live.level)) {
        return;
    }
    old.iter().for_each(|entity| commands.entity(entity).despawn());
    let mut soup = Soup::default();
    for (index, block) in live.level.geometry.values().enumerate() {
        let mut own = Soup::default();
        let into = if block.can_change() { &mut own } else { &mut soup };
        into.solid(&rookery_sim::terrain::triangles(block), lit(super::colour(block.colour)));
        if block.can_change() {
            commands.spawn((
                Scenery,
                Loose(index),
                Mesh3d(meshes.add(own.into_mesh())),
                MeshMaterial3d(finishes.loose[0].clone()),
            ));
        }
    }
    commands.spawn((Scenery, Mesh3d(meshes.add(soup.into_mesh())), MeshMaterial3d(finishes.level.clone())));
    commands.spawn((Scenery, Sky, Mesh3d(meshes.add(sky())), MeshMaterial3d(finishes.clear.clone())));
}

pub fn place_blocks(
    live: Res<Live>,
    finishes: Res<Finishes>,
    mut blocks: Query<(&Loose, &mut Transform, &mut Visibility, &mut MeshMaterial3d<Crunch>)>,
) {
    let picture = &live.picture;
    for (Loose(index), mut pose, mut visibility, mut finish) in &mut blocks {
        let [before, now] = [&picture.earlier, &picture.frame]
            .map(|frame| frame.blocks.iter().find(|block| block.index == *index));
        visibility.set_if_neq(if now.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some((before, now)) = before.or(now).zip(now) {
            pose.translation = before.offset.lerp(now.offset, picture.blend());
            let wear = ((1.0 - now.soundness) * (finishes.loose.len() - 1) as f32).ceil() as usize;
            finish.set_if_neq(MeshMaterial3d(finishes.loose[wear].clone()));
        }
    }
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

pub fn centre_sky(
    camera: Single<&Transform, With<WorldCamera>>,
    mut sky: Single<&mut Transform, (With<Sky>, Without<WorldCamera>)>,
) {
    sky.translation = camera.translation;
}
