//! `.3dmap` voxel maps: a line `voxel W H D`, and then one blocked `x y z` to a line.

use super::{GREY, MAX_TRIANGLES, Model, Part, Refusal, refuse};
use crate::Triangle;
use glam::{IVec3, Vec2, Vec3};
use std::collections::BTreeSet;

const MOST_VOXELS: i64 = 1 << 30;

pub struct Voxels {
    pub size: IVec3,
    bits: Vec<u64>,
}

impl Voxels {
    fn place(&self, at: IVec3) -> Option<(usize, u64)> {
        let index = || ((at.z * self.size.y + at.y) * self.size.x + at.x) as usize;
        (at.cmpge(IVec3::ZERO).all() && at.cmplt(self.size).all())
            .then(|| (index() / 64, 1 << (index() % 64)))
    }

    pub fn is_blocked(&self, at: IVec3) -> bool {
        self.place(at).is_some_and(|(word, bit)| self.bits[word] & bit != 0)
    }
}

fn triple(text: &str) -> Option<IVec3> {
    let numbers: Vec<i32> = text.split_whitespace().map(|word| word.parse().ok()).collect::<Option<_>>()?;
    Some(IVec3::from_array(numbers.try_into().ok()?))
}

pub(super) fn read(text: &str) -> Result<Model, Refusal> {
    let mut lines = (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty());
    let size = lines.next().and_then(|(_, line)| triple(line.trim().strip_prefix("voxel")?));
    let Some(size) = size.filter(|size| size.min_element() > 0) else {
        return refuse("its first line does not give its size", "start it with `voxel W H D`");
    };
    let count = size.as_dvec3().element_product();
    if count > MOST_VOXELS as f64 {
        return refuse(
            format!("it spans {count} voxels, and the limit is {MOST_VOXELS}"),
            "crop it, or use larger voxels",
        );
    }
    let mut voxels = Voxels { size, bits: vec![0; (count as usize).div_ceil(64)] };
    let mut blocked = Vec::new();
    for (number, line) in lines {
        let Some((at, (word, bit))) = triple(line).and_then(|at| Some((at, voxels.place(at)?))) else {
            return refuse(
                format!("line {number} is not a voxel within {size}"),
                "write three whole numbers, counted from 0",
            );
        };
        voxels.bits[word] |= bit;
        blocked.push(at);
    }
    let triangles = Vec::from_iter(
        (0..6).flat_map(|side| faces(&voxels, &blocked, side / 2, side % 2 == 1)).take(MAX_TRIANGLES + 1),
    );
    if triangles.len() > MAX_TRIANGLES {
        return refuse(
            format!("its surface needs over {MAX_TRIANGLES} triangles, which is the limit"),
            "crop it, or use larger voxels",
        );
    }
    let colours = vec![[GREY.to_array(); 3]; triangles.len()];
    let uvs = vec![[Vec2::ZERO; 3]; triangles.len()];
    Ok(Model {
        parts: vec![Part { triangles, colours, uvs, ..Part::default() }],
        voxels: Some(voxels.into()),
        ..Model::default()
    })
}

/// The open faces on one side, merged into rectangles.
fn faces(voxels: &Voxels, blocked: &[IVec3], axis: usize, is_upper: bool) -> Vec<Triangle> {
    let [out, across, up] = [0, 1, 2].map(|turn| IVec3::AXES[(axis + turn) % 3]);
    let is_open = |at: &&IVec3| !voxels.is_blocked(**at + if is_upper { out } else { -out });
    let mut open = BTreeSet::from_iter(
        blocked.iter().filter(is_open).map(|at| [out, up, across].map(|axis| at.dot(axis))),
    );
    let mut triangles = Vec::new();
    while let Some([depth, row, column]) = open.pop_first() {
        let width = 1 + (column + 1..).take_while(|next| open.remove(&[depth, row, *next])).count() as i32;
        let mut take_row = |row: &i32| {
            let cells = || (column..column + width).map(|column| [depth, *row, column]);
            cells().all(|cell| open.contains(&cell)) && cells().all(|cell| open.remove(&cell))
        };
        let height = 1 + (row + 1..).take_while(&mut take_row).count() as i32;
        let first = out * (depth + i32::from(is_upper)) + up * row + across * column;
        let [a, b, c, d]: [Vec3; 4] = [(0, 0), (width, 0), (width, height), (0, height)]
            .map(|(x, y)| (first + across * x + up * y).as_vec3());
        triangles
            .extend(if is_upper { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] }.map(Triangle));
    }
    triangles
}
