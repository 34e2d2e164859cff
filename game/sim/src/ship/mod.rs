//! The bodies that seats drive.

mod bot;
pub mod flight;
pub(crate) mod giant;
mod guns;
pub(crate) mod runner;
mod scanner;
mod seat;
mod seating;
pub(crate) mod truck;

pub use giant::play_space;
pub use scanner::Pulse;
pub(crate) use seat::{Seat, board, pilot, seat_in, take_seat};
pub use seating::{Craft, SeatView};

use crate::body::{Body, Build};
use crate::combat::Blow;
use crate::math::{Heading, stream};
use crate::projectiles;
use crate::rules::Env;
use crate::survival::Visit;
use crate::world::State;
use crate::{EventKind, Id, Input};
use flight::Motion;
use glam::Vec3;
use guns::{Discharge, Guns};
use rookery_ai::perception::Noise;
use rookery_content::tuning::{Chassis, Gait, Model, Player};
use std::sync::Arc;
use truck::Truck;

pub(crate) use rookery_content::tuning::SHIP_KIND;
/// A weapon that fires no more often than this makes a heavy shot.
const HEAVY_INTERVAL: f32 = 0.4;
/// How often enemies can hear an engine at work.
const ENGINE_TICKS: u64 = 30;

#[derive(Clone)]
pub(crate) struct Ship {
    pub rig: Rig,
    /// It is on seat 0's side.
    pub is_ours: bool,
    pub motion: Motion,
    /// Something is latched on.
    pub is_held: bool,
    pub guns: Guns,
    /// The tuning's ship with its parts fitted.
    pub spec: Arc<Player>,
    /// From where, and when.
    last_scan: Option<(Vec3, u64)>,
    pub visit: Option<Visit>,
}

/// How a seat's body moves.
#[derive(Clone, Default)]
pub(crate) enum Rig {
    #[default]
    Flight,
    Giant(Box<giant::Giant>),
    Truck(Box<Truck>),
    Runner(runner::Runner),
}

impl Rig {
    fn of(spec: &Player, position: Vec3, yaw: f32) -> Self {
        match spec.body {
            Chassis::Ship => Self::Flight,
            Chassis::Truck => Self::Truck(Truck::new(position, yaw).into()),
            Chassis::Runner => Self::Runner(Default::default()),
        }
    }

    /// At rest and upright, where a designer has put it.
    pub fn reset(&mut self, body: &Body) {
        match self {
            Self::Truck(truck) => **truck = Truck::new(body.position, Heading::of(body.facing).yaw),
            Self::Runner(runner) => *runner = Default::default(),
            Self::Flight | Self::Giant(_) => {}
        }
    }
}

impl Ship {
    fn new(state: &State, env: Env, body: &Body, rig: Rig) -> Self {
        Self {
            rig,
            is_ours: body.faction == env.rules.our_side,
            motion: Motion { position: body.position, hull: Heading::of(body.facing), ..Motion::default() },
            is_held: false,
            guns: Guns::new(stream(state.seed, "/gun", state.ships.values().len() as u32)),
            spec: spec(state, env),
            last_scan: None,
            visit: None,
        }
    }

    pub fn joints(&self, env: Env, body: &Body) -> Vec<glam::Vec4> {
        match &self.rig {
            Rig::Flight => Vec::new(),
            Rig::Runner(runner) => runner.joints(env),
            Rig::Truck(truck) => truck.joints(&self.spec),
            Rig::Giant(giant) => giant.joints(body.position),
        }
    }

    pub fn take_hit(&mut self, env: Env, blow: &Blow, at: Vec3) {
        match &mut self.rig {
            Rig::Giant(giant) => giant.hurt_at = Some(env.tick),
            Rig::Truck(truck) => truck.shove(&self.spec, blow.origin, at, blow.damage),
            Rig::Flight | Rig::Runner(_) => {}
        }
    }

    pub fn can_be_harmed(&self) -> bool {
        !matches!(self.rig, Rig::Truck(_))
    }
}

fn spec(state: &State, env: Env) -> Arc<Player> {
    let swaps = state.camp.as_ref().map(|camp| camp.progress.fitted.clone());
    let mut spec = env.rules.tuning.player.fitted(&swaps.unwrap_or_default());
    if spec.body == Chassis::Runner {
        (spec.radius, spec.look.model) = (spec.runner.radius, Model::Person);
        spec.sockets.clear();
        spec.weapons.retain(|_, _| spec.runner.armed);
    }
    spec.into()
}

fn build(spec: &Player, env: Env) -> Build {
    let Player { radius, health, armour, mass, seats, .. } = *spec;
    let gait = match spec.body {
        Chassis::Ship => Gait::Fly,
        Chassis::Truck => Gait::Drive,
        Chassis::Runner => Gait::Walk,
    };
    Build { gait, armour, mass, seats, ..Build::plain(env.rules.players, spec.look.clone(), radius, health) }
}

/// Puts a whole ship into the fight, for the first time or again.
pub(crate) fn launch(state: &mut State, env: Env, id: Id, at: Vec3, yaw: f32) {
    let (spec, facing) = (spec(state, env), Heading { yaw, pitch: 0.0 }.forward());
    let mut body = Body::new(id, SHIP_KIND, build(&spec, env), env.nearest_room(at, spec.radius), facing);
    if let Some(camp) = &state.camp {
        (body.health, body.armour) = (body.health * camp.progress.health, body.armour * camp.progress.armour);
    }
    state.remove(id);
    let mut ship = Ship::new(state, env, &body, Rig::of(&spec, body.position, yaw));
    ship.motion.hull = Heading { yaw, pitch: 0.0 };
    state.ships.insert(id, ship);
    state.bodies.insert(id, body);
    if let Some(index) = state.seats.iter().position(|seat| seat.ship == id) {
        state.seats[index].placed = (state.seats[index].placed.0 + 1, yaw);
        seat::release_controls(state, index);
    }
}

pub(crate) fn retune(state: &mut State, env: Env) {
    let spec = spec(state, env);
    for (id, ship) in state.ships.iter_mut() {
        let Some(body) = state.bodies.get_mut(id) else { continue };
        match ship.rig {
            Rig::Giant(_) => body.rebuild(giant::build(env)),
            Rig::Flight | Rig::Truck(_) | Rig::Runner(_) => {
                if ship.spec.body != spec.body {
                    ship.rig = Rig::of(&spec, body.position, Heading::of(body.facing).yaw);
                    (ship.motion.hull.pitch, body.support) = (0.0, Vec3::ZERO);
                }
                ship.spec = spec.clone();
                body.rebuild(build(&spec, env));
            }
        }
        ship.is_ours = body.faction == env.rules.our_side;
    }
}

pub(crate) fn fly_and_fire(state: &mut State, env: Env) {
    for seat in 0..state.seats.len() {
        work(state, env, state.seats[seat].ship, state.seats[seat].input);
    }
}

fn work(state: &mut State, env: Env, id: Id, input: Input) -> Option<()> {
    let (body, ship) = (state.bodies.get(id).filter(|body| !body.is_helpless())?, state.ships.get_mut(id)?);
    let input = input.tamed(ship.spec.flight.max_pitch);
    let tally = (!ship.is_ours).then(|| state.metrics.row_of(&body.kind));
    // The rig is out of its ship while it acts on the rest of the world.
    let mut rig = std::mem::take(&mut ship.rig);
    let gunner = match &mut rig {
        Rig::Truck(truck) => {
            let (ship, body) = state.ships.get_mut(id).zip(state.bodies.get_mut(id))?;
            ship.motion = truck.drive(env, &ship.spec, body, input);
            state.noises.extend(
                (env.is_turn_of(id, ENGINE_TICKS) && input.thrust.z != 0.0).then(|| Noise::of(body, 1.0)),
            );
            None
        }
        Rig::Runner(runner) => {
            let (ship, body) = state.ships.get_mut(id).zip(state.bodies.get_mut(id))?;
            let heard = runner.run(env, &ship.spec, body, &mut ship.motion, input, ship.is_held);
            heard.inspect(|kind| {
                state.events.push_minor(env.tick, *kind, body.position + body.support, body.look.colour)
            });
            Some((body.clone(), input))
        }
        Rig::Flight => fly(state, env, id, input).map(|body| (body, input)),
        Rig::Giant(giant) => giant::act(state, env, id, giant, input, tally)
            .map(|head| (head, Input { fire: input.dash, ..input })),
    };
    let ship = state.ships.get_mut(id)?;
    ship.rig = rig;
    let (body, input) = gunner?;
    if input.scan && ship.scanner_charge(env) >= 1.0 {
        ship.last_scan = Some((body.position, env.tick));
        state.noises.push(Noise::of(&body, ship.spec.scanner.loudness));
        state.events.push(env.tick, EventKind::Scan(id), body.position, body.look.colour);
    }
    (!ship.spec.weapons.is_empty()).then_some(())?;
    ship.guns.track(env, &body, state.bodies.values());
    let Discharge { gun, mut round, direction } =
        ship.guns.work(env, &ship.spec, &body, input, |id| state.bodies.get(id))?;
    round.blow.tally = tally;
    state.events.push_fire(env.tick, &body, gun.speed, gun.interval >= HEAVY_INTERVAL);
    let volleys = env.rules.pattern(&gun.pattern);
    projectiles::fire(&mut state.projectiles, &mut state.metrics, env, volleys, round, direction);
    ship.motion.velocity -= direction * gun.recoil.push;
    state.noises.push(Noise::of(&body, gun.loudness));
    Some(())
}

/// Gives the body as it is afterwards.
fn fly(state: &mut State, env: Env, id: Id, input: Input) -> Option<Body> {
    let (body, ship) = (state.bodies.get_mut(id)?, state.ships.get_mut(id)?);
    let player = &ship.spec;
    // The body's place is the true one: an edit may have moved it out of a wall.
    let before = Motion { position: body.position, ..ship.motion };
    ship.motion = flight::fly(before, input, ship.is_held, player, env.geometry);
    body.move_to(ship.motion.position, ship.motion.velocity);
    body.facing = input.aim.forward();
    body.untouchable = ship.motion.dodge.is_within(player.dodge.invulnerability);
    if ship.motion.dash.age == Some(0) {
        state.noises.push(Noise::of(body, player.dash.loudness));
        state.events.push(env.tick, EventKind::Dash(id), body.position, body.look.colour);
    }
    if ship.motion.dodge.age == Some(0) {
        state.events.push(env.tick, EventKind::Dodge(id), body.position, body.look.colour);
    }
    Some(body.clone())
}
