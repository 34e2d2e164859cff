//! One pull of a trigger, as a guest or another game is told of it.

use super::Round;
use crate::Id;
use glam::Vec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One pull of a trigger, however many shots come of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Firing {
    pub pattern: Option<Arc<str>>,
    pub round: Round,
    pub aim: Vec3,
}

/// An agent's, or a grenade that it throws.
#[derive(Clone, Copy)]
pub struct Shot {
    pub by: Id,
    /// Among its kind's guns.
    pub gun: usize,
    pub from: Vec3,
    pub velocity: Vec3,
    pub damage: f32,
}

impl Firing {
    pub fn attacker(&self) -> Id {
        self.round.blow.attacker
    }

    /// No finer than can be seen, and so shorter to send.
    pub fn rounded(mut self) -> Self {
        self.round.blow.origin = (self.round.blow.origin * 100.0).round() / 100.0;
        self.aim = (self.aim * 1e4).round() / 1e4;
        self.round.chance *= u32::from(self.pattern.is_some());
        self
    }

    /// From another place, to cross its true path at half its range.
    pub fn moved_by(mut self, offset: Vec3) -> Self {
        self.aim = (self.aim * self.round.range / 2.0 - offset).normalize_or(self.aim);
        self.round.blow.origin += offset;
        self
    }
}
