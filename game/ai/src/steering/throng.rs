//! Keeps walkers out of one another. Each moves in turn, against the others as they then stand.

use glam::{Vec2, Vec3, Vec3Swizzles};
use rookery_space::Buckets;

/// The farthest that a walker is taken to move in a tick.
const LONGEST_STEP: f32 = 0.5;
const GAP: f32 = 0.01;
const DEFLECTIONS: usize = 2;

#[derive(Clone, Copy)]
pub struct Walker {
    pub feet: Vec3,
    pub radius: f32,
    pub height: f32,
    /// Whoever has to make room for it there. A walker at the end of a link has one here as well.
    pub owner: usize,
}

#[derive(Default)]
pub struct Throng {
    walkers: Vec<Walker>,
    buckets: Buckets,
    /// Those that the buckets know. Any after them are looked at one by one.
    sorted: usize,
    widest: f32,
}

impl Walker {
    fn is_level_with(&self, other: &Self) -> bool {
        self.feet.y < other.feet.y + other.height - GAP && other.feet.y < self.feet.y + self.height - GAP
    }

    /// How far two overlap, seen from above. It is negative when they are apart.
    pub fn depth_in(&self, other: &Self) -> f32 {
        let depth = self.radius + other.radius + GAP - self.feet.xz().distance(other.feet.xz());
        if self.is_level_with(other) { depth } else { f32::MIN }
    }
}

impl Throng {
    pub fn new(walkers: Vec<Walker>) -> Self {
        let widest = walkers.iter().map(|walker| walker.radius).fold(0.0, f32::max);
        let buckets =
            Buckets::new((widest * 2.0 + LONGEST_STEP) * 2.0, walkers.iter().map(|walker| walker.feet.xz()));
        Self { sorted: walkers.len(), walkers, buckets, widest }
    }

    pub fn walker(&self, index: usize) -> Walker {
        self.walkers[index]
    }

    pub fn place(&mut self, index: usize, feet: Vec3) {
        self.walkers[index].feet = feet;
    }

    /// Keeps a place free, for the rest of the tick, for one who is on the way to it.
    pub fn reserve(&mut self, walker: Walker) {
        self.walkers.push(walker);
    }

    /// Whoever it would go deeper into by moving its feet there. Two that overlap may still part.
    pub fn blocker(&self, index: usize, feet: Vec3) -> Option<Walker> {
        let before = self.walkers[index];
        let after = Walker { feet, ..before };
        // A little wide, so that rounding never leaves one out.
        let reach = before.radius + self.widest + GAP * 2.0;
        let mut deepest = None::<(f32, usize)>;
        let mut consider = |index: usize| {
            let other = &self.walkers[index];
            if other.feet.xz().distance_squared(feet.xz()) >= reach * reach || other.owner == before.owner {
                return;
            }
            let depth = after.depth_in(other);
            let is_pressed = depth > 0.0 && depth > before.depth_in(other) + 1e-5;
            if is_pressed && deepest.is_none_or(|(most, _)| depth >= most) {
                deepest = Some((depth, index));
            }
        };
        self.buckets.visit(feet.xz(), before.radius + self.widest + LONGEST_STEP, &mut consider);
        (self.sorted..self.walkers.len()).for_each(consider);
        deepest.map(|(_, index)| self.walkers[index])
    }

    /// What is left of a level step once it has slid round those in its way, and the first of them.
    pub fn deflect(&self, index: usize, step: Vec3) -> (Vec3, Option<Walker>) {
        let feet = self.walkers[index].feet;
        let mut step = step;
        let mut first = None;
        for _ in 0..DEFLECTIONS {
            let Some(other) = self.blocker(index, feet + step) else { break };
            let towards = (other.feet - feet).xz().normalize_or(Vec2::X);
            step -= (towards * step.xz().dot(towards).max(0.0)).extend(0.0).xzy();
            first = first.or(Some(other));
        }
        (step, first)
    }
}
