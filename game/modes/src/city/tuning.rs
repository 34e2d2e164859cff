//! An invader wrecks a city while helicopters save its people.

use glam::Vec3;
use indexmap::IndexMap;
use rookery_content::declare::*;
use rookery_content::tuning::*;
use rookery_sim::rules::Env;
use serde_json::Value;

pub const KEY: &str = "city";
const SIDE_PATH: &str = "city.side";
const INVADER_PATH: &str = "city.invader";
pub const MAX_POPULATION: u32 = 20_000;

records! {
    /// A level with sites, a population or an invader is a city.
    pub struct City {
        /// The side that seat 0 plays.
        side: PlayerSide = choice(PlayerSide::Helicopters),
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
    pub fn side(&self) -> PlayerSide {
        if self.invader.enabled { self.side } else { PlayerSide::Helicopters }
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

pub fn of(env: Env<'_>) -> &City {
    env.rules.tuning.section()
}

pub fn about() -> About {
    const PLACEABLE: &[(&str, &str)] = &[
        ("rendezvous", "{does: rendezvous}"),
        ("safe_zone", "{does: safe_zone}"),
        ("bunker", "{does: bunker}"),
    ];
    const TABLES: &[Table] = &[
        Table { placeable: PLACEABLE, ..Table::of("city.sites", "site", Handle::Point) },
        Table::of("city.facilities", "facility", Handle::Point),
    ];
    About { seats_several: true, tables: TABLES, ..About::plain(KEY, "Traffic, citizens and the invader.") }
}

impl Section for City {
    fn check(&self, checker: &mut Checker) {
        let CoreTuning { enemies, bots, patterns, .. } = &**checker.tuning;
        for kind in self.population.keys() {
            checker.name(format!("city.population.{kind}"), "enemy kind", kind, enemies);
        }
        let size: u32 = self.population.values().sum();
        if size > MAX_POPULATION {
            let fix = format!("keep at most {MAX_POPULATION}");
            checker.refuse("city.population", format!("{size} agents are too many"), fix);
        }
        let powers = &self.invader.powers;
        for (name, facility) in &self.facilities {
            checker.name(format!("city.facilities.{name}.kind"), "enemy kind", &facility.kind, enemies);
            checker.name(format!("city.facilities.{name}.unlocks"), "power", &facility.unlocks, powers);
        }
        for (name, power) in powers {
            checker.name(format!("city.invader.powers.{name}.pattern"), "pattern", &power.pattern, patterns);
        }
        if self.invader.enabled {
            checker.name("city.rival".into(), "bot", &self.rival, bots);
            checker.note("city.invader.faction", checker.tuning.require_faction(&self.invader.faction));
        }
    }

    fn share(&self, shared: &mut Shared) {
        shared.invader = self.invader.clone();
        shared.road_rules = self.traffic.clone();
        shared.bunkers = self.sites_that_are(Refuge::Bunker).map(|site| site.at).collect();
        shared.sides = Some(Sides {
            side_path: SIDE_PATH,
            invader_path: INVADER_PATH,
            are_in_play: self.is_played(),
            player: self.side(),
            rival: self.rival.clone(),
        });
    }

    fn spawns(&self) -> Vec<Spawn> {
        let facilities =
            self.facilities.values().map(|it| Spawn { kind: it.kind.clone(), count: 1, at: Some(it.at) });
        let population =
            self.population.iter().map(|(kind, &count)| Spawn { kind: kind.clone(), count, at: None });
        facilities.chain(population).collect()
    }

    fn dismiss(&self, dismissal: &Dismissal) -> Vec<(String, Value)> {
        let mut edits = Vec::new();
        for (name, facility) in &self.facilities {
            if dismissal.spawns.contains(&(&facility.kind, Some(facility.at))) {
                edits.push((format!("city.facilities.{name}"), Value::Null));
            }
        }
        for (kind, count) in &self.population {
            if dismissal.spawns.contains(&(kind, None)) {
                let left = if dismissal.is_one { count.saturating_sub(1) } else { 0 };
                edits.push((format!("city.population.{kind}"), left.into()));
            }
        }
        edits
    }
}
