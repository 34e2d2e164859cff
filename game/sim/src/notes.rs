//! What happened on one tick that a timeline marks or a breakpoint waits for.

use crate::Id;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Note {
    pub agent: Id,
    pub kind: Arc<str>,
    pub what: What,
}

#[derive(Clone, Debug)]
pub enum What {
    Arrived,
    Became(&'static str),
    /// The agent is the one that was hit.
    Hit {
        by: Id,
        by_kind: String,
        damage: f32,
        is_ship: bool,
        is_unseen: bool,
    },
    Died {
        is_ship: bool,
    },

    Latched,
    LetGo,
    Warning(String),
}

impl Note {
    pub fn of(body: &crate::body::Body, what: What) -> Self {
        Self { agent: body.id, kind: body.kind.clone(), what }
    }
}
