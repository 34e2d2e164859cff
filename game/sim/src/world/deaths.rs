//! Takes the dead out of the fight.

use super::{State, giant, physics};
use crate::EventKind;
use crate::notes::{Note, What};
use crate::rules::Env;
use rookery_content::tuning::Model;

pub fn bury(state: &mut State, env: Env) {
    while let Some(body) = state.bodies.values().iter().find(|body| body.health <= 0.0).cloned() {
        tracing::info!(tick = env.tick, agent = body.id.0, "{} destroyed", body.kind);
        state.notes.push(Note::of(&body, What::Died { is_ship: state.is_our_pawn(body.id) }));
        // People do not explode.
        let is_flesh = body.look.model == Model::Person;
        let end =
            if is_flesh { EventKind::Thud { damage: body.max_health } } else { EventKind::Death(body.id) };
        state.events.push(env.tick, end, body.position, body.look.colour);
        if let Some((kind, tally)) = state.minds.get(body.id).map(|mind| (mind.kind, mind.tally)) {
            state.metrics.count_death(tally, body.faction.fights(env.rules.our_side));
            if env.rules.kind(kind).wreck {
                physics::leave_wreck(&mut state.physics(), env, &body, &env.rules.breeds[kind].build);
            }
        }
        giant::let_go(&mut state.physics(), env.scene, &body);
        for mode in state.modes.in_play() {
            mode.bury(state, env, &body);
        }
        state.remove(body.id);
    }
}
