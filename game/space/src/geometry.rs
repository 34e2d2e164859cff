//! Questions about a level's triangles and bounds.

use crate::bvh::{Boxes, Cost, distance_squared, entry_distance, overlap};
use crate::mesh::{Fill, Mesh, Piece};
use crate::{Aabb, CostArea, Ladder, Obstacles, Pieces, Triangle};
use glam::{Vec3, Vec3A};
use std::sync::Arc;

thread_local! {
    static WALKS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) };
}

/// Rays, sweeps and searches for a nearest point that this thread has made. It is for profiling alone.
pub fn rays_cast() -> u64 {
    WALKS.get()
}

/// Adds to this thread's count, for work that it has had done on another.
pub fn count_rays(rays: u64) {
    WALKS.set(WALKS.get() + rays);
}

/// Cheap to clone and to change: the triangles are shared, and only pieces move.
#[derive(Clone)]
pub struct Geometry {
    pub bounds: Aabb,
    fixed: Arc<Mesh>,
    pub pieces: Pieces,
    /// What the tuning stands on the level, such as posts and stations.
    pub fixtures: Obstacles,
    /// Heavy things that have come to rest.
    pub rubble: Obstacles,
    pub cost_areas: Arc<[CostArea]>,
    pub ladders: Arc<[Ladder]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub distance: f32,
    /// Points away from the surface, towards what hit it.
    pub normal: Vec3,
}

impl Geometry {
    /// Each solid is the triangles of one closed convex shape.
    pub fn new(solids: Vec<Vec<Triangle>>, bounds: Aabb) -> Self {
        Self::with_surfaces(solids, Vec::new(), Vec::new(), bounds)
    }

    /// Surfaces stop things from either side, and have no inside but what `fills` say.
    pub fn with_surfaces(
        solids: Vec<Vec<Triangle>>,
        surfaces: Vec<Triangle>,
        fills: Vec<Fill>,
        bounds: Aabb,
    ) -> Self {
        let _stage = crate::progress::stage("sorting triangles");
        Self {
            bounds,
            fixed: Mesh::new(solids, surfaces, fills).into(),
            pieces: Pieces::default(),
            fixtures: Obstacles::default(),
            rubble: Obstacles::default(),
            cost_areas: Arc::default(),
            ladders: Arc::default(),
        }
    }

    /// As `Bvh::walk`, over every triangle. Those of a piece come with its id.
    fn walk(&self, limit: f32, cost: impl Cost, mut visit: impl FnMut(&Triangle, Option<usize>, &mut f32)) {
        WALKS.set(WALKS.get() + 1);
        let mut limit = self.fixed.walk(limit, &cost, |triangle, limit| visit(triangle, None, limit));
        for obstacles in [&self.fixtures, &self.rubble] {
            limit = obstacles.walk(limit, &cost, |triangle, limit| visit(triangle, None, limit));
        }
        self.pieces.walk(limit, &cost, |piece, limit| {
            *limit = piece.mesh.walk(
                *limit,
                |boxes: &Boxes| cost(&boxes.shifted(piece.offset)),
                |triangle, limit| {
                    visit(&Triangle(triangle.0.map(|corner| corner + piece.offset)), Some(piece.id), limit)
                },
            );
        });
    }

    /// Without the doors that are open, or that would open for one who `opens_doors`.
    pub fn as_obstacles(&self, opens_doors: bool) -> Self {
        let gives_way = |piece: &Piece| opens_doors && piece.door.is_some_and(|door| !door.is_locked);
        let mut obstacles = self.clone();
        obstacles.pieces.retain(|piece| piece.is_solid() && !gives_way(piece));
        obstacles
    }

    /// As it is for what wades through rubble, or is rubble.
    pub fn without_rubble(&self) -> Self {
        Self { rubble: Obstacles::default(), ..self.clone() }
    }

    /// Whether every piece and obstacle is where `other` has it.
    pub fn is_laid_as(&self, other: &Self) -> bool {
        let place = |piece: &Piece| (piece.id, piece.offset, piece.hinge(), piece.door);
        self.pieces.iter().map(place).eq(other.pieces.iter().map(place)) && self.has_the_obstacles_of(other)
    }

    pub fn has_the_obstacles_of(&self, other: &Self) -> bool {
        self.fixtures.cuboids() == other.fixtures.cuboids() && self.rubble.cuboids() == other.rubble.cuboids()
    }

    /// The boxes in which `other`, which has the same fixed part, differs from this.
    pub fn changes_to(&self, other: &Self) -> Vec<Aabb> {
        let changed =
            self.pieces.iter().filter_map(|old| match other.pieces.iter().find(|new| new.id == old.id) {
                Some(new) => ((new.offset, new.hinge()) != (old.offset, old.hinge()))
                    .then(|| old.aabb().joined(&new.aabb())),
                None => Some(old.aabb()),
            });
        let is_new = |new: &&Piece| self.pieces.iter().all(|old| old.id != new.id);
        changed
            .chain(other.pieces.iter().filter(is_new).map(Piece::aabb))
            .chain(self.fixtures.changes_to(&other.fixtures))
            .chain(self.rubble.changes_to(&other.rubble))
            .collect()
    }

    /// Whether a line passes through no door that is shut.
    pub fn is_clear_of_doors(&self, from: Vec3, to: Vec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let entry = entry_distance(from, direction, 0.0);
        let shut = self.pieces.iter().filter(|piece| piece.door.is_some() && piece.is_solid());
        let mut near = shut.filter(|piece| entry.of(&piece.aabb()) <= length);
        let crosses = |face: &Triangle| face.ray(from, direction).is_some_and(|hit| hit <= length);
        !near.any(|piece| piece.mesh.triangles.iter().any(crosses))
    }

    /// The height of the first surface below a point, within `reach`.
    pub fn floor_below(&self, point: Vec3, reach: f32) -> Option<f32> {
        self.ray(point, Vec3::NEG_Y, reach).map(|depth| point.y - depth)
    }

    /// Whether any of it is not a closed solid.
    pub fn has_surfaces(&self) -> bool {
        self.fixed.has_surfaces()
    }

    pub fn triangle_count(&self) -> usize {
        self.fixed.triangles.len() + self.pieces.iter().map(|piece| piece.mesh.triangles.len()).sum::<usize>()
    }

    /// Those that never move.
    pub fn fixed_triangles(&self) -> &[Triangle] {
        &self.fixed.triangles
    }

    /// The convex solids that never move and whose boxes touch `area`, each with a number of its own.
    pub fn fixed_solids_in(&self, area: &Aabb) -> Vec<(usize, &[Triangle])> {
        self.fixed.solids_in(area)
    }

    /// The triangles in `area` that are of no solid.
    pub fn surfaces_in(&self, area: &Aabb) -> Vec<Triangle> {
        self.fixed.surfaces_in(area)
    }

    /// Those whose boxes touch `area`.
    pub fn triangles_in(&self, area: &Aabb) -> Vec<Triangle> {
        let mut found = Vec::new();
        self.walk(0.0, overlap(area), |triangle, _, _| {
            found.extend(Aabb::of(triangle.0).touches(area).then_some(*triangle))
        });
        found
    }

    /// Whether any surface enters `area`.
    pub fn enters(&self, area: &Aabb) -> bool {
        self.first_that(0.0, overlap(area), |triangle| triangle.touches(area)).is_some()
    }

    /// Whether a surface with air behind it lies along a side of `area`, to within `touch`.
    pub(crate) fn has_a_sheet_along(&self, area: &Aabb, touch: f32) -> bool {
        let outer = area.grown(touch);
        let inner = area.grown(-touch);
        let is_a_sheet = |triangle: &Triangle| {
            let span = Aabb::of(triangle.0);
            let axis = span.size().min_position();
            let mut through = inner;
            through.min[axis] = outer.min[axis];
            through.max[axis] = outer.max[axis];
            let mut behind = triangle.closest(area.centre());
            behind[axis] += (behind[axis] - area.centre()[axis]).signum() * touch * 4.0;
            // Towards its middle, since at its edge there is air beside a solid too.
            let middle = triangle.0.iter().sum::<Vec3>() / 3.0;
            behind += (middle - behind).reject_from(Vec3::AXES[axis]).clamp_length_max(touch * 10.0);
            span.size()[axis] <= touch * 2.0
                && triangle.touches(&through)
                && self.bounds.contains(behind)
                && !self.is_inside_solid(behind)
        };
        self.has_surfaces() && self.first_that(0.0, overlap(&outer), is_a_sheet).is_some()
    }

    fn first_that(&self, limit: f32, cost: impl Cost, holds: impl Fn(&Triangle) -> bool) -> Option<Triangle> {
        let mut found = None;
        self.walk(limit, cost, |triangle, _, limit| {
            if found.is_none() && holds(triangle) {
                found = Some(*triangle);
                *limit = -1.0;
            }
        });
        found
    }

    /// The distance along a unit direction to the first surface within `reach`.
    pub fn ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<f32> {
        self.ray_to_piece(origin, direction, reach).map(|(distance, _)| distance)
    }

    /// As [`Self::ray`], with the id of the piece if it met one.
    pub fn ray_to_piece(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<(f32, Option<usize>)> {
        let mut first = None;
        self.walk(reach, entry_distance(origin, direction, 0.0), |triangle, piece, limit| {
            if let Some(distance) = triangle.ray(origin, direction).filter(|d| d <= limit) {
                first = Some((distance, piece));
                *limit = distance;
            }
        });
        first
    }

    /// Whether the first surface that a ray meets shows it its front.
    pub fn faces_ray(&self, origin: Vec3, direction: Vec3, reach: f32) -> Option<bool> {
        let mut is_front = None;
        self.walk(reach, entry_distance(origin, direction, 0.0), |triangle, _, limit| {
            if let Some(distance) = triangle.ray(origin, direction).filter(|d| d <= limit) {
                is_front = Some(triangle.normal().dot(direction) < 0.0);
                *limit = distance;
            }
        });
        is_front
    }

    /// How far a ray stays clear, up to `reach`, wherever the pieces may move.
    pub fn lasting_run(&self, origin: Vec3, direction: Vec3, reach: f32) -> f32 {
        let entry = entry_distance(origin, direction, 0.0);
        let ranges = self.pieces.iter().map(|piece| entry.of(&piece.range));
        let reach = ranges.fold(reach, f32::min);
        self.ray(origin, direction, reach).unwrap_or(reach)
    }

    /// A distance, up to `reach`, within which no surface is or can come. It is quick, and may fall short.
    pub fn lasting_clearance(&self, point: Vec3, reach: f32) -> f32 {
        let reach = reach.min(self.distance_to_pieces(point));
        let reach = self.rubble.clearance(point, self.fixtures.clearance(point, reach));
        let wide = Vec3A::from(point);
        let squared = self.fixed.walk(reach * reach, distance_squared(point), |triangle, limit| {
            let [a, b, c] = triangle.0;
            let normal = triangle.normal();
            let (a, b, c, height) = (Vec3A::from(a), Vec3A::from(b), Vec3A::from(c), (point - a).dot(normal));
            let to_box = wide.max(a.min(b).min(c)).min(a.max(b).max(c)).distance_squared(wide);
            *limit = limit.min(to_box.max(height * height / normal.length_squared()));
        });
        squared.sqrt()
    }

    /// The distance to the closest place that a piece may ever be in.
    pub fn distance_to_pieces(&self, point: Vec3) -> f32 {
        self.pieces.iter().map(|piece| piece.range.distance(point)).fold(f32::INFINITY, f32::min)
    }

    pub fn is_line_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.blocker(from, to).is_none()
    }

    /// For each of up to 65,536 points, true only if no line to it from `eye` is clear. It is far quicker than a ray for
    /// each, and leaves to those what moves and what is too close to call.
    pub fn surely_hidden(&self, eye: Vec3, points: &[Vec3]) -> Vec<bool> {
        count_rays(points.len() as u64);
        let mut is_hidden = vec![false; points.len()];
        let points = &points[..points.len().min(1 << u16::BITS)];
        crate::packets::mark_hidden(
            &self.fixed.triangle_tree,
            &self.fixed.triangles,
            eye,
            points,
            &mut is_hidden,
        );
        is_hidden
    }

    /// A triangle across the line.
    pub(crate) fn blocker(&self, from: Vec3, to: Vec3) -> Option<Triangle> {
        let (direction, length) = (to - from).normalize_and_length();
        let blocks = |triangle: &Triangle| triangle.ray(from, direction).is_some_and(|hit| hit <= length);
        self.first_that(length, entry_distance(from, direction, 0.0), blocks)
    }

    /// Whether a ball can fly straight between two points.
    pub fn is_flight_clear(&self, from: Vec3, to: Vec3, radius: f32) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        let blocks = |triangle: &Triangle| triangle.sweep(from, direction, radius, length).is_some();
        self.first_that(length, entry_distance(from, direction, radius), blocks).is_none()
    }

    /// The first surface that a ball touches along a unit direction.
    pub fn sweep(&self, origin: Vec3, direction: Vec3, radius: f32, reach: f32) -> Option<Hit> {
        self.sweep_to_piece(origin, direction, radius, reach).map(|(hit, _)| hit)
    }

    /// As [`Self::sweep`], with the id of the piece if it met one.
    pub fn sweep_to_piece(
        &self,
        origin: Vec3,
        direction: Vec3,
        radius: f32,
        reach: f32,
    ) -> Option<(Hit, Option<usize>)> {
        let mut first = None;
        self.walk(reach, entry_distance(origin, direction, radius), |triangle, piece, limit| {
            if let Some(distance) = triangle.sweep(origin, direction, radius, *limit) {
                first = Some((*triangle, distance, piece));
                *limit = distance;
            }
        });
        first.map(|(triangle, distance, piece)| {
            let centre = origin + direction * distance;
            (Hit { distance, normal: (centre - triangle.closest(centre)).normalize_or(-direction) }, piece)
        })
    }

    /// The closest point on any surface within `reach`.
    pub fn nearest(&self, point: Vec3, reach: f32) -> Option<Vec3> {
        let mut nearest = None;
        self.walk(reach * reach, distance_squared(point), |triangle, _, limit| {
            let closest = triangle.closest(point);
            if closest.distance_squared(point) < *limit {
                nearest = Some(closest);
                *limit = closest.distance_squared(point);
            }
        });
        nearest
    }

    /// The distance to the closest surface, or `reach` if that is less.
    pub fn clearance(&self, point: Vec3, reach: f32) -> f32 {
        self.nearest(point, reach).map_or(reach, |nearest| nearest.distance(point))
    }

    pub fn is_inside_solid(&self, point: Vec3) -> bool {
        self.fixed.contains(point)
            || self.fixtures.contains(point)
            || self.rubble.contains(point)
            || self.pieces.iter().any(|piece| piece.is_solid() && piece.mesh.contains(point - piece.offset))
    }

    /// Whether a ball fits here: within the bounds, and in or against nothing.
    pub fn has_room(&self, point: Vec3, radius: f32) -> bool {
        self.bounds.contains(point) && !self.is_inside_solid(point) && self.nearest(point, radius).is_none()
    }
}
