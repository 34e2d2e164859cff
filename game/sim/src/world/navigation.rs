//! Brings each route what the path queue and a changing level have for it.

use super::State;
use crate::rules::Env;
use rookery_ai::paths::{Route, Workers};

pub(crate) fn land(state: &mut State, env: Env, workers: &mut Workers) {
    let State { paths, minds, seats, .. } = state;
    paths.land(env.scene, workers, |agent, points| {
        if let Err(reason) = &points {
            tracing::debug!(tick = env.tick, agent = agent.0, "no path: {reason}");
        }
        let route = match minds.get_mut(agent) {
            Some(mind) => Some(&mut mind.route),
            None => seats.iter_mut().filter(|seat| seat.pawn == agent).find_map(|seat| seat.route_mut()),
        };
        if let Some(route) = route {
            route.land(points);
        }
    });
}

/// Makes each agent whose path a changed block has cut look for another.
pub(crate) fn drop_blocked(state: &mut State, env: Env) {
    for (id, mind) in state.minds.iter_mut() {
        if let Some(body) = state.bodies.get(id) {
            mind.route.check(env.scene, body, &mut state.paths);
        }
    }
}

/// Drops every path and request, because the geometry that they were made for is gone.
pub(crate) fn forget_all(state: &mut State) {
    state.paths.cancel_all();
    let pilots = state.seats.iter_mut().filter_map(|seat| seat.route_mut());
    for route in state.minds.values_mut().iter_mut().map(|mind| &mut mind.route).chain(pilots) {
        *route = Route::default();
    }
}
