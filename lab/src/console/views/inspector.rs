//! One agent's beliefs, last query and live tree.

use super::{ACCENT, BAD, FAINT, GOOD, meter, title, wrapped};
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Padding, Paragraph};
use rookery_sim::view::{Inspection, NodeStatus, NodeView, QueryReport};

pub fn draw(frame: &mut Frame, area: Rect, block: Block, game: &Game, scroll: &mut usize) {
    let block = block.padding(Padding::left(1));
    let Some(agent) = &game.scene.inspection else {
        let is_watch_only = game.scene.timeline.playback.is_watch_only;
        let why = if is_watch_only { "stored frames hold no minds" } else { "no enemies; s spawns some" };
        return frame
            .render_widget(Paragraph::new(Line::styled(why, FAINT)).block(block.title(" Inspector ")), area);
    };
    let inner = block.inner(area);
    let lines = lines(agent, game.scene.frame.tick, inner.width);
    *scroll = (*scroll).min(lines.len().saturating_sub(inner.height.into()));
    let has_more = lines.len() > *scroll + usize::from(inner.height);
    let block = block.title(title(&format!("{} #{}: {}", agent.kind, agent.id, agent.state), ""));
    let block =
        block.title_bottom(Line::styled(if has_more { " ↓ more " } else { "" }, FAINT).right_aligned());
    frame.render_widget(Paragraph::new(lines).scroll((*scroll as u16, 0)).block(block), area);
}

fn lines(agent: &Inspection, tick: u64, width: u16) -> Vec<Line<'static>> {
    let text = |text: &str, style: Style| {
        wrapped(text, width).into_iter().map(move |line| Line::styled(line, style))
    };
    let mut lines = Vec::new();
    for group in agent.plots.chunk_by(|a, b| a.group == b.group) {
        lines.push(Line::styled(group[0].group.clone(), ACCENT.bold()));
        lines.extend(group.iter().map(|plot| Line::from(plot.line(width.into()))));
    }
    if agent.beliefs.is_empty() && agent.plots.is_empty() {
        lines.push(Line::styled("knows of no target", FAINT));
    }
    if let Some(belief) = agent.beliefs.first() {
        lines.extend(text(&belief.summary, Style::new()));
        let gauge = |name: &'static str, share: f32| {
            [Span::styled(name, FAINT), meter(share, if width < 44 { 5 } else { 8 }).into()]
        };
        lines.push(Line::from_iter(
            [gauge("suspicion ", belief.suspicion), gauge("  memory ", belief.confidence)].concat(),
        ));
    }
    let running = agent.tree.iter().skip(1).filter(|node| node.status == NodeStatus::Running);
    let (trail, _) = running.fold((String::new(), 0), |(trail, depth), node| {
        // A node that is no deeper than the last runs beside it, in a parallel.
        let joint = if trail.is_empty() {
            ""
        } else if node.depth > depth {
            " ▸ "
        } else {
            " + "
        };
        (format!("{trail}{joint}{}", node.name), node.depth)
    });
    lines.extend(text(&trail, GOOD));
    lines.extend(agent.query.iter().flat_map(|query| query_lines(query, tick, width)));
    lines.push(Line::default());
    lines
        .extend(agent.facts.iter().chain(&agent.blackboard_text()).flat_map(|fact| text(fact, Style::new())));
    lines.push(Line::default());
    lines.extend(agent.tree.iter().map(node_line));
    lines.extend(
        agent.beliefs.iter().skip(1).flat_map(|belief| text(&format!("also {}", belief.summary), FAINT)),
    );
    lines
}

fn query_lines(query: &QueryReport, tick: u64, width: u16) -> Vec<Line<'static>> {
    let age = rookery_sim::seconds(tick.saturating_sub(query.tick));
    let name = Span::styled(format!("query {}", query.name), ACCENT.bold());
    let mut lines = vec![
        Line::default(),
        Line::from_iter([name, Span::styled(format!("  {age:.1} s ago, {} rays", query.cost.rays), FAINT)]),
    ];
    lines.extend(wrapped(&query.funnel(), width).into_iter().map(Line::from));
    lines.extend(
        query.failure.iter().flat_map(|failure| wrapped(failure, width)).map(|line| Line::styled(line, BAD)),
    );
    lines.extend(score_lines(query, width));
    lines
}

/// The winner's scores, as bars.
pub fn score_lines(query: &QueryReport, width: u16) -> Vec<Line<'static>> {
    let mut lines = Vec::new();
    let names = query.scores.iter().map(|score| score.test.chars().count()).max().unwrap_or(0);
    let heaviest = query.scores.iter().map(|score| score.weight.abs()).fold(f32::MIN_POSITIVE, f32::max);
    let bar_width = usize::from(width).saturating_sub(names + 16).min(24);
    for score in &query.scores {
        let part = score.score * score.weight;
        let bar = if part < 0.0 { "▒" } else { "█" }
            .repeat((part.abs() / heaviest * bar_width as f32).round() as usize);
        let sum = format!(" {:names$} {:.2} × {:<5} ", score.test, score.score, score.weight);
        lines.push(Line::from_iter([sum.into(), Span::styled(bar, if part < 0.0 { BAD } else { ACCENT })]));
    }
    lines
}

fn node_line(node: &NodeView) -> Line<'static> {
    let style = match node.status {
        NodeStatus::Running | NodeStatus::Succeeded => GOOD.bold(),
        NodeStatus::Failed => BAD,
        NodeStatus::Idle | NodeStatus::Barred => FAINT,
    };
    let name = format!("{}{} {}", "  ".repeat(node.depth), node.status.mark(), node.name);
    let share = Span::styled(format!("{:>3.0}% ", (node.share * 100.0).ceil()), FAINT);
    Line::from_iter([share, Span::styled(name, style), Span::styled(format!("  {}", node.detail), FAINT)])
}
