//! Sight, hearing, pain and memory. Only this module reads where a hostile body truly is; all that
//! an agent decides comes from the beliefs kept here.

mod hearing;
mod light;
mod sight;
mod tuning;

pub use hearing::{Noise, Sounds};
pub use light::{Lamp, Lighting};
pub use tuning::*;

use crate::Scene;
use crate::math::lead_point;
use crate::{Body, Capsule, Faction};
use crate::{DT, Id, Topic, ticks};
use glam::Vec3;
use sight::{tell_view, tell_visibility, view_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Awareness {
    #[default]
    Patrolling,
    Searching,
    Attacking,
}

impl Awareness {
    pub fn word(self) -> &'static str {
        match self {
            Self::Patrolling => "patrolling",
            Self::Searching => "searching",
            Self::Attacking => "attacking",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sense {
    Sight,
    Hearing,
    Damage,
    /// By an ally or the director.
    Told,
    /// From the body of one that it killed.
    Found,
}

/// What an agent thinks it knows of one target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belief {
    pub target: Id,
    pub position: Vec3,
    pub velocity: Vec3,
    /// Zero if the target has never been seen.
    pub facing: Vec3,
    /// Above its position: the part of it that was last seen, and its eye when it stands.
    pub aim_height: f32,
    pub eye_height: f32,
    /// As it was last seen. Until then, it is taken to be whole and standing.
    pub health: f32,
    pub is_crouched: bool,
    /// From 0 to 1. It builds in sight and ebbs out of it.
    pub suspicion: f32,
    /// The highest awareness that this belief has earned and not yet lost.
    pub awareness: Awareness,
    pub sense: Sense,
    pub sensed_at: u64,
    pub seen_at: u64,
    /// When the target came into sight, while it stays there.
    pub in_sight_since: Option<u64>,
}

impl Belief {
    /// That a target is at a place, and nothing more.
    pub fn new(target: Id, position: Vec3) -> Self {
        Self {
            target,
            position,
            velocity: Vec3::ZERO,
            facing: Vec3::ZERO,
            aim_height: 0.0,
            eye_height: 0.0,
            health: 1.0,
            is_crouched: false,
            suspicion: 0.0,
            awareness: Awareness::Patrolling,
            sense: Sense::Sight,
            sensed_at: 0,
            seen_at: 0,
            in_sight_since: None,
        }
    }
    pub fn aim_point(&self) -> Vec3 {
        self.position + Vec3::Y * self.aim_height
    }

    pub fn eye(&self) -> Vec3 {
        self.position + Vec3::Y * self.eye_height
    }

    /// From 1 when sensed, down to 0 when it is forgotten.
    #[inline]
    pub fn confidence(&self, scene: Scene, perception: &Perception) -> f32 {
        if self.in_sight_since.is_some() {
            1.0
        } else {
            1.0 - scene.since(self.sensed_at) / perception.memory.forget
        }
    }

    #[inline]
    pub fn has_been_in_sight(&self, scene: Scene, seconds: f32) -> bool {
        self.in_sight_since.is_some_and(|tick| scene.has_passed(tick, seconds))
    }

    /// Where to point a shot that leaves `from` after `delay`, allowing for `lead` of the movement.
    pub fn intercept(&self, scene: Scene, from: Vec3, speed: f32, delay: f32, lead: f32) -> Vec3 {
        let velocity = if self.in_sight_since.is_some() { self.velocity } else { Vec3::ZERO };
        let now = self.aim_point() + velocity * scene.since(self.sensed_at);
        lead_point(from, now, velocity * lead, speed, delay)
    }
}

/// An agent looks at no more hostiles than this, and remembers no more than twice as many.
const MOST_BELIEFS: usize = 64;

#[derive(Clone, Default)]
pub struct Senses {
    pub beliefs: Vec<Belief>,
    looked_at: u64,
    /// Set by an edit, so that it shows on the next tick.
    pub look_now: bool,
    /// Multiplies the range of sight, where it is set.
    pub keenness: Option<f32>,
}

impl Senses {
    pub fn update(
        &mut self,
        scene: Scene,
        perception: &Perception,
        body: &impl Body,
        hostiles: &[&impl Body],
        sounds: &mut Sounds,
    ) {
        if std::mem::take(&mut self.look_now) || scene.is_turn_of(body.id(), ticks(perception.sight.interval))
        {
            match hostiles.len() > MOST_BELIEFS {
                true => self.look(scene, perception, body, &self.worth_a_look(body, hostiles)),
                false => self.look(scene, perception, body, hostiles),
            }
        }
        for noise in sounds
            .noises
            .iter()
            .filter(|noise| body.faction().fights(noise.faction) && noise.source != body.id())
        {
            if !self.sees(noise.source) && sounds.is_heard(noise, &perception.hearing, body) {
                self.alert(scene, noise.source, noise.position, Sense::Hearing, perception.sight.search_at);
            }
        }
        self.beliefs.retain_mut(|belief| {
            if belief.in_sight_since.is_none() {
                belief.suspicion = (belief.suspicion - DT / perception.memory.forget).max(0.0);
                if scene.has_passed(belief.seen_at, perception.memory.grace) {
                    belief.awareness = belief.awareness.min(Awareness::Searching);
                }
            }
            belief.confidence(scene, perception) > 0.0
        });
    }

    /// Of a crowd: those that it has in sight, and the closest of the rest.
    fn worth_a_look<'a, B: Body>(&self, body: &impl Body, hostiles: &[&'a B]) -> Vec<&'a B> {
        let in_sight = self.beliefs.iter().filter(|belief| belief.in_sight_since.is_some());
        let mut in_sight = crate::Few::from_iter(in_sight.map(|belief| belief.target));
        in_sight.sort_unstable();
        let distance = |other: &B| {
            // One that it has in sight counts as half as far off, so that its attention does not flit.
            let scale = if in_sight.binary_search(&other.id()).is_ok() { 0.25 } else { 1.0 };
            (other.position().distance_squared(body.position()) * scale).to_bits()
        };
        let mut ranked =
            Vec::from_iter(hostiles.iter().enumerate().map(|(index, other)| (distance(other), index)));
        ranked.select_nth_unstable(MOST_BELIEFS);
        ranked.truncate(MOST_BELIEFS);
        ranked.sort_unstable_by_key(|(_, index)| *index);
        ranked.into_iter().map(|(_, index)| hostiles[index]).collect()
    }

    /// Learns of a target by something other than sight. That gives a place, but no facing or speed.
    pub fn alert(&mut self, scene: Scene, target: Id, position: Vec3, sense: Sense, suspicion: f32) {
        let belief = self.belief_of(target);
        belief.suspicion = belief.suspicion.max(suspicion);
        belief.awareness = belief.awareness.max(Awareness::Searching);
        if belief.in_sight_since.is_none() {
            // A blow comes from about its attacker's eye.
            let position = position - Vec3::Y * if sense == Sense::Damage { belief.eye_height } else { 0.0 };
            (belief.position, belief.velocity, belief.sense, belief.sensed_at) =
                (position, Vec3::ZERO, sense, scene.tick);
        }
    }

    /// Is made sure of each of these targets, or in a crowd of the closest.
    pub fn alert_to_all(
        &mut self,
        scene: Scene,
        body: &impl Body,
        targets: impl Iterator<Item = (Id, Vec3)>,
        sense: Sense,
    ) {
        let mut targets = crate::Few::from_iter(targets);
        if targets.len() > MOST_BELIEFS {
            let nearness = |(id, at): &(Id, Vec3)| (at.distance_squared(body.position()).to_bits(), *id);
            targets.select_nth_unstable_by_key(MOST_BELIEFS, nearness);
            targets.truncate(MOST_BELIEFS);
            targets.sort_unstable_by_key(|(id, _)| *id);
        }
        for (target, position) in targets {
            self.alert(scene, target, position, sense, 1.0);
        }
    }

    pub fn of(&self, target: Id) -> Option<&Belief> {
        self.beliefs.iter().find(|belief| belief.target == target)
    }

    fn sees(&self, target: Id) -> bool {
        self.beliefs.iter().any(|belief| belief.target == target && belief.in_sight_since.is_some())
    }

    fn look(&mut self, scene: Scene, perception: &Perception, body: &impl Body, hostiles: &[&impl Body]) {
        let sight = &perception.sight;
        let elapsed =
            scene.since(std::mem::replace(&mut self.looked_at, scene.tick)).min(sight.interval.max(DT));
        // A target that was in sight and is gone was seen to die.
        self.beliefs.retain(|belief| {
            belief.in_sight_since.is_none() || hostiles.iter().any(|other| other.id() == belief.target)
        });
        for &target in hostiles.iter().filter(|other| other.id() != body.id()) {
            let known = self.beliefs.iter_mut().find(|belief| belief.target == target.id());
            let is_held = known.as_ref().is_some_and(|belief| belief.awareness == Awareness::Attacking);
            let visibility = sight.visibility_of(target);
            let range = sight.range
                * visibility
                * self.keenness.unwrap_or(1.0)
                * if is_held { sight.lose_factor } else { 1.0 };
            let view = view_of(scene, body, target, range, sight.cone);
            let offset = target.position() - body.position();
            scene.explain(body.id(), Topic::Sight, || {
                tell_view(scene, body, target, view) + &tell_visibility(target, visibility)
            });
            let Ok(seen) = view else {
                if let Some(belief) = known {
                    belief.in_sight_since = None;
                }
                continue;
            };
            let belief = self.belief_of(target.id());
            let notice_time = sight.notice_time.at(offset.length() / (sight.range * visibility));
            belief.suspicion = if is_held || notice_time <= 0.0 {
                1.0
            } else {
                (belief.suspicion + elapsed / notice_time).min(1.0)
            };
            if belief.suspicion >= 1.0 {
                belief.awareness = Awareness::Attacking;
            } else if belief.suspicion >= sight.search_at {
                belief.awareness = Awareness::Searching;
            }
            belief.position = target.position();
            belief.aim_height = seen.y;
            belief.eye_height =
                (target.station() + Capsule::standing(target.traveller()).eye() - target.position()).y;
            belief.velocity = target.velocity();
            belief.facing = target.facing();
            belief.health = target.health();
            belief.is_crouched = target.is_crouched();
            (belief.sense, belief.sensed_at, belief.seen_at) = (Sense::Sight, scene.tick, scene.tick);
            belief.in_sight_since.get_or_insert(scene.tick);
        }
    }

    fn belief_of(&mut self, target: Id) -> &mut Belief {
        let index = self.beliefs.iter().position(|belief| belief.target == target).unwrap_or_else(|| {
            if self.beliefs.len() >= MOST_BELIEFS * 2 {
                let worth = |index: &usize| {
                    (self.beliefs[*index].in_sight_since.is_some(), self.beliefs[*index].sensed_at)
                };
                self.beliefs.remove((0..self.beliefs.len()).min_by_key(worth).unwrap_or(0));
            }
            self.beliefs.push(Belief::new(target, Vec3::ZERO));
            self.beliefs.len() - 1
        });
        &mut self.beliefs[index]
    }
}

pub fn hostile_to<B: Body>(faction: Faction, bodies: &[B]) -> crate::Few<&B> {
    bodies.iter().filter(|body| faction.fights(body.faction())).collect()
}
