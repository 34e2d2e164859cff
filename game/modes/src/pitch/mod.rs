//! Football. The players are ordinary agents: a coordinator writes on their blackboards, their trees and
//! queries decide, and what they decide is played through the same input as a human's.

mod actions;
mod ball;
mod controls;
mod coordinator;
mod feet;
mod metrics;
mod referee;
mod telling;
#[cfg(test)]
mod tests;
pub mod tuning;

pub use ball::{Ball, Flight};
use coordinator::Coordinator;
use glam::Vec3;
use rand_pcg::Pcg32;
use rookery_ai::eqs::{Decision, Pose};
use rookery_content::declare::Colour;
use rookery_sim::frame::Shape;
use rookery_sim::interact::{Guide, Icon, Prop, Score};
use rookery_sim::math::stream;
use rookery_sim::rules::Env;
use rookery_sim::world::{Mode, Modes, Registry, State, pawns};
use rookery_sim::{EventKind, Id, Outcome, seconds, ticks};
use std::sync::Arc;
use tuning::{Flank, Pitch, Stroke};

const WHITE: Colour = Colour([0xff; 3]);
const NEWS_SECONDS: f32 = 2.5;

const FIELD_TAG: &str = "field";

pub struct PitchMode;

rookery_content::declare::words! {
    pub enum Landmark {
        Ball = "ball",
        Goal = "goal",
        Anchor = "anchor",
        Mark = "mark",
        Intercept = "intercept",
    }
}

#[derive(Clone, Default)]
pub struct Match {
    pub ball: Ball,
    players: Vec<Player>,
    coordinators: [Coordinator; 2],
    tallies: [Tally; 2],
    stoppage: Option<Stoppage>,
    /// From 0.
    half: u32,
    clock: u64,
    /// The human's, as they were on the last tick.
    buttons: [bool; 3],
    news: Option<(u64, String)>,
    /// Ticks for which nobody has had the ball: now, and at the most.
    unclaimed: (u64, u64),
}

#[derive(Clone)]
struct Player {
    id: Id,
    side: usize,
    /// Its place in the formation.
    berth: usize,
    is_keeper: bool,
    /// Where its kind's blackboard has each of the coordinator's notes.
    slots: [Option<usize>; coordinator::NOTES.len()],
    anchor: Vec3,
    /// Where its input would have it run, in shares of its top speed.
    wish: Vec3,
    /// What it means to do when the ball is in reach, which way, and since when.
    kick: Option<(Stroke, Vec3, u64)>,
    is_tackling: bool,
    touched_at: u64,
    /// When, and for how long.
    stumbled: (u64, f32),
    /// The query behind its latest wish to kick.
    kick_choice: Option<Arc<Decision>>,
    last_kick: Option<Kick>,
    random: Pcg32,
}

#[derive(Clone)]
struct Kick {
    tick: u64,
    stroke: Stroke,
    receiver: Option<Id>,
    choice: Option<Arc<Decision>>,
}

#[derive(Clone, Copy, Default)]
struct Tally {
    goals: u32,
    pub shots: u32,
    passes: u32,
    passes_completed: u32,
    tackles: u32,
    interceptions: u32,
    /// In ticks.
    possession: u64,
}

#[derive(Clone, Copy)]
struct Stoppage {
    restart: Restart,
    /// That takes it.
    side: usize,
    spot: Vec3,
    since: u64,
    pause: f32,
    /// The ball is on its spot.
    is_set: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Restart {
    KickOff,
    ThrowIn,
    Corner,
    GoalKick,
}

impl Restart {
    fn word(self) -> &'static str {
        ["kick-off", "throw-in", "corner", "goal kick"][self as usize]
    }
}

fn flat(point: Vec3) -> Vec3 {
    point.with_y(0.0)
}

/// The middle of the goal that is attacked by going this way along X.
fn goal_of(env: Env, way: f32) -> Vec3 {
    Vec3::X * way * tuning::of(env).length / 2.0
}

impl Match {
    fn way(&self, side: usize) -> f32 {
        if side as u32 == self.half { 1.0 } else { -1.0 }
    }

    /// Gives each agent of a side's kinds a berth. Any more than there are berths double up.
    fn pick_teams(&mut self, state: &State, env: Env) {
        let pitch = tuning::of(env);
        let mut old = std::mem::take(&mut self.players);
        for (side, is_keeper) in [(0, true), (0, false), (1, true), (1, false)] {
            let berths =
                pitch.line_up(side).enumerate().filter(|(_, it)| (it.1.role == Flank::Keeper) == is_keeper);
            let berths = Vec::from_iter(berths.map(|(index, _)| index));
            let kind = if is_keeper { &pitch.team(side).keeper } else { &pitch.team(side).kind };
            let blackboard = env.rules.tuning.enemies.get(kind).map(|kind| &kind.blackboard);
            let slots = coordinator::NOTES.map(|note| blackboard?.get_index_of(note));
            let bodies = state
                .bodies
                .values()
                .iter()
                .filter(|body| *body.kind == **kind && self.players.iter().all(|it| it.id != body.id));
            for (id, berth) in Vec::from_iter(bodies.map(|body| body.id).zip(berths.iter().copied().cycle()))
            {
                let known = old.iter().position(|it| it.id == id).map(|index| old.swap_remove(index));
                let player = known.unwrap_or_else(|| Player {
                    id,
                    side,
                    berth,
                    is_keeper,
                    slots,
                    anchor: Vec3::ZERO,
                    wish: Vec3::ZERO,
                    kick: None,
                    is_tackling: false,
                    touched_at: 0,
                    stumbled: (0, 0.0),
                    kick_choice: None,
                    last_kick: None,
                    random: stream(state.seed, "/footballer", id.0),
                });
                self.players.push(Player { side, berth, is_keeper, slots, ..player });
            }
        }
    }

    /// Keeps seat 0 in a footballer, while its side has one.
    fn keep_the_seat(&self, state: &mut State) {
        let seated = state.player();
        if let Some(player) = self
            .players
            .iter()
            .rfind(|it| it.side == 0)
            .filter(|_| self.players.iter().all(|it| it.id != seated))
        {
            if state.pawns.get(seated).is_some() {
                state.remove(seated);
            }
            state.player_seat_mut().pawn = player.id;
        }
    }

    fn coordinate(&mut self, state: &mut State, env: Env) {
        for handover in std::mem::take(&mut self.ball.announcements) {
            for side in 0..2 {
                self.coordinators[side].hear(env, side, handover);
            }
        }
        state.landmarks.clear();
        let ball = Pose { position: flat(self.ball.flight.position) + Vec3::Y, facing: Vec3::X };
        state.landmarks.add(env.rules.tuning.vocabulary.landmark(Landmark::Ball), None, ball);

        for side in 0..2 {
            coordinator::direct(state, env, self, side);
        }
    }
}

/// Half the size of the ground about the origin that carries the tag `field`.
struct Field(Vec3);

impl rookery_ai::eqs::GroundTags for Field {
    fn has_tag(&self, point: Vec3, tag: &str) -> bool {
        tag == FIELD_TAG && point.with_y(0.0).abs().cmple(self.0).all()
    }
}

impl Mode for PitchMode {
    fn name(&self) -> &'static str {
        tuning::KEY
    }

    fn declare(&self, registry: &mut Registry) {
        registry.section::<tuning::Pitch>(tuning::about());
        registry.landmarks::<Landmark>();
        registry.tag(FIELD_TAG);
        registry.action::<actions::RunTo>();
        registry.action::<actions::KickAt>();
        registry.action::<actions::Tackle>();
        metrics::declare(registry);
    }

    fn retune(&self, state: &mut State, env: Env) {
        let old = state.modes.take::<Match>();
        if state.seats.is_empty() || !tuning::of(env).is_played() {
            if old.is_some() {
                for mind in state.minds.values_mut().iter_mut() {
                    mind.stick = None;
                }
                state.player_seat_mut().pawn = state.new_id();
                state.ground = None;
                pawns::launch(state, env, state.player(), env.level.starts[0].at, env.level.starts[0].yaw);
            }
            return;
        }
        let pitch = tuning::of(env);
        state.ground =
            Some(Arc::new(Field(Vec3::new(pitch.length / 2.0 - 1.0, 0.0, pitch.width / 2.0 - 1.0))));
        let mut game = old.unwrap_or_default();
        let before = game.players.len();
        game.pick_teams(state, env);
        game.keep_the_seat(state);
        // A new match, or a new line-up.
        if game.players.len() > before + 2 {
            game.coordinate(state, env);
            game.stop(state, env, Restart::KickOff, 0, Vec3::ZERO);
            game.set_up(state, env);
        }
        game.coordinate(state, env);
        state.modes.put(game);
    }

    fn is_on(&self, modes: &Modes) -> bool {
        modes.get::<Match>().is_some()
    }

    fn work(&self, state: &mut State, env: Env) {
        let Some(mut game) = state.modes.take::<Match>() else { return };
        game.players.retain(|player| state.minds.get(player.id).is_some());
        game.keep_the_seat(state);
        controls::steer(state, env, &mut game);
        if game.ball.fly(env) {
            state.events.push(env.tick, EventKind::Chip, game.ball.flight.position, WHITE);
        }
        game.play_the_ball(state, env);
        if state.outcome == Outcome::Running {
            game.officiate(state, env);
        }
        game.coordinate(state, env);
        let owner = game.ball.handler.or(game.ball.pass.map(|it| it.0)).filter(|_| game.stoppage.is_none());
        if let Some(owner) = &owner {
            game.tallies[owner.side].possession += 1;
        }
        let lying =
            if game.ball.handler.is_none() && game.stoppage.is_none() { game.unclaimed.0 + 1 } else { 0 };
        game.unclaimed = (lying, game.unclaimed.1.max(lying));
        state.modes.put(game);
    }

    fn revives(&self, _: Env) -> bool {
        true
    }

    fn verdict(&self, state: &State, env: Env) -> Option<(Outcome, &'static str)> {
        let game =
            state.modes.get::<Match>().filter(|game| game.clock >= ticks(tuning::of(env).half * 2.0))?;
        Some(match game.tallies[0].goals.cmp(&game.tallies[1].goals) {
            std::cmp::Ordering::Greater => (Outcome::Won, "full time, and home has won"),
            std::cmp::Ordering::Less => (Outcome::Lost, "full time, and away has won"),
            std::cmp::Ordering::Equal => (Outcome::Drawn, "full time, and the match is drawn"),
        })
    }

    fn objectives(&self, state: &State, _: Env) -> Vec<String> {
        let lines = state.modes.get::<Match>().into_iter().flat_map(|game| {
            let score = format!(
                "{} to {}, attacking {}",
                game.tallies[0].goals,
                game.tallies[1].goals,
                if game.way(0) > 0.0 { "right" } else { "left" }
            );
            [
                Some(score),
                game.stoppage.map(|it| format!("{} to {}", it.restart.word(), Pitch::SIDES[it.side])),
            ]
        });
        lines.flatten().collect()
    }

    fn guide(&self, state: &State, env: Env, _: Id, guide: &mut Guide) {
        let (Some(game), tuning) = (state.modes.get::<Match>(), &env.rules.tuning) else { return };
        guide.news =
            game.news.clone().filter(|(tick, _)| !env.has_passed(*tick, NEWS_SECONDS)).map(|it| it.1);
        guide.score = Some(Score {
            goals: game.tallies.map(|it| it.goals),
            colours: [0, 1].map(|side| tuning.enemies[&tuning::of(env).team(side).kind].look.colour),
            half: game.half + 1,
            seconds: seconds(game.clock) as u32,
        });
    }

    fn props(&self, state: &State, env: Env) -> Vec<Prop> {
        let ball = state.modes.get::<Match>().into_iter().map(|game| game.ball.flight);
        let radius = tuning::of(env).ball.radius;
        ball.map(|Flight { position, velocity }| Prop {
            velocity,
            radius,
            is_known: false,
            ..Prop::new(Icon::Ball, position, WHITE)
        })
        .collect()
    }

    fn facts(&self, state: &State, env: Env, id: Id) -> Vec<String> {
        state.modes.get::<Match>().into_iter().flat_map(|game| telling::facts(env, game, id)).collect()
    }

    fn tactics(&self, state: &State, env: Env, only: Option<Id>) -> Vec<Shape> {
        state
            .modes
            .get::<Match>()
            .into_iter()
            .flat_map(|game| telling::shapes(state, env, game, only))
            .collect()
    }

    fn markings(&self, env: Env) -> Vec<Shape> {
        telling::markings(env)
    }
}
