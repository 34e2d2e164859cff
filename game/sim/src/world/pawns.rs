//! Launches the seats' bodies, and works them on each tick.

use super::{PhysicsWorld, State, giant, seats};
use crate::body::{Body, Build};
use crate::math::{Heading, stream};
use crate::player::guns::{Discharge, Guns};
use crate::player::ship::{self, Motion};
use crate::player::{Pawn, Rig, runner};
use crate::projectiles::{self, Projectiles};
use crate::rules::{Env, Rules};
use crate::{EventKind, Id, Input};
use glam::Vec3;
use rookery_ai::Scene;
use rookery_ai::perception::Noise;
use rookery_content::tuning::{Chassis, Gait, Model, Player, SHIP_KIND};
use std::sync::Arc;

/// A weapon that fires no more often than this makes a heavy shot.
const HEAVY_INTERVAL: f32 = 0.4;

/// How often enemies can hear an engine at work.
const ENGINE_TICKS: u64 = 30;

pub fn new_pawn(state: &State, rules: &Rules, body: &Body, rig: Rig) -> Pawn {
    let guns = Guns::new(stream(state.seed, "/gun", state.pawns.values().len() as u32));
    Pawn::new(rules, body, rig, spec(state, rules), guns)
}

fn spec(state: &State, rules: &Rules) -> Arc<Player> {
    let swaps = state.loadout().map(|loadout| loadout.fitted).unwrap_or_default();
    let mut spec = rules.tuning.player.fitted(&swaps);
    if spec.body == Chassis::Runner {
        spec.radius = spec.runner.radius;
        spec.look.model = Model::Person;
        spec.sockets.clear();
        spec.weapons.retain(|_, _| spec.runner.armed);
    }
    spec.into()
}

fn build(spec: &Player, rules: &Rules) -> Build {
    let Player { radius, health, armour, mass, seats, .. } = *spec;
    let gait = match spec.body {
        Chassis::Ship => Gait::Fly,
        Chassis::Truck => Gait::Drive,
        Chassis::Runner => Gait::Walk,
    };
    let plain =
        Build { gait, armour, mass, seats, ..Build::plain(rules.players, spec.look.clone(), radius, health) };
    match spec.body {
        Chassis::Runner => {
            Build { height: Some(spec.runner.height), agility: crate::rules::RUNNERS_AGILITY, ..plain }
        }
        Chassis::Ship | Chassis::Truck => plain,
    }
}

/// Puts a whole ship into the fight, for the first time or again.
pub fn launch(state: &mut State, env: Env, id: Id, at: Vec3, yaw: f32) {
    let spec = spec(state, env.rules);
    let facing = Heading { yaw, pitch: 0.0 }.forward();
    let mut body =
        Body::new(id, SHIP_KIND, build(&spec, env.rules), env.nearest_room(at, spec.radius), facing);
    if let Some(loadout) = state.loadout() {
        body.health *= loadout.health;
        body.armour *= loadout.armour;
    }
    state.remove(id);
    let mut pawn = new_pawn(state, env.rules, &body, Rig::of(&spec, body.position, yaw));
    pawn.motion.hull = Heading { yaw, pitch: 0.0 };
    state.pawns.insert(id, pawn);
    state.bodies.insert(id, body);
    if let Some(index) = state.seats.iter().position(|seat| seat.pawn == id) {
        state.seats[index].placed = (state.seats[index].placed.0 + 1, yaw);
        seats::release_controls(state, index);
    }
}

pub fn retune(state: &mut State, rules: &Rules) {
    let spec = spec(state, rules);
    for (id, pawn) in state.pawns.iter_mut() {
        let Some(body) = state.bodies.get_mut(id) else { continue };
        match pawn.rig {
            Rig::Giant(_) => body.rebuild(crate::player::giant::build(rules)),
            Rig::Reported(_) => body.faction = rules.players,
            Rig::Ship | Rig::Truck(_) | Rig::Runner(_) => {
                if pawn.spec.body != spec.body {
                    pawn.rig = Rig::of(&spec, body.position, Heading::of(body.facing).yaw);
                    pawn.motion.hull.pitch = 0.0;
                    body.support = Vec3::ZERO;
                }
                pawn.spec = spec.clone();
                body.rebuild(build(&spec, rules));
            }
        }
        pawn.is_ours = body.faction == rules.our_side;
    }
}

pub fn fly_and_fire(world: &mut PhysicsWorld, shots: &mut Projectiles, env: Env) {
    for seat in 0..world.seats.len() {
        work(world, shots, env, world.seats[seat].pawn, world.seats[seat].input);
    }
}

fn work(world: &mut PhysicsWorld, shots: &mut Projectiles, env: Env, id: Id, input: Input) -> Option<()> {
    let body = world.bodies.get(id).filter(|body| !body.is_helpless())?;
    let pawn = world.pawns.get_mut(id)?;
    let input = input.tamed(pawn.spec.flight.max_pitch);
    let tally = (!pawn.is_ours).then(|| world.metrics.row_of(&body.kind));
    // The rig is out of its ship while it acts on the rest of the world.
    let mut rig = std::mem::take(&mut pawn.rig);
    let gunner = match &mut rig {
        Rig::Truck(truck) => {
            let (pawn, body) = world.pawns.get_mut(id).zip(world.bodies.get_mut(id))?;
            pawn.motion = truck.drive(env, &pawn.spec, body, input);
            world.noises.extend(
                (env.is_turn_of(id, ENGINE_TICKS) && input.thrust.z != 0.0).then(|| Noise::of(body, 1.0)),
            );
            None
        }
        Rig::Runner(runner) => {
            let others = runner::walkers_near(world.bodies.get(id)?, world.bodies.values());
            let (pawn, body) = world.pawns.get_mut(id).zip(world.bodies.get_mut(id))?;
            let heard = runner.run(env, &pawn.spec, body, &mut pawn.motion, input, pawn.is_held);
            runner::keep_out_of(env.geometry, body, &others);
            let loudness = pawn.spec.runner.footfall.at(body.velocity.length());
            world.noises.extend(heard.filter(|_| loudness > 0.0).map(|_| Noise::of(body, loudness)));
            if let Some(kind) = &heard {
                world.events.push_minor(env.tick, *kind, body.position + body.support, body.look.colour);
            }
            Some((body.clone(), input))
        }
        Rig::Reported(_) => None,
        Rig::Ship => fly(world, env.scene, id, input).map(|body| (body, input)),
        Rig::Giant(giant) => {
            let geometry = &env.geometry.without_rubble();
            let env = Env { scene: Scene { geometry, ..env.scene }, ..env };
            giant::act(world, env, id, giant, input, tally)
                .map(|head| (head, Input { fire: input.dash, ..input }))
        }
    };
    let pawn = world.pawns.get_mut(id)?;
    pawn.rig = rig;
    let (body, input) = gunner?;
    if input.scan && pawn.scanner_charge(env.scene) >= 1.0 {
        pawn.last_scan = Some((body.position, env.tick));
        world.noises.push(Noise::of(&body, pawn.spec.scanner.loudness));
        world.events.push(env.tick, EventKind::Scan(id), body.position, body.look.colour);
    }
    (!pawn.spec.weapons.is_empty()).then_some(())?;
    let hindsight = &shots.hindsight;
    let as_seen = (Guns::looks_for_foes(env, &body, input) && hindsight.reaches(input.lag))
        .then(|| hindsight.foes_as_seen(input.lag, &body, world.bodies));
    pawn.guns.track(env, &body, as_seen.as_deref().unwrap_or(world.bodies.values()));
    let find = |id| match &as_seen {
        Some(foes) => foes.iter().find(|foe| foe.id == id),
        None => world.bodies.get(id),
    };
    let Discharge { gun, mut round, direction } = pawn.guns.work(env, &pawn.spec, &body, input, find)?;
    round.blow.tally = tally;
    world.events.push_fire(env.tick, &body, gun.speed, gun.interval >= HEAVY_INTERVAL);
    let volleys = env.rules.pattern(&gun.pattern);
    projectiles::fire(shots, world.metrics, env.scene, volleys, round, direction);
    pawn.motion.velocity -= direction * gun.recoil.push;
    world.noises.push(Noise::of(&body, gun.loudness));
    Some(())
}

/// Gives the body as it is afterwards.
fn fly(world: &mut PhysicsWorld, scene: Scene, id: Id, input: Input) -> Option<Body> {
    let body = world.bodies.get_mut(id)?;
    let pawn = world.pawns.get_mut(id)?;
    let player = &pawn.spec;
    // The body's place is the true one: an edit may have moved it out of a wall.
    let before = Motion { position: body.position, ..pawn.motion };
    pawn.motion = ship::fly(before, input, pawn.is_held, player, scene.geometry);
    body.move_to(pawn.motion.position, pawn.motion.velocity);
    body.facing = input.aim.forward();
    body.untouchable = pawn.motion.dodge.is_within(player.dodge.invulnerability);
    if pawn.motion.dash.age == Some(0) {
        world.noises.push(Noise::of(body, player.dash.loudness));
        world.events.push(scene.tick, EventKind::Dash(id), body.position, body.look.colour);
    }
    if pawn.motion.dodge.age == Some(0) {
        world.events.push(scene.tick, EventKind::Dodge(id), body.position, body.look.colour);
    }
    Some(body.clone())
}
