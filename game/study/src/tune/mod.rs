//! Finds values that meet targets. A particle swarm searches widely, Nelder and Mead's simplex closes
//! in, its best points race on more seeds, and the winner is confirmed on seeds that nothing before has seen.

mod goals;

use crate::fight::Bench;
use crate::plan::{self, Design, Plan, Question, Shard, USUAL_SECONDS};
use crate::report::{Chart, Report, Row};
use crate::store::{self, Store};
use crate::tally::{self, Tally};
use crate::vary::word;
use anyhow::ensure;
use argmin::core::{CostFunction, Executor};
use argmin::solver::neldermead::NelderMead;
use argmin::solver::particleswarm::ParticleSwarm;
use goals::{Knob, Target};
use indexmap::{IndexMap, IndexSet};
use rand::SeedableRng;
use rookery_content::files::save::save_preset;
use rookery_host::HEADLESS_BOT;
use serde_json::{Value, json};
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

const MOST_KNOBS: usize = 12;
const MOST_CHANGES_SHOWN: usize = 8;
/// Each heat's size, and its seeds as a multiple of the search's.
const HEATS: [(usize, u64); 2] = [(6, 4), (2, 8)];
/// The simplex starts this wide, in shares of each range, and plays this multiple of the seeds.
const SIMPLEX: (f64, u64) = (0.15, 2);
const CONFIRMING_SEEDS: u64 = 12;
/// The cost of moving a knob across its whole range. Missing a target by its tolerance costs 1.
const RELUCTANCE: f64 = 0.1;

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

/// A point has a share of each knob's range.
struct Search<'a> {
    args: &'a Tune,
    design: &'a Design,
    bench: &'a Bench,
    knobs: Vec<Knob>,
    bots: IndexSet<String>,
}

/// One optimiser's turn, on its own seeds.
struct Stage<'a> {
    search: &'a Search<'a>,
    seeds: std::ops::Range<u64>,
    /// Each point with its miss.
    tried: Mutex<Vec<(f64, Vec<f64>)>>,
}

impl Stage<'_> {
    fn best_first(self) -> Vec<(f64, Vec<f64>)> {
        let mut tried = self.tried.into_inner().unwrap_or_else(PoisonError::into_inner);
        tried.sort_by(|a, b| a.0.total_cmp(&b.0));
        tried
    }
}

impl Search<'_> {
    fn values(&self, point: &[f64]) -> IndexMap<String, Value> {
        self.knobs.iter().zip(point).map(|(knob, share)| (knob.path.clone(), knob.at(*share))).collect()
    }

    fn design_at(&self, point: &[f64]) -> anyhow::Result<Design> {
        self.values(point)
            .iter()
            .try_fold(self.design.clone(), |design, (path, value)| design.with(path, value))
    }

    /// A cell for each bot. `seeds` are counted from the design's first.
    fn plan(&self, point: &[f64], seeds: &std::ops::Range<u64>) -> anyhow::Result<Plan> {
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

    fn miss(&self, point: &[f64], seeds: &std::ops::Range<u64>) -> anyhow::Result<f64> {
        let (plan, mut runs) = (self.plan(point, seeds)?, Vec::new());
        self.bench.play(&plan, 0..plan.runs(), |run| {
            runs.push(run);
            Ok(())
        })?;
        runs.sort_by_key(|run| run.run);
        let mut tallies = Vec::from_iter(self.bots.iter().map(|_| Tally::default()));
        runs.into_iter().for_each(|run| tallies[plan.cell_of(run.run)].add(run));
        tally::metrics(&tallies, &Vec::from_iter(self.args.targets.iter().map(|it| it.metric.clone())))?;
        let mean = |target: &Target| {
            tallies[self.cell_of(target)].estimate(&target.metric).map_or(0.0, |it| it.mean)
        };
        let moved = self.knobs.iter().zip(point).map(|(knob, share)| (share - knob.start).abs() * RELUCTANCE);
        Ok(self.args.targets.iter().map(|target| target.miss(mean(target))).chain(moved).sum())
    }
}

impl CostFunction for &Stage<'_> {
    type Param = Vec<f64>;
    type Output = f64;

    fn cost(&self, point: &Vec<f64>) -> anyhow::Result<f64> {
        // A simplex knows no bounds, so it is charged for leaving them.
        let inside = Vec::from_iter(point.iter().map(|share| share.clamp(0.0, 1.0)));
        let strayed: f64 = point.iter().zip(&inside).map(|(share, inside)| (share - inside).abs()).sum();
        let miss = self.search.miss(&inside, &self.seeds)?;
        self.tried.lock().unwrap_or_else(PoisonError::into_inner).push((miss, inside));
        Ok(miss + strayed)
    }
}

impl Tune {
    pub fn run(&self, design: &Design, bench: &Bench) -> anyhow::Result<Report> {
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
        let knobs =
            self.knobs.iter().map(|knob| Knob::parse(knob, design)).collect::<anyhow::Result<Vec<_>>>()?;
        let (size, bots) =
            (knobs.len(), IndexSet::from_iter(self.targets.iter().map(|target| target.bot(design))));
        let (particles, start) = (6 + 2 * size, Vec::from_iter(knobs.iter().map(|knob| knob.start)));
        let (heats, steps) = (
            HEATS.iter().map(|(points, seeds)| *points as u64 * seeds).sum::<u64>(),
            (self.rounds + 1) * size as u64,
        );
        let expect = |batches: u64| {
            bench.expect((batches + heats + CONFIRMING_SEEDS) * self.seeds * bots.len() as u64)
        };
        expect(1 + particles as u64 * (self.rounds + 1) + (steps * 2 + size as u64 + 1) * SIMPLEX.1);
        let search = Search { args: self, design, bench, knobs, bots: bots.clone() };
        let stage = |seeds| Stage { search: &search, seeds, tried: Mutex::default() };

        let (wide, random) = (stage(0..self.seeds), rand_pcg::Pcg32::seed_from_u64(design.first_seed));
        (&wide).cost(&start)?;
        let swarm =
            ParticleSwarm::new((vec![0.0; size], vec![1.0; size]), particles).with_rng_generator(random);
        Executor::new(&wide, swarm).configure(|state| state.max_iters(self.rounds)).run()?;

        let (found, mut seeds) =
            (wide.best_first().swap_remove(0).1, self.seeds..self.seeds * (1 + SIMPLEX.1));
        let (close, mut corners) = (stage(seeds.clone()), vec![found; size + 1]);
        corners
            .iter_mut()
            .zip(0..size)
            .for_each(|(corner, axis)| corner[axis] += SIMPLEX.0.copysign(0.5 - corner[axis]));
        Executor::new(&close, NelderMead::new(corners)).configure(|state| state.max_iters(steps)).run()?;

        let mut field = close.best_first();
        expect(0);
        for (points, factor) in HEATS {
            field.sort_by(|a, b| a.0.total_cmp(&b.0));
            field.dedup_by(|a, b| search.values(&a.1) == search.values(&b.1));
            field.truncate(points);
            seeds = seeds.end..seeds.end + self.seeds * factor;
            for (miss, point) in &mut field {
                // Earlier seeds still count, as a third of the evidence.
                *miss = (*miss + 2.0 * search.miss(point, &seeds)?) / 3.0;
            }
        }
        let best = field.into_iter().min_by(|a, b| a.0.total_cmp(&b.0)).map_or(start, |it| it.1);

        let plan = search.plan(&best, &(seeds.end..seeds.end + self.seeds * CONFIRMING_SEEDS))?;
        let mut store = Store::create(store::own_folder(&plan.key())?, plan, Shard::WHOLE)?;
        store.fill(Shard::WHOLE, bench)?;
        let saved = save_preset(&search.design_at(&best)?.stack, &name, &self.out)?;
        let mut report = self.report(&search, &best, &store)?;
        report.asides.extend(saved.backup.map(|old| format!("The old {name} is kept as {}.", old.display())));
        Ok(report)
    }

    fn report(&self, search: &Search, best: &[f64], store: &Store) -> anyhow::Result<Report> {
        let (tallies, values) = (Tally::all(store)?, search.values(best));
        let (mut rows, mut listed) = (Vec::new(), Vec::new());
        for target in &self.targets {
            let (cell, band @ [low, high]) = (search.cell_of(target), target.reachable_band());
            let (estimate, bot) =
                (tallies[cell].estimate(&target.metric).unwrap_or_default(), &search.bots[cell]);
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
