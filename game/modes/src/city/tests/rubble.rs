use super::traffic::crossroads;
use crate::scenario::*;
use glam::vec3;
use rookery_sim::blow::Blow;
use rookery_sim::world::scenery;
use std::collections::BTreeMap;

/// Breaks a block with a blow from this point.
fn bring_down(fight: &mut Fight, name: &str, origin: Vec3) {
    let blow =
        Blow { origin, faction: rookery_sim::Faction::NOBODY, ..Blow::by(fight.body(PLAYER), None, 1e6) };
    let block = fight.world.level.geometry.get_index_of(name).unwrap();
    let (state, env) = fight.world.parts();
    assert!(scenery::damage(&mut state.physics(), env, block, &blow));
}

/// The longest that a wandering car stays within a metre of one place, on the road or off it.
fn longest_wait(fight: &mut Fight, seconds: u32) -> (u32, String) {
    let mut stands = BTreeMap::new();
    let mut longest = (0, String::new());
    for second in 0..seconds {
        let fight = &*fight.run(1.0);
        for car in fight.all("car") {
            let (at, since) = stands.entry(car.id).or_insert((car.position, second));
            if at.distance(car.position) > 1.0 || fight.world.state_of(car) != "wandering" {
                (*at, *since) = (car.position, second);
            } else if second - *since > longest.0 {
                longest =
                    (second - *since, format!("#{} at {at:.0}: {:?}", car.id, fight.world.doings(car.id)));
            }
        }
    }
    longest
}

const DEAF: &str =
    "enemies.car.perception={sight: {range: 0}, hearing: {range: 0}}; physics.debris.pieces=24";

#[test]
fn a_building_falls_in_pieces_that_hurt_and_then_stop_walkers_paths_and_shots() {
    let crowd = "trees.parked={type: wait}; enemies.citizen.tree=parked; encounter.spawns=[{kind: citizen, count: 40, at: [60, 1, 44]}]";
    let mut fight = crossroads(&format!(
        "level.geometry.tower={{at: [60, 15, 56], size: [16, 30, 16], health: 200}}; {crowd}"
    ));
    fight.run(1.0);
    bring_down(&mut fight, "tower", vec3(60.0, 10.0, 90.0));
    assert!(
        fight.all("debris").len() == 10 && fight.all("debris").iter().any(|piece| piece.position.y > 20.0)
    );
    fight.run(12.0);
    assert!(fight.all("citizen").len() < 40);
    assert!(fight.all("citizen").iter().all(|it| !fight.world.geometry.is_inside_solid(it.position)));
    let walkways = fight.world.space.walkways(rookery_space::Traveller::walker(0.5));
    for piece in fight.all("debris") {
        assert_eq!(fight.state(piece.id), "at rest");
        assert!(!fight.world.geometry.is_line_clear(piece.position + Vec3::Y * 40.0, piece.position));
        let under = piece.position.with_y(0.6);
        let is_walked_on = walkways
            .footing(under)
            .is_some_and(|it| it.point.with_y(0.0).distance(under.with_y(0.0)) < 0.1 && it.point.y < 1.0);
        assert!(!is_walked_on || !fight.world.geometry.is_inside_solid(under));
    }
}

#[test]
fn rubble_across_a_road_is_not_driven_through_and_no_calm_car_waits_half_a_minute_for_it() {
    for (seed, x) in [(1, 36), (2, 0), (3, 20), (4, 52)] {
        let tower = format!("level.geometry.tower={{at: [{x}, 20, 0], size: [14, 14, 18], health: 200}}");
        let mut fight = crossroads(&format!("{tower}; {DEAF}; city.population.car=14"));
        fight.reseed(seed, "idle").run(3.0);
        bring_down(&mut fight, "tower", vec3(x as f32, 50.0, 0.0));
        fight.run(8.0);
        let (wait, who) = longest_wait(&mut fight, 100);
        assert!(wait < 30 && fight.metric("traffic.longest_wait_s") < 30.0, "seed {seed}: {wait} s, {who}");
        assert!(fight.all("car").iter().all(|car| !fight.world.geometry.is_inside_solid(car.position)));
    }
}

#[test]
fn no_calm_car_waits_half_a_minute_in_the_contest() {
    let mut fight = Fight::on(stack("city", "")).flown_by("idle");
    let (wait, who) = longest_wait(&mut fight, 150);
    assert!(wait < 30, "{wait} s, {who}");
}

#[test]
fn a_car_stops_for_a_person_in_good_time_and_knocks_down_one_who_steps_out() {
    let person = "trees.parked={type: wait}; enemies.citizen={tree: parked, health: 100}";
    let hits = [30.0, 3.0].map(|gap| {
        let spawns = "encounter.spawns=[{kind: car, at: [-56, 1, 2]}, {kind: citizen, at: [40, 1, 40]}]";
        let mut fight = crossroads(&format!("{person}; {spawns}"));
        fight.until(6.0, |it| it.body(FIRST_ENEMY).velocity.length() > 10.5);
        let car = fight.body(FIRST_ENEMY);
        let to = car.position + car.facing * gap;
        fight.world.apply(&WorldCommand::Move { id: Id(2), to, yaw: None });
        let person = fight.run(4.0).body(Id(2));
        assert_eq!([person.health < 100.0, person.position.distance(to) > 4.0], [gap < 10.0; 2]);
        fight.metric("traffic.people_hit")
    });
    assert_eq!(hits, [0.0, 1.0]);
}
