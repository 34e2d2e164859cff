//! Every value that a designer can change while the game runs.

mod encounter;
mod enemy;
mod player;
mod query;
mod references;
mod tree;

pub use encounter::*;
pub use enemy::*;
pub use player::*;
pub use query::*;
pub use tree::*;

use crate::declare::*;
use indexmap::IndexMap;

records! {
    /// The tuning.
    pub struct Tuning {
        /// The ship that every seat flies.
        player: Player = section::<Player>(),
        /// The kinds of enemy.
        enemies: IndexMap<String, Kind> = named::<Kind>(64),
        /// Queries that choose where to fly.
        queries: IndexMap<String, Query> = named::<Query>(64),
        /// Behaviour trees, each given by its root node.
        trees: IndexMap<String, Node> = named::<Node>(64),
        /// Who is in the fight.
        encounter: Encounter = section::<Encounter>(),
        /// The budget for path searches.
        paths: Paths = section::<Paths>(),
        /// Pilots that can take a seat.
        bots: IndexMap<String, Bot> = named::<Bot>(32),
        /// How the window reads its devices.
        controls: Controls = section::<Controls>(),
    }

    /// Path searches are budgeted by count, so that a faster machine plays the same fight.
    pub struct Paths {
        /// Cells that searches may expand each tick, between them. Less makes paths land later.
        budget: u32 = whole(1500, 10..=100_000),
        /// Cells after which one search gives up.
        limit: u32 = whole(20_000, 100..=1_000_000),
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

fn share_of_top_speed() -> Span {
    span(0.0..=1.0, "× top speed")
}

fn acceleration() -> Span {
    span(0.5..=500.0, "m/s²")
}

fn turn_rate() -> Span {
    span(1.0..=2000.0, "°/s")
}
