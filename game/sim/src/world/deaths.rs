//! Takes the dead out of the fight.

use super::{State, giant, physics};
use crate::agent::Fallen;
use crate::body::Body;
use crate::interact::{Icon, Prop};
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::{EventKind, ticks};
use glam::Vec3;
use rookery_content::tuning::Model;

const MOST_FALLEN: usize = 64;
/// How high over the floor a lying body shows.
const LYING: f32 = 0.25;

/// What an agent's death leaves and sends.
fn mourn(state: &mut State, env: Env, body: &Body) {
    let Some(mind) = state.minds.get(body.id) else { return };
    let kind = mind.tuning(env.rules);
    state.metrics.alerts_stopped += u32::from(mind.call.is_some());
    state.signals.send(kind.sends_at_death.as_deref(), body.position, None);
    if kind.corpse > 0.0 {
        let floor = env.geometry.floor_below(body.position, f32::MAX).unwrap_or(env.geometry.bounds.min.y);
        let prop = Prop {
            radius: body.height.map_or(body.radius, |height| height / 2.0),
            toward: -body.heading().with_y(0.0).normalize_or(Vec3::X),
            level: f32::from(body.look.model == Model::Person),
            is_known: false,
            ..Prop::new(Icon::Corpse, body.position.with_y(floor + LYING), body.look.colour)
        };
        let killer = mind.assailant().unwrap_or(state.player());
        state.fallen.push(Fallen {
            prop,
            faction: body.faction,
            killer,
            until: env.tick + ticks(kind.corpse),
            is_found: false,
        });
        state.fallen.drain(..state.fallen.len().saturating_sub(MOST_FALLEN));
    }
}

pub fn bury(state: &mut State, env: Env) {
    state.fallen.retain(|fallen| env.tick < fallen.until);
    while let Some(body) = state.bodies.values().iter().find(|body| body.health <= 0.0).cloned() {
        tracing::info!(tick = env.tick, agent = body.id.0, "{} destroyed", body.kind);
        super::deeds::carry_out_the_last(state, env, body.id);
        state.notes.push(Note::of(&body, What::Died { is_ship: state.is_our_pawn(body.id) }));
        // People do not explode.
        let is_flesh = body.look.model == Model::Person;
        let end =
            if is_flesh { EventKind::Thud { damage: body.max_health } } else { EventKind::Death(body.id) };
        state.events.push(env.tick, end, body.position, body.look.colour);
        if let Some((kind, tally)) = state.minds.get(body.id).map(|mind| (mind.kind, mind.tally)) {
            mourn(state, env, &body);
            state.metrics.count_death(tally, body.faction.fights(env.rules.our_side));
            if env.rules.kind(kind).wreck {
                physics::leave_wreck(&mut state.physics(), env.scene, &body);
            }
        }
        giant::let_go(&mut state.physics(), env.scene, &body);
        for mode in state.modes.in_play() {
            mode.bury(state, env, &body);
        }
        state.remove(body.id);
    }
}
