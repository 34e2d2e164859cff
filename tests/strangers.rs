//! What befalls a stranger: the tutorial, old files, odd files, and a machine that fails.

use rookery_tests::*;

fn sandbox() -> Sandbox {
    Sandbox::beside(env!("CARGO_BIN_EXE_rookery"))
}

fn complaint(output: std::process::Output) -> String {
    assert_eq!(output.status.code(), Some(2));
    String::from_utf8_lossy(&output.stderr).into()
}

/// A block of YAML or OBJ is a file, named by its first line. The console's own commands go by `ctl`.
#[test]
fn the_tutorial_works_as_it_is_written() {
    let (sandbox, mut game, mut said) = (sandbox(), None, String::new());
    for block in include_str!("../docs/tutorial.md").split("```").skip(1).step_by(2) {
        let (language, text) = block.split_once('\n').unwrap();
        let lines = text.lines().map(|line| line.split("  #").next().unwrap());
        match language {
            "yaml" | "obj" => sandbox.write(&text.lines().next().unwrap()[2..], text),
            "text" => assert!(text.lines().all(|line| said.contains(line)), "{text} is not in {said}"),
            _ => lines.for_each(|line| {
                let line = match line.split_once(' ').unwrap_or((line, "")) {
                    _ if language == "console" => format!("rookery ctl {line}"),
                    ("rookery", setup) if setup.starts_with("yard.obj") => {
                        return game = Some(sandbox.start(&format!("rookery serve {setup} --paused")));
                    }
                    ("rookery-game", setup) => format!("rookery run {setup} --seconds 5"),
                    _ => line.to_owned(),
                };
                let output = sandbox.output(&line);
                assert!(output.status.success(), "{line}: {}", String::from_utf8_lossy(&output.stderr));
                said += &String::from_utf8_lossy(&output.stdout);
            }),
        }
    }
    assert!(game.is_some() && sandbox.read("fair.yaml").contains("wasp"));
}

#[test]
fn a_level_a_preset_a_script_and_claims_of_version_1_open_whole() {
    let sandbox = sandbox();
    for file in
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures")).unwrap().flatten()
    {
        std::fs::copy(file.path(), sandbox.path("").join(file.file_name())).unwrap();
    }
    let setup = "level-1.yaml --preset preset-1.yaml";
    let report =
        sandbox.json(&format!("rookery run {setup} --script script-1.txt --bot idle --seconds 20 --json"));
    assert!(
        ["wasp", "sniper"]
            .iter()
            .all(|kind| report["metrics"][format!("damage.by.{kind}")].as_f64() > Some(0.0))
    );
    assert!(sandbox.output("rookery verify claims-1.yaml").status.success());
    let _game = sandbox.start(&format!("rookery serve {setup} --paused"));
    assert_eq!(sandbox.ctl("get enemies.wasp.flight.max_speed"), 24);
    assert_eq!(sandbox.ctl("get level.geometry.door.slides.by"), json!([0, 8, 0]));
    assert_eq!(sandbox.ctl("things").as_array().unwrap().len(), 11);
}

#[test]
fn a_level_as_windows_saves_it_plays_as_the_clean_one_before_and_after_it_names_its_schema() {
    let (sandbox, clean) = (sandbox(), include_str!("fixtures/level-1.yaml"));
    let odd =
        clean.replace("health: 500", "health: \"500\"").replace("# A level", "# Größe") + "enemies:\nsky:\n";
    let name = "mes niveaux/île 2.yaml";
    std::fs::create_dir(sandbox.path("mes niveaux")).unwrap();
    sandbox.write(name, &format!("\u{feff}{}", odd.replace('\n', "\r\n")));
    sandbox.write("clean.yaml", clean);
    let hash = |name: &str| {
        let output = sandbox.command("rookery run --seconds 2 --json").arg(name).output().unwrap();
        serde_json::from_slice::<Value>(&output.stdout).unwrap()["hash"].clone()
    };
    assert_eq!(hash(name), hash("clean.yaml"));
    for _ in 0..2 {
        assert!(sandbox.command("rookery schema --for").arg(name).status().unwrap().success());
    }
    assert!(
        sandbox
            .read(name)
            .starts_with("# yaml-language-server: $schema=rookery-level.schema.json\r\n# Größe")
    );
    assert!(sandbox.read("mes niveaux/rookery-level.schema.json").contains("spawn_zones"));
    assert_eq!(hash(name), hash("clean.yaml"));
}

#[test]
fn a_level_reads_no_file_but_a_mesh_or_a_picture_even_through_a_link() {
    let sandbox = sandbox();
    sandbox.write("diary.txt", "v 0 0 0\nv 9 0 0\nv 0 0 9\nf 1 3 2\n");
    std::os::unix::fs::symlink("diary.txt", sandbox.path("floor.obj")).unwrap();
    for (file, why) in [("diary.txt", "diary.txt"), ("floor.obj", "a link to another kind of file")] {
        sandbox.write("shared.yaml", &format!("version: 1\nmeshes: {{main: {{file: {file}}}}}\n"));
        let said = complaint(sandbox.output("rookery run shared.yaml --seconds 1"));
        assert!(said.contains(why), "{said}");
    }
}

#[test]
fn a_disk_that_fills_during_a_save_leaves_the_old_file_and_the_edits() {
    let sandbox = sandbox();
    let old = format!("version: 1\n{}", "# A long note.\n".repeat(400));
    sandbox.write("mine.yaml", &old);
    let _game = sandbox.start_with_little_room("rookery serve --preset mine.yaml --paused");
    sandbox.ctl("set player.health 77");
    for line in ["preset save mine.yaml", "level save level.yaml", "record save fight.rook"] {
        let said = complaint(sandbox.output(&format!("rookery ctl {line}")));
        assert!(said.contains("has room"), "{line}: {said}");
    }
    let names = std::fs::read_dir(sandbox.path("")).unwrap().flatten().filter(|it| it.path().is_file());
    assert_eq!(Vec::from_iter(names.map(|it| it.file_name())), ["mine.yaml"]);
    assert_eq!((sandbox.read("mine.yaml"), sandbox.ctl("diff")[0]["to"].as_f64()), (old, Some(77.0)));
}

#[test]
fn a_game_that_is_killed_while_it_saves_leaves_whole_files_and_its_edits_in_its_recording() {
    let sandbox = sandbox();
    for round in 1..=8 {
        let game = sandbox.start("rookery serve range --paused");
        sandbox.ctl("preset save mine.yaml");
        sandbox.ctl(&format!("set player.health {round}"));
        let recording = sandbox.ctl("record")["file"].as_str().unwrap().to_owned();
        let mut saver = Process(sandbox.command("rookery ctl preset save mine.yaml").spawn().unwrap());
        std::thread::sleep(std::time::Duration::from_millis(round * 3));
        drop(game);
        saver.0.wait().unwrap();
        assert!(sandbox.output("rookery check mine.yaml").status.success());

        let _game = sandbox.start(&format!("rookery serve {recording} --paused"));
        sandbox.ctl("preset save rescued.yaml");
        assert!(sandbox.read("rescued.yaml").contains(&format!("health: {round}")));
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = String::from_utf8(sandbox().output("rookery completions bash").stdout).unwrap();
    assert!(["sweep", "--preset", "--host"].iter().all(|word| script.contains(word)));
}
