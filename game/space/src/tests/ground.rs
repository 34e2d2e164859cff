use super::*;

pub fn floor() -> Vec<Triangle> {
    block(vec3(0.0, -1.0, 0.0), vec3(60.0, 2.0, 60.0))
}

fn yard(blocks: impl IntoIterator<Item = Vec<Triangle>>) -> Space {
    Space::over(Geometry::new([floor()].into_iter().chain(blocks).collect(), BOUNDS), 2.0, GROUND)
}

/// Between the first floors below two points.
fn walk(space: &Space, from: Vec3, to: Vec3, radius: f32) -> Result<Vec<Vec3>, NoPath> {
    let [from, to] =
        [from, to].map(|point| space.walkways(Traveller::walker(radius)).below(point).unwrap().point);
    search(space, from, to, Traveller::walker(radius))
}

const SOUTH: Vec3 = vec3(3.0, 25.0, 25.0);
const NORTH: Vec3 = vec3(-3.0, 25.0, -25.0);

#[test]
fn a_walker_climbs_a_gentle_slope_and_a_low_step_but_no_others() {
    let terrace = |height: f32| block(vec3(0.0, height / 2.0, -20.0), vec3(60.0, height, 20.0));
    let ramp = |run: f32| {
        let place = vec3(15.0, 4.0, run / 2.0 - 10.0);
        let place = Affine3A::from_scale_rotation_translation(vec3(10.0, 8.0, run), Quat::IDENTITY, place);
        solids::placed(solids::ramp(), place)
    };
    for (blocks, expected) in [
        (vec![terrace(0.7)], true),
        (vec![terrace(1.2)], false),
        (vec![terrace(8.0), ramp(11.0)], true),
        (vec![terrace(8.0), ramp(8.0)], false),
    ] {
        assert_eq!(walk(&yard(blocks), SOUTH, NORTH, 1.0).is_ok(), expected);
    }
}

#[test]
fn a_small_walker_takes_the_gap_and_the_low_arch_that_a_large_one_cannot() {
    let gap = [-1.0, 1.0].map(|side| block(vec3(side * 22.5, 5.0, 0.0), vec3(40.0, 10.0, 2.0)));
    let arch = block(vec3(0.0, 9.0, 0.0), vec3(70.0, 10.0, 2.0));
    for space in [yard(gap), yard([arch])] {
        assert!(walk(&space, SOUTH, NORTH, 1.0).is_ok());
        assert_eq!(walk(&space, SOUTH, NORTH, 2.75), Err(NoPath::Unreachable));
    }
}

#[test]
fn there_is_no_floor_inside_a_solid_and_there_are_two_at_a_bridge() {
    let space = yard([
        block(vec3(-15.0, 6.0, 0.0), Vec3::splat(14.0)),
        block(vec3(15.0, 9.0, 0.0), vec3(12.0, 1.0, 12.0)),
    ]);
    let floors = |x: f32| {
        let ways = space.walkways(Traveller::walker(1.0));
        let mut heights = Vec::from_iter(
            ways.floors(vec3(x, 0.0, 0.3)).map(|it| ((it.point.y - ways.ride) * 2.0).round() / 2.0),
        );
        heights.sort_by(f32::total_cmp);
        heights
    };
    assert_eq!((floors(-15.2), floors(15.2)), (vec![13.0], vec![0.0, 9.5]));
}

#[test]
fn every_path_over_cluttered_ground_can_be_walked_without_touching_a_wall() {
    let mut bent = 0;
    let mut stretch = 0.0;
    for seed in 0..6 {
        let mut random = Pcg32::seed_from_u64(seed);
        let space = yard((0..14).map(|index| {
            let shape = [solids::cuboid(), solids::cylinder(8), solids::ramp()][index % 3].clone();
            let size = point(&mut random, 3.0) + 7.0;
            let turn = Quat::from_rotation_y(random.random_range(0.0..6.0));
            let place = point(&mut random, 25.0).with_y(size.y / 2.0);
            solids::placed(shape, Affine3A::from_scale_rotation_translation(size, turn, place))
        }));
        let ways = space.walkways(Traveller::walker(1.0));
        for _ in 0..40 {
            let [Some(mut at), Some(end)] = [0; 2].map(|_| ways.below(point(&mut random, 28.0).with_y(2.0)))
            else {
                continue;
            };
            let found = search(&space, at.point, end.point, Traveller::walker(1.0));
            assert_eq!(found.is_ok(), at.island == end.island);
            let Ok(points) = found else { continue };
            if points.len() > 2 {
                bent += 1;
                stretch += length(&points) / at.point.distance(end.point);
            }
            for corner in points {
                for _ in 0..(at.point.distance(corner) / 0.2) as usize + 3 {
                    at = ways.stride(at, at.point.with_y(0.0).move_towards(corner.with_y(0.0), 0.2));
                    assert!(space.geometry.has_room(at.point, 0.8), "seed {seed} at {}", at.point);
                }
            }
            assert!(at.point.distance(end.point) < 0.3, "seed {seed}: {} is not {}", at.point, end.point);
        }
    }
    assert!(bent > 40 && stretch / (bent as f32) < 1.35, "{bent} bent paths, {stretch} in all");
}
