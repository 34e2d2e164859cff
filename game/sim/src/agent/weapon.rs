//! An agent's gun. It aims at its belief and nothing else.

use super::Mind;
use crate::Topic;
use crate::blow::Blow;
use crate::body::Body;
use crate::events::Events;
use crate::math::{Heading, degrees_between, scatter};
use crate::metrics::Metrics;
use crate::projectiles::{self, Projectiles, Round};
use crate::rules::Env;
use rand::Rng;
use rookery_ai::aim::hold::{self, Hold};
use rookery_ai::aim::{Lob, Rhythm, Trigger};
use rookery_ai::perception::{Belief, Noise};
use rookery_ai::{Arena, Scene};
use rookery_content::tuning::Weapon;

/// Shots fly this multiple of the range at which the gun opens fire.
const OVERSHOOT: f32 = 1.5;
/// Where a shot goes, and all that tells of it.
pub struct Outlets<'a> {
    pub projectiles: &'a mut Projectiles,
    pub metrics: &'a mut Metrics,
    pub events: &'a mut Events,
    pub noises: &'a mut Vec<Noise>,
}

/// The belief that the weapon can bear on.
fn mark(mind: &Mind, scene: Scene, body: &Body, weapon: &Weapon) -> Result<Belief, Hold> {
    let belief = hold::mark(scene, mind.focus, mind.intent.shoot, weapon.blind)?;
    let offset = belief.aim_point() - body.muzzle();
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

pub fn fire(minds: &mut Arena<Mind>, bodies: &Arena<Body>, env: Env, attackers: &[usize], outlets: Outlets) {
    let Outlets { projectiles: shots, metrics, events, noises } = outlets;
    for index in attackers {
        let (id, mind) = minds.at_mut(*index);
        let kind = env.rules.kind(mind.kind);
        let armed = mind.handicap.armed;
        let can_fire = armed > 0.0 && !mind.is_stunned(env.scene);
        let (Some(weapon), Some(body)) = (kind.weapon.as_ref().filter(|_| can_fire), bodies.get(id)) else {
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
        let loaded = mind.magazine.tend(env.scene, weapon.magazine, weapon.reload, mind.intent.reload);
        let mark = loaded.and_then(|()| mark(mind, env.scene, body, weapon));
        let muzzle = body.muzzle();
        let track = |delay: f32| {
            let belief = mark.ok()?;
            let speed = match is_lobbed {
                true => {
                    Lob::new(muzzle, belief.position, weapon.lob, gravity).seconds.recip()
                        * body.position.distance(belief.position)
                }
                false => weapon.speed * speed_factor,
            };
            Some((belief.target, belief.intercept(env.scene, muzzle, speed.max(0.01), delay, kind.aim.lead)))
        };
        let opening =
            mark.and_then(|belief| hold::opening(env.scene, body, &belief, kind.aim.reaction, weapon.range));
        let rhythm = Rhythm {
            aim: &kind.aim,
            // An empty magazine ends a burst.
            burst: if loaded.is_ok() { kind.aim.burst } else { 0 },
            interval: weapon.interval,
            follow_through: volleys.map_or(0.0, |volleys| volleys.seconds),
            cooldown: weapon.cooldown / armed,
        };
        let shot = mind
            .trigger
            .advance(env.scene, rhythm, track, |target| opening.is_ok() && mind.turn.ask(env, target));
        env.explain(id, Topic::Attack, || {
            format!(
                "Its weapon {}.",
                mind.trigger.tell(env.scene, &rhythm, opening.err().or(mind.turn.hold(env.scene)))
            )
        });
        let Some((target, point)) = shot else { continue };

        mind.magazine.spend();
        let lob = is_lobbed.then(|| Lob::best(env.geometry, muzzle, point, weapon.lob, gravity));
        let way = lob.as_ref().map_or(point - muzzle, |lob| lob.velocity).normalize_or(body.facing);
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
        events.push_fire(env.tick, body, round.speed, kind.aim.burst == 1);
        projectiles::fire(shots, metrics, env.scene, volleys, round, aim);
        noises.push(Noise::of(body, 1.0));
    }
}
