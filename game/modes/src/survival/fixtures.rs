//! The solid parts of deposits, furnaces and workshops. The window draws them to the same measure.

use super::tuning::{Survival, Trade};
use glam::{Vec3, vec3};
use rookery_content::Level;
use rookery_space::Cuboid;

/// The width and height of the rock that a deposit's crystals grow from.
pub const OUTCROP: (f32, f32) = (3.4, 4.6);

pub fn of(level: &Level, survival: &Survival) -> Vec<Cuboid> {
    let mut solids = Vec::new();
    for deposit in survival.deposits.values() {
        solids.extend(Cuboid::column(level.grounded(deposit.at) - Vec3::Y, OUTCROP.0, OUTCROP.1 + 1.0));
    }
    for station in survival.stations.values() {
        let foot = level.grounded(station.at);
        match station.does {
            Trade::Furnace => {
                solids.extend(Cuboid::column(foot - Vec3::Y, 6.6, 7.2));
                solids.push(Cuboid::upright(foot + Vec3::Y * 8.0, vec3(2.0, 4.6, 2.0)));
            }
            Trade::Workshop => {
                let post = |x: f32| Cuboid::upright(foot + vec3(x, 4.0, 0.0), vec3(1.0, 10.0, 1.6));
                solids.extend([
                    post(-5.6),
                    post(5.6),
                    Cuboid::upright(foot + Vec3::Y * 9.2, vec3(13.0, 1.1, 1.8)),
                ]);
            }
        }
    }
    solids
}
