//! The list of metrics, and the choice of which to chart.

use super::{ACCENT, CURSOR, FAINT, figure, fitted, has_words, moved, slider, title, window};
use crate::console::keys::Action;
use crate::console::model::{Game, Model};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};

/// Seconds of history that a chart can show.
const SPANS: [u64; 5] = [600, 300, 120, 60, 30];

pub struct MetricsView {
    pub cursor: usize,
    pub charted: Vec<String>,
    span: usize,
}

impl Default for MetricsView {
    fn default() -> Self {
        Self {
            cursor: 0,
            charted: ["damage.taken", "outside_view.flanker", "enemies.attacking", "speed.flanker"]
                .map(String::from)
                .into(),
            span: 3,
        }
    }
}

fn listed<'a>(game: &'a Game, filter: &str) -> Vec<(&'a String, &'a f64)> {
    game.scene.metrics.iter().filter(|(name, _)| has_words(name, filter)).collect()
}

impl MetricsView {
    pub fn seconds(&self) -> u64 {
        SPANS[self.span]
    }

    pub fn current<'a>(&self, game: &'a Game, filter: &str) -> Option<&'a String> {
        listed(game, filter).get(self.cursor).map(|(name, _)| *name)
    }

    pub fn perform(&mut self, action: Action, game: &Game, filter: &str) -> Option<()> {
        match action {
            Action::Move(rows) => self.cursor = moved(self.cursor, rows, listed(game, filter).len()),
            Action::Zoom(steps) => self.span = moved(self.span, steps as isize, SPANS.len()),
            Action::Pin => {
                let name = self.current(game, filter)?;
                match self.charted.iter().position(|other| other == name) {
                    Some(index) => drop(self.charted.remove(index)),
                    None => self.charted.insert(0, name.clone()),
                }
            }
            _ => return None,
        }
        Some(())
    }

    pub fn draw(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        block: Block,
        game: &Game,
        model: &Model,
        filter: &str,
    ) {
        let metrics = listed(game, filter);
        let inner = block.inner(area);
        self.cursor = moved(self.cursor, 0, metrics.len());
        let trend_width = usize::from(inner.width).saturating_sub(32);
        let lately = model.samples.range(model.samples.len().saturating_sub(trend_width)..);
        let rows = window(self.cursor, metrics.len(), inner.height.saturating_sub(1)).map(|index| {
            let (name, value) = metrics[index];
            let label =
                format!("{} {}", if self.charted.contains(name) { '•' } else { ' ' }, fitted(name, 21));
            let trend =
                Vec::from_iter(lately.clone().map(|sample| sample.values.get(name).copied().unwrap_or(0.0)));
            Line::from_iter([
                Span::styled(label, if index == self.cursor { CURSOR } else { Style::new() }),
                format!("{:>7}  ", figure(*value)).into(),
                Span::styled(slider::sparkline(&trend), ACCENT),
            ])
        });
        let lines = Vec::from_iter(
            [Line::styled(format!("{:>30}  lately", "this fight"), FAINT)].into_iter().chain(rows),
        );
        frame.render_widget(Paragraph::new(lines).block(block.title(title("Metrics", filter))), area);
    }
}
