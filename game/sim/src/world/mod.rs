//! The world as a value, and the rules that reach across several parts of it.

pub(crate) mod arrivals;
pub(crate) mod attacks;
pub mod combat;
pub(crate) mod crashes;
mod deaths;
pub mod debug_commands;
mod deeds;
pub(crate) mod digest;
mod doors;
pub(crate) mod findings;
pub(crate) mod footprint;
pub mod fracture;
pub(crate) mod framing;
pub mod giant;
pub(crate) mod impacts;
pub mod judging;
mod knocks;
mod lights;
mod metric_table;
pub mod mode;
pub(crate) mod navigation;
pub(crate) mod obstacles;
pub mod pawns;
pub mod physics;
mod readings;
mod registry;
mod reports;
pub mod roster;
mod sampling;
pub mod scenery;
pub(crate) mod seating;
pub mod seats;
mod signalling;
pub(crate) mod state;
pub(crate) mod systems;
pub(crate) mod triggers;
mod tumbling;
mod views;
pub(crate) mod workload;

pub use findings::Linter;
pub use findings::{Finding, Severity};
pub use metric_table::MetricTable;
pub use mode::{Mode, Modes, Save};
pub use registry::{Behaviours, Registry};
pub use seats::Seat;
pub use state::{PLAYER_SEAT, State};
pub use views::{Combatants, PhysicsWorld};

use crate::notes::Note;
use crate::rules::{Env, Rules};
use crate::{Id, Outcome, Witness, Workers, WorldCommand, agent, metered, projectiles};
use rookery_ai::{Crew, Scene};
use rookery_content::tuning::Spawn;
use rookery_content::{Level, Tuning};
use rookery_space::{Geometry, Space};
use std::sync::Arc;

static ALONE: Crew = Crew::new(1);

#[derive(Clone)]
pub struct World {
    pub level: Arc<Level>,
    /// Before any block has moved or broken.
    pub first_space: Arc<Space>,
    pub space: Arc<Space>,
    pub geometry: Geometry,
    pub rules: Arc<Rules>,
    pub state: State,
}

impl World {
    /// Tick 0, with a pawn for the player and the tuning's encounter in place.
    pub fn new(level: Arc<Level>, tuning: Arc<Tuning>, seed: u64) -> Self {
        Self::empty(level, tuning).restarted(seed)
    }

    pub(crate) fn empty(level: Arc<Level>, tuning: Arc<Tuning>) -> Self {
        let space = level.space().clone();
        let rules = Arc::new(Rules::new(tuning));
        let state = State { repertoire: Behaviours::repertoire(&rules).into(), ..State::default() };
        Self { level, first_space: space.clone(), geometry: space.geometry.clone(), space, rules, state }
    }

    /// Tick 0 of the current level and tuning, with nothing built again.
    pub fn restarted(&self, seed: u64) -> Self {
        let space = self.first_space.clone();
        let geometry = self.first_space.geometry.clone();
        let modes = Modes::new(&Behaviours::of(self.rules.tuning.vocabulary).modes);
        let state = State { seed, modes, repertoire: self.state.repertoire.clone(), ..State::default() };
        let mut world = Self { space, geometry, state, ..self.clone() };
        world.lay_fixtures();
        let (state, env) = world.parts();
        // A mode may say how the ship starts, and may need the agents to be there.
        mode::retune(state, env);
        state.retune_traffic(env);
        state.lights.retune(env.rules, &mut state.bodies);
        seats::take_seat(state, env, PLAYER_SEAT, None);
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
        self.state.projectiles.of_agents.0.clear();
        let meter = workers.meter.clone();
        let meter = meter.as_deref();
        metered(meter, "blocks", || self.move_blocks(false));
        metered(meter, "rubble", || self.lay_rubble());
        metered(meter, "navigation", || self.update_navigation(workers));
        let (state, env) = self.parts();
        let crew = workers.crew.clone();
        let env = Env { scene: Scene { witness, ..env.scene }, meter, crew: &crew, ..env };
        metered(meter, "paths", || navigation::land(state, env.scene, workers));
        for (name, system) in systems::IN_ORDER {
            metered(meter, name, || system(state, env));
        }
        state.events.forget_old(env.tick);
        state.outside.answers.clear();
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
            WorldCommand::Seat { seat, bot } => seats::take_seat(state, env, *seat, bot.as_deref()),
            WorldCommand::Board { seat, ship: pawn } => seats::board(state, *seat, *pawn),
            WorldCommand::Spawn(spawn) => self.spawn(spawn),
            WorldCommand::Despawn(id) => roster::dismiss(state, *id),
            WorldCommand::Move { id, to, yaw } => debug_commands::put(state, env, *id, *to, *yaw),
            WorldCommand::Freeze { id, is_frozen } => debug_commands::freeze(state, *id, *is_frozen),
            WorldCommand::Noise { at, loudness } => debug_commands::make_noise(state, env, *at, *loudness),
            WorldCommand::Door { name, order } => state.scenery.doors.obey(env.level, name, *order),
            WorldCommand::Signal { name } => {
                let place =
                    state.player_bodies().next().map_or(env.geometry.bounds.centre(), |body| body.position);
                state.signals.send(Some(name), place, None);
            }
            WorldCommand::Report(report) => drop(reports::take(state, env, report)),
            WorldCommand::Retune(tuning) => self.retune(tuning.clone()),
            WorldCommand::Reshape(level) => self.reshape(level.clone()),
        }
    }

    /// The world's own tuning gains it, so that a restart has it too.
    fn spawn(&mut self, spawn: &Spawn) {
        let is_in_bounds = spawn.at.is_none_or(|at| self.level.bounds.require_inside(at).is_ok());
        let Some(tuning) = self.rules.tuning.with_spawn(spawn).filter(|_| is_in_bounds) else { return };
        Arc::make_mut(&mut self.rules).tuning = tuning.into();
        let (state, env) = self.parts();
        roster::muster(state, env);
        mode::retune(state, env);
        judging::reopen(state, env);
    }

    fn retune(&mut self, tuning: Arc<Tuning>) {
        let old = std::mem::replace(&mut self.rules, Arc::new(Rules::new(tuning)));
        self.state.repertoire = Behaviours::repertoire(&self.rules).into();
        if self.lay_fixtures() || self.rules.tuning.physics != old.tuning.physics {
            self.unsettle();
        }
        let (state, env) = self.parts();
        for orphan in agent::retune(&mut state.minds, &mut state.bodies, env.rules, &old).into_iter().rev() {
            state.remove(orphan);
        }
        for bot in state.seats.iter_mut().filter_map(|seat| seat.bot.as_mut()) {
            bot.retune(env, &old);
        }
        state.squads.retune(env.rules, &old, &state.bodies, &mut state.minds);
        state.metrics.trees.retune(env.rules, &old);
        state.lights.retune(env.rules, &mut state.bodies);
        state.retune_traffic(env);
        roster::muster(state, env);
        mode::retune(state, env);
        pawns::retune(state, env.rules);
        state.director.retune(env.rules);
        judging::reopen(state, env);
        make_room(state, env.scene);
    }

    fn reshape(&mut self, level: Arc<Level>) {
        self.space = level.space().clone();
        let old = std::mem::replace(&mut self.level, level);
        self.first_space = self.space.clone();
        self.geometry = self.space.geometry.clone();
        self.state.scenery.forget_level();
        let renumbered = |block: usize| self.level.geometry.get_index_of(old.geometry.get_index(block)?.0);
        self.state.scenery.felled =
            self.state.scenery.felled.iter().copied().filter_map(renumbered).collect();
        for loose in self.state.loose.values_mut() {
            loose.block = loose.block.and_then(renumbered);
        }
        self.lay_fixtures();
        self.unsettle();
        let (state, env) = self.parts();
        mode::retune(state, env);
        self.move_blocks(true);
        let (state, env) = self.parts();
        navigation::forget_all(state);
        make_room(state, env.scene);
        state.retune_traffic(env);

        let pilots = state.seats.iter_mut().filter_map(|seat| Some(&mut seat.bot.as_mut()?.mind));
        agent::reconsider_all(state.minds.values_mut().iter_mut().chain(pilots));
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

    /// The player's pawn, alive or not.
    pub fn player(&self) -> Id {
        self.state.player()
    }

    /// How often the player's body has been launched or changed.
    pub fn placings(&self) -> u32 {
        self.state.player_seat().placed.0
    }

    /// The bot in the player's seat.
    pub fn pilot(&self) -> Option<&String> {
        self.state.player_seat().bot.as_ref().map(|bot| &bot.name)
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

    pub fn env(&self) -> Env<'_> {
        let Self { level, geometry, space, first_space, rules, state, .. } = self;
        let scene = Scene { tick: state.tick, geometry, space, paths: &rules.tuning.paths, witness: None };
        Env { scene, level, first_space, rules, viewer: rules.our_side, meter: None, crew: &ALONE }
    }

    pub fn parts(&mut self) -> (&mut State, Env<'_>) {
        let Self { level, geometry, space, first_space, rules, state, .. } = self;
        let scene = Scene { tick: state.tick, geometry, space, paths: &rules.tuning.paths, witness: None };
        (state, Env { scene, level, first_space, rules, viewer: rules.our_side, meter: None, crew: &ALONE })
    }
}

/// Frees any body that a new wall or a new radius has left inside the geometry.
fn make_room(state: &mut State, scene: Scene) {
    // One who is on a link has been shown to fit, crouched.
    let is_on_a_link = |id: Id| state.minds.get(id).is_some_and(|mind| mind.route.crossing.is_some());
    let walls = scene.geometry.without_rubble();
    for body in state.bodies.values_mut().iter_mut().filter(|body| !is_on_a_link(body.id)) {
        // The solver frees a loose body, unless its very centre is in a wall.
        let radius = if body.is_loose { rookery_space::SKIN * 2.0 } else { body.radius };
        if !walls.has_room(body.hull(), radius - rookery_space::SKIN) {
            body.put_hull_at(scene.nearest_room(body.hull(), body.radius));
        }
    }
}
