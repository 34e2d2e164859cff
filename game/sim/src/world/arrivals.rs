//! Brings agents into the fight.

use super::{State, arrivals, judging};
use crate::agent::Mind;
use crate::body::Body;
use crate::director::occupancy::Neighbours;
use crate::director::placement;
use crate::math::stream;
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::{Id, Outcome};
use glam::Vec3;
use rand_pcg::Pcg32;
use rookery_content::tuning::{Gait, MAX_ENEMIES};

/// After this long with nowhere out of sight, an arrival comes wherever it can.
const PATIENCE_SECONDS: f32 = 8.0;
const ARRIVALS_PER_TICK: usize = 4;

pub fn direct(state: &mut State, env: Env) {
    super::triggers::watch(state, env);
    super::triggers::advance_objectives(state, env);
    state.director.watch_waves(env, |id| state.bodies.get(id).is_some(), &mut state.signals);
    if state.outcome != Outcome::Running || state.director.is_spent(env.rules) {
        return;
    }
    let present = judging::enemies_alive(state) + state.director.waiting.len() as u32;
    state.director.call_wave(env, present, &state.signals, &mut state.events);
    state.director.reinforce(env, state.seed, present);
    for _ in 0..ARRIVALS_PER_TICK.min(state.director.waiting.len()) {
        admit(state, env);
    }
}

/// Brings in the first arrival if there is a place for it, and otherwise sends it to the back.
fn admit(state: &mut State, env: Env) {
    let Some(arrival) = state.director.waiting.pop_front() else { return };
    let Some(kind) = env.rules.tuning.enemies.get_index_of(&arrival.kind) else { return };
    let build = &env.rules.breeds[kind].build;
    let mut random = stream(state.seed ^ env.tick << 32, "/arrival", state.director.arrivals);
    let place = match arrival.at {
        _ if state.minds.values().len() >= MAX_ENEMIES as usize => None,
        None if !env.has_passed(arrival.sent_at, PATIENCE_SECONDS) => placement::unseen(
            Neighbours::all(state.bodies.values()),
            &Vec::from_iter(state.player_bodies()),
            env,
            build,
            &mut random,
        ),
        at => Some(placement::anywhere(Neighbours::all(state.bodies.values()), env, build, at, &mut random)),
    };
    let Some(place) = place else { return state.director.waiting.push_back(arrival) };
    let id =
        arrivals::spawn(state, env, kind, place, stream(state.seed, "/director", state.director.arrivals));
    state.director.arrivals += 1;
    arrival
        .wave
        .and_then(|wave| state.director.watched.get_mut(&wave))
        .into_iter()
        .for_each(|members| members.push(id));
    state.notes.extend(state.bodies.get(id).map(|body| Note::of(body, What::Arrived)));
    let pawns = state
        .player_bodies()
        .filter(|pawn| env.rules.tuning.director.tips_off && build.faction.fights(pawn.faction));
    let closest =
        pawns.map(|pawn| (pawn.id, pawn.position)).min_by_key(|(_, at)| at.distance_squared(place).to_bits());
    if let Some(((pawn, position), mind)) = closest.zip(state.minds.get_mut(id)) {
        mind.tell(env, pawn, position);
    }
}

/// It faces the level's first start.
pub fn spawn(state: &mut State, env: Env, kind: usize, position: Vec3, random: Pcg32) -> Id {
    let id = state.new_id();
    let (name, _) = env.rules.tuning.enemies.get_index(kind).expect("the caller found this kind");
    tracing::debug!(target: crate::agent::LOG, tick = env.tick, agent = id.0, "{name} spawned at {position:.0}");
    let facing = (env.level.starts[0].at - position).normalize_or(Vec3::Z);
    let mut body = Body::new(id, name, env.rules.breeds[kind].build.clone(), position, facing);
    if body.gait == Gait::Drive {
        state.traffic.enrol(env, state.seed, kind, &mut body);
    }
    let pose = (rookery_ai::eqs::Pose::of(&body), body.heading());
    let mut mind = Mind::new(env, kind, state.metrics.row_of(name), pose, random);
    state.bodies.insert(id, body);
    state.squads.enrol(env.rules, &state.bodies, id, &mut mind);
    state.minds.insert(id, mind);
    id
}
