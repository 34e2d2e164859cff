//! The world as a value, and the order of a tick.

use crate::arena::Arena;
use crate::body::Body;
use crate::encounter::{self, Slot};
use crate::enemy::{self, Mind};
use crate::events::Events;
use crate::metrics::{self, Metrics};
use crate::paths::{self, PathQueue};
use crate::perception::Noise;
use crate::projectiles::{self, Projectiles};
use crate::rules::{Env, Rules};
use crate::ship::{self, Seat, Ship};
use crate::{Id, Outcome, Workers, WorldCommand, combat, terrain};
use rookery_content::{Level, Tuning};
use rookery_space::Space;
use serde::Serialize;
use std::sync::Arc;

#[derive(Clone)]
pub struct World {
    pub(crate) level: Arc<Level>,
    level_hash: u64,
    pub(crate) space: Arc<Space>,
    pub(crate) rules: Arc<Rules>,
    pub(crate) state: State,
}

/// All that changes as a fight goes on. The hash covers every field.
#[derive(Clone, Default, Serialize)]
pub(crate) struct State {
    pub seed: u64,
    pub tick: u64,
    next_id: u32,
    pub bodies: Arena<Body>,
    pub ships: Arena<Ship>,
    pub minds: Arena<Mind>,
    pub seats: Vec<Seat>,
    pub roster: Vec<Slot>,
    pub projectiles: Projectiles,
    pub paths: PathQueue,
    pub noises: Vec<Noise>,
    pub events: Events,
    pub metrics: Metrics,
    pub outcome: Outcome,
}

impl World {
    /// Tick 0, with a ship for seat 0 and the tuning's encounter in place.
    pub fn new(level: Arc<Level>, tuning: Arc<Tuning>, seed: u64) -> Self {
        let (space, rules) = (Arc::new(terrain::space(&level)), Arc::new(Rules::new(tuning)));
        Self { level_hash: hash_of(&level), level, space, rules, state: State::default() }.restarted(seed)
    }

    /// Tick 0 of the current level and tuning, with nothing built again.
    pub fn restarted(&self, seed: u64) -> Self {
        let mut world = self.clone();
        world.state = State { seed, ..State::default() };
        let (state, env, level) = world.parts();
        ship::take_seat(state, env, level, 0, None);
        encounter::muster(state, env, level);
        world
    }

    pub fn step(&mut self, workers: &mut Workers) {
        self.state.tick += 1;
        let space = self.space.clone();
        let (state, env, _) = self.parts();
        paths::land(state, env, workers);
        ship::pilot(state, env);
        ship::fly_and_fire(state, env);
        enemy::perceive(state, env);
        enemy::think(state, env);
        enemy::fly(state, env);
        enemy::attack(state, env);
        projectiles::advance(state, env);
        combat::bury(state, env);
        encounter::judge(state, env);
        metrics::sample(state, env);
        state.events.forget_old(env.tick);
        state.paths.dispatch(&space, workers);
    }

    /// Takes effect at once, between two ticks.
    pub fn apply(&mut self, command: &WorldCommand) {
        let (state, env, level) = self.parts();
        match command {
            WorldCommand::Input { seat, input } => {
                if let Some(seat) = state.seats.get_mut(*seat) {
                    seat.input = input.tamed(env.rules.tuning.player.flight.max_pitch);
                }
            }
            WorldCommand::Seat { seat, bot } => ship::take_seat(state, env, level, *seat, bot.as_deref()),
            WorldCommand::Board { seat, ship } => ship::board(state, *seat, *ship),
            WorldCommand::Despawn(id) => encounter::dismiss(state, *id),
            WorldCommand::Retune(tuning) => self.retune(tuning.clone()),
            WorldCommand::Reshape(level) => self.reshape(level.clone()),
        }
    }

    fn retune(&mut self, tuning: Arc<Tuning>) {
        let old = std::mem::replace(&mut self.rules, Arc::new(Rules::new(tuning)));
        let (state, env, level) = self.parts();
        encounter::muster(state, env, level);
        enemy::retune(state, env, &old);
        ship::retune(state, env);
        make_room(state, env);
    }

    fn reshape(&mut self, level: Arc<Level>) {
        (self.level_hash, self.space) = (hash_of(&level), Arc::new(terrain::space(&level)));
        self.level = level;
        let (state, env, _) = self.parts();
        make_room(state, env);
        paths::forget_all(state);
        enemy::reconsider_all(state);
        state.projectiles.retrace(&env.space.geometry);
    }

    pub fn hash(&self) -> u64 {
        hash_of(&(self.level_hash, self.rules.hash, &self.state))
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

    pub fn is_alive(&self, id: Id) -> bool {
        self.state.bodies.get(id).is_some()
    }

    pub(crate) fn env(&self) -> Env<'_> {
        Env { tick: self.state.tick, space: &self.space, rules: &self.rules }
    }

    fn parts(&mut self) -> (&mut State, Env<'_>, &Level) {
        let env = Env { tick: self.state.tick, space: &self.space, rules: &self.rules };
        (&mut self.state, env, &self.level)
    }
}

impl State {
    pub fn new_id(&mut self) -> Id {
        self.next_id += 1;
        Id(self.next_id - 1)
    }

    /// Takes an agent out of every column, with any path that it asked for.
    pub fn remove(&mut self, id: Id) {
        self.bodies.remove(id);
        self.ships.remove(id);
        self.minds.remove(id);
        self.paths.cancel(id);
    }
}

/// Frees any body that a new wall or a new radius has left inside the geometry.
fn make_room(state: &mut State, env: Env) {
    for body in state.bodies.values_mut() {
        if !env.space.geometry.has_room(body.position, body.radius - rookery_space::SKIN) {
            body.position = env.space.nearest_room(body.position, body.radius);
        }
    }
}

pub(crate) fn hash_of(value: &impl Serialize) -> u64 {
    xxhash_rust::xxh3::xxh3_64(&postcard::to_stdvec(value).expect("world data has only sized sequences"))
}
