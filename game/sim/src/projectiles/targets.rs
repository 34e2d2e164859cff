//! Finds the body that a shot hits, without asking every body about every shot.

use crate::DT;
use crate::body::{Body, Faction};
use glam::{IVec3, Vec3, ivec3};

const CELL: f32 = 8.0;
/// The grid repeats, so it covers a level of any size. Each side is a power of two.
const SIDES: IVec3 = ivec3(32, 8, 32);
/// A shot that reaches no farther than this in a tick needs to look in only its own cell.
const SHORT_REACH: f32 = 3.2;
/// With fewer pairs of shot and body, the grid costs more than it saves.
const PAIRS_FOR_A_GRID: usize = 4000;
const END: u32 = u32::MAX;

pub struct Targets<'a> {
    /// Each with the distance from its last position within which it can be touched this tick.
    bodies: Vec<(&'a Body, f32)>,
    /// For each cell, the sides of the bodies in it, and its first link.
    cells: Vec<(u32, u32)>,
    /// A body, and the next link.
    links: Vec<(u32, u32)>,
}

pub struct Touch<'a> {
    pub body: &'a Body,
    pub part: Option<usize>,
    pub time: f32,
}

fn cell_of(point: Vec3) -> IVec3 {
    // Shifted clear of zero, where truncating is not rounding down.
    (point * (1.0 / CELL) + 4096.0).as_ivec3()
}

fn slot(cell: IVec3) -> usize {
    let cell = cell & (SIDES - 1);
    (cell.x + SIDES.x * (cell.y + SIDES.y * cell.z)) as usize
}

impl<'a> Targets<'a> {
    pub fn new(bodies: &'a [Body], shots: usize) -> Self {
        let touchable = bodies.iter().filter(|body| !body.untouchable);
        let bodies = touchable.map(|body| (body, body.extent() + body.position.distance(body.last_position)));
        let mut targets = Self { bodies: bodies.collect(), cells: Vec::new(), links: Vec::new() };
        if shots * targets.bodies.len() >= PAIRS_FOR_A_GRID {
            targets.fill_grid();
        }
        targets
    }

    fn fill_grid(&mut self) {
        self.cells = vec![(0, END); SIDES.element_product() as usize];
        for (index, (body, reach)) in self.bodies.iter().enumerate() {
            let low = cell_of(body.last_position - reach - SHORT_REACH);
            let high = cell_of(body.last_position + reach + SHORT_REACH).min(low + SIDES - 1);
            for (y, z) in (low.y..=high.y).flat_map(|y| (low.z..=high.z).map(move |z| (y, z))) {
                for x in low.x..=high.x {
                    let (sides, first) = &mut self.cells[slot(ivec3(x, y, z))];
                    self.links.push((index as u32, *first));
                    (*sides, *first) = (*sides | body.faction.bit, self.links.len() as u32 - 1);
                }
            }
        }
    }

    /// The first foe of `faction` that a shot touches within `seconds`, as both of them move.
    #[inline]
    pub fn first_touch(
        &self,
        faction: Faction,
        from: Vec3,
        velocity: Vec3,
        step: f32,
        radius: f32,
        seconds: f32,
    ) -> Option<Touch<'a>> {
        let (mut first, reach) = (None::<Touch>, step + radius);
        let mut try_body = |&(body, extent): &(&'a Body, f32)| {
            let is_near = || body.last_position.distance_squared(from) <= (extent + reach) * (extent + reach);
            if faction.fights(body.faction) && is_near() {
                let is_first = |time: f32| {
                    first.as_ref().is_none_or(|first| (time, body.id) < (first.time, first.body.id))
                };
                let touch = body.touched_by(from, velocity, radius);
                if let Some((time, part)) =
                    touch.filter(|(time, _)| *time <= seconds.min(DT) && is_first(*time))
                {
                    first = Some(Touch { body, part, time });
                }
            }
        };
        if self.cells.is_empty() || reach > SHORT_REACH {
            self.bodies.iter().for_each(try_body);
        } else {
            let (sides, mut link) = self.cells[slot(cell_of(from))];
            while let Some(&(index, next)) =
                self.links.get(link as usize).filter(|_| sides & faction.foes != 0)
            {
                try_body(&self.bodies[index as usize]);
                link = next;
            }
        }
        first
    }
}
