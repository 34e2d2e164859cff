//! The level's things, the picked one's values, and what `lint` found.

use super::slider::Sheet;
use super::{BAD, CAUTION, CURSOR, EDITED, FAINT, GOOD, fitted, has_words, moved, title, window, wrapped};
use crate::console::app::Pane;
use crate::console::keys::Action;
use crate::console::model::Game;
use glam::Vec3;
use ratatui::prelude::*;
use ratatui::widgets::{Block, Paragraph};
use rookery_content::things::Thing;
use rookery_link::command::{Subject, point_text};
use rookery_sim::survey::{Finding, Severity};

const ALTITUDE_STEP: f32 = 4.0;

#[derive(Default)]
pub struct LevelView {
    pub sheet: Sheet,
    pub finding: usize,
}

/// The things that match, and the picked one's place among them.
fn listed<'a>(game: &'a Game, filter: &str) -> (Vec<&'a Thing>, Option<usize>) {
    let things = Vec::from_iter(
        game.things.iter().filter(|it| has_words(&format!("{} {}", it.sort, it.path), filter)),
    );
    let picked = things.iter().position(|it| Some(&it.path) == game.scene.settings.editor.picked.as_ref());
    (things, picked)
}

fn findings(game: &Game) -> &[Finding] {
    game.scene.findings.as_ref().map_or(&[], |(_, findings)| findings)
}

fn next_map(game: &Game) -> String {
    let mut kinds = Vec::from_iter(game.scene.frame.enemies().map(|body| body.kind.to_string()));
    kinds.sort();
    kinds.dedup();
    let all = [Subject::Cover].into_iter().chain(kinds.into_iter().map(Subject::Exposure));
    let all = Vec::from_iter(all.chain([Subject::Visits, Subject::Hits, Subject::Deaths]));
    let shown = game.scene.settings.editor.map.as_ref();
    let next =
        shown.and_then(|shown| all.iter().position(|it| *it == shown.subject)).map_or(0, |index| index + 1);
    let altitude = shown.and_then(|shown| shown.altitude).map(|it| format!(" at {it}")).unwrap_or_default();
    all.get(next).map_or("map off".into(), |subject| format!("map {subject}{altitude}"))
}

impl LevelView {
    /// The command for a key, or `None` if it is not this view's.
    pub fn perform(&mut self, action: Action, pane: Pane, game: &Game, filter: &str) -> Option<String> {
        let editor = &game.scene.settings.editor;
        let (things, picked) = listed(game, filter);
        let (step, turn) = editor.steps();
        let look = |at: Vec3| {
            if editor.focus.is_some_and(|it| it.distance(at) < 0.1) {
                "look off".into()
            } else {
                format!("look {}", point_text(at))
            }
        };
        Some(match (action, pane) {
            (Action::Move(rows), Pane::Findings) => {
                self.finding = moved(self.finding, rows, findings(game).len());
                format!("look {}", point_text(findings(game).get(self.finding)?.position))
            }
            (Action::Enter, Pane::Findings) => {
                findings(game).get(self.finding).map_or("lint".into(), |it| look(it.position))
            }
            (Action::Move(rows), _) => format!(
                "pick {}",
                things.get(picked.map_or(0, |index| moved(index, rows, things.len())))?.path
            ),
            (Action::Enter, _) => look(things[picked?].aabb.centre()),
            (Action::Shift([x, y, z]), _) => format!("edit move {},{},{}", x * step, y * step, z * step),
            (Action::Turn(way), _) => format!("edit turn 0,{},0", way * turn),
            (Action::Grow(way), _) => format!("edit grow {0},{0},{0}", way * step),
            (Action::NextMap, _) => next_map(game),
            (Action::Altitude(way), _) => {
                let subject = &editor.map.as_ref()?.subject;
                let altitude = game.scene.map.as_ref()?.origin.y;
                format!("map {subject} at {:.0}", altitude + way * ALTITUDE_STEP)
            }
            (Action::ToggleEditing, _) => game.scene.settings.editing_toggle().into(),
            _ => return None,
        })
    }

    pub fn draw_findings(
        &mut self,
        frame: &mut Frame,
        area: Rect,
        block: Block,
        game: &Game,
        is_a_playtest: bool,
    ) {
        let findings = findings(game);
        let inner = block.inner(area);
        self.finding = moved(self.finding, 0, findings.len());
        let lines = findings.iter().enumerate().flat_map(|(index, it)| {
            let (sign, style) = match it.severity {
                Severity::Error => ("✗ ", BAD),
                Severity::Warning => ("! ", CAUTION),
                Severity::Note => ("· ", FAINT),
            };
            let width = inner.width.saturating_sub(2);
            let is_current = index == self.finding;
            let text = if is_current { format!("{}; {}", it.cause, it.fix) } else { it.cause.clone() };
            let most = if is_current { inner.height.max(1).into() } else { 1 };
            let rows = wrapped(&text, width).into_iter().take(most).enumerate();
            rows.map(move |(row, text)| {
                let text = Span::styled(text, if is_current { CURSOR } else { Style::new() });
                Line::from_iter([Span::styled(if row == 0 { sign } else { "  " }, style), text])
            })
        });
        let mut lines = Vec::from_iter(lines);
        // The current one is shown whole, with what room is left for those before it.
        let rows_of_the_current = (lines.len() + 1).saturating_sub(findings.len());
        let before = usize::from(inner.height).saturating_sub(rows_of_the_current) / 2;
        lines.drain(..self.finding.saturating_sub(before).min(lines.len()));
        let name = match &game.scene.findings {
            Some(_) if is_a_playtest => format!(" Playtest: {}; ! goes back to lint ", findings.len()),
            Some((hash, _)) if *hash != game.stack.level().hash => {
                " Lint: out of date; ! checks again ".into()
            }
            Some(_) => format!(" Lint: {} ", findings.len()),
            None => " Lint ".into(),
        };
        lines.extend(findings.is_empty().then(|| match game.scene.findings {
            Some(_) => Line::styled("nothing to report", GOOD),
            None => Line::styled("! checks the level", FAINT),
        }));
        frame.render_widget(Paragraph::new(lines).block(block.title(name)), area);
    }
}

pub fn draw_things(frame: &mut Frame, area: Rect, block: Block, game: &Game, filter: &str) {
    let (things, picked) = listed(game, filter);
    let inner = block.inner(area);
    let is_wide = inner.width >= 44;
    let rows = window(picked.unwrap_or(0), things.len(), inner.height).map(|index| {
        let thing = things[index];
        let width = usize::from(inner.width.saturating_sub(if is_wide { 27 } else { 10 })).min(28);
        Line::from_iter([
            Span::styled(format!("{:9}", thing.sort), FAINT),
            Span::styled(
                fitted(thing.name(), width),
                if Some(index) == picked { CURSOR } else { Style::new() },
            ),
            Span::styled(if game.is_edited(&thing.path) { "* " } else { "  " }, EDITED),
            if is_wide { thing.at.round().as_ivec3().to_string() } else { String::new() }.into(),
        ])
    });
    let (step, turn) = game.scene.settings.editor.snap;
    let snap = Line::styled(format!(" snap {step} m, {turn}° "), FAINT).right_aligned();
    frame.render_widget(
        Paragraph::new(Vec::from_iter(rows)).block(block.title(title("Things", filter)).title_bottom(snap)),
        area,
    );
}
