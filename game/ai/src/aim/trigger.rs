//! The rhythm of an aimed attack: warn, lock, strike one or more times, rest.

use super::Aim;
use super::hold::Hold;
use crate::Scene;
use crate::{DT, Id};
use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trigger {
    Ready,
    Warning { since: u64, target: Id, point: Vec3 },
    Firing { last_shot: u64, shots: u32, target: Id, point: Vec3 },
    Resting { since: u64 },
}

#[derive(Clone, Copy)]
pub struct Rhythm<'a> {
    pub aim: &'a Aim,
    pub burst: u32,
    /// Between the shots of a burst.
    pub interval: f32,
    /// How long the last shot takes to finish leaving.
    pub follow_through: f32,
    pub cooldown: f32,
}

/// An attack that is being announced.
#[derive(Clone, Copy)]
pub struct Telegraph {
    pub target: Id,
    /// Shown by an attack that locks its aim, so that its target knows what to leave.
    pub aim: Option<Vec3>,
    pub elapsed: f32,
    pub duration: f32,
    /// The aim no longer follows the target.
    pub is_locked: bool,
}

fn is_locked(scene: Scene, aim: &Aim, warning_since: u64) -> bool {
    aim.lock > 0.0 && scene.tick > warning_since && scene.has_passed(warning_since, aim.telegraph - aim.lock)
}

impl Trigger {
    pub fn telegraph(&self, scene: Scene, aim: &Aim) -> Option<Telegraph> {
        let Self::Warning { since, target, point } = *self else { return None };
        Some(Telegraph {
            target,
            aim: (aim.lock > 0.0).then_some(point),
            elapsed: scene.since(since),
            duration: aim.telegraph,
            is_locked: is_locked(scene, aim, since),
        })
    }

    #[inline]
    pub fn is_attacking(&self) -> bool {
        matches!(self, Self::Warning { .. } | Self::Firing { .. })
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Warning { .. } => "telegraphing",
            Self::Firing { .. } => "firing",
            Self::Resting { .. } => "cooling down",
        }
    }

    /// What it is doing, to follow the attack's name. `hold` is what keeps it from beginning.
    pub fn tell(&self, scene: Scene, rhythm: &Rhythm, hold: Option<Hold>) -> String {
        match (*self, hold) {
            (Self::Ready, Some(hold)) => format!("holds: {hold}"),
            (Self::Ready, None) => "has just become ready".into(),
            (Self::Warning { since, .. }, _) => {
                format!("is warning, {:.2} s into {} s", scene.since(since), rhythm.aim.telegraph)
            }
            (Self::Firing { shots, .. }, _) => format!("is attacking, with {shots} of {} made", rhythm.burst),
            (Self::Resting { since }, _) => format!(
                "is cooling down, with {:.2} s left of {:.1} s",
                rhythm.cooldown - scene.since(since),
                rhythm.cooldown
            ),
        }
    }

    /// Moves on by a tick, and gives the target and the point to strike at if a shot is due. `track`
    /// gives them for a shot that leaves after a delay, or `None` when there is nothing to aim at.
    pub fn advance(
        &mut self,
        scene: Scene,
        Rhythm { aim, burst, interval, follow_through, cooldown }: Rhythm,
        track: impl Fn(f32) -> Option<(Id, Vec3)>,
        may_begin: impl FnOnce(Id) -> bool,
    ) -> Option<(Id, Vec3)> {
        let follow =
            |target: Id, delay: f32| track(delay).filter(|(id, _)| *id == target).map(|(_, point)| point);
        let (shots, target, point) = match *self {
            Self::Resting { since } => {
                *self = if scene.has_passed(since, cooldown) { Self::Ready } else { *self };
                return None;
            }
            Self::Ready => {
                let (target, point) =
                    track(aim.lock.min(aim.telegraph)).filter(|(target, _)| may_begin(*target))?;
                *self = Self::Warning { since: scene.tick, target, point };
                return None;
            }
            Self::Warning { since, target, point } => {
                let delay = if aim.lock > 0.0 { aim.lock + DT } else { 0.0 };
                let point = if is_locked(scene, aim, since) { Some(point) } else { follow(target, delay) };
                *self = point.map_or(Self::Ready, |point| Self::Warning { since, target, point });
                (1, target, point.filter(|_| scene.has_passed(since, aim.telegraph))?)
            }
            Self::Firing { last_shot, shots, .. } if shots >= burst => {
                *self = if scene.has_passed(last_shot, follow_through) {
                    Self::Resting { since: scene.tick }
                } else {
                    *self
                };
                return None;
            }
            Self::Firing { last_shot, .. } if !scene.has_passed(last_shot, interval) => return None,
            Self::Firing { shots, target, point, .. } => {
                (shots + 1, target, follow(target, 0.0).filter(|_| aim.lock == 0.0).unwrap_or(point))
            }
        };
        *self = Self::Firing { last_shot: scene.tick, shots, target, point };
        Some((target, point))
    }
}
