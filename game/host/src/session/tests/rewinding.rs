//! Going back, forking, and stopping at a breakpoint.

use super::*;
use glam::Vec3;
use rand::{Rng, SeedableRng};
use rookery_content::FileKind;
use rookery_sim::Input;
use rookery_sim::math::Heading;

/// Flies as a human would, with an input that keeps changing.
fn fly_by_hand(lab: &mut Lab, ticks: u64) -> Vec<u64> {
    let fly = |_| {
        lab.session.tick();
        let yaw = lab.session.now() as f32;
        lab.session.steer(Input {
            thrust: Vec3::Z,
            aim: Heading { yaw, pitch: 0.0 },
            fire: true,
            ..Input::default()
        });
        lab.hash()
    };
    (0..ticks).map(fly).collect()
}

#[test]
fn rewinding_and_resuming_gives_the_same_hash_at_every_tick_on_every_level() {
    for level in FileKind::Level.shipped() {
        let flags = format!("{} --bot novice --set player.invulnerable=true", level.name);
        let mut straight = Lab::new(&flags);
        let mut rewound = Lab::new(&flags);
        straight.run("spawn walker,pylon,saw");
        rewound.run("spawn walker,pylon,saw");
        let hashes = straight.hashes(1500);
        rewound.run("step 1000");
        for (tick, ticks) in [(997, 3), (361, 200), (0, 130), (719, 781)] {
            rewound.run(&format!("seek tick {tick}"));
            assert!(rewound.hashes(ticks) == hashes[tick..tick + ticks], "{} from {tick}", level.name);
        }
    }
}

#[test]
fn a_replay_follows_inputs_edits_and_reloads_and_the_tuning_follows_the_playhead() {
    let mut lab = Lab::new("arena --bot off");
    let arena = lab.session.stack().bundle().level.text.clone();
    lab.write("mine.yaml", &arena);
    lab.run("level mine.yaml");
    fly_by_hand(&mut lab, 90);
    lab.run("spawn saw=2; set enemies.saw.radius 2; step 45; bot ace; despawn 2; step 100; undo");
    lab.write("mine.yaml", &arena.replace("[38, 3, 38]", "[60, 3, 60]"));
    lab.run("step 200; set player.health 999");
    let hash = lab.hash();
    assert_eq!(lab.run("seek 1; get player.health"), 250);
    assert_eq!(lab.session.stack().level().geometry["keep_roof"].size.x, 38.0);
    assert_eq!(lab.hashes(375).last(), Some(&hash));
    assert_eq!((lab.run("get player.health"), &lab.run("status")["fork"]), (json!(999), &Value::Null));
    assert_eq!(lab.run("seek 1; restart; get player.health"), 999);
}

#[test]
fn a_seeded_storm_of_commands_and_rewinds_replays_exactly() {
    let lines = "step 1;step 47;step 130;step 130;rewind 1;rewind 0.3;back;seek start;seek end;seek +2;seek next;seek previous;\
        spawn saw;spawn walker,sniper;despawn 2;despawn saw;undo;redo;reset all;nudge queries.flank.tests.facing.weight -3;\
        set enemies.saw.radius 1.5;preset load hard;preset load default;preset save p.yaml;bot ace;bot off;bot novice;\
        freeze 3;freeze all off;move 1 to 5,30,5;move player to -20,30,10 facing 90;noise 0,20,0 3;branch swap;branch drop;\
        mark;why;loop 0.5 2;loop off;loop off;set history.memory 2";
    let lines = Vec::from_iter(lines.split(';'));
    for (seed, level) in [(1, "arena"), (2, "foundry"), (3, "canyon"), (4, "arena")] {
        let mut lab = Lab::new(&format!("{level} --bot off"));
        let mut chance = rand_pcg::Pcg32::seed_from_u64(seed);
        lab.session.record_to(crate::Destination::File(lab.folder.path().join("live.rook"))).unwrap();
        for _ in 0..150 {
            lab.session.execute(lines[chance.random_range(0..lines.len())], lab.folder.path()).ok();
            fly_by_hand(&mut lab, chance.random_range(0..3) * 11);
        }
        let status = lab.run("loop off; seek end; record save saved.rook; status");
        lab.session.execute("branch drop", lab.folder.path()).ok();
        let marks = lab.run("marks");
        for open in ["seek start", "record open live.rook", "record open saved.rook"] {
            let replayed = lab.run(&format!("{open}; step {}; status", status["tick"]));
            assert_eq!(
                (&replayed["hash"], lab.session.diverged_at()),
                (&status["hash"], None),
                "{seed}: {open}"
            );
            assert_eq!(
                (&replayed["end"], lab.run("marks")),
                (&status["end"], marks.clone()),
                "{seed}: {open}"
            );
        }
    }
}

#[test]
fn a_fork_keeps_the_first_branch_and_names_the_decision_that_differs() {
    let mut lab = Lab::new("range --spawn flanker=2 --bot idle --set player.invulnerable=true");
    let first = lab.hashes(900);
    lab.run("rewind 10; set queries.flank.tests.facing.weight -1.5; step 400");
    let branch = lab.run("branch");
    assert_eq!((&branch[0]["tick"], &branch[1]["kind"]), (&json!(300), &json!("difference")));
    assert!(branch[1]["text"].as_str().unwrap().contains("by query `flank`"), "{branch}");
    assert!(!lab.session.shapes().is_empty() && lab.session.charts.other.is_some());

    lab.run("rewind 2; set queries.flank.tests.facing.weight -3; step 120; branch swap");
    assert_eq!((lab.hash(), lab.run("get queries.flank.tests.facing.weight")), (first[699], json!(1.5)));
    assert!(lab.hashes(200) == first[700..]);
    assert_eq!(lab.run("branch swap; get queries.flank.tests.facing.weight"), -3);
}

#[test]
fn a_fork_plays_later_spawns_and_inputs_again_but_keeps_its_own_values() {
    let mut lab = Lab::new("range --bot off --set player.invulnerable=true");
    fly_by_hand(&mut lab, 100);
    lab.run("spawn turret; set enemies.mortar.health 5");
    fly_by_hand(&mut lab, 100);
    let ship = lab.run("inspect 0")["position"].clone();
    lab.run("seek 1; set enemies.mortar.health 7");
    lab.session.steer(Input::default());
    assert_eq!(lab.run("step 140; inspect 0")["position"], ship);
    assert_eq!((lab.kinds(), lab.run("get enemies.mortar.health")), ("turret1".into(), json!(7)));
    assert_eq!(lab.run("branch").as_array().unwrap().len(), 1);
}

#[test]
fn inputs_that_stop_fitting_are_marked_and_a_bot_or_a_human_can_fly_from_there() {
    let mut lab = Lab::new("range --bot off --spawn turret --set player.invulnerable=true");
    fly_by_hand(&mut lab, 400);
    let misfit = lab.run("seek 1; set player.flight.max_speed 5; step 200; seek misfit");
    assert!(misfit["message"].as_str().unwrap().contains("off the course"), "{misfit}");
    let status = lab.run("bot ace; step 60; status");
    assert_eq!((&status["bot"], &status["replaying"]), (&json!("ace"), &json!(false)));
    lab.run("rewind 0.5; bot off");
    assert!(lab.session.wants_hands && !lab.session.is_replaying());
}

#[test]
fn an_edit_in_a_loop_takes_effect_where_the_loop_starts() {
    let mut lab = Lab::new("arena --bot idle");
    assert_eq!(lab.run("step 300; loop 1 3; step 131; status")["tick"], 70);
    lab.refusal("set player.health -1");
    assert_eq!(lab.session.now(), 70);
    assert_eq!(lab.run("set player.health 9; step 126; status")["tick"], 65);
    assert_eq!((lab.run("get player.health"), &lab.run("status")["fork"]), (json!(9), &json!(60)));
}

#[test]
fn history_thins_to_its_budget_and_every_moment_is_still_there() {
    let mut lab = Lab::new("arena --bot evader --set player.invulnerable=true --set history.memory=2");
    let hashes = lab.hashes(9000);
    assert!((1 << 20..=2 << 20).contains(&lab.run("status")["history_bytes"].as_u64().unwrap()));
    for tick in [8999, 1, 4321] {
        lab.run(&format!("seek tick {tick}"));
        assert_eq!(lab.hash(), hashes[tick - 1]);
    }
}

#[test]
fn each_kind_of_breakpoint_stops_on_its_tick_going_forwards_and_in_a_replay() {
    for (breakpoint, expected) in [
        ("state sniper", "sniper #2 is now searching"),
        ("node attack", "began `attack`"),
        ("hit", "was hit for"),
        ("death player", "was destroyed"),
        ("metric player.health 100", "player.health went from"),
        ("warning", "has an empty query"),
    ] {
        let mut lab =
            Lab::new("range --spawn sniper=2,flanker=2 --bot idle --set queries.flank.claim_radius=50");
        let stop = lab.run(&format!("break {breakpoint}; step 3000"));
        assert!(stop["message"].as_str().unwrap().contains(expected), "{breakpoint}: {stop}");
        assert_eq!(lab.run("seek start; step 3000"), stop);
    }
}

#[test]
fn a_designer_can_move_freeze_and_make_a_noise() {
    let mut lab = Lab::new("range --spawn flanker --bot idle --set enemies.flanker.perception.sight.range=1");
    assert_eq!(
        lab.run("freeze 1; move 1 to 30,20,30; step 60; agents")[0]["position"],
        json!([30.0, 20.0, 30.0])
    );
    assert_eq!(lab.run("agents")[0]["state"], "patrolling");
    assert_eq!(lab.run("freeze 1 off; noise 35,20,30; step 10; agents")[0]["state"], "searching");
    assert_eq!(lab.run("inspect 1")["beliefs"][0]["position"], json!([35.0, 20.0, 30.0]));
}

#[test]
fn the_recap_tells_of_the_latch_and_the_last_blow() {
    let mut lab = Lab::new("range --spawn saw=2,sniper=2 --bot evader");
    let report = lab.run("break death player; step 9000; recap");
    let recap = report["recap"].as_array().unwrap();
    assert!(
        recap[0].as_str().unwrap().starts_with("saw latched at")
            && recap[0].to_string().contains("dash off for"),
        "{report}"
    );
    assert!(
        recap
            .last()
            .unwrap()
            .to_string()
            .contains(&format!("at {:.1} s", rookery_sim::seconds(lab.session.now()))),
        "{report}"
    );
    assert_eq!(
        report["pacing"]["hits_from_off_screen"].as_f64(),
        lab.run("metrics")["player.hit_from_off_screen"].as_f64()
    );
    lab.run("back");
    assert!(lab.session.playback().recap.is_empty());
}

#[test]
fn a_fork_adds_later_spawns_to_its_own_and_finds_their_agents_again() {
    let mut lab = Lab::new("range --spawn turret --bot idle");
    lab.run("step 100; spawn saw; step 9; freeze 2; move 2 to 9,30,9; step 9; seek 1; spawn sniper; step 60");
    assert_eq!(
        (lab.kinds(), &lab.run("agents")[2]["position"]),
        ("turret1 sniper2 saw3".into(), &json!([9.0, 30.0, 9.0]))
    );
}

#[test]
fn no_edit_is_lost_to_a_save_a_reload_an_undo_or_a_restart_in_the_past() {
    let weight = "queries.flank.tests.facing.weight";
    let health = "enemies.flanker.health";
    let both = |lab: &mut Lab| [weight, health].map(|path| lab.run(&format!("get {path}")));
    let edited = || {
        let mut lab = Lab::new("range");
        lab.run(&format!("step 100; set {health} 200; preset save q.yaml; step 100; seek 1"));
        lab
    };
    for then in [
        "restart",
        "level arena",
        "step 99",
        "preset save q.yaml; step 99",
        "step 9; branch swap; branch swap; step 99",
    ] {
        let mut lab = edited();
        lab.run(&format!("set {weight} 0; {then}"));
        assert_eq!(both(&mut lab), [json!(0), json!(200)], "{then}");
    }
    let mut lab = edited();
    assert!(lab.refusal("undo").contains("not in this branch at this time"));
    lab.run("preset save r.yaml");
    assert!(
        fs::read_to_string(lab.folder.path().join("r.yaml")).unwrap().contains("200")
            && lab.session.now() == 60
    );

    let text = |health: u32| format!("version: 1\nenemies: {{flanker: {{health: {health}}}}}");
    lab.run("seek end; step 100");
    lab.write("r.yaml", &text(300));
    lab.run("step 100; rewind 2.5");
    lab.write("r.yaml", &text(500));
    assert_eq!(lab.run(&format!("step 200; get {health}")), 500);
}

#[test]
fn the_first_branch_stays_even_when_it_is_the_one_that_forks_again() {
    let mut lab = Lab::new("range");
    lab.run("step 600; seek 2; spawn saw; step 9; branch swap; seek 1; spawn sniper");
    assert_eq!(lab.run("branch swap; status")["end"], 600);
}
