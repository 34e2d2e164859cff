//! Poses from a file, in place of a headset.

use super::Tracking;
use glam::{EulerRot, Quat, Vec2, Vec3};
use rookery_content::poses::{Pose, Poses};
use rookery_sim::Limb;

pub struct Script(pub Poses);

impl Script {
    /// Limbs move straight from each pose to the next. All else holds until then.
    pub fn at(&self, seconds: f32) -> Tracking {
        let poses = &self.0.poses;
        let index = poses.iter().rposition(|pose| pose.at <= seconds).unwrap_or(0);
        let Some(pose) = poses.get(index) else { return Tracking::default() };
        let next = poses.get(index + 1).unwrap_or(pose);
        let blend = ((seconds - pose.at) / (next.at - pose.at).max(f32::EPSILON)).clamp(0.0, 1.0);
        let limb = |of: fn(&Pose) -> Option<Vec3>, rotation| {
            of(pose).map(|from| Limb { position: from.lerp(of(next).unwrap_or(from), blend), rotation })
        };
        let gaze = |pose: &Pose| {
            Quat::from_euler(EulerRot::YXZ, pose.yaw.to_radians(), pose.pitch.to_radians(), 0.0)
        };
        Tracking {
            head: limb(|pose| pose.head, gaze(pose).slerp(gaze(next), blend)),
            hands: [limb(|pose| pose.left, Quat::IDENTITY), limb(|pose| pose.right, Quat::IDENTITY)],
            squeezes: [pose.left_grips, pose.right_grips].map(f32::from),
            sticks: [Vec2::Y * pose.walk, Vec2::X * pose.turn],
            uses_power: pose.power,
            ..Tracking::default()
        }
    }
}
