//! An enemy's gun: react, warn, lock, fire a burst, rest. It aims at its belief and nothing else.

use super::{Mind, Telegraph};
use crate::body::Body;
use crate::math::scatter;
use crate::perception::Noise;
use crate::projectiles::Shot;
use crate::rules::Env;
use crate::world::State;
use crate::{DT, Id};
use glam::Vec3;
use rookery_content::tuning::{Aim, Weapon};
use serde::Serialize;

/// Shots fly this multiple of the range at which the gun opens fire.
const OVERSHOOT: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Trigger {
    Ready,
    Warning { since: u64, target: Id, point: Vec3 },
    Firing { last_shot: u64, shots: u32, point: Vec3 },
    Resting { since: u64 },
}

impl Trigger {
    pub fn telegraph(&self, env: Env, aim: &Aim) -> Option<Telegraph> {
        let Self::Warning { since, target, point } = *self else { return None };
        Some(Telegraph {
            target,
            aim: (aim.lock > 0.0).then_some(point),
            elapsed: env.since(since),
            duration: aim.telegraph,
            is_locked: is_locked(env, aim, since),
        })
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Ready => "ready",
            Self::Warning { .. } => "telegraphing",
            Self::Firing { .. } => "firing",
            Self::Resting { .. } => "cooling down",
        }
    }
}

fn is_locked(env: Env, aim: &Aim, warning_since: u64) -> bool {
    aim.lock > 0.0 && env.tick > warning_since && env.has_passed(warning_since, aim.telegraph - aim.lock)
}

pub(super) fn fire(state: &mut State, env: Env) {
    for (id, mind) in state.minds.iter_mut() {
        let kind = env.rules.kind(mind.kind);
        let (Some(weapon), Some(body)) = (&kind.weapon, state.bodies.get(id)) else {
            mind.trigger = Trigger::Ready;
            continue;
        };
        let Some(point) = advance(mind, env, body, &kind.aim, weapon) else { continue };
        let direction =
            scatter((point - body.position).normalize_or(body.facing), kind.aim.spread, &mut mind.random);
        let blow = mind.blow(body, weapon.damage);
        let shot = Shot {
            direction,
            speed: weapon.speed,
            range: weapon.range * OVERSHOOT,
            radius: weapon.radius,
            blow,
        };
        state.projectiles.launch(&env.space.geometry, shot);
        state.metrics.count_shot(&blow);
        state.noises.push(Noise::of(body, 1.0));
    }
}

/// Moves the trigger on by a tick, and gives the point to shoot at if a shot is due.
fn advance(mind: &mut Mind, env: Env, body: &Body, aim: &Aim, weapon: &Weapon) -> Option<Vec3> {
    let seen = mind.focus.filter(|belief| mind.intent.shoot && belief.in_sight_since.is_some());
    let track =
        |delay: f32| seen.map(|belief| belief.intercept(env, body.position, weapon.speed, delay, aim.lead));
    let (shots, point) = match mind.trigger {
        Trigger::Resting { since } => {
            if env.has_passed(since, weapon.cooldown) {
                mind.trigger = Trigger::Ready;
            }
            return None;
        }
        Trigger::Ready => {
            let target = mind.opening(env, body, weapon.range)?.target;
            mind.trigger =
                Trigger::Warning { since: env.tick, target, point: track(aim.lock.min(aim.telegraph))? };
            return None;
        }
        Trigger::Warning { since, target, point } => {
            let delay = if aim.lock > 0.0 { aim.lock + DT } else { 0.0 };
            let on_target = seen.is_some_and(|belief| belief.target == target);
            let Some(point) =
                (if is_locked(env, aim, since) { Some(point) } else { track(delay).filter(|_| on_target) })
            else {
                mind.trigger = Trigger::Ready;
                return None;
            };
            if !env.has_passed(since, aim.telegraph) {
                mind.trigger = Trigger::Warning { since, target, point };
                return None;
            }
            (1, point)
        }
        Trigger::Firing { last_shot, .. } if !env.has_passed(last_shot, weapon.interval) => return None,
        Trigger::Firing { shots, point, .. } => {
            (shots + 1, track(0.0).filter(|_| aim.lock == 0.0).unwrap_or(point))
        }
    };
    mind.trigger = if shots < aim.burst {
        Trigger::Firing { last_shot: env.tick, shots, point }
    } else {
        Trigger::Resting { since: env.tick }
    };
    Some(point)
}
