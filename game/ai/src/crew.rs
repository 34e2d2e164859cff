//! Shares the work on a crowd among threads. The shares are the same for any number of them, and so is the result.

use crate::{Arena, Id};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use rookery_space::{count_rays, rays_cast};
use std::ops::Range;
use std::sync::OnceLock;

/// The agents in one share. Waking a thread for fewer costs more than it saves.
const SHARE: usize = 256;

pub struct Crew {
    threads: usize,
    /// Started by the first crowd.
    pool: OnceLock<Option<ThreadPool>>,
}

/// Some of an arena's items, in order.
pub struct Share<'a, T> {
    /// The place of the first in the arena.
    pub first: usize,
    items: std::iter::Zip<std::slice::Iter<'a, Id>, std::slice::IterMut<'a, T>>,
}

impl<'a, T> Iterator for Share<'a, T> {
    type Item = (Id, &'a mut T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.items.next().map(|(id, item)| (*id, item))
    }
}

impl Crew {
    pub const fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new() }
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
        let work = |(index, (items, result)): (usize, (&mut [T], &mut R))| {
            let first = index * SHARE;
            work(Share { first, items: ids[first..].iter().zip(items) }, result);
        };
        match self.pool_for(count) {
            None => items.chunks_mut(SHARE).zip(results.iter_mut()).enumerate().for_each(work),
            Some(pool) => {
                let shares = items.par_chunks_mut(SHARE).zip(results.par_iter_mut()).enumerate();
                let rays = shares.with_max_len(1).map(|share| {
                    let before = rays_cast();
                    work(share);
                    rays_cast() - before
                });
                count_rays(pool.install(|| rays.sum()));
            }
        }
        results
    }

    /// What `work` adds for each index below `count`, in order. It casts no rays and logs nothing.
    pub fn gather<R: Send>(&self, count: usize, work: impl Fn(usize, &mut Vec<R>) + Sync) -> Vec<R> {
        let work = |indices: Range<usize>| {
            let mut found = Vec::new();
            indices.for_each(|index| work(index, &mut found));
            found
        };
        let shares = count.div_ceil(SHARE);
        let Some(pool) = self.pool_for(shares) else { return work(0..count) };
        let share = |share: usize| work(share * SHARE..count.min((share + 1) * SHARE));
        pool.install(|| (0..shares).into_par_iter().flat_map_iter(share).collect())
    }

    fn pool_for(&self, shares: usize) -> Option<&ThreadPool> {
        let start = || ThreadPoolBuilder::new().num_threads(self.threads).build().ok();
        (self.threads > 1 && shares > 2).then(|| self.pool.get_or_init(start).as_ref()).flatten()
    }
}
