//! The command line, as scripts use it.

use rookery_tests::*;
use std::os::unix::fs::PermissionsExt;

const FIGHT: &str = "arena --seed 5 --bot evader --set player.invulnerable=true";

fn sandbox() -> Sandbox {
    Sandbox::beside(env!("CARGO_BIN_EXE_rookery"))
}

#[test]
fn run_reports_the_contracts_fields() {
    let report = sandbox().json("rookery run range --spawn sniper=2,saw=1 --seconds 0.5 --json");
    assert_eq!(
        (&report["level"], &report["seed"], &report["ticks"], &report["outcome"]),
        (&json!("range"), &json!(1), &json!(30), &json!("running"))
    );
    for name in [
        "damage.taken",
        "kills",
        "stuck",
        "enemies.alive",
        "projectiles.peak",
        "shots.sniper",
        "hits.saw",
        "damage.by.saw",
        "outside_view.sniper",
    ] {
        assert!(report["metrics"][name].is_number(), "{name}");
    }
    assert!(
        ["wall_s", "tick_p50_us", "tick_p99_us", "tick_max_us"]
            .iter()
            .all(|name| report["timing"][name].is_number())
    );
}

#[test]
fn the_hash_is_the_same_at_any_speed_in_single_steps_and_in_a_batch_run() {
    let sandbox = sandbox();
    let _game = sandbox.start(&format!("rookery serve {FIGHT} --paused --threads 3"));
    for speed in ["0.25", "1", "8"] {
        let start = sandbox.ctl("step")["tick"].as_u64().unwrap();
        sandbox.ctl(&format!("speed {speed}"));
        sandbox.ctl("resume");
        sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(start + 10));
    }
    sandbox.ctl("step 600");
    let status = sandbox.ctl("status");
    let seconds = status["tick"].as_f64().unwrap() / 60.0;
    assert_eq!(
        sandbox.json(&format!("rookery run {FIGHT} --seconds {seconds} --threads 1 --json"))["hash"],
        status["hash"]
    );
}

#[test]
fn a_script_does_what_the_same_commands_do_live() {
    let sandbox = sandbox();
    sandbox.write(
        "plan.txt",
        "\u{feff}# Out of order.\r\nat 2 set enemies.saw.health 5\r\n\r\nat 0.5  spawn saw=2 at -5,30,60\r\n",
    );
    let _game = sandbox.start(&format!("rookery serve {FIGHT} --paused"));
    for command in ["step 30", "spawn saw=2 at -5,30,60", "step 90", "set enemies.saw.health 5", "step 60"] {
        sandbox.ctl(command);
    }
    assert_eq!(
        sandbox.json(&format!("rookery run {FIGHT} --seconds 3 --script plan.txt --json"))["hash"],
        sandbox.ctl("status")["hash"]
    );
    let agent = &sandbox.ctl("agents")[13];
    assert_eq!(
        (&agent["kind"], agent["health"].as_f64(), agent["position"].as_array().map(Vec::len)),
        (&json!("saw"), Some(5.0), Some(3))
    );
}

#[test]
fn a_script_cannot_step_past_the_end_of_its_run() {
    let sandbox = sandbox();
    sandbox.write("plan.txt", "at 1 step 600");
    assert_eq!(sandbox.json("rookery run range --seconds 2 --script plan.txt --json")["ticks"], 120);
}

#[test]
fn bad_input_exits_with_2_and_names_its_place() {
    let sandbox = sandbox();
    sandbox.write("bad.yaml", "version: 1\nplayer:\n  helth: 5\n");
    sandbox.write("plan.txt", "at 0 pause\nat 0.1 spawn dragon\n");
    for (line, expected) in [
        ("run --seconds 1 --preset bad.yaml --json", "bad.yaml:3: player.helth"),
        ("run --seconds 1 --script plan.txt --json", "plan.txt:2: there is no enemy kind `dragon`"),
        ("run --seconds 1 --set player.health=.nan", "--set: player.health"),
        ("run --seconds 1 --spawn saw=1000000", "from 0 to 6000"),
        ("run --seconds 1 --bot hal", "idle, evader, camper, novice, regular, ace"),
        ("run arna --seconds 1", "did you mean `arena`?"),
        ("ctl status", "no game is running"),
        ("serve --link ../elsewhere", "not a link name"),
        ("--headless", "needs a terminal"),
    ] {
        let output = sandbox.output(&format!("rookery {line}"));
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            output.status.code() == Some(2) && output.stdout.is_empty() && message.contains(expected),
            "{line}: {message}"
        );
    }
    let checked = sandbox.output("rookery check bad.yaml range --json");
    let reports: Value = serde_json::from_slice(&checked.stdout).unwrap();
    assert_eq!(
        (checked.status.code(), &reports[0]["problems"][0]["line"], &reports[1]["triangles"]),
        (Some(2), &json!(3), &json!(12))
    );
}

#[test]
fn saved_files_reload_every_time_and_broken_ones_keep_the_last_good_values() {
    let sandbox = sandbox();
    let preset = |health: u32| format!("version: 1\nplayer: {{health: {health}}}\n");
    sandbox.write("mine.yaml", &preset(1));
    let _game = sandbox.start("rookery serve range --preset mine.yaml --paused");
    for health in [2, 3, 4] {
        sandbox.write("mine.yaml", &preset(health));
        sandbox.ctl_until("get player.health", |value| *value == health);
    }
    sandbox.write("mine.yaml", "version: 1\nplayer: {hea");
    let is_the_warning = |line: &&Value| {
        line["level"] == "WARN" && line["message"].as_str().unwrap().starts_with("mine.yaml:")
    };
    eventually("the log names the broken file", || {
        sandbox.json("rookery logs --json").as_array()?.iter().find(is_the_warning).cloned()
    });
    assert_eq!(sandbox.ctl("get player.health"), 4);
}

#[test]
fn logs_carry_tick_and_agent_and_their_verbosity_changes_live() {
    let sandbox = sandbox();
    let _game = sandbox.start("rookery serve range --spawn flanker --bot idle --paused");
    let hits = || {
        let log = sandbox.json("rookery logs --json");
        Vec::from_iter(log.as_array().unwrap().iter().filter(|line| line["level"] == "DEBUG").cloned())
    };
    sandbox.ctl("step 300");
    assert_eq!(hits(), [] as [Value; 0]);
    sandbox.ctl("log debug");
    sandbox.ctl("step 300");
    assert!(hits()[0]["agent"] == 1 && hits()[0]["tick"].as_u64() > Some(300));
}

#[test]
fn a_link_is_private_taken_once_and_free_again_after_a_kill() {
    let sandbox = sandbox();
    let game = sandbox.start("rookery serve range");
    let folder = std::fs::read_dir(sandbox.path(""))
        .unwrap()
        .flatten()
        .map(|entry| entry.path())
        .find(|path| path.join("default.sock").exists())
        .unwrap();
    let mode = |path: &std::path::Path| path.metadata().unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(&folder), mode(&folder.join("default.sock"))), (0o700, 0o600));
    assert!(String::from_utf8_lossy(&sandbox.output("rookery serve").stderr).contains("already running"));
    drop(game);
    let mut game = sandbox.start("rookery serve range");
    sandbox.ctl("quit");
    assert!(game.0.wait().unwrap().success());
}

fn examples(page: &'static str) -> impl Iterator<Item = &'static str> + Clone {
    page.split("```yaml\n").skip(1).map(|rest| rest.split("```").next().unwrap())
}

#[test]
fn the_manuals_kinds_do_what_it_says() {
    let sandbox = sandbox();
    let page = include_str!("../docs/new-kind.md");
    let files = String::from_iter(examples(page));
    let files = files.split("version: 1\n").skip(1);
    let commands = page.lines().filter(|line| line.starts_with("rookery run"));
    let kinds = [
        ("hawk", "damage.by.hawk damage.by.old_hawk query.runs.overhead query.runs.perch"),
        ("medic", "healed.medic shots.medic"),
        ("ambusher", "node.ambusher.lurk damage.by.ambusher"),
        ("spore", "damage.by.spore summoned.spore"),
    ];
    assert_eq!([files.clone().count(), commands.clone().count()], [kinds.len(); 2]);
    for ((file, command), (kind, shown_by)) in files.zip(commands).zip(kinds) {
        sandbox.write(&format!("{kind}.yaml"), &format!("version: 1\n{file}"));
        let metrics = &sandbox.json(&format!("{command} --json"))["metrics"];
        for name in shown_by.split(' ') {
            assert!(metrics[name].as_f64() > Some(0.0), "{name} in {metrics}");
        }
    }
}

#[test]
fn the_manuals_bot_hides_when_it_is_hit() {
    let sandbox = sandbox();
    sandbox.write("coward.yaml", &String::from_iter(examples(include_str!("../docs/bots.md"))));
    let report = sandbox.json("rookery run arena --preset coward.yaml --bot coward --seconds 40 --json");
    for name in ["node.coward.hide", "player.hits"] {
        assert!(report["metrics"][name].as_f64() > Some(0.0), "{name} in {report}");
    }
}

#[test]
fn each_template_plays_as_its_first_lines_say() {
    let sandbox = sandbox();
    for (what, setup) in [
        ("level", "my_level.yaml"),
        ("kind", "depot --preset my_kind.yaml --spawn my_kind=3"),
        ("tree", "range --preset my_tree.yaml --spawn flanker=3 --set enemies.flanker.tree=my_tree"),
    ] {
        let command = format!("rookery new {what} my_{what}");
        assert!(sandbox.output(&command).status.success());
        assert!(!sandbox.output(&command).status.success(), "a file was written over");
        let report = sandbox.json(&format!("rookery run {setup} --bot novice --seconds 60 --json"));
        assert!(report["metrics"]["damage.taken"].as_f64() > Some(0.0), "{what}");
    }
    assert!(sandbox.output("rookery verify my_level.yaml").status.success());
    let idle_threat = "version: 1\nclaims: {fires: {level: range, spawn: turret, bot: idle, seconds: 9, seeds: 1, \
                       metric: enemies.alive, at_least: 1, fails_with: [player.health=9000]}}";
    sandbox.write("claims.yaml", idle_threat);
    let output = sandbox.output("rookery verify claims.yaml");
    assert!(String::from_utf8_lossy(&output.stdout).contains("it still holds with player.health=9000"));
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn the_manuals_examples_play() {
    let sandbox = sandbox();
    let setups = ["--preset example.yaml", "example.yaml", "--preset example.yaml"];
    let pages =
        examples(include_str!("../docs/files.md")).chain(examples(include_str!("../docs/encounters.md")));
    assert_eq!(pages.clone().count(), setups.len());
    for (example, setup) in pages.zip(setups) {
        sandbox.write("example.yaml", example);
        let report = sandbox.json(&format!("rookery run {setup} --bot idle --seconds 60 --json"));
        assert!(report["metrics"]["damage.taken"].as_f64() > Some(0.0), "{setup}");
    }
}

#[test]
fn a_recorded_run_replays_to_the_same_report_and_a_damaged_one_says_so() {
    let sandbox = sandbox();
    sandbox.write("script", "at 1 spawn saw\nat 3 set player.health 400");
    let run =
        sandbox.json(&format!("rookery run {FIGHT} --seconds 5.5 --script script --record a.rook --json"));
    let replay = sandbox.json("rookery replay a.rook --json");
    for field in ["level", "seed", "ticks", "hash", "outcome", "metrics"] {
        assert_eq!(replay[field], run[field], "{field}");
    }
    let bytes = std::fs::read(sandbox.path("a.rook")).unwrap();
    std::fs::write(sandbox.path("a.rook"), &bytes[..bytes.len() * 2 / 3]).unwrap();
    let output = sandbox.output("rookery replay a.rook --json");
    assert!(String::from_utf8_lossy(&output.stderr).contains("a.rook: it is cut off after 00:0"));
    assert_eq!(output.status.code(), Some(2));
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["verified"], true);
}

#[test]
fn a_killed_games_recording_opens_up_to_its_last_second_and_a_replay_logs_nothing_twice() {
    let sandbox = sandbox();
    let game = sandbox.start(&format!("rookery serve {FIGHT} --paused"));
    sandbox.ctl("step 600");
    let lines = sandbox.json("rookery logs --json");
    for command in ["rewind 9", "step 540", "why"] {
        sandbox.ctl(command);
    }
    assert_eq!(sandbox.json("rookery logs --json"), lines);

    let file = sandbox.ctl("record")["file"].as_str().unwrap().to_owned();
    sandbox.ctl("speed 20");
    sandbox.ctl("resume");
    let has_played = || {
        sandbox.json("rookery logs --json").as_array()?.last()?["tick"].as_u64().filter(|tick| *tick > 900)
    };
    let tick = eventually("it has played on", has_played);
    drop(game);
    let _reopened = sandbox.start(&format!("rookery serve {file} --paused"));
    assert!(sandbox.ctl("status")["end"].as_u64().unwrap() + 60 >= tick);
    assert_eq!(sandbox.json(&format!("rookery replay {file} --json"))["verified"], true);
}

#[test]
fn a_bare_mesh_is_checked_searched_and_reloaded_when_it_is_exported_again() {
    let sandbox = sandbox();
    let wall =
        |height: u32| format!("v 0 -200 0\nv 0 200 0\nv 0 200 {height}\nv 0 -200 {height}\nf 1 2 3 4\n");
    sandbox.write("wall.obj", &wall(100));
    let mesh = "wall.obj --scale 0.1 --up z";
    let report = &sandbox.json(&format!("rookery check {mesh} --json"))[0];
    assert_eq!(
        (&report["triangles"], report["bounds"][1][1].as_f64().map(f64::round)),
        (&json!(2), Some(10.0))
    );

    let found = sandbox.json(&format!("rookery path {mesh} --from -5,1,0 --to 5,1,0 --radius 1 --json"));
    assert!(
        found["build_us"].is_number()
            && (22.0..30.0).contains(&found["paths"][0]["length"].as_f64().unwrap()),
        "{found}"
    );
    let lost = sandbox.json(&format!("rookery path {mesh} --from -5,1,0 --to 0,1,0 --radius 1 --json"));
    assert_eq!(lost["paths"][0]["status"], "goal blocked");

    let _game = sandbox.start(&format!("rookery serve {mesh} --spawn flanker=4 --paused"));
    sandbox.write("wall.obj", &wall(300));
    sandbox.ctl_until("marks edit", |marks| marks[0]["text"] == "reloaded wall.obj");
}

#[test]
fn on_a_wide_floor_with_one_wall_most_spawn_zones_that_are_found_are_behind_it() {
    let sandbox = sandbox();
    let yard = "v -60 0 -60\nv -60 0 60\nv 60 0 60\nv 60 0 -60\nv -20 0 0\nv 20 0 0\nv 20 15 0\nv -20 15 0\nf 1 2 3 4\nf 5 6 7 8";
    sandbox.write("yard.obj", yard);
    let said = String::from_utf8(sandbox.output("rookery check yard.obj").stdout).unwrap();
    assert!(said.contains("4 triangles") && said.matches("is in sight of the start").count() <= 2, "{said}");
}

#[test]
fn a_saved_preset_leaves_out_the_defaults_of_a_new_entry_but_not_what_an_heir_overrides() {
    let sandbox = sandbox();
    let _game = sandbox.start("rookery serve range --paused");
    sandbox.ctl("set patterns.sting {shape: fan, count: 3}");
    sandbox.ctl("set enemies.bare {extends: walker, armour: 0}");
    sandbox.ctl("preset save mine.yaml");
    let text = sandbox.read("mine.yaml");
    assert!(text.contains("count: 3") && !text.contains("gravity") && text.contains("armour: 0"), "{text}");
}

#[test]
fn a_lint_error_has_its_line_and_place_and_exits_with_one() {
    let sandbox = sandbox();
    let level = "version: 1\nbounds: {min: [-20, 0, -20], max: [20, 20, 20]}\ngeometry: {a: {at: [0, 5, 0], size: [6, 6, 6]}}\n";
    sandbox.write(
        "a.yaml",
        &format!("{level}starts:\n  first: {{at: [0, 5, 0]}}\nspawn_zones: {{z: {{at: [9, 9, 9]}}}}"),
    );
    let output = sandbox.output("rookery check a.yaml --json");
    let problem = &serde_json::from_slice::<Value>(&output.stdout).unwrap()[0]["problems"][0];
    assert_eq!(
        (output.status.code(), &problem["line"], &problem["position"]),
        (Some(1), &json!(5), &json!([0.0, 5.0, 0.0]))
    );
}

#[test]
fn a_texture_is_made_from_a_recipe_and_again_from_that_picture() {
    let sandbox = sandbox();
    for line in ["bricks --tile 2 -o a.png", "a.png --size 16 --palette #ff0000,#000000 -o b.png"] {
        assert!(sandbox.output(&format!("rookery texture {line}")).status.success(), "{line}");
    }
    let [first, second] = ["a.png", "b.png"].map(|name| Picture::open(&sandbox.path(name)));
    assert_eq!((first.size(), second.size()), ((128, 128), (16, 16)));
    assert!(second.count([255, 0, 0], [0.0, 0.0, 1.0, 1.0]) > 100);
}

#[test]
fn the_profile_names_systems_and_queries_and_its_trace_nests_them_in_ticks() {
    let sandbox = sandbox();
    let _game = sandbox.start("rookery serve range --spawn flanker=4 --bot idle --paused");
    sandbox.ctl("step 300");
    let profile = sandbox.ctl("profile");
    let has =
        |table: &str, name: &str| profile[table].as_array().unwrap().iter().any(|row| row["name"] == name);
    assert!(has("systems", "perception") && has("queries", "flank") && profile["rays"].as_f64() > Some(0.0));

    sandbox.ctl("profile save trace.json");
    let trace: Value = serde_json::from_str(&sandbox.read("trace.json")).unwrap();
    let spans = |name: &str| {
        let named = trace["traceEvents"].as_array().unwrap().iter().filter(|it| it["name"] == name);
        Vec::from_iter(named.map(|it| ["ts", "dur"].map(|key| it[key].as_f64().unwrap())))
    };
    let is_in_a_tick = |[began, took]: &[f64; 2]| {
        spans("tick").iter().any(|it| it[0] <= *began && began + took <= it[0] + it[1])
    };
    assert!(
        spans("tick").len() == 300
            && !spans("`flank`").is_empty()
            && spans("`flank`").iter().all(is_in_a_tick)
    );
}

#[test]
fn a_mesh_reloads_after_its_folder_has_been_deleted_and_made_again() {
    let sandbox = sandbox();
    let export = |height: u32| {
        std::fs::create_dir_all(sandbox.path("art/meshes")).unwrap();
        sandbox
            .write("art/meshes/a.obj", &format!("v 0 {height} 0\nv 0 {height} 60\nv 60 {height} 0\nf 1 2 3"));
    };
    export(0);
    sandbox.write("cast.yaml", "version: 1\nenemies: {wasp: {extends: saw}}");
    sandbox.write(
        "l.yaml",
        "version: 1\nmeshes: {a: {file: art/meshes/a.obj}}\nencounter: {spawns: [{kind: wasp}]}",
    );
    assert_eq!(sandbox.output("rookery check l.yaml").status.code(), Some(2));
    assert_eq!(sandbox.json("rookery check l.yaml --preset cast.yaml --json")[0]["problems"], json!([]));
    let _game = sandbox.start("rookery serve l.yaml --preset cast.yaml --paused");
    let count = |words: &str| sandbox.json("rookery logs --json").to_string().matches(words).count();
    for round in 1..=2 {
        let warnings = count("keeping the last good");
        std::fs::remove_dir_all(sandbox.path("art")).unwrap();
        eventually("it misses the mesh", || (count("keeping the last good") > warnings).then_some(()));
        export(round as u32);
        eventually("it reloads the mesh", || (count("reloaded art/meshes/a.obj") == round).then_some(()));
    }
}

#[test]
fn a_run_that_fails_leaves_the_old_recording_as_it_was() {
    let sandbox = sandbox();
    let run = "rookery run range --seconds 2 --record a.rook";
    assert!(sandbox.output(run).status.success());
    let recording = || std::fs::read(sandbox.path("a.rook")).unwrap();
    let old = recording();
    sandbox.write("typo.txt", "at 1 set player.helth 5");
    assert_eq!(sandbox.output(&format!("{run} --script typo.txt")).status.code(), Some(2));
    assert!(recording() == old);
    assert!(sandbox.output(&format!("{run} --spawn saw")).status.success() && recording() != old);
    assert!(sandbox.output("rookery replay a.rook").status.success());
}

#[test]
fn the_manuals_log_filter_shows_the_agents_queries() {
    let sandbox = sandbox().with_env("ROOKERY_LOG", "warn,rookery_sim::enemy=trace");
    let log = sandbox.output("rookery run range --spawn flanker --seconds 1").stderr;
    assert!(String::from_utf8_lossy(&log).contains("query "));
}

#[test]
fn every_link_in_the_manual_leads_to_a_page_and_a_heading() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let folders = ["", "docs", "docs/games"].map(|folder| root.join(folder).read_dir().unwrap());
    let pages = folders.into_iter().flatten().map(|entry| entry.unwrap().path());
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && !"-_".contains(letter), "")
    };
    let mut broken = Vec::new();
    for page in pages.filter(|path| path.extension().is_some_and(|it| it == "md")) {
        for rest in std::fs::read_to_string(&page).unwrap().split("](").skip(1) {
            let link = rest.split(')').next().unwrap();
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let text = std::fs::read_to_string(&file).unwrap_or_default();
            let has_it = text.lines().any(|line| line.starts_with('#') && anchor(line) == heading);
            if !file.exists() || !heading.is_empty() && !has_it {
                broken.push(format!("{}: {link}", page.display()));
            }
        }
    }
    assert_eq!(broken, Vec::<String>::new());
}
