//! Reads glTF, GLB, OBJ and voxel maps from bytes. Other files come through the caller.

mod gltf;
mod obj;
mod voxels;

pub use voxels::Voxels;

use crate::{Aabb, Triangle};
use glam::{DVec3, Vec2, Vec3};
use std::sync::Arc;

pub const MAX_TRIANGLES: usize = 2_000_000;
pub const ENDINGS: [&str; 4] = ["glb", "gltf", "obj", "3dmap"];
/// A model whose middle is further than this from its origin is moved back, since positions are `f32`.
const FAR: f64 = 2000.0;
const GREY: [f32; 3] = [0.26, 0.29, 0.36];

#[derive(Debug)]
pub struct Refusal {
    pub cause: String,
    pub fix: &'static str,
}

fn refuse<T>(cause: impl Into<String>, fix: &'static str) -> Result<T, Refusal> {
    Err(Refusal { cause: cause.into(), fix })
}

const EXPORT_AGAIN: &str = "export it again";

/// Gives the bytes of a file that the model names, or why it cannot.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Arc<[u8]>, String>;

/// In the file's own units and axes, less `middle`.
#[derive(Default)]
pub struct Model {
    /// One for each material.
    pub parts: Vec<Part>,
    /// Named nodes that hold nothing, each with its place and the way it faces.
    pub empties: Vec<(String, Vec3, Vec3)>,
    pub middle: DVec3,
    pub voxels: Option<Arc<Voxels>>,
    /// What the file has that is not used.
    pub left_out: Vec<String>,
}

#[derive(Default)]
pub struct Part {
    pub triangles: Vec<Triangle>,
    /// For each triangle's corners. Colours are linear.
    pub colours: Vec<[[f32; 3]; 3]>,
    pub uvs: Vec<[Vec2; 3]>,
    /// Its name and its encoded bytes.
    pub image: Option<(String, Arc<[u8]>)>,
}

/// A model as it is read, at full precision.
#[derive(Default)]
struct Draft {
    parts: Vec<(Part, Vec<[DVec3; 3]>)>,
    empties: Vec<(String, DVec3, DVec3)>,
    triangles: usize,
    left_out: Vec<String>,
}

#[derive(Clone, Copy)]
struct Corner {
    at: DVec3,
    uv: Vec2,
    colour: [f32; 3],
}

impl Draft {
    fn make_room(&mut self, triangles: usize) -> Result<(), Refusal> {
        self.triangles = self.triangles.saturating_add(triangles);
        if self.triangles > MAX_TRIANGLES {
            let cause =
                format!("it has at least {} triangles, and the limit is {MAX_TRIANGLES}", self.triangles);
            return refuse(cause, "export its collision mesh, or decimate it");
        }
        Ok(())
    }

    fn add(&mut self, part: usize, corners: [Corner; 3]) {
        let (part, places) = &mut self.parts[part];
        places.push(corners.map(|corner| corner.at));
        part.uvs.push(corners.map(|corner| corner.uv));
        part.colours.push(corners.map(|corner| corner.colour));
    }

    fn leave_out(&mut self, what: String) {
        if !self.left_out.contains(&what) && self.left_out.len() < 50 {
            self.left_out.push(what);
        }
    }

    fn finish(self) -> Result<Model, Refusal> {
        let corners = || self.parts.iter().flat_map(|(_, places)| places).flatten();
        if corners().next().is_none() {
            let but = self.left_out.iter().fold(String::new(), |all, one| format!("{all}; {one}"));
            return refuse(format!("it has no triangles{but}"), "export its meshes, with faces");
        }
        if !corners().chain(self.empties.iter().map(|it| &it.1)).all(|corner| corner.as_vec3().is_finite()) {
            return refuse("a position in it is not a finite number", EXPORT_AGAIN);
        }
        let (min, max) =
            corners().fold((DVec3::MAX, DVec3::MIN), |(min, max), at| (min.min(*at), max.max(*at)));
        let middle = ((min + max) / 2.0).round();
        let near = |at: DVec3| (at - middle).as_vec3();
        let part = |(part, places): (Part, Vec<[DVec3; 3]>)| Part {
            triangles: places.into_iter().map(|corners| Triangle(corners.map(near))).collect(),
            ..part
        };
        let empty = |(name, at, facing): (String, DVec3, DVec3)| (name, near(at), facing.as_vec3());
        Ok(Model {
            parts: self.parts.into_iter().map(part).filter(|part| !part.triangles.is_empty()).collect(),
            empties: self.empties.into_iter().map(empty).collect(),
            middle,
            voxels: None,
            left_out: self.left_out,
        })
    }
}

impl Model {
    /// `ending` is one of [`ENDINGS`].
    pub fn read(ending: &str, bytes: &[u8], fetch: Fetch) -> Result<Self, Refusal> {
        let _stage = crate::progress::stage("reading a mesh");
        let text = || String::from_utf8_lossy(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes));
        match ending {
            "glb" => gltf::read(bytes, fetch)?.finish(),
            "gltf" => gltf::read(text().as_bytes(), fetch)?.finish(),
            "obj" => obj::read(&text(), fetch)?.finish(),
            "3dmap" => voxels::read(&text()),
            _ => refuse(
                format!("`.{ending}` is not a format that Rookery reads"),
                "export it as glTF, GLB or OBJ",
            ),
        }
    }

    pub fn triangle_count(&self) -> usize {
        self.parts.iter().map(|part| part.triangles.len()).sum()
    }

    pub fn aabb(&self) -> Aabb {
        let corners = self.parts.iter().flat_map(|part| &part.triangles).flat_map(|triangle| triangle.0);
        self.voxels
            .as_ref()
            .map_or_else(|| Aabb::of(corners), |it| Aabb { min: Vec3::ZERO, max: it.size.as_vec3() })
    }

    /// Whether it is too far from its origin to be kept there, at this scale.
    pub fn is_far_out(&self, scale: f32) -> bool {
        self.middle.abs().max_element() * f64::from(scale) > FAR
    }
}
