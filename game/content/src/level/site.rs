//! Gathers a level's blocks and meshes as triangles: to collide with, and to draw.

use super::plan::{Block, BlockShape};
use crate::assets::Asset;
use crate::declare::Colour;
use crate::problem::Problem;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use rookery_space::import::{Empty, MAX_TRIANGLES, Model};
use rookery_space::{Aabb, Fill, Ladder, Piece, Triangle, solids};
use std::collections::BTreeMap;

use std::sync::Arc;

const CYLINDER_SIDES: u32 = 12;

/// Triangles that are drawn alike.
#[derive(Default)]
pub struct Batch {
    pub cover: Cover,
    /// The block that it is, if that can slide or break.
    pub loose: Option<usize>,
    pub triangles: Vec<Triangle>,
    /// Linear, for each corner.
    pub colours: Vec<[[f32; 3]; 3]>,
    /// Only with an image.
    pub uvs: Vec<[Vec2; 3]>,
    /// A mesh's faces show from behind too.
    pub is_two_sided: bool,
}

#[derive(Default, PartialEq)]
pub enum Cover {
    #[default]
    Plain,
    /// One of the tuning's textures, laid on from the closest axis.
    Texture(String),
    Image(String, Asset),
}

#[derive(Clone, Copy)]
pub(super) struct Paint<'a> {
    pub colour: Colour,
    pub texture: Option<&'a String>,
}

impl Paint<'_> {
    pub fn plain(colour: Colour) -> Self {
        Self { colour, texture: None }
    }

    fn batch(self) -> Batch {
        Batch { cover: self.texture.cloned().map_or(Cover::Plain, Cover::Texture), ..Batch::default() }
    }

    fn add_to(self, batch: &mut Batch, triangles: &[Triangle]) {
        batch.triangles.extend(triangles);
        batch.colours.resize(batch.triangles.len(), [self.colour.linear(); 3]);
    }
}

#[derive(Default)]
pub(super) struct Site {
    pub solids: Vec<Vec<Triangle>>,
    pub surfaces: Vec<Triangle>,
    pub fills: Vec<Fill>,
    pub pieces: Vec<Piece>,
    pub batches: Vec<Batch>,
    pub empties: Vec<Empty>,
    /// Those that have a leaf, by name.
    pub doors: Vec<(String, super::Door)>,
    pub ladders: Vec<Ladder>,
    /// Imported, so that which side they are climbed from is yet to be found.
    pub unfaced_ladders: Vec<Ladder>,
    pub left_out: Vec<Problem>,
    /// The box of the last voxel map, whose cubes the octree should line up with.
    pub voxel_map: Option<(Aabb, f32)>,
    pub models: BTreeMap<String, Arc<Model>>,
    /// Drawn or solid.
    pub triangles: usize,
}

pub fn rotation(turn: Vec3) -> Quat {
    let turn = turn.map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, turn.y, turn.x, turn.z)
}

fn extent(triangles: &[Triangle]) -> Aabb {
    Aabb::of(triangles.iter().flat_map(|triangle| triangle.0))
}

impl Site {
    pub fn show(&mut self, triangles: &[Triangle], paint: Paint) -> &mut Batch {
        let is_like = |batch: &Batch| {
            let texture = if let Cover::Texture(name) = &batch.cover { Some(name) } else { None };
            batch.loose.is_none() && !batch.is_two_sided && texture == paint.texture
        };
        let index = self.batches.iter().position(is_like).unwrap_or_else(|| {
            self.batches.push(paint.batch());
            self.batches.len() - 1
        });
        paint.add_to(&mut self.batches[index], triangles);
        self.triangles += triangles.len();
        &mut self.batches[index]
    }

    pub fn require_room(&self, more: usize) -> Result<(), Problem> {
        if self.triangles + more > MAX_TRIANGLES {
            let cause = format!(
                "the level has at least {} triangles, and the limit is {MAX_TRIANGLES}",
                self.triangles + more
            );
            return Err(Problem::new(
                cause,
                "use fewer or simpler meshes and prefabs, or a larger terrain `cell`",
            ));
        }
        Ok(())
    }

    /// `index` is its place in the level's own `geometry`. Gives its box.
    pub fn block(&mut self, block: &Block, index: usize, pose: Affine3A) -> Aabb {
        let shape = match block.shape {
            BlockShape::Box => solids::cuboid(),
            BlockShape::Cylinder => solids::cylinder(CYLINDER_SIDES),
            BlockShape::Ramp => solids::ramp(),
        };
        let solid = solids::placed(
            shape,
            pose * Affine3A::from_scale_rotation_translation(block.size, rotation(block.turn), block.at),
        );
        let aabb = extent(&solid);
        let paint = Paint { colour: block.colour, texture: block.texture.as_ref() };
        let is_roof = |face: &Triangle| block.roof.is_some() && face.normal().normalize().y > 0.5;
        let (roof, walls): (Vec<_>, Vec<_>) = solid.iter().copied().partition(is_roof);
        let faces = [(walls, paint), (roof, Paint::plain(block.roof.unwrap_or(block.colour)))];
        for (triangles, paint) in faces.into_iter().filter(|(triangles, _)| !triangles.is_empty()) {
            if block.can_change() {
                let mut batch = Batch { loose: Some(index), ..paint.batch() };
                paint.add_to(&mut batch, &triangles);
                self.batches.push(batch);
            } else {
                self.show(&triangles, paint);
            }
        }
        if block.can_change() {
            self.pieces.push(
                Piece::new(index, solid, block.slides.as_ref().map_or(Vec3::ZERO, |slides| slides.by))
                    .roaming(block.roams()),
            );
        } else {
            self.solids.push(solid);
        }
        aabb
    }
}
