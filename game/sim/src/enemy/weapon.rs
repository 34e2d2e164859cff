//! An enemy's gun. It aims at its belief and nothing else.

use super::Mind;
use super::hold::{self, Hold};
use super::trigger::{Rhythm, Trigger};
use crate::Topic;
use crate::body::Body;
use crate::combat::Blow;
use crate::math::{Heading, degrees_between, scatter};
use crate::perception::{Belief, Noise};
use crate::projectiles::{self, Round};
use crate::rules::Env;
use crate::world::State;
use glam::Vec3;
use rand::Rng;
use rookery_content::tuning::Weapon;
use rookery_space::Geometry;

/// Shots fly this multiple of the range at which the gun opens fire.
const OVERSHOOT: f32 = 1.5;
/// Under a roof, a lob tries these shares of its height in turn.
const LOB_SHARES: [f32; 4] = [1.0, 0.5, 0.25, 0.05];
const ARC_SEGMENTS: u32 = 8;

/// A shell's flight.
struct Lob {
    velocity: Vec3,
    seconds: f32,
}

impl Lob {
    fn new(from: Vec3, to: Vec3, height: f32, gravity: f32) -> Self {
        let peak = from.y.max(to.y) + height;
        let [up, down] = [from.y, to.y].map(|end| (2.0 * (peak - end) / gravity).sqrt());
        let seconds = (up + down).max(crate::DT);
        Self { velocity: ((to - from) / seconds).with_y(up * gravity), seconds }
    }

    /// The arc that gets farthest, and of those the highest.
    fn best(geometry: &Geometry, from: Vec3, to: Vec3, height: f32, gravity: f32) -> Self {
        let clear_segments = |lob: &Self| {
            let at = |segment: u32| {
                let time = lob.seconds * segment as f32 / ARC_SEGMENTS as f32;
                from + (lob.velocity - Vec3::Y * gravity * time * 0.5) * time
            };
            (0..ARC_SEGMENTS)
                .take_while(|segment| geometry.is_line_clear(at(*segment), at(segment + 1)))
                .count()
        };
        let [highest, lower @ ..] = LOB_SHARES.map(|share| Self::new(from, to, height * share, gravity));
        lower
            .into_iter()
            .fold(highest, |best, lob| if clear_segments(&lob) > clear_segments(&best) { lob } else { best })
    }
}

/// The belief that the weapon can bear on.
fn mark(mind: &Mind, env: Env, body: &Body, weapon: &Weapon) -> Result<Belief, Hold> {
    let belief = hold::mark(env, mind.focus, mind.intent.shoot, weapon.blind)?;
    let offset = belief.position - body.position;
    if weapon.elevation < 90.0 {
        let degrees = Heading::of(offset).pitch.abs();
        Hold::TooSteep { degrees, most: weapon.elevation }.unless(degrees <= weapon.elevation)?;
    }
    if weapon.traverse < 180.0 {
        let degrees = degrees_between(body.facing, offset);
        Hold::NotFacing { degrees, most: weapon.traverse }.unless(degrees <= weapon.traverse)?;
    }
    Ok(belief)
}

pub(super) fn fire(state: &mut State, env: Env, attackers: &[usize]) {
    for index in attackers {
        let (id, mind) = state.minds.at_mut(*index);
        let (kind, armed) = (env.rules.kind(mind.kind), mind.handicap.armed);
        let can_fire = armed > 0.0 && !mind.is_stunned(env);
        let (Some(weapon), Some(body)) = (kind.weapon.as_ref().filter(|_| can_fire), state.bodies.get(id))
        else {
            if kind.weapon.is_some() {
                env.explain(id, Topic::Attack, || {
                    format!(
                        "It holds its fire: {}.",
                        if armed > 0.0 { "it is stunned" } else { "every gun is shot off" }
                    )
                });
            }
            mind.trigger = Trigger::Ready;
            continue;
        };
        let volleys = env.rules.pattern(&weapon.pattern);
        let (speed_factor, gravity) = volleys.map_or((1.0, 0.0), |volleys| volleys.ballistics());
        let is_lobbed = weapon.lob > 0.0 && gravity > 0.0;
        let mark = mark(mind, env, body, weapon);
        let track = |delay: f32| {
            let belief = mark.ok()?;
            let speed = match is_lobbed {
                true => {
                    Lob::new(body.position, belief.position, weapon.lob, gravity).seconds.recip()
                        * body.position.distance(belief.position)
                }
                false => weapon.speed * speed_factor,
            };
            Some((belief.target, belief.intercept(env, body.position, speed.max(0.01), delay, kind.aim.lead)))
        };
        let opening =
            mark.and_then(|belief| hold::opening(env, body, &belief, kind.aim.reaction, weapon.range));
        let rhythm = Rhythm {
            aim: &kind.aim,
            burst: kind.aim.burst,
            interval: weapon.interval,
            follow_through: volleys.map_or(0.0, |volleys| volleys.seconds),
            cooldown: weapon.cooldown / armed,
        };
        let shot =
            mind.trigger.advance(env, rhythm, track, |target| opening.is_ok() && mind.turn.ask(env, target));
        env.explain(id, Topic::Attack, || {
            format!("Its weapon {}.", mind.trigger.tell(env, &rhythm, opening.err().or(mind.turn.hold(env))))
        });
        let Some((target, point)) = shot else { continue };

        let lob = is_lobbed.then(|| Lob::best(env.geometry, body.position, point, weapon.lob, gravity));
        let way = lob.as_ref().map_or(point - body.position, |lob| lob.velocity).normalize_or(body.facing);
        let round = Round {
            blow: Blow { pierce: weapon.pierce, ..Blow::by(body, Some(mind.tally), weapon.damage) },
            speed: lob.as_ref().map_or(weapon.speed, |lob| lob.velocity.length() / speed_factor),
            range: weapon.range * OVERSHOOT,
            radius: weapon.radius,
            target: Some(target),
            fuse: lob.map(|lob| lob.seconds),
            chance: mind.random.random(),
        };
        let aim = scatter(way, (kind.aim.spread * mind.handicap.spread).min(80.0), &mut mind.random);
        state.events.push_fire(env.tick, body, round.speed, kind.aim.burst == 1);
        projectiles::fire(&mut state.projectiles, &mut state.metrics, env, volleys, round, aim);
        state.noises.push(Noise::of(body, 1.0));
    }
}
