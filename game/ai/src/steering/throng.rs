//! Keeps walkers out of one another. Each moves in turn, against the others as they then stand.

use crate::Few;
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

    /// The others that it would overlap with its feet there.
    fn touching(&self, walker: &Walker) -> Few<&Walker> {
        let mut found = Few::new();
        let mut consider = |other: usize| {
            let other = &self.walkers[other];
            if other.owner != walker.owner && walker.depth_in(other) > 0.0 {
                found.push(other);
            }
        };
        self.buckets.visit(walker.feet.xz(), walker.radius + self.widest + LONGEST_STEP, &mut consider);
        (self.sorted..self.walkers.len()).for_each(consider);
        found
    }

    /// Whoever it would go deeper into by moving its feet there. Two that overlap may still part.
    pub fn blocker(&self, index: usize, feet: Vec3) -> Option<Walker> {
        let before = self.walkers[index];
        let after = Walker { feet, ..before };
        let pressed = self
            .touching(&after)
            .into_iter()
            .filter(|other| after.depth_in(other) > before.depth_in(other) + 1e-5);
        pressed.max_by(|a, b| after.depth_in(a).total_cmp(&after.depth_in(b))).copied()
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
