//! The tree of every tunable, and the pane that explains the current one.

use super::curve::CurveEditor;
use super::{ACCENT, CURSOR, EDITED, FAINT, GOOD, moved, slider, title, window, wrapped};
use crate::console::complete::fuzzy;
use crate::console::keys::Action;
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::declare::catalog::Tunable;
use rookery_content::overlay;
use rookery_content::text::{count, flow, short_path, shorten};
use std::collections::BTreeSet;

pub struct TuneView {
    pub cursor: usize,
    unfolded: BTreeSet<String>,
}

impl Default for TuneView {
    fn default() -> Self {
        Self { cursor: 0, unfolded: ["enemies", "queries"].map(String::from).into() }
    }
}

struct Row<'a> {
    path: &'a str,
    /// `None` for a section.
    tunable: Option<&'a Tunable>,
}

impl TuneView {
    /// The unfolded tree, or with a filter the matches, best first.
    fn rows<'a>(&self, game: &'a Game, filter: &str) -> Vec<Row<'a>> {
        let leaf = |tunable: &'a Tunable| Row { path: &tunable.path, tunable: Some(tunable) };
        if !filter.is_empty() {
            return fuzzy(filter, game.tunables.iter().map(leaf), |row| row.path);
        }
        let mut rows = Vec::new();
        let mut previous = "";
        'tunables: for tunable in &game.tunables {
            let before = std::mem::replace(&mut previous, &tunable.path);
            for section in tunable.path.match_indices('.').map(|(end, _)| &tunable.path[..end]) {
                if !overlay::is_within(before, section) {
                    rows.push(Row { path: section, tunable: None });
                }
                if !self.unfolded.contains(section) {
                    continue 'tunables;
                }
            }
            rows.push(leaf(tunable));
        }
        rows
    }

    pub fn current(&self, game: &Game, filter: &str) -> Option<String> {
        self.rows(game, filter).get(self.cursor).map(|row| row.path.to_owned())
    }

    /// False if the action is for the tunable and not for the tree.
    pub fn navigate(&mut self, action: Action, game: &Game, filter: &str) -> bool {
        let rows = self.rows(game, filter);
        let section = rows.get(self.cursor).filter(|row| row.tunable.is_none()).map(|row| row.path);
        match (action, section) {
            (Action::Move(step), _) => self.cursor = moved(self.cursor, step, rows.len()),
            (Action::Adjust(..0), Some(path)) if !self.unfolded.contains(path) => {
                let parent = path
                    .rsplit_once('.')
                    .and_then(|(parent, _)| rows.iter().position(|row| row.path == parent));
                self.cursor = parent.unwrap_or(self.cursor);
            }
            (Action::Adjust(..0) | Action::Enter, Some(path)) if self.unfolded.contains(path) => {
                self.unfolded.remove(path);
            }
            (Action::Adjust(_) | Action::Enter, Some(path)) => {
                self.unfolded.insert(path.to_owned());
            }
            _ => return false,
        }
        true
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
        let rows = self.rows(game, filter);
        let inner = block.inner(area);
        self.cursor = moved(self.cursor, 0, rows.len());
        let lines = window(self.cursor, rows.len(), inner.height).map(|index| {
            let Row { path, tunable } = &rows[index];
            let is_current = index == self.cursor;
            let indent = " ".repeat(path.matches('.').count());
            let key = path.rsplit('.').next().unwrap_or_default();
            let pin = if game.scene.settings.pins.iter().any(|pin| pin == path) { '•' } else { ' ' };
            match tunable {
                Some(tunable) if filter.is_empty() => {
                    slider::row(game, tunable, &format!("{indent}{pin} {key}"), inner.width, is_current)
                }
                Some(tunable) => slider::row(
                    game,
                    tunable,
                    &format!("{pin} {}", short_path(path)),
                    inner.width,
                    is_current,
                ),
                None => {
                    let fold = if self.unfolded.contains(*path) { '▾' } else { '▸' };
                    let name = Span::styled(
                        format!("{indent}{fold} {key}"),
                        if is_current { CURSOR } else { Style::new() }.bold(),
                    );
                    Line::from_iter([
                        name,
                        Span::styled(if game.is_edited(path) { " *" } else { "" }, EDITED),
                    ])
                }
            }
        });
        let lines = if rows.is_empty() {
            vec![Line::styled("no tunable matches; esc clears the filter", FAINT)]
        } else {
            lines.collect()
        };
        frame.render_widget(Paragraph::new(lines).block(block.title(title("Tunables", filter))), area);
    }
}

pub fn draw_detail(
    frame: &mut Frame,
    area: Rect,
    block: Block,
    game: &Game,
    path: Option<&str>,
    editor: Option<&CurveEditor>,
) {
    let inner = block.inner(area);
    frame.render_widget(block.title(if editor.is_some() { " Curve editor " } else { " Detail " }), area);
    let Some(path) = path else { return };
    let text = |text: &str, style: Style| {
        wrapped(text, inner.width).into_iter().map(move |line| Line::styled(line, style))
    };
    let mut lines: Vec<Line> = text(path, ACCENT.bold()).collect();
    if let Some(query) = path.strip_prefix("queries.").and_then(|rest| rest.split('.').next()) {
        let users =
            game.stack.tuning().users_of(query).into_iter().reduce(|all, one| format!("{all}, {one}"));
        lines.extend(text(&format!("used by {}", users.as_deref().unwrap_or("nobody")), GOOD));
    }
    let Some(tunable) = game.tunable(path) else {
        let inside = game.tunables.iter().filter(|tunable| overlay::is_within(&tunable.path, path)).count();
        lines.extend(text(
            &format!("{}; enter opens the section, and / searches them all.", count(inside, "tunable")),
            Style::new(),
        ));
        let edits = game.edits.iter().filter(|edit| overlay::is_within(&edit.path, path));
        lines.extend(edits.flat_map(|edit| {
            text(&format!("* {}: {} → {}", edit.path, flow(&edit.from), flow(&edit.to)), EDITED)
        }));
        return frame.render_widget(Paragraph::new(lines), inner);
    };
    lines.extend(text(&rookery_content::text::unlinked(tunable.meaning), Style::new()));
    let preview = editor.is_none().then(|| CurveEditor::open(game, path)).flatten();
    let facts = [
        ("value  ", format!("{} {}", shorten(&flow(&tunable.value), 600), tunable.unit())),
        ("takes  ", tunable.shape.describe()),
        ("default", game.stack.default_of(path).map_or("none".into(), flow)),
        ("from   ", game.stack.source_of(path).to_owned()),
    ];
    // While a curve is edited in a small pane, its plot needs the room.
    for (name, value) in facts.into_iter().filter(|_| editor.is_none() || inner.height > 20) {
        for (index, part) in wrapped(&value, inner.width.saturating_sub(8)).into_iter().enumerate() {
            lines.push(Line::from_iter([
                Span::styled(format!("{:8}", if index == 0 { name } else { "" }), FAINT),
                part.into(),
            ]));
        }
    }
    let [words, plot] =
        Layout::vertical([Constraint::Length(lines.len() as u16), Constraint::Fill(1)]).areas(inner);
    frame.render_widget(Paragraph::new(lines), words);
    if let Some(curve) = editor.or(preview.as_ref()) {
        curve.draw(frame, plot, game.scene.curve_markers.get(path).copied(), editor.is_some());
    }
}
