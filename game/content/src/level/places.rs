//! Starts, spawn zones and patrol routes that a level's file does not give: from a mesh's named
//! empties, or else found in its shape.

use super::{Level, Route, Start, Waypoint, Zone};
use crate::problem::Problem;
use glam::Vec3;
use rookery_space::import::{Empty, words_of};

/// An empty is usually put on the floor, and a ship needs air.
const HEADROOM: f32 = 2.0;
const ZONE_RADIUS: f32 = 4.0;

/// What an empty's name asks for.
enum Marker {
    Start,
    Spawn,
    /// Of the route with this name.
    Waypoint(String),
}

impl Marker {
    fn of(name: &str) -> Option<Self> {
        let words = words_of(&name.replace("WayPoint", "Waypoint"));
        let mut words = Vec::from_iter(words.iter().map(String::as_str));
        // Unreal's prefix for a blueprint.
        if words.first() == Some(&"bp") {
            words.remove(0);
        }
        let has = |wanted: &[&str]| words.iter().any(|word| wanted.contains(word));
        match *words.first()? {
            role @ ("waypoint" | "patrol" | "route") => Some(Self::Waypoint(route_name(name, role))),
            // An exporter may write a light or a camera as a plain empty.
            _ if has(&["light", "lamp", "camera"]) => None,
            "start" | "player" | "playerstart" | "playerspawn" | "startpoint" => Some(Self::Start),
            "spawn" if has(&["player"]) => Some(Self::Start),
            "spawn" | "spawner" | "enemy" | "enemyspawn" | "spawnpoint" => Some(Self::Spawn),
            _ => None,
        }
    }
}

/// `Patrol_north.002` is `("patrol_north", 2)`, and `Waypoint (3)` is `("waypoint", 3)`.
fn stem_and_number(name: &str) -> (String, u32) {
    let name = name.trim_end_matches(')').to_lowercase();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let words = stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    (Vec::from_iter(words).join("_"), name[stem.len()..].parse().unwrap_or(0))
}

fn route_name(name: &str, role: &str) -> String {
    let (stem, _) = stem_and_number(name);
    let own = stem.split_once(role).map_or("", |(_, rest)| rest.trim_start_matches('_'));
    if own.is_empty() { role } else { own }.into()
}

fn facing(towards: Vec3) -> f32 {
    libm::atan2f(-towards.x, -towards.z).to_degrees()
}

impl Level {
    pub(super) fn take_empties(&mut self, empties: Vec<Empty>) {
        let mut markers = Vec::new();
        let mut unused = Vec::new();
        for (index, empty) in empties.iter().enumerate() {
            let is_a_group =
                || empties[index + 1..][..empty.holds].iter().any(|held| Marker::of(&held.name).is_some());
            match Marker::of(&empty.name) {
                Some(marker) if !is_a_group() => markers.push((marker, empty)),
                None if empty.holds == 0 => unused.push(empty.name.as_str()),
                _ => {}
            }
        }
        markers.sort_by_cached_key(|(_, empty)| stem_and_number(&empty.name));
        for (number, (marker, empty)) in (1..).zip(markers) {
            let is_on_a_floor =
                self.shape.ray(empty.at + Vec3::Y * 0.1, Vec3::NEG_Y, HEADROOM / 2.0).is_some();
            let at = self.shape.bounds.clamp(empty.at + Vec3::Y * HEADROOM * f32::from(is_on_a_floor));
            match marker {
                Marker::Start => {
                    self.starts.insert(format!("start_{number}"), Start { at, yaw: facing(empty.facing) });
                }
                Marker::Spawn => {
                    self.spawn_zones.insert(format!("spawn_{number}"), Zone { at, radius: ZONE_RADIUS });
                }
                Marker::Waypoint(route) => {
                    let route = self.routes.entry(route).or_insert_with(Route::open);
                    route.points.insert(format!("waypoint_{number}"), Waypoint { at });
                }
            }
        }
        if !unused.is_empty() {
            let cause =
                format!("these empties are not used: {}", crate::text::shorten(&unused.join(", "), 200));
            self.left_out
                .push(Problem::new(cause, "name one `start`, `spawn` or `patrol_NAME.001` to use it"));
        }
    }

    pub(super) fn find_places(&mut self) -> Result<(), Problem> {
        if !self.starts.is_empty() && !self.spawn_zones.is_empty() {
            return Ok(());
        }
        let no_room = || {
            Problem::new(
                "there is no room in it for a ship",
                "check its scale, or give `starts` and `spawn_zones`",
            )
        };
        let layout = self.space().lay_out().ok_or_else(no_room)?;
        if self.starts.is_empty() {
            let ways = (0..16).map(|step| {
                glam::Quat::from_rotation_y(step as f32 * std::f32::consts::TAU / 16.0) * Vec3::NEG_Z
            });
            let view = |way: &Vec3| self.shape.ray(layout.start, *way, 1000.0).unwrap_or(20.0).to_bits();
            self.starts.insert(
                "found".into(),
                Start { at: layout.start, yaw: ways.max_by_key(view).map_or(0.0, facing) },
            );
        }
        if self.spawn_zones.is_empty() {
            let zone =
                |(number, at): (u32, Vec3)| (format!("found_{number}"), Zone { at, radius: ZONE_RADIUS });
            self.spawn_zones.extend((1..).zip(layout.zones).map(zone));
        }
        Ok(())
    }
}
