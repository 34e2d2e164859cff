//! The one door: all that changes a world from outside.

use crate::Id;
use crate::interact::Way;
use crate::math::{Heading, wrap};
use glam::{Quat, Vec3};
use rookery_content::tuning::Spawn;
use rookery_content::{Level, Tuning};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WorldCommand {
    /// A seat's controls, held until its next input.
    Input {
        seat: usize,
        input: Input,
    },
    /// Hands a seat to a bot or back. The seat after the last one joins, in a new ship.
    Seat {
        seat: usize,
        bot: Option<String>,
    },
    /// Moves a seat to another ship, whose pilot takes the one left behind.
    Board {
        seat: usize,
        ship: Id,
    },
    /// New tuning. Enemies come and go to match its encounter.
    #[serde(skip)]
    Retune(Arc<Tuning>),
    /// New geometry under the running fight.
    #[serde(skip)]
    Reshape(Arc<Level>),
    /// Adds enemies to the encounter and to the fight. Nothing is compiled again.
    Spawn(Spawn),
    /// Takes one enemy out of the fight.
    Despawn(Id),
    /// Puts a body somewhere else, at rest.
    Move {
        id: Id,
        to: Vec3,
        yaw: Option<f32>,
    },
    /// A frozen body senses and can be hit, but does not think, move or attack.
    Freeze {
        id: Id,
        is_frozen: bool,
    },
    Noise {
        at: Vec3,
        loudness: f32,
    },
    Door {
        name: String,
        order: DoorOrder,
    },
    /// To the whole level, from where the player is.
    Signal {
        name: String,
    },
    /// From the game that this world runs inside.
    Report(crate::outside::Report),
}

rookery_content::declare::words! {
    pub enum DoorOrder {
        Open = "open",
        Close = "close",
        Lock = "lock",
        Unlock = "unlock",
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Input {
    /// Right, up and forward, each from -1 to 1.
    pub thrust: Vec3,
    /// Absolute, so that a lost input cannot leave the aim wrong.
    pub aim: Heading,
    pub fire: bool,
    pub dash: bool,
    pub dodge: bool,
    /// Counted round the ship's weapons from 0.
    pub weapon: u8,
    #[serde(default)]
    pub scan: bool,
    /// In the context menu. It counts once, when it is first pressed.
    #[serde(default)]
    pub choose: Option<Way>,
    /// For the invader. Without it, the aim, `fire` and `dodge` work its hands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub limbs: Option<Limbs>,
    /// The share by which the player has asked for quick-time windows to be longer.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub leeway: f32,
    /// How many ticks late a guest saw the other bodies.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub lag: u8,
}

/// A guest who is later than this must lead its shots by the rest.
pub const MOST_LAG: u8 = 45;

const MOST_LEEWAY: f32 = 4.0;

fn is_zero<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The eye height of the person whom [`Limbs`] are measured on.
pub const PERSON_HEIGHT: f32 = 1.7;

/// As a headset gives them: in metres right, up and back from the floor under a standing person, who
/// faces the aim's yaw. The left hand is first.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limbs {
    pub head: Limb,
    pub hands: [Limb; 2],
    pub grips: [bool; 2],
    /// When it changes, the hands have not moved to where they now are, but been put there.
    pub cuts: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limb {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Limb {
    fn is_sound(&self) -> bool {
        self.position.abs().cmplt(Vec3::splat(100.0)).all() && (0.5..2.0).contains(&self.rotation.length())
    }
}

impl Input {
    /// Fit to be recorded, whatever was sent.
    pub fn finite(self) -> Self {
        self.tamed(90.0)
    }

    /// Finite and in range, whatever was sent.
    pub fn tamed(self, max_pitch: f32) -> Self {
        let finite = |value: f32| if value.is_finite() { value } else { 0.0 };
        let aim = Heading {
            yaw: wrap(finite(self.aim.yaw)),
            pitch: finite(self.aim.pitch).clamp(-max_pitch, max_pitch),
        };
        let limbs = self.limbs.filter(|it| it.head.is_sound() && it.hands.iter().all(Limb::is_sound));
        Self {
            thrust: self.thrust.map(finite).clamp(Vec3::NEG_ONE, Vec3::ONE),
            aim,
            limbs,
            leeway: finite(self.leeway).clamp(0.0, MOST_LEEWAY),
            lag: self.lag.min(MOST_LAG),
            ..self
        }
    }
}
