//! Street lamps that swing, that sway when they are hit, and that turn on whoever their heads touch.

use super::Run;
use super::tuning::{self, Lamp};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2, vec3};
use rookery_sim::body::Body;
use rookery_sim::math::Heading;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{DT, EventKind, seconds};
use rookery_space::{Buckets, Cuboid, approach};
use std::f32::consts::TAU;

/// It stares for this long, and meanwhile knocks nobody else.
pub const GLARE_SECONDS: f32 = 1.0;
pub const POST_WIDTH: f32 = 0.4;
/// A post goes this far below its lamp's ground, which may be a bridge.
pub const POST_DEPTH: f32 = 9.0;
/// Of a head, in tonnes.
const MASS: f32 = 1.0;
/// The speed that a shot gives a head.
const SHOT_KICK: f32 = 1.5;
/// The share of a sway's speed that is lost in a second.
const DAMPING: f32 = 0.7;
const FASTEST_KICK: f32 = 12.0;
/// In radians. A sway that is smaller than this has ended.
const STILL: f32 = 0.002;
/// It takes no second blow from a body for this long.
const REBOUND_SECONDS: f32 = 0.5;
const CELL: f32 = 32.0;

#[derive(Clone, Copy)]
pub struct Glare {
    pub tick: u64,
    pub look: Heading,
}

/// What blows have added to a lamp's swing: radians across the street, and along it.
#[derive(Clone, Copy, Default)]
pub struct Sway {
    pub angle: Vec2,
    rate: Vec2,
    struck_at: Option<u64>,
}

fn axes(lamp: &Lamp) -> [Vec3; 2] {
    let heading = Heading { yaw: lamp.yaw, pitch: 0.0 };
    [heading.right(), heading.forward()]
}

pub fn post(lamp: &Lamp) -> Cuboid {
    let centre = lamp.at + axes(lamp)[0] * lamp.post + Vec3::Y * (lamp.height - POST_DEPTH) / 2.0;
    Cuboid::upright(centre, vec3(POST_WIDTH, lamp.height + POST_DEPTH, POST_WIDTH))
}

/// Where its head is, so far through its swing from -1 to 1, and this much further.
pub fn head_at(lamp: &Lamp, share: f32, sway: Vec2) -> Vec3 {
    let [right, forward] = axes(lamp);
    let (across, down) = libm::sincosf((lamp.swing * share).to_radians() + sway.x);
    let (along, level) = libm::sincosf(sway.y);
    lamp.at
        + Vec3::Y * lamp.height
        + ((right * across - Vec3::Y * down) * level + forward * along) * lamp.length
}

/// Where its head was a tick ago, and where it is.
pub(super) fn head(env: Env, run: &Run, name: &str, lamp: &Lamp) -> [Vec3; 2] {
    let sway = run.sways.get(name).copied().unwrap_or_default();
    [DT, 0.0].map(|ago| {
        let share = libm::sinf(((seconds(env.tick) - ago) / lamp.period + lamp.phase) * TAU);
        head_at(lamp, share, sway.angle - sway.rate * ago)
    })
}

/// Pitch is from the horizon. Straight up or down it keeps its own yaw, and at no distance it looks back down the street.
pub fn look_at(offset: Vec3, yaw: f32) -> Heading {
    let back = rookery_sim::math::wrap(yaw + 180.0);
    match offset.with_y(0.0).length() > 1e-5 {
        true => Heading::of(offset),
        false => {
            Heading { yaw: back, pitch: if offset.y == 0.0 { 0.0 } else { 90.0_f32.copysign(offset.y) } }
        }
    }
}

impl Sway {
    /// One tick of a pendulum with the lamp's own period. False once it has died away.
    fn step(&mut self, lamp: &Lamp) -> bool {
        let pace = TAU / lamp.period;
        self.rate -= (self.angle * pace * pace + self.rate * DAMPING) * DT;
        self.angle += self.rate * DT;
        self.angle.length() + self.rate.length() / pace > STILL
    }

    fn kick(&mut self, lamp: &Lamp, velocity: Vec3) {
        let [right, forward] = axes(lamp);
        let rate = self.rate + vec2(velocity.dot(right), velocity.dot(forward)) / lamp.length;
        // No blow takes it more than a radian out of its way.
        self.rate = rate.clamp_length_max((FASTEST_KICK / lamp.length).min(TAU / lamp.period));
    }
}

pub(super) fn swing(state: &mut State, env: Env, run: &mut Run) {
    let lamps = &tuning::of(env).lamps;
    if lamps.is_empty() {
        return;
    }
    run.sways.retain(|name, sway| lamps.get(name).is_some_and(|lamp| sway.step(lamp)));
    let heads = Vec::from_iter(lamps.iter().map(|(name, lamp)| head(env, run, name, lamp)));
    let buckets = Buckets::new(CELL, heads.iter().map(|[_, now]| now.xz()));
    let widest =
        lamps.values().zip(&heads).map(|(it, [from, to])| it.radius + from.distance(*to)).fold(0.0, f32::max);

    let mut touches = Vec::new();
    for body in state.bodies.values() {
        buckets.visit(body.position.xz(), widest + body.extent() + body.velocity.length() * DT, |index| {
            let [from, to] = heads[index];
            let touch = body.touched_in_the_open(
                env.geometry,
                (from, (to - from) / DT),
                lamps[index].radius,
                DT,
                0.0,
            );
            touches.extend(touch.map(|_| (index, body.clone())));
        });
    }
    for (index, body) in touches {
        meet(state, env, run, index, heads[index], &body);
    }
    for (from, velocity) in state.projectiles.positions.iter().zip(&state.projectiles.velocities) {
        buckets.visit(from.xz(), widest + velocity.length() * DT, |index| {
            let Some((name, lamp)) = lamps.get_index(index) else { return };
            if approach(*from - heads[index][1], *velocity, lamp.radius)
                .is_some_and(|time| 0.0 < time && time <= DT)
            {
                run.sways.entry(name.clone()).or_default().kick(lamp, velocity.normalize() * SHOT_KICK);
            }
        });
    }
}

fn meet(state: &mut State, env: Env, run: &mut Run, index: usize, [from, to]: [Vec3; 2], body: &Body) {
    let Some((name, lamp)) = tuning::of(env).lamps.get_index(index) else { return };
    let sway = run.sways.entry(name.clone()).or_default();
    if sway.struck_at.is_none_or(|tick| env.has_passed(tick, REBOUND_SECONDS)) {
        sway.struck_at = Some(env.tick);
        sway.kick(lamp, (body.velocity - (to - from) / DT) * body.mass / (body.mass + MASS));
    }
    let is_ready = run.glares.get(name).is_none_or(|glare| env.has_passed(glare.tick, GLARE_SECONDS));
    if is_ready && state.is_our_pawn(body.id) {
        let look = look_at(body.position - to, lamp.yaw);
        tracing::info!(tick = env.tick, agent = body.id.0, "was knocked by {name}");
        run.glares.insert(name.clone(), Glare { tick: env.tick, look });
        state.events.push(env.tick, EventKind::Thud { damage: 100.0 }, to, super::DANGER);
        run.hurt(state, env, (name, body.id), body.id, lamp.damage, look.forward() * lamp.knock);
    }
}
