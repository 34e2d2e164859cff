//! Keeps the parts of the HUD off each other. Whatever is painted first keeps its place, and the rest go round it.

use super::{Font, Ink, Rect, SHADE, SMALL, Sheet};
use glam::{IVec2, Vec2, ivec2};

/// Between two parts, and from the sheet's edge for one that has been moved.
const GAP: i32 = 2;
/// A name that would have to move further than this from its thing is left out.
const TAG_REACH: i32 = 16;

impl Sheet {
    pub fn is_free(&self, area: Rect) -> bool {
        !self.taken.iter().any(|other| other.overlaps(area))
    }

    /// The closest place on the sheet that is clear of all the parts so far.
    pub fn room_near(&self, wanted: Rect) -> Option<Rect> {
        let last = (self.size - wanted.size - GAP).max(IVec2::ZERO);
        let on_the_sheet = |at: IVec2| Rect { at: at.max(IVec2::splat(GAP)).min(last), ..wanted };
        if self.is_free(on_the_sheet(wanted.at)) {
            return Some(on_the_sheet(wanted.at));
        }
        // The closest place is in line with the wanted one or against a part, along each axis.
        let sides = self.taken.iter().flat_map(|other| [other.end() + GAP, other.at - wanted.size - GAP]);
        let stops = Vec::from_iter(sides.chain([wanted.at]));
        let places = stops.iter().flat_map(|one| stops.iter().map(|other| ivec2(one.x, other.y)));
        let free = places.map(on_the_sheet).filter(|place| self.is_free(*place));
        free.min_by_key(|place| place.at.distance_squared(wanted.at))
    }

    /// For a part that has a fixed place.
    pub fn take(&mut self, area: Rect) -> Rect {
        self.taken.push(area);
        area
    }

    pub fn take_room_near(&mut self, wanted: Rect) -> Option<Rect> {
        let parts = self.taken.len();
        self.taken.extend(self.aimed_at);
        let room = self.room_near(wanted);
        self.taken.truncate(parts);
        Some(self.take(room?))
    }

    /// Marks on the world may lie there, and no panel may.
    pub fn aim_at(&mut self, area: Rect) {
        self.aimed_at = Some(area);
    }

    /// A word by a thing in the world, from the middle of its top.
    pub fn tag(&mut self, at: IVec2, line: &str, font: Font, ink: Ink) {
        let size = font.letter().with_x(font.width(line));
        let wanted = Rect { at: at - IVec2::X * size.x / 2, size };
        let is_near = |area: &Rect| (area.at - wanted.at).abs().max_element() <= TAG_REACH;
        if let Some(area) = self.room_near(wanted).filter(is_near) {
            self.take(area);
            self.text(area.at, line, font, ink);
        }
    }

    pub fn card_size(lines: &[(String, Ink)]) -> IVec2 {
        let widest = lines.iter().map(|(line, _)| SMALL.width(line)).max();
        widest.map_or(IVec2::ZERO, |width| ivec2(width + 10, lines.len() as i32 * 11 + 5))
    }

    pub fn paint_card(&mut self, at: IVec2, lines: &[(String, Ink)]) {
        self.fill(Rect { at, size: Self::card_size(lines) }, SHADE);
        for (row, (line, ink)) in (0..).zip(lines) {
            self.text(at + ivec2(5, 3 + row * 11), line, SMALL, *ink);
        }
    }

    /// Lines on a dark card, less any at its end for which there is no room.
    /// `pivot` is the point of the card that wants to be at `at`, in shares of it.
    pub fn card(&mut self, at: IVec2, pivot: Vec2, lines: &[(String, Ink)]) {
        for shown in (1..=lines.len()).rev() {
            let size = Self::card_size(&lines[..shown]);
            let wanted = Rect { at: at - (size.as_vec2() * pivot).as_ivec2(), size };
            if let Some(area) = self.take_room_near(wanted) {
                return self.paint_card(area.at, &lines[..shown]);
            }
        }
    }
}
