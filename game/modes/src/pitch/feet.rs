//! All that players do to the ball: control it, touch it on, tackle for it and kick it.

use super::ball::{Flight, Touch};
use super::tuning::{self, Stroke};
use super::{Kick, Match, Restart, flat, goal_of};
use glam::{Quat, Vec3};
use rand::Rng;
use rookery_sim::math::{degrees_between, distance_to_line};
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{DT, EventKind, Id, ticks};

/// Above the grass: the highest that a player and a keeper can control the ball.
const HEIGHTS: [f32; 2] = [1.7, 2.7];
const TOUCH_SECONDS: f32 = 0.22;
/// A touch sends the ball on at this multiple of the player's speed, and this much more.
const TOUCH: (f32, f32) = (1.1, 1.3);
/// In the player's `control`: a kick reaches this far, a ball past this is anyone's, and past this it is lost.
const REACHES: (f32, f32, f32) = (2.0, 2.4, 6.0);
/// One who has just played the ball cannot take it back for this long.
const FOLLOW_THROUGH: f32 = 0.4;
/// Nobody is tackled in the moment of winning the ball.
const SETTLING_SECONDS: f32 = 0.35;
const LEGS: f32 = 0.3;
const GLANCE: f32 = 0.4;
/// A pass is lost this long after it should have arrived.
const PASS_GRACE: f32 = 0.8;

impl Match {
    fn sound(&self, state: &mut State, env: Env, by: Id) {
        let colour = state.bodies.get(by).map_or(super::WHITE, |body| body.look.colour);
        state.events.push(
            env.tick,
            EventKind::Kick { by, speed: self.ball.flight.velocity.length() },
            self.ball.flight.position,
            colour,
        );
    }

    pub(super) fn take(&mut self, env: Env, index: usize) {
        let player = self.players[index].id;
        let side = self.players[index].side;
        tracing::debug!(
            tick = env.tick,
            agent = player.0,
            "has the ball at {:.1}",
            self.ball.flight.position
        );
        if let Some((receiver, _)) = self.ball.pass.take() {
            let is_the_passer = self.ball.last_touch.is_some_and(|it| it.player == player);
            self.tallies[side].passes_completed += u32::from(receiver.side == side && !is_the_passer);
            self.tallies[side].interceptions += u32::from(receiver.side != side);
        }
        let at = flat(self.ball.flight.position) + Vec3::Y * tuning::of(env).ball.radius;
        self.ball.flight = Flight { position: at, velocity: Vec3::ZERO };
        self.ball.is_a_shot = false;
        self.ball.hand_to(Some(Touch { player, side, tick: env.tick }));
    }

    pub(super) fn let_go(&mut self) {
        self.ball.pass = None;
        self.ball.is_a_shot = false;
        self.ball.hand_to(None);
    }

    fn dribble(&mut self, state: &mut State, env: Env, index: usize) -> Option<()> {
        let player = &self.players[index];
        let pitch = tuning::of(env);
        let body = state.bodies.get(player.id)?;
        let control = pitch.team(player.side).control;
        let id = player.id;
        let gap = flat(body.position - self.ball.flight.position).length();
        if gap > control * REACHES.2 {
            self.let_go();
        } else if let Some((stroke, way, _)) = player.kick.filter(|_| gap <= control * REACHES.0) {
            self.kick(state, env, index, stroke, way);
        } else if gap <= control
            && self.stoppage.is_none()
            && env.has_passed(player.touched_at, TOUCH_SECONDS)
        {
            let way = player.wish.normalize_or_zero();
            self.ball.flight.velocity = way * (body.velocity.dot(way).max(0.0) * TOUCH.0 + TOUCH.1);
            self.players[index].touched_at = env.tick;
            if way != Vec3::ZERO {
                self.sound(state, env, id);
            }
        }
        Some(())
    }

    /// A pass is for the teammate closest to `way`, and a shot for the part of the goal closest to it.
    pub(super) fn kick(
        &mut self,
        state: &mut State,
        env: Env,
        index: usize,
        stroke: Stroke,
        way: Vec3,
    ) -> Option<()> {
        let pitch = tuning::of(env);
        let gravity = env.rules.tuning.physics.gravity;
        let id = self.players[index].id;
        let side = self.players[index].side;
        let team = pitch.team(side);
        let here = flat(state.bodies.get(id)?.position);
        let goal = goal_of(env, self.way(side));
        let is_a_throw = self.stoppage.take().is_some_and(|it| it.restart == Restart::ThrowIn);
        let (stroke, from) = if is_a_throw {
            (Stroke::Loft, self.ball.flight.position.with_y(2.0))
        } else {
            (stroke, self.ball.flight.position)
        };
        let mates = self
            .players
            .iter()
            .filter(|it| it.side == side && it.id != id)
            .filter_map(|it| state.bodies.get(it.id));
        let receiver = mates.min_by_key(|it| {
            (degrees_between(way, flat(it.position) - here) + it.position.distance(here) * 0.15).to_bits()
        });
        let [stray, lift] = [(); 2].map(|()| self.players[index].random.random_range(-1.0..1.0_f32));
        let lob = |to: Vec3, seconds: f32| (to - from) / seconds + Vec3::Y * gravity * seconds / 2.0;
        let (velocity, error) = match (stroke, receiver) {
            (Stroke::Pass | Stroke::Loft, Some(receiver)) => {
                let speed = |to: Vec3| {
                    (team.pass_speed * team.pass_speed + 2.0 * pitch.ball.friction * flat(to - from).length())
                        .sqrt()
                };
                let time = |to: Vec3| match stroke {
                    Stroke::Pass => (speed(to) - team.pass_speed) / pitch.ball.friction,
                    _ => 0.55 + flat(to - from).length() / 26.0,
                };
                let inside = Vec3::new(pitch.length / 2.0 - 1.0, 1.0, pitch.width / 2.0 - 1.0);
                let to = flat(receiver.position + receiver.velocity * time(receiver.position) * team.lead)
                    .clamp(-inside, inside);
                self.ball.pass = Some((
                    Touch { player: receiver.id, side, tick: env.tick },
                    env.tick + ticks(time(to) + PASS_GRACE),
                ));
                self.tallies[side].passes += 1;
                (
                    if stroke == Stroke::Pass {
                        flat(to - from).normalize_or_zero() * speed(to)
                    } else {
                        lob(to + Vec3::Y * 0.5, time(to))
                    },
                    team.pass_error,
                )
            }
            _ => {
                let inside = pitch.goal_width / 2.0 - pitch.ball.radius * 2.5;
                let across = if way.x * goal.x > 0.0 {
                    here.z + way.z * (goal.x - here.x) / way.x
                } else {
                    way.z * inside
                };
                let to = goal
                    .with_z(across.clamp(-inside.abs(), inside.abs()))
                    .with_y(pitch.goal_height * (0.55 + lift * 0.45));
                self.ball.is_a_shot = true;
                self.tallies[side].shots += 1;
                (lob(to, (to.distance(from) / team.shot_speed).max(DT * 4.0)), team.shot_error)
            }
        };
        self.ball.flight = Flight {
            position: from,
            velocity: Quat::from_rotation_y((stray * error).to_radians()) * velocity,
        };
        self.ball.last_touch = Some(Touch { player: id, side, tick: env.tick });
        let receiver = self.ball.pass.map(|it| it.0.player);
        tracing::debug!(
            tick = env.tick,
            agent = id.0,
            "plays a {stroke:?} from {from:.1} at {velocity:.1}, for {receiver:?}"
        );
        let choice = self.players[index].kick_choice.clone().filter(|it| !env.has_passed(it.tick, 1.0));
        let is_human = id == state.player() && state.player_seat().bot.is_none();
        self.players[index].last_kick =
            Some(Kick { tick: env.tick, stroke, receiver, choice: choice.filter(|_| !is_human) });
        self.players[index].kick = None;
        self.ball.hand_to(None);
        self.sound(state, env, id);
        Some(())
    }

    fn contest(&mut self, state: &mut State, env: Env, index: usize) -> Option<()> {
        let player = &self.players[index];
        let pitch = tuning::of(env);
        let Flight { position, velocity } = self.ball.flight;
        let body = state.bodies.get(player.id)?;
        let team = pitch.team(player.side);
        let id = player.id;
        let side = player.side;
        (env.has_passed(player.stumbled.0, player.stumbled.1) && !body.is_helpless()).then_some(())?;
        let has_hands =
            player.is_keeper && flat(position).distance(goal_of(env, -self.way(side))) < pitch.area;
        // The closest that it came on this tick, since a shot moves farther than a player reaches.
        let gap = distance_to_line(body.position, position, position - velocity * DT);
        let is_in_reach = gap <= if has_hands { team.keeper_reach } else { team.control }
            && position.y < HEIGHTS[usize::from(has_hands)];

        if let Some(handler) = self.ball.handler {
            let holder = self
                .players
                .iter()
                .position(|it| it.id == handler.player)
                .filter(|_| handler.side != side)?;
            let carrier = state.bodies.get(handler.player)?;
            let is_guarded = !env.has_passed(handler.tick, SETTLING_SECONDS)
                || self.players[holder].is_keeper
                    && flat(position).distance(goal_of(env, self.way(side))) < pitch.area;
            let is_heavy =
                flat(carrier.position - position).length() > pitch.team(handler.side).control * REACHES.1;
            (!is_guarded
                && (is_heavy && is_in_reach
                    || (player.is_tackling || has_hands) && gap <= team.tackle_reach))
                .then_some(())?;
            let odds = team.tackle_odds
                * (0.75
                    + 0.25
                        * carrier.heading().dot(flat(body.position - carrier.position).normalize_or_zero()));
            let wins = is_heavy || self.players[index].random.random::<f32>() < odds;
            let loser = if wins { holder } else { index };
            self.players[loser].stumbled = (env.tick, pitch.team(self.players[loser].side).stumble);
            self.tallies[side].tackles += u32::from(wins);
            if wins {
                self.take(env, index);
            }
            self.sound(state, env, id);
            return Some(());
        }
        let has_just_played = self
            .ball
            .last_touch
            .is_some_and(|it| it.player == id && !env.has_passed(it.tick, FOLLOW_THROUGH));
        // Until it has reacted to an opponent's kick, only a ball that is struck at its legs is stopped.
        let is_surprised =
            self.ball.last_touch.is_some_and(|it| it.side != side && !env.has_passed(it.tick, team.reaction));
        let is_struck = gap < LEGS && velocity.dot(flat(body.position - position)) > 0.0;
        (is_in_reach && !has_just_played && (is_struck || !is_surprised)).then_some(())?;
        let is_meant = self.ball.pass.is_some_and(|(receiver, _)| receiver.player == id);
        if is_meant || !is_surprised && velocity.length() < team.trap * if has_hands { 1.3 } else { 1.0 } {
            self.take(env, index);
        } else {
            let turn = self.players[index].random.random_range(1.0..2.6_f32)
                * (position.z - body.position.z).signum()
                * -velocity.x.signum();
            self.ball.flight.velocity = Quat::from_rotation_y(turn) * velocity * GLANCE + Vec3::Y * 2.0;
            self.ball.last_touch = Some(Touch { player: id, side, tick: env.tick });
            self.let_go();
        }
        self.sound(state, env, id);
        Some(())
    }

    pub(super) fn play_the_ball(&mut self, state: &mut State, env: Env) {
        match self.ball.handler.map(|handler| self.players.iter().position(|it| it.id == handler.player)) {
            Some(Some(index)) => _ = self.dribble(state, env, index),
            Some(None) => self.let_go(),
            None if self.ball.pass.is_some_and(|(_, due)| env.tick > due) => self.let_go(),
            None => {
                let kicker = tuning::of(env).team(self.ball.last_touch.map_or(0, |touch| touch.side));
                self.ball.is_a_shot &= self.ball.flight.velocity.length() > kicker.pass_speed;
            }
        }
        // The closest first, so that neither side is favoured by its place in the list.
        let gap = |index: &usize| {
            state
                .bodies
                .get(self.players[*index].id)
                .map(|body| body.position.distance(self.ball.flight.position).to_bits())
        };
        let mut order = Vec::from_iter((0..self.players.len()).filter(|_| self.stoppage.is_none()));
        order.sort_by_cached_key(gap);
        order.into_iter().take(4).find_map(|index| self.contest(state, env, index));
    }
}
