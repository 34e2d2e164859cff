use rookery_content::tuning::Spawn;
use rookery_modes::scenario::*;
use rookery_sim::Outcome::{Lost, Won};
use rookery_sim::math::in_cone;
use std::sync::Arc;

fn kill_all(fight: &mut Fight) -> &mut Fight {
    for body in fight.world.state.bodies.values_mut()[1..].iter_mut() {
        body.health = 0.0;
    }
    fight.step()
}

fn alive(fight: &Fight) -> Vec<&str> {
    fight.world.enemies().filter_map(|id| fight.world.kind_of(id)).collect()
}

#[test]
fn each_wave_waits_for_the_last_and_the_fight_is_won_only_after_them_all() {
    let waves = "encounter.waves={a: {spawns: [{kind: saw, count: 2}], delay: 1}, b: {spawns: [{kind: walker}], delay: 2}}";
    let mut fight = Fight::new("arena", "{kind: pylon}", &format!("{TOUGH}; {waves}"));
    assert_eq!(alive(fight.run(5.0)), ["pylon"]);
    assert_eq!(alive(kill_all(&mut fight).run(1.5)), ["saw", "saw"]);
    assert!(alive(kill_all(&mut fight).run(1.5)).is_empty());
    assert_eq!(alive(fight.run(1.0)), ["walker"]);
    assert_eq!(kill_all(&mut fight).world.outcome(), Won);
}

#[test]
fn density_is_held_from_a_weighted_mix_that_arrives_out_of_sight() {
    let density =
        "encounter.density={least: 6, interval: 0, reserve: 240, mix: {flanker: 3, turret: 1, saw: 0}}";
    let mut fight = Fight::new("arena", "", &format!("{TOUGH}; {density}"));
    let mut last_seen = PLAYER;
    for _ in 0..40 {
        while fight.step().metric("enemies.alive") < 6.0 || fight.world.enemies().any(|id| id > last_seen) {
            for id in Vec::from_iter(fight.world.enemies().filter(|id| *id > last_seen)) {
                let ship = fight.body(PLAYER);
                let place = fight.body(id).position;
                let is_in_view = in_cone(ship.facing, 100.0, place - ship.position)
                    && fight.world.geometry.is_line_clear(ship.position, place);
                assert!(!is_in_view && place.distance(ship.position) > 29.0, "{place}");
                last_seen = id;
            }
        }
        assert_eq!(fight.run(0.2).metric("enemies.alive"), 6.0);
        kill_all(&mut fight);
    }
    assert!(
        (fight.metric("deaths.flanker") - 180.0).abs() < 20.0
            && !fight.world.metrics().contains_key("deaths.saw")
    );
    assert_eq!(fight.world.outcome(), Won);
}

#[test]
fn tokens_limit_attackers_and_those_from_behind_leave_rests_and_starve_nobody() {
    let watch = |tokens: &str| {
        let mut fight = Fight::new(
            "range",
            "{kind: flanker, count: 6}, {kind: sniper, count: 2}, {kind: rammer}",
            &format!("{TOUGH}; director.tokens={tokens}"),
        );
        let mut lull = 0;
        let mut longest_lull = 0;
        fight.run(5.0);
        for _ in 0..ticks(40.0) {
            lull = if fight.step().metric("attackers.now") == 0.0 { lull + 1 } else { 0 };
            longest_lull = longest_lull.max(lull);
        }
        let shots = ["flanker", "sniper", "rammer"].map(|kind| fight.metric(&format!("shots.{kind}")));
        (fight.metric("attackers.peak"), rookery_sim::seconds(longest_lull), shots)
    };
    let (peak, lull, _) = watch("{}");
    assert!(peak > 4.0 && lull < 3.0, "{peak} {lull}");
    let (peak, lull, shots) = watch("{enabled: true, attackers: 2, off_screen: 2, peak: 6, rest: 4}");
    assert!(
        peak == 2.0 && (4.0..4.2).contains(&lull) && shots.iter().all(|shots| *shots >= 2.0),
        "{peak} {lull} {shots:?}"
    );
    let (_, _, [flanker_shots, ..]) = watch("{enabled: true, attackers: 9, off_screen: 0}");
    assert!(flanker_shots <= 18.0, "flankers may fire only before they get behind: {flanker_shots}");
}

#[test]
fn each_rule_ends_the_fight_and_says_why() {
    let places = "volumes.gate={at: [0, 30, -20], size: [100, 100, 4]}; enemies.ward={extends: pylon, faction: players, tree: patrol, health: 1, parts: {crown: {passes: 9}}}";
    for (rule, spawns, input, expected, why) in [
        ("win={survive: 3}", "{kind: sniper}", Input::default(), Won, "the ship survived"),
        ("win={reach: gate}", "{kind: sniper}", thrust(0.0, 0.0, 1.0), Won, "the goal is reached"),
        (
            "win={kills: 1}",
            "{kind: saw, at: [0, 30, -9]}, {kind: sniper}",
            Input { fire: true, ..Input::default() },
            Won,
            "enough enemies are destroyed",
        ),
        (
            "win={destroy: pylon}",
            "{kind: pylon, at: [0, 30, -9]}, {kind: sniper}",
            Input { fire: true, ..Input::default() },
            Won,
            "the targets are destroyed",
        ),
        ("lose={time: 3}", "{kind: sniper}", Input::default(), Lost, "time ran out"),
        ("lose={breach: gate}", "{kind: saw}", Input::default(), Lost, "an enemy got through"),
        (
            "lose={protect: ward}",
            "{kind: ward, at: [0, 30, -10]}, {kind: sniper}",
            Input::default(),
            Lost,
            "those under protection are lost",
        ),
    ] {
        let mut fight = Fight::new(
            "range",
            "",
            &format!("{TOUGH}; {places}; encounter.{rule}; encounter.spawns=[{spawns}]"),
        );
        assert_eq!(fight.press(input).run(0.3).world.outcome(), rookery_sim::Outcome::Running, "{rule}");
        assert_eq!((fight.finish(20.0), fight.world.frame().objectives), (expected, vec![why.to_owned()]));
    }
}

#[test]
fn a_spawn_compiles_nothing_and_gives_the_fight_that_an_edit_of_the_encounter_would() {
    let spawn = |kind: &str, count, at| WorldCommand::Spawn(Spawn { kind: kind.into(), count, at });
    let mut edited = Fight::new("arena", "{kind: saw}", TOUGH);
    let mut spawned = Fight::new("arena", "{kind: saw}", TOUGH);
    let (breeds, repertoire) = (spawned.world.rules.breeds.clone(), spawned.world.state.repertoire.clone());
    edited.run(1.0).edit("encounter.spawns=[{kind: saw, count: 3}, {kind: sniper}]");
    spawned.run(1.0).world.apply(&spawn("saw", 2, None));
    spawned.world.apply(&spawn("sniper", 1, None));
    assert!(Arc::ptr_eq(&breeds, &spawned.world.rules.breeds));
    assert!(Arc::ptr_eq(&repertoire, &spawned.world.state.repertoire));
    for refused in [spawn("nobody", 1, None), spawn("saw", u32::MAX, None), spawn("saw", 1, Some(Vec3::NAN))]
    {
        spawned.world.apply(&refused);
    }
    assert_eq!(spawned.world.enemies().count(), 4);
    assert_eq!(spawned.run(5.0).world.hash(), edited.run(5.0).world.hash());
    assert_eq!(spawned.world.restarted(2).hash(), edited.world.restarted(2).hash());
}
