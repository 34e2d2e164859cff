//! Small fights that pin behaviour down. Each is a level, some edits and a few seconds.

mod combat;
mod determinism;
mod director;
mod flight;
mod ground;
mod guns;
mod metrics;
mod navigation;
mod parts;
mod patterns;
mod perception;
mod queries;
mod roles;
mod runner;
mod solid;
pub mod traffic;
mod truck;

pub(crate) use crate::Id;
pub(crate) use crate::Input;
pub(crate) use crate::Outcome;
pub(crate) use crate::Workers;
pub(crate) use crate::World;
pub(crate) use crate::WorldCommand;
pub(crate) use crate::agent::Mind;
pub(crate) use crate::body::Body;
pub(crate) use crate::math::Heading;
pub(crate) use crate::ticks;
pub(crate) use glam::Vec3;
pub(crate) use rookery_content::Bundle;
pub(crate) use rookery_content::FileKind;
pub(crate) use rookery_content::Source;
pub(crate) use rookery_content::Stack;
pub(crate) use rookery_content::files::yaml::parse_value;
pub(crate) use std::path::Path;

pub(crate) const PLAYER: Id = Id(0);
pub(crate) const FIRST_ENEMY: Id = Id(1);
pub(crate) const TOUGH: &str = "player.invulnerable=true";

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
pub(crate) const STREET: &str = "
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

pub(crate) fn edited(stack: Stack, edits: &str) -> Stack {
    let edits = edits.split(';').filter_map(|edit| edit.trim().split_once('='));
    edits.fold(stack, |stack, (path, value)| stack.with_edit(path, parse_value(value).unwrap()).unwrap())
}

pub(crate) struct Fight {
    pub stack: Stack,
    pub world: World,
    pub workers: Workers,
}

impl Fight {
    /// `spawns` is the inside of the list of an encounter that replaces the level's own.
    pub fn new(level: &str, spawns: &str, edits: &str) -> Self {
        Self::on(stack(
            level,
            &format!("encounter=null; director=null; encounter.spawns=[{spawns}]; {edits}"),
        ))
    }

    pub fn on(stack: Stack) -> Self {
        let world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
        Self { stack, world, workers: Workers::new(1) }
    }

    pub fn flown_by(mut self, bot: &str) -> Self {
        self.world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        self
    }

    pub fn reseed(&mut self, seed: u64, bot: &str) -> &mut Self {
        self.world = self.world.restarted(seed);
        self.world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        self
    }

    #[track_caller]
    pub fn finish(&mut self, most_seconds: f32) -> Outcome {
        self.until(most_seconds, |fight| fight.world.outcome() != Outcome::Running);
        self.world.outcome()
    }

    pub fn edit(&mut self, edits: &str) {
        self.stack = edited(self.stack.clone(), edits);
        self.world.apply(&WorldCommand::Retune(self.stack.tuning().clone()));
    }

    pub fn reshape(&mut self, edits: &str) {
        self.stack = edited(self.stack.clone(), edits);
        self.world.apply(&WorldCommand::Reshape(self.stack.level().clone()));
    }

    pub fn all(&self, kind: &str) -> Vec<&Body> {
        self.world.state.bodies.values().iter().filter(|body| *body.kind == *kind).collect()
    }

    pub fn state(&self, id: Id) -> String {
        self.world.inspect(id).unwrap().state
    }

    pub fn press(&mut self, input: Input) -> &mut Self {
        self.world.apply(&WorldCommand::Input { seat: 0, input });
        self
    }

    pub fn step(&mut self) -> &mut Self {
        self.world.step(&mut self.workers);
        self
    }

    pub fn run(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..ticks(seconds) {
            self.step();
        }
        self
    }

    /// How long it took for `done` to hold.
    #[track_caller]
    pub fn until(&mut self, most_seconds: f32, done: impl Fn(&Self) -> bool) -> f32 {
        let waited = (1..=ticks(most_seconds)).find(|_| done(self.step()));
        crate::seconds(waited.expect("it should have happened by now"))
    }

    pub fn teleport_player(&mut self, position: Vec3) -> &mut Self {
        self.world.state.bodies.get_mut(PLAYER).unwrap().position = position;
        self
    }

    pub fn body(&self, id: Id) -> &Body {
        self.world.state.bodies.get(id).unwrap()
    }

    pub fn enemy(&self) -> &Mind {
        self.world.state.minds.get(FIRST_ENEMY).unwrap()
    }

    pub fn metric(&self, name: &str) -> f64 {
        self.world.metrics()[name].value()
    }

    pub fn hit_rate(&self, kind: &str) -> f64 {
        self.metric(&format!("hits.{kind}")) / self.metric(&format!("shots.{kind}"))
    }

    /// Fires at the first enemy.
    pub fn shoot_at_enemy(&mut self) -> &mut Self {
        let aim = Heading::of(self.body(FIRST_ENEMY).position - self.body(PLAYER).position);
        self.press(Input { aim, fire: true, ..Input::default() })
    }
}

/// The inside of a list of spawns.
pub(crate) fn every_kind(count: u32) -> String {
    let kinds = stack("range", "").tuning().enemies.clone();
    Vec::from_iter(kinds.keys().map(|kind| format!("{{kind: {kind}, count: {count}}}"))).join(",")
}

pub(crate) fn thrust(right: f32, up: f32, forward: f32) -> Input {
    Input { thrust: Vec3::new(right, up, forward), ..Input::default() }
}

/// It is played by flying and fighting alone.
pub(crate) fn is_for_ships(level: &Source) -> bool {
    let tuning = stack(&level.name, "").tuning().clone();
    !tuning.city.is_played()
        && !tuning.haul.is_played()
        && !tuning.pitch.is_played()
        && tuning.gauntlet.checkpoints.is_empty()
}
