//! Lines, points and plots. They are tagged by meaning, and each viewer picks the colours.

use glam::Vec3;
use rookery_content::declare::Colour;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shape {
    Line(Vec<Vec3>, Meaning),
    Point(Vec3, Meaning),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Meaning {
    Unaware,
    Suspicious,
    Alert,
    Belief,
    Path,
    Cell,
    Road,
    Route,
    /// What the designer has picked, or is looking at.
    Picked,
    /// From 0 for the worst surviving point to 1 for the best.
    Score(f32),
    Winner,
    /// A point that the step on show has removed.
    Dropped,
    Probe,
    Ground,
    /// A body as it is in the other branch, and the line to its twin.
    Ghost {
        colour: Colour,
        radius: f32,
    },
    Tie,
    /// Paint on the ground, for a view that does not draw the mode's own scenery.
    Marking,
}

/// A value over the last few seconds, from 0 to `top`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plot {
    /// Plots of one group stand together.
    pub group: String,
    pub name: String,
    pub unit: String,
    pub top: f32,
    /// Oldest first.
    pub values: Vec<f32>,
}

impl Plot {
    /// Its name, its latest values as bars, and the last as a number, in this many columns.
    pub fn line(&self, width: usize) -> String {
        let latest = &self.values[self.values.len().saturating_sub(width.saturating_sub(21))..];
        let bars = String::from_iter(
            latest
                .iter()
                .map(|it| ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][((it / self.top * 8.0) as usize).min(7)]),
        );
        format!("{:11} {bars} {:5.2} {}", self.name, self.values.last().unwrap_or(&0.0), self.unit)
    }
}
