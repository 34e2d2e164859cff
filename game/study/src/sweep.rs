//! Every combination of some values, on the same seeds.

use crate::fight::Bench;
use crate::plan::{Batch, Design, Plan, Question, USUAL_SECONDS};
use crate::report::{Chart, Report, Row};
use crate::store::Store;
use crate::tally::{self, Tally};
use crate::vary::{Axis, require_distinct};
use anyhow::Context;
use indexmap::IndexMap;
use rookery_host::HEADLESS_BOT;
use serde_json::json;

pub const HEADLINES: [&str; 3] = ["won", "seconds", "damage.taken"];

#[derive(clap::Args, Clone, Debug)]
pub struct Sweep {
    /// A tunable, `bot`, `preset` or `spawn`, with values A,B,C or a range FROM..TO:STEP; repeat it
    #[arg(long, value_name = "PATH=VALUES", value_parser = Axis::parse)]
    vary: Vec<Axis>,
    #[command(flatten)]
    batch: Batch,
}

impl Sweep {
    pub fn run(&self, design: &Design, bench: &Bench) -> anyhow::Result<Report> {
        let Batch { seeds, seconds, metrics, .. } = self.batch.clone();
        let cells =
            self.vary.iter().fold(1, |cells: u64, axis| cells.saturating_mul(axis.values.len() as u64));
        Plan::require_room(cells, seeds)?;
        require_distinct(&self.vary, &design.stack)?;
        let mut plan = Plan::new(Question::Sweep, design, seeds, seconds.unwrap_or(USUAL_SECONDS), metrics);
        for cell in 0..cells as usize {
            let mut rest = cell;
            let mut values = IndexMap::new();
            for axis in self.vary.iter().rev() {
                values.shift_insert(0, axis.path.clone(), axis.values[rest % axis.values.len()].clone());

                rest /= axis.values.len();
            }
            let mut in_turn = values.clone().sorted_by(|a, _, b, _| Axis::turn(a).cmp(&Axis::turn(b)));
            let varied = in_turn
                .try_fold(design.clone(), |design, (path, value)| design.with(&path, &value))
                .context("--vary")?;
            plan.add(values, &varied, HEADLESS_BOT)?;
        }
        crate::conduct::carry_out(plan, &self.batch, bench)
    }
}

pub fn report(store: &Store) -> anyhow::Result<Report> {
    let plan = &store.plan;
    let tallies = Tally::all(store)?;
    let mut metrics = tally::metrics(&tallies, &plan.metrics)?;
    let shown =
        if plan.metrics.is_empty() { HEADLINES.map(String::from).into() } else { plan.metrics.clone() };
    metrics.sort_by_key(|name| shown.iter().position(|it| it == name).unwrap_or(usize::MAX));
    let heading = Vec::from_iter(plan.cells[0].values.keys().cloned()).join(", ");
    let charts = metrics.iter().map(|metric| {
        let rows = plan.cells.iter().zip(&tallies).enumerate().filter_map(|(index, (cell, tally))| {
            Some(Row::new(cell.label(), tally.estimate(metric)?).of(store, index, metric))
        });
        Chart { is_headline: shown.contains(metric), ..Chart::new(metric, &heading, rows) }
    });
    let cells = plan.cells.iter().zip(&tallies).map(|(cell, tally)| {
        let metrics = IndexMap::<_, _>::from_iter(tally.names().map(|name| (name, tally.estimate(name))));
        json!({"values": cell.values, "runs": tally.runs, "metrics": metrics})
    });
    let mut report = Report::of("Sweep", store, &tallies, json!({"cells": Vec::from_iter(cells)}));
    report.charts = charts.collect();
    report.method =
        "Intervals are 95%: Wilson's for won and lost, and Student's, stretched for skew, for the rest."
            .into();
    Ok(report)
}
