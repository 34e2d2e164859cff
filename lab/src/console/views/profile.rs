//! The profiler: where the latest ticks spent their time, and how the network is doing.

use super::{ACCENT, FAINT, figure, fitted, has_words, meter, slider, title};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::text::printable;
use rookery_link::company::Company;
use rookery_link::profile::{Profile, Row};

const NAME_WIDTH: usize = 16;

pub fn draw_rows(
    frame: &mut Frame,
    area: Rect,
    block: Block,
    (name, rows): (&str, &[Row]),
    profile: &Profile,
    filter: &str,
) {
    let width = usize::from(block.inner(area).width).saturating_sub(NAME_WIDTH + 23);
    let heading =
        Line::styled(format!("{:NAME_WIDTH$}{:>8}{:>7}{:>7} share", "", "µs/tick", "worst", "runs"), FAINT);
    let lines = rows.iter().filter(|row| has_words(&row.name, filter)).map(|row| {
        let [mean, worst, runs] = [row.mean_us, row.worst_us.round(), (row.runs * 100.0).round() / 100.0]
            .map(|it| figure(it.into()));
        let name = fitted(&printable(&row.name), NAME_WIDTH);
        Line::from_iter([
            format!("{name}{mean:>8}{worst:>7}{runs:>7} ").into(),
            Span::styled(meter(row.mean_us / profile.mean_us().max(1e-3), width), ACCENT),
        ])
    });
    frame.render_widget(
        Paragraph::new(Vec::from_iter([heading].into_iter().chain(lines)))
            .block(block.title(title(name, filter))),
        area,
    );
}

pub fn draw_load(frame: &mut Frame, area: Rect, block: Block, profile: &Profile) {
    let columns = usize::from(block.inner(area).width).max(1);
    let worst = profile
        .ticks_us
        .chunks(profile.ticks_us.len().div_ceil(columns).max(1))
        .map(|ticks| ticks.iter().copied().fold(0.0, f32::max).into());
    let lines = profile
        .facts()
        .into_iter()
        .map(|(label, value)| Line::from_iter([Span::styled(format!("{label:22}"), FAINT), value.into()]));
    let trend = Line::styled(slider::sparkline(&Vec::from_iter(worst)), ACCENT);
    let block = block.title(format!(" The last {} ticks ", profile.ticks_us.len()));
    frame.render_widget(Paragraph::new(Vec::from_iter([trend].into_iter().chain(lines))).block(block), area);
}

pub fn draw_peers(frame: &mut Frame, area: Rect, block: Block, company: &Company) {
    let lines = company.table().into_iter().enumerate();
    let lines =
        lines.map(|(row, line)| Line::styled(printable(&line), if row == 0 { FAINT } else { Style::new() }));
    let name = format!("Peers at {}, code {}", company.address, company.code.as_deref().unwrap_or_default());
    frame.render_widget(Paragraph::new(Vec::from_iter(lines)).block(block.title(title(&name, ""))), area);
}
