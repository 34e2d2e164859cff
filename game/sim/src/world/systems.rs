//! The order of a tick, and what each system is given of the state.

use super::{State, arrivals, attacks, combat, crashes, impacts, judging, pawns, physics, readings, seats};
use crate::agent::{self, Surroundings, Thinking};
use crate::director::tokens;
use crate::rules::Env;

type System = fn(&mut State, Env);

/// Once blocks have moved and paths have landed.
pub const IN_ORDER: [(&str, System); 16] = [
    ("director", arrivals::direct),
    ("bots", seats::pilot),
    ("seats", pawns::fly_and_fire),
    ("modes", play_modes),
    ("perception", perceive),
    ("trees", think),
    ("traffic", crashes::drive),
    ("movement", travel),
    ("loose bodies", physics::tumble),
    ("tokens", deal_tokens),
    ("attacks", attacks::attack),
    ("projectiles", impacts::advance),
    ("deaths", combat::bury),
    ("warnings", watch),
    ("outcome", judging::judge),
    ("metrics", readings::sample),
];

fn play_modes(state: &mut State, env: Env) {
    for mode in state.modes.in_play() {
        mode.work(state, env);
    }
}

fn perceive(State { minds, bodies, noises, notes, .. }: &mut State, env: Env) {
    agent::perceive(minds, bodies, env, noises, notes);
    noises.clear();
}

fn think(
    State { minds, bodies, paths, metrics, traffic, landmarks, ground, claims, .. }: &mut State,
    env: Env,
) {
    let surroundings = Surroundings { landmarks, ground: ground.as_ref(), claims: &mut claims.0 };
    agent::think(minds, env, Thinking { bodies, paths, metrics, traffic, surroundings });
}

fn travel(State { minds, bodies, traffic, crowd, paths, metrics, .. }: &mut State, env: Env) {
    agent::travel(minds, bodies, env, traffic, &mut crowd.0, paths, &mut metrics.stuck);
}

fn deal_tokens(State { minds, bodies, pawns, director, .. }: &mut State, env: Env) {
    let is_ours = |id| pawns.get(id).is_some_and(|pawn| pawn.is_ours);
    tokens::deal(minds, bodies, env, &mut director.pacing, is_ours);
}

fn watch(State { minds, bodies, traffic, metrics, notes, .. }: &mut State, env: Env) {
    agent::watch(minds, bodies, env, traffic, metrics, notes);
}
