//! A door as it is built: a block that swings.

use super::{Door, between, pose};
use crate::level::site::Site;
use crate::level::{Block, MAX_PIECES, Plan};
use crate::problem::Problem;
use glam::{Affine3A, Vec3, vec3};
use rookery_space::Hinge;

const THICKNESS: f32 = 0.07;
const SWING_DEGREES: f32 = 100.0;

pub struct Doorway {
    pub name: String,
    /// In its place in the wall.
    pub door: Door,
    /// Its leaf's index among the level's blocks.
    pub block: usize,
    from_the_world: Affine3A,
}

impl Doorway {
    /// Across it, up, and through it.
    pub fn local(&self, point: Vec3) -> Vec3 {
        self.from_the_world.transform_point3(point)
    }

    /// The ends of its threshold. The hinge is at the first.
    pub fn jambs(&self) -> [Vec3; 2] {
        [-0.5, 0.5]
            .map(|side| pose(self.door.at, self.door.yaw).transform_point3(Vec3::X * side * self.door.width))
    }

    /// `swing` is 0 when it is shut, and 1 or -1 when it is wide open. At 1 it has swung towards its own -Z.
    pub fn hinge(&self, swing: f32) -> Option<Hinge> {
        (swing != 0.0)
            .then(|| Hinge { pivot: self.jambs()[0], turn: Vec3::Y * swing * SWING_DEGREES.to_radians() })
    }
}

impl Site {
    /// Makes a block of the plan of each door that has been gathered.
    pub(in crate::level) fn hang_doors(&mut self, plan: &mut Plan) -> Vec<Doorway> {
        let mut doors = std::mem::take(&mut self.doors);
        let room = MAX_PIECES.saturating_sub(self.pieces.len());
        if doors.len() > room {
            let cause = format!(
                "{} doors are left as open doorways: the limit of {MAX_PIECES} moving blocks is reached",
                doors.len() - room
            );
            self.left_out.push(Problem::new(cause, "rename those that need not open"));
            doors.truncate(room);
        }
        Vec::from_iter(doors.into_iter().map(|(name, door)| self.hang(name, door, plan)))
    }

    fn hang(&mut self, name: String, door: Door, plan: &mut Plan) -> Doorway {
        // A little wider than its hole, so that no line of sight slips past.
        let half = vec3(door.width / 2.0 + 0.01, 0.0, THICKNESS / 2.0);
        let leaf = Block::filling(between(-half, half.with_y(door.height + 0.01)), door.colour);
        let leaf = Block { at: door.at + leaf.at, turn: Vec3::Y * door.yaw, health: Some(f32::MAX), ..leaf };
        let block = plan.geometry.len();
        self.block(&leaf, block, Affine3A::IDENTITY);
        // A file's names have no spaces, so this is no block of its own.
        plan.geometry.insert(format!("door {name}"), leaf);
        let doorway = Doorway { name, from_the_world: pose(door.at, door.yaw).inverse(), door, block };
        if let Some(piece) = self.pieces.last_mut() {
            piece.door = Some(rookery_space::Door { is_locked: doorway.door.locked });
            piece.place(Vec3::ZERO, doorway.hinge(doorway.door.open.into()));
        }
        doorway
    }
}
