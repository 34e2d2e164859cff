//! An agent's guns. Each aims at its belief, or at a place that its tree has named, and nothing else.

use super::Mind;
use crate::blow::Blow;
use crate::body::Body;
use crate::events::Events;
use crate::math::{Heading, degrees_between, scatter};
use crate::metrics::Metrics;
use crate::projectiles::{self, Grenade, Projectiles, Round, Shot};
use crate::rules::{Env, Rules};
use crate::{Id, Topic};
use glam::Vec3;
use rand::Rng;
use rookery_ai::aim::hold::{self, Hold};
use rookery_ai::aim::{Lob, Magazine, Rhythm, Trigger};
use rookery_ai::perception::{Belief, Noise};
use rookery_ai::{Arena, Scene, prefetch};
use rookery_content::tuning::{Aim, Kind, Weapon};

/// Shots fly this multiple of the range at which the gun opens fire.
const OVERSHOOT: f32 = 1.5;

#[derive(Clone, Copy)]
pub struct Gun {
    pub trigger: Trigger,
    pub magazine: Magazine,
}

/// Where a shot goes, and all that tells of it.
pub struct Outlets<'a> {
    pub projectiles: &'a mut Projectiles,
    pub grenades: &'a mut Vec<Grenade>,
    /// False where another game makes the shots.
    pub launches: bool,
    pub metrics: &'a mut Metrics,
    pub events: &'a mut Events,
    pub noises: &'a mut Vec<Noise>,
}

/// One of an agent's guns, on this tick.
struct Mount<'a> {
    index: usize,
    name: &'a str,
    weapon: &'a Weapon,
    aim: &'a Aim,
    body: &'a Body,
    muzzle: Vec3,
    /// The share of its parts that is left.
    armed: f32,
}

impl Gun {
    pub const READY: Self = Self { trigger: Trigger::Ready, magazine: Magazine::FULL };

    pub fn word(&self) -> &'static str {
        if self.magazine.is_reloading() { "reloading" } else { self.trigger.word() }
    }
}

impl<'a> Mount<'a> {
    fn of(
        mind: &Mind,
        kind: &'a Kind,
        body: &'a Body,
        (index, name, weapon): (usize, &'a str, &'a Weapon),
    ) -> Self {
        let part =
            weapon.part.as_ref().map(|name| body.whole_parts().find(|(_, part, _)| *part.name == **name));
        Self {
            index,
            name,
            weapon,
            aim: weapon.aim.as_ref().unwrap_or(&kind.aim),
            body,
            muzzle: part.flatten().map_or(body.muzzle(), |(.., offset)| body.position + offset),
            armed: part.map_or(mind.handicap.armed, |part| f32::from(part.is_some())),
        }
    }

    /// The belief that it can bear on.
    fn mark(&self, mind: &Mind, scene: Scene) -> Result<Belief, Hold> {
        let weapon = self.weapon;
        let belief = match mind.intent.aim_of(self.index) {
            Some(named) => *named,
            None => hold::mark(scene, mind.focus, mind.intent.fires(self.index), weapon.blind)?,
        };
        let offset = belief.aim_point() - self.muzzle;
        if weapon.elevation < 90.0 {
            let degrees = Heading::of(offset).pitch.abs();
            Hold::TooSteep { degrees, most: weapon.elevation }.unless(degrees <= weapon.elevation)?;
        }
        if weapon.traverse < 180.0 {
            let degrees = degrees_between(self.body.facing, offset);
            Hold::NotFacing { degrees, most: weapon.traverse }.unless(degrees <= weapon.traverse)?;
        }
        Ok(belief)
    }

    /// Its target and the point to hit, if a shot is due.
    fn work(&self, mind: &mut Mind, env: Env) -> Option<(Id, Vec3)> {
        let Self { weapon, aim, body, muzzle, .. } = *self;
        let mut gun = mind.guns[self.index];
        let volleys = env.rules.pattern(&weapon.pattern);
        let (speed_factor, gravity) = volleys.map_or((1.0, 0.0), |volleys| volleys.ballistics());
        let loaded =
            gun.magazine.tend(env.scene, weapon.magazine, weapon.reload, mind.intent.reloads(self.index));
        let mark = loaded.and_then(|()| self.mark(mind, env.scene));
        let track = |delay: f32| {
            let belief = mark.ok()?;
            let speed = match weapon.lob > 0.0 && gravity > 0.0 {
                true => {
                    Lob::new(muzzle, belief.position, weapon.lob, gravity).seconds.recip()
                        * body.position.distance(belief.position)
                }
                false => weapon.speed * speed_factor,
            };
            Some((belief.target, belief.intercept(env.scene, muzzle, speed.max(0.01), delay, aim.lead)))
        };
        let opening =
            mark.and_then(|belief| hold::opening(env.scene, body, &belief, aim.reaction, weapon.range));
        let rhythm = Rhythm {
            aim,
            // An empty magazine ends a burst.
            burst: if loaded.is_ok() { aim.burst } else { 0 },
            interval: weapon.interval,
            follow_through: volleys.map_or(0.0, |volleys| volleys.seconds),
            cooldown: weapon.cooldown / self.armed,
        };
        let shot = gun
            .trigger
            .advance(env.scene, rhythm, track, |target| opening.is_ok() && mind.turn.ask(env, target));
        env.explain(body.id, Topic::Attack, || {
            format!(
                "Its {} {}.",
                self.name,
                gun.trigger.tell(env.scene, &rhythm, opening.err().or(mind.turn.hold(env.scene)))
            )
        });
        if shot.is_some() {
            gun.magazine.spend();
        }
        mind.guns[self.index] = gun;
        shot
    }

    fn discharge(&self, mind: &mut Mind, env: Env, (target, point): (Id, Vec3), outlets: &mut Outlets) {
        let Self { weapon, body, muzzle, .. } = *self;
        let volleys = env.rules.pattern(&weapon.pattern);
        let (speed_factor, gravity) = volleys.map_or((1.0, 0.0), |volleys| volleys.ballistics());
        let is_a_grenade = weapon.fuse > 0.0;
        let lob = match weapon.lob > 0.0 {
            true if is_a_grenade => Some(Grenade::arc(env.geometry, muzzle, point, weapon.lob)),
            is_lobbed => (is_lobbed && gravity > 0.0)
                .then(|| Lob::best(env.geometry, muzzle, point, weapon.lob, gravity)),
        };
        let way = lob.as_ref().map_or(point - muzzle, |lob| lob.velocity).normalize_or(body.facing);
        let colour = weapon.colour.unwrap_or(body.look.colour);
        let round = Round {
            blow: Blow {
                pierce: weapon.pierce,
                origin: muzzle,
                colour,
                ..Blow::by(body, Some(mind.tally), weapon.damage)
            },
            speed: lob.as_ref().map_or(weapon.speed, |lob| lob.velocity.length() / speed_factor),
            range: weapon.range * OVERSHOOT,
            radius: weapon.radius,
            target: Some(target),
            fuse: lob.map(|lob| lob.seconds),
            chance: mind.random.random(),
            lag: 0,
        };
        let aim = scatter(way, (self.aim.spread * mind.handicap.spread).min(80.0), &mut mind.random);
        let shot = Shot {
            by: body.id,
            gun: self.index,
            from: muzzle,
            velocity: aim * round.speed,
            damage: weapon.damage,
        };
        outlets.projectiles.of_agents.0.push(shot);
        let tally = outlets.metrics.tally(Some(mind.tally));
        if !outlets.launches {
            tally.shots += 1;
            outlets.events.push_fire(env.tick, body, round.speed, self.aim.burst == 1);
            return outlets.noises.push(Noise::of(body, 1.0));
        }
        if is_a_grenade {
            tally.shots += 1;
            tally.thrown += 1;
            let Weapon { blast, fuse, .. } = *weapon;
            let velocity = aim * round.speed;
            return outlets.grenades.push(Grenade {
                position: muzzle,
                velocity,
                blow: round.blow,
                blast,
                thrown_at: env.tick,
                fuse,
            });
        }
        tally.blind_shots +=
            u32::from(mind.senses.of(target).is_none_or(|belief| belief.in_sight_since.is_none()));
        outlets.events.push_fire(env.tick, body, round.speed, self.aim.burst == 1);
        projectiles::fire(outlets.projectiles, outlets.metrics, env.scene, volleys, round, aim);
        outlets.noises.push(Noise::of(body, 1.0));
    }
}

impl Mind {
    #[inline]
    fn prefetch_its_guns(&self) {
        prefetch(&self.focus);
        prefetch(&self.intent.aims);
        prefetch(&self.guns);
        prefetch(&self.turn);
    }
    /// Whether a gun is whole, loaded and not resting.
    pub fn can_fire(&self, rules: &Rules, body: &Body, index: usize) -> bool {
        let kind = self.tuning(rules);
        let Gun { trigger, magazine } = self.guns[index];
        let is_whole = kind.guns().any(|gun| gun.0 == index && Mount::of(self, &kind, body, gun).armed > 0.0);
        is_whole && !magazine.is_reloading() && !matches!(trigger, Trigger::Resting { .. })
    }

    /// Each gun's name, with a word for how it stands.
    pub fn tell_guns(&self, rules: &Rules, body: &Body) -> Vec<String> {
        let kind = self.tuning(rules);
        let mounts = kind.guns().map(|gun| Mount::of(self, &kind, body, gun));
        mounts
            .map(|it| {
                format!(
                    "{} {}",
                    it.name,
                    if it.armed > 0.0 { self.guns[it.index].word() } else { "shot off" }
                )
            })
            .collect()
    }
}

pub fn fire(
    minds: &mut Arena<Mind>,
    bodies: &Arena<Body>,
    env: Env,
    attackers: &[usize],
    mut outlets: Outlets,
) {
    for (place, index) in attackers.iter().enumerate() {
        attackers.get(place + 2).inspect(|later| minds.values()[**later].prefetch_its_guns());
        let (id, mind) = minds.at_mut(*index);
        let kind = mind.tuning(env.rules);
        let Some(body) = bodies.get(id) else { continue };
        for gun in kind.guns() {
            let mount = Mount::of(mind, &kind, body, gun);
            if mount.armed == 0.0 || mind.is_stunned(env.scene) {
                mind.guns[mount.index].trigger = Trigger::Ready;
                env.explain(id, Topic::Attack, || match (mount.armed, mount.weapon.part.is_some()) {
                    (0.0, true) => format!("Its {} is shot off.", mount.name),
                    (0.0, false) => "It holds its fire: every gun is shot off.".into(),
                    _ => "It holds its fire: it is stunned.".into(),
                });
            } else if let Some(shot) = mount.work(mind, env) {
                mount.discharge(mind, env, shot, &mut outlets);
            }
        }
    }
}
