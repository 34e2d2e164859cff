//! Dense storage keyed by id, always in the order of the ids.

use serde::{Deserialize, Serialize};
use std::fmt;

/// An agent's number. None is used twice in one fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(pub u32);

impl fmt::Display for Id {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone)]
pub struct Arena<T> {
    ids: Vec<Id>,
    items: Vec<T>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Self { ids: Vec::new(), items: Vec::new() }
    }
}

impl<T> Arena<T> {
    /// Ids only rise, so the search need cover no more places than there are gaps among them.
    #[inline]
    pub fn index_of(&self, id: Id) -> Option<usize> {
        let last = self.ids.len().checked_sub(1)?;
        let high = last.min(id.0.checked_sub(self.ids[0].0)? as usize);
        let low = last.saturating_sub(self.ids[last].0.checked_sub(id.0)? as usize);
        if self.ids[high] == id {
            return Some(high);
        }
        Some(low + self.ids[low..=high].binary_search(&id).ok()?)
    }

    pub fn id_at(&self, index: usize) -> Id {
        self.ids[index]
    }

    pub fn at_mut(&mut self, index: usize) -> (Id, &mut T) {
        (self.ids[index], &mut self.items[index])
    }

    pub fn insert(&mut self, id: Id, item: T) {
        let index = self.ids.partition_point(|other| *other < id);
        self.ids.insert(index, id);
        self.items.insert(index, item);
    }

    pub fn remove(&mut self, id: Id) -> Option<T> {
        let index = self.index_of(id)?;
        self.ids.remove(index);
        Some(self.items.remove(index))
    }

    pub fn get(&self, id: Id) -> Option<&T> {
        Some(&self.items[self.index_of(id)?])
    }

    pub fn get_mut(&mut self, id: Id) -> Option<&mut T> {
        self.index_of(id).map(|index| &mut self.items[index])
    }

    pub fn iter(&self) -> impl Iterator<Item = (Id, &T)> {
        self.ids.iter().copied().zip(&self.items)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (Id, &mut T)> {
        self.ids.iter().copied().zip(&mut self.items)
    }

    pub fn columns_mut(&mut self) -> (&[Id], &mut [T]) {
        (&self.ids, &mut self.items)
    }

    pub fn values(&self) -> &[T] {
        &self.items
    }

    pub fn values_mut(&mut self) -> &mut [T] {
        &mut self.items
    }
}
