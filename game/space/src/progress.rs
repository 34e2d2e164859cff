//! What a long build is doing, for another thread to show. No result depends on it.

use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

static STAGES: Mutex<Vec<&'static str>> = Mutex::new(Vec::new());
static PERCENT: AtomicU32 = AtomicU32::new(0);

/// Lasts until it is dropped.
pub struct Stage(&'static str);

fn stages() -> MutexGuard<'static, Vec<&'static str>> {
    STAGES.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn stage(name: &'static str) -> Stage {
    stages().push(name);
    advance(0.0);
    Stage(name)
}

/// The share of the stage that is done.
pub fn advance(share: f32) {
    PERCENT.store((share * 100.0) as u32, Ordering::Relaxed);
}

pub fn current() -> Option<String> {
    let percent = Some(PERCENT.load(Ordering::Relaxed)).filter(|percent| *percent > 0);
    stages().last().map(|name| format!("{name}{}", percent.map(|it| format!(", {it}%")).unwrap_or_default()))
}

impl Drop for Stage {
    fn drop(&mut self) {
        let mut stages = stages();
        stages.iter().rposition(|name| *name == self.0).map(|index| stages.remove(index));
        advance(0.0);
    }
}
