//! What a mode adds to the shared rules. Each is idle until the tuning calls for it.

use crate::body::Body;
use crate::interact::{Guide, Prop};
use crate::metrics::{Metric, Readings};
use crate::rules::Env;
use crate::survey::Linter;
use crate::view::Shape;
use crate::world::State;
use crate::{Id, Outcome, city, gauntlet, haul, pitch, survival};

pub(crate) trait Mode {
    /// Begins, ends or adjusts it, at the start and after any edit.
    fn retune(&self, state: &mut State, env: Env);

    fn is_on(&self, state: &State) -> bool;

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

    /// Each of several players can have a body of their own in it.
    fn seats_several(&self) -> bool {
        false
    }

    fn objectives(&self, _: &State, _: Env) -> Vec<String> {
        Vec::new()
    }

    fn guide(&self, state: &State, env: Env, ship: Id, guide: &mut Guide);

    fn props(&self, state: &State, env: Env) -> Vec<Prop>;

    /// Each that `measure` gives.
    fn metrics(&self) -> &'static [Metric];

    fn measure(&self, state: &State, env: Env, readings: &mut Readings);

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

    /// Lines that the level's geometry does not show.
    fn markings(&self, _: Env) -> Vec<Shape> {
        Vec::new()
    }

    fn lint(&self, _: &mut Linter) {}
}

pub(crate) const ALL: [&dyn Mode; 5] =
    [&survival::Survival, &city::CityMode, &haul::HaulMode, &pitch::PitchMode, &gauntlet::GauntletMode];

pub(crate) fn in_play(state: &State) -> impl Iterator<Item = &'static dyn Mode> + use<> {
    ALL.map(|mode| mode.is_on(state).then_some(mode)).into_iter().flatten()
}

pub(crate) fn retune(state: &mut State, env: Env) {
    ALL.iter().for_each(|mode| mode.retune(state, env));
}
