//! The latest items of a stream, which each reader takes at its own pace.

use std::collections::VecDeque;

#[derive(Clone)]
pub struct Feed<T> {
    items: VecDeque<T>,
    capacity: usize,
    pushed: u64,
}

impl<T: Clone> Feed<T> {
    pub const fn new(capacity: usize) -> Self {
        Self { items: VecDeque::new(), capacity, pushed: 0 }
    }

    pub fn push(&mut self, item: T) {
        if self.items.len() == self.capacity {
            self.items.pop_front();
        }
        self.items.push_back(item);
        self.pushed += 1;
    }

    /// Readers must start again from a cursor of 0.
    pub fn retain(&mut self, keep: impl Fn(&T) -> bool) {
        self.items.retain(keep);
    }

    /// The cursor of one who has read it all.
    pub fn end(&self) -> u64 {
        self.pushed
    }

    pub fn has_more(&self, cursor: u64) -> bool {
        cursor < self.pushed
    }

    /// What has come since `cursor` and is still kept. Moves the cursor to the end.
    pub fn read(&self, cursor: &mut u64) -> Vec<T> {
        let unread = (self.pushed - std::mem::replace(cursor, self.pushed)) as usize;
        self.items.range(self.items.len().saturating_sub(unread)..).cloned().collect()
    }
}
