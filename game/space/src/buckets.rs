//! Finds the points near a place, seen from above, in time that does not grow with their number.

use glam::{IVec2, Vec2, ivec2};

/// Rounding never leaves out a point that is just in reach.
const SLACK: f32 = 1e-3;

#[derive(Default)]
pub struct Buckets {
    per_metre: f32,
    /// Where each bucket begins among the entries, and then where the last ends.
    firsts: Vec<u32>,
    /// Cells that are side by side in a row have buckets that are. Far-apart cells may share one.
    entries: Vec<Entry>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    point: Vec2,
    row: i32,
    index: u32,
}

impl Buckets {
    /// Searches are quickest when they reach no farther than half of `cell`.
    pub fn new(cell: f32, points: impl Iterator<Item = Vec2>) -> Self {
        let mut buckets = Self { per_metre: cell.recip(), ..Self::default() };
        let points = Vec::from_iter(points);
        buckets.firsts = vec![0; (points.len() * 2).next_power_of_two() + 1];
        for point in &points {
            let bucket = buckets.bucket_of(buckets.cell_of(*point));
            buckets.firsts[bucket] += 1;
        }
        for bucket in 1..buckets.firsts.len() {
            buckets.firsts[bucket] += buckets.firsts[bucket - 1];
        }
        buckets.entries = vec![Entry::default(); points.len()];
        for (index, point) in points.into_iter().enumerate().rev() {
            let cell = buckets.cell_of(point);
            let bucket = buckets.bucket_of(cell);
            buckets.firsts[bucket] -= 1;
            buckets.entries[buckets.firsts[bucket] as usize] =
                Entry { point, row: cell.y, index: index as u32 };
        }
        buckets
    }

    #[inline]
    fn cell_of(&self, point: Vec2) -> IVec2 {
        // Shifted clear of zero, where truncating is not rounding down.
        (point * self.per_metre + 16_384.0).as_ivec2()
    }

    #[inline]
    fn bucket_of(&self, cell: IVec2) -> usize {
        let mixed = (cell.x as u32).wrapping_add((cell.y as u32).wrapping_mul(0x9e37_79b1) >> 8);
        mixed as usize & (self.firsts.len() - 2)
    }

    /// The index of every point within `reach`, give or take rounding.
    #[inline]
    pub fn visit(&self, centre: Vec2, reach: f32, mut visit: impl FnMut(usize)) {
        if self.entries.is_empty() {
            return;
        }
        let reach = reach + SLACK;
        let low = self.cell_of(centre - reach);
        let high = self.cell_of(centre + reach);
        let count = self.firsts.len() - 1;
        let width = count.min(high.x.abs_diff(low.x) as usize + 1);
        for row in low.y..high.y + 1 {
            let first = self.bucket_of(ivec2(low.x, row));
            let mut entries = self.entries_of(first..count.min(first + width));
            // A row may run off the last bucket, and on from the first.
            let mut wrapped = (first + width).saturating_sub(count);
            loop {
                for it in entries {
                    if (it.point.distance_squared(centre) <= reach * reach) & (it.row == row) {
                        visit(it.index as usize);
                    }
                }
                if wrapped == 0 {
                    break;
                }
                entries = self.entries_of(0..std::mem::take(&mut wrapped));
            }
        }
    }

    #[inline]
    fn entries_of(&self, buckets: std::ops::Range<usize>) -> &[Entry] {
        &self.entries[self.firsts[buckets.start] as usize..self.firsts[buckets.end] as usize]
    }

    /// The index of the point at this place in an order in which neighbours are mostly close.
    pub fn nth(&self, place: usize) -> usize {
        self.entries[place].index as usize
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
