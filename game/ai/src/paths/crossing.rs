//! A walker's way along a link.

use crate::DT;
use glam::Vec3;
use rookery_space::{Link, LinkKind};

/// In metres a second.
const ACROSS: f32 = 3.5;
const LEAPING: f32 = 5.5;
const CLAMBERING: f32 = 3.0;
const FALLING: f32 = 6.5;
const ON_A_LADDER: f32 = 2.0;

/// Once begun, it is carried through whatever else the walker decides.
#[derive(Clone, Copy)]
pub struct Crossing {
    pub link: Link,
    pub began: u64,
    /// The index of the link's point that it is making for.
    next: usize,
}

impl Crossing {
    pub(super) fn new(link: Link, began: u64) -> Self {
        Self { link, began, next: 0 }
    }

    /// Where one more tick takes a walker that is at `from`, and the crossing as it is then, unless it is over.
    pub fn advanced(self, from: Vec3) -> (Vec3, Option<Self>) {
        let points = self.link.points();
        let mut at = from;
        let mut seconds = DT;
        for (next, point) in points.into_iter().enumerate().skip(self.next) {
            let (way, distance) = (point - at).normalize_and_length();
            let speed = self.speed_along(way);
            if distance > speed * seconds {
                return (at + way * speed * seconds, Some(Self { next, ..self }));
            }
            seconds -= distance / speed;
            at = point;
        }
        (at, None)
    }

    fn speed_along(&self, way: Vec3) -> f32 {
        match self.link.kind {
            LinkKind::Jump => LEAPING,
            _ if way.y.abs() < 0.7 => ACROSS,
            LinkKind::Ladder => ON_A_LADDER,
            _ if way.y > 0.0 => CLAMBERING,
            _ => FALLING,
        }
    }
}
