//! Shots in dense columns. A shot flies straight, so one ray at launch finds its wall.

use crate::body::{Body, Faction};
use crate::combat::{self, Blow};
use crate::rules::Env;
use crate::world::State;
use crate::{DT, EventKind};
use glam::Vec3;
use rookery_space::Geometry;
use serde::Serialize;

#[derive(Clone, Default, Serialize)]
pub struct Projectiles {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub radii: Vec<f32>,
    /// Seconds until it meets a wall or is spent.
    lives: Vec<f32>,
    /// Seconds of range that the wall cuts off.
    cut_short: Vec<f32>,
    pub blows: Vec<Blow>,
}

pub struct Shot {
    /// A unit vector.
    pub direction: Vec3,
    pub speed: f32,
    pub range: f32,
    pub radius: f32,
    pub blow: Blow,
}

impl Projectiles {
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    pub fn launch(&mut self, geometry: &Geometry, shot: Shot) {
        self.positions.push(shot.blow.origin);
        self.velocities.push(shot.direction * shot.speed);
        self.radii.push(shot.radius);
        self.lives.push(shot.range / shot.speed);
        self.cut_short.push(0.0);
        self.blows.push(shot.blow);
        self.trace(self.count() - 1, geometry);
    }

    /// Finds each shot's wall again, after the geometry has changed.
    pub fn retrace(&mut self, geometry: &Geometry) {
        (0..self.count()).for_each(|index| self.trace(index, geometry));
    }

    fn trace(&mut self, index: usize, geometry: &Geometry) {
        let (direction, speed) = self.velocities[index].normalize_and_length();
        let full_life = self.lives[index] + self.cut_short[index];
        let wall = geometry.ray(self.positions[index], direction, full_life * speed);
        self.lives[index] = wall.map_or(full_life, |distance| distance / speed);
        self.cut_short[index] = full_life - self.lives[index];
    }

    fn remove(&mut self, index: usize) {
        self.positions.swap_remove(index);
        self.velocities.swap_remove(index);
        self.radii.swap_remove(index);
        self.lives.swap_remove(index);
        self.cut_short.swap_remove(index);
        self.blows.swap_remove(index);
    }

    /// When in this tick the shot first touches a body, as both of them move.
    fn touches(&self, index: usize, body: &Body) -> Option<f32> {
        let offset = self.positions[index] - body.last_position;
        let closing = self.velocities[index] - (body.position - body.last_position) / DT;
        let reach = body.radius + self.radii[index];
        rookery_space::approach(offset, closing, reach).filter(|time| *time <= self.lives[index].min(DT))
    }
}

pub(crate) fn advance(state: &mut State, env: Env) {
    let mut struck = Vec::new();
    let shots = &mut state.projectiles;
    let touchable = state.bodies.values().iter().filter(|body| !body.untouchable);
    let (players, enemies): (Vec<&Body>, Vec<&Body>) =
        touchable.partition(|body| body.faction == Faction::Players);
    // Backwards, so that removing a shot swaps in one that has already moved.
    for index in (0..shots.count()).rev() {
        let (blow, start, velocity) = (shots.blows[index], shots.positions[index], shots.velocities[index]);
        let targets = if blow.faction == Faction::Players { &enemies } else { &players };
        let touches = targets.iter().filter_map(|body| Some((shots.touches(index, body)?, body.id)));
        if let Some((time, target)) = touches.min_by(|a, b| a.0.total_cmp(&b.0)) {
            struck.push((target, blow, start + velocity * time));
            shots.remove(index);
        } else if shots.lives[index] <= DT {
            if shots.cut_short[index] > 0.0 {
                state.events.push(
                    env.tick,
                    EventKind::WallHit,
                    start + velocity * shots.lives[index],
                    blow.colour,
                );
            }
            shots.remove(index);
        } else {
            shots.positions[index] += velocity * DT;
            shots.lives[index] -= DT;
        }
    }
    for (target, blow, position) in struck {
        combat::strike(state, env, target, &blow, position);
    }
}
