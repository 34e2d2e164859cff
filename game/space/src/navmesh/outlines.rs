//! Turns regions into polygons. rerecast 0.4 refuses a whole tile if one region has a hole in it, so those are cut first.

use rerecast::{BuildContoursFlags, CompactHeightfield, Contour, PolygonNavmesh};

pub const MOST_CORNERS: u16 = 6;
/// In cells: how far an edge may stray from the true outline. An outline that then crosses itself is drawn more closely.
const ERRORS: [f32; 3] = [1.1, 0.5, 0.0];
/// Each opens one hole or more.
const MOST_CUTS: usize = 256;

pub fn polygons_of(open: &mut CompactHeightfield) -> Option<PolygonNavmesh> {
    ERRORS.into_iter().find_map(|error| {
        for _ in 0..MOST_CUTS {
            let outlines = open.build_contours(error, 0, BuildContoursFlags::default());
            match outlines.contours.iter().find(|outline| is_a_hole(outline)) {
                Some(hole) => cut_through(open, hole),
                None => return outlines.into_polygon_mesh(MOST_CORNERS).ok(),
            }
        }
        None
    })
}

/// A hole is wound the other way.
fn is_a_hole(outline: &Contour) -> bool {
    let corners = outline.raw_vertices.iter().map(|(corner, _)| corner.as_ivec3());
    let edges = corners.clone().zip(corners.cycle().skip(1));
    edges.map(|(from, to)| to.x * from.z - from.x * to.z).sum::<i32>() < 0
}

/// The part of its region that is west of the hole's middle becomes a region of its own.
fn cut_through(open: &mut CompactHeightfield, hole: &Contour) {
    let across = hole.raw_vertices.iter().map(|(corner, _)| corner.x);
    let middle = across.clone().min().unwrap_or(0).midpoint(across.max().unwrap_or(0));
    open.max_region += 1;
    for z in 0..open.height {
        for x in 0..open.border_size + middle {
            let column = open.cell_at(x, z).index_range();
            for span in open.spans[column].iter_mut().filter(|span| span.region == hole.region) {
                span.region = open.max_region;
            }
        }
    }
}
