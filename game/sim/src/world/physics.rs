//! Bodies that nobody steers: held, thrown, falling or at rest. Each is a ball against the level's own
//! geometry, and goes back to its mind or its pilot when it has settled.

use super::{PhysicsWorld, combat, scenery};
use crate::blow::Blow;
use crate::body::{Body, Build};
use crate::math::{in_unit_ball, stream};
use crate::rules::{Env, Rules};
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
pub fn impact(rules: &Rules, mass: f32, other: f32, closing: f32) -> f32 {
    let physics = &rules.tuning.physics;
    physics.damage * (closing - physics.harmless).max(0.0) / (mass.recip() + other.recip())
}

fn loosen<'a>(
    world: &'a mut PhysicsWorld,
    scene: Scene,
    id: Id,
    blame: Blow,
    is_held: bool,
) -> Option<&'a mut Body> {
    let body = world.bodies.get_mut(id)?;
    body.is_loose = true;
    if let Some(mind) = world.minds.get_mut(id) {
        mind.start_afresh(body, world.paths);
    }
    world.traffic.leave_the_road(id);
    world.loose.remove(id);
    world.loose.insert(id, Loose { is_held, is_resting: false, since: scene.tick, blame, last_hit: None });
    Some(body)
}

/// Whoever holds it moves it from now on.
pub fn seize(world: &mut PhysicsWorld, scene: Scene, id: Id, blame: Blow) {
    loosen(world, scene, id, blame, true);
}

pub fn fling(world: &mut PhysicsWorld, scene: Scene, id: Id, velocity: Vec3, blame: Blow) {
    if let Some(body) = loosen(world, scene, id, blame, false) {
        body.move_to(scene.nearest_room(body.position, body.radius), velocity);
    }
}

/// A blow from something with this mass and velocity. It gives what the other felt, if that was anything.
pub fn collide(
    world: &mut PhysicsWorld,
    env: Env,
    (mass, velocity): (f32, Vec3),
    target: Id,
    blame: Blow,
) -> Option<f32> {
    let body = world.bodies.get(target)?;
    let closing = velocity - body.velocity;
    let at = body.position;
    let damage = Some(impact(env.rules, mass, body.mass, closing.length())).filter(|damage| *damage > 0.0)?;
    let shove = closing * (1.0 + env.rules.tuning.physics.bounce) * mass / (mass + body.mass);
    let flung = body.velocity + shove;
    let can_move = body.can_be_moved();
    if !body.is_inert() {
        combat::strike(&mut world.combatants(), env, target, None, &Blow { damage, ..blame }, at);
    }
    if can_move && shove.length() > env.rules.tuning.physics.harmless {
        fling(world, env.scene, target, flung, blame);
    }
    thud(world, env.scene, at, damage, blame);
    Some(damage)
}

pub fn thud(world: &mut PhysicsWorld, scene: Scene, at: Vec3, damage: f32, blame: Blow) {
    world.events.push_minor(scene.tick, EventKind::Thud { damage }, at, blame.colour);
}

pub fn tumble(world: &mut PhysicsWorld, env: Env) {
    let moving = world.loose.iter().filter(|(_, loose)| !loose.is_held && !loose.is_resting);
    for id in Vec::from_iter(moving.map(|(id, _)| id)) {
        fly(world, env, id);
        meet_bodies(world, env, id);
    }
}

fn fly(world: &mut PhysicsWorld, env: Env, id: Id) -> Option<()> {
    let physics = &env.rules.tuning.physics;
    let body = world.bodies.get(id)?;
    let loose = world.loose.get(id)?;
    let from = body.position;
    let radius = body.radius;
    let mass = body.mass;
    let blame = loose.blame;
    let is_inert = body.is_inert();
    let has_recovered = !is_inert && body.gait == Gait::Fly && env.has_passed(loose.since, physics.recovery);
    let mut velocity = body.velocity - Vec3::Y * physics.gravity * DT;
    let (direction, speed) = velocity.normalize_and_length();
    let wall = env.geometry.sweep_to_piece(from, direction, radius, speed * DT + SKIN * 2.0);
    let slide = env.geometry.slide(from, velocity, radius, DT);
    let mut is_grounded = slide.position.y <= env.geometry.bounds.min.y;
    if let Some((hit, piece)) = wall {
        let closing = -velocity.dot(hit.normal);
        let blow = Blow { damage: impact(env.rules, mass, f32::INFINITY, closing), ..blame };
        is_grounded = hit.normal.y > GROUND;
        if blow.damage > 0.0 {
            thud(world, env.scene, from - hit.normal * radius, blow.damage, blame);
            if !is_inert {
                combat::strike(&mut world.combatants(), env, id, None, &blow, from);
            }
        }
        velocity = if piece.is_some_and(|block| scenery::damage(world, env, block, &blow)) {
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
    let body = world.bodies.get_mut(id)?;
    body.move_to(slide.position, if is_resting { Vec3::ZERO } else { velocity });
    body.support = Vec3::NEG_Y * radius;
    if is_resting && is_inert {
        body.last_position = body.position;
        world.loose.get_mut(id)?.is_resting = true;
    } else if is_resting || has_recovered {
        body.is_loose = false;
        world.loose.remove(id);
        world.pawns.get_mut(id)?.motion.velocity = body.velocity;
    }
    Some(())
}

fn meet_bodies(world: &mut PhysicsWorld, env: Env, id: Id) -> Option<()> {
    let body = world.bodies.get(id)?;
    let loose = world.loose.get(id)?;
    (body.velocity.length() > env.rules.tuning.physics.harmless).then_some(())?;
    let blame = loose.blame;
    let spared = loose.last_hit;
    let reach = body.radius + body.velocity.length() * DT;
    let is_met = |other: &&Body| {
        other.position.distance(body.position) < other.extent() + reach + other.velocity.length() * DT
            && ![Some(id), Some(blame.attacker), spared].contains(&Some(other.id))
            && !other.is_loose
            && !other.untouchable
            && other.touched_by(body.last_position, body.velocity, body.radius).is_some_and(|it| it.0 <= DT)
    };
    let other = world.bodies.values().iter().find(is_met)?;
    let target = other.id;
    let mass = body.mass;
    let velocity = body.velocity;
    let at = body.position;
    let is_inert = body.is_inert();
    let together = (velocity * mass + other.velocity * other.mass) / (mass + other.mass);
    let damage = collide(world, env, (mass, velocity), target, blame)?;
    world.loose.get_mut(id)?.last_hit = Some(target);
    world.bodies.get_mut(id)?.velocity = together;
    (!is_inert).then(|| combat::strike(&mut world.combatants(), env, id, None, &Blow { damage, ..blame }, at))
}

fn add_inert(
    world: &mut PhysicsWorld,
    env: Env,
    kind: &str,
    build: Build,
    (at, facing): (Vec3, Vec3),
    velocity: Vec3,
    blame: Blow,
) {
    let id = world.new_id();
    let build =
        Build { faction: Faction::NOBODY, parts: Vec::new(), seats: 0, health: 1.0, armour: 0.0, ..build };
    world.bodies.insert(id, Body::new(id, kind, build, at, facing));
    fling(world, env.scene, id, velocity, blame);
    let inert = world
        .loose
        .iter()
        .filter(|(id, loose)| !loose.is_held && world.bodies.get(*id).is_some_and(Body::is_inert));
    let inert = Vec::from_iter(inert.map(|(id, _)| id));
    let surplus = inert.len().saturating_sub(env.rules.tuning.physics.debris.most as usize);
    for id in inert[..surplus].iter() {
        world.remove(*id);
    }
}

pub fn leave_wreck(world: &mut PhysicsWorld, env: Env, dead: &Body, build: &Build) {
    let blame = world.loose.get(dead.id).map_or(Blow::by(dead, None, 0.0), |loose| loose.blame);
    let build = Build { look: Look { model: Model::Wreck, ..dead.look }, ..build.clone() };
    add_inert(
        world,
        env,
        "wreck",
        build,
        (dead.position, dead.heading().with_y(0.0).normalize_or(Vec3::X)),
        dead.velocity * 0.3,
        blame,
    );
}

/// What stood on it falls too.
pub fn crumble(
    world: &mut PhysicsWorld,
    env: Env,
    (index, block): (usize, &Block),
    centre: Vec3,
    blame: Blow,
) {
    let (debris, mut random) =
        (&env.rules.tuning.physics.debris, stream(*world.seed, "/debris", index as u32));
    let on_top = |body: &Body| (body.position - centre).length() < block.size.length();
    for (id, loose) in world.loose.iter_mut() {
        loose.is_resting &= !world.bodies.get(id).is_some_and(on_top);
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
            world,
            Env { scene: Scene { geometry: &geometry, ..env.scene }, ..env },
            "debris",
            build.clone(),
            pose,
            way * debris.speed,
            blame,
        );
    }
}
