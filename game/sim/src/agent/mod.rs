//! Agents: each perceives, lets its tree form an intent, and then moves and attacks on it.

pub mod actions;
mod actor;
mod charge;
pub mod facts;
mod footwork;
mod gait;
mod intent;
mod latch;
mod movement;
mod orders;
mod parts;
mod repertoire;
mod senses;
mod surroundings;
mod thinking;
mod turn;
mod warnings;
mod weapon;

pub use actions::{Action, Behaviour, Names, Step};
pub use actor::{ARRIVED_WITHIN, Agent};
pub use charge::ram;
pub use intent::{Intent, Wish};
pub use latch::{Grip, cling};
pub use movement::travel;
pub use repertoire::Repertoire;
pub use senses::perceive;
pub use surroundings::{Believed, Surroundings};
pub use thinking::{Committed, Known, Outbox, commit, decide};
pub use warnings::watch;
pub use weapon::{Outlets, fire};

use crate::blow::Blow;
use crate::body::Body;
use crate::frame::Bearing;
use crate::math::Heading;
use crate::rules::{Env, Rules};
use crate::{Id, ticks};
use glam::Vec3;
use parts::Handicap;
use rand_pcg::Pcg32;
use rookery_ai::aim::{Magazine, Telegraph, Trigger};
use rookery_ai::eqs::{Decision, Pose};
use rookery_ai::paths::{PathQueue, Route};
use rookery_ai::perception::{Awareness, Belief, Sense, Senses};
use rookery_ai::steering::{Courtesy, Engine};
use rookery_ai::tree::NodeState;
use rookery_ai::{Arena, Scene};
use rookery_space::LinkKind;
use std::sync::Arc;
use turn::Turn;

/// The name by which the manual has users filter the agents' lines of the log.
pub const LOG: &str = "rookery_sim::enemy";

#[derive(Clone)]
pub struct Mind {
    /// An index into the tuning's kinds.
    pub kind: usize,
    /// Its kind's row of the metrics.
    pub tally: usize,
    random: Pcg32,
    pub senses: Senses,
    /// The belief that it acts on.
    pub focus: Option<Belief>,
    pub awareness: Awareness,
    /// When and why it came to that.
    became: (u64, &'static str),
    watch: warnings::Watch,
    pub nodes: Vec<NodeState>,
    pub intent: Intent,
    pub route: Route,
    pub decision: Option<Arc<Decision>>,
    /// The last query that left no point, which its fallback would otherwise hide.
    pub setback: Option<Arc<Decision>>,
    /// The query that its body's claim came from.
    claimed_by: usize,
    /// On the last tick, allies took every point that its query had left.
    is_outbid: bool,
    home: Pose,
    /// Its home is a post with a facing.
    has_a_post: bool,
    /// The place in cover that it holds, if its target can see it there.
    flanked_at: Option<Vec3>,
    /// On the last tick.
    was_in_cover: bool,
    /// The last point of its route that it reached or gave up on.
    waypoint: Option<usize>,
    /// Its kind's own values.
    blackboard: Vec<f32>,
    pub engine: Engine,
    pub courtesy: Courtesy,
    pub handicap: Handicap,
    hurt_at: Option<u64>,
    stunned_until: u64,
    pub turn: Turn,
    pub trigger: Trigger,
    pub magazine: Magazine,
    pub grip: Grip,
    pub wind_up: Trigger,
    pub rush: Option<charge::Rush>,
    /// A mode has turned its wishes into an input, and that moves it in place of its route.
    pub stick: Option<Stick>,
}

#[derive(Clone, Copy)]
pub struct Stick {
    /// In shares of its top speed.
    pub run: Vec3,
    /// Where it looks when it stands.
    pub gaze: Vec3,
}

impl Mind {
    pub fn new(env: Env, kind: usize, tally: usize, body: &Body, random: Pcg32) -> Self {
        let tuning = env.rules.kind(kind);
        Self {
            kind,
            tally,
            random,
            senses: Senses::default(),
            focus: None,
            awareness: Awareness::Patrolling,
            became: (env.tick, "spawned"),
            watch: Default::default(),
            nodes: Vec::new(),
            intent: Intent::default(),
            route: Route::default(),
            decision: None,
            setback: None,
            claimed_by: 0,
            is_outbid: false,
            waypoint: None,
            home: Pose::of(body),
            has_a_post: false,
            flanked_at: None,
            was_in_cover: false,
            courtesy: Courtesy::default(),
            magazine: Magazine::default(),
            blackboard: tuning.blackboard.values().copied().collect(),
            engine: Engine::new(body.heading()),
            handicap: Handicap::of(tuning, body),
            hurt_at: None,
            stunned_until: 0,
            turn: Turn::default(),
            trigger: Trigger::Ready,
            grip: Grip::Open,
            wind_up: Trigger::Ready,
            rush: None,
            stick: None,
        }
    }

    /// Writes one of its kind's own values. `slot` is its place in the kind's `blackboard`.
    pub fn note(&mut self, slot: usize, value: f32) {
        self.blackboard[slot] = value;
    }

    pub fn take_post(&mut self, body: &mut Body, facing: Vec3) {
        body.facing = facing;
        self.home.facing = facing;
        self.engine.course = facing;
        self.has_a_post = true;
    }

    /// What its random stream would give next.
    pub fn next_draw(&self) -> u32 {
        rand::RngCore::next_u32(&mut self.random.clone())
    }
    pub fn telegraph(&self, env: Env) -> Option<Telegraph> {
        let aim = &env.rules.kind(self.kind).aim;
        let aimed = self.trigger.telegraph(env.scene, aim).or_else(|| self.wind_up.telegraph(env.scene, aim));
        aimed.or_else(|| self.grip.telegraph(env.scene, aim, self.focus.as_ref()?))
    }

    /// From the start of a warning to the end of the attack. A latch that has caught hold is done.
    pub fn is_attacking(&self) -> bool {
        self.trigger.is_attacking() || self.wind_up.is_attacking() || self.grip.is_closing()
    }

    /// The word that its tree shows, or else how aware it is.
    pub fn state<'a>(&self, env: Env<'a>) -> &'a str {
        env.rules.breeds[self.kind].tree.shown(env.tick, &self.nodes).unwrap_or(self.awareness.word())
    }

    pub fn bearing(&self, rules: &Rules, body: &Body) -> Bearing {
        let link = self.route.crossing.as_ref().map(|crossing| crossing.link.kind);
        let is_armed = rules.kind(self.kind).weapon.is_some();
        let aims =
            self.awareness == Awareness::Attacking && !self.intent.crouch || self.trigger.is_attacking();
        Bearing {
            airborne: f32::from(link.is_some_and(|kind| kind != LinkKind::Ladder)),
            climbing: f32::from(link == Some(LinkKind::Ladder)),
            gun: f32::from(is_armed) + f32::from(is_armed && aims && link.is_none()),
            pitch: Heading::of(body.facing).pitch,
            reloading: f32::from(self.magazine.is_reloading()),
            ..Bearing::default()
        }
    }

    pub fn is_flanked(&self) -> bool {
        self.flanked_at.is_some()
    }

    pub fn is_stunned(&self, scene: Scene) -> bool {
        scene.tick < self.stunned_until
    }

    /// Whether its tree is in charge.
    pub fn is_free(&self, scene: Scene) -> bool {
        !self.is_stunned(scene) && self.grip.holding().is_none() && self.rush.is_none()
    }

    fn stun(&mut self, scene: Scene, seconds: f32) {
        self.stunned_until = self.stunned_until.max(scene.tick + ticks(seconds));
    }

    pub fn take_hit(&mut self, env: Env, body: &Body, blow: &Blow) {
        self.hurt_at = Some(env.tick);
        self.senses.alert(env.scene, blow.attacker, blow.origin, Sense::Damage, 1.0);
        latch::knock_off(self, env, body, "shot");
    }

    pub fn lose_part(&mut self, env: Env, body: &Body, index: usize) {
        let kind = env.rules.kind(self.kind);
        self.handicap = Handicap::of(kind, body);
        self.stun(env.scene, kind.parts[index].fitting().broken.stun);
    }

    /// Drops its plans and attacks, because a designer has moved or frozen it.
    pub fn start_afresh(&mut self, body: &mut Body, paths: &mut PathQueue) {
        self.route.clear(body, paths);
        self.route.crossing = None;
        self.nodes.clear();
        self.engine = Engine::new(body.heading());
        self.trigger = Trigger::Ready;
        self.wind_up = Trigger::Ready;
        self.rush = None;
        self.grip = Grip::Open;
        body.claim = None;
    }
}

/// Brings agents up to date, so that an edit shows on the next tick. Gives those whose kind is gone.
pub fn retune(minds: &mut Arena<Mind>, bodies: &mut Arena<Body>, rules: &Rules, old: &Rules) -> Vec<Id> {
    let new = rules;
    let keeps_its_plans = |was: usize, now: usize| {
        let old = &old.breeds[was];
        let new = &new.breeds[now];
        old.tree == new.tree
            && old.actions == new.actions
            && new
                .actions
                .iter()
                .filter_map(|leaf| leaf.query)
                .all(|query| old.queries.get(query) == new.queries.get(query))
            && (old.build.traveller(), old.build.gait) == (new.build.traveller(), new.build.gait)
    };
    // Comparing trees and queries is slow, so it is done once for each kind.
    let mut orphans = Vec::new();
    let mut keeps = vec![None; old.breeds.len()];
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get_mut(id) else { continue };
        let Some((now, _, kind)) = new.tuning.enemies.get_full(&*body.kind) else {
            orphans.push(id);
            continue;
        };
        let was = std::mem::replace(&mut mind.kind, now);
        body.rebuild(new.breeds[now].build.clone());
        mind.handicap = Handicap::of(kind, body);
        mind.senses.look_now |= old.kind(was).perception != kind.perception;
        if !old.kind(was).blackboard.iter().eq(&kind.blackboard) {
            mind.blackboard = kind.blackboard.values().copied().collect();
        }
        if !new.breeds[now].is_armed {
            mind.trigger = Trigger::Ready;
            mind.wind_up = Trigger::Ready;
            mind.rush = None;
            mind.grip = Grip::Open;
        }
        if !*keeps[was].get_or_insert_with(|| keeps_its_plans(was, now)) {
            mind.nodes.clear();
        }
    }
    orphans
}

/// Makes every agent decide again, because the geometry that it decided in is gone.
pub fn reconsider_all(minds: &mut Arena<Mind>) {
    for mind in minds.values_mut() {
        mind.nodes.clear();
        mind.decision = None;
        mind.setback = None;
        mind.engine.forget_walls();
    }
}
