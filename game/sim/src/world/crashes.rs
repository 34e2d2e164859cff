//! Moves the cars, and hurts those that meet.

use super::{PhysicsWorld, combat, physics};
use crate::Id;
use crate::blow::Blow;
use crate::body::Body;
use crate::rules::Env;
use crate::traffic::Crash;
use glam::Vec3;

/// Drivers look out for loose things that are slower than this.
const DOWN_BELOW: f32 = 2.0;
/// The share of a car's speed at which its bonnet lifts whoever it hits.
const SCOOP: f32 = 0.3;

pub fn drive(world: &mut PhysicsWorld, env: Env) {
    let PhysicsWorld { traffic, bodies, minds, loose, .. } = world;
    let route_of = |id| minds.get(id).map(|mind| &mind.route);
    let lying = |body: &Body| {
        let is_down = body.velocity.length() < DOWN_BELOW;
        loose.get(body.id).filter(|loose| is_down && !loose.is_held).map(|loose| loose.cuboid(body))
    };
    for it in traffic.drive(env, bodies, route_of, lying) {
        match it {
            Crash::Cars(pair) => crash(world, env, pair),
            Crash::Walker { car, walker } => run_down(world, env, car, walker),
        };
    }
}

fn run_down(world: &mut PhysicsWorld, env: Env, car: Id, walker: Id) -> Option<()> {
    let body = world.bodies.get(car)?;
    let blame = Blow::by(body, world.minds.get(car).map(|mind| mind.tally), 0.0);
    let at = body.position;
    let thrust = (body.mass, body.velocity + Vec3::Y * body.velocity.length() * SCOOP);
    tracing::debug!(tick = env.tick, agent = car.0, "ran into #{walker} at {at:.0}");
    let damage = physics::collide(world, env, thrust, walker, blame)?;
    combat::strike(&mut world.combatants(), env, car, None, &Blow { damage, ..blame }, at);
    Some(())
}

fn crash(world: &mut PhysicsWorld, env: Env, pair: [Id; 2]) -> Option<()> {
    let [a, b] = [world.bodies.get(pair[0])?, world.bodies.get(pair[1])?];
    let damage = physics::impact(env.rules, a.mass, b.mass, a.velocity.distance(b.velocity));
    let at = a.position.midpoint(b.position);
    let blows = [b, a].map(|by| Blow::by(by, world.minds.get(by.id).map(|mind| mind.tally), damage));
    tracing::debug!(tick = env.tick, agent = pair[0].0, "crashed into #{} at {at:.0}", pair[1]);
    for (id, blow) in pair.into_iter().zip(blows).filter(|_| damage > 0.0) {
        combat::strike(&mut world.combatants(), env, id, None, &blow, at);
        world.traffic.leave_the_road(id);
        physics::thud(world, env.scene, at, damage, blow);
    }
    Some(())
}
