//! Every value that a designer can change while the game runs.

mod attack;
mod city;
mod director;
mod encounter;
mod enemy;
mod facts;
mod frame;
mod gauntlet;
mod hangar;
mod haul;
mod pattern;
mod physics;
mod pitch;
mod places;
mod player;
mod references;
mod runner;
mod sky;
mod survival;
mod texture;
mod tree;
mod truck;

pub use attack::*;
pub use city::*;
pub use director::*;
pub use encounter::*;
pub use enemy::*;
pub use facts::*;
pub use frame::*;
pub use gauntlet::*;
pub use hangar::*;
pub use haul::*;
pub use pattern::*;
pub use physics::*;
pub use pitch::*;
pub use places::*;
pub use player::*;
pub(crate) use references::{names, unknown};
pub use rookery_ai::aim::Aim;
pub use rookery_ai::eqs::tuning::*;
pub use rookery_ai::paths::Paths;
pub use rookery_ai::perception::{Alerts, Hearing, Memory, Perception, Sight};
pub use rookery_ai::steering::Flight;
pub use rookery_ai::tree::{Bound, Condition, MAX_TREE_NODES, NodeSpec};
pub use runner::*;
pub use sky::*;
pub use survival::*;
pub use texture::*;
pub use tree::*;
pub use truck::*;

use crate::declare::*;
use indexmap::IndexMap;
use rookery_ai::steering::{acceleration, share_of_top_speed, turn_rate};

/// The faction of the ships.
pub const PLAYERS: &str = "players";

records! {
    /// The tuning.
    pub struct Tuning {
        /// The ship that every seat flies.
        player: Player = section::<Player>(),
        /// The kinds of enemy.
        enemies: IndexMap<String, Kind> = named::<Kind>(64),
        /// Frames that kinds are built on.
        frames: IndexMap<String, Frame> = named::<Frame>(64),
        /// Sides. The ships' own, `players`, is always there.
        factions: IndexMap<String, Faction> = named::<Faction>(16),
        /// Patterns that weapons fire.
        patterns: IndexMap<String, Pattern> = named::<Pattern>(64),
        /// Queries that choose where to go.
        queries: IndexMap<String, Query> = named::<Query>(64),
        /// Behaviour trees, each given by its root node.
        trees: IndexMap<String, Node> = named::<Node>(64),
        /// Named places.
        points: IndexMap<String, Point> = named::<Point>(256),
        /// Named boxes.
        volumes: IndexMap<String, Volume> = named::<Volume>(256),
        /// Who is in the fight, and how it ends.
        encounter: Encounter = section::<Encounter>(),
        /// How enemies arrive and take turns.
        director: Director = section::<Director>(),
        /// Harvesting, smelting and spending between waves.
        survival: Survival = section::<Survival>(),
        /// Traffic, citizens and the invader.
        city: City = section::<City>(),
        /// Stations, bridges and the core.
        haul: Haul = section::<Haul>(),
        /// Football.
        pitch: Pitch = section::<Pitch>(),
        /// Checkpoints, swinging lamps and quick-time events.
        gauntlet: Gauntlet = section::<Gauntlet>(),
        /// What is thrown, falls or crashes.
        physics: Physics = section::<Physics>(),
        /// The budget for path searches and for keeping up with the level.
        paths: Paths = section::<Paths>(),
        /// Pilots that can take a seat.
        bots: IndexMap<String, Bot> = named::<Bot>(32),
        /// Recipes for the textures that levels name. They never change a fight.
        textures: IndexMap<String, Texture> = named::<Texture>(64),
        /// The light that the level is drawn in.
        sky: Sky = section::<Sky>(),
        /// What is kept for rewinding.
        history: History = section::<History>(),
        /// The tunables that are pinned when a game starts. With none, three of the flanker's and the sniper's are.
        pins: Vec<String> = list_of(text(""), 9),
        /// How the window reads its devices.
        controls: Controls = section::<Controls>(),
    }

    /// A side.
    pub struct Faction {
        /// The factions that it attacks, which then attack it too.
        fights: Vec<String> = list_of(text(""), 17),
        /// Its agents are bystanders: the HUD does not mark them, and they start on or beside the roads.
        civilian: bool = flag(false),
    }

    /// This never changes a fight, only how quickly its past is reached.
    pub struct History {
        /// Megabytes of snapshots. Past this, the oldest are thinned out.
        memory: u32 = whole(256, 1..=16_384),
    }

    /// These never change what the simulation does with an input.
    pub struct Controls {
        /// What happens while the window is not focused and no gamepad is in use.
        unfocused: Unfocused = choice(Unfocused::Bot),
        /// The bot that takes the ship then.
        stand_in: String = text("ace"),
        /// How far the aim turns for one count of the mouse.
        mouse_sensitivity: f32 = number(0.1, 0.01..=2.0, "°"),
        /// How fast the aim turns with the right stick fully over.
        stick_turn_rate: f32 = number(200.0, 10.0..=720.0, "°/s"),
        /// Pushing forward aims down.
        invert: bool = flag(false),
    }
}

words! {
    pub enum Unfocused {
        Bot = "bot",
        Pause = "pause",
    }
}

impl Tuning {
    /// Of a fact, or of a value that a mode writes. A designer's own values have none.
    pub fn unit_on_the_blackboard(&self, key: &str) -> &'static str {
        let of_a_fact = Fact::ALL.iter().find(|fact| fact.word() == key).map(|fact| fact.unit());
        of_a_fact.or(self.pitch.unit_on_the_blackboard(key)).unwrap_or_default()
    }
    /// All who are there from the start: the encounter's, a city's facilities and population, and a match's teams.
    pub fn at_the_start(&self) -> Vec<Spawn> {
        let facilities = self.city.facilities.values().map(|it| Spawn {
            kind: it.kind.clone(),
            count: 1,
            at: Some(it.at),
        });
        let population = self.city.population.iter().map(|(kind, count)| Spawn {
            kind: kind.clone(),
            count: *count,
            at: None,
        });
        let teams = (0..2).flat_map(|side| self.pitch.line_up(side)).map(|(.., kind)| Spawn {
            kind: kind.clone(),
            count: 1,
            at: None,
        });
        self.encounter.at_the_start().into_iter().chain(facilities).chain(population).chain(teams).collect()
    }
}
