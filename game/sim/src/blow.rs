//! A hit on its way to a target.

use crate::body::Body;
use crate::{Faction, Id};
use glam::Vec3;
use rookery_content::declare::Colour;
use serde::{Deserialize, Serialize};

/// A hit waiting for a target. It stays good after its attacker has died.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Blow {
    pub attacker: Id,
    pub faction: Faction,
    /// The attacker's row of the metrics, if it is an enemy.
    pub tally: Option<usize>,
    /// Where the attacker was: all that the target learns from being hit.
    pub origin: Vec3,
    pub damage: f32,
    /// The share that goes past armour.
    pub pierce: f32,
    pub colour: Colour,
}

impl Blow {
    pub fn by(body: &Body, tally: Option<usize>, damage: f32) -> Self {
        let attacker = body.id;
        let faction = body.faction;
        let origin = body.muzzle();
        let colour = body.look.colour;
        Self { attacker, faction, tally, origin, damage, pierce: 0.0, colour }
    }
}

/// A blow that has found its target, for the world to apply.
#[derive(Clone)]
pub struct Strike {
    pub target: Id,
    pub part: Option<usize>,
    pub blow: Blow,
}
