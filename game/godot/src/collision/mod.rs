//! Finds a scene's collision, and notices when that moves or changes.

mod solids;

pub use solids::{bounds, solids_of};

use crate::nodes::{RookeryAgent, RookeryTarget, RookeryWorld};
use crate::{descendants, is_present};
use godot::classes::{
    AnimatableBody3D, CollisionObject3D, CsgShape3D, GridMap, Marker3D, Path3D, StaticBody3D, Viewport,
};
use godot::prelude::*;
use rookery_runtime::{Geometry, MAX_OBSTACLES, Result, Rotation, Vector, World};
use solids::{Solid, Triangle};
use std::collections::BTreeSet;

const OBSTACLES: &str = "rookery_obstacle";
const IGNORED: &str = "rookery_ignore";
/// How many of the bodies that should not move are looked at in one frame.
const CHECKS: usize = 32;
/// A static body that moves becomes an obstacle if it is no bigger than this. A box would be a poor likeness of a whole building.
const LARGEST_MOVER: f32 = 16.0;
/// How far past everything else an endless plane is taken to go.
const PLANE_REACH: f32 = 40.0;

#[derive(Default)]
pub struct Scenery {
    fixed: Vec<Fixed>,
    next_check: usize,
    obstacles: Vec<Obstacle>,
    /// Static bodies that have been seen to move.
    movers: BTreeSet<InstanceId>,
}

struct Fixed {
    node: Gd<Node3D>,
    pose: Transform3D,
    /// As [`switches`] gave them.
    switches: Vec<bool>,
    is_small: bool,
}

/// One shape of a body that moves, as a box.
struct Obstacle {
    name: String,
    node: Gd<Node3D>,
    /// As the solid's, and about the node.
    owner: Option<u32>,
    pose: Transform3D,
    own_bounds: Aabb,
}

/// Whether it is of a class whose collision is part of the scenery.
pub fn is_scenery(node: &Gd<Node>) -> bool {
    node.is_dynamic_class_of::<StaticBody3D>()
        || node.is_dynamic_class_of::<GridMap>()
        || node.clone().try_cast::<CsgShape3D>().is_ok_and(|csg| csg.is_using_collision())
        || node.is_in_group(OBSTACLES)
}

fn is_on(node: &Gd<Node3D>, mask: u32) -> bool {
    node.get("collision_layer").try_to::<u32>().is_ok_and(|layers| layers & mask != 0)
}

/// Whether it is on a layer that counts, and whether each of its shapes is enabled.
fn switches(node: &Gd<Node3D>, mask: u32) -> Vec<bool> {
    let body = node.clone().try_cast::<CollisionObject3D>().ok();
    let shapes = body.iter().flat_map(|body| {
        body.get_shape_owners().to_vec().into_iter().map(|owner| !body.is_shape_owner_disabled(owner as u32))
    });
    std::iter::once(is_on(node, mask)).chain(shapes).collect()
}

/// It carries an agent or a target, so its shapes are its own body.
fn is_a_character(node: &Gd<Node>) -> bool {
    let is_a_member = |child: Gd<Node>| {
        child.is_dynamic_class_of::<RookeryAgent>() || child.is_dynamic_class_of::<RookeryTarget>()
    };
    node.get_children().iter_shared().any(is_a_member)
}

fn placed(node: &Gd<Node3D>) -> Vec<Solid> {
    let pose = node.get_global_transform();
    let solids = solids_of(node).into_iter().map(|solid| Solid { pose: pose * solid.pose, ..solid });
    solids.filter(|solid| has_an_inside(solid.pose)).collect()
}

/// A node may be scaled to nothing.
fn has_an_inside(pose: Transform3D) -> bool {
    pose.basis.determinant().abs() > 1e-12
}

fn place_of(pose: Transform3D, own_bounds: Aabb) -> (Vector, Rotation) {
    let basis = pose.basis.orthonormalized();
    let Quaternion { x, y, z, w } = (basis * basis.determinant().signum()).get_quaternion();
    ((pose * own_bounds.center()).to_array(), [x, y, z, w])
}

fn patch_of(plane: Plane, about: Aabb) -> [Triangle; 2] {
    let reach = about.size.length() / 2.0 + PLANE_REACH;
    let other = if plane.normal.x.abs() < 0.9 { Vector3::RIGHT } else { Vector3::BACK };
    let across = plane.normal.cross(other).normalized() * reach;
    let along = plane.normal.cross(across);
    let centre = plane.project(about.center());
    let [a, b, c, d] =
        [-across - along, across - along, across + along, along - across].map(|it| centre + it);
    [[a, b, c], [a, c, d]]
}

impl Obstacle {
    /// `None` while it is gone or switched off.
    fn pose_now(&self, mask: u32) -> Option<Transform3D> {
        (is_present(&self.node) && is_on(&self.node, mask)).then_some(())?;
        let Some((owner, body)) = self.owner.zip(self.node.clone().try_cast::<CollisionObject3D>().ok())
        else {
            return Some(self.node.get_global_transform() * self.pose);
        };
        let is_enabled =
            body.get_shape_owners().contains(owner as i32) && !body.is_shape_owner_disabled(owner);
        is_enabled.then(|| body.get_global_transform() * body.shape_owner_get_transform(owner))
    }
}

impl Scenery {
    /// The bounds take in `places`.
    pub fn scan(&mut self, world: &Gd<RookeryWorld>, places: &[Vector3]) -> Result<Geometry> {
        let mut geometry = world.bind().plain_geometry()?;
        let mask = world.bind().collision_mask;
        let world = world.clone().upcast::<Node>();

        let enters = |node: &Gd<Node>| {
            let is_apart =
                node.clone().try_cast::<Viewport>().is_ok_and(|viewport| viewport.is_using_own_world_3d());
            !is_apart && !node.is_in_group(IGNORED) && (!is_a_character(node) || node.is_ancestor_of(&world))
        };
        let nodes = crate::scene_of(&world).into_iter().flat_map(|scene| descendants(scene, enters));
        let mut triangles = Vec::new();
        let mut planes = Vec::new();
        for node in nodes.filter(is_scenery).filter_map(|node| node.try_cast::<Node3D>().ok()) {
            let solids = if is_on(&node, mask) { placed(&node) } else { Vec::new() };
            if !self.add_obstacles(&mut geometry, &node, &solids)? {
                let start = triangles.len();
                triangles.extend(solids.iter().flat_map(Solid::triangles));
                planes.extend(solids.iter().filter_map(Solid::plane));
                let is_small = bounds(triangles[start..].iter().flatten().copied())
                    .is_some_and(|it| it.longest_axis_size() <= LARGEST_MOVER);
                self.fixed.push(Fixed {
                    pose: node.get_global_transform(),
                    switches: switches(&node, mask),
                    is_small,
                    node,
                });
            }
        }
        let whole = bounds(triangles.iter().flatten().chain(places).copied()).unwrap_or_default();
        triangles.extend(planes.into_iter().flat_map(|plane| patch_of(plane, whole)));
        geometry.add_triangles(&Vec::from_iter(triangles.iter().map(|face| face.map(|it| it.to_array()))))?;
        places.iter().try_for_each(|place| geometry.include(place.to_array()))?;
        add_places(&mut geometry, &world)?;
        Ok(geometry)
    }

    /// False if it does not move, or there is no room for it.
    fn add_obstacles(
        &mut self,
        geometry: &mut Geometry,
        node: &Gd<Node3D>,
        solids: &[Solid],
    ) -> Result<bool> {
        let moves = node.is_dynamic_class_of::<AnimatableBody3D>()
            || node.is_in_group(OBSTACLES)
            || self.movers.contains(&node.instance_id());
        if !moves || solids.is_empty() || self.obstacles.len() + solids.len() > MAX_OBSTACLES {
            return Ok(false);
        }
        for solid in solids {
            let Some(own_bounds) = solid.own_bounds() else { continue };
            let name = format!("obstacle_{}", self.obstacles.len() + 1);
            let (centre, rotation) = place_of(solid.pose, own_bounds);
            let size = own_bounds.size * solid.pose.basis.get_scale().abs();
            geometry.add_obstacle(&name, centre, size.to_array(), rotation)?;
            let pose = node.get_global_transform().affine_inverse() * solid.pose;
            self.obstacles.push(Obstacle { name, node: node.clone(), owner: solid.owner, pose, own_bounds });
        }
        Ok(true)
    }

    /// With nothing found, but remembering what moves.
    pub fn afresh(&self) -> Self {
        Self {
            movers: self.movers.iter().copied().filter(|id| id.lookup_validity()).collect(),
            ..Self::default()
        }
    }

    pub fn move_obstacles(&self, world: &mut World, mask: u32) -> Result<()> {
        for it in &self.obstacles {
            match it
                .pose_now(mask)
                .filter(|pose| has_an_inside(*pose))
                .map(|pose| place_of(pose, it.own_bounds))
            {
                Some((centre, rotation)) => world.move_obstacle(&it.name, centre, rotation)?,
                None => world.hide_obstacle(&it.name)?,
            }
        }
        Ok(())
    }

    /// Looks at the next few of the fixed bodies. True if the scene needs scanning again.
    pub fn has_changed(&mut self, mask: u32) -> bool {
        let mut has_changed = false;
        for _ in 0..CHECKS.min(self.fixed.len()) {
            self.next_check = (self.next_check + 1) % self.fixed.len();
            let Fixed { node, pose, switches: before, is_small } = &self.fixed[self.next_check];
            let has_moved = is_present(node) && node.get_global_transform() != *pose;
            if has_moved && *is_small {
                self.movers.insert(node.instance_id());
            }
            has_changed |= has_moved || !is_present(node) || switches(node, mask) != *before;
        }
        has_changed
    }
}

/// The markers under the world are spawn zones, and its paths are routes.
fn add_places(geometry: &mut Geometry, world: &Gd<Node>) -> Result<()> {
    for (number, child) in (1..).zip(world.get_children().iter_shared()) {
        match_class! { child,
            zone @ Marker3D => {
                geometry.add_spawn_zone(&format!("zone_{number}"), zone.get_global_position().to_array(), zone.get_gizmo_extents())?
            },
            path @ Path3D => {
                let points = path.get_curve().into_iter().flat_map(|curve| (0..curve.get_point_count()).map(move |it| curve.get_point_position(it)));
                geometry.add_route(&format!("route_{number}"), &Vec::from_iter(points.map(|it| path.to_global(it).to_array())))?
            },
            _ => {},
        }
    }
    Ok(())
}
