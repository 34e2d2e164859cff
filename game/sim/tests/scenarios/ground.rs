//! Walkers, mounts, and blocks that slide and break.

use glam::vec3;
use rookery_modes::scenario::*;

/// A yard with a wall across it, whose one gateway holds `gate`. The goal is on the far side.
fn yard(gate: &str, spawns: &str, edits: &str) -> Fight {
    let level = format!(
        "version: 1
bounds: {{min: [-40, 0, -40], max: [40, 12, 40]}}
geometry:
  floor: {{at: [0, -1, 0], size: [80, 2, 80]}}
  west: {{at: [-23, 6, 0], size: [34, 12, 2]}}
  east: {{at: [23, 6, 0], size: [34, 12, 2]}}
  gate: {{at: [0, 6, 0], size: [12, 12, 1], {gate}}}
starts: {{only: {{at: [0, 6, 35]}}}}
spawn_zones: {{only: {{at: [0, 4, -30]}}}}"
    );
    let errand = "points.goal={at: [20, 3, 25]}; trees.errand={type: keep, query: patrol};
        queries.errand={generator: {type: grid, around: goal, size: [8, 0, 8], spacing: 4}, claim_radius: 0}; trees.errand.query=errand;
        enemies.walker.tree=errand; enemies.flanker.tree=errand";
    Fight::new(&level, spawns, &format!("{errand}; {edits}"))
}

const PAIR: &str = "{kind: walker, at: [20, 3, -20]}, {kind: flanker, at: [25, 6, -20]}";

fn how_many_are_through(fight: &Fight) -> usize {
    fight.world.enemies().filter(|id| fight.body(*id).position.z > 15.0).count()
}

#[test]
fn a_broken_block_opens_a_way_on_foot_and_in_the_air() {
    let mut fight = yard("health: 30", PAIR, "");
    assert_eq!(how_many_are_through(fight.run(10.0)), 0);
    fight
        .press(Input { fire: true, ..Input::default() })
        .until(2.0, |fight| fight.world.frame().blocks.is_empty());
    fight.press(Input::default()).until(20.0, |fight| how_many_are_through(fight) == 2);
    assert_eq!((fight.metric("paths.updates"), fight.world.restarted(1).frame().blocks.len()), (1.0, 1));
}

#[test]
fn a_sliding_door_lets_both_through_and_updates_come_at_the_tuned_rate() {
    let door = "slides: {by: [12, 0, 0], seconds: 8, wait: 10}";
    yard(door, PAIR, "").until(30.0, |fight| how_many_are_through(fight) == 2);
    let updates = |edit: &str| yard(door, "", edit).run(18.0).metric("paths.updates");
    let counts = [
        "paths.update_interval=2",
        "paths.update_interval=0.5",
        "paths={update_interval: 0.5, update_budget: 1}",
    ]
    .map(updates);
    assert_eq!(counts, [4.0, 16.0, 5.0]);
}

#[test]
fn a_closing_door_pushes_a_ship_out_of_its_way() {
    let mut fight = yard("slides: {by: [0, 11, 0], seconds: 1, wait: 1}", "", "");
    fight.run(2.5).teleport_player(vec3(0.0, 5.0, 0.0));
    for _ in 0..ticks(3.0) {
        let ship = fight.step().body(PLAYER).position;
        assert!(fight.world.geometry.has_room(ship, 0.85), "{ship}");
    }
}

#[test]
fn walkers_that_meet_in_a_gateway_get_past_each_other() {
    let other_way = "points.back={at: [0, 3, -25]}; points.goal.at=[0, 3, 25]; queries.back={generator: {type: current, around: back}, claim_radius: 0};
        trees.back={type: keep, query: back}; enemies.other={extends: walker, tree: back}";
    let spawns = "encounter.spawns=[{kind: walker, at: [0, 3, -20]}, {kind: other, at: [0, 3, 20]}]";
    let mut fight = yard("slides: {by: [0, 30, 0], seconds: 0.1, wait: 0}", "", other_way);
    let open = stack(&fight.stack.bundle().level.text.replace("[0, 6, 0]", "[0, 60, 0]"), "");
    fight.world.apply(&WorldCommand::Reshape(open.level().clone()));
    fight.edit(spawns);
    let gaps =
        (0..ticks(10.0)).map(|_| fight.step().body(Id(1)).position.distance(fight.body(Id(2)).position));
    assert!(gaps.fold(f32::MAX, f32::min) > 2.5);
    assert!(fight.body(Id(1)).position.z > 15.0 && fight.body(Id(2)).position.z < -15.0);
}

#[test]
fn a_walker_takes_the_slope_and_the_steps_to_the_ledges_of_the_canyon() {
    for (from, ledge) in [
        ("[10, 3, 20]", vec3(40.0, 12.5, 30.0)),
        ("[-10, 3, -40]", vec3(-38.0, 4.9, -24.0)),
        ("[-22, 3, -39.5]", vec3(-38.0, 4.9, -25.0)),
    ] {
        let errand = format!(
            "points.goal={{at: {ledge}}}; queries.errand={{generator: {{type: current, around: goal}}}}; trees.errand={{type: keep, query: errand}}; enemies.walker.tree=errand"
        );
        Fight::new("canyon", &format!("{{kind: walker, at: {from}}}"), &errand)
            .until(30.0, |fight| fight.body(FIRST_ENEMY).position.distance(ledge) < 1.0);
    }
}

#[test]
fn a_turret_mounts_on_the_closest_wall_and_falls_when_that_breaks() {
    let mut fight = yard("health: 10", "{kind: turret, at: [3, 9, -4]}", TOUGH);
    assert!(fight.run(1.0).body(FIRST_ENEMY).position.distance(vec3(3.0, 9.0, -1.92)) < 0.01);
    fight.press(Input { fire: true, ..Input::default() }).step().press(Input::default());
    assert!((fight.run(2.0).body(FIRST_ENEMY).position.y - 1.5).abs() < 0.25);
}

#[test]
fn in_ten_minutes_of_every_kind_on_each_level_none_is_in_a_wall_or_stuck() {
    for level in FileKind::Level.shipped().into_iter().filter(is_for_ships) {
        let mut fight = Fight::new(&level.name, &every_kind(2), TOUGH).flown_by("evader");
        for _ in 0..6000 {
            let world = &fight.run(0.1).world;
            for body in world.state.bodies.values() {
                let is_on_a_link =
                    world.state.minds.get(body.id).is_some_and(|mind| mind.route.crossing.is_some());
                let is_clear = is_on_a_link || world.geometry.has_room(body.hull(), body.radius - 0.05);
                assert!(is_clear, "{} at {} on {}", body.kind, body.position, level.name);
            }
        }
        assert_eq!(fight.metric("stuck"), 0.0, "{}", level.name);
        assert!(
            fight.metric("speed.walker") > 1.5 && fight.metric("enemies.alive") >= 22.0,
            "{}",
            level.name
        );
    }
}
