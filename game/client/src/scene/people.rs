//! A person with a height, posed from what the body is doing. The rifle's line tells of aim, and its tilt of a reload.

use super::colour;
use super::models::{DARK_METAL, PALE_METAL};
use super::posture::Posture;
use super::soup::{Paint, Soup, glow, lit};
use bevy::prelude::*;
use rookery_sim::view::BodyView;
use std::f32::consts::TAU;

/// The figure is built this tall, in metres, and [`super::figures::torso`] as tall as the second.
const HEIGHT: f32 = 1.8;
pub const PLAIN_HEIGHT: f32 = 4.15;
const SKIN: Color = Color::srgb(0.93, 0.72, 0.56);
const TROUSERS: Color = Color::srgb(0.2, 0.24, 0.36);
const MAGAZINE: Color = Color::srgb(1.0, 0.85, 0.2);
const LEG_BONE: f32 = 0.45;
const ARM_BONE: f32 = 0.31;
/// The metres of one left and right step.
const STRIDE: f32 = 2.3;
const RELOAD_TURNS_A_SECOND: f32 = 1.3;

fn bone(soup: &mut Soup, from: Vec3, to: Vec3, girth: f32, paint: Paint) {
    let (along, length) = (to - from).normalize_and_length();
    soup.hinged(from.midpoint(to), Quat::from_rotation_arc(Vec3::Y, along), |soup| {
        soup.block(Vec3::ZERO, vec3(girth, length + girth * 0.5, girth), paint);
    });
}

/// Two bones from a root to an end, bent towards `pole`.
fn limb(
    soup: &mut Soup,
    [root, end]: [Vec3; 2],
    pole: Vec3,
    (length, girth): (f32, f32),
    paints: [Paint; 2],
) {
    let joint = super::figures::joint([root, end], pole, length);
    bone(soup, root, joint, girth, paints[0]);
    bone(soup, joint, end, girth * 0.85, paints[1]);
}

/// About its grip, pointing along -Z. `out` is how far its magazine has been drawn.
fn rifle(soup: &mut Soup, out: f32, menace: f32, recoil: f32) {
    soup.block(vec3(0.0, 0.03, -0.08), vec3(0.07, 0.11, 0.62), lit(DARK_METAL));
    soup.block(vec3(0.0, 0.05, -0.56), vec3(0.045, 0.045, 0.44), lit(PALE_METAL));
    let magazine = if out > 0.0 { glow(MAGAZINE) } else { lit(DARK_METAL) };
    soup.block(vec3(0.0, -0.09 - out, -0.16), vec3(0.05, 0.17, 0.08) * (1.0 + out * 2.5), magazine);
    if menace > 0.0 || recoil > 0.25 {
        soup.gem(
            vec3(0.0, 0.05, -0.82),
            0.04 + menace * 0.05 + recoil * 0.25,
            glow(if recoil > 0.25 { MAGAZINE } else { Color::WHITE }),
        );
    }
}

/// Where the grip is from the middle of the shoulders, and how the rifle is turned.
fn carry(posture: &Posture) -> (Vec3, Quat) {
    let bearing = &posture.bearing;
    let aim = Quat::from_rotation_x(bearing.pitch.to_radians());
    let raised = (aim * vec3(0.13, -0.02, -0.3 + posture.recoil * 0.1), aim);
    let lowered = (vec3(0.1, -0.3, -0.24), Quat::from_rotation_y(0.75) * Quat::from_rotation_x(-0.55));
    let tilted = (vec3(0.12, -0.1, -0.3), Quat::from_rotation_y(0.35) * Quat::from_rotation_x(1.15));
    let blend = |a: (Vec3, Quat), b: (Vec3, Quat), share: f32| (a.0.lerp(b.0, share), a.1.slerp(b.1, share));
    blend(blend(lowered, raised, (bearing.gun - 1.0).clamp(0.0, 1.0)), tilted, bearing.reloading)
}

/// In the body's own pose, whose origin is between its feet.
pub fn draw(soup: &mut Soup, body: &BodyView, posture: &Posture, now: f32, is_hit: bool) {
    let shirt = if is_hit { glow(Color::WHITE) } else { lit(colour(body.look.colour)) };
    let bearing = &posture.bearing;
    let height = body.height.unwrap_or(HEIGHT);
    let crouch = ((1.0 - body.capsule().height() / height) / (1.0 - rookery_space::CROUCH)).clamp(0.0, 1.0)
        * (1.0 - bearing.sliding);
    let (way, speed) =
        (posture.pose.rotation.inverse() * body.velocity.with_y(0.0)).with_y(0.0).normalize_and_length();
    let gait = (speed / 4.0).min(1.0) * (1.0 - bearing.sliding.max(bearing.airborne).max(bearing.climbing));
    let turns = posture.walked * body.radius * HEIGHT / height / STRIDE;
    let hips = vec3(0.0, 0.93 - crouch * 0.6 - gait * 0.06, crouch * 0.16);
    let spine = Quat::from_rotation_x(-crouch * 0.75 - gait * 0.12);
    let shoulders = hips + spine * Vec3::Y * 0.52;
    let rungs = |side: f32| (body.position.y * TAU / 0.9).sin() * side;
    soup.placed(bevy::math::Affine3A::from_scale(Vec3::splat(PLAIN_HEIGHT / HEIGHT)), |soup| {
        for side in [-1.0, 1.0] {
            let phase = Vec2::from_angle(turns * TAU) * side;
            let walking =
                way * phase.y * gait * (0.45 - crouch * 0.2) + Vec3::Y * phase.x.max(0.0) * gait * 0.22;
            let leaping = vec3(0.0, 0.25 + side * 0.12, -side * 0.3) * bearing.airborne;
            let climbing = vec3(0.0, 0.25 + rungs(side) * 0.2, -0.25) * bearing.climbing;
            let foot = vec3(side * (0.12 + crouch * 0.08), 0.07, side * crouch * 0.16)
                + walking
                + leaping
                + climbing;
            limb(
                soup,
                [hips + Vec3::X * side * 0.1, foot],
                vec3(side * 0.2, 0.3, -1.0),
                (LEG_BONE, 0.17),
                [lit(TROUSERS); 2],
            );
            soup.block(foot + vec3(0.0, -0.02, -0.06), vec3(0.14, 0.1, 0.28), lit(DARK_METAL));
        }
        soup.hinged(hips, spine, |soup| {
            soup.block(Vec3::Y * 0.3, vec3(0.44, 0.56, 0.26), shirt);
            soup.block(Vec3::Y * 0.03, vec3(0.4, 0.14, 0.27), lit(DARK_METAL));
        });
        let nod = bearing.pitch.to_radians() * 0.6 - bearing.reloading * 0.4;
        soup.hinged(shoulders + spine * Vec3::Y * 0.06, Quat::from_rotation_x(nod), |soup| {
            soup.block(Vec3::Y * 0.12, vec3(0.21, 0.22, 0.22), lit(SKIN));
            soup.block(vec3(0.0, 0.23, 0.01), vec3(0.27, 0.13, 0.29), shirt);
            soup.block(vec3(0.0, 0.14, -0.11), vec3(0.2, 0.05, 0.03), lit(DARK_METAL));
        });
        let holds_a_gun = bearing.gun > 0.5 && bearing.climbing < 0.5;
        let (grip, turn) = carry(posture);
        let out = bearing.reloading * (0.5 - (now * RELOAD_TURNS_A_SECOND * TAU).cos() * 0.5) * 0.3;
        if holds_a_gun {
            soup.hinged(shoulders + grip, turn, |soup| rifle(soup, out, posture.menace, posture.recoil));
        }
        for side in [-1.0, 1.0] {
            let swing = -way * (turns * TAU).sin() * side * gait * 0.35;
            let free = vec3(side * 0.28, -0.55 + gait * 0.15 + bearing.airborne * 0.4, 0.0) + swing;
            let on_the_gun = if side > 0.0 { vec3(0.0, -0.05, 0.03) } else { vec3(0.0, -0.04 - out, -0.2) };
            let hand = if holds_a_gun {
                grip + turn * on_the_gun
            } else {
                free.lerp(vec3(side * 0.2, 0.2 - rungs(side) * 0.2, -0.35), bearing.climbing)
            };
            limb(
                soup,
                [shoulders + vec3(side * 0.25, -0.04, 0.0), shoulders + hand],
                vec3(side, -1.0, 0.4),
                (ARM_BONE, 0.115),
                [shirt, lit(SKIN)],
            );
        }
    });
}

/// What the player sees of their own rifle in first person, from the eye.
pub fn rifle_in_hand(soup: &mut Soup, body: &BodyView, posture: &Posture) {
    let bob = Vec2::from_angle(posture.walked * body.radius * TAU / STRIDE)
        * (body.velocity.length() / 6.0).min(1.0);
    let grip = vec3(0.1 + bob.x * 0.004, -0.11 + bob.y.abs() * 0.005, -0.2 + posture.recoil * 0.04);
    // Small and close, so that it does not reach through a wall.
    soup.placed(Transform::from_translation(grip).with_scale(Vec3::splat(0.36)).compute_affine(), |soup| {
        rifle(soup, 0.0, 0.0, posture.recoil * 0.6);
        bone(soup, vec3(-0.02, -0.05, -0.28), vec3(-0.3, -0.4, 0.15), 0.1, lit(colour(body.look.colour)));
    });
}

/// On its back, with its limbs flung out.
pub fn fallen(soup: &mut Soup, prop: &rookery_sim::interact::Prop) {
    let shirt = lit(colour(prop.colour).darker(0.1));
    let pose = Transform::from_translation(prop.position - Vec3::Y * 0.12).looking_to(prop.toward, Vec3::Y);
    soup.placed(pose.with_scale(Vec3::splat(prop.radius * 2.0 / HEIGHT)).compute_affine(), |soup| {
        soup.block(vec3(0.0, 0.0, -0.3), vec3(0.44, 0.24, 0.58), shirt);
        soup.block(vec3(0.03, 0.0, -0.74), Vec3::splat(0.22), lit(SKIN));
        for (side, reach) in [(-1.0, -0.35), (1.0, 0.25)] {
            bone(soup, vec3(side * 0.1, 0.0, 0.0), vec3(side * 0.28, -0.04, 0.85), 0.16, lit(TROUSERS));
            bone(soup, vec3(side * 0.25, 0.0, -0.5), vec3(side * 0.72, -0.05, reach - 0.5), 0.11, shirt);
        }
    });
}
