//! The player on foot.

use crate::declare::*;

records! {
    /// Its slide shares `dodge.cooldown` and `dodge.invulnerability` with the ship. It steps up the level's `max_step`.
    pub struct Runner {
        /// It has the ship's weapons.
        armed: bool = flag(true),
        /// Of its body, for walls and shots.
        radius: f32 = number(0.3, 0.2..=2.0, "m"),
        /// Standing.
        height: f32 = number(1.8, 0.4..=10.0, "m"),
        /// With no sprint.
        speed: f32 = number(6.5, 0.5..=100.0, "m/s"),
        /// With one. A slide starts no slower.
        sprint: f32 = number(10.0, 0.5..=100.0, "m/s"),
        /// While it crouches.
        creep: f32 = number(2.5, 0.1..=100.0, "m/s"),
        /// Up a ladder.
        climb: f32 = number(3.0, 0.1..=100.0, "m/s"),
        /// At this speed or more, `down` begins a slide. Below it, `down` crouches.
        slides_from: f32 = number(7.0, 0.0..=100.0, "m/s"),
        /// The loudness of a footfall, by its speed.
        footfall: Curve = curve(&[[2.5, 0.0], [5.0, 0.1], [8.0, 0.35]], span(0.0..=100.0, "m/s"), span(0.0..=10.0, "×")),
        /// How hard its legs change its speed.
        acceleration: f32 = number(38.0, 1.0..=500.0, "m/s²"),
        /// The share of that which it has in the air.
        air_control: f32 = number(0.35, 0.0..=1.0, ""),
        /// How fast it falls.
        gravity: f32 = number(20.0, 1.0..=100.0, "m/s²"),
        /// How high a jump goes.
        jump: f32 = number(1.45, 0.1..=50.0, "m"),
        /// A jump still works this long after running off an edge.
        late_jump: f32 = number(0.14, 0.0..=1.0, "s"),
        /// One that is pressed this long before landing is made on landing.
        early_jump: f32 = number(0.16, 0.0..=1.0, "s"),
        /// How long a slide lasts. It goes on while there is no room to stand.
        slide: f32 = number(0.8, 0.1..=5.0, "s"),
        /// How hard the ground slows a slide.
        slide_friction: f32 = number(4.0, 0.0..=100.0, "m/s²"),
    }
}

words! {
    pub enum Stunt {
        Jump = "jump",
        Slide = "slide",
        Sprint = "sprint",
    }
}
