//! Materials with the level's images and the tuning's textures. An edited recipe is baked again.

use super::lighting::Lighting;
use super::material::{Crunch, Finish};
use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::{ImageAddressMode, ImageFilterMode, ImageSampler, ImageSamplerDescriptor};
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use rookery_content::Stack;
use rookery_content::level::Cover;
use rookery_content::picture::Picture;
use rookery_content::tuning::Texture;
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Resource, Default)]
pub struct Baked {
    of: Option<Arc<Stack>>,
    textures: BTreeMap<String, Bake>,
}

struct Bake {
    texture: Texture,
    image: Handle<Image>,
    users: Vec<AssetId<Crunch>>,
}

#[derive(SystemParam)]
pub struct Covers<'w> {
    baked: ResMut<'w, Baked>,
    lighting: Res<'w, Lighting>,
    images: ResMut<'w, Assets<Image>>,
    materials: ResMut<'w, Assets<Crunch>>,
}

/// Sharp up close, and with smaller copies so that it does not shimmer far off.
fn image_of(picture: &Picture) -> Image {
    let halved =
        |last: &Picture| (last.size != UVec2::ONE).then(|| last.resized((last.size / 2).max(UVec2::ONE)));
    let levels = Vec::from_iter(std::iter::successors(Some(picture.clone()), halved));
    let pixels = levels.iter().flat_map(|level| &level.pixels).map(|pixel| Picture::bytes(*pixel));
    let size = Extent3d { width: picture.size.x, height: picture.size.y, ..default() };
    let mut image = Image::new_uninit(
        size,
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(pixels.flat_map(|[red, green, blue]| [red, green, blue, 255]).collect());
    image.texture_descriptor.mip_level_count = levels.len() as u32;
    image.sampler = ImageSampler::Descriptor(ImageSamplerDescriptor {
        address_mode_u: ImageAddressMode::Repeat,
        address_mode_v: ImageAddressMode::Repeat,
        mipmap_filter: ImageFilterMode::Nearest,
        ..ImageSamplerDescriptor::nearest()
    });
    image
}

impl Covers<'_> {
    pub fn follow(&mut self, stack: &Arc<Stack>) {
        let last = self.baked.of.replace(stack.clone());
        if last.as_ref().is_some_and(|last| Arc::ptr_eq(last, stack)) {
            return;
        }
        let has_same_files = last.is_some_and(|last| last.bundle().assets == stack.bundle().assets);
        for (name, texture) in &stack.tuning().textures {
            if has_same_files && self.baked.textures.get(name).is_some_and(|old| old.texture == *texture) {
                continue;
            }
            let image = self.images.add(image_of(&texture.bake(&stack.bundle().assets)));
            let mut users = self.baked.textures.remove(name).map(|old| old.users).unwrap_or_default();
            users.retain(|user| {
                self.materials
                    .get_mut(*user)
                    .map(|mut it| it.cover_with(image.clone(), texture.metres))
                    .is_some()
            });
            self.baked.textures.insert(name.clone(), Bake { texture: texture.clone(), image, users });
        }
    }

    pub fn material(&mut self, cover: &Cover, finish: Finish) -> Handle<Crunch> {
        let mut material = Crunch::of(finish, &self.lighting);
        match cover {
            Cover::Plain => {}
            Cover::Image(name, asset) => match asset.picture() {
                Ok(picture) => return self.with_picture(&picture, finish),
                Err(why) => warn!("{name} is not shown: {why}"),
            },
            Cover::Texture(name) => {
                if let Some(Bake { texture, image, users }) = self.baked.textures.get_mut(name) {
                    material.cover_with(image.clone(), texture.metres);
                    let handle = self.materials.add(material);
                    users.push(handle.id());
                    return handle;
                }
            }
        }
        self.materials.add(material)
    }

    pub fn with_picture(&mut self, picture: &Picture, finish: Finish) -> Handle<Crunch> {
        let mut material = Crunch::of(finish, &self.lighting);
        material.cover_with(self.images.add(image_of(picture)), 1.0);
        self.materials.add(material)
    }
}
