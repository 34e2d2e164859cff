//! A seat's body as a guest moves it, ahead of its host.

use super::giant;
use super::ship::{self, Motion};
use crate::Input;
use rookery_content::Tuning;
use rookery_content::tuning::Player;
use rookery_space::Geometry;
use serde::{Deserialize, Serialize};

/// A seat's body, with all that it takes to move it ahead of the host.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Craft {
    pub motion: Motion,
    pub is_a_giant: bool,
    /// A ship is latched on to, or a giant flinches.
    pub is_hindered: bool,
}

impl Craft {
    /// `ship` has its parts fitted.
    pub fn step(&mut self, input: Input, pawn: &Player, tuning: &Tuning, geometry: &Geometry) {
        self.motion = if self.is_a_giant {
            let input = input.tamed(pawn.flight.max_pitch);
            giant::stride(self.motion, input, self.is_hindered, &tuning.shared.invader, geometry)
        } else {
            ship::fly(self.motion, input, self.is_hindered, pawn, geometry)
        };
    }

    pub fn facing(&self) -> Option<glam::Vec3> {
        (!self.is_a_giant).then(|| self.motion.hull.forward())
    }
}
