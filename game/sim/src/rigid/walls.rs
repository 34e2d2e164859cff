//! The level as Rapier sees it. Only the tiles that loose things are in are loaded, so a level's size costs nothing.

use super::convert::{collider, made_of, pose, vector};
use glam::{IVec3, Vec3};
use rapier3d::math::Pose;
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use rookery_content::tuning::Physics;
use rookery_space::{Aabb, Cuboid, Geometry, Hinge, Piece, Triangle};
use std::collections::{BTreeMap, BTreeSet};

const TILE: f32 = 16.0;
/// Of the slabs round the level's bounds.
const BOUNDS_THICKNESS: f32 = 20.0;
/// It unloads tiles only when it has this many more than twice what it last kept.
const SPARE_TILES: usize = 32;

#[derive(Clone, Default)]
pub struct Walls {
    /// Each with its surfaces, if it has any.
    tiles: BTreeMap<[i32; 3], Option<ColliderHandle>>,
    tiles_kept: usize,
    /// By their numbers in the geometry.
    solids: BTreeMap<usize, ColliderHandle>,
    blocks: BTreeMap<usize, Block>,
}

#[derive(Clone)]
struct Block {
    body: RigidBodyHandle,
    place: (Vec3, Option<Hinge>),
}

fn convex(solid: &[Triangle]) -> Option<ColliderBuilder> {
    let corners = || Vec::from_iter(solid.iter().flat_map(|face| face.0).map(vector));
    Cuboid::of_solid(solid).map(collider).or_else(|| ColliderBuilder::convex_hull(&corners()))
}

fn surface(triangles: &[Triangle]) -> Option<ColliderBuilder> {
    let corners = triangles.iter().flat_map(|face| face.0).map(vector).collect();
    let faces = (0..triangles.len() as u32).map(|face| [face * 3, face * 3 + 1, face * 3 + 2]).collect();
    ColliderBuilder::trimesh(corners, faces).ok()
}

fn place_of(piece: &Piece) -> (Vec3, Option<Hinge>) {
    (piece.offset, piece.hinge())
}

fn pose_of(piece: &Piece) -> Pose {
    let turned = piece.hinge().map(|hinge| hinge.pose()).unwrap_or_default();
    let (_, rotation, shift) = turned.to_scale_rotation_translation();
    pose(shift + piece.offset, rotation)
}

fn tiles_in(area: Aabb) -> impl Iterator<Item = [i32; 3]> {
    let [low, high] = [area.min, area.max].map(|corner| (corner / TILE).floor().as_ivec3());
    (low.x..=high.x)
        .flat_map(move |x| (low.y..=high.y).flat_map(move |y| (low.z..=high.z).map(move |z| [x, y, z])))
}

fn area_of(tile: [i32; 3]) -> Aabb {
    let min = IVec3::from(tile).as_vec3() * TILE;
    Aabb { min, max: min + TILE }
}

impl Walls {
    pub fn new(world: &mut PhysicsWorld, physics: &Physics, geometry: &Geometry) -> Self {
        let bounds = geometry.bounds;
        let slabs = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]).map(|side| {
            let size =
                (bounds.size() + BOUNDS_THICKNESS * 2.0) * (1.0 - side.abs()) + side.abs() * BOUNDS_THICKNESS;
            Cuboid::upright(bounds.centre() + side * (bounds.size() + BOUNDS_THICKNESS) / 2.0, size)
        });
        for cuboid in slabs.chain(geometry.fixtures.cuboids().iter().copied()) {
            world.insert_collider(made_of(collider(cuboid), physics), None);
        }
        Self::default()
    }

    pub fn are_as_in(&self, geometry: &Geometry) -> bool {
        let is_in_place =
            |piece: &Piece| self.blocks.get(&piece.id).is_some_and(|it| it.place == place_of(piece));
        self.blocks.len() == geometry.pieces.len() && geometry.pieces.iter().all(is_in_place)
    }

    pub fn block_of(&self, body: RigidBodyHandle) -> Option<usize> {
        self.blocks.iter().find(|(_, block)| block.body == body).map(|(id, _)| *id)
    }

    /// Adds, moves and takes away the blocks that can change.
    pub fn follow(&mut self, world: &mut PhysicsWorld, physics: &Physics, geometry: &Geometry) {
        if self.are_as_in(geometry) {
            return;
        }
        let standing = BTreeSet::from_iter(geometry.pieces.iter().map(|piece| piece.id));
        for (_, block) in self.blocks.extract_if(.., |id, _| !standing.contains(id)) {
            world.remove_body(block.body);
        }
        for piece in geometry.pieces.iter() {
            let block = self.blocks.entry(piece.id).or_insert_with(|| {
                let body = match piece.can_move() {
                    true => RigidBodyBuilder::kinematic_position_based(),
                    false => RigidBodyBuilder::fixed(),
                };
                let body = world.insert_body(body.pose(pose_of(piece)));
                convex(piece.triangles())
                    .map(|shape| world.insert_collider(made_of(shape, physics), Some(body)));
                Block { body, place: place_of(piece) }
            });
            if std::mem::replace(&mut block.place, place_of(piece)) != block.place {
                world.bodies[block.body].set_next_kinematic_position(pose_of(piece));
            }
        }
    }

    pub fn load(&mut self, world: &mut PhysicsWorld, physics: &Physics, geometry: &Geometry, area: Aabb) {
        for tile in tiles_in(area) {
            if self.tiles.contains_key(&tile) {
                continue;
            }
            let area = area_of(tile);
            let mut add = |shape: ColliderBuilder| world.insert_collider(made_of(shape, physics), None);
            self.tiles.insert(tile, surface(&geometry.surfaces_in(&area)).map(&mut add));
            for (number, solid) in geometry.fixed_solids_in(&area) {
                if !self.solids.contains_key(&number) {
                    self.solids.extend(convex(solid).map(|shape| (number, add(shape))));
                }
            }
        }
    }

    /// Lets go of what is far from every one of `areas`, once there is enough of it.
    pub fn unload(
        &mut self,
        world: &mut PhysicsWorld,
        geometry: &Geometry,
        areas: impl Iterator<Item = Aabb>,
    ) {
        if self.tiles.len() < self.tiles_kept * 2 + SPARE_TILES {
            return;
        }
        let tiles = BTreeSet::from_iter(areas.flat_map(tiles_in));
        let solids = tiles.iter().flat_map(|tile| geometry.fixed_solids_in(&area_of(*tile)));
        let solids = BTreeSet::from_iter(solids.map(|(number, _)| number));
        let surfaces = self.tiles.extract_if(.., |tile, _| !tiles.contains(tile)).filter_map(|it| it.1);
        for shape in surfaces.chain(self.solids.extract_if(.., |it, _| !solids.contains(it)).map(|it| it.1)) {
            world.remove_collider(shape);
        }
        self.tiles_kept = self.tiles.len();
    }
}
