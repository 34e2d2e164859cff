//! Metrics over time in both branches, with a line at each edit and at the playhead.

use super::metrics::MetricsView;
use super::{ACCENT, EDITED, FAINT, figure};
use crate::console::model::Model;
use ratatui::layout::Constraint::{Fill, Length};
use ratatui::prelude::*;
use ratatui::symbols::Marker;
use ratatui::widgets::canvas::{Canvas, Line as Stroke, Points};
use ratatui::widgets::{Block, Paragraph};
use rookery_content::text::printable;
use rookery_link::{Mark, SAMPLE_TICKS, Sample};
use rookery_sim::TICK_RATE;
use std::ops::RangeInclusive;

/// A rate is averaged over this many samples, or each hit would be a spike.
const SMOOTHING: usize = 4;
const OTHER: Style = Style::new().yellow();
const LEAST_WIDTH: u16 = 27;
const LEAST_HEIGHT: u16 = 4;
const MOST_MARKS_LISTED: u16 = 6;

/// As many of the charted metrics as fit, after `first`.
pub fn draw(
    frame: &mut Frame,
    area: Rect,
    block: Block,
    model: &Model,
    view: &MetricsView,
    first: Option<&String>,
) {
    let inner = block.inner(area);
    let mut legend =
        Line::from_iter([Span::styled(" │", EDITED), Span::styled(" marks an edit ", FAINT)]).right_aligned();
    if !model.other_samples.is_empty() {
        legend = Line::styled(" dotted: other branch ", OTHER).right_aligned();
    }
    frame.render_widget(block.title(format!(" Last {} s ", view.seconds())).title(legend), area);

    let is_measured =
        |name: &&String| model.game.as_ref().is_some_and(|game| game.scene.metrics.contains_key(*name));
    let names = Vec::from_iter(
        first.into_iter().chain(view.charted.iter().filter(|name| Some(*name) != first).filter(is_measured)),
    );
    let span = view.seconds() * u64::from(TICK_RATE);
    let now = model.game.as_ref().map_or(0, |game| game.scene.timeline.origin + game.scene.frame.tick);
    let ends =
        [model.samples.back(), model.other_samples.last()].map(|sample| sample.map_or(0, |it| it.clock));
    let latest = ends[0].max(ends[1]).clamp(now, now + span / 2);
    let clocks = latest.saturating_sub(span)..=latest.max(span);
    let marks = Vec::from_iter(model.marks.iter().filter(|mark| clocks.contains(&mark.clock)));

    let listed = if inner.height >= 16 { MOST_MARKS_LISTED.min(inner.height / 5) } else { 0 };
    let [charts, list] = Layout::vertical([Fill(1), Length(listed)]).areas(inner);
    let mark_line = |mark: &&Mark| {
        let seconds = now.abs_diff(mark.clock) / u64::from(TICK_RATE);
        let side = if mark.clock > now { "on " } else { "ago" };
        let ago = Span::styled(format!("│ {seconds:>3} s {side}  "), EDITED);
        Line::from_iter([ago, printable(&mark.label).into()])
    };
    let mut newest_first = Vec::from_iter(marks.iter().rev());
    // Of a run of edits to one tunable, only the last is listed.
    newest_first.dedup_by_key(|mark| mark.label.split(" = ").next());
    frame.render_widget(Paragraph::new(Vec::from_iter(newest_first.into_iter().map(mark_line))), list);

    let rows = (charts.height / LEAST_HEIGHT).clamp(1, names.len().max(1) as u16);
    let columns = (names.len() as u16).div_ceil(rows).clamp(1, (charts.width / LEAST_WIDTH).max(1));
    let rows = rows.min((names.len() as u16).div_ceil(columns));
    let split_row =
        |row: &Rect| Layout::horizontal(vec![Fill(1); columns.into()]).spacing(2).split(*row).to_vec();
    let cells: Vec<Rect> =
        Layout::vertical(vec![Fill(1); rows.into()]).split(charts).iter().flat_map(split_row).collect();
    for (name, cell) in names.into_iter().zip(cells) {
        draw_one(frame, cell, model, name, (&clocks, now), &marks);
    }
}

fn series<'a>(
    samples: impl IntoIterator<Item = &'a Sample>,
    name: &str,
    is_rate: bool,
    clocks: &RangeInclusive<u64>,
) -> Vec<(u64, f64)> {
    let raw = Vec::from_iter(
        samples.into_iter().filter_map(|sample| Some((sample.clock, *sample.values.get(name)?))),
    );
    let smoothed = (0..raw.len()).filter(|index| clocks.contains(&raw[*index].0)).map(|index| {
        let recent = &raw[(index + 1).saturating_sub(if is_rate { SMOOTHING } else { 1 })..=index];
        (raw[index].0, recent.iter().map(|(_, value)| value).sum::<f64>() / recent.len() as f64)
    });
    smoothed.collect()
}

fn draw_one(
    frame: &mut Frame,
    area: Rect,
    model: &Model,
    name: &str,
    (clocks, now): (&RangeInclusive<u64>, u64),
    marks: &[&Mark],
) {
    let is_rate = model.samples.back().is_some_and(|sample| sample.rates.contains(name));
    let points = series(&model.samples, name, is_rate, clocks);
    let other = series(&model.other_samples, name, is_rate, clocks);
    let top = points.iter().chain(&other).map(|(_, value)| *value).fold(1.0, f64::max).ceil();
    let [heading, body] = Layout::vertical([Length(1), Fill(1)]).areas(area);
    let [scale, plot] = Layout::horizontal([Length(4), Fill(1)]).areas(body);
    let reading = |points: &[(u64, f64)]| {
        let (_, value) = points.iter().rfind(|(clock, _)| *clock <= now)?;
        Some(format!("{}{}", figure(*value), if is_rate { "/s" } else { "" }))
    };
    let own = Span::styled(reading(&points).unwrap_or("no data".into()), ACCENT);
    let is_compared = other.last().is_some_and(|(clock, _)| clock + SAMPLE_TICKS > now);
    let others = reading(&other).filter(|_| is_compared).map(|it| format!(" ({it})")).unwrap_or_default();
    frame.render_widget(
        Line::from_iter([format!("{name} ").bold(), own, Span::styled(others, OTHER)]),
        heading,
    );
    if plot.is_empty() {
        return;
    }
    let label = |row: u16| match row {
        0 => format!("{:>3}┤", figure(top)),
        _ if row == scale.height - 1 => "  0┤".into(),
        _ => "   │".into(),
    };
    frame.render_widget(
        Paragraph::new(Vec::from_iter((0..scale.height).map(|row| Line::styled(label(row), FAINT)))),
        scale,
    );

    let start = *clocks.start() as f64;
    let end = *clocks.end() as f64;
    let is_rewound = points.iter().chain(&other).any(|(clock, _)| *clock > now);
    let edits = marks.iter().map(|mark| (mark.clock, "│", EDITED));
    for (clock, symbol, style) in edits.chain(is_rewound.then_some((now, "┊", Style::new()))) {
        let column =
            plot.x + ((clock as f64 - start) / (end - start) * f64::from(plot.width - 1)).round() as u16;
        for row in plot.top()..plot.bottom() {
            frame.buffer_mut().set_string(column, row, symbol, style);
        }
    }
    let canvas = Canvas::default().marker(Marker::Braille).x_bounds([start, end]).y_bounds([0.0, top]).paint(
        |context| {
            let dots = Vec::from_iter(other.iter().map(|(clock, value)| (*clock as f64, *value)));
            context.draw(&Points { coords: &dots, color: Color::Yellow });
            // A mean has gaps where it had nothing to measure.
            for pair in points.windows(2).filter(|pair| pair[1].0 - pair[0].0 <= SAMPLE_TICKS * 2) {
                context.draw(&Stroke::new(
                    pair[0].0 as f64,
                    pair[0].1,
                    pair[1].0 as f64,
                    pair[1].1,
                    Color::Cyan,
                ));
            }
        },
    );
    frame.render_widget(canvas, plot);
}
