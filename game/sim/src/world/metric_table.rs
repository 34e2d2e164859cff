//! Declares metrics together with how they are read.

use super::Behaviours;
use crate::World;
use crate::metrics::{Metric, NODE_STEM, Reading, Readings, Scale, Side};

/// Visits each thing that a table measures, with its name.
type Subjects<T> = Box<dyn Fn(&World, &mut dyn FnMut(&str, &T)) + Send + Sync>;
type Read<T> = Box<dyn Fn(&T, &World) -> Reading + Send + Sync>;
pub(super) type ReadAll = Box<dyn Fn(&World, &mut Readings) + Send + Sync>;

/// Metrics that are all read from a `T`.
pub struct MetricTable<T> {
    subjects: Subjects<T>,
    rows: Vec<(Metric, Read<T>)>,
}

impl<T: 'static> MetricTable<T> {
    /// While there is no subject, there are no readings.
    pub fn of(subject: impl Fn(&World) -> Option<&T> + Send + Sync + 'static) -> Self {
        Self::of_each(move |world, visit| {
            if let Some(subject) = subject(world) {
                visit("", subject);
            }
        })
    }

    /// Of a mode's state, while that mode is on.
    pub fn of_the_mode() -> Self {
        Self::of(|world| world.state.modes.get::<T>())
    }

    /// For families: each subject's name takes the place of the last part of each metric's.
    pub fn of_each(subjects: impl Fn(&World, &mut dyn FnMut(&str, &T)) + Send + Sync + 'static) -> Self {
        Self { subjects: Box::new(subjects), rows: Vec::new() }
    }

    /// A count that only grows.
    pub fn total(
        self,
        name: &str,
        favours: Side,
        meaning: &'static str,
        read: impl Fn(&T, &World) -> u32 + Send + Sync + 'static,
    ) -> Self {
        let metric = Metric::new(name, Scale::Count, favours, meaning);
        self.with(metric, Box::new(move |subject, world| Reading::Total(read(subject, world).into())))
    }

    /// How many there are now.
    pub fn count(
        self,
        name: &str,
        favours: Side,
        meaning: &'static str,
        read: impl Fn(&T, &World) -> usize + Send + Sync + 'static,
    ) -> Self {
        let metric = Metric::new(name, Scale::Count, favours, meaning);
        self.with(metric, Box::new(move |subject, world| Reading::Level(read(subject, world) as f64)))
    }

    /// How much there is now.
    pub fn level(
        self,
        name: &str,
        favours: Side,
        meaning: &'static str,
        read: impl Fn(&T, &World) -> f32 + Send + Sync + 'static,
    ) -> Self {
        self.amount(name, favours, meaning, move |subject, world| Reading::Level(read(subject, world).into()))
    }

    /// A sum or a mean.
    pub fn amount(
        self,
        name: &str,
        favours: Side,
        meaning: &'static str,
        read: impl Fn(&T, &World) -> Reading + Send + Sync + 'static,
    ) -> Self {
        self.with(Metric::new(name, Scale::Amount, favours, meaning), Box::new(read))
    }

    /// Shows the last metric to a player at the end of a game.
    pub fn shown_as(mut self, label: &str) -> Self {
        if let Some((metric, _)) = self.rows.last_mut() {
            metric.label = Some(label.into());
        }
        self
    }

    fn with(mut self, metric: Metric, read: Read<T>) -> Self {
        self.rows.push((metric, read));
        self
    }

    pub(super) fn split(self) -> (Vec<Metric>, ReadAll) {
        let metrics = self.rows.iter().map(|(metric, _)| metric.clone()).collect();
        let read_all = move |world: &World, readings: &mut Readings| {
            (self.subjects)(world, &mut |name, subject| {
                for (metric, read) in &self.rows {
                    let key =
                        metric.stem().map_or_else(|| metric.name.clone(), |stem| [stem, ".", name].concat());
                    readings.insert(key, read(subject, world));
                }
            });
        };
        (metrics, Box::new(read_all))
    }
}

impl World {
    pub fn metrics(&self) -> Readings {
        let mut readings = self.metrics_of_the_fight();
        readings.extend(
            self.state.metrics.trees.shares(&self.rules, |tree, node, _| [NODE_STEM, tree, node].join(".")),
        );
        readings
    }

    /// All but the nodes'. Where two have one name, the one that was registered later is read.
    pub fn metrics_of_the_fight(&self) -> Readings {
        let mut readings = Readings::new();
        for read_all in &Behaviours::of(self.rules.tuning.vocabulary).readers {
            read_all(self, &mut readings);
        }
        readings
    }

    /// Whether more of a metric is better for the player of this fight.
    pub fn is_more_better(&self, metric: &str) -> bool {
        let rules = &self.rules;
        let is_the_invader = rules.our_side != rules.players;
        let is_a_foe = || {
            let kind = rules.tuning.enemies.get_index_of(metric.rsplit('.').next().unwrap_or_default());
            kind.map_or(!is_the_invader, |kind| rules.breeds[kind].build.faction.fights(rules.our_side))
        };
        let declared = Behaviours::of(rules.tuning.vocabulary).metrics.named(metric);
        match declared.map_or(Side::Opposition, |metric| metric.favours) {
            Side::Player => true,
            Side::Opposition => false,
            Side::ItsKind => !is_a_foe(),
            Side::ItsKindsFoes => is_a_foe(),
            Side::Defenders => !is_the_invader,
            Side::Invader => is_the_invader,
        }
    }
}
