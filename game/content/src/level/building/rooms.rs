//! A room is six slabs, less the holes in them and what earlier rooms have already filled.

use super::{Room, between, pose};
use crate::level::site::Site;
use crate::level::{Block, Plan};
use crate::problem::Problem;
use glam::{Affine3A, Vec3, bvec3, vec3};
use rookery_space::Aabb;
use std::collections::BTreeMap;

/// A floor stands this proud, so that it is not drawn in one plane with the ground.
const PROUD: f32 = 0.01;
/// What is left of a slab is dropped if it is thinner than this.
const SLIVER: f32 = 0.004;
/// How far from a wall's middle an opening may be put, and how far from the floor.
pub const SNAP: f32 = 0.5;

/// Boxes in a pose of their own.
pub struct Hole {
    pub pose: Affine3A,
    pub parts: Vec<Aabb>,
}

#[derive(Default)]
pub struct Holes {
    pub in_walls: Vec<Hole>,
    pub in_floors: Vec<Hole>,
}

/// The box round a box that has been moved and turned.
fn moved(aabb: Aabb, pose: Affine3A) -> Aabb {
    let corner = |it: u8| Vec3::select(bvec3(it & 1 > 0, it & 2 > 0, it & 4 > 0), aabb.min, aabb.max);
    Aabb::of((0..8).map(|it| pose.transform_point3(corner(it))))
}

fn overlap(a: &Aabb, b: &Aabb) -> bool {
    (a.max.min(b.max) - a.min.max(b.min)).min_element() > SLIVER
}

/// The boxes that are left of `slab`.
fn without(mut slab: Aabb, hole: &Aabb) -> Vec<Aabb> {
    if !overlap(&slab, hole) {
        return vec![slab];
    }
    let mut left = Vec::new();
    for axis in [0, 2, 1] {
        let mut before = slab;
        let mut after = slab;
        before.max[axis] = hole.min[axis];
        after.min[axis] = hole.max[axis];
        left.extend([before, after].into_iter().filter(|part| part.size()[axis] > SLIVER));
        slab.min[axis] = slab.min[axis].max(hole.min[axis]);
        slab.max[axis] = slab.max[axis].min(hole.max[axis]);
    }
    left
}

impl Hole {
    pub fn extent(&self) -> Aabb {
        let corners =
            self.parts.iter().map(|part| moved(*part, self.pose)).flat_map(|part| [part.min, part.max]);
        Aabb::of(corners)
    }

    /// One box round those of its parts that enter a slab, in the slab's own pose.
    fn in_slab(&self, slab: &Aabb, from_the_world: Affine3A) -> Option<Aabb> {
        let parts = self.parts.iter().map(|part| moved(*part, from_the_world * self.pose));
        parts.filter(|part| overlap(part, slab)).reduce(|all, one| all.joined(&one))
    }
}

impl Room {
    fn pose(&self) -> Affine3A {
        pose(self.at, self.yaw)
    }

    fn outside(&self) -> Aabb {
        let half = (self.size + self.wall) / 2.0;
        between(-half.with_y(self.wall), half.with_y(self.size.y))
    }

    fn walls(&self) -> [Aabb; 4] {
        let Aabb { min, max } = self.outside();
        let min = min.with_y(0.0);
        let inner = max - self.wall;
        [
            between(min, max.with_z(-inner.z)),
            between(min.with_z(inner.z), max),
            between(min.with_z(-inner.z), vec3(-inner.x, max.y, inner.z)),
            between(vec3(inner.x, 0.0, -inner.z), max.with_z(inner.z)),
        ]
    }

    /// Between two heights. Its edges are buried in the walls.
    fn slab(&self, bottom: f32, top: f32) -> Aabb {
        between((-self.size / 2.0).with_y(bottom), (self.size / 2.0).with_y(top))
    }

    fn is_square_to(&self, other: &Self) -> bool {
        ((self.yaw - other.yaw + 45.0).rem_euclid(90.0) - 45.0).abs() < 0.01
    }
}

/// The closest place in a room's wall, on that room's floor, and the yaw of the way through it.
pub fn wall_near(plan: &Plan, point: Vec3, reach: f32) -> Option<(Vec3, f32)> {
    let places = plan.rooms.values().flat_map(|room| {
        let local = room.pose().inverse().transform_point3(point);
        let half = room.size / 2.0;
        let within = local.clamp(-half, half).with_y(0.0);
        let walls =
            [(within.with_z(half.z.copysign(local.z)), 0.0), (within.with_x(half.x.copysign(local.x)), 90.0)];
        walls.map(|(place, turn)| (room.pose().transform_point3(place), room.yaw + turn))
    });
    let near = places.filter(|(place, _)| {
        (*place - point).with_y(0.0).length() <= reach && (place.y - point.y).abs() <= SNAP
    });
    near.min_by(|a, b| a.0.distance(point).total_cmp(&b.0.distance(point)))
}

impl Site {
    pub(super) fn rooms(
        &mut self,
        plan: &Plan,
        holes: &Holes,
        extents: &mut BTreeMap<String, Aabb>,
    ) -> Result<(), Problem> {
        let boxes = Vec::from_iter(plan.rooms.values().map(|room| moved(room.outside(), room.pose())));
        let [in_walls, in_floors] = [&holes.in_walls, &holes.in_floors]
            .map(|holes| Vec::from_iter(holes.iter().map(|hole| (hole.extent(), hole))));
        for (index, (name, room)) in plan.rooms.iter().enumerate() {
            let is_near = |other: &Aabb| other.touches(&boxes[index]);
            let earlier = plan
                .rooms
                .values()
                .zip(&boxes)
                .take(index)
                .filter(|(other, aabb)| is_near(aabb) && other.is_square_to(room));
            let shared = Vec::from_iter(earlier.flat_map(|(other, _)| {
                other.walls().map(|wall| Hole { pose: other.pose(), parts: vec![wall] })
            }));
            let [openings, wells] = [&in_walls, &in_floors]
                .map(|holes| Vec::from_iter(holes.iter().filter(|it| is_near(&it.0)).map(|it| it.1)));
            let wall = Block { texture: room.texture.clone(), ..Block::filling(room.outside(), room.colour) };
            for slab in room.walls() {
                self.slab(room, slab, openings.iter().copied().chain(&shared), &wall);
            }
            let plain = |colour| Block::filling(room.outside(), colour);
            self.slab(
                room,
                room.slab(PROUD - room.wall / 2.0, PROUD),
                wells.iter().copied(),
                &plain(room.floor),
            );
            if room.ceiling {
                self.slab(
                    room,
                    room.slab(room.size.y - room.wall, room.size.y - PROUD),
                    wells.iter().copied(),
                    &plain(room.colour),
                );
            }
            let path = format!("rooms.{name}");
            self.require_room(0).map_err(|problem| problem.at(&path))?;
            extents.insert(path, boxes[index]);
        }
        Ok(())
    }

    /// `like` gives its paint.
    fn slab<'a>(&mut self, room: &Room, slab: Aabb, holes: impl Iterator<Item = &'a Hole>, like: &Block) {
        let from_the_world = room.pose().inverse();
        let mut parts = vec![slab];
        for hole in holes.filter_map(|hole| hole.in_slab(&slab, from_the_world)) {
            parts = parts.into_iter().flat_map(|part| without(part, &hole)).collect();
        }
        for part in parts {
            self.block(&Block { at: part.centre(), size: part.size(), ..like.clone() }, 0, room.pose());
        }
    }
}
