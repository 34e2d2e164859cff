//! Light and dark, for sight and for the window.

use super::signal;
use crate::declare::*;
use glam::Vec3;
use indexmap::IndexMap;

records! {
    /// How well each place is lit, from 0 to 1.
    pub struct Lighting {
        /// Where no light reaches. At 1, lights make no difference.
        ambient: f32 = number(1.0, 0.0..=1.0, ""),
        /// Their light adds up.
        lights: IndexMap<String, Light> = named::<Light>(64),
    }

    /// Walls and shut doors cast shadows.
    pub struct Light {
        /// Where it hangs.
        at: Vec3 = position(),
        /// Its light falls to nothing this far away.
        radius: f32 = number(7.0, 0.5..=100.0, "m"),
        /// At its middle.
        brightness: f32 = number(1.0, 0.0..=4.0, ""),
        /// Only the window shows this.
        colour: Colour = colour("#ffe2b0"),
        /// It is on at the start.
        lit: bool = flag(true),
        /// A signal that switches it on.
        lit_by: Option<String> = signal(),
        /// A signal that switches it off.
        doused_by: Option<String> = signal(),
    }
}

impl Light {
    pub fn lamp(&self) -> rookery_ai::perception::Lamp {
        rookery_ai::perception::Lamp { at: self.at, radius: self.radius, brightness: self.brightness }
    }
}
