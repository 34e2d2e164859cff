//! Two presets on the same seeds.

use crate::fight::Bench;
use crate::plan::{Batch, Design, Plan, Question, USUAL_SECONDS};
use crate::report::{Chart, Report, Row, figure};
use crate::stats::{Estimate, Moments, RISK, Values};
use crate::store::Store;
use crate::sweep::HEADLINES;
use crate::tally::{self, Tally};
use anyhow::ensure;
use rookery_content::text::count;
use rookery_content::{Bundle, overlay};
use rookery_host::HEADLESS_BOT;
use serde_json::json;

#[derive(clap::Args, Clone, Debug)]
pub struct Compare {
    /// Play B on seeds from this one, and not on A's
    #[arg(long, value_name = "N")]
    seed_b: Option<u64>,
    /// Also say which of the changed tunables cause each difference
    #[arg(long, conflicts_with = "seed_b")]
    explain: bool,
    #[command(flatten)]
    batch: Batch,
}

impl Compare {
    /// With no presets, A is the design without its live edits, and B is with them.
    pub fn run(&self, presets: Option<[&str; 2]>, design: &Design, bench: &Bench) -> anyhow::Result<Report> {
        let Batch { seeds, seconds, metrics, .. } = self.batch.clone();
        Plan::require_room(2, seeds)?;
        let [a, mut b] = match presets {
            Some([a, b]) => [design.with("preset", &json!(a))?, design.with("preset", &json!(b))?],
            None => {
                ensure!(!design.stack.edits().is_empty(), "there are no edits to compare; name two presets");
                let stack =
                    rookery_modes::load(Bundle { edits: overlay::empty(), ..design.stack.bundle().clone() })?;
                [Design { stack, ..design.clone() }, design.clone()]
            }
        };
        b.first_seed = self.seed_b.unwrap_or(b.first_seed);
        let mut plan = Plan::new(Question::Compare, design, seeds, seconds.unwrap_or(USUAL_SECONDS), metrics);
        for (name, design) in presets.unwrap_or(["saved", "edited"]).into_iter().zip([&a, &b]) {
            plan.add([("preset".into(), json!(name))].into(), design, HEADLESS_BOT)?;
        }
        if self.explain {
            crate::causes::add_cells(&mut plan, &a, &b)?;
        }
        crate::conduct::carry_out(plan, &self.batch, bench)
    }
}

/// The risk is shared out among the metrics that ever differ, so that it holds for all of them together.
fn differences(metrics: &[String], sums: &[Moments]) -> (usize, Vec<Estimate>) {
    let tested = sums.iter().filter(|sum| !sum.is_always_zero()).count();
    let risk = RISK / tested.max(1) as f64;
    let estimate = |(name, sum): (&String, &Moments)| {
        sum.estimate(Values::Paired(rookery_modes::metrics().scale_of(name)), risk)
    };
    (tested, metrics.iter().zip(sums).map(estimate).collect())
}

pub fn report(store: &Store) -> anyhow::Result<Report> {
    let plan = &store.plan;
    ensure!(plan.cells.len() >= 2, "a comparison has two cases");
    let tallies = [Tally::of(store, 0)?, Tally::of(store, 1)?];
    let all = tally::metrics(&tallies, &plan.metrics)?;
    let metrics = if plan.metrics.is_empty() { all } else { plan.metrics.clone() };
    let (tested, estimates) =
        differences(&metrics, &tally::contrast(store, &tallies, &[(1, 1.0), (0, -1.0)], &metrics)?);
    let [a, b] = [0, 1].map(|cell| plan.cells[cell].label());

    let mut rows = Vec::new();
    let mut listed = serde_json::Map::new();
    for (metric, difference) in metrics.iter().zip(estimates).filter(|(_, it)| it.runs > 0) {
        let [in_a, in_b] = [0, 1].map(|cell| tallies[cell].estimate(metric).map_or(0.0, |it| it.mean));
        let verdict = match (difference.is_clear(), difference.mean > 0.0) {
            (false, _) => "no clear difference",
            (true, true) => "higher",
            (true, false) => "lower",
        };
        listed.insert(
            metric.clone(),
            json!({"a": in_a, "b": in_b, "difference": difference, "verdict": verdict}),
        );
        let row = Row::new(metric, difference).of(store, 1, metric);
        rows.push(Row {
            note: format!("{} to {}: {verdict}", figure(in_a), figure(in_b)),
            is_marked: difference.is_clear(),
            ..row
        });
    }
    let rank = |row: &Row| HEADLINES.iter().position(|name| *name == row.label).unwrap_or(HEADLINES.len());
    rows.sort_by_key(rank);
    let clear = rows.iter().filter(|row| row.is_marked).count();
    let explained =
        rows.iter().filter(|row| row.is_marked || rank(row) < HEADLINES.len() || !plan.metrics.is_empty());
    let mut explained = Vec::from_iter(explained);
    explained.sort_by_key(|row| !row.is_marked);
    let explained = Vec::from_iter(explained.into_iter().map(|row| (row.label.clone(), row.estimate.mean)));
    let sources = rows
        .iter()
        .filter(|row| row.is_marked)
        .filter_map(|row| Some((row.label.strip_prefix("damage.by.")?, row.estimate.mean)));
    let mut sources = Vec::from_iter(sources);
    sources.sort_by(|a, b| b.1.abs().total_cmp(&a.1.abs()));
    let sources = sources
        .iter()
        .map(|(kind, change)| format!("{kind} {}{}", if *change > 0.0 { "+" } else { "" }, figure(*change)));
    let why = sources
        .reduce(|all, one| format!("{all}, {one}"))
        .map(|all| format!("The kinds whose harm clearly changes: {all}."));
    let (first, others): (Vec<_>, Vec<_>) = rows
        .into_iter()
        .partition(|row| row.is_marked || rank(row) < HEADLINES.len() || !plan.metrics.is_empty());

    let mut report = Report::of(
        "Comparison",
        store,
        &tallies,
        json!({"a": a, "b": b, "different": clear > 0, "tested": tested, "metrics": listed}),
    );
    let chart = |title: String, rows| Chart { has_one_scale: false, ..Chart::new(title, "metric", rows) };
    report.charts.push(chart(format!("{b} less {a}"), first));
    report.charts.extend(
        (!others.is_empty())
            .then(|| Chart { is_headline: false, ..chart("no clear difference".into(), others) }),
    );
    report.findings.push(match clear {
        0 if tested == 0 => format!("No difference at all: {a} and {b} played alike on every seed. A --set or a live edit overrides a preset."),
        0 => format!("No clear difference between {a} and {b}. More seeds{} can show a smaller one.", if tested > 1 { ", or one --metric," } else { "" }),_ => format!("{b} clearly differs from {a} in {clear} of {}.", count(metrics.len(), "metric")),
    });
    report.findings.extend(why);
    if !plan.factors.is_empty() {
        crate::causes::explain(&mut report, store, &explained)?;
    }
    report.method = format!(
        "Differences are taken seed by seed. The intervals hold together at 95%, over the {} with any difference.",
        count(tested, "metric")
    );
    Ok(report)
}
