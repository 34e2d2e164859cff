//! Loose boxes, each of its own size, and covered as the block was that it broke from.

use super::covers::Covers;
use super::level::projected;
use super::material::{Crunch, Finish, Pass};
use super::soup::{Soup, glow, lit};
use crate::live::Live;
use bevy::prelude::*;
use rookery_content::level::Cover;
use rookery_content::tuning::Model;
use rookery_sim::Id;
use rookery_sim::view::{BodyView, Bulk};
use rookery_space::Cuboid;
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Heap {
    /// With the half of its size, since a rewind can give an id to another piece.
    entities: BTreeMap<Id, (Entity, Vec3)>,
    /// By the texture's name.
    materials: BTreeMap<Option<String>, Handle<Crunch>>,
}

#[derive(Component)]
pub struct Piece;

pub fn is_a_box(body: &BodyView) -> bool {
    body.look.model == Model::Rubble && body.bulk.is_some()
}

fn texture_of(live: &Live, bulk: Bulk) -> Option<&String> {
    live.picture.stack.level().geometry.get_index(bulk.block?)?.1.texture.as_ref()
}

fn mesh(body: &BodyView, half: Vec3, glows: bool) -> Mesh {
    let faces = Cuboid::upright(Vec3::ZERO, half * 2.0).triangles();
    let mut soup = Soup::default();
    soup.solid(&faces, (if glows { glow } else { lit })(super::colour(body.look.colour)));
    let shift = super::scatter(body.id.0.into(), 0).xy() * 20.0;
    soup.into_mesh_with(faces.iter().flat_map(projected).map(|place| place + shift))
}

pub fn sync(
    mut commands: Commands,
    live: Res<Live>,
    mut covers: Covers,
    mut meshes: ResMut<Assets<Mesh>>,
    mut drawn: Query<&mut Transform, With<Piece>>,
    mut heap: Local<Heap>,
) {
    let mut leaving = std::mem::take(&mut heap.entities);
    for body in live.bodies.iter().filter(|body| is_a_box(body)) {
        let Some((bulk, shape)) = body.bulk.zip(body.cuboid()) else { continue };
        let pose = Transform::from_translation(shape.centre).with_rotation(shape.rotation);
        let entity = match leaving.get(&body.id).filter(|(_, half)| *half == bulk.half) {
            Some(&(entity, _)) => {
                leaving.remove(&body.id);
                if let Ok(mut old) = drawn.get_mut(entity) {
                    old.set_if_neq(pose);
                }
                entity
            }
            None => {
                let texture = texture_of(&live, bulk);
                let glows =
                    texture.and_then(|name| live.tuning().textures.get(name)).is_some_and(|it| it.glows);
                let material = heap.materials.entry(texture.cloned()).or_insert_with(|| {
                    let finish = Finish { panels: 0.0, fog: 1.0, is_in_place: false, pass: Pass::Solid };
                    covers.material(&texture.cloned().map_or(Cover::Plain, Cover::Texture), finish)
                });
                let mesh = Mesh3d(meshes.add(mesh(body, bulk.half, glows)));
                commands.spawn((Piece, pose, mesh, MeshMaterial3d(material.clone()))).id()
            }
        };
        heap.entities.insert(body.id, (entity, bulk.half));
    }
    for (entity, _) in leaving.into_values() {
        commands.entity(entity).despawn();
    }
}
