//! The level as the radar shows it, found by rays so that any geometry works: filled where it cuts
//! the plane of the view, and outlined where its depth steps.

use super::Lens;
use glam::{Vec3, vec2};
use rookery_content::Level;
use rookery_sim::terrain::as_in_frame;
use rookery_sim::view::{BlockView, Frame};
use rookery_space::Geometry;
use std::sync::Arc;

/// A change of depth between neighbouring dots that counts as an edge, in dots.
const STEP_DOTS: f32 = 1.5;
/// The height between contour lines on terrain.
const CONTOUR: f32 = 12.0;
/// On a storey's plan, a step this high is outlined at any scale.
const LOW_COVER: f32 = 0.7;

#[derive(Default)]
pub struct Backdrop {
    drawn: Option<(Lens, Arc<Level>, Vec<BlockView>)>,
    dots: Vec<(f64, f64)>,
}

impl Backdrop {
    pub(super) fn through(&mut self, lens: Lens, start: &Arc<Level>, frame: &Frame) -> &[(f64, f64)] {
        // Doors have marks of their own, and one that swings is no reason to trace it all again.
        let is_a_door = |block: &BlockView| start.doorways.iter().any(|doorway| doorway.block == block.index);
        let blocks = Vec::from_iter(frame.blocks.iter().filter(|block| !is_a_door(block)).copied());
        let is_kept =
            |(last, of, old): &(Lens, _, Vec<_>)| *last == lens && Arc::ptr_eq(of, start) && *old == blocks;
        if !self.drawn.as_ref().is_some_and(is_kept) {
            let frame = Frame { blocks, ..Frame::default() };
            self.dots = trace(&lens, &as_in_frame(&start.shape, &frame), start);
            self.drawn = Some((lens, start.clone(), frame.blocks));
        }
        &self.dots
    }
}

fn trace(lens: &Lens, geometry: &Geometry, level: &Level) -> Vec<(f64, f64)> {
    let size = lens.size().as_usizevec2();
    let inwards = lens.axes().1;
    let bounds = geometry.bounds;
    let far = bounds.size().dot(inwards).abs();
    let point = |x: usize, y: usize| lens.point(vec2(x as f32, y as f32));
    // From just inside the bounds, so that a roof over the level does not hide it. An imported level, or one with rooms,
    // has roofs of its own and thin walls, so it is cut at the plane of the view.
    let is_cut = !level.meshes.is_empty() || !level.rooms.is_empty();
    let depth = |point: Vec3| {
        let start = if is_cut {
            point
        } else {
            point + inwards * ((bounds.centre() - point).dot(inwards) - far * 0.499)
        };
        bounds.contains(start).then(|| geometry.ray(start, inwards, far).unwrap_or(far))
    };
    let is_wall = |at: Vec3| {
        geometry.is_inside_solid(at) || (is_cut && geometry.nearest(at, lens.metres_per_dot * 0.55).is_some())
    };
    let depths =
        Vec::from_iter((0..=size.y).map(|y| Vec::from_iter((0..=size.x).map(|x| depth(point(x, y))))));

    let is_edge = |a: Option<f32>, b: Option<f32>| {
        a.zip(b).map_or(a.is_some() != b.is_some(), |(a, b)| {
            let is_contour =
                level.terrain.is_some() && !lens.is_side && (a / CONTOUR).floor() != (b / CONTOUR).floor();
            let is_low_cover = lens.storey.is_some() && (a - b).abs() > LOW_COVER;
            is_contour
                || is_low_cover
                || (a - b).abs()
                    > STEP_DOTS
                        * lens.metres_per_dot
                        * if is_cut && lens.storey.is_none() { 3.0 } else { 1.0 }
        })
    };
    let is_marked = |&(x, y): &(usize, usize)| {
        let is_edge = is_edge(depths[y][x], depths[y][x + 1]) || is_edge(depths[y][x], depths[y + 1][x]);
        is_edge || (depths[y][x].is_some() && is_wall(point(x, y)))
    };
    let lanes = level.network.spots.iter().step_by(4).map(|spot| lens.dot(level.network.at(*spot).0));
    let lanes = lanes.filter(|dot| !lens.is_side && lens.shows(*dot)).map(|dot| dot.as_dvec2().into());
    (0..size.y)
        .flat_map(|y| (0..size.x).map(move |x| (x, y)))
        .filter(is_marked)
        .map(|(x, y)| (x as f64, y as f64))
        .chain(lanes)
        .collect()
}
