//! Snapshots of a branch, thinned to fit a memory budget.

use super::Playhead;
use rookery_sim::{Footprint, TICK_RATE};
use std::collections::BTreeMap;
use std::sync::Arc;

const SPACING: u64 = TICK_RATE as u64 * 2;
/// Among this many bodies, two seconds are too slow to play again in a frame, and a snapshot is still quick.
const BUSY: std::ops::Range<usize> = 100..1000;
const BUSY_SPACING: u64 = SPACING / 4;
/// Off the second, so that no tick pays for a snapshot and a hash too.
const EARLY: u64 = 20;
/// In bytes. Freeing a snapshot of this size would hold up a tick.
const LARGE: usize = 4 << 20;
/// A gap may be twice as wide this far from the playhead as it may be beside it.
const NEAR_TICKS: f64 = TICK_RATE as f64 * 1200.0;

#[derive(Clone)]
pub struct Keyframes {
    /// In order. The first is the start, before any deed, and always stays.
    frames: Vec<Arc<(Playhead, Footprint)>>,
    /// How many frames hold each shared part, by its address.
    holders: BTreeMap<usize, (usize, usize)>,
    bytes: usize,
}

impl Keyframes {
    pub fn new(start: &Playhead) -> Self {
        let mut keyframes = Self { frames: Vec::new(), holders: BTreeMap::new(), bytes: 0 };
        keyframes.insert(0, start);
        keyframes
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn start(&self) -> &Playhead {
        &self.frames[0].0
    }

    fn count_up_to(&self, tick: u64) -> usize {
        self.frames.partition_point(|frame| frame.0.tick() <= tick)
    }

    pub fn at_or_before(&self, tick: u64) -> &Playhead {
        &self.frames[self.count_up_to(tick) - 1].0
    }

    /// Keeps one if it is due, or if an edit lies behind it, since those are slow to make again.
    pub fn offer(&mut self, playhead: &Playhead, budget: usize) {
        let tick = playhead.tick();
        let mut index = self.count_up_to(playhead.tick());
        let last = &self.frames[index - 1].0;
        let spacing =
            if BUSY.contains(&playhead.world.state.bodies.values().len()) { BUSY_SPACING } else { SPACING };
        let is_due = (tick + EARLY).is_multiple_of(spacing) && last.tick() < tick;
        if !is_due && (Arc::ptr_eq(&last.bundle, &playhead.bundle) || !self.has_room_for_edits(budget)) {
            return;
        }
        if index > 1 && last.tick() == tick {
            index -= 1;
            self.remove(index);
        }
        self.insert(index, playhead);
        while self.bytes > budget {
            let Some(index) = self.least_missed(tick) else { break };
            self.remove(index);
        }
    }

    /// With only the start left, one would be made and thinned out again on every tick.
    fn has_room_for_edits(&self, budget: usize) -> bool {
        self.bytes + self.frames[0].1.own < budget
    }

    pub fn forget_after(&mut self, tick: u64) {
        (self.count_up_to(tick)..self.frames.len()).rev().for_each(|index| self.remove(index));
    }

    /// The frame whose loss leaves the narrowest gap, for how far it is from `now`.
    fn least_missed(&self, now: u64) -> Option<usize> {
        let tick = |index: usize| self.frames.get(index).map(|frame| frame.0.tick());
        let cost = |index: &usize| {
            let gap = tick(index + 1).zip(tick(index - 1)).map_or(u64::MAX, |(after, before)| after - before);
            gap as f64 / (NEAR_TICKS + now.abs_diff(self.frames[*index].0.tick()) as f64)
        };
        (1..self.frames.len()).min_by(|a, b| cost(a).total_cmp(&cost(b)))
    }

    fn insert(&mut self, index: usize, playhead: &Playhead) {
        let footprint = playhead.world.footprint();
        self.bytes += footprint.own;
        for &(address, size) in &footprint.shared {
            let (holders, size) = self.holders.entry(address).or_insert((0, size));
            *holders += 1;
            self.bytes += if *holders == 1 { *size } else { 0 };
        }
        self.frames.insert(index, Arc::new((playhead.clone(), footprint)));
    }

    fn remove(&mut self, index: usize) {
        let frame = self.frames.remove(index);
        let footprint = &frame.1;
        self.bytes -= footprint.own;
        for (address, _) in &footprint.shared {
            self.holders.entry(*address).and_modify(|(holders, _)| *holders -= 1);
            if let Some(&(0, size)) = self.holders.get(address) {
                self.holders.remove(address);
                self.bytes -= size;
            }
        }
        if footprint.own > LARGE {
            std::thread::spawn(move || drop(frame));
        }
    }
}
