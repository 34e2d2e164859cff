//! The game's one material. It is small because a software rasteriser pays for every line of it.

use super::lighting::Lighting;
use crate::Phase;
use crate::live::Player;
use bevy::asset::{embedded_asset, load_internal_asset, uuid_handle};
use bevy::ecs::system::SystemParamItem;
use bevy::mesh::MeshVertexBufferLayoutRef;
use bevy::pbr::{MaterialPipeline, MaterialPipelineKey};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderDevice;
use bevy::shader::ShaderRef;
use rookery_content::profile::Quality;

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "material.wgsl");
    load_internal_asset!(app, IN_PLACE_SHADER, "in_place.wgsl", Shader::from_wgsl);
    // The render device is there only once every plugin has finished.
    let set_up = |world: &mut World| {
        world.init_resource::<Lighting>();
        world.init_resource::<Finishes>();
    };
    app.add_plugins(MaterialPlugin::<Crunch>::default())
        .add_systems(PreStartup, set_up)
        .add_systems(Update, follow_the_quality.after(Phase::Draw));
}

const LIGHTING_BINDING: u32 = 4;
const IN_PLACE_SHADER: Handle<Shader> = uuid_handle!("5d0c6e2a-91f4-4b37-a8c1-7e3b2f64d905");

#[derive(Asset, TypePath, Clone, Deref, DerefMut)]
pub struct Crunch {
    #[deref]
    surface: Surface,
    lighting: Buffer,
    variant: Variant,
}

#[derive(AsBindGroup, Clone)]
pub struct Surface {
    /// How much of a panel pattern, of fog, and of a white flash, and the image's repeats to a unit of UV.
    #[uniform(0)]
    pub finish: Vec4,
    /// Used on a mesh that has UVs.
    #[texture(1)]
    #[sampler(2)]
    image: Option<Handle<Image>>,
    #[texture(3, sample_type = "float", filterable = false)]
    shadows: Handle<Image>,
    #[texture(5, dimension = "3d", sample_type = "float", filterable = false)]
    lamplight: Handle<Image>,
}

/// Each has its own shader, since a software rasteriser runs both sides of every `if`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Variant {
    pass: Pass,
    has_panels: bool,
    is_in_place: bool,
    is_rich: bool,
    /// The level has light and dark.
    is_dark: bool,
}

/// By hand, since the derive can share a buffer only as storage, which is far slower to read in software.
impl AsBindGroup for Crunch {
    type Data = Variant;
    type Param = <Surface as AsBindGroup>::Param;

    fn label() -> &'static str {
        "crunch"
    }

    fn bind_group_data(&self) -> Variant {
        self.variant
    }

    fn unprepared_bind_group(
        &self,
        layout: &BindGroupLayout,
        device: &RenderDevice,
        param: &mut SystemParamItem<'_, '_, Self::Param>,
        force_no_bindless: bool,
    ) -> Result<UnpreparedBindGroup, AsBindGroupError> {
        let mut group = self.surface.unprepared_bind_group(layout, device, param, force_no_bindless)?;
        group.bindings.push((LIGHTING_BINDING, OwnedBindingResource::Buffer(self.lighting.clone())));
        Ok(group)
    }

    fn bind_group_layout_entries(
        device: &RenderDevice,
        force_no_bindless: bool,
    ) -> Vec<BindGroupLayoutEntry> {
        let lighting =
            binding_types::uniform_buffer_sized(false, None).build(LIGHTING_BINDING, ShaderStages::FRAGMENT);
        Surface::bind_group_layout_entries(device, force_no_bindless).into_iter().chain([lighting]).collect()
    }
}

fn follow_the_quality(
    player: Res<Player>,
    live: Res<crate::live::Live>,
    mut materials: ResMut<Assets<Crunch>>,
) {
    let is_rich = player.options().quality > Quality::Low;
    let is_dark = live.tuning().lighting.ambient < 1.0;
    let stale =
        materials.iter().filter(|(_, it)| (it.variant.is_rich, it.variant.is_dark) != (is_rich, is_dark));
    for id in Vec::from_iter(stale.map(|it| it.0)) {
        if let Some(mut material) = materials.get_mut(id) {
            material.variant = Variant { is_rich, is_dark, ..material.variant };
        }
    }
}

#[derive(Clone, Copy)]
pub struct Finish {
    pub panels: f32,
    pub fog: f32,
    pub pass: Pass,
    /// Its meshes never have a transform.
    pub is_in_place: bool,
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
    /// Its image as it is, over all else.
    Sign,
}

impl Crunch {
    pub fn of(Finish { panels, fog, pass, is_in_place }: Finish, lighting: &Lighting) -> Self {
        let surface = Surface {
            finish: Vec4::new(panels, fog, 0.0, 1.0),
            image: None,
            shadows: lighting.shadows.clone(),
            lamplight: lighting.lamplight.clone(),
        };
        Self {
            surface,
            lighting: lighting.buffer.clone(),
            variant: Variant { pass, has_panels: panels > 0.0, is_in_place, is_rich: false, is_dark: false },
        }
    }

    pub fn cover_with(&mut self, image: Handle<Image>, repeat: f32) {
        self.image = Some(image);
        self.finish.w = 1.0 / repeat;
    }
}

impl Material for Crunch {
    fn fragment_shader() -> ShaderRef {
        "embedded://rookery_game/scene/material.wgsl".into()
    }

    /// Blending puts it after all that is solid.
    fn alpha_mode(&self) -> AlphaMode {
        if matches!(self.variant.pass, Pass::XRay | Pass::Veil | Pass::Sky | Pass::Sign) {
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
        let Variant { pass, has_panels, is_in_place, is_rich, is_dark } = key.bind_group_data;
        if is_in_place {
            descriptor.vertex.shader = IN_PLACE_SHADER;
        }
        descriptor.primitive.cull_mode.take_if(|_| !matches!(pass, Pass::Solid | Pass::XRay));
        let (Some(fragment), Some(depth)) = (&mut descriptor.fragment, &mut descriptor.depth_stencil) else {
            return Ok(());
        };
        // Alpha holds depth, so nothing is ever blended.
        for target in fragment.targets.iter_mut().flatten() {
            target.blend = None;
        }
        depth.depth_write_enabled = Some(pass != Pass::XRay);
        fragment.shader_defs.extend(
            [("PANELS", has_panels), ("RICH", is_rich), ("DARK", is_dark)]
                .iter()
                .filter(|it| it.1)
                .map(|it| it.0.into()),
        );
        match pass {
            Pass::Solid | Pass::TwoSided => {}
            Pass::Sky => fragment.shader_defs.push("SKY".into()),
            Pass::Veil => fragment.shader_defs.push("VEIL".into()),
            Pass::Sign => {
                fragment.shader_defs.push("SIGN".into());
                depth.depth_compare = Some(CompareFunction::Always);
            }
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
    pub in_place: Handle<Crunch>,
    pub flash: Handle<Crunch>,
    pub sky: Handle<Crunch>,
    pub veil: Handle<Crunch>,
    pub x_ray: Handle<Crunch>,
}

impl FromWorld for Finishes {
    fn from_world(world: &mut World) -> Self {
        let mut add = |pass, flash, is_in_place| {
            let mut material =
                Crunch::of(Finish { panels: 0.0, fog: 0.0, pass, is_in_place }, world.resource());
            material.finish.z = flash;
            world.add_asset(material)
        };
        Self {
            clear: add(Pass::Solid, 0.0, false),
            in_place: add(Pass::Solid, 0.0, true),
            flash: add(Pass::Solid, 0.8, false),
            sky: add(Pass::Sky, 0.0, false),
            veil: add(Pass::Veil, 0.0, true),
            x_ray: add(Pass::XRay, 0.0, false),
        }
    }
}
