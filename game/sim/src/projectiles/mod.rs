//! Shots in dense columns. Each knows how far it can fly before a wall could be in its way, and
//! asks the geometry nothing until it has used that up.

mod coasting;
mod firing;
mod grenades;
mod hindsight;
mod loads;
mod pattern;
mod targets;

pub use firing::{Firing, Shot};
pub use grenades::Grenade;
pub use pattern::{Emitter, Round};

use crate::body::Body;
use crate::math::rotate_towards;
use crate::metrics::Metrics;
use crate::rules::{Env, Volleys};
use crate::scratch::Scratch;
use crate::{DT, Id};
use glam::Vec3;
use hindsight::Hindsight;
use loads::{Load, Loads};
use rookery_ai::{Arena, Crew, Scene};
use rookery_space::Geometry;
use std::sync::Arc;
use targets::{Grid, Targets};

/// With this many in the air, no more are launched.
pub const MAX_PROJECTILES: usize = 200_000;
const SLOWEST: f32 = 1.0;
/// How far about a curving shot open air is measured.
const LOOK_AROUND: f32 = 24.0;
const SEEKER_LOOK_TICKS: u64 = 6;
/// A shot ends this far short of a wall, so that its blast starts in the open.
const STAND_OFF: f32 = 0.1;

/// In `foes`, for a shot that does more than fly straight at one speed among the bodies of now.
const IS_STEERED: u32 = 1 << 31;

#[derive(Clone, Default)]
pub struct Projectiles {
    pub positions: Vec<Vec3>,
    pub velocities: Vec<Vec3>,
    pub radii: Vec<f32>,
    /// Red, green, blue and a spare byte, as a renderer reads them.
    pub colours: Vec<[u8; 4]>,
    /// Seconds until it is spent.
    lives: Vec<f32>,
    /// Metres that it can still fly with no wall test.
    clearances: Vec<f32>,
    /// The bits of the sides that it hits, so that most shots need not look at their loads.
    foes: Vec<u32>,
    rows: Vec<u32>,
    pub loads: Loads,
    pub emitters: Vec<Emitter>,
    pub refused: u32,
    /// It is kept only while a guest plays.
    pub hindsight: Hindsight,
    grid: Scratch<Grid>,
    eventful: Scratch<Vec<Vec<u32>>>,
    pub endings: Scratch<Vec<Ending>>,
    /// On the latest tick.
    pub firings: Scratch<Vec<Firing>>,
    pub of_agents: Scratch<Vec<Shot>>,
    /// Emitters that have still to be asked on this tick.
    waiting: Scratch<Vec<Emitter>>,
}

pub struct Ending {
    /// Of its load, which it still holds.
    row: u32,
    pub position: Vec3,
    direction: Vec3,
    pub on: End,
}

pub enum End {
    Body(Id, Option<usize>),
    Wall { piece: Option<usize> },
    Spent,
}

/// Fires a pattern, or with none a plain shot.
pub fn fire(
    shots: &mut Projectiles,
    metrics: &mut crate::metrics::Metrics,
    scene: Scene,
    volleys: Option<&Arc<Volleys>>,
    round: Round,
    aim: Vec3,
) {
    let origin = round.blow.origin;
    shots.firings.0.push(Firing { pattern: volleys.map(|it| it.name.clone()), round, aim });
    if let Some(volleys) = volleys {
        shots.emitters.push(Emitter::new(scene, volleys, round, origin, aim, Some(Vec3::ZERO)));
    } else {
        let row = shots.loads.add(Load::plain(round));
        if shots.launch(origin, aim * round.speed, round.range / round.speed, row) {
            metrics.count_shot(&round.blow);
        }
        shots.loads.release(row);
    }
}

impl Projectiles {
    pub fn count(&self) -> usize {
        self.positions.len()
    }

    fn launch(&mut self, origin: Vec3, velocity: Vec3, life: f32, row: u32) -> bool {
        if self.count() >= MAX_PROJECTILES {
            self.refused = self.refused.saturating_add(1);
            return false;
        }
        let load = &self.loads[row];
        let [red, green, blue] = load.round.blow.colour.0;
        self.positions.push(origin);
        self.velocities.push(velocity);
        self.radii.push(load.round.radius);
        self.colours.push([red, green, blue, u8::MAX]);
        self.lives.push(life);
        self.clearances.push(0.0);
        let is_steered = load.curves() || load.acceleration != 0.0 || load.round.lag > 0;
        self.foes.push(load.round.blow.faction.foes | if is_steered { IS_STEERED } else { 0 });
        self.rows.push(row);
        self.loads.hold(row);
        true
    }

    /// For when the geometry is replaced.
    pub fn forget_walls(&mut self) {
        self.clearances.fill(0.0);
    }

    fn remove(&mut self, index: usize) -> u32 {
        self.positions.swap_remove(index);
        self.velocities.swap_remove(index);
        self.radii.swap_remove(index);
        self.colours.swap_remove(index);
        self.lives.swap_remove(index);
        self.clearances.swap_remove(index);
        self.foes.swap_remove(index);
        self.rows.swap_remove(index)
    }

    /// What an ended shot carried, unless it splits.
    pub fn unload(&mut self, env: Env, ending: &Ending) -> Option<Load> {
        let load = self.loads[ending.row].clone();
        self.loads.release(ending.row);
        let (End::Spent, Some(split)) = (&ending.on, &load.split) else { return Some(load) };
        // It first fires on the next tick.
        let next = Env { scene: Scene { tick: env.tick + 1, ..env.scene }, ..env };
        let round = Round { fuse: None, ..load.round };
        self.emitters.push(Emitter::new(next.scene, split, round, ending.position, ending.direction, None));
        None
    }

    /// Turns a shot after its target, which it loses for good behind itself or behind a wall.
    fn home(&mut self, index: usize, scene: Scene, target: Option<Vec3>) {
        let position = self.positions[index];
        let (course, speed) = self.velocities[index].normalize_and_length();
        let is_looking = (scene.tick + index as u64).is_multiple_of(SEEKER_LOOK_TICKS);
        let is_in_sight = |at: &Vec3| {
            course.dot(*at - position) > 0.0 && (!is_looking || scene.geometry.is_line_clear(position, *at))
        };
        match target.filter(is_in_sight) {
            Some(at) => {
                let turn = self.loads[self.rows[index]].homing * DT;
                self.velocities[index] =
                    rotate_towards(course, (at - position).normalize_or(course), turn) * speed;
            }
            None => {
                let blind = self.loads.add(Load { homing: 0.0, ..self.loads[self.rows[index]].clone() });
                self.loads.release(std::mem::replace(&mut self.rows[index], blind));
            }
        }
    }

    /// The wall within `step`, if there is one. If not, the shot learns how far it is safe.
    fn look_ahead(&mut self, index: usize, geometry: &Geometry, step: f32) -> Option<(f32, Option<usize>)> {
        let position = self.positions[index];
        let load = &self.loads[self.rows[index]];
        let (direction, speed) = self.velocities[index].normalize_and_length();
        let life = self.lives[index] + DT;
        self.clearances[index] = if load.curves() {
            geometry.lasting_clearance(position, LOOK_AROUND)
        } else {
            geometry.lasting_run(position, direction, (speed + load.acceleration.max(0.0) * life) * life)
        };
        (self.clearances[index] <= step + STAND_OFF)
            .then(|| geometry.ray_to_piece(position, direction, step))?
    }
}

impl Projectiles {
    /// Fires what is due, moves every shot, and gives those that have ended.
    pub fn travel(
        &mut self,
        scene: Scene,
        crew: &Crew,
        bodies: &Arena<Body>,
        metrics: &mut Metrics,
    ) -> Vec<Ending> {
        pattern::emit(self, scene, bodies, metrics);
        let mut grid = std::mem::take(&mut self.grid.0);
        let mut endings = std::mem::take(&mut self.endings.0);
        let targets = Targets::new(&mut grid, bodies.values(), self.loads.threat(), self.count());
        let mut eventful = std::mem::take(&mut self.eventful.0);
        // Backwards, so that removing a shot swaps in one that has already moved.
        for index in self.coast(crew, &targets, &mut eventful).rev() {
            if self.loads[self.rows[index]].homing > 0.0 {
                let target = self.loads[self.rows[index]].round.target.and_then(|id| bodies.get(id));
                self.home(index, scene, target.map(Body::chest));
            }
            let load = &self.loads[self.rows[index]];
            let from = self.positions[index];
            let mut velocity = self.velocities[index];

            let fall = load.gravity * DT * 0.5;
            if load.acceleration != 0.0 {
                let (course, speed) = velocity.normalize_and_length();
                velocity = course * (speed + load.acceleration * DT).max(SLOWEST);
            }
            // Half of gravity before the move and half after, so that a shell follows the true arc.
            velocity.y -= fall;
            self.velocities[index] = velocity;
            let speed = velocity.length();
            let seconds = self.lives[index].min(DT);
            let step = speed * seconds;
            let is_near_wall = self.clearances[index] <= step + STAND_OFF;
            let wall = if is_near_wall { self.look_ahead(index, scene.geometry, step) } else { None };
            let seconds = wall.map_or(seconds, |(distance, _)| distance / speed);
            let load = &self.loads[self.rows[index]];
            let blow = &load.round.blow;
            let radius = self.radii[index];
            // A seeker follows its target as that is now.
            let (touch, moved) = if self.hindsight.reaches(load.round.lag) && load.homing == 0.0 {
                let among = (scene.geometry, bodies);
                self.hindsight
                    .first_touch(load.round.lag, among, blow, (from, velocity), (radius, seconds))
                    .unzip()
            } else {
                (targets.first_touch(scene.geometry, blow, (from, velocity), step, radius, seconds), None)
            };
            let (time, on) = match (touch, wall) {
                (Some(touch), _) => (touch.time, End::Body(touch.body.id, touch.part)),
                (None, Some((distance, piece))) => {
                    ((distance - STAND_OFF).max(0.0) / speed, End::Wall { piece })
                }
                (None, None) if self.lives[index] <= DT => (seconds, End::Spent),
                (None, None) => {
                    self.positions[index] = from + velocity * DT;
                    self.velocities[index].y -= fall;
                    self.lives[index] -= DT;
                    self.clearances[index] -= step;
                    continue;
                }
            };
            let position = from + velocity * time;
            let position = moved.map_or(position, |moved| position + moved);
            let direction = velocity.normalize_or(Vec3::NEG_Y);
            endings.push(Ending { row: self.remove(index), position, direction, on });
        }
        self.grid.0 = grid;
        self.eventful.0 = eventful;
        endings
    }
}
