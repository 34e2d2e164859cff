//! A sparse voxel octree of the open air, and the graph between its cells.

use crate::frontier::label_regions;
use crate::{Aabb, CostArea, Geometry};
use glam::{BVec3, UVec3, Vec3};

/// Clearance beyond this is not measured; it is above any flyer's radius.
const MOST_CLEARANCE: f32 = 12.0;
const TOUCH: f32 = 1e-3;

#[derive(PartialEq)]
pub struct Octree {
    pub voxel: f32,
    root: Aabb,
    nodes: Vec<Node>,
    cells: Vec<Cell>,
    /// Cell `i` has the neighbours `links[link_starts[i]..link_starts[i + 1]]`.
    link_starts: Vec<u32>,
    links: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Node {
    Blocked,
    Open { cell: u32 },
    Branch { first_child: u32 },
}

/// A box of air that no triangle enters.
#[derive(Clone, Copy, Debug, PartialEq)]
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
        let empty = Self::empty(voxel, root);
        empty.updated(geometry, &[root])
    }

    fn empty(voxel: f32, root: Aabb) -> Self {
        Self {
            voxel,
            root,
            nodes: vec![Node::Blocked],
            cells: Vec::new(),
            link_starts: vec![0],
            links: Vec::new(),
        }
    }

    /// The same as a new octree of `geometry`, which differs from this one's only within `changed`.
    /// Cells elsewhere are copied and never tested again.
    pub fn updated(&self, geometry: &Geometry, changed: &[Aabb]) -> Self {
        let mut builder = Builder {
            old: self,
            new: Self::empty(self.voxel, self.root),
            geometry,
            changed,
            was: Vec::new(),
            now: vec![None; self.cells.len()],
        };
        builder.fill(0, self.root, Some(0));
        builder.link();
        let mut octree = builder.new;
        // Snapshots keep many versions, so none has room to spare.
        octree.nodes.shrink_to_fit();
        octree.cells.shrink_to_fit();
        octree.links.shrink_to_fit();
        octree.link_starts.shrink_to_fit();
        let regions = label_regions(octree.cells.len(), |cell| octree.neighbours(cell).iter().copied());
        for (cell, region) in octree.cells.iter_mut().zip(regions) {
            cell.region = region;
        }
        octree
    }

    pub(crate) fn bytes(&self) -> usize {
        let links = self.links.capacity() + self.link_starts.capacity();
        self.nodes.capacity() * size_of::<Node>()
            + self.cells.capacity() * size_of::<Cell>()
            + links * size_of::<u32>()
    }

    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    pub fn neighbours(&self, cell: u32) -> &[u32] {
        &self.links[self.link_starts[cell as usize] as usize..self.link_starts[cell as usize + 1] as usize]
    }

    /// The open cell that holds a point. One on a face is in the cell above that.
    #[inline]
    pub fn cell_holding(&self, point: Vec3) -> Option<&Cell> {
        self.root.contains(point).then_some(())?;
        // The bits of a voxel's place are the way down to it.
        let side = (self.root.size().x / self.voxel + 0.5) as u32;
        let voxel = ((point - self.root.min) / self.voxel).as_uvec3().min(UVec3::splat(side - 1));
        let mut depth_left = side.trailing_zeros();
        let mut node = 0;
        loop {
            match self.nodes[node as usize] {
                Node::Blocked => return None,
                Node::Open { cell } => return Some(&self.cells[cell as usize]),
                Node::Branch { first_child } => {
                    depth_left -= 1;
                    let upper = voxel >> depth_left & 1_u32;
                    node = first_child + upper.x + upper.y * 2 + upper.z * 4;
                }
            }
        }
    }

    /// Visits the open cells that touch `area`.
    pub fn visit(&self, area: &Aabb, visit: &mut impl FnMut(u32)) {
        self.visit_node(0, self.root, area, visit);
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

    /// The cells that share an open part of a face with this one.
    fn find_neighbours(&self, geometry: &Geometry, cell: usize) -> Vec<u32> {
        let aabb = self.cells[cell].aabb;
        let is_lined = geometry.has_surfaces()
            && self.cells[cell].clearance <= aabb.size().length()
            && geometry.enters(&aabb.grown(TOUCH));
        let mut found = Vec::new();
        self.visit(&aabb.grown(TOUCH), &mut |other| {
            let theirs = self.cells[other as usize].aabb;
            let shared = Aabb { min: aabb.min.max(theirs.min), max: aabb.max.min(theirs.max) };
            let is_wide = shared.size().cmpgt(Vec3::splat(TOUCH));
            let inset = Vec3::select(is_wide, Vec3::splat(TOUCH), Vec3::splat(-TOUCH));
            let is_walled = || geometry.enters(&Aabb { min: shared.min + inset, max: shared.max - inset });
            if is_wide.bitmask().count_ones() == 2 && !(is_lined && is_walled()) {
                found.push(other);
            }
        });
        found
    }
}

struct Builder<'a> {
    old: &'a Octree,
    new: Octree,
    geometry: &'a Geometry,
    changed: &'a [Aabb],
    /// For each new cell, the old one that it is a copy of, and the other way round.
    was: Vec<Option<u32>>,
    now: Vec<Option<u32>>,
}

impl Builder<'_> {
    /// `old_node` is the old octree's node for this cube, if it went this deep.
    fn fill(&mut self, node: usize, cube: Aabb, old_node: Option<u32>) {
        let old = old_node.map(|index| self.old.nodes[index as usize]);
        let old_children =
            if let Some(Node::Branch { first_child }) = old { Some(first_child) } else { None };
        match old.filter(|_| !self.changed.iter().any(|area| area.touches(&cube))) {
            Some(Node::Blocked) => {}
            Some(Node::Open { cell }) => self.open(node, self.old.cells[cell as usize].aabb, Some(cell)),
            Some(Node::Branch { .. }) => self.branch(node, cube, old_children),
            None => {
                let aabb = Aabb { min: cube.min, max: cube.max.min(self.geometry.bounds.max) };
                if aabb.size().min_element() <= TOUCH {
                    return;
                }
                // A surface that only lies along the cube's side does not block it.
                let is_entered = self.geometry.enters(&aabb.grown(-TOUCH));
                // Paths can keep close to a toll's box only where its sides have small cells.
                let is_split = |toll: &CostArea| {
                    toll.aabb.touches(&aabb.grown(-TOUCH))
                        && !(toll.aabb.contains(aabb.min) && toll.aabb.contains(aabb.max))
                };
                let is_bordered =
                    cube.size().x > self.new.voxel * 3.0 && self.geometry.tolls_on(false).any(is_split);
                // A sheet there cuts the links across it, so only small cells can find its openings.
                let is_near_a_surface = || is_entered || self.geometry.has_a_sheet_along(&aabb, TOUCH);
                if is_bordered || (cube.size().x > self.new.voxel * 1.5 && is_near_a_surface()) {
                    self.branch(node, cube, old_children);
                } else if !is_entered && !self.geometry.is_inside_solid(aabb.centre()) {
                    self.open(node, aabb, None);
                }
            }
        }
    }

    fn branch(&mut self, node: usize, cube: Aabb, old_children: Option<u32>) {
        let first_child = self.new.nodes.len();
        self.new.nodes[node] = Node::Branch { first_child: first_child as u32 };
        self.new.nodes.extend([Node::Blocked; 8]);
        for (index, cube) in octants(cube).into_iter().enumerate() {
            if node == 0 && self.old.cells.is_empty() {
                crate::progress::advance(index as f32 / 10.0);
            }
            self.fill(first_child + index, cube, old_children.map(|first| first + index as u32));
        }
    }

    fn open(&mut self, node: usize, aabb: Aabb, was: Option<u32>) {
        let cell = self.new.cells.len() as u32;
        let centre = aabb.centre();
        let still_holds =
            |clearance: &f32| self.changed.iter().all(|area| area.distance(centre) > *clearance);
        let known = was.map(|was| self.old.cells[was as usize].clearance).filter(still_holds);
        let clearance = known.unwrap_or_else(|| self.geometry.clearance(centre, MOST_CLEARANCE));
        self.new.nodes[node] = Node::Open { cell };
        self.new.cells.push(Cell { aabb, centre, clearance, region: 0 });
        self.was.push(was);
        if let Some(was) = was {
            self.now[was as usize] = Some(cell);
        }
    }

    /// A copied cell keeps those of its neighbours that were copied too, and gains the fresh ones.
    fn link(&mut self) {
        let fresh = (0..self.was.len()).filter(|cell| self.was[*cell].is_none());
        let mut gained = Vec::new();
        for cell in fresh {
            for other in self.new.find_neighbours(self.geometry, cell) {
                gained.push((cell as u32, other));
                gained.extend(self.was[other as usize].map(|_| (other, cell as u32)));
            }
        }
        gained.sort_unstable();
        let mut gained = gained.into_iter().peekable();
        for (cell, was) in self.was.iter().enumerate() {
            let start = self.new.links.len();
            let kept = was.map_or(&[][..], |was| self.old.neighbours(was));
            self.new.links.extend(kept.iter().filter_map(|other| self.now[*other as usize]));
            while let Some((_, other)) = gained.next_if(|(owner, _)| *owner == cell as u32) {
                self.new.links.push(other);
            }
            self.new.links[start..].sort_unstable();
            self.new.link_starts.push(self.new.links.len() as u32);
        }
    }
}

fn octants(cube: Aabb) -> [Aabb; 8] {
    std::array::from_fn(|index| octant(cube, BVec3::new(index & 1 != 0, index & 2 != 0, index & 4 != 0)))
}

fn octant(cube: Aabb, upper: BVec3) -> Aabb {
    let centre = cube.centre();
    Aabb { min: Vec3::select(upper, centre, cube.min), max: Vec3::select(upper, cube.max, centre) }
}
