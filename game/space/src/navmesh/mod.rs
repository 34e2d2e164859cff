//! The ground that a walker of one size can stand on, as tiles of convex polygons.

mod tile;
mod walkways;

pub use walkways::{Footing, Walkways};

use crate::frontier::label_regions;
use crate::{Aabb, Geometry};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles, ivec2};
use std::ops::Range;
use std::sync::Arc;
use tile::{Layout, Polygon, closest_on_edge};

/// What legs can cope with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ground {
    /// In degrees.
    pub slope: f32,
    pub step: f32,
}

impl Ground {
    /// How high legs carry the centre of a ball, so that it clears every step and slope.
    pub fn ride(&self, radius: f32) -> f32 {
        (radius + self.step).max(radius / Vec2::from_angle(self.slope.to_radians()).x) + 0.2
    }
}

#[derive(PartialEq)]
pub struct Navmesh {
    layout: Layout,
    tiles: Vec<Arc<[Polygon]>>,
    /// The number of each tile's first polygon, and then the count of them all.
    firsts: Vec<u32>,
    nodes: Vec<Node>,
}

#[derive(PartialEq)]
struct Node {
    tile: u32,
    portals: Vec<Portal>,
    /// Polygons of different islands have no way between them.
    island: u32,
    island_share: f32,
}

/// The stretch of an edge through which a polygon opens on to another.
#[derive(Clone, Copy, PartialEq)]
struct Portal {
    to: u32,
    ends: [Vec3; 2],
}

impl Navmesh {
    pub(crate) fn new(geometry: &Geometry, voxel: f32, ground: Ground, radius: f32) -> Self {
        let layout = Layout::new(geometry.bounds, voxel, ground, radius);
        let tiles =
            layout.tiles().inspect(|tile| crate::progress::advance(tile.y as f32 / layout.count.y as f32));
        Self::joined(layout, tiles.map(|tile| layout.build(tile, geometry).unwrap_or_default().into()))
    }

    /// Builds again only the tiles that `changed` can affect.
    pub(crate) fn updated(&self, geometry: &Geometry, changed: &[Aabb]) -> Self {
        let tiles = self.layout.tiles().zip(&self.tiles).map(|(tile, old)| {
            let is_stale = changed.iter().any(|area| area.touches(&self.layout.area(tile)));
            if is_stale { self.layout.build(tile, geometry).unwrap_or_default().into() } else { old.clone() }
        });
        Self::joined(self.layout, tiles)
    }

    fn joined(layout: Layout, tiles: impl Iterator<Item = Arc<[Polygon]>>) -> Self {
        let mut navmesh = Self { layout, tiles: tiles.collect(), firsts: vec![0], nodes: Vec::new() };
        for (index, tile) in navmesh.tiles.iter().enumerate() {
            let node = |_| Node { tile: index as u32, portals: Vec::new(), island: 0, island_share: 0.0 };
            navmesh.nodes.extend(tile.iter().map(node));
            navmesh.firsts.push(navmesh.nodes.len() as u32);
        }
        for tile in layout.tiles() {
            for node in navmesh.nodes_of(tile) {
                navmesh.nodes[node as usize].portals = navmesh.find_portals(tile, node);
            }
        }
        let count = navmesh.nodes.len();
        let islands = label_regions(count, |node| navmesh.portals(node).iter().map(|portal| portal.to));
        let mut areas = vec![0.0; count];
        for node in 0..count {
            areas[islands[node] as usize] += navmesh.polygon(node as u32).area();
        }
        let largest = areas.iter().copied().fold(1e-6, f32::max);
        for (node, island) in navmesh.nodes.iter_mut().zip(islands) {
            (node.island, node.island_share) = (island, areas[island as usize] / largest);
        }
        navmesh
    }

    fn find_portals(&self, tile: IVec2, node: u32) -> Vec<Portal> {
        let polygon = self.polygon(node);
        let first = self.nodes_of(tile).start;
        let sides = [IVec2::X, IVec2::NEG_X, IVec2::Y, IVec2::NEG_Y];
        let near = || sides.into_iter().flat_map(|side| self.nodes_of(tile + side));
        let mut portals = Vec::new();
        for ((from, to), beyond) in polygon.edges().zip(&polygon.beyond) {
            match beyond {
                Some(other) => portals.push(Portal { to: first + other, ends: [from, to] }),
                // A tile's sides run along the axes.
                None if from.x == to.x || from.z == to.z => portals.extend(near().flat_map(|other| {
                    let shared =
                        self.polygon(other).edges().filter_map(move |edge| self.shared((from, to), edge));
                    shared.map(move |ends| Portal { to: other, ends })
                })),
                None => {}
            }
        }
        portals
    }

    /// The stretch that an edge has in common with one of the next tile.
    fn shared(&self, (from, to): (Vec3, Vec3), theirs: (Vec3, Vec3)) -> Option<[Vec3; 2]> {
        let ends = [theirs.1, theirs.0].map(|corner| closest_on_edge(from, to, corner));
        let most_rise = (self.layout.ground.step + self.layout.cell) * 2.0;
        let meets = |end: &Vec3| {
            let gap = closest_on_edge(theirs.0, theirs.1, *end) - *end;
            gap.xz().length() < self.layout.cell * 0.1 && gap.y.abs() <= most_rise
        };
        let length = (ends[1] - ends[0]).xz().dot((to - from).xz().normalize_or_zero());
        (length > self.layout.cell * 0.5 && ends.iter().all(meets)).then_some(ends)
    }

    fn nodes_of(&self, tile: IVec2) -> Range<u32> {
        if tile.cmplt(IVec2::ZERO).any() || tile.cmpge(self.layout.count).any() {
            return 0..0;
        }
        let index = (tile.y * self.layout.count.x + tile.x) as usize;
        self.firsts[index]..self.firsts[index + 1]
    }

    /// The polygons whose boxes come within `reach` of a point, seen from above.
    fn near(&self, point: Vec3, reach: f32) -> impl Iterator<Item = u32> {
        let low = self.layout.tile_at(point.xz() - reach);
        let high = self.layout.tile_at(point.xz() + reach);
        let tiles = (low.y..=high.y).flat_map(move |z| (low.x..=high.x).map(move |x| ivec2(x, z)));
        let is_near = move |node: &u32| {
            self.polygon(*node).aabb.clamp(point).xz().distance_squared(point.xz()) <= reach * reach
        };
        tiles.flat_map(|tile| self.nodes_of(tile)).filter(is_near)
    }

    fn polygon(&self, node: u32) -> &Polygon {
        let tile = self.nodes[node as usize].tile as usize;
        &self.tiles[tile][(node - self.firsts[tile]) as usize]
    }

    fn portals(&self, node: u32) -> &[Portal] {
        &self.nodes[node as usize].portals
    }

    /// Less the tiles, which are mostly shared.
    pub(crate) fn bytes(&self) -> usize {
        self.nodes.iter().map(|node| size_of::<Node>() + node.portals.capacity() * size_of::<Portal>()).sum()
    }

    /// The corners of each polygon within `reach` of a point.
    pub fn outlines(&self, point: Vec3, reach: f32) -> impl Iterator<Item = &[Vec3]> {
        self.near(point, reach).map(|node| &self.polygon(node).corners[..])
    }

    /// How many of its tiles are not the very ones that `other` holds.
    pub fn tiles_unlike(&self, other: &Self) -> usize {
        self.tiles.iter().zip(&other.tiles).filter(|(mine, theirs)| !Arc::ptr_eq(mine, theirs)).count()
    }
}
