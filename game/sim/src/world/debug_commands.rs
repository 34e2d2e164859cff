//! A designer's hand in the fight: moving a body, freezing it, and making a noise.

use super::State;
use crate::Id;
use crate::director::placement;
use crate::math::Heading;
use crate::rules::Env;
use glam::Vec3;
use rookery_ai::perception::Noise;

/// It lands at the closest place that suits it.
pub fn put(state: &mut State, env: Env, id: Id, to: Vec3, yaw: Option<f32>) {
    let Some(body) = state.bodies.get_mut(id).filter(|_| to.is_finite()) else { return };
    let open = env.nearest_room(to, body.radius);
    let heading =
        yaw.filter(|yaw| yaw.is_finite()).map(|yaw| Heading { yaw: crate::math::wrap(yaw), pitch: 0.0 });
    let mind = state.minds.get_mut(id);
    body.position = mind
        .as_ref()
        .map_or(open, |mind| placement::settle(env.scene, &env.rules.breeds[mind.kind].build, open));
    body.move_to(body.position, Vec3::ZERO);
    state.traffic.leave_the_road(id);
    if let Some(loose) = state.loose.get_mut(id) {
        loose.is_held = false;
        loose.is_resting = false;
    }
    body.facing = heading.map_or(body.facing, Heading::forward);
    if let Some(mind) = mind {
        mind.start_afresh(body, &mut state.paths);
    }
    if let Some(pawn) = state.pawns.get_mut(id) {
        pawn.rig.reset(body);
        pawn.motion.velocity = Vec3::ZERO;
        pawn.motion.hull = heading.unwrap_or(pawn.motion.hull);
    }
    for seat in state.seats.iter_mut().filter(|seat| seat.pawn == id) {
        seat.input.aim = heading.unwrap_or(seat.input.aim);
        if let Some(route) = seat.route_mut() {
            route.clear(body, &mut state.paths);
        }
    }
}

pub fn freeze(state: &mut State, id: Id, is_frozen: bool) {
    let Some(body) = state.bodies.get_mut(id) else { return };
    body.is_frozen = is_frozen;
    body.move_to(body.position, Vec3::ZERO);
    if let Some(mind) = state.minds.get_mut(id) {
        mind.start_afresh(body, &mut state.paths);
    }
    if let Some(pawn) = state.pawns.get_mut(id) {
        pawn.motion.velocity = Vec3::ZERO;
    }
}

/// Those that fight the player take it for the player.
pub fn make_noise(state: &mut State, env: Env, position: Vec3, loudness: f32) {
    if !position.is_finite() {
        return;
    }
    let noise = Noise { source: state.player(), faction: env.rules.players, position, loudness };
    state.noises.push(noise);
    for mode in state.modes.in_play() {
        state.noises.extend(mode.echo(state, env, noise));
    }
}
