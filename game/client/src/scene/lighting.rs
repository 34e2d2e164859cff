//! What every surface is lit by: the sun and its shadows, flashes, and the scanner's pulse. All
//! materials share one buffer of it, so none has to change when it does.

use super::colour;
use crate::Phase;
use crate::camera::Viewpoint;
use crate::live::{Live, Player};
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};
use bevy::render::{Extract, RenderApp};
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use rookery_content::profile::Quality;
use rookery_content::tuning::Sky;
use rookery_sim::EventKind;
use rookery_sim::interact::Icon;
use rookery_sim::math::Heading;
use rookery_space::ShadowMap;

const SHADOW_SIDE: u32 = 1536;
const MOST_LIGHTS: usize = 3;
/// As `Light` in material.wgsl.
const ROWS: usize = 11 + MOST_LIGHTS * 2;
/// The share of the sky's light that is left in the darkest place, so that it can still be played.
const NIGHT_VISION: f32 = 0.1;
const FIRE: Color = Color::srgb(1.0, 0.62, 0.25);

pub fn plugin(app: &mut App) {
    app.add_systems(Update, (cast_shadows, super::lamplight::bake, light).chain().in_set(Phase::Draw));
    if let Some(render_app) = app.get_sub_app_mut(RenderApp) {
        let upload = |lighting: Extract<Res<Lighting>>, queue: Res<RenderQueue>| {
            queue.write_buffer(&lighting.buffer, 0, bytemuck::cast_slice(&lighting.rows))
        };
        render_app.add_systems(ExtractSchedule, upload);
    }
}

#[derive(Resource)]
pub struct Lighting {
    pub buffer: Buffer,
    pub shadows: Handle<Image>,
    pub lamplight: Handle<Image>,
    pub grid: super::lamplight::Grid,
    rows: Vec<Vec4>,
    /// The level's hash, the way to the sun and the number of blocks that the shadows are of.
    cast_for: Option<(u64, Vec3, usize)>,
    /// From the world to the shadow map, and the size of a texel.
    projection: (Mat4, f32),
}

impl FromWorld for Lighting {
    fn from_world(world: &mut World) -> Self {
        let buffer = world.resource::<RenderDevice>().create_buffer(&BufferDescriptor {
            label: Some("lighting"),
            size: (ROWS * size_of::<Vec4>()) as u64,
            usage: BufferUsages::UNIFORM | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let shadows = world.add_asset(shadow_image(&vec![f32::MIN; SHADOW_SIDE.pow(2) as usize]));
        let lamplight = world.add_asset(super::lamplight::image(None));
        Self {
            buffer,
            shadows,
            lamplight,
            grid: default(),
            rows: Vec::new(),
            cast_for: None,
            projection: (Mat4::IDENTITY, 0.0),
        }
    }
}

/// Always of one size, so that Bevy fills the texture that the materials already have.
fn shadow_image(heights: &[f32]) -> Image {
    let size = Extent3d { width: SHADOW_SIDE, height: SHADOW_SIDE, ..default() };
    let data = bytemuck::cast_slice(heights).to_vec();
    Image::new(size, TextureDimension::D2, data, TextureFormat::R32Float, RenderAssetUsages::RENDER_WORLD)
}

pub fn to_sun(sky: &Sky) -> Vec3 {
    Heading { yaw: sky.sun_yaw, pitch: sky.sun_pitch }.forward()
}

/// Blocks that can break but do not move cast shadows too. When one goes, the map is made again on
/// another thread.
fn cast_shadows(
    live: Res<Live>,
    player: Res<Player>,
    mut lighting: ResMut<Lighting>,
    mut images: ResMut<Assets<Image>>,
    mut making: Local<Option<Task<ShadowMap>>>,
) {
    let level = live.picture.stack.level();
    let sun = to_sun(&live.tuning().sky);
    let blocks = &live.picture.frame.blocks;
    let wanted = Some((level.hash, sun, blocks.len()));
    let is_another_place = lighting.cast_for.is_none_or(|(hash, old, _)| (hash, old) != (level.hash, sun));
    if player.options().quality > Quality::Low
        && lighting.cast_for != wanted
        && (making.is_none() || is_another_place)
    {
        let stands =
            |index: usize| !level.geometry[index].can_move() && blocks.iter().any(|it| it.index == index);
        let batches =
            Vec::from_iter((0..level.batches.len()).filter(|it| level.batches[*it].loose.is_none_or(stands)));
        let level = level.clone();
        let make = async move {
            let triangles = batches.iter().flat_map(|batch| &level.batches[*batch].triangles);
            ShadowMap::of(triangles, level.shape.bounds, sun, SHADOW_SIDE)
        };
        *making = Some(AsyncComputeTaskPool::get().spawn(make));
        lighting.cast_for = wanted;
    }
    if let Some(map) = making.take_if(|task| is_another_place || task.is_finished()).map(block_on) {
        lighting.projection = (map.from_world.into(), map.texel);
        images.insert(&lighting.shadows, shadow_image(&map.heights)).ok();
    }
}

fn linear(colour: Color) -> Vec3 {
    colour.to_linear().to_vec3()
}

/// Each light's place, reach and colour.
fn lights(live: &Live) -> impl Iterator<Item = (Vec3, f32, Vec3)> {
    let flashes = live.echoes().filter_map(|(event, age)| {
        let (seconds, reach, tint) = match event.kind {
            EventKind::Death(_) => (0.7, 34.0, FIRE),
            EventKind::Blast { radius } => (0.45, radius * 3.0, FIRE),
            EventKind::Break => (0.3, 16.0, FIRE),
            EventKind::Hit { .. } | EventKind::WallHit | EventKind::Chip => (0.12, 7.0, colour(event.colour)),
            EventKind::Fire { is_heavy, .. } => {
                (0.08, if is_heavy { 14.0 } else { 8.0 }, colour(event.colour))
            }
            _ => return None,
        };
        let strength = live.comfort.flash(1.0 - age / seconds);
        (strength > 0.0).then(|| (event.position, reach, linear(tint) * strength * (1.0 + seconds * 4.0)))
    });
    let fires = live.picture.frame.props.iter().filter(|prop| prop.icon == Icon::Furnace && prop.is_busy);
    let warmth = 0.8 + live.comfort.flicker(live.now() * 2.3) * 0.3;
    let glow = live.hud().guide.core.filter(|core| core.heat > 0.0).map(|core| {
        let strength = core.heat * (1.0 + live.comfort.flash(1.0 - core.phase.rem_euclid(1.0)) * 0.8);
        (
            core.position + Vec3::Y * 2.0,
            8.0 + core.heat * 16.0,
            vec3(1.0, 0.45 - core.heat * 0.3, 0.3) * strength,
        )
    });
    let lamps = live.picture.frame.props.iter().filter(|prop| prop.icon == Icon::Lamp);
    flashes
        .chain(
            lamps.map(|lamp| {
                (lamp.position - lamp.velocity * live.lag, 11.0, linear(colour(lamp.colour)) * 1.3)
            }),
        )
        .chain(glow)
        .chain(fires.map(move |prop| (prop.position + Vec3::Y * 3.0, 20.0, linear(FIRE) * warmth)))
}

fn light(live: Res<Live>, viewpoint: Viewpoint, mut lighting: ResMut<Lighting>) {
    let sky = &live.tuning().sky;
    let eye = viewpoint.pose().translation;
    let mut lights = Vec::from_iter(lights(&live));
    lights.sort_by_key(|(at, reach, tint)| {
        ((at.distance(eye) + 20.0) / (reach * tint.max_element())).to_bits()
    });
    lights.truncate(MOST_LIGHTS);
    let pulse = live.hud().pulse;
    let range = live.player().scanner.range;
    let (projection, texel) = lighting.projection;
    let mut rows = vec![
        to_sun(sky).extend(texel),
        linear(colour(sky.sun)).extend(0.0),
        linear(colour(sky.shade)).extend(pulse.map_or(0.0, |pulse| (3.0 - pulse.age * 3.0).min(1.0))),
        linear(colour(sky.horizon)).extend(sky.fog),
        pulse.map_or(Vec4::ZERO, |pulse| pulse.origin.extend(pulse.radius)),
        projection.row(0),
        projection.row(1),
        projection.row(2),
        // The front fades as it runs out of range.
        Vec4::X * pulse.map_or(0.0, |pulse| ((range - pulse.radius) / 20.0).clamp(0.0, 1.0)),
        lighting.grid.corner.extend(NIGHT_VISION.lerp(1.0, live.tuning().lighting.ambient)),
        lighting.grid.density.extend(0.0),
    ];
    rows.extend(lights.into_iter().flat_map(|(at, reach, tint)| [at.extend(reach), tint.extend(0.0)]));
    // Those that are not lit still need a reach to divide by.
    rows.resize(ROWS, Vec4::W);
    lighting.rows = rows;
}
