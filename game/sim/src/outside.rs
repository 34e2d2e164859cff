//! What another game has told a world that runs inside it.

use crate::Id;
use crate::blow::Strike;
use glam::{Quat, Vec3};
use rookery_content::tuning::Name;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Report {
    /// The game has the player from now on. If it `fires`, it makes the agents' shots too.
    Begin {
        fires: bool,
    },
    /// The fight goes on with no game, as it does past the end of a recording.
    End,
    /// A body that the game moves, and that agents fight. The first is the player.
    Target {
        radius: f32,
        height: f32,
        pose: Posture,
    },
    Agent {
        kind: String,
        at: Vec3,
        facing: Vec3,
        keeps_a_post: bool,
    },
    Leave(Id),
    /// Of a target.
    Pose(Id, Posture),
    /// The game's physics has left an agent somewhere else. In a fork where that is not `from` there, it is void.
    Drift {
        id: Id,
        from: Vec3,
        to: Vec3,
    },
    Damage {
        id: Id,
        by: Option<Id>,
        amount: f32,
        at: Option<Vec3>,
    },
    /// With no source, it is taken for the player's.
    Noise {
        by: Option<Id>,
        at: Vec3,
        loudness: f32,
    },
    /// Where a block that `follows` is. With no pose, it is away.
    Obstacle {
        name: String,
        pose: Option<(Vec3, Quat)>,
    },
    /// Of one agent, or else of all.
    Fact {
        id: Option<Id>,
        name: String,
        value: f32,
    },
    Answer {
        id: Id,
        action: String,
        succeeded: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posture {
    /// Where its middle is when it stands.
    pub at: Vec3,
    pub velocity: Vec3,
    pub facing: Vec3,
    /// From 0 to 1.
    pub health: f32,
    pub crouches: bool,
}

/// What a `game` node says.
pub struct Errand {
    pub action: String,
    pub values: Vec<(String, String)>,
}

/// A `game` node that is running.
#[derive(Clone)]
pub struct Request {
    pub errand: Arc<Errand>,
    pub began: u64,
    pub place: Vec3,
}

#[derive(Clone, Default)]
pub struct Outside {
    pub is_there: bool,
    pub fires: bool,
    /// How many agents it has brought in, which names their random streams.
    pub(crate) arrivals: u32,
    pub(crate) facts: BTreeMap<(Option<Id>, Name), f32>,
    /// These two are for the coming tick alone.
    pub(crate) answers: Vec<(Id, Name, bool)>,
    pub(crate) strikes: Vec<(Strike, Vec3)>,
}

impl Report {
    /// The bodies that it names.
    pub fn ids_mut(&mut self) -> [Option<&mut Id>; 2] {
        match self {
            Self::Leave(id) | Self::Pose(id, _) | Self::Drift { id, .. } | Self::Answer { id, .. } => {
                [Some(id), None]
            }
            Self::Damage { id, by, .. } => [Some(id), by.as_mut()],
            Self::Noise { by: id, .. } | Self::Fact { id, .. } => [id.as_mut(), None],
            Self::Begin { .. }
            | Self::End
            | Self::Target { .. }
            | Self::Agent { .. }
            | Self::Obstacle { .. } => [None, None],
        }
    }
}

impl Outside {
    /// An agent's own, or else that of all, or else 0.
    pub fn fact(&self, id: Id, name: Name) -> f32 {
        self.facts.get(&(Some(id), name)).or(self.facts.get(&(None, name))).copied().unwrap_or(0.0)
    }

    pub fn answer(&self, id: Id, action: Name) -> Option<bool> {
        self.answers.iter().find(|it| (it.0, it.1) == (id, action)).map(|it| it.2)
    }
}
