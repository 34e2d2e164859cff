//! The lines above and below the panes.

use super::{ACCENT, BAD, CAUTION, CURSOR, EDITED, FAINT, GOOD, wrapped};
use crate::console::app::{App, View};
use crate::console::keys::{Binding, Scope};
use crate::console::model::{Game, Presence};
use crate::console::prompt::{Prompt, Purpose};
use ratatui::prelude::*;
use ratatui::widgets::Paragraph;
use rookery_content::text::{count, printable};
use rookery_link::log::clock_text;
use rookery_sim::Outcome;

const ROOM_FOR_TITLES: u16 = 160;
const ROOM_FOR_SHORT_TITLES: u16 = 110;
const MOST_NOTICE_LINES: usize = 4;

pub fn header(frame: &mut Frame, area: Rect, app: &App) {
    let mut parts = vec![Span::styled("rookery", ACCENT.bold())];
    let trouble = match app.model.presence {
        Presence::Connected => app.model.is_silent.then_some(("not responding", CAUTION)),
        Presence::Starting => Some(("starting", CAUTION)),
        Presence::Reconnecting => Some(("reconnecting", CAUTION)),
        Presence::Crashed => Some(("game crashed", BAD)),
        Presence::Closed => Some(("game closed", CAUTION)),
    };
    parts.extend(
        app.model.progress.as_ref().map(|stage| Span::styled(format!(" {stage} "), CAUTION.reversed())),
    );
    parts.extend(trouble.map(|(text, style)| Span::styled(format!(" {text} "), style.reversed())));
    parts.extend(
        app.model.game.iter().flat_map(|game| game_summary(game, app.model.unsaved.len(), trouble.is_none())),
    );
    while spaced(parts.clone()).width() > usize::from(area.width) + 1 && parts.len() > 1 {
        // The name and the seed matter least, and then whatever is last.
        let spare =
            parts.iter().position(|part| part.content == "rookery" || part.content.starts_with("seed "));
        parts.remove(spare.unwrap_or(parts.len() - 1));
    }
    frame.render_widget(spaced(parts), area);
}

fn game_summary(game: &Game, unsaved_edits: usize, is_live: bool) -> Vec<Span<'static>> {
    let settings = &game.scene.settings;
    let frame = &game.scene.frame;
    let bundle = game.stack.bundle();
    let mut parts =
        vec![Span::raw(printable(bundle.level.title())).bold(), format!("seed {}", settings.seed).into()];
    if is_live {
        parts.push(if settings.paused {
            Span::styled(" paused ", CAUTION.reversed())
        } else {
            Span::styled(format!("▶ {}×", settings.speed), GOOD)
        });
    }
    parts.extend(
        game.scene.company.as_ref().map(|it| Span::styled(format!("hosting {}", it.players()), ACCENT)),
    );
    let playback = &game.scene.timeline.playback;
    parts.push(match frame.tick < playback.end {
        true => Span::styled(format!("{} of {}", clock_text(frame.tick), clock_text(playback.end)), CAUTION),
        false => clock_text(frame.tick).into(),
    });
    parts.extend(playback.countdown.map(|_| Span::styled(" counting in at the window ", CAUTION.reversed())));
    parts.extend(playback.fork.map(|_| Span::styled("forked", EDITED)));
    let opened = if playback.is_watch_only { "watching" } else { "recording" };
    parts.extend(playback.recording.as_ref().map(|name| {
        Span::styled(format!("{opened} {}", super::fitted(&printable(name), 24).trim_end()), ACCENT)
    }));
    if frame.outcome != Outcome::Running {
        parts.push(Span::styled(
            format!(" {} ", frame.outcome),
            if frame.outcome == Outcome::Won { GOOD } else { BAD }.reversed(),
        ));
    }
    let presets: Vec<&str> = bundle.presets.iter().map(|preset| preset.title()).collect();
    let preset = format!(
        "preset {}",
        if presets.is_empty() { "default".into() } else { printable(&presets.join("+")) }
    );
    parts.push(match unsaved_edits {
        0 => preset.into(),
        edits => Span::styled(format!("{preset}* ({})", count(edits, "edit")), EDITED),
    });
    parts.extend((settings.looping || settings.stretch.is_some()).then(|| "loop".into()));
    parts.extend((!settings.breaks.is_empty()).then(|| count(settings.breaks.len(), "break").into()));
    parts.extend(frame.huds.first().and_then(|hud| hud.bot.as_ref()).map(|bot| format!("bot {bot}").into()));
    parts
}

fn spaced(parts: Vec<Span<'static>>) -> Line<'static> {
    Line::from_iter(parts.into_iter().flat_map(|part| [" ".into(), part, " ".into()]))
}

pub fn tabs(frame: &mut Frame, area: Rect, app: &mut App) {
    let mut rest = area;
    app.tab_areas.clear();
    for (number, view) in "1234567890PZ".chars().zip(View::ALL) {
        let label = Span::styled(
            match area.width {
                ROOM_FOR_TITLES.. => format!(" {number} {} ", view.title()),
                _ if view == app.view => format!(" {number} {} ", view.title()),
                ROOM_FOR_SHORT_TITLES.. => format!(" {number} {}", view.short_title()),
                _ => format!(" {number} {:.3}", view.title()),
            },
            if view == app.view { CURSOR.bold() } else { Style::new() },
        );
        let tab;
        [tab, rest] =
            Layout::horizontal([Constraint::Length(label.width() as u16), Constraint::Fill(1)]).areas(rest);
        frame.render_widget(label, tab);
        app.tab_areas.push(tab);
    }
    let mut health = Vec::new();
    health.extend(
        app.study.progress().map(|(share, _)| Span::styled(format!("study {:.0}%", share * 100.0), ACCENT)),
    );
    if let Some(scene) = app.model.game.as_ref().map(|game| &game.scene) {
        health.push(Span::styled(format!("tick {:.2} ms", scene.tick_micros / 1000.0), FAINT));
        health.push(Span::styled(
            scene.frames_per_second.map_or("no window".into(), |rate| format!("{rate:.0} fps")),
            FAINT,
        ));
    }
    health.extend(
        (app.model.dropped_updates > 0)
            .then(|| Span::styled(format!("{} dropped", app.model.dropped_updates), FAINT)),
    );
    health
        .extend((app.model.warnings > 0).then(|| Span::styled(format!("⚠ {}", app.model.warnings), CAUTION)));
    while spaced(health.clone()).width() > rest.width.into() {
        health.remove(0);
    }
    frame.render_widget(spaced(health).right_aligned(), rest);
}

pub fn notice(app: &App, width: u16) -> Vec<Line<'static>> {
    let Some(notice) = &app.notice else { return Vec::new() };
    let echo = notice.command.as_ref().map(|command| printable(&format!(":{command}  "))).unwrap_or_default();
    let style = if notice.is_bad { BAD } else { Style::new() };
    let text = format!("{}{}", if notice.is_bad { "✗ " } else { "" }, notice.text);
    let whole = Line::from_iter([
        Span::raw(" "),
        Span::styled(echo.clone(), ACCENT),
        Span::styled(printable(&text), style),
    ]);
    // A refusal is shown in full. Good news keeps to one line, so that the panes hold still.
    if whole.width() <= width.into() || !(notice.is_bad || notice.command.is_none()) {
        let result = text.rsplit_once(" = ").filter(|_| whole.width() > width.into());
        return vec![result.map_or(whole.clone(), |(_, value)| {
            Line::from_iter([
                Span::styled(format!(" {echo}"), ACCENT),
                format!("= {}", printable(value)).into(),
            ])
        })];
    }
    wrapped(&text, width.saturating_sub(2))
        .into_iter()
        .take(MOST_NOTICE_LINES)
        .map(|line| Line::styled(format!(" {line}"), style))
        .collect()
}

pub fn footer(frame: &mut Frame, area: Rect, app: &App) {
    if let Some(prompt) = &app.prompt {
        return draw_prompt(frame, area, prompt);
    }
    let scope = app.scope();
    let hint = |binding: &Binding| {
        [
            Span::styled(format!(" {}", binding.short_keys()), ACCENT.bold()),
            format!(" {} ", binding.hint).into(),
        ]
    };
    let offered: Vec<&Binding> = if matches!(scope, Scope::View(_) | Scope::Curve) {
        scope.live_bindings().collect()
    } else {
        scope.bindings().collect()
    };
    let is_shadowed = |binding: &Binding| {
        binding.scope != scope
            && scope.bindings().any(|own| own.keys().split(' ').any(|key| key == binding.short_keys()))
    };
    // Help and quit always show. The others show while there is room.
    let (last, others): (Vec<&Binding>, Vec<_>) = offered
        .into_iter()
        .filter(|binding| !binding.hint.is_empty() && !is_shadowed(binding))
        .partition(|binding| matches!(binding.hint, "help" | "quit"));
    let last = Line::from_iter(last.into_iter().flat_map(hint));
    let mut line = Line::default();
    for spans in others.into_iter().map(hint) {
        if line.width() + spans.iter().map(Span::width).sum::<usize>() + last.width() > area.width.into() {
            break;
        }
        line.extend(spans);
    }
    line.extend(last);
    frame.render_widget(line, area);
}

fn draw_prompt(frame: &mut Frame, area: Rect, prompt: &Prompt) {
    let [sign, text] = Layout::horizontal([Constraint::Length(2), Constraint::Fill(1)]).areas(area);
    frame.render_widget(
        Span::styled(if prompt.purpose == Purpose::Command { " :" } else { " /" }, ACCENT.bold()),
        sign,
    );
    if !text.is_empty() {
        let scroll = prompt.input.visual_scroll(usize::from(text.width - 1));
        frame.render_widget(Paragraph::new(printable(prompt.text())).scroll((0, scroll as u16)), text);
        frame.set_cursor_position((
            text.x + prompt.input.visual_cursor().saturating_sub(scroll) as u16,
            text.y,
        ));
    }
}
