//! Roughly how much memory a snapshot holds, for whoever keeps many.

use crate::World;
use crate::agent::Mind;
use crate::body::{Body, Fitted};
use crate::projectiles::Emitter;
use rookery_ai::perception::Belief;
use rookery_ai::tree::NodeState;
use std::sync::Arc;

/// What an allocation or a small shared value costs, over and above what is counted for it.
const OVERHEAD: usize = 512;
/// The columns of one shot.
const SHOT: usize = 48;
/// A tuning as typed values, compiled trees and patterns, without its queries' points.
const RULES: usize = 400_000;

pub struct Footprint {
    pub own: usize,
    /// The address and size of each large part that other snapshots may hold too.
    pub shared: Vec<(usize, usize)>,
}

impl World {
    pub fn footprint(&self) -> Footprint {
        let state = &self.state;
        let decisions =
            || state.minds.values().iter().flat_map(|mind| mind.decision.iter().chain(&mind.setback));
        let minds = state.minds.values().iter().map(|mind| {
            size_of::<Mind>()
                + mind.nodes.len() * size_of::<NodeState>()
                + mind.senses.beliefs.len() * size_of::<Belief>()
                + OVERHEAD
        });
        let bodies = state
            .bodies
            .values()
            .iter()
            .map(|body| size_of::<Body>() + body.parts.len() * size_of::<Fitted>());
        let pieces = size_of_val(&self.geometry.pieces[..]);
        let situations = decisions().map(|it| {
            size_of_val(&it.situation.claims[..]) + size_of_val(&it.situation.taken[..]) + OVERHEAD * 2
        });
        let shots = state.projectiles.count() * SHOT
            + state.projectiles.loads.bytes()
            + state.projectiles.hindsight.bytes()
            + state.projectiles.emitters.len() * size_of::<Emitter>();
        let rest = size_of::<Self>()
            + pieces
            + size_of_val(state.loose.values())
            + (state.events.recent.len() + state.events.latest.len()) * size_of::<crate::Event>()
            + OVERHEAD * 16;

        let spaces = [&self.space, &self.first_space];
        let points = self.rules.queries.iter().map(|plan| plan.point_count()).sum::<usize>();
        let rules = (Arc::as_ptr(&self.rules).addr(), RULES + points * size_of::<glam::Vec3>());
        let shared =
            spaces.into_iter().map(|space| (Arc::as_ptr(space).addr(), space.bytes())).chain([rules]);
        let shared = shared.chain(state.rigid.footprint()).chain(self.geometry.rubble.footprint());
        Footprint {
            own: minds.chain(bodies).chain(situations).sum::<usize>() + shots + rest,
            shared: shared.collect(),
        }
    }
}
