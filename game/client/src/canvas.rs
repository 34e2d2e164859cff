//! The world is drawn small. One pass then passes it, dithers it to the palette, stretches it over
//! the window and lays the HUD's sheet on top. That is the look, and it is also what keeps a software
//! rasteriser playable.

use crate::Phase;
use crate::camera::Viewpoint;
use crate::headset::Scripted;
use crate::live::{Live, Player, Renderer};
use bevy::asset::{RenderAssetUsages, embedded_asset};
use bevy::camera::RenderTarget;
use bevy::camera::visibility::RenderLayers;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::light::cluster::{ClusterConfig, GlobalClusterSettings};
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::shader::{ShaderRef, load_shader_library};
use rookery_content::profile::Quality;
use rookery_front::{Governor, Sheet};
use rookery_sim::EventKind;

pub const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
pub const PLAIN: (Msaa, Tonemapping, DebandDither) = (Msaa::Off, Tonemapping::None, DebandDither::Disabled);
const HURT_SECONDS: f32 = 0.35;
/// Below this share of health, the edge of the view stays red.
const WOUNDED: f32 = 0.3;

pub fn plugin(app: &mut App) {
    load_shader_library!(app, "crunch.wgsl");
    embedded_asset!(app, "canvas.wgsl");
    app.add_plugins(UiMaterialPlugin::<Screen>::default())
        .add_systems(Startup, set_up)
        .init_resource::<Detail>()
        .add_systems(Update, (govern, present).chain().in_set(Phase::Draw));
}

#[derive(Component)]
pub struct WorldCamera;

#[derive(Resource, Default)]
struct Detail(Governor);

#[derive(Asset, TypePath, AsBindGroup, Clone)]
#[bind_group_data(Passes)]
struct Screen {
    /// Steps of the palette, how red the edge is, and how dark the corners are.
    #[uniform(0)]
    style: Vec4,
    /// The core's place on the screen, how strong its waves are, and its phase.
    #[uniform(3)]
    waves: Vec4,
    /// The truck's place, how far the rest breaks into cells, and how far it fades to black.
    #[uniform(4)]
    cells: Vec4,
    #[texture(1)]
    world: Handle<Image>,
    #[texture(2)]
    sheet: Handle<Image>,
    passes: Passes,
}

/// Outlines, and the core's heat.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Passes(bool, bool);

impl From<&Screen> for Passes {
    fn from(screen: &Screen) -> Self {
        screen.passes
    }
}

impl UiMaterial for Screen {
    fn fragment_shader() -> ShaderRef {
        "embedded://rookery_game/canvas.wgsl".into()
    }

    fn specialize(descriptor: &mut RenderPipelineDescriptor, key: UiMaterialKey<Self>) {
        if let Some(fragment) = &mut descriptor.fragment {
            for target in fragment.targets.iter_mut().flatten() {
                target.blend = None;
            }
            fragment.shader_defs.extend(key.bind_group_data.0.then(|| "OUTLINES".into()));
            fragment.shader_defs.extend(key.bind_group_data.1.then(|| "HEAT".into()));
        }
    }
}

fn extent(size: UVec2) -> Extent3d {
    Extent3d { width: size.x, height: size.y, ..default() }
}

pub fn picture_of(sheet: &Sheet) -> Image {
    let pixels = sheet.pixels.as_flattened().to_vec();
    Image::new(
        extent(sheet.size.as_uvec2()),
        TextureDimension::D2,
        pixels,
        FORMAT,
        RenderAssetUsages::default(),
    )
}

fn set_up(
    mut commands: Commands,
    mut images: ResMut<Assets<Image>>,
    mut screens: ResMut<Assets<Screen>>,
    mut clusters: ResMut<GlobalClusterSettings>,
) {
    // There are no lights to sort, and sorting none on the GPU still costs several passes.
    clusters.gpu_clustering = None;
    let world = images.add(Image::new_target_texture(64, 64, FORMAT, None));
    commands.spawn((
        WorldCamera,
        Camera3d::default(),
        Camera { order: -1, ..default() },
        RenderTarget::Image(world.clone().into()),
        ClusterConfig::Single,
        PLAIN,
    ));
    commands.spawn((Camera2d, IsDefaultUiCamera, RenderLayers::none(), PLAIN));
    commands.spawn((
        MaterialNode(screens.add(Screen {
            style: Vec4::ONE,
            world,
            sheet: images.add(Image::transparent()),
            passes: Passes(false, false),
            waves: Vec4::ZERO,
            cells: Vec4::ZERO,
        })),
        Node { width: percent(100), height: percent(100), ..default() },
    ));
}

/// Whoever chooses high quality gets it, however slow that is.
fn govern(
    (live, player, renderer): (Res<Live>, Res<Player>, Res<Renderer>),
    adapter: Res<RenderAdapterInfo>,
    time: Res<Time<Real>>,
    mut detail: ResMut<Detail>,
) {
    let has_a_card = adapter.device_type != wgpu_types::DeviceType::Cpu;
    if has_a_card || player.options().quality == Quality::High {
        *detail = Detail::default();
    } else if renderer.is_ready() && !live.picture.settings.paused {
        detail.0.note_a_frame(time.delta_secs());
    }
}

/// A whole fraction of the window. The first step coarser only drops the outlines.
fn world_size(window: UVec2, quality: Quality, steps: u32) -> UVec2 {
    let rows = match quality {
        Quality::Low => 300.0,
        Quality::Medium => 400.0,
        Quality::High => 800.0,
    };
    let rows: f32 = rows / (1.0 + steps.saturating_sub(1) as f32 * 0.6);
    (window / (window.y as f32 / rows).round().max(1.0) as u32).max(UVec2::ONE)
}

fn redness(live: &Live) -> f32 {
    let Some(ship) = live.ship().filter(|_| live.is_chasing() && !live.picture.settings.paused) else {
        return 0.0;
    };
    let hit = live
        .echoes()
        .rfind(|(event, _)| matches!(event.kind, EventKind::Hit { target, .. } if target == ship.id));
    // A giant is hit all the time.
    let hit = hit.filter(|_| ship.look.model != rookery_content::tuning::Model::Giant);
    let sting = hit.map_or(0.0, |(_, age)| live.comfort.flash(1.0 - age / HURT_SECONDS));
    sting.max(0.8 - ship.health / ship.max_health / WOUNDED * 0.8).max(0.0)
}

/// As the screen's `waves` and `cells`.
fn heat(live: &Live, lens: &rookery_front::Lens) -> Option<(Vec4, Vec4)> {
    let core = live.hud().guide.core.filter(|_| live.is_chasing())?;
    let truck = lens.project(live.ship()?.position)?;
    let at = if core.is_carried { truck } else { lens.project(core.position).unwrap_or(Vec2::splat(-9.0)) };
    let dark = core.implosion.map_or(0.0, |done| ((done - 0.8) / 0.17).clamp(0.0, 1.0));
    let cells = core.distortion * core.implosion.map_or(1.0, |done| (1.0 - done * 4.0).max(0.0));
    Some((vec4(at.x, at.y, core.heat, core.phase), vec4(truck.x, truck.y, cells, dark)))
}

fn present(
    (live, mut player): (Res<Live>, ResMut<Player>),
    (window, node): (Single<&Window>, Single<&MaterialNode<Screen>>),
    viewpoint: Viewpoint,
    (mut screens, mut images): (ResMut<Assets<Screen>>, ResMut<Assets<Image>>),
    mut sheet: Local<Sheet>,
    eyes: Option<Res<Scripted>>,
    detail: Res<Detail>,
) {
    let Some(mut screen) = screens.get_mut(&node.0) else { return };
    let quality = player.options().quality;
    screen.style = vec4(live.tuning().sky.shades as f32 - 1.0, redness(&live), 0.3, 0.0);
    screen.passes = Passes(quality > Quality::Low && detail.0.steps == 0, live.has_a_core());
    (screen.waves, screen.cells) = heat(&live, &viewpoint.lens()).unwrap_or_default();
    let size = if eyes.is_some() {
        window.physical_size().max(UVec2::ONE)
    } else {
        world_size(window.physical_size(), quality, detail.0.steps)
    };
    if images.get(&screen.world).is_some_and(|image| image.size() != size)
        && let Some(mut image) = images.get_mut(&screen.world)
    {
        image.resize(extent(size));
    }
    sheet.clear(Sheet::size_for(window.physical_size()));
    match eyes {
        Some(_) => (screen.style, screen.passes) = (Vec4::X * 255.0, Passes(false, false)),
        None => player.paint(&mut sheet, &live, &viewpoint.lens()),
    }
    images.insert(&screen.sheet, picture_of(&sheet)).ok();
}
