//! Goals, the ball going out, restarts and the clock.

use super::ball::Flight;
use super::coordinator::{Phase, anchor};
use super::tuning::{self, Pitch, Stroke};
use super::{Match, Restart, Stoppage, WHITE, flat, goal_of};
use glam::{Vec3, vec3};
use rookery_sim::EventKind;
use rookery_sim::rules::Env;
use rookery_sim::world::{State, debug_commands};

/// The one who takes a restart stands this far behind the ball.
const RUN_UP: f32 = 0.7;

impl Match {
    pub(super) fn stop(&mut self, state: &mut State, env: Env, restart: Restart, side: usize, spot: Vec3) {
        tracing::info!(tick = env.tick, "{} to {}", restart.word(), Pitch::SIDES[side]);
        let pause = tuning::of(env).stoppage * if restart == Restart::KickOff { 2.0 } else { 1.0 };
        self.stoppage = Some(Stoppage { restart, side, spot, since: env.tick, pause, is_set: false });
        state.events.push(env.tick, EventKind::Whistle, spot, WHITE);
        self.let_go();
    }

    pub(super) fn set_up(&mut self, state: &mut State, env: Env) {
        let (pitch, Some(stoppage)) = (tuning::of(env), self.stoppage) else { return };
        let Stoppage { restart, side, spot, .. } = stoppage;
        let mut put = |id, at: Vec3, facing: Vec3| {
            debug_commands::put(
                state,
                env,
                id,
                at + Vec3::Y * 2.0,
                Some(rookery_sim::math::Heading::of(facing).yaw),
            )
        };
        for player in self.players.iter().filter(|_| restart == Restart::KickOff) {
            let way = self.way(player.side);
            let Some((_, berth, _)) = pitch.line_up(player.side).nth(player.berth) else { continue };
            let at = anchor(env, (player.side, way), berth, Vec3::ZERO, Phase::Loose);
            // All in their own half, in the same order from back to front.
            let back = if player.is_keeper {
                at.x * way
            } else {
                -pitch.restart_room - (1.0 - berth.depth) * pitch.length / 4.0
            };
            put(player.id, at.with_x(back * way), Vec3::X * way);
        }
        let gap = |index: &usize| {
            (
                self.players[*index].is_keeper != (restart == Restart::GoalKick),
                self.players[*index].anchor.distance(spot).to_bits(),
            )
        };
        let Some(taker) =
            (0..self.players.len()).filter(|index| self.players[*index].side == side).min_by_key(gap)
        else {
            return;
        };
        let inwards = (-spot).normalize_or(Vec3::X * -self.way(side));
        put(self.players[taker].id, spot - inwards * RUN_UP, inwards);
        self.ball.flight = Flight { position: spot, velocity: Vec3::ZERO };
        self.stoppage = Some(Stoppage { since: env.tick, is_set: true, ..stoppage });
        self.take(env, taker);
    }

    pub(super) fn officiate(&mut self, state: &mut State, env: Env) {
        let pitch = tuning::of(env);
        let at = self.ball.flight.position;
        self.clock += 1;
        if let Some(stoppage) = self.stoppage {
            let taker = self
                .ball
                .handler
                .and_then(|handler| self.players.iter().position(|it| it.id == handler.player));
            match taker {
                None if stoppage.is_set || env.has_passed(stoppage.since, stoppage.pause) => {
                    self.set_up(state, env)
                }
                Some(taker) if env.has_passed(stoppage.since, pitch.restart_limit) => {
                    self.kick(state, env, taker, Stroke::Pass, (-stoppage.spot).normalize_or(Vec3::Z));
                }
                _ => {}
            }
            return;
        }
        let line = pitch.length / 2.0;
        let touch = pitch.width / 2.0;
        // The side that attacks the end that the ball is in.
        let attacker = usize::from(self.way(0) * at.x < 0.0);
        let last = self.ball.last_touch.map_or(0, |it| it.side);
        if self.half == 0 && self.clock >= rookery_sim::ticks(pitch.half) {
            self.half = 1;
            self.clock = rookery_sim::ticks(pitch.half);
            self.news = Some((env.tick, "Half time: the sides change ends".into()));
            self.stop(state, env, Restart::KickOff, 1, Vec3::ZERO);
        } else if at.x.abs() > line + pitch.ball.radius
            && at.z.abs() < pitch.goal_width / 2.0
            && at.y < pitch.goal_height
        {
            self.tallies[attacker].goals += 1;
            let news = format!(
                "Goal: {} scores, {} to {}",
                Pitch::SIDES[attacker],
                self.tallies[0].goals,
                self.tallies[1].goals
            );
            tracing::info!(tick = env.tick, "{news}");
            self.news = Some((env.tick, news));
            state.events.push(env.tick, EventKind::Goal, at, WHITE);
            self.stop(state, env, Restart::KickOff, 1 - attacker, Vec3::ZERO);
        } else if at.x.abs() > line + pitch.ball.radius && last == attacker {
            self.stop(
                state,
                env,
                Restart::GoalKick,
                1 - attacker,
                goal_of(env, at.x.signum()) - Vec3::X * at.x.signum() * pitch.area / 2.0,
            );
        } else if at.x.abs() > line + pitch.ball.radius {
            self.stop(
                state,
                env,
                Restart::Corner,
                attacker,
                vec3(at.x.signum() * (line - 0.3), 0.0, at.z.signum() * (touch - 0.3)),
            );
        } else if at.z.abs() > touch + pitch.ball.radius {
            self.stop(state, env, Restart::ThrowIn, 1 - last, flat(at).with_z(at.z.signum() * touch));
        }
    }
}
