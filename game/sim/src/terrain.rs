//! Turns a level's blocks into triangles.

use crate::ticks;
use crate::view::Frame;
use glam::{Affine3A, EulerRot, Quat, Vec3};
use rookery_content::Level;
use rookery_content::level::{Block, BlockShape};
use rookery_space::{Aabb, Geometry, Ground, Piece, Space, Triangle, solids};

const CYLINDER_SIDES: u32 = 12;

pub fn triangles(block: &Block) -> Vec<Triangle> {
    let shape = match block.shape {
        BlockShape::Box => solids::cuboid(),
        BlockShape::Cylinder => solids::cylinder(CYLINDER_SIDES),
        BlockShape::Ramp => solids::ramp(),
    };
    let turn = block.turn.map(f32::to_radians);
    let rotation = Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z);
    solids::placed(shape, Affine3A::from_scale_rotation_translation(block.size, rotation, block.at))
}

/// How far a block has slid by this tick.
pub(crate) fn offset(block: &Block, tick: u64) -> Vec3 {
    let Some(slides) = &block.slides else { return Vec3::ZERO };
    let (wait, travel) = (ticks(slides.wait), ticks(slides.seconds));
    let (leg, within) = (tick / (wait + travel), tick % (wait + travel));
    let progress = within.saturating_sub(wait) as f32 / travel as f32;
    slides.by * if leg.is_multiple_of(2) { progress } else { 1.0 - progress }
}

/// The level as it starts. Enough for rays, without the cost of navigation.
pub fn geometry(level: &Level) -> Geometry {
    let bounds = Aabb { min: level.bounds.min, max: level.bounds.max };
    let fixed = level.geometry.values().filter(|block| !block.can_change());
    let mut geometry = Geometry::new(fixed.map(triangles).collect(), bounds);
    for (index, block) in level.geometry.values().enumerate().filter(|(_, block)| block.can_change()) {
        let travel = block.slides.as_ref().map_or(Vec3::ZERO, |slides| slides.by);
        geometry.pieces.push(Piece::new(index, triangles(block), travel));
    }
    geometry
}

/// A level's starting geometry, with its blocks where a frame has them.
pub fn as_in_frame(start: &Geometry, frame: &Frame) -> Geometry {
    let mut geometry = start.clone();
    geometry.pieces.retain_mut(|piece| {
        frame
            .blocks
            .iter()
            .find(|block| block.index == piece.id)
            .map(|block| piece.offset = block.offset)
            .is_some()
    });
    geometry
}

pub(crate) fn space(level: &Level) -> Space {
    Space::over(geometry(level), level.voxel, Ground { slope: level.max_slope, step: level.max_step })
}
