//! Whatever in a level has a name and a place, and so can be picked and moved.

use crate::Stack;
use crate::stack::LEVEL;
use crate::tuning::{Handle, Table};
use glam::Vec3;
use rookery_space::{Aabb, Geometry};
use serde::Deserialize;
use serde_json::Value;

/// The modes' tables come between these and [`NAMED_PLACES`].
const TABLES: &[Table] = &[
    Table::of("level.geometry", "block", Handle::Extent),
    Table::of("level.rooms", "room", Handle::Extent),
    Table::of("level.doors", "door", Handle::Extent),
    Table::of("level.windows", "window", Handle::Extent),
    Table::of("level.stairs", "stairs", Handle::Extent),
    Table::of("level.ladders", "ladder", Handle::Extent),
    Table::of("level.meshes", "mesh", Handle::Extent),
    Table::of("level.placed", "prefab", Handle::Extent),
    Table::of("level.terrain.layers", "stamp", Handle::OnTheGround),
    Table::of("level.map.nodes", "node", Handle::OnTheGround),
    Table::of("level.roads", "road", Handle::Extent),
    Table::of("level.starts", "start", Handle::Point),
    Table::of("level.spawn_zones", "zone", Handle::Point),
    Table::of("level.areas", "area", Handle::Extent),
    Table::of("encounter.posts", "enemy", Handle::Point),
    Table::of("encounter.triggers", "trigger", Handle::Extent),
    Table::of("lighting.lights", "light", Handle::Point),
];
const NAMED_PLACES: &[Table] =
    &[Table::of("points", "point", Handle::Point), Table::of("volumes", "volume", Handle::Extent)];
/// A thing with no size is picked by a box this far about it.
const HANDLE: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub struct Thing {
    pub path: String,
    pub sort: &'static str,
    /// As it is written.
    pub at: Vec3,
    pub aabb: Aabb,
}

impl Thing {
    pub fn name(&self) -> &str {
        self.path.rsplit('.').next().unwrap_or_default()
    }

    fn is_solid(&self) -> bool {
        matches!(self.sort, "block" | "mesh" | "prefab" | "road" | "room" | "stairs")
    }
}

pub fn vector_of(value: &Value) -> Option<Vec3> {
    Vec3::deserialize(value).ok()
}

impl Stack {
    pub fn things(&self) -> Vec<Thing> {
        let mut things = Vec::new();
        for table in TABLES.iter().chain(self.vocabulary().tables()).chain(NAMED_PLACES) {
            things.extend(self.things_in(table.path, table.sort, table.handle));
        }
        for route in self.level().plan.routes.keys() {
            things.extend(self.things_in(&format!("level.routes.{route}.points"), "waypoint", Handle::Point));
        }
        things
    }

    fn things_in(&self, table: &str, sort: &'static str, handle: Handle) -> Vec<Thing> {
        let entries = self.written(table).and_then(Value::as_object).into_iter().flatten();
        entries
            .filter_map(|(name, entry)| self.thing(format!("{table}.{name}"), sort, handle, entry))
            .collect()
    }

    fn thing(&self, path: String, sort: &'static str, handle: Handle, entry: &Value) -> Option<Thing> {
        let level = self.level();
        let at = vector_of(&entry["at"])?;
        let built = path.strip_prefix(LEVEL).and_then(|inner| level.extents.get(&inner[1..]));
        let aabb = match (built, vector_of(&entry["size"])) {
            (Some(aabb), _) => *aabb,
            _ if handle == Handle::OnTheGround => Aabb::around(level.grounded(at), HANDLE * 2.0),
            (None, Some(size)) if handle == Handle::Extent => {
                Aabb { min: at - size / 2.0, max: at + size / 2.0 }
            }
            _ => Aabb::around(at, HANDLE),
        };
        Some(Thing { path, sort, at, aabb })
    }
}

/// The thing that a ray picks, and where it meets it. What is not solid is picked by its middle.
pub fn thing_under<'a>(
    things: &'a [Thing],
    geometry: &Geometry,
    origin: Vec3,
    direction: Vec3,
) -> Option<(&'a Thing, Vec3)> {
    let wall = geometry.ray(origin, direction, f32::MAX);
    let handles = things.iter().filter(|thing| !thing.is_solid()).filter_map(|thing| {
        let middle = thing.aabb.centre();
        let along = (thing.aabb.centre() - origin).dot(direction);
        let reach = (HANDLE * 1.5).min(thing.aabb.size().max_element() / 2.0).max(along * 0.02);
        let is_under = (origin + direction * along).distance(middle) <= reach;
        (is_under && along > HANDLE * 2.0 && along < wall.unwrap_or(f32::MAX) + HANDLE * 2.0)
            .then_some((thing, along))
    });
    let solid = || {
        let hit = origin + direction * wall?;
        let holders = things.iter().filter(|thing| thing.is_solid() && thing.aabb.grown(0.05).contains(hit));
        holders.min_by_key(|thing| thing.aabb.size().length_squared().to_bits()).zip(wall)
    };
    let (thing, along) = handles.min_by(|a, b| a.1.total_cmp(&b.1)).or_else(solid)?;
    Some((thing, origin + direction * along))
}
