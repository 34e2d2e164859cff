//! What an enemy's broken parts cost it.

use crate::body::Body;
use rookery_ai::steering::Power;
use rookery_content::tuning::{Kind, Part};

/// Each is a multiplier, and 1 while the enemy is whole.
#[derive(Clone, Copy)]
pub struct Handicap {
    pub speed: f32,
    pub turn: f32,
    pub sight: f32,
    pub spread: f32,
    /// The share of its weapon parts that is left. A kind with none has a weapon that cannot break.
    pub armed: f32,
}

impl Handicap {
    pub const NONE: Self = Self { speed: 1.0, turn: 1.0, sight: 1.0, spread: 1.0, armed: 1.0 };
    pub fn power(self) -> Power {
        Power { speed: self.speed, turn: self.turn }
    }
    pub fn of(kind: &Kind, body: &Body) -> Self {
        let parts = || kind.parts.values().zip(&body.parts).map(|(part, fitted)| (part, fitted.health > 0.0));
        let guns = || parts().filter(|(part, _)| matches!(part, Part::Weapon(_)));
        let armed = match guns().count() {
            0 => 1.0,
            count => guns().filter(|(_, is_whole)| *is_whole).count() as f32 / count as f32,
        };
        let losses = parts().filter(|(_, is_whole)| !is_whole).map(|(part, _)| part.fitting().broken);
        losses.fold(Self { armed, ..Self::NONE }, |so_far, loss| Self {
            speed: so_far.speed * loss.speed,
            turn: so_far.turn * loss.turn,
            sight: so_far.sight * loss.sight,
            spread: so_far.spread * loss.spread,
            armed,
        })
    }
}
