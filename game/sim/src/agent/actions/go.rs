//! Going to the place that a query chooses.

use super::{Action, Behaviour, Names, Step, pace};
use crate::agent::{ARRIVED_WITHIN, Agent};
use rookery_ai::tree::{Actor, Endings, Status};
use rookery_content::declare::*;
use rookery_content::tuning::Doer;

records! {
    /// Runs a query and goes to the winner. Fails with no point or no path.
    pub struct Go {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
        /// Reruns the query at its interval until it arrives.
        requery: bool = flag(false),
        /// It succeeds this close to the winner.
        within: f32 = number(ARRIVED_WITHIN.into(), 0.4..=200.0, "m"),
    }

    /// Stays at a query's winner, and reruns the query at its interval. Fails as `go` does.
    pub struct Keep {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

pub(super) struct Trip {
    pub query: usize,
    pub pace: f32,
    pub requery: bool,
    /// It succeeds this close to the winner.
    pub ends_within: Option<f32>,
}

impl Action for Go {
    const WORD: &'static str = "go";
    const DOER: Doer = Doer::Either;

    fn compile(self, names: &Names) -> Behaviour {
        let trip = Trip {
            query: names.query(&self.query),
            pace: self.pace,
            requery: self.requery,
            ends_within: Some(self.within),
        };
        Box::new(move |agent, step| trip.run(agent, step))
    }
}

impl Action for Keep {
    const WORD: &'static str = "keep";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::FAILURE
    }

    fn compile(self, names: &Names) -> Behaviour {
        let trip =
            Trip { query: names.query(&self.query), pace: self.pace, requery: true, ends_within: None };
        Box::new(move |agent, step| trip.run(agent, step))
    }
}

impl Trip {
    pub fn run(&self, agent: &mut Agent, step: &mut Step) -> Status {
        if agent.is_fixed() {
            return Status::Failure;
        }
        let interval = agent.env.rules.queries[self.query].query.interval;
        let give_up = |agent: &Agent, step: &mut Step| {
            step.timer.retry_at = agent.next_run(step.tick, interval);
            Status::Failure
        };
        if agent.is_outbid() && !step.is_fresh {
            agent.tell(|_| "→ on the last tick an ally took its last point first".into());
            return give_up(agent, step);
        }
        let is_due = self.requery && step.tick >= agent.next_run(step.timer.began, interval);
        if step.is_fresh || is_due {
            step.timer.began = step.tick;
            let Some(winner) = agent.claim_the_winner(self.query) else { return give_up(agent, step) };
            if step.is_fresh {
                agent.drop_the_route();
            }
            agent.seek(winner);
        }
        if self.ends_within.is_some_and(|within| agent.mind.route.has_arrived(agent.body, within)) {
            return Status::Success;
        }
        agent.travel(self.pace).unwrap_or_else(|| give_up(agent, step))
    }
}
