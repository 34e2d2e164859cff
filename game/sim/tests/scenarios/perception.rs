use glam::vec3;
use rookery_ai::perception::Awareness::{self, Attacking, Patrolling, Searching};
use rookery_modes::scenario::*;

const HIDDEN: Vec3 = vec3(0.0, 0.0, 0.0);
const IN_SIGHT: Vec3 = vec3(0.0, 0.0, -20.0);

/// A flanker behind the wall, facing it, that can turn but not fly.
fn sentry(edits: &str) -> Fight {
    let still = "enemies.flanker.flight.max_speed=0; player.invulnerable=true";
    Fight::new(WALL, "{kind: flanker, at: [0, 0, -50]}", &format!("{still}; {edits}"))
}

fn is(awareness: Awareness) -> impl Fn(&Fight) -> bool {
    move |fight| fight.enemy().awareness == awareness
}

#[test]
fn sight_needs_range_cone_and_a_clear_line() {
    for (place, edit, expected) in [
        (IN_SIGHT, "", Attacking),
        (HIDDEN, "", Patrolling),
        (vec3(0.0, 0.0, -70.0), "", Patrolling),
        (IN_SIGHT, "enemies.flanker.perception.sight.range=29", Patrolling),
    ] {
        assert_eq!(
            sentry(edit).teleport_player(place).run(2.0).enemy().awareness,
            expected,
            "{place} {edit}"
        );
    }
}

#[test]
fn suspicion_builds_through_searching_and_faster_up_close() {
    let mut far = sentry("enemies.flanker.perception.sight.range=32");
    let to_search = far.teleport_player(IN_SIGHT).until(2.0, is(Searching));
    let to_attack = to_search + far.until(2.0, is(Attacking));
    let up_close = sentry("").teleport_player(vec3(0.0, 0.0, -45.0)).until(2.0, is(Attacking));
    assert!(to_search > 0.3 && to_attack > 1.0 && up_close < 0.4, "{to_search} {to_attack} {up_close}");
}

#[test]
fn a_gained_target_is_lost_only_at_a_longer_range() {
    let mut fight = sentry("enemies.flanker.perception.sight.range=26");
    fight.teleport_player(vec3(0.0, 0.0, -30.0)).until(3.0, is(Attacking));
    assert_eq!(fight.teleport_player(IN_SIGHT).run(3.0).enemy().awareness, Attacking);
    assert_eq!(fight.teleport_player(vec3(0.0, 0.0, -17.0)).run(3.0).enemy().awareness, Searching);
}

#[test]
fn brief_cover_keeps_the_target_longer_starts_a_search_and_in_the_end_it_is_forgotten() {
    let mut fight = sentry("");
    fight.teleport_player(IN_SIGHT).until(2.0, is(Attacking));
    assert_eq!(fight.teleport_player(HIDDEN).run(0.5).enemy().awareness, Attacking);
    let searching_after = 0.5 + fight.until(3.0, is(Searching));
    assert_eq!(fight.step().enemy().route.goal, Some(IN_SIGHT));
    let forgotten_after = searching_after + fight.until(20.0, is(Patrolling));
    assert!((searching_after - 1.5).abs() < 0.15 && (forgotten_after - 14.0).abs() < 0.15);
}

#[test]
fn moving_a_silent_hidden_player_changes_no_belief_or_aim() {
    let ending = |hiding_place: Vec3| {
        let mut fight = Fight::new(
            &WALL.replace("[20, 80", "[400, 90"),
            "{kind: flanker}, {kind: sniper}, {kind: saw}",
            "enemies.saw.flight.max_speed=2",
        );
        fight.teleport_player(IN_SIGHT).until(5.0, |fight| fight.metric("enemies.attacking") == 3.0);
        fight.run(1.0).teleport_player(hiding_place).run(20.0);
        let state = &fight.world.state;
        let minds = state.minds.iter().map(|(id, mind)| {
            let body = state.bodies.get(id).unwrap();
            (body.position, body.facing, mind.senses.beliefs.clone(), mind.route.goal, mind.guns[0].trigger)
        });
        Vec::from_iter(minds)
    };
    assert_eq!(ending(vec3(-30.0, 5.0, 40.0)), ending(vec3(2.0, -9.0, -13.0)));
}

#[test]
fn shots_and_dashes_are_heard_and_walls_muffle_them() {
    let backwards = Heading { yaw: 180.0, pitch: 0.0 };
    let shot = Input { fire: true, aim: backwards, ..Input::default() };
    let dash = Input { dash: true, ..thrust(0.0, 1.0, 0.0) };
    for (input, range, expected) in [
        (shot, 90, Searching),
        (shot, 70, Patrolling),
        (dash, 150, Searching),
        (dash, 90, Patrolling),
        (thrust(0.0, 1.0, 0.0), 900, Patrolling),
    ] {
        let mut fight = sentry(&format!("enemies.flanker.perception.hearing.range={range}"));
        assert_eq!(fight.press(input).run(0.2).enemy().awareness, expected, "{input:?} {range}");
    }
}

#[test]
fn a_hit_from_behind_tells_a_deaf_enemy_where_it_came_from() {
    let mut fight = sentry("enemies.flanker.perception.hearing.range=0");
    let behind = vec3(0.0, 0.0, -80.0);
    fight.teleport_player(behind).shoot_at_enemy().step().press(Input::default());
    fight.until(1.0, is(Searching));
    assert_eq!(fight.enemy().focus.unwrap().position, behind);
    fight.until(2.0, is(Attacking));
}

#[test]
fn an_edit_reaches_a_living_enemy_on_the_next_tick() {
    let mut fight = Fight::new("range", "{kind: flanker}", "");
    fight.run(3.2).edit("queries.flank.tests.facing.weight=-4; enemies.flanker.health=600");
    assert!(fight.step().enemy().route.goal.unwrap().z < -5.0);
    assert_eq!(fight.body(FIRST_ENEMY).health, 600.0);
    fight.edit("enemies.flanker.perception.sight.range=1");
    assert_eq!(fight.step().enemy().focus.unwrap().in_sight_since, None);
}

#[test]
fn an_ally_that_sees_the_target_tells_those_in_range_but_only_when_alerts_are_on() {
    for (range, expected) in [(0, Patrolling), (30, Patrolling), (90, Searching)] {
        let mut fight = sentry(&format!("enemies.pylon.perception.alerts.range={range}"));
        fight.edit("encounter.spawns=[{kind: flanker, at: [0, 0, -50]}, {kind: pylon, at: [0, 0, 25]}]");
        assert_eq!(fight.run(4.0).enemy().awareness, expected, "{range}");
    }
}

#[test]
fn factions_fight_only_those_that_they_are_set_against() {
    let harm = |fights: &str| {
        let rival = format!(
            "factions.rivals={{fights: [{fights}]}}; enemies.rival={{extends: flanker, faction: rivals}}"
        );
        let spawns = "encounter.spawns=[{kind: rival, at: [0, 30, -60]}, {kind: pylon, at: [0, 30, -40]}]";
        let mut fight =
            Fight::new("range", "", &format!("{TOUGH}; {rival}; {spawns}; enemies.pylon.tree=patrol"));
        (fight.run(8.0).body(Id(2)).health < 180.0, fight.metric("damage.taken") > 0.0)
    };
    assert_eq!(["", "enemies", "players"].map(harm), [(false, false), (true, false), (false, true)]);
}

#[test]
fn one_searcher_takes_the_last_known_place_and_the_others_split_up_to_hidden_ones() {
    let mut fight = Fight::new(
        "arena",
        "{kind: flanker, count: 4, at: [10, 8, 56]}",
        "enemies.flanker.perception.sight.cone=360",
    );
    fight.teleport_player(vec3(0.0, 6.0, 30.0)).until(5.0, |fight| fight.metric("enemies.attacking") == 4.0);
    fight.run(1.0).teleport_player(vec3(-59.0, 6.0, -25.0));
    fight.until(3.0, |fight| fight.metric("enemies.searching") == 4.0);
    let decisions = Vec::from_iter(
        fight.run(0.1).world.state.minds.values().iter().map(|mind| mind.decision.clone().unwrap()),
    );
    assert_eq!(decisions.iter().filter(|decision| decision.plan.name == "last_known").count(), 1);
    for (index, decision) in decisions.iter().enumerate() {
        let from = decision.situation.myself.position;
        let goal = decision.winner.unwrap();
        assert!(decision.plan.name == "last_known" || !fight.world.geometry.is_line_clear(from, goal));
        assert!(decisions[..index].iter().all(|other| other.winner.unwrap().distance(goal) > 8.0));
    }
}
