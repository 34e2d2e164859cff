//! Builds rooms, and the doors, windows, stairs and ladders that cut through them.

mod doorway;
mod imported;
mod plan;
mod rooms;

pub use doorway::Doorway;
pub(super) use imported::faced;
pub use plan::*;
pub use rooms::wall_near;

use super::site::{Paint, Site};
use super::{Block, Plan};
use crate::declare::Colour;
use crate::problem::Problem;
use glam::{Affine3A, Quat, Vec3, vec3};
use rookery_space::{Aabb, solids};
use rooms::{Hole, Holes};
use std::collections::BTreeMap;

const RISER: f32 = 0.18;
const TREAD: f32 = 0.28;
/// Kept clear over each tread.
const STAIR_HEADROOM: f32 = 2.4;
const HATCH: f32 = 1.1;
const LADDER_WIDTH: f32 = 0.5;
const RUNG_GAP: f32 = 0.3;
/// A ladder's rails go on for this far past its top.
const HANDHOLD: f32 = 0.8;
const LADDER_COLOUR: Colour = Colour([0xf2, 0xc2, 0x30]);
/// An opening is cut this far to either side of its wall's middle, to get through rooms that stand back to back.
const OPENING_DEPTH: f32 = 0.45;

/// Upright, with its own -Z along `yaw`.
fn pose(at: Vec3, yaw: f32) -> Affine3A {
    Affine3A::from_rotation_translation(Quat::from_rotation_y(yaw.to_radians()), at)
}

fn between(min: Vec3, max: Vec3) -> Aabb {
    Aabb { min, max }
}

fn opening(width: f32, bottom: f32, top: f32) -> Aabb {
    between(vec3(-width / 2.0, bottom, -OPENING_DEPTH), vec3(width / 2.0, top, OPENING_DEPTH))
}

impl Stairs {
    fn treads(&self) -> impl Iterator<Item = Aabb> {
        let count = (self.height / RISER - 1e-3).ceil().max(1.0);
        (1..=count as u32).map(move |tread| {
            let far = -(tread as f32) * TREAD;
            between(
                vec3(-self.width / 2.0, 0.0, far),
                vec3(self.width / 2.0, self.height * tread as f32 / count, far + TREAD),
            )
        })
    }

    /// Nothing above the floor that it leads to is cut.
    fn well(&self) -> Hole {
        let over = |tread: Aabb| {
            let top = (tread.max.y + STAIR_HEADROOM).min(self.height + 0.1);
            between(tread.min.with_y(RISER), tread.max.with_y(top))
        };
        Hole { pose: pose(self.at, self.yaw), parts: self.treads().map(over).collect() }
    }
}

impl Ladder {
    fn hatch(&self) -> Hole {
        let shaft = between(vec3(-HATCH / 2.0, 0.5, 0.0), vec3(HATCH / 2.0, self.height + 0.1, HATCH));
        Hole { pose: pose(self.at, self.yaw), parts: vec![shaft] }
    }

    /// Its rails and its rungs.
    fn bars(&self) -> impl Iterator<Item = Aabb> {
        let rail = |x: f32| between(vec3(x - 0.03, 0.0, 0.05), vec3(x + 0.03, self.height + HANDHOLD, 0.17));
        let rung = |y: f32| {
            between(vec3(-LADDER_WIDTH / 2.0, y - 0.025, 0.11), vec3(LADDER_WIDTH / 2.0, y + 0.025, 0.16))
        };
        let rungs = (1..=(self.height / RUNG_GAP) as u32).map(move |index| rung(index as f32 * RUNG_GAP));
        [-LADDER_WIDTH / 2.0, LADDER_WIDTH / 2.0].map(rail).into_iter().chain(rungs)
    }
}

impl Site {
    /// Adds each thing's box to `extents`.
    pub(super) fn buildings(
        &mut self,
        plan: &Plan,
        extents: &mut BTreeMap<String, Aabb>,
    ) -> Result<(), Problem> {
        let mut holes = Holes::default();
        for (name, door) in &plan.doors {
            let (at, yaw) = wall_near(plan, door.at, rooms::SNAP).unwrap_or((door.at, door.yaw));
            let hole = Hole { pose: pose(at, yaw), parts: vec![opening(door.width, -0.1, door.height)] };
            extents.insert(format!("doors.{name}"), hole.extent());
            holes.in_walls.push(hole);
            self.doors.extend(door.leaf.then(|| (name.clone(), Door { at, yaw, ..door.clone() })));
        }
        for (name, window) in &plan.windows {
            let in_a_wall = wall_near(plan, window.at, rooms::SNAP);
            let (at, yaw) = in_a_wall.unwrap_or((window.at, 0.0));
            let hole = Hole {
                pose: pose(at, yaw),
                parts: vec![opening(window.width, window.sill, window.sill + window.height)],
            };
            extents.insert(format!("windows.{name}"), hole.extent());
            match in_a_wall {
                Some(_) => holes.in_walls.push(hole),
                None => self.left_out.push(Problem::new(
                    format!("window `{name}` is in no room's wall"),
                    "put its `at` on the floor, within half a metre of one",
                )),
            }
        }
        for (name, stairs) in &plan.stairs {
            let pose = pose(stairs.at, stairs.yaw);
            let treads =
                stairs.treads().map(|tread| self.block(&Block::filling(tread, stairs.colour), 0, pose));
            extents.extend(
                treads.reduce(|all, one| all.joined(&one)).map(|aabb| (format!("stairs.{name}"), aabb)),
            );
            holes.in_floors.push(stairs.well());
        }
        for (name, ladder) in &plan.ladders {
            extents.insert(format!("ladders.{name}"), self.ladder(ladder));
            holes.in_floors.push(ladder.hatch());
        }
        self.rooms(plan, &holes, extents)
    }

    fn ladder(&mut self, ladder: &Ladder) -> Aabb {
        let pose = pose(ladder.at, ladder.yaw);
        let solid = |bar: Aabb| {
            solids::placed(
                solids::cuboid(),
                pose * Affine3A::from_scale_rotation_translation(bar.size(), Quat::IDENTITY, bar.centre()),
            )
        };
        let triangles = Vec::from_iter(ladder.bars().flat_map(solid));
        self.show(&triangles, Paint::plain(LADDER_COLOUR));
        let facing = pose.transform_vector3(Vec3::NEG_Z);
        self.ladders.push(rookery_space::Ladder { foot: ladder.at, height: ladder.height, facing });
        Aabb::of(triangles.iter().flat_map(|triangle| triangle.0))
    }
}
