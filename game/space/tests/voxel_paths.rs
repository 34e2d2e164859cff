//! Paths on real voxel maps, checked against the voxels themselves and not against our triangles.

mod support;

use glam::{DVec3, IVec3, Vec3};
use rookery_space::Searcher;
use rookery_space::import::Voxels;
use support::{VoxelMap, request};

/// Touching a blocked voxel counts, so that no path slips between two that meet at an edge.
fn collides(voxels: &Voxels, from: Vec3, to: Vec3) -> bool {
    let start = from.as_dvec3();
    let line = (to - from).as_dvec3();
    let touches = |voxel: IVec3| {
        let mut enter = 0f64;
        let mut leave = 1f64;
        for axis in 0..3 {
            let [a, b] =
                [-1e-4, 1.0 + 1e-4].map(|side| (f64::from(voxel[axis]) + side - start[axis]) / line[axis]);
            enter = enter.max(a.min(b));
            leave = leave.min(a.max(b));
        }
        enter <= leave
    };
    let steps = line.length().ceil() as u32 + 1;
    let places = (0..=steps).map(|step| (start + line * f64::from(step) / f64::from(steps)).floor());
    let near = |place: DVec3| {
        (0..27).map(move |index| place.as_ivec3() + IVec3::new(index % 3, index / 3 % 3, index / 9) - 1)
    };
    places.flat_map(near).any(|voxel| voxels.is_blocked(voxel) && touches(voxel))
}

#[test]
fn the_first_thousand_scenarios_of_each_map_are_solved_clear_and_short() {
    for map in ["Simple", "Complex", "DA1", "BC1", "A1"].into_iter().filter_map(VoxelMap::load) {
        let mut searcher = Searcher::default();
        let mut ratios = 0.0;
        let mut blocked_lines = 0;
        for &(from, to, optimal) in &map.scenarios {
            let request = request(from, to);
            let points = searcher.find(&map.space, &request, |_| {}).points().unwrap();
            assert_eq!((points[0], points[points.len() - 1]), (request.from, request.to));
            assert!(points.iter().all(|point| map.space.geometry.bounds.contains(*point)));
            assert!(!points.windows(2).any(|leg| collides(&map.voxels, leg[0], leg[1])), "{from} to {to}");
            ratios += points.windows(2).map(|leg| leg[0].distance(leg[1])).sum::<f32>() / optimal;
            blocked_lines += usize::from(collides(&map.voxels, request.from, request.to));
        }
        assert!(ratios / 1000.0 <= 1.02 && blocked_lines > 500, "{ratios}, {blocked_lines}");
    }
}
