//! One small picture that lies over the world. All text, gauges, icons and menus are painted into it,
//! so they cost one draw however many there are.

mod font;
mod icons;
mod layout;

pub use font::{BOLD, Font, LARGE, SMALL};

use embedded_graphics::mono_font::MonoTextStyle;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, Line, PrimitiveStyle, Triangle};
use embedded_graphics::text::{Baseline, Text};
use glam::{IVec2, UVec2, Vec2, ivec2};
use rookery_content::declare::Colour;
use rookery_content::text::printable;

/// Red, green and blue in sRGB, and how much it covers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ink(pub [u8; 4]);

pub const WHITE: Ink = Ink([238, 244, 255, 255]);
pub const GREY: Ink = Ink([160, 170, 198, 255]);
pub const DIM: Ink = Ink([92, 102, 134, 255]);
pub const NIGHT: Ink = Ink([9, 11, 24, 255]);
pub const SHADE: Ink = Ink([9, 11, 24, 185]);
pub const CYAN: Ink = Ink([77, 225, 255, 255]);
pub const GOLD: Ink = Ink([255, 209, 77, 255]);
pub const RED: Ink = Ink([255, 82, 82, 255]);
pub const GREEN: Ink = Ink([115, 242, 140, 255]);

impl Ink {
    pub fn faded(self, share: f32) -> Self {
        let [red, green, blue, alpha] = self.0;
        Self([red, green, blue, (f32::from(alpha) * share.clamp(0.0, 1.0)) as u8])
    }

    pub fn towards(self, other: Self, share: f32) -> Self {
        Self(
            [0, 1, 2, 3]
                .map(|at| (f32::from(self.0[at]) * (1.0 - share) + f32::from(other.0[at]) * share) as u8),
        )
    }
}

impl From<Colour> for Ink {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        Self([red, green, blue, 255])
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub at: IVec2,
    pub size: IVec2,
}

pub fn rect(x: i32, y: i32, width: i32, height: i32) -> Rect {
    Rect { at: ivec2(x, y), size: ivec2(width, height) }
}

impl Rect {
    pub fn about(centre: IVec2, size: IVec2) -> Self {
        Self { at: centre - size / 2, size }
    }

    pub fn end(self) -> IVec2 {
        self.at + self.size
    }

    pub fn grown(self, by: i32) -> Self {
        Self { at: self.at - by, size: self.size + by * 2 }
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.at.cmplt(other.end()).all() && other.at.cmplt(self.end()).all()
    }

    pub fn contains(self, point: IVec2) -> bool {
        point.cmpge(self.at).all() && point.cmplt(self.end()).all()
    }
}

/// Its colours are multiplied by their alpha.
#[derive(Default)]
pub struct Sheet {
    pub size: IVec2,
    pub pixels: Vec<[u8; 4]>,
    /// By the parts of the HUD so far.
    taken: Vec<Rect>,
    aimed_at: Option<Rect>,
    /// Each line of text, and whether anything has been painted over it.
    #[cfg(test)]
    pub(crate) written: Vec<(Rect, String, bool)>,
}

/// Paints shapes in one ink, each of their pixels as a square.
struct Pen<'a> {
    sheet: &'a mut Sheet,
    ink: Ink,
    origin: IVec2,
    scale: i32,
}

impl OriginDimensions for Pen<'_> {
    fn size(&self) -> Size {
        Size::new(self.sheet.size.x as u32, self.sheet.size.y as u32)
    }
}

impl DrawTarget for Pen<'_> {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        for Pixel(Point { x, y }, _) in pixels {
            self.sheet.fill(
                Rect { at: self.origin + ivec2(x, y) * self.scale, size: IVec2::splat(self.scale) },
                self.ink,
            );
        }
        Ok(())
    }
}

fn point(at: IVec2) -> Point {
    Point::new(at.x, at.y)
}

impl Sheet {
    const DESIGN: Vec2 = Vec2::new(520.0, 360.0);
    const LEAST: Vec2 = Vec2::new(480.0, 320.0);

    /// A whole fraction of the window, so that its pixels stay square and sharp.
    pub fn size_for(window: UVec2) -> IVec2 {
        let window = window.max(UVec2::ONE).as_vec2();
        let size = window / ((window / Self::DESIGN).min_element() + 0.1).floor().max(1.0);
        (size * (Self::LEAST / size).max_element().max(1.0)).as_ivec2().min(IVec2::splat(2048))
    }

    pub fn clear(&mut self, size: IVec2) {
        self.size = size;
        self.taken.clear();
        self.aimed_at = None;
        #[cfg(test)]
        self.written.clear();
        self.pixels.clear();
        self.pixels.resize(size.element_product() as usize, [0; 4]);
    }

    /// From shares of its width and height. What is far off it is brought in to just far enough.
    pub fn place(&self, share: Vec2) -> IVec2 {
        (share.clamp(Vec2::NEG_ONE, Vec2::splat(2.0)) * self.size.as_vec2()).as_ivec2()
    }

    pub fn fill(&mut self, area: Rect, Ink(ink): Ink) {
        #[cfg(test)]
        if area.size.min_element() > 5 {
            self.note_covered(area);
        }
        let from = area.at.max(IVec2::ZERO);
        let to = area.end().min(self.size);
        let alpha = u16::from(ink[3]);
        let solid = [ink[0], ink[1], ink[2], 255].map(u16::from);
        for y in (from.y..to.y).filter(|_| from.x < to.x) {
            let row = (y * self.size.x) as usize;
            for pixel in &mut self.pixels[row + from.x as usize..row + to.x as usize] {
                *pixel = [0, 1, 2, 3]
                    .map(|at| ((solid[at] * alpha + u16::from(pixel[at]) * (255 - alpha)) / 255) as u8);
            }
        }
    }

    pub fn frame(&mut self, Rect { at, size }: Rect, ink: Ink) {
        self.fill(rect(at.x + 1, at.y, size.x - 2, 1), ink);
        self.fill(rect(at.x + 1, at.y + size.y - 1, size.x - 2, 1), ink);
        self.fill(rect(at.x, at.y + 1, 1, size.y - 2), ink);
        self.fill(rect(at.x + size.x - 1, at.y + 1, 1, size.y - 2), ink);
    }

    /// A box whose right edge leans, as everything in the interface does.
    pub fn slab(&mut self, area: Rect, ink: Ink) {
        for row in 0..area.size.y {
            self.fill(rect(area.at.x, area.at.y + row, area.size.x - row / 3, 1), ink);
        }
    }

    /// Filled to `share`, in cells.
    pub fn bar(&mut self, area: Rect, share: f32, ink: Ink) {
        let filled = (area.size.x as f32 * share.clamp(0.0, 1.0)).ceil() as i32;
        for x in (0..area.size.x).filter(|x| x % 6 != 5) {
            self.fill(
                rect(area.at.x + x, area.at.y, 1, area.size.y),
                if x < filled { ink } else { DIM.faded(0.45) },
            );
        }
    }

    /// With a shadow, so that it reads against any background.
    fn draw(&mut self, shape: &impl Drawable<Color = BinaryColor>, origin: IVec2, scale: i32, ink: Ink) {
        let is_dark = ink.0[..3] == NIGHT.0[..3];
        let shadow = (!is_dark).then(|| (NIGHT.faded(f32::from(ink.0[3]) / 290.0), origin + scale));
        for (ink, origin) in shadow.into_iter().chain([(ink, origin)]) {
            let Ok(_) = shape.draw(&mut Pen { sheet: self, ink, origin, scale });
        }
    }

    pub fn line(&mut self, from: IVec2, to: IVec2, ink: Ink) {
        let line =
            Line::new(point(from), point(to)).into_styled(PrimitiveStyle::with_stroke(BinaryColor::On, 1));
        self.draw(&line, IVec2::ZERO, 1, ink);
    }

    pub fn ring(&mut self, centre: IVec2, radius: i32, ink: Ink) {
        let circle = Circle::with_center(point(centre), radius.max(0) as u32 * 2 + 1);
        self.draw(&circle.into_styled(PrimitiveStyle::with_stroke(BinaryColor::On, 1)), IVec2::ZERO, 1, ink);
    }

    pub fn disc(&mut self, centre: IVec2, radius: i32, ink: Ink) {
        let circle = Circle::with_center(point(centre), radius.max(0) as u32 * 2 + 1);
        self.draw(&circle.into_styled(PrimitiveStyle::with_fill(BinaryColor::On)), IVec2::ZERO, 1, ink);
    }

    /// A ring that is lit clockwise from the top, on a dark disc.
    pub fn dial(&mut self, centre: IVec2, radius: i32, share: f32, ink: Ink) {
        self.disc(centre, radius + 3, SHADE);
        for turn in (0..radius * 6).map(|dot| dot as f32 / (radius * 6) as f32) {
            let out = Vec2::from_angle(turn * std::f32::consts::TAU).rotate(Vec2::NEG_Y) * radius as f32;
            let (size, ink) = if turn < share { (3, ink) } else { (1, DIM) };
            self.fill(Rect::about(centre + out.round().as_ivec2(), IVec2::splat(size)), ink);
        }
    }

    pub fn triangle(&mut self, corners: [Vec2; 3], ink: Ink) {
        let [a, b, c] = corners.map(|corner| point(corner.round().as_ivec2()));
        self.draw(
            &Triangle::new(a, b, c).into_styled(PrimitiveStyle::with_fill(BinaryColor::On)),
            IVec2::ZERO,
            1,
            ink,
        );
    }

    /// It points along `way`.
    pub fn arrow(&mut self, at: Vec2, way: Vec2, size: f32, ink: Ink) {
        let along = way * size;
        let across = way.perp() * size * 0.8;
        self.triangle([at + along, at - along * 0.4 + across, at - along * 0.4 - across], ink);
    }

    /// One line from its top left. Gives the x at which it ends.
    pub fn text(&mut self, at: IVec2, line: &str, font: Font, ink: Ink) -> i32 {
        let fits = ((self.size.x - at.x) / font.letter().x + 1).max(0) as usize;
        let line = String::from_iter(printable(line).replace('…', "...").chars().take(fits));
        for (place, letter) in (0..).zip(line.chars()) {
            let style = MonoTextStyle::new(font.page_of(letter), BinaryColor::On);
            let bytes = &mut [0; 4];
            let text = Text::with_baseline(letter.encode_utf8(bytes), Point::zero(), style, Baseline::Top);
            self.draw(&text, at + IVec2::X * place * font.letter().x, font.scale, ink);
        }
        #[cfg(test)]
        {
            let area = Rect { at, size: font.letter().with_x(font.width(&line)) }.grown(-1);
            self.note_covered(area);
            self.written.push((area, line.clone(), false));
        }
        at.x + font.width(&line)
    }

    #[cfg(test)]
    fn note_covered(&mut self, by: Rect) {
        for (area, _, is_covered) in &mut self.written {
            *is_covered |= area.overlaps(by);
        }
    }

    /// From the middle of its top.
    pub fn centred(&mut self, at: IVec2, line: &str, font: Font, ink: Ink) {
        self.text(at - IVec2::X * font.width(line) / 2, line, font, ink);
    }
}
