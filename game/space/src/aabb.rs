use glam::{Vec3, Vec3A};
use serde::{Deserialize, Serialize};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aabb {
    pub min: Vec3,
    pub max: Vec3,
}

impl Aabb {
    pub fn around(centre: Vec3, reach: f32) -> Self {
        Self { min: centre - reach, max: centre + reach }
    }

    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let nothing = Self { min: Vec3::INFINITY, max: Vec3::NEG_INFINITY };
        points
            .into_iter()
            .fold(nothing, |so_far, point| Self { min: so_far.min.min(point), max: so_far.max.max(point) })
    }

    pub fn centre(&self) -> Vec3 {
        (self.min + self.max) * 0.5
    }

    pub fn size(&self) -> Vec3 {
        self.max - self.min
    }

    /// Negative margins shrink it, at most to its centre.
    pub fn grown(&self, margin: f32) -> Self {
        let centre = self.centre();
        Self { min: (self.min - margin).min(centre), max: (self.max + margin).max(centre) }
    }

    #[inline]
    pub fn contains(&self, point: Vec3) -> bool {
        let point = Vec3A::from(point);
        (point.cmpge(self.min.into()) & point.cmple(self.max.into())).all()
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && self.max.cmpge(other.min).all()
    }

    pub fn shifted(&self, offset: Vec3) -> Self {
        Self { min: self.min + offset, max: self.max + offset }
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    pub fn distance(&self, point: Vec3) -> f32 {
        self.clamp(point).distance(point)
    }

    pub fn clamp(&self, point: Vec3) -> Vec3 {
        point.max(self.min).min(self.max)
    }
}
