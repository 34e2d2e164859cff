//! Whatever in a level has a name and a place, and so can be picked and moved.

use crate::Stack;
use crate::stack::LEVEL;
use glam::Vec3;
use rookery_space::{Aabb, Geometry};
use serde::Deserialize;
use serde_json::Value;

/// Each table of things, with the word for one of them.
const TABLES: &[(&str, &str)] = &[
    ("level.geometry", "block"),
    ("level.meshes", "mesh"),
    ("level.placed", "prefab"),
    ("level.terrain.layers", "stamp"),
    ("level.map.nodes", "node"),
    ("level.roads", "road"),
    ("level.starts", "start"),
    ("level.spawn_zones", "zone"),
    ("level.areas", "area"),
    ("encounter.posts", "enemy"),
    ("encounter.triggers", "trigger"),
    ("survival.deposits", "deposit"),
    ("survival.stations", "station"),
    ("city.sites", "site"),
    ("city.facilities", "facility"),
    ("haul.supplies", "deposit"),
    ("gauntlet.checkpoints", "checkpoint"),
    ("gauntlet.lamps", "lamp"),
    ("gauntlet.events", "event"),
    ("points", "point"),
    ("volumes", "volume"),
];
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
        matches!(self.sort, "block" | "mesh" | "prefab" | "road")
    }
}

pub fn vector_of(value: &Value) -> Option<Vec3> {
    Vec3::deserialize(value).ok()
}

impl Stack {
    pub fn things(&self) -> Vec<Thing> {
        let routes =
            self.level().plan.routes.keys().map(|name| (format!("level.routes.{name}.points"), "waypoint"));
        let tables = TABLES.iter().map(|&(path, sort)| (path.to_owned(), sort)).chain(routes);
        let things = tables.flat_map(|(table, sort)| {
            let entries = self.written(&table).and_then(Value::as_object).into_iter().flatten();
            entries.filter_map(move |(name, entry)| self.thing(format!("{table}.{name}"), sort, entry))
        });
        things.collect()
    }

    fn thing(&self, path: String, sort: &'static str, entry: &Value) -> Option<Thing> {
        let (level, at) = (self.level(), vector_of(&entry["at"])?);
        let built = path.strip_prefix(LEVEL).and_then(|inner| level.extents.get(&inner[1..]));
        let aabb = match (built, vector_of(&entry["size"])) {
            (Some(aabb), _) => *aabb,
            _ if matches!(sort, "stamp" | "node" | "deposit" | "station") => {
                Aabb::around(level.grounded(at), HANDLE * 2.0)
            }
            (None, Some(size)) if sort != "checkpoint" => Aabb { min: at - size / 2.0, max: at + size / 2.0 },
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
        let (middle, along) = (thing.aabb.centre(), (thing.aabb.centre() - origin).dot(direction));
        let is_under = (origin + direction * along).distance(middle) <= (HANDLE * 1.5).max(along * 0.02);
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
