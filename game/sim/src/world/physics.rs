//! Bodies that nobody steers: held, thrown, falling or at rest. Each is a box, and one that lives goes back to its
//! mind or its pilot when it has settled.

use super::{PhysicsWorld, combat};
use crate::blow::Blow;
use crate::body::{Body, Build};
use crate::math::{in_unit_ball, stream};
use crate::rules::{Env, Rules};
use crate::{EventKind, Faction, Id};
use glam::{Quat, Vec3, vec3};
use rookery_ai::Scene;
use rookery_content::tuning::{Gait, Look, Model};
use rookery_space::Cuboid;

/// In tonnes. Anything lighter is in nobody's way.
const LIGHTEST_OBSTACLE: f32 = 1.0;
/// Radians a second for each metre a second that a thing is thrown at, and the most.
const THROWN_SPIN: (f32, f32) = (0.15, 7.0);
/// Half the size of a body's box, in its radii.
const CAR_HALF: Vec3 = vec3(0.72, 0.6, 1.55);
const WRECK_HALF: Vec3 = vec3(0.72, 0.45, 1.45);
const FIGURE_HALF: Vec3 = vec3(0.7, 2.0, 0.45);
const OTHER_HALF: f32 = 0.7;

#[derive(Clone)]
pub struct Loose {
    pub role: Role,
    /// The block that it broke from.
    pub block: Option<usize>,
    pub is_held: bool,
    pub is_resting: bool,
    pub half: Vec3,
    pub rotation: Quat,
    /// Radians a second, about the world's axes.
    pub spin: Vec3,
    /// An acceleration on top of gravity.
    pub pull: Vec3,
    pub(super) since: u64,
    /// Whoever set it going answers for what it hits.
    pub(super) blame: Blow,
    /// Whom, and on which tick.
    pub(super) last_hit: Option<(Id, u64)>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Alive,
    /// Debris or a wreck. Past `physics.debris.most`, the oldest go.
    Litter,
    /// A whole part of a toppled block. It crushes what it comes down on, and shatters if it lands hard.
    Chunk,
    /// It stays until its mode takes it away.
    Cargo,
}

impl Loose {
    pub fn word(&self) -> &'static str {
        match (self.is_held, self.is_resting) {
            (true, _) => "held",
            (_, true) => "at rest",
            _ => "thrown",
        }
    }

    pub fn cuboid(&self, body: &Body) -> Cuboid {
        Cuboid { centre: body.position, rotation: self.rotation, half: self.half }
    }

    pub fn is_an_obstacle(&self, body: &Body) -> bool {
        self.role != Role::Alive && !self.is_held && body.mass >= LIGHTEST_OBSTACLE
    }

    /// It is then part of the geometry, as rubble.
    pub fn is_solid(&self, body: &Body) -> bool {
        self.is_resting && self.is_an_obstacle(body)
    }

    /// The block that it broke from, if it has hit this body on this tick.
    pub fn block_if_it_has_just_hit(&self, scene: Scene, body: Id) -> Option<usize> {
        self.block.filter(|_| self.last_hit == Some((body, scene.tick)))
    }
}

/// A thing with no life in it, as it enters the world.
pub struct Thing {
    pub kind: &'static str,
    pub look: Look,
    pub role: Role,
    pub block: Option<usize>,
    pub shape: Cuboid,
    pub mass: f32,
    pub velocity: Vec3,
    pub spin: Vec3,
}

/// Against a wall, `other` is endless.
pub fn impact(rules: &Rules, mass: f32, other: f32, closing: f32) -> f32 {
    let physics = &rules.tuning.physics;
    physics.damage * (closing - physics.harmless).max(0.0) / (mass.recip() + other.recip())
}

fn upright(body: &Body) -> Quat {
    let heading = crate::math::Heading::of(body.heading());
    Quat::from_rotation_y(heading.yaw.to_radians())
}

fn loosen(world: &mut PhysicsWorld, scene: Scene, id: Id, blame: Blow, is_held: bool) -> Option<()> {
    let body = world.bodies.get_mut(id)?;
    body.is_loose = true;
    if let Some(mind) = world.minds.get_mut(id) {
        mind.start_afresh(body, world.paths);
    }
    world.traffic.leave_the_road(id);
    let half = match body.gait {
        Gait::Drive => CAR_HALF * body.radius,
        _ if body.look.model == Model::Person && body.height.is_none() => FIGURE_HALF * body.radius,
        _ => Vec3::splat(OTHER_HALF * body.radius) + Vec3::Y * body.shaft,
    };
    let fresh = Loose {
        role: Role::Alive,
        block: None,
        is_held,
        is_resting: false,
        half,
        rotation: upright(body),
        spin: Vec3::ZERO,
        pull: Vec3::ZERO,
        since: scene.tick,
        blame,
        last_hit: None,
    };
    let loose = match world.loose.remove(id) {
        Some(Loose { role, block, half, rotation, .. }) => Loose { role, block, half, rotation, ..fresh },
        None => fresh,
    };
    world.loose.insert(id, loose);
    Some(())
}

/// Whoever holds it moves it from now on.
pub fn seize(world: &mut PhysicsWorld, scene: Scene, id: Id, blame: Blow) {
    loosen(world, scene, id, blame, true);
}

/// It goes end over end, a little askew.
pub fn fling(world: &mut PhysicsWorld, scene: Scene, id: Id, velocity: Vec3, blame: Blow) {
    let was_held = world.loose.get(id).is_some_and(|loose| loose.is_held);
    loosen(world, scene, id, blame, false);
    let Some((body, loose)) = world.bodies.get_mut(id).zip(world.loose.get_mut(id)) else { return };
    // A hand goes through walls.
    let position = match was_held {
        true => scene.space.nearest_room(
            &scene.geometry.without_rubble(),
            body.position,
            loose.half.min_element(),
        ),
        false => body.position,
    };
    body.move_to(position, velocity);
    let askew = in_unit_ball(&mut stream(*world.seed ^ scene.tick, "/thrown", id.0));
    let axis = (Vec3::Y.cross(velocity).normalize_or_zero() + askew * 0.6).normalize_or_zero();
    loose.spin = axis * (velocity.length() * THROWN_SPIN.0).min(THROWN_SPIN.1);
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

pub fn add(world: &mut PhysicsWorld, scene: Scene, thing: Thing, blame: Blow) -> Id {
    let Thing { kind, look, role, block, shape, mass, velocity, spin } = thing;
    let id = world.new_id();
    let radius =
        if look.model == Model::Wreck { shape.half.z / WRECK_HALF.z } else { shape.half.max_element() };
    let build = Build { mass, ..Build::plain(Faction::NOBODY, look, radius, 1.0) };
    let body =
        Body::new(id, kind, build, scene.geometry.bounds.clamp(shape.centre), shape.rotation * Vec3::NEG_Z);
    world.bodies.insert(id, Body { velocity, ..body });
    loosen(world, scene, id, blame, false);
    if let Some(loose) = world.loose.get_mut(id) {
        *loose = Loose { role, block, half: shape.half, rotation: shape.rotation, spin, ..*loose };
    }
    id
}

pub fn leave_wreck(world: &mut PhysicsWorld, scene: Scene, dead: &Body) {
    let loose = world.loose.get(dead.id);
    let blame = loose.map_or(Blow::by(dead, None, 0.0), |loose| loose.blame);
    let rotation = loose.map_or(upright(dead), |loose| loose.rotation);
    let wreck = Thing {
        kind: "wreck",
        look: Look { model: Model::Wreck, ..dead.look },
        role: Role::Litter,
        block: None,
        shape: Cuboid { centre: dead.position, rotation, half: WRECK_HALF * dead.radius },
        mass: dead.mass,
        velocity: dead.velocity * if loose.is_some() { 1.0 } else { 0.3 },
        spin: loose.map_or(Vec3::ZERO, |loose| loose.spin),
    };
    add(world, scene, wreck, blame);
}
