//! Damage and death.

use super::{State, giant, physics};
use crate::blow::Blow;
use crate::math::in_cone;
use crate::notes::{Note, What};
use crate::player::Pawn;
use crate::rules::Env;
use crate::{EventKind, Id, Outcome};
use glam::Vec3;
use rookery_content::tuning::{Model, Role};

/// The share of a blast's damage that is left at its edge.
const BLAST_EDGE: f32 = 0.5;

pub(crate) fn strike(
    state: &mut State,
    env: Env,
    target: Id,
    part: Option<usize>,
    blow: &Blow,
    position: Vec3,
) {
    let is_ship = state.is_our_pawn(target);
    let Some(body) = state.bodies.get_mut(target) else { return };
    let (mut damage, mut pierce) = (blow.damage, blow.pierce);
    // Another shot of this tick may have broken the part.
    if let Some(index) = part.filter(|index| body.parts[*index].health > 0.0) {
        let part = &mut body.parts[index];
        part.health = (part.health - damage).max(0.0);
        damage *= part.passes;
        pierce = if part.role == Role::WeakPoint { 1.0 } else { pierce };
        if let Some(mind) = state.minds.get_mut(target).filter(|_| part.health == 0.0) {
            tracing::info!(tick = env.tick, agent = target.0, "{} lost its {}", body.kind, part.name);
            state.events.push(env.tick, EventKind::Break, position, body.look.colour);
            state.metrics.parts_broken += 1;
            mind.lose_part(env, body, index);
        }
    }
    if state.pawns.get(target).is_none_or(Pawn::can_be_harmed)
        && !(is_ship && (env.rules.tuning.player.invulnerable || state.outcome == Outcome::Won))
    {
        let absorbed = (damage * (1.0 - pierce)).min(body.armour);
        body.armour -= absorbed;
        body.health -= damage - absorbed;
    }
    tracing::debug!(tick = env.tick, agent = blow.attacker.0, "hit {} #{target} for {damage}", body.kind);
    let is_unseen =
        is_ship && !in_cone(body.facing, env.rules.tuning.player.view.cone, blow.origin - body.position);
    let by_kind = state.metrics.kind_in(blow.tally).to_owned();
    state.notes.push(Note::of(body, What::Hit { by: blow.attacker, by_kind, damage, is_ship, is_unseen }));
    state.metrics.unseen_hits += u32::from(is_unseen);
    state.metrics.count_hit(blow, damage, is_ship);
    state.events.push(env.tick, EventKind::Hit { target, by: blow.attacker }, position, blow.colour);
    // An accident makes no enemy.
    if !blow.faction.fights(body.faction) {
        return;
    }
    if let Some(mind) = state.minds.get_mut(target) {
        mind.take_hit(env, body, blow);
    }
    state.pawns.get_mut(target).into_iter().for_each(|pawn| pawn.take_hit(env, blow, position));
    for seat in state.seats.iter_mut().filter(|seat| seat.pawn == target) {
        seat.take_hit(env, blow);
    }
}

/// Strikes every foe in the open within `radius`, but for the one that the shot itself hit.
pub(crate) fn blast(state: &mut State, env: Env, blow: &Blow, centre: Vec3, radius: f32, spared: Option<Id>) {
    state.events.push(env.tick, EventKind::Blast { radius }, centre, blow.colour);
    let caught = state.bodies.values().iter().filter_map(|body| {
        let depth = (body.position.distance(centre) - body.radius).max(0.0) / radius;
        let is_caught =
            depth <= 1.0 && blow.faction.fights(body.faction) && !body.untouchable && Some(body.id) != spared;
        (is_caught && env.geometry.is_line_clear(centre, body.position)).then_some((
            body.id,
            body.position,
            depth,
        ))
    });
    for (target, position, depth) in Vec::from_iter(caught) {
        let damage = blow.damage * (1.0 - depth * (1.0 - BLAST_EDGE));
        strike(state, env, target, None, &Blow { damage, ..*blow }, position);
    }
}

pub(crate) fn bury(state: &mut State, env: Env) {
    while let Some(body) = state.bodies.values().iter().find(|body| body.health <= 0.0).cloned() {
        tracing::info!(tick = env.tick, agent = body.id.0, "{} destroyed", body.kind);
        state.notes.push(Note::of(&body, What::Died { is_ship: state.is_our_pawn(body.id) }));
        // People do not explode.
        let is_flesh = body.look.model == Model::Person;
        let end =
            if is_flesh { EventKind::Thud { damage: body.max_health } } else { EventKind::Death(body.id) };
        state.events.push(env.tick, end, body.position, body.look.colour);
        if let Some((kind, tally)) = state.minds.get(body.id).map(|mind| (mind.kind, mind.tally)) {
            state.metrics.count_death(tally, body.faction.fights(env.rules.our_side));
            if env.rules.kind(kind).wreck {
                physics::leave_wreck(state, env, &body, &env.rules.breeds[kind].build);
            }
        }
        giant::let_go(state, env, &body);
        state.modes.in_play().for_each(|mode| mode.bury(state, env, &body));
        state.remove(body.id);
    }
}
