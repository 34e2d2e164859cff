//! One agent, as its tree and its actions have it while they run.

use super::Known;
use super::orders::{Bid, Claiming, Orders};
use super::{Mind, Step};
use crate::body::Body;
use crate::rules::{Env, Key};
use crate::{Id, Topic, metered, seconds};
use glam::Vec3;
use rand::Rng;
use rookery_ai::eqs::Shortlist;
use rookery_ai::eqs::{Decision, Plan, Pose, Situation};
use rookery_ai::perception::Awareness;
use rookery_ai::tree::{ActionTimer, Actor, Condition, Status};
use rookery_content::tuning::Gait;
use std::sync::Arc;

/// It has arrived this close, since neighbours may keep it off the exact point.
pub const ARRIVED_WITHIN: f32 = 2.0;

/// It can change its own mind, and order anything else.
pub struct Agent<'a> {
    pub env: &'a Env<'a>,
    pub id: Id,
    pub mind: &'a mut Mind,
    pub body: &'a Body,
    pub known: &'a Known<'a>,
    pub(super) orders: &'a mut Orders,
}

impl Actor for Agent<'_> {
    type Action = usize;
    type Key = Key;

    fn holds(&self, condition: Condition) -> bool {
        match condition {
            Condition::Always => true,
            Condition::Patrolling => self.mind.awareness == Awareness::Patrolling,
            Condition::Searching => self.mind.awareness == Awareness::Searching,
            Condition::Attacking => self.mind.awareness == Awareness::Attacking,
            Condition::SeesTarget => self.mind.focus.is_some_and(|belief| belief.in_sight_since.is_some()),
        }
    }

    fn read(&self, key: Key) -> f32 {
        self.known.repertoire.read(key, self.mind, self.body, &self.env.scene)
    }

    fn tell(&self, words: impl FnOnce(&Self) -> String) {
        self.env.explain(self.id, Topic::Tree, || words(self));
    }

    fn name_of(&self, key: Key) -> &str {
        self.env.rules.keys_of(self.mind.kind).find(|(_, other)| *other == key).map_or("", |(name, _)| name)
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
        let behaviour = self.known.repertoire.behaviour(self.mind.kind, action);
        behaviour(self, &mut Step { tick, is_fresh, timer })
    }
}

impl Agent<'_> {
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
        let (decision, shortlist) = self.decide(query);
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
        let (decision, _) = self.decide(query);
        self.orders.queries.push(decision.clone());
        decision
    }

    fn decide(&mut self, query: usize) -> (Arc<Decision>, Shortlist) {
        let env = self.env;
        let plan = &env.rules.breeds[self.mind.kind].queries[query];
        let situation = self.situation(plan, query);
        let (decision, shortlist) = metered(env.meter, &plan.label, || env.run_query(plan, situation));
        let decision = Arc::new(decision);
        self.tell(|_| match decision.winner {
            Some(point) => format!("→ query `{}` chooses {point:.1}", plan.name),
            None => format!("→ query `{}` chooses no point", plan.name),
        });
        self.mind.remember(self.id, &decision);
        (decision, shortlist)
    }

    fn situation(&mut self, plan: &Plan, query: usize) -> Situation {
        let body = self.body;
        let mind = &mut *self.mind;
        let wall_gap = self.env.rules.kind(mind.kind).flight.wall_gap;
        let mut situation = Situation::alone(body, wall_gap, mind.random.random());
        if let Some(crossing) = &mind.route.crossing {
            situation.myself.position = crossing.link.to;
        }
        situation.home = mind.home;
        situation.held = self.orders.claim(body).filter(|_| mind.claimed_by == query);
        situation.note_target(mind.focus.as_ref());
        let beliefs = &mind.senses.beliefs;
        let known = beliefs.iter().map(|belief| (belief.target, Pose::believed(belief)));
        self.known.surroundings.note_places(&mut situation, plan, self.id, beliefs);
        self.known.surroundings.note_others(&mut situation, *self.env, plan, body, self.known.bodies, known);
        situation
    }
}

impl Mind {
    /// Keeps a query's run, for `why` and for the warnings.
    pub(super) fn remember(&mut self, id: Id, decision: &Arc<Decision>) {
        let Decision { plan, tick, .. } = &**decision;
        if let Some(point) = decision.winner {
            tracing::trace!(target: super::LOG, tick, agent = id.0, "query {} chose {point:.0}", plan.name);
            self.setback.take_if(|setback| setback.plan.name == plan.name);
        } else {
            tracing::debug!(target: super::LOG, tick, agent = id.0, "query {} left no point", plan.name);
            self.watch.is_empty |= !plan.query.may_be_empty;
            self.setback = Some(decision.clone());
        }
        self.decision = Some(decision.clone());
    }
}
