//! Lines, points and plots. They are tagged by meaning, from which a viewer has their colours.

use glam::{Vec2, Vec3, vec3};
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

impl Meaning {
    /// In sRGB, for a view in three dimensions.
    pub fn colour(self) -> Vec3 {
        match self {
            Self::Unaware => vec3(0.4, 0.95, 0.5),
            Self::Suspicious | Self::Belief => vec3(1.0, 0.9, 0.3),
            Self::Alert => vec3(1.0, 0.35, 0.3),
            Self::Path | Self::Route => vec3(0.4, 1.0, 0.95),
            Self::Cell => vec3(0.5, 0.7, 1.0),
            // Dark blue through green to bright yellow, so that lightness alone also tells the score.
            Self::Score(score) if score < 0.5 => {
                vec3(0.06, 0.11, 0.7).lerp(vec3(0.08, 0.93, 0.43), score * 2.0)
            }
            Self::Score(score) => vec3(0.08, 0.93, 0.43).lerp(vec3(0.95, 0.89, 0.32), score * 2.0 - 1.0),
            Self::Winner | Self::Tie | Self::Marking => Vec3::ONE,
            Self::Dropped => vec3(0.9, 0.15, 0.15),
            Self::Ghost { colour, .. } => (Vec3::from(colour.0.map(f32::from)) / 255.0).lerp(Vec3::ONE, 0.25),
            Self::Road => vec3(1.0, 0.75, 0.3),
            Self::Picked => vec3(1.0, 1.0, 0.3),
            Self::Probe => vec3(1.0, 0.4, 0.9),
            Self::Link => vec3(1.0, 0.45, 0.95),
            Self::LowCover => vec3(0.3, 1.0, 1.0),
            Self::HighCover => vec3(0.45, 0.6, 1.0),
            Self::Ground => vec3(0.55, 1.0, 0.6),
        }
    }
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
