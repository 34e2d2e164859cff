//! Carrying an overheating core from one cooling station to the next.

use glam::Vec3;
use indexmap::IndexMap;
use rookery_content::declare::*;
use rookery_content::overlay;
use rookery_content::text::{count, spaced};
use rookery_content::tuning::*;
use rookery_sim::rules::Env;
use serde_json::Value;

pub const KEY: &str = "haul";
pub const SAVE_KEY: &str = "journey";
const JOURNEY_PATH: &str = "haul.start";

fn names() -> Rule {
    list_of(text(""), 64)
}

records! {
    /// A level with stations is a haul.
    pub struct Haul {
        /// Nodes of the level's map, in order. The core starts at the first, and docking it at the last wins.
        stations: Vec<String> = names(),
        /// Links of the map whose bridges are down at the start.
        broken: Vec<String> = names(),
        /// Crates, each of which mends one bridge.
        supplies: IndexMap<String, Crate> = named::<Crate>(64),
        /// The cargo.
        core: Core = section::<Core>(),
        /// How close the truck must be to a station, a cargo or the end of a bridge.
        reach: f32 = number(11.0, 1.0..=100.0, "m"),
        /// It loads and unloads only when slower than this.
        loading_speed: f32 = number(6.0, 0.1..=100.0, "m/s"),
        /// How hard a cargo is held down on the bed, besides its weight. From 1 up, it stays on a truck that is upside down.
        straps: f32 = number(0.6, 0.0..=10.0, "× its weight"),
        /// The mean speed that a bot counts on, when it decides whether a bridge is worth mending.
        pace: f32 = number(13.0, 1.0..=100.0, "m/s"),
        /// The bot that drives each leg for `lint`.
        surveyor: String = text("ace"),
        /// How far above the truck the camera is.
        camera_height: f32 = number(44.0, 10.0..=200.0, "m"),
        /// Where the game begins. A saved game is one of these.
        start: Journey = section::<Journey>(),
    }

    /// Supplies.
    pub struct Crate {
        /// Where it lies. On terrain, the height is the ground's.
        at: Vec3 = position(),
    }

    /// Its heat runs from 0 to 1, and every effect is drawn from that.
    pub struct Core {
        /// Time out of a station until it is past saving.
        endurance: f32 = number(45.0, 1.0..=3600.0, "s"),
        /// Time in a station from the most heat to none.
        cooling: f32 = number(5.0, 0.1..=600.0, "s"),
        /// The heat at which the screen begins to break into cells.
        distortion: f32 = number(0.65, 0.0..=0.99, ""),
        /// The heat at which the halo appears. It closes at 1.
        halo: f32 = number(0.8, 0.0..=0.99, ""),
        /// Time from then until the truck is back at the last station.
        implosion: f32 = number(5.0, 0.1..=60.0, "s"),
    }

    /// How far a haul has come. Names that the level lacks are carried along unused.
    pub struct Journey {
        /// The station at which the core was last docked.
        station: Option<String> = text("").optional(),
        /// The links whose bridges have been mended.
        repaired: Vec<String> = names(),
        /// The supplies that went into them.
        used: Vec<String> = names(),
        /// Where each crate that has been moved was set down.
        moved: IndexMap<String, Vec3> = named_of(position(), 64),
    }
}

impl Journey {
    /// With nothing mended or moved.
    pub fn at(station: Option<String>) -> Self {
        Self { station, repaired: Vec::new(), used: Vec::new(), moved: IndexMap::new() }
    }
}

impl Haul {
    pub fn is_played(&self) -> bool {
        !self.stations.is_empty()
    }
}

pub fn of(env: Env<'_>) -> &Haul {
    env.rules.tuning.section()
}

pub fn about() -> About {
    const TABLES: &[Table] = &[Table::of("haul.supplies", "deposit", Handle::OnTheGround)];
    let field = section::<Journey>().optional().for_key(SAVE_KEY, "How far a haul has come.");
    About {
        tables: TABLES,
        saves: Some(Saves { field, summary }),
        ..About::plain(KEY, "Stations, bridges and the core.")
    }
}

fn summary(saved: &Value) -> Option<String> {
    let journey: Journey = read_conformed(saved).ok()?;
    let mut summary = format!("at {}", journey.station.as_deref().map_or("the start".into(), spaced));
    if !journey.repaired.is_empty() {
        summary += &format!(", {} mended", count(journey.repaired.len(), "bridge"));
    }
    Some(summary)
}

impl Section for Haul {
    fn check(&self, checker: &mut Checker) {
        if self.is_played() {
            checker.name("haul.surveyor".into(), "bot", &self.surveyor, &checker.tuning.bots);
        }
    }

    fn level_references(&self) -> Vec<LevelReference<'_>> {
        let stations = self.stations.iter().map(|name| LevelReference::Node { path: "haul.stations", name });
        let broken = self.broken.iter().map(|name| LevelReference::Bridge { path: "haul.broken", name });
        stations.chain(broken).collect()
    }

    fn resume(&self, saved: &SavedParts, flags: &mut Value) {
        if let Some(journey) = saved.get(SAVE_KEY).filter(|_| self.is_played()) {
            overlay::put(flags, JOURNEY_PATH, journey.clone());
        }
    }
}
