//! What an agent can notice, and for how long it remembers.

use rookery_declare::*;

records! {
    /// Senses and memory.
    pub struct Perception {
        /// Seeing.
        sight: Sight = section::<Sight>(),
        /// Hearing shots and dashes.
        hearing: Hearing = section::<Hearing>(),
        /// What stays when a target is gone.
        memory: Memory = section::<Memory>(),
        /// Telling allies.
        alerts: Alerts = section::<Alerts>(),
    }

    /// While it sees its target, it tells its own faction where that is.
    pub struct Alerts {
        /// How far its call carries. At 0 it makes none.
        range: f32 = number(0.0, 0.0..=1000.0, "m"),
        /// Time between calls, and in sight before the first.
        interval: f32 = number(1.0, 0.1..=30.0, "s"),
        /// How long a call takes to make. Killing or stunning the caller stops it.
        delay: f32 = number(0.0, 0.0..=60.0, "s"),
        /// Any hit on the caller stops it too.
        fragile: bool = flag(false),
        /// It passes on the first call that it hears of a target.
        relays: bool = flag(false),
    }

    /// Seeing.
    pub struct Sight {
        /// How close a target must be to be gained.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// A gained target is lost only beyond this multiple of `range`.
        lose_factor: f32 = number(1.25, 1.0..=5.0, "×"),
        /// The full width of the cone that it sees in.
        cone: f32 = number(130.0, 0.0..=360.0, "°"),
        /// How long a target must stay in sight for suspicion to fill, by its distance.
        notice_time: Curve = curve(&[[0.0, 0.15], [1.0, 1.2]], span(0.0..=1.0, "× range"), span(0.0..=30.0, "s")),
        /// Suspicion at which it comes to look. At 1 it attacks.
        search_at: f32 = number(0.4, 0.0..=1.0, ""),
        /// Suspicion at which it turns to look at what it has glimpsed.
        turn_at: f32 = number(0.0, 0.0..=1.0, ""),
        /// Multiplies `range`, by the light on a target. The closer to that range, the slower it notices.
        by_light: Curve = curve(&[[0.0, 0.2], [1.0, 1.0]], span(0.0..=1.0, "light"), span(0.0..=5.0, "×")),
        /// Likewise, by the target's speed.
        by_speed: Curve = curve(&[[0.0, 1.0]], span(0.0..=200.0, "m/s"), span(0.0..=5.0, "×")),
        /// Likewise, while the target crouches.
        crouched: f32 = number(1.0, 0.0..=5.0, "×"),
        /// Time between looks.
        interval: f32 = number(0.1, 0.0..=2.0, "s"),
    }

    /// Hearing.
    pub struct Hearing {
        /// How far it hears a noise of loudness 1.
        range: f32 = number(70.0, 0.0..=1000.0, "m"),
        /// The share of that range left when a wall is in the way. A walker also hears along the ways that it could walk, through open doors.
        through_walls: f32 = number(0.6, 0.0..=1.0, ""),
    }

    /// Memory.
    pub struct Memory {
        /// How long it goes on attacking a target that it cannot see.
        grace: f32 = number(1.5, 0.0..=30.0, "s"),
        /// How long a belief takes to fade to nothing.
        forget: f32 = number(14.0, 0.1..=300.0, "s"),
    }
}

impl Sight {
    /// The multiple of `range` within which it sees this target.
    #[inline]
    pub fn visibility_of(&self, target: &impl crate::Body) -> f32 {
        let stance = if self.crouched != 1.0 && target.is_crouched() { self.crouched } else { 1.0 };
        self.by_light.at(target.light()) * self.by_speed.at(target.velocity().length()) * stance
    }
}
