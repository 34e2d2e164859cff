//! The level's triangles, a mesh for each way that they are covered.

use super::covers::Covers;
use super::material::{Crunch, Finish, Pass};
use super::soup::{Soup, glow, lit};
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::Level;
use rookery_content::level::{Batch, Cover};
use rookery_space::{Hinge, Triangle};
use std::collections::BTreeMap;
use std::sync::Arc;

/// How pale a block is when it is about to break.
const WORN: f32 = 0.25;
/// The most triangles in a batch that is drawn whole, and the side of the squares of any other.
const UNCUT: usize = 12_000;
const SQUARE: f32 = 96.0;

#[derive(Component)]
pub struct Scenery;

/// A block that can move or break, by its index in the level.
#[derive(Component)]
pub struct Loose(usize);

/// In metres, as seen along the axis that the triangle faces most.
pub fn projected(triangle: &Triangle) -> [Vec2; 3] {
    triangle.0.map(|at| match (triangle.normal().abs() * Vec3::new(1.0, 1.2, 1.0)).max_position() {
        0 => Vec2::new(at.z, -at.y),
        1 => at.xz(),
        _ => Vec2::new(at.x, -at.y),
    })
}

/// A large batch is cut into squares, so that those out of view cost nothing.
fn meshes_of(batch: &Batch, glows: bool) -> impl Iterator<Item = Mesh> {
    let mut squares = BTreeMap::<[i32; 2], Vec<usize>>::new();
    for (index, triangle) in batch.triangles.iter().enumerate() {
        let square = if batch.triangles.len() > UNCUT {
            (triangle.0[0].xz() / SQUARE).floor().as_ivec2()
        } else {
            IVec2::ZERO
        };
        squares.entry(square.into()).or_default().push(index);
    }
    squares.into_values().map(move |indices| {
        let mut soup = Soup::default();
        for &index in &indices {
            let paint =
                |colour| (if glows { glow } else { lit })(LinearRgba::from_f32_array_no_alpha(colour).into());
            soup.shaded(batch.triangles[index].0, batch.colours[index].map(paint));
        }
        match batch.cover {
            Cover::Plain => soup.into_mesh(),
            Cover::Texture(_) => {
                soup.into_mesh_with(indices.iter().flat_map(|index| projected(&batch.triangles[*index])))
            }
            Cover::Image(..) => soup.into_mesh_with(indices.iter().flat_map(|index| batch.uvs[*index])),
        }
    })
}

pub fn rebuild(
    mut commands: Commands,
    live: Res<Live>,
    old: Query<Entity, With<Scenery>>,
    mut covers: Covers,
    mut meshes: ResMut<Assets<Mesh>>,
    mut built: Local<Option<(Arc<Level>, Vec<bool>)>>,
) {
    let level = live.picture.stack.level();
    covers.follow(&live.picture.stack);
    let glows = |batch: &Batch| matches!(&batch.cover, Cover::Texture(name) if live.tuning().textures.get(name).is_some_and(|it| it.glows));
    let wanted = Some((level.clone(), level.batches.iter().map(glows).collect()));
    if std::mem::replace(&mut *built, wanted) == *built {
        return;
    }
    for entity in &old {
        commands.entity(entity).despawn();
    }
    for batch in &level.batches {
        // Panels are fixed in the world, and would swim over a block that slides. Trees have none.
        let has_panels = batch.cover == Cover::Plain && batch.loose.is_none() && level.landscape.is_none();
        let finish = Finish {
            panels: has_panels.into(),
            fog: 1.0,
            is_in_place: batch.loose.is_none(),
            pass: if batch.is_two_sided { Pass::TwoSided } else { Pass::Solid },
        };
        let material = covers.material(&batch.cover, finish);
        for mesh in meshes_of(batch, glows(batch)) {
            let mut entity =
                commands.spawn((Scenery, Mesh3d(meshes.add(mesh)), MeshMaterial3d(material.clone())));
            if let Some(index) = batch.loose {
                entity.insert(Loose(index));
            }
        }
    }
}

pub fn place_blocks(
    live: Res<Live>,
    mut materials: ResMut<Assets<Crunch>>,
    mut blocks: Query<(&Loose, &mut Transform, &mut Visibility, &MeshMaterial3d<Crunch>)>,
) {
    let picture = &live.picture;
    for (Loose(index), mut pose, mut visibility, material) in &mut blocks {
        let [before, now] = [&picture.earlier, &picture.frame]
            .map(|frame| frame.blocks.iter().find(|block| block.index == *index));
        visibility.set_if_neq(if now.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        let Some((before, now)) = before.or(now).zip(now) else { continue };
        let turned = now.hinge.map(|hinge| Hinge {
            turn: before.hinge.map_or(Vec3::ZERO, |it| it.turn).lerp(hinge.turn, picture.blend()),
            ..hinge
        });
        let (_, rotation, shift) =
            turned.map(|hinge| hinge.pose()).unwrap_or_default().to_scale_rotation_translation();
        pose.translation = before.offset.lerp(now.offset, picture.blend()) + shift;
        pose.rotation = rotation;
        let flash = (1.0 - now.soundness) * WORN;
        if materials.get(material).is_some_and(|material| material.finish.z != flash)
            && let Some(mut material) = materials.get_mut(material)
        {
            material.finish.z = flash;
        }
    }
}
