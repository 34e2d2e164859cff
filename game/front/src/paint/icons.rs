//! Pictograms, key caps and the title.

use super::{CYAN, DIM, GOLD, GREEN, Ink, NIGHT, RED, Rect, SMALL, Sheet, WHITE, rect};
use crate::input::{button_label, is_pad};
use glam::{IVec2, ivec2};
use rookery_sim::interact::{Icon, Way};

/// Rows from the top, parted by spaces.
fn pictogram(icon: Icon) -> &'static str {
    match icon {
        Icon::Deposit => {
            "....#.... ...###... ...###..# #..###.## ##.###.## ##.###.## .#.###.#. ......... #########"
        }
        Icon::Furnace => {
            ".....##.. .....##.. .#######. ######### ###...### ##..#..## ##.###.## ######### ##.....##"
        }
        Icon::Workshop => {
            "....#.... ..#####.. ######### .#.....#. .#..#..#. .#.###.#. .#..#..#. .#.....#. #########"
        }
        Icon::Piece => {
            "......... ......... ....#.... ...###... ..#####.. ...###... ....#.... ......... ........."
        }
        Icon::Drill => {
            "######### ......... .#######. .#####... ...####.. ..###.... ....##... ...##.... ....#...."
        }
        Icon::Blast => {
            "#...#...# .#..#..#. ...###... ..#####.. ####.#### ..#####.. ...###... .#..#..#. #...#...#"
        }
        Icon::Fuel => {
            "....#.... ...##.... ...###.#. ..######. .#######. .###.###. .##...##. .##...##. ..#####.."
        }
        Icon::Take => {
            "...###... ...###... .#######. ..#####.. ...###... #...#...# #.......# #.......# #########"
        }
        Icon::Repair => {
            "...###... ...###... ...###... ######### ######### ######### ...###... ...###... ...###..."
        }
        Icon::Wing => {
            "......... ........# ......### ...###### .######.. ######### #####.... #######.. ###......"
        }
        Icon::Thruster => {
            "..#####.. ..#####.. ...###... .#######. ......... ..#####.. ...###... ...###... ....#...."
        }
        Icon::Turret => {
            "..#...#.. ..#...#.. ..#...#.. ..#...#.. .#######. .#######. ...###... ######### #########"
        }
        Icon::Back => {
            "...#..... ..##..... .#######. ..##....# ...#....# ........# ........# ..######. ........."
        }
        Icon::Rendezvous => {
            "...###... ...###... #...#...# .#######. ...###... ...###... ...#.#... ..##.##.. ..#...#.."
        }
        Icon::SafeZone => {
            ".#######. #.......# #.##.##.# #.##.##.# #.#####.# #.##.##.# #.##.##.# #.......# .#######."
        }
        Icon::Bunker => {
            "......... ......... ...###... .#######. ######### ###...### ###...### ###...### ........."
        }
        Icon::Facility => {
            "....#.... ....#.... ...###... ######### .#######. ..#####.. ..#####.. .##...##. .#.....#."
        }
        Icon::Station | Icon::Core | Icon::Ball | Icon::Lamp | Icon::Hazard => {
            "...###... .##...##. .#.###.#. #.#####.# #.#####.# #.#####.# .#.###.#. .##...##. ...###..."
        }
        Icon::Grenade | Icon::Corpse => {
            "....##... ...#..#.. ...###... ..#####.. .#######. .#######. .#######. ..#####.. ...###..."
        }
        Icon::Checkpoint | Icon::Objective => {
            ".######.. .#######. .######## .#######. .######.. .#....... .#....... .#....... ###......"
        }
        Icon::Crate => {
            "......... ######### ##.....## #.#...#.# #..###..# #.#...#.# ##.....## ######### ........."
        }
        Icon::Bridge => {
            "......... .#.....#. .##...##. .#.#.#.#. ######### ######### .#.....#. .#.....#. ##.....##"
        }
        Icon::More => {
            "......... ......... ......... ##..##..# ##..##..# ......... ......... ......... ........."
        }
    }
}

fn title_letter(letter: char) -> &'static str {
    match letter {
        'R' => "######. ##...## ##...## ######. ##.##.. ##..##. ##...##",
        'O' => ".#####. ##...## ##...## ##...## ##...## ##...## .#####.",
        'K' => "##...## ##..##. ##.##.. ####... ##.##.. ##..##. ##...##",
        'E' => "####### ##..... ##..... #####.. ##..... ##..... #######",
        _ => "##..##. ##..##. ##..##. .####.. ..##... ..##... ..##...",
    }
}

fn cells(rows: &str) -> impl Iterator<Item = IVec2> + Clone {
    let rows = (0..).zip(rows.split(' '));
    rows.flat_map(|(y, row)| {
        (0..).zip(row.bytes()).filter(|(_, cell)| *cell == b'#').map(move |(x, _)| ivec2(x, y))
    })
}

impl Sheet {
    pub fn icon(&mut self, centre: IVec2, icon: Icon, ink: Ink) {
        let dots = cells(pictogram(icon)).map(|cell| Rect { at: centre - 4 + cell, size: IVec2::ONE });
        for dot in dots.clone() {
            self.fill(dot.grown(1), NIGHT.faded(f32::from(ink.0[3]) / 400.0));
        }
        for dot in dots {
            self.fill(dot, ink);
        }
    }

    pub fn title(&mut self, at: IVec2) {
        const CELL: i32 = 4;
        let letters = (0..).zip("ROOKERY".chars());
        let blocks = letters.flat_map(|(index, letter)| {
            cells(title_letter(letter)).map(move |cell| (cell + IVec2::X * index * 8) * CELL)
        });
        let strips = blocks.flat_map(|block| (0..CELL).map(move |row| block + IVec2::Y * row));
        for (drop, is_shadow) in [(3, true), (0, false)] {
            for strip in strips.clone() {
                let ink = if strip.y < 16 {
                    WHITE.towards(CYAN, strip.y as f32 / 16.0)
                } else {
                    GOLD.towards(RED, (strip.y - 16) as f32 / 20.0)
                };
                let lean = (28 - strip.y) / 3;
                self.fill(
                    rect(at.x + strip.x + lean + drop, at.y + strip.y + drop, CELL, 1),
                    if is_shadow { NIGHT } else { ink },
                );
            }
        }
    }

    pub fn cap_width(button: &str) -> i32 {
        if dpad_way(button).is_some() { 11 } else { (SMALL.width(&button_label(button)) + 5).max(11) }
    }

    /// A key as a cap, a face button as a coloured disc, or the D-pad with one arm lit. It is 11 high.
    pub fn cap(&mut self, at: IVec2, button: &str, is_lit: bool) -> i32 {
        let label = button_label(button);
        let width = Self::cap_width(button);
        let plain = if is_lit { WHITE } else { DIM };
        if let Some(lit) = dpad_way(button) {
            for (way, arm) in
                Way::ALL.into_iter().zip([(4, 0, 3, 4), (0, 4, 4, 3), (7, 4, 4, 3), (4, 7, 3, 4)])
            {
                self.fill(
                    rect(at.x + arm.0, at.y + arm.1, arm.2, arm.3),
                    if way == lit && is_lit { WHITE } else { DIM.faded(if way == lit { 1.0 } else { 0.6 }) },
                );
            }
            return at.x + width;
        }
        let face = [("A", GREEN), ("B", RED), ("X", CYAN), ("Y", GOLD)]
            .into_iter()
            .find(|it| is_pad(button) && it.0 == label);
        match face {
            Some((_, ink)) => self.disc(at + 5, 5, if is_lit { ink } else { DIM }),
            None => {
                self.fill(rect(at.x + 1, at.y, width - 2, 11), plain);
                self.fill(rect(at.x, at.y + 1, width, 9), plain);
            }
        }
        self.text(at + ivec2(3, 1), &label, SMALL, NIGHT);
        at.x + width
    }

    pub fn caption_width(buttons: &[&str], words: &str) -> i32 {
        buttons.iter().map(|button| Self::cap_width(button) + 2).sum::<i32>() + 2 + SMALL.width(words)
    }

    /// Buttons, and what they do.
    pub fn caption(&mut self, at: IVec2, buttons: &[&str], words: &str, ink: Ink) -> i32 {
        let x = buttons.iter().fold(at.x, |x, button| self.cap(ivec2(x, at.y), button, true) + 2);
        self.text(ivec2(x + 2, at.y + 1), words, SMALL, ink)
    }
}

fn dpad_way(button: &str) -> Option<Way> {
    Way::ALL.into_iter().find(|way| crate::input::dpad(*way) == button)
}
