//! What an enemy carries: the parts that it still has, and its legs or its mount.

use super::colour;
use super::models::{DARK_METAL, PALE_METAL};
use super::posture::{CORNERS, Posture};
use super::soup::{Soup, glow, lit, wisp};
use bevy::prelude::*;
use rookery_content::tuning::{Gait, Role};
use rookery_sim::view::{BodyView, PartView};

const WEAK_POINT: Color = Color::srgb(1.0, 0.95, 0.45);
const FLAME: Color = Color::srgb(1.0, 0.8, 0.5);
/// The length of each of a leg's two bones, in the body's radii.
const BONE: f32 = 1.15;

fn looking(direction: Vec3) -> Quat {
    Transform::IDENTITY.looking_to(direction, Vec3::Y).rotation
}

pub fn draw(soup: &mut Soup, body: &BodyView, posture: &Posture) {
    if super::models::is_whole(body.look.model) && !super::models::is_posed(body) {
        return;
    }
    let middle = if super::models::is_posed(body) { body.position } else { posture.pose.translation };
    soup.hinged(middle, posture.pose.rotation, |soup| {
        for part in &body.parts {
            fitting(soup, body, posture, part);
        }
    });
    match body.gait {
        Gait::Walk if super::models::is_posed(body) => {}
        Gait::Walk => legs(soup, body, posture),
        Gait::Mount => {
            let turn = Quat::from_rotation_arc(Vec3::NEG_Y, body.support.normalize_or(Vec3::NEG_Y));
            for (size, depth) in [(vec3(2.2, 0.3, 2.2), 0.88), (vec3(0.9, 0.9, 0.9), 0.5)] {
                soup.hinged(body.position + body.support * depth, turn, |soup| {
                    soup.drum(Vec3::ZERO, size * body.radius, lit(DARK_METAL))
                });
            }
        }
        Gait::Fly | Gait::Hang | Gait::Drive => {}
    }
}

fn fitting(soup: &mut Soup, body: &BodyView, posture: &Posture, part: &PartView) {
    let at = part.offset * vec3(1.0, 1.0, -1.0);
    let size = part.radius;
    match part.role {
        // Three slabs curved round the outside of the ball that shots hit.
        Role::Armour => {
            for bend in [-0.65, 0.0, 0.65] {
                soup.hinged(at, looking(at) * Quat::from_rotation_y(bend), |soup| {
                    soup.block(Vec3::NEG_Z * size * 0.85, vec3(0.66, 1.5, 0.16) * size, lit(PALE_METAL))
                });
            }
        }
        Role::Weapon => {
            soup.block(at, vec3(1.1, 1.1, 1.6) * size, lit(DARK_METAL));
            // A gun on top is a tube that points at the sky.
            let way = if at.y > at.xz().length() { vec3(0.0, 2.0, -1.0) } else { posture.gaze.value };
            soup.hinged(at, looking(way), |soup| {
                soup.barrel(
                    Vec3::Z * size * (posture.recoil * 1.1 - 1.5),
                    vec3(0.6, 0.6, 2.4) * size,
                    lit(PALE_METAL),
                )
            });
        }
        Role::Thruster => {
            soup.hinged(at, looking(posture.thrust.value.with_z(0.0) * 0.7 - Vec3::Z), |soup| {
                let length = size * (1.4 + posture.thrust.value.length() * 2.0);
                soup.barrel(Vec3::ZERO, vec3(1.1, 1.1, 1.8) * size, lit(DARK_METAL));
                soup.shard(Vec3::Z * size * 0.6, Vec3::Z * length, 0.3, Vec2::splat(size * 0.4), wisp(FLAME));
            })
        }
        Role::Leg => soup.block(at, Vec3::splat(1.3 * size), lit(colour(body.look.colour))),
        Role::Sensor => soup.gem(at, size * 0.7, glow(Color::WHITE)),
        Role::WeakPoint => soup.gem(at, size * 1.15, glow(WEAK_POINT)),
    }
}

fn legs(soup: &mut Soup, body: &BodyView, posture: &Posture) {
    for (corner, foot) in CORNERS.into_iter().zip(&posture.feet) {
        let hip = posture.pose.transform_point(vec3(corner.x * 0.55, -0.3, corner.y * 0.55));
        let knee = super::figures::joint([hip, foot.at], Vec3::Y, BONE * body.radius);
        soup.shard(hip, knee, 0.7, Vec2::splat(body.radius * 0.17), lit(DARK_METAL));
        soup.gem(knee, body.radius * 0.2, lit(PALE_METAL));
        soup.shard(knee, foot.at, 0.15, Vec2::splat(body.radius * 0.19), lit(colour(body.look.colour)));
    }
}
