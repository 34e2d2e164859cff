//! What the AI needs to know of a body. A game implements [`Body`] for its own type, or uses [`Ball`].

use crate::{Capsule, Id};
use glam::Vec3;
use rookery_space::Traveller;
use serde::{Deserialize, Serialize};

/// A side, as one bit, and the bits of the sides that it fights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Faction {
    pub bit: u32,
    pub foes: u32,
}

impl Faction {
    pub const PLAYERS_BIT: u32 = 1;
    /// Of wrecks and debris.
    pub const NOBODY: Self = Self { bit: 0, foes: 0 };

    pub fn fights(self, other: Self) -> bool {
        self.foes & other.bit != 0
    }

    pub fn fights_players(self) -> bool {
        self.foes & Self::PLAYERS_BIT != 0
    }
}

pub trait Body {
    fn id(&self) -> Id;
    /// Its name in explanations.
    fn kind(&self) -> &str;
    fn faction(&self) -> Faction;
    fn position(&self) -> Vec3;
    fn velocity(&self) -> Vec3;
    /// Where it looks, as a unit vector.
    fn facing(&self) -> Vec3;
    fn traveller(&self) -> Traveller;
    /// The query point that it is making for, which its allies leave to it.
    fn claim(&self) -> Option<Vec3>;

    fn radius(&self) -> f32 {
        self.traveller().radius
    }

    /// The share that is left, as an onlooker would judge it.
    fn health(&self) -> f32 {
        1.0
    }

    /// How well it is lit, from 0 to 1.
    fn light(&self) -> f32 {
        1.0
    }

    fn is_crouched(&self) -> bool {
        self.capsule().shaft < Capsule::standing(self.traveller()).shaft * 0.8
    }

    /// In its present stance.
    fn capsule(&self) -> Capsule {
        Capsule::standing(self.traveller())
    }

    /// Where its middle is when it stands up. Paths and queries go by this.
    fn station(&self) -> Vec3 {
        self.position() + Vec3::Y * (Capsule::standing(self.traveller()).shaft - self.capsule().shaft)
    }

    fn eye(&self) -> Vec3 {
        self.position() + self.capsule().eye()
    }
}

/// The least that is a body: a flying ball.
#[derive(Clone)]
pub struct Ball {
    pub id: Id,
    pub kind: &'static str,
    pub faction: Faction,
    pub position: Vec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    pub radius: f32,
    pub claim: Option<Vec3>,
}

impl Ball {
    /// At rest, facing -Z, with a radius of 1 m.
    pub fn new(id: Id, kind: &'static str, faction: Faction, position: Vec3) -> Self {
        Self {
            id,
            kind,
            faction,
            position,
            velocity: Vec3::ZERO,
            facing: Vec3::NEG_Z,
            radius: 1.0,
            claim: None,
        }
    }
}

impl Body for Ball {
    fn id(&self) -> Id {
        self.id
    }

    fn kind(&self) -> &str {
        self.kind
    }

    fn faction(&self) -> Faction {
        self.faction
    }

    fn position(&self) -> Vec3 {
        self.position
    }

    fn velocity(&self) -> Vec3 {
        self.velocity
    }

    fn facing(&self) -> Vec3 {
        self.facing
    }

    fn claim(&self) -> Option<Vec3> {
        self.claim
    }

    fn traveller(&self) -> Traveller {
        Traveller::flyer(self.radius)
    }
}
