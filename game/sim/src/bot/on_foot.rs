//! A bot on foot. It jumps, slides and waits by what it sees ahead, and answers prompts as fast as its style lets it.

use super::{Bot, REPLAN_TICKS};
use crate::body::Body;
use crate::frame::Hud;
use crate::math::{Heading, chance_at};
use crate::player::runner;
use crate::rules::{Env, Rules};
use crate::{DT, Input, Topic};
use glam::{Vec3, vec3};
use rookery_ai::Capsule;
use rookery_ai::paths::PathQueue;
use rookery_content::tuning::{self, Stunt};
use rookery_space::LinkKind;

/// It moves this many seconds before an obstacle, and this many metres more.
const WARY: (f32, f32) = (0.2, 0.6);
/// It looks for a way round a wall that is this close.
const WALL_SEEN: f32 = 5.0;
/// Ground that is further than this under its feet is a gap.
const GAP_DEPTH: f32 = 2.0;
/// Only a bot with at least this throttle sprints.
const SPRINTS_FROM: f32 = 0.9;
/// At its worst, a bot that always lapses takes this many more of its reactions.
const DITHER: f32 = 2.5;
const LAMP_MARGIN: f32 = 0.35;
/// It sets out on a link, and has done with one, this close to its ends.
const LINK_REACH: f32 = 0.5;
/// It slows down this close to a corner, and sprints only when farther than the second from one.
const CORNERING: (f32, f32) = (1.5, 5.0);

/// What it would meet by running on.
fn obstacle(env: Env, body: &Body, way: Vec3, reach: f32) -> Option<Option<Stunt>> {
    let feet = body.position + body.support;
    let stand = runner::ride(env, body);
    let head = Capsule::standing(body.traveller()).height() - body.radius;
    let is_clear = |height: f32| {
        let from = feet + Vec3::Y * height;
        env.geometry.sweep(from, way, body.radius * 0.9, reach).is_none_or(|hit| hit.normal.y > 0.7)
    };
    let over = stand + env.rules.tuning.player.runner.jump * 0.7;
    (!is_clear(stand) || !is_clear(head)).then(|| {
        is_clear(over).then_some(Stunt::Jump).or(is_clear(body.radius + 0.08).then_some(Stunt::Slide))
    })
}

fn is_gap_at(env: Env, body: &Body, offset: Vec3) -> bool {
    let at = body.hull() + offset;
    env.geometry.is_line_clear(body.hull(), at)
        && runner::floor(env, at, runner::ride(env, body) + GAP_DEPTH).is_none()
}

fn with(input: Input, travel: Vec3, stunt: Option<Stunt>) -> Input {
    let aim = Heading { pitch: 0.0, ..input.aim };
    let is = |it| stunt == Some(it);
    let thrust = vec3(travel.dot(aim.right()), is(Stunt::Jump).into(), travel.dot(aim.forward()));
    Input { thrust, dodge: is(Stunt::Slide), ..input }
}

impl Bot {
    /// Any body answers a prompt with the same three buttons, which it keeps up until then.
    pub fn prompted(&self, rules: &Rules, input: Input, hud: &Hud) -> Input {
        let style = rules.tuning.bots.get(&self.name).filter(|style| style.throttle > 0.0);
        let Some((prompt, style)) = hud.guide.prompt.filter(|it| it.verdict.is_none()).zip(style) else {
            return input;
        };
        let delay = style.reaction
            * (1.0 + style.lapses * DITHER * chance_at(Vec3::splat(prompt.began as f32), self.luck));
        let is_time = prompt.open_for.is_some_and(|time| time >= delay);
        match prompt.press {
            Stunt::Sprint => Input { dash: is_time, ..input },
            press => Input {
                thrust: input.thrust.with_y(f32::from(is_time && press == Stunt::Jump)),
                dodge: is_time && press == Stunt::Slide,
                ..input
            },
        }
    }

    /// Turns the way that a pilot would fly in a fight into steps.
    pub(super) fn on_foot(&mut self, env: Env, body: &Body, input: Input, travel: Vec3) -> Input {
        if let Some(input) = self.take_a_link(env, body, input) {
            return input;
        }
        let way = travel.with_y(0.0).normalize_or_zero();
        let is_evading = input.dash || input.dodge;
        let corner =
            self.mind.route.waypoints.front().map(|next| (*next - body.position).with_y(0.0).length());
        // A path is known to be walkable. Off one, it looks where it puts its feet.
        let feels_its_way = corner.is_none() && way != Vec3::ZERO;
        let is_unsafe = feels_its_way && is_gap_at(env, body, way * 1.5);
        let hop = (feels_its_way && env.is_turn_of(body.id, 2))
            .then(|| obstacle(env, body, way, 1.0))
            .flatten()
            .flatten();
        let care = corner.map_or(1.0, |distance| (distance / CORNERING.0).max(0.3));
        let travel = if is_unsafe { -way } else { way } * travel.length().min(care).min(1.0);
        let intent = &self.mind.intent;
        let sprints = !input.fire
            && intent.pace.is_none_or(|pace| pace >= 1.0)
            && !intent.crouch
            && corner.is_none_or(|distance| distance > CORNERING.1);
        let mut input =
            with(Input { dash: sprints, ..input }, travel, is_evading.then_some(Stunt::Slide).or(hop));
        if intent.crouch && input.thrust.y == 0.0 {
            input.thrust.y = -1.0;
            input.fire &= intent.cover.is_none();
        }
        input
    }

    /// It runs at the link's far end, and its legs do the rest: it falls, climbs, or jumps at the edge.
    fn take_a_link(&mut self, env: Env, body: &Body, input: Input) -> Option<Input> {
        if self.mind.route.link_at_hand(body, LINK_REACH).is_some() {
            self.mind.route.begin_crossing(env.tick);
        }
        let crossing = self.mind.route.crossing.as_ref()?;
        let link = crossing.link;
        let left = link.to - body.station();
        let has_landed = left.with_y(0.0).length() < LINK_REACH && left.y.abs() < LINK_REACH;
        let has_fallen = link.kind == LinkKind::Jump && left.y > GAP_DEPTH;
        if has_landed || has_fallen || env.has_passed(crossing.began, link.length() / 2.0 + 1.0) {
            self.mind.route.crossing = None;
            return None;
        }
        self.mind.route.excuse(env.tick);
        let ladder = env
            .geometry
            .ladders
            .iter()
            .find(|ladder| (ladder.stance(body.radius) - link.over[0]).with_y(0.0).length() < 0.01);
        let way = match ladder.filter(|_| link.kind == LinkKind::Ladder) {
            Some(ladder) if left.y > LINK_REACH => ladder.facing * LINK_REACH + link.over[0] - body.position,
            Some(ladder) if left.y < -LINK_REACH => {
                link.over[0] - ladder.facing * body.radius - body.position
            }
            _ => left,
        };
        let way = way.with_y(0.0).normalize_or_zero() * (way.with_y(0.0).length() / LINK_REACH).min(1.0);
        let jumps = link.kind == LinkKind::Jump
            && is_gap_at(env, body, way * LINK_REACH)
            && env.is_turn_of(body.id, 2);
        Some(with(Input { dash: false, ..input }, way, jumps.then_some(Stunt::Jump)))
    }

    /// Whether it expects a lamp that it has watched to hit it, if it runs on.
    fn waits_for_a_lamp(&self, env: Env, body: &Body, way: Vec3, top: f32) -> bool {
        let acceleration = env.rules.tuning.player.runner.acceleration;
        let speed = body.velocity.dot(way).max(0.0);
        let stopping = speed * speed / (2.0 * acceleration);
        self.course.lamps().any(|lamp| {
            let room = lamp.radius + body.radius + LAMP_MARGIN;
            let mut at = body.position.with_y(0.0);
            let mut speed = speed;
            let ahead = (lamp.foreseen(env.scene, 0.0) - at).dot(way);
            let is_next = (room + stopping - 0.3..room + stopping + 1.0).contains(&ahead);
            is_next
                && lamp.lowest < body.muzzle().y + room
                && (1..90).any(|tick| {
                    speed = (speed + acceleration * DT).min(top);
                    at += way * speed * DT;
                    at.distance(lamp.foreseen(env.scene, tick as f32 * DT)) < room
                })
        })
    }

    /// Follows a course, whose way on is `goal`.
    pub(super) fn run_the_course(
        &mut self,
        env: Env,
        body: &Body,
        hud: &Hud,
        goal: Vec3,
        style: &tuning::Bot,
        paths: &mut PathQueue,
    ) -> Input {
        let spec = &env.rules.tuning.player.runner;
        let onward = (goal - body.position).with_y(0.0).normalize_or(body.heading());
        if self.mind.route.failure.is_some() || self.mind.route.has_arrived(body, 2.0) {
            self.mind.route.clear(body, paths);
        }
        self.mind.route.watch_for_stall(env.scene, body, 1.0, paths);
        if self.mind.route.goal.is_none()
            && env.is_turn_of(body.id, REPLAN_TICKS)
            && obstacle(env, body, onward, WALL_SEEN) == Some(None)
        {
            let beyond = (2..8)
                .filter_map(|step| env.goal_for(body, body.position + onward * WALL_SEEN * step as f32));
            if let Some(place) = beyond.into_iter().find(|place| env.geometry.has_room(*place, body.radius)) {
                self.mind.route.seek(env.scene, body, place, paths);
            }
        }
        let plain = Input { aim: hud.aim, weapon: hud.weapon.index, ..Input::default() };
        if let Some(input) = self.take_a_link(env, body, plain) {
            return input;
        }
        let detour = self
            .mind
            .route
            .follow(env.scene, body)
            .map(|leg| (leg.to - body.position).with_y(0.0).normalize_or(onward));
        let way = detour.unwrap_or(onward);
        let sprints = style.throttle >= SPRINTS_FROM;
        let speed = body.velocity.length();
        let is_attentive = self.is_attentive(env, style);
        let waits = is_attentive
            && self.waits_for_a_lamp(env, body, way, if sprints { spec.sprint } else { spec.speed });
        let seen = obstacle(env, body, way, speed * WARY.0 + WARY.1).flatten();
        // A button must come up between presses.
        let stunt = seen
            .or(is_gap_at(env, body, way * 0.6).then_some(Stunt::Jump))
            .filter(|_| env.is_turn_of(body.id, 2));
        env.explain(body.id, Topic::State, || {
            let doing = if waits {
                "waits for a lamp"
            } else if detour.is_some() {
                "goes round a wall"
            } else {
                "follows the course"
            };
            format!("Bot `{}` {doing}, towards {goal:.0}.", self.name)
        });
        let aim = hud.aim.turned_towards(Heading::of(way), style.turn_rate * DT);
        let input = Input { aim, dash: sprints, weapon: hud.weapon.index, ..Input::default() };
        with(input, if waits { Vec3::ZERO } else { way }, stunt)
    }
}
