//! Small fights that pin behaviour down. Each is a level, some edits and a few seconds.

mod city;
mod combat;
mod determinism;
mod director;
mod flight;
mod gauntlet;
mod ground;
mod guns;
mod haul;
mod metrics;
mod navigation;
mod parts;
mod patterns;
mod perception;
mod pitch;
mod queries;
mod roles;
mod runner;
mod solid;
mod survival;
mod traffic;
mod truck;

use crate::body::Body;
use crate::enemy::Mind;
use crate::math::Heading;
use crate::{Id, Input, Outcome, Workers, World, WorldCommand, ticks};
use glam::Vec3;
use rookery_content::files::yaml::parse_value;
use rookery_content::{Bundle, FileKind, Source, Stack};
use std::path::Path;

const PLAYER: Id = Id(0);
const FIRST_ENEMY: Id = Id(1);
const TOUGH: &str = "player.invulnerable=true";

/// The player starts at the origin facing -Z. A wall 20 m wide stands across the way, 15 m ahead.
pub const WALL: &str = "
version: 1
bounds: {min: [-100, -40, -100], max: [100, 40, 100]}
geometry:
  wall: {at: [0, 0, -15], size: [20, 80, 0.05]}
starts: {only: {at: [0, 0, 0]}}
spawn_zones: {only: {at: [0, 0, -40]}}
";

/// The player stands on flat ground at the origin, facing -Z.
const STREET: &str = "
version: 1
bounds: {min: [-60, -10, -60], max: [60, 40, 60]}
max_step: 0.5
geometry:
  ground: {at: [0, -1, 0], size: [120, 2, 120]}
starts: {only: {at: [0, 1.15, 0]}}
spawn_zones: {only: {at: [0, 3, -40]}}
player: {body: runner, health: 100}
";

/// A shipped level or a level's text, with `path=value` edits separated by `;`.
pub fn stack(level: &str, edits: &str) -> Stack {
    let inline = || Source { name: "inline".into(), path: None, text: level.into() };
    let source = Source::find(FileKind::Level, level, Path::new("")).unwrap_or_else(|_| inline());
    edited(Stack::new(Bundle::of(source)).unwrap(), edits)
}

fn edited(stack: Stack, edits: &str) -> Stack {
    let edits = edits.split(';').filter_map(|edit| edit.trim().split_once('='));
    edits.fold(stack, |stack, (path, value)| stack.with_edit(path, parse_value(value).unwrap()).unwrap())
}

struct Fight {
    stack: Stack,
    world: World,
    workers: Workers,
}

impl Fight {
    /// `spawns` is the inside of the list of an encounter that replaces the level's own.
    fn new(level: &str, spawns: &str, edits: &str) -> Self {
        Self::on(stack(
            level,
            &format!("encounter=null; director=null; encounter.spawns=[{spawns}]; {edits}"),
        ))
    }

    fn on(stack: Stack) -> Self {
        let world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
        Self { stack, world, workers: Workers::new(1) }
    }

    fn flown_by(mut self, bot: &str) -> Self {
        self.world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        self
    }

    fn reseed(&mut self, seed: u64, bot: &str) -> &mut Self {
        self.world = self.world.restarted(seed);
        self.world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        self
    }

    #[track_caller]
    fn finish(&mut self, most_seconds: f32) -> Outcome {
        self.until(most_seconds, |fight| fight.world.outcome() != Outcome::Running);
        self.world.outcome()
    }

    fn edit(&mut self, edits: &str) {
        self.stack = edited(self.stack.clone(), edits);
        self.world.apply(&WorldCommand::Retune(self.stack.tuning().clone()));
    }

    fn reshape(&mut self, edits: &str) {
        self.stack = edited(self.stack.clone(), edits);
        self.world.apply(&WorldCommand::Reshape(self.stack.level().clone()));
    }

    fn all(&self, kind: &str) -> Vec<&Body> {
        self.world.state.bodies.values().iter().filter(|body| *body.kind == *kind).collect()
    }

    fn state(&self, id: Id) -> String {
        self.world.inspect(id).unwrap().state
    }

    fn press(&mut self, input: Input) -> &mut Self {
        self.world.apply(&WorldCommand::Input { seat: 0, input });
        self
    }

    fn step(&mut self) -> &mut Self {
        self.world.step(&mut self.workers);
        self
    }

    fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..ticks(seconds) {
            self.step();
        }
        self
    }

    /// How long it took for `done` to hold.
    #[track_caller]
    fn until(&mut self, most_seconds: f32, done: impl Fn(&Self) -> bool) -> f32 {
        let waited = (1..=ticks(most_seconds)).find(|_| done(self.step()));
        crate::seconds(waited.expect("it should have happened by now"))
    }

    fn teleport_player(&mut self, position: Vec3) -> &mut Self {
        self.world.state.bodies.get_mut(PLAYER).unwrap().position = position;
        self
    }

    fn body(&self, id: Id) -> &Body {
        self.world.state.bodies.get(id).unwrap()
    }

    fn enemy(&self) -> &Mind {
        self.world.state.minds.get(FIRST_ENEMY).unwrap()
    }

    fn metric(&self, name: &str) -> f64 {
        self.world.metrics()[name].value()
    }

    fn hit_rate(&self, kind: &str) -> f64 {
        self.metric(&format!("hits.{kind}")) / self.metric(&format!("shots.{kind}"))
    }

    /// Fires at the first enemy.
    fn shoot_at_enemy(&mut self) -> &mut Self {
        let aim = Heading::of(self.body(FIRST_ENEMY).position - self.body(PLAYER).position);
        self.press(Input { aim, fire: true, ..Input::default() })
    }
}

/// The inside of a list of spawns.
fn every_kind(count: u32) -> String {
    let kinds = stack("range", "").tuning().enemies.clone();
    Vec::from_iter(kinds.keys().map(|kind| format!("{{kind: {kind}, count: {count}}}"))).join(",")
}

fn thrust(right: f32, up: f32, forward: f32) -> Input {
    Input { thrust: Vec3::new(right, up, forward), ..Input::default() }
}

/// It is played by flying and fighting alone.
fn is_for_ships(level: &Source) -> bool {
    let tuning = stack(&level.name, "").tuning().clone();
    !tuning.city.is_played()
        && !tuning.haul.is_played()
        && !tuning.pitch.is_played()
        && tuning.gauntlet.checkpoints.is_empty()
}
