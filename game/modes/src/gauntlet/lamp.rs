//! Street lamps that swing, and that turn on whoever their heads touch.

use super::Run;
use super::tuning::{self, Lamp};
use glam::Vec3;
use rookery_sim::math::Heading;
use rookery_sim::rules::Env;
use rookery_sim::world::State;
use rookery_sim::{EventKind, seconds};

/// It stares for this long, and meanwhile knocks nobody else.
pub const GLARE_SECONDS: f32 = 1.0;

#[derive(Clone, Copy)]
pub struct Glare {
    pub tick: u64,
    pub look: Heading,
}

/// Where its head is, so far through its swing from -1 to 1.
pub fn head_at(lamp: &Lamp, share: f32) -> Vec3 {
    let (sin, cos) = libm::sincosf((lamp.swing * share).to_radians());
    lamp.at
        + Vec3::Y * (lamp.height - lamp.length * cos)
        + Heading { yaw: lamp.yaw, pitch: 0.0 }.right() * lamp.length * sin
}

pub fn head(lamp: &Lamp, time: f32) -> Vec3 {
    head_at(lamp, libm::sinf((time / lamp.period + lamp.phase) * std::f32::consts::TAU))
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

pub(super) fn swing(state: &mut State, env: Env, run: &mut Run) {
    for (name, lamp) in &tuning::of(env).lamps {
        let [from, to] = [env.tick.saturating_sub(1), env.tick].map(|tick| head(lamp, seconds(tick)));
        let is_touched = |body: &&rookery_sim::body::Body| {
            body.touched_in_the_open(
                env.geometry,
                (from, (to - from) / rookery_sim::DT),
                lamp.radius,
                rookery_sim::DT,
                0.0,
            )
            .is_some()
        };
        let is_ready = run.glares.get(name).is_none_or(|glare| env.has_passed(glare.tick, GLARE_SECONDS));
        let Some((id, at)) =
            state.player_bodies().filter(|_| is_ready).find(is_touched).map(|body| (body.id, body.position))
        else {
            continue;
        };
        let look = look_at(at - to, lamp.yaw);
        tracing::info!(tick = env.tick, agent = id.0, "was knocked by {name}");
        run.glares.insert(name.clone(), Glare { tick: env.tick, look });
        state.events.push(env.tick, EventKind::Thud { damage: 100.0 }, to, super::DANGER);
        run.hurt(state, env, (name, id), id, lamp.damage, look.forward() * lamp.knock);
    }
}
