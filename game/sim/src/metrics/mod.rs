//! What a fight measures about itself.

mod declared;
mod trees;

pub use declared::{Catalog, Metric, NODE_STEM, Scale, Side, is_of_a_node};
pub use trees::TreeTallies;

use crate::TICK_RATE;
use crate::blow::Blow;
use rookery_ai::eqs::Decision;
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

#[derive(Clone, Default)]
pub struct Metrics {
    /// One row for each kind that has been in the fight.
    pub kinds: Vec<(String, Tally)>,
    pub player: Tally,
    pub kills: u32,
    pub stuck: u32,
    pub links_used: u32,
    pub spotted: u32,
    pub alerts: u32,
    pub alerts_stopped: u32,
    pub bodies_found: u32,
    /// By the signal's name.
    pub signals: BTreeMap<std::sync::Arc<str>, u32>,
    pub trees: TreeTallies,
    pub parts_broken: u32,
    pub warnings: u32,
    pub unseen_hits: u32,
    pub damage_taken: f64,
    /// By the query's name.
    pub queries: BTreeMap<String, QueryTally>,
    pub projectile_peak: usize,
    pub attackers: usize,
    pub attacker_peak: usize,
}

#[derive(Clone, Default)]
pub struct QueryTally {
    pub runs: u32,
    pub empty: u32,
    pub rays: u64,
    pub cells: u64,
}

#[derive(Clone, Default)]
pub struct Tally {
    pub shots: u32,
    pub hits: u32,
    pub deaths: u32,
    pub blind_shots: u32,
    pub thrown: u32,
    pub lines: u32,
    pub summoned: u32,
    pub healed: f64,
    pub damage: f64,
    pub attacking_ticks: u64,
    pub unseen_ticks: u64,
    pub exposure_samples: u64,
    pub exposed_samples: u64,
    pub distance_sum: f64,
    pub flying_ticks: u64,
    pub speed_sum: f64,
}

impl Metrics {
    pub fn row_of(&mut self, kind: &str) -> usize {
        self.kinds.iter().position(|(name, _)| name == kind).unwrap_or_else(|| {
            self.kinds.push((kind.to_owned(), Tally::default()));
            self.kinds.len() - 1
        })
    }

    pub fn tally(&mut self, row: Option<usize>) -> &mut Tally {
        row.map_or(&mut self.player, |row| &mut self.kinds[row].1)
    }

    pub fn count_shot(&mut self, blow: &Blow) {
        self.tally(blow.tally).shots += 1;
    }

    pub fn count_hit(&mut self, blow: &Blow, damage: f32, is_on_a_ship: bool) {
        self.damage_taken += if is_on_a_ship { f64::from(damage) } else { 0.0 };
        // A hazard's blow is nobody's.
        if blow.faction != crate::Faction::NOBODY {
            let tally = self.tally(blow.tally);
            tally.hits += 1;
            tally.damage += f64::from(damage);
        }
    }

    pub fn count_death(&mut self, row: usize, was_an_enemy: bool) {
        self.kinds[row].1.deaths += 1;
        self.kills += u32::from(was_an_enemy);
    }

    pub fn kind_in(&self, row: Option<usize>) -> &str {
        row.map_or(rookery_content::tuning::SHIP_KIND, |row| &self.kinds[row].0)
    }

    pub fn deaths_of(&self, kind: &str) -> u32 {
        self.kinds.iter().find(|(name, _)| name == kind).map_or(0, |(_, tally)| tally.deaths)
    }

    pub fn query_cells(&self) -> u64 {
        self.queries.values().map(|tally| tally.cells).sum()
    }

    pub fn count_query(&mut self, decision: &Decision) {
        let tally = match self.queries.get_mut(&decision.plan.name) {
            Some(tally) => tally,
            None => self.queries.entry(decision.plan.name.clone()).or_default(),
        };
        tally.runs += 1;
        tally.empty += u32::from(decision.winner.is_none());
        tally.rays += u64::from(decision.cost.rays);
        tally.cells += u64::from(decision.cost.cells);
    }
}
