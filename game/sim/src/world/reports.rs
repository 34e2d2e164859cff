//! Takes in what another game reports.

use super::{State, arrivals, combat, debug_commands, judging, pawns};
use crate::blow::{Blow, Strike};
use crate::body::{Body, Build};
use crate::director::occupancy::Neighbours;
use crate::director::placement;
use crate::math::{Heading, stream};
use crate::outside::{Posture, Report};
use crate::player::Rig;
use crate::rules::Env;
use crate::{Faction, Id};
use glam::{Quat, Vec3};
use rookery_ai::Capsule;
use rookery_ai::perception::Noise;
use rookery_content::level::rotation;
use rookery_content::tuning::{Gait, Look, MAX_ENEMIES, Model, Name, SHIP_KIND};
use rookery_space::Hinge;

/// An agent that is further off than this has been put there, and drops its plans.
const LONGEST_DRIFT: f32 = 3.0;

/// `None` where it names what is not there, as it may in a fork.
pub fn take(state: &mut State, env: Env, report: &Report) -> Option<()> {
    match *report {
        Report::Begin { fires } => {
            state.outside.is_there = true;
            state.outside.fires = fires;
            state.remove(state.player());
        }
        Report::End => {
            state.outside.is_there = false;
            state.outside.fires = false;
            take_over(state, env, state.player());
        }
        Report::Target { radius, height, pose } => add_target(state, env, Capsule::new(radius, height), pose),
        Report::Agent { ref kind, at, facing, keeps_a_post } => {
            add_agent(state, env, kind, (at, facing), keeps_a_post)?
        }
        Report::Leave(id) => state.remove(id),
        Report::Pose(id, pose) => {
            let Rig::Reported(last) = &mut state.pawns.get_mut(id)?.rig else { return None };
            *last = pose;
        }
        Report::Drift { id, from, to } => {
            let body = state.bodies.get_mut(id).filter(|body| body.position == from)?;
            if from.distance(to) > LONGEST_DRIFT {
                debug_commands::put(state, env, id, to, None);
            } else {
                body.put_hull_at(env.geometry.slide(body.hull(), to - from, body.radius, 1.0).position);
            }
        }
        Report::Damage { id, by, amount, at } => aim_a_blow(state, id, by, amount, at)?,
        Report::Noise { by: None, at, loudness } => debug_commands::make_noise(state, env, at, loudness),
        Report::Noise { by: Some(by), at, loudness } => {
            state.noises.push(Noise { position: at, ..Noise::of(state.bodies.get(by)?, loudness) });
        }
        Report::Obstacle { ref name, pose } => place_obstacle(state, env, name, pose)?,
        Report::Fact { id, ref name, value } => drop(state.outside.facts.insert((id, Name::of(name)), value)),
        Report::Answer { id, ref action, succeeded } => {
            state.outside.answers.push((id, Name::of(action), succeeded))
        }
    }
    Some(())
}

/// Gives a target the tuning's own body, for a seat to drive.
pub fn take_over(state: &mut State, env: Env, id: Id) {
    if let Some(&Rig::Reported(pose)) = state.pawns.get(id).map(|pawn| &pawn.rig) {
        pawns::launch(state, env, id, pose.at, Heading::of(pose.facing).yaw);
    }
}

fn add_target(state: &mut State, env: Env, capsule: Capsule, pose: Posture) {
    let id = if state.bodies.get(state.player()).is_none() { state.player() } else { state.new_id() };
    let player = &env.rules.tuning.player;
    let plain = Build::plain(env.rules.players, player.look.clone(), capsule.radius, player.health);
    let build = match capsule.shaft > 0.0 {
        true => Build {
            gait: Gait::Walk,
            height: Some(capsule.height()),
            look: Look { model: Model::Person, ..player.look },
            ..plain
        },
        false => plain,
    };
    let mut body = Body::new(id, SHIP_KIND, build, pose.at, pose.facing);
    strike_the_pose(&mut body, pose);
    state.pawns.insert(id, pawns::new_pawn(state, env.rules, &body, Rig::Reported(pose)));
    state.bodies.insert(id, body);
}

fn add_agent(
    state: &mut State,
    env: Env,
    kind: &str,
    (at, facing): (Vec3, Vec3),
    keeps_a_post: bool,
) -> Option<()> {
    let kind = env.rules.tuning.enemies.get_index_of(kind)?;
    (state.minds.values().len() < MAX_ENEMIES as usize).then_some(())?;
    let mut random = stream(state.seed, "/game", state.outside.arrivals);
    state.outside.arrivals += 1;
    let build = &env.rules.breeds[kind].build;
    let place =
        placement::anywhere(Neighbours::all(state.bodies.values()), env, build, Some(at), &mut random);
    let id = arrivals::spawn(state, env, kind, place, random);
    let (mind, body) = state.minds.get_mut(id).zip(state.bodies.get_mut(id))?;
    mind.take_post(body, facing);
    mind.has_a_post = keeps_a_post;
    judging::reopen(state, env);
    Some(())
}

/// It lands in the coming tick, so that it is among that tick's events.
fn aim_a_blow(state: &mut State, target: Id, by: Option<Id>, damage: f32, at: Option<Vec3>) -> Option<()> {
    let body = state.bodies.get(target)?;
    let blow = match by.and_then(|by| state.bodies.get(by)) {
        Some(attacker) => Blow::by(attacker, state.minds.get(attacker.id).map(|mind| mind.tally), damage),
        None => Blow { faction: Faction::NOBODY, ..Blow::by(body, None, damage) },
    };
    let part = at.and_then(|at| {
        let gaps = body
            .whole_parts()
            .map(|(index, part, offset)| (at.distance(body.position + offset) - part.radius, index));
        gaps.filter(|(gap, _)| *gap < body.distance_to(at)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
    });
    state.outside.strikes.push((Strike { target, part, blow }, at.unwrap_or(body.position)));
    Some(())
}

fn place_obstacle(state: &mut State, env: Env, name: &str, pose: Option<(Vec3, Quat)>) -> Option<()> {
    let (index, _, block) = env.level.geometry.get_full(name).filter(|(.., block)| block.follows())?;
    let scenery = &mut state.scenery;
    let Some((at, facing)) = pose else {
        if !scenery.absent.contains(&index) {
            scenery.absent.push(index);
        }
        return Some(());
    };
    scenery.absent.retain(|other| *other != index);
    let turn = (facing * rotation(block.turn).inverse()).to_scaled_axis();
    let hinge = (turn.length() > 1e-3).then_some(Hinge { pivot: block.at, turn });
    scenery.moved.insert(index, (at - block.at, hinge));
    Some(())
}

fn strike_the_pose(body: &mut Body, pose: Posture) {
    let standing = Capsule::standing(body.traveller());
    let capsule = if pose.crouches { Capsule::crouched(body.traveller()) } else { standing };
    body.shaft = capsule.shaft;
    body.move_to(pose.at - Vec3::Y * (standing.shaft - capsule.shaft), pose.velocity);
    body.facing = pose.facing;
    body.support = Vec3::NEG_Y * body.height.map_or(0.0, |_| capsule.height() / 2.0);
    // Only the game takes a target out.
    body.health = body.max_health * pose.health.max(0.001);
}

/// Puts the targets where the game has them, and lands its blows.
pub fn follow(state: &mut State, env: Env) {
    for (id, pawn) in state.pawns.iter_mut() {
        if let (Rig::Reported(pose), Some(body)) = (&pawn.rig, state.bodies.get_mut(id)) {
            strike_the_pose(body, *pose);
            pawn.motion.hull = Heading::of(body.heading());
        }
    }
    for (Strike { target, part, blow }, at) in std::mem::take(&mut state.outside.strikes) {
        combat::strike(&mut state.combatants(), env, target, part, &blow, at);
    }
    let State { outside, bodies, .. } = state;
    outside.facts.retain(|(id, _), _| id.is_none_or(|id| bodies.get(id).is_some()));
}
