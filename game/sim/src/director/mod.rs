//! Runs the encounter: its own spawns, waves, reinforcements, attack tokens and outcome.

pub(crate) mod outcome;
pub(crate) mod placement;
pub(crate) mod roster;
pub(crate) mod tokens;
mod triggers;

use crate::math::stream;
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::world::State;
use crate::{EventKind, Outcome, enemy};
use glam::Vec3;
use rand::Rng;
use rookery_content::declare::Colour;
use rookery_content::tuning::{MAX_ENEMIES, Spawn};
use std::collections::{BTreeSet, VecDeque};

/// After this long with nowhere out of sight, an arrival comes wherever it can.
const PATIENCE_SECONDS: f32 = 8.0;
const ARRIVALS_PER_TICK: usize = 4;

#[derive(Clone, Default)]
pub struct Director {
    pub waves_sent: usize,
    /// Those sent, less the last while it is still being fought.
    pub waves_beaten: usize,
    wave_called_at: Option<u64>,
    waiting: VecDeque<Arrival>,
    reinforcements: u32,
    reinforced_at: u64,
    arrivals: u32,
    triggered: BTreeSet<String>,
    pub pacing: tokens::Pacing,
}

#[derive(Clone)]
struct Arrival {
    kind: String,
    at: Option<Vec3>,
    sent_at: u64,
}

impl Director {
    /// A saved game always has a wave left to fight.
    pub fn begin_after(&mut self, waves: usize, env: Env) {
        self.waves_sent = waves.min(env.rules.tuning.encounter.waves.len().saturating_sub(1));
        self.waves_beaten = self.waves_sent;
    }

    /// Once the next wave has been called.
    pub fn seconds_to_wave(&self, env: Env) -> Option<f32> {
        let (_, wave) = env.rules.tuning.encounter.waves.get_index(self.waves_sent)?;
        Some(wave.delay - env.since(self.wave_called_at?))
    }

    pub fn arrivals_waiting(&self) -> usize {
        self.waiting.len()
    }

    fn send(&mut self, spawns: &[Spawn], tick: u64) {
        for spawn in spawns {
            let arrival = Arrival { kind: spawn.kind.clone(), at: spawn.at, sent_at: tick };
            self.waiting.extend(std::iter::repeat_n(arrival, spawn.count as usize));
        }
    }

    fn has_reserve(&self, env: Env) -> bool {
        let density = &env.rules.tuning.encounter.density;
        density.least > 0 && self.reinforcements < density.reserve
    }

    /// Whether nothing more will come.
    fn is_spent(&self, env: Env) -> bool {
        self.waiting.is_empty()
            && self.waves_sent >= env.rules.tuning.encounter.waves.len()
            && !self.has_reserve(env)
    }

    fn will_send(&self, env: Env, kind: &str) -> bool {
        let mut to_come =
            env.rules.tuning.encounter.waves.values().skip(self.waves_sent).flat_map(|wave| &wave.spawns);
        self.waiting.iter().any(|arrival| arrival.kind == kind)
            || to_come.any(|spawn| spawn.kind == kind && spawn.count > 0)
    }

    /// Drops arrivals that nothing in the tuning would send any more.
    pub fn retune(&mut self, env: Env) {
        let encounter = &env.rules.tuning.encounter;
        let sent = || encounter.later().map(|spawn| &spawn.kind);
        self.waiting
            .retain(|arrival| sent().chain(encounter.density.mix.keys()).any(|kind| *kind == arrival.kind));
        self.waves_sent = self.waves_sent.min(encounter.waves.len());
    }
}

pub(crate) fn direct(state: &mut State, env: Env) {
    triggers::watch(state, env);
    if state.outcome != Outcome::Running || state.director.is_spent(env) {
        return;
    }
    let present = outcome::enemies_alive(state) + state.director.waiting.len() as u32;
    call_wave(state, env, present);
    reinforce(state, env, present);
    for _ in 0..ARRIVALS_PER_TICK.min(state.director.waiting.len()) {
        admit(state, env);
    }
}

fn call_wave(state: &mut State, env: Env, present: u32) {
    let director = &mut state.director;
    let Some((name, wave)) = env.rules.tuning.encounter.waves.get_index(director.waves_sent) else { return };
    if present <= wave.when_left {
        director.wave_called_at.get_or_insert(env.tick);
        director.waves_beaten = director.waves_sent;
    }
    if director.wave_called_at.take_if(|called| env.has_passed(*called, wave.delay)).is_some() {
        director.waves_sent += 1;
        tracing::info!(tick = env.tick, "wave {} ({name}) arrives", director.waves_sent);
        director.send(&wave.spawns, env.tick);
        state.events.push(env.tick, EventKind::Wave, Vec3::ZERO, Colour([u8::MAX; 3]));
    }
}

fn reinforce(state: &mut State, env: Env, present: u32) {
    let (director, density) = (&mut state.director, &env.rules.tuning.encounter.density);
    if present >= density.least
        || !director.has_reserve(env)
        || !env.has_passed(director.reinforced_at, density.interval)
    {
        return;
    }
    let mut lot = stream(state.seed, "/density", director.reinforcements).random::<f32>()
        * density.mix.values().sum::<f32>();
    let likely = || density.mix.iter().filter(|(_, weight)| **weight > 0.0);
    let drawn = likely().find(|(_, weight)| {
        lot -= **weight;
        lot < 0.0
    });
    if let Some((kind, _)) = drawn.or(likely().next()) {
        director.waiting.push_back(Arrival { kind: kind.clone(), at: None, sent_at: env.tick });
        (director.reinforcements, director.reinforced_at) = (director.reinforcements + 1, env.tick);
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
        None if !env.has_passed(arrival.sent_at, PATIENCE_SECONDS) => {
            placement::unseen(state, env, build, &mut random)
        }
        at => Some(placement::anywhere(state, env, build, at, &mut random)),
    };
    let Some(place) = place else { return state.director.waiting.push_back(arrival) };
    let id = enemy::spawn(state, env, kind, place, stream(state.seed, "/director", state.director.arrivals));
    state.director.arrivals += 1;
    state.notes.extend(state.bodies.get(id).map(|body| Note::of(body, What::Arrived)));
    let ships = state
        .ship_bodies()
        .filter(|ship| env.rules.tuning.director.tips_off && build.faction.fights(ship.faction));
    let closest =
        ships.map(|ship| (ship.id, ship.position)).min_by_key(|(_, at)| at.distance_squared(place).to_bits());
    if let Some(((ship, position), mind)) = closest.zip(state.minds.get_mut(id)) {
        mind.tell(env, ship, position);
    }
}
