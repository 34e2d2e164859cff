//! Lays the modes' fixtures, and the rubble that has come to rest, into the geometry.

use super::{Behaviours, knocks};
use crate::{World, pushing};
use rookery_content::{Level, Tuning};
use rookery_space::{Cuboid, Obstacles};

pub fn fixtures(level: &Level, tuning: &Tuning) -> Vec<Cuboid> {
    Behaviours::of(tuning.vocabulary).modes.iter().flat_map(|mode| mode.fixtures(level, tuning)).collect()
}

impl World {
    /// True if they have changed.
    pub(super) fn lay_fixtures(&mut self) -> bool {
        let wanted = fixtures(&self.level, &self.rules.tuning);
        let has_changed = wanted != self.geometry.fixtures.cuboids();
        if has_changed {
            self.geometry.fixtures = Obstacles::new(wanted);
            self.forget_clearances();
        }
        has_changed
    }

    pub(super) fn lay_rubble(&mut self) {
        let state = &self.state;
        let solid = || {
            state.loose.iter().filter_map(|(id, loose)| {
                state.bodies.get(id).filter(|body| loose.is_solid(body)).map(|body| loose.cuboid(body))
            })
        };
        if solid().eq(self.geometry.rubble.cuboids().iter().copied()) {
            return;
        }
        let old = std::mem::replace(&mut self.geometry.rubble, Obstacles::new(solid().collect()));
        let new = Obstacles::new(self.geometry.rubble.missing_from(&old));
        if !new.cuboids().is_empty() {
            self.forget_clearances();
            self.dig_out(&new);
        }
    }

    /// Shots and flyers skip wall tests in air that they know to be open.
    pub(super) fn forget_clearances(&mut self) {
        self.state.projectiles.forget_walls();
        let pilots = self.state.seats.iter_mut().filter_map(|seat| Some(&mut seat.bot.as_mut()?.mind));
        for mind in self.state.minds.values_mut().iter_mut().chain(pilots) {
            mind.engine.forget_walls();
        }
    }

    /// Frees whoever is inside a piece that has just become solid.
    fn dig_out(&mut self, new: &Obstacles) {
        let (state, env) = self.parts();
        let world = state.physics();
        let buried = world.bodies.values().iter().filter(|body| {
            body.trunk().into_iter().any(|part| new.contains(part)) && knocks::gives_way(&world, body)
        });
        let walls = env.geometry.without_rubble();
        for id in Vec::from_iter(buried.map(|body| body.id)) {
            if let Some(body) = world.bodies.get_mut(id)
                && let Some(free) = pushing::way_out(env.geometry, &walls, body.hull(), body.radius)
            {
                body.put_hull_at(free);
            }
        }
    }

    /// Has the solver start again from where the loose bodies are.
    pub(super) fn unsettle(&mut self) {
        self.state.rigid.forget();
        for loose in self.state.loose.values_mut() {
            loose.is_resting = false;
        }
    }
}
