//! Joins tiles into one graph: portals between polygons, links, and islands.

use super::layout::Fit;
use super::polygon::{Beyond, closest_on_edge};
use super::{Navmesh, Tile};
use crate::bvh::{Bvh, overlap};
use crate::frontier::label_regions;
use crate::{Aabb, Geometry};
use glam::{Vec3, Vec3Swizzles};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::OnceLock;

/// Edges of two tiles that are this close, seen from above, are one.
const SEAM: f32 = 0.02;
/// What the heights of two tiles may differ by along their seam, besides a step and their slack.
const SEAM_RISE: f32 = 0.4;

#[derive(Default, PartialEq)]
pub struct Node {
    pub tile: u32,
    pub portals: Vec<Portal>,
    pub exits: Vec<Exit>,
    /// Polygons of different islands have no way between them but by links.
    pub island: u32,
}

/// The stretch of an edge through which a polygon opens on to another.
#[derive(Clone, Copy, PartialEq)]
pub struct Portal {
    pub to: u32,
    pub ends: [Vec3; 2],
}

/// A link that starts on a polygon.
#[derive(Clone, Copy, PartialEq)]
pub struct Exit {
    pub to: u32,
    pub link: u32,
}

#[derive(Default)]
pub struct Islands {
    all: Vec<IslandFacts>,
    pub largest_area: f32,
}

#[derive(Default)]
struct IslandFacts {
    area: f32,
    /// Those that its links lead to.
    onward: BTreeSet<u32>,
    /// Those that any number of links lead to, once that has been asked.
    in_reach: OnceLock<BTreeSet<u32>>,
}

impl Node {
    pub fn bytes(&self) -> usize {
        size_of::<Self>() + self.portals.capacity() * size_of::<Portal>()
    }
}

impl Islands {
    pub fn area(&self, island: u32) -> f32 {
        self.all[island as usize].area
    }

    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn leads_to(&self, from: u32, to: u32) -> bool {
        let explore = || {
            let mut found = BTreeSet::from([from]);
            let mut open = vec![from];
            while let Some(island) = open.pop() {
                open.extend(self.all[island as usize].onward.iter().filter(|next| found.insert(**next)));
            }
            found
        };
        from == to || self.all[from as usize].in_reach.get_or_init(explore).contains(&to)
    }
}

impl Navmesh {
    pub(super) fn joined(fit: Fit, obstacles: Geometry, mut tiles: Vec<Tile>) -> Self {
        let mut nodes = Vec::new();
        for (index, tile) in tiles.iter_mut().enumerate() {
            tile.first_node = nodes.len() as u32;
            nodes.extend(tile.polygons.iter().map(|_| Node { tile: index as u32, ..Node::default() }));
        }
        let mut navmesh = Self {
            tile_tree: Bvh::new(tiles.iter().map(|tile| tile.square.area(&fit, obstacles.bounds))),
            node_tree: Bvh::new(tiles.iter().flat_map(|tile| &*tile.polygons).map(|polygon| polygon.aabb)),
            fit,
            obstacles,
            tiles,
            nodes,
            links: Vec::new(),
            islands: Islands::default(),
        };
        for node in 0..navmesh.nodes.len() {
            navmesh.nodes[node].portals = navmesh.find_portals(node as u32);
        }
        navmesh.label_islands();
        navmesh.add_links();
        navmesh
    }

    fn label_islands(&mut self) {
        let nodes = &self.nodes;
        let regions =
            label_regions(nodes.len(), |node| nodes[node as usize].portals.iter().map(|portal| portal.to));
        let mut numbers = BTreeMap::new();
        for (node, region) in regions.into_iter().enumerate() {
            let next = numbers.len();
            let island = *numbers.entry(region).or_insert(next);
            self.islands.all.resize_with(numbers.len(), IslandFacts::default);
            self.islands.all[island].area += self.polygon(node as u32).area();
            self.nodes[node].island = island as u32;
        }
        self.islands.largest_area = self.islands.all.iter().map(|island| island.area).fold(1e-6, f32::max);
    }

    fn add_links(&mut self) {
        for tile in 0..self.tiles.len() {
            if self.tiles[tile].links.is_none() {
                self.tiles[tile].links = Some(self.find_links(&self.tiles[tile]).into());
            }
        }
        let found =
            self.tiles.iter().flat_map(|tile| tile.links.iter().flat_map(|links| links.iter().copied()));
        for link in Vec::from_iter(found.chain(self.ladder_links())) {
            let Some((from, to)) = self.node_at(link.from).zip(self.node_at(link.to)) else { continue };
            let [start, end] = [from, to].map(|node| self.nodes[node as usize].island);
            self.islands.all[start as usize].onward.insert(end);
            self.nodes[from as usize].exits.push(Exit { to, link: self.links.len() as u32 });
            self.links.push(link);
        }
    }

    /// Points on the floor along a polygon's walls and ledges, at most `spacing` apart, each with the way out.
    pub(super) fn brinks(&self, node: u32, spacing: f32) -> impl Iterator<Item = (Vec3, Vec3)> {
        let polygon = self.polygon(node);
        let edges = polygon.edges_with(Beyond::Nothing).chain(polygon.edges_with(Beyond::NextTile));
        let places = edges.flat_map(move |(from, to)| {
            let (along, length) = (to - from).xz().normalize_and_length();
            let outward = along.perp().extend(0.0).xzy();
            let count = (length / spacing).ceil();
            (0..count as u32).map(move |index| (from.lerp(to, (index as f32 + 0.5) / count), outward))
        });
        // A wall can run along the side of a tile.
        let portals = &self.nodes[node as usize].portals;
        let opens = |place: Vec3| {
            portals.iter().any(|portal| {
                closest_on_edge(portal.ends[0], portal.ends[1], place).xz().distance(place.xz()) < SEAM
            })
        };
        places
            .filter(move |(place, _)| !opens(*place))
            .map(move |(place, outward)| (self.floor_of(node, place), outward))
    }

    /// The polygon that a point of the floor is on.
    fn node_at(&self, floor: Vec3) -> Option<u32> {
        let mut closest = None::<(u32, u32)>;
        self.visit_near(floor, SEAM, SEAM_RISE, |node| {
            let gap = self.floor_of(node, floor).distance_squared(floor).to_bits();
            closest = Some(closest.map_or((gap, node), |best| best.min((gap, node))));
        });
        closest.map(|(_, node)| node)
    }

    fn find_portals(&self, node: u32) -> Vec<Portal> {
        let polygon = self.polygon(node);
        let tile = self.nodes[node as usize].tile;
        let first = self.tiles[tile as usize].first_node;
        let mut portals = Vec::new();
        for ((from, to), beyond) in polygon.edges().zip(&polygon.beyond) {
            match beyond {
                Beyond::Polygon(other) => portals.push(Portal { to: first + other, ends: [from, to] }),
                Beyond::NextTile => {
                    let reach =
                        Vec3::new(SEAM, self.fit.ground.step + polygon.aabb.size().y + SEAM_RISE, SEAM);
                    let near = Aabb { min: from.min(to) - reach, max: from.max(to) + reach };
                    self.node_tree.walk(0.0, overlap(&near), |other, _| {
                        if self.nodes[other].tile != tile {
                            portals.extend(self.portal_between(node, (from, to), other as u32));
                        }
                    });
                }
                Beyond::Nothing => {}
            }
        }
        portals
    }

    /// The stretch that an edge has in common with a polygon of the next tile.
    fn portal_between(&self, node: u32, (from, to): (Vec3, Vec3), other: u32) -> Option<Portal> {
        let most_rise =
            self.fit.ground.step + SEAM_RISE + self.polygon(node).slack + self.polygon(other).slack;
        let along = (to - from).xz().normalize_or_zero();
        self.polygon(other).edges_with(Beyond::NextTile).find_map(|(their_from, their_to)| {
            let ends = [their_to, their_from].map(|corner| closest_on_edge(from, to, corner));
            let meets = |end: &Vec3| {
                closest_on_edge(their_from, their_to, *end).xz().distance(end.xz()) < SEAM
                    && (self.floor_of(node, *end).y - self.floor_of(other, *end).y).abs() <= most_rise
            };
            let is_wide = (ends[1] - ends[0]).xz().dot(along) > self.fit.finest_cell * 0.5;
            (is_wide && ends.iter().all(meets)).then_some(Portal { to: other, ends })
        })
    }
}
