//! Damage and death.

use crate::body::Faction;
use crate::rules::Env;
use crate::world::State;
use crate::{EventKind, Id, Outcome};
use glam::Vec3;
use rookery_content::declare::Colour;
use serde::Serialize;

/// A hit waiting for a target. It stays good after its attacker has died.
#[derive(Clone, Copy, Serialize)]
pub struct Blow {
    pub attacker: Id,
    pub faction: Faction,
    /// The attacker's row of the metrics, if it is an enemy.
    pub tally: Option<usize>,
    /// Where the attacker was: all that the target learns from being hit.
    pub origin: Vec3,
    pub damage: f32,
    pub colour: Colour,
}

pub(crate) fn strike(state: &mut State, env: Env, target: Id, blow: &Blow, position: Vec3) {
    let Some(body) = state.bodies.get_mut(target) else { return };
    let is_spared = env.rules.tuning.player.invulnerable || state.outcome == Outcome::Won;
    if !(body.faction == Faction::Players && is_spared) {
        body.health -= blow.damage;
    }
    tracing::debug!(
        tick = env.tick,
        agent = blow.attacker.0,
        "hit {} #{target} for {}",
        body.kind,
        blow.damage
    );
    state.metrics.count_hit(blow);
    state.events.push(env.tick, EventKind::Hit { target, by: blow.attacker }, position, blow.colour);
    if let Some(mind) = state.minds.get_mut(target) {
        mind.take_hit(env, body, blow);
    }
    for seat in state.seats.iter_mut().filter(|seat| seat.ship == target) {
        seat.take_hit(env, blow);
    }
}

pub(crate) fn bury(state: &mut State, env: Env) {
    while let Some(body) = state.bodies.values().iter().find(|body| body.health <= 0.0) {
        tracing::info!(tick = env.tick, agent = body.id.0, "{} destroyed", body.kind);
        state.metrics.kills += u32::from(body.faction == Faction::Enemies);
        state.events.push(env.tick, EventKind::Death(body.id), body.position, body.look.colour);
        state.remove(body.id);
    }
}
