//! Seeded properties, each checked against plain arithmetic over every triangle.

mod ground;
mod imports;
mod people;
mod updates;

use crate::*;
use glam::{Affine3A, EulerRot, Quat, Vec3, vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

const BOUNDS: Aabb = Aabb { min: Vec3::splat(-30.0), max: Vec3::splat(30.0) };
const GROUND: Ground = Ground { slope: 40.0, step: 0.8 };

fn block(centre: Vec3, size: Vec3) -> Vec<Triangle> {
    solids::placed(solids::cuboid(), Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, centre))
}

fn point(random: &mut Pcg32, reach: f32) -> Vec3 {
    Vec3::from_array(std::array::from_fn(|_| random.random_range(-reach..reach)))
}

/// Tumbled blocks, cylinders, ramps and paper-thin walls.
fn clutter(random: &mut Pcg32) -> Space {
    let solid = |index: usize| {
        let shape = [solids::cuboid(), solids::cylinder(8), solids::ramp()][index % 3].clone();
        let size = if index.is_multiple_of(4) { vec3(25.0, 25.0, 0.02) } else { point(random, 5.0) + 7.0 };
        let turn = point(random, 3.0);
        let turn = Quat::from_euler(EulerRot::YXZ, turn.x, turn.y, turn.z);
        solids::placed(shape, Affine3A::from_scale_rotation_translation(size, turn, point(random, 25.0)))
    };
    Space::over(Geometry::new((0..30).map(solid).collect(), BOUNDS), 1.5, GROUND)
}

fn true_clearance(triangles: &[Triangle], point: Vec3) -> f32 {
    triangles.iter().map(|t| t.closest(point).distance(point)).fold(f32::MAX, f32::min)
}

fn find(space: &Space, from: Vec3, to: Vec3, radius: f32) -> Result<Vec<Vec3>, NoPath> {
    search(space, from, to, Traveller::flyer(radius))
}

fn search(space: &Space, from: Vec3, to: Vec3, traveller: Traveller) -> Result<Vec<Vec3>, NoPath> {
    Searcher::default().find(space, &PathRequest { from, to, traveller, limit: 1_000_000 }, |_| {}).points()
}

fn length(points: &[Vec3]) -> f32 {
    points.windows(2).map(|pair| pair[0].distance(pair[1])).sum()
}

#[test]
fn every_shape_faces_outwards() {
    for shape in [solids::cuboid(), solids::cylinder(12), solids::ramp()] {
        let geometry = Geometry::new(vec![shape], BOUNDS);
        assert!(geometry.is_inside_solid(vec3(0.1, -0.2, -0.2)));
        assert!(!geometry.is_inside_solid(vec3(0.0, 0.6, 0.0)));
    }
    assert!(!Geometry::new(vec![solids::ramp()], BOUNDS).is_inside_solid(vec3(0.0, 0.2, 0.2)));
}

#[test]
fn rays_and_clearance_agree_with_testing_every_triangle() {
    let mut random = Pcg32::seed_from_u64(1);
    let space = clutter(&mut random);
    let triangles = space.geometry.triangles_in(&BOUNDS.grown(100.0));
    for _ in 0..2000 {
        let origin = point(&mut random, 30.0);
        let direction = point(&mut random, 1.0).normalize();
        let hits = triangles.iter().filter_map(|triangle| triangle.ray(origin, direction));
        assert_eq!(space.geometry.ray(origin, direction, 200.0), hits.min_by(f32::total_cmp));
        assert!((space.geometry.clearance(origin, 200.0) - true_clearance(&triangles, origin)).abs() < 1e-4);
        assert!(space.geometry.lasting_clearance(origin, 200.0) <= true_clearance(&triangles, origin) + 1e-4);
    }
}

#[test]
fn packets_of_rays_hide_nearly_all_that_is_hidden_and_nothing_else() {
    let mut random = Pcg32::seed_from_u64(7);
    let geometry = clutter(&mut random).geometry;
    let corners = Vec::from_iter(geometry.fixed_triangles().iter().map(|triangle| triangle.0[0]));
    let mut hidden = 0;
    let mut marked = 0;
    for count in 0..120 {
        // Lines that graze an edge or run along an axis are the hard ones.
        let eye = if count % 4 == 0 { corners[count] } else { point(&mut random, 30.0) };
        let mut points = Vec::from_iter((0..count * 3).map(|_| point(&mut random, 30.0)));
        points.extend(corners.iter().skip(count).step_by(40).chain([&eye]));
        points.extend(Vec3::AXES.map(|axis| eye + axis * 20.0));
        for (point, is_marked) in points.iter().zip(geometry.surely_hidden(eye, &points)) {
            let is_hidden = !geometry.is_line_clear(eye, *point);
            assert!(is_hidden || !is_marked, "{point} is in sight of {eye}");
            hidden += u32::from(is_hidden && count % 4 != 0);
            marked += u32::from(is_marked && count % 4 != 0);
        }
    }
    assert!(hidden > 3000 && marked * 10 > hidden * 9, "{marked} of {hidden}");
}

#[test]
fn a_ball_at_any_speed_never_enters_or_crosses_a_wall() {
    let mut random = Pcg32::seed_from_u64(2);
    let space = clutter(&mut random);
    let triangles = space.geometry.triangles_in(&BOUNDS.grown(100.0));
    for speed in [2.0, 20.0, 300.0, 5000.0] {
        let mut position = space.nearest_room(&space.geometry, point(&mut random, 25.0), 1.0);
        for _ in 0..80 {
            let push = point(&mut random, 1.0).normalize() * speed;
            for _ in 0..30 {
                position = space.geometry.slide(position, push, 1.0, 1.0 / 60.0).position;
                assert!(true_clearance(&triangles, position) > 0.99, "{position} at {speed} m/s");
                assert!(BOUNDS.contains(position) && !space.geometry.is_inside_solid(position));
            }
        }
    }
}

#[test]
fn sliding_keeps_the_speed_along_a_wall_and_does_not_catch_on_seams() {
    let tiles = (-3..3).map(|x| block(vec3(x as f32 * 10.0 + 5.0, -1.0, 0.0), vec3(10.0, 2.0, 20.0)));
    let geometry = Geometry::new(tiles.collect(), BOUNDS);
    let mut position = vec3(-25.0, 1.5, 0.0);
    for _ in 0..120 {
        position = geometry.slide(position, vec3(20.0, -20.0, 0.0), 1.0, 1.0 / 60.0).position;
    }
    assert!(position.distance(vec3(15.0, 1.0, 0.0)) < 0.2, "{position}");
}

#[test]
fn every_segment_of_a_smoothed_path_clears_the_geometry() {
    let mut random = Pcg32::seed_from_u64(3);
    let space = clutter(&mut random);
    let triangles = space.geometry.triangles_in(&BOUNDS.grown(100.0));
    let mut bent = 0;
    for _ in 0..200 {
        let radius = random.random_range(0.3..2.0);
        let [from, to] =
            [0; 2].map(|_| space.nearest_room(&space.geometry, point(&mut random, 29.0), radius));
        let Ok(points) = find(&space, from, to, radius) else { continue };
        assert_eq!((points[0], points[points.len() - 1]), (from, to));
        bent += usize::from(points.len() > 2);
        for pair in points.windows(2) {
            let samples = (pair[0].distance(pair[1]) / 0.2) as usize + 1;
            for sample in (0..=samples).map(|step| pair[0].lerp(pair[1], step as f32 / samples as f32)) {
                assert!(true_clearance(&triangles, sample) >= radius - 1e-3);
            }
        }
    }
    assert!(bent > 100, "only {bent} paths had to go round something");
}

#[test]
fn each_way_of_having_no_path_has_its_own_answer() {
    let wall = block(Vec3::ZERO, vec3(0.01, 80.0, 80.0));
    let space = Space::over(
        Geometry::new(vec![wall, block(vec3(15.0, 0.0, 0.0), Vec3::splat(12.0))], BOUNDS),
        2.0,
        GROUND,
    );
    let open = vec3(15.0, 20.0, 0.0);
    let buried = vec3(15.0, 0.0, 0.0);
    assert_eq!(find(&space, buried, open, 1.0), Err(NoPath::StartBlocked));
    assert_eq!(find(&space, open, buried, 1.0), Err(NoPath::GoalBlocked));
    assert_eq!(find(&space, open, Vec3::splat(99.0), 1.0), Err(NoPath::OutOfBounds));
    assert_eq!(find(&space, open, vec3(-15.0, 0.0, 0.0), 1.0), Err(NoPath::Unreachable));
}

#[test]
fn a_small_flyer_takes_the_gap_that_a_large_one_cannot() {
    let halves = [-1.0, 1.0].map(|side| block(vec3(0.0, 0.0, side * 22.0), vec3(1.0, 80.0, 40.0)));
    let space = Space::over(Geometry::new(halves.into(), BOUNDS), 1.0, GROUND);
    let from = vec3(-15.0, 0.0, 15.0);
    let to = vec3(15.0, 0.0, 15.0);
    let length = length(&find(&space, from, to, 1.0).unwrap());
    assert!(length < 48.0, "{length}");
    assert_eq!(find(&space, from, to, 2.5), Err(NoPath::Unreachable));
}

#[test]
fn a_flood_agrees_with_a_search_whatever_it_was_asked_before() {
    let mut random = Pcg32::seed_from_u64(4);
    let space = clutter(&mut random);
    let traveller = Traveller::flyer(1.0);
    let mut place = || space.nearest_room(&space.geometry, point(&mut random, 29.0), 1.0);
    let from = place();
    let mut shared = Flood::new(&space, from, traveller, 1_000_000);
    for to in (0..12).map(|_| place()) {
        let flooded = shared.path_to(to).unwrap().length();
        assert_eq!(Flood::new(&space, from, traveller, 1_000_000).path_to(to).unwrap().length(), flooded);
        assert!((flooded / length(&find(&space, from, to, 1.0).unwrap()) - 1.0).abs() < 0.25);
    }
}

#[test]
fn shadows_never_change_a_line_of_sight() {
    let mut random = Pcg32::seed_from_u64(6);
    let geometry = clutter(&mut random).geometry;
    for eye in Vec::from_iter((0..50).map(|_| point(&mut random, 30.0))) {
        let mut sightlines = Sightlines::new(eye);
        for far in (0..500).map(|_| point(&mut random, 30.0)) {
            assert_eq!(sightlines.is_clear(&geometry, far), geometry.is_line_clear(eye, far));
        }
    }
}

#[test]
fn a_sheet_that_lies_between_two_cells_is_a_wall_and_its_opening_is_found() {
    let sheet = |axis: usize, [low, high]: [f32; 2]| {
        let corner =
            |u: f32, v: f32| Vec3::from_array(std::array::from_fn(|it| [2.0, u, v][(it + 3 - axis) % 3]));
        let [a, b, c, d] = [corner(low, -30.0), corner(high, -30.0), corner(high, 30.0), corner(low, 30.0)];
        [Triangle([a, b, c]), Triangle([a, c, d])]
    };
    for axis in 0..3 {
        let end = Vec3::AXES[axis] * 20.0;
        let space_of = |spans: &[[f32; 2]]| {
            let surfaces = spans.iter().flat_map(|span| sheet(axis, *span)).collect();
            Space::over(Geometry::with_surfaces(Vec::new(), surfaces, Vec::new(), BOUNDS), 2.0, GROUND)
        };
        assert_eq!(find(&space_of(&[[-30.0, 30.0]]), -end, end, 0.5), Err(NoPath::Unreachable));
        let slit = space_of(&[[-30.0, 12.0], [16.0, 30.0]]);
        let path = find(&slit, -end, end, 0.5).unwrap();
        assert!(path.windows(2).all(|leg| slit.geometry.is_flight_clear(leg[0], leg[1], 0.5)), "{path:?}");
    }
}
