//! The world as a value, and the order of a tick.

use crate::body::Body;
use crate::city::City;
use crate::director::roster::{self, Slot};
use crate::director::{self, Director, outcome, tokens};
use crate::enemy::{self, Mind};
use crate::events::Events;
use crate::metrics::{self, Metrics};
use crate::navigation;
use crate::notes::Note;
use crate::physics::{self, Loose};
use crate::projectiles::{self, Projectiles};
use crate::rules::{Env, Rules};
use crate::scenery::Scenery;
use crate::scratch::Scratch;
use crate::ship::{self, Seat, Ship};
use crate::survival::Camp;
use crate::traffic::{self, Traffic};
use crate::{Id, Outcome, Witness, Workers, WorldCommand, combat, meddle, metered, mode};
use rookery_ai::Arena;
use rookery_ai::Scene;
use rookery_ai::eqs::Landmarks;
use rookery_ai::paths::PathQueue;
use rookery_ai::perception::Noise;
use rookery_ai::steering::Crowd;
use rookery_content::{Level, Tuning};
use rookery_space::{Geometry, Space};
use std::sync::Arc;

type System = fn(&mut State, Env);

/// The order of a tick, once blocks have moved and paths have landed.
const SYSTEMS: [(&str, System); 16] = [
    ("director", director::direct),
    ("bots", ship::pilot),
    ("seats", ship::fly_and_fire),
    ("modes", |state, env| mode::in_play(state).for_each(|mode| mode.work(state, env))),
    ("perception", enemy::perceive),
    ("trees", enemy::think),
    ("traffic", traffic::drive),
    ("movement", enemy::travel),
    ("loose bodies", physics::tumble),
    ("tokens", tokens::deal),
    ("attacks", enemy::attack),
    ("projectiles", projectiles::advance),
    ("deaths", combat::bury),
    ("warnings", enemy::watch),
    ("outcome", outcome::judge),
    ("metrics", metrics::sample),
];

#[derive(Clone)]
pub struct World {
    pub(crate) level: Arc<Level>,
    /// Before any block has moved or broken.
    pub(crate) first_space: Arc<Space>,
    pub(crate) space: Arc<Space>,
    pub(crate) geometry: Geometry,
    pub(crate) rules: Arc<Rules>,
    pub(crate) state: State,
}

/// All that changes as a fight goes on.
#[derive(Clone, Default)]
pub(crate) struct State {
    pub seed: u64,
    pub tick: u64,
    next_id: u32,
    pub bodies: Arena<Body>,
    pub ships: Arena<Ship>,
    pub minds: Arena<Mind>,
    pub seats: Vec<Seat>,
    pub roster: Vec<Slot>,
    pub director: Director,
    /// Only on a survival level.
    pub camp: Option<Camp>,
    pub city: Option<City>,
    pub game: Option<crate::pitch::Match>,
    /// Tags that the mode gives to the ground.
    pub ground: Option<Arc<dyn rookery_ai::eqs::GroundTags>>,
    pub haul: Option<crate::haul::Haul>,
    pub run: Option<crate::gauntlet::Run>,
    /// The places that the mode offers to queries.
    pub landmarks: Landmarks,
    pub traffic: Traffic,
    pub loose: Arena<Loose>,
    pub scenery: Scenery,
    pub projectiles: Projectiles,
    pub paths: PathQueue,
    pub noises: Vec<Noise>,
    pub events: Events,
    /// Of the latest tick.
    pub notes: Vec<Note>,
    pub metrics: Metrics,
    pub outcome: Outcome,
    pub ended_because: &'static str,
    pub crowd: Scratch<Crowd>,
    pub claims: Scratch<rookery_ai::eqs::Claims>,
    pub threats: Scratch<Vec<crate::view::Threat>>,
    pub grid: Scratch<projectiles::Grid>,
}

impl World {
    /// Tick 0, with a ship for seat 0 and the tuning's encounter in place.
    pub fn new(level: Arc<Level>, tuning: Arc<Tuning>, seed: u64) -> Self {
        Self::empty(level, tuning).restarted(seed)
    }

    pub(crate) fn empty(level: Arc<Level>, tuning: Arc<Tuning>) -> Self {
        let (space, rules) = (level.space().clone(), Arc::new(Rules::new(tuning)));
        let (first_space, geometry, state) = (space.clone(), space.geometry.clone(), State::default());
        Self { level, first_space, space, geometry, rules, state }
    }

    /// Tick 0 of the current level and tuning, with nothing built again.
    pub fn restarted(&self, seed: u64) -> Self {
        let (space, geometry) = (self.first_space.clone(), self.first_space.geometry.clone());
        let mut world = Self { space, geometry, state: State { seed, ..State::default() }, ..self.clone() };
        let (state, env) = world.parts();
        // A mode may say how the ship starts, and may need the agents to be there.
        mode::retune(state, env);
        traffic::retune(state, env);
        state.director.begin_after(state.camp.as_ref().map_or(0, |camp| camp.progress.waves as usize), env);
        ship::take_seat(state, env, 0, None);
        roster::muster(state, env);
        mode::retune(state, env);
        world.lay_blocks();
        world
    }

    pub fn step(&mut self, workers: &mut Workers) {
        self.step_before(None, workers);
    }

    /// A witness hears why one agent does what it does, and changes nothing.
    pub fn step_before(&mut self, witness: Option<&Witness>, workers: &mut Workers) {
        self.state.tick += 1;
        self.state.notes.clear();
        self.state.events.begin_tick();
        self.state.projectiles.firings.0.clear();
        let meter = workers.meter.clone();
        let meter = meter.as_deref();
        metered(meter, "blocks", || self.move_blocks(false));
        metered(meter, "navigation", || self.update_navigation(workers));
        let (state, env) = self.parts();
        let env = Env { scene: Scene { witness, ..env.scene }, meter, ..env };
        metered(meter, "paths", || navigation::land(state, env, workers));
        for (name, system) in SYSTEMS {
            metered(meter, name, || system(state, env));
        }
        state.events.forget_old(env.tick);
        metered(meter, "dispatch", || state.paths.dispatch(env.space, workers));
    }

    /// Takes effect at once, between two ticks.
    pub fn apply(&mut self, command: &WorldCommand) {
        let (state, env) = self.parts();
        match command {
            WorldCommand::Input { seat, input } => {
                if let Some(seat) = state.seats.get_mut(*seat) {
                    seat.input = input.tamed(env.rules.tuning.player.flight.max_pitch);
                }
            }
            WorldCommand::Seat { seat, bot } => ship::take_seat(state, env, *seat, bot.as_deref()),
            WorldCommand::Board { seat, ship } => ship::board(state, *seat, *ship),
            WorldCommand::Despawn(id) => roster::dismiss(state, *id),
            WorldCommand::Move { id, to, yaw } => meddle::put(state, env, *id, *to, *yaw),
            WorldCommand::Freeze { id, is_frozen } => meddle::freeze(state, *id, *is_frozen),
            WorldCommand::Noise { at, loudness } => meddle::make_noise(state, env, *at, *loudness),
            WorldCommand::Retune(tuning) => self.retune(tuning.clone()),
            WorldCommand::Reshape(level) => self.reshape(level.clone()),
        }
    }

    fn retune(&mut self, tuning: Arc<Tuning>) {
        let old = std::mem::replace(&mut self.rules, Arc::new(Rules::new(tuning)));
        let (state, env) = self.parts();
        enemy::retune(state, env, &old);
        traffic::retune(state, env);
        roster::muster(state, env);
        mode::retune(state, env);
        ship::retune(state, env);
        state.director.retune(env);
        outcome::reopen(state, env);
        make_room(state, env);
    }

    fn reshape(&mut self, level: Arc<Level>) {
        self.space = level.space().clone();
        (self.level, self.first_space, self.geometry) =
            (level, self.space.clone(), self.space.geometry.clone());
        self.state.scenery.forget_level();
        let (state, env) = self.parts();
        mode::retune(state, env);
        self.move_blocks(true);
        let (state, env) = self.parts();
        make_room(state, env);
        traffic::retune(state, env);
        state.loose.values_mut().iter_mut().for_each(|loose| loose.is_resting = false);
        navigation::forget_all(state);
        enemy::reconsider_all(state);
        state.projectiles.forget_walls();
    }

    /// Every event of the latest tick.
    pub fn events(&self) -> &[crate::Event] {
        &self.state.events.latest
    }

    pub fn tick(&self) -> u64 {
        self.state.tick
    }

    pub fn seed(&self) -> u64 {
        self.state.seed
    }

    pub fn outcome(&self) -> Outcome {
        self.state.outcome
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn enemies(&self) -> impl Iterator<Item = Id> {
        self.state.minds.iter().map(|(id, _)| id)
    }

    pub fn notes(&self) -> &[Note] {
        &self.state.notes
    }

    /// Seat 0's ship, alive or not.
    pub fn player(&self) -> Id {
        self.state.seats[0].ship
    }

    /// How often seat 0's body has been launched or changed.
    pub fn placings(&self) -> u32 {
        self.state.seats[0].placed.0
    }

    pub fn invader(&self) -> Option<Id> {
        self.state.city.as_ref()?.invader
    }

    /// The bot in seat 0.
    pub fn pilot(&self) -> Option<&String> {
        self.state.seats[0].bot.as_ref().map(|bot| &bot.name)
    }

    /// Of the latest tick.
    pub fn firings(&self) -> &[projectiles::Firing] {
        &self.state.projectiles.firings.0
    }

    pub fn faction_of(&self, id: Id) -> crate::Faction {
        self.state.bodies.get(id).map_or(crate::Faction::NOBODY, |body| body.faction)
    }

    pub fn attackers(&self) -> usize {
        self.state.metrics.attackers
    }

    pub fn kind_of(&self, id: Id) -> Option<&str> {
        Some(&self.state.bodies.get(id)?.kind)
    }

    pub fn position_of(&self, id: Id) -> Option<glam::Vec3> {
        Some(self.state.bodies.get(id)?.position)
    }

    pub fn is_alive(&self, id: Id) -> bool {
        self.state.bodies.get(id).is_some()
    }

    pub(crate) fn env(&self) -> Env<'_> {
        let Self { level, geometry, space, first_space, rules, state, .. } = self;
        let scene = Scene { tick: state.tick, geometry, space, paths: &rules.tuning.paths, witness: None };
        Env { scene, level, first_space, rules, viewer: rules.our_side, meter: None }
    }

    pub(crate) fn parts(&mut self) -> (&mut State, Env<'_>) {
        let Self { level, geometry, space, first_space, rules, state, .. } = self;
        let scene = Scene { tick: state.tick, geometry, space, paths: &rules.tuning.paths, witness: None };
        (state, Env { scene, level, first_space, rules, viewer: rules.our_side, meter: None })
    }
}

impl State {
    pub fn new_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    /// Those of seat 0's side.
    pub fn ship_bodies(&self) -> impl Iterator<Item = &Body> {
        self.ships.iter().filter(|(_, ship)| ship.is_ours).filter_map(|(id, _)| self.bodies.get(id))
    }

    /// Whether a seat on seat 0's side drives it.
    pub fn is_our_ship(&self, id: Id) -> bool {
        self.ships.get(id).is_some_and(|ship| ship.is_ours)
    }

    /// Takes an agent out of every column, with any path that it asked for.
    pub fn remove(&mut self, id: Id) {
        self.bodies.remove(id);
        self.ships.remove(id);
        self.minds.remove(id);
        self.loose.remove(id);
        self.traffic.forget(id);
        self.paths.cancel(id);
    }
}

/// Frees any body that a new wall or a new radius has left inside the geometry.
fn make_room(state: &mut State, env: Env) {
    for body in state.bodies.values_mut() {
        if !env.geometry.has_room(body.position, body.radius - rookery_space::SKIN) {
            body.position = env.nearest_room(body.position, body.radius);
        }
    }
}
