//! What a world tells its game. Later releases may add fields and variants.

use crate::{Id, Vector};
use rookery_sim::body::Build;

/// A sort of agent that can be spawned.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kind {
    /// As a preset's `enemies` has it.
    pub name: String,
    /// Of its body.
    pub radius: f32,
    /// Standing. A ball's is twice its radius.
    pub height: f32,
    /// It keeps to the ground.
    pub walks: bool,
    /// In sRGB.
    pub colour: [u8; 3],
}

impl Kind {
    pub(crate) fn of(name: &str, build: &Build) -> Self {
        Self {
            name: name.into(),
            radius: build.radius,
            height: build.height.unwrap_or(0.0).max(build.radius * 2.0),
            walks: build.gait.is_grounded(),
            colour: build.look.colour.0,
        }
    }
}

/// An agent, as it wants to be at the end of the last step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Agent {
    /// It is never used again.
    pub id: Id,
    /// What it is.
    pub kind: Kind,
    /// Its middle, or where that is when it stands up.
    pub position: Vector,
    /// The ground under one that walks, and otherwise the lowest point of its body.
    pub feet: Vector,
    /// In metres a second.
    pub velocity: Vector,
    /// Where it looks and aims, as a unit vector.
    pub facing: Vector,
    /// Its stance.
    pub crouches: bool,
    /// The word that its tree shows, or else `patrolling`, `searching` or `attacking`.
    pub state: String,
    /// The share that is left, from 0 to 1.
    pub health: f32,
    /// It goes from 0 to 1 while it warns of an attack, and is otherwise 0.
    pub warning: f32,
}

/// Something that happened in the last step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant's line covers its fields")]
pub enum Event {
    /// A wave, a summons or the console has brought an agent in. Your game should show it.
    Spawned(Id),
    /// An agent has died, and is gone.
    Died(Id),
    /// The console or an edit has taken an agent out.
    Removed(Id),
    /// One pull of a trigger, or one throw.
    #[non_exhaustive]
    Fired { agent: Id, weapon: String, from: Vector, velocity: Vector, damage: f32 },
    /// An agent or a target has been hit. A target's health is your game's to take.
    #[non_exhaustive]
    Hit { victim: Id, by: Id, damage: f32 },
    /// Something has burst. Its hits are events of their own.
    #[non_exhaustive]
    Blast { at: Vector, radius: f32 },
    /// An agent or the encounter has sent a signal.
    #[non_exhaustive]
    Signal { name: String, from: Option<Id>, at: Vector },
    /// An agent has begun a line.
    #[non_exhaustive]
    Said { agent: Id, line: String },
    /// A `game` node has begun. It runs until [`World::finish_action`](crate::World::finish_action).
    #[non_exhaustive]
    ActionBegan { agent: Id, action: String, at: Vector, values: Vec<(String, String)> },
    /// Its tree has given that up unfinished.
    #[non_exhaustive]
    ActionStopped { agent: Id, action: String },
    /// For the developer, such as what is wrong with a preset that was just saved.
    Warning(String),
}

/// One of Rookery's shots or grenades in the air, for your game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shot {
    /// Of its middle.
    pub position: Vector,
    /// In metres a second.
    pub velocity: Vector,
    /// In metres.
    pub radius: f32,
    /// In sRGB.
    pub colour: [u8; 3],
}

/// A part of an overlay, for your game to draw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub from: Vector,
    /// The other.
    pub to: Vector,
    /// In sRGB.
    pub colour: [u8; 3],
}
