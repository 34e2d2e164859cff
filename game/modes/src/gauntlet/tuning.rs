//! Hazards and checkpoints. Those that are solid are blocks of the level, and the rest are here.

use glam::Vec3;
use indexmap::IndexMap;
use rookery_content::declare::*;
use rookery_content::overlay;
use rookery_content::text::spaced;
use rookery_content::tuning::*;
use rookery_sim::rules::Env;
use serde_json::Value;

pub const KEY: &str = "gauntlet";
pub const SAVE_KEY: &str = "course";
const CHECKPOINT_PATH: &str = "gauntlet.start";

fn yaw() -> Rule {
    number(0.0, -360.0..=360.0, "°")
}

records! {
    /// Any level may have these parts.
    pub struct Gauntlet {
        /// In the order of the course. With any, a player who dies comes back.
        checkpoints: IndexMap<String, Checkpoint> = named::<Checkpoint>(128),
        /// Street lamps that swing.
        lamps: IndexMap<String, Lamp> = named::<Lamp>(256),
        /// Quick-time events that move no block.
        events: IndexMap<String, Ambush> = named::<Ambush>(128),
        /// The checkpoint at which the game begins. A saved game is one of these.
        start: Option<String> = text("").optional(),
        /// Time from a death to the respawn.
        respawn: f32 = number(1.6, 0.0..=60.0, "s"),
        /// A player who falls below this height dies.
        abyss: Option<f32> = number(-5.0, -5000.0..=5000.0, "m").optional(),
        /// Lengthens every window. Slow motion slows to match, so that the hazard comes no closer.
        windows: f32 = number(1.0, 0.25..=5.0, "×"),
        /// `lint` flags an event that leaves less real time than this to react.
        least_reaction: f32 = number(0.8, 0.0..=10.0, "s"),
    }

    /// A gate that faces those who come up the course.
    pub struct Checkpoint {
        /// The ground at its middle, where a player respawns.
        at: Vec3 = position(),
        /// The way on, which a player respawns facing.
        yaw: f32 = yaw(),
        /// Its width, height and depth.
        size: Vec3 = vector([14.0, 6.0, 3.0], 0.1..=1000.0, "m"),
        /// The corners of the course on the way here.
        via: Vec<Vec3> = list_of(position(), 32),
        /// Recording it wins.
        finish: bool = flag(false),
    }

    /// Its head hangs from an arm, and swings across the street as a sine. A body or a shot that hits it sets it swaying too.
    pub struct Lamp {
        /// The ground under the middle of its swing.
        at: Vec3 = position(),
        /// The way that the street runs.
        yaw: f32 = yaw(),
        /// Of its arm.
        height: f32 = number(7.0, 1.0..=100.0, "m"),
        /// From the arm to the head.
        length: f32 = number(5.6, 0.5..=100.0, "m"),
        /// How far to the right its post stands.
        post: f32 = number(6.0, -50.0..=50.0, "m"),
        /// To either side.
        swing: f32 = number(50.0, 0.0..=90.0, "°"),
        /// There and back.
        period: f32 = number(2.8, 0.2..=60.0, "s"),
        /// How far through that it starts.
        phase: f32 = number(0.0, 0.0..=1.0, ""),
        /// Of the hidden trigger about its head.
        radius: f32 = number(0.9, 0.1..=20.0, "m"),
        /// The speed at which it throws what it touches.
        knock: f32 = number(12.0, 0.0..=200.0, "m/s"),
        /// What a touch costs.
        damage: f32 = number(25.0, 0.0..=100_000.0, "hp"),
    }

    /// How far a run has come.
    pub struct Course {
        /// The last one that was recorded.
        checkpoint: Option<String> = text("").optional(),
    }

    /// A quick-time event at a place.
    pub struct Ambush {
        /// The ground at the middle of its trigger.
        at: Vec3 = position(),
        /// Turns its trigger.
        yaw: f32 = yaw(),
        /// The event.
        event: QuickTime = section::<QuickTime>(),
    }



}

pub fn of(env: Env<'_>) -> &Gauntlet {
    env.rules.tuning.section()
}

pub fn about() -> About {
    const EVENT: &str = "{event: {trigger: [4, 4, 4], damage: 25}}";
    const TABLES: &[Table] = &[
        Table {
            placeable: &[("checkpoint", "{}")],
            ..Table::of("gauntlet.checkpoints", "checkpoint", Handle::Point)
        },
        Table { placeable: &[("lamp", "{}")], ..Table::of("gauntlet.lamps", "lamp", Handle::Point) },
        Table { placeable: &[("event", EVENT)], ..Table::of("gauntlet.events", "event", Handle::Point) },
    ];
    let field = section::<Course>().optional().for_key(SAVE_KEY, "How far a run has come.");
    let meaning = "Checkpoints, swinging lamps and quick-time events.";
    About { tables: TABLES, saves: Some(Saves { field, summary }), ..About::plain(KEY, meaning) }
}

fn summary(saved: &Value) -> Option<String> {
    Some(format!("at {}", saved["checkpoint"].as_str().map_or("the start".into(), spaced)))
}

impl Section for Gauntlet {
    fn resume(&self, saved: &SavedParts, flags: &mut Value) {
        // A save with no course has its checkpoint as a journey's station.
        let station = || saved.get("journey")?["station"].as_str();
        let name = saved.get(SAVE_KEY).map_or_else(station, |course| course["checkpoint"].as_str());
        if let Some(name) = name.filter(|name| self.checkpoints.contains_key(*name)) {
            overlay::put(flags, CHECKPOINT_PATH, name.into());
        }
    }

    fn parts(&self) -> Vec<&String> {
        self.events.keys().chain(self.lamps.keys()).chain(self.checkpoints.keys()).collect()
    }
}
