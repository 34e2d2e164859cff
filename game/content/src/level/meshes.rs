//! Puts imported models in their places in a level.

use super::plan::{MeshFile, Up};
use super::site::{Batch, Cover, Site, rotation};
use crate::assets::{Asset, Shelf};
use crate::declare::Colour;
use crate::files::paths::ending;
use crate::problem::Problem;
use glam::{Affine3A, DVec3, Quat, Vec3};
use rookery_space::import::{Empty, Fixture, Image, Model, Part, Role};
use rookery_space::{Aabb, solids};
use std::sync::Arc;

/// Geometry whose middle is further than this from its origin is moved back, since positions are `f32`.
const FAR: f64 = 2000.0;

/// A mesh's entry in the level, with what its file holds.
pub(super) struct Import<'a> {
    mesh: &'a MeshFile,
    model: Arc<Model>,
    /// The point of the file that goes to the mesh's `at`.
    origin: DVec3,
}

impl Import<'_> {
    fn is_far(&self, point: DVec3) -> bool {
        point.abs().max_element() * f64::from(self.mesh.scale) > FAR
    }

    /// In the file's own coordinates.
    fn corners(&self) -> [DVec3; 2] {
        let aabb = self.model.aabb();
        [aabb.min, aabb.max].map(|corner| self.model.middle + corner.as_dvec3())
    }

    /// Whether it is a tile of the same map as `first`, whose tiles so far span `min` to `max`.
    fn belongs_with(&self, first: &MeshFile, [min, max]: [DVec3; 2]) -> bool {
        let placement = |mesh: &MeshFile| (mesh.at, mesh.turn, mesh.scale, mesh.up);
        let [own_min, own_max] = self.corners();
        let gap = (min - own_max).max(own_min - max).max(DVec3::ZERO).length();
        let is_with_the_map = self.is_far(self.model.middle) || gap <= self.model.middle.length() + 1.0;
        placement(self.mesh) == placement(first) && is_with_the_map
    }
}

impl Site {
    /// Reads meshes that share a space. Each comes with its path in the plan.
    pub fn import<'a>(
        &mut self,
        meshes: impl Iterator<Item = (String, &'a MeshFile)>,
        shelf: &Shelf,
    ) -> Result<Vec<Import<'a>>, Problem> {
        let mut imports = Vec::new();
        let mut triangles = 0;
        for (path, mesh) in meshes {
            let model = self.model(mesh, shelf).map_err(|problem| problem.at(&path))?;
            triangles += model.triangle_count();
            self.require_room(triangles).map_err(|problem| problem.at(path))?;
            imports.push(Import { mesh, model, origin: DVec3::ZERO });
        }
        self.bring_near(&mut imports);
        Ok(imports)
    }

    /// The tiles of a map that is far out move together, so that they stay side by side.
    fn bring_near(&mut self, imports: &mut [Import]) {
        let mut waiting = Vec::from_iter(imports);
        while let Some(index) = waiting.iter().position(|import| import.is_far(import.model.middle)) {
            let mut tiles = vec![waiting.remove(index)];
            let [mut min, mut max] = tiles[0].corners();
            while let Some(index) =
                waiting.iter().position(|import| import.belongs_with(tiles[0].mesh, [min, max]))
            {
                let [low, high] = waiting[index].corners();
                min = min.min(low);
                max = max.max(high);
                tiles.push(waiting.remove(index));
            }
            let middle = if tiles.len() == 1 { tiles[0].model.middle } else { min.midpoint(max).round() };
            if tiles[0].is_far(middle) {
                let whose =
                    if tiles.len() == 1 { "its middle" } else { "the middle of it and its neighbours" };
                let cause =
                    format!("{}: {whose} is at {middle}, too far out to be exact", tiles[0].mesh.file);
                self.note(Problem::new(cause, "that point has been moved to `at`"));
                for tile in tiles.iter_mut() {
                    tile.origin = middle;
                }
            }
        }
    }

    fn note(&mut self, problem: Problem) {
        if !self.left_out.contains(&problem) {
            self.left_out.push(problem);
        }
    }

    fn note_of(&mut self, mesh: &MeshFile, what: &str) {
        self.note(Problem::new(format!("{}: {what}", mesh.file), "the rest is used"));
    }

    fn model(&mut self, mesh: &MeshFile, shelf: &Shelf) -> Result<Arc<Model>, Problem> {
        let file = &mesh.file;
        if let Some(model) = self.models.get(file) {
            return Ok(model.clone());
        }
        let fix = "name a glTF, GLB, OBJ or 3dmap file, from the level's folder";
        let bytes = shelf.bytes(file).map_err(|why| Problem::new(why, fix))?;
        let model = Model::read(&ending(file), &bytes, &|name| shelf.named_by(file, name, &mesh.folders))
            .map_err(|refusal| Problem::new(format!("{file}: {}", refusal.cause), refusal.fix))?;
        for what in &model.left_out {
            self.note_of(mesh, what);
        }
        Ok(self.models.entry(file.clone()).or_insert(model.into()).clone())
    }

    /// Gives its box.
    pub fn mesh(&mut self, import: &Import, pose: Affine3A, shelf: &Shelf) -> Result<Aabb, Problem> {
        let Import { mesh, model, origin } = import;
        self.require_room(model.triangle_count())?;
        self.triangles += model.triangle_count();
        let upright =
            if mesh.up == Up::Z { Quat::from_xyzw(-1.0, 0.0, 0.0, 1.0).normalize() } else { Quat::IDENTITY };
        let turn = rotation(mesh.turn) * upright;
        let pose = pose
            * Affine3A::from_scale_rotation_translation(Vec3::splat(mesh.scale), turn, mesh.at)
            * Affine3A::from_translation((model.middle - origin).as_vec3());
        let mut aabb = Aabb::of([]);
        let number = |part: &Part| part.fixture.map(|(number, _)| number);
        for parts in model.parts.chunk_by(|a, b| number(a).is_some() && number(a) == number(b)) {
            let placed = |part: &Part| solids::placed(part.triangles.clone(), pose);
            let fixture = parts[0].fixture.map(|(_, fixture)| fixture).filter(|fixture| {
                self.take_fixture(
                    *fixture,
                    &Vec::from_iter(parts.iter().flat_map(placed)),
                    colour_of(&parts[0]),
                )
            });
            for part in parts {
                let triangles = placed(part);
                aabb = aabb.joined(&Aabb::of(triangles.iter().flat_map(|triangle| triangle.0)));
                if part.role != Role::Visual && fixture.is_none() {
                    self.surfaces.extend(&triangles);
                }
                if part.role != Role::Collider && !matches!(fixture, Some(Fixture::Door { .. })) {
                    self.draw(mesh, part, shelf).triangles.extend(triangles);
                }
            }
        }
        self.empties.extend(model.empties.iter().map(|empty| Empty {
            at: pose.transform_point3(empty.at),
            facing: pose.transform_vector3(empty.facing),
            ..empty.clone()
        }));
        let Some(voxels) = model.voxels.clone() else { return Ok(aabb) };
        let Aabb { min, max } = model.aabb();
        let corner = |it: u8| Vec3::select(glam::bvec3(it & 1 > 0, it & 2 > 0, it & 4 > 0), min, max);
        let aabb = Aabb::of((0..8).map(|it| pose.transform_point3(corner(it))));
        let back = pose.inverse();
        self.fills
            .push(Arc::new(move |point| voxels.is_blocked(back.transform_point3(point).floor().as_ivec3())));
        self.voxel_map = Some((aabb, pose.matrix3.x_axis.length()));
        Ok(aabb)
    }

    /// Adds a part's colours to the batch that its triangles belong in.
    fn draw(&mut self, mesh: &MeshFile, part: &Part, shelf: &Shelf) -> &mut Batch {
        let cover = match (&mesh.texture, &part.material.image) {
            (Some(name), _) => Cover::Texture(name.clone()),
            (None, Some(image)) => image_cover(mesh, image, shelf).unwrap_or_else(|why| {
                self.note_of(mesh, &format!("an image is not shown: {why}"));
                Cover::Plain
            }),
            (None, None) => Cover::Plain,
        };
        let tint = part.material.bare_colour.filter(|_| cover == Cover::Plain).unwrap_or(Vec3::ONE);
        let like = self.batches.iter().position(|batch| batch.is_two_sided && batch.cover == cover);
        let index = like.unwrap_or_else(|| {
            self.batches.push(Batch { cover, is_two_sided: true, ..Batch::default() });
            self.batches.len() - 1
        });
        let batch = &mut self.batches[index];
        batch
            .colours
            .extend(part.colours.iter().map(|face| face.map(|it| (Vec3::from(it) * tint).to_array())));
        if matches!(batch.cover, Cover::Image(..)) {
            batch.uvs.extend(&part.uvs);
        }
        batch
    }
}

/// Of its first corner, roughly.
fn colour_of(part: &Part) -> Colour {
    let corner = part.colours.first().map_or(Vec3::ONE, |face| face[0].into());
    let linear = corner * part.material.bare_colour.unwrap_or(Vec3::ONE);
    Colour(linear.to_array().map(|part| (part.sqrt() * 255.0) as u8))
}

fn image_cover(mesh: &MeshFile, image: &Image, shelf: &Shelf) -> Result<Cover, String> {
    let (name, bytes) = match image {
        Image::Embedded { name, bytes } => (name, bytes.clone()),
        Image::File(names) => {
            let find = |name: &String| shelf.named_by(&mesh.file, name, &mesh.folders);
            let elsewhere = |why| names[1..].iter().find_map(|name| find(name).ok()).ok_or(why);
            (&names[0], find(&names[0]).or_else(elsewhere)?)
        }
    };
    Ok(Cover::Image(format!("{}: {name}", mesh.file), Asset::of(Ok(bytes))))
}
