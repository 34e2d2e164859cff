//! Turns a level's blocks into triangles.

use glam::{Affine3A, EulerRot, Quat};
use rookery_content::Level;
use rookery_content::level::{Block, BlockShape};
use rookery_space::{Aabb, Geometry, Space, Triangle, solids};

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

/// Enough for rays, without the cost of navigation.
pub fn geometry(level: &Level) -> Geometry {
    let bounds = Aabb { min: level.bounds.min, max: level.bounds.max };
    Geometry::new(level.geometry.values().map(triangles).collect(), bounds)
}

pub(crate) fn space(level: &Level) -> Space {
    Space::over(geometry(level), level.voxel)
}
