//! How much work a world has done, and how much waits.

use crate::World;

impl World {
    /// Cells and polygons that path searches and queries have expanded, in all.
    pub fn nodes_expanded(&self) -> u64 {
        self.state.paths.expanded + self.state.metrics.query_cells()
    }

    /// How many wait in each queue.
    pub fn queues(&self) -> [(&'static str, usize); 3] {
        let asking = self.state.minds.values().iter().filter(|mind| mind.turn.is_waiting(self.tick()));
        [
            ("paths", self.state.paths.pending()),
            ("attack tokens", asking.count()),
            ("arrivals", self.state.director.arrivals_waiting()),
        ]
    }
}
