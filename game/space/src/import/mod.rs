//! Reads glTF, GLB, OBJ and voxel maps from bytes. Other files come through the caller.

mod draft;
mod gltf;
mod mtl;
mod names;
mod obj;
mod sky;
mod voxels;

pub(crate) use gltf::open_gltf;
pub use mtl::rename_images;
pub use names::{Fixture, words_of};
pub use voxels::Voxels;

use crate::{Aabb, Triangle};
use glam::{DVec3, Vec2, Vec3};
use std::sync::Arc;

pub const MAX_TRIANGLES: usize = 2_000_000;
pub const ENDINGS: [&str; 4] = ["glb", "gltf", "obj", "3dmap"];
const GREY: Vec3 = Vec3::new(0.26, 0.29, 0.36);
const EXPORT_AGAIN: &str = "export it again";

#[derive(Debug)]
pub struct Refusal {
    pub cause: String,
    pub fix: &'static str,
}

fn refuse<T>(cause: impl Into<String>, fix: &'static str) -> Result<T, Refusal> {
    Err(Refusal { cause: cause.into(), fix })
}

/// Gives the bytes of a file that the model names, or why it cannot.
pub type Fetch<'a> = &'a dyn Fn(&str) -> Result<Arc<[u8]>, String>;

/// In the file's own units and axes, less `middle`.
#[derive(Default)]
pub struct Model {
    /// One for each material and role.
    pub parts: Vec<Part>,
    pub empties: Vec<Empty>,
    pub middle: DVec3,
    pub voxels: Option<Arc<Voxels>>,
    /// What the file has that is not used.
    pub left_out: Vec<String>,
}

#[derive(Default)]
pub struct Part {
    pub role: Role,
    /// An object that is named as one has parts of its own, which share its number.
    pub fixture: Option<(usize, Fixture)>,
    pub material: Material,
    pub triangles: Vec<Triangle>,
    /// For each triangle's corners. Colours are linear.
    pub colours: Vec<[[f32; 3]; 3]>,
    pub uvs: Vec<[Vec2; 3]>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    #[default]
    Whole,
    /// Drawn, with a collider that is solid in its place.
    Visual,
    /// Solid, and not drawn.
    Collider,
}

#[derive(Clone, Default)]
pub struct Material {
    pub image: Option<Image>,
    /// Multiplies the corners' colours where the image is not shown.
    pub bare_colour: Option<Vec3>,
}

/// Files are not read here, so that the caller takes only those that it shows.
#[derive(Clone)]
pub enum Image {
    Embedded {
        name: String,
        bytes: Arc<[u8]>,
    },
    /// The names that it may have, the likeliest first.
    File(Vec<String>),
}

/// A named node with no mesh, light or camera of its own, and no geometry under it.
#[derive(Clone)]
pub struct Empty {
    pub name: String,
    pub at: Vec3,
    pub facing: Vec3,
    /// How many of the empties that follow this one are under it.
    pub holds: usize,
}

impl Model {
    /// `ending` is one of [`ENDINGS`].
    pub fn read(ending: &str, bytes: &[u8], fetch: Fetch) -> Result<Self, Refusal> {
        let _stage = crate::progress::stage("reading a mesh");
        match ending {
            "glb" | "gltf" => gltf::read(bytes, fetch)?.finish(),
            "obj" => obj::read(&text_of(bytes), fetch)?.finish(),
            "3dmap" => voxels::read(&text_of(bytes)),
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
        match &self.voxels {
            Some(voxels) => Aabb { min: Vec3::ZERO, max: voxels.size.as_vec3() },
            None => Aabb::of(corners),
        }
    }
}

/// With no byte order mark, and each line ended by `\n`.
fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}
