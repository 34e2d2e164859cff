//! Cuts a level into tiles. Cells are fine where there is something narrow, and coarse over open ground,
//! so that the work follows the detail and not the area.

use super::detail::{has_narrows, has_walls, rims};
use crate::{Aabb, Agility, Geometry, Ground, Traveller};
use glam::{IVec2, Vec2, Vec3Swizzles, vec2, vec3};

const TILE_CELLS: u16 = 32;
/// Every cell is this wide, doubled some number of times.
const SMALLEST_CELL: f32 = 0.05;
const CELLS_IN_A_RADIUS: f32 = 3.0;
/// Open ground has cells at least this wide, and wider where it would have more than `OPEN_CELLS` of them.
const OPEN_CELL: f32 = 0.4;
const OPEN_CELLS: f32 = 150_000.0;
/// In a wider cell, a ledge cannot be told from a slope.
const WIDEST_CELL_AT_A_WALL: f32 = 0.8;

/// The walker that a navmesh is for, on one level's ground.
#[derive(Clone, Copy)]
pub struct Fit {
    pub radius: f32,
    /// From the floor to the centre of its hull, and to its top.
    pub hull: f32,
    pub headroom: f32,
    pub ground: Ground,
    pub agility: Agility,
    pub finest_cell: f32,
}

/// One tile's place and grain.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Square {
    pub min: Vec2,
    pub cell: f32,
    /// Along one side.
    pub cells: u16,
    /// Near its walls, each cell is tested against the true triangles.
    pub is_exact: bool,
}

/// A grid of squares, each the root of a quadtree.
pub struct Layout<'a> {
    fit: Fit,
    geometry: &'a Geometry,
    /// Gaps in rubble are not worth fine cells, which would make each fall cost many times as much.
    cleared: Option<Geometry>,
    cell: f32,
    /// The widest that a tile with a wall in it may have.
    wall_cell: f32,
    count: IVec2,
}

/// The widest cell that is no wider than this.
fn cell_within(most: f32) -> f32 {
    let widths = std::iter::successors(Some(SMALLEST_CELL), |cell| Some(cell * 2.0));
    widths.take_while(|cell| *cell <= most * 1.001).last().unwrap_or(SMALLEST_CELL)
}

impl Fit {
    pub fn of(walker: Traveller, level: Ground) -> Self {
        Self {
            radius: walker.radius,
            hull: walker.hull(level),
            headroom: walker.headroom(level),
            ground: walker.legs(level),
            agility: walker.agility,
            finest_cell: cell_within((walker.radius / CELLS_IN_A_RADIUS).min(WIDEST_CELL_AT_A_WALL)),
        }
    }
}

impl Square {
    pub fn edge(&self) -> f32 {
        self.cell * f32::from(self.cells)
    }

    /// The cells beside a wall that keep a walker clear of it, however the wall lies in its own cell.
    pub fn erosion(&self, fit: &Fit) -> u16 {
        (fit.radius / self.cell + 0.499).ceil() as u16
    }

    pub fn border(&self, fit: &Fit) -> u16 {
        self.erosion(fit) + 3
    }

    /// The farthest that a wall or a ledge can be from the edge of the navmesh beside it.
    pub fn margin(&self, fit: &Fit) -> f32 {
        f32::from(self.erosion(fit) + 2) * self.cell
    }

    /// All that can affect it.
    pub fn area(&self, fit: &Fit, bounds: Aabb) -> Aabb {
        let border = f32::from(self.border(fit)) * self.cell;
        let min = self.min - border;
        let max = self.min + self.edge() + border;
        Aabb { min: vec3(min.x, bounds.min.y - 1.0, min.y), max: vec3(max.x, bounds.max.y - 0.1, max.y) }
    }

    /// Whether a segment lies along one of its sides.
    pub fn has_on_a_side(&self, from: Vec2, to: Vec2) -> bool {
        let is_on =
            |line: Vec2| ((from - line).abs().max((to - line).abs())).min_element() < self.cell * 0.25;
        is_on(self.min) || is_on(self.min + self.edge())
    }

    fn quarters(self) -> [Self; 4] {
        let corners = [vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(1.0, 1.0)];
        corners.map(|corner| Self {
            min: self.min + corner * self.edge() / 2.0,
            cell: self.cell / 2.0,
            ..self
        })
    }
}

impl<'a> Layout<'a> {
    pub fn new(fit: Fit, geometry: &'a Geometry) -> Self {
        let size = geometry.bounds.size().xz();
        let cell =
            cell_within((size.element_product() / OPEN_CELLS).sqrt().max(OPEN_CELL)).max(fit.finest_cell);
        let count = (size / (cell * f32::from(TILE_CELLS))).ceil().as_ivec2();
        // In a level that is small enough to afford it, a walker gets right up to every wall.
        let wall_cell = if cell < OPEN_CELL * 1.5 { fit.finest_cell * 2.0 } else { WIDEST_CELL_AT_A_WALL };
        let cleared = (!geometry.rubble.cuboids().is_empty()).then(|| geometry.without_rubble());
        Self { fit, geometry, cleared, cell, wall_cell, count }
    }

    pub fn root_count(&self) -> usize {
        self.count.element_product() as usize
    }

    pub fn root(&self, index: usize) -> Square {
        let place = IVec2::new(index as i32 % self.count.x, index as i32 / self.count.x).as_vec2();
        let min = self.geometry.bounds.min.xz() + place * self.cell * f32::from(TILE_CELLS);
        Square { min, cell: self.cell, cells: TILE_CELLS, is_exact: false }
    }

    /// There is at least one.
    pub fn squares_of(&self, root: usize) -> Vec<Square> {
        let mut squares = Vec::new();
        self.divide(self.root(root), &mut squares);
        squares
    }

    fn divide(&self, square: Square, squares: &mut Vec<Square>) {
        let fit = &self.fit;
        let area = square.area(fit, self.geometry.bounds);
        let triangles = self.geometry.triangles_in(&area);
        let rims = rims(&triangles, &area, fit);
        let is_too_coarse = square.cell > self.wall_cell * 1.5 && has_walls(&rims, &triangles, fit);
        let lasting =
            self.cleared.as_ref().map(|it| super::detail::rims(&it.triangles_in(&area), &area, fit));
        let is_narrow = has_narrows(lasting.as_ref().unwrap_or(&rims), fit, square.cell);
        let halvings_left = (square.cell / fit.finest_cell).round() as u32;
        match halvings_left {
            _ if !is_too_coarse && !is_narrow => squares.push(square),
            0 | 1 => squares.push(Square { is_exact: true, ..square }),
            // One tile has less border than four.
            2 => squares.push(Square {
                cell: fit.finest_cell,
                cells: TILE_CELLS * 2,
                is_exact: true,
                ..square
            }),
            _ => {
                let within = |quarter: &Square| quarter.min.cmplt(self.geometry.bounds.max.xz()).all();
                for quarter in square.quarters().into_iter().filter(within) {
                    self.divide(quarter, squares);
                }
            }
        }
    }
}
