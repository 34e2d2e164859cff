//! Lets a host time the parts of a tick. The simulation only says where it is, and reads no clock itself.

use crate::World;

pub trait Meter: Send + Sync {
    /// Spans nest, and each is left before the one that holds it.
    fn enter(&self, name: &str);
    fn leave(&self);
}

#[inline]
pub fn metered<T>(meter: Option<&dyn Meter>, name: &str, work: impl FnOnce() -> T) -> T {
    meter.inspect(|meter| meter.enter(name));
    let done = work();
    meter.inspect(|meter| meter.leave());
    done
}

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
