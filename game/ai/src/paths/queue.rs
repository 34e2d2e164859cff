//! The queue of path searches. Each tick credits a fixed number of expansions, and a result lands
//! when the credit covers its cost, so no outcome depends on how fast a worker ran.

use super::workers::{Search, Workers};
use crate::{Id, Scene};
use rookery_space::{PathOutcome, PathRequest, Space};
use std::collections::VecDeque;
use std::sync::Arc;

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

/// Takes an agent's requests for a path.
pub trait PathDesk {
    fn ask(&mut self, agent: Id, request: PathRequest, tick: u64);
    fn cancel(&mut self, agent: Id);
}

/// What one agent has asked for while it decided, which the queue takes later.
#[derive(Default)]
pub struct PathOrder {
    cancels: bool,
    request: Option<(PathRequest, u64)>,
}

impl PathOrder {
    pub fn is_empty(&self) -> bool {
        !self.cancels && self.request.is_none()
    }
}

impl PathDesk for PathOrder {
    fn ask(&mut self, _: Id, request: PathRequest, tick: u64) {
        self.request = Some((request, tick));
    }

    fn cancel(&mut self, _: Id) {
        *self = Self { cancels: true, request: None };
    }
}

impl PathDesk for PathQueue {
    fn ask(&mut self, agent: Id, request: PathRequest, asked_at: u64) {
        self.waiting.push_back(Waiting { agent, request, asked_at, search: None });
    }

    fn cancel(&mut self, agent: Id) {
        self.waiting.retain(|waiting| waiting.agent != agent);
    }
}

impl PathQueue {
    pub fn pending(&self) -> usize {
        self.waiting.len()
    }

    pub fn take_order(&mut self, agent: Id, order: PathOrder) {
        if order.cancels {
            self.cancel(agent);
        }
        if let Some((request, tick)) = order.request {
            self.ask(agent, request, tick);
        }
    }

    pub fn cancel_all(&mut self) {
        self.waiting.clear();
    }

    /// Gives `take` each answer that this tick's credit pays for, to pass to [`super::Route::land`].
    pub fn land(&mut self, scene: Scene, workers: &mut Workers, mut take: impl FnMut(Id, PathOutcome)) {
        self.credit += scene.paths.budget;
        while let Some(Waiting { agent, search: Some(search), asked_at, .. }) = self.waiting.front().cloned()
        {
            let Some(outcome) = workers.outcome_within(&search, self.credit) else { return };
            self.waiting.pop_front();
            self.credit -= outcome.cost;
            self.landed += 1;
            self.failed += u32::from(outcome.failure.is_some());
            self.expanded += u64::from(outcome.cost);
            let wait = scene.tick - asked_at;
            self.waited = (self.waited.0 + wait, self.waited.1.max(wait));
            take(agent, outcome);
        }
        // Credit cannot be saved up while nobody waits.
        self.credit = 0;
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
