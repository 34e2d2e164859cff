//! Small fights that pin behaviour down. Each is a level, some edits and a few seconds.

mod combat;
mod determinism;
mod flight;
mod navigation;
mod perception;

use crate::body::Body;
use crate::enemy::Mind;
use crate::math::Heading;
use crate::{Id, Input, Workers, World, WorldCommand, ticks};
use glam::Vec3;
use rookery_content::files::yaml::parse_value;
use rookery_content::{Bundle, FileKind, Source, Stack};
use std::path::Path;

const PLAYER: Id = Id(0);
const FIRST_ENEMY: Id = Id(1);

/// The player starts at the origin facing -Z. A wall 20 m wide stands across the way, 15 m ahead.
const WALL: &str = "
version: 1
bounds: {min: [-100, -40, -100], max: [100, 40, 100]}
geometry:
  wall: {at: [0, 0, -15], size: [20, 80, 0.05]}
starts: {only: {at: [0, 0, 0]}}
spawn_zones: {only: {at: [0, 0, -40]}}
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
    /// `spawns` is the inside of the encounter's list.
    fn new(level: &str, spawns: &str, edits: &str) -> Self {
        let stack = stack(level, &format!("encounter.spawns=[{spawns}]; {edits}"));
        let world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
        Self { stack, world, workers: Workers::new(1) }
    }

    fn flown_by(mut self, bot: &str) -> Self {
        self.world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        self
    }

    fn edit(&mut self, edits: &str) {
        self.stack = edited(self.stack.clone(), edits);
        self.world.apply(&WorldCommand::Retune(self.stack.tuning().clone()));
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

fn thrust(right: f32, up: f32, forward: f32) -> Input {
    Input { thrust: Vec3::new(right, up, forward), ..Input::default() }
}
