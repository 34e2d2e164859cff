//! Texture recipes, and how they become pixels.

use crate::assets::Assets;
use crate::declare::*;
use crate::noise::{clouds, lot, smooth_step};
use crate::picture::{Picture, lightness};
use glam::{Quat, UVec2, Vec2, Vec3, ivec2};
use indexmap::IndexMap;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

records! {
    /// A square that repeats with no seam. On a level, it is multiplied by the colour of what it covers.
    pub struct Texture {
        /// What it starts from.
        start: Ground = section::<Ground>().required(),
        /// Its pixels along a side, rounded up to a multiple of 4.
        size: u32 = whole(64, 4..=512),
        /// How much of a level one repeat covers.
        metres: f32 = number(8.0, 0.25..=200.0, "m"),
        /// The colour of a noise's or a pattern's darkest parts.
        dark: Colour = colour("#8c8c8c"),
        /// The colour of its lightest.
        light: Colour = colour("#ffffff"),
        /// What it covers needs no light, as for windows at night.
        glows: bool = flag(false),
        /// What is then done to it, in order.
        steps: IndexMap<String, Treatment> = named::<Treatment>(16),
    }

    /// Clouds.
    pub struct NoiseGround {
        /// Its largest features along a side.
        cells: u32 = whole(4, 1..=64),
        /// Layers of ever finer detail.
        octaves: u32 = whole(4, 1..=6),
        /// Another seed gives other clouds.
        seed: u32 = whole(1, 0..=9999),
    }

    /// Rows of tiles, each of its own shade, with dark joints.
    pub struct PatternGround {
        /// Bricks are staggered, checks alternate, and stripes slant.
        figure: Tiling = choice(Tiling::Tiles),
        /// Tiles along a side. Bricks have twice as many rows, and checks and stripes come in pairs.
        cells: u32 = whole(2, 1..=32),
        /// The joints' share of a tile.
        joint: f32 = number(0.04, 0.0..=0.5, ""),
        /// How much noise lies over it.
        grain: f32 = number(0.3, 0.0..=1.0, ""),
        /// Another seed gives other shades.
        seed: u32 = whole(1, 0..=9999),
    }

    /// A picture.
    pub struct ImageGround {
        /// A PNG or JPEG, from the level's folder.
        file: String = text("").required(),
        /// The share of each side that fades into the picture's middle, which hides its seams.
        blend: f32 = number(0.25, 0.0..=0.5, ""),
    }

    /// Reduces its resolution.
    pub struct Reduce {
        /// Its new pixels along a side, rounded up to a multiple of 4.
        size: u32 = whole(32, 4..=512),
    }

    /// Stretches and bends its brightness.
    pub struct Levels {
        /// What becomes black.
        black: f32 = number(0.0, -2.0..=1.0, ""),
        /// What becomes white.
        white: f32 = number(1.0, 0.0..=3.0, ""),
        /// Above 1, the middle tones are lighter.
        gamma: f32 = number(1.0, 0.1..=5.0, ""),
    }

    /// Changes its colour.
    pub struct Hue {
        /// Round the colour wheel.
        turn: f32 = number(0.0, -180.0..=180.0, "°"),
        /// At 0 it is grey.
        saturation: f32 = number(1.0, 0.0..=4.0, "×"),
    }

    /// Adds an ordered pattern, which a later `posterize` or `palette` turns into dots.
    pub struct Dither {
        /// About the gap between two of the colours that follow.
        strength: f32 = number(0.1, 0.0..=1.0, ""),
    }

    /// Leaves each channel only a few values.
    pub struct Posterize {
        /// How many.
        levels: u32 = whole(8, 2..=64),
    }

    /// Gives each pixel the closest of some colours.
    pub struct Palette {
        /// The colours.
        colours: Vec<Colour> = list_of(colour("#000000"), 64).required(),
    }
}

words! {
    pub enum Tiling {
        Tiles = "tiles",
        Bricks = "bricks",
        Checks = "checks",
        Stripes = "stripes",
    }
}

variants! {
    pub enum Ground {
        Noise(NoiseGround) = "noise",
        Pattern(PatternGround) = "pattern",
        Image(ImageGround) = "image",
    }
}

variants! {
    pub enum Treatment {
        Reduce(Reduce) = "reduce",
        Levels(Levels) = "levels",
        Hue(Hue) = "hue",
        Dither(Dither) = "dither",
        Posterize(Posterize) = "posterize",
        Palette(Palette) = "palette",
    }
}

/// So that the dither's pattern repeats with the texture.
fn square(size: u32) -> UVec2 {
    UVec2::splat(size.next_multiple_of(4))
}

impl Texture {
    pub fn image_file(&self) -> Option<&str> {
        if let Ground::Image(image) = &self.start { Some(&image.file) } else { None }
    }

    /// `assets` are those of the stack that it comes from.
    pub fn bake(&self, assets: &Assets) -> Picture {
        let size = square(self.size);
        let across = |pixel: UVec2| (pixel.as_vec2() + 0.5) / size.as_vec2();
        let shaded = |shade: &dyn Fn(Vec2) -> f32| {
            Picture::painted(size, |pixel| self.dark.shares().lerp(self.light.shares(), shade(across(pixel))))
        };
        let start = match &self.start {
            Ground::Noise(it) => shaded(&|at| {
                let cloud = clouds(it.seed.into(), at * it.cells as f32, it.octaves, Some(it.cells as i32));
                (cloud * 2.0 - 0.5).clamp(0.0, 1.0)
            }),
            Ground::Pattern(pattern) => shaded(&|at| pattern.shade(at)),
            Ground::Image(image) => {
                let whole =
                    assets.files[&image.file].picture().expect("the stack has checked it").resized(size);
                let fade = |share: f32| smooth_step(share.min(1.0 - share) / image.blend.max(1e-6));
                [UVec2::X, UVec2::Y].into_iter().fold(whole, |whole, axis| {
                    let own = |pixel| fade(across(pixel).dot(axis.as_vec2()));
                    Picture::painted(size, |pixel| {
                        whole.at(pixel + size / 2 * axis).lerp(whole.at(pixel), own(pixel))
                    })
                })
            }
        };
        self.steps.values().fold(start, |picture, step| match step {
            Treatment::Reduce(it) => picture.resized(square(it.size).min(picture.size)),
            _ => Picture::painted(picture.size, |at| {
                step.apply(picture.at(at), at).clamp(Vec3::ZERO, Vec3::ONE)
            }),
        })
    }
}

impl PatternGround {
    fn shade(&self, at: Vec2) -> f32 {
        let cells = self.cells as f32;
        let seed = u64::from(self.seed);
        let row = (at.y * cells * 2.0).floor();
        let place = match self.figure {
            Tiling::Tiles => at * cells,
            Tiling::Bricks => Vec2::new(at.x * cells + row * 0.5, at.y * cells * 2.0),
            Tiling::Checks => at * cells * 2.0,
            Tiling::Stripes => Vec2::new((at.x + at.y) * cells * 2.0, 0.5),
        };
        let cell = place.as_ivec2();
        let face = match self.figure {
            Tiling::Tiles | Tiling::Bricks => {
                0.6 + 0.4 * lot(seed, ivec2(cell.x % self.cells as i32, cell.y))
            }
            Tiling::Checks | Tiling::Stripes => (cell.element_sum() % 2) as f32,
        };
        let face = if place.fract().min_element() < self.joint { 0.0 } else { face };
        face + (clouds(seed, at * 8.0, 3, Some(8)) - face) * self.grain
    }
}

impl Treatment {
    fn apply(&self, pixel: Vec3, at: UVec2) -> Vec3 {
        match self {
            Self::Reduce(_) => pixel,
            Self::Levels(it) => {
                ((pixel - it.black) / (it.white - it.black).max(1e-3)).max(Vec3::ZERO).powf(1.0 / it.gamma)
            }
            Self::Hue(it) => {
                let turned = Quat::from_axis_angle(Vec3::ONE.normalize(), it.turn.to_radians()) * pixel;
                Vec3::splat(lightness(turned)).lerp(turned, it.saturation)
            }
            Self::Dither(it) => {
                pixel + (f32::from(BAYER[at.y as usize % 4][at.x as usize % 4]) / 15.0 - 0.5) * it.strength
            }
            Self::Posterize(it) => (pixel * (it.levels - 1) as f32).round() / (it.levels - 1) as f32,
            Self::Palette(it) => {
                let colours = it.colours.iter().map(|colour| colour.shares());
                colours.min_by_key(|colour| colour.distance_squared(pixel).to_bits()).unwrap_or(pixel)
            }
        }
    }
}
