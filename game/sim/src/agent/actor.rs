//! One agent, as its tree and its actions have it while they run.

use super::{Mind, Repertoire, Step, Surroundings};
use crate::body::Body;
use crate::metrics::Metrics;
use crate::rules::{Env, Key};
use crate::traffic::Traffic;
use crate::{Id, Topic, metered, seconds};
use glam::Vec3;
use rand::Rng;
use rookery_ai::Arena;
use rookery_ai::eqs::{Decision, Plan, Pose, Situation};
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Awareness;
use rookery_ai::tree::{ActionTimer, Actor, Condition, Status};
use rookery_content::tuning::Gait;
use std::sync::Arc;

/// It has arrived this close, since neighbours may keep it off the exact point.
pub const ARRIVED_WITHIN: f32 = 2.0;

pub struct Agent<'a> {
    pub env: Env<'a>,
    pub id: Id,
    pub mind: &'a mut Mind,
    /// Among the bodies.
    pub(super) index: usize,
    pub(super) bodies: &'a mut Arena<Body>,
    pub(super) paths: &'a mut PathQueue,
    pub(super) metrics: &'a mut Metrics,
    pub(super) traffic: &'a mut Traffic,
    pub(super) repertoire: &'a Repertoire,
    pub surroundings: Surroundings<'a>,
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
        self.repertoire.read(key, self.mind, self.body(), &self.env.scene)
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
        let behaviour = self.repertoire.behaviour(self.mind.kind, action);
        behaviour(self, &mut Step { tick, is_fresh, timer })
    }
}

impl Agent<'_> {
    pub fn body(&self) -> &Body {
        &self.bodies.values()[self.index]
    }

    /// It cannot go anywhere.
    pub fn is_fixed(&self) -> bool {
        matches!(self.env.rules.breeds[self.mind.kind].build.gait, Gait::Hang | Gait::Mount)
    }

    /// Makes a goal the end of its route.
    pub fn seek(&mut self, goal: Vec3) {
        self.mind.route.seek(self.env.scene, &self.bodies.values()[self.index], goal, self.paths);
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
        self.mind.route.clear(&self.bodies.values()[self.index], self.paths);
    }

    pub fn drop_the_claim(&mut self) {
        self.bodies.values_mut()[self.index].claim = None;
    }

    /// Runs a query, and keeps its allies off the winner.
    pub fn claim_the_winner(&mut self, query: usize) -> Option<Vec3> {
        let winner = self.run_query(query).winner?;
        self.bodies.values_mut()[self.index].claim = Some(winner);
        self.mind.claimed_by = query;
        Some(winner)
    }

    pub fn run_query(&mut self, query: usize) -> Arc<Decision> {
        let env = self.env;
        let plan = &env.rules.breeds[self.mind.kind].queries[query];
        let situation = self.situation(plan, query);
        let decision = Arc::new(metered(env.meter, &plan.label, || env.run_query(plan, situation)));
        self.metrics.count_query(&decision);
        self.tell(|_| match decision.winner {
            Some(point) => format!("→ query `{}` chooses {point:.1}", plan.name),
            None => format!("→ query `{}` chooses no point", plan.name),
        });
        self.mind.remember(self.id, &decision);
        decision
    }

    fn situation(&mut self, plan: &Plan, query: usize) -> Situation {
        let body = &self.bodies.values()[self.index];
        let mind = &mut *self.mind;
        let wall_gap = self.env.rules.kind(mind.kind).flight.wall_gap;
        let mut situation = Situation::alone(body, wall_gap, mind.random.random());
        situation.home = mind.home;
        situation.held = body.claim.filter(|_| mind.claimed_by == query);
        situation.target = mind.focus.as_ref().map(Pose::believed);
        let beliefs = &mind.senses.beliefs;
        let known = beliefs.iter().map(|belief| (belief.target, Pose::believed(belief)));
        self.surroundings.note_places(&mut situation, plan, self.id, beliefs);
        self.surroundings.note_others(&mut situation, self.env, plan, body, self.bodies, known);
        situation
    }
}

impl Mind {
    /// Keeps a query's run, for `why` and for the warnings.
    fn remember(&mut self, id: Id, decision: &Arc<Decision>) {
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
