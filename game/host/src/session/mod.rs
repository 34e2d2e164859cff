//! One fight, with the files and edits that it comes from. It keeps no time of its own.

mod breaks;
mod charts;
mod commands;
mod debug_commands;
mod editor;
mod edits;
mod embedding;
mod explain;
mod files;
mod history;
mod jobs;
mod outline;
mod probe;
mod profile;
mod recordings;

mod reload;
mod reports;
mod script;
mod seats;
mod survey;
#[cfg(test)]
mod tests;
mod time;

pub use files::Outing;
pub(crate) use jobs::{Begun, Finish, Job};
pub use recordings::Destination;
pub(crate) use recordings::warn_unrecorded;
pub(crate) use seats::tell_peers;

use crate::branch::{Branch, Edit, Playhead};
use crate::recording::Recording;
use crate::timeline::Timeline;
use charts::Charts;
use edits::History;
use recordings::Screening;
use rookery_content::tuning::{SPAWNS_PATH, Spawn};
use rookery_content::{Bundle, Problems, Stack, overlay};
use rookery_link::timeline::{Moment, MomentKind};
use rookery_link::{Camera, Checkpoint, Settings};
use rookery_sim::view::Frame;
use rookery_sim::{Id, World, WorldCommand};
use std::sync::Arc;

pub struct Session {
    /// As it is at the playhead.
    stack: Stack,
    /// The timeline's bundle that the stack was last made from.
    stacked: Arc<Bundle>,
    history: History,
    pub(crate) settings: Settings,
    timeline: Timeline,
    pub(crate) charts: Charts,
    survey: survey::Survey,
    /// Flies while the human is away, unless a bot was asked for.
    stand_in: Option<String>,
    /// Empty unless it is hosted.
    manned: Vec<bool>,
    pub(crate) company: Option<rookery_link::company::Company>,
    /// Goes up whenever the human's aim must start afresh from the ship's.
    pub(crate) seating: u64,
    /// Goes up whenever the level or the tuning changes.
    pub(crate) revision: u64,
    /// The human has asked to take over from a replay.
    pub(crate) wants_hands: bool,
    pub(crate) countdown: Option<f32>,
    /// `None` until a window is drawing it.
    pub(crate) frames_per_second: Option<f32>,
    clock: u64,
    ticks_since_the_end: u64,
    /// What the last tick's breakpoint caught.
    caught: Option<String>,
    destination: Option<Destination>,
    /// The name of the recording that this fight was opened from.
    opened: Option<String>,
    screening: Option<Screening>,
    /// The fight that an opened recording has set aside.
    shelved: Option<Box<Session>>,
    is_live: bool,
    embedding: Option<embedding::Embedding>,
    has_quit: bool,
}

fn budget(stack: &Stack) -> usize {
    (stack.tuning().history.memory as usize) << 20
}

fn first_branch(world: World, stack: &Stack) -> Branch {
    Branch::new(&Playhead::at_the_start(world, stack.bundle()))
}

fn first_world(stack: &Stack, seed: u64) -> World {
    World::new(stack.level().clone(), stack.tuning().clone(), seed)
}

impl Session {
    pub fn new(Checkpoint { bundle, settings, last_death, recording }: Checkpoint) -> Result<Self, Problems> {
        if let Some(cause) = &last_death {
            tracing::info!("this game takes over from one that died: {cause}");
        }
        if let Some(path) = recording {
            return Ok(Self::of_recording(Recording::read(&path.display().to_string(), &path)?, settings));
        }
        let stack = rookery_modes::load(bundle)?;
        let mut session = Self::on(first_branch(first_world(&stack, settings.seed), &stack), stack, settings);
        session.timeline.stamp_the_log();
        tracing::info!(
            "level {}, seed {}, {} enemies",
            session.stack.bundle().level.title(),
            session.settings.seed,
            session.stack.tuning().encounter.at_the_start().iter().map(|spawn| spawn.count).sum::<u32>()
        );
        session.tell_what_is_left_out();
        session.redraw_the_map();
        session.seat_pilots();
        Ok(session)
    }

    fn on(branch: Branch, stack: Stack, settings: Settings) -> Self {
        let stacked = branch.keyframes.start().bundle.clone();
        Self::at(Timeline::new(branch, settings.threads, budget(&stack)), (stack, stacked), settings)
    }

    fn at(timeline: Timeline, (stack, stacked): (Stack, Arc<Bundle>), settings: Settings) -> Self {
        let mut session = Self {
            stacked,
            timeline,
            history: History::default(),
            charts: Charts::new(),
            survey: Default::default(),
            stack,
            settings,
            stand_in: None,
            manned: Vec::new(),
            company: None,
            seating: 0,
            revision: 0,
            wants_hands: false,
            countdown: None,
            frames_per_second: None,
            clock: 0,
            ticks_since_the_end: 0,
            caught: None,
            destination: None,
            opened: None,
            screening: None,
            shelved: None,
            is_live: false,
            embedding: None,
            has_quit: false,
        };
        session.follow_the_playhead();
        session
    }

    /// While a recording of other rules is watched, this stays at tick 0.
    pub fn world(&self) -> &World {
        self.timeline.world()
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Ticks played, across restarts and rewinds.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    /// The playhead's tick.
    pub fn now(&self) -> u64 {
        self.screening.as_ref().map_or(self.world().tick(), |screening| screening.tick)
    }

    pub fn frame(&self, most_shots: usize) -> Frame {
        match &self.screening {
            Some(screening) => screening.film.frame(screening.tick),
            None => self.world().frame_with_at_most(most_shots),
        }
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub(crate) fn apply(&mut self, command: WorldCommand) {
        self.fork();
        self.timeline.apply(command);
    }

    /// With the latest edits, wherever the playhead is.
    fn restart(&mut self) {
        if self.is_replaying() || !self.timeline.branch().script.is_empty() {
            self.stack = self.latest_stack();
            self.revision += 1;
            return self.begin(first_world(&self.stack, self.settings.seed));
        }
        self.begin(self.world().restarted(self.settings.seed));
    }

    fn begin(&mut self, world: World) {
        self.survey.remember(&self.timeline.branch().story);
        self.charts.begin_after(self.timeline.branch().end);
        let left = self.timeline.begin(first_branch(world, &self.stack));
        self.discard(left);
        self.stacked = self.timeline.playhead().bundle.clone();
        self.ticks_since_the_end = 0;
        self.settings.stretch = None;
        self.opened = None;
        self.seating += 1;
        self.seat_pilots();
        self.keep_a_selection();
        self.start_recording().unwrap_or_else(warn_unrecorded);
        let label = format!("start of {}, seed {}", self.stack.bundle().level.title(), self.settings.seed);
        tracing::info!(target: "rookery_host::edit", "{label}");
        self.charts.mark(0, label);
    }

    /// Freeing a stack takes much of a tick, and a long history several.
    fn discard(&self, large: impl Send + 'static) {
        if self.is_live {
            std::thread::spawn(move || drop(large));
        }
    }

    /// Makes `stack` the current one, and brings the running world up to it. What changes the fight
    /// is marked with `label`.
    fn adopt(&mut self, label: String, stack: Stack) {
        let reshapes = stack.level() != self.world().level();
        let changes_the_tuning = !overlay::is_same(stack.values(), self.stack.values());
        let arrivals = self.arrivals_in(&stack).filter(|_| !reshapes);
        let retunes = changes_the_tuning && arrivals.is_none();
        for spawn in arrivals.into_iter().flatten() {
            self.apply(WorldCommand::Spawn(spawn));
        }
        // What changes nothing in the fight is no reason to fork it.
        if reshapes || retunes || !self.timeline.is_in_the_past() {
            self.fork();
            self.timeline.budget = budget(&stack);
            self.stacked = stack.bundle().clone().into();
            self.timeline
                .edit(Edit { label: label.clone(), bundle: self.stacked.clone(), reshapes, retunes }, &stack);
        }
        tracing::info!(target: "rookery_host::edit", "{label}");
        if reshapes || changes_the_tuning {
            self.mark(label);
        }
        let old = std::mem::replace(&mut self.stack, stack);
        self.discard(old);
        self.revision += 1;
        if reshapes {
            self.redraw_the_map();
        }
        self.keep_a_selection();
    }

    /// The enemies that a stack adds to the encounter, if it changes nothing else.
    fn arrivals_in(&self, stack: &Stack) -> Option<Vec<Spawn>> {
        let changes = overlay::changes(self.stack.values(), stack.values());
        if !matches!(&changes[..], [only] if only.path == SPAWNS_PATH) {
            return None;
        }
        let gained = stack.tuning().encounter.mix().gained_since(&self.stack.tuning().encounter.mix())?;
        let is_in_bounds =
            |spawn: &Spawn| spawn.at.is_none_or(|at| stack.level().bounds.require_inside(at).is_ok());
        gained.iter().all(is_in_bounds).then_some(gained)
    }

    fn is_alive(&self, id: Id) -> bool {
        match self.screening {
            Some(_) => self.frame(0).body(id).is_some(),
            None => self.world().is_alive(id),
        }
    }

    fn enemies(&self) -> Vec<Id> {
        match self.screening {
            Some(_) => self.frame(0).enemies().map(|body| body.id).collect(),
            None => self.world().enemies().collect(),
        }
    }

    /// When the selected agent is gone, the first enemy takes its place. A camera whose agent is gone
    /// goes to the selected one.
    fn keep_a_selection(&mut self) {
        let mut camera = self.settings.camera;
        if let Camera::Follow(agent) | Camera::Eyes(agent) = &mut camera {
            agent.take_if(|id| !self.is_alive(*id));
        }
        self.settings.camera = camera;
        if !self.settings.selected.is_some_and(|id| self.is_alive(id)) {
            self.settings.selected = self.enemies().first().copied();
        }
    }

    fn mark(&mut self, label: String) {
        self.charts.mark(self.now(), label.clone());
        self.timeline.mark(Moment::new(self.now(), MomentKind::Edit, label));
    }
}
