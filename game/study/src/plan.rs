//! What a study will play. A plan needs no file, so any machine can play any part of it.

use anyhow::ensure;
use indexmap::IndexMap;
use rookery_content::assets::Assets;
use rookery_content::{Bundle, Problems, Source, Stack};
use rookery_host::Setup;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::PathBuf;

pub const FORMAT_VERSION: u32 = 1;
pub const MOST_CELLS: usize = 1000;
pub const MOST_RUNS: u64 = 1_000_000;
const MOST_SECONDS: f64 = 86_400.0;

/// What is measured: a level and tuning, and who flies.
#[derive(Clone)]
pub struct Design {
    pub stack: Stack,
    /// With none, the study picks.
    pub bot: Option<String>,
    pub first_seed: u64,
}

impl Design {
    pub fn of(setup: &Setup) -> anyhow::Result<Self> {
        let checkpoint = setup.checkpoint(true)?;
        ensure!(
            checkpoint.recording.is_none(),
            "{} is a recording; a study needs a level",
            setup.place.level
        );
        Ok(Self {
            stack: rookery_modes::load(checkpoint.bundle)?,
            bot: checkpoint.settings.bot,
            first_seed: setup.seed,
        })
    }

    pub fn bot_or(&self, usual: &str) -> String {
        self.bot.clone().unwrap_or(usual.into())
    }
}

// The flags of every study that is kept and can be shared out.
#[derive(clap::Args, Clone, Debug, Default)]
pub struct Batch {
    /// How many seeds to play for each case, from --seed on
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = clap::value_parser!(u64).range(1..=MOST_RUNS))]
    pub seeds: u64,
    /// Stop a fight after this much play [default: 600, and 40 for synergy]
    #[arg(long, value_name = "S", value_parser = seconds)]
    pub seconds: Option<f32>,
    /// A metric to show or to test, in place of the usual ones; repeat it
    #[arg(long = "metric", value_name = "NAME", value_delimiter = ',')]
    pub metrics: Vec<String>,
    /// Play only part I of N, counted from 1, for `rookery merge`
    #[arg(long, value_name = "I/N", requires = "out", value_parser = Shard::parse)]
    pub shard: Option<Shard>,
    /// The folder for the runs, tables and report; an unfinished study there goes on
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
}

pub const USUAL_SECONDS: f32 = 600.0;

pub fn seconds(text: &str) -> Result<f32, String> {
    let seconds = text.parse().ok().filter(|seconds| *seconds > 0.0 && *seconds <= MOST_SECONDS as f32);
    seconds.ok_or(format!("give seconds above 0, up to {MOST_SECONDS}"))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shard {
    pub of: u64,
    /// From 1.
    pub number: u64,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub fn parse(text: &str) -> Result<Self, &'static str> {
        let read = text
            .split_once('/')
            .and_then(|(number, of)| Some(Self { number: number.parse().ok()?, of: of.parse().ok()? }));
        read.filter(|it| (1..=it.of).contains(&it.number) && it.of <= 10_000)
            .ok_or("write it as 2/3; shards count from 1, up to 10000")
    }

    pub fn has(self, run: u64) -> bool {
        run % self.of == self.number - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Question {
    Sweep,
    Compare,
    Synergy,
}

/// One case, as the layers over the plan's level.
#[derive(Clone, Serialize, Deserialize)]
pub struct Cell {
    /// What sets it apart from the others.
    pub values: IndexMap<String, Value>,
    pub bot: String,
    pub first_seed: u64,
    presets: Vec<Source>,
    flags: Value,
    edits: Value,
}

impl Cell {
    pub fn label(&self) -> String {
        let words = self.values.values().map(crate::vary::word);
        words.reduce(|all, word| format!("{all}, {word}")).unwrap_or("as it is".into())
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Plan {
    pub version: u32,
    pub rules: u32,
    pub question: Question,
    pub level: Source,
    assets: Assets,
    pub cells: Vec<Cell>,
    pub seeds: u64,
    pub ticks: u64,
    pub metrics: Vec<String>,
    /// The changes whose effects a comparison explains.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub factors: Vec<String>,
}

impl Plan {
    pub fn new(question: Question, design: &Design, seeds: u64, seconds: f32, metrics: Vec<String>) -> Self {
        let level = design.stack.bundle().detached().level;
        let ticks = rookery_sim::ticks(seconds);
        let rules = rookery_sim::RULES_VERSION;
        Self {
            version: FORMAT_VERSION,
            rules,
            question,
            level,
            assets: Assets::default(),
            cells: Vec::new(),
            seeds,
            ticks,
            metrics,
            factors: Vec::new(),
        }
    }

    pub fn add(
        &mut self,
        values: IndexMap<String, Value>,
        design: &Design,
        usual_bot: &str,
    ) -> anyhow::Result<()> {
        let bundle = design.stack.bundle().detached();
        let bot = design.bot_or(usual_bot);
        design.stack.tuning().require_bot(&bot)?;
        ensure!(
            design.first_seed.checked_add(self.seeds).is_some(),
            "the seeds run past the last one; lower --seed"
        );
        self.assets.files.extend(bundle.assets.files);

        self.cells.push(Cell {
            values,
            bot,
            first_seed: design.first_seed,
            presets: bundle.presets,
            flags: bundle.flags,
            edits: bundle.edits,
        });
        Ok(())
    }

    pub fn require_room(cells: u64, seeds: u64) -> anyhow::Result<()> {
        ensure!(
            cells <= MOST_CELLS as u64,
            "that makes {cells} cases, and the limit is {MOST_CELLS}; vary fewer values"
        );
        ensure!(
            cells * seeds <= MOST_RUNS,
            "that makes {} runs, and the limit is {MOST_RUNS}; use fewer seeds",
            cells * seeds
        );
        Ok(())
    }

    pub fn runs(&self) -> u64 {
        self.cells.len() as u64 * self.seeds
    }

    /// Runs are numbered from 0, cell by cell.
    pub fn cell_of(&self, run: u64) -> usize {
        (run / self.seeds) as usize
    }

    pub fn runs_of(&self, cell: usize) -> std::ops::Range<u64> {
        cell as u64 * self.seeds..(cell as u64 + 1) * self.seeds
    }

    pub fn seed_of(&self, run: u64) -> u64 {
        self.cells[self.cell_of(run)].first_seed.wrapping_add(run % self.seeds)
    }

    pub fn stack(&self, cell: usize) -> Result<Stack, Problems> {
        let Cell { presets, flags, edits, .. } = self.cells[cell].clone();
        rookery_modes::load(Bundle {
            level: self.level.clone(),
            assets: self.assets.clone(),
            presets,
            flags,
            edits,
        })
    }

    /// The same for plans that do not differ.
    pub fn key(&self) -> String {
        serde_json::to_string(&Self { metrics: Vec::new(), ..self.clone() }).unwrap_or_default()
    }

    /// The first thing in which two plans' fights differ. Which metrics are shown is not one.
    pub fn difference(&self, other: &Self) -> Option<String> {
        let [own, other] = [self, other].map(|plan| serde_json::to_value(plan).unwrap_or_default());
        let key = own.as_object()?.keys().find(|key| *key != "metrics" && own[*key] != other[*key])?;
        Some(match key.as_str() {
            "cells" => "values, set-up or first seed".into(),
            "ticks" => "--seconds".into(),
            "rules" => "release of Rookery".into(),
            other => other.into(),
        })
    }
}
