//! What every part of the AI reads on a tick and never changes.

use crate::budget::Paths;
use crate::{Body, Id, Topic, Witness, seconds, ticks};
use glam::Vec3;
use rookery_space::{Geometry, Space};
use std::sync::Arc;

#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub tick: u64,
    /// The walls as they are now.
    pub geometry: &'a Geometry,
    /// Navigation, which may be a little behind them.
    pub space: &'a Arc<Space>,
    pub paths: &'a Paths,
    pub witness: Option<&'a Witness>,
}

impl Scene<'_> {
    /// `words` runs only if someone is asking about this agent.
    #[inline]
    pub fn explain(&self, agent: Id, topic: Topic, words: impl FnOnce() -> String) {
        if let Some(witness) = self.witness.filter(|witness| witness.watches(agent)) {
            witness.hear(topic, self.tick, words());
        }
    }

    /// Whether a body can fly or walk straight between two points.
    pub fn is_way_clear(&self, body: &impl Body, from: Vec3, to: Vec3) -> bool {
        match body.traveller().on_foot {
            true => self.space.walkways(body.traveller()).is_walk_clear(from, to),
            false => self.geometry.is_flight_clear(from, to, body.radius()),
        }
    }

    /// As [`Self::is_way_clear`], and through no area that a search might go round.
    pub fn is_way_direct(&self, body: &impl Body, from: Vec3, to: Vec3) -> bool {
        self.geometry.is_clear_of_cost_areas(from, to, body.traveller().on_foot)
            && self.is_way_clear(body, from, to)
    }

    /// Where a body goes to be at a point: clear of the walls, or on the ground of the point's storey.
    pub fn goal_for(&self, body: &impl Body, point: Vec3) -> Option<Vec3> {
        match body.traveller().on_foot {
            true => self.space.walkways(body.traveller()).ground_at(point).map(|footing| footing.point),
            false => Some(self.geometry.push_out(point, body.radius())),
        }
    }

    pub fn nearest_room(&self, point: Vec3, radius: f32) -> Vec3 {
        self.space.nearest_room(self.geometry, point, radius)
    }

    #[inline]
    pub fn since(&self, tick: u64) -> f32 {
        seconds(self.tick - tick)
    }

    /// Whether `seconds` have passed since `tick`. Timers keep their start and not their end, so
    /// that an edited duration applies at once.
    #[inline]
    pub fn has_passed(&self, tick: u64, seconds: f32) -> bool {
        self.tick - tick >= ticks(seconds)
    }

    /// True once in every `period` ticks, on a different tick for each agent.
    #[inline]
    pub fn is_turn_of(&self, id: Id, period: u64) -> bool {
        (self.tick + u64::from(id.0)).is_multiple_of(period.max(1))
    }
}
