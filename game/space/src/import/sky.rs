//! Finds a sky by its shape: a large shell over and round everything else, which touches none of it.

use super::draft::{Extent, Object};
use super::names::{Convention, words_of};
use glam::{DVec3, Vec3Swizzles};

/// Clouds and stars can be shells of their own.
const MOST_SKIES: usize = 4;
const LEAST_WIDTH: f64 = 150.0;
/// A lamp that hangs in a hall does not make a sky of the hall.
const LEAST_LEVEL_WIDTH: f64 = 10.0;
/// No level is this wide, so a shell that is can only be a sky.
const WIDER_THAN_ANY_LEVEL: f64 = 10_000.0;
/// The distance of a shell's nearest corner, as a share of its furthest. A cave or a building has less.
const LEAST_ROUNDNESS: f64 = 0.25;

/// The indices of the skies, in order.
pub(super) fn find(objects: &[Object]) -> Vec<usize> {
    let mut widest_first = Vec::from_iter(0..objects.len());
    widest_first.sort_by(|a, b| objects[*b].extent.width().total_cmp(&objects[*a].extent.width()));
    for count in (1..objects.len().min(MOST_SKIES + 1)).rev() {
        let (shells, others) = widest_first.split_at(count);
        let level = others.iter().fold(Extent::NOTHING, |all, index| all.joined(objects[*index].extent));
        if shells.iter().all(|index| is_the_sky_of(&objects[*index], level)) {
            let mut skies = shells.to_vec();
            skies.sort();
            return skies;
        }
    }
    Vec::new()
}

fn is_the_sky_of(object: &Object, level: Extent) -> bool {
    let own = object.extent;
    let is_round_it = own.min.xz().cmplt(level.min.xz()).all() && own.max.xz().cmpgt(level.max.xz()).all();
    let overhead = Extent { min: level.centre().with_y(level.max.y), max: level.centre().with_y(f64::MAX) };
    let is_over_it = || object.faces.iter().any(|face| face.extent().touches(overhead));
    if object.convention != Convention::None || !is_round_it || !is_over_it() {
        return false;
    }
    // The name settles what the shape cannot: a small dome, or one with a floor.
    let is_called_one = |word: &String| ["sky", "skybox", "skydome", "skysphere"].contains(&word.as_str());
    if words_of(&object.name).iter().any(is_called_one) && own.width() > level.width() * 2.0 {
        return true;
    }
    let margin = DVec3::splat(level.width() / 20.0);
    let room = Extent { min: level.min - margin, max: level.max + margin };
    let is_apart = object.faces.iter().all(|face| !face.extent().touches(room));
    let is_large = own.width() > WIDER_THAN_ANY_LEVEL
        || own.width() >= LEAST_WIDTH.max(level.width() * 2.0) && level.width() >= LEAST_LEVEL_WIDTH;
    is_apart && is_large && roundness(object) >= LEAST_ROUNDNESS
}

fn roundness(object: &Object) -> f64 {
    let mut nearest = f64::MAX;
    let mut furthest = 0.0;
    for corner in object.faces.iter().flat_map(|face| &face.corners) {
        let distance = corner.at.distance(object.extent.centre());
        nearest = distance.min(nearest);
        furthest = distance.max(furthest);
    }
    nearest / furthest
}
