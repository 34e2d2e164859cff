//! Shots for a viewer who is told only of each pull of a trigger. They fly by the rules of the real
//! ones, and harm nothing.

use super::{Round, fire, travel};
use crate::Faction;
use crate::body::{Body, Build};
use crate::view::{BodyView, Shots};
use crate::{DT, Id, World};
use glam::Vec3;
use rookery_ai::Scene;
use rookery_content::{Level, Tuning};
use rookery_space::Geometry;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// One pull of a trigger, however many shots come of it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Firing {
    pub(super) pattern: Option<Arc<str>>,
    pub(super) round: Round,
    pub(super) aim: Vec3,
}

impl Firing {
    pub fn attacker(&self) -> Id {
        self.round.blow.attacker
    }

    /// No finer than can be seen, and so shorter to send.
    pub fn rounded(mut self) -> Self {
        self.round.blow.origin = (self.round.blow.origin * 100.0).round() / 100.0;
        self.aim = (self.aim * 1e4).round() / 1e4;
        self.round.chance *= u32::from(self.pattern.is_some());
        self
    }

    /// From another place, to cross its true path at half its range.
    pub fn moved_by(mut self, offset: Vec3) -> Self {
        self.aim = (self.aim * self.round.range / 2.0 - offset).normalize_or(self.aim);
        self.round.blow.origin += offset;
        self
    }
}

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
            fire(&mut state.projectiles, &mut state.metrics, env, volleys, round, aim);
        }
        for ending in travel(state, env) {
            state.projectiles.unload(env, &ending);
        }
        state.projectiles.firings.0.clear();
    }

    pub fn shots(&self) -> Shots {
        Shots::of(&self.0.state.projectiles, usize::MAX)
    }
}
