//! What shots do where they end.

use super::{State, combat, scenery};
use crate::EventKind;
use crate::projectiles::{End, Ending};
use crate::rules::Env;

pub(crate) fn advance(state: &mut State, env: Env) {
    let State { projectiles, bodies, metrics, .. } = state;
    let mut endings = projectiles.travel(env, bodies, metrics);
    settle(state, env, &mut endings);
    state.projectiles.endings.0 = endings;
}

fn settle(state: &mut State, env: Env, endings: &mut Vec<Ending>) {
    for ending in endings.drain(..) {
        let Some(load) = state.projectiles.unload(env, &ending) else { continue };
        let (blow, position, mut struck) = (&load.round.blow, ending.position, None);
        match ending.on {
            End::Body(target, part) => {
                combat::strike(state, env, target, part, blow, position);
                struck = Some(target);
            }
            End::Wall { piece } => {
                piece.map(|block| scenery::damage(state, env, block, blow));
                state.events.push(env.tick, EventKind::WallHit, position, blow.colour);
            }
            End::Spent => {}
        }
        if load.splash > 0.0 {
            combat::blast(state, env, blow, position, load.splash, struck);
        }
    }
}
