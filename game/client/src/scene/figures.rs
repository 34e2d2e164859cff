//! Models that stand on two legs: people, and the giant.

use super::colour;
use super::models::DARK_METAL;
use super::soup::{Paint, Soup, glow, lit};
use bevy::prelude::*;
use rookery_sim::view::BodyView;

const SKIN: Color = Color::srgb(0.93, 0.72, 0.56);
const TROUSERS: Color = Color::srgb(0.2, 0.24, 0.4);
const HIDE: Color = Color::srgb(0.42, 0.33, 0.58);
/// Radians of a stride for each radius walked.
const GIANT_STEP: f32 = 1.8;

/// In its radii, up from its feet.
pub fn torso(soup: &mut Soup, shirt: Paint) {
    soup.block(Vec3::Y * 2.55, vec3(1.15, 1.45, 0.7), shirt);
    soup.block(Vec3::Y * 3.7, Vec3::splat(0.72), lit(SKIN));
    soup.block(vec3(0.0, 4.0, 0.1), vec3(0.78, 0.3, 0.7), lit(DARK_METAL));
}

/// `swing` is the radians by which the right leg is forward.
pub fn limbs(soup: &mut Soup, shirt: Paint, swing: f32) {
    for side in [-1.0, 1.0] {
        soup.hinged(vec3(side * 0.3, 1.85, 0.0), Quat::from_rotation_x(swing * side), |soup| {
            soup.block(Vec3::Y * -0.45, vec3(0.48, 0.95, 0.5), lit(TROUSERS));
            soup.hinged(Vec3::Y * -0.9, Quat::from_rotation_x((swing * side - swing.abs()) * 0.8), |soup| {
                soup.block(Vec3::Y * -0.47, vec3(0.42, 0.95, 0.45), lit(TROUSERS))
            });
        });
        soup.hinged(vec3(side * 0.75, 3.15, 0.0), Quat::from_rotation_x(-swing * side), |soup| {
            soup.block(Vec3::Y * -0.4, vec3(0.34, 0.9, 0.38), shirt);
            soup.block(Vec3::Y * -1.1, vec3(0.3, 0.55, 0.32), lit(SKIN));
        });
    }
}

/// Where two bones of one length meet, between a root and an end, bent towards `pole`.
pub fn joint([root, end]: [Vec3; 2], pole: Vec3, bone: f32) -> Vec3 {
    let (along, reach) = (end - root).normalize_and_length();
    let bend = (bone * bone - reach * reach / 4.0).max(0.0).sqrt();
    root.midpoint(end) + pole.reject_from_normalized(along).normalize_or_zero() * bend
}

/// Two bones of one length from a root to an end, bent towards `pole`.
fn limb(soup: &mut Soup, [root, end]: [Vec3; 2], pole: Vec3, (bone, girth): (f32, f32), trim: Paint) {
    let joint = joint([root, end], pole, bone);
    soup.shard(root.lerp(joint, -0.2), joint.lerp(root, -0.25), 0.35, Vec2::splat(girth), lit(HIDE));
    soup.gem(joint, girth * 0.8, trim);
    soup.shard(joint.lerp(end, -0.2), end.lerp(joint, -0.25), 0.6, Vec2::splat(girth * 0.9), lit(HIDE));
}

fn hand(soup: &mut Soup, side: f32, grip: f32, trim: Paint) {
    soup.block(Vec3::Z * 0.25, vec3(1.2, 0.5, 1.1), lit(HIDE));
    soup.gem(vec3(0.0, 0.25, 0.25), 0.26, trim);
    let fingers = [-0.42, 0.0, 0.42].map(|across| (vec3(across, 0.0, -0.3), -across * 0.5));
    for (knuckle, splay) in fingers.into_iter().chain([(vec3(-side * 0.6, -0.1, 0.3), side * 0.9)]) {
        let curl = Quat::from_rotation_x(-0.25 - grip * 0.85);
        soup.hinged(knuckle, Quat::from_rotation_y(splay) * curl, |soup| {
            soup.block(Vec3::Z * -0.3, vec3(0.3, 0.32, 0.7), lit(HIDE.lighter(0.06)));
            soup.hinged(Vec3::Z * -0.6, curl, |soup| {
                soup.shard(Vec3::Z * 0.1, Vec3::Z * -0.7, 0.25, Vec2::splat(0.19), trim)
            });
        });
    }
}

/// In the world, through its joints. From its own eyes, only its arms and legs are drawn.
pub fn giant(soup: &mut Soup, body: &BodyView, walked: f32, is_own: bool) {
    let [head, left, right] = body.joints[..] else { return };
    let size = body.radius;
    let trim = glow(colour(body.look.colour));
    let turn = Transform::IDENTITY.looking_to(body.facing.with_y(0.0), Vec3::Y).rotation;
    let local = |offset: Vec3| body.position + turn * offset * size;
    let stride = (body.velocity.length() / 4.0).min(1.0);
    for (side, pose) in [(-1.0, left), (1.0, right)] {
        let shoulder = local(vec3(side * 1.15, 0.75, 0.0));
        let wrist = body.position + pose.xyz();
        let bone = (size * 1.6).max(shoulder.distance(wrist) * 0.52);
        limb(soup, [shoulder, wrist], turn * vec3(side, -0.8, 0.3), (bone, size * 0.3), trim);
        let grasp = Transform::from_translation(wrist).looking_to(wrist - shoulder, Vec3::Y);
        soup.placed(grasp.with_scale(Vec3::splat(size * 0.42)).compute_affine(), |soup| {
            hand(soup, side, pose.w, trim)
        });

        let phase = Vec2::from_angle(walked * GIANT_STEP) * side * stride;
        let foot = body.position
            + body.support
            + turn * vec3(side * 0.6, phase.x.max(0.0) * 0.45, -phase.y * 0.85) * size;
        limb(
            soup,
            [local(vec3(side * 0.42, -1.15, 0.0)), foot + Vec3::Y * size * 0.2],
            turn * Vec3::NEG_Z,
            (size * 1.15, size * 0.44),
            trim,
        );
        soup.hinged(foot, turn, |soup| {
            soup.block(vec3(0.0, 0.12, -0.2) * size, vec3(0.6, 0.26, 1.0) * size, lit(DARK_METAL))
        });
    }
    if is_own {
        return;
    }
    soup.placed(
        Transform { translation: body.position, rotation: turn, scale: Vec3::splat(size) }.compute_affine(),
        |soup| {
            soup.shard(Vec3::Y * -1.9, Vec3::Y * 1.3, 0.75, vec2(1.3, 0.85), lit(HIDE));
            soup.block(Vec3::Y * -1.1, vec3(1.1, 0.5, 0.75), lit(DARK_METAL));
            soup.gem(vec3(0.0, 0.4, -0.68), 0.32, trim);
            for side in [-1.0, 1.0] {
                soup.gem(vec3(side * 1.15, 0.8, 0.0), 0.55, lit(DARK_METAL));
                soup.shard(
                    vec3(side * 1.1, 0.9, 0.0),
                    vec3(side * 1.7, 1.8, 0.3),
                    0.2,
                    Vec2::splat(0.18),
                    trim,
                );
                soup.shard(
                    vec3(side * 0.3, 0.3, 0.5),
                    vec3(side * 0.6, 1.1, 1.4),
                    0.2,
                    Vec2::splat(0.2),
                    trim,
                );
            }
        },
    );
    let skull =
        Transform { translation: body.position + head.xyz(), rotation: turn, scale: Vec3::splat(size) };
    soup.placed(skull.compute_affine(), |soup| {
        soup.shard(
            vec3(0.0, -0.75, -0.3),
            vec3(0.0, 0.65, 0.35),
            0.65,
            vec2(0.62, 0.62),
            lit(HIDE.lighter(0.08)),
        );
        for side in [-1.0, 1.0] {
            soup.shard(
                vec3(side * 0.05, 0.0, -0.5),
                vec3(side * 0.52, 0.28, -0.15),
                0.5,
                vec2(0.1, 0.13),
                trim,
            );
        }
    });
}
