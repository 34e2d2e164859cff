//! Finds what coarse cells would lose: doorways, stairs, planks and low cover.

use super::layout::Fit;
use crate::{Aabb, Triangle};
use glam::{Vec2, Vec3, Vec3Swizzles};

/// A face whose normal rises less than this is a wall.
const WALL_RISE: f32 = 0.3;
/// Rims that are closer than this touch.
const TOUCHING: f32 = 0.05;
/// In cells: what erosion and rounding can take from the width of a passage.
const LOST_CELLS: f32 = 4.0;
/// So many rims in one tile are detail enough, and too many to compare.
const MOST_COMPARED: usize = 250;
/// The sine of the angle within which two rims are parallel.
const PARALLEL: f32 = 0.2;

/// A wall, or the free edge of a floor, seen from above.
#[derive(Clone, Copy, PartialEq)]
pub struct Rim {
    ends: [Vec2; 2],
    facing: Vec2,
    low: f32,
    high: f32,
}

/// Cut to `area`.
pub fn rims(triangles: &[Triangle], area: &Aabb, fit: &Fit) -> Vec<Rim> {
    let least_rise = fit.ground.least_rise();
    let mut rims = Vec::new();
    let mut edges = Vec::new();
    for triangle in triangles {
        let normal = triangle.normal().normalize_or_zero();
        if normal != Vec3::ZERO && normal.y.abs() < WALL_RISE {
            rims.push(Rim::of_a_wall(triangle, normal));
        }
        let [a, b, c] = triangle.0;
        edges.extend([[a, b], [b, c], [c, a]].map(|ends| (ends, normal.y >= least_rise)));
    }
    let key = |([a, b], _): &([Vec3; 2], bool)| {
        let [a, b] = [a, b].map(|end| (*end + 0.0).to_array().map(f32::to_bits));
        (a.min(b), a.max(b))
    };
    edges.sort_by_cached_key(key);
    for shared in edges.chunk_by(|a, b| key(a) == key(b)) {
        if let [([from, to], true)] = *shared {
            let facing = (to - from).xz().perp().normalize_or_zero();
            rims.push(Rim {
                ends: [from.xz(), to.xz()],
                facing,
                low: from.y.min(to.y),
                high: from.y.max(to.y),
            });
        }
    }
    let mut rims = Vec::from_iter(rims.into_iter().filter_map(|rim| rim.cut_to(area)));
    rims.sort_by_key(|rim| {
        [rim.ends[0].x, rim.ends[0].y, rim.ends[1].x, rim.ends[1].y, rim.low, rim.high].map(f32::to_bits)
    });
    rims.dedup_by(|a, b| (a.ends, a.low, a.high) == (b.ends, b.low, b.high));
    rims
}

/// Whether any rim stands more than a step over the lowest floor. The sides of the level's own ground do not.
pub fn has_walls(rims: &[Rim], triangles: &[Triangle], fit: &Fit) -> bool {
    let least_rise = fit.ground.least_rise();
    let floors = triangles.iter().filter(|triangle| triangle.normal().normalize_or_zero().y >= least_rise);
    let lowest = Aabb::of(floors.flat_map(|triangle| triangle.0)).min.y;
    rims.iter().any(|rim| rim.high > lowest + fit.ground.step)
}

pub fn has_narrows(rims: &[Rim], fit: &Fit, cell: f32) -> bool {
    let lost = cell * LOST_CELLS;
    let pairs_with_a_later_one = |(index, rim): (usize, &Rim)| {
        rims[index + 1..].iter().any(|other| rim.is_narrow_with(other, fit, lost))
    };
    rims.len() > MOST_COMPARED || rims.iter().enumerate().any(pairs_with_a_later_one)
}

impl Rim {
    fn of_a_wall(triangle: &Triangle, normal: Vec3) -> Self {
        let facing = normal.xz().normalize();
        let mut corners = triangle.0.map(|corner| corner.xz());
        corners.sort_by(|a, b| a.dot(facing.perp()).total_cmp(&b.dot(facing.perp())));
        let extent = Aabb::of(triangle.0);
        Self { ends: [corners[0], corners[2]], facing, low: extent.min.y, high: extent.max.y }
    }

    fn cut_to(self, area: &Aabb) -> Option<Self> {
        let [from, to] = self.ends;
        let per_metre = (to - from).recip().clamp(Vec2::splat(-1e12), Vec2::splat(1e12));
        let [a, b] = [area.min, area.max].map(|corner| (corner.xz() - from) * per_metre);
        let enter = a.min(b).max_element().max(0.0);
        let leave = a.max(b).min_element().min(1.0);
        (enter < leave).then(|| Self { ends: [enter, leave].map(|share| from.lerp(to, share)), ..self })
    }

    fn length(&self) -> f32 {
        self.ends[0].distance(self.ends[1])
    }

    fn closest(&self, point: Vec2) -> Vec2 {
        let [from, to] = self.ends;
        from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to).max(1e-9)).clamp(0.0, 1.0))
    }

    /// The shortest way from this to the other, or for two that cross, from an end.
    fn way_to(&self, other: &Self) -> Vec2 {
        let outwards = self.ends.map(|end| other.closest(end) - end);
        let inwards = other.ends.map(|end| end - self.closest(end));
        let ways = outwards.into_iter().chain(inwards);
        ways.min_by_key(|way| way.length_squared().to_bits()).unwrap_or_default()
    }

    /// Whether the two make a gap that one walker may just fit or two just pass in, or are the sides of something slim.
    fn is_narrow_with(&self, other: &Self, fit: &Fit, lost: f32) -> bool {
        if self.low > other.high + fit.headroom || other.low > self.high + fit.headroom {
            return false;
        }
        let (way, width) = self.way_to(other).normalize_and_length();
        let just_fits = |radii: f32| (fit.radius * radii * 0.9..fit.radius * radii + lost).contains(&width);
        if !(TOUCHING..fit.radius * 4.0 + lost).contains(&width) {
            return false;
        }
        let face_each_other = way.dot(self.facing) > PARALLEL && way.dot(other.facing) < -PARALLEL;
        let are_parallel = self.facing.perp_dot(other.facing).abs() < PARALLEL;
        let are_long = self.length().min(other.length()) >= fit.radius * 2.0;
        let is_slim = width < fit.radius * 2.0 + lost;
        (face_each_other && (just_fits(2.0) || just_fits(4.0))) || (are_parallel && are_long && is_slim)
    }
}
