//! The level's lights, baked into a grid with the shadows that sight goes by. So what looks dark is dark.

use super::colour;
use super::lighting::Lighting;
use crate::live::Live;
use bevy::asset::RenderAssetUsages;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use bevy::tasks::{AsyncComputeTaskPool, Task, block_on};
use rookery_content::tuning::Light;
use rookery_space::{Aabb, Geometry};

/// Always this many, so that Bevy fills the texture that the materials already have.
const CELLS: UVec3 = UVec3::new(192, 32, 192);

#[derive(Default)]
pub struct Baking {
    /// The level's hash, the lights that are on, and which blocks stand open.
    of: Option<(u64, Vec<Light>, Vec<bool>)>,
    task: Option<Task<(Aabb, Vec<u8>)>>,
}

/// Where the grid lies: its corner, and its cells to a metre.
#[derive(Clone, Copy, Default)]
pub struct Grid {
    pub corner: Vec3,
    pub density: Vec3,
}

pub fn image(cells: Option<Vec<u8>>) -> Image {
    let size = Extent3d { width: CELLS.x, height: CELLS.y, depth_or_array_layers: CELLS.z };
    let data = cells.unwrap_or_else(|| vec![0; CELLS.element_product() as usize * 4]);
    Image::new(size, TextureDimension::D3, data, TextureFormat::Rgba8Unorm, RenderAssetUsages::RENDER_WORLD)
}

pub fn lights_on(live: &Live) -> impl Iterator<Item = &Light> {
    let toggled = live.hud().stealth.map_or(0, |stealth| stealth.toggled);
    let lights = live.tuning().lighting.lights.values().enumerate();
    lights.filter(move |(index, light)| light.lit != (toggled >> index & 1 == 1)).map(|(_, light)| light)
}

/// Its outermost cells stay dark, since they stand for all beyond.
fn baked(geometry: &Geometry, lights: &[Light]) -> (Aabb, Vec<u8>) {
    let reaches = lights.iter().flat_map(|light| [light.at - light.radius, light.at + light.radius]);
    let aabb =
        Aabb::of(reaches.map(|corner| geometry.bounds.clamp(corner)).chain([geometry.bounds.centre()]))
            .grown(1.0);
    let cell = aabb.size() / CELLS.as_vec3();
    let mut cells = vec![0_u8; CELLS.element_product() as usize * 4];
    for light in lights {
        let tint = colour(light.colour).to_linear().to_vec3() * 255.0;
        let [first, last] = [-1.0, 1.0].map(|side| {
            ((light.at + side * light.radius - aabb.min) / cell).as_uvec3().clamp(UVec3::ONE, CELLS - 2)
        });
        for (y, z) in (first.z..=last.z).flat_map(|z| (first.y..=last.y).map(move |y| (y, z))) {
            for x in first.x..=last.x {
                let share =
                    light.lamp().light_at(geometry, aabb.min + (uvec3(x, y, z).as_vec3() + 0.5) * cell);
                let start = ((z * CELLS.y + y) * CELLS.x + x) as usize * 4;
                for (channel, more) in cells[start..].iter_mut().zip((tint * share).to_array()) {
                    *channel = channel.saturating_add(more as u8);
                }
            }
        }
    }
    (aabb, cells)
}

pub fn bake(
    live: Res<Live>,
    mut lighting: ResMut<Lighting>,
    mut images: ResMut<Assets<Image>>,
    mut baking: Local<Baking>,
) {
    if live.tuning().lighting.ambient >= 1.0 {
        return;
    }
    let hash = live.picture.stack.level().hash;
    let is_another_place = baking.of.as_ref().is_none_or(|(old, ..)| *old != hash);
    let open = live.picture.frame.blocks.iter().map(|block| block.hinge.is_some());
    let wanted = Some((hash, Vec::from_iter(lights_on(&live).cloned()), open.collect()));
    if baking.of != wanted && (baking.task.is_none() || is_another_place) {
        let (geometry, lights) = (live.geometry.clone(), Vec::from_iter(lights_on(&live).cloned()));
        baking.task = Some(AsyncComputeTaskPool::get().spawn(async move { baked(&geometry, &lights) }));
        baking.of = wanted;
    }
    if let Some((aabb, cells)) =
        baking.task.take_if(|task| is_another_place || task.is_finished()).map(block_on)
    {
        lighting.grid = Grid { corner: aabb.min, density: CELLS.as_vec3() / aabb.size() };
        images.insert(&lighting.lamplight, image(Some(cells))).ok();
    }
}
