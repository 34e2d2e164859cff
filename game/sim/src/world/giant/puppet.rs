//! Makes poses from an aim and two buttons. Press to reach for what is at the aim, or to punch it; let
//! go to throw.

use super::hand::can_lift;
use crate::body::Body;
use crate::command::{Limb, Limbs};
use crate::math::{Heading, degrees_between, lead_point};
use crate::player::giant::{Arm, Giant, tuning};
use crate::rules::Env;
use crate::world::PhysicsWorld;
use crate::world::physics::Loose;
use crate::{DT, Id, Input};
use glam::{Affine3A, Quat, Vec3, vec3};
use rookery_ai::Arena;

const SWING_TICKS: u64 = 8;
/// A throw at open sky is for this far off.
const THROW_RANGE: f32 = 120.0;
/// A reach gives up after this long.
const REACH_SECONDS: f32 = 1.2;

/// Low in the view, to its own side. The left hand is 0.
pub fn rest(head: Vec3, aim: Heading, side: usize, height: f32) -> Vec3 {
    let axes = crate::math::axes(Heading { pitch: aim.pitch * 0.6, ..aim }.forward());
    head + axes * vec3(side as f32 * 0.56 - 0.28, -0.22, 0.46) * height
}

/// The body closest to the aim, of those that `counts` and that can be seen from the head.
fn at_the_aim<'a>(
    bodies: &'a Arena<Body>,
    env: Env,
    head: Vec3,
    aim: Vec3,
    counts: impl Fn(&Body) -> bool,
) -> Option<&'a Body> {
    let off = |body: &Body| degrees_between(aim, body.position - head);
    let near =
        bodies.values().iter().filter(|body| counts(body) && off(body) <= tuning(env.rules).hands.assist);
    near.filter(|body| env.geometry.without_rubble().is_line_clear(head, body.position))
        .min_by(|a, b| off(a).total_cmp(&off(b)))
}

/// What a reach would pick up.
pub fn in_reach(bodies: &Arena<Body>, loose: &Arena<Loose>, env: Env, head: Vec3, aim: Vec3) -> Option<Id> {
    let is_near = |body: &Body| body.position.distance(head) <= tuning(env.rules).hands.reach + body.radius;
    at_the_aim(bodies, env, head, aim, |body| is_near(body) && can_lift(loose, env.rules, body))
        .map(|body| body.id)
}

fn throw(world: &PhysicsWorld, env: Env, own: &Body, head: Vec3, aim: Vec3, from: Vec3) -> Vec3 {
    let speed = tuning(env.rules).hands.throw_speed;
    let is_a_foe =
        |body: &Body| own.faction.fights(body.faction) && !body.is_loose && !env.rules.is_civilian(body);
    let point = match at_the_aim(world.bodies, env, head, aim, is_a_foe) {
        Some(foe) => lead_point(from, foe.position, foe.velocity, speed, 0.0),
        None => head + aim * env.geometry.ray(head, aim, THROW_RANGE).unwrap_or(THROW_RANGE),
    };
    let seconds = (point.distance(from) / speed - SWING_TICKS as f32 * DT).max(0.0);
    (point + Vec3::Y * env.rules.tuning.physics.gravity * seconds * seconds / 2.0 - from).normalize_or(aim)
        * speed
}

pub(super) fn limbs(
    world: &PhysicsWorld,
    env: Env,
    body: &Body,
    giant: &mut Giant,
    input: Input,
    to_person: Affine3A,
) -> Limbs {
    let invader = tuning(env.rules);
    let hands = &tuning(env.rules).hands;
    let aim = input.aim.forward();
    let head = body.position + body.support + Vec3::Y * invader.height;
    let poses = [(0, input.dodge), (1, input.fire)].map(|(side, is_pressed)| {
        let hand = &giant.hands[side];
        let arm = &mut giant.arms[side];
        let rest = rest(head, input.aim, side, invader.height);
        let is_back = hand.position.distance(rest) < hands.radius * 2.0;
        *arm = match (*arm, hand.holds) {
            (Arm::Resting, Some(_)) if !is_pressed => {
                Arm::Throwing { velocity: throw(world, env, body, head, aim, hand.position), since: env.tick }
            }
            (Arm::Resting, None) if is_pressed => {
                let wall = env
                    .geometry
                    .ray(head, aim, hands.reach)
                    .map_or(hands.reach, |wall| wall + hands.radius / 2.0);
                Arm::Reaching {
                    thing: in_reach(world.bodies, world.loose, env, head, aim),
                    point: head + aim * wall,
                    since: env.tick,
                }
            }
            (Arm::Reaching { thing, point, since }, None) => {
                let point = thing.and_then(|id| world.bodies.get(id)).map_or(point, |it| it.position);
                let point = head + (point - head).clamp_length_max(hands.reach);
                let is_over = hand.position.distance(point) < 0.1 || env.has_passed(since, REACH_SECONDS);
                if is_over { Arm::Returning } else { Arm::Reaching { thing, point, since } }
            }
            (Arm::Reaching { .. }, Some(_)) | (Arm::Throwing { .. }, None) => Arm::Returning,
            (Arm::Returning, _) if is_back => Arm::Resting,
            (arm, _) => arm,
        };
        // An arm that is not busy goes along with the body.
        let carried = hand.position + body.velocity * DT;
        let (position, grips) = match *arm {
            Arm::Reaching { point, thing, .. } => {
                (hand.position.move_towards(point, hands.punch_speed * DT), thing.is_some())
            }
            Arm::Throwing { velocity, since } => {
                (hand.position + velocity * DT, env.tick < since + SWING_TICKS)
            }
            Arm::Returning => (carried.move_towards(rest, hands.recovery_speed * DT), hand.holds.is_some()),
            Arm::Resting => (carried.lerp(rest, 0.25), hand.holds.is_some()),
        };
        (Limb { position: to_person.transform_point3(position), rotation: Quat::IDENTITY }, grips)
    });
    let head = Limb {
        position: to_person.transform_point3(head),
        rotation: Quat::from_rotation_x(input.aim.pitch.to_radians()),
    };
    Limbs { head, hands: poses.map(|it| it.0), grips: poses.map(|it| it.1), cuts: 0 }
}
