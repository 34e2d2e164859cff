//! Cuts a file down to what a level uses. The library checks all that it is given, and a fault or an
//! extension in an animation or a camera must not cost the level.

use super::list;
use crate::import::{EXPORT_AGAIN, Refusal, refuse, text_of};
use gltf::{Document, Glb};
use serde_json::{Value, json};
use std::sync::Arc;

/// Each extension that packs geometry, with the option that turns it off.
const COMPRESSIONS: [(&str, &str); 3] = [
    ("KHR_draco_mesh_compression", "export it without Draco: in Blender, untick Data > Compression"),
    ("EXT_meshopt_compression", "export it without meshopt compression: for gltfpack, leave out -c and -cc"),
    ("KHR_meshopt_compression", "export it without meshopt compression: for gltfpack, leave out -c and -cc"),
];
/// On a primitive, these change only how it is drawn.
const LOOKS: [&str; 2] = ["KHR_materials_", "KHR_mesh_quantization"];

fn broken(error: impl std::fmt::Display) -> Refusal {
    Refusal { cause: format!("this is not whole glTF 2.0: {error}"), fix: EXPORT_AGAIN }
}

pub struct File {
    pub json: Value,
    /// A GLB's binary chunk.
    pub blob: Option<Arc<[u8]>>,
}

pub fn open(bytes: &[u8]) -> Result<File, Refusal> {
    let (text, blob) = if bytes.starts_with(b"glTF") {
        // The library trusts a GLB's stated length to cover its header.
        if bytes.get(8..12).is_none_or(|length| length[0] < 20 && length[1..] == [0; 3]) {
            return refuse("this GLB is cut off", EXPORT_AGAIN);
        }
        let glb = Glb::from_slice(bytes).map_err(broken)?;
        (text_of(&glb.json), glb.bin.map(|bin| Arc::from(&*bin)))
    } else {
        (text_of(bytes), None)
    };
    let json: Value = serde_json::from_str(text.trim_end_matches('\0')).map_err(broken)?;
    if !json.is_object() {
        return Err(broken("it holds no object"));
    }
    Ok(File { json, blob })
}

/// Drops `extras`, which can be anything. Godot writes some indices as `16.0`.
pub fn tidy(value: &mut Value) {
    match value {
        Value::Object(entries) => {
            entries.remove("extras");
            entries.values_mut().for_each(tidy);
        }
        Value::Array(items) => items.iter_mut().for_each(tidy),
        _ => {
            if let Some(number) = value.as_f64().filter(|it| it.fract() == 0.0 && (0.0..4e9).contains(it)) {
                *value = json!(number as u64);
            }
        }
    }
}

/// Refuses a file whose triangles cannot be read without an extension.
pub fn require_no_compression(json: &Value) -> Result<(), Refusal> {
    let primitives = list(&json["meshes"]).iter().flat_map(|mesh| list(&mesh["primitives"]));
    let geometry =
        Vec::from_iter(primitives.chain(list(&json["accessors"])).chain(list(&json["bufferViews"])));
    for name in list(&json["extensionsRequired"]).iter().filter_map(Value::as_str) {
        let cause = format!("its geometry needs the extension {name:.60}, which cannot be read");
        if let Some((_, fix)) = COMPRESSIONS.iter().find(|(known, _)| *known == name) {
            return refuse(cause, fix);
        }
        let is_a_look = LOOKS.iter().any(|start| name.starts_with(start));
        if !is_a_look && geometry.iter().any(|part| !part["extensions"][name].is_null()) {
            return refuse(cause, "export it with that extension turned off");
        }
    }
    Ok(())
}

pub fn document(json: &Value) -> Result<Document, Refusal> {
    let each = |key: &str, keep: fn(&Value) -> Value| Value::from_iter(list(&json[key]).iter().map(keep));
    let mut root = only(json, &["asset", "scene", "buffers", "bufferViews"]);
    root["scenes"] = each("scenes", |scene| json!({"nodes": list(&scene["nodes"])}));
    root["nodes"] = each("nodes", |node| {
        only(node, &["name", "mesh", "children", "matrix", "translation", "rotation", "scale"])
    });
    root["accessors"] = each("accessors", accessor);
    root["materials"] = each("materials", material);
    root["textures"] = each("textures", |texture| only(texture, &["source"]));
    root["images"] = each("images", image);
    root["meshes"] = each("meshes", mesh);
    let root: gltf::json::Root = serde_json::from_value(root).map_err(broken)?;
    // The library looks at a primitive's accessors before it has checked that they exist.
    let primitives = root.meshes.iter().flat_map(|mesh| &mesh.primitives);
    if primitives.flat_map(|it| it.attributes.values()).any(|index| index.value() >= root.accessors.len()) {
        return refuse("it refers to data that it does not have", EXPORT_AGAIN);
    }
    Document::from_json(root).map_err(broken)
}

fn only(value: &Value, keys: &[&str]) -> Value {
    keys.iter().filter(|key| !value[**key].is_null()).map(|key| (*key, value[*key].clone())).collect()
}

fn accessor(whole: &Value) -> Value {
    let mut kept =
        only(whole, &["bufferView", "byteOffset", "componentType", "normalized", "count", "type", "sparse"]);
    // The library demands bounds, which nothing here reads.
    kept["min"] = json!([0, 0, 0]);
    kept["max"] = json!([0, 0, 0]);
    // One with no data is refused only if it is used.
    if whole["bufferView"].is_null() && whole["sparse"].is_null() {
        kept["bufferView"] = json!(0);
        kept["count"] = json!(0);
    }
    kept
}

fn material(whole: &Value) -> Value {
    json!({"pbrMetallicRoughness": only(&whole["pbrMetallicRoughness"], &["baseColorFactor", "baseColorTexture"])})
}

/// The library unwraps an image's type, and its name if it has no view.
fn image(whole: &Value) -> Value {
    let mut kept = only(whole, &["name", "bufferView"]);
    kept["mimeType"] = json!("image/png");
    kept["uri"] = json!(whole["uri"].as_str().unwrap_or_default());
    kept
}

fn mesh(whole: &Value) -> Value {
    let primitive = |whole: &Value| {
        let mut kept = only(whole, &["indices", "material", "mode"]);
        let read = ["POSITION", "COLOR_0", "TEXCOORD_0", "TEXCOORD_1", "TEXCOORD_2", "TEXCOORD_3"];
        kept["attributes"] = only(&whole["attributes"], &read);
        kept
    };
    let placed = list(&whole["primitives"]).iter().filter(|it| !it["attributes"]["POSITION"].is_null());
    let mut kept = only(whole, &["name"]);
    kept["primitives"] = placed.map(primitive).collect();
    kept
}
