//! One agent, as its tree and its actions have it while they run.

use super::orders::{Bid, Claiming, Deed, Orders};
use super::{Known, Mind, Reader, Step};
use crate::body::Body;
use crate::rules::Env;
use crate::{Id, Topic, metered, seconds, ticks};
use glam::Vec3;
use rand::Rng;
use rookery_ai::eqs::{Decision, Shortlist};
use rookery_ai::tree::{ActionTimer, Actor, Status};
use rookery_content::tuning::{Gait, Key};
use std::sync::Arc;

/// It has arrived this close, since neighbours may keep it off the exact point.
pub const ARRIVED_WITHIN: f32 = 2.0;

/// Among more bodies than this, agents take turns to run their queries again.
const CROWD: usize = 500;

/// It can change its own mind, and order anything else.
pub struct Agent<'a> {
    pub env: &'a Env<'a>,
    pub id: Id,
    pub mind: &'a mut Mind,
    pub body: &'a Body,
    pub known: &'a Known<'a>,
    pub(super) orders: &'a mut Orders,
    /// For each node of its tree, the ticks for which its kind has run that.
    pub(super) ran: &'a mut [u64],
}

impl Actor for Agent<'_> {
    type Action = usize;
    type Key = Key;

    #[inline]
    fn read(&self, key: Key) -> f32 {
        self.reader().read(key)
    }

    fn chance(&mut self) -> f32 {
        self.mind.random.random()
    }

    fn count(&mut self, node: usize) {
        self.ran[node] += 1;
    }

    fn take_token(&mut self, token: Key, is_fresh: bool) -> bool {
        let (Key::Token(token), Some(squad)) = (token, self.reader().squad()) else { return false };
        let may = squad.tokens[token].holders.contains(&self.id)
            || is_fresh && squad.tokens_for(*self.env, token, self.id) > 0;
        self.orders.open_tokens.extend(may.then_some(token as u8));
        may
    }

    fn leave_token(&mut self, _: Key, status: Status) {
        let bit = self.orders.open_tokens.pop().map_or(0, |token| 1 << token);
        self.orders.tokens.used |= if status == Status::Failure { 0 } else { bit };
        self.orders.tokens.kept |= if status == Status::Running { bit } else { 0 };
    }

    fn tell(&self, words: impl FnOnce(&Self) -> String) {
        self.env.explain(self.id, Topic::Tree, || words(self));
    }

    fn act(&mut self, action: usize, is_fresh: bool, timer: &mut ActionTimer) -> Status {
        let tick = self.env.tick;
        if tick < timer.retry_at {
            self.tell(|_| {
                format!("→ it failed lately, and tries again in {:.2} s", seconds(timer.retry_at - tick))
            });
            return Status::Failure;
        }
        if is_fresh {
            timer.began = tick;
        }
        let behaviour = &self.known.repertoire.habits[self.mind.kind].behaviours[action];
        behaviour(self, &mut Step { tick, is_fresh, timer })
    }
}

impl Agent<'_> {
    #[inline]
    pub fn reader(&self) -> Reader<'_> {
        Reader { deeds: &self.orders.deeds, ..Reader::new(self.env, self.known, self.mind, self.body) }
    }

    pub fn order(&mut self, deed: Deed) {
        let tokens = self.orders.open_tokens.iter().fold(0, |bits, token| bits | 1 << token);
        self.orders.tokens.used |= tokens;
        self.orders.deeds.push((tokens, deed));
    }

    /// Tells why, and fails.
    pub fn fail(&self, words: impl FnOnce() -> String) -> Status {
        self.tell(|_| format!("→ {}", words()));
        Status::Failure
    }
    /// When a query that was run on that tick is due again. One noise rouses a whole crowd at once, and it would stay in step.
    pub fn next_run(&self, last: u64, interval: f32) -> u64 {
        let period = ticks(interval);
        if self.known.bodies.values().len() <= CROWD || period == 0 {
            return last + period;
        }
        let phase = u64::from(self.id.0);
        (last + period.div_ceil(2) + phase).next_multiple_of(period) - phase
    }

    /// It cannot go anywhere.
    pub fn is_fixed(&self) -> bool {
        matches!(self.env.rules.breeds[self.mind.kind].build.gait, Gait::Hang | Gait::Mount)
    }

    /// Makes a goal the end of its route.
    pub fn seek(&mut self, goal: Vec3) {
        self.mind.route.seek(self.env.scene, self.body, goal, &mut self.orders.path);
    }

    /// Follows its route on this tick. `None` if that has failed.
    pub fn travel(&mut self, pace: f32) -> Option<Status> {
        if self.mind.route.failure.is_some() {
            return None;
        }
        self.mind.intent.pace = Some(pace);
        Some(Status::Running)
    }

    pub fn drop_the_route(&mut self) {
        self.mind.route.clear(self.body, &mut self.orders.path);
    }

    pub fn drop_the_claim(&mut self) {
        self.orders.drop_the_claim(self.body);
    }

    /// Runs a query, and bids for the winner. If an earlier ally has bid for that on this tick, the commit turns its route
    /// to the best point that is left, or with none it [`Self::is_outbid`] on the next tick.
    pub fn claim_the_winner(&mut self, query: usize) -> Option<Vec3> {
        let (decision, shortlist) = self.decide(query, false);
        let Some(winner) = decision.winner else {
            self.orders.queries.push(decision);
            return None;
        };
        self.orders.change_the_claim(Claiming::Bids(Bid { decision, shortlist }));
        self.mind.claimed_by = query;
        Some(winner)
    }

    /// The query point that it takes to be its own.
    pub fn claim(&self) -> Option<Vec3> {
        self.orders.claim(self.body)
    }

    pub fn is_outbid(&self) -> bool {
        self.mind.is_outbid
    }

    /// It claims nothing.
    pub fn run_query(&mut self, query: usize) -> Arc<Decision> {
        self.run_unclaimed(query, false)
    }

    /// Likewise. A query of agents then chooses among them, whether or not it could stand where they are.
    pub fn pick(&mut self, query: usize) -> Arc<Decision> {
        self.run_unclaimed(query, self.env.rules.queries[query].query.is_of_agents())
    }

    fn run_unclaimed(&mut self, query: usize, picks_an_agent: bool) -> Arc<Decision> {
        let (decision, _) = self.decide(query, picks_an_agent);
        self.orders.queries.push(decision.clone());
        decision
    }

    fn decide(&mut self, query: usize, picks_an_agent: bool) -> (Arc<Decision>, Shortlist) {
        let env = self.env;
        let chance = self.mind.random.random();
        let reader = self.reader();
        let plan = reader.plan(query).into_owned();
        let situation = match picks_an_agent {
            true => reader.line_up(query, chance),
            false => reader.situation(query, self.claim().filter(|_| self.mind.claimed_by == query), chance),
        };
        let (decision, shortlist) = metered(env.meter, &plan.label, || env.run_query(&plan, situation));
        let decision = Arc::new(decision);
        self.tell(|_| match decision.winner {
            Some(point) => format!("→ query `{}` chooses {point:.1}", plan.name),
            None => format!("→ query `{}` chooses no point", plan.name),
        });
        self.mind.remember(&decision);
        (decision, shortlist)
    }
}

impl Mind {
    /// Keeps a query's run, for `why` and for the warnings.
    pub(super) fn remember(&mut self, decision: &Arc<Decision>) {
        let plan = &decision.plan;
        if decision.winner.is_some() {
            self.setback.take_if(|setback| setback.plan.name == plan.name);
        } else {
            self.watch.is_empty |= !plan.query.may_be_empty;
            self.setback = Some(decision.clone());
        }
        self.decision = Some(decision.clone());
    }
}
