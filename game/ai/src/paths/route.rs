//! One agent's way to a goal: asking for it, following it, and noticing when it leads nowhere.

use super::PathDesk;
use crate::Body;
use crate::Scene;
use glam::Vec3;
use rookery_space::{NoPath, PathRequest};
use std::collections::VecDeque;

/// This close to a waypoint, it looks for a way on at every tick.
const WAYPOINT_REACH: f32 = 0.6;
const CORNER_REACH: f32 = 0.1;
const SHORTCUT_TICKS: u64 = 6;
/// A goal that moves less than this share of its distance keeps its path.
const GOAL_DRIFT: f32 = 0.15;
const STALL_SECONDS: f32 = 1.0;
/// Stalls in a row, each with a new search, before an agent counts as stuck.
const MOST_STALLS: u32 = 3;
/// Closer than this to its goal, a still agent is waiting its turn and not stuck.
const CROWD_DISTANCE: f32 = 5.0;

#[derive(Clone, Default)]
pub struct Route {
    pub goal: Option<Vec3>,
    /// What is left to fly. While a search is out, it is the path to the last goal.
    pub waypoints: VecDeque<Vec3>,
    pub is_waiting: bool,
    pub failure: Option<NoPath>,
    /// A search that failed on this tick, kept though the tree has already given the route up.
    pub last_failure: Option<NoPath>,
    /// Where and when it last made headway.
    headway: (Vec3, u64),
    stalls: u32,
}

/// The part of a route to fly now.
#[derive(Clone, Copy)]
pub struct Leg {
    pub to: Vec3,
    /// The distance to the end of the route.
    pub left: f32,
}

impl Route {
    pub fn clear(&mut self, body: &impl Body, queue: &mut impl PathDesk) {
        if self.is_waiting {
            queue.cancel(body.id());
        }
        *self = Self { last_failure: self.last_failure, ..Self::default() };
    }

    /// Makes for `goal`: straight if the way is clear, and otherwise by a search.
    pub fn seek(&mut self, scene: Scene, body: &impl Body, goal: Vec3, queue: &mut impl PathDesk) {
        if self.goal.replace(goal).is_none() {
            self.headway = (body.position(), scene.tick);
        }
        self.failure = None;
        if scene.is_way_direct(body, body.position(), goal) {
            if std::mem::take(&mut self.is_waiting) {
                queue.cancel(body.id());
            }
            self.waypoints.clear();
            self.waypoints.push_back(goal);
        } else if !self.is_waiting && !self.leads_to(goal, body) {
            // A search in the queue is left to finish, or a moving goal could starve the agent.
            let limit = scene.paths.limit;
            queue.ask(
                body.id(),
                PathRequest { from: body.position(), to: goal, traveller: body.traveller(), limit },
                scene.tick,
            );
            self.is_waiting = true;
        }
    }

    /// Searches again if what is left of the path is no longer clear.
    pub fn check(&mut self, scene: Scene, body: &impl Body, queue: &mut impl PathDesk) {
        let starts = [body.position()].into_iter().chain(self.waypoints.iter().copied());
        let is_cut = starts.zip(&self.waypoints).any(|(from, to)| !scene.is_way_clear(body, from, *to));
        if let Some(goal) = self.goal.filter(|_| is_cut) {
            self.waypoints.clear();
            self.seek(scene, body, goal, queue);
        }
    }

    fn leads_to(&self, goal: Vec3, body: &impl Body) -> bool {
        let is_near = |end: &Vec3| end.distance(goal) < goal.distance(body.position()) * GOAL_DRIFT;
        self.waypoints.len() > 1 && self.waypoints.back().is_some_and(is_near)
    }

    pub fn land(&mut self, points: Result<Vec<Vec3>, NoPath>) {
        self.is_waiting = false;
        self.failure = points.as_ref().err().copied();
        self.last_failure = self.failure;
        self.waypoints = points.unwrap_or_default().into_iter().skip(1).collect();
    }

    pub fn follow(&mut self, scene: Scene, body: &impl Body) -> Option<Leg> {
        if let (Some(next), Some(after)) = (self.waypoints.front(), self.waypoints.get(1)) {
            let has_shortcut = || scene.is_way_direct(body, body.position(), *after);
            let is_near = next.distance(body.position()) < WAYPOINT_REACH;
            // A path may hug the navmesh's edge or thread a gap, so a corner is cut only where that is clear.
            let gap = *next - body.position();
            let is_passed =
                if body.traveller().on_foot { gap.with_y(0.0) } else { gap }.length() < CORNER_REACH;
            if is_passed || ((is_near || scene.is_turn_of(body.id(), SHORTCUT_TICKS)) && has_shortcut()) {
                self.waypoints.pop_front();
            }
        }
        Some(Leg { to: *self.waypoints.front()?, left: self.length_from(body.position()) })
    }

    /// Whether it is at a corner that it must take exactly.
    pub fn is_threading(&self, body: &impl Body) -> bool {
        self.waypoints.len() > 1 && self.waypoints[0].distance(body.position()) < WAYPOINT_REACH
    }

    #[inline]
    pub fn length_from(&self, position: Vec3) -> f32 {
        self.waypoints.iter().fold((0.0, position), |(length, from), to| (length + from.distance(*to), *to)).0
    }

    /// Whether it is at the end of its path, which a drifting goal may have left a little behind.
    pub fn has_arrived(&self, body: &impl Body, within: f32) -> bool {
        !self.is_waiting && self.waypoints.len() == 1 && self.waypoints[0].distance(body.position()) < within
    }

    /// Searches again whenever the agent has not got `expected` metres in a second. True once that
    /// has not helped, and then the route fails.
    pub fn watch_for_stall(
        &mut self,
        scene: Scene,
        body: &impl Body,
        expected: f32,
        queue: &mut impl PathDesk,
    ) -> bool {
        let Some(goal) = self.goal else { return false };
        let is_excused = self.is_waiting
            || goal.distance(body.position()) < CROWD_DISTANCE
                && self.length_from(body.position()) < CROWD_DISTANCE;
        if body.position().distance(self.headway.0) >= expected {
            self.headway = (body.position(), scene.tick);
            self.stalls = 0;
        } else if is_excused {
            self.headway.1 = scene.tick;
        } else if scene.has_passed(self.headway.1, STALL_SECONDS) {
            self.headway.1 = scene.tick;
            self.stalls += 1;
            self.waypoints.clear();
            if self.stalls >= MOST_STALLS {
                self.stalls = 0;
                self.failure = Some(NoPath::Unreachable);
                return true;
            }
            self.seek(scene, body, goal, queue);
        }
        false
    }
}
