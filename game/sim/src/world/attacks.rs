//! The agents' attacks, and what comes of them.

use super::{State, combat};
use crate::agent::{self, Outlets};
use crate::blow::Strike;
use crate::notes::{Note, What};
use crate::rules::Env;
use rookery_ai::Few;

pub(crate) fn attack(state: &mut State, env: Env) {
    // One pass finds them, so that a crowd of bystanders is not walked through three times.
    let armed =
        state.minds.values().iter().enumerate().filter(|(_, mind)| env.rules.breeds[mind.kind].is_armed);
    let armed = Few::from_iter(armed.map(|(index, _)| index));
    let State { minds, bodies, pawns, projectiles, metrics, events, noises, notes, .. } = state;
    agent::fire(minds, bodies, env, &armed, Outlets { projectiles, metrics, events, noises });

    let bites = agent::cling(minds, bodies, env, &armed, |id| pawns.get(id).is_some(), notes);
    note_who_is_held(state, &armed);
    for bite in &bites {
        state.metrics.count_shot(&bite.blow);
    }
    apply(state, env, bites);

    let rams =
        agent::ram(&mut state.minds, &state.bodies, env, &armed, &mut state.metrics, &mut state.events);
    apply(state, env, rams);
}

fn note_who_is_held(state: &mut State, attackers: &[usize]) {
    for (id, pawn) in state.pawns.iter_mut() {
        let was_held = pawn.is_held;
        pawn.is_held = attackers.iter().any(|index| state.minds.values()[*index].grip.holding() == Some(id));
        if was_held
            && !pawn.is_held
            && let Some(body) = state.bodies.get(id)
        {
            state.notes.push(Note::of(body, What::LetGo));
        }
    }
}

fn apply(state: &mut State, env: Env, strikes: Vec<Strike>) {
    for Strike { target, part, blow } in strikes {
        combat::strike(state, env, target, part, &blow, blow.origin);
    }
}
