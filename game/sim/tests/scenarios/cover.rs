//! Capsules behind walls, and fights from cover.

use glam::vec3;
use rookery_modes::scenario::*;

const WALL_AHEAD: &str = "level.geometry.wall={at: [0, 0.7, -11.4], size: [8, 1.4, 0.3]}";

fn crates() -> String {
    let place = |index: i32| {
        format!(
            "level.geometry.crate_{index}={{at: [{}, 0.55, {}], size: [1.2, 1.1, 1.2]}}",
            index % 5 * 5 - 10,
            index / 5 * -5 - 10
        )
    };
    Vec::from_iter((0..15).map(place)).join("; ")
}

#[test]
fn a_head_over_a_low_wall_is_seen_and_shot_and_a_crouched_body_is_neither() {
    for (tree, is_hit) in [("wait", true), ("crouch", false)] {
        let mut fight = Fight::new(
            LOT,
            "{kind: dummy, at: [0, 1, -12]}",
            &format!("{WALL_AHEAD}; trees.stand={{type: {tree}}}"),
        );
        let aim = Heading::of(vec3(0.0, -0.12, -12.0));
        fight.run(0.5).press(Input { aim, fire: true, ..Input::default() }).run(3.0);
        assert_eq!(fight.metric("player.hits") > 0.0, is_hit, "{tree}");
        assert_eq!(fight.world.frame().huds[0].weapon.lock.is_some(), is_hit, "{tree}");
    }
    let near =
        "level.geometry.wall={at: [0, 0.7, -0.6], size: [8, 1.4, 0.3]}; enemies.rifleman.flight.max_speed=0";
    for (up, is_hit) in [(0.0, true), (-1.0, false)] {
        let mut fight = Fight::new(LOT, "{kind: rifleman, at: [0, 1, -12]}", near);
        fight.press(thrust(0.0, up, 0.0)).run(10.0);
        assert_eq!(
            (fight.metric("hits.rifleman") > 0.0, fight.metric("enemies.attacking") > 0.0),
            (is_hit, is_hit)
        );
    }
}

#[test]
fn riflemen_are_mostly_hidden_among_crates_and_exposed_in_the_open() {
    let exposed = |edits: &str| {
        let mut fight = Fight::new(LOT, "{kind: rifleman, count: 4}", edits);
        fight.run(60.0);
        assert!(
            fight.metric("hits.rifleman") > 40.0 && fight.metric("warnings") == 0.0,
            "{:#?}",
            fight.world.metrics()
        );
        fight.metric("exposed.rifleman")
    };
    let [among_crates, in_the_open] = [exposed(&crates()), exposed("")];
    println!("{among_crates} {in_the_open}");
    assert!((0.15..0.5).contains(&among_crates) && in_the_open > 0.95, "{among_crates} and {in_the_open}");
}

#[test]
fn each_rifleman_holds_its_own_place_and_reloads_out_of_sight() {
    // Those who flank leave cover.
    let unled = format!("{}; squads.fireteam.roles.flanker.count=0", crates());
    let mut fight = Fight::new(LOT, "{kind: rifleman, count: 8}", &unled);
    fight.run(8.0);
    let mut reloads = [0, 0];
    for _ in 0..300 {
        fight.run(0.1);
        let world = &fight.world;
        let claims = Vec::from_iter(world.state.bodies.values().iter().filter_map(|body| body.claim));
        assert!(
            claims
                .iter()
                .enumerate()
                .all(|(index, a)| claims[index + 1..].iter().all(|b| a.distance(*b) > 1.4))
        );
        for (id, _) in world.state.minds.iter().filter(|(_, mind)| mind.is_reloading()) {
            reloads[usize::from(
                world.geometry.is_line_clear(fight.body(PLAYER).eye(), fight.body(id).chest()),
            )] += 1;
        }
    }
    assert!(reloads[0] > 100 && reloads[1] * 5 < reloads[0], "{reloads:?}");
}

#[test]
fn a_rifleman_peeks_round_high_cover() {
    let mut fight = Fight::new(
        LOT,
        "{kind: rifleman, at: [5, 1, -16]}",
        "level.geometry.wall={at: [0, 1.5, -14], size: [5, 3, 0.4]}",
    );
    fight.run(40.0);
    assert!(
        fight.metric("hits.rifleman") > 8.0 && fight.metric("exposed.rifleman") < 0.6,
        "{:#?}",
        fight.world.metrics()
    );
}

#[test]
fn a_flanked_rifleman_leaves_for_cover_that_faces_the_other_way() {
    let mut fight = Fight::new(LOT, "{kind: rifleman, at: [0, 1, -17]}", &crates());
    fight.until(10.0, |it| it.enemy().intent.cover.is_some());
    let first = fight.enemy().intent.cover.unwrap();
    let flank = first.with_y(0.9) + vec3(16.0, 0.0, -2.0);
    fight.teleport_player(flank).make_a_noise().until(1.0, |it| it.enemy().is_flanked());
    fight.until(6.0, |it| {
        it.enemy().intent.cover.is_some_and(|cover| cover != first) && !it.enemy().is_flanked()
    });
    fight.run(0.3);
    assert!(!fight.world.geometry.is_line_clear(fight.body(PLAYER).eye(), fight.body(FIRST_ENEMY).eye()));
}

#[test]
fn a_magazine_limits_a_gun_that_no_tree_reloads() {
    let shots = |magazine: u32| {
        let gunner = format!(
            "trees.rifleman={{type: shoot}}; enemies.rifleman.weapon={{magazine: {magazine}, reload: 60}}"
        );
        Fight::new(LOT, "{kind: rifleman}", &gunner).run(20.0).metric("shots.rifleman")
    };
    assert!(shots(6) == 6.0 && shots(0) > 30.0);
}

#[test]
fn a_bot_that_uses_cover_is_hit_less_than_one_that_stands_in_the_open() {
    let near_crates = crates()
        .replace("crate_", "near_")
        .replace(", -10]", ", -2]")
        .replace(", -15]", ", 3]")
        .replace(", -20]", ", 8]");
    let hit_rate = |edits: &str| {
        let edits = format!(
            "{}; {near_crates}; level.starts.only.at=[2.5, 0.9, 0]; enemies.rifleman.health=100000; bots.ace.evades=false; squads.fireteam.size=1; squads.fireteam.tokens.grenade.count=0; {edits}",
            crates()
        );
        let mut fight = Fight::new(LOT, "{kind: rifleman, count: 2}", &edits).flown_by("ace");
        assert!(fight.run(90.0).metric("player.hits") > 20.0, "{edits}");
        fight.metric("hits.rifleman")
    };
    let [sheltered, bare] = [hit_rate(""), hit_rate("bots.ace.throttle=0.01; trees.bot_takes_cover.when=0")];
    println!("{sheltered} {bare}");
    assert!(sheltered < bare * 0.6, "{sheltered} and {bare}");
}
