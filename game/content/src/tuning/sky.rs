//! The light and the weather that a level is drawn in.

use crate::declare::*;

records! {
    /// The light that a level is drawn in. It never changes a fight.
    pub struct Sky {
        /// The colour straight up.
        zenith: Colour = colour("#161e55"),
        /// The colour of the horizon, and of fog.
        horizon: Colour = colour("#b07f98"),
        /// The colour of the sun, its glow and its light.
        sun: Colour = colour("#ffd9a8"),
        /// The light in the shade.
        shade: Colour = colour("#8490c4"),
        /// Where the sun is: 0 is towards -Z, and 90 towards -X.
        sun_yaw: f32 = number(-125.0, -180.0..=180.0, "°"),
        /// How high the sun is.
        sun_pitch: f32 = number(42.0, 5.0..=90.0, "°"),
        /// The distance at which fog hides half of the level's colour.
        fog: f32 = number(240.0, 10.0..=20_000.0, "m"),
        /// How many clouds.
        clouds: u32 = whole(18, 0..=200),
        /// How many stars.
        stars: u32 = whole(160, 0..=2000),
        /// The palette has this many shades of red, of green and of blue.
        shades: u32 = whole(18, 2..=256),
    }
}
