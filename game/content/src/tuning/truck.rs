//! One rigid body on four sprung wheels. Forces are in kilonewtons, to go with masses in tonnes.

use crate::Curve;
use crate::declare::*;

fn speed() -> Span {
    span(0.0..=80.0, "m/s")
}

records! {
    /// Its mass is `player.mass`, and its cab and its bed are each a ball of `player.radius`.
    pub struct Truck {
        /// From the front axle to the rear.
        wheelbase: f32 = number(3.4, 1.0..=10.0, "m"),
        /// From the left wheels to the right.
        track: f32 = number(2.5, 1.0..=6.0, "m"),
        /// A wheel rolls over a gap narrower than twice this.
        wheel_radius: f32 = number(0.6, 0.2..=2.0, "m"),
        /// The springs.
        suspension: Suspension = section::<Suspension>(),
        /// The push of each wheel at full throttle.
        drive_force: f32 = number(8.0, 0.0..=200.0, "kN"),
        /// The share of that left at each speed. Where it meets the drag is the top speed.
        drive: Curve = curve(&[[0.0, 1.0], [12.0, 0.65], [23.0, 0.0]], speed(), span(0.0..=2.0, "×")),
        /// Going backwards, the curve is read at this multiple of the speed.
        reverse: f32 = number(2.5, 1.0..=10.0, "×"),
        /// The hold of each wheel's brake.
        brake_force: f32 = number(13.0, 0.0..=200.0, "kN"),
        /// How far the front wheels turn, by speed.
        steering: Curve = curve(&[[0.0, 38.0], [10.0, 24.0], [24.0, 11.0]], speed(), span(0.0..=60.0, "°")),
        /// How fast they get there.
        steering_rate: f32 = number(130.0, 10.0..=2000.0, "°/s"),
        /// A tyre's sideways hold as a share of its load, by the angle at which it slips.
        grip: Curve = curve(&[[0.0, 0.2], [7.0, 1.25], [25.0, 1.05], [90.0, 0.9]], span(0.0..=90.0, "°"), span(0.0..=4.0, "×")),
        /// Multiplies the rear tyres' grip at full throttle and full lock.
        power_slide: f32 = number(0.85, 0.0..=2.0, "×"),
        /// Multiplies it under the handbrake.
        handbrake_slide: f32 = number(0.4, 0.0..=2.0, "×"),
        /// The share of its speed that rolling takes in a second, on a surface whose `drag` is 1.
        drag: f32 = number(0.08, 0.0..=5.0, "/s"),
        /// How far down from its centre towards the ground the tyres push. More leans it more.
        lean: f32 = number(0.45, 0.0..=1.0, ""),
        /// The push of a hit, for each point of its damage.
        shove: f32 = number(0.4, 0.0..=20.0, "kN·s"),
    }

    /// Each wheel pushes by `force` times its compression, from 0 to 1, to the `power`.
    pub struct Suspension {
        /// From hanging free to the stop.
        travel: f32 = number(0.7, 0.1..=3.0, "m"),
        /// At the stop.
        force: f32 = number(40.0, 1.0..=1000.0, "kN"),
        /// Above 1, it is soft at first and then stiffens.
        power: f32 = number(1.4, 0.5..=4.0, ""),
        /// Against each metre a second at which it moves.
        damping: f32 = number(11.0, 0.0..=100.0, "kN"),
    }
}
