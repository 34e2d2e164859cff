//! The table of living enemies.

use super::{CURSOR, FAINT, has_words, hue, meter, moved, title, window};
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Row, Table};
use rookery_sim::Id;
use rookery_sim::view::BodyView;

const COLUMNS: [(&str, u16); 6] =
    [("  id kind", 13), ("state", 10), ("health", 6), ("away", 4), ("speed", 5), ("position", 16)];

/// The enemies that match, and the selected one's place among them.
fn listed<'a>(game: &'a Game, filter: &str) -> (Vec<&'a BodyView>, Option<usize>) {
    let matches = |body: &&BodyView| has_words(&format!("#{} {} {}", body.id, body.kind, body.state), filter);
    let bodies: Vec<_> = game.scene.frame.enemies().filter(matches).collect();
    let selected = bodies.iter().position(|body| Some(body.id) == game.scene.settings.selected);
    (bodies, selected)
}

pub fn neighbour(game: &Game, filter: &str, rows: isize) -> Option<Id> {
    let (bodies, selected) = listed(game, filter);
    bodies.get(selected.map_or(0, |index| moved(index, rows, bodies.len()))).map(|body| body.id)
}

pub fn draw(frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
    let (bodies, selected) = listed(game, filter);
    let player = game.scene.frame.player();
    let inner = block.inner(area);
    // A column that does not fit is left out, since part of a number would mislead.
    let fitting = COLUMNS.iter().scan(0, |used, (_, width)| {
        *used += width + 1;
        (*used <= inner.width + 1).then_some(*width)
    });
    let rows = window(selected.unwrap_or(0), bodies.len(), inner.height.saturating_sub(1)).map(|index| {
        let body = bodies[index];
        let away = player.map(|player| format!("{:4.0}", player.position.distance(body.position)));
        let cursor = if Some(index) == selected { CURSOR } else { Style::new() };
        Row::new([
            Span::styled(format!("{:>4} {}", body.id.0, body.kind), hue(body.look.colour).patch(cursor)),
            body.state.clone().into(),
            meter(body.health / body.max_health, 6).into(),
            away.unwrap_or_default().into(),
            format!("{:5.1}", body.velocity.length()).into(),
            body.position.round().as_ivec3().to_string().into(),
        ])
    });
    let table = Table::new(rows, fitting).header(Row::new(COLUMNS.map(|(name, _)| name)).style(FAINT));
    frame.render_widget(table.block(block.title(title(&format!("Agents: {}", bodies.len()), filter))), area);
}
