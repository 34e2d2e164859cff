//! The game's one material. It is small because a software rasteriser pays for every line of it.

use super::lighting::Lighting;
use bevy::asset::embedded_asset;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::shader::ShaderRef;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    // The render device is there only once every plugin has finished.
    let set_up = |world: &mut World| {
        world.init_resource::<Lighting>();
        world.init_resource::<Finishes>();
    };
    app.add_plugins(MaterialPlugin::<Crunch>::default()).add_systems(PreStartup, set_up);
}

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Pass)]
pub struct Crunch {
    /// How much of a panel pattern, of fog, and of a white flash, and the image's repeats to a unit of UV.
    #[uniform(0)]
    pub finish: Vec4,
    /// Used on a mesh that has UVs.
    #[texture(1)]
    #[sampler(2)]
    image: Option<Handle<Image>>,
    #[storage(3, read_only, buffer)]
    lighting: Buffer,
    #[texture(4, sample_type = "float", filterable = false)]
    shadows: Handle<Image>,
    pass: Pass,
}

#[derive(Clone, Copy)]
pub struct Finish {
    pub panels: f32,
    pub fog: f32,
    pub pass: Pass,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Pass {
    Solid,
    TwoSided,
    /// Its colours as they are.
    Sky,
    /// Only some of its pixels, by its vertices' alpha.
    Veil,
    /// Only where something is in front of it.
    XRay,
}

impl From<&Crunch> for Pass {
    fn from(material: &Crunch) -> Self {
        material.pass
    }
}

impl Crunch {
    pub fn of(Finish { panels, fog, pass }: Finish, lighting: &Lighting) -> Self {
        let (shadows, lighting) = (lighting.shadows.clone(), lighting.buffer.clone());
        Self { finish: Vec4::new(panels, fog, 0.0, 1.0), image: None, lighting, shadows, pass }
    }

    pub fn cover_with(&mut self, image: Handle<Image>, repeat: f32) {
        (self.image, self.finish.w) = (Some(image), 1.0 / repeat);
    }
}

impl Material for Crunch {
    fn fragment_shader() -> ShaderRef {
        "embedded://rookery_game/scene/material.wgsl".into()
    }

    /// Blending puts it after all that is solid.
    fn alpha_mode(&self) -> AlphaMode {
        if matches!(self.pass, Pass::XRay | Pass::Veil | Pass::Sky) {
            AlphaMode::Blend
        } else {
            AlphaMode::Opaque
        }
    }

    fn specialize(
        _: &MaterialPipeline,
        descriptor: &mut RenderPipelineDescriptor,
        _: &MeshVertexBufferLayoutRef,
        key: MaterialPipelineKey<Self>,
    ) -> Result<(), SpecializedMeshPipelineError> {
        let pass = key.bind_group_data;
        descriptor.primitive.cull_mode.take_if(|_| !matches!(pass, Pass::Solid | Pass::XRay));
        let (Some(fragment), Some(depth)) = (&mut descriptor.fragment, &mut descriptor.depth_stencil) else {
            return Ok(());
        };
        // Alpha holds depth, so nothing is ever blended.
        fragment.targets.iter_mut().flatten().for_each(|target| target.blend = None);
        depth.depth_write_enabled = Some(pass != Pass::XRay);
        match pass {
            Pass::Solid | Pass::TwoSided => {}
            Pass::Sky => fragment.shader_defs.push("SKY".into()),
            Pass::Veil => fragment.shader_defs.push("VEIL".into()),
            Pass::XRay => {
                fragment.shader_defs.push("X_RAY".into());
                depth.depth_compare = Some(CompareFunction::Less);
            }
        }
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
    pub sky: Handle<Crunch>,
    pub veil: Handle<Crunch>,
    pub x_ray: Handle<Crunch>,
}

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let mut add = |pass, flash| {
            let plain = Crunch::of(Finish { panels: 0.0, fog: 0.0, pass }, world.resource());
            world.add_asset(Crunch { finish: Vec4::Z * flash, ..plain })
        };
        Self {
            clear: add(Pass::Solid, 0.0),
            flash: add(Pass::Solid, 0.8),
            sky: add(Pass::Sky, 0.0),
            veil: add(Pass::Veil, 0.0),
            x_ray: add(Pass::XRay, 0.0),
        }
    }
}
