//! Moves the cars, and hurts those that meet.

use super::{PhysicsWorld, combat, physics};
use crate::Id;
use crate::blow::Blow;
use crate::rules::Env;

pub fn drive(world: &mut PhysicsWorld, env: Env) {
    let PhysicsWorld { traffic, bodies, minds, loose, .. } = world;
    let route_of = |id| minds.get(id).map(|mind| &mind.route);
    let is_at_rest = |id| loose.get(id).is_some_and(|loose| loose.is_resting);
    for pair in traffic.drive(env, bodies, route_of, is_at_rest) {
        crash(world, env, pair);
    }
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
