//! One fight in time. It is the one door to the world, so it can play any moment again.

mod rival;

use crate::branch::{Branch, Cue, Deed, Edit, Playhead, story};
use crate::logging;
use crate::profiler::Profiler;
use crate::recording::Recorder;
use rival::Rival;
use rookery_content::{Bundle, Stack};
use rookery_link::log::clock_text;
use rookery_link::timeline::{Moment, MomentKind};
use rookery_sim::view::Shape;
use rookery_sim::{TICK_RATE, Witness, Workers, World, WorldCommand, metered};
use std::io;
use std::sync::Arc;

pub struct Timeline {
    branch: Branch,
    playhead: Playhead,
    rival: Option<Rival>,
    workers: Workers,
    /// In bytes, for both branches.
    pub budget: usize,
    /// The log has had the ticks up to this one. An opened recording's are new to it.
    logged: u64,
    /// Without it, there is only the present.
    pub keeps_history: bool,
    pub recorder: Option<Recorder>,
    pub profiler: Option<Arc<Profiler>>,
}

impl Timeline {
    pub fn new(mut branch: Branch, threads: usize, budget: usize) -> Self {
        let mut workers = Workers::new(threads);
        let playhead = branch.playhead_at(0, None, budget, &mut workers);
        Self::at(branch, playhead, workers, budget)
    }

    /// Of this branch alone, to be played again on another thread. It records nothing.
    pub fn copy(&self) -> Self {
        Self::at(self.branch.clone(), self.playhead.clone(), Workers::new(1), self.budget_each())
    }

    fn at(branch: Branch, playhead: Playhead, workers: Workers, budget: usize) -> Self {
        Self {
            branch,
            playhead,
            rival: None,
            workers,
            budget,
            logged: 0,
            keeps_history: true,
            recorder: None,
            profiler: None,
        }
    }

    pub fn start_profiling(&mut self) {
        self.workers.meter = Some(self.profiler.get_or_insert_default().clone());
    }

    /// Leaves this fight for another, and gives its branch.
    pub fn begin(&mut self, branch: Branch) -> Branch {
        self.flush();
        self.playhead = branch.keyframes.start().clone();
        let left = std::mem::replace(&mut self.branch, branch);
        self.rival = None;
        self.recorder = None;
        self.logged = 0;
        self.stamp_the_log();
        left
    }

    pub fn world(&self) -> &World {
        &self.playhead.world
    }

    pub fn playhead(&self) -> &Playhead {
        &self.playhead
    }

    pub fn branch(&self) -> &Branch {
        &self.branch
    }

    pub fn other_branch(&self) -> Option<&Branch> {
        self.rival.as_ref().map(|rival| &rival.branch)
    }

    pub fn fork_tick(&self) -> Option<u64> {
        self.rival.as_ref().map(|rival| rival.fork.0)
    }

    pub fn comparison(&self) -> Vec<Moment> {
        self.rival.as_ref().map(Rival::moments).unwrap_or_default()
    }

    pub fn ghosts(&self) -> Vec<Shape> {
        let ghost = self.rival.as_ref().and_then(|rival| rival.ghost.as_ref());
        ghost.map(|ghost| self.world().ghosts(&ghost.world)).unwrap_or_default()
    }

    pub fn is_in_the_past(&self) -> bool {
        self.playhead.tick() < self.branch.end
    }

    /// Whether the next tick's steering has already been recorded.
    pub fn is_replaying(&self) -> bool {
        self.playhead.tick() < self.branch.end.max(self.branch.scripted_until)
    }

    pub fn bytes(&self) -> usize {
        let branches = [&self.branch].into_iter().chain(self.other_branch());
        branches.map(|branch| branch.keyframes.bytes() + branch.log_bytes()).sum()
    }

    fn budget_each(&self) -> usize {
        self.budget / (1 + usize::from(self.rival.is_some()))
    }

    pub fn stamp_the_log(&self) {
        logging::set_place(self.branch.take, self.playhead.tick());
    }

    /// Plays a tick that the branch already has.
    pub fn replay_tick(&mut self) {
        let _muted = (self.playhead.tick() < self.logged).then(logging::mute);
        let budget = self.budget_each();
        let had_diverged = self.playhead.diverged_at.is_some();
        self.branch.advance(&mut self.playhead, budget, &mut self.workers);
        if !had_diverged && self.playhead.diverged_at.is_some() {
            let text = "this is no longer the fight that was recorded: its hash differs";
            tracing::warn!("{text}");
            let moment = Moment::new(self.playhead.tick(), MomentKind::Warning, text.into());
            if !self.branch.story.between(moment.tick, moment.tick).contains(&moment) {
                self.mark(moment);
            }
        }
        self.after_moving();
    }

    /// Plays a tick past the branch's end, and gives the cues that are then due.
    pub fn new_tick(&mut self) -> Vec<Cue> {
        self.playhead.world.step(&mut self.workers);
        let tick = self.playhead.tick();
        self.branch.end = tick;
        if !self.keeps_history {
            return Vec::new();
        }
        self.branch.story.note_attackers(tick, self.playhead.world.attackers());
        if let Some(at) = self.playhead.world.position_of(self.playhead.world.player()) {
            self.branch.story.note_place(tick, at);
        }
        for moment in story::moments_of(self.world()) {
            self.mark(moment);
        }
        let meter = self.workers.meter.clone();
        if tick.is_multiple_of(TICK_RATE.into()) {
            self.note(Deed::Check(metered(meter.as_deref(), "hash", || self.world().hash())));
        }
        metered(meter.as_deref(), "snapshots", || self.keep_a_keyframe());
        metered(meter.as_deref(), "recording", || {
            self.record(|recorder, branch, playhead| recorder.tick(branch, playhead))
        });
        let mut cues = Vec::new();
        while let Some((_, cue)) = self.branch.script.pop_front_if(|(due, _)| *due <= tick) {
            let ghost = self.rival.as_ref().and_then(|rival| rival.ghost.as_ref());
            cues.extend(
                ghost.map_or(Some(cue.clone()), |ghost| cue.readdressed(&ghost.world, &self.playhead.world)),
            );
        }
        self.after_moving();
        cues
    }

    /// Looks for the first difference and the misfit, once a new tick's cues have been played.
    pub fn compare(&mut self) {
        let follows_recorded_inputs = self.is_replaying() && self.world().pilot().is_none();
        if let Some(rival) = &mut self.rival {
            rival.compare(&self.playhead.world, follows_recorded_inputs);
        }
    }

    pub fn seek(&mut self, tick: u64) {
        self.flush();
        let tick = tick.min(self.branch.end);
        let budget = self.budget_each();
        self.playhead = self.branch.playhead_at(tick, Some(self.playhead.clone()), budget, &mut self.workers);
        self.after_moving();
    }

    fn after_moving(&mut self) {
        let tick = self.playhead.tick();
        let budget = self.budget_each();
        self.logged = self.logged.max(tick);
        self.stamp_the_log();
        if let Some(rival) = &mut self.rival {
            rival.keep_up(tick, budget, &mut self.workers);
        }
    }

    /// The world as it was at an earlier tick of this branch.
    pub fn world_at(&mut self, tick: u64) -> World {
        self.branch.playhead_at(tick, None, self.budget_each(), &mut self.workers).world
    }

    /// Plays the last `ticks` again before a witness.
    pub fn retell(&mut self, ticks: u64, witness: &Witness) {
        let _muted = logging::mute();
        let now = self.playhead.tick();
        let budget = self.budget_each();
        let mut playhead =
            self.branch.playhead_at(now.saturating_sub(ticks), None, budget, &mut self.workers);
        while playhead.tick() < now {
            playhead.advance(&self.branch.deeds, Some(witness), &mut self.workers);
        }
    }

    /// Like an edit, it must be made at the branch's end. In the past, fork first.
    pub fn apply(&mut self, command: WorldCommand) {
        self.playhead.world.apply(&command);
        self.note(Deed::Command(command));
    }

    pub fn edit(&mut self, edit: Edit, stack: &Stack) {
        self.playhead.edit(&edit, stack);
        self.note(Deed::Edit(edit.into()));
        self.keep_a_keyframe();
    }

    pub fn script_an_edit(&mut self, before: Arc<Bundle>, edit: Edit) {
        self.branch.script_an_edit(before, edit);
    }

    /// From here on, the ship follows no recording.
    pub fn drop_scripted_steering(&mut self) {
        self.branch.drop_scripted_steering();
    }

    pub fn mark(&mut self, moment: Moment) {
        self.record(|recorder, _, _| recorder.mark(&moment));
        self.branch.story.add(moment);
    }

    fn note(&mut self, deed: Deed) {
        if !self.keeps_history {
            return;
        }
        self.branch.deeds.push((self.playhead.tick(), deed));
        self.playhead.done += 1;
    }

    fn keep_a_keyframe(&mut self) {
        if !self.keeps_history {
            return;
        }
        let room = self.branch.room(self.budget_each());
        self.branch.keyframes.offer(&self.playhead, room);
    }

    /// Starts a new branch here. The first branch stays, and a later one is replaced. True if the
    /// branch that was in play is now the other one.
    pub fn fork(&mut self) -> bool {
        self.flush();
        let is_first = self.rival.as_ref().is_none_or(|rival| !rival.is_first);
        let replaced =
            self.rival.as_ref().map(|rival| if is_first { rival.branch.end } else { self.branch.end });
        match &mut self.rival {
            Some(rival) if !is_first => rival.fork_again(&self.playhead),
            _ => self.rival = Some(Rival::new(self.branch.clone(), &self.playhead)),
        }
        self.branch.cut(&self.playhead);
        self.logged = self.playhead.tick();
        self.after_moving();
        let replaced = replaced.map(|end| format!(", in place of the fork that ran to {}", clock_text(end)));
        tracing::info!(target: "rookery_host::edit", "forked{}", replaced.unwrap_or_default());
        self.record(|recorder, branch, playhead| recorder.cut(branch, playhead.tick(), playhead.done));
        is_first
    }

    /// Plays on in the other branch, from the same tick if it has that. False if there is none.
    pub fn swap_branches(&mut self) -> bool {
        self.flush();
        let tick = self.playhead.tick();
        let budget = self.budget_each();
        let Some(rival) = &mut self.rival else { return false };
        std::mem::swap(&mut rival.branch, &mut self.branch);
        rival.turn_about();
        let (fork, shared) = rival.fork;
        self.playhead = self.branch.playhead_at(tick.min(self.branch.end), None, budget, &mut self.workers);
        self.logged = self.branch.end;
        self.after_moving();
        if self.recorder.is_some() {
            let from = self.branch.playhead_at(fork, None, budget, &mut self.workers);
            self.record(|recorder, branch, _| {
                recorder.cut(branch, fork, shared)?;
                recorder.transcribe(branch, from)
            });
        }
        true
    }

    pub fn drop_other_branch(&mut self) -> bool {
        self.rival.take().is_some()
    }

    /// Writes out all that has been done so far.
    pub fn flush(&mut self) {
        let is_checked =
            matches!(self.branch.deeds.last(), Some((tick, Deed::Check(_))) if *tick == self.branch.end);
        if !self.is_in_the_past() && !is_checked {
            self.note(Deed::Check(self.world().hash()));
        }
        self.record(|recorder, branch, playhead| recorder.flush(branch, playhead));
    }

    /// A recording that cannot be written stops, and the fight goes on.
    fn record(&mut self, write: impl FnOnce(&mut Recorder, &Branch, &Playhead) -> io::Result<()>) {
        let Some(recorder) = self.recorder.as_mut().filter(|recorder| recorder.failure.is_none()) else {
            return;
        };
        if let Err(error) = write(recorder, &self.branch, &self.playhead) {
            tracing::warn!("{} has stopped being recorded: {error}", recorder.path.display());
            recorder.failure = Some(error);
        }
    }
}

impl Drop for Timeline {
    fn drop(&mut self) {
        self.flush();
    }
}
