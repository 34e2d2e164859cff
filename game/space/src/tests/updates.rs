use super::*;
use std::sync::Arc;

#[test]
fn an_updated_space_equals_a_new_one_and_keeps_the_tiles_that_are_far_away() {
    let mut random = Pcg32::seed_from_u64(5);
    let fixed = (0..8).map(|_| block(point(&mut random, 25.0).with_y(3.0), Vec3::splat(6.0)));
    let mut geometry = Geometry::new([ground::floor()].into_iter().chain(fixed).collect(), BOUNDS);
    let travel = vec3(5.0, 6.0, 0.0);
    *geometry.pieces = vec![
        Piece::new(0, block(vec3(-20.0, 3.0, -20.0), vec3(8.0, 6.0, 1.0)), travel),
        Piece::new(1, block(vec3(20.0, 3.0, 20.0), Vec3::splat(7.0)), Vec3::ZERO),
    ];
    let walker = Traveller { agility: people::PERSON.agility, ..Traveller::walker(1.0) };
    let mut space = Arc::new(Space::over(geometry.clone(), 2.0, GROUND));
    for step in 1..=5 {
        if step == 3 {
            geometry.pieces.pop();
        } else {
            geometry.pieces[0].offset = travel * random.random::<f32>();
        }
        let old = space.walkways(walker).navmesh;
        let updated = space.updated(geometry.clone());
        let new = Space::over(geometry.clone(), 2.0, GROUND);
        assert!(updated.octree == new.octree && updated.octree != space.octree, "step {step}");
        assert!(updated.walkways(walker).navmesh == new.walkways(walker).navmesh, "step {step}");
        assert!((1..=12).contains(&updated.walkways(walker).navmesh.tiles_unlike(old)), "of 25 and more");
        space = updated.into();
    }
}

#[test]
fn a_lasting_run_stops_where_a_piece_may_come() {
    let mut geometry = Geometry::new(Vec::new(), BOUNDS);
    geometry.pieces.push(Piece::new(7, block(vec3(10.0, 20.0, 0.0), Vec3::splat(2.0)), Vec3::Y * -20.0));
    assert_eq!(geometry.ray(Vec3::ZERO, Vec3::X, 25.0), None);
    assert!((geometry.lasting_run(Vec3::ZERO, Vec3::X, 25.0) - 9.0).abs() < 0.1);
    geometry.pieces[0].offset.y = -20.0;
    assert_eq!(geometry.ray_to_piece(Vec3::ZERO, Vec3::X, 25.0), Some((9.0, Some(7))));
}

#[test]
fn a_ray_meets_each_of_many_pieces_where_it_is_now() {
    let mut geometry = Geometry::new(Vec::new(), Aabb::around(Vec3::ZERO, 100.0));
    let post = |id: usize| Piece::new(id, block(Vec3::X * id as f32 * 3.0, Vec3::splat(2.0)), Vec3::Z * 9.0);
    geometry.pieces = Vec::from_iter((0..15).map(post)).into();
    let met = |geometry: &Geometry, id: usize| {
        geometry.ray_to_piece(vec3(id as f32 * 3.0, 0.2, -5.0), Vec3::Z, 50.0)
    };
    let before = geometry.clone();
    assert!((0..15).all(|id| met(&geometry, id) == Some((4.0, Some(id)))));
    geometry.pieces[14].offset.z = 9.0;
    geometry.pieces.retain(|piece| piece.id != 2);
    assert_eq!([2, 3, 14].map(|id| met(&geometry, id)), [None, Some((4.0, Some(3))), Some((13.0, Some(14)))]);
    assert_eq!(met(&before, 14), Some((4.0, Some(14))));
}

#[test]
fn a_keepsake_frees_its_version_and_can_make_it_again() {
    let mut geometry = Geometry::new(Vec::new(), Aabb::around(Vec3::ZERO, 16.0));
    geometry.pieces.push(Piece::new(0, block(Vec3::ZERO, Vec3::splat(4.0)), Vec3::X * 8.0));
    let first = Arc::new(Space::over(geometry.clone(), 2.0, GROUND));
    geometry.pieces[0].offset.x = 8.0;
    let later = Arc::new(first.updated(geometry.clone()));
    let keepsake = Keepsake::of(&later);
    assert!(Arc::ptr_eq(&keepsake.revive(), &later));
    assert!(Arc::into_inner(later).is_some());
    assert!(keepsake.revive().octree == Octree::new(&geometry, 2.0));
}
