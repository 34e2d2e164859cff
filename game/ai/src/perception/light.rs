//! How well a place is lit.

use glam::Vec3;
use rookery_space::Geometry;

#[derive(Clone, Debug, PartialEq)]
pub struct Lighting {
    /// With no lamp.
    pub ambient: f32,
    pub lamps: Vec<Lamp>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lamp {
    pub at: Vec3,
    pub radius: f32,
    pub brightness: f32,
}

impl Lamp {
    /// Walls cast shadows.
    pub fn light_at(&self, geometry: &Geometry, point: Vec3) -> f32 {
        let share = 1.0 - point.distance_squared(self.at) / (self.radius * self.radius);
        if share > 0.0 && geometry.is_line_clear(self.at, point) { self.brightness * share } else { 0.0 }
    }
}

impl Default for Lighting {
    fn default() -> Self {
        Self { ambient: 1.0, lamps: Vec::new() }
    }
}

impl Lighting {
    /// From 0 to 1.
    pub fn at(&self, geometry: &Geometry, point: Vec3) -> f32 {
        if self.ambient >= 1.0 {
            return 1.0;
        }
        self.lamps.iter().fold(self.ambient, |light, lamp| light + lamp.light_at(geometry, point)).min(1.0)
    }
}
