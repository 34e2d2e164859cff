//! One side's plan. It listens to the ball, and tells each player through its blackboard and landmarks.

use super::ball::{Ball, Handover};
use super::tuning::{self, Berth, Flank};
use super::{Landmark, Match, Player, flat, goal_of};
use glam::{Vec3, vec3};
use rookery_ai::eqs::Pose;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{Id, seconds};

/// The share of the pitch from the back of a formation to its front.
const SPREAD: f32 = 0.42;
/// Another must be this much closer to take the chase over, in metres.
const LOYALTY: f32 = 0.7;
/// How far out a keeper stands.
const OFF_THE_LINE: f32 = 1.4;
/// A shot from this far out is worth nothing.
const SHOOTING_RANGE: f32 = 24.0;

/// What it writes on the blackboard of each kind that has the name.
pub const NOTES: [&str; 8] =
    ["offensive", "defensive", "carrying", "held", "restart", "going", "space", "shot"];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Phase {
    Offensive,
    Defensive,
    #[default]
    Loose,
}

#[derive(Clone, Default)]
pub struct Coordinator {
    pub phase: Phase,
    pub since: u64,
    /// Who goes for the ball, and the place that it is predicted to be.
    pub chaser: Option<(Id, Vec3)>,
    /// Each marker, its opponent, and how far that was from its anchor.
    pub marks: Vec<(Id, Id, f32)>,
}

impl Phase {
    pub fn word(self) -> &'static str {
        ["offensive", "defensive", "loose"][self as usize]
    }
}

impl Coordinator {
    pub fn hear(&mut self, env: Env, side: usize, handover: Handover) {
        let phase = match handover.to.or(handover.pass_by) {
            Some(owner) if owner == side => Phase::Offensive,
            Some(_) => Phase::Defensive,
            None => Phase::Loose,
        };
        if std::mem::replace(&mut self.phase, phase) != phase {
            tracing::debug!(tick = env.tick, "{} is {}", super::tuning::Pitch::SIDES[side], phase.word());
            self.since = env.tick;
            self.marks = Vec::new();
            self.chaser = None;
        }
    }
}

/// `way` is 1 for a side that attacks towards +X.
pub fn anchor(env: Env, (side, way): (usize, f32), berth: &Berth, ball: Vec3, phase: Phase) -> Vec3 {
    let pitch = tuning::of(env);
    let team = tuning::of(env).team(side);
    let third = match berth.role {
        Flank::Keeper => {
            let goal = goal_of(env, -way);
            let out = (flat(ball) - goal).normalize_or(Vec3::X * way) * OFF_THE_LINE;
            return goal + out.with_x(way * out.x.abs().max(0.4));
        }
        Flank::Left => -1.0,
        Flank::Centre => 0.0,
        Flank::Right => 1.0,
    };
    let push = if phase == Phase::Offensive { team.push } else { 0.0 };
    let along =
        ((berth.depth - 0.6) * SPREAD + ball.x * way / pitch.length * team.follow + push).clamp(-0.43, 0.42);
    let within = (berth.shift * 0.7 + (ball.z * way / pitch.width * 3.0 - third) * team.follow * 0.7)
        .clamp(-0.85, 0.85);
    vec3(along * pitch.length, 0.0, (third + within / 2.0) * pitch.width / 3.0) * way
}

/// Where a player believes an opponent to be, with its velocity.
fn believed(state: &State, player: Id, opponent: Id) -> Option<(Vec3, Vec3)> {
    let belief = state.minds.get(player)?.senses.beliefs.iter().find(|it| it.target == opponent)?;
    Some((flat(belief.position), belief.velocity))
}

fn deal_marks(state: &State, players: &[Player], side: usize) -> Vec<(Id, Id, f32)> {
    let outfield = |side: usize| players.iter().filter(move |it| it.side == side && !it.is_keeper);
    let pairs = outfield(side).flat_map(|own| {
        outfield(1 - side).filter_map(move |other| {
            Some((own.id, other.id, believed(state, own.id, other.id)?.0.distance(own.anchor)))
        })
    });
    let mut pairs = Vec::from_iter(pairs);
    let mut marks = Vec::<(Id, Id, f32)>::new();
    pairs.sort_by(|a, b| a.2.total_cmp(&b.2));
    for pair in pairs {
        marks.extend(marks.iter().all(|mark| mark.0 != pair.0 && mark.1 != pair.1).then_some(pair));
    }
    marks
}

/// Where a side expects to find the ball, for a player who is at `from`. One who is nearly there looks less far ahead.
fn prediction(env: Env, ball: &Ball, side: usize, from: Option<(Vec3, f32)>) -> Vec3 {
    let horizon = seconds(tuning::of(env).team(side).prediction.into());
    let soonest = from.and_then(|(at, speed)| meeting(env, ball, at, speed, horizon));
    soonest.unwrap_or_else(|| flat(ball.ahead(env, horizon)))
}

/// The first point of the ball's way that can be got to in time.
fn meeting(env: Env, ball: &Ball, from: Vec3, speed: f32, within: f32) -> Option<Vec3> {
    let times = (1..=(within * 15.0) as u32).map(|step| step as f32 / 15.0);
    times
        .map(|time| (time, ball.ahead(env, time)))
        .find(|(time, at)| at.y < 1.8 && flat(*at).distance(from) <= speed * time + 0.3)
        .map(|it| flat(it.1))
}

pub fn direct(state: &mut State, env: Env, game: &mut Match, side: usize) {
    let pitch = tuning::of(env);
    let way = game.way(side);
    let ball = &game.ball;
    let plan = &mut game.coordinators[side];
    let at = flat(ball.flight.position);
    let own_goal = goal_of(env, -way);
    for player in game.players.iter_mut().filter(|it| it.side == side) {
        player.anchor = pitch
            .line_up(side)
            .nth(player.berth)
            .map_or(at, |(_, berth, _)| anchor(env, (side, way), berth, at, plan.phase));
    }
    let outfield = |side: usize| game.players.iter().filter(|it| it.side == side && !it.is_keeper).count();
    if plan.phase == Phase::Defensive && plan.marks.len() < outfield(0).min(outfield(1)) {
        plan.marks = deal_marks(state, &game.players, side);
    }
    let team = game.players.iter().filter(|it| it.side == side);
    let place = |id: Id| state.bodies.get(id).map_or(at, |body| flat(body.position));
    let expected = prediction(env, ball, side, None);
    let can_go = |it: &&Player| {
        !it.is_keeper
            || expected.distance(own_goal) < pitch.area * 0.7 && ball.handler.is_none() && !ball.is_a_shot
    };
    let gap = |it: &&Player| {
        place(it.id).distance(expected)
            - if plan.chaser.is_some_and(|(id, _)| id == it.id) { LOYALTY } else { 0.0 }
    };
    let closest = team.filter(can_go).min_by(|a, b| gap(a).total_cmp(&gap(b)));
    plan.chaser = closest
        .filter(|_| plan.phase != Phase::Offensive && game.stoppage.is_none())
        .map(|it| (it.id, expected));

    for player in game.players.iter().filter(|it| it.side == side) {
        let id = player.id;
        let here = state.bodies.get(player.id).map_or(at, |body| flat(body.position));
        let Some(speed) = state.minds.get(id).map(|mind| env.rules.kind(mind.kind).flight.max_speed) else {
            continue;
        };
        let is_receiving = ball.pass.is_some_and(|(receiver, _)| receiver.player == id);
        let is_chasing = plan.chaser.is_some_and(|(chaser, _)| chaser == id);
        let is_saving = player.is_keeper
            && ball.is_a_shot
            && ball.last_touch.is_some_and(|it| {
                it.side != side && env.has_passed(it.tick, pitch.team(side).keeper_reaction)
            });
        let intercept = match () {
            () if is_saving => {
                let course = flat(ball.flight.velocity).normalize_or_zero();
                Some(at + course * (here - at).dot(course).max(0.0))
            }
            () if is_receiving => {
                meeting(env, ball, here, speed * 0.7, 3.0).or(Some(flat(ball.ahead(env, 3.0))))
            }
            () => is_chasing.then(|| prediction(env, ball, side, Some((here, speed)))),
        };
        let mark =
            plan.marks.iter().find(|mark| mark.0 == id).and_then(|mark| believed(state, id, mark.1)).map(
                |(other, velocity)| {
                    let between =
                        (own_goal - other).normalize_or_zero() + (at - other).normalize_or_zero() * 0.6;
                    other + flat(velocity) * 0.3 + between.normalize_or_zero() * pitch.team(side).marking
                },
            );
        let places = [
            (Landmark::Anchor, Some(player.anchor)),
            (Landmark::Intercept, intercept),
            (Landmark::Mark, mark),
            (Landmark::Goal, Some(goal_of(env, way))),
        ];
        let pose = |position: Vec3| Pose { position: position + Vec3::Y, facing: Vec3::X * way };
        for (landmark, place) in places {
            if let Some(place) = place {
                state.landmarks.add(env.rules.tuning.vocabulary.landmark(landmark), Some(id), pose(place));
            }
        }

        let held = ball.handler.filter(|it| it.player == id).map(|it| env.since(it.tick));
        let Some(mind) = state.minds.get_mut(id) else { continue };
        let nearest =
            mind.senses.beliefs.iter().map(|it| flat(it.position).distance(here)).fold(99.0, f32::min);
        let to_goal = goal_of(env, way) - here;
        let offensive = f32::from(plan.phase == Phase::Offensive);
        let defensive = f32::from(plan.phase == Phase::Defensive);
        let carrying = f32::from(held.is_some());
        let restart = f32::from(held.is_some() && game.stoppage.is_some());
        let going = f32::from(intercept.is_some());
        let shot = (1.0 - to_goal.length() / SHOOTING_RANGE).max(0.0) * to_goal.normalize_or_zero().x.abs();
        let values = [offensive, defensive, carrying, held.unwrap_or(0.0), restart, going, nearest, shot];
        for (slot, value) in player.slots.into_iter().zip(values) {
            if let Some(slot) = slot {
                mind.note(slot, value);
            }
        }
    }
}
