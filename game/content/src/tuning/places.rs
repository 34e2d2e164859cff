//! The tags that every level offers to queries.

pub const ROAD_TAG: &str = "road";
/// The kind of a seat's body, which is also its tag.
pub const SHIP_KIND: &str = "player";
