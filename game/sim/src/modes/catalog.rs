//! Every metric that a fight can have, whatever its mode.

use crate::metrics::Side::*;
use crate::metrics::{Metric, Scale};
use crate::world::readings;
use crate::{World, traffic};

impl Metric {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        let of_modes = super::ALL.iter().flat_map(|mode| mode.metrics());
        ENDING.iter().chain(readings::METRICS).chain(traffic::METRICS).chain(of_modes)
    }

    /// A whole name comes before one with a `*`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let family = name.rsplit_once('.').map(|(stem, _)| format!("{stem}.*")).unwrap_or_default();
        Self::all()
            .find(|metric| metric.name == name)
            .or_else(|| Self::all().find(|metric| metric.name == family))
    }

    pub fn scale_of(name: &str) -> Scale {
        Self::named(name).map_or(Scale::Amount, |metric| metric.scale)
    }
}

/// A study adds these to each fight's readings.
const ENDING: &[Metric] = &[
    Metric { name: "won", scale: Scale::Rate, favours: Player },
    Metric { name: "lost", scale: Scale::Rate, favours: Opposition },
    Metric::amount("seconds", Opposition),
];

impl World {
    /// Whether more of a metric is better for the player of this fight.
    pub fn is_more_better(&self, metric: &str) -> bool {
        let rules = &self.rules;
        let is_the_invader = rules.our_side != rules.players;
        let is_a_foe = || {
            let kind = rules.tuning.enemies.get_index_of(metric.rsplit('.').next().unwrap_or_default());
            kind.map_or(!is_the_invader, |kind| rules.breeds[kind].build.faction.fights(rules.our_side))
        };
        match Metric::named(metric).map_or(Opposition, |metric| metric.favours) {
            Player => true,
            Opposition => false,
            ItsKind => !is_a_foe(),
            ItsKindsFoes => is_a_foe(),
            Defenders => !is_the_invader,
            Invader => is_the_invader,
        }
    }
}
