//! Rounds, and the time that it takes to load more.

use super::Hold;
use crate::Scene;

#[derive(Clone, Copy)]
pub struct Magazine {
    /// At 0 it never empties.
    size: u32,
    spent: u32,
    reloading_since: Option<u64>,
}

impl Magazine {
    pub const FULL: Self = Self { size: 0, spent: 0, reloading_since: None };
    /// From 1 when full to 0.
    pub fn share_left(&self) -> f32 {
        if self.size == 0 { 1.0 } else { self.size.saturating_sub(self.spent) as f32 / self.size as f32 }
    }

    pub fn spend(&mut self) {
        self.spent += u32::from(self.size > 0);
    }

    pub fn is_reloading(&self) -> bool {
        self.reloading_since.is_some()
    }

    /// One tick. An empty one is reloaded unasked. Any other reload lapses if it is not asked for again.
    #[inline]
    pub fn tend(&mut self, scene: Scene, size: u32, seconds: f32, is_asked: bool) -> Result<(), Hold> {
        self.size = size;
        if self.spent == 0 || !(is_asked || self.share_left() == 0.0) {
            self.reloading_since = None;
            return Ok(());
        }
        let since = *self.reloading_since.get_or_insert(scene.tick);
        if scene.has_passed(since, seconds) {
            *self = Self { size, ..Self::FULL };
        }
        Hold::Reloading { left: seconds - scene.since(since) }.unless(self.spent == 0)
    }
}
