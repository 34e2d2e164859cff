//! Command lines in, answers out.

mod buildings;
mod city;
mod explanations;
mod gauntlet;
mod level_lab;
mod outlines;
mod recordings;
mod rewinding;
mod saving;

use crate::{Session, Setup};
use clap::Parser;
use rookery_link::command::COMMANDS;
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

#[derive(Parser)]
struct Flags {
    #[command(flatten)]
    setup: Setup,
}

struct Lab {
    session: Session,
    folder: TempDir,
}

impl Lab {
    fn new(flags: &str) -> Self {
        let setup = Flags::parse_from(["rookery"].into_iter().chain(flags.split_whitespace())).setup;
        Self {
            session: Session::new(setup.checkpoint(false).unwrap()).unwrap(),
            folder: tempfile::tempdir().unwrap(),
        }
    }

    /// The value of the last of some commands separated by `;`.
    #[track_caller]
    fn run(&mut self, lines: &str) -> Value {
        let answers = lines.split(';').map(|line| self.session.execute(line, self.folder.path()).unwrap());
        answers.last().unwrap().value
    }

    fn refusal(&mut self, line: &str) -> String {
        self.session.execute(line, self.folder.path()).unwrap_err()
    }

    fn hash(&self) -> u64 {
        self.session.world().hash()
    }

    /// The hash after each of some ticks.
    fn hashes(&mut self, ticks: usize) -> Vec<u64> {
        let tick = |_| {
            self.session.tick();
            self.hash()
        };
        (0..ticks).map(tick).collect()
    }

    fn kinds(&mut self) -> String {
        let agents = self.run("agents");
        agents
            .as_array()
            .unwrap()
            .iter()
            .map(|agent| format!("{}{}", agent["kind"].as_str().unwrap(), agent["id"]))
            .collect::<Vec<_>>()
            .join(" ")
    }

    fn write(&mut self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
        self.session.reload_files();
    }
}

#[test]
fn spawns_are_edits_that_undo_and_restart_replay() {
    let mut lab = Lab::new("range");
    lab.run("spawn saw=2; spawn sniper at 5,20,-9; despawn 1");
    assert_eq!(lab.kinds(), "saw2 sniper3");
    lab.run("step 100; restart");
    assert_eq!(lab.kinds(), "saw1 sniper2");
    assert_eq!(lab.run("agents")[1]["position"], json!([5.0, 20.0, -9.0]));
    lab.run("undo; undo");
    assert_eq!(lab.kinds(), "saw1 saw3");
    lab.run("redo; despawn saw");
    assert_eq!(lab.kinds(), "sniper4");
}

#[test]
fn undo_and_reset_put_entries_back_in_their_order() {
    let mut lab = Lab::new("canyon");
    let before = lab.session.stack().clone();
    for edit in [
        "set trees.saw.children.attack null",
        "set trees.saw.children {attack: null, search: null, first: {type: wait}}",
        "set trees.saw.children {patrol: {}, attack: {}, search: {}}",
        "set encounter.waves.raiders null",
        "set enemies.heir.extends saw",
    ] {
        let path = edit.split(' ').nth(1).unwrap().trim_end_matches(".extends");
        for back in ["undo".into(), "undo; redo; undo".into(), "reset all".into(), format!("reset {path}")] {
            assert_ne!(lab.run(&format!("{edit}; diff")), json!([]), "{edit}");
            lab.run(&back);
            assert!(lab.session.stack().bundle() == before.bundle(), "{edit}; {back}");
        }
    }
}

#[test]
fn reset_takes_a_presets_own_kind_back_to_what_it_inherits() {
    let mut lab = Lab::new("range");
    lab.write("p.yaml", "version: 1\nenemies: {heir: {extends: saw, health: 7}}");
    assert_eq!(lab.run("preset load p.yaml; reset enemies.heir.health; get enemies.heir.health"), 50);
}

#[test]
fn a_run_of_nudges_is_one_undo() {
    let mut lab = Lab::new("range");
    assert_eq!(
        lab.run("set player.health 100; nudge player.health 1; nudge player.health 2; get player.health"),
        115
    );
    assert_eq!(lab.run("undo; get player.health"), 100);
    assert_eq!(lab.run("redo; diff"), json!([{"path": "player.health", "from": 250, "to": 115}]));
    assert_eq!(lab.run("reset player; diff"), json!([]));
}

#[test]
fn a_saved_preset_plays_the_same_fight() {
    let mut lab = Lab::new("arena --set enemies.saw.health=11");
    lab.run("spawnpoint 0.1,30,50; spawn flanker=2; set enemies.saw.flight.turn_rate [[0, 90], [1, 45.5]]; preset save mine.yaml");
    let mut fresh = Lab::new(&format!("arena --preset {}", lab.folder.path().join("mine.yaml").display()));
    assert_eq!(fresh.run("step 600; status")["hash"], lab.run("restart; step 600; status")["hash"]);
    assert_eq!(lab.run("undo; get enemies.saw.flight.turn_rate")[0], json!([0, 360]));
}

#[test]
fn a_reload_keeps_live_edits_and_a_broken_file_keeps_the_last_good_values() {
    let mut lab = Lab::new("range");
    lab.write("p.yaml", "version: 1\nplayer: {health: 10, radius: 1}");
    lab.run("preset load p.yaml; set player.radius 3");
    for text in [
        "version: 1\nplayer: {health: 20, radius: 2}",
        "",
        "version: 1\nplayer: {health: 3",
        "version: 1\nplayer:\n",
    ] {
        lab.write("p.yaml", text);
        assert_eq!((lab.run("get player.health"), lab.run("get player.radius")), (json!(20), json!(3)));
    }
    lab.write("q.yaml", "version: 1\nplayer: {radius: 0.5}");
    assert!(
        lab.run("preset load q.yaml")["message"].as_str().unwrap().contains("still overrides player.radius")
    );
}

#[test]
fn saving_the_top_of_two_presets_changes_one_line_and_keeps_both() {
    let mut lab = Lab::new("range");
    lab.write("a.yaml", "version: 1\nplayer: {health: 11}\n");
    lab.write("b.yaml", "version: 1\nplayer: {radius: 2}\n");
    let folder = lab.folder.path().display().to_string();
    let mut both = Lab::new(&format!("range --preset {folder}/a.yaml --preset {folder}/b.yaml"));
    both.run(&format!("set player.radius 3; preset save {folder}/b.yaml"));
    assert_eq!(fs::read_to_string(format!("{folder}/b.yaml")).unwrap(), "version: 1\nplayer: {radius: 3}\n");
    assert_eq!((both.run("get player.health"), both.run("diff")), (json!(11), json!([])));
}

#[test]
fn a_refused_command_leaves_the_world_as_it_was() {
    let mut lab = Lab::new("arena");
    let before = lab.run("step 30; status");
    for line in [
        "spawn saw=1,dragon=1",
        "spawn saw=6000",
        "spawn saw at 0,9999,0",
        "despawn 99",
        "despawn 0",
        "set player.health -1",
        "set enemies.saw null",
        "set queries.flank.generator.spacing 0.05",
        "nudge enemies.saw.tree 1",
        "preset load nowhere.yaml",
        "preset save no/such/folder.yaml",
        "preset save default",
        "level default",
        "bot hal",
        "camera eyes 99",
        "log banana",
        "probe flonk",
        "probe flank as dragon",
        "probe flank at 0,9999,0",
        "probe show 2",
        "step 99999999",
        "seek fork",
        "branch swap",
        "loop 50 60",
        "break node nowhere",
        "break metric kils 1",
        "break hit dragon",
        "break death 99",
        "move 99 to 0,9,0",
        "move player to 0,9999,0",
        "record open nowhere.rook",
        "record close",
        "place hill",
        "place enemy dragon",
        "place mesh nowhere.glb",
        "edit move 1,0,0",
        "set level.geometry.ramp.texture tartan",
        "set level.starts null",
        "map cover at 999",
        "level save a.glb",
    ] {
        assert!(lab.session.execute(line, lab.folder.path()).is_err(), "{line}");
        assert_eq!(lab.run("status"), before, "{line}");
    }
}

#[test]
fn reordering_a_levels_starts_takes_effect_on_reload() {
    let mut lab = Lab::new("range --bot idle");
    let level = |starts: &str| {
        format!(
            "version: 1\nbounds: {{min: [0, 0, 0], max: [20, 20, 20]}}\nspawn_zones: {{z: {{at: [9, 9, 9]}}}}\nstarts: {{{starts}}}"
        )
    };
    lab.write("mine.yaml", &level("a: {at: [5, 5, 5]}, b: {at: [15, 5, 5]}"));
    lab.run("level mine.yaml");
    lab.write("mine.yaml", &level("b: {at: [15, 5, 5]}, a: {at: [5, 5, 5]}"));
    assert_eq!(lab.run("restart; inspect 0")["position"], json!([15.0, 5.0, 5.0]));
}

#[test]
fn a_probe_steps_through_a_query_from_anywhere_and_leaves_the_fight_alone() {
    let mut lab = Lab::new("arena");
    let before = lab.run("step 30; status");
    let report = lab.run("probe flank as saw at 10, 20, 50; probe move 0,4,0");
    assert_eq!(
        (&report["probe"]["at"], &report["query"]["points"]),
        (&json!([10.0, 24.0, 50.0]), &json!(925))
    );
    assert!(report["query"]["cost"]["rays"].as_u64() < report["query"]["full_cost"]["rays"].as_u64());
    for (stage, expected) in report["query"]["stages"].as_array().unwrap().iter().enumerate() {
        lab.run("probe show next");
        let (shown, _) = lab.session.probe_report().unwrap();
        assert_eq!(
            (shown.probe.stage, json!(shown.query.survivors.len())),
            (Some(stage), expected["left"].clone())
        );
    }
    assert_eq!(lab.run("status")["hash"], before["hash"]);
}

#[test]
fn a_mix_replaces_waves_and_rules_and_despawn_reaches_what_the_director_sent() {
    let mut mixed = Lab::new("canyon --spawn saw --bot idle");
    for line in ["step 900; agents", "level foundry; step 900; agents"] {
        assert_eq!(mixed.run(line).as_array().unwrap().len(), 1);
    }
    let mut lab = Lab::new("foundry --bot idle");
    lab.run("step 400");
    let sent = lab.run("agents")[6]["id"].clone();
    assert_eq!(lab.run(&format!("despawn {sent}; agents")).as_array().unwrap().len(), 6);
    assert_eq!(
        (lab.run("despawn all; step 600; agents"), &lab.run("status")["outcome"]),
        (json!([]), &json!("running"))
    );
}

#[test]
fn a_loop_restarts_an_ended_fight() {
    let mut lab = Lab::new("range --spawn sniper=2 --bot idle --set player.health=1");
    assert_eq!(lab.run("step 600; status")["outcome"], "lost");
    let status = lab.run("loop on; step 5; status");
    assert_eq!(
        (&status["outcome"], &status["tick"], &status["bot"]),
        (&json!("running"), &json!(4), &json!("idle"))
    );
}

#[test]
fn every_listed_command_is_understood() {
    let examples = [
        ("MIX", "saw"),
        ("X,Y,Z", "1,20,3"),
        ("PATH", "player.health"),
        ("VALUE", "9"),
        ("NOTCHES", "1"),
        ("P", "default"),
        ("FILE", "a.yaml"),
        ("LEVEL", "arena"),
        ("X", "2"),
        ("NAME", "idle"),
        ("ID", "2"),
        ("FILTER", "debug"),
        ("QUERY", "flank"),
        ("STEP", "1"),
        ("FROM", "0"),
        ("TO", "9"),
        ("SECONDS", "1"),
        ("TICK", "40"),
        ("NODE", "attack"),
        ("METRIC", "kills"),
        ("NUMBER", "3"),
        ("THING", "ramp"),
        ("KIND", "saw"),
        ("ROUTE", "r"),
        ("PREFAB", "hut"),
        ("MESH", "a.obj"),
        ("METRES", "2"),
        ("PNG", "a.png"),
        ("JSON", "a.json"),
        ("TEXTURE", "rock"),
        ("PART", "lamp_1"),
        ("DOOR", "door_1"),
        ("TREE", "saw"),
        ("BRANCH", "flanker.attack.position"),
        ("PARENT", "saw"),
        ("LABEL", "fresh"),
        ("TYPE", "selector"),
        ("TEST", "random"),
        ("STAGE", "flank.range"),
        ("GENERATOR", "current"),
        ("SIGNAL", "go"),
    ];
    for (form, _) in COMMANDS {
        let mut lab = Lab::new(if form.starts_with("place") { "outpost" } else { "arena" });
        lab.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3");
        lab.run("pick next; texture rock; map deaths; step 90; back 30; spawn saw; step 30; mark; back 9; probe flank; pin player.health");
        if form.starts_with("place door") || form.contains("DOOR") {
            lab.run("place room");
        }
        if form.contains("DOOR") {
            lab.run("place door");
        }
        if form.starts_with("tree move") {
            lab.run("tree move flanker.attack.position down");
        }
        if form.contains("PART") {
            lab.run("place lamp");
        }
        let slots = form.split('[').next().unwrap().split_whitespace();
        let required = slots.filter_map(|slot| slot.split('|').next());
        let line: Vec<&str> = required
            .map(|word| examples.iter().find(|(slot, _)| *slot == word).map_or(word, |(_, example)| example))
            .collect();
        assert!(!lab.session.execute(&line.join(" "), lab.folder.path()).unwrap().text.is_empty(), "{form}");
    }
}
