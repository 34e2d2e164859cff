//! The collision shapes and bodies that Godot exports, as `OMI_physics_shape` and `OMI_physics_body`.

use super::{Reader, index_in, list};
use crate::import::draft::{Corner, Object};
use crate::import::names::Convention;
use crate::import::{GREY, Refusal};
use crate::{Triangle, solids};
use glam::{Affine3A, DMat4, Vec2, Vec3, vec3};
use serde_json::Value;

const SIDES: u32 = 12;

fn body(node: &Value) -> &Value {
    &node["extensions"]["OMI_physics_body"]
}

/// The shape with which a node collides. A trigger has none.
pub fn shape_of<'a>(json: &'a Value, node: &Value) -> Option<&'a Value> {
    json["extensions"]["OMI_physics_shape"]["shapes"].get(index_in(&body(node)["collider"]["shape"])?)
}

/// Whether it is a body that moves by script and is shaped as a capsule. A lift or a door is not.
pub fn is_a_character(json: &Value, node: &Value) -> bool {
    let children = list(&node["children"]).iter().filter_map(index_in).map(|index| &json["nodes"][index]);
    let mut shapes = children.chain([node]).filter_map(|part| shape_of(json, part));
    body(node)["motion"]["type"] == "kinematic" && shapes.any(|shape| shape["type"] == "capsule")
}

impl Reader<'_> {
    pub(super) fn collider(&mut self, name: &str, shape: &Value, pose: DMat4) -> Result<(), Refusal> {
        let mut object = Object { convention: Convention::Collider, ..Object::new(name) };
        let sort = shape["type"].as_str().unwrap_or_default();
        let measures = &shape[sort];
        if let Some(mesh) = index_in(&measures["mesh"]).and_then(|index| self.document.meshes().nth(index)) {
            self.add_mesh(&mut object, &mesh, &[pose])?;
        } else if let Some(triangles) = primitive_shape(sort, measures) {
            self.draft.make_room(triangles.len())?;
            let corner =
                |at: Vec3| Corner { at: pose.transform_point3(at.as_dvec3()), uv: Vec2::ZERO, colour: GREY };
            for triangle in &triangles {
                object.add(None, triangle.0.map(corner));
            }
        } else {
            self.draft.note_of("colliders of an unknown shape are left out", name);
        }
        self.draft.objects.push(object);
        Ok(())
    }
}

fn primitive_shape(sort: &str, measures: &Value) -> Option<Vec<Triangle>> {
    let number = |value: &Value, usual: f32| value.as_f64().map_or(usual, |number| number as f32);
    let radius = number(&measures["radius"], number(&measures["radiusBottom"], 0.5));
    let height = number(&measures["height"], 2.0);
    let stretched = |shape, size: Vec3| solids::placed(shape, Affine3A::from_scale(size));
    match sort {
        "box" => Some(stretched(
            solids::cuboid(),
            [0, 1, 2].map(|axis| number(&measures["size"][axis], 1.0)).into(),
        )),
        "cylinder" => Some(stretched(solids::cylinder(SIDES), vec3(radius * 2.0, height, radius * 2.0))),
        "sphere" => Some(solids::capsule(SIDES, radius, radius * 2.0)),
        "capsule" => Some(solids::capsule(SIDES, radius, height)),
        _ => None,
    }
}
