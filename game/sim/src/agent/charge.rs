//! Ramming: stop and warn, rush at where the aim locked, and strike on real contact.

use super::Mind;
use crate::blow::{Blow, Strike};
use crate::body::Body;
use crate::events::Events;
use crate::metrics::Metrics;
use crate::rules::Env;
use crate::{DT, EventKind, Id, Topic};
use glam::Vec3;
use rookery_ai::Arena;
use rookery_ai::aim::{Rhythm, Trigger, hold};

/// A rush that makes good less than this share of its speed has hit a wall.
const CRASH_SHARE: f32 = 0.5;
/// The share of its speed that it keeps when a rush ends.
const COAST_SHARE: f32 = 0.3;

#[derive(Clone, Copy)]
pub struct Rush {
    pub direction: Vec3,
    target: Id,
    began: u64,
    has_struck: bool,
}

pub fn ram(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    attackers: &[usize],
    metrics: &mut Metrics,
    events: &mut Events,
) -> Vec<Strike> {
    let mut strikes = Vec::new();
    for index in attackers {
        let (id, mind) = minds.at_mut(*index);
        let kind = mind.tuning(env.rules);
        let (Some(charge), Some(body)) =
            (kind.charge.as_ref().filter(|_| !mind.is_stunned(env.scene)), bodies.get(id))
        else {
            mind.wind_up = Trigger::Ready;
            mind.rush = None;
            continue;
        };
        let speed = charge.speed * mind.handicap.speed;
        let blow = Blow::by(body, Some(mind.tally), charge.damage);
        if let Some(rush) = &mut mind.rush {
            env.explain(id, Topic::Attack, || {
                format!(
                    "It is charging, {:.0} m into {} m.",
                    env.since(rush.began) * charge.speed,
                    charge.distance
                )
            });
            let velocity = (body.position - body.last_position) / DT;
            let target = bodies.get(rush.target).filter(|target| !target.untouchable && !rush.has_struck);
            let touch = target.and_then(|target| {
                target.touched_in_the_open(
                    env.geometry,
                    (body.last_position, velocity),
                    body.radius + charge.reach,
                    DT,
                    0.0,
                )
            });
            if let Some((_, part)) = touch {
                rush.has_struck = true;
                strikes.push(Strike { target: rush.target, part, blow });
            }
            let has_crashed = velocity.dot(rush.direction) < speed * CRASH_SHARE;
            if has_crashed || env.since(rush.began) * charge.speed >= charge.distance {
                mind.engine.fling(rush.direction, if has_crashed { 0.0 } else { speed * COAST_SHARE });
                mind.wind_up = Trigger::Resting { since: env.tick };
                mind.rush = None;
            }
            if has_crashed {
                tracing::info!(target: super::LOG, tick = env.tick, agent = id.0, "{} charged into a wall", body.kind);
                events.push(env.tick, EventKind::Break, body.position, body.look.colour);
                mind.stun(env.scene, charge.stun);
            }
            continue;
        }

        let mark = hold::mark(env.scene, mind.focus, mind.intent.charge, 0.0);
        let track = |delay| {
            mark.ok().map(|it| {
                (it.target, it.intercept(env.scene, body.position, speed.max(1.0), delay, kind.aim.lead))
            })
        };
        let opening =
            mark.and_then(|belief| hold::opening(env.scene, body, &belief, kind.aim.reaction, charge.range));
        let may_begin = |target| opening.is_ok() && mind.turn.ask(env, target);
        let rhythm = Rhythm {
            aim: &kind.aim,
            burst: 1,
            interval: 0.0,
            follow_through: 0.0,
            cooldown: charge.cooldown,
        };
        let rush = mind.wind_up.advance(env.scene, rhythm, track, may_begin);
        env.explain(id, Topic::Attack, || {
            format!(
                "Its charge {}.",
                mind.wind_up.tell(env.scene, &rhythm, opening.err().or(mind.turn.hold(env.scene)))
            )
        });
        if let Some((target, point)) = rush {
            let way =
                if body.traveller().on_foot { point.with_y(body.position.y) } else { point } - body.position;
            mind.rush = Some(Rush {
                direction: way.normalize_or(body.heading()),
                target,
                began: env.tick,
                has_struck: false,
            });
            metrics.count_shot(&blow);
            events.push(env.tick, EventKind::Dash(id), body.position, body.look.colour);
        }
    }
    strikes
}
