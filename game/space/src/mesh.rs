//! Solids that keep their shape, and those of them that can move or go.

use crate::bvh::{Bvh, Cost, distance_squared, overlap};
use crate::{Aabb, Triangle};
use glam::{Affine3A, Quat, Vec3};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::Arc;

pub(crate) struct Mesh {
    pub triangles: Vec<Triangle>,
    pub triangle_tree: Bvh,
    solids: Vec<Range<usize>>,
    solid_tree: Bvh,
    fills: Vec<Fill>,
}

/// Says which points are inside something that is not convex.
pub type Fill = Arc<dyn Fn(Vec3) -> bool + Send + Sync>;

/// A turn about a line.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Hinge {
    pub pivot: Vec3,
    /// Along the line, and as long as the turn is in radians.
    pub turn: Vec3,
}

impl Hinge {
    pub fn pose(&self) -> Affine3A {
        let rotation = Quat::from_scaled_axis(self.turn);
        Affine3A::from_rotation_translation(rotation, self.pivot - rotation * self.pivot)
    }
}

/// A piece that stops nothing while it has a hinge, which is while it is not shut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Door {
    pub is_locked: bool,
}

/// A solid that may slide, topple, open or be taken away.
#[derive(Clone)]
pub struct Piece {
    pub id: usize,
    /// From where it was built.
    pub offset: Vec3,
    pub door: Option<Door>,
    pub(crate) mesh: Arc<Mesh>,
    hinge: Option<Hinge>,
    upright: Arc<Mesh>,
    home: Aabb,
    /// Holds it wherever it goes.
    pub(crate) range: Aabb,
}

fn extent(solid: &[Triangle]) -> Aabb {
    Aabb::of(solid.iter().flat_map(|triangle| triangle.0))
}

impl Piece {
    /// Its offset must stay between zero and `travel`.
    pub fn new(id: usize, solid: Vec<Triangle>, travel: Vec3) -> Self {
        let home = extent(&solid).grown(crate::SKIN);
        let range = home.joined(&home.shifted(travel));
        let mesh = Arc::new(Mesh::new(vec![solid], Vec::new(), Vec::new()));
        Self { id, offset: Vec3::ZERO, door: None, upright: mesh.clone(), mesh, hinge: None, home, range }
    }

    /// It may also get this far in any direction.
    pub fn roaming(self, reach: f32) -> Self {
        Self { range: self.range.grown(reach), ..self }
    }

    pub fn can_move(&self) -> bool {
        self.range != self.home
    }

    pub fn hinge(&self) -> Option<Hinge> {
        self.hinge
    }

    #[inline]
    pub fn is_solid(&self) -> bool {
        self.door.is_none() || self.hinge.is_none()
    }

    /// True if this has moved it.
    pub fn place(&mut self, offset: Vec3, hinge: Option<Hinge>) -> bool {
        let has_turned = std::mem::replace(&mut self.hinge, hinge) != hinge;
        if has_turned && self.door.is_none() {
            let turned = |hinge: Hinge| crate::solids::placed(self.upright.triangles.clone(), hinge.pose());
            self.mesh = hinge.map_or(self.upright.clone(), |it| {
                Mesh::new(vec![turned(it)], Vec::new(), Vec::new()).into()
            });
            self.home = extent(&self.mesh.triangles).grown(crate::SKIN);
        }
        std::mem::replace(&mut self.offset, offset) != offset || has_turned
    }

    /// As it was built.
    pub fn triangles(&self) -> &[Triangle] {
        &self.upright.triangles
    }

    #[inline]
    pub fn aabb(&self) -> Aabb {
        self.home.shifted(self.offset)
    }
}

impl Mesh {
    pub fn new(shapes: Vec<Vec<Triangle>>, surfaces: Vec<Triangle>, fills: Vec<Fill>) -> Self {
        let solid_tree = Bvh::new(shapes.iter().map(|shape| extent(shape)));
        let mut triangles = Vec::new();
        let mut solids = Vec::new();
        for shape in shapes {
            solids.push(triangles.len()..triangles.len() + shape.len());
            triangles.extend(shape);
        }
        triangles.extend(surfaces.into_iter().filter(|triangle| triangle.normal().length_squared() > 1e-14));
        let triangle_tree = Bvh::new(triangles.iter().map(|triangle| Aabb::of(triangle.0)));
        Self { triangles, triangle_tree, solids, solid_tree, fills }
    }

    pub fn walk(&self, limit: f32, cost: impl Cost, mut visit: impl FnMut(&Triangle, &mut f32)) -> f32 {
        self.triangle_tree.walk(limit, cost, |index, limit| visit(&self.triangles[index], limit))
    }

    /// The convex solids whose boxes touch `area`, each with its index.
    pub fn solids_in(&self, area: &Aabb) -> Vec<(usize, &[Triangle])> {
        let mut found = Vec::new();
        self.solid_tree.walk(0.0, overlap(area), |index, _| {
            found.push((index, &self.triangles[self.solids[index].clone()]));
        });
        found
    }

    /// The triangles in `area` that are of no solid.
    pub fn surfaces_in(&self, area: &Aabb) -> Vec<Triangle> {
        let first = self.solids.last().map_or(0, |last| last.end);
        let mut found = Vec::new();
        self.triangle_tree.walk(0.0, overlap(area), |index, _| {
            found.extend(
                Some(self.triangles[index]).filter(|triangle| index >= first && triangle.touches(area)),
            );
        });
        found
    }

    pub fn has_surfaces(&self) -> bool {
        self.solids.last().map_or(0, |last| last.end) < self.triangles.len()
    }

    pub fn contains(&self, point: Vec3) -> bool {
        let mut inside = false;
        self.solid_tree.walk(0.0, distance_squared(point), |index, _| {
            let faces = &self.triangles[self.solids[index].clone()];
            inside |= faces.iter().all(|face| (point - face.0[0]).dot(face.normal()) <= 0.0);
        });
        inside || self.fills.iter().any(|fill| fill(point))
    }
}
