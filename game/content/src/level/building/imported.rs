//! Doors and ladders from the objects of a mesh that are named as such.

use super::{Door, pose};
use crate::declare::{Colour, read};
use crate::level::site::Site;
use glam::{Vec3, Vec3Swizzles};
use rookery_space::import::Fixture;
use rookery_space::{Aabb, Geometry, Ladder, Triangle};
use std::ops::RangeInclusive;

/// The shapes that an object must have, to be taken for what its name says.
const DOOR_WIDTH: RangeInclusive<f32> = 0.3..=6.0;
const DOOR_HEIGHT: RangeInclusive<f32> = 1.2..=6.0;
const THICKEST: f32 = 0.5;
const SHORTEST_LADDER: f32 = 1.0;
/// Two that are this close are one: what is drawn, and its collider.
const SAME_PLACE: f32 = 0.3;

/// The upright box that fits an object best, square to its largest face.
struct Panel {
    foot: Vec3,
    yaw: f32,
    /// Width, height and thickness.
    size: Vec3,
}

impl Panel {
    fn round(triangles: &[Triangle]) -> Option<Self> {
        let corners = || triangles.iter().flat_map(|triangle| triangle.0);
        let mut normals = Vec::from_iter(triangles.iter().map(|triangle| triangle.normal().xz()));
        normals.sort_by(|a, b| b.length_squared().total_cmp(&a.length_squared()));
        let yaws = normals.into_iter().take(16).map(|normal| libm::atan2f(normal.x, normal.y).to_degrees());
        let panels = yaws.flat_map(|yaw| [yaw, yaw + 90.0]).map(|yaw| {
            let pose = pose(Vec3::ZERO, yaw);
            let aabb = Aabb::of(corners().map(|corner| pose.inverse().transform_point3(corner)));
            Self { foot: pose.transform_point3(aabb.centre().with_y(aabb.min.y)), yaw, size: aabb.size() }
        });
        panels.min_by(|a, b| a.size.z.total_cmp(&b.size.z))
    }

    fn normal(&self) -> Vec3 {
        pose(self.foot, self.yaw).transform_vector3(Vec3::Z)
    }

    /// A frame has none.
    fn has_a_middle(&self, triangles: &[Triangle]) -> bool {
        let from =
            pose(self.foot, self.yaw).transform_point3(self.size * Vec3::new(0.15, 0.3, 1.0) + Vec3::Z);
        triangles.iter().any(|triangle| triangle.ray(from, -self.normal()).is_some())
    }
}

impl Site {
    /// False if its shape is not that of the thing, and then it is plain geometry.
    pub(in crate::level) fn take_fixture(
        &mut self,
        fixture: Fixture,
        triangles: &[Triangle],
        colour: Colour,
    ) -> bool {
        let Some(panel) = Panel::round(triangles).filter(|panel| panel.size.z <= THICKEST) else {
            return false;
        };
        let Panel { foot, yaw, size } = panel;
        match fixture {
            Fixture::Ladder if size.y >= SHORTEST_LADDER => {
                if self.unfaced_ladders.iter().all(|other| other.foot.distance(foot) > SAME_PLACE) {
                    self.unfaced_ladders.push(Ladder { foot, height: size.y, facing: panel.normal() });
                }
                true
            }
            Fixture::Door { is_locked }
                if DOOR_WIDTH.contains(&size.x)
                    && DOOR_HEIGHT.contains(&size.y)
                    && panel.has_a_middle(triangles) =>
            {
                let plain: Door =
                    read(&serde_json::json!({"at": [0, 0, 0]})).expect("a door needs only a place");
                if self.doors.iter().all(|(_, other)| other.at.distance(foot) > SAME_PLACE) {
                    let door = Door {
                        at: foot,
                        yaw,
                        width: size.x,
                        height: size.y,
                        locked: is_locked,
                        colour,
                        ..plain
                    };
                    let names = (1..).map(|number| format!("imported_{number}"));
                    let name = { names }.find(|name| self.doors.iter().all(|(other, _)| other != name));
                    self.doors.push((name.unwrap_or_default(), door));
                }
                true
            }
            _ => false,
        }
    }
}

/// An imported ladder is climbed from the side that has more room.
pub fn faced(ladder: Ladder, geometry: &Geometry) -> Ladder {
    let room = |way: Vec3| {
        let heights = (1..=8).map(|step| ladder.foot + Vec3::Y * ladder.height * step as f32 / 9.0);
        heights.map(|from| geometry.ray(from, way, 2.0).unwrap_or(2.0)).sum::<f32>()
    };
    let facing = if room(ladder.facing) <= room(-ladder.facing) { ladder.facing } else { -ladder.facing };
    Ladder { facing, ..ladder }
}
