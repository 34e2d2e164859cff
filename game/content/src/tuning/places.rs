//! The tags and landmarks that this game offers to queries.

use crate::declare::*;

pub const FIELD_TAG: &str = "field";
pub const ROAD_TAG: &str = "road";
/// The kind of a seat's body, which is also its tag.
pub const SHIP_KIND: &str = "player";

words! {
    /// A context whose places a mode publishes. One of the tuning's `points` of the same name hides it.
    pub enum Landmark {
        Rendezvous = "rendezvous",
        Pickup = "pickup",
        SafeZone = "safe_zone",
        Bunker = "bunker",
        Facility = "facility",
        Ball = "ball",
        Goal = "goal",
        Anchor = "anchor",
        Mark = "mark",
        Intercept = "intercept",
        Opponents = "opponents",
    }
}

impl From<Landmark> for usize {
    fn from(landmark: Landmark) -> Self {
        landmark as Self
    }
}
