//! What changes shape on a body: the parts that it still has, and its legs or its mount.

use super::colour;
use super::models::{DARK_METAL, PALE_METAL};
use super::soup::{Soup, glow, lit};
use bevy::math::Affine3A;
use bevy::prelude::*;
use rookery_content::tuning::{Gait, Role};
use rookery_sim::math::axes;
use rookery_sim::view::{BodyView, PartView};
use rookery_space::solids;

const WEAK_POINT: Color = Color::srgb(1.0, 0.95, 0.45);
const FLAME: Color = Color::srgb(1.0, 0.8, 0.5);
/// Strides for each second of walking.
const CADENCE: f32 = 1.6;

pub fn draw(soup: &mut Soup, body: &BodyView, now: f32) {
    let axes = axes(body.facing);
    body.parts.iter().for_each(|part| fitting(soup, body, axes, part));
    match body.gait {
        Gait::Walk => legs(soup, body, axes, now),
        Gait::Mount => {
            let turn = Quat::from_rotation_arc(Vec3::NEG_Y, body.support.normalize_or(Vec3::NEG_Y));
            for (size, depth) in [(vec3(2.2, 0.3, 2.2), 0.88), (vec3(0.9, 0.9, 0.9), 0.5)] {
                let place = Affine3A::from_scale_rotation_translation(
                    size * body.radius,
                    turn,
                    body.position + body.support * depth,
                );
                soup.solid(&solids::placed(solids::cylinder(8), place), lit(DARK_METAL));
            }
        }
        Gait::Fly | Gait::Hang => {}
    }
}

fn fitting(soup: &mut Soup, body: &BodyView, axes: Mat3, part: &PartView) {
    let (at, size, forward) = (body.position + axes * part.offset, part.radius, body.facing);
    let mut block = |centre: Vec3, extent: Vec3, facing: Vec3, paint| {
        let turn = Transform::IDENTITY.looking_to(facing, Vec3::Y).rotation;
        soup.solid(
            &solids::placed(
                solids::cuboid(),
                Affine3A::from_scale_rotation_translation(extent * size, turn, centre),
            ),
            paint,
        );
    };
    match part.role {
        // Three slabs curved round the outside of the ball that shots hit.
        Role::Armour => {
            let outwards = (at - body.position).normalize_or(forward);
            for bend in [-0.75, 0.0, 0.75] {
                let facing = (outwards + rookery_sim::math::axes(outwards).x_axis * bend).normalize();
                block(at + facing * size * 0.85, vec3(0.66, 1.5, 0.16), facing, lit(PALE_METAL));
            }
        }
        Role::Weapon => {
            block(at, vec3(1.1, 1.1, 1.6), forward, lit(DARK_METAL));
            // A gun on top is a tube that points at the sky.
            let barrel = if part.offset.y > part.offset.xz().length() {
                (forward + Vec3::Y * 2.0).normalize()
            } else {
                forward
            };
            block(at + barrel * size * 1.5, vec3(0.55, 0.55, 2.4), barrel, lit(PALE_METAL));
        }
        Role::Thruster => {
            block(at, vec3(1.0, 1.0, 1.8), forward, lit(DARK_METAL));
            let length = size * (1.4 + body.velocity.length() * 0.08);
            soup.shard(
                at - forward * size * 0.6,
                at - forward * length,
                0.3,
                Vec2::splat(size * 0.4),
                glow(FLAME),
            );
        }
        Role::Leg => block(at, Vec3::splat(1.3), forward, lit(colour(body.look.colour))),
        Role::Sensor => soup.gem(at, size * 0.7, glow(Color::WHITE)),
        Role::WeakPoint => soup.gem(at, size * 1.15, glow(WEAK_POINT)),
    }
}

fn legs(soup: &mut Soup, body: &BodyView, axes: Mat3, now: f32) {
    let (pace, radius) = ((body.velocity.with_y(0.0) / 4.0).clamp_length_max(1.0), body.radius);
    for (side, end) in [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)] {
        // Opposite corners step together.
        let swing = Vec2::from_angle(now * CADENCE * std::f32::consts::TAU) * side * end;
        let outwards = axes * vec3(side, 0.0, end * 0.8) * radius;
        let hip = body.position + outwards * 0.55 - Vec3::Y * radius * 0.4;
        let step = pace * swing.y * 0.7 + Vec3::Y * swing.x.max(0.0) * pace.length() * 0.5;
        let foot = body.position + body.support + outwards * 1.25 + step;
        let knee = hip.lerp(foot, 0.4) + outwards * 0.4 + Vec3::Y * radius * 0.45;
        soup.shard(hip, knee, 0.7, Vec2::splat(radius * 0.17), lit(DARK_METAL));
        soup.shard(knee, foot, 0.15, Vec2::splat(radius * 0.19), lit(colour(body.look.colour)));
    }
}
