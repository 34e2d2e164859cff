//! A kind of enemy: its body, senses and movement.

use super::*;
use crate::Curve;

records! {
    /// A kind of enemy.
    pub struct Kind {
        /// The action of the player that this kind punishes.
        exploits: String = text(""),
        /// The kind that it takes every other key from.
        extends: Option<String> = text("").optional(),
        /// What it does not take from that kind, such as `weapon` or `parts.shield`.
        without: Vec<String> = list_of(text(""), 32),
        /// The name of its frame.
        frame: String = text("flyer"),
        /// The name of its behaviour tree.
        tree: String = text("").required(),
        /// Damage that it takes before it dies.
        health: f32 = number(60.0, 1.0..=100_000.0, "hp"),
        /// Damage that it shrugs off before its health is touched.
        armour: f32 = number(0.0, 0.0..=100_000.0, "hp"),
        /// Its size, for walls, paths and shots.
        radius: f32 = number(1.0, 0.2..=6.0, "m"),
        /// Its mass, for impacts and for being lifted.
        mass: f32 = physics::mass(2.0),
        /// How many citizens it can carry.
        seats: u32 = physics::seats(),
        /// It leaves a wreck, which blocks roads and can be thrown.
        wreck: bool = flag(false),
        /// Its side.
        faction: String = text("enemies"),
        /// Words that the `tags` test of an ally's query can look for.
        tags: Vec<String> = query::tags(),
        /// How it is drawn.
        look: Look = section::<Look>(),
        /// With any, each agent is drawn in one of these and not in its look's colour.
        paints: Vec<Colour> = list_of(colour("#e0e0e0"), 16),
        /// What sits in its frame's sockets, and can be shot off.
        parts: IndexMap<String, Part> = named::<Part>(MAX_PARTS),
        /// What it notices.
        perception: Perception = section::<Perception>(),
        /// How it moves, in the air or on foot.
        flight: Flight = section::<Flight>(),
        /// How it times and points an attack.
        aim: Aim = section::<Aim>(),
        /// What its `shoot` nodes fire.
        weapon: Option<Weapon> = section::<Weapon>().optional(),
        /// What its `latch` nodes do.
        latch: Option<Latch> = section::<Latch>().optional(),
        /// What its `charge` nodes do.
        charge: Option<Charge> = section::<Charge>().optional(),
        /// Its own weights for shared queries, by query and then by test.
        weights: IndexMap<String, IndexMap<String, f32>> = named_of(named_of(query::weight(), 16), 64),
        /// Its own blackboard values, as they start.
        blackboard: IndexMap<String, f32> = named_of(tree::blackboard_value(), 16),
    }

    /// How a body is drawn.
    pub struct Look {
        /// Its model in the window.
        model: Model = choice(Model::Dart),
        /// The colour of the body and its shots.
        colour: Colour = colour("#e0e0e0"),
    }

    /// Senses and memory.
    pub struct Perception {
        /// Seeing.
        sight: Sight = section::<Sight>(),
        /// Hearing shots and dashes.
        hearing: Hearing = section::<Hearing>(),
        /// What stays when a target is gone.
        memory: Memory = section::<Memory>(),
        /// Telling allies.
        alerts: Alerts = section::<Alerts>(),
    }

    /// While it sees its target, it tells its own faction where that is.
    pub struct Alerts {
        /// How far its call carries. At 0 it makes none.
        range: f32 = number(0.0, 0.0..=1000.0, "m"),
        /// Time between calls, and in sight before the first.
        interval: f32 = number(1.0, 0.1..=30.0, "s"),
    }

    /// Seeing.
    pub struct Sight {
        /// How close a target must be to be gained.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// A gained target is lost only beyond this multiple of `range`.
        lose_factor: f32 = number(1.25, 1.0..=5.0, "×"),
        /// The full width of the cone that it sees in.
        cone: f32 = number(130.0, 0.0..=360.0, "°"),
        /// How long a target must stay in sight for suspicion to fill, by its distance.
        notice_time: Curve = curve(&[[0.0, 0.15], [1.0, 1.2]], span(0.0..=1.0, "× range"), span(0.0..=30.0, "s")),
        /// Suspicion at which it comes to look. At 1 it attacks.
        search_at: f32 = number(0.4, 0.0..=1.0, ""),
        /// Time between looks.
        interval: f32 = number(0.1, 0.0..=2.0, "s"),
    }

    /// Hearing.
    pub struct Hearing {
        /// How far it hears a noise of loudness 1.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// The share of that range left when a wall is in the way.
        through_walls: f32 = number(0.6, 0.0..=1.0, ""),
    }

    /// Memory.
    pub struct Memory {
        /// How long it goes on attacking a target that it cannot see.
        grace: f32 = number(1.5, 0.0..=30.0, "s"),
        /// How long a belief takes to fade to nothing.
        forget: f32 = number(14.0, 0.1..=300.0, "s"),
    }

    /// How an enemy moves.
    pub struct Flight {
        /// Top speed.
        max_speed: f32 = number(16.0, 0.0..=200.0, "m/s"),
        /// How hard it speeds up, by speed.
        acceleration: Curve = curve(&[[0.0, 30.0], [1.0, 14.0]], share_of_top_speed(), acceleration()),
        /// How hard it slows down, by speed.
        braking: Curve = curve(&[[0.0, 20.0], [1.0, 36.0]], share_of_top_speed(), acceleration()),
        /// How fast its course and its nose turn, by speed.
        turn_rate: Curve = curve(&[[0.0, 280.0], [1.0, 130.0]], share_of_top_speed(), turn_rate()),
        /// The speed that it wants, by the distance left to fly.
        arrival: Curve = curve(&[[0.0, 0.1], [4.0, 0.5], [12.0, 1.0]], span(0.0..=60.0, "m left"), span(0.05..=1.0, "× top speed")),
        /// The gap that it keeps from other enemies.
        separation: f32 = number(2.0, 0.0..=20.0, "m"),
        /// The gap that it keeps from walls.
        wall_gap: f32 = number(0.8, 0.0..=5.0, "m"),
        /// The most sideways speed that it uses to keep those gaps.
        sidestep: f32 = number(6.0, 0.0..=40.0, "m/s"),
    }
}

words! {
    pub enum Model {
        Ship = "ship",
        Dart = "dart",
        Lance = "lance",
        Blade = "blade",
 Turret = "turret",
 Pylon = "pylon",
 Mortar = "mortar",
 Walker = "walker",
 Ram = "ram",
        Helicopter = "helicopter",
        Transport = "transport",
        Car = "car",
        Person = "person",
        Radar = "radar",
        Giant = "giant",
        Wreck = "wreck",
        Rubble = "rubble",
        Truck = "truck",
    }
}

impl Kind {
    /// Its own values and parts hide the facts from `load` on, so that a new fact breaks no file.
    pub fn facts(&self) -> impl Iterator<Item = Fact> + Clone {
        let is_hidden =
            |fact: &Fact| self.blackboard.contains_key(fact.word()) || self.parts.contains_key(fact.word());
        Fact::ALL.iter().copied().filter(move |fact| (*fact as u8) < Fact::Load as u8 || !is_hidden(fact))
    }
}
