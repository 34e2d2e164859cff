//! Finds the points near a place, seen from above, in time that does not grow with their number.

use glam::{IVec2, Vec2, ivec2};

#[derive(Default)]
pub struct Buckets {
    per_metre: f32,
    /// Where each bucket begins among the entries, and then where the last ends.
    firsts: Vec<u32>,
    /// A point's cell and its index. Far-apart cells may share a bucket.
    entries: Vec<(IVec2, u32)>,
}

impl Buckets {
    /// Searches are quickest when they reach no farther than half of `cell`.
    pub fn new(cell: f32, points: impl Iterator<Item = Vec2>) -> Self {
        let mut buckets = Self { per_metre: cell.recip(), ..Self::default() };
        let cells = Vec::from_iter(points.map(|point| buckets.cell_of(point)));
        buckets.firsts = vec![0; (cells.len() * 2).next_power_of_two() + 1];
        for cell in &cells {
            let bucket = buckets.bucket_of(*cell);
            buckets.firsts[bucket] += 1;
        }
        for bucket in 1..buckets.firsts.len() {
            buckets.firsts[bucket] += buckets.firsts[bucket - 1];
        }
        buckets.entries = vec![(IVec2::ZERO, 0); cells.len()];
        for (index, cell) in cells.into_iter().enumerate().rev() {
            let bucket = buckets.bucket_of(cell);
            buckets.firsts[bucket] -= 1;
            buckets.entries[buckets.firsts[bucket] as usize] = (cell, index as u32);
        }
        buckets
    }

    fn cell_of(&self, point: Vec2) -> IVec2 {
        // Shifted clear of zero, where truncating is not rounding down.
        (point * self.per_metre + 16_384.0).as_ivec2()
    }

    fn bucket_of(&self, cell: IVec2) -> usize {
        let mixed = (cell.x as u32).wrapping_add((cell.y as u32).wrapping_mul(0x9e37_79b1) >> 8);
        mixed as usize & (self.firsts.len() - 2)
    }

    /// The index of every point within `reach`, and of some that are a little farther.
    #[inline]
    pub fn visit(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        if self.entries.is_empty() {
            return;
        }
        let low = self.cell_of(centre - reach);
        let high = self.cell_of(centre + reach);
        for y in low.y..high.y + 1 {
            for x in low.x..high.x + 1 {
                let bucket = self.bucket_of(ivec2(x, y));
                let entries = &self.entries[self.firsts[bucket] as usize..self.firsts[bucket + 1] as usize];
                for it in entries.iter().filter(|it| it.0 == ivec2(x, y)) {
                    visit(it.1 as usize);
                }
            }
        }
    }

    pub fn near(&self, centre: Vec2, reach: f32) -> Vec<usize> {
        let mut found = Vec::new();
        self.visit(centre, reach, |index| found.push(index));
        found
    }
}

#[test]
fn every_point_in_reach_is_found_once() {
    let spread = |index: u32| (Vec2::new(0.754_877_7, 0.569_840_3) * index as f32).fract() * 300.0 - 150.0;
    let points = Vec::from_iter((0..900).map(spread));
    let buckets = Buckets::new(8.0, points.iter().copied());
    for (centre, reach) in (0..200).map(|index| (spread(index + 5000), (index % 30) as f32)) {
        let is_in_reach = |index: &usize| points[*index].distance(centre) <= reach;
        let mut found = Vec::from_iter(buckets.near(centre, reach).into_iter().filter(is_in_reach));
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter((0..points.len()).filter(is_in_reach)));
    }
}
