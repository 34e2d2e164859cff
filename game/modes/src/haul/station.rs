//! A station's solid part: the tower whose jib holds the core over the middle.

use super::tuning::Haul;
use glam::{Vec3, vec3};
use rookery_content::Level;
use rookery_sim::math::Heading;
use rookery_space::Cuboid;

pub const TOWER_WIDTH: f32 = 3.6;
pub const TOWER_HEIGHT: f32 = 8.0;
/// From the middle of the station.
const JIB: f32 = 9.5;
const BEARINGS: u32 = 24;

pub fn middle(level: &Level, name: &str) -> Vec3 {
    level.map.nodes.get(name).map_or(level.starts[0].at, |node| level.grounded(node.at))
}

/// The foot of each station's tower, on the side that is furthest from any road.
pub fn towers(level: &Level, haul: &Haul) -> Vec<Vec3> {
    let tower = |name: &String| {
        let middle = middle(level, name);
        let roads = level.landscape.iter().flat_map(|land| &land.roads).flat_map(|road| &road.points);
        let near = Vec::from_iter(roads.filter(|point| point.distance_squared(middle) < JIB * JIB * 4.0));
        let room =
            |place: &Vec3| near.iter().map(|point| point.distance(*place)).fold(f32::MAX, f32::min).to_bits();
        let yaws = (0..BEARINGS).map(|bearing| 360.0 * bearing as f32 / BEARINGS as f32);
        let places = yaws.map(|yaw| middle + Heading { yaw, pitch: 0.0 }.forward() * JIB);
        places.max_by_key(room).unwrap_or(middle)
    };
    haul.stations.iter().map(tower).collect()
}

pub fn fixtures(level: &Level, haul: &Haul) -> Vec<Cuboid> {
    let sunk = vec3(0.0, -2.0, 0.0);
    let column = |foot: Vec3| Cuboid::column(foot + sunk, TOWER_WIDTH, TOWER_HEIGHT - sunk.y);
    towers(level, haul).into_iter().flat_map(column).collect()
}
