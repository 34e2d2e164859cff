//! The order of a tick, and what each system is given of the state.

use super::{
    Combatants, State, arrivals, attacks, crashes, deaths, impacts, judging, pawns, sampling, seats, tumbling,
};
use crate::agent::{self, Committed};
use crate::director::tokens;
use crate::rules::Env;

type System = fn(&mut State, Env);

/// Once blocks have moved and paths have landed. Only those that call on the modes keep the whole state.
pub const IN_ORDER: [(&str, System); 22] = [
    ("reports", super::reports::follow),
    ("signals", super::signalling::deliver),
    ("director", arrivals::direct),
    ("bots", seats::pilot),
    ("seats", work_the_pawns),
    ("modes", play_modes),
    ("light", |state, env| state.lights.shine(env, &mut state.bodies)),
    ("squads", organise),
    ("perception", perceive),
    ("trees", think),
    ("deeds", super::deeds::carry_out),
    ("traffic", |state, env| crashes::drive(&mut state.physics(), env)),
    ("movement", travel),
    ("doors", super::doors::answer),
    ("loose bodies", |state, env| tumbling::tumble(&mut state.physics(), env)),
    ("tokens", deal_tokens),
    ("attacks", attack),
    ("projectiles", move_the_shots),
    ("deaths", deaths::bury),
    ("warnings", watch),
    ("outcome", judging::judge),
    ("metrics", sample),
];

fn play_modes(state: &mut State, env: Env) {
    for mode in state.modes.in_play() {
        mode.work(state, env);
    }
}

fn work_the_pawns(state: &mut State, env: Env) {
    let (mut world, shots) = state.physics_and_shots();
    pawns::fly_and_fire(&mut world, shots, env);
}

fn attack(state: &mut State, env: Env) {
    let launches = !state.outside.fires;
    let State {
        bodies,
        pawns,
        minds,
        seats,
        events,
        notes,
        metrics,
        outcome,
        projectiles,
        grenades,
        noises,
        ..
    } = state;
    let mut fighters = Combatants { bodies, pawns, minds, seats, events, notes, metrics, outcome };
    attacks::attack(&mut fighters, (projectiles, grenades, launches), noises, env);
}

fn move_the_shots(state: &mut State, env: Env) {
    let (mut world, shots) = state.physics_and_shots();
    impacts::advance(&mut world, shots, env);
}

fn organise(state: &mut State, env: Env) {
    state.squads.muster(env, &state.minds, &state.bodies);
    for (id, told) in agent::reports(&state.minds, &env, &state.known()) {
        state.bodies.get_mut(id).into_iter().for_each(|body| body.told.clone_from(&told));
    }
    let casts = state.squads.casts(&env, &state.known(), &state.minds);
    state.squads.recast(casts);
}

fn perceive(state: &mut State, env: Env) {
    let (deciders, known) = state.deciders();
    agent::perceive(deciders.minds, env, &known, deciders.perceived);
    drop(known);
    state.noises.clear();
}

fn think(state: &mut State, env: Env) {
    let (deciders, known) = state.deciders();
    agent::decide(deciders.minds, env, &known, &mut deciders.perceived.metrics.trees, deciders.outbox);
    drop(known);
    let State { minds, bodies, paths, squads, metrics, traffic, outbox, .. } = state;
    agent::commit(minds, env, Committed { bodies, paths, squads, metrics, traffic }, &mut outbox.0);
}

fn travel(State { minds, bodies, traffic, flow, paths, metrics, .. }: &mut State, env: Env) {
    agent::travel(minds, bodies, env, traffic, &mut flow.0, paths, metrics);
}

fn deal_tokens(State { minds, bodies, pawns, director, .. }: &mut State, env: Env) {
    let is_ours = |id| pawns.get(id).is_some_and(|pawn| pawn.is_ours);
    tokens::deal(minds, bodies, env, &mut director.pacing, is_ours);
}

fn watch(State { minds, bodies, traffic, metrics, notes, troubled, .. }: &mut State, env: Env) {
    agent::watch(minds, bodies, env, traffic, metrics, notes, &mut troubled.0);
}

fn sample(state: &mut State, env: Env) {
    let player = state.player();
    let State { metrics, minds, bodies, projectiles, .. } = state;
    metrics.projectile_peak = metrics.projectile_peak.max(projectiles.count());
    sampling::sample(metrics, minds, bodies, env, player);
}
