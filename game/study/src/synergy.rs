//! The harm that two kinds do together, beyond the sum of what each does alone.

use crate::fight::Bench;
use crate::plan::{Batch, Design, Plan, Question};
use crate::report::{Chart, Matrix, Report, Row, figure};
use crate::stats::{RISK, Values};
use crate::store::Store;
use crate::tally::{self, Tally};
use anyhow::{Context, ensure};
use rookery_sim::metrics::Scale;
use serde_json::json;

const HARM: &str = "damage.taken";
/// It never fires, so no kind is judged by how soon it dies.
const TARGET_BOT: &str = "evader";
const SECONDS: f32 = 40.0;

#[derive(clap::Args, Clone, Debug)]
pub struct Synergy {
    /// The kinds to pair; all of them, if none are named
    #[arg(long, value_name = "A,B,C", value_delimiter = ',')]
    kinds: Vec<String>,
    /// How many of each kind are in a fight
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=1000))]
    count: u32,
    #[command(flatten)]
    batch: Batch,
}

fn pairs(kinds: usize) -> impl Iterator<Item = [usize; 2]> {
    (0..kinds).flat_map(move |first| (first + 1..kinds).map(move |second| [first, second]))
}

impl Synergy {
    /// The cells are no enemies, each kind alone, and each pair.
    pub fn run(&self, design: &Design, bench: &Bench) -> anyhow::Result<Report> {
        let Batch { seeds, seconds, metrics, .. } = self.batch.clone();
        let tuning = design.stack.tuning();
        self.kinds.iter().try_for_each(|kind| tuning.require_kind(kind))?;
        let kinds = Vec::from_iter(
            tuning.enemies.keys().filter(|kind| self.kinds.is_empty() || self.kinds.contains(kind)),
        );
        ensure!(
            kinds.len() > 1 && metrics.len() < 2,
            "synergy needs two kinds or more, and takes one --metric"
        );
        let alone = Vec::from_iter(kinds.iter().map(|kind| format!("{kind}={}", self.count)));
        let together = pairs(kinds.len()).map(|[a, b]| format!("{}+{}", alone[a], alone[b]));
        let mixes = Vec::from_iter(["none".to_owned()].into_iter().chain(alone.clone()).chain(together));
        Plan::require_room(mixes.len() as u64, seeds)?;

        // A ship that could die would put a ceiling on the harm.
        let design = design.with("player.invulnerable", &json!(true))?;
        let mut plan = Plan::new(Question::Synergy, &design, seeds, seconds.unwrap_or(SECONDS), metrics);
        for mix in mixes.into_iter().map(|mix| json!(mix)) {
            plan.add([("spawn".into(), mix.clone())].into(), &design.with("spawn", &mix)?, TARGET_BOT)?;
        }
        crate::conduct::carry_out(plan, &self.batch, bench)
    }
}

pub fn report(store: &Store) -> anyhow::Result<Report> {
    let plan = &store.plan;
    let tallies = Tally::all(store)?;
    tally::metrics(&tallies, &plan.metrics)?;
    let metric = plan.metrics.first().cloned().unwrap_or(HARM.into());
    let alone = plan.cells[1..].iter().map(|cell| cell.label()).take_while(|mix| !mix.contains('+'));
    let kinds = Vec::from_iter(alone.map(|mix| mix.split('=').next().unwrap_or_default().to_owned()));
    let mean = |cell: usize| tallies[cell].estimate(&metric).map_or(0.0, |it| it.mean);
    let tested = pairs(kinds.len()).count();
    ensure!(plan.cells.len() == 1 + kinds.len() + tested, "its cases are not those of a synergy study");

    let mut rows = Vec::new();
    let mut listed = Vec::new();
    let mut matrix = Matrix { cells: vec![vec![None; kinds.len()]; kinds.len()], names: kinds.clone() };
    for (cell, [a, b]) in (1 + kinds.len()..).zip(pairs(kinds.len())) {
        let weights = [(cell, 1.0), (1 + a, -1.0), (1 + b, -1.0), (0, 1.0)];
        let sum = tally::contrast(store, &tallies, &weights, std::slice::from_ref(&metric))?
            .pop()
            .context("one metric gives one sum")?;
        // Four rates do not sum to a difference of two.
        let scale = if rookery_modes::metrics().scale_of(&metric) == Scale::Amount {
            Scale::Amount
        } else {
            Scale::Count
        };
        let extra = sum.estimate(Values::Paired(scale), RISK / tested as f64);
        matrix.cells[a][b] = Some(extra);
        matrix.cells[b][a] = Some(extra);
        listed.push(json!({"kinds": [kinds[a], kinds[b]], "alone": [mean(1 + a), mean(1 + b)], "together": mean(cell), "synergy": extra, "clear": extra.is_clear()}));
        let note = format!(
            "{} and {} alone, {} together",
            figure(mean(1 + a)),
            figure(mean(1 + b)),
            figure(mean(cell))
        );
        rows.push(Row {
            note,
            is_marked: extra.is_clear(),
            ..Row::new(format!("{} + {}", kinds[a], kinds[b]), extra).of(store, cell, &metric)
        });
    }
    rows.sort_by(|a, b| b.estimate.mean.total_cmp(&a.estimate.mean));
    listed.sort_by(|a, b| {
        b["synergy"]["mean"]
            .as_f64()
            .unwrap_or_default()
            .total_cmp(&a["synergy"]["mean"].as_f64().unwrap_or_default())
    });

    let mut report =
        Report::of("Synergy", store, &tallies, json!({"metric": metric, "kinds": kinds, "pairs": listed}));
    report.findings.push(match rows.iter().find(|row| row.is_marked && row.estimate.mean > 0.0) {
        Some(best) => format!(
            "The strongest clear synergy is {}, with {} more {metric}.",
            best.label,
            figure(best.estimate.mean)
        ),
        None => "No pair clearly does more together than apart.".into(),
    });
    report.charts.push(Chart::new(format!("{metric} beyond the sum of each alone"), "pair", rows));
    report.matrix = Some(matrix);
    report.method =
        format!("The ship is invulnerable. The intervals hold together at 95%, over the {tested} pairs.");
    Ok(report)
}
