//! Starts, spawn zones and patrol routes that a level's file does not give: from a mesh's named
//! empties, or else found in its shape.

use super::{Level, Route, Start, Waypoint, Zone};
use crate::problem::Problem;
use glam::Vec3;

/// An empty is usually put on the floor, and a ship needs air.
const HEADROOM: f32 = 2.0;
const ZONE_RADIUS: f32 = 4.0;

/// `Patrol_north.002` is `("patrol", "north", 2)`.
fn words(name: &str) -> (String, String, u32) {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let mut words =
        stem.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    (
        words.next().unwrap_or_default().into(),
        Vec::from_iter(words).join("_"),
        name[stem.len()..].parse().unwrap_or(0),
    )
}

fn facing(towards: Vec3) -> f32 {
    libm::atan2f(-towards.x, -towards.z).to_degrees()
}

impl Level {
    pub(super) fn take_empties(&mut self, mut empties: Vec<(String, Vec3, Vec3)>) {
        empties.sort_by_cached_key(|(name, ..)| words(name));
        let mut unused = Vec::new();
        for (index, (name, at, towards)) in empties.into_iter().enumerate() {
            let (role, group, _) = words(&name);
            let is_on_a_floor = self.shape.ray(at + Vec3::Y * 0.1, Vec3::NEG_Y, HEADROOM / 2.0).is_some();
            let at = self.shape.bounds.clamp(at + Vec3::Y * HEADROOM * f32::from(is_on_a_floor));
            let key = format!("{role}_{}", index + 1);
            match role.as_str() {
                "start" | "player" | "playerstart" => {
                    self.starts.extend([(key, Start { at, yaw: facing(towards) })])
                }
                "spawn" | "enemy" => self.spawn_zones.extend([(key, Zone { at, radius: ZONE_RADIUS })]),
                "waypoint" | "patrol" | "route" => {
                    let group = if group.is_empty() { role } else { group };
                    self.routes.entry(group).or_insert_with(Route::open).points.insert(key, Waypoint { at });
                }
                _ => unused.push(name),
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
