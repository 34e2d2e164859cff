//! Enemies: each perceives, lets its tree form an intent, and then flies and attacks on it.

mod actions;
mod flight;
mod latch;
mod weapon;

pub(crate) use flight::fly;
pub(crate) use latch::Grip;

use crate::Id;
use crate::body::{Body, Build, Faction};
use crate::combat::Blow;
use crate::paths::Route;
use crate::perception::{self, Awareness, Belief, Sense, Senses};
use crate::query::Decision;
use crate::rules::{Env, Rules};
use crate::tree::NodeState;
use crate::world::State;
use glam::Vec3;
use rand_pcg::Pcg32;
use rookery_content::tuning::Kind;
use serde::Serialize;

#[derive(Clone, Serialize)]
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
    pub nodes: Vec<NodeState>,
    intent: Intent,
    pub route: Route,
    pub decision: Option<Decision>,
    pub engine: flight::Engine,
    pub trigger: weapon::Trigger,
    pub grip: Grip,
}

/// What the tree wants on this tick.
#[derive(Clone, Copy, Default, Serialize)]
struct Intent {
    /// The share of top speed at which to follow the route. `None` drops the route.
    pace: Option<f32>,
    /// It means to touch its target, so it keeps no gap from it.
    ram: bool,
    /// Degrees a second to turn on the spot.
    scan: Option<f32>,
    shoot: bool,
    latch: bool,
}

/// An attack that is being announced.
#[derive(Clone, Copy)]
pub struct Telegraph {
    pub target: Id,
    /// Shown by an attack that locks its aim, so that its target knows what to leave.
    pub aim: Option<Vec3>,
    pub elapsed: f32,
    pub duration: f32,
    /// The aim no longer follows the target.
    pub is_locked: bool,
}

impl Mind {
    pub fn telegraph(&self, env: Env) -> Option<Telegraph> {
        let aim = &env.rules.kind(self.kind).aim;
        self.trigger.telegraph(env, aim).or_else(|| self.grip.telegraph(env, aim, self.focus.as_ref()?))
    }

    pub fn take_hit(&mut self, env: Env, body: &Body, blow: &Blow) {
        self.senses.alert(env, blow.attacker, blow.origin, Sense::Damage, 1.0);
        latch::knock_off(self, env, body, "shot");
    }

    fn blow(&self, body: &Body, damage: f32) -> Blow {
        Blow {
            attacker: body.id,
            faction: body.faction,
            tally: Some(self.tally),
            origin: body.position,
            damage,
            colour: body.look.colour,
        }
    }

    /// The target, if it has been in sight for the reaction time and is within `range`.
    fn opening(&self, env: Env, body: &Body, range: f32) -> Option<Belief> {
        let reaction = env.rules.kind(self.kind).aim.reaction;
        self.focus.filter(|belief| {
            belief.has_been_in_sight(env, reaction) && belief.position.distance(body.position) <= range
        })
    }
}

fn build(kind: &Kind) -> Build {
    Build { look: kind.look.clone(), radius: kind.radius, health: kind.health }
}

pub(crate) fn spawn(
    state: &mut State,
    env: Env,
    kind: usize,
    position: Vec3,
    facing: Vec3,
    random: Pcg32,
) -> Id {
    let id = state.new_id();
    let (name, tuning) = env.rules.tuning.enemies.get_index(kind).expect("the caller found this kind");
    tracing::debug!(tick = env.tick, agent = id.0, "{name} spawned at {position:.0}");
    state.bodies.insert(id, Body::new(id, name, Faction::Enemies, build(tuning), position, facing));
    let mind = Mind {
        kind,
        tally: state.metrics.row_of(name),
        random,
        senses: Senses::default(),
        focus: None,
        awareness: Awareness::Patrolling,
        nodes: Vec::new(),
        intent: Intent::default(),
        route: Route::default(),
        decision: None,
        engine: flight::Engine::new(facing),
        trigger: weapon::Trigger::Ready,
        grip: Grip::Open,
    };
    state.minds.insert(id, mind);
    id
}

pub(crate) fn perceive(state: &mut State, env: Env) {
    let hostiles = perception::hostile_to(Faction::Enemies, state.bodies.values());
    for (id, mind) in state.minds.iter_mut() {
        let Some(body) = state.bodies.get(id) else { continue };
        mind.senses.update(env, &env.rules.kind(mind.kind).perception, body, &hostiles, &state.noises);
        mind.focus = mind.senses.focus(body.position).copied();
        let awareness = mind.focus.map_or(Awareness::Patrolling, |belief| belief.awareness);
        if awareness != mind.awareness {
            let reason = match (awareness, mind.focus.map(|belief| belief.sense)) {
                (Awareness::Patrolling, _) => "has no target any more",
                (Awareness::Attacking, _) => "saw its target",
                _ if mind.awareness == Awareness::Attacking => "lost sight of its target",
                (_, Some(Sense::Hearing)) => "heard a noise",
                (_, Some(Sense::Damage)) => "was hit",
                _ => "glimpsed something",
            };
            tracing::info!(
                tick = env.tick,
                agent = id.0,
                "{} {} → {}: {reason}",
                body.kind,
                mind.awareness.word(),
                awareness.word()
            );
            mind.awareness = awareness;
        }
    }
    state.noises.clear();
}

pub(crate) fn think(state: &mut State, env: Env) {
    let State { minds, bodies, paths, metrics, .. } = state;
    for (id, mind) in minds.iter_mut() {
        mind.intent = Intent::default();
        let mut nodes = std::mem::take(&mut mind.nodes);
        if mind.grip.is_free() {
            let tree = &env.rules.trees[mind.kind];
            tree.run(env.tick, &mut nodes, &mut actions::Agent { env, id, mind, bodies, paths, metrics });
        }
        mind.nodes = nodes;
        if let Some(body) =
            bodies.get_mut(id).filter(|_| mind.intent.pace.is_none() && mind.route.goal.is_some())
        {
            mind.route.clear(body, paths);
            body.claim = None;
        }
    }
}

pub(crate) fn attack(state: &mut State, env: Env) {
    weapon::fire(state, env);
    latch::cling(state, env);
}

/// Brings living enemies up to date, so that an edit shows on the next tick.
pub(crate) fn retune(state: &mut State, env: Env, old: &Rules) {
    let new = env.rules;
    let keeps_its_plans = |was: usize, now: usize| {
        let same_query = |query: usize| old.queries.get(query) == new.queries.get(query);
        old.trees[was] == new.trees[now]
            && new.trees[now].queries().all(same_query)
            && old.kind(was).radius == new.kind(now).radius
    };
    for (id, mind) in state.minds.iter_mut() {
        let Some(body) = state.bodies.get_mut(id) else { continue };
        let Some(now) = new.tuning.enemies.get_index_of(&*body.kind) else { continue };
        mind.kind = now;
        body.rebuild(build(new.kind(now)));
        let Some(was) = old.tuning.enemies.get_index_of(&*body.kind) else { continue };
        mind.senses.look_now |= old.kind(was).perception != new.kind(now).perception;
        if !keeps_its_plans(was, now) {
            mind.nodes.clear();
            body.claim = None;
        }
    }
}

/// Makes every enemy decide again, because the geometry that it decided in is gone.
pub(crate) fn reconsider_all(state: &mut State) {
    for mind in state.minds.values_mut() {
        mind.nodes.clear();
        mind.decision = None;
        mind.engine.forget_walls();
    }
}
