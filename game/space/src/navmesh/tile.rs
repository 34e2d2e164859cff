//! One square of a navmesh. rerecast builds it from the triangles in and just round the square.

use super::layout::{Fit, Square};
use super::outlines::{self, MOST_CORNERS};
use super::polygon::{Beyond, Polygon};
use super::raster::Raster;
use crate::{Aabb, Geometry, Triangle};
use glam::{Vec3, Vec3Swizzles};
use rerecast::{
    Aabb3d, AreaType, CompactHeightfield, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, RegionId,
};
use std::collections::BTreeMap;

/// rerecast counts heights in 16 bits, and the room over a floor in 8.
const MOST_LAYERS: f32 = 30_000.0;
const LAYERS_OF_ROOM: f32 = 100.0;
const FINEST_LAYER: f32 = 0.05;

/// In cells: smaller islands are dropped, and smaller regions join a neighbour.
const LEAST_ISLAND: u16 = 8;
const LEAST_REGION: u16 = 400;
/// The least distance between samples of the surface's height, in cells and in metres.
const HEIGHT_SAMPLING: (f32, f32) = (2.0, 0.6);
const HEIGHT_ERROR: f32 = 0.2;
/// In an exact tile, the cells by which the erosion falls short. The true triangles decide on those.
const TESTED_RINGS: u16 = 2;

/// What a cell's middle should have besides the radius, since the outline runs round its corners.
const SPARE_CELLS: f32 = 0.7;

/// A tile that rerecast refuses is not walked on.
pub fn build(fit: &Fit, square: Square, geometry: &Geometry) -> Vec<Polygon> {
    Builder::new(fit, square, geometry).and_then(|builder| builder.polygons()).unwrap_or_default()
}

struct Builder<'a> {
    fit: &'a Fit,
    square: Square,
    geometry: &'a Geometry,
    area: Aabb,
    /// Each with whether it is walkable.
    triangles: Vec<(Triangle, bool)>,
    /// The most that walkable ground rises across one cell.
    rise: f32,
    layer: f32,
}

impl<'a> Builder<'a> {
    /// `None` if nothing in it is walkable.
    fn new(fit: &'a Fit, square: Square, geometry: &'a Geometry) -> Option<Self> {
        let area = square.area(fit, geometry.bounds);
        let least_rise = fit.ground.least_rise();
        let upness = |triangle: &Triangle| triangle.normal().normalize_or_zero().y;
        let triangles = geometry.triangles_in(&area);
        let steepest = triangles.iter().map(upness).filter(|up| *up >= least_rise).reduce(f32::min)?;
        let rise = square.cell * (1.0 / (steepest * steepest) - 1.0).max(0.0).sqrt();
        let layer =
            FINEST_LAYER.max(area.size().y / MOST_LAYERS).max(fit.headroom.max(rise) / LAYERS_OF_ROOM);
        let triangles =
            triangles.into_iter().map(|triangle| (triangle, upness(&triangle) >= least_rise)).collect();
        Some(Self { fit, square, geometry, area, triangles, rise, layer })
    }

    fn rasterised(&self) -> Option<CompactHeightfield> {
        let layer = self.layer;
        // A cell of a walkable slope must not count as too high a step.
        let climb = (self.fit.ground.step.max(self.rise) / layer + 0.01) as u16 + 1;
        let height = (self.fit.headroom / layer - 0.01).ceil() as u16;
        let aabb = Aabb3d { min: self.area.min, max: self.area.max };
        let empty =
            HeightfieldBuilder { aabb, cell_size: self.square.cell, cell_height: layer }.build().ok()?;
        let mut raster = Raster::new(empty, climb);
        for (triangle, is_walkable) in &self.triangles {
            raster.add(
                triangle,
                if *is_walkable { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE },
            );
        }
        let mut field = raster.field;
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_walkable_low_height_spans(height);
        field.into_compact(height, climb).ok()
    }

    /// The middle of each span's floor, in the order of the spans.
    fn floors(&self, open: &CompactHeightfield) -> Vec<Vec3> {
        let mut floors = Vec::with_capacity(open.spans.len());
        for (x, z) in (0..open.height).flat_map(|z| (0..open.width).map(move |x| (x, z))) {
            let column =
                self.area.min + Vec3::new(f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5) * self.square.cell;
            let spans = &open.spans[open.cell_at(x, z).index_range()];
            floors.extend(spans.iter().map(|span| column + Vec3::Y * f32::from(span.y) * self.layer));
        }
        floors
    }

    fn mark_areas(&self, open: &mut CompactHeightfield, floors: &[Vec3]) {
        let geometry = self.geometry;
        let tolls = Vec::from_iter(geometry.tolls_on(true).filter(|toll| toll.aabb.touches(&self.area)));
        for (kind, floor) in open.areas.iter_mut().zip(floors) {
            let paid = tolls.iter().filter(|toll| toll.aabb.contains(*floor + Vec3::Y * self.fit.hull));
            // Ground with a toll is of another kind, so that no polygon lies across the border.
            *kind = match paid.map(|toll| toll.cost).reduce(f32::max) {
                _ if !geometry.bounds.contains(*floor + Vec3::Y * self.fit.headroom) => {
                    AreaType::NOT_WALKABLE
                }
                Some(f32::INFINITY) => AreaType::NOT_WALKABLE,
                Some(_) => AreaType(1),
                None => *kind,
            };
        }
    }

    /// Cells can only say that a wall is somewhere in them, which in a doorway would leave no way through.
    fn erode(&self, open: &mut CompactHeightfield, floors: &[Vec3]) {
        let erosion = self.square.erosion(self.fit);
        if !self.square.is_exact {
            return open.erode_walkable_area(erosion);
        }
        let whole = open.areas.clone();
        open.erode_walkable_area(erosion);
        let surely_clear = std::mem::replace(&mut open.areas, whole);
        open.erode_walkable_area(erosion.saturating_sub(TESTED_RINGS).max(1));
        for ((kind, sure), floor) in open.areas.iter_mut().zip(surely_clear).zip(floors) {
            if kind.is_walkable() && !sure.is_walkable() && !self.has_room_at(*floor) {
                *kind = AreaType::NOT_WALKABLE;
            }
        }
    }

    fn has_room_at(&self, floor: Vec3) -> bool {
        let Fit { radius, hull, headroom, .. } = *self.fit;
        // A span's floor is rounded up.
        let top = (headroom - radius - self.layer).max(hull);
        let gaps = ((top - hull) / radius).ceil();
        let heights = (0..=gaps as u32).map(|ball| hull + (top - hull) * ball as f32 / gaps.max(1.0));
        let roomy = radius + self.square.cell * SPARE_CELLS;
        heights.map(|height| floor + Vec3::Y * height).all(|centre| {
            let Some(wall) = self.geometry.nearest(centre, roomy) else { return true };
            // Where there is more room close by, the outline keeps to that. In a doorway there is none.
            let aside = centre + (centre - wall).normalize_or_zero() * self.square.cell * 2.0;
            wall.distance(centre) >= radius
                && self.geometry.nearest(aside, roomy + self.square.cell * 0.5).is_some()
        })
    }

    /// Only surfaces are rasterised, so the floor under a solid looks open. No region crosses a wall.
    fn drop_buried_regions(&self, open: &mut CompactHeightfield, floors: &[Vec3]) {
        let mut is_buried = BTreeMap::new();
        for (span, floor) in open.spans.iter_mut().zip(floors) {
            let is_inside = || self.geometry.is_inside_solid(*floor + Vec3::Y * self.fit.headroom * 0.5);
            let is_ground = span.region != RegionId::NONE && !span.region.contains(RegionId::BORDER_REGION);
            if is_ground && *is_buried.entry(span.region.bits()).or_insert_with(is_inside) {
                span.region = RegionId::NONE;
            }
        }
    }

    fn polygons(&self) -> Option<Vec<Polygon>> {
        let mut open = self.rasterised()?;
        let floors = self.floors(&open);
        self.mark_areas(&mut open, &floors);
        self.erode(&mut open, &floors);
        open.build_distance_field();
        open.build_regions(self.square.border(self.fit), LEAST_ISLAND, LEAST_REGION).ok()?;
        self.drop_buried_regions(&mut open, &floors);
        let mesh = outlines::polygons_of(&mut open)?;
        let sampling = (self.square.cell * HEIGHT_SAMPLING.0).max(HEIGHT_SAMPLING.1);
        let detail = DetailNavmesh::new(&mesh, &open, sampling, HEIGHT_ERROR.max(self.layer * 2.0)).ok()?;
        Some(self.read(&mesh, &detail))
    }

    fn read(&self, mesh: &PolygonNavmesh, detail: &DetailNavmesh) -> Vec<Polygon> {
        let scale = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
        let origin = Vec3::new(self.square.min.x, mesh.aabb.min.y, self.square.min.y);
        let neighbours = mesh.polygon_neighbors.chunks_exact(MOST_CORNERS.into());
        let all = mesh.polygons().zip(neighbours).zip(&detail.meshes).map(|((corners, neighbours), part)| {
            let corners = Vec::from_iter(
                corners.map(|corner| origin + mesh.vertices[usize::from(corner)].as_vec3() * scale),
            );
            let beyond = (0..corners.len()).map(|edge| {
                let [from, to] = [edge, (edge + 1) % corners.len()].map(|corner| corners[corner].xz());
                // The top bit marks a wall or the tile's side.
                match neighbours[edge] {
                    other @ ..0x8000 => Beyond::Polygon(other.into()),
                    _ if self.square.has_on_a_side(from, to) => Beyond::NextTile,
                    _ => Beyond::Nothing,
                }
            });
            let vertices = &detail.vertices[part.base_vertex_index as usize..];
            let triangles =
                &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
            // rerecast lifts the surface by one layer, on top of rounding it up to one.
            let sunk = |corner: u8| vertices[usize::from(corner)] - Vec3::Y * mesh.cell_height * 2.0;
            let surface = Vec::from_iter(triangles.iter().map(|triangle| Triangle(triangle.map(sunk))));
            let extent =
                Aabb::of(surface.iter().flat_map(|triangle| triangle.0).chain(corners.iter().copied()));
            let slack = self.rise + self.layer;
            Polygon {
                centre: corners.iter().sum::<Vec3>() / corners.len() as f32,
                aabb: Aabb { min: extent.min - Vec3::Y * slack * 2.0, max: extent.max + Vec3::Y * slack },
                beyond: beyond.collect(),
                corners,
                surface,
                slack,
            }
        });
        all.collect()
    }
}
