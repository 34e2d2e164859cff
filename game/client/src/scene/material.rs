//! The game's one material. It is small because a software rasteriser pays for every line of it.

use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::{AsBindGroup, RenderPipelineDescriptor, SpecializedMeshPipelineError};
use bevy::shader::ShaderRef;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    app.add_plugins(MaterialPlugin::<Crunch>::default()).init_resource::<Finishes>();
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Sides)]
pub struct Crunch {
    /// How much of a panel pattern, of fog, and of a white flash, and the image's repeats to a unit of UV.
    #[uniform(0)]
    pub finish: Vec4,
    /// Used on a mesh that has UVs.
    #[texture(1)]
    #[sampler(2)]
    image: Option<Handle<Image>>,
    is_two_sided: bool,
}

#[derive(Clone, Copy)]
pub struct Finish {
    pub panels: f32,
    pub fog: f32,
    pub is_two_sided: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Sides(bool);

impl From<&Crunch> for Sides {
    fn from(material: &Crunch) -> Self {
        Self(material.is_two_sided)
    }
}

impl Crunch {
    pub fn of(Finish { panels, fog, is_two_sided }: Finish) -> Self {
        Self { finish: Vec4::new(panels, fog, 0.0, 1.0), image: None, is_two_sided }
    }

    pub fn cover_with(&mut self, image: Handle<Image>, repeat: f32) {
        (self.image, self.finish.w) = (Some(image), 1.0 / repeat);
    }
}

impl Material for Crunch {
    fn fragment_shader() -> ShaderRef {
        "embedded://rookery_game/scene/material.wgsl".into()
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        descriptor.primitive.cull_mode.take_if(|_| key.bind_group_data.0);
        Ok(())
    }

    fn enable_prepass() -> bool {
        false
    }

    fn enable_shadows() -> bool {
        false
    }
}

#[derive(Resource)]
pub struct Finishes {
    /// No fog, so that agents and shots read at any distance.
    pub clear: Handle<Crunch>,
    pub flash: Handle<Crunch>,
}

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let mut add =
            |flash| world.add_asset(Crunch { finish: Vec4::Z * flash, image: None, is_two_sided: false });
        Self { clear: add(0.0), flash: add(0.8) }
    }
}
