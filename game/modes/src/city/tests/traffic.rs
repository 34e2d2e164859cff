use crate::scenario::*;
use glam::vec3;

const CALM: &str =
    "city.invader.enabled=false; city.facilities=null; city.population.citizen=0; encounter.spawns=[]";

fn city(edits: &str) -> Fight {
    Fight::on(stack("city", &format!("{CALM}; {edits}")))
}

/// One crossing at the origin, with a dead end 56 m out each way.
pub fn crossroads(edits: &str) -> Fight {
    let arms = [(0, 1, 180), (0, -1, 0), (1, 0, 270), (-1, 0, 90)].map(|(x, z, yaw)| {
        let [near, far] = [32, 64].map(|out| format!("[{}, 0, {}]", x * out, z * out));
        format!("arm_{yaw}: {{at: {near}, yaw: {yaw}, length: 3}}, end_{yaw}: {{shape: dead_end, at: {far}, yaw: {yaw}}}")
    });
    let place = format!(
        "level.roads=null; level.placed=null; level.geometry=null; city.sites=null; city.population.car=0;
        level.geometry={{ground: {{at: [0, -1, 0], size: [448, 2, 448]}}}};
        level.roads={{middle: {{shape: crossing, at: [0, 0, 0]}}, {}}}",
        arms.join(", ")
    );
    city(&format!("{place}; {edits}"))
}

fn in_mid_crossing(fight: &Fight) -> Option<Id> {
    fight.all("car").iter().find(|car| car.position.with_y(0.0).length() < 2.5).map(|car| car.id)
}

#[test]
fn two_hundred_cars_drive_for_half_an_hour_with_no_collision_and_no_gridlock() {
    let mut fight = city("");
    let mut crossings = 0.0;
    for minute in 0..30 {
        let so_far = fight.run(60.0).metric("traffic.crossings");
        assert!(so_far - std::mem::replace(&mut crossings, so_far) > 800.0, "minute {minute}");
    }
    assert_eq!(
        ["cars", "off_road", "collisions"].map(|it| fight.metric(&format!("traffic.{it}"))),
        [200.0, 0.0, 0.0]
    );
    assert_eq!(fight.metric("junction.timeouts"), 0.0);
    assert!(fight.metric("traffic.longest_wait_s") < 20.0);
}

#[test]
fn a_car_that_is_destroyed_or_stalls_in_a_junction_loses_its_turn_and_the_others_get_round_it() {
    for (seed, is_destroyed) in (1..=6).flat_map(|seed| [(seed, true), (seed, false)]) {
        let mut fight = crossroads("city.population.car=12");
        fight.reseed(seed, "idle").run(5.0).until(60.0, |it| in_mid_crossing(it).is_some());
        let id = in_mid_crossing(&fight).unwrap();
        fight.world.apply(&WorldCommand::Freeze { id, is_frozen: true });
        if is_destroyed {
            fight.world.state.bodies.get_mut(id).unwrap().health = 0.0;
        }
        fight.until(10.0, |it| it.metric("junction.timeouts") == 1.0);
        let before = fight.metric("traffic.crossings");
        fight.until(10.0, |it| it.metric("traffic.crossings") > before);
        fight.run(120.0);
        let case = format!(
            "seed {seed}, destroyed {is_destroyed}: {:?}",
            ["crossings", "longest_wait_s", "collisions"].map(|it| fight.metric(&format!("traffic.{it}")))
        );
        assert!(fight.metric("traffic.crossings") > before + 20.0, "{case}");
        assert!(
            fight.metric("traffic.longest_wait_s") < 30.0 && fight.metric("traffic.collisions") == 0.0,
            "{case}"
        );
        let blocker = if is_destroyed { fight.all("wreck")[0] } else { fight.body(id) };
        assert!(blocker.position.with_y(0.0).length() < 4.0, "it should still be in the way");
    }
}

#[test]
fn cars_enter_a_junction_in_the_order_that_they_asked_and_the_inspector_says_who_waits_for_whom() {
    let mut fight = crossroads("city.population.car=20");
    let mut queue = Vec::<(Id, u64)>::new();
    let mut told = String::new();
    for _ in 0..ticks(60.0) {
        let world = &fight.step().world;
        let has = |id: Id, words: &str| world.doings(id).iter().any(|fact| fact.ends_with(words));
        let is_new = |id: &Id| has(*id, "it is in the queue") && queue.iter().all(|(other, _)| other != id);
        queue.extend(Vec::from_iter(world.enemies().filter(is_new).map(|id| (id, world.tick()))));
        let latest =
            queue.extract_if(.., |(id, _)| has(*id, "it has its turn")).map(|(_, asked)| asked).max();
        assert!(queue.iter().all(|(_, asked)| Some(*asked) >= latest), "someone jumped the queue");
        if let Some((third, _)) = queue.get(2) {
            told = world.inspect(*third).unwrap().facts.join("\n");
        }
    }
    assert!(
        told.contains("junction middle") && told.contains("to clear its way") && told.contains("came first"),
        "{told}"
    );
}

#[test]
fn no_car_enters_a_junction_without_room_to_leave_it() {
    // The first car parks in the west arm, and all the others pile up behind it.
    let parked = "trees.parked={type: wait, seconds: 300}; enemies.van={extends: car, tree: parked}";
    let mut fight = crossroads(&format!(
        "{parked}; encounter.spawns=[{{kind: van, at: [-22, 1, -2]}}]; city.population.car=8; city.traffic.gives_up=600"
    ));
    fight.run(200.0);
    let inside =
        |car: &&&Body| car.position.with_y(0.0).abs().max_element() < 6.0 && car.velocity == Vec3::ZERO;
    assert_eq!(
        (fight.all("car").iter().filter(inside).count(), fight.metric("traffic.collisions")),
        (0, 0.0)
    );
}

#[test]
fn traffic_uses_a_new_road_at_once_and_lint_finds_its_loose_end() {
    let mut fight = crossroads("city.population.car=14");
    assert!(fight.run(10.0).world.lint().iter().all(|it| it.lint != "loose_end"));
    fight.reshape("level.roads.end_270=null; level.roads.more={at: [88, 0, 0], yaw: 90, length: 4}");
    fight.until(20.0, |it| it.all("car").iter().any(|car| car.position.x > 100.0));
    let loose = Vec::from_iter(fight.run(40.0).world.lint().into_iter().filter(|it| it.lint == "loose_end"));
    assert!(loose.len() == 1 && loose[0].position.distance(vec3(120.0, 0.0, 0.0)) < 0.01, "{loose:?}");
    assert_eq!(["traffic.collisions", "traffic.off_road"].map(|it| fight.metric(it)), [0.0; 2]);
}

#[test]
fn a_car_that_hears_trouble_panics_and_then_takes_the_shortest_road_to_a_bunker() {
    let mut fight = city("city.population.car=0; encounter.spawns=[{kind: car, at: [-64, 1, 34]}]");
    assert_eq!(fight.run(2.0).state(FIRST_ENEMY), "wandering");
    let calm = fight.body(FIRST_ENEMY).velocity.length();
    fight.world.apply(&WorldCommand::Noise { at: vec3(-90.0, 2.0, 32.0), loudness: 2.0 });
    assert_eq!(fight.run(0.2).state(FIRST_ENEMY), "panicking");
    fight.until(5.0, |it| it.body(FIRST_ENEMY).velocity.length() > calm * 1.3);
    fight.until(8.0, |it| it.state(FIRST_ENEMY) == "evacuating");
    let told = fight
        .step()
        .world
        .doings(FIRST_ENEMY)
        .into_iter()
        .find(|it| it.ends_with("from a bunker by road"))
        .unwrap();
    let distance = told.split(' ').next().unwrap().parse::<f32>().unwrap();
    let mut driven = 0.0;
    while fight.step().world.is_alive(FIRST_ENEMY) && driven < 1000.0 {
        driven += fight.body(FIRST_ENEMY).velocity.length() * rookery_sim::DT;
    }
    assert!(
        (driven - distance).abs() < 15.0 && fight.metric("traffic.sheltered") == 1.0,
        "{driven} of {distance}"
    );
}

#[test]
fn an_evacuating_car_leaves_a_blocked_road_and_gets_there_over_the_navmesh() {
    let cars = [-4, 0, 4, 8].map(|z| format!("{{kind: van, at: [30, 1, {z}]}}")).join(", ");
    let mut fight = crossroads(&format!(
        "city.sites.safe={{does: bunker, at: [76, 0, 0]}}; enemies.car.blackboard.alarmed=1; enemies.van={{extends: car}};
        encounter.spawns=[{{kind: car, at: [-30, 1, 2]}}, {cars}]"
    ));
    for (id, z) in (2..).map(Id).zip([-1.0, 2.0, 5.0, 8.0]) {
        fight.world.apply(&WorldCommand::Move { id, to: vec3(30.0, 1.8, z), yaw: Some(90.0) });
        fight.world.apply(&WorldCommand::Freeze { id, is_frozen: true });
    }
    fight.until(20.0, |it| !it.world.state.traffic.is_on_the_road(FIRST_ENEMY));
    assert!(fight.body(FIRST_ENEMY).position.x < 30.0);
    fight.until(40.0, |it| it.metric("traffic.sheltered") == 1.0);
}

#[test]
fn cars_that_ignore_the_rules_do_crash_so_the_count_is_no_blind_zero() {
    let mut fight =
        crossroads("trees.mad={type: drive, manner: panic}; enemies.car.tree=mad; city.population.car=24");
    assert!(fight.run(60.0).metric("traffic.collisions") > 0.0);
}

#[test]
fn a_car_that_is_put_on_the_grass_finds_the_road_again() {
    let mut fight = crossroads("encounter.spawns=[{kind: car, at: [40, 2, 40]}]");
    assert_eq!(fight.step().metric("traffic.off_road"), 1.0);
    fight.until(60.0, |it| it.metric("traffic.crossings") > 0.0);
}
