//! Lines, points and plots. They are tagged by meaning, and each viewer picks the colours.

use glam::{Vec2, Vec3};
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
    /// A drop, a jump, a vault or a ladder.
    Link,
    LowCover,
    HighCover,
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

/// Lines on the ground are lifted this far, so that they show.
pub const LIFT: Vec3 = Vec3::new(0.0, 0.6, 0.0);
const RING_POINTS: u32 = 20;

pub fn ring(centre: Vec3, radius: f32, meaning: Meaning) -> Shape {
    let point =
        |step: u32| Vec2::from_angle(step as f32 / RING_POINTS as f32 * std::f32::consts::TAU) * radius;
    Shape::Line((0..=RING_POINTS).map(point).map(|it| centre + Vec3::new(it.x, 0.0, it.y)).collect(), meaning)
}
