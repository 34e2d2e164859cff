//! What every agent has, whoever drives it: a place, a side and health.

use crate::Id;
use glam::Vec3;
use rookery_content::tuning::Look;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Faction {
    Players,
    Enemies,
}

#[derive(Clone, Serialize)]
pub struct Body {
    pub id: Id,
    pub kind: Arc<str>,
    pub faction: Faction,
    pub look: Look,
    pub position: Vec3,
    /// Where this tick's move began, so that shots are swept against a moving body.
    pub last_position: Vec3,
    pub velocity: Vec3,
    /// Where it looks, as a unit vector.
    pub facing: Vec3,
    pub radius: f32,
    pub health: f32,
    pub max_health: f32,
    /// Shots and saws pass through it.
    pub untouchable: bool,
    /// The query point that it is making for, which its allies leave to it.
    pub claim: Option<Vec3>,
}

/// The part of a body that comes from its tuning.
pub struct Build {
    pub look: Look,
    pub radius: f32,
    pub health: f32,
}

impl Body {
    pub fn new(id: Id, kind: &str, faction: Faction, build: Build, position: Vec3, facing: Vec3) -> Self {
        Self {
            id,
            kind: kind.into(),
            faction,
            look: build.look,
            position,
            last_position: position,
            velocity: Vec3::ZERO,
            facing,
            radius: build.radius,
            health: build.health,
            max_health: build.health,
            untouchable: false,
            claim: None,
        }
    }

    /// Takes an edited build, keeping the same share of health.
    pub fn rebuild(&mut self, build: Build) {
        self.health *= build.health / self.max_health;
        (self.look, self.radius, self.max_health) = (build.look, build.radius, build.health);
    }

    pub fn move_to(&mut self, position: Vec3, velocity: Vec3) {
        (self.last_position, self.position, self.velocity) = (self.position, position, velocity);
    }
}
