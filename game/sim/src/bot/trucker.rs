//! A bot at the wheel. It keeps to the roads, slows for bends, and backs off what it has run into.

use super::{Bot, Task, errands};
use crate::body::Body;
use crate::frame::Hud;
use crate::interact::{Icon, Way};
use crate::math::{Heading, degrees_between, wrap};
use crate::rules::Env;
use crate::{Input, Topic, roadmap};
use glam::Vec3;
use rookery_content::tuning;

/// How far ahead it steers for: at the least, and in seconds.
const LOOK: (f32, f32) = (6.0, 0.55);
const FULL_LOCK: f32 = 22.0;
const TOP_SPEED: f32 = 30.0;
/// What it trusts the tyres with, when it corners and when it brakes.
const CORNERING: f32 = 7.0;
const BRAKING: f32 = 7.0;
const STOPS_SHORT: f32 = 3.0;
const STUCK_SECONDS: f32 = 1.5;
const BACKING_SECONDS: f32 = 1.3;
const SKIPS_AT_MOST: usize = 8;
/// It finds its way again when it is this far off it.
const ASTRAY: f32 = 18.0;

/// It calls a tow if it has not got this many metres from one place in this many seconds.
const MILESTONE: f32 = 40.0;
const LOST_SECONDS: f32 = 40.0;
const TOW_WAIT_SECONDS: f32 = 6.0;

#[derive(Clone, Default)]
pub struct Trip {
    /// What is left of it, with the goal first.
    way: Vec<Vec3>,
    moved_at: u64,
    backing_since: Option<u64>,

    /// Where it was when it had last got anywhere, and when that was.
    milestone: Vec3,
    on_its_way_at: u64,
}

impl Trip {
    /// The point this far along what is left.
    fn ahead(&self, from: Vec3, distance: f32) -> Vec3 {
        self.way.iter().rev().copied().find(|point| point.distance(from) >= distance).unwrap_or(self.way[0])
    }

    /// As fast as lets it slow for each bend ahead, and stop at the end.
    fn safe_speed(&self, from: Vec3) -> f32 {
        let ahead = |points: usize| self.way[self.way.len().saturating_sub(points + 1)];
        let bends = (0..14).map(|index| {
            let [a, b, c] = [index, index + 3, index + 6].map(ahead);
            let radius = a.distance(b) / degrees_between(b - a, c - b).to_radians().max(1e-3);
            CORNERING * if a == b || b == c { 1000.0 } else { radius }
                + 2.0 * BRAKING * (a.distance(from) - LOOK.0).max(0.0)
        });
        bends.fold(2.0 * BRAKING * (self.way[0].distance(from) - STOPS_SHORT).max(0.0), f32::min).sqrt()
    }
}

impl Bot {
    /// What it takes from the menu.
    fn choose(
        &self,
        env: Env,
        body: &Body,
        hud: &Hud,
        task: Option<Task>,
        style: &tuning::Bot,
    ) -> Option<Way> {
        let reach = self.navigator.as_ref()?.reach(env);
        let is_lost = env.has_passed(self.trip.on_its_way_at, LOST_SECONDS);
        let here = task.filter(|task| task.at.distance(body.position) <= reach);
        let wanted = if is_lost { Some(Icon::Back) } else { here.and_then(|task| task.offer) };
        errands::advised(env.scene, hud, style).or_else(|| errands::with_icon(env.scene, hud, style, wanted?))
    }
    pub(super) fn drive(
        &mut self,
        env: Env,
        body: &Body,
        hud: &Hud,
        goal: Option<Vec3>,
        style: &tuning::Bot,
    ) -> Input {
        let task = self.navigator.as_mut().and_then(|navigator| navigator.task(env, body, hud));
        let choice = self.choose(env, body, hud, task, style);
        let mut input =
            Input { aim: hud.aim, choose: choice.filter(|_| style.throttle > 0.0), ..Input::default() };
        let is_open = |link| match &self.navigator {
            Some(navigator) => navigator.is_open(env, link),
            None => !env.level.map.links[link].bridge,
        };
        let goal = if self.navigator.is_some() { task.map(|task| task.at) } else { goal };
        let trip = &mut self.trip;
        let at = body.position;
        let speed = body.velocity.dot(body.facing);
        let is_astray =
            trip.way.last().is_none_or(|next| next.distance(at) > ASTRAY) && env.is_turn_of(body.id, 60);
        if is_astray || trip.way.first().copied() != goal {
            let route =
                goal.map(|goal| roadmap::route(env, at, goal, is_open).map_or(vec![goal], |way| way.points));
            trip.way = route.into_iter().flatten().rev().collect();
        }
        if trip.way.is_empty() || trip.milestone.distance(at) > MILESTONE {
            trip.milestone = at;
            trip.on_its_way_at = env.tick;
        }
        // It stands for a while, so that the menu offers a tow.
        let lost_for = env.since(trip.on_its_way_at) - LOST_SECONDS;
        if lost_for > TOW_WAIT_SECONDS {
            trip.on_its_way_at = env.tick;
        }
        if trip.way.is_empty() || style.throttle == 0.0 || lost_for > 0.0 {
            trip.moved_at = env.tick;
            env.explain(body.id, Topic::State, || format!("Bot `{}` waits.", self.name));
            return Input {
                thrust: Vec3::Z * if speed.abs() > 1.0 { -speed.signum() } else { 0.0 },
                ..input
            };
        }
        // It may have swung wide of some points, and must not circle back for them.
        let soon = trip.way.len().saturating_sub(SKIPS_AT_MOST)..trip.way.len();
        trip.way.truncate(soon.min_by_key(|index| trip.way[*index].distance(at).to_bits()).unwrap_or(0) + 1);
        while trip.way.len() > 1 && trip.way[trip.way.len() - 1].distance(at) < LOOK.0 {
            trip.way.pop();
        }
        let target = trip.ahead(at, (speed * LOOK.1).max(LOOK.0));
        let turn = -wrap(Heading::of(target - at).yaw - Heading::of(body.facing).yaw);
        let wanted = trip
            .safe_speed(at)
            .min(TOP_SPEED * style.throttle * style.throttle)
            .min(400.0 / turn.abs().max(1.0) + 2.0);
        if speed.abs() > 1.0 || wanted < 2.0 || trip.backing_since.is_some() {
            trip.moved_at = env.tick;
        }
        trip.backing_since.take_if(|since| env.has_passed(*since, BACKING_SECONDS));
        if env.has_passed(trip.moved_at, STUCK_SECONDS) {
            trip.backing_since = Some(env.tick);
        }
        let wheel = (turn / FULL_LOCK).clamp(-1.0, 1.0);
        input.thrust = match trip.backing_since {
            Some(_) => Vec3::new(-wheel.signum(), 0.0, -1.0),
            None if wanted < 0.5 && speed < 1.0 => Vec3::ZERO,
            None => Vec3::new(wheel, 0.0, ((wanted - speed) * 0.6).clamp(-1.0, 1.0)),
        };
        env.explain(body.id, Topic::State, || {
            let why = task.map_or("to follow the course", |task| task.purpose);
            let aim = format!("Bot `{}` drives for {:.0}, {why}.", self.name, self.trip.way[0]);
            format!("{aim} It wants {wanted:.0} m/s, and its way lies {turn:.0}° to the right.")
        });
        input
    }
}
