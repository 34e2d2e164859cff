//! No part of the HUD covers another.

use super::*;
use crate::paint::{SMALL, WHITE};
use glam::{IVec2, uvec2};

const WINDOWS: [UVec2; 6] = [
    uvec2(480, 320),
    uvec2(640, 360),
    uvec2(800, 600),
    uvec2(1280, 720),
    uvec2(720, 1280),
    uvec2(3440, 1440),
];

impl Player {
    /// At each size of window, with a designer's pins and without. Gives all that was written.
    #[track_caller]
    fn read_the_hud(&mut self) -> Vec<String> {
        let mut in_every_window: Option<Vec<String>> = None;
        for (window, has_link) in WINDOWS.into_iter().flat_map(|it| [(it, false), (it, true)]) {
            self.window = window;
            self.stage.has_link = has_link;
            let level = self.level().to_owned();
            let sheet = self.paint();
            for (area, line, is_covered) in &sheet.written {
                let is_whole = area.at.min_element() >= 0 && area.end().cmple(sheet.size).all();
                assert!(
                    !is_covered && is_whole,
                    "`{line}` at {area:?}, in {level} at {window}: {:?}",
                    sheet.written
                );
            }
            let lines = Vec::from_iter(sheet.written.iter().map(|it| it.1.clone()));
            in_every_window.get_or_insert(lines.clone()).retain(|line| lines.contains(line));
        }
        in_every_window.unwrap_or_default()
    }
}

#[test]
fn no_text_is_covered_or_cut_off_in_any_shipped_level_at_any_size() {
    for level in FileKind::Level.shipped() {
        let mut player = Player::new(Opening::Trial, level.title());
        for line in ["bot ace", "select next"] {
            player.session.execute(line, Path::new("")).ok();
        }
        for _ in 0..5 {
            for _ in 0..rookery_sim::ticks(4.0) {
                player.session.tick();
            }
            player.wait(0.05);
            assert!(player.front.is_in_a_menu() || !player.read_the_hud().is_empty());
        }
    }
}

#[test]
fn the_latch_warning_and_the_pins_both_show() {
    let mut player = Player::new(Opening::Trial, "range");
    for line in ["set enemies.saw.latch.damage 0", "spawn saw", "pin enemies.flanker.perception.sight.range"]
    {
        player.run(line);
    }
    assert!((0..60).any(|_| player.wait(0.5).stage.hud().is_held));
    player.front.desk.has_used_pins = true;
    let lines = player.read_the_hud();
    assert!(
        ["LATCHED", "sight range"].iter().all(|word| lines.iter().any(|line| line.contains(word))),
        "{lines:?}"
    );
}

#[test]
fn letters_of_other_scripts_are_drawn() {
    let drawn = |letter: char| {
        let mut sheet = Sheet::default();
        sheet.clear(IVec2::splat(16));
        sheet.text(IVec2::ZERO, &letter.to_string(), SMALL, WHITE);
        sheet.pixels
    };
    for letter in "éłğЖλŵ€ș".chars() {
        assert!(drawn(letter) != drawn('?') && drawn(letter) != drawn(' '), "{letter}");
    }
    assert!(drawn('鴉') == drawn('?'));
}
