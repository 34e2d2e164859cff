//! Paces the encounter: waves, reinforcements, places to arrive at, and attack tokens.

pub(crate) mod occupancy;
pub(crate) mod placement;
pub(crate) mod tokens;

use crate::EventKind;
use crate::Id;
use crate::events::Events;
use crate::math::stream;
use crate::rules::{Env, Rules};
use crate::signals::Signals;
use glam::Vec3;
use rand::Rng;
use rookery_content::declare::Colour;
use rookery_content::tuning::Spawn;
use std::collections::{BTreeMap, VecDeque};

#[derive(Clone, Default)]
pub struct Director {
    pub waves_sent: usize,
    /// Those sent, less the last while it is still being fought.
    pub waves_beaten: usize,
    wave_called_at: Option<u64>,
    pub waiting: VecDeque<Arrival>,
    reinforcements: u32,
    reinforced_at: u64,
    pub arrivals: u32,
    /// By name, once each has been set off.
    pub triggers: BTreeMap<String, Phase>,
    pub objectives_done: usize,
    /// The waves that send a signal when they are beaten, each with those of it who have arrived.
    pub watched: BTreeMap<usize, Vec<Id>>,
    pub pacing: tokens::Pacing,
}

#[derive(Clone, Copy)]
pub enum Phase {
    SetOff { tick: u64, place: Vec3 },
    Spent,
}

#[derive(Clone)]
pub struct Arrival {
    pub kind: String,
    pub at: Option<Vec3>,
    pub sent_at: u64,
    pub wave: Option<usize>,
}

impl Director {
    /// A saved game always has a wave left to fight.
    pub fn begin_after(&mut self, waves: usize, rules: &Rules) {
        self.waves_sent = waves.min(rules.tuning.encounter.waves.len().saturating_sub(1));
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

    pub fn send(&mut self, spawns: &[Spawn], tick: u64, wave: Option<usize>) {
        for spawn in spawns {
            let arrival = Arrival { kind: spawn.kind.clone(), at: spawn.at, sent_at: tick, wave };
            self.waiting.extend(std::iter::repeat_n(arrival, spawn.count as usize));
        }
    }

    fn has_reserve(&self, rules: &Rules) -> bool {
        let density = &rules.tuning.encounter.density;
        density.least > 0 && self.reinforcements < density.reserve
    }

    /// Whether nothing more will come.
    pub fn is_spent(&self, rules: &Rules) -> bool {
        self.waiting.is_empty()
            && self.waves_sent >= rules.tuning.encounter.waves.len()
            && !self.has_reserve(rules)
    }

    pub fn will_send(&self, rules: &Rules, kind: &str) -> bool {
        let mut to_come =
            rules.tuning.encounter.waves.values().skip(self.waves_sent).flat_map(|wave| &wave.spawns);
        self.waiting.iter().any(|arrival| arrival.kind == kind)
            || to_come.any(|spawn| spawn.kind == kind && spawn.count > 0)
    }

    /// Drops arrivals that nothing in the tuning would send any more.
    pub fn retune(&mut self, rules: &Rules) {
        let encounter = &rules.tuning.encounter;
        let sent = || encounter.later().map(|spawn| &spawn.kind);
        self.waiting
            .retain(|arrival| sent().chain(encounter.density.mix.keys()).any(|kind| *kind == arrival.kind));
        self.waves_sent = self.waves_sent.min(encounter.waves.len());
    }
}

impl Director {
    pub fn watch_waves(&mut self, env: Env, is_alive: impl Fn(Id) -> bool, signals: &mut Signals) {
        self.watched.retain(|wave, members| {
            members.retain(|id| is_alive(*id));
            let goes_on =
                !members.is_empty() || self.waiting.iter().any(|arrival| arrival.wave == Some(*wave));
            if let Some((_, wave)) = env.rules.tuning.encounter.waves.get_index(*wave).filter(|_| !goes_on) {
                signals.send(wave.sends.as_deref(), env.geometry.bounds.centre(), None);
            }
            goes_on
        });
    }

    pub fn call_wave(&mut self, env: Env, present: u32, signals: &Signals, events: &mut Events) {
        let Some((name, wave)) = env.rules.tuning.encounter.waves.get_index(self.waves_sent) else { return };
        if wave.awaits.as_ref().map_or(present <= wave.when_left, |_| signals.heard.has(&wave.awaits)) {
            self.wave_called_at.get_or_insert(env.tick);
            self.waves_beaten = self.waves_sent;
        }
        if self.wave_called_at.take_if(|called| env.has_passed(*called, wave.delay)).is_some() {
            self.waves_sent += 1;
            tracing::info!(tick = env.tick, "wave {} ({name}) arrives", self.waves_sent);
            self.send(&wave.spawns, env.tick, Some(self.waves_sent - 1));
            self.watched.extend(wave.sends.as_ref().map(|_| (self.waves_sent - 1, Vec::new())));
            events.push(env.tick, EventKind::Wave, Vec3::ZERO, Colour([u8::MAX; 3]));
        }
    }

    pub fn reinforce(&mut self, env: Env, seed: u64, present: u32) {
        let density = &env.rules.tuning.encounter.density;
        if present >= density.least
            || !self.has_reserve(env.rules)
            || !env.has_passed(self.reinforced_at, density.interval)
        {
            return;
        }
        let mut lot =
            stream(seed, "/density", self.reinforcements).random::<f32>() * density.mix.values().sum::<f32>();
        let likely = || density.mix.iter().filter(|(_, weight)| **weight > 0.0);
        let drawn = likely().find(|(_, weight)| {
            lot -= **weight;
            lot < 0.0
        });
        if let Some((kind, _)) = drawn.or(likely().next()) {
            self.waiting.push_back(Arrival { kind: kind.clone(), at: None, sent_at: env.tick, wave: None });
            self.reinforcements += 1;
            self.reinforced_at = env.tick;
        }
    }
}
