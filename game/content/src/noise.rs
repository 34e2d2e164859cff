//! Chance that depends only on a seed and a place, so that changing one thing moves no other.

use glam::{IVec2, Vec2, ivec2};

pub fn seed_of(name: &str, seed: u32) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(name.as_bytes(), seed.into())
}

/// From 0 to 1.
pub fn lot(seed: u64, cell: IVec2) -> f32 {
    let place = u64::from(cell.x as u32) << 32 | u64::from(cell.y as u32);
    (xxhash_rust::xxh3::xxh3_64_with_seed(&place.to_le_bytes(), seed) >> 40) as f32 / (1 << 24) as f32
}

pub fn smooth_step(share: f32) -> f32 {
    let share = share.clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// Value noise from 0 to 1, with a cell to each unit. With a `period` it repeats after that many.
pub fn clouds(seed: u64, place: Vec2, octaves: u32, period: Option<i32>) -> f32 {
    let octave = |octave: u32| {
        let place = place * (1 << octave) as f32;
        let first = place.floor().as_ivec2();
        let blend = (place - place.floor()).map(smooth_step);
        let corner = |x, y| {
            let cell = first + ivec2(x, y);
            lot(
                seed ^ u64::from(octave),
                period.map_or(cell, |period| cell.rem_euclid(IVec2::splat(period << octave))),
            )
        };
        let row = |y| corner(0, y) + (corner(1, y) - corner(0, y)) * blend.x;
        (row(0) + (row(1) - row(0)) * blend.y) / (1 << octave) as f32
    };
    (0..octaves).map(octave).sum::<f32>() / (2.0 - 2.0 / (1 << octaves) as f32)
}
