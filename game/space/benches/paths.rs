//! Our flight paths beside A* on the dense grid, on real voxel maps. `scripts/bench` runs it.
#![allow(clippy::disallowed_types, reason = "a benchmark reads the clock")]

mod row;
#[path = "../tests/support/mod.rs"]
mod support;

use glam::IVec3;
use rookery_space::Searcher;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::Instant;
use support::{VoxelMap, request};

/// Costs are whole numbers, so that ties are exact: 1, √2 and √3 in ten-thousandths.
const COSTS: [u32; 4] = [0, 10_000, 14_142, 17_321];

/// The weight of our own search's estimate, in tenths.
const OUR_WEIGHT: u32 = 14;

/// The grid takes many seconds over some scenarios of A1, so the two are compared on a sample.
const GRID_STRIDE: usize = 20;

/// With 26 neighbours and the octile estimate. Of equal nodes it takes the deepest, and a stamp
/// on each voxel saves it from clearing anything between queries.
struct Grid {
    /// With a blocked border, so that no move needs a bounds check.
    size: IVec3,
    is_blocked: Vec<bool>,
    /// Each voxel's stamp and distance.
    visits: Vec<[u32; 2]>,
    stamp: u32,
    /// Each move's step, offset, cost, and the bits of the neighbours that it needs free.
    moves: Vec<(IVec3, isize, u32, u32)>,
    open: BinaryHeap<(Reverse<u32>, u32, [i16; 3])>,
}

impl Grid {
    fn new(map: &VoxelMap) -> Self {
        let size = map.voxels.size + 2;
        let is_blocked = |index: i32| {
            let at = IVec3::new(index % size.x, index / size.x % size.y, index / size.x / size.y);
            at.min_element() == 0 || at.cmpeq(size - 1).any() || map.voxels.is_blocked(at - 1)
        };
        let steps = Vec::from_iter(
            (0..27).map(|it| IVec3::new(it % 3, it / 3 % 3, it / 9) - 1).filter(|it| *it != IVec3::ZERO),
        );
        let moves = steps.iter().map(|&step| {
            let in_its_box = |other: &IVec3| (other.cmpeq(IVec3::ZERO) | other.cmpeq(step)).all();
            let needs = steps
                .iter()
                .enumerate()
                .filter(|(_, other)| in_its_box(other))
                .map(|(bit, _)| 1 << bit)
                .sum();
            (
                step,
                ((step.z * size.y + step.y) * size.x + step.x) as isize,
                COSTS[step.abs().element_sum() as usize],
                needs,
            )
        });
        let count = size.element_product();
        Self {
            size,
            is_blocked: (0..count).map(is_blocked).collect(),
            visits: vec![[1, 0]; count as usize],
            stamp: 1,
            moves: moves.collect(),
            open: BinaryHeap::new(),
        }
    }

    /// `weight` multiplies the estimate, in tenths. Above 10 it is weighted A*, which opens no voxel twice.
    fn length(&mut self, from: IVec3, to: IVec3, weight: u32) -> Option<f32> {
        let from = from + 1;
        let to = to + 1;
        let size = self.size;
        let left = |at: IVec3| {
            let gap = (to - at).abs().as_uvec3();
            let least = gap.min_element();
            let most = gap.max_element();
            let middle = gap.element_sum() - least - most;
            (least * COSTS[3] + (middle - least) * COSTS[2] + (most - middle) * COSTS[1]) * weight / 10
        };
        let index_of = |at: IVec3| ((at.z * size.y + at.y) * size.x + at.x) as usize;
        self.stamp += 1;
        self.open.clear();
        self.visits[index_of(from)] = [self.stamp, 0];
        self.open.push((Reverse(left(from)), 0, from.as_i16vec3().into()));
        while let Some((_, so_far, at)) = self.open.pop() {
            let at = IVec3::from(at.map(i32::from));
            let index = index_of(at);
            if at == to {
                return Some(so_far as f32 / COSTS[1] as f32);
            } else if so_far > self.visits[index][1] {
                continue;
            }
            // Nothing is shorter than this, so it is closed.
            self.visits[index][1] = 0;
            let around = self
                .moves
                .iter()
                .enumerate()
                .map(|(bit, it)| u32::from(self.is_blocked[index.wrapping_add_signed(it.1)]) << bit);
            let blocked: u32 = around.sum();
            for &(step, offset, cost, _) in self.moves.iter().filter(|it| it.3 & blocked == 0) {
                let visit = &mut self.visits[index.wrapping_add_signed(offset)];
                if visit[0] != self.stamp || so_far + cost < visit[1] {
                    *visit = [self.stamp, so_far + cost];
                    self.open.push((
                        Reverse(so_far + cost + left(at + step)),
                        so_far + cost,
                        (at + step).as_i16vec3().into(),
                    ));
                }
            }
        }
        None
    }
}

fn peak_megabytes() -> f32 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
    line.split_whitespace().nth(1).unwrap().parse::<f32>().unwrap() / 1000.0
}

/// In milliseconds, from least to most.
fn time_each(map: &VoxelMap, stride: usize, mut query: impl FnMut(IVec3, IVec3, f32)) -> Vec<f64> {
    let mut times = Vec::from_iter(map.scenarios.iter().step_by(stride).map(|&(from, to, optimal)| {
        let began = Instant::now();
        query(from, to, optimal);
        began.elapsed().as_secs_f64() * 1000.0
    }));
    times.sort_by(f64::total_cmp);
    times
}

fn main() {
    // Ours all run first, so that the peak of memory is not the grid's.
    let ours = ["DA1", "BC1", "A1"].map(|name| {
        let map = VoxelMap::load(name)?;
        let mut searcher = Searcher::default();
        let mut share = 0.0;
        let times = time_each(&map, 1, |from, to, optimal| {
            let points = searcher.find(&map.space, &request(from, to), |_| {}).points().unwrap();
            share += points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() / optimal;
        });
        println!(
            "{name}: worst {:.1} ms, {:.0} MB at the most so far",
            times[times.len() - 1],
            peak_megabytes()
        );
        Some((name, share / times.len() as f32))
    });
    for (name, length) in ours.into_iter().flatten() {
        let map = VoxelMap::load(name).unwrap();
        let mut grid = Grid::new(&map);
        let mut searcher = Searcher::default();
        let sampled = time_each(&map, GRID_STRIDE, |from, to, _| {
            _ = searcher.find(&map.space, &request(from, to), |_| {})
        });
        let theirs = time_each(&map, GRID_STRIDE, |from, to, optimal| {
            assert!((grid.length(from, to, 10).unwrap() - optimal).abs() < 0.05)
        });
        // In turns, so that a slow minute of the machine's falls on both.
        let mut share = 0.0;
        let passes = [(); 3].map(|()| {
            share = 0.0;
            let ours =
                time_each(&map, 1, |from, to, _| _ = searcher.find(&map.space, &request(from, to), |_| {}));
            let weighted = time_each(&map, 1, |from, to, optimal| {
                share += grid.length(from, to, OUR_WEIGHT).unwrap() / optimal;
            });
            [ours, weighted]
        });
        let mean_of = |all: &Vec<f64>| all.iter().sum::<f64>() / all.len() as f64;
        let [times, weighted] = [0, 1].map(|side| {
            passes.iter().map(|pass| &pass[side]).min_by(|a, b| mean_of(a).total_cmp(&mean_of(b))).unwrap()
        });
        let [mean, weighted_mean, sampled_mean, grid_mean] =
            [times, weighted, &sampled, &theirs].map(mean_of);
        let median = times[times.len() / 2];
        let p99 = times[times.len() * 99 / 100];
        row::row(
            &format!("Flight paths on {name}"),
            &format!("{mean:.2} ms; median {median:.2}, p99 {p99:.1}"),
            &format!("Exact grid A*: {grid_mean:.1} ms"),
            &format!("{:.0} times as fast, at {length:.2} of the length", grid_mean / sampled_mean),
            "50 times; 1 and 10 ms; 1.02",
            grid_mean >= sampled_mean * 50.0 && median < 1.0 && p99 < 10.0 && length <= 1.02,
        );
        row::row(
            &format!("The same on {name}, like for like"),
            &format!("{mean:.2} ms"),
            &format!("Weighted grid A*: {weighted_mean:.2} ms; median {:.2}", weighted[weighted.len() / 2]),
            &format!(
                "{:.1} times as fast, at {:.2} of its length",
                weighted_mean / mean,
                length * weighted.len() as f32 / share
            ),
            "Less time",
            mean < weighted_mean,
        );
    }
}
