//! What is saved, what is listed and what will play agree.

use super::*;

impl Lab {
    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }

    fn edited_paths(&mut self) -> Vec<Value> {
        self.run("diff").as_array().unwrap().iter().map(|edit| edit["path"].clone()).collect()
    }
}

#[test]
fn edits_that_are_still_to_come_in_a_fork_are_listed_and_saved() {
    let mut lab = Lab::new("range --bot idle");
    lab.write("p.yaml", "version: 1\n");
    lab.run("preset load p.yaml; step 900; set player.health 77; step 60; seek 7; set player.radius 2");
    assert_eq!(lab.edited_paths(), ["player.health", "player.radius"]);
    assert_eq!(lab.run("status")["edits"], 2);
    lab.run("preset save p.yaml");
    assert!(lab.read("p.yaml").contains("health: 77") && lab.read("p.yaml").contains("radius: 2"));
    lab.session.reload_files();
    assert_eq!((lab.edited_paths(), lab.run("get player.health")), (Vec::new(), json!(250)));
    assert_eq!(lab.run("set player.armour 5; step 600; get player.health"), 77);
    assert_eq!(lab.edited_paths(), ["player.armour"]);
    lab.write("p.yaml", "version: 1\nplayer: {health: 88}");
    assert_eq!(lab.run("get player.health"), 88);
}

#[test]
fn a_save_while_rewound_does_not_fork_the_fight_and_a_real_change_does() {
    let mut lab = Lab::new("range --bot idle");
    lab.write("p.yaml", "version: 1\n");
    lab.run("preset load p.yaml; step 900; set player.health 77; step 60; seek 7; preset save p.yaml");
    lab.session.reload_files();
    let status = lab.run("status");
    assert_eq!(
        json!([status["fork"], status["tick"], status["end"], status["edits"]]),
        json!([null, 420, 960, 0])
    );
    lab.write("p.yaml", "version: 1\nplayer: {health: 88}");
    assert_eq!((lab.run("status")["fork"].clone(), lab.run("get player.health")), (json!(420), json!(88)));
}

#[test]
fn games_that_save_one_preset_at_once_keep_every_edit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("p.yaml").display().to_string();
    fs::write(&path, "version: 1\n").unwrap();
    let kinds = ["saw", "sniper", "flanker", "walker"];
    let together = std::sync::Barrier::new(kinds.len());
    std::thread::scope(|scope| {
        for kind in kinds {
            let path = &path;
            let together = &together;
            scope.spawn(move || {
                let mut lab = Lab::new(&format!("range --preset {path}"));
                lab.run(&format!("set enemies.{kind}.health 777"));
                together.wait();
                lab.run(&format!("preset save {path}"));
            });
        }
    });
    assert_eq!(fs::read_to_string(path).unwrap().matches("777").count(), kinds.len());
}

#[test]
fn a_preset_that_the_level_uses_reloads_and_is_recorded() {
    let mut lab = Lab::new("range --bot idle");
    let room = "bounds: {min: [0, 0, 0], max: [20, 20, 20]}\nstarts: {a: {at: [5, 5, 5]}}\nspawn_zones: {z: {at: [9, 9, 9]}}";
    lab.write("cast.yaml", "version: 1\nenemies: {wasp: {extends: saw, health: 7}}");
    lab.write(
        "l.yaml",
        &format!("version: 1\nuses: [cast.yaml]\nencounter: {{spawns: [{{kind: wasp}}]}}\n{room}"),
    );
    lab.run("level l.yaml; step 70");
    lab.write("cast.yaml", "version: 1\nenemies: {wasp: {extends: saw, health: 9}}");
    let hash = lab.run("step 70; record save a.rook; status")["hash"].clone();
    fs::remove_file(lab.folder.path().join("cast.yaml")).unwrap();
    assert_eq!(lab.run("record open a.rook; seek end; status")["hash"], hash);
    assert_eq!(lab.run("get enemies.wasp.health"), 9);
}

const ROOM: &str = "version: 1\nbounds: {min: [-20, 0, -20], max: [20, 20, 20]}\nstarts: {a: {at: [0, 9, 0]}}\nspawn_zones: {z: {at: [9, 9, 9]}}\n";

#[test]
fn a_thing_placed_while_rewound_does_not_take_the_name_of_a_later_one() {
    let mut lab = Lab::new("range --bot idle");
    lab.run("step 900; place block at 5,2,5; step 60; seek 7; place block at -15,2,-15");
    assert_eq!(lab.edited_paths(), ["level.geometry.block_1", "level.geometry.block_2"]);
}

#[test]
fn a_reset_while_rewound_drops_later_edits_too() {
    for fork in ["", "set player.radius 2;"] {
        for reset in ["reset all", "reset player; reset level", "reset player; reset level.geometry.block_1"]
        {
            let mut lab = Lab::new("range --bot idle");
            lab.run(&format!(
                "step 900; set player.health 333; place block at 5,2,5; step 60; seek 7; {fork} {reset}"
            ));
            assert_eq!(lab.edited_paths(), [""; 0], "{fork} {reset}");
            assert_eq!(lab.run("step 600; get player.health"), 250);
        }
    }
}

#[test]
fn games_that_save_spawns_to_one_preset_keep_them_all() {
    let mut first = Lab::new("range");
    first.write("p.yaml", "version: 1\n");
    let path = first.folder.path().join("p.yaml").display().to_string();
    let mut second = Lab::new(&format!("range --preset {path}"));
    second.run("spawn sniper");
    first.run("preset load p.yaml; spawn saw; preset save p.yaml");
    second.run(&format!("preset save {path}"));
    assert_eq!(["saw", "sniper"].map(|kind| first.read("p.yaml").matches(kind).count()), [1, 1]);
}

#[test]
fn a_shared_preset_does_not_take_a_value_that_the_level_hides_and_says_so() {
    let mut lab = Lab::new("range");
    lab.write("cast.yaml", "version: 1\n");
    lab.write("l.yaml", &format!("{ROOM}uses: [cast.yaml]\nplayer: {{health: 100}}"));
    lab.run("level l.yaml; set player.health 50; set player.armour 7");
    let reply = lab.session.execute("preset save cast.yaml", lab.folder.path()).unwrap().text;
    assert!(reply.starts_with("saved 1 value") && reply.contains("not player.health"), "{reply}");
    assert_eq!(lab.read("cast.yaml"), "version: 1\nplayer:\n  armour: 7\n");
    assert_eq!(lab.edited_paths(), ["player.health"]);
}

#[test]
fn a_saved_level_names_its_meshes_from_its_own_folder() {
    let mut lab = Lab::new("range");
    for name in ["art", "levels"].iter() {
        fs::create_dir(lab.folder.path().join(name)).unwrap();
    }
    lab.write("art/a.obj", "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4");
    lab.write("levels/l.yaml", ROOM);
    for opening in ["place mesh art/a.obj", "level art/a.obj", "level levels/l.yaml; place mesh art/a.obj"] {
        lab.run(&format!("{opening}; level save levels/saved.yaml"));
        let text = lab.read("levels/saved.yaml");
        assert!(text.contains("\"../art/a.obj\""), "{opening}: {text}");
        assert_eq!(lab.edited_paths(), [""; 0]);
    }
    lab.run("level save top.yaml");
    assert!(lab.read("top.yaml").contains("\"art/a.obj\""));
}
