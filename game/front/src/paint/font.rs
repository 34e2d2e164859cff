//! The fonts. Each has a page for each script that it covers, and a letter comes from the first that holds it.

use embedded_graphics::mono_font::mapping::Mapping;
use embedded_graphics::mono_font::{self, MonoFont};
use glam::{IVec2, ivec2};

type Pages = &'static [(Mapping, &'static MonoFont<'static>)];

macro_rules! pages {
    ($font:ident) => {
        &[
            (Mapping::Iso8859_1, &mono_font::iso_8859_1::$font),
            (Mapping::Iso8859_2, &mono_font::iso_8859_2::$font),
            (Mapping::Iso8859_3, &mono_font::iso_8859_3::$font),
            (Mapping::Iso8859_4, &mono_font::iso_8859_4::$font),
            (Mapping::Iso8859_5, &mono_font::iso_8859_5::$font),
            (Mapping::Iso8859_7, &mono_font::iso_8859_7::$font),
            (Mapping::Iso8859_9, &mono_font::iso_8859_9::$font),
            (Mapping::Iso8859_10, &mono_font::iso_8859_10::$font),
            (Mapping::Iso8859_13, &mono_font::iso_8859_13::$font),
            (Mapping::Iso8859_14, &mono_font::iso_8859_14::$font),
            (Mapping::Iso8859_15, &mono_font::iso_8859_15::$font),
            (Mapping::Iso8859_16, &mono_font::iso_8859_16::$font),
        ]
    };
}

#[derive(Clone, Copy)]
pub struct Font {
    pages: Pages,
    pub(super) scale: i32,
}

pub const SMALL: Font = Font { pages: pages!(FONT_6X10), scale: 1 };
pub const BOLD: Font = Font { pages: pages!(FONT_7X13_BOLD), scale: 1 };
pub const LARGE: Font = Font { scale: 2, ..BOLD };

impl Font {
    /// Where no page has the letter, the first draws a question mark.
    pub(super) fn page_of(self, letter: char) -> &'static MonoFont<'static> {
        let holds_it = |(mapping, _): &&(Mapping, _)| mapping.glyph_mapping().contains(letter);
        self.pages.iter().find(holds_it).unwrap_or(&self.pages[0]).1
    }

    pub fn letter(self) -> IVec2 {
        let size = self.pages[0].1.character_size;
        ivec2(size.width as i32, size.height as i32) * self.scale
    }

    pub fn width(self, line: &str) -> i32 {
        // An ellipsis is drawn as three dots.
        (line.chars().count() + line.matches('…').count() * 2) as i32 * self.letter().x
    }

    /// Lines no wider than `width`, broken between words where that is possible.
    pub fn wrap(self, text: &str, width: i32) -> Vec<String> {
        let most = (width / self.letter().x).max(1) as usize;
        text.lines().flat_map(|line| textwrap::wrap(line, most)).map(String::from).collect()
    }
}
