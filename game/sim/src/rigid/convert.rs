//! Rapier has a glam of its own.

use glam::{Quat, Vec3};
use rapier3d::math::{Pose, Rotation, Vector};
use rapier3d::prelude::ColliderBuilder;
use rookery_content::tuning::Physics;
use rookery_space::Cuboid;

pub fn vector(ours: Vec3) -> Vector {
    ours.to_array().into()
}

pub fn vec3(theirs: Vector) -> Vec3 {
    theirs.to_array().into()
}

pub fn pose(position: Vec3, rotation: Quat) -> Pose {
    Pose::from_parts(vector(position), Rotation::from_array(rotation.to_array()))
}

pub fn quat(theirs: Rotation) -> Quat {
    Quat::from_array(theirs.to_array())
}

pub fn collider(Cuboid { centre, rotation, half }: Cuboid) -> ColliderBuilder {
    ColliderBuilder::cuboid(half.x, half.y, half.z).position(pose(centre, rotation))
}

pub fn made_of(collider: ColliderBuilder, physics: &Physics) -> ColliderBuilder {
    collider.friction(physics.friction).restitution(physics.bounce)
}
