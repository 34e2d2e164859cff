//! How a body that is not flying meets the level: on legs, or fixed to a surface.

use crate::DT;
use crate::body::Body;
use glam::Vec3;
use rookery_ai::Scene;

const FOOTING_TICKS: u64 = 12;
const FALL_SPEED: f32 = 15.0;
/// How fast legs lift or lower the body at a step, or bring it back to the navmesh.
const CLIMB_SPEED: f32 = 6.0;
/// A mount holds on across this gap.
const MOUNT_REACH: f32 = 0.3;

fn slide(scene: Scene, body: &mut Body, velocity: Vec3) {
    let end = scene.geometry.slide(body.position, velocity, body.radius, DT).position;
    body.move_to(end, (end - body.position) / DT);
}

/// The navmesh says where it may go, and the real walls still stop it.
pub fn walk(scene: Scene, body: &mut Body, velocity: Vec3) {
    // One that stands still need not feel for the ground on every tick.
    let is_still = velocity == Vec3::ZERO && body.position.distance_squared(body.last_position) < 1e-8;
    if is_still && body.support != Vec3::ZERO && !scene.is_turn_of(body.id, FOOTING_TICKS) {
        return;
    }
    let ways = scene.space.walkways(body.radius);
    let Some(footing) = ways.footing(body.position) else {
        body.support = Vec3::NEG_Y * body.radius;
        return slide(scene, body, Vec3::NEG_Y * FALL_SPEED);
    };
    let end = ways.stride(footing, footing.point + velocity * DT).point;
    slide(scene, body, ((end - body.position) / DT).clamp_length_max(velocity.length() * 2.0 + CLIMB_SPEED));
    body.support = Vec3::NEG_Y * ways.ride;
}

/// Stays on its surface, and falls if that has gone.
pub fn hold_on(scene: Scene, body: &mut Body) {
    let surface = scene.geometry.nearest(body.position, body.radius + MOUNT_REACH);
    body.support = surface.map_or(Vec3::NEG_Y * body.radius, |surface| surface - body.position);
    slide(scene, body, if surface.is_some() { Vec3::ZERO } else { Vec3::NEG_Y * FALL_SPEED });
}
