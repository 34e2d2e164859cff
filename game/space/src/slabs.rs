//! Finds which of some balls may hold a point, however tightly they are crowded. Each axis is cut into
//! slabs, and each slab has a bit for every ball that reaches into it.

use crate::Aabb;
use glam::{Vec3, Vec3A};

const SLABS: usize = 64;
/// One more, past the last, in which the balls that reach the last one end.
const ROWS: usize = SLABS + 1;

/// Words that are tested at once. Most are empty, in a crowd that is spread out.
const BLOCK: usize = 4;

/// The low bits of the closest whole numbers, for values within four million of zero. It is far quicker
/// than a cast, which has to allow for any value.
#[inline]
pub fn rounded(values: Vec3A) -> [u32; 3] {
    // From here on, floats are whole numbers.
    const WHOLE: f32 = 12_582_912.0;
    (values + WHOLE).to_array().map(|value| value.to_bits() & 0xffff)
}

#[derive(Default)]
pub struct Slabs {
    origin: Vec3A,
    per_metre: Vec3A,
    /// In one slab.
    words: usize,
    bits: Vec<u64>,
}

impl Slabs {
    /// Replaces what it held, in the same memory.
    pub fn fill(&mut self, centres: impl ExactSizeIterator<Item = Vec3> + Clone, radius: f32) {
        let whole = Aabb::of(centres.clone());
        self.origin = (whole.min - radius).into();
        self.per_metre = (SLABS as f32 / (whole.size() + radius * 2.0).max(Vec3::ONE)).into();
        self.words = centres.len().div_ceil(64 * BLOCK) * BLOCK;
        self.bits.clear();
        self.bits.resize(3 * ROWS * self.words, 0);
        // A ball's bit is flipped where it begins and after where it ends, and then carried along.
        let words = self.words;
        let mut bits = std::mem::take(&mut self.bits);
        for (index, centre) in centres.enumerate() {
            let low = self.slabs_of(centre - radius);
            let high = self.slabs_of(centre + radius);
            for axis in 0..3 {
                bits[(axis * ROWS + low[axis] as usize) * words + index / 64] ^= 1 << (index % 64);
                bits[(axis * ROWS + high[axis] as usize + 1) * words + index / 64] ^= 1 << (index % 64);
            }
        }
        for row in 1..3 * ROWS {
            let (earlier, own) = bits[(row - 1) * words..][..words * 2].split_at_mut(words);
            own.iter_mut().zip(earlier).for_each(|(word, carried)| *word ^= *carried);
        }
        self.bits = bits;
    }

    #[inline]
    fn slabs_of(&self, point: Vec3) -> [u32; 3] {
        let along = (Vec3A::from(point) - self.origin) * self.per_metre;
        rounded(along.max(Vec3A::ZERO).min(Vec3A::splat(SLABS as f32 - 1.0)))
    }

    /// Visits, in order from `first`, every ball that holds the point and some that nearly do. It stops, and
    /// gives true, when `visit` does.
    #[inline]
    pub fn any(&self, point: Vec3, first: usize, mut visit: impl FnMut(usize) -> bool) -> bool {
        let at = self.slabs_of(point);
        let row = |axis: usize| {
            let words = &self.bits[(axis * ROWS + at[axis] as usize) * self.words..][..self.words];
            words.as_chunks::<BLOCK>().0.iter().skip(first / (64 * BLOCK))
        };
        let mut start = first - first % (64 * BLOCK);
        for ((x, y), z) in row(0).zip(row(1)).zip(row(2)) {
            let block: [u64; BLOCK] = std::array::from_fn(|word| x[word] & y[word] & z[word]);
            if block != [0; BLOCK] {
                for (mut bits, start) in block.into_iter().zip((start..).step_by(64)) {
                    bits &= u64::MAX.unbounded_shl(first.saturating_sub(start) as u32);
                    while bits != 0 {
                        if visit(start + bits.trailing_zeros() as usize) {
                            return true;
                        }
                        bits &= bits - 1;
                    }
                }
            }
            start += 64 * BLOCK;
        }
        false
    }
}

#[test]
fn every_ball_that_holds_a_point_is_found_once_and_in_order() {
    let spread = |index: usize| {
        (Vec3::new(0.819_172_5, 0.671_043_6, 0.549_700_5) * index as f32).fract() * 60.0 - 30.0
    };
    let mut slabs = Slabs::default();
    for (count, radius) in [(700, 6.0), (0, 1.0), (1, 40.0), (64, 0.0), (65, 15.0)] {
        slabs.fill((0..count).map(spread), radius);
        for (first, point) in (0..300).map(|index| (index % (count + 1), spread(index * 7) * 1.2)) {
            let holds = |index: &usize| spread(*index).distance(point) <= radius;
            let mut found = Vec::new();
            slabs.any(point, first, |index| {
                found.extend(Some(index).filter(holds));
                false
            });
            assert_eq!(found, Vec::from_iter((first..count).filter(holds)));
        }
    }
}
