//! What trees can do and ask, each with a kind made for the test.

use rookery_modes::scenario::*;

/// One `actor` stands 10 m ahead of the player, facing it, with a `dummy` 3 m to its side.
fn acting(keys: &str, tree: &str, edits: &str) -> Fight {
    let spawns = "{kind: actor, at: [0, 1, -10]}, {kind: dummy, at: [3, 1, -10]}";
    let kind = format!("enemies.actor={{extends: dummy, health: 100, {keys}}}");
    let tree = format!("trees.act={tree}; enemies.actor.tree=act");
    Fight::new(LOT, "", &format!("{kind}; {tree}; encounter.spawns=[{spawns}]; {edits}"))
}

const DUMMY: Id = Id(2);
const MORTAL: &str = "player.invulnerable=false; player.health=10000";
const SCREEN: &str = "level.geometry.screen={at: [1.5, 2, -10], size: [0.2, 4, 6]}";

fn once(node: &str) -> String {
    format!("{{type: sequence, children: {{it: {node}, rest: {{type: wait, seconds: 300}}}}}}")
}

#[test]
fn healing_goes_at_its_rate_within_its_range_and_not_through_walls() {
    for (range, edits, gained) in [(10, "", 40.0), (2, "", 0.0), (10, SCREEN, 0.0)] {
        let mut fight = acting("", &format!("{{type: heal, who: ally, rate: 20, range: {range}}}"), edits);
        fight.world.state.bodies.get_mut(DUMMY).unwrap().health = 500.0;
        let health = fight.run(2.0).body(DUMMY).health;
        assert!((health - 500.0 - gained).abs() < 1.0, "{health}");
        assert!((fight.metric("healed.actor") - f64::from(gained)).abs() < 1.0);
    }
}

#[test]
fn one_that_is_shot_or_that_chooses_to_die_does_its_last_act_once() {
    let last = "{type: sequence, when: dying, children: {bang: {type: blast, damage: 50, radius: 20, friendly: FRIENDLY}, young: {type: spawn, kind: to_b, count: 2}}}";
    for (is_shot, is_friendly) in [(true, false), (false, true)] {
        let last = last.replace("FRIENDLY", &is_friendly.to_string());
        let tree = format!(
            "{{type: selector, children: {{last: {last}, end: {{type: die, when: lifetime > 1}}, idle: {{type: wait, aborts: false, seconds: 1}}}}}}"
        );
        let mut fight = acting("", &tree, MORTAL);
        let whole = fight.run(0.5).body(DUMMY).health;
        if is_shot {
            fight.world.state.bodies.get_mut(FIRST_ENEMY).unwrap().health = 0.0;
        }
        assert_eq!((fight.run(2.0).metric("deaths.actor"), fight.all("to_b").len()), (1.0, 2));
        assert!((35.0..40.0).contains(&fight.metric("damage.taken")));
        assert_eq!(fight.body(DUMMY).health < whole, is_friendly);
    }
}

#[test]
fn one_whose_side_fights_itself_does_not_target_itself() {
    let mut fight = acting("", "{type: wait}", "factions.mad={fights: [mad]}; enemies.actor.faction=mad");
    assert!(fight.run(2.0).enemy().focus.is_none());
}

#[test]
fn with_no_game_a_games_action_takes_its_stated_time() {
    let tree = "{type: sequence, children: {a: {type: game, action: blink, seconds: 2}, b: {type: wait, shows: done}}}";
    let took = acting("", tree, "").until(5.0, |it| it.state(FIRST_ENEMY) == "done");
    assert!((took - 2.0).abs() < 0.1, "{took}");
}

#[test]
fn a_shield_takes_damage_first_until_it_runs_out() {
    let mut fight =
        acting("", &once("{type: shield, amount: 5000, seconds: 3}"), "enemies.actor.health=1000");
    fight.step().shoot_at_enemy().run(2.5);
    assert!(fight.metric("player.hits") > 3.0 && fight.body(FIRST_ENEMY).health == 1000.0);
    assert!(fight.run(2.0).body(FIRST_ENEMY).health < 1000.0);
}

#[test]
fn a_change_alters_one_agent_for_its_time() {
    let tree = once("{type: change, who: ally, changes: [flight.max_speed *= 0.25], seconds: 2}");
    let mut fight = acting("", &tree, "enemies.dummy.tree=to_b");
    let speed = |fight: &Fight| fight.body(DUMMY).velocity.length();
    assert!((speed(fight.run(1.5)) - 1.0).abs() < 0.1);
    assert!((speed(fight.run(1.5)) - 4.0).abs() < 0.1);
    assert_eq!(fight.world.rules.tuning.enemies["dummy"].flight.max_speed, 4.0);
}

#[test]
fn summons_stop_at_their_most_and_the_dead_are_replaced() {
    let mut fight = acting("", "{type: spawn, kind: to_b, count: 2, most: 3}", "");
    assert_eq!(fight.run(1.0).all("to_b").len(), 3);
    fight.world.state.bodies.get_mut(Id(3)).unwrap().health = 0.0;
    assert_eq!((fight.run(1.0).all("to_b").len(), fight.metric("summoned.actor")), (3, 4.0));
}

#[test]
fn each_named_weapon_fires_when_its_node_says() {
    let guns = "aim: {spread: 0, burst: 1}, weapons: {light: {damage: 1, cooldown: 60}, heavy: {damage: 100, cooldown: 60}}";
    for (tree, damage) in [
        ("{type: shoot, weapon: light}", 1.0),
        ("{type: shoot, weapon: heavy}", 100.0),
        (
            "{type: parallel, children: {a: {type: shoot, weapon: light}, b: {type: shoot, weapon: heavy}}}",
            101.0,
        ),
    ] {
        assert_eq!(acting(guns, tree, MORTAL).run(4.0).metric("damage.taken"), damage, "{tree}");
    }
}

#[test]
fn a_blow_lands_only_on_one_who_is_still_in_reach_when_its_warning_ends() {
    for (steps_back, damage) in [(false, 30.0), (true, 0.0)] {
        let mut fight = acting("melee: {damage: 30, cooldown: 60}", "{type: melee}", MORTAL);
        fight.teleport_player(Vec3::new(0.0, 0.9, -8.8)).until(3.0, |it| it.enemy().is_attacking());
        if steps_back {
            fight.teleport_player(Vec3::new(0.0, 0.9, -5.0));
        }
        assert_eq!(fight.run(2.0).metric("damage.taken"), damage);
    }
}

#[test]
fn a_grenade_goes_over_a_wall_and_bursts_after_its_fuse() {
    let grenade = "weapon: {damage: 50, lob: 3, fuse: 3, cooldown: 60}, aim: {spread: 0}";
    let wall = format!("{MORTAL}; level.geometry.wall={{at: [0, 1, -5], size: [20, 2, 0.3]}}");
    let mut fight = acting(grenade, "{type: throw}", &wall);
    fight.make_a_noise().until(3.0, |it| it.metric("thrown.actor") == 1.0);
    let fuse = fight.until(5.0, |it| it.metric("damage.taken") > 10.0);
    assert!((fuse - 3.0).abs() < 0.1, "{fuse}");
}

#[test]
fn an_agent_knows_that_it_is_seen_only_by_what_it_believes() {
    let tree = "{type: selector, children: {shy: {type: wait, when: seen, shows: shy}, bold: {type: wait, shows: bold}}}";
    let mut fight = acting("", tree, "");
    assert_eq!(fight.run(1.5).state(FIRST_ENEMY), "shy");
    fight.press(Input { aim: Heading::of(Vec3::Z), ..Input::default() });
    assert_eq!(fight.run(1.0).state(FIRST_ENEMY), "bold");
}

#[test]
fn a_subtree_takes_its_parameters_from_each_node_that_runs_it() {
    let counter = "trees.count={type: set, params: {by: 1}, key: sum, value: $by, add: true}";
    let tree = "{type: sequence, children: {a: {type: subtree, tree: count}, b: {type: subtree, tree: count, with: {by: 20}}, rest: {type: wait, seconds: 300}}}";
    let mut fight = acting("blackboard: {sum: 0}", "{type: wait}", &format!("{counter}; trees.act={tree}"));
    assert_eq!(fight.run(0.2).enemy().board.values, [21.0]);
}

#[test]
fn a_random_node_runs_its_children_by_their_odds_and_the_metrics_say_so() {
    let tree = "{type: random, children: {rare: {type: wait, seconds: 0.1}, usual: {type: wait, seconds: 0.1, odds: 3}, never: {type: wait, odds: 0}}}";
    let mut fight = acting("", tree, "");
    let share = |node: &str| fight.run(60.0).metric(&format!("node.act.{node}"));
    let shares = ["rare", "usual", "never"].map(share);
    assert!((shares[1] / shares[0] - 3.0).abs() < 0.7 && shares[2] == 0.0, "{shares:?}");
}

#[test]
fn a_repeat_runs_its_child_so_many_times() {
    let tree = once("{type: repeat, times: 4, children: {add: {type: set, key: sum, value: 1, add: true}}}");
    assert_eq!(acting("blackboard: {sum: 0}", &tree, "").run(1.0).enemy().board.values, [4.0]);
}

#[test]
fn a_kinds_own_query_chooses_its_target() {
    let friends = "factions.enemies.fights=[players]; enemies.friend={extends: dummy, faction: players};
        queries.farthest={generator: {type: agents, of: targets, radius: 100}, tests: {far: {type: distance, from: self, max: 30}}};
        encounter.posts.friend={kind: friend, at: [1, 1, -6]}";
    for (query, target) in [("target_choice", Id(3)), ("farthest", PLAYER)] {
        let mut fight = acting("", "{type: wait}", &format!("{friends}; enemies.actor.targets_by={query}"));
        assert_eq!(fight.run(3.0).enemy().focus.unwrap().target, target, "{query}");
    }
}

#[test]
fn a_designers_bot_plays_by_its_tree_and_follows_a_live_edit() {
    let bot = "trees.errand={type: chase, who: a}; bots.mine={about: runs an errand, tree: errand}";
    let mut fight = Fight::new(LOT, "", bot).flown_by("mine");
    assert!(fight.run(5.0).body(PLAYER).position.z < -15.0);
    fight.edit("trees.errand.who=b");
    assert!(fight.run(10.0).body(PLAYER).position.z > 15.0);
}
