//! Damage.

use super::Combatants;
use crate::blow::Blow;
use crate::body::Body;
use crate::math::in_cone;
use crate::notes::{Note, What};
use crate::player::Pawn;
use crate::rules::Env;
use crate::{EventKind, Id, Outcome};
use glam::Vec3;
use rookery_content::tuning::Role;

/// The share of a blast's damage that is left at its edge.
const BLAST_EDGE: f32 = 0.5;

pub fn strike(
    fighters: &mut Combatants,
    env: Env,
    target: Id,
    part: Option<usize>,
    blow: &Blow,
    position: Vec3,
) {
    let is_ship = fighters.is_our_pawn(target);
    let Some(body) = fighters.bodies.get_mut(target) else { return };
    let mut damage = blow.damage;
    let mut pierce = blow.pierce;
    let shielded = damage.min(body.shield_at(env.tick));
    body.shield.0 -= shielded;
    damage -= shielded;
    // Another shot of this tick may have broken the part.
    if let Some(index) = part.filter(|index| body.parts[*index].health > 0.0) {
        let part = &mut body.parts[index];
        part.health = (part.health - damage).max(0.0);
        damage *= part.passes;
        pierce = if part.role == Role::WeakPoint { 1.0 } else { pierce };
        if let Some(mind) = fighters.minds.get_mut(target).filter(|_| part.health == 0.0) {
            tracing::info!(tick = env.tick, agent = target.0, "{} lost its {}", body.kind, part.name);
            fighters.events.push(env.tick, EventKind::Break, position, body.look.colour);
            fighters.metrics.parts_broken += 1;
            mind.lose_part(env, body, index);
        }
    }
    if fighters.pawns.get(target).is_none_or(Pawn::can_be_harmed)
        && !(is_ship && (env.rules.tuning.player.invulnerable || *fighters.outcome == Outcome::Won))
    {
        let absorbed = (damage * (1.0 - pierce)).min(body.armour);
        body.armour -= absorbed;
        body.health -= damage - absorbed;
    }
    tracing::debug!(tick = env.tick, agent = blow.attacker.0, "hit {} #{target} for {damage}", body.kind);
    let is_unseen =
        is_ship && !in_cone(body.facing, env.rules.tuning.player.view.cone, blow.origin - body.position);
    let by_kind = fighters.metrics.kind_in(blow.tally).to_owned();
    fighters.notes.push(Note::of(body, What::Hit { by: blow.attacker, by_kind, damage, is_ship, is_unseen }));
    fighters.metrics.unseen_hits += u32::from(is_unseen);
    fighters.metrics.count_hit(blow, damage, is_ship);
    fighters.events.push(env.tick, EventKind::Hit { target, by: blow.attacker }, position, blow.colour);
    // An accident makes no enemy.
    if !blow.faction.fights(body.faction) {
        return;
    }
    if let Some(mind) = fighters.minds.get_mut(target) {
        mind.take_hit(env, body, blow);
    }
    if let Some(pawn) = fighters.pawns.get_mut(target) {
        pawn.take_hit(env.scene, blow, position);
    }
    for seat in fighters.seats.iter_mut().filter(|seat| seat.pawn == target) {
        seat.take_hit(env, blow);
    }
}

/// Strikes every foe in the open within `radius`, but for the one that the shot itself hit.
pub fn blast(
    fighters: &mut Combatants,
    env: Env,
    blow: &Blow,
    centre: Vec3,
    radius: f32,
    spared: Option<Id>,
) {
    let is_liable = |body: &Body| blow.faction.fights(body.faction) && Some(body.id) != spared;
    blast_those(fighters, env, blow, (centre, radius), is_liable);
}

pub fn blast_those(
    fighters: &mut Combatants,
    env: Env,
    blow: &Blow,
    (centre, radius): (Vec3, f32),
    is_liable: impl Fn(&Body) -> bool,
) {
    fighters.events.push(env.tick, EventKind::Blast { radius }, centre, blow.colour);
    let caught = fighters.bodies.values().iter().filter_map(|body| {
        let depth = body.distance_to(centre).max(0.0) / radius;
        let is_caught = depth <= 1.0 && is_liable(body) && !body.untouchable;
        (is_caught && body.part_in_view(env.geometry, centre).is_some()).then_some((
            body.id,
            body.position,
            depth,
        ))
    });
    for (target, position, depth) in Vec::from_iter(caught) {
        let damage = blow.damage * (1.0 - depth * (1.0 - BLAST_EDGE));
        strike(fighters, env, target, None, &Blow { damage, ..*blow }, position);
    }
}
