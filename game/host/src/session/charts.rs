//! The metrics over time that consoles chart, for this branch and the other.

use crate::feed::Feed;
use rookery_link::{KEPT_MARKS, KEPT_SAMPLES, Mark, SAMPLE_TICKS, Sample};
use rookery_sim::metrics::{Reading, Readings};
use std::sync::Arc;

#[derive(Clone)]
pub struct Lines {
    pub samples: Feed<Sample>,
    pub marks: Feed<Mark>,
}

pub struct Charts {
    pub lines: Lines,
    pub other: Option<Lines>,
    /// The clock at this fight's tick 0.
    pub origin: u64,
    /// Goes up whenever what consoles have been sent is no longer true.
    pub epoch: u64,
    /// At the latest sample.
    pub last_readings: Readings,
}

impl Charts {
    pub fn new() -> Self {
        let lines = Lines { samples: Feed::new(KEPT_SAMPLES), marks: Feed::new(KEPT_MARKS) };
        Self { lines, other: None, origin: 0, epoch: 0, last_readings: Readings::new() }
    }

    pub fn mark(&mut self, tick: u64, label: String) {
        self.lines.marks.push(Mark { clock: self.origin + tick, label });
    }

    pub fn sample(&mut self, tick: u64, readings: Readings) {
        let lately = |(name, reading): (&String, &Reading)| {
            Some((name.clone(), reading.since(self.last_readings.get(name).copied(), SAMPLE_TICKS)?))
        };
        let rates = readings.iter().filter(|(_, reading)| matches!(reading, Reading::Total(_)));
        self.lines.samples.push(Sample {
            clock: self.origin + tick,
            values: Arc::new(readings.iter().filter_map(lately).collect()),
            rates: Arc::new(rates.map(|(name, _)| name.clone()).collect()),
        });
        self.last_readings = readings;
    }

    pub fn fork(&mut self, tick: u64) {
        let clock = self.origin + tick;
        self.other.get_or_insert_with(|| self.lines.clone());
        self.lines.samples.retain(|sample| sample.clock <= clock);
        self.lines.marks.retain(|mark| mark.clock <= clock);
        self.epoch += 1;
    }

    pub fn swap(&mut self) {
        if let Some(other) = &mut self.other {
            std::mem::swap(other, &mut self.lines);
        }
        self.epoch += 1;
    }

    pub fn drop_other(&mut self) {
        self.epoch += u64::from(self.other.take().is_some());
    }

    /// A new fight follows one that lasted this long.
    pub fn begin_after(&mut self, ticks: u64) {
        self.origin += ticks;
        self.last_readings.clear();
        self.drop_other();
    }
}
