//! Brings each route what the path queue and a changing level have for it.

use super::State;
use rookery_ai::Scene;
use rookery_ai::paths::{Route, Workers};

pub fn land(state: &mut State, scene: Scene, workers: &mut Workers) {
    let State { paths, minds, seats, .. } = state;
    paths.land(scene, workers, |agent, outcome| {
        if let Some(reason) = outcome.failure {
            tracing::debug!(tick = scene.tick, agent = agent.0, "no path: {reason}");
        }
        let route = match minds.get_mut(agent) {
            Some(mind) => Some(&mut mind.route),
            None => seats.iter_mut().filter(|seat| seat.pawn == agent).find_map(|seat| seat.route_mut()),
        };
        if let Some(route) = route {
            route.land(outcome, scene.tick);
        }
    });
}

/// Makes each agent whose path a changed block has cut look for another.
pub fn drop_blocked(state: &mut State, scene: Scene) {
    for (id, mind) in state.minds.iter_mut() {
        if let Some(body) = state.bodies.get(id) {
            mind.route.check(scene, body, &mut state.paths);
        }
    }
}

/// Drops every path and request, because the geometry that they were made for is gone.
pub fn forget_all(state: &mut State) {
    state.paths.cancel_all();
    let pilots = state.seats.iter_mut().filter_map(|seat| seat.route_mut());
    for route in state.minds.values_mut().iter_mut().map(|mind| &mut mind.route).chain(pilots) {
        *route = Route::default();
    }
}
