//! Every shot in one instanced draw. Each of the frame's columns is a vertex buffer as it stands.

use crate::live::Live;
use bevy::asset::embedded_asset;
use bevy::core_pipeline::core_3d::{CORE_3D_DEPTH_FORMAT, Transparent3d, TransparentSortingInfo3d};
use bevy::ecs::entity::EntityHashMap;
use bevy::ecs::system::SystemParamItem;
use bevy::ecs::system::lifetimeless::SRes;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_phase::*;
use bevy::render::render_resource::binding_types::uniform_buffer;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::view::ExtractedView;
use bevy::render::{Extract, Render, RenderApp, RenderStartup, RenderSystems};
use bytemuck::cast_slice;
use rookery_sim::view::Frame;
use std::sync::Arc;

/// Positions, velocities, radii and colours.
const COLUMNS: [VertexFormat; 4] =
    [VertexFormat::Float32x3, VertexFormat::Float32x3, VertexFormat::Float32, VertexFormat::Unorm8x4];

pub fn plugin(app: &mut App) {
    embedded_asset!(app, "shots.wgsl");
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        render_app
            .add_render_command::<Transparent3d, (SetItemPipeline, DrawShots)>()
            .add_systems(RenderStartup, set_up)
            .add_systems(ExtractSchedule, extract)
            .add_systems(Render, queue.in_set(RenderSystems::Queue));
    }
}

#[derive(Clone, Default, ShaderType)]
struct Lens {
    clip_from_world: Mat4,
    eye: Vec3,
    lag: f32,
}

#[derive(Resource)]
struct Batch {
    pipeline: CachedRenderPipelineId,
    layout: BindGroupLayout,
    lag: f32,
    /// For each view, of which a headset has several.
    lenses: EntityHashMap<(UniformBuffer<Lens>, BindGroup)>,
    /// They only grow.
    columns: Vec<Buffer>,
    frame: Arc<Frame>,
}

fn set_up(mut commands: Commands, assets: Res<AssetServer>, cache: Res<PipelineCache>) {
    let entries = BindGroupLayoutEntries::single(ShaderStages::VERTEX, uniform_buffer::<Lens>(false));
    let layout = BindGroupLayoutDescriptor::new("shots", &entries);
    let shader = assets.load("embedded://rookery_game/scene/shots.wgsl");
    let buffers = (0..).zip(COLUMNS).map(|(location, format)| {
        VertexBufferLayout::from_vertex_formats(VertexStepMode::Instance, [format])
            .offset_locations_by(location)
    });
    let pipeline = cache.queue_render_pipeline(RenderPipelineDescriptor {
        layout: vec![layout.clone()],
        vertex: VertexState { shader: shader.clone(), buffers: buffers.collect(), ..default() },
        fragment: Some(FragmentState {
            shader,
            targets: vec![Some(crate::canvas::FORMAT.into())],
            ..default()
        }),
        primitive: PrimitiveState { topology: PrimitiveTopology::TriangleStrip, ..default() },
        depth_stencil: Some(DepthStencilState {
            format: CORE_3D_DEPTH_FORMAT,
            depth_write_enabled: Some(true),
            depth_compare: Some(CompareFunction::GreaterEqual),
            stencil: default(),
            bias: default(),
        }),
        ..default()
    });
    let layout = cache.get_bind_group_layout(&layout);
    commands.insert_resource(Batch {
        pipeline,
        layout,
        lag: 0.0,
        lenses: default(),
        columns: Vec::new(),
        frame: default(),
    });
}

fn extract(live: Extract<Res<Live>>, batch: Option<ResMut<Batch>>) {
    if let Some(mut batch) = batch {
        batch.frame = live.picture.frame.clone();
        batch.lag = live.lag;
    }
}

fn queue(
    mut batch: ResMut<Batch>,
    mut phases: ResMut<ViewSortedRenderPhases<Transparent3d>>,
    views: Query<(Entity, &ExtractedView)>,
    draw_functions: Res<DrawFunctions<Transparent3d>>,
    (device, queue): (Res<RenderDevice>, Res<RenderQueue>),
) {
    let Batch { pipeline, layout, lag, lenses, columns, frame } = &mut *batch;
    let shots = &frame.shots;
    if shots.positions.is_empty() {
        return;
    }
    let data: [&[u8]; 4] = [
        cast_slice(&shots.positions),
        cast_slice(&shots.velocities),
        cast_slice(&shots.radii),
        cast_slice(&shots.colours),
    ];
    if columns.first().is_none_or(|buffer| buffer.size() < data[0].len() as u64) {
        let room = shots.positions.len().next_power_of_two() as u64;
        let usage = BufferUsages::VERTEX | BufferUsages::COPY_DST;
        let sized = |format: VertexFormat| BufferDescriptor {
            label: None,
            size: room * format.size(),
            usage,
            mapped_at_creation: false,
        };
        *columns = COLUMNS.map(|format| device.create_buffer(&sized(format))).into();
    }
    for (buffer, bytes) in columns.iter().zip(data) {
        queue.write_buffer(buffer, 0, bytes);
    }

    for (entity, view) in &views {
        let Some(phase) = phases.get_mut(&view.retained_view_entity) else { continue };
        let (lens, _) = lenses.entry(entity).or_insert_with(|| {
            let mut lens = UniformBuffer::<Lens>::default();
            lens.write_buffer(&device, &queue);
            let bindings = device.create_bind_group("shots", layout, &BindGroupEntries::single(&lens));
            (lens, bindings)
        });
        let clip_from_world = view.clip_from_view * view.world_from_view.to_matrix().inverse();
        lens.set(Lens { clip_from_world, eye: view.world_from_view.translation(), lag: *lag });
        lens.write_buffer(&device, &queue);
        phase.add_transient(Transparent3d {
            sorting_info: TransparentSortingInfo3d::AlwaysOnTop,
            entity: (entity, view.retained_view_entity.main_entity),
            pipeline: *pipeline,
            draw_function: draw_functions.read().id::<(SetItemPipeline, DrawShots)>(),
            distance: 0.0,
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: false,
        });
    }
}

struct DrawShots;

impl<P: PhaseItem> RenderCommand<P> for DrawShots {
    type Param = SRes<Batch>;
    type ViewQuery = ();
    type ItemQuery = ();

    fn render<'w>(
        item: &P,
        _: (),
        _: Option<()>,
        batch: SystemParamItem<'w, '_, Self::Param>,
        pass: &mut TrackedRenderPass<'w>,
    ) -> RenderCommandResult {
        let batch = batch.into_inner();
        let Some((_, bindings)) = batch.lenses.get(&item.entity()) else { return RenderCommandResult::Skip };
        pass.set_bind_group(0, bindings, &[]);
        for (slot, buffer) in batch.columns.iter().enumerate() {
            pass.set_vertex_buffer(slot, buffer.slice(..));
        }
        pass.draw(0..4, 0..batch.frame.shots.positions.len() as u32);
        RenderCommandResult::Success
    }
}
