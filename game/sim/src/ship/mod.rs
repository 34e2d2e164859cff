//! Seats, and the ships that they drive.

mod bot;
pub mod flight;
pub(crate) mod giant;
mod guns;
pub(crate) mod runner;
mod scanner;
pub(crate) mod truck;

pub use scanner::Pulse;

use crate::body::{Body, Build};
use crate::combat::Blow;
use crate::interact::Way;
use crate::math::{Heading, stream};
use crate::paths::Route;
use crate::perception::Noise;
use crate::projectiles;
use crate::rules::Env;
use crate::survival::Visit;
use crate::view::frame;
use crate::world::State;
use crate::{EventKind, Id, Input};
use bot::Bot;
use flight::Motion;
use glam::Vec3;
use guns::{Discharge, Guns};
use rookery_content::tuning::{Chassis, Gait, Model, Player};
use serde::Serialize;
use std::sync::Arc;
use truck::Truck;

pub(crate) const SHIP_KIND: &str = "player";
/// A weapon that fires no more often than this makes a heavy shot.
const HEAVY_INTERVAL: f32 = 0.4;
/// How often enemies can hear an engine at work.
const ENGINE_TICKS: u64 = 30;

/// A human, a bot or a peer. All three drive a ship by the same input.
#[derive(Clone, Serialize)]
pub(crate) struct Seat {
    pub ship: Id,
    pub input: Input,
    pub bot: Option<Bot>,
    /// Its body has been taken out of the fight, and will not be back.
    pub is_vacant: bool,
    /// How often its body has been put somewhere, and the yaw that it last got.
    pub placed: (u32, f32),
    last_choice: Option<Way>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Ship {
    pub rig: Rig,
    /// It is on seat 0's side.
    pub is_ours: bool,
    pub motion: Motion,
    /// Something is latched on.
    pub is_held: bool,
    pub guns: Guns,
    /// The tuning's ship with its parts fitted.
    #[serde(skip)]
    pub spec: Arc<Player>,
    /// From where, and when.
    last_scan: Option<(Vec3, u64)>,
    pub visit: Option<Visit>,
}

/// How a seat's body moves.
#[derive(Clone, Default, Serialize)]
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

impl Seat {
    /// A choice counts once, however long it is held.
    pub fn take_choice(&mut self) -> Option<Way> {
        let last = std::mem::replace(&mut self.last_choice, self.input.choose);
        self.input.choose.filter(|way| Some(*way) != last)
    }

    pub fn route_mut(&mut self) -> Option<&mut Route> {
        self.bot.as_mut().map(|bot| &mut bot.route)
    }

    pub fn take_hit(&mut self, env: Env, blow: &Blow) {
        if let Some(bot) = &mut self.bot {
            bot.take_hit(env, blow);
        }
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
        release_controls(state, index);
    }
}

/// The seat after the last one is made.
pub(crate) fn seat_in(state: &mut State, index: usize, ship: Id) {
    let seat = Seat {
        ship,
        input: Input::default(),
        bot: None,
        is_vacant: false,
        placed: (0, 0.0),
        last_choice: None,
    };
    state.seats.splice(index..state.seats.len().min(index + 1), [seat]);
    release_controls(state, index);
}

pub(crate) fn take_seat(state: &mut State, env: Env, index: usize, bot: Option<&str>) {
    if index == state.seats.len() {
        let (id, start) = (state.new_id(), &env.level.starts[index % env.level.starts.len()]);
        launch(state, env, id, start.at, start.yaw);
        seat_in(state, index, id);
    }
    if let Some(seat) = state.seats.get_mut(index) {
        seat.bot = bot.map(|name| Bot::new(name, stream(state.seed, "/bot", index as u32)));
        release_controls(state, index);
    }
}

pub(crate) fn board(state: &mut State, index: usize, ship: Id) {
    let other = state.seats.iter().position(|seat| seat.ship == ship);
    if let (Some(other), Some(left_behind)) = (other, state.seats.get(index).map(|seat| seat.ship)) {
        (state.seats[index].ship, state.seats[other].ship) = (ship, left_behind);
        for index in [index, other] {
            release_controls(state, index);
            state.seats[index].placed = (state.seats[index].placed.0 + 1, state.seats[index].input.aim.yaw);
        }
    }
}

/// Leaves a seat with nothing pressed, no plans, and the aim where its ship has it.
fn release_controls(state: &mut State, index: usize) {
    let seat = &mut state.seats[index];
    let aim = state.bodies.get(seat.ship).map_or(seat.input.aim, |body| Heading::of(body.facing));
    seat.input = Input { aim, weapon: seat.input.weapon, ..Input::default() };
    seat.route_mut().into_iter().for_each(|route| *route = Route::default());
    state.paths.cancel(seat.ship);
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

/// Lets each bot choose its seat's input, from what a human in that seat would be shown.
pub(crate) fn pilot(state: &mut State, env: Env) {
    for index in 0..state.seats.len() {
        if state.seats[index].bot.is_none() {
            continue;
        }
        let room = std::mem::take(&mut state.threats.0);
        let hud = frame::hud(state, env, index, room);
        let advice = crate::mode::in_play(state).find_map(|mode| mode.advise(state, env));
        let Seat { ship, input, bot, .. } = &mut state.seats[index];
        if let (Some(bot), Some(body), Some(ship)) =
            (bot, state.bodies.get(*ship).filter(|body| !body.is_helpless()), state.ships.get(*ship))
        {
            bot.perceive(env, body, &state.bodies, &state.noises, &hud);
            let wish = bot.decide(env, body, &state.bodies, ship, (&hud, advice), &mut state.paths);
            *input = bot.prompted(env, wish, &hud);
        }
        state.threats.0 = hud.threats;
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
