//! One convex piece of a navmesh.

use crate::{Aabb, Geometry, Triangle};
use glam::{Vec3, Vec3Swizzles};

/// Where its heights may be further out than this, the true floor is looked for.
const TRUSTED_SLACK: f32 = 0.4;

/// Convex from above, with its corners in the order that puts the inside on the positive side.
#[derive(PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    /// For the edge that starts at each corner.
    pub beyond: Vec<Beyond>,
    pub centre: Vec3,
    pub aabb: Aabb,
    pub surface: Vec<Triangle>,
    /// How far its heights may be out, which is much on a slope in coarse cells.
    pub slack: f32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Beyond {
    /// Of the same tile.
    Polygon(u32),
    NextTile,
    /// A wall or a ledge.
    Nothing,
}

/// Positive when `point` is on the side of the line where a polygon's inside is.
pub fn side(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    (point - from).xz().perp_dot((to - from).xz())
}

/// The point of a segment that is closest to `point`, seen from above.
pub fn closest_on_edge(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let edge = (to - from).xz();
    from.lerp(to, ((point - from).xz().dot(edge) / edge.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        let next = self.corners[1..].iter().chain(&self.corners[..1]);
        self.corners.iter().copied().zip(next.copied())
    }

    pub fn edges_with(&self, wanted: Beyond) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.edges().zip(&self.beyond).filter(move |(_, beyond)| **beyond == wanted).map(|(edge, _)| edge)
    }

    #[inline]
    pub fn covers(&self, point: Vec3) -> bool {
        let mut from = self.corners[self.corners.len() - 1];
        self.corners.iter().all(|to| side(std::mem::replace(&mut from, *to), *to, point) >= -1e-4)
    }

    /// The place on its floor that is closest to `point`, seen from above.
    pub fn floor_near(&self, point: Vec3, geometry: &Geometry) -> Vec3 {
        let gap = |place: &Vec3| place.xz().distance_squared(point.xz()).to_bits();
        let rim = || self.edges().map(|(from, to)| closest_on_edge(from, to, point)).min_by_key(gap);
        let place = if self.covers(point) { point } else { rim().unwrap_or(self.centre) };
        let place = place.with_y(self.height_at(place));
        if self.slack <= TRUSTED_SLACK {
            return place;
        }
        geometry
            .floor_below(place + Vec3::Y * self.slack, self.slack * 3.0)
            .map_or(place, |floor| place.with_y(floor))
    }

    fn height_at(&self, place: Vec3) -> f32 {
        // The triangle that it is deepest inside, so that rounding on an edge still finds one.
        let heights = self.surface.iter().filter_map(|&Triangle([a, b, c])| {
            let shares = Vec3::new(side(b, c, place), side(c, a, place), side(a, b, place)) / side(a, b, c);
            shares.is_finite().then(|| (shares.min_element(), shares.dot(Vec3::new(a.y, b.y, c.y))))
        });
        heights.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.centre.y, |(_, height)| height)
    }

    pub fn area(&self) -> f32 {
        self.edges().map(|(from, to)| side(from, to, self.centre) * 0.5).sum()
    }
}
