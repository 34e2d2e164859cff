//! How big a character's node is, and where its middle is.

use crate::collision::{bounds, solids_of};
use godot::classes::{Camera3D, CsgShape3D, MeshInstance3D, VisualInstance3D};
use godot::prelude::*;

/// About the node's origin, along its own axes and at its scale: its own shapes, or else its meshes.
/// `None` if it has neither.
pub fn of(body: &Gd<Node3D>) -> Option<Aabb> {
    let scale = Transform3D::new(Basis::from_scale(body.get_global_basis().get_scale().abs()), Vector3::ZERO);
    let solids = solids_of(body);
    let corners = solids.iter().flat_map(|solid| solid.triangles().into_iter().flatten());
    let own = bounds(corners).or_else(|| {
        let from_the_world = body.get_global_transform().affine_inverse();
        let is_a_model = |it: &Gd<VisualInstance3D>| {
            it.is_dynamic_class_of::<MeshInstance3D>() || it.is_dynamic_class_of::<CsgShape3D>()
        };
        // What hangs from a camera is a held weapon or a HUD.
        let nodes = crate::descendants(body.clone().upcast(), |node| !node.is_dynamic_class_of::<Camera3D>());
        let models = nodes.filter_map(|node| node.try_cast().ok()).filter(is_a_model);
        models.map(|it| from_the_world * it.get_global_transform() * it.get_aabb()).reduce(Aabb::merge)
    });
    own.map(|aabb| scale * aabb)
}
