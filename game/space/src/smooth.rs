//! Pulls a path of cell centres taut. Each new segment is swept, so none loses its clearance.

use crate::Geometry;
use glam::Vec3;

/// The extra gap from walls that new segments keep, so that a flyer has room to turn.
const COMFORT: f32 = 0.3;
/// Metres that a short cut must save, to be worth one more corner.
const LEAST_SAVING: f32 = 0.5;
const PASSES: usize = 2;

pub fn smooth(geometry: &Geometry, points: &[Vec3], radius: f32) -> Vec<Vec3> {
    let is_clear = |from: Vec3, to: Vec3| {
        geometry.is_clear_of_cost_areas(from, to, false)
            && geometry.is_flight_clear(from, to, radius + COMFORT)
    };
    let mut points = skip_corners(points, is_clear);
    for _ in 0..PASSES {
        ease_corners(&mut points, is_clear);
        points = skip_corners(&cut_corners(&points, is_clear), is_clear);
    }
    points
}

/// Replaces each wide corner by a short cut between its two legs.
fn cut_corners(points: &[Vec3], is_clear: impl Fn(Vec3, Vec3) -> bool) -> Vec<Vec3> {
    let mut cut = vec![points[0]];
    for pair in points[1..].windows(2) {
        let before = cut[cut.len() - 1];
        let corner = pair[0];
        let after = pair[1];
        let saves = |[from, to]: &[Vec3; 2]| {
            from.distance(corner) + corner.distance(*to) - from.distance(*to) > LEAST_SAVING
        };
        let cuts = [0.6, 0.4, 0.2].map(|share| [corner.lerp(before, share), corner.lerp(after, share)]);
        match cuts.into_iter().take_while(saves).find(|[from, to]| is_clear(*from, *to)) {
            Some(ends) => cut.extend(ends),
            None => cut.push(corner),
        }
    }
    cut.extend(points.last());
    cut
}

/// Drops every point that a straight line can skip.
pub fn skip_corners<T: Copy>(points: &[T], is_clear: impl Fn(T, T) -> bool) -> Vec<T> {
    let mut kept = vec![points[0]];
    for pair in points[1..].windows(2) {
        if !is_clear(kept[kept.len() - 1], pair[1]) {
            kept.push(pair[0]);
        }
    }
    kept.extend(points.last());
    kept
}

/// Slides each corner towards the line between its neighbours, one axis at a time, because a large
/// cell's centre can lie far from the best way through it.
fn ease_corners(points: &mut [Vec3], is_clear: impl Fn(Vec3, Vec3) -> bool) {
    for index in 1..points.len() - 1 {
        let before = points[index - 1];
        let after = points[index + 1];
        for axis in Vec3::AXES {
            let corner = points[index];
            let across = |other: Vec3| (other - corner).reject_from_normalized(axis).length();
            let ideal = before.lerp(after, across(before) / (across(before) + across(after)).max(1e-6));
            let step = (ideal - corner) * axis;
            let tries = [corner + step, corner + step * 0.5]
                .into_iter()
                .filter(|moved| moved.distance(corner) > COMFORT);
            points[index] =
                { tries }.find(|moved| is_clear(before, *moved) && is_clear(*moved, after)).unwrap_or(corner);
        }
    }
}
