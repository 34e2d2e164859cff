//! An invader wrecks a city while helicopters save its people.

use super::Gun;
use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

pub const SIDE_PATH: &str = "city.side";
pub const INVADER_PATH: &str = "city.invader";
pub const INVADER_KIND: &str = "invader";
pub const MAX_POPULATION: u32 = 20_000;

records! {
    /// A level with sites, a population or an invader is a city.
    pub struct City {
        /// The side that seat 0 plays.
        side: CitySide = choice(CitySide::Helicopters),
        /// The bot that plays the other side's seat.
        rival: String = text("ace"),
        /// How many of each kind live here. Those that drive start on the roads, and walkers beside them.
        population: IndexMap<String, u32> = named_of(whole(0, 0..=MAX_POPULATION), 16),
        /// Places to gather and to be safe.
        sites: IndexMap<String, CitySite> = named::<CitySite>(64),
        /// Each one that falls gives the invader a power.
        facilities: IndexMap<String, Facility> = named::<Facility>(16),
        /// The giant.
        invader: Invader = section::<Invader>(),
        /// The rules of the road.
        traffic: RoadRules = section::<RoadRules>(),
        /// How citizens get on and off.
        ferry: Ferry = section::<Ferry>(),
        /// The helicopters win when this share of the citizens is safe.
        saved_to_win: f32 = number(0.6, 0.01..=1.0, ""),
        /// The invader wins when this share of the breakable blocks, by health, is down.
        destroyed_to_win: f32 = number(0.5, 0.01..=1.0, ""),
        /// How long a pilot who is shot down waits for a new helicopter.
        respawn: f32 = number(6.0, 0.0..=600.0, "s"),
    }

    /// A place in the city.
    pub struct CitySite {
        /// Citizens wait at a `rendezvous` to be flown to a `safe_zone`. Cars make for a `bunker`.
        does: Refuge = choice(Refuge::Rendezvous).required(),
        /// Its centre, on the ground.
        at: Vec3 = position(),
        /// How far from that it reaches.
        radius: f32 = number(10.0, 1.0..=100.0, "m"),
    }

    /// A military facility.
    pub struct Facility {
        /// The kind of agent that it is.
        kind: String = text("").required(),
        /// Where that is.
        at: Vec3 = position(),
        /// One of the invader's `powers`.
        unlocks: Option<String> = text("").optional(),
    }

    /// A giant with a head and two hands.
    pub struct Invader {
        /// Whether it is in the city.
        enabled: bool = flag(false),
        /// Where its feet start.
        at: Vec3 = vector([0.0; 3], -5000.0..=5000.0, "m"),
        /// Its first heading.
        yaw: f32 = number(0.0, -360.0..=360.0, "°"),
        /// Its side.
        faction: String = text("enemies"),
        /// The colour of its markings and its powers.
        colour: Colour = colour("#b6ff3d"),
        /// Damage that it takes before it dies.
        health: f32 = number(20_000.0, 1.0..=1_000_000.0, "hp"),
        /// How much of a hit on its head it takes.
        head_damage: f32 = number(1.5, 0.0..=10.0, "×"),
        /// From the ground to its eyes. Its body is a fifth of this in radius.
        height: f32 = number(24.0, 4.0..=30.0, "m"),
        /// How fast it walks.
        speed: f32 = number(7.0, 0.0..=50.0, "m/s"),
        /// The share of that speed left for a moment after it is hit.
        flinch: f32 = number(0.55, 0.0..=1.0, ""),
        /// Damage to what it treads on.
        tread: f32 = number(80.0, 0.0..=10_000.0, "hp"),
        /// How far a footstep is heard, as a multiple of the listener's hearing range.
        loudness: f32 = number(1.0, 0.0..=10.0, "×"),
        /// Its hands.
        hands: Hands = section::<Hands>(),
        /// Weapons that fire from its head. One that a facility `unlocks` waits for that to fall.
        powers: IndexMap<String, Gun> = named::<Gun>(8),
    }

    /// They follow their poses, and harm what they meet by the rules of `physics`.
    pub struct Hands {
        /// How far from the head they can be.
        reach: f32 = number(32.0, 2.0..=100.0, "m"),
        /// Their size.
        radius: f32 = number(2.4, 0.2..=10.0, "m"),
        /// The mass behind a blow.
        mass: f32 = number(1.0, 0.01..=1000.0, "t"),
        /// The fastest that they move.
        max_speed: f32 = number(90.0, 1.0..=500.0, "m/s"),
        /// The heaviest that they lift.
        lift: f32 = number(10.0, 0.0..=1000.0, "t"),
        /// With a mouse or gamepad: how fast they reach and punch.
        punch_speed: f32 = number(42.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: how fast they come back.
        recovery_speed: f32 = number(24.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: how fast they throw.
        throw_speed: f32 = number(62.0, 1.0..=500.0, "m/s"),
        /// With a mouse or gamepad: they go for what is within this of the aim.
        assist: f32 = number(9.0, 0.0..=45.0, "°"),
    }

    /// A kind's own `flight` gives a car its top speed, acceleration and braking.
    pub struct RoadRules {
        /// The space that a car leaves to the one ahead when both have stopped.
        gap: f32 = number(1.6, 0.3..=20.0, "m"),
        /// The share of its braking that a calm car plans to use.
        caution: f32 = number(0.45, 0.05..=1.0, ""),
        /// The speed at which a calm car takes a right angle.
        corner_speed: f32 = number(6.0, 1.0..=100.0, "m/s"),
        /// A car that has not cleared a junction in this time loses its turn.
        timeout: f32 = number(10.0, 1.0..=120.0, "s"),
        /// How long a blocked car waits before it turns round or, if it is not calm, leaves the road.
        patience: f32 = number(2.5, 0.1..=120.0, "s"),
        /// How far out of its lane a car goes to pass a wreck.
        swerve: f32 = number(5.0, 0.0..=12.0, "m"),
    }

    /// Any body with `seats` is a ferry.
    pub struct Ferry {
        /// How close it must be to a citizen, or above a safe zone.
        reach: f32 = number(14.0, 1.0..=100.0, "m"),
        /// It must be slower than this.
        speed: f32 = number(5.0, 0.1..=200.0, "m/s"),
        /// Time for one citizen to get on or off.
        interval: f32 = number(0.6, 0.02..=30.0, "s"),
    }
}

words! {
    pub enum CitySide {
        Helicopters = "helicopters",
        Invader = "invader",
    }

    pub enum Refuge {
        Rendezvous = "rendezvous",
        SafeZone = "safe_zone",
        Bunker = "bunker",
    }
}

impl City {
    pub fn is_played(&self) -> bool {
        self.invader.enabled || !self.sites.is_empty() || !self.population.is_empty()
    }

    /// With no invader, seat 0 flies whatever `side` says.
    pub fn side(&self) -> CitySide {
        if self.invader.enabled { self.side } else { CitySide::Helicopters }
    }

    pub fn sites_that_are(&self, refuge: Refuge) -> impl Iterator<Item = &CitySite> {
        self.sites.values().filter(move |site| site.does == refuge)
    }
}

impl CitySite {
    /// Seen from above.
    pub fn holds(&self, point: Vec3) -> bool {
        (point - self.at).with_y(0.0).length() <= self.radius
    }
}
