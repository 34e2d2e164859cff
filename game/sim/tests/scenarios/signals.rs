//! Trees, triggers, waves, doors, lights and objectives hear each other.

use rookery_modes::scenario::*;

fn send(fight: &mut Fight, name: &str) {
    fight.world.apply(&WorldCommand::Signal { name: name.into() });
}

#[test]
fn a_signal_reaches_only_those_whom_it_is_sent_to() {
    let spawns =
        "{kind: crier, at: [0, 1, -10]}, {kind: mate, at: [20, 1, -10]}, {kind: listener, at: [3, 1, -10]}";
    for (to, heard) in [("level", [true, true]), ("squad", [true, false]), ("near", [false, true])] {
        let edits = format!(
            "squads.crew={{}}; trees.cry={{type: wait}};
            trees.listen={{type: sequence, children: {{hear: {{type: await, signal: boo}}, jump: {{type: wait, shows: startled}}}}}};
            enemies.listener={{extends: dummy, tree: listen}}; enemies.mate={{extends: listener, squad: crew}};
            enemies.crier={{extends: mate, tree: cry}}; trees.cry={{type: signal, signal: boo, to: {to}, range: 5}};
            encounter.spawns=[{spawns}]"
        );
        let mut fight = Fight::new(LOT, "", &edits);
        fight.run(0.2);
        assert_eq!([2, 3].map(|id| fight.state(Id(id)) == "startled"), heard, "{to}");
    }
}

#[test]
fn a_death_sets_off_a_trigger_which_lets_a_wave_in_and_that_completes_an_objective() {
    let edits = "enemies.dummy.sends_at_death=fallen;
        encounter.triggers.relay={awaits: fallen, delay: 1, sends: go};
        encounter.waves.second={awaits: go, delay: 0, sends: cleared, spawns: [{kind: person, at: [20, 1, 20]}]};
        encounter.objectives.first={says: wait, awaits: cleared, sends: half};
        encounter.objectives.last={says: end, awaits: done}";
    let mut fight = Fight::new(LOT, "{kind: dummy}", edits);
    assert!(fight.run(3.0).all("person").is_empty());
    fight.world.state.bodies.get_mut(FIRST_ENEMY).unwrap().health = 0.0;
    let took = fight.until(3.0, |it| it.all("person").len() == 1);
    assert!((1.0..1.2).contains(&took), "{took}");
    fight.world.state.bodies.get_mut(Id(2)).unwrap().health = 0.0;
    assert_eq!((fight.run(0.2).metric("signals.half"), fight.world.outcome()), (1.0, Outcome::Running));
    send(&mut fight, "done");
    assert_eq!(fight.finish(0.2), Outcome::Won);
}

#[test]
fn a_signal_can_lose_the_fight() {
    let mut fight = Fight::new(LOT, "{kind: dummy, at: [0, 1, -10]}", "encounter.lose.signal=spotted");
    assert_eq!((fight.finish(3.0), fight.metric("spotted")), (Outcome::Lost, 1.0));
}

#[test]
fn a_signal_unlocks_a_door_and_the_door_tells_of_its_opening() {
    let cell = "level.rooms.cell={at: [0, 0, -20], size: [6, 3, 6]};
        level.doors.gate={at: [0, 0, -17], locked: true, unlocked_by: key, sends: creak}";
    let mut fight = Fight::new(LOT, "{kind: to_b, at: [0, 1, -20]}", cell);
    assert!(fight.run(5.0).body(FIRST_ENEMY).position.z < -17.0);
    send(&mut fight, "key");
    assert!(fight.run(8.0).body(FIRST_ENEMY).position.z > -10.0);
    assert_eq!(fight.metric("signals.creak"), 1.0);
}

#[test]
fn signals_switch_a_light() {
    let lamp =
        "lighting={ambient: 0, lights: {lamp: {at: [0, 2, 0], lit: false, lit_by: up, doused_by: down}}}";
    let mut fight = Fight::new(LOT, "", lamp);
    assert_eq!(fight.run(0.5).body(PLAYER).light, 0.0);
    send(&mut fight, "up");
    assert!(fight.run(0.5).body(PLAYER).light > 0.5);
    send(&mut fight, "down");
    assert_eq!(fight.run(0.5).body(PLAYER).light, 0.0);
}
