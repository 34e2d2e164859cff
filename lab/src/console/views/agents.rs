//! The table of living enemies.

use super::{CURSOR, FAINT, has_words, hue, meter, moved, title, window};
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_sim::Id;
use rookery_sim::view::BodyView;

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
    let ((bodies, selected), player) = (listed(game, filter), game.scene.frame.player());
    let mut lines = vec![Line::styled("  id kind      state      health  away speed  position", FAINT)];
    for index in window(selected.unwrap_or(0), bodies.len(), block.inner(area).height.saturating_sub(1)) {
        let body = bodies[index];
        let away =
            player.map_or(String::new(), |player| format!("{:.0}", player.position.distance(body.position)));
        let cursor = if Some(index) == selected { CURSOR } else { Style::new() };
        lines.push(Line::from_iter([
            Span::styled(format!("{:>4} {:9}", body.id.0, body.kind), hue(body.look.colour).patch(cursor)),
            format!(
                " {:10} {} {away:>5} {:>5.1}  {}",
                body.state,
                meter(body.health / body.max_health, 6),
                body.velocity.length(),
                body.position.round().as_ivec3()
            )
            .into(),
        ]));
    }
    if bodies.is_empty() {
        lines.push(Line::styled("  none; s spawns some", FAINT));
    }
    frame.render_widget(
        Paragraph::new(lines).block(block.title(title(&format!("Agents: {}", bodies.len()), filter))),
        area,
    );
}
