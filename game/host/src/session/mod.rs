//! One world, with the files and edits that it comes from. It keeps no time of its own.

mod commands;
mod edits;
mod files;
mod journal;
mod probe;
mod reports;
#[cfg(test)]
mod tests;

pub use journal::Journal;
pub use reports::metric_values;

use crate::feed::Feed;
use crate::logging;
use edits::History;
use rookery_content::{Problems, Stack, overlay};
use rookery_link::{Camera, Checkpoint, KEPT_MARKS, KEPT_SAMPLES, Mark, SAMPLE_TICKS, Sample, Settings};
use rookery_sim::metrics::{Reading, Readings};
use rookery_sim::{Input, Outcome, TICK_RATE, Workers, World, WorldCommand};
use serde_json::json;

/// How long an ended fight stays on show before a loop restarts it.
const LOOP_PAUSE_TICKS: u64 = TICK_RATE as u64 * 2;

pub struct Session {
    stack: Stack,
    history: History,
    pub(crate) settings: Settings,
    world: World,
    workers: Workers,
    journal: Journal,
    /// Flies while the human is away, unless a bot was asked for.
    stand_in: Option<String>,
    /// The bot that the world has in seat 0.
    pilot: Option<String>,
    /// Goes up whenever the human's aim must start afresh from the ship's.
    pub(crate) seating: u64,
    /// Goes up whenever the level or the tuning changes.
    pub(crate) revision: u64,
    clock: u64,
    ticks_since_the_end: u64,
    last_readings: Readings,
    pub(crate) samples: Feed<Sample>,
    pub(crate) marks: Feed<Mark>,
    has_quit: bool,
}

impl Session {
    pub fn new(Checkpoint { bundle, settings, last_death }: Checkpoint) -> Result<Self, Problems> {
        last_death.inspect(|cause| tracing::info!("this game takes over from one that died: {cause}"));
        let stack = Stack::new(bundle)?;
        let world = World::new(stack.level().clone(), stack.tuning().clone(), settings.seed);
        tracing::info!(
            "level {}, seed {}, {} enemies",
            stack.bundle().level.title(),
            settings.seed,
            stack.tuning().encounter.mix().size()
        );
        let mut session = Self {
            history: History::default(),
            workers: Workers::new(settings.threads),
            journal: Journal::new(&world),
            stack,
            settings,
            world,
            stand_in: None,
            pilot: None,
            seating: 0,
            revision: 0,
            clock: 0,
            ticks_since_the_end: 0,
            last_readings: Readings::new(),
            samples: Feed::new(KEPT_SAMPLES),
            marks: Feed::new(KEPT_MARKS),
            has_quit: false,
        };
        session.seat_pilot();
        session.keep_a_selection();
        Ok(session)
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    pub fn stack(&self) -> &Stack {
        &self.stack
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn journal(&self) -> &Journal {
        &self.journal
    }

    /// Ticks played, across restarts.
    pub fn clock(&self) -> u64 {
        self.clock
    }

    pub fn has_quit(&self) -> bool {
        self.has_quit
    }

    pub fn tick(&mut self) {
        self.world.step(&mut self.workers);
        self.clock += 1;
        logging::set_tick(self.world.tick());
        self.journal.note_hash(&self.world);
        self.keep_a_selection();
        if self.world.tick().is_multiple_of(SAMPLE_TICKS) {
            self.sample();
        }
        let has_ended = self.world.outcome() != Outcome::Running;
        self.ticks_since_the_end = if has_ended { self.ticks_since_the_end + 1 } else { 0 };
        if self.settings.looping && self.ticks_since_the_end >= LOOP_PAUSE_TICKS {
            self.restart();
        }
    }

    /// The human's controls for the coming ticks. A bot in the seat has its own.
    pub fn steer(&mut self, input: Input) {
        if self.pilot.is_none() {
            self.apply(WorldCommand::Input { seat: 0, input });
        }
    }

    pub fn set_stand_in(&mut self, bot: Option<String>) {
        self.stand_in = bot;
        self.seat_pilot();
    }

    /// The one door to the world.
    fn apply(&mut self, command: WorldCommand) {
        self.world.apply(&command);
        self.journal.record(self.world.tick(), command);
    }

    fn restart(&mut self) {
        self.begin(self.world.restarted(self.settings.seed));
    }

    fn begin(&mut self, world: World) {
        self.journal = Journal::new(&world);
        (self.world, self.pilot, self.ticks_since_the_end) = (world, None, 0);
        self.last_readings.clear();
        self.seating += 1;
        logging::set_tick(0);
        self.seat_pilot();
        self.keep_a_selection();
        self.mark(format!("start of {}, seed {}", self.stack.bundle().level.title(), self.settings.seed));
    }

    fn seat_pilot(&mut self) {
        let wanted = self.settings.bot.clone().or_else(|| self.stand_in.clone());
        if wanted != self.pilot {
            self.apply(WorldCommand::Seat { seat: 0, bot: wanted.clone() });
            self.pilot = wanted;
            self.seating += 1;
        }
    }

    /// Makes `stack` the current one, and brings the running world up to it.
    fn adopt(&mut self, stack: Stack) {
        // The order of starts and zones matters, and most changes leave the level's file alone.
        let was_saved = stack.bundle().level != self.stack.bundle().level;
        if was_saved && !overlay::is_same(&json!(stack.level()), &json!(self.world.level())) {
            self.apply(WorldCommand::Reshape(stack.level().clone()));
        }
        if !overlay::is_same(stack.values(), self.stack.values()) {
            self.apply(WorldCommand::Retune(stack.tuning().clone()));
        }
        self.stack = stack;
        self.revision += 1;
        self.keep_a_selection();
    }

    /// When the selected agent is gone, the first enemy takes its place. A camera whose agent is gone
    /// goes to the selected one.
    fn keep_a_selection(&mut self) {
        if let Camera::Follow(agent) | Camera::Eyes(agent) = &mut self.settings.camera {
            agent.take_if(|id| !self.world.is_alive(*id));
        }
        if !self.settings.selected.is_some_and(|id| self.world.is_alive(id)) {
            self.settings.selected = self.world.enemies().next();
        }
    }

    fn mark(&mut self, label: String) {
        tracing::info!(target: "rookery_host::edit", "{label}");
        self.marks.push(Mark { clock: self.clock, label });
    }

    fn sample(&mut self) {
        let readings = self.world.metrics();
        let lately = |(name, reading): (&String, &Reading)| {
            Some((name.clone(), reading.since(self.last_readings.get(name).copied(), SAMPLE_TICKS)?))
        };
        let rates = readings
            .iter()
            .filter(|(_, reading)| matches!(reading, Reading::Total(_)))
            .map(|(name, _)| name.clone());
        self.samples.push(Sample {
            clock: self.clock,
            values: readings.iter().filter_map(lately).collect(),
            rates: rates.collect(),
        });
        self.last_readings = readings;
    }
}
