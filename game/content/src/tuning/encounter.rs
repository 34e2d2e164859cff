//! Who is in the fight, and the `sniper=2,saw=3` way of saying so.

use super::{Density, Lose, Objective, Wave, Win, signal};
use crate::declare::*;
use crate::problem::Problem;
use crate::text::shorten;
use glam::Vec3;
use indexmap::IndexMap;
use serde_json::{Value, json};

pub const MAX_ENEMIES: u32 = 6000;
pub const SPAWNS_PATH: &str = "encounter.spawns";

records! {
    /// The enemies of the fight. `spawn` and `despawn` edit this, and `restart` replays it.
    pub struct Encounter {
        /// Groups of enemies that are there from the start.
        spawns: Vec<Spawn> = list::<Spawn>(MAX_ENEMIES as usize),
        /// Single enemies that are there from the start, each with a name, so that it can be picked and moved.
        posts: IndexMap<String, Post> = named::<Post>(256),
        /// Boxes that set something off.
        triggers: IndexMap<String, Trigger> = named::<Trigger>(64),
        /// Those that come later, in order.
        waves: IndexMap<String, Wave> = named::<Wave>(100),
        /// What the player must do, in order. Completing the last wins.
        objectives: IndexMap<String, Objective> = named::<Objective>(32),
        /// Reinforcements.
        density: Density = section::<Density>(),
        /// How the players win.
        win: Win = section::<Win>(),
        /// How they lose.
        lose: Lose = section::<Lose>(),
    }

    /// One enemy in its place.
    pub struct Post {
        /// The name of its kind.
        kind: String = text("").required(),
        /// Where it starts.
        at: Vec3 = position(),
        /// The way it faces: 0 is -Z and 90 is -X. Without it, it faces the first start.
        yaw: Option<f32> = number(0.0, -360.0..=360.0, "°").optional(),
    }

    /// It goes off once, when a ship first enters its box, or with no box on its signal. A fight can be won without it.
    pub struct Trigger {
        /// The centre of its box.
        at: Option<Vec3> = position().optional(),
        /// The width, height and depth of its box.
        size: Option<Vec3> = vector([1.0; 3], 0.01..=10000.0, "m").optional(),
        /// It does nothing until this signal has been sent.
        awaits: Option<String> = signal(),
        /// Time from being set off until it acts.
        delay: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// A signal that it then sends.
        sends: Option<String> = signal(),
        /// Who then arrives.
        spawns: Vec<Spawn> = list::<Spawn>(64),
        /// The loudness of an alarm that sounds where the ship is.
        alarm: f32 = number(0.0, 0.0..=100.0, "×"),
    }

    /// Enemies of one kind, at one place.
    pub struct Spawn {
        /// The name of their kind.
        kind: String = text("").required(),
        /// How many.
        count: u32 = whole(1, 0..=MAX_ENEMIES),
        /// Where they gather. Without it, the seed places them in the level's spawn zones.
        at: Option<Vec3> = position().optional(),
    }
}

/// A list of spawns that is being read or changed.
#[derive(Clone, Debug, PartialEq)]
pub struct Mix {
    pub spawns: Vec<Spawn>,
}

impl Trigger {
    pub fn aabb(&self) -> Option<rookery_space::Aabb> {
        let (at, size) = self.at.zip(self.size)?;
        Some(rookery_space::Aabb { min: at - size / 2.0, max: at + size / 2.0 })
    }
}

impl Encounter {
    /// The spawns and the posts.
    pub fn at_the_start(&self) -> Vec<Spawn> {
        let posts =
            self.posts.values().map(|post| Spawn { kind: post.kind.clone(), count: 1, at: Some(post.at) });
        self.spawns.iter().cloned().chain(posts).collect()
    }

    /// The spawns of waves and triggers.
    pub fn later(&self) -> impl Iterator<Item = &Spawn> {
        self.waves
            .values()
            .flat_map(|wave| &wave.spawns)
            .chain(self.triggers.values().flat_map(|it| &it.spawns))
    }

    /// All that it has or will send.
    pub fn kinds(&self) -> Vec<&String> {
        let of_spawns = self.spawns.iter().chain(self.later()).map(|spawn| &spawn.kind);
        of_spawns.chain(self.posts.values().map(|post| &post.kind)).chain(self.density.mix.keys()).collect()
    }

    pub fn mix(&self) -> Mix {
        Mix { spawns: self.spawns.clone() }
    }
}

impl Mix {
    /// Reads a mix such as `sniper=2,saw=3`. A kind alone means one.
    pub fn parse(mix: &str, at: Option<Vec3>) -> Result<Self, Problem> {
        let fix = "write a mix such as `sniper=2,saw=3`";
        let mut whole = Self { spawns: Vec::new() };
        for part in mix.split(',').map(str::trim).filter(|part| !part.is_empty()) {
            let (kind, count) = part.split_once('=').unwrap_or((part, "1"));
            let count = count.trim().parse().ok().filter(|count| *count <= MAX_ENEMIES);
            let Some(count) = count else {
                let cause = format!("`{}` needs a count from 0 to {MAX_ENEMIES}", shorten(part, 60));
                return Err(Problem::new(cause, fix));
            };
            whole.add(Spawn { kind: kind.trim().to_owned(), count, at });
        }
        if whole.spawns.is_empty() {
            return Err(Problem::new("the mix is empty", fix));
        }
        Ok(whole)
    }

    pub fn size(&self) -> u32 {
        self.spawns.iter().map(|spawn| spawn.count).sum()
    }

    pub fn add(&mut self, new: Spawn) {
        match self.spawns.iter_mut().find(|old| old.kind == new.kind && old.at == new.at) {
            Some(old) => old.count = old.count.saturating_add(new.count),
            None => self.spawns.push(new),
        }
    }

    pub fn remove_one(&mut self, kind: &str, at: Option<Vec3>) {
        let is_its_group = |spawn: &&mut Spawn| spawn.kind == kind && spawn.at == at && spawn.count > 0;
        if let Some(group) = self.spawns.iter_mut().rfind(is_its_group) {
            group.count -= 1;
        }
        self.spawns.retain(|spawn| spawn.count > 0);
    }

    /// Gains and loses what `old` did on its way to `new`.
    pub fn change_as(&mut self, old: &Self, new: &Self) {
        self.remove_all(&old.surplus_over(new));
        for spawn in new.surplus_over(old).spawns {
            self.add(spawn);
        }
    }

    /// What must be added to `old` to make this, if adding is all that it takes.
    pub fn gained_since(&self, old: &Self) -> Option<Vec<Spawn>> {
        let gained = self.surplus_over(old).spawns;
        let mut grown = old.clone();
        for spawn in &gained {
            grown.add(spawn.clone());
        }
        (grown == *self).then_some(gained)
    }

    fn surplus_over(&self, other: &Self) -> Self {
        let mut left = self.clone();
        left.remove_all(other);
        left
    }

    fn remove_all(&mut self, other: &Self) {
        for spawn in &other.spawns {
            for _ in 0..spawn.count {
                self.remove_one(&spawn.kind, spawn.at);
            }
        }
    }

    /// The value of [`SPAWNS_PATH`].
    pub fn spawns_value(&self) -> Value {
        // Through text, so that 0.1 stays 0.1 on its way from f32 to f64.
        let place = |at: Vec3| at.to_array().map(|part| part.to_string());
        let group = |s: &Spawn| json!({"kind": s.kind, "count": s.count, "at": s.at.map(place)});
        self.spawns.iter().map(group).collect()
    }
}
