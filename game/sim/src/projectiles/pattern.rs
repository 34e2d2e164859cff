//! Turns one pull of a trigger into volleys of shots.

use super::{Load, MAX_PROJECTILES, Projectiles};
use crate::blow::Blow;
use crate::body::Body;
use crate::math::axes;
use crate::metrics::Metrics;
use crate::rules::Volleys;
use crate::{Id, ticks};
use glam::{Mat3, Vec3};
use rookery_ai::{Arena, Scene};
use serde::{Deserialize, Serialize};
use std::sync::Arc;

/// No shot flies for longer.
const LONGEST_LIFE: f32 = 60.0;

/// What a weapon gives to each shot of its pattern.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Round {
    pub blow: Blow,
    pub speed: f32,
    pub range: f32,
    pub radius: f32,
    /// What shots that home go for.
    pub target: Option<Id>,
    /// Seconds after which it ends, whatever its range.
    pub fuse: Option<f32>,
    /// Places the gaps.
    pub chance: u32,
    /// It meets the bodies as they were this many ticks ago.
    pub lag: u8,
}

/// A pattern that still has volleys to fire.
#[derive(Clone)]
pub struct Emitter {
    volleys: Arc<Volleys>,
    round: Round,
    aim: Vec3,
    origin: Vec3,
    /// Later volleys leave from this far off the attacker, and stop when it dies.
    carried: Option<Vec3>,
    began: u64,
    fired: u32,
}

impl Round {
    /// How long it takes to fly its range.
    fn life(&self, acceleration: f32) -> f32 {
        let last_speed = (self.speed * self.speed + 2.0 * acceleration * self.range).max(0.0).sqrt();
        self.fuse.unwrap_or(2.0 * self.range / (self.speed + last_speed)).min(LONGEST_LIFE)
    }
}

impl Emitter {
    pub fn new(
        scene: Scene,
        volleys: &Arc<Volleys>,
        round: Round,
        origin: Vec3,
        aim: Vec3,
        carried: Option<Vec3>,
    ) -> Self {
        Self { volleys: volleys.clone(), round, aim, origin, carried, began: scene.tick, fired: 0 }
    }

    /// Fires a volley if one is due, and adds the patterns that it starts to a list of which `asked` are done. False once it is spent.
    fn fire(
        &mut self,
        shots: &mut Projectiles,
        scene: Scene,
        bodies: &Arena<Body>,
        metrics: &mut Metrics,
        started: &mut Vec<Self>,
        asked: usize,
    ) -> bool {
        let Volleys { pattern, layout, each, with, split, .. } = &*self.volleys;
        if let Some(with) = with.as_ref().filter(|_| scene.tick == self.began) {
            started.push(Self { volleys: with.clone(), ..self.clone() });
        }
        if scene.tick < self.began + ticks(pattern.delay + pattern.interval * self.fired as f32) {
            return true;
        }
        if let Some(offset) = self.carried.filter(|_| scene.tick > self.began) {
            let Some(attacker) = bodies.get(self.round.blow.attacker) else { return false };
            let origin = attacker.position + offset;
            self.origin = if scene.geometry.is_line_clear(attacker.position, origin) {
                origin
            } else {
                attacker.position
            };
        }
        let blow = Blow { damage: self.round.blow.damage * pattern.damage, ..self.round.blow };
        let round = Round { blow, speed: self.round.speed * pattern.speed, ..self.round };
        let life = round.life(pattern.acceleration);
        let split = split.clone().filter(|_| pattern.split_after < life);
        let life = if split.is_some() { pattern.split_after } else { life };
        let row = shots.loads.add(Load::new(round, pattern, split));

        let axes = axes(self.aim) * Mat3::from_rotation_z((pattern.turn * self.fired as f32).to_radians());
        let is_gap =
            |index: usize| (index as u32 + round.chance % pattern.count) % pattern.count < pattern.gap;
        for (_, &(offset, direction)) in layout.iter().enumerate().filter(|(index, _)| !is_gap(*index)) {
            let origin = self.origin + axes * offset;
            let direction = (axes * direction).normalize();
            if offset != Vec3::ZERO && !scene.geometry.is_line_clear(self.origin, origin) {
                continue;
            }
            if shots.count() + shots.emitters.len() + started.len() - asked >= MAX_PROJECTILES {
                shots.refused = shots.refused.saturating_add(1);
            } else if let Some(each) = each {
                let carried = self.carried.map(|carried| carried + axes * offset);
                started.push(Self::new(scene, each, round, origin, direction, carried));
            } else if shots.launch(origin, direction * round.speed, life, row) {
                metrics.count_shot(&blow);
            }
        }
        shots.loads.release(row);
        self.fired += 1;
        self.fired < pattern.repeat
    }
}

pub(super) fn emit(shots: &mut Projectiles, scene: Scene, bodies: &Arena<Body>, metrics: &mut Metrics) {
    let mut waiting = std::mem::take(&mut shots.waiting.0);
    let mut next = 0;
    waiting.append(&mut shots.emitters);
    while let Some(mut emitter) = waiting.get(next).cloned() {
        next += 1;
        if emitter.fire(shots, scene, bodies, metrics, &mut waiting, next) {
            shots.emitters.push(emitter);
        }
    }
    waiting.clear();
    shots.waiting.0 = waiting;
}
