//! Carries out what agents have ordered for one another and for the world.

use super::{State, arrivals, combat};
use crate::agent::{Deed, LOG, last_act};
use crate::blow::Blow;
use crate::body::Body;
use crate::director::occupancy::Neighbours;
use crate::director::placement;
use crate::math::stream;
use crate::rules::Env;
use crate::{EventKind, Id};
use glam::Vec3;
use rookery_ai::perception::Noise;
use rookery_content::tuning::MAX_ENEMIES;

pub fn carry_out(state: &mut State, env: Env) {
    wear_off(state, env);
    let mut deeds = std::mem::take(&mut state.outbox.0.deeds);
    for (id, deed) in deeds.drain(..) {
        carry_one_out(state, env, id, deed);
    }
    state.outbox.0.deeds = deeds;
}

fn wear_off(State { changed, minds, bodies, .. }: &mut State, env: Env) {
    changed.retain(|id| {
        let Some((mind, body)) = minds.get_mut(*id).zip(bodies.get_mut(*id)) else { return false };
        mind.wear_off(env.rules, body, env.tick);
        mind.changes.is_some()
    });
}

/// Those of one who has just died.
pub fn carry_out_the_last(state: &mut State, env: Env, id: Id) -> Option<()> {
    let (deciders, known) = state.deciders();
    let tallies = &mut deciders.perceived.metrics.trees;
    let deeds = last_act(deciders.minds.get_mut(id)?, known.bodies.get(id)?, &env, &known, tallies);
    drop(known);
    for deed in deeds {
        carry_one_out(state, env, id, deed);
    }
    Some(())
}

fn carry_one_out(state: &mut State, env: Env, id: Id, deed: Deed) -> Option<()> {
    let State { minds, bodies, squads, metrics, signals, events, changed, .. } = state;
    let mind = minds.get_mut(id)?;
    let tally = metrics.tally(Some(mind.tally));
    match deed {
        Deed::Summon { kind, count, at } => (0..count).try_for_each(|_| summon(state, env, id, kind, at))?,
        Deed::Heal { who, amount, mends_armour } => {
            let body = bodies.get_mut(who)?;
            let health = amount.min(body.max_health - body.health);
            let armour = (amount - health).min(body.max_armour - body.armour) * f32::from(mends_armour);
            body.health += health;
            body.armour += armour;
            tally.healed += f64::from(health + armour);
        }
        Deed::Shield { who, amount, until } => {
            let body = bodies.get_mut(who)?;
            body.shield = (amount.max(body.shield_at(env.tick)), until.max(body.shield.1));
        }
        Deed::Change { who, tweaks, until } => {
            let mind = minds.get_mut(who)?;
            changed.extend(mind.changes.is_none().then_some(who));
            mind.change(env.rules, bodies.get_mut(who)?, tweaks, until);
        }
        Deed::Blast { damage, radius, is_friendly } => {
            let body = bodies.get(id)?;
            let blow = Blow::by(body, Some(mind.tally), damage);
            let centre = body.position;
            metrics.count_shot(&blow);
            state.noises.push(Noise::of(body, 1.0));
            let is_liable =
                |other: &Body| other.id != id && (is_friendly || blow.faction.fights(other.faction));
            combat::blast_those(&mut state.combatants(), env, &blow, (centre, radius), is_liable);
        }
        Deed::Die => bodies.get_mut(id)?.health = 0.0,
        Deed::Signal(sending) => signals.on_their_way.push(sending),
        Deed::Say { line, until } => {
            let body = bodies.get(id)?;
            if mind.saying(env.tick) != Some(&line) {
                tracing::info!(target: LOG, tick = env.tick, agent = id.0, "{} says: {line}", body.kind);
                events.push_minor(env.tick, EventKind::Say(id), body.eye(), body.look.colour);
                tally.lines += 1;
            }
            mind.said = Some((line, until));
        }
        Deed::NoteValue { slot, value, adds } => {
            let old = &mut squads.get_mut(mind.squad?)?.board.values[slot];
            *old = if adds { (*old + value).clamp(f32::MIN, f32::MAX) } else { value };
        }
        Deed::NoteMark { slot, mark } => squads.get_mut(mind.squad?)?.board.marks[slot] = mark,
    }
    Some(())
}

/// `None` once the fight is full.
fn summon(state: &mut State, env: Env, by: Id, kind: usize, at: Vec3) -> Option<()> {
    (state.minds.values().len() < MAX_ENEMIES as usize).then_some(())?;
    let build = &env.rules.breeds[kind].build;
    let mut random = stream(state.seed, "/summons", state.director.arrivals);
    state.director.arrivals += 1;
    // Clear of whoever stands there, and of their parts.
    let taken = state.bodies.values().iter().filter(|body| body.position.distance(at) < body.extent());
    let clearance = taken.map(|body| body.extent() + build.radius * 1.5).fold(0.0, f32::max);
    let way = crate::math::in_unit_ball(&mut random).with_y(0.0).normalize_or(Vec3::X);
    let beside =
        env.geometry.slide(env.nearest_room(at, build.radius), way * clearance, build.radius, 1.0).position;
    let place =
        placement::anywhere(Neighbours::all(state.bodies.values()), env, build, Some(beside), &mut random);
    let child = arrivals::spawn(state, env, kind, place, random);
    state.events.push(env.tick, EventKind::Summoned, place, build.look.colour);
    let parent = state.minds.get_mut(by)?;
    parent.brood.push(child);
    state.metrics.tally(Some(parent.tally)).summoned += 1;
    if let Some(belief) = parent
        .focus
        .filter(|it| state.bodies.get(it.target).is_some_and(|it| build.faction.fights(it.faction)))
    {
        state.minds.get_mut(child)?.tell(env, belief.target, belief.position);
        state.bodies.get_mut(child)?.facing = (belief.position - place).normalize_or(Vec3::Z);
    }
    Some(())
}
