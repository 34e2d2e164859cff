//! Threads that run path searches and navigation updates ahead of the tick that needs them.

use crate::Crew;
use crossbeam_channel::Sender;
use rookery_space::{Geometry, PathOutcome, PathRequest, Searcher, Space};
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, OnceLock, PoisonError, Weak};

/// The most memory that is held for updates that may be asked for again.
const KEPT_BYTES: usize = 24 << 20;

/// Runs searches for any number of worlds. It is no part of their state.
pub struct Workers {
    /// `None` when searches run on the tick's own thread.
    queue: Option<Sender<Weak<dyn Job>>>,
    searcher: Searcher,
    pub crew: Arc<Crew>,
    /// Updates that have landed. A replay, and a block that goes round, ask for the same ones again.
    landed: Vec<Weak<Space>>,
    /// The latest of those, which are kept though nothing else has a use for them.
    latest: VecDeque<Arc<Space>>,
    /// Hears of each part of each tick that is played with these.
    pub meter: Option<Arc<dyn crate::Meter>>,
}

pub struct Search {
    space: Arc<Space>,
    request: PathRequest,
    progress: Mutex<Progress>,
    moved_on: Condvar,
}

pub struct Rebuild {
    from: Arc<Space>,
    geometry: Geometry,
    built: OnceLock<Arc<Space>>,
}

trait Job: Send + Sync {
    /// Does nothing if another thread got here first.
    fn run(&self, searcher: &mut Searcher);
}

impl Rebuild {
    /// Waits for the worker that is building it, or builds it.
    fn space(&self) -> Arc<Space> {
        self.built.get_or_init(|| self.from.updated(self.geometry.clone()).into()).clone()
    }
}

impl Job for Rebuild {
    fn run(&self, _: &mut Searcher) {
        self.space();
    }
}

enum Progress {
    NotStarted,
    CostsAtLeast(u32),
    Done(PathOutcome),
    Panicked,
}

impl Workers {
    /// `threads` counts the tick's own, so 1 starts none.
    pub fn new(threads: usize) -> Self {
        let (queue, jobs) = crossbeam_channel::unbounded::<Weak<dyn Job>>();
        for _ in 1..threads {
            let jobs = jobs.clone();
            std::thread::spawn(move || {
                let mut searcher = Searcher::default();
                // A job that nobody holds any more was cancelled.
                for job in jobs.iter().filter_map(|job| job.upgrade()) {
                    job.run(&mut searcher);
                }
            });
        }
        Self {
            queue: (threads > 1).then_some(queue),
            searcher: Searcher::default(),
            crew: Crew::new(threads).into(),
            landed: Vec::new(),
            latest: VecDeque::new(),
            meter: None,
        }
    }

    pub(super) fn start(&self, space: Arc<Space>, request: PathRequest) -> Arc<Search> {
        self.hand_out(Search {
            space,
            request,
            progress: Mutex::new(Progress::NotStarted),
            moved_on: Condvar::new(),
        })
    }

    pub fn rebuild(&self, from: Arc<Space>, geometry: Geometry) -> Arc<Rebuild> {
        match self.known(&from, &geometry) {
            Some(space) => Rebuild { from, geometry, built: space.into() }.into(),
            None => self.hand_out(Rebuild { from, geometry, built: OnceLock::new() }),
        }
    }

    fn known(&self, from: &Arc<Space>, geometry: &Geometry) -> Option<Arc<Space>> {
        self.landed.iter().rev().filter_map(Weak::upgrade).find(|space| space.is_an_update_of(from, geometry))
    }

    /// Waits for the worker that is building it, or builds it.
    pub fn land(&mut self, rebuild: &Rebuild) -> Arc<Space> {
        // A snapshot may hold a rebuild that was begun before its like had landed.
        if let Some(space) = self.known(&rebuild.from, &rebuild.geometry) {
            return space;
        }
        let space = rebuild.space();
        self.landed.retain(|space| space.strong_count() > 0);
        self.landed.push(Arc::downgrade(&space));
        self.latest.push_front(space.clone());
        self.latest.truncate(KEPT_BYTES / space.bytes().max(KEPT_BYTES / 64));
        space
    }

    fn hand_out<J: Job + 'static>(&self, job: J) -> Arc<J> {
        let job = Arc::new(job);
        if let Some(queue) = &self.queue {
            // If every worker is gone, the tick does the job itself.
            queue.send(Arc::downgrade(&job) as Weak<dyn Job>).ok();
        }
        job
    }

    /// The outcome if it costs no more than `credit`. Waits only as long as it takes to tell.
    pub(super) fn outcome_within(&mut self, search: &Search, credit: u32) -> Option<PathOutcome> {
        search.run(&mut self.searcher);
        let mut progress = search.progress();
        loop {
            match &*progress {
                Progress::Done(outcome) => return (outcome.cost <= credit).then(|| outcome.clone()),
                Progress::CostsAtLeast(cost) if *cost > credit => return None,
                Progress::Panicked => panic!("a path search panicked: {:?}", search.request),
                _ => progress = search.moved_on.wait(progress).unwrap_or_else(PoisonError::into_inner),
            }
        }
    }
}

impl Search {
    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn report(&self, progress: Progress) {
        *self.progress() = progress;
        self.moved_on.notify_all();
    }
}

impl Job for Search {
    fn run(&self, searcher: &mut Searcher) {
        match &mut *self.progress() {
            progress @ Progress::NotStarted => *progress = Progress::CostsAtLeast(0),
            _ => return,
        }
        let find =
            || searcher.find(&self.space, &self.request, |cost| self.report(Progress::CostsAtLeast(cost)));
        // Caught so that the tick fails too, and does not wait for ever.
        self.report(
            std::panic::catch_unwind(std::panic::AssertUnwindSafe(find))
                .map_or(Progress::Panicked, Progress::Done),
        );
    }
}
