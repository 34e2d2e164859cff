//! How a body that is not flying meets the level: on legs, or fixed to a surface.

use crate::DT;
use crate::body::Body;
use glam::Vec3;
use rookery_ai::{Capsule, Scene};

const FOOTING_TICKS: u64 = 12;
const FALL_SPEED: f32 = 15.0;
/// How fast legs lift or lower the body at a step, or bring it back to the navmesh.
const CLIMB_SPEED: f32 = 6.0;
/// From standing to crouching, or back.
const STANCE_SECONDS: f32 = 0.25;
/// How far the true floor may be from the navmesh's, besides a step.
const FLOOR_ERROR: f32 = 0.5;
/// A mount holds on across this gap.
const MOUNT_REACH: f32 = 0.3;

/// Moves its stance on by a tick. Its feet stay where they are.
pub fn take_stance(body: &mut Body, crouches: bool) {
    let standing = Capsule::standing(body.traveller()).shaft;
    let crouched = Capsule::crouched(body.traveller()).shaft;
    let most = (standing - crouched) * DT / STANCE_SECONDS;
    let change = (if crouches { crouched } else { standing } - body.shaft).clamp(-most, most);
    body.shaft += change;
    body.position.y += change;
    body.hull_lift -= change;
    body.support.y -= change;
}

/// Whether it need not feel for the ground on this tick.
pub fn is_at_rest(scene: Scene, body: &Body, velocity: Vec3) -> bool {
    let is_still = velocity == Vec3::ZERO && body.position.distance_squared(body.last_position) < 1e-8;
    is_still && body.support != Vec3::ZERO && !scene.is_turn_of(body.id, FOOTING_TICKS)
}

/// Puts its feet where they are when it stands at `station`.
pub fn stand_at(scene: Scene, body: &mut Body, station: Vec3) {
    let traveller = body.traveller();
    let ride = traveller.ride(scene.space.ground);
    let stoop = Capsule::standing(traveller).shaft - body.shaft;
    let position = station - Vec3::Y * stoop;
    body.move_to(position, (position - body.position) / DT);
    body.support = Vec3::NEG_Y * (ride - stoop);
    body.hull_lift = traveller.hull(scene.space.ground) - ride + stoop;
}

/// The station that a tick at this velocity brings it to. The navmesh says where it may go, and the real walls still stop it.
/// Where `floors_move`, it feels for the true floor at every step.
pub fn stride(scene: Scene, body: &Body, velocity: Vec3, floors_move: bool) -> Vec3 {
    let traveller = body.traveller();
    let ways = scene.space.walkways(traveller);
    let legs = traveller.legs(scene.space.ground);
    let hull = legs.ride(body.radius);
    let lift = Vec3::Y * (hull - ways.ride);
    let station = body.station();

    let feel = |at: Vec3| scene.geometry.ray_to_piece(at + lift, Vec3::NEG_Y, hull + legs.step + FLOOR_ERROR);
    let underfoot = floors_move.then(|| feel(station)).flatten();
    let drift = underfoot.and_then(|(_, piece)| drift_of(scene, piece?)).unwrap_or_default();
    let on_the_floor = |at: Vec3, depth: f32| at + Vec3::Y * (hull - depth);
    let fallen = || station - Vec3::Y * FALL_SPEED * DT;
    let footing = ways.footing(station - drift).filter(|_| underfoot.is_some() || !floors_move);
    let (wanted, top_speed) = match footing {
        Some(footing) => {
            let end = ways.stride(footing, footing.point + velocity * DT).point + drift;
            let end = match (body.height.is_some() || floors_move).then(|| feel(end)) {
                Some(Some((depth, _))) if body.height.is_some() => on_the_floor(end, depth),
                // The navmesh has yet to learn that this floor has gone.
                Some(None) if floors_move => station,
                _ => end,
            };
            (end, velocity.length() * 2.0 + CLIMB_SPEED)
        }
        None => (feel(station).map_or_else(fallen, |(depth, _)| on_the_floor(station, depth)), FALL_SPEED),
    };
    let velocity = ((wanted - station) / DT).clamp_length_max(top_speed);
    scene.geometry.slide(station + lift, velocity, body.radius, DT).position - lift
}

/// How far a piece has moved since the navmesh was made.
fn drift_of(scene: Scene, piece: usize) -> Option<Vec3> {
    let [now, then] = [scene.geometry, &scene.space.geometry]
        .map(|geometry| geometry.pieces.iter().find(|it| it.id == piece));
    Some(now?.offset - then?.offset)
}

/// With nobody in its way.
pub fn walk(scene: Scene, body: &mut Body, velocity: Vec3) {
    if !is_at_rest(scene, body, velocity) {
        stand_at(scene, body, stride(scene, body, velocity, false));
    }
}

/// Stays on its surface, and falls if that has gone.
pub fn hold_on(scene: Scene, body: &mut Body) {
    let surface = scene.geometry.nearest(body.position, body.radius + MOUNT_REACH);
    body.support = surface.map_or(Vec3::NEG_Y * body.radius, |surface| surface - body.position);
    let velocity = if surface.is_some() { Vec3::ZERO } else { Vec3::NEG_Y * FALL_SPEED };
    let end = scene.geometry.slide(body.position, velocity, body.radius, DT).position;
    body.move_to(end, (end - body.position) / DT);
}
