//! glTF 2.0, as text or as GLB: its default scene, node by node.

mod data;
mod physics;
mod primitive;
mod prune;

use super::draft::{Draft, Object};
use super::names::{Convention, convention};
use super::{EXPORT_AGAIN, Empty, Fetch, Refusal, refuse};
use data::Data;
use glam::{DMat4, DVec3, Mat4, Quat, Vec3};
use gltf::{Document, Mesh, Node};
pub(crate) use prune::open as open_gltf;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};

const MOST_NODES: usize = 1_000_000;

pub(super) fn read(bytes: &[u8], fetch: Fetch) -> Result<Draft, Refusal> {
    let prune::File { mut json, blob } = prune::open(bytes)?;
    prune::tidy(&mut json);
    prune::require_no_compression(&json)?;
    let document = prune::document(&json)?;
    let joints = list(&json["skins"]).iter().flat_map(|skin| list(&skin["joints"]));
    let mut reader = Reader {
        json: &json,
        document: &document,
        data: Data::new(&document, blob, fetch),
        joints: joints.filter_map(index_in).collect(),
        materials: BTreeMap::new(),
        draft: Draft::default(),
    };
    reader.note_what_is_not_read();
    let mut scenes = document.default_scene().into_iter().chain(document.scenes());
    let Some(scene) = scenes.find(|scene| scene.nodes().len() > 0) else {
        return refuse("it has no scene with anything in it", EXPORT_AGAIN);
    };
    reader.walk(scene.nodes().collect())?;
    Ok(reader.draft)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().map_or(&[], Vec::as_slice)
}

fn index_in(value: &Value) -> Option<usize> {
    value.as_u64().map(|index| index as usize)
}

struct Reader<'a> {
    /// The whole file, for its extensions and for what the document has had pruned.
    json: &'a Value,
    document: &'a Document,
    data: Data<'a>,
    joints: BTreeSet<usize>,
    /// From the file's index of each material in use to the draft's.
    materials: BTreeMap<usize, usize>,
    draft: Draft,
}

/// What a node has from those above it.
#[derive(Clone, Copy)]
struct Inherited {
    pose: DMat4,
    is_hidden: bool,
    is_in_a_character: bool,
}

enum Step<'a> {
    Enter(Node<'a>, Inherited),
    /// All that is under an empty has been read. With its index, and how many objects there were before it.
    Leave {
        empty: usize,
        objects: usize,
    },
}

impl<'a> Reader<'a> {
    fn note_what_is_not_read(&mut self) {
        if !list(&self.json["animations"]).is_empty() {
            self.draft.note("its animations are not played");
        }
        if self.document.scenes().filter(|scene| scene.nodes().len() > 0).count() > 1 {
            self.draft.note("only its default scene is used");
        }
    }

    /// With no recursion, since a file can nest its nodes to any depth.
    fn walk(&mut self, roots: Vec<Node<'a>>) -> Result<(), Refusal> {
        let top = Inherited { pose: DMat4::IDENTITY, is_hidden: false, is_in_a_character: false };
        let mut steps = Vec::from_iter(roots.into_iter().rev().map(|node| Step::Enter(node, top)));
        let mut entered = 0;
        while let Some(step) = steps.pop() {
            let (node, above) = match step {
                Step::Enter(node, above) => (node, above),
                Step::Leave { empty, objects } => {
                    self.close_empty(empty, objects);
                    continue;
                }
            };
            entered += 1 + node.children().len();
            if entered > MOST_NODES * 2 {
                return refuse(
                    format!("its nodes hold one another, or number over {MOST_NODES}"),
                    EXPORT_AGAIN,
                );
            }
            let leave = Step::Leave { empty: self.draft.empties.len(), objects: self.draft.objects.len() };
            let empties = self.draft.empties.len();
            let inherited = self.node(&node, above)?;
            if self.draft.empties.len() > empties {
                steps.push(leave);
            }
            let children = Vec::from_iter(node.children());
            steps.extend(children.into_iter().rev().map(|child| Step::Enter(child, inherited)));
        }
        Ok(())
    }

    /// A node that turns out to hold geometry is a group, and marks no place.
    fn close_empty(&mut self, index: usize, objects_before: usize) {
        if self.draft.objects.len() > objects_before {
            self.draft.empties.remove(index);
        } else {
            self.draft.empties[index].0.holds = self.draft.empties.len() - index - 1;
        }
    }

    fn node(&mut self, node: &Node<'a>, above: Inherited) -> Result<Inherited, Refusal> {
        let own = &self.json["nodes"][node.index()];
        let extensions = &own["extensions"];
        let name = node.name().map_or_else(|| format!("node {}", node.index()), str::to_owned);
        let is_a_character = physics::is_a_character(self.json, own);
        let here = Inherited {
            pose: above.pose * Mat4::from_cols_array_2d(&node.transform().matrix()).as_dmat4(),
            is_hidden: above.is_hidden || extensions["KHR_node_visibility"]["visible"] == false,
            is_in_a_character: above.is_in_a_character || is_a_character,
        };
        let is_a_light =
            !extensions["KHR_lights_punctual"].is_null() || !extensions["EXT_lights_ies"].is_null();
        let is_a_fitting = is_a_light || !own["camera"].is_null();
        if is_a_fitting {
            self.draft.note_of("lights and cameras are left out", &name);
        }
        if is_a_character {
            self.draft.note_of("the bodies of characters are left out", &name);
        }
        if above.is_in_a_character {
            return Ok(here);
        }
        let shape = physics::shape_of(self.json, own).filter(|_| !is_a_character);
        if let Some(shape) = shape {
            self.collider(&name, shape, here.pose)?;
        }
        if let Some(mesh) = node.mesh().filter(|_| !is_a_character) {
            self.mesh_node(&name, own, &mesh, here)?;
        } else if node.name().is_some()
            && shape.is_none()
            && !is_a_fitting
            && !self.joints.contains(&node.index())
        {
            self.empty(name, here);
        }
        Ok(here)
    }

    fn empty(&mut self, name: String, here: Inherited) {
        if here.is_hidden {
            return self.draft.note_of("hidden nodes are left out", &name);
        }
        let facing = here.pose.transform_vector3(DVec3::NEG_Z).as_vec3();
        let empty = Empty { name, at: Vec3::ZERO, facing, holds: 0 };
        self.draft.empties.push((empty, here.pose.transform_point3(DVec3::ZERO)));
    }

    fn mesh_node(
        &mut self,
        name: &str,
        own: &Value,
        mesh: &Mesh<'a>,
        here: Inherited,
    ) -> Result<(), Refusal> {
        let mut object = Object::new(name);
        if object.convention == Convention::None {
            object.convention = convention(mesh.name().unwrap_or_default());
        }
        // Colliders are usually hidden, and are solid all the same.
        if here.is_hidden && object.convention != Convention::Collider {
            self.draft.note_of("hidden nodes are left out", name);
            return Ok(());
        }
        if !own["skin"].is_null() {
            self.draft.note_of("skinned meshes are left out", name);
            return Ok(());
        }
        let primitives = list(&self.json["meshes"][mesh.index()]["primitives"]);
        if primitives.iter().any(|primitive| !list(&primitive["targets"]).is_empty()) {
            self.draft.note_of("morph targets are left out, and the base shape is used", name);
        }
        let poses = self.instances(name, own, here.pose)?;
        self.add_mesh(&mut object, mesh, &poses)?;
        self.draft.objects.push(object);
        Ok(())
    }

    /// The pose of each copy of a node's mesh.
    fn instances(&self, name: &str, own: &Value, pose: DMat4) -> Result<Vec<DMat4>, Refusal> {
        let attributes = &own["extensions"]["EXT_mesh_gpu_instancing"]["attributes"];
        let column = |key: &str| match index_in(&attributes[key]) {
            Some(index) => self.data.vectors(self.document.accessors().nth(index), name),
            None => Ok(Vec::new()),
        };
        let places = column("TRANSLATION")?;
        let turns = column("ROTATION")?;
        let scales = column("SCALE")?;
        let instance = |index: usize| {
            let place = places.get(index).map_or(Vec3::ZERO, |place| place.truncate());
            let turn = turns
                .get(index)
                .and_then(|turn| turn.try_normalize())
                .map_or(Quat::IDENTITY, Quat::from_vec4);
            let scale = scales.get(index).map_or(Vec3::ONE, |scale| scale.truncate());
            pose * Mat4::from_scale_rotation_translation(scale, turn, place).as_dmat4()
        };
        Ok((0..places.len().max(turns.len()).max(scales.len()).max(1)).map(instance).collect())
    }
}
