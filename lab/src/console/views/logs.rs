//! The log, filtered. It follows the tail only while it is at the bottom.

use super::{ACCENT, BAD, CAUTION, CURSOR, FAINT, has_words, moved, title, wrapped};
use crate::console::keys::Action;
use crate::console::model::Model;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::text::printable;
use rookery_link::log::{Level, LogRecord, clock_text};

const MOST_DETAIL_LINES: usize = 5;

#[derive(Default)]
pub struct LogsView {
    /// By line number. `None` follows the tail.
    cursor: Option<u64>,
    /// The first line on show, by number.
    top: u64,
    least_level: usize,
    agent: Option<u32>,
}

impl LogsView {
    fn shown<'a>(&self, model: &'a Model, filter: &str) -> Vec<&'a (u64, LogRecord)> {
        let passes = |record: &LogRecord, term: &str| match term.split_once(':') {
            Some(("level", word)) => Level::ALL
                .iter()
                .any(|level| *level <= record.level && level.word().starts_with(&word.to_uppercase())),
            Some(("target", word)) => has_words(&record.target, word),
            Some(("agent", word)) => {
                record.agent.is_some_and(|agent| agent.to_string() == word.trim_start_matches('#'))
            }
            _ => has_words(&record.to_string(), term),
        };
        let is_shown = |(_, record): &&(u64, LogRecord)| {
            record.level >= Level::ALL[self.least_level]
                && self.agent.is_none_or(|agent| record.agent == Some(agent))
                && filter.split_whitespace().all(|term| passes(record, term))
        };
        model.logs.iter().filter(is_shown).collect()
    }

    /// With no cursor, the last line that has happened.
    fn cursor_in(&self, shown: &[&(u64, LogRecord)], model: &Model) -> usize {
        let latest =
            || shown.iter().rposition(|(_, record)| model.has_happened(record)).unwrap_or(usize::MAX);
        let index =
            self.cursor.map_or_else(latest, |cursor| shown.partition_point(|(number, _)| *number < cursor));
        moved(index, 0, shown.len())
    }

    /// What takes the game to the line under the cursor, or why nothing can.
    pub fn seek_command(&mut self, model: &Model, filter: &str) -> Option<Result<String, &'static str>> {
        let shown = self.shown(model, filter);
        let (number, record) = shown.get(self.cursor_in(&shown, model))?;
        if !model.game.as_ref()?.scene.timeline.holds(record) {
            return Some(Err("that line is not from this branch of this fight"));
        }
        self.cursor = Some(*number);
        let agent = record.agent.map(|agent| format!(" agent {agent}")).unwrap_or_default();
        Some(Ok(format!("seek tick {}{agent}", record.tick)))
    }

    pub fn perform(&mut self, action: Action, model: &Model, filter: &str) -> Option<()> {
        let shown = self.shown(model, filter);
        let index = self.cursor_in(&shown, model);
        let is_warning = |index: &usize| shown[*index].1.level >= Level::Warn;
        match action {
            Action::Move(rows) => {
                let index = moved(index, rows, shown.len());
                self.cursor = shown.get(index).filter(|_| index + 1 < shown.len()).map(|(number, _)| *number);
            }
            Action::NextWarning(step) => {
                // Both ways wrap round, so that either key finds a warning from the tail.
                let mut others = (index + 1..shown.len()).chain(0..(index + 1).min(shown.len()));
                let found = if step > 0 {
                    others.find(is_warning)
                } else {
                    (0..index).rev().chain((index..shown.len()).rev()).find(is_warning)
                };
                self.cursor = found.map(|index| shown[index].0).or(self.cursor);
            }
            Action::LogLevel => self.least_level = (self.least_level + 1) % Level::ALL.len(),
            Action::LogAgent if self.agent.is_some() => self.agent = None,
            Action::LogAgent => self.agent = model.game.as_ref()?.scene.settings.selected.map(|id| id.0),
            _ => return None,
        }
        Some(())
    }

    pub fn draw(&mut self, frame: &mut Frame, area: Rect, block: Block, model: &Model, filter: &str) {
        let shown = self.shown(model, filter);
        let inner = block.inner(area);
        let index = self.cursor_in(&shown, model);
        let current = shown.get(index).filter(|_| self.cursor.is_some()).map(|(_, record)| record);
        let is_cut = |record: &&LogRecord| line(record, inner.width >= 100).width() > inner.width.into();
        let mut detail = current
            .filter(is_cut)
            .map(|record| wrapped(&record.to_string(), inner.width))
            .unwrap_or_default();
        detail.truncate(MOST_DETAIL_LINES);
        let [list, below] =
            Layout::vertical([Constraint::Fill(1), Constraint::Length(detail.len() as u16)]).areas(inner);

        let held = shown.partition_point(|(number, _)| *number < self.top);
        let lowest_top = (index + 1).saturating_sub(list.height.into()).min(index);
        let top = if self.cursor.is_some() { held.clamp(lowest_top, index) } else { lowest_top };
        self.top = shown.get(top).map_or(0, |(number, _)| *number);
        let rows = shown.iter().enumerate().skip(top).take(list.height.into()).map(|(row, (_, record))| {
            line(record, inner.width >= 100).style(
                if row == index && (self.cursor.is_some() || index + 1 < shown.len()) {
                    CURSOR
                } else if model.has_happened(record) {
                    Style::new()
                } else {
                    FAINT
                },
            )
        });

        let mut name =
            format!("Logs at {}", model.game.as_ref().map_or("info", |game| &game.scene.settings.log_filter));
        name.extend(
            (self.least_level > 0).then(|| format!(", {} and up", Level::ALL[self.least_level].word())),
        );
        name.extend(self.agent.map(|agent| format!(", only #{agent}")));
        let place = Line::from(if self.cursor.is_some() { " held; G follows " } else { " following " })
            .right_aligned();
        frame.render_widget(block.title(title(&name, filter)).title_bottom(place), area);
        frame.render_widget(Paragraph::new(Vec::from_iter(rows)), list);
        frame.render_widget(Paragraph::new(detail.join("\n")).style(ACCENT), below);
    }
}

pub fn line(record: &LogRecord, with_target: bool) -> Line<'static> {
    let level_style = match record.level {
        Level::Error => BAD,
        Level::Warn => CAUTION,
        Level::Info => ACCENT,
        Level::Debug | Level::Trace => FAINT,
    };
    let target = super::fitted(&printable(record.target.trim_start_matches("rookery_")), 20) + " ";
    Line::from_iter([
        Span::styled(format!(" {} ", clock_text(record.tick)), FAINT),
        Span::styled(format!("{:5} ", record.level.word()), level_style),
        Span::styled(if with_target { target } else { String::new() }, FAINT),
        record.text().into(),
    ])
}
