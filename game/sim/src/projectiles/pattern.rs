//! Turns one pull of a trigger into volleys of shots.

use super::{Load, MAX_PROJECTILES};
use crate::combat::Blow;
use crate::math::axes;
use crate::rules::Env;
use crate::world::State;
use crate::{Id, ticks};
use glam::{Mat3, Vec2, Vec3, vec2};
use rookery_content::Tuning;
use rookery_content::tuning::{Figure, Pattern, sunflower};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

/// No shot flies for longer.
const LONGEST_LIFE: f32 = 60.0;

/// A pattern with its shots laid out and its names followed.
pub struct Volleys {
    pub pattern: Pattern,
    pub name: Arc<str>,
    /// Each shot's start and direction, as right, up and forward.
    layout: Vec<(Vec3, Vec3)>,
    each: Option<Arc<Volleys>>,
    with: Option<Arc<Volleys>>,
    split: Option<Arc<Volleys>>,
    /// From the trigger to the last volley that leaves the gun.
    pub seconds: f32,
}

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

impl Volleys {
    pub fn all(tuning: &Tuning) -> BTreeMap<String, Arc<Self>> {
        let mut all = BTreeMap::new();
        tuning.patterns.keys().for_each(|name| drop(Self::named(name, tuning, &mut all)));
        all
    }

    fn named(name: &str, tuning: &Tuning, all: &mut BTreeMap<String, Arc<Self>>) -> Arc<Self> {
        if let Some(known) = all.get(name) {
            return known.clone();
        }
        let pattern = &tuning.patterns[name];
        let [each, with, split] = [&pattern.each, &pattern.with, &pattern.split]
            .map(|name| Some(Self::named(name.as_ref()?, tuning, all)));
        let seconds = |nested: &Option<Arc<Self>>| nested.as_ref().map_or(0.0, |nested| nested.seconds);
        let own = pattern.delay + pattern.interval * (pattern.repeat - 1) as f32;
        let seconds = (own + seconds(&each)).max(seconds(&with));
        let volleys = Arc::new(Self {
            pattern: pattern.clone(),
            name: name.into(),
            layout: layout(pattern),
            each,
            with,
            split,
            seconds,
        });
        all.insert(name.to_owned(), volleys.clone());
        volleys
    }

    /// What its shots are launched at, as a multiple of the weapon's speed, and the gravity on them.
    pub fn ballistics(&self) -> (f32, f32) {
        let (speed, gravity) =
            self.each.as_ref().map_or((1.0, self.pattern.gravity), |each| each.ballistics());
        (speed * self.pattern.speed, gravity)
    }
}

fn layout(pattern: &Pattern) -> Vec<(Vec3, Vec3)> {
    let &Pattern { count, rows, turns, spacing, .. } = pattern;
    let angle = pattern.angle.to_radians();
    let off_aim = |off: f32, round: f32| {
        let tilt = Vec2::from_angle(off);
        (Vec3::ZERO, (Vec2::from_angle(round) * tilt.y).extend(tilt.x))
    };
    // From 0 to just under 1, for what closes on itself, and from 0 to 1 for what has two ends.
    let round = || (0..count).map(|index| index as f32 / count as f32);
    let along = |only: f32| {
        (0..count).map(move |index| if count == 1 { only } else { index as f32 / (count - 1) as f32 })
    };
    let spread = |lowest: f32| sunflower(count, lowest).map(|way| (Vec3::ZERO, way)).collect();
    match pattern.shape {
        Figure::Single => vec![(Vec3::ZERO, Vec3::Z)],
        Figure::Ring => round().map(|share| off_aim(angle, share * TAU)).collect(),
        Figure::Spiral => along(0.0).map(|share| off_aim(angle * share, share * turns * TAU)).collect(),
        Figure::Fan => along(0.5).map(|share| off_aim(angle * (share * 2.0 - 1.0), 0.0)).collect(),
        Figure::Cone => spread(Vec2::from_angle(angle).x),
        Figure::Sphere => spread(-1.0),
        Figure::Wall => {
            let places =
                (0..rows).flat_map(|row| (0..count).map(move |column| vec2(column as f32, row as f32)));
            let middle = vec2((count - 1) as f32, (rows - 1) as f32) * 0.5;
            places.map(|place| (((place - middle) * spacing).extend(0.0), Vec3::Z)).collect()
        }
        Figure::Helix => round()
            .map(|share| {
                (Vec2::from_angle(share * turns * TAU).extend(share * turns * 2.0) * spacing, Vec3::Z)
            })
            .collect(),
    }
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
        env: Env,
        volleys: &Arc<Volleys>,
        round: Round,
        origin: Vec3,
        aim: Vec3,
        carried: Option<Vec3>,
    ) -> Self {
        Self { volleys: volleys.clone(), round, aim, origin, carried, began: env.tick, fired: 0 }
    }

    /// Fires a volley if one is due, and adds the patterns that it starts to a list of which `asked` are done. False once it is spent.
    fn fire(&mut self, state: &mut State, env: Env, started: &mut Vec<Self>, asked: usize) -> bool {
        let Volleys { pattern, layout, each, with, split, .. } = &*self.volleys;
        if let Some(with) = with.as_ref().filter(|_| env.tick == self.began) {
            started.push(Self { volleys: with.clone(), ..self.clone() });
        }
        if env.tick < self.began + ticks(pattern.delay + pattern.interval * self.fired as f32) {
            return true;
        }
        if let Some(offset) = self.carried.filter(|_| env.tick > self.began) {
            let Some(attacker) = state.bodies.get(self.round.blow.attacker) else { return false };
            let origin = attacker.position + offset;
            self.origin = if env.geometry.is_line_clear(attacker.position, origin) {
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
        let row = state.projectiles.loads.add(Load::new(round, pattern, split));

        let axes = axes(self.aim) * Mat3::from_rotation_z((pattern.turn * self.fired as f32).to_radians());
        let is_gap =
            |index: usize| (index as u32 + round.chance % pattern.count) % pattern.count < pattern.gap;
        for (_, &(offset, direction)) in layout.iter().enumerate().filter(|(index, _)| !is_gap(*index)) {
            let (origin, direction) = (self.origin + axes * offset, (axes * direction).normalize());
            if offset != Vec3::ZERO && !env.geometry.is_line_clear(self.origin, origin) {
                continue;
            }
            let shots = &mut state.projectiles;
            if shots.count() + shots.emitters.len() + started.len() - asked >= MAX_PROJECTILES {
                shots.refused = shots.refused.saturating_add(1);
            } else if let Some(each) = each {
                let carried = self.carried.map(|carried| carried + axes * offset);
                started.push(Self::new(env, each, round, origin, direction, carried));
            } else if state.projectiles.launch(origin, direction * round.speed, life, row) {
                state.metrics.count_shot(&blow);
            }
        }
        state.projectiles.loads.release(row);
        self.fired += 1;
        self.fired < pattern.repeat
    }
}

pub(super) fn emit(state: &mut State, env: Env) {
    let (mut waiting, mut next) = (std::mem::take(&mut state.projectiles.waiting.0), 0);
    waiting.append(&mut state.projectiles.emitters);
    while let Some(mut emitter) = waiting.get(next).cloned() {
        next += 1;
        if emitter.fire(state, env, &mut waiting, next) {
            state.projectiles.emitters.push(emitter);
        }
    }
    waiting.clear();
    state.projectiles.waiting.0 = waiting;
}
