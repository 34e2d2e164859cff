//! Time, in whole ticks.

pub const TICK_RATE: u32 = 60;
/// The length of a tick in seconds.
pub const DT: f32 = 1.0 / TICK_RATE as f32;

#[inline]
pub fn ticks(seconds: f32) -> u64 {
    (seconds * TICK_RATE as f32 + 0.5) as u64
}

#[inline]
pub fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICK_RATE as f32
}
