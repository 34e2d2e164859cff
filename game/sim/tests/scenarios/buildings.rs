//! People in buildings: doors, stairs, storeys, links and moving floors.

use glam::vec3;
use rookery_modes::scenario::*;
use rookery_sim::DoorOrder;

/// Round the player, with a door to the north.
const HUT: &str =
    "level.rooms.hut={at: [0, 0, 0], size: [8, 3, 8]}; level.doors.front={at: [2, 0, -4], width: 0.8}";
const UPSTAIRS: &str =
    "level.rooms.loft={at: [0, 3, 0], size: [8, 3, 8]}; level.stairs.up={at: [-3.2, 0, 2.4]}";

fn gap(fight: &Fight) -> f32 {
    fight.body(FIRST_ENEMY).position.distance(fight.body(PLAYER).position)
}

/// One walker, which has heard the player.
fn hunt(kind: &str, from: Vec3, edits: &str) -> Fight {
    let mut fight = Fight::new(LOT, &format!("{{kind: {kind}, at: {from}}}"), edits);
    fight.make_a_noise();
    fight
}

fn order(fight: &mut Fight, order: DoorOrder) {
    fight.world.apply(&WorldCommand::Door { name: "front".into(), order });
}

fn is_open(fight: &Fight) -> bool {
    fight.world.frame().blocks[0].hinge.is_some()
}

#[test]
fn a_capsule_stands_on_the_floor_of_its_own_storey_and_a_ball_rides_over_it() {
    for (kind, y, expected) in
        [("person", 1.0, 0.9), ("person", 2.5, 0.9), ("person", 3.2, 3.9), ("ball", 1.0, 1.3)]
    {
        let mut fight = Fight::new(
            LOT,
            &format!("{{kind: {kind}, at: [2, {y}, 2]}}"),
            &format!("{HUT}; {UPSTAIRS}; enemies.ball.tree=stand"),
        );
        let found = fight.run(1.0).body(FIRST_ENEMY).position;
        assert!(found.distance(vec3(2.0, expected, 2.0)) < 0.07, "a {kind} put at {y} is at {found}");
    }
}

#[test]
fn a_walker_opens_a_narrow_door_and_takes_the_stairs_to_the_players_storey() {
    for kind in ["person", "ball"] {
        let mut fight =
            hunt(kind, vec3(-8.0, 1.0, 9.0), &format!("{HUT}; {UPSTAIRS}; level.starts.only.at=[2, 3.9, 2]"));
        fight.until(20.0, |it| gap(it) < 1.6);
        assert_eq!([fight.metric("links.used"), fight.metric("warnings")], [1.0, 0.0], "{kind}");
        assert!(!is_open(fight.run(4.5)), "it shuts by itself");
        let mut below = hunt(kind, vec3(-8.0, 1.0, 9.0), &format!("{HUT}; {UPSTAIRS}"));
        below.until(20.0, |it| gap(it) < 1.6 && it.body(FIRST_ENEMY).position.y < 1.5);
    }
}

#[test]
fn a_locked_door_keeps_a_walker_as_near_as_it_can_get_until_it_is_unlocked() {
    let mut fight = hunt("person", vec3(9.0, 1.0, 9.0), &format!("{HUT}; level.doors.front.locked=true"));
    assert!((4.3..4.9).contains(&gap(fight.run(8.0))), "{}", gap(&fight));
    let said = fight.world.doings(FIRST_ENEMY).concat();
    assert!(said.contains("(unreachable), so it goes as near as it can"), "{said}");
    order(&mut fight, DoorOrder::Unlock);
    fight.until(12.0, |it| gap(it) < 1.6);
}

#[test]
fn a_goal_in_a_block_brings_a_walker_to_its_side() {
    let mut fight = Fight::new(
        LOT,
        "{kind: ball, at: [-15, 1, -20]}",
        "level.geometry.block={at: [4, 3, -20], size: [8, 6, 8]}; enemies.ball.perception.sight.range=0",
    );
    fight.world.apply(&WorldCommand::Noise { at: vec3(3.0, 1.0, -20.0), loudness: 1.0 });
    assert!(fight.run(8.0).body(FIRST_ENEMY).position.x > -1.6);
    assert!(
        fight.world.doings(FIRST_ENEMY).concat().contains("(goal blocked)") && fight.metric("warnings") > 0.0
    );
}

#[test]
fn a_shut_door_stops_sight_and_shots_and_does_not_shut_on_a_body() {
    let mut fight = Fight::new(
        LOT,
        "{kind: dummy, at: [0, 1, -8]}",
        &format!("{HUT}; level.doors.front.at=[0, 0, -4]; enemies.dummy.perception.sight.cone=360"),
    );
    let fire = Input { fire: true, aim: Heading { yaw: 0.0, pitch: -3.0 }, ..Input::default() };
    fight.press(fire).run(1.0);
    assert!(fight.metric("player.hits") == 0.0 && fight.enemy().focus.unwrap().in_sight_since.is_none());
    order(&mut fight, DoorOrder::Open);
    assert!(
        fight.run(1.0).metric("player.hits") > 0.0 && fight.enemy().focus.unwrap().in_sight_since.is_some()
    );
    fight.teleport_player(vec3(0.0, 0.91, -4.0));
    order(&mut fight, DoorOrder::Close);
    assert!(is_open(fight.run(1.0)));
    assert!(!is_open(fight.teleport_player(vec3(0.0, 0.91, 0.0)).run(1.0)));
}

#[test]
fn a_post_barely_muffles_a_noise_and_a_wall_does_unless_a_door_is_open_round_a_corner() {
    let hears = |edits: &str| {
        let deaf = "enemies.dummy.perception={sight: {range: 0}, hearing: {range: 25, through_walls: 0.1}}";
        let mut fight = Fight::new(LOT, "{kind: dummy, at: [-8, 1, 0]}", &format!("{deaf}; {edits}"));
        fight.make_a_noise().step().enemy().focus.is_some()
    };
    assert!(hears("level.geometry.post={at: [-4, 2, 0], size: [0.4, 4, 0.4]}"));
    assert!(!hears(HUT));
    assert!(hears(&format!("{HUT}; level.doors.front.open=true")));
    assert!(
        !hears(&format!("{HUT}; level.doors.front.open=true; enemies.dummy.perception.hearing.range=10")),
        "the way round is too long"
    );
}

#[test]
fn each_link_is_taken_within_a_kinds_reach_and_not_beyond_it() {
    let ledge = "level.geometry.ledge={at: [0, 0.75, -10], size: [6, 1.5, 6]}";
    let towers = "level.geometry.near={at: [0, 2.5, -2], size: [4, 5, 10]}; level.geometry.far={at: [0, 2.5, -10.5], size: [4, 5, 4]}; level.starts.only.at=[0, 5.9, 0]";
    let window = "level.rooms.hut={at: [0, 0, 0]}; level.windows.north={at: [2, 0, -4]}";
    let ladder = "level.rooms.hut={at: [0, 0, 0]}; level.ladders.up={at: [0, 0, -4.1], yaw: 180}; level.starts.only.at=[0, 3.9, 2]";
    let hatch = "level.rooms.hut={at: [0, 0, -8]}; level.ladders.up={at: [0, 0, -11.9]}; level.starts.only.at=[0, 3.9, -6]";
    for (level, y, unable) in [
        (ledge, 2.5, "drop: 1"),
        (towers, 6.0, "jump: 1"),
        (window, 1.0, "vault: 0.9"),
        (ladder, 1.0, "ladders: false"),
        (hatch, 1.0, "ladders: false"),
    ] {
        let mut fight = hunt("person", vec3(0.0, y, -10.0), level);
        fight.until(12.0, |it| gap(it) < 1.6);
        assert_eq!(fight.metric("links.used"), 1.0, "{level}");
        let mut fight =
            hunt("person", vec3(0.0, y, -10.0), &format!("{level}; enemies.person.reach={{{unable}}}"));
        assert!(gap(fight.run(8.0)) > 2.5 && fight.metric("links.used") == 0.0, "{level}");
    }
    hunt("ball", vec3(0.0, 2.5, -10.0), ledge).until(8.0, |it| gap(it) < 1.6);
}

#[test]
fn half_way_up_a_ladder_a_new_goal_or_a_freeze_still_ends_on_a_floor() {
    let level = "level.geometry.tower={at: [0, 3, 0], size: [6, 6, 6]}; level.ladders.up={at: [0, 0, -3], yaw: 180, height: 6}; level.starts.only.at=[0, 6.9, 2]";
    for freezes in [false, true] {
        let mut fight = hunt("person", vec3(0.0, 1.0, -6.0), level);
        fight.until(6.0, |it| it.body(FIRST_ENEMY).position.y > 3.5);
        for is_frozen in [true, false].into_iter().filter(|_| freezes) {
            fight.world.apply(&WorldCommand::Freeze { id: FIRST_ENEMY, is_frozen });
        }
        fight.teleport_player(vec3(8.0, 0.9, -8.0)).make_a_noise();
        fight.until(15.0, |it| gap(it) < 1.6 && (it.body(FIRST_ENEMY).position.y - 0.9).abs() < 0.05);
    }
}

#[test]
fn a_moving_floor_carries_an_agent_and_the_player() {
    for by in [vec3(8.0, 0.0, 0.0), vec3(0.0, 5.0, 0.0)] {
        let platform = format!(
            "level.geometry.raft={{at: [0, 3, 0], size: [6, 0.4, 6], slides: {{by: {by}, seconds: 4, wait: 1}}}}"
        );
        let mut fight = Fight::new(
            LOT,
            "{kind: dummy, at: [-1, 4.2, -1]}",
            &format!("{platform}; level.starts.only.at=[1, 4.1, 1]"),
        );
        for (seconds, moved) in [(5.5, by), (5.0, Vec3::ZERO)] {
            fight.run(seconds);
            for (id, start) in [(FIRST_ENEMY, vec3(-1.0, 4.1, -1.0)), (PLAYER, vec3(1.0, 4.1, 1.0))] {
                assert!(
                    fight.body(id).position.distance(start + moved) < 0.15,
                    "#{id} is at {} after {by}",
                    fight.body(id).position
                );
            }
        }
    }
}

#[test]
fn the_stock_trees_patrol_and_search_in_a_sealed_house_and_stay_on_its_floors() {
    let house =
        format!("{HUT}; {UPSTAIRS}; level.doors.front.locked=true; level.starts.only.at=[20, 0.9, 20]");
    for tree in ["patrol", "search"] {
        let mut fight =
            Fight::new(LOT, "{kind: person, at: [1, 1, 1]}", &format!("{house}; enemies.person.tree={tree}"));
        fight.world.apply(&WorldCommand::Noise { at: vec3(2.0, 3.9, 2.0), loudness: 1.0 });
        for _ in 0..60 {
            let at = fight.run(0.5).body(FIRST_ENEMY).position;
            assert!(at.abs().cmplt(vec3(4.0, 4.0, 4.0)).all(), "{tree} at {at}");
        }
        assert!(
            fight.metric("speed.person") > 0.4 && fight.metric("warnings") == 0.0,
            "{tree}: {}",
            fight.metric("speed.person")
        );
    }
}

#[test]
fn a_posted_rifleman_faces_its_yaw_and_goes_back_to_its_post() {
    let post = "encounter.posts.gate={kind: rifleman, at: [10, 0.9, -10], yaw: -90}";
    let mut fight = Fight::new(LOT, "", post);
    fight.world.apply(&WorldCommand::Move { id: FIRST_ENEMY, to: vec3(4.0, 1.0, -20.0), yaw: Some(0.0) });
    fight.teleport_player(vec3(-29.0, 0.9, -29.0)).edit("enemies.rifleman.perception.sight.range=5");
    let body = fight.run(12.0).body(FIRST_ENEMY);
    assert!(
        body.position.distance(vec3(10.0, 0.9, -10.0)) < 0.2 && body.facing.x > 0.99,
        "{} {}",
        body.position,
        body.facing
    );
}

#[test]
fn a_lint_says_why_a_kind_cannot_get_in() {
    let ramp = "level.geometry.deck={at: [0, 2, 0], size: [8, 4, 8]}; level.geometry.ramp={shape: ramp, at: [0, 2, 5.5], size: [3, 4, 3]}; level.starts.only.at=[0, 4.9, 0]";
    for (edits, lint, near) in [
        (format!("{HUT}; level.doors.front.width=0.55"), "too_narrow", vec3(2.0, 0.0, -4.0)),
        (format!("{HUT}; level.doors.front.height=1.5"), "too_low", vec3(2.0, 0.0, -4.0)),
        (ramp.into(), "too_steep", vec3(0.0, 0.0, 7.0)),
    ] {
        let findings = Fight::new(LOT, "{kind: person}", &edits).world.lint();
        let found = Vec::from_iter(findings.iter().filter(|it| it.lint.starts_with("too_")));
        let is_right =
            |it: &&rookery_sim::world::Finding| it.lint == lint && it.position.distance(near) < 2.0;
        assert!(found.len() == 2 && found.iter().all(is_right), "{lint}: {findings:#?}");
    }
    assert!(
        Fight::new(LOT, "{kind: person}", HUT).world.lint().iter().all(|it| !it.lint.starts_with("too_"))
    );
}

#[test]
fn the_player_walks_through_a_door_climbs_stairs_and_a_ladder_and_is_stopped_by_a_walker() {
    let walk = |edits: &str, spawns: &str, seconds: f32| {
        let mut fight = Fight::new(LOT, spawns, edits);
        fight.press(thrust(0.0, 0.0, 1.0)).run(seconds).body(PLAYER).position
    };
    let door = format!("{HUT}; level.doors.front.at=[0, 0, -4]");
    assert!(walk(&door, "", 1.5).z < -6.0);
    assert!(walk(&format!("{door}; level.doors.front.locked=true"), "", 1.5).z > -4.0);
    assert!(walk(&format!("{door}; level.doors.front.height=1.6"), "", 1.5).z > -4.0);
    let deck = "level.geometry.deck={at: [0, 1.5, -16.76], size: [6, 3, 20]}";
    assert!((walk(&format!("{deck}; level.stairs.up={{at: [0, 0, -2]}}"), "", 2.0).y - 3.9).abs() < 0.05);
    assert!((walk(&format!("{deck}; level.ladders.up={{at: [0, 0, -6.76]}}"), "", 3.5).y - 3.9).abs() < 0.05);
    assert!(
        walk(
            &format!("{door}; level.doors.front.leaf=false; enemies.dummy.flight.max_speed=0"),
            "{kind: dummy, at: [0, 1, -4]}",
            2.0
        )
        .z > -4.0
    );
}

#[test]
fn a_bot_on_foot_follows_a_noise_through_a_door_up_stairs_and_up_a_ladder() {
    let ladder = "level.rooms.hut={at: [0, 0, 0]}; level.ladders.up={at: [0, 0, -4.1], yaw: 180}; level.rooms.top={at: [0, 3, 2], size: [4, 3, 3]}; level.doors.top={at: [2, 3, 2]}";
    for house in [format!("{HUT}; {UPSTAIRS}"), ladder.into()] {
        let edits = format!(
            "{house}; level.starts.only.at=[-9, 0.9, 9]; enemies.dummy.health=20; bots.ace.scans_after=1"
        );
        Fight::new(LOT, "{kind: dummy, at: [0, 4, 2]}", &edits)
            .flown_by("ace")
            .until(60.0, |it| it.metric("kills") == 1.0);
    }
}
