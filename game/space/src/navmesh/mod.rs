//! The ground that a walker of one size can stand on, as tiles of convex polygons, and the links between them.

mod cover;
mod detail;
mod graph;
mod layout;
mod links;
mod outlines;
mod paths;
mod polygon;
mod raster;
mod tile;
mod walkways;

use crate::{Link, LinkKind};
pub use cover::Cover;
pub use walkways::{Footing, Island, Walkways};

use crate::bvh::{Bvh, overlap};
use crate::{Aabb, Geometry, Ground, Traveller};
use glam::{Vec3, vec3};
use graph::{Islands, Node};
use layout::{Fit, Layout, Square};
use polygon::Polygon;
use std::sync::{Arc, OnceLock};

pub struct Navmesh {
    fit: Fit,
    /// What it was built round.
    obstacles: Geometry,
    tiles: Vec<Tile>,
    tile_tree: Bvh,
    /// One for each polygon, tile by tile.
    nodes: Vec<Node>,
    node_tree: Bvh,
    /// Their points are on the floor.
    links: Vec<Link>,
    islands: Islands,
}

struct Tile {
    /// The square of the layout's grid that it is part of.
    root: usize,
    square: Square,
    polygons: Arc<[Polygon]>,
    first_node: u32,
    /// Those that start in it. `None` until they have been looked for.
    links: Option<Arc<[Link]>>,
    /// Each with its polygon's index in the tile.
    cover: Arc<OnceLock<Vec<(u32, Cover)>>>,
}

impl PartialEq for Navmesh {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |(a, b): (&Tile, &Tile)| a.square == b.square && a.polygons == b.polygons;
        self.nodes == other.nodes
            && self.links == other.links
            && self.tiles.iter().zip(&other.tiles).all(is_alike)
    }
}

impl Tile {
    fn new(root: usize, square: Square, polygons: Arc<[Polygon]>) -> Self {
        Self { root, square, polygons, first_node: 0, links: None, cover: Arc::default() }
    }

    /// Its links and cover are kept too, unless something has changed within their reach.
    fn kept(&self, is_disturbed: bool) -> Self {
        let bare = Self::new(self.root, self.square, self.polygons.clone());
        if is_disturbed {
            bare
        } else {
            Self { links: self.links.clone(), cover: self.cover.clone(), ..bare }
        }
    }

    fn nodes(&self) -> std::ops::Range<u32> {
        self.first_node..self.first_node + self.polygons.len() as u32
    }
}

impl Navmesh {
    pub(crate) fn new(geometry: &Geometry, walker: Traveller, level: Ground) -> Self {
        let _stage = crate::progress::stage("building a navmesh");
        let fit = Fit::of(walker, level);
        let obstacles = geometry.as_obstacles(fit.agility.doors);
        let layout = Layout::new(fit, &obstacles);
        let mut tiles = Vec::new();
        for root in 0..layout.root_count() {
            crate::progress::advance(root as f32 / layout.root_count() as f32);
            for square in layout.squares_of(root) {
                tiles.push(Tile::new(root, square, tile::build(&fit, square, &obstacles).into()));
            }
        }
        Self::joined(fit, obstacles, tiles)
    }

    /// Builds again only the tiles that the changes can affect.
    pub(crate) fn updated(self: &Arc<Self>, geometry: &Geometry) -> Arc<Self> {
        let fit = self.fit;
        let obstacles = geometry.as_obstacles(fit.agility.doors);
        let changes = self.obstacles.changes_to(&obstacles);
        if changes.is_empty() {
            return self.clone();
        }
        let layout = Layout::new(fit, &obstacles);
        let is_changed =
            |square: Square| changes.iter().any(|area| area.touches(&square.area(&fit, obstacles.bounds)));
        let mut tiles = Vec::new();
        let mut rebuilt = Vec::new();
        for old in self.tiles.chunk_by(|a, b| a.root == b.root) {
            let root = old[0].root;
            let squares = match is_changed(layout.root(root)) {
                true => layout.squares_of(root),
                false => old.iter().map(|tile| tile.square).collect(),
            };
            for square in squares {
                let same = old.iter().find(|tile| tile.square == square).filter(|_| !is_changed(square));
                rebuilt.extend(same.is_none().then(|| square.area(&fit, obstacles.bounds)));
                let build = || Tile::new(root, square, tile::build(&fit, square, &obstacles).into());
                tiles.push(same.map_or_else(build, |tile| tile.kept(false)));
            }
        }
        for tile in &mut tiles {
            let reach = tile.square.area(&fit, obstacles.bounds).grown(links::reach(&fit, tile.square));
            *tile = tile.kept(rebuilt.iter().any(|area| area.touches(&reach)));
        }
        Self::joined(fit, obstacles, tiles).into()
    }

    /// How high a ball that shares this navmesh is carried.
    #[inline]
    pub(crate) fn hull_of(&self, radius: f32) -> f32 {
        if radius == self.fit.radius { self.fit.hull } else { self.fit.ground.ride(radius) }
    }

    /// Visits the polygons whose boxes come within `across` of a point seen from above, and within `upright` of its height.
    #[inline]
    fn visit_near(&self, point: Vec3, across: f32, upright: f32, mut visit: impl FnMut(u32)) {
        let reach = vec3(across, upright, across);
        self.node_tree.walk(0.0, overlap(&Aabb { min: point - reach, max: point + reach }), |node, _| {
            visit(node as u32)
        });
    }

    #[inline]
    fn polygon(&self, node: u32) -> &Polygon {
        let tile = &self.tiles[self.nodes[node as usize].tile as usize];
        &tile.polygons[(node - tile.first_node) as usize]
    }

    /// The place on a polygon's floor that is closest to `point`, seen from above.
    #[inline]
    fn floor_of(&self, node: u32, point: Vec3) -> Vec3 {
        self.polygon(node).floor_near(point, &self.obstacles)
    }

    /// Visits the floor of each polygon that is straight above or below a point, within `upright`.
    fn visit_floors(&self, point: Vec3, upright: f32, mut visit: impl FnMut(u32, Vec3)) {
        self.visit_near(point, 0.0, upright, |node| {
            if self.polygon(node).covers(point) {
                visit(node, self.floor_of(node, point));
            }
        });
    }

    /// Less the tiles, which are mostly shared.
    pub(crate) fn bytes(&self) -> usize {
        const BOX_BYTES: usize = 48;
        self.nodes.iter().map(|node| node.bytes() + BOX_BYTES).sum()
    }

    /// The corners of each polygon.
    pub fn outlines(&self) -> impl Iterator<Item = &[Vec3]> {
        self.tiles.iter().flat_map(|tile| &*tile.polygons).map(|polygon| &polygon.corners[..])
    }

    /// Their points are on the floor.
    pub fn links(&self) -> &[Link] {
        &self.links
    }

    /// The width of its smallest cells.
    pub fn finest_cell(&self) -> f32 {
        self.fit.finest_cell
    }

    /// How many of its tiles are not the very ones that `other` holds.
    pub fn tiles_unlike(&self, other: &Self) -> usize {
        let is_shared =
            |tile: &&Tile| other.tiles.iter().any(|theirs| Arc::ptr_eq(&tile.polygons, &theirs.polygons));
        self.tiles.len() - self.tiles.iter().filter(is_shared).count()
    }
}
