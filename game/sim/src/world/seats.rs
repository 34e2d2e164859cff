//! Seats: who sits in them, and which body each drives.

use super::pawns::launch;
use super::{PLAYER_SEAT, State, framing};
use crate::blow::Blow;
use crate::bot::{Bot, Helm};
use crate::interact::Way;
use crate::math::{Heading, stream};
use crate::rules::Env;
use crate::{Id, Input};
use rookery_ai::paths::PathDesk;
use rookery_ai::paths::Route;

/// Between ships that start together, in radii.
const ABREAST: f32 = 8.0;
/// How often a bot looks at the props in view.
const LOOK_TICKS: u64 = 3;

/// A human, a bot or a peer. All three drive a ship by the same input.
#[derive(Clone)]
pub struct Seat {
    pub pawn: Id,
    pub input: Input,
    pub bot: Option<Bot>,
    /// Its body has been taken out of the fight, and will not be back.
    pub is_vacant: bool,
    /// How often its body has been put somewhere, and the yaw that it last got.
    pub placed: (u32, f32),
    last_choice: Option<Way>,
}

impl Seat {
    /// A choice counts once, however long it is held.
    pub fn take_choice(&mut self) -> Option<Way> {
        let last = std::mem::replace(&mut self.last_choice, self.input.choose);
        self.input.choose.filter(|way| Some(*way) != last)
    }

    pub fn route_mut(&mut self) -> Option<&mut Route> {
        self.bot.as_mut().map(|bot| &mut bot.mind.route)
    }

    pub fn take_hit(&mut self, env: Env, blow: &Blow) {
        if let Some(bot) = &mut self.bot {
            bot.take_hit(env.scene, blow);
        }
    }
}

/// The seat after the last one is made.
pub fn seat_in(state: &mut State, index: usize, pawn: Id) {
    let seat = Seat {
        pawn,
        input: Input::default(),
        bot: None,
        is_vacant: false,
        placed: (0, 0.0),
        last_choice: None,
    };
    state.seats.splice(index..state.seats.len().min(index + 1), [seat]);
    release_controls(state, index);
}

pub fn take_seat(state: &mut State, env: Env, index: usize, bot: Option<&str>) {
    if index == state.seats.len() {
        let id = state.new_id();
        let start = &env.level.starts[index % env.level.starts.len()];
        // Those who share a start line up beside it.
        let abreast = (index / env.level.starts.len()) as f32;
        let right = Heading { yaw: start.yaw, pitch: 0.0 }.right();
        let gap = env.rules.tuning.player.radius * ABREAST * env.level.starts.len() as f32;
        match state.loadout().and_then(|loadout| loadout.start).filter(|_| index == PLAYER_SEAT) {
            Some(saved) => launch(state, env, id, saved.at, saved.yaw),
            None => launch(state, env, id, start.at + right * abreast * gap, start.yaw),
        }
        seat_in(state, index, id);
    }
    if let Some(seat) = state.seats.get(index) {
        super::reports::take_over(state, env, seat.pawn);
    }
    if let Some(seat) = state.seats.get_mut(index) {
        let start = rookery_ai::eqs::Pose { position: env.level.starts[0].at, facing: glam::Vec3::NEG_Z };
        let home = state.bodies.get_mut(seat.pawn).map_or(start, |body| {
            body.claim = None;
            rookery_ai::eqs::Pose::of(body)
        });
        let streams = ["/bot", "/bot's tree"].map(|name| stream(state.seed, name, index as u32));
        seat.bot = bot.map(|name| Bot::new(env, name, home, streams));
        release_controls(state, index);
    }
}

pub fn board(state: &mut State, index: usize, pawn: Id) {
    let other = state.seats.iter().position(|seat| seat.pawn == pawn);
    if let (Some(other), Some(left_behind)) = (other, state.seats.get(index).map(|seat| seat.pawn)) {
        state.seats[index].pawn = pawn;
        state.seats[other].pawn = left_behind;
        for index in [index, other] {
            release_controls(state, index);
            state.seats[index].placed = (state.seats[index].placed.0 + 1, state.seats[index].input.aim.yaw);
        }
    }
}

/// Leaves a seat with nothing pressed, no plans, and the aim where its ship has it.
pub(super) fn release_controls(state: &mut State, index: usize) {
    let seat = &mut state.seats[index];
    let aim = state.bodies.get(seat.pawn).map_or(seat.input.aim, |body| Heading::of(body.facing));
    seat.input = Input { aim, weapon: seat.input.weapon, ..Input::default() };
    if let Some(route) = seat.route_mut() {
        *route = Route::default();
    }
    state.paths.cancel(seat.pawn);
}

/// Lets each bot choose its seat's input, from what a human in that seat would be shown.
pub fn pilot(state: &mut State, env: Env) {
    for index in 0..state.seats.len() {
        if state.seats[index].bot.is_none() {
            continue;
        }
        let room = std::mem::take(&mut state.threats.0);
        let hud = framing::hud(state, env, index, room);
        let looks =
            env.is_turn_of(hud.ship, LOOK_TICKS) && state.modes.in_play().any(|mode| mode.guides_by_props());
        let props =
            looks.then(|| Vec::from_iter(state.modes.in_play().flat_map(|mode| mode.props(state, env))));
        let navigator = state.modes.in_play().find_map(|mode| mode.navigator());
        let (deciders, known) = state.deciders();
        let Seat { pawn, input, bot, .. } = &mut deciders.seats[index];
        let mut claim = None;
        if let (Some(bot), Some(body), Some(pawn)) =
            (bot, known.bodies.get(*pawn).filter(|body| !body.is_helpless()), deciders.pawns.get(*pawn))
        {
            bot.navigator = navigator.map(|make| bot.navigator.take().unwrap_or_else(make));
            if body.height.is_some() && env.is_turn_of(body.id, LOOK_TICKS) {
                bot.watch_shots(env, body, &deciders.shots.positions, &deciders.shots.velocities);
            }
            if let Some(props) = &props {
                bot.look_at(env, body, props, &hud);
            }
            let seat = Helm { env, body, pawn, hud: &hud, known: &known };
            let wish;
            (wish, claim) = bot.decide(
                seat,
                deciders.perceived.noises,
                &mut deciders.perceived.metrics.trees,
                deciders.paths,
            );
            *input = bot.prompted(env.rules, wish, &hud);
        }
        drop(known);

        state.bodies.get_mut(hud.ship).into_iter().for_each(|body| body.claim = claim);
        state.threats.0 = hud.threats;
    }
}
