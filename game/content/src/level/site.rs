//! Gathers a level's blocks and meshes as triangles: to collide with, and to draw.

use super::plan::{Block, BlockShape, MeshFile, Up};
use crate::assets::{Asset, Shelf, ending};
use crate::declare::Colour;
use crate::problem::Problem;
use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use rookery_space::import::{MAX_TRIANGLES, Model};
use rookery_space::{Aabb, Fill, Piece, Triangle, solids};
use std::collections::BTreeMap;
use std::path::Path;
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
    pub empties: Vec<(String, Vec3, Vec3)>,
    pub left_out: Vec<Problem>,
    /// The box of the last voxel map, whose cubes the octree should line up with.
    pub voxel_map: Option<(Aabb, f32)>,
    models: BTreeMap<String, Arc<Model>>,
    drawn: usize,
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
        self.drawn += triangles.len();
        &mut self.batches[index]
    }

    pub fn require_room(&self, more: usize) -> Result<(), Problem> {
        if self.drawn + more > MAX_TRIANGLES {
            let cause = format!(
                "the level has at least {} triangles, and the limit is {MAX_TRIANGLES}",
                self.drawn + more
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
        let (aabb, paint) = (extent(&solid), Paint { colour: block.colour, texture: block.texture.as_ref() });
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

    fn model(&mut self, file: &str, shelf: &Shelf) -> Result<Arc<Model>, Problem> {
        if let Some(model) = self.models.get(file) {
            return Ok(model.clone());
        }
        let bytes = shelf.bytes(file).map_err(|why| {
            Problem::new(why, "name a glTF, GLB, OBJ or 3dmap file, from the level's folder")
        })?;
        let beside = |name: &str| {
            shelf.bytes(&Path::new(file).with_file_name("").join(name.replace('\\', "/")).to_string_lossy())
        };
        let model = Model::read(&ending(file), &bytes, &beside)
            .map_err(|it| Problem::new(format!("{file}: {}", it.cause), it.fix))?;
        self.left_out.extend(
            model.left_out.iter().map(|what| Problem::new(format!("{file}: {what}"), "the rest is used")),
        );
        Ok(self.models.entry(file.to_owned()).or_insert(model.into()).clone())
    }

    /// Gives its box.
    pub fn mesh(&mut self, mesh: &MeshFile, pose: Affine3A, shelf: &Shelf) -> Result<Aabb, Problem> {
        let model = self.model(&mesh.file, shelf)?;
        self.require_room(model.triangle_count())?;
        self.drawn += model.triangle_count();
        let upright =
            if mesh.up == Up::Z { Quat::from_xyzw(-1.0, 0.0, 0.0, 1.0).normalize() } else { Quat::IDENTITY };
        let is_far_out = model.is_far_out(mesh.scale);
        if is_far_out {
            let cause = format!("{}: its middle is at {}, too far out to be exact", mesh.file, model.middle);
            self.left_out.push(Problem::new(cause, "that point has been moved to `at`"));
        }
        let pose =
            pose * Affine3A::from_scale_rotation_translation(
                Vec3::splat(mesh.scale),
                rotation(mesh.turn) * upright,
                mesh.at,
            ) * Affine3A::from_translation(if is_far_out { Vec3::ZERO } else { model.middle.as_vec3() });
        let first = self.surfaces.len();
        for part in &model.parts {
            let triangles = solids::placed(part.triangles.clone(), pose);
            let cover = match (&mesh.texture, &part.image) {
                (Some(name), _) => Cover::Texture(name.clone()),
                (None, Some((name, bytes))) => {
                    Cover::Image(format!("{}: {name}", mesh.file), Asset::of(Ok(bytes.clone())))
                }
                (None, None) => Cover::Plain,
            };
            self.surfaces.extend(&triangles);
            let like = self.batches.iter().position(|batch| batch.is_two_sided && batch.cover == cover);
            let index = like.unwrap_or_else(|| {
                self.batches.push(Batch { cover, is_two_sided: true, ..Batch::default() });
                self.batches.len() - 1
            });
            let batch = &mut self.batches[index];
            batch.triangles.extend(triangles);
            batch.colours.extend(&part.colours);
            batch.uvs.extend(part.uvs.iter().filter(|_| matches!(batch.cover, Cover::Image(..))));
        }
        let placed = |(name, at, facing): &(String, Vec3, Vec3)| {
            (name.clone(), pose.transform_point3(*at), pose.transform_vector3(*facing))
        };
        self.empties.extend(model.empties.iter().map(placed));
        let Some(voxels) = model.voxels.clone() else { return Ok(extent(&self.surfaces[first..])) };
        let (Aabb { min, max }, back) = (model.aabb(), pose.inverse());
        let aabb = Aabb::of((0..8).map(|it| {
            pose.transform_point3(Vec3::select(glam::bvec3(it & 1 > 0, it & 2 > 0, it & 4 > 0), min, max))
        }));
        self.fills
            .push(Arc::new(move |point| voxels.is_blocked(back.transform_point3(point).floor().as_ivec3())));
        self.voxel_map = Some((aabb, pose.matrix3.x_axis.length()));
        Ok(aabb)
    }
}
