//! What a fight measures about itself.

use crate::combat::Blow;
use crate::math::in_cone;
use crate::perception::Awareness;
use crate::rules::Env;
use crate::world::State;
use crate::{TICK_RATE, World};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A metric's value, in a form that can also be read over any stretch of the fight.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reading {
    /// Only grows. Over a stretch, it is a rate.
    Total(f64),
    /// How things stand now.
    Level(f64),
    /// An average of `count` samples.
    Mean { sum: f64, count: f64 },
}

pub type Readings = BTreeMap<String, Reading>;

impl Reading {
    pub fn value(self) -> f64 {
        match self {
            Self::Total(value) | Self::Level(value) => value,
            Self::Mean { sum, count } => sum / count.max(1.0),
        }
    }

    /// Its value over the `ticks` since `earlier`. `None` for a mean that had no samples.
    pub fn since(self, earlier: Option<Self>, ticks: u64) -> Option<f64> {
        let (before, count_before) = match earlier {
            Some(Self::Total(total)) => (total, 0.0),
            Some(Self::Mean { sum, count }) => (sum, count),
            _ => (0.0, 0.0),
        };
        match self {
            Self::Level(value) => Some(value),
            Self::Total(total) => Some((total - before) * f64::from(TICK_RATE) / ticks.max(1) as f64),
            Self::Mean { sum, count } => {
                (count > count_before).then(|| (sum - before) / (count - count_before))
            }
        }
    }
}

#[derive(Clone, Default, Serialize)]
pub(crate) struct Metrics {
    /// One row for each kind that has been in the fight.
    kinds: Vec<(String, Tally)>,
    player: Tally,
    pub kills: u32,
    pub stuck: u32,
    pub queries: u32,
    pub empty_queries: u32,
    projectile_peak: usize,
}

#[derive(Clone, Default, Serialize)]
struct Tally {
    shots: u32,
    hits: u32,
    damage: f64,
    attacking_ticks: u64,
    unseen_ticks: u64,
    distance_sum: f64,
    flying_ticks: u64,
    speed_sum: f64,
}

impl Metrics {
    pub fn row_of(&mut self, kind: &str) -> usize {
        self.kinds.iter().position(|(name, _)| name == kind).unwrap_or_else(|| {
            self.kinds.push((kind.to_owned(), Tally::default()));
            self.kinds.len() - 1
        })
    }

    fn tally(&mut self, row: Option<usize>) -> &mut Tally {
        row.map_or(&mut self.player, |row| &mut self.kinds[row].1)
    }

    pub fn count_shot(&mut self, blow: &Blow) {
        self.tally(blow.tally).shots += 1;
    }

    pub fn count_hit(&mut self, blow: &Blow) {
        let tally = self.tally(blow.tally);
        tally.hits += 1;
        tally.damage += f64::from(blow.damage);
    }
}

pub(crate) fn sample(state: &mut State, env: Env) {
    let metrics = &mut state.metrics;
    metrics.projectile_peak = metrics.projectile_peak.max(state.projectiles.count());
    let view = &env.rules.tuning.player.view;
    let player = state.bodies.get(state.seats[0].ship);
    for (id, mind) in state.minds.iter() {
        let Some(body) = state.bodies.get(id) else { continue };
        let tally = metrics.tally(Some(mind.tally));
        tally.flying_ticks += 1;
        tally.speed_sum += f64::from(body.velocity.length());
        if let Some(player) = player.filter(|_| mind.awareness == Awareness::Attacking) {
            let offset = body.position - player.position;
            let in_view = offset.length() <= view.range && in_cone(player.facing, view.cone, offset);
            tally.attacking_ticks += 1;
            tally.unseen_ticks += u64::from(!in_view);
            tally.distance_sum += f64::from(offset.length());
        }
    }
}

impl World {
    pub fn metrics(&self) -> Readings {
        let (state, metrics) = (&self.state, &self.state.metrics);
        let total = |count: u32| Reading::Total(f64::from(count));
        let level = |count: usize| Reading::Level(count as f64);
        let minds = state.minds.values();
        let in_state = |awareness| level(minds.iter().filter(|mind| mind.awareness == awareness).count());
        let health = state.bodies.get(state.seats[0].ship).map_or(0.0, |body| body.health);
        let whole_fight = [
            (
                "damage.taken",
                Reading::Total(metrics.kinds.iter().fold(0.0, |sum, (_, tally)| sum + tally.damage)),
            ),
            ("damage.dealt", Reading::Total(metrics.player.damage)),
            ("kills", total(metrics.kills)),
            ("stuck", total(metrics.stuck)),
            ("player.health", Reading::Level(f64::from(health))),
            ("player.shots", total(metrics.player.shots)),
            ("player.hits", total(metrics.player.hits)),
            ("enemies.alive", level(minds.len())),
            ("enemies.patrolling", in_state(Awareness::Patrolling)),
            ("enemies.searching", in_state(Awareness::Searching)),
            ("enemies.attacking", in_state(Awareness::Attacking)),
            ("projectiles.alive", level(state.projectiles.count())),
            ("projectiles.peak", level(metrics.projectile_peak)),
            ("queries.run", total(metrics.queries)),
            ("queries.empty", total(metrics.empty_queries)),
            ("paths.searched", total(state.paths.landed)),
            ("paths.failed", total(state.paths.failed)),
            ("paths.pending", level(state.paths.pending())),
        ];
        let mut readings: Readings = whole_fight.map(|(name, reading)| (name.to_owned(), reading)).into();
        for (kind, tally) in &metrics.kinds {
            let mean = |sum: f64, ticks: u64| Reading::Mean { sum, count: ticks as f64 };
            let per_kind = [
                ("shots", total(tally.shots)),
                ("hits", total(tally.hits)),
                ("damage.by", Reading::Total(tally.damage)),
                ("outside_view", mean(tally.unseen_ticks as f64, tally.attacking_ticks)),
                ("distance", mean(tally.distance_sum, tally.attacking_ticks)),
                ("speed", mean(tally.speed_sum, tally.flying_ticks)),
            ];
            readings.extend(per_kind.map(|(name, reading)| (format!("{name}.{kind}"), reading)));
        }
        readings
    }
}
