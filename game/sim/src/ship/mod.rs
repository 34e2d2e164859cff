//! Seats, and the ships that they drive.

mod bot;
pub mod flight;
mod guns;
mod scanner;

pub use scanner::Pulse;

use crate::body::{Body, Build};
use crate::combat::Blow;
use crate::interact::Way;
use crate::math::{Heading, stream};
use crate::paths::Route;
use crate::perception::{self, Noise};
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
use rookery_content::declare::Colour;
use rookery_content::tuning::{Gait, Look, Model, Player};
use serde::Serialize;
use std::sync::Arc;

pub(crate) const SHIP_KIND: &str = "player";
pub(crate) const SHIP_LOOK: Look = Look { model: Model::Ship, colour: Colour([0x4d, 0xe1, 0xff]) };
/// A weapon that fires no more often than this makes a heavy shot.
const HEAVY_INTERVAL: f32 = 0.4;

/// A human, a bot or a peer. All three drive a ship by the same input.
#[derive(Clone, Serialize)]
pub(crate) struct Seat {
    pub ship: Id,
    pub input: Input,
    pub bot: Option<Bot>,
    last_choice: Option<Way>,
}

#[derive(Clone, Serialize)]
pub(crate) struct Ship {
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
    env.rules.tuning.player.fitted(&swaps.unwrap_or_default()).into()
}

fn build(spec: &Player, env: Env) -> Build {
    let Player { radius, health, armour, .. } = *spec;
    Build {
        faction: env.rules.players,
        look: SHIP_LOOK,
        gait: Gait::Fly,
        radius,
        health,
        armour,
        parts: Vec::new(),
    }
}

pub(crate) fn take_seat(state: &mut State, env: Env, index: usize, bot: Option<&str>) {
    if index == state.seats.len() {
        let (spec, start) = (spec(state, env), &env.level.starts[index % env.level.starts.len()]);
        let (id, position) = (state.new_id(), env.nearest_room(start.at, spec.radius));
        let hull = Heading { yaw: start.yaw, pitch: 0.0 };
        let mut body = Body::new(id, SHIP_KIND, build(&spec, env), position, hull.forward());
        if let Some(camp) = &state.camp {
            (body.health, body.armour) =
                (body.health * camp.progress.health, body.armour * camp.progress.armour);
        }
        state.bodies.insert(id, body);
        let (motion, guns) = (
            Motion { position, hull, ..Motion::default() },
            Guns::new(stream(state.seed, "/gun", index as u32)),
        );
        state.ships.insert(id, Ship { motion, is_held: false, guns, spec, last_scan: None, visit: None });
        state.seats.push(Seat {
            ship: id,
            input: Input { aim: hull, ..Input::default() },
            bot: None,
            last_choice: None,
        });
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
        release_controls(state, index);
        release_controls(state, other);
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
        ship.spec = spec.clone();
        state.bodies.get_mut(id).into_iter().for_each(|body| body.rebuild(build(&spec, env)));
    }
}

/// Lets each bot choose its seat's input, from what a human in that seat would be shown.
pub(crate) fn pilot(state: &mut State, env: Env) {
    for index in 0..state.seats.len() {
        let Some(hud) = state.seats[index].bot.as_ref().map(|_| frame::hud(state, env, index)) else {
            continue;
        };
        let Seat { ship, input, bot, .. } = &mut state.seats[index];
        if let (Some(bot), Some(body), Some(ship)) =
            (bot, state.bodies.get(*ship).filter(|body| !body.is_frozen), state.ships.get(*ship))
        {
            bot.perceive(
                env,
                body,
                &perception::hostile_to(body.faction, state.bodies.values()),
                &state.noises,
                hud.pulse,
            );
            *input = bot.decide(env, body, ship, &hud, &mut state.paths);
        }
    }
}

pub(crate) fn fly_and_fire(state: &mut State, env: Env) {
    for seat in &state.seats {
        let (Some(body), Some(ship)) = (state.bodies.get_mut(seat.ship), state.ships.get_mut(seat.ship))
        else {
            continue;
        };
        if body.is_frozen {
            continue;
        }
        let player = &ship.spec;
        let input = seat.input.tamed(player.flight.max_pitch);
        // The body's place is the true one: an edit may have moved it out of a wall.
        let before = Motion { position: body.position, ..ship.motion };
        ship.motion = flight::fly(before, input, ship.is_held, player, env.geometry);
        body.move_to(ship.motion.position, ship.motion.velocity);
        body.facing = input.aim.forward();
        body.untouchable = ship.motion.dodge.is_within(player.dodge.invulnerability);
        if ship.motion.dash.age == Some(0) {
            state.noises.push(Noise::of(body, player.dash.loudness));
            state.events.push(env.tick, EventKind::Dash(body.id), body.position, body.look.colour);
        }
        if ship.motion.dodge.age == Some(0) {
            state.events.push(env.tick, EventKind::Dodge(body.id), body.position, body.look.colour);
        }
        if input.scan && ship.scanner_charge(env) >= 1.0 {
            ship.last_scan = Some((body.position, env.tick));
            state.noises.push(Noise::of(body, player.scanner.loudness));
            state.events.push(env.tick, EventKind::Scan(body.id), body.position, body.look.colour);
        }

        let Some(body) = state.bodies.get(seat.ship) else { continue };
        ship.guns.track(env, body, state.bodies.values());
        if let Some(Discharge { gun, round, direction }) =
            ship.guns.work(env, player, body, input, |id| state.bodies.get(id))
        {
            state.events.push_fire(env.tick, body, gun.speed, gun.interval >= HEAVY_INTERVAL);
            let volleys = env.rules.pattern(&gun.pattern);
            projectiles::fire(&mut state.projectiles, &mut state.metrics, env, volleys, round, direction);
            ship.motion.velocity -= direction * gun.recoil.push;
            state.noises.push(Noise::of(body, gun.loudness));
        }
    }
}
