//! What a study found, in one form that the terminal, the console, tables and the web page all show.

pub mod csv;
pub(crate) mod html;
mod maps;
mod text;

use crate::open::Fights;
use crate::stats::Estimate;
use crate::store::Store;
use crate::tally::Tally;
use anyhow::Context;
use rookery_content::files::whole::{write_text, write_whole};
use rookery_content::text::count;
use serde_json::{Value, json};
use std::path::PathBuf;

#[derive(Clone, Debug, Default)]
pub struct Report {
    pub title: String,
    /// The answer, in words.
    pub findings: Vec<String>,
    pub charts: Vec<Chart>,
    pub(crate) matrix: Option<Matrix>,
    pub method: String,
    /// About this time of running it, and so in no file.
    pub asides: Vec<String>,
    pub json: Value,
    /// False where a run panicked, a claim failed or a target was missed.
    pub holds: bool,
    pub folder: Option<PathBuf>,
}

#[derive(Clone, Debug)]
pub struct Chart {
    pub title: String,
    /// What its rows' labels are.
    pub heading: String,
    pub rows: Vec<Row>,
    /// Shown without being asked for.
    pub is_headline: bool,
    /// False where its rows are in different units.
    pub has_one_scale: bool,
}

#[derive(Clone, Debug)]
pub struct Row {
    pub label: String,
    pub estimate: Estimate,
    pub note: String,
    pub is_marked: bool,
    /// Where it is wanted.
    pub band: Option<[f64; 2]>,
    pub fights: Option<Fights>,
}

#[derive(Clone, Debug)]
pub struct Matrix {
    pub names: Vec<String>,
    pub cells: Vec<Vec<Option<Estimate>>>,
}

/// To about three figures.
pub fn figure(value: f64) -> String {
    let places = if value == 0.0 || !value.is_finite() {
        0
    } else {
        (2.0 - value.abs().log10().floor()).clamp(0.0, 4.0) as usize
    };
    let text = format!("{:.places$}", value + 0.0);
    let text = if places > 0 { text.trim_end_matches('0').trim_end_matches('.') } else { &text };
    if text == "-0" { "0" } else { text }.to_owned()
}

impl Estimate {
    fn interval(&self) -> String {
        match (self.low, self.high) {
            (Some(low), Some(high)) => format!("{} to {}", figure(low), figure(high)),
            (Some(low), None) => format!("{} or more", figure(low)),
            _ if self.runs > 1 => "always 0".into(),
            _ => "too few runs".into(),
        }
    }

    fn ends(&self) -> [f64; 2] {
        [self.low, self.high].map(|end| end.unwrap_or(self.mean))
    }
}

impl Row {
    pub(crate) fn new(label: impl Into<String>, estimate: Estimate) -> Self {
        Self {
            label: label.into(),
            estimate,
            note: String::new(),
            is_marked: false,
            band: None,
            fights: None,
        }
    }

    pub(crate) fn of(self, store: &Store, cell: usize, metric: &str) -> Self {
        Self {
            fights: Some(Fights { folder: store.folder.clone(), cell: Some(cell), metric: metric.into() }),
            ..self
        }
    }
}

impl Chart {
    pub fn new(title: impl Into<String>, heading: &str, rows: impl IntoIterator<Item = Row>) -> Self {
        Self {
            title: title.into(),
            heading: heading.into(),
            rows: rows.into_iter().collect(),
            is_headline: true,
            has_one_scale: true,
        }
    }

    /// The ends of a row's axis, which always has zero on it.
    fn scale(&self, row: &Row) -> [f64; 2] {
        let rows = if self.has_one_scale { &self.rows[..] } else { std::slice::from_ref(row) };
        let points =
            rows.iter().flat_map(|row| row.estimate.ends().into_iter().chain(row.band.into_iter().flatten()));
        let [low, high] = points
            .filter(|it| it.is_finite())
            .fold([0.0; 2], |[low, high], point| [point.min(low), point.max(high)]);
        match (self.has_one_scale || row.band.is_some(), high.max(-low)) {
            (_, 0.0) if !self.has_one_scale && row.band.is_none() => [-1.0, 1.0],
            (_, 0.0) => [0.0, 1.0],
            (true, _) => [low, high * if self.has_one_scale { 1.0 } else { 1.2 }],
            (false, reach) => [-reach, reach],
        }
    }
}

impl Report {
    pub(crate) fn new(title: &str) -> Self {
        Self { title: title.into(), holds: true, ..Self::default() }
    }

    /// With what every study says of its runs, and then the fields of `more`.
    pub(crate) fn of(what: &str, store: &Store, tallies: &[Tally], more: Value) -> Self {
        let plan = &store.plan;
        let first = store.plan.cells[0].first_seed;
        let bots =
            Vec::from_iter(indexmap::IndexSet::<_>::from_iter(plan.cells.iter().map(|cell| &*cell.bot)))
                .join(", ");
        let seconds = rookery_sim::seconds(plan.ticks);
        let mut report = Self::new(&format!(
            "{what} on {}, flown by {bots}: {} from {first}, up to {seconds} s",
            plan.level.title(),
            count(plan.seeds as usize, "seed")
        ));
        let panics = Vec::from_iter(
            plan.cells
                .iter()
                .zip(tallies)
                .flat_map(|(cell, tally)| tally.panics.iter().map(move |panic| (cell, panic))),
        );
        let sum = |of: fn(&Tally) -> u64| tallies.iter().map(of).sum::<u64>();
        let panicked = sum(|tally| tally.panicked);
        let unfinished = sum(|tally| tally.unfinished);
        if panicked > 0 {
            report.holds = false;
            report.findings.push(format!("{} panicked, and left out:", count(panicked as usize, "run")));
            report.findings.extend(panics.iter().take(20).map(|(cell, (run, seed, cause))| {
                format!("  run {run} ({}, seed {seed}): {cause}", cell.label())
            }));
        }
        if (1..sum(|tally| tally.runs)).contains(&unfinished)
            && plan.question != crate::plan::Question::Synergy
        {
            report.findings.push(format!(
                "{} reached {seconds} s, neither won nor lost.",
                count(unfinished as usize, "fight")
            ));
        }
        let panics = panics.iter().map(|(cell, (run, seed, cause))| json!({"run": run, "seed": seed, "values": cell.values, "cause": cause}));
        report.json = json!({"level": plan.level.title(), "seed": first, "seeds": plan.seeds, "seconds": seconds, "panics": Vec::from_iter(panics)});
        for (key, value) in more.as_object().into_iter().flatten() {
            report.json[key] = value.clone();
        }
        report
    }

    pub(crate) fn write(&mut self, folder: PathBuf, store: Option<&Store>) -> anyhow::Result<()> {
        let maps = store.map(maps::of).transpose()?.unwrap_or_default();
        let write = || {
            store.iter().try_for_each(|store| {
                write_whole(&folder.join("runs.csv"), |file| {
                    csv::runs(store, file).map_err(std::io::Error::other)
                })
            })?;
            write_text(&folder.join("results.csv"), &csv::results(self, store))?;
            write_text(&folder.join("report.html"), &html::page(self, &maps))?;
            write_text(&folder.join("results.json"), &format!("{:#}\n", self.json))
        };
        write().with_context(|| format!("cannot write the report in {}", folder.display()))?;
        self.folder = Some(folder);
        Ok(())
    }
}
