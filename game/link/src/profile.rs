//! Where the latest ticks spent their time.

use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Profile {
    /// Each tick, oldest first.
    pub ticks_us: Vec<f32>,
    /// The costliest first.
    pub systems: Vec<Row>,
    /// Their time is also in that of the system that ran them.
    pub queries: Vec<Row>,
    pub queues: BTreeMap<String, usize>,
    /// Rays, sweeps and nearest points on the simulation's thread, for a tick.
    pub rays: f32,
    /// Cells and polygons expanded, for a tick.
    pub nodes: f32,
    pub memory_bytes: Option<usize>,
    pub history_bytes: usize,
    /// `None` without a window.
    pub frames_per_second: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Row {
    pub name: String,
    /// For a tick, as is the mean.
    pub runs: f32,
    pub mean_us: f32,
    /// Of one run.
    pub worst_us: f32,
}

impl Profile {
    pub fn mean_us(&self) -> f32 {
        self.ticks_us.iter().fold(0.0, |sum, it| sum + it) / self.ticks_us.len().max(1) as f32
    }

    /// What is not a table, as labels and values.
    pub fn facts(&self) -> Vec<(String, String)> {
        let mut sorted = self.ticks_us.clone();
        sorted.sort_by(f32::total_cmp);
        let at =
            |percent: usize| sorted.get((sorted.len().max(1) - 1) * percent / 100).copied().unwrap_or(0.0);
        let megabytes = |bytes: usize| format!("{:.0} MB", bytes as f64 / 1e6);
        let figures = [
            ("tick, mean", format!("{:.0} µs", self.mean_us())),
            ("tick, p99", format!("{:.0} µs", at(99))),
            ("tick, worst", format!("{:.0} µs", at(100))),
            ("rays a tick", format!("{:.0}", self.rays)),
            ("nodes a tick", format!("{:.0}", self.nodes)),
            ("memory", self.memory_bytes.map_or("unknown".into(), megabytes)),
            ("of it, history", megabytes(self.history_bytes)),
            (
                "window's frame",
                self.frames_per_second.map_or("no window".into(), |rate| format!("{:.1} ms", 1e3 / rate)),
            ),
        ];

        let queues = self.queues.iter().map(|(name, depth)| (format!("queue: {name}"), depth.to_string()));
        figures.map(|(label, value)| (label.to_owned(), value)).into_iter().chain(queues).collect()
    }
}
