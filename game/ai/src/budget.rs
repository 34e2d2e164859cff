//! The budget for finding ways.

use rookery_declare::*;

records! {
    /// Path searches are budgeted by count, so that a faster machine plays the same fight.
    pub struct Paths {
        /// Cells that searches may expand each tick, between them. Less makes paths land later.
        budget: u32 = whole(1500, 10..=100_000),
        /// Cells after which one search gives up.
        limit: u32 = whole(20_000, 100..=1_000_000),
        /// Cells that one run of a query may expand for its `reachable` and `path_length` tests.
        query_limit: u32 = whole(4000, 10..=1_000_000),
        /// Time between updates of the octree and navmesh, while blocks move or break.
        update_interval: f32 = number(1.0, 0.05..=30.0, "s"),
        /// Voxels of changed space that are rebuilt each tick. Less makes an update land later.
        update_budget: u32 = whole(100, 1..=100_000),
    }
}
