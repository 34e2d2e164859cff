//! Sums up runs, in memory that does not grow with their number.

use crate::fight::Run;
use crate::stats::{Estimate, Moments, RISK, Values};
use crate::store::Store;
use anyhow::ensure;
use rookery_content::text::choices;
use rookery_sim::Outcome;
use std::collections::BTreeMap;

const MOST_PANICS_TOLD: usize = 20;

/// One cell's runs.
#[derive(Default)]
pub struct Tally {
    /// Less those that panicked.
    pub runs: u64,
    pub unfinished: u64,
    counts: BTreeMap<String, Moments>,
    averages: BTreeMap<String, Moments>,
    pub panicked: u64,
    /// The first few, each with its run and its seed.
    pub panics: Vec<(u64, u64, String)>,
}

impl Tally {
    pub fn of(store: &Store, cell: usize) -> anyhow::Result<Self> {
        let mut tally = Self::default();
        for run in store.plan.runs_of(cell).filter(|run| store.has(*run)) {
            tally.add(store.run(run)?);
        }
        Ok(tally)
    }

    pub fn all(store: &Store) -> anyhow::Result<Vec<Self>> {
        (0..store.plan.cells.len()).map(|cell| Self::of(store, cell)).collect()
    }

    pub fn add(&mut self, run: Run) {
        if let Some(cause) = run.panic {
            self.panicked += 1;
            return self
                .panics
                .extend((self.panics.len() < MOST_PANICS_TOLD).then_some((run.run, run.seed, cause)));
        }
        self.runs += 1;
        self.unfinished += u64::from(run.outcome == Outcome::Running);
        for (values, sums) in [(run.counts, &mut self.counts), (run.averages, &mut self.averages)] {
            for (name, value) in values {
                sums.entry(name).or_default().add(value);
            }
        }
    }

    pub fn names(&self) -> impl Iterator<Item = &str> + Clone {
        self.counts.keys().chain(self.averages.keys()).map(String::as_str)
    }

    pub fn estimate(&self, metric: &str) -> Option<Estimate> {
        let moments =
            self.counts.get(metric).map(|it| it.padded(self.runs)).or(self.averages.get(metric).copied())?;
        Some(moments.estimate(Values::Plain(rookery_modes::metrics().scale_of(metric)), RISK))
    }
}

/// A count that a run lacks is zero. An average that it never sampled has no value, and nor has a run
/// that panicked.
pub fn value(tallies: &[Tally], run: &Run, metric: &str) -> Option<f64> {
    let is_an_average = || tallies.iter().any(|tally| tally.averages.contains_key(metric));
    run.value(metric).or_else(|| (run.panic.is_none() && !is_an_average()).then_some(0.0))
}

/// Every metric that any run has, in order, with only the `wanted` among the nodes'. It is an error if a `wanted` one is not among them.
pub fn metrics(tallies: &[Tally], wanted: &[String]) -> anyhow::Result<Vec<String>> {
    let all = std::collections::BTreeSet::from_iter(tallies.iter().flat_map(Tally::names));
    for name in wanted.iter().filter(|_| !all.is_empty()) {
        ensure!(
            all.contains(name.as_str()),
            "no run has the metric `{name}`; {}",
            choices(name, all.iter().copied())
        );
    }
    Ok(all
        .into_iter()
        .map(String::from)
        .filter(|name| !rookery_sim::metrics::is_of_a_node(name) || wanted.contains(name))
        .collect())
}

/// For each metric, a weighted sum of cells, taken seed by seed. A seed counts only where every one of
/// the cells has a value.
pub fn contrast(
    store: &Store,
    tallies: &[Tally],
    weights: &[(usize, f64)],
    metrics: &[String],
) -> anyhow::Result<Vec<Moments>> {
    let mut sums = vec![Moments::default(); metrics.len()];
    for index in 0..store.plan.seeds {
        let runs = weights
            .iter()
            .map(|(cell, weight)| Ok((store.run(store.plan.runs_of(*cell).start + index)?, *weight)));
        let runs = runs.collect::<anyhow::Result<Vec<_>>>()?;
        for (metric, sum) in metrics.iter().zip(&mut sums) {
            let terms = runs.iter().map(|(run, weight)| Some(value(tallies, run, metric)? * weight));
            if let Some(value) = terms.sum::<Option<f64>>() {
                sum.add(value);
            }
        }
    }
    Ok(sums)
}
