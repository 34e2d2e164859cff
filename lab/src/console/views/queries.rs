//! Every query with its cost and its users, and the probe that runs one step by step.

use super::inspector::score_lines;
use super::{ACCENT, BAD, CURSOR, FAINT, figure, has_words, meter, moved, title, window, wrapped};
use crate::console::keys::Action;
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Padding, Paragraph, Row, Table};
use rookery_link::ProbeReport;
use rookery_link::command::point_text;

#[derive(Default)]
pub struct QueriesView {
    pub cursor: usize,
}

fn listed<'a>(game: &'a Game, filter: &str) -> Vec<(&'a String, String)> {
    let tuning = game.stack.tuning();
    let all = tuning.queries.keys().map(|name| (name, tuning.users_of(name).join(", ")));
    all.filter(|(name, users)| has_words(&format!("{name} {users}"), filter)).collect()
}

impl QueriesView {
    /// The command for an action, which is empty if it needs none. `None` if it is not this view's.
    pub fn perform(&mut self, action: Action, game: &Game, filter: &str) -> Option<String> {
        let queries = listed(game, filter);
        let probe = game.scene.settings.probe.as_ref();
        if let Action::Move(rows) = action {
            self.cursor = moved(self.cursor, rows, queries.len());
        }
        let (name, _) = queries.get(self.cursor)?;
        Some(match (action, probe) {
            (Action::Move(_), None) => String::new(),
            (Action::Enter, Some(probe)) if probe.query == **name => "probe off".into(),
            (Action::Move(_) | Action::Enter, _) | (Action::Adjust(_), None) => format!("probe {name}"),
            (Action::Adjust(step), _) => format!("probe show {}", if step < 0 { "previous" } else { "next" }),
            (Action::NextKind, Some(probe)) => {
                let kinds = &game.stack.tuning().enemies;
                let (kind, _) = kinds.get_index((kinds.get_index_of(&probe.kind)? + 1) % kinds.len())?;
                format!("probe {} as {kind} at {}", probe.query, point_text(probe.at))
            }
            _ => return None,
        })
    }

    pub fn current<'a>(&self, game: &'a Game, filter: &str) -> Option<&'a String> {
        listed(game, filter).get(self.cursor).map(|(name, _)| *name)
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
        let queries = listed(game, filter);
        let inner = block.inner(area);
        self.cursor = moved(self.cursor, 0, queries.len());
        let rows = window(self.cursor, queries.len(), inner.height.saturating_sub(1)).map(|index| {
            let (name, users) = &queries[index];
            let metric = |what: &str| {
                let value = game.scene.metrics.get(&format!("query.{what}.{name}"));
                Span::from(format!("{:>5}", value.map_or("-".into(), |value| figure(value.round()))))
            };
            let name =
                Span::styled((*name).clone(), if index == self.cursor { CURSOR } else { Style::new() });
            Row::new([name, metric("runs"), metric("rays"), Span::styled(users.clone(), FAINT)])
        });
        let width = queries.iter().map(|(name, _)| name.chars().count()).max().unwrap_or(0).max(5) as u16;
        let widths =
            [Constraint::Length(width), Constraint::Length(5), Constraint::Length(5), Constraint::Fill(1)];
        let table =
            Table::new(rows, widths).header(Row::new(["query", " runs", " rays", "used by"]).style(FAINT));
        frame.render_widget(table.block(block.title(title("Queries: rays for each run", filter))), area);
    }
}

pub fn draw_probe(frame: &mut Frame, area: Rect, block: Block, game: &Game, chosen: Option<&String>) {
    let block = block.padding(Padding::left(1));
    let inner = block.inner(area);
    let text = |text: &str, style: Style| {
        wrapped(text, inner.width).into_iter().map(move |line| Line::styled(line, style))
    };
    let Some(ProbeReport { probe, query, micros }) = &game.scene.probe else {
        let about = chosen.map(|name| format!("{name}: {}", game.stack.tuning().queries[name].about));
        let hint = "enter runs it from a probe, paused or not. ← → step through its tests, and a click on the radar moves it.";
        let lines = about.iter().flat_map(|about| text(about, Style::new())).chain(text(hint, FAINT));
        return frame
            .render_widget(Paragraph::new(Vec::from_iter(lines)).block(block.title(" Probe ")), area);
    };
    let cost = query.cost;
    let full = query.full_cost;
    let cells =
        if full.cells > 0 { format!(", {} of {} cells", cost.cells, full.cells) } else { String::new() };
    let block = block.title_bottom(Line::styled(
        format!(" {micros:.0} µs, {} of {} rays{cells} ", cost.rays, full.rays),
        ACCENT.not_dim(),
    ));
    let mut lines = Vec::new();
    let shown = probe.stage.unwrap_or(usize::MAX).min(query.stages.len().saturating_sub(1));
    let names = query.stages.iter().map(|stage| stage.name.chars().count()).max().unwrap_or(0);
    let is_wide = usize::from(inner.width) > names + 42;
    lines.extend(query.stages.iter().enumerate().map(|(index, stage)| {
        let bar = if is_wide {
            meter(stage.left as f32 / query.points.max(1) as f32, 5) + " "
        } else {
            String::new()
        };
        Line::from_iter([
            Span::styled(
                format!("{:names$}", stage.name),
                if index == shown { CURSOR } else { Style::new() },
            ),
            format!(" {:>4} {bar}", stage.left).into(),
            Span::styled(stage.detail.clone(), FAINT),
        ])
    }));
    lines.extend(query.failure.iter().flat_map(|failure| text(failure, BAD)));
    lines.extend(query.winner.map(|winner| Line::styled(format!("★ {}", point_text(winner)), ACCENT)));
    lines.extend(score_lines(query, inner.width));
    let rows = window(probe.stage.map_or(0, |_| shown), lines.len(), inner.height);
    let block = block.title_bottom(
        Line::styled(if rows.end < lines.len() { " ↓ more " } else { "" }, FAINT).right_aligned(),
    );
    let first = rows.start;
    let name = format!("Probe: {} as {}", probe.query, probe.kind);
    frame.render_widget(
        Paragraph::new(lines).scroll((first as u16, 0)).block(block.title(title(&name, ""))),
        area,
    );
}
