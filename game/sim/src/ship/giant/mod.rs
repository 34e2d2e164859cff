//! The invader. Its input is three poses and two grips; a mouse, a gamepad or a bot makes those through
//! a puppet, and from there on nothing can tell them from a headset.

mod hand;
mod puppet;

pub use puppet::in_reach;

use super::flight::Motion;
use super::{Rig, Ship};
use crate::body::{Body, Build, Fitted};
use crate::combat::{self, Blow};
use crate::command::{Limbs, PERSON_HEIGHT};
use crate::math::Heading;
use crate::rules::Env;
use crate::world::State;
use crate::{DT, EventKind, Id, Input};
use glam::{Affine3A, Quat, Vec3, Vec4, vec3};
use hand::Hand;
use puppet::Arm;
use rookery_ai::perception::Noise;
use rookery_content::tuning::{Gait, INVADER_KIND, Invader, Look, Model, Player, Role};
use rookery_space::Geometry;

/// In its heights.
const RADIUS: f32 = 0.2;
const CHEST: f32 = 0.68;
const STRIDE: f32 = 0.35;
const MASS: f32 = 900.0;
const ACCELERATION: f32 = 18.0;
const FLINCH_SECONDS: f32 = 0.6;

#[derive(Clone)]
pub struct Giant {
    pub head: Vec3,
    pub hands: [Hand; 2],
    arms: [Arm; 2],
    /// Since its last footstep.
    walked: f32,
    pub hurt_at: Option<u64>,
    /// Those of the last poses, while a headset drives it.
    cuts: Option<u8>,
}

fn tuning(env: Env<'_>) -> &Invader {
    &env.rules.tuning.city.invader
}

pub(super) fn build(env: Env) -> Build {
    let (invader, height) = (tuning(env), tuning(env).height);
    let part = |name: &str, up: f32, radius: f32, passes: f32| Fitted {
        name: name.into(),
        offset: Vec3::Y * (up - CHEST) * height,
        radius: radius * height,
        health: f32::MAX,
        max_health: f32::MAX,
        passes,
        role: Role::Armour,
    };
    let look = Look { model: Model::Giant, colour: invader.colour };
    Build {
        gait: Gait::Walk,
        mass: MASS,
        parts: vec![part("head", 1.0, 0.12, invader.head_damage), part("legs", 0.3, 0.17, 1.0)],
        ..Build::plain(env.rules.invaders, look, RADIUS * height, invader.health)
    }
}

pub(crate) fn arrive(state: &mut State, env: Env) -> Id {
    let (id, invader) = (state.new_id(), tuning(env));
    let (hull, build) = (Heading { yaw: invader.yaw, pitch: 0.0 }, build(env));
    let hip = env.nearest_room(invader.at + Vec3::Y * (build.radius + 0.5), build.radius);
    let chest = hip + Vec3::Y * (CHEST * invader.height - build.radius - 0.5);
    let head = chest + Vec3::Y * (1.0 - CHEST) * invader.height;
    let hands = [0, 1].map(|side| Hand::at(puppet::rest(head, hull, side, invader.height)));
    let giant = Giant { head, hands, arms: Default::default(), walked: 0.0, hurt_at: None, cuts: None };
    let body = Body::new(id, INVADER_KIND, build, chest, hull.forward());
    state.ships.insert(id, Ship::new(state, env, &body, Rig::Giant(giant.into())));
    state.bodies.insert(id, body);
    id
}

/// Gives it just these of its powers as weapons.
pub(crate) fn empower(state: &mut State, env: Env, id: Id, powers: &[&String]) {
    let weapons = powers.iter().map(|name| ((*name).clone(), tuning(env).powers[*name].clone())).collect();
    let spec = Player { weapons, sockets: Default::default(), ..env.rules.tuning.player.clone() };
    state.ships.get_mut(id).into_iter().for_each(|ship| ship.spec = spec.clone().into());
}

impl Giant {
    /// The head and the hands from the body's centre, each hand with how far it is closed.
    pub fn joints(&self, centre: Vec3) -> Vec<Vec4> {
        let hands = self.hands.iter().map(|hand| (hand.position - centre).extend(hand.is_closed.into()));
        [(self.head - centre).extend(0.0)].into_iter().chain(hands).collect()
    }

    pub(super) fn flinches(&self, env: Env) -> bool {
        self.hurt_at.is_some_and(|tick| !env.has_passed(tick, FLINCH_SECONDS))
    }

    fn walk(&mut self, env: Env, body: &mut Body, input: Input) -> bool {
        let invader = tuning(env);
        let before = Motion { position: body.position, velocity: body.velocity, ..Motion::default() };
        let after = stride(before, input, self.flinches(env), invader, env.geometry);
        body.move_to(after.position, after.velocity);
        body.support = Vec3::NEG_Y * CHEST * invader.height;
        self.walked += body.velocity.length() * DT;
        let has_stepped = self.walked >= STRIDE * invader.height;
        self.walked %= STRIDE * invader.height;
        has_stepped
    }
}

/// One tick of walking, as a pure function that a network client can run ahead.
pub(super) fn stride(
    motion: Motion,
    input: Input,
    flinches: bool,
    invader: &Invader,
    geometry: &Geometry,
) -> Motion {
    let (Motion { position, velocity, .. }, level) = (motion, Heading { yaw: input.aim.yaw, pitch: 0.0 });
    let way = (level.right() * input.thrust.x + level.forward() * input.thrust.z).clamp_length_max(1.0);
    let wanted = way * invader.speed * if flinches { invader.flinch } else { 1.0 };
    let velocity = velocity.with_y(0.0).move_towards(wanted, ACCELERATION * DT);
    let (chest, radius) = (CHEST * invader.height, RADIUS * invader.height);
    let drop = geometry.ray(position, Vec3::NEG_Y, f32::MAX).unwrap_or(position.y - geometry.bounds.min.y);
    let hip = position + Vec3::Y * (radius + 0.5 - drop.min(chest));
    let slide = geometry.slide(geometry.push_out(hip, radius), velocity, radius, DT);
    let rise = (chest - drop).clamp(-invader.height * DT, invader.height * DT);
    Motion {
        position: slide.position.with_y(position.y + rise),
        velocity: slide.velocity.with_y(0.0),
        ..motion
    }
}

/// From a person's play space to the world.
pub fn play_space(invader: &Invader, feet: Vec3, yaw: f32) -> Affine3A {
    let (scale, turn) = (invader.height / PERSON_HEIGHT, Quat::from_rotation_y(yaw.to_radians()));
    Affine3A::from_scale_rotation_translation(Vec3::splat(scale), turn, feet)
}

fn tread(state: &mut State, env: Env, giant: &Body, blow: Blow) {
    let foot = giant.position + giant.support;
    state.noises.push(Noise::of(giant, tuning(env).loudness));
    state.events.push(env.tick, EventKind::Step(giant.id), foot, giant.look.colour);
    let is_under = |body: &&Body| {
        giant.faction.fights(body.faction) && body.position.distance(foot) < giant.radius + body.radius / 2.0
    };
    for (id, at) in
        Vec::from_iter(state.bodies.values().iter().filter(is_under).map(|it| (it.id, it.position)))
    {
        combat::strike(state, env, id, None, &Blow { damage: tuning(env).tread, ..blow }, at);
    }
}

/// One tick. Gives the body as its powers see it: at the head, and facing as that does.
pub(super) fn act(
    state: &mut State,
    env: Env,
    id: Id,
    giant: &mut Giant,
    input: Input,
    tally: Option<usize>,
) -> Option<Body> {
    let body = state.bodies.get_mut(id)?;
    let has_stepped = giant.walk(env, body, input);
    let (body, height) = (body.clone(), tuning(env).height);
    let (blow, space) =
        (Blow::by(&body, tally, 0.0), play_space(tuning(env), body.position + body.support, input.aim.yaw));
    let Limbs { head, hands, grips, .. } =
        input.limbs.unwrap_or_else(|| puppet::limbs(state, env, &body, giant, input, space.inverse()));
    let eyes = body.position + body.support + Vec3::Y * height;
    giant.head = eyes + (space.transform_point3(head.position) - eyes).clamp_length_max(height * 0.7);
    let gaze = space.transform_vector3(head.rotation * Vec3::NEG_Z).normalize_or(body.facing);
    let cuts = input.limbs.map(|limbs| limbs.cuts);
    let is_cut = std::mem::replace(&mut giant.cuts, cuts) != cuts && cuts.is_some();
    for (side, hand) in giant.hands.iter_mut().enumerate() {
        let reach = (space.transform_point3(hands[side].position) - giant.head)
            .clamp_length_max(tuning(env).hands.reach);
        if is_cut {
            hand.jump_to(giant.head + reach);
        }
        hand.follow(state, env, giant.head + reach, grips[side], blow);
    }
    has_stepped.then(|| tread(state, env, &body, blow));

    let own = state.bodies.get_mut(id)?;
    own.facing = gaze;
    let axes = crate::math::axes(own.heading()).transpose();
    own.parts[0].offset = axes * (giant.head - own.position);
    let muzzle = giant.head + gaze * height * 0.15 - vec3(0.0, height * 0.06, 0.0);
    Some(Body { position: muzzle, last_position: muzzle, facing: gaze, ..body })
}

/// What its hands held falls.
pub(crate) fn let_go(state: &mut State, env: Env, dead: &Body) {
    let Some(Ship { rig: Rig::Giant(giant), .. }) = state.ships.get(dead.id) else { return };
    for id in Vec::from_iter(giant.hands.iter().filter_map(|hand| hand.holds)) {
        crate::physics::fling(state, env, id, Vec3::ZERO, Blow::by(dead, None, 0.0));
    }
}
