//! A file of poses, which stands in for a headset.

use crate::Problem;
use crate::declare::*;
use crate::profile::Fixed;
use glam::Vec3;

const MOST_POSES: usize = 10_000;

fn limb() -> Rule {
    vector([0.0; 3], -10.0..=10.0, "m").optional()
}

records! {
    /// What a person does in a headset.
    pub struct Poses {
        /// In order of time.
        poses: Vec<Pose> = list_of(section::<Pose>(), MOST_POSES),
    }

    /// In metres right, up and back in the person's room. A limb that is left out is not tracked.
    pub struct Pose {
        /// The time in the fight.
        at: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// The head.
        head: Option<Vec3> = limb(),
        /// How far it looks left.
        yaw: f32 = number(0.0, -180.0..=180.0, "°"),
        /// How far it looks up.
        pitch: f32 = number(0.0, -90.0..=90.0, "°"),
        /// The left hand.
        left: Option<Vec3> = limb(),
        /// The right hand.
        right: Option<Vec3> = limb(),
        /// The left hand is closed.
        left_grips: bool = flag(false),
        /// The right hand is closed.
        right_grips: bool = flag(false),
        /// The left stick, forwards.
        walk: f32 = number(0.0, -1.0..=1.0, ""),
        /// The right stick, to the right.
        turn: f32 = number(0.0, -1.0..=1.0, ""),
        /// A trigger is pulled.
        power: bool = flag(false),
    }
}

impl Fixed for Poses {
    fn problems(&self) -> Vec<Problem> {
        let early = self.poses.windows(2).position(|pair| pair[1].at < pair[0].at);
        let problem =
            Problem::new("this pose is earlier than the one before it", "put them in order of time");
        Vec::from_iter(early.map(|index| problem.at(format!("poses.{}.at", index + 1))))
    }
}
