//! Bodies that nobody steers: held, thrown, falling or at rest. Each is a ball against the level's own
//! geometry, and goes back to its mind or its pilot when it has settled.

use super::{State, combat, scenery};
use crate::blow::Blow;
use crate::body::{Body, Build};
use crate::math::{in_unit_ball, stream};
use crate::rules::Env;
use crate::{DT, EventKind, Faction, Id};
use glam::Vec3;
use rookery_ai::Scene;
use rookery_content::level::Block;
use rookery_content::tuning::{Gait, Look, Model};
use rookery_space::SKIN;

const RESTS_BELOW: f32 = 0.8;
/// The share of its speed that a thing keeps through a block that it has broken.
const FOLLOW_THROUGH: f32 = 0.6;
/// A surface that faces up at least this much is ground.
const GROUND: f32 = 0.6;

#[derive(Clone)]
pub struct Loose {
    pub is_held: bool,
    pub is_resting: bool,
    since: u64,
    /// Whoever set it going answers for what it hits.
    blame: Blow,
    last_hit: Option<Id>,
}

impl Loose {
    pub fn word(&self) -> &'static str {
        match (self.is_held, self.is_resting) {
            (true, _) => "held",
            (_, true) => "at rest",
            _ => "thrown",
        }
    }
}

/// Against a wall, `other` is endless.
pub fn impact(env: Env, mass: f32, other: f32, closing: f32) -> f32 {
    let physics = &env.rules.tuning.physics;
    physics.damage * (closing - physics.harmless).max(0.0) / (mass.recip() + other.recip())
}

fn loosen<'a>(state: &'a mut State, env: Env, id: Id, blame: Blow, is_held: bool) -> Option<&'a mut Body> {
    let body = state.bodies.get_mut(id)?;
    body.is_loose = true;
    state.minds.get_mut(id).into_iter().for_each(|mind| mind.start_afresh(body, &mut state.paths));
    state.traffic.leave_the_road(id);
    state.loose.remove(id);
    state.loose.insert(id, Loose { is_held, is_resting: false, since: env.tick, blame, last_hit: None });
    Some(body)
}

/// Whoever holds it moves it from now on.
pub fn seize(state: &mut State, env: Env, id: Id, blame: Blow) {
    loosen(state, env, id, blame, true);
}

pub fn fling(state: &mut State, env: Env, id: Id, velocity: Vec3, blame: Blow) {
    if let Some(body) = loosen(state, env, id, blame, false) {
        body.move_to(env.nearest_room(body.position, body.radius), velocity);
    }
}

/// A blow from something with this mass and velocity. It gives what the other felt, if that was anything.
pub fn collide(
    state: &mut State,
    env: Env,
    (mass, velocity): (f32, Vec3),
    target: Id,
    blame: Blow,
) -> Option<f32> {
    let body = state.bodies.get(target)?;
    let (closing, at) = (velocity - body.velocity, body.position);
    let damage = Some(impact(env, mass, body.mass, closing.length())).filter(|damage| *damage > 0.0)?;
    let shove = closing * (1.0 + env.rules.tuning.physics.bounce) * mass / (mass + body.mass);
    let (flung, can_move) = (body.velocity + shove, body.can_be_moved());
    if !body.is_inert() {
        combat::strike(state, env, target, None, &Blow { damage, ..blame }, at);
    }
    if can_move && shove.length() > env.rules.tuning.physics.harmless {
        fling(state, env, target, flung, blame);
    }
    thud(state, env, at, damage, blame);
    Some(damage)
}

pub fn thud(state: &mut State, env: Env, at: Vec3, damage: f32, blame: Blow) {
    state.events.push_minor(env.tick, EventKind::Thud { damage }, at, blame.colour);
}

pub(crate) fn tumble(state: &mut State, env: Env) {
    let moving = state.loose.iter().filter(|(_, loose)| !loose.is_held && !loose.is_resting);
    for id in Vec::from_iter(moving.map(|(id, _)| id)) {
        fly(state, env, id);
        meet_bodies(state, env, id);
    }
}

fn fly(state: &mut State, env: Env, id: Id) -> Option<()> {
    let (physics, body, loose) = (&env.rules.tuning.physics, state.bodies.get(id)?, state.loose.get(id)?);
    let (from, radius, mass, blame, is_inert) =
        (body.position, body.radius, body.mass, loose.blame, body.is_inert());
    let has_recovered = !is_inert && body.gait == Gait::Fly && env.has_passed(loose.since, physics.recovery);
    let mut velocity = body.velocity - Vec3::Y * physics.gravity * DT;
    let (direction, speed) = velocity.normalize_and_length();
    let wall = env.geometry.sweep_to_piece(from, direction, radius, speed * DT + SKIN * 2.0);
    let slide = env.geometry.slide(from, velocity, radius, DT);
    let mut is_grounded = slide.position.y <= env.geometry.bounds.min.y;
    if let Some((hit, piece)) = wall {
        let closing = -velocity.dot(hit.normal);
        let blow = Blow { damage: impact(env, mass, f32::INFINITY, closing), ..blame };
        is_grounded = hit.normal.y > GROUND;
        if blow.damage > 0.0 {
            thud(state, env, from - hit.normal * radius, blow.damage, blame);
            (!is_inert).then(|| combat::strike(state, env, id, None, &blow, from));
        }
        velocity = if piece.is_some_and(|block| scenery::damage(state, env, block, &blow)) {
            velocity * FOLLOW_THROUGH
        } else {
            let rubbed = physics.friction * closing * f32::from(is_grounded);
            let rebound = if closing > RESTS_BELOW * 2.0 { closing * physics.bounce } else { 0.0 };
            slide.velocity.move_towards(Vec3::ZERO, rubbed) + hit.normal * rebound
        };
    } else {
        velocity = if is_grounded { Vec3::ZERO } else { slide.velocity };
    }
    let is_resting = is_grounded && velocity.length() < RESTS_BELOW;
    let body = state.bodies.get_mut(id)?;
    body.move_to(slide.position, if is_resting { Vec3::ZERO } else { velocity });
    body.support = Vec3::NEG_Y * radius;
    if is_resting && is_inert {
        (body.last_position, state.loose.get_mut(id)?.is_resting) = (body.position, true);
    } else if is_resting || has_recovered {
        body.is_loose = false;
        state.loose.remove(id);
        state.pawns.get_mut(id)?.motion.velocity = body.velocity;
    }
    Some(())
}

fn meet_bodies(state: &mut State, env: Env, id: Id) -> Option<()> {
    let (body, loose) = (state.bodies.get(id)?, state.loose.get(id)?);
    (body.velocity.length() > env.rules.tuning.physics.harmless).then_some(())?;
    let (blame, spared, reach) = (loose.blame, loose.last_hit, body.radius + body.velocity.length() * DT);
    let is_met = |other: &&Body| {
        other.position.distance(body.position) < other.extent() + reach + other.velocity.length() * DT
            && ![Some(id), Some(blame.attacker), spared].contains(&Some(other.id))
            && !other.is_loose
            && !other.untouchable
            && other.touched_by(body.last_position, body.velocity, body.radius).is_some_and(|it| it.0 <= DT)
    };
    let other = state.bodies.values().iter().find(is_met)?;
    let (target, mass, velocity, at, is_inert) =
        (other.id, body.mass, body.velocity, body.position, body.is_inert());
    let together = (velocity * mass + other.velocity * other.mass) / (mass + other.mass);
    let damage = collide(state, env, (mass, velocity), target, blame)?;
    (state.loose.get_mut(id)?.last_hit, state.bodies.get_mut(id)?.velocity) = (Some(target), together);
    (!is_inert).then(|| combat::strike(state, env, id, None, &Blow { damage, ..blame }, at))
}

fn add_inert(
    state: &mut State,
    env: Env,
    kind: &str,
    build: Build,
    (at, facing): (Vec3, Vec3),
    velocity: Vec3,
    blame: Blow,
) {
    let id = state.new_id();
    let build =
        Build { faction: Faction::NOBODY, parts: Vec::new(), seats: 0, health: 1.0, armour: 0.0, ..build };
    state.bodies.insert(id, Body::new(id, kind, build, at, facing));
    fling(state, env, id, velocity, blame);
    let inert = state
        .loose
        .iter()
        .filter(|(id, loose)| !loose.is_held && state.bodies.get(*id).is_some_and(Body::is_inert));
    let inert = Vec::from_iter(inert.map(|(id, _)| id));
    let surplus = inert.len().saturating_sub(env.rules.tuning.physics.debris.most as usize);
    inert[..surplus].iter().for_each(|id| state.remove(*id));
}

pub(crate) fn leave_wreck(state: &mut State, env: Env, dead: &Body, build: &Build) {
    let blame = state.loose.get(dead.id).map_or(Blow::by(dead, None, 0.0), |loose| loose.blame);
    let build = Build { look: Look { model: Model::Wreck, ..dead.look }, ..build.clone() };
    add_inert(
        state,
        env,
        "wreck",
        build,
        (dead.position, dead.heading().with_y(0.0).normalize_or(Vec3::X)),
        dead.velocity * 0.3,
        blame,
    );
}

/// What stood on it falls too.
pub(crate) fn crumble(
    state: &mut State,
    env: Env,
    (index, block): (usize, &Block),
    centre: Vec3,
    blame: Blow,
) {
    let (debris, mut random) =
        (&env.rules.tuning.physics.debris, stream(state.seed, "/debris", index as u32));
    let on_top = |body: &Body| (body.position - centre).length() < block.size.length();
    for (id, loose) in state.loose.iter_mut() {
        loose.is_resting &= !state.bodies.get(id).is_some_and(on_top);
    }
    let look = Look { model: Model::Rubble, colour: block.colour };
    let build = Build { mass: debris.mass, ..Build::plain(Faction::NOBODY, look, debris.radius, 1.0) };
    // The block is still there on this tick, so its pieces start as if it were not.
    let mut geometry = env.geometry.clone();
    geometry.pieces.retain(|piece| piece.id != index);
    for _ in 0..debris.pieces {
        let way = in_unit_ball(&mut random);
        let pose = (centre + way * block.size * 0.4, way.with_y(0.0).normalize_or(Vec3::X));
        add_inert(
            state,
            Env { scene: Scene { geometry: &geometry, ..env.scene }, ..env },
            "debris",
            build.clone(),
            pose,
            way * debris.speed,
            blame,
        );
    }
}
