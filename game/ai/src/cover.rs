//! What a place is worth against a threat. Each `station` is where the middle of the standing body is.

use crate::Capsule;
use glam::Vec3;
use rookery_space::{Geometry, Space, Traveller};

/// The share of its radius by which its shoulders stand out.
const SHOULDERS: f32 = 0.7;
/// A station this close to a cover point is that point.
const SAME_PLACE: f32 = 0.05;

/// Whether a body that crouches there shows neither its head nor a shoulder to `eye`.
pub fn is_hidden(
    traveller: Traveller,
    station: Vec3,
    eye: Vec3,
    mut is_seen: impl FnMut(Vec3) -> bool,
) -> bool {
    let crouched = Capsule::crouched(traveller);
    let middle = station - Vec3::Y * (Capsule::standing(traveller).shaft - crouched.shaft);
    let right = (eye - station).cross(Vec3::Y).normalize_or_zero() * traveller.radius * SHOULDERS;
    let points = [crouched.eye(), crouched.chest() + right, crouched.chest() - right];
    points.into_iter().all(|point| !is_seen(middle + point))
}

/// Where to stand to fire at `target` from there: the place itself, or one that peeks round its cover.
pub fn firing_place(
    geometry: &Geometry,
    space: &Space,
    traveller: Traveller,
    station: Vec3,
    target: Vec3,
) -> Option<Vec3> {
    let is_clear =
        |place: &Vec3| geometry.is_line_clear(*place + Capsule::standing(traveller).muzzle(), target);
    Some(station).filter(is_clear).or_else(|| {
        let here = traveller.on_foot.then(|| space.walkways(traveller).cover_near(station, SAME_PLACE))?;
        here.into_iter().flat_map(|cover| cover.peeks).flatten().find(is_clear)
    })
}
