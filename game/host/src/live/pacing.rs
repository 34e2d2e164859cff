//! Decides when ticks are due. It changes only when they happen, never what they do.

use crate::Session;
use rookery_sim::DT;
use std::time::{Duration, Instant};

/// A machine that is further behind than this slows the game down, and does not race to catch up.
const MOST_BACKLOG: Duration = Duration::from_millis(250);
/// Ticks stop for commands and viewers at least this often.
const LONGEST_BATCH: Duration = Duration::from_millis(12);
/// At high speeds, ticks are played in batches at least this far apart.
const SHORTEST_WAIT: Duration = Duration::from_millis(4);

pub struct Pacer {
    last_due: Instant,
    period: Duration,
    batch_began: Instant,
}

/// The designer's speed and the game's own slow motion multiply.
pub fn tick_period(session: &Session) -> Duration {
    Duration::from_secs_f32(DT / (session.settings.speed * session.world().pace()))
}

impl Pacer {
    pub fn new() -> Self {
        Self { last_due: Instant::now(), period: Duration::ZERO, batch_began: Instant::now() }
    }

    pub fn next_tick(&self) -> Instant {
        (self.last_due + self.period).max(self.batch_began + SHORTEST_WAIT.min(self.period * 16))
    }

    pub fn begin(&mut self, period: Option<Duration>) {
        let period = period.unwrap_or(Duration::ZERO);
        self.batch_began = Instant::now();
        // Time that passed while paused, or at another speed, is owed to nobody.
        if std::mem::replace(&mut self.period, period) != period
            || self.last_due.elapsed() > MOST_BACKLOG + period
        {
            self.last_due = self.batch_began;
        }
    }

    pub fn take_tick(&mut self) -> bool {
        let is_due = !self.period.is_zero()
            && self.last_due + self.period <= self.batch_began
            && self.batch_began.elapsed() < LONGEST_BATCH;
        if is_due {
            self.last_due += self.period;
        }
        is_due
    }
}
