//! Numbers as whole hundredths, which are short to write and finer than can be seen.

pub fn hundredths(value: f32) -> i32 {
    (value * 100.0).round() as i32
}

pub fn whole(value: i32) -> f32 {
    value as f32 / 100.0
}
