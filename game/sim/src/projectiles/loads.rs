//! What the shots of one volley share, in a table whose rows are used again.

use super::Round;
use crate::rules::Volleys;
use rookery_content::tuning::Pattern;
use std::sync::Arc;

#[derive(Clone)]
pub struct Load {
    pub round: Round,
    pub acceleration: f32,
    pub homing: f32,
    pub gravity: f32,
    pub splash: f32,
    pub split: Option<Arc<Volleys>>,
}

#[derive(Clone, Default)]
pub struct Loads {
    /// Each with the number of its holders.
    rows: Vec<(Load, u32)>,
    free: Vec<u32>,
}

impl Load {
    pub fn new(round: Round, pattern: &Pattern, split: Option<Arc<Volleys>>) -> Self {
        let &Pattern { acceleration, homing, gravity, splash, .. } = pattern;
        Self { round, acceleration, homing: round.target.map_or(0.0, |_| homing), gravity, splash, split }
    }

    pub fn plain(round: Round) -> Self {
        Self { round, acceleration: 0.0, homing: 0.0, gravity: 0.0, splash: 0.0, split: None }
    }

    pub fn curves(&self) -> bool {
        self.homing > 0.0 || self.gravity > 0.0
    }
}

impl Loads {
    /// The caller holds it, and must release it.
    pub fn add(&mut self, load: Load) -> u32 {
        let row = self.free.pop().unwrap_or(self.rows.len() as u32);
        match self.rows.get_mut(row as usize) {
            Some(spare) => *spare = (load, 1),
            None => self.rows.push((load, 1)),
        }
        row
    }

    pub fn hold(&mut self, row: u32) {
        self.rows[row as usize].1 += 1;
    }

    pub fn release(&mut self, row: u32) {
        self.rows[row as usize].1 -= 1;
        self.free.extend((self.rows[row as usize].1 == 0).then_some(row));
        if self.free.len() == self.rows.len() {
            self.rows.clear();
            self.free.clear();
        }
    }

    /// The bits of every side that some shot can hit, and the farthest that one reaches in a tick.
    pub fn threat(&self) -> (u32, f32) {
        self.rows.iter().filter(|row| row.1 > 0).fold((0, 0.0), |(foes, reach), (load, _)| {
            let speed =
                if load.gravity > 0.0 || load.acceleration > 0.0 { f32::MAX } else { load.round.speed };
            (foes | load.round.blow.faction.foes, reach.max(speed * crate::DT * 1.01 + load.round.radius))
        })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.rows[..])
    }
}

impl std::ops::Index<u32> for Loads {
    type Output = Load;

    fn index(&self, row: u32) -> &Load {
        &self.rows[row as usize].0
    }
}
