//! Every value that a designer can change while the game runs.

mod attack;
mod director;
mod encounter;
mod enemy;
mod facts;
mod frame;
mod giant;
mod hangar;
mod lighting;
mod pattern;
mod physics;
mod places;
mod player;
mod references;
mod resolved;
mod runner;
mod section;
mod sky;
mod squad;
mod texture;
mod traffic;
mod traps;
mod truck;
mod tweak;
mod vocabulary;

pub use attack::*;
pub use director::*;
pub use encounter::*;
pub use enemy::*;
pub use facts::{Aspect, Key, LevelFact, Name, Scope, SquadFact, Subject, require_name};
pub use frame::*;
pub use giant::*;
pub use hangar::*;
pub use lighting::*;
pub use pattern::*;
pub use physics::*;
pub use places::*;
pub use player::*;
pub use references::{Checker, OutlineRow, Site};
pub(crate) use references::{names, unknown};
pub use resolved::Tuning;
pub use rookery_ai::aim::Aim;
pub use rookery_ai::eqs::tuning::*;
pub use rookery_ai::paths::Paths;
pub use rookery_ai::perception::{Alerts, Hearing, Memory, Perception, Sight};
pub use rookery_ai::steering::Flight;
pub use rookery_ai::tree::{Bound, MAX_TREE_NODES, Node};
pub use runner::*;
pub use section::*;
pub use sky::*;
pub use squad::*;
pub use texture::*;
pub use traffic::*;
pub use traps::*;
pub use truck::*;
pub use tweak::Tweak;
pub use vocabulary::*;

use crate::declare::*;
use indexmap::IndexMap;
use rookery_ai::steering::{acceleration, share_of_top_speed, turn_rate};

/// The faction of the ships.
pub const PLAYERS: &str = "players";

/// A key that names a signal.
pub fn signal() -> Rule {
    text("").optional()
}

records! {
    /// The tuning.
    pub struct CoreTuning {
        /// The ship that every seat flies.
        player: Player = section::<Player>(),
        /// The kinds of enemy.
        enemies: IndexMap<String, Kind> = named::<Kind>(96),
        /// Frames that kinds are built on.
        frames: IndexMap<String, Frame> = named::<Frame>(96),
        /// Sides. The ships' own, `players`, is always there.
        factions: IndexMap<String, Faction> = named::<Faction>(16),
        /// Patterns that weapons fire.
        patterns: IndexMap<String, Pattern> = named::<Pattern>(96),
        /// Queries that choose where to go.
        queries: IndexMap<String, Query> = named::<Query>(96),
        /// Behaviour trees, each given by its root node.
        trees: IndexMap<String, Node> = named::<Node>(96),
        /// Ways for agents to work together.
        squads: IndexMap<String, Squad> = named::<Squad>(32),
        /// Agents who are chosen by kind and by fact, such as the most hurt ally.
        contexts: IndexMap<String, AgentContext> = named::<AgentContext>(64),
        /// Light and dark.
        lighting: Lighting = section::<Lighting>(),
        /// Named places.
        points: IndexMap<String, Point> = named::<Point>(256),
        /// Named boxes.
        volumes: IndexMap<String, Volume> = named::<Volume>(256),
        /// Who is in the fight, and how it ends.
        encounter: Encounter = section::<Encounter>(),
        /// How enemies arrive and take turns.
        director: Director = section::<Director>(),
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
