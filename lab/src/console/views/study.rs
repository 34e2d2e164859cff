//! The latest study's answer, one chart at a time, and the progress of the one that is running.

use super::{ACCENT, CAUTION, CURSOR, FAINT, has_words, meter, moved, title, window, wrapped};
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::text::printable;
use rookery_study::{Bench, Chart, Report, Row};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

const WELCOME: &str = "Measure the game as it is now, unsaved edits included. It plays on meanwhile.

  S  sweep values over many seeds
  C  compare the game without and with your edits
  X  find the kinds that do more harm together
  T  tune values to meet targets
  V  verify claims
  B  playtest: search for ways to break the encounter
  E  export for another engine

Each takes the flags of the command of its name; --help lists them.";

#[derive(Default)]
pub struct StudyView {
    /// Its line, its bench, and when it began.
    pub running: Option<(String, Arc<Bench>, Instant)>,
    pub report: Option<Report>,
    pub chart: usize,
    pub cursor: usize,
}

impl StudyView {
    fn charts(&self, filter: &str) -> Vec<&Chart> {
        self.report
            .iter()
            .flat_map(|report| &report.charts)
            .filter(|chart| has_words(&chart.title, filter))
            .collect()
    }

    fn shown(&self, filter: &str) -> Option<&Chart> {
        let charts = self.charts(filter);
        charts.get(self.chart).or(charts.first()).copied()
    }

    pub fn row(&self, filter: &str) -> Option<&Row> {
        let rows = &self.shown(filter)?.rows;
        rows.get(self.cursor).or(rows.last())
    }

    pub fn move_by(&mut self, rows: isize, filter: &str) {
        self.cursor = moved(self.cursor, rows, self.shown(filter).map_or(0, |chart| chart.rows.len()));
    }

    pub fn turn(&mut self, by: i32, filter: &str) {
        self.chart = (self.chart as i32 + by).rem_euclid(self.charts(filter).len().max(1) as i32) as usize;
    }

    /// Such as `40% 12 s left`.
    pub fn progress(&self) -> Option<(f32, String)> {
        let (_, bench, began) = self.running.as_ref()?;
        let done = bench.done.load(Relaxed) as f32;
        let total = bench.total.load(Relaxed) as f32;
        let left = (done > 0.0).then(|| {
            format!(", {:.0} s left", began.elapsed().as_secs_f32() * (total - done).max(0.0) / done)
        });
        Some((done / total.max(1.0), format!("{done} of {total} played{}", left.unwrap_or_default())))
    }

    pub fn draw(&self, frame: &mut Frame, area: Rect, block: Block, filter: &str) {
        let inner = block.inner(area);
        let prose = |text: &str, style: Style| {
            Vec::from_iter(wrapped(text, inner.width).into_iter().map(|line| Line::styled(line, style)))
        };
        let mut lines = Vec::new();
        if let Some(((line, ..), (share, words))) = self.running.as_ref().zip(self.progress()) {
            let bar = Line::from_iter([
                Span::styled(meter(share, 24), ACCENT),
                Span::raw(format!(" {words}; x stops it")),
            ]);
            lines.extend([Line::styled(printable(line), FAINT), bar, Line::default()]);
        }
        let Some(report) = &self.report else {
            lines.extend(prose(WELCOME, Style::new()));
            return frame
                .render_widget(Paragraph::new(lines).block(block.title(title("Study", filter))), area);
        };
        lines.extend(prose(&report.title, Style::new().bold()));
        lines.extend(
            prose(&report.findings.join("\n"), if report.holds { Style::new() } else { CAUTION })
                .into_iter()
                .take(usize::from(inner.height / 3)),
        );
        let matrix = report.matrix_lines();
        if matrix.len() * 2 + 6 < inner.height.into() {
            lines.extend(matrix.into_iter().map(Line::raw));
        }
        let place = report
            .folder
            .as_ref()
            .map(|folder| format!("\n{}/report.html", folder.display()))
            .unwrap_or_default();
        let ending = prose(&format!("\n{}{place}", report.method), FAINT);
        let mut count = String::new();
        if let Some(chart) = self.shown(filter) {
            let table = chart.lines(inner.width.into());
            let cursor = self.cursor.min(chart.rows.len().saturating_sub(1));
            lines.extend([
                Line::default(),
                Line::styled(chart.caption(), ACCENT),
                Line::styled(table[0].clone(), FAINT),
            ]);
            let room = inner.height.saturating_sub((lines.len() + ending.len()) as u16).max(3);
            lines.extend(window(cursor, chart.rows.len(), room).map(|row| {
                Line::styled(printable(&table[row + 1]), if row == cursor { CURSOR } else { Style::new() })
            }));
            count = format!(
                " chart {} of {} ",
                self.chart % self.charts(filter).len() + 1,
                self.charts(filter).len()
            );
        }
        lines.extend(ending);
        let block =
            block.title(title("Study", filter)).title_bottom(Line::styled(count, FAINT).right_aligned());
        frame.render_widget(Paragraph::new(lines).block(block), area);
    }
}
