//! Drawing: the layout of each view, and the look that its panes share.

pub mod agents;
mod bars;
mod chart;
pub mod curve;
pub mod help;
mod inspector;
pub mod level;
pub mod logs;
pub mod metrics;
mod popups;
mod profile;
pub mod queries;
pub mod radar;
mod slider;
pub mod spawner;
pub mod study;
pub mod textures;
pub mod timeline;
pub mod trees;
pub mod tune;

use super::app::{App, Pane, View};
use ratatui::layout::Constraint::{Fill, Length, Percentage};
use ratatui::prelude::*;
use ratatui::widgets::{Block, BorderType, Paragraph};
use rookery_content::declare::Colour;
use rookery_content::text::printable;

/// The terminal's own palette, so that light and dark themes both read well.
const ACCENT: Style = Style::new().cyan();
const FAINT: Style = Style::new().dim();
const EDITED: Style = Style::new().magenta().bold();
const GOOD: Style = Style::new().green();
const CAUTION: Style = Style::new().yellow().bold();
const BAD: Style = Style::new().red().bold();
const CURSOR: Style = Style::new().reversed();

pub fn draw(frame: &mut Frame, app: &mut App) {
    let area = frame.area();
    let notice = bars::notice(app, area.width);
    let log_rows = u16::from(app.view != View::Logs && area.height > 24);
    let rows =
        [Length(1), Length(1), Fill(1), Length(log_rows), Length(notice.len().max(1) as u16), Length(1)];
    let [header, tabs, body, last_log, notice_area, footer] = Layout::vertical(rows).areas(area);
    bars::header(frame, header, app);
    bars::tabs(frame, tabs, app);

    app.pane_areas = pane_areas(app, body);
    for (index, (pane, area)) in app.view.panes().iter().zip(app.pane_areas.clone()).enumerate() {
        let block = Block::bordered().border_style(FAINT).title_style(Style::new().not_dim());
        let block = if index == app.focus {
            block.border_type(BorderType::Thick).border_style(ACCENT).title_style(Style::new().bold())
        } else {
            block
        };
        if !area.is_empty() {
            draw_pane(frame, area, block, *pane, app);
        }
    }
    if let Some((_, record)) = app.model.logs.iter().rfind(|(_, record)| app.model.has_happened(record)) {
        frame.render_widget(logs::line(record, false), last_log);
    }
    frame.render_widget(Paragraph::new(notice), notice_area);
    popups::draw(frame, body, app);
    bars::footer(frame, footer, app);
}

fn pane_areas(app: &App, body: Rect) -> Vec<Rect> {
    let beside = |area: Rect, left: u16| Layout::horizontal([Percentage(left), Fill(1)]).areas::<2>(area);
    let above = |area: Rect, lower: u16| Layout::vertical([Fill(1), Length(lower)]).areas::<2>(area);
    if app.is_enlarged {
        return (0..app.view.panes().len())
            .map(|index| if index == app.focus { body } else { Rect::ZERO })
            .collect();
    }
    match app.view {
        View::Fight => {
            let pins = app.model.game.as_ref().map_or(0, |game| game.scene.settings.pins.len() as u16);
            let [top, bottom] = above(body, (body.height * 3 / 10).max(pins + 2).min(body.height / 2));
            [beside(top, 52), beside(bottom, 52)].concat()
        }
        View::Tune => {
            let [tree, side] = beside(body, 55);
            let [detail, charts] = above(side, if side.height >= 26 { side.height * 3 / 10 } else { 0 });
            vec![tree, detail, charts]
        }
        View::Agents => beside(body, 48).into(),
        View::Metrics => beside(body, 42).into(),
        View::Logs | View::Study => vec![body],
        View::Profile => {
            let company = app.model.game.as_ref().and_then(|game| game.scene.company.as_ref());
            let [top, peers] = above(body, company.map_or(0, |company| company.seats.len() as u16 + 3));
            let [systems, side] = beside(top, 50);
            let [load, queries] = above(side, side.height.saturating_sub(14));
            vec![systems, load, queries, peers]
        }
        View::Level => {
            let [left, right] = beside(body, 45);
            let [things, values] = above(left, (left.height / 2).min(13));
            let [radar, findings] = above(right, (right.height / 4).max(5));
            vec![things, values, findings, radar]
        }
        View::Trees => {
            let [side, outline] = beside(body, 36);
            let [list, values] = above(side, side.height * 3 / 5);
            vec![outline, values, list]
        }
        View::Textures => {
            let [left, picture] = beside(body, 55);
            let [list, values] = above(left, left.height * 2 / 3);
            vec![list, values, picture]
        }
        View::Timeline => {
            let [strip, rest] = above(body, body.height.saturating_sub(timeline::HEIGHT));
            let [top, charts] = above(rest, if rest.height >= 20 { rest.height / 3 } else { 0 });
            let [radar, marks] = beside(top, 45);
            vec![strip, radar, marks, charts]
        }
        View::Queries => {
            let [side, radar] = beside(body, 50);
            let queries = app.model.game.as_ref().map_or(0, |game| game.stack.tuning().queries.len() as u16);
            let [list, probe] = above(side, side.height - (queries + 3).min(side.height * 2 / 5));
            vec![list, probe, radar]
        }
    }
}

fn draw_pane(frame: &mut Frame, area: Rect, block: Block, pane: Pane, app: &mut App) {
    let filter = app.filter().to_owned();
    if pane == Pane::Logs {
        app.model.warnings = 0;
        return app.logs.draw(frame, area, block, &app.model, &filter);
    }
    let Some(game) = &app.model.game else {
        return frame.render_widget(Paragraph::new(" waiting for the game").style(FAINT).block(block), area);
    };
    let times = &game.scene.profile;
    match pane {
        Pane::Radar => app.radar.draw(frame, area, block, game),
        Pane::Inspector => inspector::draw(frame, area, block, game, &mut app.inspector_scroll),
        Pane::Pinned => slider::draw_pins(frame, area, block, game, &mut app.pin_cursor),
        Pane::Tunables => app.tune.draw(frame, area, block, game, &filter),
        Pane::Detail => {
            let path = app
                .curve
                .as_ref()
                .map(|editor| editor.path.clone())
                .or_else(|| app.tune.current(game, &filter));
            tune::draw_detail(frame, area, block, game, path.as_deref(), app.curve.as_ref());
        }
        Pane::Agents => agents::draw(frame, area, block, game, &filter),
        Pane::Metrics => app.metrics.draw(frame, area, block, game, &app.model, &filter),
        Pane::Charts => {
            let first = (app.view == View::Metrics).then(|| app.metrics.current(game, &filter)).flatten();
            chart::draw(frame, area, block, &app.model, &app.metrics, first);
        }
        Pane::Queries => app.queries.draw(frame, area, block, game, &filter),
        Pane::Probe => queries::draw_probe(frame, area, block, game, app.queries.current(game, &filter)),
        Pane::Timeline => app.timeline.draw(frame, area, block, game),
        Pane::Marks => timeline::draw_marks(frame, area, block, game, &filter),
        Pane::Things => level::draw_things(frame, area, block, game, &filter),
        Pane::Findings => app.level.draw_findings(frame, area, block, game, app.model.playtest.is_some()),
        Pane::Values if app.view == View::Level => {
            app.level.sheet.draw(frame, area, block, game, game.scene.settings.editor.picked.as_deref())
        }
        Pane::Values if app.view == View::Trees => {
            let path = app.trees.path(game, &filter);
            app.trees.sheet.draw(frame, area, block, game, path.as_deref());
        }
        Pane::Outline => app.trees.draw_outline(frame, area, block, game, &filter),
        Pane::Trees => app.trees.draw_list(frame, area, block, game, &filter),
        Pane::Values => {
            let section = textures::current(game).map(|(_, name, _)| format!("textures.{name}"));
            app.textures.sheet.draw(frame, area, block, game, section.as_deref());
        }
        Pane::Textures => textures::draw_list(frame, area, block, game),
        Pane::Picture => app.textures.draw_picture(frame, area, block, game),
        Pane::Study => app.study.draw(frame, area, block, &filter),
        Pane::Systems => profile::draw_rows(frame, area, block, ("Systems", &times.systems), times, &filter),
        Pane::QueryTimes => {
            profile::draw_rows(frame, area, block, ("Queries", &times.queries), times, &filter)
        }
        Pane::Load => profile::draw_load(frame, area, block, times),
        Pane::Peers => {
            game.scene.company.iter().for_each(|it| profile::draw_peers(frame, area, block.clone(), it))
        }
        Pane::Logs => {}
    }
}

/// A cursor moved within a list of `count` rows.
pub fn moved(cursor: usize, rows: isize, count: usize) -> usize {
    cursor.saturating_add_signed(rows).min(count.saturating_sub(1))
}

/// The rows of a list to show, with the cursor near the middle.
fn window(cursor: usize, count: usize, height: u16) -> std::ops::Range<usize> {
    let height = usize::from(height);
    let first = cursor.saturating_sub(height / 2).min(count.saturating_sub(height));
    first..(first + height).min(count)
}

/// Whether each word of the filter is somewhere in the text.
fn has_words(text: &str, filter: &str) -> bool {
    let text = text.to_lowercase();
    filter.to_lowercase().split_whitespace().all(|word| text.contains(word))
}

fn title(name: &str, filter: &str) -> String {
    if filter.is_empty() {
        format!(" {} ", printable(name))
    } else {
        format!(" {} /{} ", printable(name), printable(filter))
    }
}

/// Exactly `width` wide. Text that is too long loses its middle, where a path says the least.
fn fitted(text: &str, width: usize) -> String {
    let count = text.chars().count();
    match count.checked_sub(width) {
        Some(extra @ 1..) if width > 0 => {
            let head = width * 2 / 5;
            text.chars().take(head).chain(['…']).chain(text.chars().skip(head + extra + 1)).collect()
        }
        _ => format!("{text:width$}"),
    }
}

/// Safe to print, and broken at spaces into lines of at most `width` letters.
fn wrapped(text: &str, width: u16) -> Vec<String> {
    let width = usize::from(width).max(1);
    let mut lines = Vec::new();
    for line in text.lines() {
        let mut rest: Vec<char> = printable(line).chars().collect();
        while rest.len() > width {
            let space =
                rest[..=width].iter().rposition(|letter| *letter == ' ').filter(|space| *space > width / 3);
            lines.push(
                rest.drain(..space.map_or(width, |space| space + 1))
                    .collect::<String>()
                    .trim_end()
                    .to_owned(),
            );
        }
        lines.push(rest.into_iter().collect());
    }
    lines
}

fn meter(share: f32, width: usize) -> String {
    let full = (share.clamp(0.0, 1.0) * width as f32).round() as usize;
    "█".repeat(full) + &"░".repeat(width - full)
}

/// The nearest of the terminal's six hues.
fn hue(Colour(channels): Colour) -> Style {
    let brightest = channels.into_iter().max().unwrap_or(0);
    Style::new().fg(match channels.map(|channel| channel > brightest / 2) {
        [true, false, false] => Color::Red,
        [false, true, false] => Color::Green,
        [false, false, true] => Color::LightBlue,
        [true, true, false] => Color::Yellow,
        [true, false, true] => Color::Magenta,
        [false, true, true] => Color::Cyan,
        _ => Color::Reset,
    })
}

/// A measured number, as short as it can be and still say something.
fn figure(value: f64) -> String {
    let places = match value.abs() {
        size if size >= 100.0 || value.fract() == 0.0 => 0,
        size if size >= 10.0 => 1,
        _ => 2,
    };
    format!("{value:.places$}")
}
