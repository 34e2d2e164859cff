//! Where a flyer of one size can get to, and where in a level that came with no plan a fight should be.

use crate::airways::Airways;
use crate::frontier::label_regions;

use crate::{Cell, Space};
use glam::{Vec2, Vec3};
use std::collections::BTreeMap;

/// The shipped flyers all fit where a ball this large does.
const ROOMY: f32 = 1.7;
/// A place this far over a floor, or less, is part of the level and not of its sky.
const LOW: f32 = 7.0;
const MOST_TRIED: usize = 4000;
const ZONES: usize = 6;

pub struct Layout {
    pub start: Vec3,
    pub zones: Vec<Vec3>,
}

impl Space {
    /// The cells that a flyer can reach from any of these places.
    pub fn reach(&self, from: &[Vec3], radius: f32) -> Vec<&Cell> {
        let ways = Airways { space: self, radius };
        let cells = self.octree.cells();
        let mut is_seen = vec![false; cells.len()];
        let mut open = Vec::from_iter(from.iter().flat_map(|at| ways.entrances(*at)));
        for cell in &open {
            is_seen[*cell as usize] = true;
        }
        while let Some(cell) = open.pop() {
            for next in ways.neighbours(cell) {
                let is_open = || self.geometry.toll(ways.centre(cell), ways.centre(next), false).is_finite();
                if !is_seen[next as usize] && ways.can_pass(cell, next) && is_open() {
                    is_seen[next as usize] = true;
                    open.push(next);
                }
            }
        }
        cells.iter().zip(is_seen).filter_map(|(cell, is_seen)| is_seen.then_some(cell)).collect()
    }

    /// Walls shut each region off from the others, whatever the size of what flies. A point by a wall is in none.
    #[inline]
    pub fn region_of(&self, point: Vec3) -> Option<u32> {
        let within = self.geometry.bounds.grown(-1e-3).clamp(point);
        self.octree.cell_holding(within).map(|cell| cell.region)
    }

    /// Places over the floor of the largest roomy region: one near its middle, and others far apart.
    pub fn lay_out(&self) -> Option<Layout> {
        let _stage = crate::progress::stage("finding spawn points");
        let cells = self.octree.cells();
        let geometry = &self.geometry;
        let is_roomy = |cell: &u32| cells[*cell as usize].clearance > ROOMY;
        let regions = label_regions(cells.len(), |cell| {
            self.octree
                .neighbours(cell)
                .iter()
                .copied()
                .filter(move |other| is_roomy(&cell) && is_roomy(other))
        });
        let roomy = Vec::from_iter(cells.iter().zip(regions).filter(|(cell, _)| cell.clearance > ROOMY));
        let round = (0..8).map(|step| Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4 + 0.1));
        let ways = Vec::from_iter(round.map(|flat| Vec3::new(flat.x, 0.0, flat.y)).chain([Vec3::Y]));
        let mut floors = BTreeMap::<u32, Vec<(Vec3, usize)>>::new();
        let mut open = Vec::new();
        let mut plains = BTreeMap::<u32, Vec<Vec3>>::new();
        for (cell, region) in roomy.iter().step_by(roomy.len().div_ceil(MOST_TRIED * 4).max(1)) {
            // From behind a level's shell, its surfaces show their backs.
            let faces = |direction, reach| geometry.faces_ray(cell.centre, direction, reach);
            let walls = Vec::from_iter(ways.iter().filter_map(|way| faces(*way, f32::MAX)));
            if !walls.contains(&false) {
                open.push(cell.centre);
                // Over a wide floor the cells are large, and their centres high.
                let drop = geometry.ray(cell.centre, Vec3::NEG_Y, f32::MAX).filter(|drop| *drop > LOW);
                let lowered = drop.map(|drop| cell.centre - Vec3::Y * (drop - LOW));
                plains.entry(*region).or_default().extend(lowered.filter(|at| {
                    faces(Vec3::NEG_Y, f32::MAX) == Some(true) && geometry.has_room(*at, ROOMY)
                }));
                floors
                    .entry(*region)
                    .or_default()
                    .extend((faces(Vec3::NEG_Y, LOW) == Some(true)).then_some((cell.centre, walls.len())));
            }
        }
        let (region, best) = floors
            .into_iter()
            .max_by_key(|(_, places)| places.iter().map(|it| 1 + it.1).sum::<usize>())
            .unwrap_or_default();
        // A place with walls all round is in the level, and one with few is on its roof.
        let walled = |least: usize| Vec::from_iter(best.iter().filter(|it| it.1 >= least).map(|it| it.0));
        // An empty level is a few huge cells, whose centres alone are too few to choose from.
        let lattice =
            (0..64).map(|index| Vec3::new((index % 8) as f32 + 0.5, 4.0, (index / 8) as f32 + 0.5) / 8.0);
        let lattice = lattice.map(|share| geometry.bounds.min + geometry.bounds.size() * share);
        let lattice = lattice.filter(|at| geometry.has_room(*at, ROOMY));
        let anywhere = Vec::from_iter(roomy.iter().map(|(cell, _)| cell.centre).chain(lattice));
        let outdoors = [walled(0), plains.remove(&region).unwrap_or_default()].concat();
        let choices = [(walled(8), best.len() / 10), (outdoors, 0), (open, 0)];
        let places = choices
            .into_iter()
            .find(|(places, least)| places.len() > least + ZONES * 2)
            .map_or(anywhere, |it| it.0);
        let places = Vec::from_iter(places.iter().copied().step_by(places.len().div_ceil(MOST_TRIED).max(1)));
        let middle = places.iter().sum::<Vec3>() / places.len() as f32;
        let spread = places.iter().map(|at| at.distance(middle)).sum::<f32>() / places.len() as f32;
        let worth = |at: &Vec3| geometry.clearance(*at, 4.0) - at.distance(middle) / spread.max(1.0) * 2.0;
        let start = *places.iter().max_by(|a, b| worth(a).total_cmp(&worth(b)))?;
        // Far from those chosen so far, up to where enemies would never find the player, and best out of sight.
        let reach = (spread * 1.2).clamp(20.0, 90.0);
        let mut worths = Vec::from_iter(places.iter().map(|at| {
            let distance = at.distance(start);
            distance.min(reach * 2.0 - distance) * if geometry.is_line_clear(start, *at) { 0.5 } else { 1.0 }
        }));
        let mut next_zone = || {
            let zone = *places.iter().zip(&worths).max_by(|a, b| a.1.total_cmp(b.1))?.0;
            for (worth, at) in worths.iter_mut().zip(&places) {
                *worth = worth.min(at.distance(zone));
            }
            Some(zone)
        };
        Some(Layout { start, zones: (0..ZONES).filter_map(|_| next_zone()).collect() })
    }
}
