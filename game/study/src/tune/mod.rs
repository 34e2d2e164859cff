//! `tune`: searches for values that meet targets, and confirms them on seeds that the search never saw.

mod goals;
mod journal;
mod search;

use crate::fight::Bench;
use crate::plan::{self, Design, Plan, Question, Shard, USUAL_SECONDS};
use crate::report::{Chart, Report, Row};
use crate::store::{self, Store};
use crate::tally::{self, Tally};
use crate::vary::word;
use anyhow::ensure;
use goals::{Knob, Target};
use indexmap::{IndexMap, IndexSet};
use journal::Journal;
use rookery_content::files::whole::{back_up, take_turn, unwritable};
use rookery_content::save::{preset_to_replace, save_preset};
use rookery_host::HEADLESS_BOT;
use search::Search;
use serde_json::{Value, json};
use std::cell::Cell;
use std::ops::Range;
use std::path::PathBuf;
use std::sync::atomic::Ordering::Relaxed;

const MOST_KNOBS: usize = 12;
const MOST_CHANGES_SHOWN: usize = 8;
/// As a multiple of the search's seeds.
const CONFIRMING_SEEDS: u64 = 12;

#[derive(clap::Args, Clone, Debug)]
pub struct Tune {
    /// What to reach, such as novice:won=40% or ace:seconds=60..90; repeat it
    #[arg(long = "target", value_name = "BOT:METRIC=VALUE", required = true, value_parser = Target::parse)]
    targets: Vec<Target>,
    /// A number that it may move, such as player.health=100..400 or 'enemies.*.health=x0.5..x2'; repeat it
    #[arg(long = "move", value_name = "PATH[=FROM..TO]", required = true)]
    knobs: Vec<String>,
    /// Seeds for each point of the search. Later stages take multiples of this
    #[arg(long, value_name = "N", default_value_t = 16, value_parser = clap::value_parser!(u64).range(2..=10_000))]
    seeds: u64,
    /// Rounds of the search
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u64).range(1..=1000))]
    rounds: u64,
    /// Stop a fight after this much play
    #[arg(long, value_name = "S", default_value_t = USUAL_SECONDS, value_parser = plan::seconds)]
    seconds: f32,
    /// The preset to write
    #[arg(long, value_name = "FILE", default_value = "tuned.yaml")]
    out: PathBuf,
}

/// Turns a point, which has a share of each knob's range, into fights.
struct Trial<'a> {
    args: &'a Tune,
    design: &'a Design,
    bench: &'a Bench,
    knobs: Vec<Knob>,
    bots: IndexSet<String>,
}

impl Trial<'_> {
    fn values(&self, point: &[f64]) -> IndexMap<String, Value> {
        self.knobs.iter().zip(point).map(|(knob, share)| (knob.path.clone(), knob.at(*share))).collect()
    }

    fn design_at(&self, point: &[f64]) -> anyhow::Result<Design> {
        self.values(point)
            .iter()
            .try_fold(self.design.clone(), |design, (path, value)| design.with(path, value))
    }

    /// A cell for each bot. `seeds` are counted from the design's first.
    fn plan(&self, point: &[f64], seeds: &Range<u64>) -> anyhow::Result<Plan> {
        let design = Design {
            first_seed: self.design.first_seed.saturating_add(seeds.start),
            ..self.design_at(point)?
        };
        let mut plan =
            Plan::new(Question::Sweep, &design, seeds.end - seeds.start, self.args.seconds, Vec::new());
        for bot in self.bots.iter().map(|bot| json!(bot)) {
            plan.add([("bot".into(), bot.clone())].into(), &design.with("bot", &bot)?, HEADLESS_BOT)?;
        }
        Ok(plan)
    }

    fn cell_of(&self, target: &Target) -> usize {
        self.bots.get_index_of(&target.bot(self.design)).unwrap_or(0)
    }

    /// One for each target.
    fn means(&self, point: &[f64], seeds: &Range<u64>) -> anyhow::Result<Vec<f64>> {
        let plan = self.plan(point, seeds)?;
        let mut runs = Vec::new();
        self.bench.play(&plan, 0..plan.runs(), |run| {
            runs.push(run);
            Ok(())
        })?;
        runs.sort_by_key(|run| run.run);
        let mut tallies = Vec::from_iter(self.bots.iter().map(|_| Tally::default()));
        for run in runs {
            tallies[plan.cell_of(run.run)].add(run);
        }
        tally::metrics(&tallies, &Vec::from_iter(self.args.targets.iter().map(|it| it.metric.clone())))?;
        let mean = |target: &Target| {
            tallies[self.cell_of(target)].estimate(&target.metric).map_or(0.0, |it| it.mean)
        };
        Ok(self.args.targets.iter().map(mean).collect())
    }
}

impl Tune {
    pub fn run(&self, design: &Design, bench: &Bench) -> anyhow::Result<Report> {
        self.run_among(&rookery_host::state::folder("studies")?, design, bench)
    }

    pub(crate) fn run_among(
        &self,
        studies: &std::path::Path,
        design: &Design,
        bench: &Bench,
    ) -> anyhow::Result<Report> {
        ensure!(
            self.knobs.len() <= MOST_KNOBS,
            "it can move at most {MOST_KNOBS} tunables; a `*` in a path moves many as one"
        );
        let is_reachable =
            |target: &Target| target.metric != "seconds" || target.band[0] <= self.seconds.into();
        ensure!(
            self.targets.iter().all(is_reachable),
            "fights stop at {} s, short of the target; raise --seconds",
            self.seconds
        );
        let name = self.out.display().to_string();
        ensure!(
            !self.out.is_dir() && std::path::absolute(&self.out)?.parent().is_some_and(|it| it.is_dir()),
            "{name}: --out is a preset's file, in a folder that exists"
        );
        preset_to_replace(rookery_modes::vocabulary(), &name, &self.out)?;
        let knobs =
            self.knobs.iter().map(|knob| Knob::parse(knob, design)).collect::<anyhow::Result<Vec<_>>>()?;
        let start = Vec::from_iter(knobs.iter().map(|knob| knob.start));
        let bots = IndexSet::from_iter(self.targets.iter().map(|target| target.bot(design)));
        let trial = Trial { args: self, design, bench, knobs, bots };
        let fights = |seeds: u64| seeds * trial.bots.len() as u64;
        let key = format!(
            "{}{:?}",
            trial.plan(&start, &(0..1))?.key(),
            Self { out: PathBuf::new(), ..self.clone() }
        );
        let folder = store::Folder::among(studies, &key)?;
        let journal = Journal::open(&folder.path)?;
        let kept = Cell::new(0);
        let measure = |point: &[f64], seeds: Range<u64>| {
            let batch = format!("{} on seeds {seeds:?}", json!(trial.values(point)));
            let count = fights(seeds.end - seeds.start);
            bench.expect(count + fights(self.seeds * CONFIRMING_SEEDS));
            if let Some(means) = journal.recall(&batch) {
                kept.set(kept.get() + count);
                bench.done.fetch_add(count, Relaxed);
                return Ok(means);
            }
            let means = trial.means(point, &seeds)?;
            journal.add(batch, means.clone()).map(|()| means)
        };
        let search = Search {
            targets: &self.targets,
            start,
            seeds: self.seeds,
            rounds: self.rounds,
            measure: &measure,
        };
        bench.expect(fights(search.usual_seeds() + self.seeds * CONFIRMING_SEEDS));
        let (best, unused) = search.run(design.first_seed)?;
        let plan = trial.plan(&best, &(unused..unused + self.seeds * CONFIRMING_SEEDS))?;
        let mut store = Store::create(folder.path.clone(), plan, Shard::WHOLE)?;
        let kept = kept.get() + store.fill(Shard::WHOLE, bench)? as u64;
        let backup = self.save(&name, &trial.design_at(&best)?)?;
        let mut report = self.report(&trial, &best, &store)?;
        report.asides.extend((kept > 0).then(|| format!("{kept} runs were kept from before.")));
        report.asides.extend(backup.map(|old| format!("The old {name} is kept as {}.", old.display())));
        Ok(report)
    }

    /// Gives where the old file went. It is kept even if it is in use, since nobody chose the new values.
    fn save(&self, name: &str, tuned: &Design) -> anyhow::Result<Option<PathBuf>> {
        let _turn = take_turn(&self.out);
        let old = preset_to_replace(rookery_modes::vocabulary(), name, &self.out)?;
        let backup =
            old.map(|_| back_up(&self.out)).transpose().map_err(|error| unwritable(&self.out, &error))?;
        save_preset(&tuned.stack, name, &self.out)?;
        Ok(backup)
    }

    fn report(&self, search: &Trial, best: &[f64], store: &Store) -> anyhow::Result<Report> {
        let tallies = Tally::all(store)?;
        let values = search.values(best);
        let mut rows = Vec::new();
        let mut listed = Vec::new();
        for target in &self.targets {
            let cell = search.cell_of(target);
            let band @ [low, high] = target.reachable_band();
            let estimate = tallies[cell].estimate(&target.metric).unwrap_or_default();
            let bot = &search.bots[cell];
            let is_met = (low..=high).contains(&estimate.mean);
            listed.push(json!({"bot": bot, "metric": target.metric, "wanted": band, "confirmed": estimate, "met": is_met}));
            let note = format!("{}: wanted {low} to {high}", if is_met { "met" } else { "MISSED" });
            rows.push(Row {
                note,
                is_marked: !is_met,
                band: Some(band),
                ..Row::new(format!("{bot} {}", target.metric), estimate).of(store, cell, &target.metric)
            });
        }
        let tuned = search.design_at(best)?;
        let changes = search.knobs.iter().map(|knob| knob.changes(search.design, &tuned));
        let changes = changes.collect::<anyhow::Result<Vec<_>>>()?;
        let is_met = rows.iter().all(|row| !row.is_marked);
        let mut report = Report::of(
            "Tuning",
            store,
            &tallies,
            json!({"met": is_met, "values": values, "changes": changes.concat(), "preset": self.out, "targets": listed}),
        );
        report.holds &= is_met;
        let verdict =
            if is_met { "The targets are met by" } else { "The targets were not met. The nearest found is" };
        report.findings.push(format!("{verdict} this, which is in {}:", self.out.display()));
        for ((knob, share), changes) in search.knobs.iter().zip(best).zip(&changes) {
            let edge = if (0.02..0.98).contains(share) { "" } else { ", at the end of its range" };
            report.findings.push(format!("  {} = {}{edge}", knob.path, word(&values[&knob.path])));
            let changes = if knob.is_plain() { &[] } else { &changes[..] };
            report.findings.extend(changes.iter().take(MOST_CHANGES_SHOWN).map(|it| format!("    {it}")));
            if changes.len() > MOST_CHANGES_SHOWN {
                report.findings.push(format!("    and {} more", changes.len() - MOST_CHANGES_SHOWN));
            }
        }
        report.charts.push(Chart { has_one_scale: false, ..Chart::new("confirmed", "target", rows) });
        report.method = "These seeds played no part in the search. Intervals are 95%.".into();
        report.write(store.folder.clone(), Some(store))?;
        Ok(report)
    }
}
