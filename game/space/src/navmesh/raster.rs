//! Turns triangles into columns of solid spans. rerecast 0.4 has this step too, but it clips into
//! fixed buffers, which overflow when corners lie on the edges of cells.

use crate::Triangle;
use glam::Vec3;
use rerecast::{AreaType, Heightfield, Span};

/// A polygon, and room for its pieces.
#[derive(Default)]
struct Slicer {
    rest: Vec<Vec3>,
    slice: Vec<Vec3>,
    spare: Vec<Vec3>,
}

pub(super) struct Raster {
    pub field: Heightfield,
    /// Spans whose tops are this close are one floor.
    climb: u16,
    rows: Slicer,
    cells: Slicer,
}

impl Slicer {
    /// Moves all that is before `edge` from the rest to the slice. False if that has no area.
    fn cut(&mut self, axis: usize, edge: f32) -> bool {
        self.slice.clear();
        self.spare.clear();
        let mut last = self.rest.last().copied().unwrap_or_default();
        for &corner in &self.rest {
            let [before, now] = [edge - last[axis], edge - corner[axis]];
            if before * now < 0.0 {
                let crossing = last + (corner - last) * (before / (before - now));
                self.slice.push(crossing);
                self.spare.push(crossing);
            }
            self.slice.extend((now >= 0.0).then_some(corner));
            self.spare.extend((now <= 0.0).then_some(corner));
            last = corner;
        }
        std::mem::swap(&mut self.rest, &mut self.spare);
        self.slice.len() >= 3
    }

    /// Begins on a polygon that is measured in cells, and gives the cells that it may cover along an axis.
    fn take(&mut self, corners: &[Vec3], axis: usize, count: u16) -> std::ops::Range<u16> {
        self.rest.clear();
        self.rest.extend(corners);
        let (least, most) = extent(corners, axis);
        if least < 0.0 {
            self.cut(axis, 0.0);
        }
        least as u16..((most + 1.0) as u16).min(count)
    }
}

fn extent(corners: &[Vec3], axis: usize) -> (f32, f32) {
    corners.iter().fold((f32::MAX, f32::MIN), |(least, most), it| (least.min(it[axis]), most.max(it[axis])))
}

impl Raster {
    pub fn new(field: Heightfield, climb: u16) -> Self {
        Self { field, climb, rows: Slicer::default(), cells: Slicer::default() }
    }

    pub fn add(&mut self, triangle: &Triangle, area: AreaType) {
        let Heightfield { aabb, cell_size, cell_height, width, height, .. } = self.field;
        let cell = Vec3::new(cell_size, cell_height, cell_size);
        let layers = (aabb.max.y - aabb.min.y) / cell_height;
        for z in self.rows.take(&triangle.0.map(|corner| (corner - aabb.min) / cell), 2, height) {
            if !self.rows.cut(2, f32::from(z + 1)) {
                continue;
            }
            for x in self.cells.take(&self.rows.slice, 0, width) {
                let has_area = self.cells.cut(0, f32::from(x + 1));
                let (bottom, top) = extent(&self.cells.slice, 1);
                if has_area && top >= 0.0 && bottom <= layers {
                    let min = bottom as u16;
                    let max = (top.min(layers).ceil() as u16).max(min + 1);
                    self.insert(
                        usize::from(z) * usize::from(width) + usize::from(x),
                        Span { min, max, area, next: None },
                    );
                }
            }
        }
    }

    /// It takes in every span of the column that it touches.
    fn insert(&mut self, column: usize, mut span: Span) {
        let spans = &mut *self.field.allocated_spans;
        let mut below = None;
        span.next = self.field.spans[column];
        while let Some(key) = span.next.filter(|key| spans[*key].min <= span.max) {
            let Span { min, max, area, next } = spans[key];
            span.next = next;
            if max < span.min {
                below = Some(key);
                continue;
            }
            span.min = span.min.min(min);
            span.max = span.max.max(max);
            if span.max - max <= self.climb {
                span.area = AreaType(span.area.0.max(area.0));
            }
            spans.remove(key);
        }
        let key = Some(spans.insert(span));
        match below {
            Some(below) => spans[below].next = key,
            None => self.field.spans[column] = key,
        }
    }
}
