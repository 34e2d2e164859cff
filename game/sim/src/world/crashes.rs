//! Moves the cars, and hurts those that meet.

use super::{State, combat, physics};
use crate::Id;
use crate::blow::Blow;
use crate::rules::Env;

pub(crate) fn drive(state: &mut State, env: Env) {
    let State { traffic, bodies, minds, loose, .. } = state;
    let route_of = |id| minds.get(id).map(|mind| &mind.route);
    let is_at_rest = |id| loose.get(id).is_some_and(|loose| loose.is_resting);
    for pair in traffic.drive(env, bodies, route_of, is_at_rest) {
        crash(state, env, pair);
    }
}

fn crash(state: &mut State, env: Env, pair: [Id; 2]) -> Option<()> {
    let [a, b] = [state.bodies.get(pair[0])?, state.bodies.get(pair[1])?];
    let (damage, at) = (
        physics::impact(env, a.mass, b.mass, a.velocity.distance(b.velocity)),
        a.position.midpoint(b.position),
    );
    let blows = [b, a].map(|by| Blow::by(by, state.minds.get(by.id).map(|mind| mind.tally), damage));
    tracing::debug!(tick = env.tick, agent = pair[0].0, "crashed into #{} at {at:.0}", pair[1]);
    for (id, blow) in pair.into_iter().zip(blows).filter(|_| damage > 0.0) {
        combat::strike(state, env, id, None, &blow, at);
        state.traffic.leave_the_road(id);
        physics::thud(state, env, at, damage, blow);
    }
    Some(())
}
