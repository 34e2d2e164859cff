//! The ship, and the bots that can fly it.

use super::{
    Hearing, Look, Memory, Runner, Scanner, ShipPart, Socket, Truck, acceleration, share_of_top_speed,
    turn_rate,
};
use crate::Curve;
use crate::declare::*;
use indexmap::IndexMap;

fn progress() -> Span {
    span(0.0..=1.0, "× duration")
}

records! {
    /// The ship that every seat flies.
    pub struct Player {
        /// How it moves. A `truck` has no weapons, and hits only shove it. A `runner` is a person, in the ship's colour.
        body: Chassis = choice(Chassis::Ship),
        /// Damage that the ship takes before it is lost.
        health: f32 = number(250.0, 1.0..=100_000.0, "hp"),
        /// Damage that the ship shrugs off before its health is touched.
        armour: f32 = number(0.0, 0.0..=100_000.0, "hp"),
        /// The ship loses no health. Hits and damage still count in the metrics.
        invulnerable: bool = flag(false),
        /// The size of the ship, for walls and shots.
        radius: f32 = number(0.9, 0.2..=4.0, "m"),
        /// Its mass, for impacts and for being lifted.
        mass: f32 = super::physics::mass(3.0),
        /// How many citizens it can carry.
        seats: u32 = super::physics::seats(),
        /// How it is drawn.
        look: Look = Rule(Look::shape(), Absent::Default(serde_json::json!({"model": "ship", "colour": "#4de1ff"}))),
        /// What the pilot can see. It decides `outside_view` and what bots notice.
        view: View = section::<View>(),
        /// What a bot in the seat can hear.
        hearing: Hearing = section::<Hearing>(),
        /// Ordinary flight.
        flight: ShipFlight = section::<ShipFlight>(),
        /// Driving, for a `truck`.
        truck: Truck = section::<Truck>(),
        /// Running, for a `runner`.
        runner: Runner = section::<Runner>(),
        /// A burst of speed that covers distance.
        dash: Dash = section::<Dash>(),
        /// A sidestep that shots pass through.
        dodge: Dodge = section::<Dodge>(),
        /// The ship's weapons. It starts with the first.
        weapons: IndexMap<String, Gun> = named::<Gun>(8),
        /// Tracking a target.
        lock: Lock = section::<Lock>(),
        /// The lidar.
        scanner: Scanner = section::<Scanner>(),
        /// Places for parts, with the part in each.
        sockets: IndexMap<String, Socket> = named::<Socket>(8),
        /// Parts that the hangar and workshops offer.
        parts: IndexMap<String, ShipPart> = named::<ShipPart>(48),
    }

    /// The ship tracks the enemy in sight that is closest to its aim, and in time locks on.
    pub struct Lock {
        /// The full width of the cone in which it picks a target up.
        cone: f32 = number(16.0, 0.0..=180.0, "°"),
        /// The full width of the cone in which it keeps a locked one.
        hold: f32 = number(36.0, 0.0..=360.0, "°"),
        /// How far it reaches.
        range: f32 = number(110.0, 0.0..=1000.0, "m"),
        /// Time to lock on.
        time: f32 = number(0.6, 0.0..=10.0, "s"),
    }

    /// Spread that firing and moving add.
    pub struct Bloom {
        /// Added by each shot.
        per_shot: f32 = number(0.0, 0.0..=20.0, "°"),
        /// The most that shots can add.
        most: f32 = number(3.0, 0.0..=30.0, "°"),
        /// How fast that fades.
        recovery: f32 = number(3.0, 0.1..=100.0, "°/s"),
        /// Added at top speed.
        moving: f32 = number(0.0, 0.0..=10.0, "°"),
    }

    /// How a shot throws the barrel off the aim, and the ship back.
    pub struct Recoil {
        /// Upwards, for each shot.
        kick: f32 = number(0.0, 0.0..=20.0, "°"),
        /// The most to either side, for each shot.
        sway: f32 = number(0.0, 0.0..=20.0, "°"),
        /// The time in which the barrel comes half way back.
        settle: f32 = number(0.12, 0.02..=2.0, "s"),
        /// Backwards, for each shot.
        push: f32 = number(0.0, 0.0..=50.0, "m/s"),
    }

    /// A cone about the aim.
    pub struct View {
        /// The cone's full width.
        cone: f32 = number(100.0, 1.0..=360.0, "°"),
        /// The cone's length.
        range: f32 = number(160.0, 1.0..=1000.0, "m"),
    }

    /// Ordinary flight.
    pub struct ShipFlight {
        /// Top speed without a dash.
        max_speed: f32 = number(20.0, 1.0..=500.0, "m/s"),
        /// How hard thrust pushes, by speed.
        acceleration: Curve = curve(&[[0.0, 60.0], [0.6, 42.0], [1.0, 26.0]], share_of_top_speed(), acceleration()),
        /// How hard the ship sheds speed that the pilot does not ask for, by speed.
        braking: Curve = curve(&[[0.0, 14.0], [0.4, 30.0], [1.0, 48.0]], share_of_top_speed(), acceleration()),
        /// How fast the hull, and so thrust, swings after the aim, by the angle left to turn.
        turn_rate: Curve = curve(&[[0.0, 40.0], [25.0, 320.0], [120.0, 720.0]], span(0.0..=180.0, "° to turn"), turn_rate()),
        /// How far up or down the ship can aim.
        max_pitch: f32 = number(85.0, 0.0..=89.0, "°"),
        /// How much forward thrust climbs and dives with the aim. At 0 it stays level.
        follow_pitch: f32 = number(1.0, 0.0..=1.0, ""),
    }

    /// A burst along the thrust, or straight ahead with none.
    pub struct Dash {
        /// Speed through the dash.
        speed: Curve = curve(&[[0.0, 45.0], [0.25, 75.0], [1.0, 24.0]], progress(), span(0.0..=2000.0, "m/s")),
        /// How long it lasts.
        duration: f32 = number(0.4, 0.05..=3.0, "s"),
        /// Time from one dash to the next.
        cooldown: f32 = number(1.8, 0.0..=30.0, "s"),
        /// How far it is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(0.6, 0.0..=5.0, "×"),
    }

    /// A sidestep across the hull, to the right unless thrust says otherwise.
    pub struct Dodge {
        /// Speed through the dodge.
        speed: Curve = curve(&[[0.0, 38.0], [1.0, 8.0]], progress(), span(0.0..=2000.0, "m/s")),
        /// How long it lasts.
        duration: f32 = number(0.25, 0.05..=3.0, "s"),
        /// Time from one dodge to the next.
        cooldown: f32 = number(1.2, 0.0..=30.0, "s"),
        /// How long nothing can hit the ship, from the start of the dodge.
        invulnerability: f32 = number(0.3, 0.0..=3.0, "s"),
    }

    /// Fires along the aim while the trigger is held.
    pub struct Gun {
        /// Damage of one shot.
        damage: f32 = number(10.0, 0.0..=10_000.0, "hp"),
        /// Time between shots.
        interval: f32 = number(0.125, 0.02..=30.0, "s"),
        /// Speed of a shot.
        speed: f32 = number(160.0, 1.0..=5000.0, "m/s"),
        /// How far a shot flies.
        range: f32 = number(75.0, 1.0..=1000.0, "m"),
        /// The most that a shot strays from the barrel, before bloom.
        spread: f32 = number(0.6, 0.0..=45.0, "°"),
        /// The size of a shot, for hitting bodies.
        radius: f32 = number(0.35, 0.0..=3.0, "m"),
        /// How far a shot is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(1.0, 0.0..=5.0, "×"),
        /// The share of a shot's damage that goes past armour.
        pierce: f32 = super::attack::pierce(),
        /// What it fires in place of one plain shot. Shots that home go for the locked target.
        pattern: Option<String> = text("").optional(),
        /// With a lock, a shot bends by up to this towards the lead point.
        assist: f32 = number(0.0, 0.0..=20.0, "°"),
        /// It fires only with a lock.
        needs_lock: bool = flag(false),
        /// Spread that builds up.
        bloom: Bloom = section::<Bloom>(),
        /// The kick of each shot.
        recoil: Recoil = section::<Recoil>(),
    }

    /// A pilot that plays through the player's inputs, view and warnings.
    pub struct Bot {
        /// One line on how it plays.
        about: String = text("").required(),
        /// The name of its [tree](bots.md).
        tree: String = text("bot_plays"),
        /// Its own blackboard values, as they start.
        blackboard: IndexMap<String, f32> = super::squad::blackboard(),
        /// The places and agents on its blackboard.
        marks: Vec<String> = super::squad::marks(),
        /// The query that chooses its target.
        targets_by: String = text(super::enemy::TARGET_CHOICE),
        /// How much thrust it uses. At 0 it never moves or turns.
        throttle: f32 = number(1.0, 0.0..=1.0, ""),
        /// Whether it hunts and shoots.
        fires: bool = flag(true),
        /// Whether it dashes or dodges away from telegraphed attacks.
        evades: bool = flag(true),
        /// The share of the time in which it notices no warning.
        lapses: f32 = number(0.0, 0.0..=1.0, ""),
        /// It flies to this query's winner, and then only turns and fires.
        post: Option<String> = text("").optional(),

        /// It uses the first of these weapons that has the target within this distance, or else the ship's first.
        weapons: IndexMap<String, f32> = named_of(number(0.0, 0.0..=1000.0, "m"), 8),
        /// With no enemy known for this long, it uses the scanner. At 0 it scans only for resources.
        scans_after: f32 = number(12.0, 0.0..=600.0, "s"),
        /// How much of a target's movement it allows for.
        lead: f32 = number(1.0, 0.0..=2.0, "×"),
        /// How long it takes to respond to a new target or warning.
        reaction: f32 = number(0.3, 0.0..=3.0, "s"),
        /// How fast it moves its aim.
        turn_rate: f32 = number(300.0, 10.0..=2000.0, "°/s"),
        /// The most that its aim wanders off a target.
        aim_error: f32 = number(3.0, 0.0..=30.0, "°"),
        /// The distance at which it likes to fight.
        range: f32 = number(25.0, 2.0..=200.0, "m"),
        /// As the invader, it stops to throw something back after this many hits.
        temper: u32 = whole(30, 1..=10_000),
        /// How long it remembers an enemy.
        memory: Memory = section::<Memory>(),
    }
}

words! {
    pub enum Chassis {
        Ship = "ship",
        Truck = "truck",
        Runner = "runner",
    }
}

/// How often a bot looks through the player's view.
const BOT_LOOK_INTERVAL: f32 = 0.05;

impl Bot {
    /// What its tree runs as: a kind with the player's senses. Its body and guns are its seat's.
    pub fn as_a_kind(&self, player: &Player) -> super::Kind {
        static PLAIN: std::sync::LazyLock<super::Kind> = std::sync::LazyLock::new(|| {
            let sight =
                serde_json::json!({"lose_factor": 1, "notice_time": 0, "search_at": 0, "by_light": 1});
            let kind = serde_json::json!({"tree": "", "weapon": {}, "perception": {"sight": sight}});
            read(&kind).expect("these are within their ranges")
        });
        let mut kind = PLAIN.clone();
        kind.tree = self.tree.clone();
        kind.blackboard = self.blackboard.clone();
        kind.marks = self.marks.clone();
        kind.targets_by = self.targets_by.clone();
        kind.faction = super::PLAYERS.into();
        kind.perception.sight.range = player.view.range;
        kind.perception.sight.cone = player.view.cone;
        kind.perception.sight.interval = BOT_LOOK_INTERVAL;
        kind.perception.hearing = player.hearing.clone();
        kind.perception.memory = self.memory.clone();
        kind
    }
}
