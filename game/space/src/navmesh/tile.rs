//! One square of a navmesh. rerecast builds it from the triangles in and just round the square.

use super::Ground;
use crate::{Aabb, Geometry, Triangle};
use glam::{IVec2, Vec2, Vec3, Vec3A, Vec3Swizzles, ivec2};
use rerecast::{
    Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder, PolygonNavmesh, RegionId,
};
use std::collections::BTreeMap;

const TILE_CELLS: u16 = 32;
const CELLS_PER_VOXEL: f32 = 4.0;
/// rerecast counts heights in 16 bits.
const MOST_LAYERS: f32 = 30_000.0;
const FINEST_LAYER: f32 = 0.1;
const MOST_CORNERS: u16 = 6;
/// In cells: how far an edge may stray from the true outline.
const OUTLINE_ERROR: f32 = 1.1;
/// In cells: smaller islands are dropped, and smaller regions join a neighbour.
const LEAST_ISLAND: u16 = 8;
const LEAST_REGION: u16 = 400;
/// In cells: the distance between samples of the surface's height.
const HEIGHT_SAMPLING: f32 = 2.0;

/// How a level is cut into tiles, and who is to walk on them.
#[derive(Clone, Copy, PartialEq)]
pub struct Layout {
    pub ground: Ground,
    pub cell: f32,
    pub count: IVec2,
    bounds: Aabb,
    radius: f32,
}

/// Convex from above, with its corners in the order that puts the inside on the positive side.
#[derive(PartialEq)]
pub struct Polygon {
    pub corners: Vec<Vec3>,
    /// For the edge that starts at each corner, the polygon of this tile that lies beyond it.
    pub beyond: Vec<Option<u32>>,
    pub centre: Vec3,
    pub aabb: Aabb,
    surface: Vec<Triangle>,
}

impl Layout {
    pub fn new(bounds: Aabb, voxel: f32, ground: Ground, radius: f32) -> Self {
        let cell = voxel / CELLS_PER_VOXEL;
        let count = (bounds.size().xz() / (cell * f32::from(TILE_CELLS))).ceil().as_ivec2();
        Self { ground, cell, count, bounds, radius }
    }

    fn edge(&self) -> f32 {
        self.cell * f32::from(TILE_CELLS)
    }

    pub fn tile_at(&self, point: Vec2) -> IVec2 {
        ((point - self.bounds.min.xz()) / self.edge()).floor().as_ivec2().clamp(IVec2::ZERO, self.count - 1)
    }

    pub fn tiles(&self) -> impl Iterator<Item = IVec2> + use<> {
        let count = self.count;
        (0..count.y).flat_map(move |z| (0..count.x).map(move |x| ivec2(x, z)))
    }

    fn erosion(&self) -> u16 {
        (self.radius / self.cell + 0.5).ceil() as u16
    }

    fn border(&self) -> u16 {
        self.erosion() + 3
    }

    /// All that can affect a tile.
    pub fn area(&self, tile: IVec2) -> Aabb {
        let margin = f32::from(self.border()) * self.cell;
        let min = self.bounds.min.xz() + tile.as_vec2() * self.edge() - margin;
        let max = min + self.edge() + margin * 2.0;
        Aabb {
            min: Vec3::new(min.x, self.bounds.min.y - 1.0, min.y),
            max: Vec3::new(max.x, self.bounds.max.y - FINEST_LAYER, max.y),
        }
    }

    /// `None` where rerecast refuses the tile, which is then not walked on.
    pub fn build(&self, tile: IVec2, geometry: &Geometry) -> Option<Vec<Polygon>> {
        let area = self.area(tile);
        let headroom = self.ground.ride(self.radius) + self.radius;
        let triangles = geometry.triangles_in(&area);
        let least_rise = Vec2::from_angle(self.ground.slope.to_radians()).x;
        let is_walkable = |triangle: &Triangle| triangle.normal().normalize_or_zero().y >= least_rise;
        if !triangles.iter().any(is_walkable) {
            return Some(Vec::new());
        }
        let layer = FINEST_LAYER.max(area.size().y / MOST_LAYERS);
        // A cell of a walkable slope must not count as too high a step.
        let climb = (self.ground.step.max(self.cell * (1.0 / (least_rise * least_rise) - 1.0).sqrt()) / layer
            + 0.01) as u16;
        let climb = climb + 1;
        let height = (headroom / layer).ceil() as u16;
        let aabb = Aabb3d { min: area.min, max: area.max };
        let mut field = HeightfieldBuilder { aabb, cell_size: self.cell, cell_height: layer }.build().ok()?;
        for triangle in &triangles {
            let kind =
                if is_walkable(triangle) { AreaType::DEFAULT_WALKABLE } else { AreaType::NOT_WALKABLE };
            field.rasterize_triangle(triangle.0.map(Vec3A::from), kind, climb).ok()?;
        }
        field.filter_low_hanging_walkable_obstacles(climb);
        field.filter_walkable_low_height_spans(height);

        let mut open = field.into_compact(height, climb).ok()?;
        let cells = (0..open.height).flat_map(|z| (0..open.width).map(move |x| (x, z)));
        let floors = Vec::from_iter(cells.flat_map(|(x, z)| {
            let column = area.min + Vec3::new(f32::from(x) + 0.5, 0.0, f32::from(z) + 0.5) * self.cell;
            let spans = &open.spans;
            open.cell_at(x, z)
                .index_range()
                .map(move |span| (span, column + Vec3::Y * f32::from(spans[span].y) * layer))
        }));
        for (span, _) in floors.iter().filter(|(_, floor)| !self.bounds.contains(*floor + Vec3::Y * headroom))
        {
            open.areas[*span] = AreaType::NOT_WALKABLE;
        }
        let cost_areas = |floor: Vec3| {
            let centre = floor + Vec3::Y * self.ground.ride(self.radius);
            geometry.tolls_on(true).filter(move |toll| toll.aabb.contains(centre))
        };
        for (span, floor) in &floors {
            let kind = &mut open.areas[*span];
            let costs = cost_areas(*floor).map(|toll| toll.cost);
            // Ground with a toll is of another kind, so that no polygon lies across the border.
            match costs.reduce(f32::max).filter(|_| *kind != AreaType::NOT_WALKABLE) {
                Some(f32::INFINITY) => *kind = AreaType::NOT_WALKABLE,
                Some(_) => *kind = AreaType(1),
                None => {}
            }
        }
        open.erode_walkable_area(self.erosion());
        open.build_distance_field();
        open.build_regions(self.border(), LEAST_ISLAND, LEAST_REGION).ok()?;
        // Only surfaces are rasterised, so the floor under a solid looks open. No region crosses a wall.
        let mut is_buried = BTreeMap::new();
        for (span, floor) in floors {
            let region = &mut open.spans[span].region;
            let is_inside = || geometry.is_inside_solid(floor + Vec3::Y * headroom * 0.5);
            if !region.contains(RegionId::BORDER_REGION)
                && *is_buried.entry(region.bits()).or_insert_with(is_inside)
            {
                *region = RegionId::NONE;
            }
        }
        let outlines = open.build_contours(OUTLINE_ERROR, 0, BuildContoursFlags::default());
        let mesh = outlines.into_polygon_mesh(MOST_CORNERS).ok()?;
        let detail = DetailNavmesh::new(&mesh, &open, self.cell * HEIGHT_SAMPLING, layer * 2.0).ok()?;
        Some(polygons(&mesh, &detail))
    }
}

fn polygons(mesh: &PolygonNavmesh, detail: &DetailNavmesh) -> Vec<Polygon> {
    let scale = Vec3::new(mesh.cell_size, mesh.cell_height, mesh.cell_size);
    let neighbours = mesh.polygon_neighbors.chunks_exact(MOST_CORNERS.into());
    let all = mesh.polygons().zip(neighbours).zip(&detail.meshes).map(|((corners, neighbours), part)| {
        let corners: Vec<Vec3> = corners
            .map(|corner| mesh.aabb.min + mesh.vertices[usize::from(corner)].as_vec3() * scale)
            .collect();
        // The top bit marks a wall or the tile's side.
        let beyond =
            neighbours[..corners.len()].iter().map(|&other| (other < 0x8000).then_some(other.into()));
        let vertices = &detail.vertices[part.base_vertex_index as usize..];
        let triangles =
            &detail.triangles[part.base_triangle_index as usize..][..part.triangle_count as usize];
        // rerecast lifts the surface by one layer, on top of rounding it up to one.
        let sunk = |corner: u8| vertices[usize::from(corner)] - Vec3::Y * mesh.cell_height * 2.0;
        let surface: Vec<Triangle> = triangles.iter().map(|triangle| Triangle(triangle.map(sunk))).collect();
        Polygon {
            centre: corners.iter().sum::<Vec3>() / corners.len() as f32,
            aabb: Aabb::of(surface.iter().flat_map(|triangle| triangle.0).chain(corners.iter().copied())),
            beyond: beyond.collect(),
            corners,
            surface,
        }
    });
    all.collect()
}

/// Positive when `point` is on the side of the line where a polygon's inside is.
pub fn side(from: Vec3, to: Vec3, point: Vec3) -> f32 {
    (point - from).xz().perp_dot((to - from).xz())
}

/// The point of a segment that is closest to `point`, seen from above.
pub fn closest_on_edge(from: Vec3, to: Vec3, point: Vec3) -> Vec3 {
    let edge = (to - from).xz();
    from.lerp(to, ((point - from).xz().dot(edge) / edge.length_squared().max(1e-9)).clamp(0.0, 1.0))
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (Vec3, Vec3)> {
        self.corners.iter().copied().zip(self.corners.iter().copied().cycle().skip(1))
    }

    pub fn covers(&self, point: Vec3) -> bool {
        self.edges().all(|(from, to)| side(from, to, point) >= -1e-4)
    }

    /// The place on its surface that is closest to `point`, seen from above.
    pub fn closest(&self, point: Vec3) -> Vec3 {
        let gap = |place: &Vec3| place.xz().distance_squared(point.xz()).to_bits();
        let rim = || self.edges().map(|(from, to)| closest_on_edge(from, to, point)).min_by_key(gap);
        let place = if self.covers(point) { point } else { rim().unwrap_or(self.centre) };
        // The triangle that it is deepest inside, so that rounding on an edge still finds one.
        let heights = self.surface.iter().filter_map(|&Triangle([a, b, c])| {
            let shares = Vec3::new(side(b, c, place), side(c, a, place), side(a, b, place)) / side(a, b, c);
            shares.is_finite().then(|| (shares.min_element(), shares.dot(Vec3::new(a.y, b.y, c.y))))
        });
        place.with_y(heights.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.centre.y, |(_, height)| height))
    }

    pub fn area(&self) -> f32 {
        self.edges().map(|(from, to)| side(from, to, self.centre) * 0.5).sum()
    }
}
