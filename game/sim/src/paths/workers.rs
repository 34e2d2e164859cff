//! Threads that run path searches ahead of the tick that needs them.

use crossbeam_channel::Sender;
use rookery_space::{PathOutcome, PathRequest, Searcher, Space};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};

/// Runs searches for any number of worlds. It is no part of their state.
pub struct Workers {
    /// `None` when searches run on the tick's own thread.
    queue: Option<Sender<Weak<Search>>>,
    searcher: Searcher,
}

pub struct Search {
    space: Arc<Space>,
    request: PathRequest,
    progress: Mutex<Progress>,
    moved_on: Condvar,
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
        let (queue, searches) = crossbeam_channel::unbounded::<Weak<Search>>();
        for _ in 1..threads {
            let searches = searches.clone();
            std::thread::spawn(move || {
                let mut searcher = Searcher::default();
                // A search that nobody holds any more was cancelled.
                for search in searches.iter().filter_map(|search| search.upgrade()) {
                    search.run(&mut searcher);
                }
            });
        }
        Self { queue: (threads > 1).then_some(queue), searcher: Searcher::default() }
    }

    pub(super) fn start(&self, space: Arc<Space>, request: PathRequest) -> Arc<Search> {
        let search = Arc::new(Search {
            space,
            request,
            progress: Mutex::new(Progress::NotStarted),
            moved_on: Condvar::new(),
        });
        if let Some(queue) = &self.queue {
            // If every worker is gone, the tick runs the search itself.
            queue.send(Arc::downgrade(&search)).ok();
        }
        search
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

    /// Does nothing if another thread got here first.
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
