//! The arc of a shot that falls.

use glam::Vec3;
use rookery_space::Geometry;

/// Under a roof, a lob tries these shares of its height in turn.
const LOB_SHARES: [f32; 4] = [1.0, 0.5, 0.25, 0.05];
const ARC_SEGMENTS: u32 = 8;

/// A shell's flight.
pub struct Lob {
    pub velocity: Vec3,
    pub seconds: f32,
    /// It is known to meet no wall.
    pub is_clear: bool,
}

impl Lob {
    pub fn new(from: Vec3, to: Vec3, height: f32, gravity: f32) -> Self {
        let peak = from.y.max(to.y) + height;
        let [up, down] = [from.y, to.y].map(|end| (2.0 * (peak - end) / gravity).sqrt());
        let seconds = (up + down).max(crate::DT);
        Self { velocity: ((to - from) / seconds).with_y(up * gravity), seconds, is_clear: false }
    }

    /// The arc that gets farthest, and of those the highest.
    pub fn best(geometry: &Geometry, from: Vec3, to: Vec3, height: f32, gravity: f32) -> Self {
        let clear_segments = |lob: &Self| {
            let at = |segment: u32| {
                let time = lob.seconds * segment as f32 / ARC_SEGMENTS as f32;
                from + (lob.velocity - Vec3::Y * gravity * time * 0.5) * time
            };
            (0..ARC_SEGMENTS)
                .take_while(|segment| geometry.is_line_clear(at(*segment), at(segment + 1)))
                .count()
        };
        let [highest, lower @ ..] = LOB_SHARES.map(|share| Self::new(from, to, height * share, gravity));
        let better =
            |best: Self, lob: Self| if clear_segments(&lob) > clear_segments(&best) { lob } else { best };
        let best = lower.into_iter().fold(highest, better);
        Self { is_clear: clear_segments(&best) == ARC_SEGMENTS as usize, ..best }
    }
}
