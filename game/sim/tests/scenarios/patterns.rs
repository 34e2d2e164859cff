use glam::vec3;
use rookery_modes::scenario::*;
use rookery_sim::math::degrees_between;

/// The ship fires one pattern straight ahead, at 20 m/s for 100 m.
fn fired(level: &str, spawns: &str, patterns: &str) -> Fight {
    let gun = "player.weapons.cannon={pattern: it, speed: 20, range: 100, spread: 0, assist: 0, interval: 5, bloom: null}";
    let dummy =
        "enemies.dummy={tree: patrol, frame: obelisk, health: 1000}; player.lock={cone: 120, time: 0}";
    let mut fight = Fight::new(
        level,
        "",
        &format!("patterns={{{patterns}}}; {gun}; {dummy}; encounter.spawns=[{spawns}]"),
    );
    fight.run(0.1).press(Input { fire: true, ..Input::default() }).step().press(Input::default());
    fight
}

fn angles(fight: &Fight) -> Vec<i32> {
    let velocities = fight.world.state.projectiles.velocities.iter();
    velocities.map(|velocity| degrees_between(*velocity, Vec3::NEG_Z).round() as i32).collect()
}

#[test]
fn each_shape_lays_its_shots_out() {
    for (pattern, expected) in [
        ("ring, count: 4, angle: 30", &[30, 30, 30, 30][..]),
        ("spiral, count: 4, angle: 30", &[0, 10, 20, 30]),
        ("fan, count: 5, angle: 30", &[30, 15, 0, 15, 30]),
        ("cone, count: 3, angle: 30", &[12, 21, 27]),
        ("sphere, count: 3", &[48, 90, 132]),
        ("wall, count: 3, rows: 2, gap: 1", &[0; 4]),
        ("helix, count: 4", &[0; 4]),
    ] {
        assert_eq!(angles(&fired("range", "", &format!("it: {{shape: {pattern}}}"))), expected, "{pattern}");
    }
    let places = |pattern: &str| {
        let fight = fired("range", "", &format!("it: {{shape: {pattern}, spacing: 4}}"));
        Vec::from_iter(
            fight
                .world
                .state
                .projectiles
                .positions
                .iter()
                .map(|at| (*at - Vec3::Y * 30.0).round().as_ivec3().to_array()),
        )
    };
    assert_eq!(places("wall, count: 2, rows: 2"), [[-2, -2, 0], [2, -2, 0], [-2, 2, 0], [2, 2, 0]]);
    assert_eq!(places("helix, count: 4, turns: 1"), [[4, 0, 0], [0, 4, -2], [-4, 0, -4], [0, -4, -6]]);
}

#[test]
fn patterns_repeat_turn_nest_and_split_on_time() {
    let patterns = "it: {shape: fan, count: 2, repeat: 2, interval: 0.5, turn: 90, each: three, with: late},
        three: {shape: ring, count: 3, angle: 1}, late: {shape: single, delay: 1, split: three, split_after: 0.5}";
    let mut fight = fired("range", "", patterns);
    assert_eq!(
        [0.25, 0.5, 0.5, 0.5].map(|seconds| fight.run(seconds).metric("projectiles.alive")),
        [6.0, 12.0, 13.0, 15.0]
    );
    let steep = fight.world.state.projectiles.velocities.iter().filter(|velocity| velocity.y.abs() > 3.0);
    assert_eq!(steep.count(), 6);
}

#[test]
fn acceleration_and_gravity_follow_the_textbook_and_the_ground_stops_the_shot() {
    let after_a_second = |keys: &str| {
        fired("range", "", &format!("it: {{shape: single, {keys}}}"))
            .run(1.0 - rookery_sim::DT)
            .world
            .state
            .projectiles
            .positions[0]
    };
    assert!(after_a_second("acceleration: 10").distance(vec3(0.0, 30.0, -25.0)) < 0.1);
    assert!(after_a_second("gravity: 10").distance(vec3(0.0, 25.0, -20.0)) < 0.01);
    let lands_after = fired("range", "", "it: {shape: single, gravity: 15}")
        .until(5.0, |fight| fight.metric("projectiles.alive") == 0.0);
    assert!((lands_after - 2.0).abs() < 0.04, "{lands_after}");
}

#[test]
fn a_homing_shot_turns_on_to_a_target_that_a_straight_one_misses() {
    let hits = |homing: u32| {
        fired(
            "range",
            "{kind: dummy, at: [20, 40, -30]}",
            &format!("it: {{shape: single, homing: {homing}}}"),
        )
        .run(4.0)
        .metric("player.hits")
    };
    assert_eq!((hits(0), hits(5), hits(90)), (0.0, 0.0, 1.0));
}

#[test]
fn a_blast_fades_with_distance_and_stops_at_a_wall() {
    let spawns = "{kind: dummy, at: [3, 0, -13.5]}, {kind: dummy, at: [-8, 0, -13.5]}, {kind: dummy, at: [0, 0, -18]}, {kind: dummy, at: [0, 12, -13]}";
    let mut fight = fired(WALL, spawns, "it: {shape: single, splash: 8}");
    let lost = [1, 2, 3, 4].map(|id| (1000.0 - fight.run(0.5).run(0.5).body(Id(id)).health).round());
    assert_eq!(lost, [9.0, 6.0, 0.0, 0.0]);
}

#[test]
fn no_shot_of_any_flight_leaves_a_closed_room() {
    for keys in ["speed: 10", "gravity: 60", "acceleration: 400", "acceleration: -8, gravity: 3"] {
        let mut fight = fired("foundry", "", &format!("it: {{shape: sphere, count: 400, {keys}}}"));
        for _ in 0..ticks(5.0) {
            let world = &fight.step().world;
            assert!(
                world.state.projectiles.positions.iter().all(|at| world.geometry.bounds.contains(*at)),
                "{keys}"
            );
        }
    }
}

#[test]
fn in_a_crowd_of_shots_exactly_those_in_line_with_a_body_hit() {
    let spawns = Vec::from_iter((0..40).map(|index| {
        format!("{{kind: dummy, at: [{}, {}, -{}]}}", index % 8 * 5 - 17, index / 8 * 5 + 20, 20 + index)
    }));
    let mut crowd = fired("range", &spawns.join(","), "it: {shape: wall, count: 80, rows: 60, spacing: 0.5}");
    let starts = crowd.world.state.projectiles.positions.clone();
    let is_in_line = |start: &&Vec3| {
        crowd.world.enemies().any(|id| (crowd.body(id).position - **start).with_z(0.0).length() <= 1.35)
    };
    let expected = starts.iter().filter(is_in_line).count();
    assert!(expected > 500);
    assert_eq!(crowd.run(4.0).metric("player.hits"), expected as f64);
}
