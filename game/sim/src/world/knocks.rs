//! What loose things do to the living, who stay out of the solver until they are knocked over.

use super::physics::{self, Role};
use super::{PhysicsWorld, combat};
use crate::blow::Blow;
use crate::body::Body;
use crate::rules::Env;
use crate::{DT, Id};
use glam::Vec3Swizzles;
use rookery_space::{Buckets, Cuboid, Geometry};

/// A box strikes as the ball of this radius that is just inside it, where it is closest.
const ROUNDING: f32 = 0.5;
/// A chunk that comes down slower than this only pushes.
const CRUSHES_FROM: f32 = 1.0;
const CELL: f32 = 16.0;

pub fn meet_the_living(world: &mut PhysicsWorld, env: Env, walls: &Geometry) {
    let moving = world.loose.iter().filter(|(_, loose)| !loose.is_held && !loose.is_resting);
    let moving = Vec::from_iter(moving.map(|(id, _)| id));
    if moving.is_empty() {
        return;
    }
    let living = world.bodies.values().iter().filter(|body| !body.is_loose && !body.untouchable);
    let living = Vec::from_iter(
        living.map(|body| (body.id, body.position, body.extent() + body.velocity.length() * DT)),
    );
    let widest = living.iter().map(|(.., extent)| *extent).fold(0.0, f32::max);
    let buckets = Buckets::new(CELL.max(widest * 2.0), living.iter().map(|(_, at, _)| at.xz()));
    for id in moving {
        let Some((body, loose)) = world.bodies.get(id).zip(world.loose.get(id)) else { continue };
        let centre = body.position;
        let reach = loose.half.length() + body.velocity.length() * DT;
        for index in buckets.near(centre.xz(), reach + widest) {
            let (other, at, extent) = living[index];
            if at.distance(centre) < reach + extent {
                strike(world, env, id, other);
                push(world, walls, id, other);
            }
        }
    }
}

fn strike(world: &mut PhysicsWorld, env: Env, id: Id, target: Id) -> Option<()> {
    let body = world.bodies.get(id)?;
    let loose = world.loose.get(id)?;
    let other = world.bodies.get(target).filter(|other| !other.is_loose)?;
    let is_its_own = loose.blame.attacker == target && loose.blame.faction == other.faction;
    let is_spared = is_its_own || loose.last_hit.is_some_and(|(hit, _)| hit == target);
    let radius = loose.half.min_element().min(ROUNDING);
    let core = Cuboid { half: loose.half - radius, ..loose.cuboid(body) };
    let point = core.closest(other.position);
    let velocity = body.velocity + loose.spin.cross(point - body.position);
    other
        .touched_by(point - velocity * DT, velocity, radius)
        .filter(|(time, _)| !is_spared && *time <= DT)?;

    let blame = loose.blame;
    let role = loose.role;
    let mass = body.mass;
    let at = body.position;
    let together = (body.velocity * mass + other.velocity * other.mass) / (mass + other.mass);
    if role == Role::Chunk && velocity.y < -CRUSHES_FROM && point.y > other.position.y {
        world.loose.get_mut(id)?.last_hit = Some((target, env.tick));
        combat::strike(&mut world.combatants(), env, target, None, &blame, point);
        return Some(());
    }
    // Whoever runs into a thing is not struck by it.
    (velocity.length() > env.rules.tuning.physics.harmless).then_some(())?;
    let damage = physics::collide(world, env, (mass, velocity), target, blame)?;
    world.loose.get_mut(id)?.last_hit = Some((target, env.tick));
    world.bodies.get_mut(id)?.velocity = together;
    (role == Role::Alive)
        .then(|| combat::strike(&mut world.combatants(), env, id, None, &Blow { damage, ..blame }, at))
}

/// A heavy thing is no less in the way for not having settled yet.
fn push(world: &mut PhysicsWorld, walls: &Geometry, id: Id, target: Id) -> Option<()> {
    let body = world.bodies.get(id)?;
    let shape = world.loose.get(id).filter(|loose| loose.is_an_obstacle(body))?.cuboid(body);
    world.bodies.get(target).filter(|other| gives_way(world, other))?;
    let other = world.bodies.get_mut(target)?;
    let way_out = shape.way_out(other.hull(), other.radius);
    other.put_hull_at(walls.slide(other.hull(), way_out, other.radius, 1.0).position);
    Some(())
}

/// Whether rubble moves it. The giant wades, and a car on the road keeps to its lane.
pub(super) fn gives_way(world: &PhysicsWorld, body: &Body) -> bool {
    let stands_firm = world.pawns.get(body.id).is_some_and(|pawn| !pawn.minds_rubble());
    !body.is_loose && body.can_be_moved() && !stands_firm && !world.traffic.is_on_the_road(body.id)
}
