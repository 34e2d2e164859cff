//! What the leaves and conditions of an enemy's tree do.

use super::{Mind, Surroundings};
use crate::body::Body;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::rules::vocabulary::{Action, Key};
use crate::traffic::{Going, Traffic};
use crate::{Id, Topic, ticks};
use rand::Rng;
use rookery_ai::Arena;
use rookery_ai::eqs::{Pose, Situation};
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Awareness;
use rookery_ai::tree::{ActionTimer, Actor, Status};
use rookery_content::level::Route;
use rookery_content::tuning::{Condition, Gait, Landmark, Manner, Stroke};

/// A `go` has arrived this close, since neighbours may keep it off the exact point.
const ARRIVED_WITHIN: f32 = 2.0;
const CHASE_REPLAN_TICKS: u64 = 6;
const CHASE_RETRY_SECONDS: f32 = 1.0;
/// How far ahead an interceptor plans. The floor keeps it from easing off behind a fleeing target.
const INTERCEPT_SECONDS: (f32, f32) = (0.25, 1.5);
/// A believed position is carried along walls as a ball this small, which fits wherever a ship does.
const GHOST_RADIUS: f32 = 0.1;

pub struct Agent<'a> {
    pub env: Env<'a>,
    pub id: Id,
    pub mind: &'a mut Mind,
    pub bodies: &'a mut Arena<Body>,
    pub paths: &'a mut PathQueue,
    pub metrics: &'a mut Metrics,
    pub traffic: &'a mut Traffic,
    pub surroundings: Surroundings<'a>,
}

impl Actor for Agent<'_> {
    type Action = Action;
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
        self.bodies.get(self.id).map_or(0.0, |body| self.mind.read(self.env, body, key))
    }

    fn tell(&self, words: impl FnOnce(&Self) -> String) {
        self.env.explain(self.id, Topic::Tree, || words(self));
    }

    fn name_of(&self, key: Key) -> &str {
        Key::all(self.env.rules.kind(self.mind.kind))
            .find(|(_, other)| *other == key)
            .map_or("", |(name, _)| name)
    }

    fn act(&mut self, action: Action, is_fresh: bool, timer: &mut ActionTimer) -> Status {
        if self.env.tick < timer.retry_at {
            self.tell(|_| {
                format!(
                    "→ it failed lately, and tries again in {:.2} s",
                    crate::seconds(timer.retry_at - self.env.tick)
                )
            });
            return Status::Failure;
        }
        if is_fresh {
            timer.began = self.env.tick;
        }
        let (status, retry_after) = match action {
            Action::Query { .. } | Action::Chase { .. } | Action::Rounds { .. } if self.is_fixed() => {
                return Status::Failure;
            }
            Action::Query { query, pace, requery, ends } => {
                let interval = self.env.rules.queries[query].query.interval;
                let is_due = requery && self.env.has_passed(timer.began, interval);
                if is_due {
                    timer.began = self.env.tick;
                }
                (self.go(query, pace, ends, is_fresh, is_due), interval)
            }
            Action::Chase { within, pace } => (self.chase(within, pace, is_fresh), CHASE_RETRY_SECONDS),
            Action::Rounds { .. } if self.env.level.routes.is_empty() => return Status::Failure,
            Action::Rounds { pace } => (self.make_rounds(pace, is_fresh), CHASE_RETRY_SECONDS),
            Action::Scan { seconds } if self.env.has_passed(timer.began, seconds) => return Status::Success,
            Action::Scan { seconds } => {
                self.mind.intent.scan = Some(360.0 / seconds);
                return Status::Running;
            }
            Action::Set { key, value, add } => {
                let slot = &mut self.mind.blackboard[key];
                let old = std::mem::replace(slot, if add { *slot + value } else { value });
                self.tell(|it| {
                    format!(
                        "→ * {} changes from {old} to {}",
                        it.name_of(Key::Own(key)),
                        it.mind.blackboard[key]
                    )
                });
                return Status::Success;
            }
            Action::Drive { manner, pace } => (self.drive(manner, pace, is_fresh), CHASE_RETRY_SECONDS),
            Action::Run { to, pace } => (self.run(to, pace), 0.0),
            Action::Kick { query, stroke } => {
                (self.kick(query, stroke), self.env.rules.queries[query].query.interval)
            }
            Action::Tackle => {
                self.mind.intent.tackle = true;
                return Status::Running;
            }
            Action::Board => {
                self.mind.intent.board = true;
                return Status::Running;
            }
            Action::Shelter => {
                self.mind.intent.shelter = true;
                return Status::Running;
            }
            Action::Charge => {
                self.mind.intent.charge = true;
                return Status::Running;
            }
            Action::Shoot => {
                self.mind.intent.shoot = true;
                return Status::Running;
            }
            Action::Latch => {
                self.mind.intent.latch = true;
                return Status::Running;
            }
        };
        status.unwrap_or_else(|| {
            timer.retry_at = self.env.tick + ticks(retry_after);
            Status::Failure
        })
    }
}

/// Each move gives `None` when it fails.
impl Agent<'_> {
    fn is_fixed(&self) -> bool {
        matches!(self.env.rules.breeds[self.mind.kind].build.gait, Gait::Hang | Gait::Mount)
    }

    fn go(&mut self, query: usize, pace: f32, ends: bool, is_fresh: bool, is_due: bool) -> Option<Status> {
        if is_fresh || is_due {
            let winner = self.decide(query)?;
            let body = self.bodies.get_mut(self.id)?;
            (body.claim, self.mind.claimed_by) = (Some(winner), query);
            if is_fresh {
                self.mind.route.clear(body, self.paths);
            }
            self.mind.route.seek(self.env.scene, body, winner, self.paths);
        }
        if ends && self.mind.route.has_arrived(self.bodies.get(self.id)?, ARRIVED_WITHIN) {
            return Some(Status::Success);
        }
        self.travel(pace)
    }

    fn drive(&mut self, manner: Manner, pace: f32, is_fresh: bool) -> Option<Status> {
        let (env, body, threat) =
            (self.env, self.bodies.get(self.id)?, self.mind.focus.map(|it| it.position));
        match self.traffic.order(env, body, (manner, pace), is_fresh, threat) {
            Going::Off => return None,
            Going::Rejoin(point) => {
                self.mind.route.seek(env.scene, body, env.goal_for(body, point)?, self.paths)
            }
            Going::On if self.traffic.is_on_the_road(self.id) => return Some(Status::Running),
            Going::On => {}
        }
        self.travel(pace)
    }

    fn run(&mut self, to: Landmark, pace: f32) -> Option<Status> {
        let (env, body) = (self.env, self.bodies.get_mut(self.id)?);
        let place = self.surroundings.landmarks.closest(to, self.id, body.position)?;
        body.claim = None;
        self.mind.route.seek(env.scene, body, env.goal_for(body, place)?, self.paths);
        self.travel(pace)
    }

    fn kick(&mut self, query: usize, stroke: Stroke) -> Option<Status> {
        self.mind.intent.kick = Some((stroke, self.decide(query)?));
        self.mind.kick_choice = self.mind.decision.clone();
        Some(Status::Success)
    }

    fn make_rounds(&mut self, pace: f32, is_fresh: bool) -> Option<Status> {
        let (env, home, body) = (self.env, self.mind.home.position, self.bodies.get_mut(self.id)?);
        let closest = |route: &Route| {
            let gaps = route.points.values().map(|point| point.at.distance(home)).enumerate();
            gaps.min_by(|a, b| a.1.total_cmp(&b.1))
                .filter(|(_, gap)| *gap <= route.reach && route.admits(&body.kind))
        };
        let open = env.level.routes.values().filter_map(|route| Some((route, closest(route)?)));
        let (route, (first, _)) = open.min_by(|a, b| a.1.1.total_cmp(&b.1.1))?;
        let next = self.mind.waypoint.map_or(first, |last| (last + 1) % route.points.len());
        let goal = env.goal_for(body, route.points[next].at);
        if let Some(goal) = goal.filter(|_| is_fresh) {
            self.mind.route.clear(body, self.paths);
            body.claim = None;
            self.mind.route.seek(env.scene, body, goal, self.paths);
        }
        let has_arrived = self.mind.route.has_arrived(body, ARRIVED_WITHIN + body.radius);
        let status = if has_arrived { Some(Status::Success) } else { goal.and_then(|_| self.travel(pace)) };
        if status != Some(Status::Running) {
            self.mind.waypoint = Some(next);
        }
        status
    }

    fn decide(&mut self, query: usize) -> Option<glam::Vec3> {
        let (env, body) = (self.env, self.bodies.get(self.id)?);
        let (plan, mind) = (&env.rules.breeds[self.mind.kind].queries[query], &mut *self.mind);
        let mut situation =
            Situation::alone(body, env.rules.kind(mind.kind).flight.wall_gap, mind.random.random());
        situation.home = mind.home;
        situation.held = body.claim.filter(|_| mind.claimed_by == query);
        situation.target = mind.focus.as_ref().map(Pose::believed);
        let beliefs = &mind.senses.beliefs;
        let known = beliefs.iter().map(|belief| (belief.target, Pose::believed(belief)));
        self.surroundings.note_places(&mut situation, plan, self.id, beliefs);
        self.surroundings.note_others(&mut situation, env, plan, body, self.bodies, known);
        let decision =
            std::sync::Arc::new(crate::metered(env.meter, &plan.label, || env.run_query(plan, situation)));
        let winner = decision.winner;
        self.metrics.count_query(&decision);
        self.tell(|_| {
            format!(
                "→ query `{}` chooses {}",
                plan.name,
                winner.map_or("no point".into(), |point| format!("{point:.1}"))
            )
        });
        match winner {
            Some(point) => {
                tracing::trace!(target: super::LOG, tick = env.tick, agent = self.id.0, "query {} chose {point:.0}", plan.name)
            }
            None => {
                tracing::debug!(target: super::LOG, tick = env.tick, agent = self.id.0, "query {} left no point", plan.name)
            }
        }
        self.mind.watch.is_empty |= winner.is_none() && !plan.query.may_be_empty;
        self.mind.setback.take_if(|setback| setback.plan.name == plan.name);
        self.mind.setback = winner.is_none().then(|| decision.clone()).or(self.mind.setback.take());
        self.mind.decision = Some(decision);
        winner
    }

    fn chase(&mut self, within: f32, pace: f32, is_fresh: bool) -> Option<Status> {
        let (env, belief, body) = (self.env, self.mind.focus?, self.bodies.get_mut(self.id)?);
        let distance = belief.position.distance(body.position);
        if distance < within && env.geometry.is_line_clear(body.position, belief.position) {
            return Some(Status::Success);
        }
        if is_fresh {
            self.mind.route.clear(body, self.paths);
            body.claim = None;
        } else if self.mind.route.failure.is_some() {
            return None;
        }
        self.mind.intent.ram = within == 0.0;
        if is_fresh || env.is_turn_of(self.id, CHASE_REPLAN_TICKS) {
            let kind = env.rules.kind(self.mind.kind);
            let mut goal = belief.position;
            if self.mind.intent.ram && belief.in_sight_since.is_some() {
                let flight_time = (distance / kind.flight.max_speed.max(1.0))
                    .clamp(INTERCEPT_SECONDS.0, INTERCEPT_SECONDS.1);
                let ahead = env.since(belief.sensed_at) + flight_time * kind.aim.lead;
                goal = env.geometry.slide(goal, belief.velocity, GHOST_RADIUS, ahead).position;
            }
            self.mind.route.seek(env.scene, body, env.goal_for(body, goal)?, self.paths);
        }
        self.travel(pace)
    }

    fn travel(&mut self, pace: f32) -> Option<Status> {
        self.mind.route.failure.is_none().then(|| {
            self.mind.intent.pace = Some(pace);
            Status::Running
        })
    }
}
