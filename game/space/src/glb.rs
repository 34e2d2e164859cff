//! Writes triangles and named places as binary glTF.

use crate::Triangle;
use glam::{Quat, Vec3};
use serde_json::{Value, json};

const FLOAT: u32 = 5126;
const VERTEX_BUFFER: u32 = 34962;

pub struct Glb {
    pub json: Value,
    pub blob: Vec<u8>,
}

impl Default for Glb {
    fn default() -> Self {
        let json = json!({"asset": {"version": "2.0", "generator": "Rookery"}, "scene": 0, "scenes": [{}]});
        Self { json, blob: Vec::new() }
    }
}

/// Gives its index.
fn push(list: &mut Value, item: Value) -> usize {
    let mut items = if let Value::Array(items) = list.take() { items } else { Vec::new() };
    items.push(item);
    let index = items.len() - 1;
    *list = items.into();
    index
}

impl Glb {
    /// `None` if it is no whole GLB.
    pub fn parse(bytes: &[u8]) -> Option<Self> {
        let file = crate::import::open_gltf(bytes).ok()?;
        Some(Self { json: file.json, blob: file.blob?.to_vec() })
    }

    pub fn add_place(&mut self, name: &str, at: Vec3, yaw: f32, size: f32, extras: Value) {
        let rotation = Quat::from_rotation_y(yaw.to_radians());
        self.add_node(json!({"name": name, "translation": at, "rotation": rotation, "scale": Vec3::splat(size), "extras": extras}));
    }

    /// `colours` are linear, for each corner. With none, it has only a shape.
    pub fn add_mesh(&mut self, name: &str, triangles: &[Triangle], colours: &[[[f32; 3]; 3]]) {
        if triangles.is_empty() {
            return;
        }
        let mut primitive =
            json!({"attributes": {"POSITION": self.add_vectors(triangles.iter().flat_map(|it| it.0))}});
        if !colours.is_empty() {
            let normals = triangles.iter().flat_map(|it| [it.normal().normalize_or(Vec3::Y); 3]);
            primitive["attributes"]["NORMAL"] = self.add_vectors(normals).into();
            primitive["attributes"]["COLOR_0"] =
                self.add_vectors(colours.iter().flatten().map(|it| Vec3::from(*it))).into();
            primitive["material"] = 0.into();
            self.json["materials"] = json!([{"name": "painted", "doubleSided": true, "pbrMetallicRoughness": {"metallicFactor": 0}}]);
        }
        let mesh = push(&mut self.json["meshes"], json!({"primitives": [primitive]}));
        self.add_node(json!({"name": name, "mesh": mesh}));
    }

    fn add_node(&mut self, node: Value) {
        let index = push(&mut self.json["nodes"], node);
        push(&mut self.json["scenes"][0]["nodes"], index.into());
    }

    /// Gives their accessor.
    fn add_vectors(&mut self, vectors: impl Iterator<Item = Vec3>) -> usize {
        let start = self.blob.len();
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for vector in vectors {
            min = min.min(vector);
            max = max.max(vector);
            self.blob.extend(vector.to_array().map(f32::to_le_bytes).as_flattened());
        }
        let length = self.blob.len() - start;
        self.json["buffers"] = json!([{"byteLength": self.blob.len()}]);
        let view = json!({"buffer": 0, "byteOffset": start, "byteLength": length, "target": VERTEX_BUFFER});
        let view = push(&mut self.json["bufferViews"], view);
        let count = length / size_of::<Vec3>();
        let accessor = json!({"bufferView": view, "componentType": FLOAT, "count": count, "type": "VEC3", "min": min, "max": max});
        push(&mut self.json["accessors"], accessor)
    }

    pub fn bytes(&self) -> Vec<u8> {
        let file = gltf::Glb {
            // The library works out the length.
            header: gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 },
            json: self.json.to_string().into_bytes().into(),
            bin: (!self.blob.is_empty()).then_some(self.blob[..].into()),
        };
        file.to_vec().expect("writing to memory cannot fail")
    }
}
