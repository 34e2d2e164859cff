//! The pop-up that builds a mix.

use super::{ACCENT, CURSOR, FAINT, hue, moved, window, wrapped};
use crate::console::model::Game;
use ratatui::prelude::*;
use rookery_content::text::printable;
use rookery_content::tuning::MAX_ENEMIES;
use rookery_link::command::point_text;

/// The rows about the list of kinds, the border's included.
const OTHER_ROWS: u16 = 9;
const STORY_WIDTH: u16 = 70;

pub struct Spawner {
    mix: Vec<(String, u32)>,
    cursor: usize,
}

impl Spawner {
    pub fn new(game: &Game) -> Self {
        Self { mix: game.stack.tuning().enemies.keys().map(|kind| (kind.clone(), 0)).collect(), cursor: 0 }
    }

    pub fn move_by(&mut self, rows: isize) {
        self.cursor = moved(self.cursor, rows, self.mix.len());
    }

    pub fn adjust(&mut self, change: i32) {
        if let Some((_, count)) = self.mix.get_mut(self.cursor) {
            *count = count.saturating_add_signed(change).min(MAX_ENEMIES);
        }
    }

    /// With no counts, one of the kind under the cursor.
    pub fn command(&self) -> String {
        let wanted =
            self.mix.iter().filter(|(_, count)| *count > 0).map(|(kind, count)| format!("{kind}={count}"));
        let mix = wanted.reduce(|mix, part| format!("{mix},{part}"));
        format!(
            "spawn {}",
            mix.or_else(|| self.mix.get(self.cursor).map(|(kind, _)| format!("{kind}=1")))
                .unwrap_or_default()
        )
    }

    pub fn lines(&self, game: &Game, room: u16, height: u16) -> Vec<Line<'static>> {
        let width = self.mix.iter().map(|(kind, _)| kind.chars().count()).max().unwrap_or(0).max(4);
        let mut lines = vec![Line::styled(format!("{:width$}    add   alive  exploits", "kind"), FAINT)];
        for index in window(self.cursor, self.mix.len(), height.saturating_sub(OTHER_ROWS).max(1)) {
            let (name, count) = &self.mix[index];
            let Some(kind) = game.stack.tuning().enemies.get(name) else { continue };
            let alive = game.scene.frame.enemies().filter(|body| *body.kind == **name).count();
            lines.push(Line::from_iter([
                Span::styled(format!("{name:width$}  "), hue(kind.look.colour).bold()),
                Span::styled(
                    format!("◂ {count:^3} ▸"),
                    if index == self.cursor { CURSOR } else { Style::new() },
                ),
                format!(" {alive:^5}  {}", printable(kind.exploits.split(';').next().unwrap_or_default()))
                    .into(),
            ]));
        }
        let chosen =
            self.mix.get(self.cursor).and_then(|(name, _)| game.stack.tuning().enemies.get_key_value(name));
        let story =
            chosen.map(|(name, kind)| format!("{name} exploits {}", kind.exploits)).unwrap_or_default();
        // Always two rows, so that the pop-up holds still as the cursor moves.
        let rows = wrapped(&story, room.min(STORY_WIDTH))
            .into_iter()
            .chain(std::iter::repeat(String::new()))
            .take(2);
        lines.extend([String::new()].into_iter().chain(rows).map(Line::from));
        let place = match game.scene.settings.spawn_point {
            Some(point) => format!("at the spawn point {}; z clears it", point_text(point)),
            None => "in the level's spawn zones; a click on the radar or window sets a point".into(),
        };
        lines.extend([
            Line::default(),
            Line::styled(format!(":{}", self.command()), ACCENT),
            Line::styled(place, FAINT),
        ]);
        lines
    }
}
