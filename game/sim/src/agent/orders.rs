//! What one agent's tree has asked of the shared world on this tick.

use super::blackboard::Mark;
use super::squads::TokenUse;
use crate::Id;
use crate::body::Body;
use crate::signals::Sending;
use crate::traffic;
use glam::Vec3;
use rookery_ai::eqs::{Decision, Shortlist};
use rookery_ai::paths::PathOrder;
use rookery_content::tuning::Tweak;
use smallvec::SmallVec;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct Orders {
    pub claiming: Claiming,
    pub path: PathOrder,
    pub driving: Option<traffic::Order>,
    /// Those that it ran and makes no bid with.
    pub queries: SmallVec<[Arc<Decision>; 2]>,
    /// Each with the tokens that it was ordered under. It is dropped if an ally gets one of those first.
    pub deeds: Vec<(u16, Deed)>,
    /// Those of the nodes that are at work.
    pub open_tokens: SmallVec<[u8; 8]>,
    pub tokens: TokenUse,
}

/// What an agent does to the world or to another, once all have decided.
#[derive(Clone)]
pub enum Deed {
    Summon {
        kind: usize,
        count: u32,
        at: Vec3,
    },
    Heal {
        who: Id,
        amount: f32,
        mends_armour: bool,
    },
    Shield {
        who: Id,
        amount: f32,
        until: u64,
    },
    Change {
        who: Id,
        tweaks: Arc<[Tweak]>,
        until: u64,
    },
    Blast {
        damage: f32,
        radius: f32,
        is_friendly: bool,
    },
    Die,
    Signal(Sending),
    Say {
        line: Arc<str>,
        until: u64,
    },
    /// On its squad's blackboard.
    NoteValue {
        slot: usize,
        value: f32,
        adds: bool,
    },
    NoteMark {
        slot: usize,
        mark: Option<Mark>,
    },
}

#[derive(Default)]
pub(super) enum Claiming {
    #[default]
    Keeps,
    Drops,
    Bids(Bid),
}

/// A wish for a query's winner, which an earlier ally may have wished for too.
pub(super) struct Bid {
    pub decision: Arc<Decision>,
    pub shortlist: Shortlist,
}

impl Orders {
    pub fn is_empty(&self) -> bool {
        matches!(self.claiming, Claiming::Keeps)
            && self.path.is_empty()
            && self.queries.is_empty()
            && self.deeds.is_empty()
            && self.tokens.used == 0
    }

    /// The point that it takes to be its own.
    pub fn claim(&self, body: &Body) -> Option<Vec3> {
        match &self.claiming {
            Claiming::Keeps => body.claim,
            Claiming::Drops => None,
            Claiming::Bids(bid) => bid.decision.winner,
        }
    }

    pub fn drop_the_claim(&mut self, body: &Body) {
        if self.claim(body).is_some() {
            self.change_the_claim(Claiming::Drops);
        }
    }

    pub fn change_the_claim(&mut self, claiming: Claiming) {
        if let Claiming::Bids(withdrawn) = std::mem::replace(&mut self.claiming, claiming) {
            self.queries.push(withdrawn.decision);
        }
    }
}
