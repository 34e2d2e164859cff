//! The navmeshes of one version of a level: one for each size of walker, built when first asked for.

use crate::{Navmesh, Traveller};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

/// A list that only grows, so that threads can borrow from it with no lock.
#[derive(Default)]
pub(crate) struct Navmeshes(OnceLock<Box<Entry>>);

struct Entry {
    walker: Traveller,
    navmesh: OnceLock<Arc<Navmesh>>,
    /// It decides only what is built ahead of need, so no result depends on it.
    is_in_use: AtomicBool,
    rest: Navmeshes,
}

impl Navmeshes {
    #[inline]
    fn entry(&self, walker: Traveller) -> &Entry {
        let new =
            || Entry { walker, navmesh: OnceLock::new(), is_in_use: false.into(), rest: Self::default() };
        let mut list = self;
        loop {
            let entry = list.0.get_or_init(|| new().into());
            if entry.walker == walker {
                return entry;
            }
            list = &entry.rest;
        }
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        std::iter::successors(self.0.get(), |entry| entry.rest.0.get()).map(Box::as_ref)
    }

    #[inline]
    pub fn get_or_build(&self, walker: Traveller, build: impl FnOnce() -> Arc<Navmesh>) -> &Arc<Navmesh> {
        let entry = self.entry(walker);
        if !entry.is_in_use.load(Ordering::Relaxed) {
            entry.is_in_use.store(true, Ordering::Relaxed);
        }
        entry.navmesh.get_or_init(build)
    }

    pub fn has(&self, walker: Traveller) -> bool {
        self.entries().any(|entry| entry.walker == walker && entry.navmesh.get().is_some())
    }

    /// For the next version of the level. Those that nobody has asked this version for are left behind.
    pub fn carried_over(&self, update: impl Fn(&Arc<Navmesh>) -> Arc<Navmesh>) -> Self {
        let next = Self::default();
        for entry in self.entries().filter(|entry| entry.is_in_use.load(Ordering::Relaxed)) {
            if let Some(old) = entry.navmesh.get() {
                next.entry(entry.walker).navmesh.get_or_init(|| update(old));
            }
        }
        next
    }

    pub fn bytes(&self) -> usize {
        self.entries().filter_map(|entry| entry.navmesh.get()).map(|navmesh| navmesh.bytes()).sum()
    }
}
