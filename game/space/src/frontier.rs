//! The bookkeeping of a best-first search over numbered nodes.

use glam::Vec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// Working memory that searches reuse. Nothing in it carries over to the next.
#[derive(Default)]
pub struct Frontier {
    visits: Vec<Visit>,
    /// For a search on foot: where it came into each node, and by which of the parent's exits.
    arrivals: Vec<(Vec3, u32)>,
    generation: u32,
    open: BinaryHeap<Reverse<(u32, u32)>>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    generation: u32,
    distance: f32,
    parent: u32,
    expanded: bool,
}

impl Frontier {
    pub fn begin(&mut self, nodes: usize) {
        if self.visits.len() < nodes || self.generation == u32::MAX {
            self.visits = vec![Visit::default(); nodes];
            self.generation = 0;
        }
        self.generation += 1;
        self.open.clear();
    }

    pub fn is_better(&self, node: u32, distance: f32) -> bool {
        let known = self.visits[node as usize];
        known.generation != self.generation || (!known.expanded && distance < known.distance)
    }

    /// A node where the search starts is its own parent.
    pub fn reach(&mut self, node: u32, parent: u32, distance: f32, left: f32) {
        self.visits[node as usize] = Visit { generation: self.generation, distance, parent, expanded: false };
        // Positive floats order as their bits do, and the node breaks ties.
        self.open.push(Reverse(((distance + left).to_bits(), node)));
    }

    pub fn note_arrival(&mut self, node: u32, place: Vec3, exit: u32) {
        self.arrivals.resize(self.visits.len(), Default::default());
        self.arrivals[node as usize] = (place, exit);
    }

    pub fn arrival(&self, node: u32) -> (Vec3, u32) {
        self.arrivals[node as usize]
    }

    /// The most promising node that is not yet settled, with its distance.
    pub fn settle_next(&mut self) -> Option<(u32, f32)> {
        loop {
            let Reverse((_, node)) = self.open.pop()?;
            let visit = &mut self.visits[node as usize];
            if !std::mem::replace(&mut visit.expanded, true) {
                return Some((node, visit.distance));
            }
        }
    }

    pub fn settled_distance(&self, node: u32) -> Option<f32> {
        let visit = self.visits[node as usize];
        (visit.generation == self.generation && visit.expanded).then_some(visit.distance)
    }

    pub fn parent(&self, node: u32) -> Option<u32> {
        Some(self.visits[node as usize].parent).filter(|parent| *parent != node)
    }

    /// The nodes from the start to this one.
    pub fn trail(&self, node: u32) -> Vec<u32> {
        let mut trail = Vec::from_iter(std::iter::successors(Some(node), |node| self.parent(*node)));
        trail.reverse();
        trail
    }
}

/// For each node, the lowest node that it is joined to.
pub fn label_regions<I: Iterator<Item = u32>>(nodes: usize, neighbours: impl Fn(u32) -> I) -> Vec<u32> {
    let mut regions = vec![u32::MAX; nodes];
    let mut stack = Vec::new();
    for seed in 0..nodes as u32 {
        stack.push(seed);
        while let Some(node) = stack.pop() {
            if regions[node as usize] == u32::MAX {
                regions[node as usize] = seed;
                stack.extend(neighbours(node).filter(|other| regions[*other as usize] == u32::MAX));
            }
        }
    }
    regions
}
