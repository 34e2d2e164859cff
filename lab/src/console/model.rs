//! What the console knows of the game.

use super::digest::Digested;
use rookery_content::declare::catalog::Tunable;
use rookery_content::overlay::{self, Change};
use rookery_content::things::Thing;
use rookery_content::{Bundle, Stack};
use rookery_link::log::{Level, LogRecord};
use rookery_link::{Checkpoint, KEPT_MARKS, KEPT_SAMPLES, Mark, Sample, Scene, Settings};
use rookery_sim::frame::{Meaning, Shape};
use rookery_sim::survey::{Finding, Severity};
use rookery_space::Geometry;
use rookery_study::Design;
use rookery_study::playtest::Playtested;
use std::collections::VecDeque;
use std::sync::Arc;

const KEPT_LOGS: usize = 10_000;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Presence {
    #[default]
    Starting,
    Connected,
    Reconnecting,
    Crashed,
    Closed,
}

#[derive(Default)]
pub struct Model {
    pub presence: Presence,
    /// Connected, but overdue.
    pub is_silent: bool,
    /// What a long build has got to.
    pub progress: Option<String>,
    pub game: Option<Game>,
    pub samples: VecDeque<Sample>,
    pub marks: VecDeque<Mark>,
    /// Of the other branch.
    pub other_samples: Vec<Sample>,
    /// With the latest edits, wherever the playhead is.
    latest: Option<Bundle>,
    /// Those of the latest edits that no file holds.
    pub unsaved: Vec<Change>,
    /// Each with a number that never changes, so that a scrolled view can hold its place.
    pub logs: VecDeque<(u64, LogRecord)>,
    /// Since the Logs view was last open.
    pub warnings: usize,
    pub dropped_updates: u64,
    /// It takes the place of the lint, and of the map if there is none.
    pub playtest: Option<Playtested>,
}

/// The last that a game said. It stays on show while the game is down.
pub struct Game {
    pub scene: Arc<Scene>,
    pub stack: Stack,
    pub tunables: Vec<Tunable>,
    pub edits: Vec<Change>,
    pub things: Vec<Thing>,
}

impl Game {
    /// As the level starts.
    pub fn geometry(&self) -> &Geometry {
        &self.stack.level().shape
    }

    pub fn tunable(&self, path: &str) -> Option<&Tunable> {
        self.tunables.iter().find(|tunable| tunable.path == path)
    }

    pub fn is_edited(&self, path: &str) -> bool {
        self.edits
            .iter()
            .any(|edit| overlay::is_within(&edit.path, path) || overlay::is_within(path, &edit.path))
    }
}

impl Model {
    pub fn take(&mut self, Digested { update, stack }: Digested) {
        match (stack, &mut self.game) {
            (Some(Ok(stack)), game) => {
                let tunables = stack.tunables();
                let edits = stack.edits();
                let things = stack.things();
                *game = Some(Game { scene: update.scene, tunables, edits, things, stack });
            }
            (Some(Err(problems)), _) => self.add_own_log(
                Level::Error,
                "console",
                format!("the game is of another version: {problems}"),
            ),
            (None, Some(game)) => game.scene = update.scene,
            (None, None) => {}
        }
        self.lay_the_playtest_over();
        self.dropped_updates = update.dropped;
        self.is_silent = false;
        self.progress = None;
        if let Some((latest, game)) = update.latest.zip(self.game.as_ref()) {
            self.unsaved = match latest == *game.stack.bundle() {
                true => game.edits.clone(),
                false => game.stack.rebuilt(latest.clone()).map(|stack| stack.edits()).unwrap_or_default(),
            };
            self.latest = Some(latest);
        }
        if let Some(other) = update.other_samples {
            self.other_samples = other;
            self.samples = VecDeque::new();
            self.marks = VecDeque::new();
        }
        keep_latest(&mut self.samples, update.samples, KEPT_SAMPLES);
        keep_latest(&mut self.marks, update.marks, KEPT_MARKS);
        for record in update.logs {
            self.add_log(record);
        }
    }

    pub fn show_playtest(&mut self, playtest: Option<Playtested>) {
        self.playtest = playtest;
        self.lay_the_playtest_over();
    }

    fn lay_the_playtest_over(&mut self) {
        let Some((playtest, game)) = self.playtest.as_ref().zip(self.game.as_mut()) else { return };
        let scene = Arc::make_mut(&mut game.scene);
        let findings = playtest.flaws.iter().map(|flaw| Finding {
            severity: if flaw.reason.is_some() { Severity::Note } else { Severity::Warning },
            lint: flaw.kind.word().into(),
            path: String::new(),
            position: flaw.position,
            cause: format!("{}: {}", flaw.kind.word(), flaw.says.trim_end_matches('.')),
            fix: flaw
                .reason
                .as_ref()
                .map_or("enter opens that moment".into(), |it| format!("accepted: {it}")),
        });
        scene.findings = Some((playtest.level_hash, Arc::new(findings.collect())));
        scene.map.get_or_insert_with(|| playtest.coverage.clone().into());
        Arc::make_mut(&mut scene.shapes)
            .extend(playtest.flaws.iter().map(|it| Shape::Point(it.position, Meaning::Dropped)));
    }

    pub fn add_own_log(&mut self, level: Level, target: &str, message: String) {
        let tick = self.game.as_ref().map_or(0, |game| game.scene.frame.tick);
        self.add_log(LogRecord {
            time: String::new(),
            level,
            target: target.to_owned(),
            tick,
            take: 0,
            agent: None,
            message,
        });
    }

    fn add_log(&mut self, record: LogRecord) {
        self.warnings += usize::from(record.level >= Level::Warn);
        let number = self.logs.back().map_or(0, |(number, _)| number + 1);
        keep_latest(&mut self.logs, [(number, record)], KEPT_LOGS);
    }

    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let settings = self.game.as_ref()?.scene.settings.clone();
        let bundle = self.latest.clone()?;
        Some(Checkpoint {
            bundle,
            settings: Settings { stretch: None, ..settings },
            last_death: None,
            recording: None,
        })
    }

    /// What a study measures: the latest edits, and the bot that was asked for.
    pub fn design(&self) -> Option<Design> {
        let game = self.game.as_ref()?;
        let stack = game.stack.rebuilt(self.latest.clone()?).ok()?;
        let settings = &game.scene.settings;
        Some(Design { stack, bot: settings.bot.clone(), first_seed: settings.seed })
    }

    /// False for a line from after the playhead, or from another branch or fight.
    pub fn has_happened(&self, record: &LogRecord) -> bool {
        let scene = self.game.as_ref().map(|game| &game.scene).filter(|_| record.take > 0);
        scene.is_none_or(|scene| scene.timeline.holds(record) && record.tick <= scene.frame.tick)
    }

    pub fn has_drawn_a_window(&self) -> bool {
        self.game.as_ref().is_some_and(|game| game.scene.frames_per_second.is_some())
    }
}

fn keep_latest<T>(kept: &mut VecDeque<T>, new: impl IntoIterator<Item = T>, most: usize) {
    kept.extend(new);
    kept.drain(..kept.len().saturating_sub(most));
}
