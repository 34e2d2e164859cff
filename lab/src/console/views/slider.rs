//! A tunable on one row, and the pane of pinned ones.

use super::{ACCENT, CURSOR, EDITED, FAINT, fitted, moved, window};
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::Curve;
use rookery_content::declare::Shape;
use rookery_content::declare::catalog::Tunable;
use rookery_content::text::unlinked;
use rookery_content::text::{flow, printable, short_path};
use serde::Deserialize;

const VALUE_WIDTH: usize = 14;
const NARROW: usize = 50;

pub fn row(game: &Game, tunable: &Tunable, label: &str, width: u16, is_current: bool) -> Line<'static> {
    let width = usize::from(width);
    // In a narrow pane only a number keeps its slider, and the other rows give the room to their names.
    let (track, value_width) = match (width < NARROW, &tunable.shape) {
        (false, _) => ((width / 5).min(18), VALUE_WIDTH),
        (true, Shape::Number(_)) => (6, VALUE_WIDTH - 4),
        (true, _) => (0, VALUE_WIDTH - 2),
    };
    let label_width = width.saturating_sub(track + value_width + 3);
    let is_edited = game.is_edited(&tunable.path);
    let mut spans = vec![
        Span::styled(fitted(label, label_width), if is_current { CURSOR } else { Style::new() }),
        " ".into(),
    ];
    match (&tunable.shape, tunable.value.as_f64()) {
        (Shape::Number(span), Some(value)) => {
            let filled = (span.share(value) * (track - 1) as f64).round() as usize;
            spans.extend([
                Span::styled("━".repeat(filled) + "●", ACCENT),
                Span::styled("─".repeat(track - 1 - filled), FAINT),
            ]);
        }
        (Shape::Curve { x, .. }, _) => {
            let curve = Curve::deserialize(&tunable.value).unwrap_or(Curve::Flat(0.0));
            let samples = (0..track).map(|step| {
                f64::from(curve.at((x.min + (x.max - x.min) * step as f64 / (track - 1) as f64) as f32))
            });
            spans.push(Span::styled(sparkline(&Vec::from_iter(samples)), ACCENT));
        }
        _ => spans.push(" ".repeat(track).into()),
    }
    spans.push(Span::styled(
        format!("{}{}", if is_edited { " *" } else { "  " }, printable(&tunable.summary())),
        if is_edited { EDITED } else { Style::new() },
    ));
    Line::from(spans)
}

/// Bars from zero to the highest value.
pub fn sparkline(values: &[f64]) -> String {
    let highest = values.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    values
        .iter()
        .map(|value| {
            ['▁', '▂', '▃', '▄', '▅', '▆', '▇'][(value / highest * 6.0).round().clamp(0.0, 6.0) as usize]
        })
        .collect()
}

pub fn draw_pins(frame: &mut Frame, area: Rect, block: Block, game: &Game, cursor: &mut usize) {
    let pins = &game.scene.settings.pins;
    let inner = block.inner(area);
    *cursor = moved(*cursor, 0, pins.len());
    let rows = window(*cursor, pins.len(), inner.height).map(|index| match game.tunable(&pins[index]) {
        Some(tunable) => row(game, tunable, &short_path(&tunable.path), inner.width, index == *cursor),
        None => {
            Line::styled(format!("{} is gone", pins[index]), if index == *cursor { CURSOR } else { FAINT })
        }
    });
    let mut lines = Vec::from_iter(rows);
    match pins.get(*cursor).and_then(|path| game.tunable(path)) {
        Some(tunable) if usize::from(inner.height) >= lines.len() + 3 => {
            let about = format!(
                "\n{}\n{} Default {}.",
                tunable.path,
                unlinked(tunable.meaning),
                game.stack.default_of(&tunable.path).map_or("none".into(), flow)
            );
            lines.extend(
                super::wrapped(&about, inner.width).into_iter().map(|line| Line::styled(line, FAINT)),
            );
        }
        None if pins.is_empty() => lines.push(Line::styled("/ finds a tunable, and p pins it here", FAINT)),
        _ => {}
    }
    frame.render_widget(Paragraph::new(lines).block(block.title(" Pinned ")), area);
}

/// The values of one thing or recipe, with a cursor.
#[derive(Default)]
pub struct Sheet {
    cursor: usize,
    /// As last drawn.
    paths: Vec<String>,
}

impl Sheet {
    pub fn move_by(&mut self, rows: isize) {
        self.cursor = moved(self.cursor, rows, self.paths.len());
    }

    pub fn current(&self) -> Option<String> {
        self.paths.get(self.cursor).cloned()
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game, section: Option<&str>) {
        let mut tunables = section.map(|path| game.stack.tunables_at(path)).unwrap_or_default();
        // A node's children and a query's tests have rows of their own.
        tunables.retain(|it| {
            [".children.", ".tests."]
                .iter()
                .all(|inner| !it.path[section.map_or(0, str::len)..].starts_with(inner))
        });
        let inner = block.inner(area);
        self.paths = tunables.iter().map(|tunable| tunable.path.clone()).collect();
        self.move_by(0);
        let rows = window(self.cursor, tunables.len(), inner.height).map(|index| {
            let tunable = &tunables[index];
            let is_current = index == self.cursor;
            let label = tunable.path[section.map_or(0, str::len)..]
                .trim_start_matches('.')
                .trim_start_matches("steps.");
            if !matches!(tunable.shape, Shape::Vector(_) | Shape::Text) {
                return row(game, tunable, label, inner.width, is_current);
            }
            let value = Span::styled(
                printable(&tunable.summary()),
                if game.is_edited(&tunable.path) { EDITED } else { Style::new() },
            );
            Line::from_iter([
                Span::styled(fitted(label, 11), if is_current { CURSOR } else { Style::new() }),
                " ".into(),
                value,
            ])
        });
        let mut lines = Vec::from_iter(rows);
        let about = tunables
            .get(self.cursor)
            .map_or("↑ ↓ or a click on the radar picks a thing", |tunable| tunable.meaning);
        lines.extend(
            super::wrapped(&unlinked(about), inner.width).into_iter().map(|line| Line::styled(line, FAINT)),
        );
        let name = super::title(section.filter(|_| !tunables.is_empty()).unwrap_or("Values"), "");
        frame.render_widget(Paragraph::new(lines).block(block.title(name)), area);
    }
}
