//! A sparse voxel octree of the open air, and the graph between its cells.

use crate::{Aabb, Geometry};
use glam::{BVec3, Vec3};

/// Clearance beyond this is not measured; it is above any flyer's radius.
const MOST_CLEARANCE: f32 = 12.0;
const TOUCH: f32 = 1e-3;

pub struct Octree {
    pub voxel: f32,
    root: Aabb,
    nodes: Vec<Node>,
    cells: Vec<Cell>,
    /// Cell `i` has the neighbours `links[link_starts[i]..link_starts[i + 1]]`.
    link_starts: Vec<u32>,
    links: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Node {
    Blocked,
    Open { cell: u32 },
    Branch { first_child: u32 },
}

/// A box of air that no triangle enters.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub aabb: Aabb,
    pub centre: Vec3,
    /// From the centre to the closest surface. It lets one octree serve flyers of every size.
    pub clearance: f32,
    /// Cells of different regions have no way between them.
    pub region: u32,
}

impl Octree {
    pub fn new(geometry: &Geometry, voxel: f32) -> Self {
        let mut edge = voxel;
        while edge < geometry.bounds.size().max_element() {
            edge *= 2.0;
        }
        let root = Aabb { min: geometry.bounds.min, max: geometry.bounds.min + edge };
        let mut octree = Self {
            voxel,
            root,
            nodes: vec![Node::Blocked],
            cells: Vec::new(),
            link_starts: vec![0],
            links: Vec::new(),
        };
        octree.fill(0, root, geometry, &Vec::from_iter(0..geometry.triangles().len()));
        octree.link();
        octree.label_regions();
        octree
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn neighbours(&self, cell: u32) -> &[u32] {
        &self.links[self.link_starts[cell as usize] as usize..self.link_starts[cell as usize + 1] as usize]
    }

    /// Visits the open cells that touch `area`.
    pub fn visit(&self, area: &Aabb, visit: &mut impl FnMut(u32)) {
        self.visit_node(0, self.root, area, visit);
    }

    pub fn nearest_cell_with_room(&self, point: Vec3, radius: f32) -> Option<Vec3> {
        let roomy = self.cells.iter().filter(|cell| cell.clearance >= radius).map(|cell| cell.centre);
        roomy.min_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)))
    }

    fn visit_node(&self, node: u32, cube: Aabb, area: &Aabb, visit: &mut impl FnMut(u32)) {
        match self.nodes[node as usize] {
            Node::Blocked => {}
            Node::Open { cell } => visit(cell),
            Node::Branch { first_child } => {
                for (child, cube) in (first_child..).zip(octants(cube)).filter(|(_, cube)| cube.touches(area))
                {
                    self.visit_node(child, cube, area, visit);
                }
            }
        }
    }

    fn fill(&mut self, node: usize, cube: Aabb, geometry: &Geometry, candidates: &[usize]) {
        let aabb = Aabb { min: cube.min, max: cube.max.min(geometry.bounds.max) };
        if aabb.size().min_element() <= TOUCH {
            return;
        }
        // A surface that only lies along the cube's side does not block it.
        let interior = aabb.grown(-TOUCH);
        let enters = |index: &usize| geometry.triangles()[*index].touches(&interior);
        let inside: Vec<usize> = candidates.iter().copied().filter(enters).collect();
        let centre = aabb.centre();
        if inside.is_empty() && geometry.is_inside_solid(centre) {
            return;
        }
        if inside.is_empty() {
            self.nodes[node] = Node::Open { cell: self.cells.len() as u32 };
            let clearance = geometry.clearance(centre, MOST_CLEARANCE);
            self.cells.push(Cell { aabb, centre, clearance, region: u32::MAX });
        } else if cube.size().x > self.voxel * 1.5 {
            let first_child = self.nodes.len();
            self.nodes[node] = Node::Branch { first_child: first_child as u32 };
            self.nodes.extend([Node::Blocked; 8]);
            for (child, cube) in (first_child..).zip(octants(cube)) {
                self.fill(child, cube, geometry, &inside);
            }
        }
    }

    /// Joins cells that share part of a face.
    fn link(&mut self) {
        let mut links = Vec::new();
        for index in 0..self.cells.len() {
            let aabb = self.cells[index].aabb;
            self.visit(&aabb.grown(TOUCH), &mut |other| {
                let theirs = self.cells[other as usize].aabb;
                let overlap = aabb.max.min(theirs.max) - aabb.min.max(theirs.min);
                if overlap.cmpgt(Vec3::splat(TOUCH)).bitmask().count_ones() == 2 {
                    links.push(other);
                }
            });
            self.link_starts.push(links.len() as u32);
        }
        self.links = links;
    }

    fn label_regions(&mut self) {
        for seed in 0..self.cells.len() as u32 {
            let mut frontier = vec![seed];
            while let Some(cell) = frontier.pop() {
                if self.cells[cell as usize].region == u32::MAX {
                    self.cells[cell as usize].region = seed;
                    frontier.extend(self.neighbours(cell));
                }
            }
        }
    }
}

fn octants(cube: Aabb) -> [Aabb; 8] {
    let centre = cube.centre();
    std::array::from_fn(|index| {
        let upper = BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0);
        Aabb { min: Vec3::select(upper, centre, cube.min), max: Vec3::select(upper, cube.max, centre) }
    })
}
