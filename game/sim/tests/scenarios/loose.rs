//! Rigid bodies.

use glam::{Quat, vec3};
use rookery_content::tuning::{Look, Model};
use rookery_modes::scenario::*;
use rookery_sim::blow::Blow;
use rookery_sim::world::physics::{self, Role, Thing};
use rookery_space::Cuboid;

const HILLS: &str = "
version: 1
bounds: {min: [-60, -30, -60], max: [60, 60, 60]}
terrain: {cell: 2, layers: {rolling: {type: noise, height: 6, wavelength: 30}}}
starts: {only: {at: [40, 30, 40]}}
spawn_zones: {only: {at: [0, 30, -40]}}
";

fn drop_a_box(fight: &mut Fight, centre: Vec3, rotation: Quat, velocity: Vec3) -> Id {
    let player = fight.body(PLAYER);
    let blame = Blow { faction: rookery_sim::Faction::NOBODY, ..Blow::by(player, None, 0.0) };
    let thing = Thing {
        kind: "debris",
        look: Look { model: Model::Rubble, ..player.look },
        role: Role::Litter,
        block: None,
        shape: Cuboid { centre, rotation, half: vec3(1.5, 0.5, 1.0) },
        mass: 2.0,
        velocity,
        spin: Vec3::ZERO,
    };
    let (state, env) = fight.world.parts();
    physics::add(&mut state.physics(), env.scene, thing, blame)
}

fn shape_of(fight: &Fight, id: Id) -> Cuboid {
    fight.world.frame().body(id).unwrap().cuboid().unwrap()
}

#[test]
fn a_box_dropped_on_its_corner_tumbles_on_to_a_face_and_rests() {
    let mut fight = Fight::new(STREET, "", "");
    let id =
        drop_a_box(&mut fight, vec3(10.0, 8.0, 0.0), Quat::from_scaled_axis(vec3(0.6, 0.2, 0.5)), Vec3::ZERO);
    fight.until(6.0, |it| it.state(id) == "at rest");
    let shape = shape_of(&fight, id);
    assert!(
        (shape.rotation.inverse() * Vec3::Y).abs().max_element() > 0.999 && shape.aabb().min.y.abs() < 0.03
    );
    assert_eq!(shape_of(fight.run(5.0), id), shape);
}

#[test]
fn boxes_stack_and_stop_a_runner_and_fall_when_the_lowest_goes() {
    let mut fight = Fight::new(STREET, "", "");
    let ids =
        [0.6, 1.8, 3.0, 4.2].map(|y| drop_a_box(&mut fight, vec3(0.0, y, -6.0), Quat::IDENTITY, Vec3::ZERO));
    fight.run(3.0).press(thrust(0.0, 0.0, 1.0)).run(2.0);
    assert!((fight.body(ids[3]).position.y - 3.5).abs() < 0.05 && fight.body(PLAYER).position.z > -5.0);
    fight.world.apply(&WorldCommand::Move { id: ids[0], to: vec3(20.0, 3.0, 0.0), yaw: None });
    assert!((fight.run(3.0).body(ids[3]).position.y - 2.5).abs() < 0.05);
}

#[test]
fn no_speed_takes_a_box_through_a_thin_wall_or_out_of_the_level() {
    for speed in [30.0, 90.0, 300.0] {
        let mut fight = Fight::new(WALL, "", "");
        let id = drop_a_box(&mut fight, vec3(5.0, 0.0, -8.0), Quat::IDENTITY, Vec3::NEG_Z * speed);
        assert!(fight.run(0.5).body(id).position.z > -15.0, "{speed}");
        let end = fight.run(8.0).body(id).position;
        assert!(fight.world.geometry.bounds.contains(end));
    }
}

#[test]
fn a_box_rides_a_sliding_block_and_falls_when_an_edit_takes_that_away() {
    let lift = "level.geometry.lift={at: [10, 0.5, 0], size: [6, 1, 6], slides: {by: [0, 5, 0], wait: 3}}";
    let mut fight = Fight::new(STREET, "", lift);
    let id = drop_a_box(&mut fight, vec3(10.0, 2.0, 0.0), Quat::IDENTITY, Vec3::ZERO);
    assert!((fight.run(7.0).body(id).position.y - 6.5).abs() < 0.05);
    fight.reshape("level.geometry.lift=null");
    assert!(fight.run(3.0).body(id).position.y < 1.6);
}

#[test]
fn a_heap_on_a_triangle_mesh_plays_alike_from_any_snapshot_and_on_any_number_of_threads() {
    let heap = || {
        let mut fight = Fight::new(HILLS, "{kind: walker, count: 2}", TOUGH);
        for index in 0..40 {
            let spread = (Vec3::new(0.82, 0.0, 0.67) * index as f32).fract() - vec3(0.5, 0.0, 0.5);
            let at = spread * 6.0 + Vec3::Y * (8.0 + index as f32 * 1.2);
            drop_a_box(&mut fight, at, Quat::from_scaled_axis(spread), spread * 14.0);
        }
        fight
    };
    let mut plain = heap();
    let hashes = Vec::from_iter((0..ticks(9.0)).map(|_| plain.step().world.hash()));
    assert!(plain.world.geometry.rubble.cuboids().len() > 30);

    let mut copied = Fight { workers: Workers::new(3), ..heap() };
    let mut snapshots = Vec::new();
    for (tick, hash) in hashes.iter().enumerate() {
        if tick % 47 == 0 {
            snapshots.push(copied.world.clone());
        }
        assert_eq!(copied.step().world.hash(), *hash, "tick {tick}");
    }
    for snapshot in snapshots {
        copied.world = snapshot;
        for hash in hashes[copied.world.tick() as usize..].iter().take(120) {
            assert_eq!(copied.step().world.hash(), *hash);
        }
    }
}
