//! Plays one run of a study again, as a recording.

use crate::plan::Shard;
use crate::store::Store;
use crate::tally::{self, Tally};
use anyhow::{Context, ensure};
use rookery_host::{Destination, Session, Setup};
use rookery_link::{Checkpoint, Settings};
use rookery_sim::{Outcome, RULES_VERSION, World};
use std::path::PathBuf;

/// The runs of one cell, or of all, and the metric that ranks them.
#[derive(Clone, Debug, PartialEq)]
pub struct Fights {
    pub folder: PathBuf,
    pub cell: Option<usize>,
    pub metric: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Worst,
    Median,
    Best,
    Run(u64),
    Seed(u64),
}

impl std::str::FromStr for Pick {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let named = [("worst", Self::Worst), ("median", Self::Median), ("best", Self::Best)]
            .into_iter()
            .find(|it| it.0 == text);
        let numbered = || {
            text.strip_prefix("seed=")
                .map_or(text.parse().map(Self::Run), |seed| seed.parse().map(Self::Seed))
                .ok()
        };
        named.map(|it| it.1).or_else(numbered).ok_or("give worst, median, best, a run's number, or seed=N")
    }
}

impl Fights {
    fn choose(&self, store: &Store, pick: Pick) -> anyhow::Result<u64> {
        let plan = &store.plan;
        ensure!(
            self.cell.is_none_or(|cell| cell < plan.cells.len()),
            "its cases are numbered from 0 to {}",
            plan.cells.len() - 1
        );
        let mut runs =
            self.cell.map_or(0..plan.runs(), |cell| plan.runs_of(cell)).filter(|run| store.has(*run));
        let share = match pick {
            Pick::Run(run) => {
                return runs
                    .find(|own| *own == run)
                    .with_context(|| format!("there is no run {run} among those"));
            }
            Pick::Seed(seed) => {
                return runs
                    .find(|run| plan.seed_of(*run) == seed)
                    .with_context(|| format!("no run has seed {seed}"));
            }
            Pick::Best => 0.0,
            Pick::Median => 0.5,
            Pick::Worst => 1.0,
        };
        let tallies = Tally::all(store)?;
        tally::metrics(&tallies, std::slice::from_ref(&self.metric))?;
        let stack = plan.stack(self.cell.unwrap_or(0))?;
        let world = World::new(stack.level().clone(), stack.tuning().clone(), 0);
        let sign = if world.is_more_better(&self.metric) { -1.0 } else { 1.0 };
        let mut ranked = Vec::new();
        for run in runs {
            let run = store.run(run)?;
            // Of two defeats the quicker is worse, and of two wins the more costly.
            let tie = if run.outcome == Outcome::Lost {
                run.value("seconds").map(|it| -it)
            } else {
                run.value("damage.taken")
            };
            ranked.extend(
                tally::value(&tallies, &run, &self.metric)
                    .map(|value| (value * sign, tie.unwrap_or(0.0), run.run)),
            );
        }
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)));
        Ok(ranked
            .get((ranked.len().saturating_sub(1) as f64 * share) as usize)
            .context("no run there has that metric")?
            .2)
    }

    /// Gives the recording's file, and a line on which run it is.
    pub fn record(&self, pick: Pick) -> anyhow::Result<(PathBuf, String)> {
        let store = Store::open(&self.folder, Shard::WHOLE)?;
        let plan = &store.plan;
        let run = store.run(self.choose(&store, pick)?)?;
        let index = plan.cell_of(run.run);
        let path = std::path::absolute(self.folder.join(format!("run-{}.rook", run.run)))?;
        let which = format!("run {} ({}, seed {})", run.run, plan.cells[index].label(), run.seed);
        let lacking = store.missing(Shard::WHOLE).count();
        let which =
            if lacking > 0 { format!("{which} of a study that still lacks {lacking} runs") } else { which };
        ensure!(
            plan.rules == RULES_VERSION,
            "{which} was played under other rules; use the release that made it"
        );
        ensure!(run.panic.is_none(), "{which} panicked, so it has no recording");

        let settings = Settings {
            seed: run.seed,
            threads: 1,
            bot: Some(plan.cells[index].bot.clone()),
            ..Setup::plain_settings()
        };
        let bundle = plan.stack(index)?.bundle().clone();
        let mut session = Session::new(Checkpoint { bundle, settings, last_death: None, recording: None })?;
        session.record_to(Destination::File(path.clone()))?;
        while session.now() < plan.ticks && session.world().outcome() == Outcome::Running {
            session.tick();
        }
        session.flush_recording()?;
        ensure!(
            session.hash_text() == Some(run.hash),
            "{which} did not play the same way again; report this as a fault"
        );
        Ok((path, format!("{which}, {} after {:.1} s", run.outcome, rookery_sim::seconds(session.now()))))
    }
}
