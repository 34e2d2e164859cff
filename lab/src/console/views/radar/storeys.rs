//! The floors of a level with rooms, one of which the radar shows at a time.

use rookery_content::Level;

/// Floors that are closer than this are one storey.
const LEAST_GAP: f32 = 1.5;
/// A point this little under a floor is on it.
const SUNK: f32 = 0.3;

#[derive(Clone, Copy, PartialEq)]
pub struct Storey {
    /// From 0, and of how many.
    pub index: usize,
    pub count: usize,
    pub floor: f32,
    /// The heights that belong to it.
    low: f32,
    high: f32,
}

impl Storey {
    /// That which holds `height`, or one that is `steps` above it. The roof is the last. `None` with no rooms.
    pub fn of(level: &Level, height: f32, steps: i32) -> Option<Self> {
        let floors = level
            .rooms
            .values()
            .flat_map(|room| [Some(room.at.y), room.ceiling.then_some(room.at.y + room.size.y)]);
        let mut floors = Vec::from_iter(floors.flatten());
        floors.sort_by(f32::total_cmp);
        floors.dedup_by(|upper, lower| *upper - *lower < LEAST_GAP);
        let own = floors.partition_point(|floor| floor - SUNK <= height).max(1) - 1;
        let index = own.saturating_add_signed(steps as isize).min(floors.len().checked_sub(1)?);
        let low = if index == 0 { f32::MIN } else { floors[index] - SUNK };
        let high = floors.get(index + 1).map_or(f32::MAX, |floor| floor - SUNK);
        Some(Self { index, count: floors.len(), floor: floors[index], low, high })
    }

    pub fn holds(&self, height: f32) -> bool {
        (self.low..self.high).contains(&height)
    }
}
