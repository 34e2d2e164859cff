//! One agent's way to a goal: asking for it, following it, and noticing when it leads nowhere.

use super::{Crossing, PathDesk};
use crate::Body;
use crate::Scene;
use glam::Vec3;
use rookery_space::{Link, NoPath, PathOutcome, PathRequest};
use std::collections::VecDeque;

/// This close to a waypoint, it looks for a way on at every tick.
const WAYPOINT_REACH: f32 = 0.6;
const CORNER_REACH: f32 = 0.1;
/// A little more than the distance at which an engine stops.
const END_REACH: f32 = 0.35;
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
    /// What is left to travel. While a search is out, it is the path to the last goal.
    pub waypoints: VecDeque<Vec3>,
    /// Those that are among the waypoints.
    links: VecDeque<Link>,
    /// The link that it is on. The waypoints go on from its end.
    pub crossing: Option<Box<Crossing>>,
    pub is_waiting: bool,
    pub failure: Option<NoPath>,
    /// A search that failed on this tick, kept though the tree has already given the route up.
    pub last_failure: Option<NoPath>,
    /// Of its latest path. It is kept to be explained, though the route is given up.
    pub shortfall: Option<Box<Shortfall>>,
    /// Where and when it last made headway.
    headway: (Vec3, u64),
    stalls: u32,
}

/// A path that ends as near to its goal as a walker can get.
#[derive(Clone, Copy)]
pub struct Shortfall {
    pub goal: Vec3,
    pub reason: NoPath,
    pub end: Vec3,
    pub as_of: u64,
}

/// The part of a route to travel now.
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
        let crossing = self.crossing.take();
        let shortfall = self.shortfall.take();
        *self = Self { last_failure: self.last_failure, crossing, shortfall, ..Self::default() };
    }

    #[inline]
    pub fn prefetch(&self) {
        self.waypoints.front().inspect(|next| crate::prefetch(*next));
    }

    /// Where its waypoints start from.
    fn origin(&self, body: &impl Body) -> Vec3 {
        self.crossing.as_ref().map_or_else(|| body.station(), |crossing| crossing.link.to)
    }

    fn drop_the_path(&mut self) {
        self.waypoints.clear();
        self.links.clear();
    }

    /// Makes for `goal`: straight if the way is clear, and otherwise by a search.
    pub fn seek(&mut self, scene: Scene, body: &impl Body, goal: Vec3, queue: &mut impl PathDesk) {
        let from = self.origin(body);
        if self.goal.replace(goal).is_none() {
            self.headway = (body.position(), scene.tick);
        }
        self.failure = None;
        if scene.is_way_direct(body, from, goal) {
            if std::mem::take(&mut self.is_waiting) {
                queue.cancel(body.id());
            }
            self.drop_the_path();
            self.shortfall = None;
            self.waypoints.push_back(goal);
        } else if !self.is_waiting && !self.leads_to(goal, from) {
            // A search in the queue is left to finish, or a moving goal could starve the agent.
            let request =
                PathRequest { from, to: goal, traveller: body.traveller(), limit: scene.paths.limit };
            queue.ask(body.id(), request, scene.tick);
            self.is_waiting = true;
        }
    }

    /// Searches again if what is left of the path is no longer clear.
    pub fn check(&mut self, scene: Scene, body: &impl Body, queue: &mut impl PathDesk) {
        self.check_the_first(usize::MAX, scene, body, queue);
    }

    /// Likewise, for this many legs.
    pub fn check_the_first(
        &mut self,
        legs: usize,
        scene: Scene,
        body: &impl Body,
        queue: &mut impl PathDesk,
    ) {
        let starts = [self.origin(body)].into_iter().chain(self.waypoints.iter().copied());
        let is_open =
            |from: Vec3, to: Vec3| match self.links.iter().find(|link| (link.from, link.to) == (from, to)) {
                Some(link) => scene.space.walkways(body.traveller()).has_link(link),
                None => scene.is_way_clear(body, from, to),
            };
        let is_cut = starts.zip(&self.waypoints).take(legs).any(|(from, to)| !is_open(from, *to));
        if let Some(goal) = self.goal.filter(|_| is_cut) {
            self.drop_the_path();
            self.seek(scene, body, goal, queue);
        }
    }

    /// The way in which the path that it is on falls short.
    pub fn falls_short(&self) -> Option<&Shortfall> {
        self.shortfall.as_deref().filter(|shortfall| self.waypoints.back() == Some(&shortfall.end))
    }

    fn leads_to(&self, goal: Vec3, from: Vec3) -> bool {
        let is_near = |end: &Vec3| end.distance(goal) < goal.distance(from) * GOAL_DRIFT;
        match self.falls_short() {
            Some(shortfall) => is_near(&shortfall.goal),
            None => self.waypoints.len() > 1 && self.waypoints.back().is_some_and(is_near),
        }
    }

    pub fn land(&mut self, PathOutcome { path, failure, .. }: PathOutcome, tick: u64) {
        let short = failure.zip(self.goal).zip(path.points.last());
        self.shortfall =
            short.map(|((reason, goal), &end)| Shortfall { goal, reason, end, as_of: tick }.into());
        self.is_waiting = false;
        self.failure = failure.filter(|_| self.shortfall.is_none());
        self.last_failure = failure;
        self.waypoints = path.points.into_iter().skip(1).collect();
        self.links = path.links.into();
    }

    /// The link that starts at its next waypoint.
    fn next_link(&self) -> Option<&Link> {
        self.links.front().filter(|link| self.waypoints.front() == Some(&link.from))
    }

    /// The link that it has come to. A search that is out began on this side, so then there is none.
    pub fn link_at_hand(&self, body: &impl Body, within: f32) -> Option<Link> {
        let is_there = |link: &Link| (link.from - body.station()).with_y(0.0).length() < within;
        self.next_link().copied().filter(|link| is_there(link) && !self.is_waiting && self.crossing.is_none())
    }

    /// Sets out on the link at hand.
    pub fn begin_crossing(&mut self, tick: u64) {
        if let Some(link) = self.links.pop_front() {
            self.waypoints.pop_front();
            self.crossing = Some(Crossing::new(link, tick).into());
        }
    }

    pub fn follow(&mut self, scene: Scene, body: &impl Body) -> Option<Leg> {
        let here = body.station();
        if let (Some(next), Some(after), None) =
            (self.waypoints.front(), self.waypoints.get(1), self.next_link())
        {
            let has_shortcut = || scene.is_way_direct(body, here, *after);
            let is_near = next.distance(here) < WAYPOINT_REACH;
            // A path may hug the navmesh's edge or thread a gap, so a corner is cut only where that is clear.
            let gap = *next - here;
            let is_passed =
                if body.traveller().on_foot { gap.with_y(0.0) } else { gap }.length() < CORNER_REACH;
            if is_passed || ((is_near || scene.is_turn_of(body.id(), SHORTCUT_TICKS)) && has_shortcut()) {
                self.waypoints.pop_front();
            }
        }
        let is_as_near_as_it_gets = self.falls_short().is_some() && self.is_at_the_end(body, END_REACH);
        if let Some(shortfall) = self.shortfall.as_mut().filter(|_| is_as_near_as_it_gets) {
            shortfall.as_of = scene.tick;
            self.failure = Some(shortfall.reason);
        }
        Some(Leg { to: *self.waypoints.front()?, left: self.length_from(here) })
    }

    /// Whether it is at a corner that it must take exactly.
    pub fn is_threading(&self, body: &impl Body) -> bool {
        self.waypoints.len() > 1 && self.waypoints[0].distance(body.position()) < WAYPOINT_REACH
    }

    #[inline]
    pub fn length_from(&self, position: Vec3) -> f32 {
        self.waypoints.iter().fold((0.0, position), |(length, from), to| (length + from.distance(*to), *to)).0
    }

    fn is_at_the_end(&self, body: &impl Body, within: f32) -> bool {
        let is_on_the_last_leg = !self.is_waiting && self.crossing.is_none() && self.waypoints.len() == 1;
        is_on_the_last_leg && {
            let gap = self.waypoints[0] - body.station();
            // A walker's height follows the true floor, and the path's follows the navmesh.
            if body.traveller().on_foot { gap.with_y(gap.y * 0.2) } else { gap }.length() < within
        }
    }

    /// Whether it is at the end of a whole path, which a drifting goal may have left a little behind.
    pub fn has_arrived(&self, body: &impl Body, within: f32) -> bool {
        self.is_at_the_end(body, within) && self.falls_short().is_none()
    }

    /// It is held up for a good reason, so this tick is no part of a stall.
    pub fn excuse(&mut self, tick: u64) {
        self.headway.1 = tick;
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
            self.excuse(scene.tick);
        } else if scene.has_passed(self.headway.1, STALL_SECONDS) {
            self.headway.1 = scene.tick;
            self.stalls += 1;
            self.drop_the_path();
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
