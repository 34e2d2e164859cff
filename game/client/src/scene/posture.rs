//! How each body carries itself: springs that give it weight, and feet that stay where they were put.
//! None of it reaches the simulation.

use super::models;
use crate::camera::{Viewpoint, rotation};
use crate::live::{Live, Player};
use bevy::prelude::*;
use rookery_content::tuning::{Gait, Model};
use rookery_sim::math::{Heading, wrap};
use rookery_sim::view::{Bearing, BodyView};
use rookery_sim::{EventKind, Id};
use std::collections::BTreeMap;

/// Radians of bank for each metre a second of sideways speed, and for each degree a second of turn.
const BANK: Vec2 = Vec2::new(0.022, 0.004);
const MOST_BANK: f32 = 0.85;
const RECOIL_SECONDS: f32 = 0.22;
const ROLL_SECONDS: f32 = 0.4;
const BLADE_SPIN: f32 = 9.0;
/// After a longer jump in time, a body starts afresh from rest.
const LONGEST_STEP: f32 = 0.3;
const STRIDE_RADIANS: f32 = 1.1;
/// Radians that a helicopter dips its nose for each metre a second.
const NOSE_DIP: f32 = 0.011;

/// In a body's radii. Further off, its joints are too small to see move.
const JOINTED_WITHIN: f32 = 110.0;
/// Joints are built anew for each frame, so in a crowd only those that look largest have them.
const MOST_JOINTED: usize = 96;

const STEP_SECONDS: f32 = 0.16;
/// Right and back of the body. Opposite corners are next to each other, and step together.
pub const CORNERS: [Vec2; 4] = [vec2(-1.0, -0.8), vec2(1.0, 0.8), vec2(1.0, -0.8), vec2(-1.0, 0.8)];

#[derive(Resource, Default)]
pub struct Postures {
    pub of: BTreeMap<Id, Posture>,
    /// Play's time, or real time while the ship is on show.
    pub clock: f32,
}

#[derive(Clone, Copy, Default)]
pub struct Spring {
    pub value: Vec3,
    speed: Vec3,
}

impl Spring {
    /// Below a `damping` of 1 it overshoots.
    fn follow(&mut self, target: Vec3, stiffness: f32, damping: f32, seconds: f32) {
        let steps = (seconds * 120.0).ceil();
        for _ in 0..steps as u32 {
            let pull = (target - self.value) * stiffness * stiffness - self.speed * 2.0 * damping * stiffness;
            self.speed += pull * seconds / steps;
            self.value += self.speed * seconds / steps;
        }
    }
}

#[derive(Clone, Copy, Default)]
pub struct Foot {
    pub at: Vec3,
    /// Where its step began, and how far through it is.
    step: Option<(Vec3, f32)>,
}

#[derive(Clone, Default)]
pub struct Posture {
    pub pose: Transform,
    /// Otherwise it is drawn whole, at rest.
    pub is_jointed: bool,
    /// Pitch, yaw and roll, on top of the heading.
    lean: Spring,
    /// It trails the lean, and so bends what is loose.
    sway: Spring,
    /// The way that the engines push, right, up and back. It is 1 long at full thrust.
    pub thrust: Spring,
    /// Where the guns point, likewise.
    pub gaze: Spring,
    /// From 1 as it fires to 0.
    pub recoil: f32,
    /// How far a warning has come.
    pub menace: f32,
    pub feet: [Foot; 4],
    /// How far it has come, in its radii.
    pub walked: f32,
    /// A person's, eased.
    pub bearing: Bearing,
    velocity: Vec3,
    yaw: f32,
}

impl Posture {
    /// Radians by which a loose part on the right lags upwards. `side` is -1 for the left.
    pub fn flex(&self, side: f32) -> f32 {
        let lag = self.sway.value - self.lean.value;
        (lag.z * side * 1.3 - self.thrust.value.y * 0.25 + lag.x).clamp(-0.6, 0.6)
    }

    /// Radians by which a person's right leg is forward. A kick swings it right through.
    pub fn swing(&self) -> f32 {
        ((self.walked * STRIDE_RADIANS).sin() * (self.velocity.length() * 0.3).min(0.95))
            .lerp(0.25, self.bearing.sliding)
            .lerp(1.0, self.bearing.airborne)
            .lerp(1.6, self.recoil)
    }

    fn ease_bearing(&mut self, to: Bearing, share: f32) {
        let from = self.bearing;
        self.bearing = Bearing {
            sliding: from.sliding.lerp(to.sliding, share),
            airborne: from.airborne.lerp(to.airborne, share),
            stumbling: from.stumbling.lerp(to.stumbling, share),
            climbing: from.climbing.lerp(to.climbing, share),
            gun: from.gun.lerp(to.gun, share),
            pitch: from.pitch.lerp(to.pitch, share),
            reloading: from.reloading.lerp(to.reloading, share),
        };
    }

    /// With no `seconds` since it was last placed, it is at rest.
    fn follow(&mut self, body: &BodyView, aim: Vec3, seconds: Option<f32>) {
        let heading = Heading::of(body.facing);
        let to_local = rotation(heading).inverse();
        let velocity = std::mem::replace(&mut self.velocity, body.velocity);
        let yaw = std::mem::replace(&mut self.yaw, heading.yaw);
        let rate = seconds.filter(|seconds| *seconds > 0.0).map_or(0.0, f32::recip);
        let speed = to_local * body.velocity;
        let push = to_local * (body.velocity - velocity) * rate;
        let bank = (vec2(-speed.x, wrap(heading.yaw - yaw) * rate).dot(BANK)).clamp(-MOST_BANK, MOST_BANK);
        self.walked += seconds.unwrap_or(0.0) * body.velocity.length() / body.radius;
        if body.look.model == Model::Person {
            self.ease_bearing(body.bearing(), seconds.map_or(1.0, |seconds| (seconds * 14.0).min(1.0)));
        }
        let lean = match body.gait {
            _ if models::is_posed(body) => Vec3::X * self.bearing.stumbling * -0.5,
            _ if body.look.model == Model::Person => {
                Vec3::X * ((speed.z * 0.035).max(-0.3) - self.bearing.stumbling * 0.5)
            }
            _ if matches!(body.look.model, Model::Helicopter | Model::Transport) => vec3(
                (speed.z * NOSE_DIP + push.z * 0.004 - heading.pitch.to_radians() * 0.6).clamp(-0.7, 0.7),
                0.0,
                bank * 0.7,
            ),
            _ if body.is_bystander && !body.is_enemy => Vec3::ZERO,
            Gait::Drive => vec3(-push.z, 0.0, push.x).clamp_length_max(12.0) * 0.006,
            Gait::Fly => vec3((speed.y * 0.012 + push.z * 0.003).clamp(-0.4, 0.4), 0.0, bank),
            Gait::Walk => vec3(push.z, 0.0, -push.x).clamp_length_max(12.0) * 0.012,
            Gait::Hang | Gait::Mount => Vec3::ZERO,
        };
        let thrust = (speed / 22.0 + push / 60.0).clamp_length_max(2.2);
        let gaze = to_local * aim;
        let Some(seconds) = seconds else {
            [self.lean, self.sway, self.thrust, self.gaze] =
                [lean, lean, thrust, gaze].map(|value| Spring { value, speed: Vec3::ZERO });
            return;
        };
        self.lean.follow(lean, 11.0, 0.75, seconds);
        self.sway.follow(self.lean.value, 15.0, 0.35, seconds);
        self.thrust.follow(thrust, 14.0, 0.9, seconds);
        self.gaze.follow(gaze, 18.0, 0.8, seconds);
    }

    /// `ground` gives the footing under a point.
    fn walk(&mut self, body: &BodyView, seconds: Option<f32>, ground: impl Fn(Vec3) -> Vec3) {
        let turn = rotation(Heading::of(body.facing));
        let speed = body.velocity.with_y(0.0);
        let stride = (body.radius * 0.45).max(speed.length() * STEP_SECONDS);
        for (index, corner) in CORNERS.into_iter().enumerate() {
            let home =
                body.position + body.support + turn * vec3(corner.x, 0.0, corner.y) * body.radius * 1.35;
            let others_are_down =
                self.feet[(index / 2 * 2 + 2) % 4..][..2].iter().all(|foot| foot.step.is_none());
            let foot = &mut self.feet[index];
            let strain = (foot.at - home).with_y(0.0).length() / stride;
            match (seconds.filter(|_| strain < 5.0), foot.step) {
                (None, _) => *foot = Foot { at: ground(home), step: None },
                (Some(seconds), Some((from, done))) => {
                    let done = (done + seconds / STEP_SECONDS).min(1.0);
                    let to = ground(home + speed.normalize_or_zero() * stride * 0.7);
                    let lift = Vec3::Y * body.radius * 1.6 * done * (1.0 - done);
                    *foot =
                        Foot { at: from.lerp(to, done) + lift, step: (done < 1.0).then_some((from, done)) };
                }
                (Some(_), None) => foot.step = (strain > 1.0 && others_are_down).then_some((foot.at, 0.0)),
            }
        }
    }
}

/// In its own radii. The player's side counts as close by.
fn remoteness(body: &BodyView, eye: Vec3) -> f32 {
    let size = body.radius.max(if body.look.model == Model::Person { 0.8 } else { 0.0 });
    if body.is_enemy || body.is_bystander { body.position.distance(eye) / size } else { 0.0 }
}

fn jointed_within(bodies: &[BodyView], eye: Vec3) -> f32 {
    let jointable = bodies.iter().filter(|body| !super::rubble::is_a_box(body));
    let mut all = Vec::from_iter(jointable.map(|body| remoteness(body, eye)));
    match all.len() > MOST_JOINTED {
        true => all.select_nth_unstable_by(MOST_JOINTED, f32::total_cmp).1.min(JOINTED_WITHIN),
        false => JOINTED_WITHIN,
    }
}

pub fn animate(
    (live, player, time): (Res<Live>, Res<Player>, Res<Time<Real>>),
    viewpoint: Viewpoint,
    mut postures: ResMut<Postures>,
) {
    let eye = viewpoint.lens().position;
    let jointed_within = jointed_within(&live.bodies, eye);
    let now = if player.showroom().is_some() { time.elapsed_secs() } else { live.now() };
    // The drawn moment can slip back by part of a tick.
    let passed = Some(now - std::mem::replace(&mut postures.clock, now))
        .filter(|it| (-rookery_sim::DT..LONGEST_STEP).contains(it));
    postures.of.retain(|id, _| live.body(*id).is_some());
    let mut fired = BTreeMap::new();
    let mut dodged = BTreeMap::new();
    for (event, age) in live.echoes() {
        match event.kind {
            EventKind::Dodge(by) if live.is_on_foot() && by == live.hud().ship => None,
            EventKind::Fire { by, is_heavy, .. } => {
                fired.insert(by, (1.0 - age / RECOIL_SECONDS).max(0.0) * if is_heavy { 1.0 } else { 0.45 })
            }
            EventKind::Kick { by, speed } => {
                fired.insert(by, (1.0 - age / RECOIL_SECONDS / 1.5).max(0.0) * (speed / 18.0).min(1.0))
            }
            EventKind::Dodge(id) => dodged.insert(id, (age / ROLL_SECONDS).min(1.0)),
            _ => None,
        };
    }
    for body in &live.bodies {
        let seconds = passed.filter(|_| postures.of.contains_key(&body.id)).map(|seconds| seconds.max(0.0));
        let posture = postures.of.entry(body.id).or_default();
        posture.is_jointed = remoteness(body, eye) < jointed_within;
        let target = match body.id == live.hud().ship {
            true => live
                .hud()
                .guide
                .beam
                .or(live.hud().weapon.lock.map(|lock| lock.lead))
                .or(Some(body.position + player.aim.forward())),
            false => body.warning.and_then(|warning| warning.aim),
        };
        posture.follow(
            body,
            target.map_or(body.facing, |at| (at - body.position).normalize_or(body.facing)),
            seconds,
        );
        posture.recoil = fired.get(&body.id).copied().unwrap_or(0.0);
        posture.menace = body.warning.map_or(0.0, |warning| warning.progress);
        if posture.is_jointed && body.gait == Gait::Walk && !models::is_whole(body.look.model) {
            posture.walk(body, seconds, |at| {
                let above = at + Vec3::Y * body.radius;
                live.geometry
                    .ray(above, Vec3::NEG_Y, body.radius * 2.0)
                    .map_or(at, |depth| above - Vec3::Y * depth)
            });
        }

        let Vec3 { x: pitch, z: bank, .. } = posture.lean.value;
        let roll = dodged
            .get(&body.id)
            .map_or(0.0, |done| (1.0 - (1.0 - done).powi(2)) * std::f32::consts::TAU * bank.signum());
        let spin = if body.look.model == Model::Blade { now * BLADE_SPIN } else { bank + roll };
        let is_planted = body.is_bystander || body.look.model == Model::Radar;
        let bob = if matches!(body.gait, Gait::Fly | Gait::Hang) && !is_planted {
            (now * 1.9 + body.id.0 as f32).sin() * 0.05
        } else {
            0.0
        };
        let size = body
            .height
            .filter(|_| models::is_posed(body))
            .map_or(body.radius, |height| height / super::people::PLAIN_HEIGHT);
        posture.pose = Transform {
            translation: body.position + (Vec3::Y * bob - body.facing * posture.recoil * 0.22) * body.radius,
            rotation: rotation(Heading::of(body.facing))
                * Quat::from_euler(EulerRot::XYZ, pitch + posture.recoil * 0.06, 0.0, spin),
            scale: Vec3::splat(size),
        };
        if let Some(shape) = body.cuboid() {
            posture.pose.rotation = shape.rotation;
        }
        // A slide is made on the back, feet first.
        posture.pose.rotation *= Quat::from_rotation_x((1.2 - pitch) * posture.bearing.sliding);
        posture.pose.translation += (body.facing * 1.8 + Vec3::Y * 0.3) * size * posture.bearing.sliding;
        if models::stands(body.look.model) {
            posture.pose.translation += if body.is_adrift && body.bulk.is_none() {
                Vec3::NEG_Y * body.radius * 0.6
            } else {
                body.support
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rookery_content::{Bundle, FileKind, Source};

    fn ship() -> BodyView {
        let stack =
            rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "range", "".as_ref()).unwrap()))
                .unwrap();
        rookery_sim::World::new(stack.level().clone(), stack.tuning().clone(), 1).frame().bodies.remove(0)
    }

    #[test]
    fn in_a_crowd_only_the_closest_have_joints() {
        let first = BodyView { is_enemy: true, radius: 1.0, ..ship() };
        let crowd = Vec::from_iter(
            (0..200).rev().map(|place| BodyView { position: Vec3::X * place as f32, ..first.clone() }),
        );
        assert_eq!(jointed_within(&crowd, Vec3::ZERO), MOST_JOINTED as f32);
        assert_eq!(jointed_within(&crowd[..20], Vec3::ZERO), JOINTED_WITHIN);
    }

    #[test]
    fn a_walking_body_always_has_feet_that_do_not_slide_and_leaves_none_behind() {
        let mut body = BodyView { velocity: Vec3::NEG_Z * 5.0, radius: 1.5, ..ship() };
        let mut posture = Posture::default();
        posture.walk(&body, None, |at| at);
        for _ in 0..240 {
            let before = posture.feet;
            body.position += body.velocity / 60.0;
            posture.walk(&body, Some(1.0 / 60.0), |at| at);
            assert!(before.iter().zip(&posture.feet).filter(|(old, new)| old.at == new.at).count() >= 2);
            assert!(posture.feet.iter().all(|foot| foot.at.distance(body.position) < body.radius * 3.0));
        }
    }

    #[test]
    fn a_ship_banks_into_a_slide_and_its_wings_lag_and_then_settle() {
        let mut body = ship();
        let mut posture = Posture::default();
        posture.follow(&body, body.facing, None);
        body.velocity = Vec3::X * 20.0;
        for _ in 0..6 {
            posture.follow(&body, body.facing, Some(1.0 / 60.0));
        }
        assert!(posture.lean.value.z < -0.05 && posture.flex(1.0) > 0.05 && posture.thrust.value.x > 0.2);
        for _ in 0..10 {
            posture.follow(&body, body.facing, Some(0.25));
        }
        assert!((posture.lean.value.z + 0.44).abs() < 0.01 && posture.flex(1.0).abs() < 0.01);
    }
}
