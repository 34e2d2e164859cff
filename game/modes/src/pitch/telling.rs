//! What the inspector, `why` and the overlays say of a match.

use super::coordinator::Phase;
use super::tuning::{self, Pitch, Stroke};
use super::{Kick, Match, flat};
use glam::{Vec3, vec3};
use rookery_sim::frame::{Meaning, Shape};
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{DT, Id};

const LIFT: Vec3 = Vec3::new(0.0, 0.15, 0.0);
const KICK_MEMORY: f32 = 8.0;
/// A lane that an opponent is this close to is shown as shut.
const SHUT: f32 = 1.5;

pub fn facts(env: Env, game: &Match, id: Id) -> Vec<String> {
    let (Some(player), pitch) = (game.players.iter().find(|it| it.id == id), tuning::of(env)) else {
        return Vec::new();
    };
    let plan = &game.coordinators[player.side];
    let side = Pitch::SIDES[player.side];
    let berth = pitch.line_up(player.side).nth(player.berth).map_or("", |it| it.0);
    let mut facts = vec![format!(
        "{berth} for {side}, which has been {} for {:.1} s; its anchor is at {:.0}",
        plan.phase.word(),
        env.since(plan.since),
        player.anchor
    )];
    let mark = plan.marks.iter().find(|mark| mark.0 == id);
    let job = match plan.chaser.filter(|(chaser, _)| *chaser == id) {
        _ if game.ball.handler.is_some_and(|it| it.player == id) => "has the ball".to_owned(),
        _ if game.ball.pass.is_some_and(|it| it.0.player == id) => {
            "goes to meet the pass that is meant for it".into()
        }
        Some((_, at)) => format!(
            "goes for the ball, as the closest to {at:.0}, where that is predicted to be in {} ticks",
            pitch.team(player.side).prediction
        ),
        None if plan.phase == Phase::Offensive && !player.is_keeper => {
            "makes a run, to the point that its query chose".into()
        }
        None if mark.is_some() => "stays with its mark".into(),
        None => "keeps to its anchor".into(),
    };
    facts.push(job);
    facts.extend(mark.map(|(_, other, gap)| {
        format!("marks #{other}: of those not yet marked, that was the closest to its anchor, at {gap:.1} m")
    }));
    if let Some(Kick { tick, stroke, receiver, choice }) =
        player.last_kick.as_ref().filter(|it| !env.has_passed(it.tick, KICK_MEMORY))
    {
        let verb = if *stroke == Stroke::Loft { "lofted a pass" } else { "passed" };
        let what = receiver.map_or("shot".into(), |receiver| format!("{verb} to #{receiver}"));
        let by = choice.as_ref().map(|it| format!(", by query `{}`", it.plan.name)).unwrap_or_default();
        facts.push(format!("{what} {:.1} s ago{by}", env.since(*tick)));
        facts.extend(
            choice
                .iter()
                .filter_map(|it| it.verdict(None))
                .flat_map(|it| it.sentences)
                .map(|line| format!("  {line}")),
        );
    }
    facts
}

pub fn shapes(state: &State, env: Env, game: &Match, only: Option<Id>) -> Vec<Shape> {
    let place = |id: Id| state.bodies.get(id).map(|body| flat(body.position) + LIFT);
    let ball = &game.ball;
    let side = only.and_then(|id| game.players.iter().find(|it| it.id == id)).map(|it| it.side);
    let horizon = tuning::of(env).team(side.unwrap_or(0)).prediction;
    let way = Vec::from_iter((0..=horizon).map(|tick| ball.ahead(env, tick as f32 * DT)));
    let mut shapes =
        vec![Shape::Point(way[way.len() - 1], Meaning::Belief), Shape::Line(way, Meaning::Belief)];
    for player in game.players.iter().filter(|it| side.is_none_or(|side| it.side == side)) {
        let Some(at) = place(player.id) else { continue };
        shapes.extend([
            Shape::Point(player.anchor + LIFT, Meaning::Route),
            Shape::Line(vec![at, player.anchor + LIFT], Meaning::Cell),
        ]);
        let mark = game.coordinators[player.side].marks.iter().find(|mark| mark.0 == player.id);
        shapes.extend(
            mark.and_then(|mark| place(mark.1)).map(|other| Shape::Line(vec![at, other], Meaning::Probe)),
        );
    }
    for handler in ball.handler.into_iter() {
        let from = flat(ball.flight.position) + LIFT;
        let of = |side: usize| {
            game.players
                .iter()
                .filter(move |it| it.side == side && it.id != handler.player)
                .filter_map(|it| place(it.id))
        };
        shapes.extend(of(handler.side).map(|to| {
            let is_shut =
                of(1 - handler.side).any(|other| rookery_sim::math::distance_to_line(other, from, to) < SHUT);
            Shape::Line(vec![from, to], if is_shut { Meaning::Alert } else { Meaning::Unaware })
        }));
    }
    shapes
}

pub fn markings(env: Env) -> Vec<Shape> {
    let pitch = tuning::of(env);
    let goals = [-1.0, 1.0].map(|way: f32| {
        let corners = [(0.0, -1.0), (1.6, -1.0), (1.6, 1.0), (0.0, 1.0)];
        corners
            .map(|(back, side)| vec3(way * (pitch.length / 2.0 + back), 0.0, side * pitch.goal_width / 2.0))
            .to_vec()
    });
    let lines =
        pitch.lines().into_iter().map(|line| line.into_iter().map(|at| vec3(at.x, 0.0, at.y)).collect());
    lines.chain(goals).map(|line| Shape::Line(line, Meaning::Marking)).collect()
}
