//! A painted sheet that hangs in the world, in front of all else.

use super::lighting::Lighting;
use super::material::{Crunch, Finish, Pass};
use crate::canvas::picture_of;
use bevy::camera::visibility::RenderLayers;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::prelude::*;
use rookery_front::Sheet;

type Hung = (Entity, Handle<Image>, Handle<Crunch>);

#[derive(SystemParam)]
pub struct Signboard<'w, 's> {
    commands: Commands<'w, 's>,
    lighting: Res<'w, Lighting>,
    meshes: ResMut<'w, Assets<Mesh>>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<Crunch>>,
    hung: Local<'s, Option<Hung>>,
}

impl Signboard<'_, '_> {
    /// `pose` places a unit square.
    pub fn show(&mut self, sheet: &Sheet, pose: Transform, seen_by: RenderLayers) {
        let (entity, image, material) = self.hung.get_or_insert_with(|| {
            let finish = Finish { panels: 0.0, fog: 0.0, pass: Pass::Sign, is_in_place: false };
            let material = self.materials.add(Crunch::of(finish, &self.lighting));
            let square = Rectangle::default()
                .mesh()
                .build()
                .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, vec![[1.0; 4]; 4]);
            let entity = self.commands.spawn((
                Mesh3d(self.meshes.add(square)),
                MeshMaterial3d(material.clone()),
                seen_by,
            ));
            (entity.id(), self.images.reserve_handle(), material)
        });
        self.images.insert(&*image, Image { sampler: ImageSampler::linear(), ..picture_of(sheet) }).ok();
        if let Some(mut it) = self.materials.get_mut(&*material) {
            it.cover_with(image.clone(), 1.0);
        }
        self.commands.entity(*entity).insert(pose);
    }
}
