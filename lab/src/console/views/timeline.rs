//! The fight from end to end, with its pacing, and the marks about the playhead.

use super::{ACCENT, BAD, CAUTION, CURSOR, EDITED, FAINT, GOOD, fitted, has_words, title, window, wrapped};
use crate::console::keys::Action;
use crate::console::model::Game;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Padding, Paragraph};
use rookery_content::text::printable;
use rookery_link::log::clock_text;
use rookery_link::timeline::{Moment, MomentKind, Stretch, Tension};

pub const HEIGHT: u16 = 8;
const LABEL_WIDTH: u16 = 10;
const BARS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Default)]
pub struct TimelinePane {
    /// Where a loop will start, once it is told where to end.
    loop_start: Option<u64>,
    /// As last drawn.
    track: Rect,
}

fn symbol(kind: MomentKind) -> Span<'static> {
    let (symbol, style) = match kind {
        MomentKind::Hit => ("•", BAD),
        MomentKind::Latch => ("@", CAUTION),
        MomentKind::Spawn => ("+", GOOD),
        MomentKind::Death => ("×", BAD),
        MomentKind::Warning => ("!", CAUTION),
        MomentKind::Edit => ("e", EDITED),
        MomentKind::Bookmark => ("*", ACCENT.bold()),
        MomentKind::Difference => ("≠", CAUTION),
        MomentKind::Misfit => ("?", BAD),
        MomentKind::Fork => ("Y", EDITED),
    };
    Span::styled(symbol, style)
}

/// Exact enough to name a tick.
fn seconds_text(tick: u64) -> String {
    format!("{:.2}", tick as f64 / f64::from(rookery_sim::TICK_RATE))
}

impl TimelinePane {
    /// The commands for a key, or `None` if it is not this view's.
    pub fn perform(&mut self, action: Action, game: &Game, filter: &str) -> Option<Vec<String>> {
        let now = game.scene.frame.tick;
        let kind =
            MomentKind::ALL.into_iter().find(|kind| !filter.is_empty() && kind.word().starts_with(filter));
        let kind = kind.map(|kind| format!(" {}", kind.word())).unwrap_or_default();
        Some(match action {
            Action::Adjust(seconds) => vec![format!("seek {seconds:+}")],
            Action::Move(..-100) => vec!["seek start".into()],
            Action::Move(100..) => vec!["seek end".into()],
            Action::Move(rows) => vec![format!("seek {}{kind}", if rows < 0 { "previous" } else { "next" })],
            Action::LoopStart => {
                self.loop_start = Some(now);
                Vec::new()
            }
            Action::LoopEnd => {
                let other = self.loop_start.take().unwrap_or(now.saturating_sub(rookery_sim::ticks(5.0)));
                vec![format!("loop {} {}", seconds_text(other.min(now)), seconds_text(other.max(now)))]
            }
            Action::BotFromMisfit => {
                let bot = game.scene.settings.bot.as_deref().unwrap_or(rookery_host::HEADLESS_BOT);
                let has_misfit =
                    game.scene.timeline.comparison.iter().any(|it| it.kind == MomentKind::Misfit);
                let then = [format!("bot {bot}"), "resume".into()].into_iter().filter(|_| has_misfit);
                ["seek misfit".into()].into_iter().chain(then).collect()
            }
            _ => return None,
        })
    }

    pub fn click(&self, at: Position, game: &Game) -> Option<String> {
        let column = u64::from(at.x.checked_sub(self.track.x)?);
        let tick = column * game.scene.timeline.playback.end / u64::from(self.track.width.max(2) - 1);
        Some(format!("seek tick {tick}"))
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, game: &Game) {
        let view = &game.scene.timeline;
        let now = game.scene.frame.tick;
        let block = block.padding(Padding::horizontal(1));
        let end = view.playback.end;
        let inner = block.inner(area);
        let [labels, track] =
            Layout::horizontal([Constraint::Length(LABEL_WIDTH), Constraint::Fill(1)]).areas(inner);
        self.track = track;
        let pacing = Line::from(format!(" {} ", view.pacing));
        frame.render_widget(
            block.title(format!(" Timeline: {}, tick {now} ", clock_text(now))).title_bottom(pacing),
            area,
        );
        frame.render_widget(Paragraph::new("marks\nattackers\nhits\ntime").style(FAINT), labels);
        let width = usize::from(track.width);
        if width == 0 {
            return;
        }
        let column = |tick: u64| ((tick * width as u64 / (end + 1)) as usize).min(width - 1);
        let stretches = Vec::from_iter((0..width).map(|index| {
            let first = index * view.strip.len() / width;
            let covered =
                view.strip.iter().take(((index + 1) * view.strip.len() / width).max(first + 1)).skip(first);
            covered
                .copied()
                .reduce(|a, b| Stretch(a.0.max(b.0), a.1.max(b.1), a.2.max(b.2)))
                .unwrap_or_default()
        }));
        let mut marks = Vec::from_iter(stretches.iter().map(|it| it.1.map_or(" ".into(), symbol)));
        view.comparison.iter().fold(0, |free, moment| {
            let place = column(moment.tick).max(free).min(width - 1);
            marks[place] = symbol(moment.kind);
            place + 1
        });
        let most = usize::from(view.pacing.most_attackers.max(1));
        let attackers =
            String::from_iter(stretches.iter().map(|it| BARS[(usize::from(it.0) * 8).div_ceil(most).min(8)]));
        let hits = stretches.iter().map(|stretch| match stretch.2 {
            Tension::Lull => Span::styled("~", FAINT),
            Tension::Even => " ".into(),
            Tension::Hit => Span::styled("•", BAD),
            Tension::UnseenHit => Span::styled("◆", BAD),
        });
        let looped =
            game.scene.settings.stretch.or(self.loop_start.map(|start| (start.min(now), start.max(now))));
        let bar = (0..width).map(|index| match looped {
            _ if index == column(now) => Span::styled("●", ACCENT.bold()),
            Some((first, last)) if (column(first)..=column(last)).contains(&index) => {
                Span::styled("═", CAUTION)
            }
            _ if index < column(now) => Span::styled("━", ACCENT),
            _ => Span::styled("─", FAINT),
        });
        let axis = format!("{:gap$}{}", "00:00", clock_text(end), gap = width.saturating_sub(7));
        let rows = vec![
            Line::from(marks),
            Line::styled(attackers, CAUTION),
            Line::from_iter(hits),
            Line::from_iter(bar),
            Line::styled(axis, FAINT),
        ];
        frame.render_widget(Paragraph::new(rows), track);

        let named =
            [MomentKind::Spawn, MomentKind::Death, MomentKind::Edit, MomentKind::Warning, MomentKind::Hit];
        let key = named
            .into_iter()
            .flat_map(|kind| [symbol(kind), Span::styled(format!(" {}  ", kind.word()), FAINT)]);
        let rest = [Span::styled("◆", BAD), Span::styled(" from off screen  ~ lull", FAINT)];
        if let Some(row) = inner.rows().nth(5) {
            frame.render_widget(Line::from_iter(key.clone().chain(rest.clone())), row);
        }
    }
}

/// The recap and the comparison, and under them the marks about the playhead.
pub fn draw_marks(frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
    let view = &game.scene.timeline;
    let now = game.scene.frame.tick;
    let block = block.padding(Padding::left(1)).title(title("Marks", filter));
    let inner = block.inner(area);
    let told = |first: Span<'static>, text: &str| {
        let lines = wrapped(text, inner.width.saturating_sub(2)).into_iter().enumerate();
        Vec::from_iter(lines.map(|(row, line)| {
            Line::from_iter([if row == 0 { first.clone() } else { " ".into() }, " ".into(), line.into()])
        }))
    };
    let mut lines = Vec::from_iter(
        view.comparison.iter().flat_map(|moment| told(symbol(moment.kind), &moment.to_string())),
    );
    if !view.playback.recap.is_empty() {
        lines.extend(told(symbol(MomentKind::Death), &format!("Lost: {}", view.playback.recap.join("; "))));
    }
    lines.truncate(usize::from(inner.height.saturating_sub(3)));
    lines.extend((!lines.is_empty()).then(Line::default));

    let shown = Vec::from_iter(view.moments.iter().filter(|moment| has_words(&moment.to_string(), filter)));
    let passed = shown.partition_point(|moment| moment.tick <= now);
    let row = |moment: &Moment| {
        let text = fitted(&printable(&moment.text), usize::from(inner.width.saturating_sub(10)));
        let line = Line::from_iter([
            symbol(moment.kind),
            Span::styled(format!(" {} ", clock_text(moment.tick)), FAINT),
            text.into(),
        ]);
        line.style(if moment.tick == now {
            CURSOR
        } else if moment.tick > now {
            FAINT
        } else {
            Style::new()
        })
    };
    let rows = window(passed.saturating_sub(1), shown.len(), inner.height.saturating_sub(lines.len() as u16));
    lines.extend(shown[rows].iter().copied().map(row));
    lines.extend(shown.is_empty().then(|| Line::styled("no marks near here", FAINT)));
    frame.render_widget(Paragraph::new(lines).block(block), area);
}
