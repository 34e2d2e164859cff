//! Where the bodies are, for placing many more without asking each one about each place.

use crate::body::Body;
use glam::{Vec3, Vec3Swizzles};
use std::collections::BTreeMap;

const CELL: f32 = 8.0;

/// It follows a list of bodies that stand still, and that only grows at its end.
#[derive(Default)]
pub struct Occupancy {
    cells: BTreeMap<[i32; 2], Vec<usize>>,
    /// Those that reach out of the cells next to their own.
    large: Vec<usize>,
    known: usize,
}

#[derive(Clone, Copy)]
pub struct Neighbours<'a> {
    bodies: &'a [Body],
    occupancy: Option<&'a Occupancy>,
}

fn cell_of(point: Vec3) -> [i32; 2] {
    (point.xz() / CELL).floor().as_ivec2().into()
}

impl Occupancy {
    pub fn among<'a>(&'a mut self, bodies: &'a [Body]) -> Neighbours<'a> {
        for (index, body) in bodies.iter().enumerate().skip(self.known) {
            match body.radius > CELL / 4.0 {
                true => self.large.push(index),
                false => self.cells.entry(cell_of(body.position)).or_default().push(index),
            }
        }
        self.known = bodies.len();
        Neighbours { bodies, occupancy: Some(self) }
    }
}

impl<'a> Neighbours<'a> {
    /// For placing only one.
    pub fn all(bodies: &'a [Body]) -> Self {
        Self { bodies, occupancy: None }
    }

    /// Whether `holds` is true of any body. It must be false of those whose surfaces are further off than `reach`.
    pub fn any(&self, point: Vec3, reach: f32, holds: impl Fn(&Body) -> bool) -> bool {
        let Some(occupancy) = self.occupancy else { return self.bodies.iter().any(holds) };
        let [low, high] = [-1.0, 1.0].map(|side| cell_of(point + side * (reach + CELL / 4.0)));
        let rows = (low[0]..=high[0]).flat_map(|x| occupancy.cells.range([x, low[1]]..=[x, high[1]]));
        rows.flat_map(|(_, cell)| cell).chain(&occupancy.large).any(|index| holds(&self.bodies[*index]))
    }
}
