//! Plays runs, each on one thread, and many at once.

use crate::plan::Plan;
use anyhow::ensure;
use rookery_host::{hash_text, panic_text};
use rookery_sim::metrics::Reading;
use rookery_sim::notes::What;
use rookery_sim::{Outcome, TICK_RATE, Workers, World, WorldCommand};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, Once, PoisonError};

const THREAD_NAME: &str = "study";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub run: u64,
    pub seed: u64,
    pub outcome: Outcome,
    pub hash: String,
    /// One that a run lacks is zero there.
    pub counts: BTreeMap<String, f64>,
    /// One that a run lacks was never sampled there, and is left out of the mean.
    pub averages: BTreeMap<String, f64>,
    /// The X and Z of the ship, to the metre: each second, at each hit, and at its loss.
    pub places: [Vec<[i16; 2]>; 3],
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panic: Option<String>,
}

impl Run {
    /// Only if the run has it. [`crate::tally::value`] also knows what its absence means.
    pub fn value(&self, metric: &str) -> Option<f64> {
        self.counts.get(metric).or(self.averages.get(metric)).copied()
    }
}

/// The threads that play, and how far they have come.
pub struct Bench {
    threads: usize,
    pub done: AtomicU64,
    /// As far as is known.
    pub total: AtomicU64,
    pub is_stopped: AtomicBool,
    /// Called before each tick. Tests plant a fault here.
    pub(crate) before_a_tick: fn(&World),
}

impl Bench {
    /// With no number, on every core.
    pub fn new(threads: Option<u16>) -> Self {
        static QUIET: Once = Once::new();
        QUIET.call_once(|| {
            // A run's panic is told in the report, and must not end the program or reset its terminal.
            let usual = panic::take_hook();
            panic::set_hook(Box::new(move |panic| {
                if std::thread::current().name() != Some(THREAD_NAME) {
                    usual(panic)
                }
            }));
        });
        let threads =
            threads.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), usize::from);
        Self { threads, done: 0.into(), total: 0.into(), is_stopped: false.into(), before_a_tick: |_| {} }
    }

    pub(crate) fn expect(&self, runs: u64) {
        self.total.fetch_max(self.done.load(Relaxed) + runs, Relaxed);
    }

    /// The results are in the order of the items.
    pub(crate) fn each<Item: Sync, Done: Send>(
        &self,
        items: &[Item],
        work: impl Fn(&Item) -> Done + Sync,
    ) -> anyhow::Result<Vec<Done>> {
        self.expect(items.len() as u64);
        let next = AtomicU64::new(0);
        let take_turns = || {
            let indices = std::iter::repeat_with(|| next.fetch_add(1, Relaxed) as usize);
            let indices = indices.take_while(|index| *index < items.len() && !self.is_stopped.load(Relaxed));
            Vec::from_iter(indices.map(|index| {
                let done = work(&items[index]);
                self.done.fetch_add(1, Relaxed);
                (index, done)
            }))
        };
        let mut done = std::thread::scope(|scope| {
            let others = Vec::from_iter((1..self.threads.min(items.len())).map(|_| scope.spawn(take_turns)));
            let own = take_turns();
            let others = others
                .into_iter()
                .flat_map(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            Vec::from_iter(own.into_iter().chain(others))
        });
        ensure!(!self.is_stopped.load(Relaxed), "it was stopped");
        done.sort_by_key(|(index, _)| *index);
        Ok(done.into_iter().map(|(_, done)| done).collect())
    }

    /// Gives each run to `keep` as it finishes.
    pub(crate) fn play(
        &self,
        plan: &Plan,
        runs: impl Iterator<Item = u64> + Send,
        keep: impl FnMut(Run) -> anyhow::Result<()> + Send,
    ) -> anyhow::Result<()> {
        let shared = Mutex::new((runs, keep));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        // In a `while let`, the lock would be held for the whole run.
        let next = || lock().0.next();
        // Under this lock a level is built once, and then shared.
        let prepared = Mutex::new(None::<(usize, World)>);
        let world_of = |cell: usize| {
            let mut prepared = prepared.lock().unwrap_or_else(PoisonError::into_inner);
            if let Some((_, world)) = prepared.as_ref().filter(|it| it.0 == cell) {
                return anyhow::Ok(world.clone());
            }
            let stack = plan.stack(cell)?;
            Ok(prepared
                .insert((cell, World::new(stack.level().clone(), stack.tuning().clone(), 0)))
                .1
                .clone())
        };
        let work = || {
            while let Some(run) = next() {
                let cell = plan.cell_of(run);
                let seed = plan.seed_of(run);
                let play = || {
                    anyhow::Ok(self.fight(world_of(cell)?.restarted(seed), &plan.cells[cell].bot, plan.ticks))
                };
                let played = panic::catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
                    let cause = panic_text(&*panic);
                    Ok(Run { panic: Some(cause.unwrap_or("no message").into()), ..Run::default() })
                })?;
                ensure!(!self.is_stopped.load(Relaxed), "it was stopped");
                (lock().1)(Run { run, seed, ..played })?;
                self.done.fetch_add(1, Relaxed);
            }
            Ok(())
        };
        std::thread::scope(|scope| {
            let threads = (0..self.threads)
                .map(|_| std::thread::Builder::new().name(THREAD_NAME.into()).spawn_scoped(scope, work));
            let threads = threads.collect::<Result<Vec<_>, _>>()?;
            threads
                .into_iter()
                .try_for_each(|thread| thread.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
        })
    }

    fn fight(&self, mut world: World, bot: &str, ticks: u64) -> Run {
        let mut workers = Workers::new(1);
        let mut run = Run::default();
        let mut place = [0; 2];
        world.apply(&WorldCommand::Seat { seat: 0, bot: Some(bot.into()) });
        while world.tick() < ticks && world.outcome() == Outcome::Running && !self.is_stopped.load(Relaxed) {
            (self.before_a_tick)(&world);
            world.step(&mut workers);
            place = world
                .position_of(world.player())
                .map_or(place, |at| [at.x, at.z].map(|it| it.round() as i16));
            run.places[0].extend(world.tick().is_multiple_of(TICK_RATE.into()).then_some(place));
            for note in world.notes().iter().filter(|note| note.agent == world.player()) {
                match note.what {
                    What::Hit { .. } => run.places[1].push(place),
                    What::Died { .. } => run.places[2].push(place),
                    _ => {}
                }
            }
        }
        run.outcome = world.outcome();
        run.hash = hash_text(world.hash());
        let ending = [("won", run.outcome == Outcome::Won), ("lost", run.outcome == Outcome::Lost)];
        run.counts.extend(ending.map(|(name, holds)| (name.into(), holds.into())));
        run.counts.insert("seconds".into(), world.tick() as f64 / f64::from(TICK_RATE));
        for (name, reading) in world.metrics() {
            match reading {
                Reading::Mean { count: 0.0, .. } => None,
                Reading::Mean { .. } => run.averages.insert(name, reading.value()),
                _ => run.counts.insert(name, reading.value()),
            };
        }
        run
    }
}
