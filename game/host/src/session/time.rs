//! Moves a session's playhead: ticks, seeks and forks.

use super::script::edit_again;
use super::{Session, budget};
use crate::branch::{Cue, Edit};
use crate::logging;
use rookery_content::{Problems, Stack};
use rookery_link::SAMPLE_TICKS;
use rookery_sim::{Outcome, TICK_RATE, WorldCommand};
use std::sync::Arc;

/// How long an ended fight stays on show before a loop restarts it.
const LOOP_PAUSE_TICKS: u64 = TICK_RATE as u64 * 2;

impl Session {
    pub fn tick(&mut self) {
        let profiler = self.timeline.profiler.clone();
        if let Some(it) = &profiler {
            it.begin_tick(self.world());
        }
        self.move_on();
        if let Some(it) = &profiler {
            it.end_tick(self.world());
        }
    }

    fn move_on(&mut self) {
        self.clock += 1;
        if let Some((first, _)) = self.settings.stretch.filter(|(_, last)| self.now() >= *last) {
            return self.seek(first);
        }
        let was_replaying = self.is_replaying();
        let watched = self.watched_metrics();
        let was_in_the_past = self.now() < self.timeline.branch().end;
        match &mut self.screening {
            Some(screening) => screening.tick += u64::from(was_in_the_past),
            None if was_in_the_past => self.timeline.replay_tick(),
            None => self.play_a_new_tick(),
        }
        self.follow_the_playhead();
        self.seating += u64::from(was_replaying && !self.is_replaying());
        let is_last_frame =
            self.now() == self.timeline.branch().end && (was_in_the_past || self.screening.is_some());
        if is_last_frame && self.opened.is_some() && self.settings.stretch.is_none() {
            self.settings.paused = true;
            tracing::info!(target: logging::NEWS, "the recording ends here");
        }
        self.check_breaks(&watched);
        self.pay_a_step();
        let is_studied = self.is_replaying() || self.settings.stretch.is_some() || self.caught.is_some();
        if self.settings.looping && self.ticks_since_the_end >= LOOP_PAUSE_TICKS && !is_studied {
            self.restart();
        }
    }

    fn play_a_new_tick(&mut self) {
        self.notice_that_the_game_has_gone();
        self.seat_pilots();
        for cue in self.timeline.new_tick() {
            if let Err(problems) = self.play_cue(cue) {
                tracing::warn!("an edit from the other branch is left out of this one: {problems}");
            }
        }
        self.timeline.compare();
        if self.now().is_multiple_of(SAMPLE_TICKS) && self.timeline.keeps_history {
            self.charts.sample(self.now(), self.timeline.world().metrics_of_the_fight());
        }
        if self.now().is_multiple_of(TICK_RATE.into()) && self.maps_the_player() {
            self.redraw_the_map();
        }
        let has_ended = self.world().outcome() != Outcome::Running;
        self.ticks_since_the_end = if has_ended { self.ticks_since_the_end + 1 } else { 0 };
    }

    fn play_cue(&mut self, cue: Cue) -> Result<(), Problems> {
        match cue {
            Cue::Command(command) => self.apply(command),
            Cue::Edit { before, edit } => {
                let stack = edit_again(&self.stack, &before, &edit)?;
                if stack.bundle() != self.stack.bundle() {
                    self.adopt(edit.label.clone(), stack);
                }
            }
        }
        Ok(())
    }

    /// The stack at the branch's end, with the edits that are still to be made again there. It is what will
    /// play, and so what is saved, listed and counted.
    pub(super) fn latest_stack(&self) -> Stack {
        let branch = self.timeline.branch();
        let last = branch.bundle_at(u64::MAX);
        let rebuilt = (!Arc::ptr_eq(last, &self.stacked)).then(|| self.stack.rebuilt((**last).clone()));
        let at_the_end = rebuilt.and_then(Result::ok).unwrap_or_else(|| self.stack.clone());
        branch.script.iter().fold(at_the_end, |stack, (_, cue)| match cue {
            Cue::Edit { before, edit } => edit_again(&stack, before, edit).unwrap_or(stack),
            Cue::Command(_) => stack,
        })
    }

    /// Whether the ship follows what was recorded, and no controls.
    pub fn is_replaying(&self) -> bool {
        self.screening.is_some() || self.timeline.is_replaying()
    }

    /// No further than the branch's end.
    pub fn seek(&mut self, tick: u64) {
        let tick = tick.min(self.timeline.branch().end);
        if tick != self.now() {
            match &mut self.screening {
                Some(screening) => screening.tick = tick,
                None => self.timeline.seek(tick),
            }
            self.seating += 1;
            self.ticks_since_the_end = 0;
            self.follow_the_playhead();
        }
    }

    /// Makes `stack` follow the latest one, wherever the playhead is. The fight so far is not forked.
    pub(super) fn adopt_last(&mut self, label: String, stack: Stack) {
        if self.timeline.branch().has_edits_to_come() {
            tracing::info!(target: "rookery_host::edit", "{label}");
            let edit = Edit { label, bundle: stack.bundle().clone().into(), reshapes: false, retunes: false };
            self.timeline.script_an_edit(self.latest_stack().bundle().clone().into(), edit);
            self.revision += 1;
        } else {
            let now = self.now();
            self.seek(u64::MAX);
            self.adopt(label, stack);
            self.seek(now);
        }
    }

    pub(super) fn follow_the_playhead(&mut self) {
        let bundle = match &self.screening {
            Some(screening) => self.timeline.branch().bundle_at(screening.tick),
            None => &self.timeline.playhead().bundle,
        };
        if !Arc::ptr_eq(bundle, &self.stacked) {
            self.stacked = bundle.clone();
            // Other rules may refuse a recording's edits.
            if let Ok(stack) = self.stack.rebuilt((*self.stacked).clone()) {
                self.stack = stack;
                self.revision += 1;
            }
        }
        self.keep_a_selection();
    }

    /// Does nothing at the branch's end.
    pub(super) fn fork(&mut self) {
        if self.timeline.is_in_the_past() {
            if self.timeline.fork() {
                self.charts.drop_other();
            }
            self.charts.fork(self.now());
            self.take_up_the_branch();
        }
    }

    pub(super) fn take_up_the_branch(&mut self) {
        let end = self.timeline.branch().end;
        self.charts.last_readings = self.timeline.world_at(end - end % SAMPLE_TICKS).metrics_of_the_fight();
        self.timeline.budget = budget(&self.stack);
        self.revision += 1;
        self.ticks_since_the_end = 0;
    }

    pub(super) fn hand_over(&mut self, bot: Option<String>) {
        self.settings.bot = bot;
        if self.is_replaying() {
            self.fork();
            self.timeline.drop_scripted_steering();
            if self.settings.bot.is_none() {
                self.apply(WorldCommand::Seat { seat: rookery_sim::world::PLAYER_SEAT, bot: None });
                self.wants_hands = true;
                self.stand_in = None;
                self.seating += 1;
            }
        }
        self.seat_pilots();
    }
}
