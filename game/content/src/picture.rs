//! Images in memory: read from PNG or JPEG, and written as PNG.

use crate::Problem;
use crate::files::whole::Output;
use glam::{UVec2, Vec2, Vec3, uvec2};
use std::path::{Path, PathBuf};
use zune_jpeg::zune_core::bytestream::ZCursor;
use zune_jpeg::zune_core::colorspace::ColorSpace;
use zune_jpeg::zune_core::options::DecoderOptions;

const PNG: Output = Output { noun: "a PNG", starts: b"\x89PNG", mark: "Software\0Rookery" };
const MOST_SIDE: u32 = 8192;
/// Larger ones are reduced to this as they are read.
const KEPT_SIDE: u32 = 1024;

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: UVec2,
    /// Row by row from the top, as sRGB from 0 to 1.
    pub pixels: Vec<Vec3>,
}

impl Picture {
    pub fn painted(size: UVec2, paint: impl Fn(UVec2) -> Vec3) -> Self {
        Self {
            size,
            pixels: (0..size.y).flat_map(|y| (0..size.x).map(move |x| uvec2(x, y))).map(paint).collect(),
        }
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, String> {
        let unreadable = |error: &dyn std::fmt::Display| {
            format!("it is not a whole PNG or JPEG of up to {MOST_SIDE} pixels a side ({error})")
        };
        let image: image::DynamicImage = if bytes.starts_with(&[0xff, 0xd8]) {
            let options = DecoderOptions::default()
                .set_max_width(MOST_SIDE as usize)
                .set_max_height(MOST_SIDE as usize);
            let mut decoder = zune_jpeg::JpegDecoder::new_with_options(
                ZCursor::new(bytes),
                options.jpeg_set_out_colorspace(ColorSpace::RGB),
            );
            let pixels = decoder.decode().map_err(|error| unreadable(&error))?;
            let image = decoder
                .info()
                .and_then(|info| image::RgbImage::from_raw(info.width.into(), info.height.into(), pixels));
            image.ok_or_else(|| unreadable(&"its colours are not RGB"))?.into()
        } else {
            let mut reader =
                image::ImageReader::with_format(std::io::Cursor::new(bytes), image::ImageFormat::Png);
            let mut limits = image::Limits::default();
            limits.max_image_width = Some(MOST_SIDE);
            limits.max_image_height = Some(MOST_SIDE);
            reader.limits(limits);
            reader.decode().map_err(|error| unreadable(&error))?
        };
        let is_large = image.width().max(image.height()) > KEPT_SIDE;
        let image = if is_large { image.thumbnail(KEPT_SIDE, KEPT_SIDE) } else { image }.into_rgb32f();
        Ok(Self {
            size: image.dimensions().into(),
            pixels: image.pixels().map(|pixel| pixel.0.into()).collect(),
        })
    }

    pub fn require_savable(path: &Path) -> Result<(), Problem> {
        let name = path.display().to_string();
        if crate::files::paths::ending(&name) != "png" {
            return Err(Problem::new("a picture is saved as PNG", "end its name with .png").in_file(name));
        }
        PNG.require_writable(path)
    }

    /// Gives where the old file went, if it was a picture that Rookery did not make.
    pub fn save(&self, path: &Path) -> Result<Option<PathBuf>, Problem> {
        Self::require_savable(path)?;
        PNG.write(path, &self.png())
    }

    pub fn png(&self) -> Vec<u8> {
        let mut png = Vec::new();
        let bytes = Vec::from_iter(self.pixels.iter().flat_map(|pixel| Self::bytes(*pixel)));
        let mut encoder = png::Encoder::new(&mut png, self.size.x, self.size.y);
        encoder.set_color(png::ColorType::Rgb);
        let encode = || {
            encoder.add_text_chunk("Software".into(), "Rookery".into())?;
            encoder.write_header()?.write_image_data(&bytes)
        };
        encode().expect("it has a pixel for each place");
        png
    }

    pub fn bytes(pixel: Vec3) -> [u8; 3] {
        pixel.to_array().map(|channel| (channel * 255.0).round() as u8)
    }

    /// It repeats in both directions.
    pub fn at(&self, place: UVec2) -> Vec3 {
        self.pixels[(place.y % self.size.y * self.size.x + place.x % self.size.x) as usize]
    }

    /// Smoothly, with `place` from 0 to 1 across it.
    pub fn sample(&self, place: Vec2) -> Vec3 {
        let last = self.size - 1;
        let exact = place.clamp(Vec2::ZERO, Vec2::ONE) * last.as_vec2();
        let corner = |x, y| self.at((exact.as_uvec2() + uvec2(x, y)).min(last));
        let blend = exact.fract();
        corner(0, 0).lerp(corner(1, 0), blend.x).lerp(corner(0, 1).lerp(corner(1, 1), blend.x), blend.y)
    }

    /// Each new pixel is the mean of those that it covers.
    pub fn resized(&self, size: UVec2) -> Self {
        Self::painted(size, |place| {
            let first = place * self.size / size;
            let span = ((place + 1) * self.size / size - first).max(UVec2::ONE);
            let covered = (0..span.y).flat_map(|y| (0..span.x).map(move |x| self.at(first + uvec2(x, y))));
            covered.sum::<Vec3>() / span.element_product() as f32
        })
    }
}

pub fn lightness(pixel: Vec3) -> f32 {
    pixel.dot(Vec3::new(0.3, 0.59, 0.11))
}
