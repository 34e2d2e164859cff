//! A world, and its clock.

mod drawing;
mod reports;
mod tracking;

use crate::error::number;
use crate::{Agent, Error, Event, Geometry, Id, Options, Result};
use glam::{Quat, Vec3};
use reports::Target;
use rookery_host::live::Embedded;
use rookery_sim::outside::Report;
use rookery_sim::{DT, WorldCommand};
use std::collections::BTreeMap;
use tracking::Tracker;

/// A step that is longer than this counts as this long, so that a stall is not made worse.
const LONGEST_STEP: f32 = 1.0;
/// A step this much longer than a tick is still one tick.
const SLACK: f32 = DT / 100.0;

/// The agents of one scene. It may move to another thread, and it ends its link and its recording when dropped.
pub struct World {
    embedded: Embedded,
    /// The game's time less the world's, which is at most a tick ahead.
    behind: f32,
    targets: BTreeMap<Id, Target>,
    tracker: Tracker,
    /// As last reported.
    obstacles: BTreeMap<String, Option<(Vec3, Quat)>>,
    facts: BTreeMap<(Option<Id>, String), f32>,
    /// Of the level that has been told of the obstacles.
    level_hash: u64,
}

impl World {
    /// Builds the flyers' navigation before it returns.
    pub fn new(options: &Options, geometry: &Geometry) -> Result<Self> {
        let embedded = Embedded::start(
            options.checkpoint(geometry)?,
            options.link.as_deref(),
            options.recording.clone(),
        );
        let embedded = embedded.map_err(Error::of)?;
        let mut world = Self {
            level_hash: embedded.session().world().level.hash,
            embedded,
            behind: 0.0,
            targets: BTreeMap::new(),
            tracker: Tracker::default(),
            obstacles: obstacles_of(geometry),
            facts: BTreeMap::new(),
        };
        world.report(Report::Begin { fires: options.game_fires });
        Ok(world)
    }

    fn sim(&self) -> &rookery_sim::World {
        self.embedded.session().world()
    }

    fn report(&mut self, report: Report) {
        self.embedded.report(WorldCommand::Report(report));
    }

    /// Moves time on, at any rate. Call it with 0 while your game is paused, so that the console is still answered.
    pub fn step(&mut self, seconds: f32) -> Result<()> {
        let seconds = number("seconds", seconds, 0.0..=f32::MAX)?;
        self.tracker.events.clear();
        self.embedded.attend();
        for target in self.targets.values_mut() {
            target.begin_step(seconds);
        }
        self.behind += seconds.min(LONGEST_STEP);
        while self.behind > SLACK {
            self.behind -= DT;
            if !self.embedded.is_waiting() {
                self.report_poses();
            }
            if self.embedded.tick() {
                self.tracker.observe(self.embedded.session().world());
            }
        }
        self.tracker.show(if self.is_waiting() { 1.0 } else { (1.0 + self.behind / DT).min(1.0) });
        self.tracker.events.extend(self.embedded.take_warnings().into_iter().map(Event::Warning));
        let Self { facts, tracker, .. } = self;
        facts.retain(|(id, _), _| id.is_none_or(|id| tracker.agent(id).is_some()));
        Ok(())
    }

    /// Whether the console has paused the world, or is looking at its past. Your game should wait too.
    pub fn is_waiting(&self) -> bool {
        self.embedded.is_waiting()
    }

    /// The living, in the order of their ids.
    pub fn agents(&self) -> &[Agent] {
        &self.tracker.agents
    }

    /// `None` once it is gone.
    pub fn agent(&self, id: Id) -> Option<&Agent> {
        self.tracker.agent(id)
    }

    /// Those of the last step, in order.
    pub fn events(&self) -> &[Event] {
        &self.tracker.events
    }

    /// Runs a console command, such as `set enemies.sniper.health 80`, and gives its answer.
    pub fn command(&mut self, line: &str) -> Result<String> {
        self.embedded.command(line).map(|answer| answer.text).map_err(Error::of)
    }

    /// The new geometry is built aside, and takes over in a later step. Until then, the old stands.
    pub fn set_geometry(&mut self, geometry: &Geometry) -> Result<()> {
        self.embedded.change_the_scene(geometry.bundle()?);
        self.obstacles = obstacles_of(geometry);
        Ok(())
    }

    /// Whether new geometry or an edit is still being built.
    pub fn is_building(&self) -> bool {
        self.embedded.is_building()
    }

    /// The lowest and the highest corner of the box that agents keep to.
    pub fn bounds(&self) -> [crate::Vector; 2] {
        let bounds = &self.sim().level.bounds;
        [bounds.min.into(), bounds.max.into()]
    }

    /// Builds a kind's navmesh now, as on a loading screen. Otherwise its first spawn does.
    pub fn prepare(&mut self, kind: &str) -> Result<()> {
        let world = self.sim();
        let tuning = &world.rules.tuning;
        tuning.require_kind(kind).map_err(Error::of)?;
        for walker in rookery_sim::rules::walkers_in(tuning, [&kind.to_owned()]) {
            world.space.walkways(walker);
        }
        Ok(())
    }
}

fn obstacles_of(geometry: &Geometry) -> BTreeMap<String, Option<(Vec3, Quat)>> {
    geometry.obstacles.iter().map(|(name, pose)| (name.clone(), Some(*pose))).collect()
}
