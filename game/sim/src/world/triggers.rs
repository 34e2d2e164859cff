//! The encounter's triggers and objectives, and the signals that they await and send.

use super::{State, debug_commands, judging};
use crate::EventKind;
use crate::director::Phase;
use crate::rules::Env;
use glam::Vec3;
use rookery_content::declare::Colour;

pub(super) fn watch(state: &mut State, env: Env) {
    for (name, trigger) in &env.rules.tuning.encounter.triggers {
        if !state.director.triggers.contains_key(name)
            && (trigger.awaits.is_none() || state.signals.heard.has(&trigger.awaits))
        {
            let mut players = state.player_bodies().map(|pawn| pawn.position);
            let place = players.find(|at| trigger.aabb().is_none_or(|aabb| aabb.contains(*at)));
            drop(players);
            state
                .director
                .triggers
                .extend(place.map(|place| (name.clone(), Phase::SetOff { tick: env.tick, place })));
        }
        let Some(phase) = state.director.triggers.get_mut(name) else { continue };
        let Phase::SetOff { tick, place } = *phase else { continue };
        if env.has_passed(tick, trigger.delay) {
            *phase = Phase::Spent;
            tracing::info!(tick = env.tick, "trigger {name} goes off");
            state.director.send(&trigger.spawns, env.tick, None);
            state.signals.send(trigger.sends.as_deref(), place, None);
            if trigger.alarm > 0.0 {
                debug_commands::make_noise(state, env, place, trigger.alarm);
            }
        }
    }
}

pub(super) fn advance_objectives(state: &mut State, env: Env) {
    let Some((name, objective)) =
        env.rules.tuning.encounter.objectives.get_index(state.director.objectives_done)
    else {
        return;
    };
    if objective.reach.as_ref().is_some_and(|volume| judging::is_reached(state, env, volume))
        || objective.destroy.as_ref().is_some_and(|kind| judging::is_wiped_out(state, env, kind))
        || state.signals.heard.has(&objective.awaits)
    {
        tracing::info!(tick = env.tick, "objective {name} is complete");
        let place = state.player_bodies().next().map_or(Vec3::ZERO, |body| body.position);
        state.director.objectives_done += 1;
        state.signals.send(objective.sends.as_deref(), place, None);
        state.events.push(env.tick, EventKind::Smelted, place, Colour([u8::MAX; 3]));
    }
}
