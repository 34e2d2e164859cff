//! For tests: a small fight is a level, some edits and a few seconds. Anything that goes wrong here panics.

pub use glam::Vec3;
pub use rookery_content::Bundle;
pub use rookery_content::FileKind;
pub use rookery_content::Source;
pub use rookery_content::Stack;
pub use rookery_content::files::yaml::parse_value;
pub use rookery_sim::Id;
pub use rookery_sim::Input;
pub use rookery_sim::Outcome;
pub use rookery_sim::Workers;
pub use rookery_sim::World;
pub use rookery_sim::WorldCommand;
pub use rookery_sim::agent::Mind;
pub use rookery_sim::body::Body;
pub use rookery_sim::math::Heading;
pub use rookery_sim::ticks;
pub use std::path::Path;

pub const PLAYER: Id = Id(0);
pub const FIRST_ENEMY: Id = Id(1);
pub const TOUGH: &str = "player.invulnerable=true";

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
pub const STREET: &str = "
version: 1
bounds: {min: [-60, -10, -60], max: [60, 40, 60]}
max_step: 0.5
geometry:
  ground: {at: [0, -1, 0], size: [120, 2, 120]}
starts: {only: {at: [0, 0.9, 0]}}
spawn_zones: {only: {at: [0, 3, -40]}}
player: {body: runner, health: 100}
";

/// Flat ground with the player on foot at the origin, facing -Z. A `person` hears all and walks up to the player, and a `ball`
/// is the same with no height. `to_a` and `to_b` go to the points `a` and `b`, and `dummy` stands still.
pub const LOT: &str = "
version: 1
bounds: {min: [-30, -1, -30], max: [30, 16, 30]}
geometry:
  ground: {at: [0, -0.5, 0], size: [60, 1, 60]}
starts: {only: {at: [0, 0.9, 0]}}
spawn_zones: {only: {at: [0, 1, -20], radius: 2}}
player: {body: runner, invulnerable: true}
points: {a: {at: [0, 1, -20]}, b: {at: [0, 1, 20]}}
queries:
  at_a: {generator: {type: grid, around: a, size: [6, 0, 6], spacing: 1.5}, claim_radius: 1, stay_bonus: 1, tests: {near: {type: distance, from: a, curve: inverse}}}
  at_b: {generator: {type: grid, around: b, size: [6, 0, 6], spacing: 1.5}, claim_radius: 1, stay_bonus: 1, tests: {near: {type: distance, from: b, curve: inverse}}}
trees:
  come: {type: chase, within: 1.5}
  stand: {type: wait}
  to_a: {type: keep, query: at_a}
  to_b: {type: keep, query: at_b}
enemies:
  ball:
    frame: person
    tree: come
    radius: 0.3
    perception: {hearing: {range: 300, through_walls: 1}, memory: {forget: 300}}
    flight: {max_speed: 4, separation: 0.3}
  person: {extends: ball, height: 1.8}
  dummy: {extends: person, tree: stand, health: 1000}
  to_a: {extends: person, tree: to_a, perception: {sight: {range: 0}}}
  to_b: {extends: to_a, tree: to_b}";

/// A shipped level or a level's text, with `path=value` edits separated by `;`.
pub fn stack(level: &str, edits: &str) -> Stack {
    let inline = || Source { name: "inline".into(), path: None, text: level.into() };
    let source = Source::find(FileKind::Level, level, Path::new("")).unwrap_or_else(|_| inline());
    edited(Stack::new(crate::vocabulary(), Bundle::of(source)).unwrap(), edits)
}

pub fn edited(stack: Stack, edits: &str) -> Stack {
    let edits = edits.split(';').filter_map(|edit| edit.trim().split_once('='));
    edits.fold(stack, |stack, (path, value)| stack.with_edit(path, parse_value(value).unwrap()).unwrap())
}

pub struct Fight {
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
        rookery_sim::seconds(waited.expect("it should have happened by now"))
    }

    /// One that every enemy takes for the player.
    pub fn make_a_noise(&mut self) -> &mut Self {
        self.world.apply(&WorldCommand::Noise { at: self.body(PLAYER).position, loudness: 1.0 });
        self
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

    /// The only mode's part of a saved game.
    pub fn saved<T: serde::de::DeserializeOwned>(&self) -> T {
        T::deserialize(&self.world.saves()[0].values).unwrap()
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
pub fn every_kind(count: u32) -> String {
    let kinds = stack("range", "").tuning().enemies.clone();
    Vec::from_iter(kinds.keys().map(|kind| format!("{{kind: {kind}, count: {count}}}"))).join(",")
}

pub fn thrust(right: f32, up: f32, forward: f32) -> Input {
    Input { thrust: Vec3::new(right, up, forward), ..Input::default() }
}

/// It is played by flying and fighting alone.
pub fn is_for_ships(level: &Source) -> bool {
    let world = Fight::on(stack(&level.name, "")).world;
    let arms_the_ship = world.rules.tuning.player.body == rookery_content::tuning::Chassis::Ship;
    arms_the_ship && !world.state.modes.in_play().any(|mode| mode.revives(world.env()))
}
