//! The level as the radar shows it, found by rays so that any geometry works: filled where it cuts
//! the plane of the view, and outlined where its depth steps.

use super::Lens;
use glam::{Vec3, vec2};
use rookery_space::Geometry;
use std::sync::Arc;

/// A change of depth between neighbouring dots that counts as an edge, in dots.
const STEP_DOTS: f32 = 1.5;

#[derive(Default)]
pub struct Backdrop {
    drawn: Option<(Lens, Arc<Geometry>)>,
    dots: Vec<(f64, f64)>,
}

impl Backdrop {
    pub(super) fn through(&mut self, lens: Lens, geometry: &Arc<Geometry>) -> &[(f64, f64)] {
        if !self.drawn.as_ref().is_some_and(|(last, of)| *last == lens && Arc::ptr_eq(of, geometry)) {
            (self.dots, self.drawn) = (trace(&lens, geometry), Some((lens, geometry.clone())));
        }
        &self.dots
    }
}

fn trace(lens: &Lens, geometry: &Geometry) -> Vec<(f64, f64)> {
    let (size, inwards, bounds) = (lens.size().as_usizevec2(), lens.axes().1, geometry.bounds);
    let far = bounds.size().length() * 2.0;
    let point = |x: usize, y: usize| lens.point(vec2(x as f32, y as f32));
    let is_within = |point: Vec3| bounds.contains(point + inwards * (bounds.centre() - point).dot(inwards));
    let depth = |point: Vec3| {
        is_within(point).then(|| geometry.ray(point - inwards * far / 2.0, inwards, far).unwrap_or(far))
    };
    let depths =
        Vec::from_iter((0..=size.y).map(|y| Vec::from_iter((0..=size.x).map(|x| depth(point(x, y))))));

    let is_edge = |a: Option<f32>, b: Option<f32>| {
        a.zip(b).map_or(a.is_some() != b.is_some(), |(a, b)| (a - b).abs() > STEP_DOTS * lens.metres_per_dot)
    };
    let is_marked = |&(x, y): &(usize, usize)| {
        let is_edge = is_edge(depths[y][x], depths[y][x + 1]) || is_edge(depths[y][x], depths[y + 1][x]);
        let may_be_solid = depths[y][x].is_some_and(|depth| depth <= far / 2.0);
        is_edge || (may_be_solid && geometry.is_inside_solid(point(x, y)))
    };
    (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| (x, y)))
        .filter(is_marked)
        .map(|(x, y)| (x as f64, y as f64))
        .collect()
}
