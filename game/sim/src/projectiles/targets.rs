//! Finds the body that a shot hits, without asking every body about every shot.

use crate::DT;
use crate::blow::Blow;
use crate::body::Body;
use glam::{IVec3, Vec3, Vec3A, ivec3};

const CELL: f32 = 8.0;
/// The grid repeats, so it covers a level of any size. Each side is a power of two.
const SIDES: IVec3 = ivec3(32, 8, 32);
/// The widest margin. A shot that reaches farther in a tick asks every body.
const SHORT_REACH: f32 = 3.2;
/// With fewer pairs of shot and body, the grid costs more than it saves.
const PAIRS_FOR_A_GRID: usize = 4000;
/// Nor does it pay for this few bodies.
const FEW_BODIES: usize = 3;
const END: u32 = u32::MAX;

#[derive(Default)]
pub struct Grid {
    marks: Vec<Mark>,
    /// How far a shot may reach and still look in only its own cell.
    margin: f32,
    /// For each cell, the sides of the bodies in it, and its first link.
    cells: Vec<(u32, u32)>,
    /// A mark, and the next link.
    links: Vec<(u32, u32)>,
}

/// A ball within which a body can be touched on this tick.
#[derive(Clone, Copy)]
struct Mark {
    centre: Vec3,
    radius: f32,
    side: u32,
    body: u32,
}

pub struct Targets<'a> {
    bodies: &'a [Body],
    grid: &'a Grid,
}

pub struct Touch<'a> {
    pub body: &'a Body,
    pub part: Option<usize>,
    pub time: f32,
}

#[inline]
fn cell_of(point: Vec3) -> IVec3 {
    // Shifted clear of zero, so that cells rise with the point.
    glam::UVec3::from(rookery_space::rounded(Vec3A::from(point) * (1.0 / CELL) + 4096.0)).as_ivec3()
}

#[inline]
fn slot(cell: IVec3) -> usize {
    let cell = cell & (SIDES - 1);
    (cell.x + SIDES.x * (cell.y + SIDES.y * cell.z)) as usize
}

impl Grid {
    fn fill(&mut self) {
        self.cells.resize(SIDES.element_product() as usize, (0, END));
        for (index, mark) in self.marks.iter().enumerate() {
            let low = cell_of(mark.centre - mark.radius - self.margin);
            let high = cell_of(mark.centre + mark.radius + self.margin).min(low + SIDES - 1);
            for (y, z) in (low.y..=high.y).flat_map(|y| (low.z..=high.z).map(move |z| (y, z))) {
                for x in low.x..=high.x {
                    let (sides, first) = &mut self.cells[slot(ivec3(x, y, z))];
                    self.links.push((index as u32, *first));
                    *sides |= mark.side;
                    *first = self.links.len() as u32 - 1;
                }
            }
        }
    }

    /// Visits the marks of `foes` that a shot can reach, until `visit` gives true.
    #[inline]
    fn any(&self, foes: u32, from: Vec3, reach: f32, mut visit: impl FnMut(usize) -> bool) -> bool {
        let mut try_mark = |mark: &Mark| {
            let is_near = mark.centre.distance_squared(from) <= (mark.radius + reach) * (mark.radius + reach);
            is_near && mark.side & foes != 0 && visit(mark.body as usize)
        };
        if self.cells.is_empty() || reach > self.margin {
            return self.marks.iter().any(try_mark);
        }
        let (sides, mut link) = self.cells[slot(cell_of(from))];
        while let Some(&(index, next)) = self.links.get(link as usize).filter(|_| sides & foes != 0) {
            if try_mark(&self.marks[index as usize]) {
                return true;
            }
            link = next;
        }
        false
    }
}

impl<'a> Targets<'a> {
    /// Only the bodies of `foes` can be hit by any of the shots, and none reaches farther than `reach` in a tick.
    pub fn new(grid: &'a mut Grid, bodies: &'a [Body], (foes, reach): (u32, f32), shots: usize) -> Self {
        let all = (0..).zip(bodies).take_while(|_| foes != 0);
        let marks =
            all.filter(|(_, body)| body.faction.bit & foes != 0 && !body.untouchable).map(|(index, body)| {
                Mark {
                    centre: body.last_position,
                    radius: body.extent() + body.position.distance(body.last_position),
                    side: body.faction.bit,
                    body: index,
                }
            });
        grid.margin = reach.min(SHORT_REACH);
        grid.marks.clear();
        grid.marks.extend(marks);
        grid.cells.clear();
        grid.links.clear();
        if grid.marks.len() > FEW_BODIES && shots * grid.marks.len() >= PAIRS_FOR_A_GRID {
            grid.fill();
        }
        Self { bodies, grid }
    }

    #[inline]
    pub fn may_touch(&self, foes: u32, from: Vec3, reach: f32) -> bool {
        self.grid.any(foes, from, reach, |_| true)
    }

    /// The first foe of its side that a shot touches within `seconds`, as both of them move.
    #[inline]
    pub fn first_touch(
        &self,
        geometry: &rookery_space::Geometry,
        blow: &Blow,
        (from, velocity): (Vec3, Vec3),
        step: f32,
        radius: f32,
        seconds: f32,
    ) -> Option<Touch<'a>> {
        let mut first = None::<Touch>;
        self.grid.any(blow.faction.foes, from, step + radius, |index| {
            let body = &self.bodies[index];
            let is_first =
                |time: f32| first.as_ref().is_none_or(|first| (time, body.id) < (first.time, first.body.id));
            let come = blow.origin.distance(from);
            let touch = body.touched_in_the_open(geometry, (from, velocity), radius, seconds.min(DT), come);
            if let Some((time, part)) = touch.filter(|(time, _)| is_first(*time)) {
                first = Some(Touch { body, part, time });
            }
            false
        });
        first
    }
}
