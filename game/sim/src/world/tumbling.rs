//! One tick of the loose bodies: Rapier moves them, and the world takes what they strike.

use super::physics::{self, Role};
use super::{PhysicsWorld, combat, fracture, knocks, scenery};
use crate::Id;
use crate::blow::Blow;
use crate::rigid::{Impact, Pusher, Rigid, Struck};
use crate::rules::Env;
use glam::Vec3;
use rookery_content::tuning::Gait;
use rookery_space::Geometry;

/// The share of its speed that a thing keeps through a block that it has broken.
const FOLLOW_THROUGH: f32 = 0.6;
/// A pusher joins the solver this far before it could touch a body.
const PUSHER_MARGIN: f32 = 2.0;

pub fn tumble(world: &mut PhysicsWorld, env: Env) {
    if world.loose.values().is_empty() {
        return world.rigid.forget();
    }
    clear_litter(world, env);
    let walls = standing_walls(world, env);
    let mut bodies = rigid_bodies(world);
    let pushers = pushers(world, &bodies);
    let impacts = world.rigid.step(&env.rules.tuning.physics, &walls, &pushers, &mut bodies);
    for rigid in &bodies {
        follow(world, rigid);
    }
    knocks::meet_the_living(world, env, &walls);
    for impact in &impacts {
        land(world, env, impact);
    }
    for rigid in &bodies {
        recover(world, env, rigid.id);
    }
}

fn clear_litter(world: &mut PhysicsWorld, env: Env) {
    let litter = || world.loose.iter().filter(|(_, loose)| loose.role == Role::Litter && !loose.is_held);
    let surplus = litter().count().saturating_sub(env.rules.tuning.physics.debris.most as usize);
    for id in Vec::from_iter(litter().take(surplus).map(|(id, _)| id)) {
        world.remove(id);
    }
}

/// The geometry keeps a block until the tick after it breaks, and its pieces start where it was.
fn standing_walls(world: &PhysicsWorld, env: Env) -> Geometry {
    let mut walls = env.geometry.without_rubble();
    walls.pieces.retain(|piece| piece.is_solid() && world.scenery.is_standing(env.level, piece.id));
    walls
}

fn rigid_bodies(world: &PhysicsWorld) -> Vec<Rigid> {
    let free = world.loose.iter().filter(|(_, loose)| !loose.is_held);
    let rigid = free.filter_map(|(id, loose)| {
        let body = world.bodies.get(id).filter(|body| !body.is_frozen)?;
        Some(Rigid {
            id,
            shape: loose.cuboid(body),
            mass: body.mass,
            velocity: body.velocity,
            spin: loose.spin,
            pull: loose.pull,
            is_asleep: loose.is_resting,
        })
    });
    rigid.collect()
}

fn pushers(world: &PhysicsWorld, loose: &[Rigid]) -> Vec<Pusher> {
    let pushers = world.pawns.iter().filter_map(|(id, pawn)| {
        let body = world.bodies.get(id).filter(|body| !body.is_loose)?;
        let (rotation, hull) = pawn.hull(body)?;
        let reach = hull.iter().map(|part| part.centre.length() + part.half.length()).fold(0.0, f32::max);
        let is_near = |other: &Rigid| {
            other.shape.centre.distance(body.position) < reach + other.shape.half.length() + PUSHER_MARGIN
        };
        loose.iter().any(is_near).then_some(Pusher {
            id,
            from: body.last_position,
            to: body.position,
            rotation,
            hull,
        })
    });
    pushers.collect()
}

fn follow(world: &mut PhysicsWorld, rigid: &Rigid) -> Option<()> {
    let body = world.bodies.get_mut(rigid.id)?;
    let loose = world.loose.get_mut(rigid.id)?;
    body.move_to(rigid.shape.centre, rigid.velocity);
    body.facing = rigid.shape.rotation * Vec3::NEG_Z;
    loose.rotation = rigid.shape.rotation;
    loose.spin = rigid.spin;
    loose.is_resting = rigid.is_asleep;
    Some(())
}

fn land(world: &mut PhysicsWorld, env: Env, impact: &Impact) -> Option<()> {
    let body = world.bodies.get(impact.id)?;
    let loose = world.loose.get(impact.id)?;
    let other_mass = match impact.struck {
        Struck::Wall { .. } => f32::INFINITY,
        Struck::Loose(other) => world.bodies.get(other).map_or(f32::INFINITY, |other| other.mass),
    };
    let blow =
        Blow { damage: physics::impact(env.rules, body.mass, other_mass, impact.closing), ..loose.blame };
    let at = body.position + impact.normal * loose.cuboid(body).reach(impact.normal);
    let role = loose.role;
    physics::thud(world, env.scene, at, blow.damage, blow);
    if role == Role::Alive {
        combat::strike(&mut world.combatants(), env, impact.id, None, &blow, at);
    }
    match impact.struck {
        Struck::Wall { piece: Some(block) } if scenery::damage(world, env, block, &blow) => {
            world.bodies.get_mut(impact.id)?.velocity = impact.velocity_before * FOLLOW_THROUGH;
        }
        Struck::Loose(other) if world.loose.get(other).is_some_and(|it| it.role == Role::Alive) => {
            combat::strike(&mut world.combatants(), env, other, None, &blow, at);
        }
        _ => {}
    }
    (role == Role::Chunk).then(|| fracture::crumble(world, env, impact.id))?
}

/// A living body gets up once it lies still, and a flyer rights itself in the air.
fn recover(world: &mut PhysicsWorld, env: Env, id: Id) -> Option<()> {
    let loose = world.loose.get(id).filter(|loose| loose.role == Role::Alive)?;
    let body = world.bodies.get_mut(id)?;
    let has_recovered =
        body.gait == Gait::Fly && env.has_passed(loose.since, env.rules.tuning.physics.recovery);
    if !loose.is_resting && !has_recovered {
        return None;
    }
    let feet = body.position - Vec3::Y * loose.cuboid(body).reach(Vec3::Y);
    let upright = if loose.is_resting { feet + Vec3::Y * (body.radius + body.shaft) } else { body.position };
    body.position = env.nearest_room(upright, body.radius);
    body.facing = body.facing.with_y(0.0).normalize_or(Vec3::NEG_Z);
    body.support = Vec3::NEG_Y * (body.radius + body.shaft);
    body.is_loose = false;
    world.loose.remove(id);
    world.pawns.get_mut(id)?.motion.velocity = body.velocity;
    Some(())
}
