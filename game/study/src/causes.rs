//! Which of the changed tunables cause a difference. Each is tried alone on A, and taken back alone from B.

use crate::plan::{Design, Plan};
use crate::report::{Chart, Report, Row, figure};
use crate::stats::{Estimate, Moments, RISK, Values};
use crate::store::Store;
use crate::tally::{self, Tally};
use anyhow::ensure;
use indexmap::IndexMap;
use rookery_content::overlay::Change;
use rookery_host::HEADLESS_BOT;
use rookery_sim::metrics::Scale;
use serde_json::{Value, json};

/// With more changes, those of one section are taken together.
const MOST_FACTORS: usize = 32;
/// With more, a change is only said to interact with the rest.
const MOST_PAIRED: usize = 5;
/// So many metrics are explained in words. The rest are in the report's page.
const TOLD: usize = 3;
const A: usize = 0;
const B: usize = 1;

/// The changes, in groups that can each be made or left alone.
fn factors(a: &Design, b: &Design) -> Vec<(String, Vec<Change>)> {
    let changes = a.stack.changes_to(&b.stack);
    let grouped = |depth: usize| {
        let mut groups = IndexMap::<String, Vec<Change>>::new();
        for change in &changes {
            let section = Vec::from_iter(change.path.split('.').take(depth)).join(".");
            groups.entry(section).or_default().push(change.clone());
        }
        groups
    };
    let groups =
        (1..=40).rev().map(grouped).find(|groups| groups.len() <= MOST_FACTORS).unwrap_or_else(|| grouped(1));
    let stands_alone = |changes: &[Change]| with(a, changes).is_some() && without(b, changes).is_some();
    let (mut free, tied): (Vec<_>, Vec<_>) =
        groups.into_iter().partition(|(_, changes)| stands_alone(changes));
    // A new kind and the spawn that names it are one change.
    free.extend(
        tied.into_iter()
            .reduce(|(names, all), (name, one)| (format!("{names} + {name}"), [all, one].concat())),
    );
    free
}

fn with(design: &Design, changes: &[Change]) -> Option<Design> {
    Some(Design { stack: design.stack.with_changes(changes).ok()?, ..design.clone() })
}

fn without(design: &Design, changes: &[Change]) -> Option<Design> {
    with(design, &Vec::from_iter(changes.iter().map(Change::reversed)))
}

fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    (0..count)
        .flat_map(|second| (0..second).map(move |first| (first, second)))
        .filter(move |_| count <= MOST_PAIRED)
}

/// The cells that [`explain`] reads, after A and B.
pub fn add_cells(plan: &mut Plan, a: &Design, b: &Design) -> anyhow::Result<()> {
    let factors = factors(a, b);
    ensure!(!factors.is_empty(), "the two have the same tuning, so there is nothing to explain");
    plan.factors = factors.iter().map(|(name, _)| name.clone()).collect();
    // With one, A and B are all that there is. With two, taking one from B is adding the other to A.
    let alone = factors
        .iter()
        .filter(|_| factors.len() > 1)
        .map(|(name, changes)| (format!("A with {name}"), with(a, changes)));
    let less = factors.iter().map(|(name, changes)| (format!("B without {name}"), without(b, changes)));
    let both = pairs(factors.len()).map(|(first, second)| {
        let [(one, these), (other, those)] = [first, second].map(|index| &factors[index]);
        (format!("A with {one} and {other}"), with(a, &[&these[..], those].concat()))
    });
    for (label, design) in alone.chain(less.chain(both).filter(|_| factors.len() > 2)) {
        let design = design
            .ok_or_else(|| anyhow::anyhow!("{label} is no valid tuning; compare fewer changes at once"))?;
        plan.add([("preset".into(), json!(label))].into(), &design, HEADLESS_BOT)?;
    }
    Plan::require_room(plan.cells.len() as u64, plan.seeds)
}

/// Cells, each with its weight in a sum.
type Contrast = Vec<(usize, f64)>;

/// Where each cell of a plan with this many factors is.
struct Layout(usize);

impl Layout {
    fn alone(&self, factor: usize) -> usize {
        if self.0 == 1 { B } else { 2 + factor }
    }

    fn less(&self, factor: usize) -> usize {
        match self.0 {
            1 => A,
            2 => self.alone(1 - factor),
            count => 2 + count + factor,
        }
    }

    /// The mean of what it does on A and what it does on the rest of B.
    fn effect(&self, factor: usize) -> Contrast {
        vec![(self.alone(factor), 0.5), (A, -0.5), (B, 0.5), (self.less(factor), -0.5)]
    }

    /// What they do together, past the sum of what they do apart.
    fn interactions(&self) -> Vec<(Vec<usize>, Contrast)> {
        let of_a_pair = |(index, (first, second))| {
            let both = if self.0 == 2 { B } else { 2 + self.0 * 2 + index };
            (
                vec![first, second],
                vec![(both, 1.0), (self.alone(first), -1.0), (self.alone(second), -1.0), (A, 1.0)],
            )
        };
        let with_the_rest = |factor| {
            (vec![factor], vec![(B, 1.0), (self.less(factor), -1.0), (self.alone(factor), -1.0), (A, 1.0)])
        };
        let singles = (0..self.0).filter(|_| self.0 > MOST_PAIRED).map(with_the_rest);
        pairs(self.0).enumerate().map(of_a_pair).chain(singles).collect()
    }
}

/// `whole` is the difference that is being shared out.
fn estimate(sum: &Moments, whole: f64, risk: f64) -> Estimate {
    if !sum.is_always_zero() {
        return sum.estimate(Values::Paired(Scale::Amount), risk);
    }
    // A seed that was not played might have shown as much as the whole difference.
    let unit = sum.estimate(Values::Paired(Scale::Count), risk);
    Estimate { low: unit.low.map(|it| it * whole.abs()), high: unit.high.map(|it| it * whole.abs()), ..unit }
}

/// `metrics` are those to explain, each with its difference.
pub fn explain(report: &mut Report, store: &Store, metrics: &[(String, f64)]) -> anyhow::Result<()> {
    let factors = &store.plan.factors;
    let layout = Layout(factors.len());
    let tallies = Tally::all(store)?;
    let names = Vec::from_iter(metrics.iter().map(|it| it.0.clone()));
    let contrast = |weights: &[(usize, f64)]| tally::contrast(store, &tallies, weights, &names);
    let effects = (0..factors.len())
        .map(|factor| contrast(&layout.effect(factor)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    let joint = layout
        .interactions()
        .into_iter()
        .map(|(of, weights)| Ok((of, contrast(&weights)?)))
        .collect::<anyhow::Result<Vec<_>>>()?;
    report.json["causes"] = json!({});
    report.json["interactions"] = json!({});
    for (index, (metric, whole)) in metrics.iter().enumerate() {
        let mut causes = Vec::from_iter(
            factors
                .iter()
                .zip(&effects)
                .map(|(path, sums)| (path, estimate(&sums[index], *whole, RISK / factors.len() as f64))),
        );
        causes.sort_by(|a, b| b.1.mean.abs().total_cmp(&a.1.mean.abs()));
        let together = joint.iter().map(|(of, sums)| {
            (
                Vec::from_iter(of.iter().map(|it| &*factors[*it])),
                estimate(&sums[index], *whole, RISK / joint.len() as f64),
            )
        });
        let together = Vec::from_iter(together.filter(|(_, effect)| effect.is_clear()));
        report.json["causes"][metric] = causes
            .iter()
            .map(|(path, effect)| json!({"path": path, "effect": effect, "clear": effect.is_clear()}))
            .collect();
        report.json["interactions"][metric] = Value::from_iter(
            together.iter().map(|(paths, effect)| json!({"paths": paths, "effect": effect})),
        );

        let joined = |paths: &[&str]| format!("{} × {}", paths[0], paths.get(1).unwrap_or(&"the rest"));
        let row =
            |label: String, effect: Estimate| Row { is_marked: effect.is_clear(), ..Row::new(label, effect) };
        let has_an_effect = |path: &String| {
            factors.iter().zip(&effects).any(|(it, sums)| it == path && !sums[index].is_always_zero())
        };
        let rows = causes
            .iter()
            .filter(|it| has_an_effect(it.0))
            .map(|(path, effect)| row(rookery_content::text::short_path(path), *effect));
        let rows = rows.chain(
            together
                .iter()
                .map(|(paths, effect)| Row { note: joined(paths), ..row("together".into(), *effect) }),
        );
        let is_headline = index < TOLD;
        report
            .charts
            .push(Chart { is_headline, ..Chart::new(format!("what changes {metric}"), "tunable", rows) });
        let clear = causes
            .iter()
            .filter(|it| it.1.is_clear())
            .map(|(path, effect)| format!("{path} ({})", signed(effect.mean)));
        let clear =
            clear.chain(together.iter().map(|(paths, effect)| {
                format!("{} past their sum ({})", joined(paths), signed(effect.mean))
            }));
        let told = clear.reduce(|all, one| format!("{all}, {one}")).unwrap_or("no one change clearly".into());
        report
            .findings
            .extend(is_headline.then(|| format!("{metric} ({}) comes from {told}.", signed(*whole))));
    }
    let idle = factors.iter().zip(&effects).filter(|(_, sums)| sums.iter().all(Moments::is_always_zero));
    let idle = Vec::from_iter(idle.map(|(path, _)| path.as_str()));
    if !idle.is_empty() {
        report.findings.push(format!("These made no difference on any seed: {}.", idle.join(", ")));
    }
    if metrics.len() > TOLD {
        report.findings.push(
            "The report has the causes of the other metrics, and --metric chooses those that are told here."
                .into(),
        );
    }
    Ok(())
}

fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, figure(value))
}
