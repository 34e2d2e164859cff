//! What shots do where they end.

use super::{PhysicsWorld, combat, scenery};
use crate::EventKind;
use crate::projectiles::{End, Ending, Projectiles};
use crate::rules::Env;

pub fn advance(world: &mut PhysicsWorld, projectiles: &mut Projectiles, env: Env) {
    match world.seats.iter().any(|seat| seat.input.lag > 0) {
        true => projectiles.hindsight.remember(world.bodies),
        false => projectiles.hindsight.forget(),
    }
    let mut endings = projectiles.travel(env.scene, env.crew, world.bodies, world.metrics);
    settle(world, projectiles, env, &mut endings);
    projectiles.endings.0 = endings;
}

fn settle(world: &mut PhysicsWorld, projectiles: &mut Projectiles, env: Env, endings: &mut Vec<Ending>) {
    for ending in endings.drain(..) {
        let Some(load) = projectiles.unload(env, &ending) else { continue };
        let blow = &load.round.blow;
        let position = ending.position;
        let mut struck = None;
        match ending.on {
            End::Body(target, part) => {
                combat::strike(&mut world.combatants(), env, target, part, blow, position);
                struck = Some(target);
            }
            End::Wall { piece } => {
                piece.map(|block| scenery::damage(world, env, block, blow));
                world.events.push(env.tick, EventKind::WallHit, position, blow.colour);
            }
            End::Spent => {}
        }
        if load.splash > 0.0 {
            combat::blast(&mut world.combatants(), env, blow, position, load.splash, struck);
        }
    }
}
