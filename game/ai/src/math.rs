//! Angles and chance, by `libm` so that every machine agrees. Yaw 0 faces -Z and grows to the left.

use glam::{Mat3, Vec3, vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// No lead is longer than this many flights to where the target is now.
const MOST_LEAD: f32 = 4.0;

/// A direction with no roll, in degrees.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Heading {
    pub yaw: f32,
    pub pitch: f32,
}

impl Heading {
    pub fn of(direction: Vec3) -> Self {
        let level = (direction.x * direction.x + direction.z * direction.z).sqrt();
        Self {
            yaw: libm::atan2f(-direction.x, -direction.z).to_degrees(),
            pitch: libm::atan2f(direction.y, level).to_degrees(),
        }
    }

    #[inline]
    pub fn forward(self) -> Vec3 {
        let (yaw_sin, yaw_cos) = libm::sincosf(self.yaw.to_radians());
        let (pitch_sin, pitch_cos) = libm::sincosf(self.pitch.to_radians());
        vec3(-yaw_sin * pitch_cos, pitch_sin, -yaw_cos * pitch_cos)
    }

    pub fn right(self) -> Vec3 {
        let (sin, cos) = libm::sincosf(self.yaw.to_radians());
        vec3(cos, 0.0, -sin)
    }

    /// The turn left to `other`, as the length of its yaw and pitch together.
    pub fn gap_to(self, other: Self) -> f32 {
        glam::vec2(wrap(other.yaw - self.yaw), other.pitch - self.pitch).length()
    }

    pub fn turned_towards(self, other: Self, most: f32) -> Self {
        let gap = self.gap_to(other);
        if gap <= most {
            return other;
        }
        let share = most / gap;
        Self {
            yaw: wrap(self.yaw + wrap(other.yaw - self.yaw) * share),
            pitch: self.pitch + (other.pitch - self.pitch) * share,
        }
    }
}

/// Into -180 to 180.
#[inline]
pub fn wrap(degrees: f32) -> f32 {
    (degrees + 180.0).rem_euclid(360.0) - 180.0
}

#[inline]
pub fn cosine(degrees: f32) -> f32 {
    libm::cosf(degrees.to_radians())
}

pub fn degrees_between(a: Vec3, b: Vec3) -> f32 {
    libm::atan2f(a.cross(b).length(), a.dot(b)).to_degrees()
}

/// Whether `offset` lies in the cone of this full width about the unit vector `axis`.
#[inline]
pub fn in_cone(axis: Vec3, width: f32, offset: Vec3) -> bool {
    width >= 360.0 || axis.dot(offset) >= cosine(width * 0.5) * offset.length()
}

/// To the closest point between two ends, seen from above.
pub fn distance_to_line(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    distance_to_segment(point.with_y(0.0), from.with_y(0.0), to.with_y(0.0))
}

/// To the closest point between two ends.
pub fn distance_to_segment(point: Vec3, from: Vec3, to: Vec3) -> f32 {
    let offset = point - from;
    let line = to - from;
    offset.distance(line * (offset.dot(line) / line.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

/// Turns one unit vector towards another by at most `degrees`. An about-turn goes round level.
#[inline]
pub fn rotate_towards(from: Vec3, to: Vec3, degrees: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf(degrees.to_radians());
    if from.dot(to) >= cos {
        return to;
    }
    let sideways = to - from * from.dot(to);
    let sideways = if sideways.length_squared() > 1e-6 { sideways } else { from.cross(Vec3::Y) };
    (from * cos + sideways.normalize_or(Vec3::X) * sin).normalize()
}

/// Turns right, up and forward into the world, for something with no roll that faces this way.
#[inline]
pub fn axes(forward: Vec3) -> Mat3 {
    let right = forward.cross(Vec3::Y).normalize_or(Vec3::X);
    Mat3::from_cols(right, right.cross(forward), forward)
}

/// Where a shot that leaves `from` after `delay` meets a target that keeps its velocity.
pub fn lead_point(from: Vec3, target: Vec3, velocity: Vec3, speed: f32, delay: f32) -> Vec3 {
    let start = target + velocity * delay;
    let farthest = from.distance(target) * MOST_LEAD / speed;
    let offset = start - from;
    let gain = speed * speed - velocity.length_squared();
    let away = offset.dot(velocity);
    let meeting = offset.length_squared() / ((away * away + gain * offset.length_squared()).sqrt() - away);
    // A target that outruns the shot has no meeting, and is led as far as any is.
    start + velocity * if meeting >= 0.0 { meeting.min(farthest) } else { farthest }
}

/// From 0 to 1, and the same for a point however many others are drawn for.
pub fn chance_at(point: Vec3, seed: u64) -> f32 {
    let bytes = point.to_array().map(f32::to_le_bytes);
    (xxhash_rust::xxh3::xxh3_64_with_seed(bytes.as_flattened(), seed) >> 40) as f32 / (1 << 24) as f32
}

/// A stream that depends only on the seed and its name, never on what else has drawn.
pub fn stream(seed: u64, name: &str, index: u32) -> Pcg32 {
    let name = format!("{name}#{index}");
    Pcg32::seed_from_u64(xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), seed))
}

pub fn in_unit_ball(random: &mut Pcg32) -> Vec3 {
    loop {
        let point = Vec3::from_array(std::array::from_fn(|_| random.random_range(-1.0..1.0)));
        if point.length_squared() <= 1.0 {
            return point;
        }
    }
}

/// A direction up to `degrees` off the unit vector `aim`, even over the disc.
pub fn scatter(aim: Vec3, degrees: f32, random: &mut Pcg32) -> Vec3 {
    let (across, up) = aim.any_orthonormal_pair();
    let (sin, cos) = libm::sincosf(random.random_range(0.0..std::f32::consts::TAU));
    let stray = libm::tanf(degrees.to_radians()) * random.random::<f32>().sqrt();
    (aim + (across * cos + up * sin) * stray).normalize()
}
