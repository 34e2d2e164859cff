//! Clinging to a ship: warn, catch hold on contact, bite, and let go when shot or scraped.

use super::Mind;
use crate::blow::{Blow, Strike};
use crate::body::Body;
use crate::notes::{Note, What};
use crate::rules::Env;
use crate::{DT, Id, Topic};
use glam::{Vec2, Vec3};
use rookery_ai::aim::{Telegraph, hold};
use rookery_ai::perception::Belief;
use rookery_ai::{Arena, Scene};
use rookery_content::tuning::{Aim, Latch};
use std::sync::LazyLock;

/// An armed latch stands down beyond this multiple of its range.
const STAND_DOWN_FACTOR: f32 = 1.5;
const THROWN_OFF_SPEED: f32 = 14.0;
/// A wall that holds it back by more than this is scraping it.
const SCRAPE_DEPTH: f32 = 0.05;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Grip {
    Open,
    Warning {
        since: u64,
    },
    Armed {
        since: u64,
    },
    /// `side` points from the ship to it. It does not turn with the ship, so it can be aimed at.
    Holding {
        pawn: Id,
        side: Vec3,
        last_bite: u64,
    },
}

impl Grip {
    pub fn holding(&self) -> Option<Id> {
        if let Self::Holding { pawn, .. } = self { Some(*pawn) } else { None }
    }

    pub fn is_closing(&self) -> bool {
        matches!(self, Self::Warning { .. } | Self::Armed { .. })
    }

    pub fn telegraph(&self, scene: Scene, aim: &Aim, belief: &Belief) -> Option<Telegraph> {
        let Self::Warning { since } = *self else { return None };
        Some(Telegraph {
            target: belief.target,
            aim: None,
            elapsed: scene.since(since),
            duration: aim.telegraph,
            is_locked: false,
        })
    }

    pub fn word(&self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Warning { .. } => "telegraphing",
            Self::Armed { .. } => "armed",
            Self::Holding { .. } => "latched on",
        }
    }
}

const CROWDED: usize = 6;
const CROWDED_LOOK_TICKS: u64 = 20;

/// The place on a ship that one has taken.
struct Perch {
    pawn: Id,
    side: Vec3,
    radius: f32,
}

impl Perch {
    fn of(grip: Grip, body: &Body) -> Option<Self> {
        let Grip::Holding { pawn, side, .. } = grip else { return None };
        Some(Self { pawn, side, radius: body.radius })
    }
}

/// Directions about +Z, from the closest to it out to a right angle.
static ASIDE: LazyLock<Vec<Vec3>> = LazyLock::new(|| {
    let direction = |tilt: u8, turn: u8| {
        let (sin, cos) = libm::sincosf((f32::from(tilt) * 15.0).to_radians());
        (Vec2::from_angle((f32::from(turn) * 30.0).to_radians()) * sin).extend(cos)
    };
    (1..=6).flat_map(|tilt| (0..12).map(move |turn| direction(tilt, turn))).collect()
});

/// The side of a ship closest to its own that no other has. `None` if that half of the ship is full.
fn free_side(body: &Body, pawn: &Body, perches: &[Perch]) -> Option<Vec3> {
    let others = rookery_ai::Few::from_iter(perches.iter().filter(|perch| perch.pawn == pawn.id));
    let is_free = |side: &Vec3| {
        let own = *side * (pawn.radius + body.radius);
        others.iter().all(|other| {
            own.distance(other.side * (pawn.radius + other.radius)) >= body.radius + other.radius
        })
    };
    let near_side = (body.position - pawn.position).normalize_or(pawn.facing);
    let axes = crate::math::axes(near_side);
    let aside = ASIDE.iter().map(|side| axes * *side);
    [near_side].into_iter().chain(aside).find(is_free)
}

pub(super) fn knock_off(mind: &mut Mind, env: Env, body: &Body, how: &str) {
    if let Grip::Holding { side, .. } = mind.grip {
        tracing::info!(target: super::LOG, tick = env.tick, agent = body.id.0, "{} {how} off", body.kind);
        mind.grip = Grip::Open;
        mind.stun(env.scene, mind.tuning(env.rules).latch.as_ref().map_or(0.0, |latch| latch.stun));
        mind.engine.fling(side, THROWN_OFF_SPEED);
    }
}

pub fn cling(
    minds: &mut Arena<Mind>,
    bodies: &mut Arena<Body>,
    env: Env,
    attackers: &[usize],
    is_a_pawn: impl Fn(Id) -> bool,
    notes: &mut Vec<Note>,
) -> Vec<Strike> {
    let mut bites = Vec::new();

    let mut perches = rookery_ai::Few::from_iter(attackers.iter().filter_map(|index| {
        let (id, mind) = minds.at_mut(*index);
        Perch::of(mind.grip, bodies.get(id)?)
    }));
    for index in attackers {
        let (id, mind) = minds.at_mut(*index);
        let kind = mind.tuning(env.rules);
        let Some(latch) = &kind.latch else {
            mind.grip = Grip::Open;
            continue;
        };
        if mind.grip == Grip::Open && !mind.intent.latch && env.witness.is_none() {
            continue;
        }
        let quarry = mind.grip.holding().or(mind.focus.map(|belief| belief.target));
        let pawn = quarry.and_then(|pawn| bodies.get(pawn)).cloned();
        let Some(body) = bodies.get_mut(id) else { continue };
        match (mind.grip, pawn) {
            (Grip::Holding { .. }, Some(pawn)) => {
                bites.extend(ride(mind, env, latch, body, &pawn).map(|blow| Strike {
                    target: pawn.id,
                    part: None,
                    blow,
                }))
            }
            (_, pawn) => {
                mind.grip = approach(mind, env, latch, body, pawn.as_ref(), &perches);
                perches.extend(Perch::of(mind.grip, body));
                if mind.grip.holding().is_some_and(&is_a_pawn) {
                    notes.push(Note::of(body, What::Latched));
                }
            }
        }
    }
    bites
}

/// The next grip of a latch that holds nothing. Its tree steers by belief; only contact is real.
fn approach(
    mind: &mut Mind,
    env: Env,
    latch: &Latch,
    body: &Body,
    pawn: Option<&Body>,
    perches: &[Perch],
) -> Grip {
    let is_near = mind
        .focus
        .is_some_and(|belief| belief.position.distance(body.position) <= latch.range * STAND_DOWN_FACTOR);
    let touches = |pawn: &&Body| {
        !pawn.untouchable
            && pawn.distance_to(body.position) <= body.radius + latch.reach
            && env.geometry.is_line_clear(body.position, pawn.position)
    };
    let reaction = mind.tuning(env.rules).aim.reaction;
    let mark = hold::mark(env.scene, mind.focus, mind.intent.latch, 0.0);
    let opening = mark
        .and_then(|belief| hold::opening(env.scene, body, &belief, reaction, latch.range).map(|()| belief));
    let grip = match mind.grip {
        _ if !mind.intent.latch || !is_near => Grip::Open,
        Grip::Open if opening.is_ok_and(|belief| mind.turn.ask(env, belief.target)) => {
            Grip::Warning { since: env.tick }
        }
        Grip::Warning { since } if env.has_passed(since, mind.tuning(env.rules).aim.telegraph) => {
            Grip::Armed { since: env.tick }
        }
        Grip::Warning { .. } => mind.grip,
        Grip::Armed { since } if !env.has_passed(since, latch.patience) => {
            // Looking for a side among many others is slow, so a swarm takes turns.
            let may_look = perches.len() < CROWDED || env.is_turn_of(body.id, CROWDED_LOOK_TICKS);
            let hold = pawn
                .filter(|_| may_look)
                .filter(touches)
                .and_then(|pawn| Some((pawn, free_side(body, pawn, perches)?)));
            hold.map_or(mind.grip, |(pawn, side)| {
                tracing::info!(
                    target: super::LOG, tick = env.tick,
                    agent = body.id.0,
                    "{} latched on to #{}",
                    body.kind,
                    pawn.id
                );
                Grip::Holding { pawn: pawn.id, side, last_bite: env.tick }
            })
        }
        _ => Grip::Open,
    };
    env.explain(body.id, Topic::Attack, || {
        match opening.err().or(mind.turn.hold(env.scene)).filter(|_| grip == Grip::Open) {
            Some(hold) => format!("Its latch holds: {hold}."),
            None => format!("Its latch is {}.", grip.word()),
        }
    });
    grip
}

/// Carries it along with its ship, and gives a bite when one is due.
fn ride(mind: &mut Mind, env: Env, latch: &Latch, body: &mut Body, pawn: &Body) -> Option<Blow> {
    let Grip::Holding { side, last_bite, .. } = mind.grip else { return None };
    env.explain(body.id, Topic::Attack, || {
        format!("It is latched on, and bites every {} s.", latch.interval)
    });
    let seat = env.geometry.bounds.clamp(pawn.position + side * (pawn.radius + body.radius));
    let reached = env.geometry.slide(body.position, (seat - body.position) / DT, body.radius, DT).position;
    body.move_to(reached, pawn.velocity);
    body.facing = -side;
    let held_back = reached.distance(seat);
    let ship_speed = pawn.position.distance(pawn.last_position) / DT;
    if (held_back > SCRAPE_DEPTH && ship_speed >= latch.scrape_speed)
        || held_back > (pawn.radius + body.radius) * 2.0
    {
        knock_off(mind, env, body, "scraped");
        return None;
    }
    env.has_passed(last_bite, latch.interval).then(|| {
        mind.grip = Grip::Holding { pawn: pawn.id, side, last_bite: env.tick };
        Blow::by(body, Some(mind.tally), latch.damage)
    })
}
