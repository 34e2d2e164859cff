//! The shapes with which a node collides, as triangles.

use godot::classes::{
    BoxShape3D, CapsuleShape3D, CollisionObject3D, ConcavePolygonShape3D, ConvexPolygonShape3D, CsgShape3D,
    CylinderShape3D, GridMap, HeightMapShape3D, Shape3D, SphereShape3D, WorldBoundaryShape3D,
};
use godot::prelude::*;
use parry3d::math::Vector;
use parry3d::shape::{Ball, Capsule, Cuboid, Cylinder};

const SIDES: u32 = 16;

/// Anticlockwise from its front, which is not Godot's way.
pub type Triangle = [Vector3; 3];

pub struct Solid {
    pub shape: Gd<Shape3D>,
    pub pose: Transform3D,
    /// The shape owner that holds it in a body.
    pub owner: Option<u32>,
}

/// Each about the node's origin. Those that are disabled are left out.
pub fn solids_of(node: &Gd<Node3D>) -> Vec<Solid> {
    match_class! { node.clone(),
        body @ CollisionObject3D => of_a_body(&body),
        grid @ GridMap => of_a_grid(&grid),
        mut csg @ CsgShape3D => {
            let shape = (csg.is_root_shape() && csg.is_using_collision()).then(|| csg.bake_collision_shape());
            Vec::from_iter(shape.flatten().map(|shape| Solid { shape: shape.upcast(), pose: Transform3D::IDENTITY, owner: None }))
        },
        _ => Vec::new(),
    }
}

fn of_a_body(body: &Gd<CollisionObject3D>) -> Vec<Solid> {
    let owners = body.get_shape_owners().to_vec().into_iter().map(|owner| owner as u32);
    let solids = owners.filter(|owner| !body.is_shape_owner_disabled(*owner)).flat_map(|owner| {
        let shapes = (0..body.shape_owner_get_shape_count(owner))
            .filter_map(move |it| body.shape_owner_get_shape(owner, it));
        shapes.map(move |shape| Solid {
            shape,
            pose: body.shape_owner_get_transform(owner),
            owner: Some(owner),
        })
    });
    solids.collect()
}

fn of_a_grid(grid: &Gd<GridMap>) -> Vec<Solid> {
    let Some(library) = grid.get_mesh_library() else { return Vec::new() };
    let items = library.get_item_list();
    let mut solids = Vec::new();
    for cell in grid.get_used_cells().iter_shared().filter(|cell| items.contains(grid.get_cell_item(*cell))) {
        let basis = grid.get_cell_item_basis(cell).scaled(Vector3::splat(grid.get_cell_scale()));
        let pose = Transform3D::new(basis, grid.map_to_local(cell));
        // Each shape is followed by its pose.
        let list = Vec::from_iter(library.get_item_shapes(grid.get_cell_item(cell)).iter_shared());
        solids.extend(list.chunks_exact(2).filter_map(|pair| {
            Some(Solid {
                shape: pair[0].try_to().ok()?,
                pose: pose * pair[1].try_to::<Transform3D>().ok()?,
                owner: None,
            })
        }));
    }
    solids
}

impl Solid {
    /// Of one that has no end.
    pub fn plane(&self) -> Option<Plane> {
        Some(self.pose * self.shape.clone().try_cast::<WorldBoundaryShape3D>().ok()?.get_plane())
    }

    pub fn triangles(&self) -> Vec<Triangle> {
        let is_mirrored = self.pose.basis.determinant() < 0.0;
        let placed =
            |[a, b, c]: Triangle| if is_mirrored { [a, c, b] } else { [a, b, c] }.map(|it| self.pose * it);
        faces(self.shape.clone()).into_iter().map(placed).collect()
    }

    /// The box that stands in for it while it moves, about its pose.
    pub fn own_bounds(&self) -> Option<Aabb> {
        bounds(faces(self.shape.clone()).into_iter().flatten())
    }
}

pub fn bounds(points: impl Iterator<Item = Vector3>) -> Option<Aabb> {
    points.map(|point| Aabb::new(point, Vector3::ZERO)).reduce(Aabb::merge)
}

/// A plane and a separation ray have none.
fn faces(shape: Gd<Shape3D>) -> Vec<Triangle> {
    let vector = |it: Vector3| Vector::from_array(it.to_array());
    let (corners, faces) = match_class! { shape,
        it @ BoxShape3D => Cuboid::new(vector(it.get_size() / 2.0)).to_trimesh(),
        it @ SphereShape3D => Ball::new(it.get_radius()).to_trimesh(SIDES, SIDES / 2),
        it @ CapsuleShape3D => Capsule::new_y(it.get_height() / 2.0 - it.get_radius(), it.get_radius()).to_trimesh(SIDES, SIDES / 2),
        it @ CylinderShape3D => Cylinder::new(it.get_height() / 2.0, it.get_radius()).to_trimesh(SIDES),
        it @ ConvexPolygonShape3D => {
            let points = Vec::from_iter(it.get_points().as_slice().iter().copied().map(vector));
            parry3d::transformation::try_convex_hull(&points).unwrap_or_default()
        },
        it @ ConcavePolygonShape3D => {
            return it.get_faces().as_slice().chunks_exact(3).map(|it| [it[0], it[2], it[1]]).collect();
        },
        it @ HeightMapShape3D => return terrain(&it),
        _ => return Vec::new(),
    };
    faces
        .iter()
        .map(|face| face.map(|corner| Vector3::from_array(corners[corner as usize].to_array())))
        .collect()
}

/// A height that is no number is a hole.
fn terrain(map: &Gd<HeightMapShape3D>) -> Vec<Triangle> {
    let width = map.get_map_width();
    let depth = map.get_map_depth();
    let heights = map.get_map_data();
    let corner = |x: i32, z: i32| {
        let height = heights.get((z * width + x) as usize).unwrap_or(f32::NAN);
        Vector3::new(x as f32 - (width - 1) as f32 / 2.0, height, z as f32 - (depth - 1) as f32 / 2.0)
    };
    let cells = (1..depth).flat_map(|z| (1..width).map(move |x| (x, z)));
    let faces = cells.flat_map(|(x, z)| {
        [
            [corner(x - 1, z - 1), corner(x - 1, z), corner(x, z - 1)],
            [corner(x, z - 1), corner(x - 1, z), corner(x, z)],
        ]
    });
    faces.filter(|face| face.iter().all(|corner| corner.is_finite())).collect()
}
