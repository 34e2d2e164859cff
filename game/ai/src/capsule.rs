//! A body's shape. A ball is a capsule with no shaft, and then all of its points are its middle.

use glam::Vec3;
use rookery_space::{CROUCH, Traveller, approach};

/// Upright. Its points are given from its middle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Capsule {
    pub radius: f32,
    /// From its middle to the centre of either end.
    pub shaft: f32,
}

impl Capsule {
    #[inline]
    pub fn new(radius: f32, height: f32) -> Self {
        Self { radius, shaft: (height / 2.0 - radius).max(0.0) }
    }

    #[inline]
    pub fn standing(traveller: Traveller) -> Self {
        Self::new(traveller.radius, traveller.height.unwrap_or(0.0))
    }

    pub fn crouched(traveller: Traveller) -> Self {
        Self::new(traveller.radius, traveller.height.unwrap_or(0.0) * CROUCH)
    }

    pub fn height(self) -> f32 {
        (self.radius + self.shaft) * 2.0
    }

    #[inline]
    pub fn eye(self) -> Vec3 {
        Vec3::Y * (self.shaft + self.shaft.min(self.radius / 2.0))
    }

    #[inline]
    pub fn muzzle(self) -> Vec3 {
        Vec3::Y * self.shaft
    }

    #[inline]
    pub fn chest(self) -> Vec3 {
        Vec3::Y * self.shaft * 0.65
    }

    /// Where sight looks for it, the best to aim at first: chest, head and feet.
    #[inline]
    pub fn samples(self) -> impl Iterator<Item = Vec3> {
        [self.chest(), self.eye(), -self.muzzle()].into_iter().take(if self.shaft > 0.0 { 3 } else { 1 })
    }

    /// The point of its axis that is closest to `offset`.
    #[inline]
    pub fn axis_near(self, offset: Vec3) -> Vec3 {
        Vec3::Y * offset.y.clamp(-self.shaft, self.shaft)
    }

    /// When a ball at `offset`, moving by `velocity`, first touches it.
    #[inline]
    pub fn touched_by(self, offset: Vec3, velocity: Vec3, radius: f32) -> Option<f32> {
        let reach = self.radius + radius;
        if self.shaft == 0.0 {
            return approach(offset, velocity, reach);
        }
        let side = approach(offset.with_y(0.0), velocity.with_y(0.0), reach);
        let side = side.filter(|time| (offset.y + velocity.y * time).abs() <= self.shaft);
        let ends = [self.muzzle(), -self.muzzle()].map(|end| approach(offset - end, velocity, reach));
        side.into_iter().chain(ends.into_iter().flatten()).reduce(f32::min)
    }
}
