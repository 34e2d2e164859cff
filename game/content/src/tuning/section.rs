//! A mode's part of the tuning, and what loading, saving and editing need to know of it.

use super::{Checker, Invader, PlayerSide, RoadRules, Spawn};
use crate::declare::{Field, read};
use crate::overlay;
use glam::Vec3;
use serde_json::{Map, Value};
use std::any::Any;

/// The modes' parts of a saved game, by their keys.
pub type SavedParts = Map<String, Value>;

pub trait Section: Any + Send + Sync {
    /// Names that must exist, and joint limits.
    fn check(&self, _: &mut Checker) {}

    /// What it names of the level's own.
    fn level_references(&self) -> Vec<LevelReference<'_>> {
        Vec::new()
    }

    fn share(&self, _: &mut Shared) {}

    /// Its agents that are there from the start.
    fn spawns(&self) -> Vec<Spawn> {
        Vec::new()
    }

    /// The edits, by path, that keep dismissed agents of its own from coming back.
    fn dismiss(&self, _: &Dismissal) -> Vec<(String, Value)> {
        Vec::new()
    }

    /// Puts into `flags` what makes a game go on from where it was saved.
    fn resume(&self, _: &SavedParts, _flags: &mut Value) {}

    /// The ship's parts have to be earned, so the hangar's choice does not apply.
    fn closes_the_hangar(&self) -> bool {
        false
    }

    /// Of a value that the mode writes on blackboards.
    fn unit_on_the_blackboard(&self, _key: &str) -> Option<&'static str> {
        None
    }

    /// The names that `why` can be asked about.
    fn parts(&self) -> Vec<&String> {
        Vec::new()
    }
}

/// What is known of a section before any file is read.
pub struct About {
    pub key: &'static str,
    pub meaning: &'static str,
    /// Each of several players can have a body of their own in it.
    pub seats_several: bool,
    pub tables: &'static [Table],
    /// `level save` keeps all of it, and not only its tables.
    pub is_all_the_levels: bool,
    pub saves: Option<Saves>,
}

/// Named things that have a place, and so can be picked and moved. Edits of them belong to the level.
#[derive(Clone, Copy)]
pub struct Table {
    pub path: &'static str,
    /// The word for one of them.
    pub sort: &'static str,
    pub handle: Handle,
    /// The words by which `place` adds one, each with the entry that it writes, in YAML.
    pub placeable: &'static [(&'static str, &'static str)],
}

/// The box by which a thing is picked.
#[derive(Clone, Copy, PartialEq)]
pub enum Handle {
    /// Its `size`, if it has one.
    Extent,
    Point,
    OnTheGround,
}

/// A mode's part of a saved game.
pub struct Saves {
    pub field: Field,
    /// How far the game has come, in a few words.
    pub summary: fn(&Value) -> Option<String>,
}

pub enum LevelReference<'a> {
    Node { path: &'static str, name: &'a String },
    Bridge { path: &'static str, name: &'a String },
}

/// Agents that a designer is taking out of the fight.
pub struct Dismissal<'a> {
    /// The kind and the placement of the spawn that each came from.
    pub spawns: &'a [(&'a str, Option<Vec3>)],
    /// It is one agent, and not all of a kind.
    pub is_one: bool,
}

/// What modes set of the parts that they share.
#[derive(Clone)]
pub struct Shared {
    pub invader: Invader,
    /// Where the invader is set up, if a mode offers one.
    pub sides: Option<Sides>,
    pub road_rules: RoadRules,
    /// Where cars that evacuate make for.
    pub bunkers: Vec<Vec3>,
}

#[derive(Clone)]
pub struct Sides {
    pub side_path: &'static str,
    pub invader_path: &'static str,
    /// This level can have an invader.
    pub are_in_play: bool,
    pub player: PlayerSide,
    /// The bot that plays the other side's seat.
    pub rival: String,
}

impl About {
    /// For one player, with no things and nothing to save.
    pub fn plain(key: &'static str, meaning: &'static str) -> Self {
        Self { key, meaning, seats_several: false, tables: &[], is_all_the_levels: false, saves: None }
    }
}

impl Table {
    pub const fn of(path: &'static str, sort: &'static str, handle: Handle) -> Self {
        Self { path, sort, handle, placeable: &[] }
    }
}

impl Default for Shared {
    fn default() -> Self {
        const DEFAULTED: &str = "every key has a default";
        Self {
            invader: read(&overlay::empty()).expect(DEFAULTED),
            sides: None,
            road_rules: read(&overlay::empty()).expect(DEFAULTED),
            bunkers: Vec::new(),
        }
    }
}

impl Shared {
    pub fn player_side(&self) -> PlayerSide {
        self.sides.as_ref().map_or(PlayerSide::Helicopters, |sides| sides.player)
    }
}
