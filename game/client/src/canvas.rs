//! The world is drawn small and then stretched over the window, under a HUD at full size. That is
//! the look, and it is also what keeps a software rasteriser playable.

use crate::Phase;
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureFormat};

/// The world is drawn with about this many rows, in whole multiples of the window's pixels.
const ROWS: f32 = 400.0;
pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const FIELD_OF_VIEW: f32 = 65.0;
const HUD_DESIGN_HEIGHT: f32 = 720.0;

pub fn plugin(app: &mut App) {
    app.add_systems(Startup, set_up).add_systems(Update, fit_window.in_set(Phase::Receive));
}

#[derive(Component)]
pub struct WorldCamera;

#[derive(Resource)]
struct Canvas(Handle<Image>);

fn set_up(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut clusters: ResMut<GlobalClusterSettings>,
) {
    // There are no lights to sort, and sorting none on the GPU still costs several passes.
    clusters.gpu_clustering = None;
    let image = images.add(Image::new_target_texture(64, 64, FORMAT, None));
    let plain = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
    commands.spawn((
        WorldCamera,
        Camera3d::default(),
        Camera { order: -1, ..default() },
        Projection::Perspective(PerspectiveProjection {
            fov: FIELD_OF_VIEW.to_radians(),
            far: 20_000.0,
            ..default()
        }),
        RenderTarget::Image(image.clone().into()),
        ClusterConfig::Single,
        plain,
    ));
    commands.spawn((Camera2d, IsDefaultUiCamera, RenderLayers::none(), plain));
    commands.spawn((
        ImageNode::new(image.clone()).with_mode(NodeImageMode::Stretch),
        Node { width: percent(100), height: percent(100), ..default() },
        GlobalZIndex(-1),
    ));
    commands.insert_resource(Canvas(image));
}

fn fit_window(
    window: Single<&Window>,
    canvas: Res<Canvas>,
    mut images: ResMut<Assets<Image>>,
    mut hud_scale: ResMut<UiScale>,
) {
    let pixels = window.physical_size();
    let size = (pixels / (pixels.y as f32 / ROWS).round().max(1.0) as u32).max(UVec2::ONE);
    if images.get(&canvas.0).is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&canvas.0)
    {
        image.resize(Extent3d { width: size.x, height: size.y, ..default() });
    }
    let scale = (window.height() / HUD_DESIGN_HEIGHT).min(window.width() / HUD_DESIGN_HEIGHT * 0.7).max(0.7);
    if hud_scale.0 != scale {
        hud_scale.0 = scale;
    }
}
