//! Places beside a wall that hide a crouched walker. They are found along the navmesh's edges, a tile at a time.

use super::layout::Fit;
use super::{Footing, Navmesh, Tile, Walkways};
use crate::bvh::overlap;
use crate::{Aabb, CROUCH};
use glam::{Vec3, Vec3Swizzles};

/// In radii: between places that are tried, and between those that are kept.
const TRIED_EVERY: f32 = 0.6;
const KEPT_EVERY: f32 = 3.4;
/// In radii: the steps to the side that are tried, to look round a corner.
const PEEKS: [f32; 2] = [3.0, 4.5];
/// A line of fire must be open for this far past the wall.
const FIELD_OF_FIRE: f32 = 2.0;
/// Cover is low if a line at this share of a walker's height passes over it.
const MUZZLE: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cover {
    pub at: Vec3,
    /// Towards the wall.
    pub facing: Vec3,
    /// One who stands can fire over it.
    pub is_low: bool,
    /// Where to stand to see past it, on the left and on the right.
    pub peeks: [Option<Vec3>; 2],
}

/// How far from the navmesh's edge the search for cover looks.
pub fn reach(fit: &Fit) -> f32 {
    fit.radius * PEEKS[1] + FIELD_OF_FIRE
}

impl Walkways<'_> {
    /// Those within `reach` of a point.
    pub fn cover_near(&self, point: Vec3, reach: f32) -> Vec<Cover> {
        self.cover_that(point, reach, |_| true)
    }

    /// Those of them that can be got to from `start`.
    pub fn cover_in_reach(&self, start: Footing, point: Vec3, reach: f32) -> Vec<Cover> {
        self.cover_that(point, reach, |island| self.navmesh.islands.leads_to(start.island, island))
    }

    fn cover_that(&self, point: Vec3, reach: f32, is_on: impl Fn(u32) -> bool) -> Vec<Cover> {
        let navmesh = self.navmesh;
        let lift = Vec3::Y * self.ride;
        let mut tiles = crate::Few::new();
        navmesh.tile_tree.walk(0.0, overlap(&Aabb::around(point, reach)), |tile, _| tiles.push(tile));
        tiles.sort_unstable();
        let mut found = Vec::new();
        for tile in tiles.into_iter().map(|tile| &navmesh.tiles[tile]) {
            for (polygon, cover) in tile.cover.get_or_init(|| navmesh.find_cover(tile)) {
                let island = || navmesh.nodes[(tile.first_node + polygon) as usize].island;
                if (cover.at + lift).distance_squared(point) <= reach * reach && is_on(island()) {
                    found.push(Cover {
                        at: cover.at + lift,
                        peeks: cover.peeks.map(|peek| Some(peek? + lift)),
                        ..*cover
                    });
                }
            }
        }
        found
    }
}

impl Navmesh {
    /// Its points are on the floor.
    fn find_cover(&self, tile: &Tile) -> Vec<(u32, Cover)> {
        let radius = self.fit.radius;
        let margin = tile.square.margin(&self.fit);
        let mut found = Vec::new();
        for node in tile.nodes() {
            let places = self
                .brinks(node, radius * TRIED_EVERY)
                .filter_map(|(place, _)| self.cover_at(node, place, margin));
            found.extend(places.map(|(cover, worth)| (node - tile.first_node, cover, worth)));
        }
        found.sort_by_key(|(.., worth)| std::cmp::Reverse(*worth));
        let mut kept = Vec::<(u32, Cover)>::new();
        for (polygon, cover, _) in found {
            let is_like = |other: &Cover| {
                other.at.distance(cover.at) < radius * KEPT_EVERY && other.facing.dot(cover.facing) > 0.5
            };
            if !kept.iter().any(|(_, other)| is_like(other)) {
                kept.push((polygon, cover));
            }
        }
        kept
    }

    /// With its worth beside its neighbours: a short step to peek counts most, and then wall to spare.
    fn cover_at(&self, node: u32, at: Vec3, margin: f32) -> Option<(Cover, u8)> {
        let Fit { radius, headroom, .. } = self.fit;
        let head = at + Vec3::Y * (headroom * CROUCH - radius / 3.0);
        let to_wall = self
            .obstacles
            .nearest(head, margin.min(head.y - at.y - 0.1).max(radius * 1.5))
            .map(|wall| wall - head);
        let to_wall = to_wall.or_else(|| self.way_to_a_far_wall(head, margin))?;
        let (facing, distance) = to_wall.with_y(0.0).normalize_and_length();
        (distance > radius / 2.0).then_some(())?;
        let right = facing.cross(Vec3::Y);
        let is_blocked = |from: Vec3, reach: f32| self.obstacles.ray(from, facing, reach).is_some();
        let shields = |from: Vec3, radii: f32| {
            [-radii, radii]
                .into_iter()
                .all(|side| is_blocked(from + right * side * radius, distance + radius))
        };
        (shields(head, 1.0) && is_blocked(head.midpoint(at), distance + radius)).then_some(())?;
        let can_fire_from =
            |floor: Vec3| !is_blocked(floor + Vec3::Y * headroom * MUZZLE, distance + FIELD_OF_FIRE);
        let is_low = can_fire_from(at);
        let peek = |side: f32| {
            PEEKS.into_iter().enumerate().find_map(|(rank, radii)| {
                let wanted = at + right * side * radii * radius;
                let place = self.stride(node, at, wanted).1;
                let is_there = place.xz().distance(wanted.xz()) < radius / 2.0;
                (is_there && can_fire_from(place) && can_fire_from(place - right * side * radius))
                    .then_some((place, rank))
            })
        };
        let peeks = if is_low { [None; 2] } else { [peek(-1.0), peek(1.0)] };
        let ease = peeks.iter().flatten().map(|(_, rank)| (PEEKS.len() - rank) as u8).max().unwrap_or(0);
        let worth = ease * 2 + u8::from(shields(head, 1.6));
        Some((Cover { at, facing, is_low, peeks: peeks.map(|peek| Some(peek?.0)) }, worth))
    }

    /// In a coarse tile the floor may be nearer than the wall.
    fn way_to_a_far_wall(&self, head: Vec3, margin: f32) -> Option<Vec3> {
        let ways = (0..8)
            .map(|step| glam::Vec2::from_angle(step as f32 * std::f32::consts::FRAC_PI_4).extend(0.0).xzy());
        let hits = ways.filter_map(|way| self.obstacles.sweep(head, way, 0.05, margin).map(|hit| (way, hit)));
        let (way, hit) = hits.min_by(|a, b| a.1.distance.total_cmp(&b.1.distance))?;
        Some((way * (hit.distance + 0.05)).project_onto(hit.normal))
    }
}
