//! A way up a wall.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ladder {
    pub foot: Vec3,
    pub height: f32,
    /// The way that a climber looks.
    pub facing: Vec3,
}

impl Ladder {
    /// Where the axis of a climber of this radius meets the floor.
    pub fn stance(&self, radius: f32) -> Vec3 {
        self.foot - self.facing * (radius + 0.1)
    }
}
