//! The invader. Its input is three poses and two grips; a mouse, a gamepad or a bot makes those through
//! a puppet, and from there on nothing can tell them from a headset.

mod hand;
mod puppet;

pub use puppet::in_reach;

use super::{PhysicsWorld, State, combat, pawns};
use crate::blow::Blow;
use crate::body::Body;
use crate::command::Limbs;
use crate::math::Heading;
use crate::player::giant::*;
use crate::player::{Pawn, Rig};
use crate::rules::{Env, Rules};
use crate::{EventKind, Id, Input};
use glam::{Vec3, vec3};
use rookery_ai::Scene;
use rookery_ai::perception::Noise;
use rookery_content::tuning::{INVADER_KIND, Player};

pub fn arrive(state: &mut State, env: Env) -> Id {
    let id = state.new_id();
    let invader = tuning(env.rules);
    let hull = Heading { yaw: invader.yaw, pitch: 0.0 };
    let build = build(env.rules);
    let hip = env.nearest_room(invader.at + Vec3::Y * (build.radius + 0.5), build.radius);
    let chest = hip + Vec3::Y * (CHEST * invader.height - build.radius - 0.5);
    let head = chest + Vec3::Y * (1.0 - CHEST) * invader.height;
    let hands = [0, 1].map(|side| Hand::at(puppet::rest(head, hull, side, invader.height)));
    let giant = Giant { head, hands, arms: Default::default(), walked: 0.0, hurt_at: None, cuts: None };
    let body = Body::new(id, INVADER_KIND, build, chest, hull.forward());
    state.pawns.insert(id, pawns::new_pawn(state, env.rules, &body, Rig::Giant(giant.into())));
    state.bodies.insert(id, body);
    id
}

/// Gives it just these of its powers as weapons.
pub fn empower(state: &mut State, rules: &Rules, id: Id, powers: &[&String]) {
    let weapons = powers.iter().map(|name| ((*name).clone(), tuning(rules).powers[*name].clone())).collect();
    let spec = Player { weapons, sockets: Default::default(), ..rules.tuning.player.clone() };
    if let Some(pawn) = state.pawns.get_mut(id) {
        pawn.spec = spec.clone().into();
    }
}

fn tread(world: &mut PhysicsWorld, env: Env, giant: &Body, blow: Blow) {
    let foot = giant.position + giant.support;
    world.noises.push(Noise::of(giant, tuning(env.rules).loudness));
    world.events.push(env.tick, EventKind::Step(giant.id), foot, giant.look.colour);
    let is_under = |body: &&Body| {
        giant.faction.fights(body.faction) && body.position.distance(foot) < giant.radius + body.radius / 2.0
    };
    for (id, at) in
        Vec::from_iter(world.bodies.values().iter().filter(is_under).map(|it| (it.id, it.position)))
    {
        combat::strike(
            &mut world.combatants(),
            env,
            id,
            None,
            &Blow { damage: tuning(env.rules).tread, ..blow },
            at,
        );
    }
}

/// One tick. Gives the body as its powers see it: at the head, and facing as that does.
pub(super) fn act(
    world: &mut PhysicsWorld,
    env: Env,
    id: Id,
    giant: &mut Giant,
    input: Input,
    tally: Option<usize>,
) -> Option<Body> {
    let body = world.bodies.get_mut(id)?;
    let has_stepped = giant.walk(env, body, input);
    let body = body.clone();
    let height = tuning(env.rules).height;
    let blow = Blow::by(&body, tally, 0.0);
    let space = play_space(tuning(env.rules), body.position + body.support, input.aim.yaw);
    let Limbs { head, hands, grips, .. } =
        input.limbs.unwrap_or_else(|| puppet::limbs(world, env, &body, giant, input, space.inverse()));
    let eyes = body.position + body.support + Vec3::Y * height;
    giant.head = eyes + (space.transform_point3(head.position) - eyes).clamp_length_max(height * 0.7);
    let gaze = space.transform_vector3(head.rotation * Vec3::NEG_Z).normalize_or(body.facing);
    let cuts = input.limbs.map(|limbs| limbs.cuts);
    let is_cut = std::mem::replace(&mut giant.cuts, cuts) != cuts && cuts.is_some();
    for (side, hand) in giant.hands.iter_mut().enumerate() {
        let reach = (space.transform_point3(hands[side].position) - giant.head)
            .clamp_length_max(tuning(env.rules).hands.reach);
        if is_cut {
            hand.jump_to(giant.head + reach);
        }
        hand.follow(world, env, giant.head + reach, grips[side], blow);
    }
    if has_stepped {
        tread(world, env, &body, blow);
    }

    let own = world.bodies.get_mut(id)?;
    own.facing = gaze;
    let axes = crate::math::axes(own.heading()).transpose();
    own.parts[0].offset = axes * (giant.head - own.position);
    let muzzle = giant.head + gaze * height * 0.15 - vec3(0.0, height * 0.06, 0.0);
    Some(Body { position: muzzle, last_position: muzzle, facing: gaze, ..body })
}

/// What its hands held falls.
pub fn let_go(world: &mut PhysicsWorld, scene: Scene, dead: &Body) {
    let Some(Pawn { rig: Rig::Giant(giant), .. }) = world.pawns.get(dead.id) else { return };
    for id in Vec::from_iter(giant.hands.iter().filter_map(|hand| hand.holds)) {
        crate::world::physics::fling(world, scene, id, Vec3::ZERO, Blow::by(dead, None, 0.0));
    }
}
