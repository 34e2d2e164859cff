//! The queue of path searches. Each tick credits a fixed number of expansions, and a result lands
//! when the credit covers its cost, so no outcome depends on how fast a worker ran.

mod route;
mod workers;

pub use route::{Leg, Route};
pub use workers::{Rebuild, Workers};

use crate::Id;
use crate::rules::Env;
use crate::world::State;
use rookery_space::{PathRequest, Space};
use std::collections::VecDeque;
use std::sync::Arc;
use workers::Search;

#[derive(Clone, Default)]
pub struct PathQueue {
    waiting: VecDeque<Waiting>,
    credit: u32,
    pub landed: u32,
    pub failed: u32,
    pub expanded: u64,
    /// Ticks from a request to its answer: in all, and at the most.
    pub waited: (u64, u64),
}

#[derive(Clone)]
struct Waiting {
    agent: Id,
    request: PathRequest,
    asked_at: u64,
    /// Only a cache: the outcome is a pure function of the request, so snapshots may share it.
    search: Option<Arc<Search>>,
}

impl PathQueue {
    pub fn pending(&self) -> usize {
        self.waiting.len()
    }

    fn ask(&mut self, agent: Id, request: PathRequest, asked_at: u64) {
        self.waiting.push_back(Waiting { agent, request, asked_at, search: None });
    }

    pub fn cancel(&mut self, agent: Id) {
        self.waiting.retain(|waiting| waiting.agent != agent);
    }

    /// Hands this tick's new requests to the workers.
    pub fn dispatch(&mut self, space: &Arc<Space>, workers: &Workers) {
        let started =
            self.waiting.iter().rposition(|waiting| waiting.search.is_some()).map_or(0, |last| last + 1);
        for waiting in self.waiting.range_mut(started..) {
            waiting.search = Some(workers.start(space.clone(), waiting.request));
        }
    }
}

pub(crate) fn land(state: &mut State, env: Env, workers: &mut Workers) {
    state.paths.credit += env.rules.tuning.paths.budget;
    while let Some(Waiting { agent, search: Some(search), asked_at, .. }) =
        state.paths.waiting.front().cloned()
    {
        let Some(outcome) = workers.outcome_within(&search, state.paths.credit) else { return };
        state.paths.waiting.pop_front();
        state.paths.credit -= outcome.cost;
        state.paths.landed += 1;
        state.paths.expanded += u64::from(outcome.cost);
        let (waited, wait) = (state.paths.waited, env.tick - asked_at);
        state.paths.waited = (waited.0 + wait, waited.1.max(wait));
        if let Err(reason) = &outcome.points {
            state.paths.failed += 1;
            tracing::debug!(tick = env.tick, agent = agent.0, "no path: {reason}");
        }
        let pilots =
            state.seats.iter_mut().filter(|seat| seat.ship == agent).filter_map(|seat| seat.route_mut());
        if let Some(route) =
            state.minds.get_mut(agent).map(|mind| &mut mind.route).into_iter().chain(pilots).next()
        {
            route.land(outcome.points);
        }
    }
    // Credit cannot be saved up while nobody waits.
    state.paths.credit = 0;
}

/// Makes each agent whose path a changed block has cut look for another.
pub(crate) fn drop_blocked(state: &mut State, env: Env) {
    for (id, mind) in state.minds.iter_mut() {
        state.bodies.get(id).into_iter().for_each(|body| mind.route.check(env, body, &mut state.paths));
    }
}

/// Drops every path and request, because the geometry that they were made for is gone.
pub(crate) fn forget_all(state: &mut State) {
    state.paths.waiting.clear();
    let pilots = state.seats.iter_mut().filter_map(|seat| seat.route_mut());
    for route in state.minds.values_mut().iter_mut().map(|mind| &mut mind.route).chain(pilots) {
        *route = Route::default();
    }
}
