//! The ball: how it moves, where it will be, and whom it tells when it changes hands.

use super::tuning;
use glam::{Vec3, Vec3Swizzles, vec2};
use rookery_sim::rules::Env;
use rookery_sim::{DT, Id};

/// A fall slower than this does not bounce.
const DEAD_BOUNCE: f32 = 1.5;
const MOST_BOUNCES: u32 = 32;
const POST_RADIUS: f32 = 0.08;
const NET_DEPTH: f32 = 1.6;

#[derive(Clone, Copy, Default)]
pub struct Flight {
    pub position: Vec3,
    pub velocity: Vec3,
}

#[derive(Clone, Default)]
pub struct Ball {
    pub flight: Flight,
    pub handler: Option<Touch>,
    pub last_touch: Option<Touch>,
    /// A pass that is on its way, and when it should have arrived.
    pub pass: Option<(Touch, u64)>,
    pub is_a_shot: bool,
    /// Since the coordinators last listened.
    pub announcements: Vec<Handover>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Touch {
    pub player: Id,
    pub side: usize,
    pub tick: u64,
}

#[derive(Clone, Copy)]
pub struct Handover {
    /// The side of its new handler.
    pub to: Option<usize>,
    /// With no handler, the side whose pass it is.
    pub pass_by: Option<usize>,
}

impl Flight {
    /// ut + ½at², afresh from each bounce, and no further than where a rolling ball stops.
    pub fn after(mut self, env: Env, mut seconds: f32) -> Self {
        let ball = &tuning::of(env).ball;
        let gravity = env.rules.tuning.physics.gravity;
        for _ in 0..MOST_BOUNCES {
            let height = (self.position.y - ball.radius).max(0.0);
            let rise = self.velocity.y;
            if height < 1e-4 && rise <= 0.0 && rise > -DEAD_BOUNCE {
                break;
            }
            let landing = (rise + (rise * rise + 2.0 * gravity * height).sqrt()) / gravity;
            let time = landing.min(seconds);
            self.position += self.velocity * time - Vec3::Y * gravity * time * time / 2.0;
            self.velocity.y -= gravity * time;
            if landing > seconds {
                return self;
            }
            let rebound = if -self.velocity.y > DEAD_BOUNCE { -self.velocity.y * ball.bounce } else { 0.0 };
            self.position.y = ball.radius;
            self.velocity = (self.velocity * if rebound > 0.0 { ball.skid } else { 1.0 }).with_y(rebound);
            seconds -= time;
        }
        let way = self.velocity.with_y(0.0).normalize_or_zero();
        let speed = self.velocity.with_y(0.0).length();
        let time = seconds.min(speed / ball.friction);
        let position = self.position + way * (speed * time - ball.friction * time * time / 2.0);
        Self {
            position: position.with_y(ball.radius),
            velocity: way * (speed - ball.friction * time).max(0.0),
        }
    }
}

impl Ball {
    pub fn hand_to(&mut self, handler: Option<Touch>) {
        self.handler = handler;
        self.last_touch = handler.or(self.last_touch);
        self.announcements.push(Handover {
            to: handler.map(|it| it.side),
            pass_by: self.pass.map(|(receiver, _)| receiver.side),
        });
    }

    pub fn ahead(&self, env: Env, seconds: f32) -> Vec3 {
        self.flight.after(env, seconds).position
    }

    /// One tick. True if it has struck the frame of a goal.
    pub fn fly(&mut self, env: Env) -> bool {
        let pitch = tuning::of(env);
        let from = self.flight.position;
        self.flight = self.flight.after(env, DT);
        let Flight { position, velocity } = &mut self.flight;
        let line = pitch.length / 2.0;
        let post = pitch.goal_width / 2.0;
        let is_in_the_net = from.x.abs() > line && from.z.abs() < post && from.y < pitch.goal_height;
        let room = if is_in_the_net {
            Vec3::new(line + NET_DEPTH, pitch.goal_height, post) - pitch.ball.radius
        } else {
            Vec3::new(line + 4.0, f32::MAX, pitch.width / 2.0 + 3.0)
        };
        let within = position.clamp(-room, room);
        *velocity = if within == *position {
            *velocity
        } else {
            Vec3::select(within.cmpeq(*position), *velocity * 0.3, *velocity * -0.1)
        };
        *position = within;

        let is_crossing = from.x.abs() < line && position.x.abs() >= line;
        let at = from.lerp(*position, (line - from.x.abs()) / (position.x.abs() - from.x.abs()).max(1e-6));
        let out = vec2(at.z.abs() - post, at.y - pitch.goal_height);
        let hits = is_crossing
            && (out.max(glam::Vec2::ZERO).length() + out.max_element().min(0.0)).abs()
                < pitch.ball.radius + POST_RADIUS;
        if hits {
            *position = from;
            *velocity = Vec3::new(
                -velocity.x,
                velocity.y,
                velocity.z + out.x.clamp(-0.2, 0.2) * at.z.signum() * velocity.xz().length() * 2.0,
            ) * pitch.ball.bounce;
        }
        hits
    }
}
