//! What a mode adds to the shared rules. Each is idle until the tuning calls for it.

use super::{Linter, Registry, State};
use crate::body::Body;
use crate::bot::Navigator;
use crate::frame::Shape;
use crate::interact::{Guide, Prop};
use crate::rules::Env;
use crate::{Id, Outcome};
use rookery_ai::perception::Noise;
use rookery_content::{Level, Tuning};
use rookery_space::Cuboid;
use smallvec::SmallVec;
use std::any::Any;

pub trait Mode: Sync {
    /// Also the key of its section of the tuning.
    fn name(&self) -> &'static str;

    /// Registers its section, actions, facts, landmarks and metrics.
    fn declare(&self, registry: &mut Registry);

    /// Begins, ends or adjusts it, at the start and after any edit.
    fn retune(&self, state: &mut State, env: Env);

    fn is_on(&self, modes: &Modes) -> bool;

    /// Once a tick, after the seats' bodies have moved and before the other agents perceive.
    fn work(&self, state: &mut State, env: Env);

    fn bury(&self, _: &mut State, _: Env, _dead: &Body) {}

    /// Losing every ship does not lose the fight.
    fn revives(&self, _: Env) -> bool {
        false
    }

    fn verdict(&self, _: &State, _: Env) -> Option<(Outcome, &'static str)> {
        None
    }

    /// How fast the game should be shown: 1, or less in slow motion. It never changes what a tick does.
    fn pace(&self, _: &State, _: Env) -> f32 {
        1.0
    }

    fn objectives(&self, _: &State, _: Env) -> Vec<String> {
        Vec::new()
    }

    /// How a pawn starts, where a saved game or a workshop has a say.
    fn loadout(&self, _: &State) -> Option<Loadout> {
        None
    }

    /// A designer's noise, as another side takes it.
    fn echo(&self, _: &State, _: Env, _: Noise) -> Option<Noise> {
        None
    }

    /// Its part of a saved game, while there is a game to go on with.
    fn save(&self, _: &State, _: Env) -> Option<Save> {
        None
    }

    /// Makes what tells a bot at the wheel where to go.
    fn navigator(&self) -> Option<fn() -> Box<dyn Navigator>> {
        None
    }

    /// A bot finds its way by its props. Working those out for one that does not would cost every fight.
    fn guides_by_props(&self) -> bool {
        false
    }

    fn guide(&self, _: &State, _: Env, _pawn: Id, _: &mut Guide) {}

    fn props(&self, _: &State, _: Env) -> Vec<Prop> {
        Vec::new()
    }

    /// Short sentences on what it has asked of an agent.
    fn facts(&self, _: &State, _: Env, _: Id) -> Vec<String> {
        Vec::new()
    }

    /// Why one of its parts, by name, did or did not act.
    fn explain(&self, _: &State, _: Env, _part: &str) -> Option<Vec<String>> {
        None
    }

    /// Its plans, for one agent's side or for all.
    fn tactics(&self, _: &State, _: Env, _: Option<Id>) -> Vec<Shape> {
        Vec::new()
    }

    /// The solid parts of what its tuning stands on the level.
    fn fixtures(&self, _: &Level, _: &Tuning) -> Vec<Cuboid> {
        Vec::new()
    }

    /// Lines that the level's geometry does not show.
    fn markings(&self, _: Env) -> Vec<Shape> {
        Vec::new()
    }

    /// Its places, for the overlay of the level's plan.
    fn layout(&self, _: Env) -> Vec<Shape> {
        Vec::new()
    }

    fn lint(&self, _: &mut Linter) {}
}

#[derive(Clone, Debug, PartialEq)]
pub struct Save {
    /// As its section declares it.
    pub key: &'static str,
    pub values: serde_json::Value,
    /// It changes seldom, and is written as soon as it does. Any other waits for a lull.
    pub is_a_milestone: bool,
}

pub struct Loadout {
    /// Parts, by their sockets.
    pub fitted: rookery_ai::IndexMap<String, String>,
    /// Shares of the whole.
    pub health: f32,
    pub armour: f32,
    /// In place of the level's first start.
    pub start: Option<rookery_content::tuning::Point>,
}

/// Whatever a mode keeps from tick to tick.
pub trait ModeState: Any + Send + Sync {
    fn boxed_clone(&self) -> Box<dyn ModeState>;
}

impl<T: Any + Clone + Send + Sync> ModeState for T {
    fn boxed_clone(&self) -> Box<dyn ModeState> {
        Box::new(self.clone())
    }
}

/// The modes that a world can play, and the state of those that are on, each found by its type.
#[derive(Default)]
pub struct Modes {
    pub all: &'static [&'static dyn Mode],
    states: Vec<Box<dyn ModeState>>,
}

impl Clone for Modes {
    fn clone(&self) -> Self {
        Self { all: self.all, states: self.states.iter().map(|state| (**state).boxed_clone()).collect() }
    }
}

impl Modes {
    pub fn new(all: &'static [&'static dyn Mode]) -> Self {
        Self { all, states: Vec::new() }
    }

    pub fn in_play(&self) -> impl Iterator<Item = &'static dyn Mode> + use<> {
        SmallVec::<[_; 4]>::from_iter(self.all.iter().copied().filter(|mode| mode.is_on(self))).into_iter()
    }

    pub fn get<T: Any>(&self) -> Option<&T> {
        self.states.iter().find_map(|state| (&**state as &dyn Any).downcast_ref())
    }

    pub fn get_mut<T: Any>(&mut self) -> Option<&mut T> {
        self.states.iter_mut().find_map(|state| (&mut **state as &mut dyn Any).downcast_mut())
    }

    /// For a mode to hold its state while it changes the rest of the world. It is off until it puts that back.
    pub fn take<T: Any>(&mut self) -> Option<Box<T>> {
        let index = self.states.iter().position(|state| (&**state as &dyn Any).is::<T>())?;
        (self.states.swap_remove(index) as Box<dyn Any>).downcast().ok()
    }

    pub fn put<T: ModeState>(&mut self, state: Box<T>) {
        self.take::<T>();
        self.states.push(state);
    }
}

impl State {
    pub fn loadout(&self) -> Option<Loadout> {
        self.modes.in_play().find_map(|mode| mode.loadout(self))
    }
}

impl crate::World {
    /// How fast the game should be shown: 1, or less in slow motion.
    pub fn pace(&self) -> f32 {
        self.state.modes.in_play().map(|mode| mode.pace(&self.state, self.env())).fold(1.0, f32::min)
    }

    /// What a saved game would hold. It is empty with no game to go on with.
    pub fn saves(&self) -> Vec<Save> {
        if self.outcome() != Outcome::Running {
            return Vec::new();
        }
        self.state.modes.in_play().filter_map(|mode| mode.save(&self.state, self.env())).collect()
    }
}

pub fn retune(state: &mut State, env: Env) {
    for mode in state.modes.all {
        mode.retune(state, env);
    }
}
