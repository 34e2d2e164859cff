//! Reports in, agents and events out.

use super::*;

const STATUE: &str = "trees: {still: {type: wait}}
enemies: {statue: {extends: rifleman, without: [squad], tree: still}}";

#[test]
fn flyers_and_riflemen_come_round_a_wall_and_hit_the_player() {
    for (kind, height) in [("flanker", 3.0), ("rifleman", 0.9)] {
        let mut geometry = floor();
        geometry.add_box([0.0, 4.0, -6.0], [12.0, 8.0, 1.0], UPRIGHT).unwrap();
        let (mut world, player) = start(&Options::new(), &geometry);
        let enemy = world.spawn(kind, [0.0, height, -12.0], BACK).unwrap();
        assert_eq!(hits_on(&run(&mut world, 0.5), player), 0);
        world.noise([0.0, 1.0, 0.0], 5.0, Some(player)).unwrap();
        let mut events = Vec::new();
        for _ in 0..1200 {
            events.extend(run(&mut world, FRAME));
            let [x, y, z] = world.agent(enemy).unwrap().position;
            assert!(x.abs() > 6.0 || y > 8.0 || (z + 6.0).abs() > 0.5, "{kind} is in the wall");
        }
        assert!(hits_on(&events, player) > 0, "{kind}");
        assert!(events.iter().any(|event| matches!(event, Event::Fired { agent, .. } if *agent == enemy)));
    }
}

#[test]
fn every_rate_of_steps_gives_the_same_fight_and_smooth_motion() {
    let ends = [10, 60, 144].map(|rate| {
        let (mut world, _) = start(&Options::new(), &floor());
        let enemy = world.spawn("flanker", [0.0, 5.0, -20.0], BACK).unwrap();
        let mut last = world.agent(enemy).unwrap().position;
        for _ in 0..rate * 4 {
            world.step(1.0 / rate as f32).unwrap();
            let agent = world.agent(enemy).unwrap();
            let speed = distance(std::mem::replace(&mut last, agent.position), agent.position) * rate as f32;
            assert!(
                rate < 60 || (speed - distance(agent.velocity, [0.0; 3])).abs() < 2.0,
                "{speed} at {rate}"
            );
        }
        last
    });
    assert!(distance(ends[0], ends[1]) < 0.01 && distance(ends[2], ends[1]) < 0.01, "{ends:?}");
}

#[test]
fn damage_alerts_and_then_kills() {
    let (mut world, player) = start(&with_preset(STATUE), &floor());
    let statue = world.spawn("statue", [0.0, 0.9, -15.0], AHEAD).unwrap();
    run(&mut world, 0.5);
    assert_eq!(world.agent(statue).unwrap().state, "patrolling");
    assert!(world.agent(statue).unwrap().feet[1].abs() < 0.05);
    world.damage(statue, 10.0, Some(player), None).unwrap();
    assert_eq!(hits_on(&run(&mut world, 0.1), statue), 1);
    assert_ne!(world.agent(statue).unwrap().state, "patrolling");
    world.damage(statue, 1000.0, None, None).unwrap();
    assert!(run(&mut world, 0.1).contains(&Event::Died(statue)));
    assert!(world.agents().is_empty() && world.damage(statue, 1.0, None, None).is_err());
}

#[test]
fn a_game_that_fires_gets_the_events_and_no_shots() {
    let (mut world, player) = start(Options::new().set_game_fires(true), &floor());
    world.spawn("flanker", [0.0, 3.0, -15.0], BACK).unwrap();
    let events = run(&mut world, 10.0);
    assert!(events.iter().any(|event| matches!(event, Event::Fired { damage, .. } if *damage > 0.0)));
    assert_eq!((hits_on(&events, player), world.shots().count()), (0, 0));
}

#[test]
fn an_obstacle_blocks_sight_wherever_it_is_put() {
    let mut geometry = floor();
    geometry.add_obstacle("door", [10.0, 2.0, -5.0], [6.0, 4.0, 0.2], UPRIGHT).unwrap();
    let edge_on = [0.0, 0.5_f32.sqrt(), 0.0, 0.5_f32.sqrt()];
    for (x, rotation, is_hidden, sees) in [
        (10.0, UPRIGHT, false, true),
        (1.0, UPRIGHT, false, false),
        (1.0, edge_on, false, true),
        (1.0, UPRIGHT, true, true),
    ] {
        let (mut world, _) = start(&with_preset(STATUE), &geometry);
        world.move_obstacle("door", [x, 2.0, -5.0], rotation).unwrap();
        if is_hidden {
            world.hide_obstacle("door").unwrap();
        }
        let statue = world.spawn("statue", [0.0, 0.9, -10.0], BACK).unwrap();
        run(&mut world, 2.0);
        assert_eq!(world.agent(statue).unwrap().state == "attacking", sees, "{x} {rotation:?} {is_hidden}");
    }
}

#[test]
fn new_geometry_takes_over_and_agents_stay() {
    let (mut world, _) = start(&with_preset(STATUE), &floor());
    let statue = world.spawn("statue", [0.0, 0.9, -10.0], BACK).unwrap();
    run(&mut world, 2.0);
    let mut walled = floor();
    walled.add_box([0.0, 2.0, -5.0], [6.0, 4.0, 1.0], UPRIGHT).unwrap();
    world.set_geometry(&walled).unwrap();
    while world.is_building() {
        world.step(0.0).unwrap();
    }
    assert_eq!(world.agent(statue).unwrap().state, "attacking");
    run(&mut world, 12.0);
    assert_ne!(world.agent(statue).unwrap().state, "attacking");
}

#[test]
fn an_agent_goes_on_from_where_the_game_left_it() {
    let (mut world, _) = start(&with_preset(STATUE), &floor());
    let statue = world.spawn("statue", [0.0, 0.9, -10.0], BACK).unwrap();
    for place in [[1.0, 0.9, -10.0], [15.0, 0.9, 8.0]] {
        world.move_agent(statue, place).unwrap();
        run(&mut world, 0.2);
        assert!(distance(world.agent(statue).unwrap().position, place) < 0.1);
    }
}

#[test]
fn a_games_own_fact_starts_its_own_action_which_succeeds_fails_or_is_given_up() {
    let preset = "enemies: {imp: {extends: flanker, tree: imp}}
trees:
  imp:
    type: selector
    children:
      magic:
        type: sequence
        when: game.mana > 2
        children:
          cast: {type: game, action: blink, with: {far: 3}}
          gloat: {type: wait, shows: gloating, seconds: 9}
      sulk: {type: wait, shows: sulking, seconds: 9}";
    for (answer, state) in [(Some(true), "gloating"), (Some(false), "sulking"), (None, "sulking")] {
        let (mut world, _) = start(&with_preset(preset), &floor());
        let imp = world.spawn("imp", [0.0, 3.0, -20.0], AHEAD).unwrap();
        assert_eq!(run(&mut world, 0.2), []);
        world.set_fact(None, "mana", 3.0).unwrap();
        let events = run(&mut world, 3.0);
        let [Event::ActionBegan { action, values, .. }] = &events[..] else { panic!("{events:?}") };
        assert_eq!((&**action, &values[..]), ("blink", &[("far".into(), "3".into())][..]));
        match answer {
            Some(succeeded) => world.finish_action(imp, "blink", succeeded).unwrap(),
            None => world.set_fact(Some(imp), "mana", 0.0).unwrap(),
        }
        let is_stopped = matches!(&run(&mut world, FRAME)[..], [Event::ActionStopped { .. }]);
        assert_eq!((&*world.agent(imp).unwrap().state, is_stopped), (state, answer.is_none()));
        assert!(world.finish_action(imp, "blink", true).is_err());
    }
}

#[test]
fn a_signal_lets_a_wave_in_and_the_game_is_told_of_each_arrival() {
    let preset = "encounter: {waves: {one: {awaits: go, delay: 0, sends: gone, spawns: [{kind: saw, count: 2, at: [9, 5, 9]}]}}}";
    let (mut world, _) = start(&with_preset(preset), &floor());
    assert_eq!(run(&mut world, 0.5), []);
    world.signal("go").unwrap();
    let events = run(&mut world, 0.5);
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Spawned(_))).count(), 2);
    for id in Vec::from_iter(world.agents().iter().map(|agent| agent.id)) {
        world.remove(id).unwrap();
    }
    assert!(
        run(&mut world, 0.1)
            .iter()
            .any(|event| matches!(event, Event::Signal { name, .. } if name == "gone"))
    );
}

#[test]
fn targets_come_go_and_leave_the_level_and_the_fight_goes_on() {
    let mut world = World::new(&Options::new(), &Geometry::new()).unwrap();
    world.spawn("flanker", [0.0, 0.0, -20.0], BACK).unwrap();
    for _ in 0..2 {
        let [first, second] = [0.0, 2.0].map(|x| world.add_target([x, 0.0, 0.0], 1.0, 0.0).unwrap());
        world.noise([0.0; 3], 50.0, None).unwrap();
        world.remove(first).unwrap();
        world.noise([2.0, 0.0, 0.0], 50.0, Some(second)).unwrap();
        assert!(hits_on(&run(&mut world, 15.0), second) > 0);
        world.move_target(second, [0.0, -9000.0, 0.0], AHEAD).unwrap();
        run(&mut world, 1.0);
        world.remove(second).unwrap();
    }
}

#[test]
fn a_bad_argument_is_refused_by_name_and_changes_nothing() {
    let (mut world, player) = start(&Options::new(), &floor());
    let mut far = Geometry::new();
    far.add_box([9000.0, 0.0, 0.0], [9.0; 3], UPRIGHT).unwrap();
    for (result, words) in [
        (world.spawn("flankr", [0.0; 3], AHEAD).map(drop), "did you mean `flanker`"),
        (world.spawn("flanker", [900.0, 0.0, 0.0], AHEAD).map(drop), "outside"),
        (world.spawn("flanker", [0.0; 3], [0.0; 3]).map(drop), "`facing`"),
        (world.move_target(player, [f32::NAN; 3], AHEAD), "`position`"),
        (world.move_agent(player, [0.0; 3]), "no agent 0"),
        (world.add_target([0.0; 3], -1.0, 2.0).map(drop), "`radius`"),
        (world.step(f32::INFINITY), "`seconds`"),
        (world.set_fact(None, "two words", 1.0), "not a name"),
        (world.hide_obstacle("door"), "no obstacle"),
        (world.command("restart").map(drop), "inside another game"),
        (world.command("rewind").map(drop), "keeps no past"),
        (world.set_geometry(&far), "of the origin"),
        (floor().add_triangles(&[[[f32::INFINITY; 3]; 3]]), "a corner"),
        (World::new(&with_preset("enemies: {saw: {helth: 1}}"), &floor()).map(drop), "mine.yaml:2"),
    ] {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
    }
    assert_eq!((run(&mut world, 0.1), world.agents()), (vec![], &[][..]));
}
