//! Boxes that send enemies or sound an alarm when a ship first enters them.

use super::{State, debug_commands};
use crate::rules::Env;

pub(super) fn watch(state: &mut State, env: Env) {
    for (name, trigger) in &env.rules.tuning.encounter.triggers {
        let is_inside = |at: &glam::Vec3| (*at - trigger.at).abs().cmple(trigger.size / 2.0).all();
        let entered = state.player_bodies().map(|pawn| pawn.position).find(is_inside);
        if let Some(at) = entered.filter(|_| state.director.triggered.insert(name.clone())) {
            tracing::info!(tick = env.tick, "trigger {name} goes off");
            state.director.send(&trigger.spawns, env.tick);
            if trigger.alarm > 0.0 {
                debug_commands::make_noise(state, env, at, trigger.alarm);
            }
        }
    }
}
