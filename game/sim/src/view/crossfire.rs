//! Shots for a viewer who is told only of each pull of a trigger. They fly by the rules of the real
//! ones, and harm nothing.

use crate::body::{Body, Build};
use crate::frame::{BodyView, Shots};
use crate::projectiles::fire;
use crate::{DT, Faction, Firing, World};
use glam::Vec3;
use rookery_ai::Scene;
use rookery_content::{Level, Tuning};
use rookery_space::Geometry;
use std::sync::Arc;

pub struct Crossfire(World);

impl Crossfire {
    pub fn new(level: Arc<Level>, tuning: Arc<Tuning>) -> Self {
        Self(World::empty(level, tuning))
    }

    /// With the shots of `earlier` still in the air.
    pub fn after(mut self, earlier: Self) -> Self {
        self.0.state = earlier.0.state;
        self.0.state.projectiles.forget_walls();
        self
    }

    /// One tick, among these walls and bodies.
    pub fn step<'a>(
        &mut self,
        firings: impl Iterator<Item = Firing>,
        geometry: &Geometry,
        bodies: impl Iterator<Item = (&'a BodyView, Faction)>,
    ) {
        self.0.state.tick += 1;
        let (state, env) = self.0.parts();
        let env = crate::rules::Env { scene: Scene { geometry, ..env.scene }, ..env };
        state.bodies = Default::default();
        for (view, faction) in bodies {
            let build = Build::plain(faction, view.look.clone(), view.radius, view.health);
            let mut body = Body::new(view.id, "", build, view.position - view.velocity * DT, view.facing);
            body.move_to(view.position, view.velocity);
            body.untouchable = view.untouchable;
            state.bodies.insert(view.id, body);
        }
        for Firing { pattern, mut round, aim } in firings {
            round.blow.tally = None;
            let volleys = env.rules.pattern(&pattern.as_deref().map(String::from));
            let aim = aim.normalize_or(Vec3::NEG_Z);
            fire(&mut state.projectiles, &mut state.metrics, env.scene, volleys, round, aim);
        }
        state.projectiles.hindsight.remember(&state.bodies);
        for ending in state.projectiles.travel(env.scene, env.crew, &state.bodies, &mut state.metrics) {
            state.projectiles.unload(env, &ending);
        }
        state.projectiles.firings.0.clear();
    }

    pub fn shots(&self) -> Shots {
        Shots::of(&self.0.state.projectiles, usize::MAX)
    }
}
