//! Shares the work on a crowd among threads. The shares are the same for any number of them, and so is the result.

use crate::{Arena, Id};
use rayon::{ThreadPool, ThreadPoolBuilder};
use rookery_space::{count_rays, rays_cast};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, OnceLock, PoisonError};

/// The agents in one share. Waking a thread for fewer costs more than it saves.
const SHARE: usize = 256;
const CACHE_LINE: usize = 64;

pub struct Crew {
    /// With the tick's own.
    threads: usize,
    /// Started by the first crowd.
    helpers: OnceLock<Option<ThreadPool>>,
}

/// Some of an arena's items, in order.
pub struct Share<'a, T> {
    /// The place in the arena after its last.
    end: usize,
    ids: std::slice::Iter<'a, Id>,
    items: std::slice::IterMut<'a, T>,
}

impl<T> Share<'_, T> {
    /// Where the item that it last gave is in the arena.
    #[inline]
    pub fn place(&self) -> usize {
        self.end - self.items.len() - 1
    }

    /// The item that comes after this many more.
    #[inline]
    pub fn upcoming(&self, skipped: usize) -> Option<&T> {
        self.items.as_slice().get(skipped)
    }
}

impl<'a, T> Iterator for Share<'a, T> {
    type Item = (Id, &'a mut T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.ids.next().copied().zip(self.items.next())
    }
}

/// Has the processor start to read a value. A crowd is larger than its cache, and a tick would wait on each read in turn.
#[inline]
pub fn prefetch<T: ?Sized>(value: &T) {
    prefetch_first(size_of_val(value), value);
}

/// Only this many bytes of it.
#[inline]
pub fn prefetch_first<T: ?Sized>(bytes: usize, value: &T) {
    let start = std::ptr::from_ref(value).cast::<u8>();
    for offset in (0..bytes).step_by(CACHE_LINE) {
        branches::prefetch_read_data::<_, 0>(start.wrapping_add(offset));
    }
}

impl Crew {
    pub const fn new(threads: usize) -> Self {
        Self { threads, helpers: OnceLock::new() }
    }

    /// Gives `work` each share of `all`, with a place of its own in `results`. Those keep what they held.
    /// Nothing in `work` may log, since threads would do that in any order.
    pub fn share<'r, T: Send, R: Default + Send>(
        &self,
        all: &mut Arena<T>,
        results: &'r mut Vec<R>,
        work: impl Fn(Share<T>, &mut R) + Sync,
    ) -> &'r mut [R] {
        let (ids, items) = all.columns_mut();
        let count = ids.len().div_ceil(SHARE);
        results.resize_with(count.max(results.len()), R::default);
        let results = &mut results[..count];
        self.each(items.chunks_mut(SHARE).zip(results.iter_mut()).enumerate(), |(index, (items, result))| {
            let first = index * SHARE;
            work(
                Share { end: first + items.len(), ids: ids[first..].iter(), items: items.iter_mut() },
                result,
            );
        });
        results
    }

    /// What `work` adds for each index below `count`, in order. It logs nothing.
    pub fn gather<R: Send>(&self, count: usize, work: impl Fn(usize, &mut Vec<R>) + Sync) -> Vec<R> {
        let mut shares = Vec::from_iter((0..count).step_by(SHARE).map(|first| (first, Vec::new())));
        self.each(shares.iter_mut(), |(first, found)| {
            (*first..count.min(*first + SHARE)).for_each(|index| work(index, found));
        });
        shares.into_iter().flat_map(|(_, found)| found).collect()
    }

    /// Does `work` on each of `shares`, in any order. This thread starts from the front and its helpers from the back,
    /// so each finds much the same ones in its cache the next time.
    pub fn each<I>(&self, shares: I, work: impl Fn(I::Item) + Sync)
    where
        I: DoubleEndedIterator + ExactSizeIterator + Send,
    {
        let Some(helpers) = self.helpers_for(shares.len()) else { return shares.for_each(work) };
        let shares = Mutex::new(shares);
        let left = || shares.lock().unwrap_or_else(PoisonError::into_inner);
        let helpers_rays = AtomicU64::new(0);
        helpers.in_place_scope(|scope| {
            for _ in 1..self.threads {
                scope.spawn(|_| {
                    let before = rays_cast();
                    std::iter::from_fn(|| left().next_back()).for_each(&work);
                    helpers_rays.fetch_add(rays_cast() - before, Ordering::Relaxed);
                });
            }
            std::iter::from_fn(|| left().next()).for_each(&work);
        });
        count_rays(helpers_rays.into_inner());
    }

    fn helpers_for(&self, shares: usize) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads - 1).build().ok();
        (self.threads > 1 && shares > 2).then(|| self.helpers.get_or_init(start).as_ref()).flatten()
    }
}
