//! Citizens get on and off ferries, and anyone who seeks shelter goes into a bunker.

use super::City;
use super::actions::{Board, Shelter};
use super::tuning::{self, Refuge};
use rookery_sim::body::Body;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{EventKind, Id, ticks};

/// Those on the ground whose trees are running the action `A`.
fn wishing<A: 'static>(state: &State) -> impl Iterator<Item = &Body> {
    let ids = state.minds.iter().filter(|(_, mind)| mind.intent.wish_of::<A>().is_some()).map(|(id, _)| id);
    ids.filter_map(|id| state.bodies.get(id)).filter(|body| !body.is_loose)
}

pub(super) fn carry(state: &mut State, env: Env, city: &mut City) {
    let tuning = tuning::of(env);
    let is_ready = |body: &&Body| {
        body.seats > 0
            && !body.is_loose
            && env.is_turn_of(body.id, ticks(tuning.ferry.interval))
            && body.velocity.length() < tuning.ferry.speed
    };
    for id in Vec::from_iter(state.bodies.values().iter().filter(is_ready).map(|body| body.id)) {
        exchange(state, env, city, id);
    }
}

fn exchange(state: &mut State, env: Env, city: &mut City, id: Id) -> Option<()> {
    let tuning = tuning::of(env);
    let ferry = state.bodies.get(id)?;
    let at = ferry.position;
    let colour = ferry.look.colour;
    let is_safe = tuning
        .sites_that_are(Refuge::SafeZone)
        .any(|site| site.holds(at) && (at.y - site.at.y).abs() <= tuning.ferry.reach);
    if is_safe && ferry.passengers > 0 {
        state.bodies.get_mut(id)?.passengers -= 1;
        city.saved += 1;
        city.aboard = city.aboard.saturating_sub(1);
        tracing::info!(tick = env.tick, agent = id.0, "set a citizen down in safety");
        state.events.push(env.tick, EventKind::Gain, at, colour);
    } else if ferry.passengers < ferry.seats {
        let in_reach = wishing::<Board>(state).filter(|body| {
            body.position.distance(at) <= tuning.ferry.reach && env.geometry.is_line_clear(body.position, at)
        });
        let citizen = in_reach.min_by_key(|body| body.position.distance_squared(at).to_bits())?;
        let (citizen, from) = (citizen.id, citizen.position);
        tracing::info!(tick = env.tick, agent = citizen.0, "boarded #{id}");
        state.remove(citizen);
        state.bodies.get_mut(id)?.passengers += 1;
        city.afoot = city.afoot.saturating_sub(1);
        city.aboard += 1;
        state.events.push(env.tick, EventKind::Gain, from, colour);
    }
    Some(())
}

pub(super) fn shelter(state: &mut State, env: Env, city: &mut City) {
    let is_there =
        |body: &&Body| tuning::of(env).sites_that_are(Refuge::Bunker).any(|site| site.holds(body.position));
    for id in Vec::from_iter(wishing::<Shelter>(state).filter(is_there).map(|body| body.id)) {
        let is_a_citizen = state.minds.get(id).is_some_and(|mind| city.citizen_kinds[mind.kind]);
        *if is_a_citizen { &mut city.saved } else { &mut city.sheltered } += 1;
        tracing::debug!(tick = env.tick, agent = id.0, "reached a bunker");
        state.remove(id);
    }
}

pub(super) fn count(state: &State, env: Env, city: &mut City) {
    city.afoot = state.minds.values().iter().filter(|mind| city.citizen_kinds[mind.kind]).count() as u32;
    city.aboard = state.bodies.values().iter().map(|body| body.passengers).sum();
    let waiting = Vec::from_iter(wishing::<Board>(state));
    let sites = tuning::of(env).sites_that_are(Refuge::Rendezvous);
    city.waiting =
        sites.map(|site| waiting.iter().filter(|body| site.holds(body.position)).count() as u32).collect();
}
