//! Importing, editing, linting and mapping levels.

use super::*;
use glam::Vec3;
use rookery_content::picture::Picture;
use rookery_content::things::vector_of;
use rookery_sim::Id;

const ROOM: &str = "version: 1
bounds: {min: [-40, 0, -40], max: [40, 20, 40]}
starts: {first: {at: [0, 10, 30]}}
spawn_zones: {far: {at: [0, 10, -30], radius: 1}}
geometry:
  floor: {at: [0, -1, 0], size: [80, 2, 80]}
";
const WALL: &str = "  wall: {at: [0, 10, 0], size: [80, 20, 2]}\n";

impl Lab {
    pub(super) fn on(level: &str) -> Self {
        let mut lab = Self::new("range --bot idle --set player.invulnerable=true");
        lab.write("mine.yaml", level);
        lab.run("level mine.yaml");
        lab
    }

    fn lints(&mut self) -> Vec<(String, Vec3)> {
        let findings = self.run("lint");
        let finding =
            |it: &Value| (it["lint"].as_str().unwrap().to_owned(), vector_of(&it["position"]).unwrap());
        findings.as_array().unwrap().iter().map(finding).collect()
    }

    /// Where agent 1 is on each tick.
    fn track(&mut self, ticks: usize) -> Vec<Vec3> {
        let place = |_| {
            self.session.tick();
            self.session.world().position_of(Id(1)).unwrap()
        };
        (0..ticks).map(place).collect()
    }
}

/// `None`, with a word of it, where the file is absent.
fn shared_mesh(name: &str) -> Option<String> {
    let path = format!("{}/../../../shared/data/mesh/{name}", env!("CARGO_MANIFEST_DIR"));
    fs::metadata(&path).inspect_err(|_| eprintln!("skipped: {name} is absent")).ok().map(|_| path)
}

#[test]
fn each_real_mesh_loads_with_its_listed_triangles() {
    for (name, triangles) in [
        ("zdm2.glb", 58_772),
        ("pandora.obj", 60_810),
        ("nav_test.obj", 1612),
        ("godot_nav_level.obj", 138),
        ("CesiumMilkTruck.glb", 3624),
        ("BoxInterleaved.glb", 12),
        ("SimpleSparseAccessor.gltf", 12),
        ("TriangleWithoutIndices.gltf", 1),
        ("cubeFan.glb", 12),
    ] {
        if let Some(path) = shared_mesh(name) {
            assert_eq!(Lab::new(&path).session.stack().level().triangle_count(), triangles, "{name}");
        }
    }
}

#[test]
fn all_eight_kinds_fight_in_real_levels() {
    let kinds = ["turret", "pylon", "sniper", "mortar", "flanker", "walker", "saw", "rammer"];
    for (name, scale) in [("zdm2.glb", 1.0), ("pandora.obj", 0.125)] {
        let Some(path) = shared_mesh(name) else { continue };
        let mix = kinds.map(|kind| format!("{kind}=4")).join(",");
        let mut lab = Lab::new(&format!(
            "{path} --scale {scale} --spawn {mix} --bot novice --set player.invulnerable=true"
        ));
        let fights = [1, 2].map(|seed| lab.run(&format!("restart {seed}; step 10000; metrics")));
        for kind in kinds {
            assert!(
                fights.iter().any(|it| it[format!("hits.{kind}")].as_f64() > Some(0.0)),
                "{kind} in {name}"
            );
        }
    }
}

#[test]
fn a_re_export_reloads_and_a_recording_keeps_each_version() {
    let floor = |height: u32| {
        format!(
            "v -300 -300 {height}\nv 300 -300 {height}\nv 300 300 {height}\nv -300 300 {height}\nf 1 2 3 4\n"
        )
    };
    let mut lab = Lab::new("range");
    lab.write("my map.obj", &floor(0));
    lab.write("mine.yaml", "version: 1\nmeshes: {main: {file: my map.obj, scale: 0.1, up: z}}");
    lab.run("level mine.yaml; spawn walker; step 60");
    for text in [floor(20), "v 1 2".into()] {
        lab.write("my map.obj", &text);
        let extent = lab.session.stack().level().extent();
        assert!(
            extent.min.abs_diff_eq(Vec3::new(-30.0, 2.0, -30.0), 1e-3) && extent.size().y < 1e-3,
            "{extent:?}"
        );
    }
    let hash = lab.run("step 60; record save a.rook; status")["hash"].clone();
    fs::remove_file(lab.folder.path().join("my map.obj")).unwrap();
    assert_eq!(
        (&lab.run("record open a.rook; seek end; status")["hash"], lab.session.diverged_at()),
        (&hash, None)
    );
}

#[test]
fn named_empties_become_starts_zones_and_routes_and_the_rest_are_named() {
    let names = ["Start", "spawn.001", "Patrol_Roof.010", "Patrol_Roof.002", "lamp"];
    let empties = (1..).zip(names).map(|(x, name)| json!({"name": name, "translation": [x, 0, 1]}));
    let gltf = json!({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0, 1, 2, 3, 4, 5]}],
        "nodes": Vec::from_iter(empties.chain([json!({"mesh": 0})])),
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [40, 0, 40]}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"byteLength": 36, "uri": "the%20floor.bin"}],
    });
    let mut lab = Lab::new("range");
    let floor = [0f32, 0., 0., 0., 0., 40., 40., 0., 0.].map(f32::to_le_bytes);
    fs::write(lab.folder.path().join("the floor.bin"), floor.as_flattened()).unwrap();
    lab.write("a.gltf", &gltf.to_string());
    assert_eq!(lab.run("level a.gltf; inspect 0")["position"], json!([1.0, 2.0, 1.0]));
    let level = lab.session.stack().level();
    assert_eq!((level.spawn_zones.len(), level.spawn_zones[0].at.x), (1, 2.0));
    assert_eq!(Vec::from_iter(level.routes["roof"].points.values().map(|it| it.at.x)), [4.0, 3.0]);
    assert!(level.left_out[0].cause.ends_with("not used: lamp"));
}

#[test]
fn a_level_past_a_limit_is_refused_with_the_figure_and_a_hint() {
    let mut lab = Lab::new("range");
    lab.write("huge.obj", "v 0 0 0\nv 90000 0 0\nv 0 0 90000\nf 1 2 3");
    let refusal = lab.refusal("level huge.obj");
    assert!(refusal.contains("90000 m across") && refusal.contains("wrong scale"), "{refusal}");
    lab.write("spy.yaml", "version: 1\nmeshes: {a: {file: spy.yaml}}");
    assert!(
        lab.refusal("level spy.yaml")
            .starts_with("spy.yaml:2: meshes.a: cannot read `spy.yaml`: its name ends in none of")
    );
}

#[test]
fn every_thing_can_be_placed_changed_undone_and_saved_with_the_files_comments() {
    let text =
        rookery_content::Source::find(rookery_content::FileKind::Level, "outpost", "".as_ref()).unwrap().text;
    let text = text.replace("\nplaced:", "\n# Buildings.\nplaced:").replace("voxel: 3", "voxel: 4 # coarse");
    let mut lab = Lab::on(&text);
    lab.write("rock.obj", "v 0 0 0\nv 4 0 0\nv 0 4 4\nf 1 2 3");
    let named = ["enemy saw", "prefab hut", "waypoint new", "waypoint air_watch", "mesh rock.obj"];
    let things = lab.run("snap 2; things").as_array().unwrap().len();
    // Roads, sites and the parts of buildings find their own place, and have their own tests.
    let plain = rookery_link::command::PLAIN_THINGS.into_iter().take_while(|it| *it != "straight");
    let is_built = |it: &&str| ["room", "stairs", "ladder", "door", "doorway", "window"].contains(it);
    for what in plain.filter(|it| !is_built(it)).chain(named) {
        lab.run(&format!(
            "place {what} at 61,40.4,70; edit copy; edit delete; undo; undo; pick previous; pick next"
        ));
        let path =
            lab.run(&format!("undo; place {what} at 60.7,40.4,70; edit move 0,0,3.1; status"))["picked"]
                .clone();
        assert_eq!(lab.run(&format!("get {}.at", path.as_str().unwrap())), json!([60, 40, 74]), "{what}");
    }
    lab.run("pick west_tower; edit turn 0,20,0; edit grow 9,9,9; pick nodes.depot; edit delete; pick near_ore; edit at 30,16,-20");
    assert_eq!(lab.run("things").as_array().unwrap().len(), things + 19);
    assert!(lab.refusal("level arena").contains("edits that no file holds"));
    let hash = lab.run("level save mine.yaml; restart; step 30; status")["hash"].clone();
    assert_eq!((lab.run("diff"), &lab.run("level mine.yaml; step 30; status")["hash"]), (json!([]), &hash));

    let saved = fs::read_to_string(lab.folder.path().join("mine.yaml")).unwrap();
    let mut lines = saved.lines();
    let lost =
        Vec::from_iter(text.lines().filter(|old| !saved.contains(old) || !lines.any(|new| new == *old)));
    assert!(
        lost.len() == 5 && saved.contains("\n  block_1: {at: [60, 40, 74], size: [4, 4, 4]}\n"),
        "{lost:#?}\n{saved}"
    );
}

#[test]
fn a_shipped_level_is_saved_as_a_copy_and_one_move_changes_one_line() {
    let mut lab = Lab::new("arena");
    let old = lab.session.stack().bundle().level.text.clone();
    lab.run("pick keep_spire; edit move 2,0,0; set player.health 5; level save mine.yaml");
    let new = fs::read_to_string(lab.folder.path().join("mine.yaml")).unwrap();
    assert_eq!(new, old.replace("at: [0, 28, 0]", "at: [2, 28, 0]"));
    assert_eq!(lab.run("diff").as_array().unwrap().len(), 1);
}

#[test]
fn each_lint_finds_its_fault_where_it_is() {
    let half = |gap: f32| {
        format!(
            "  west: {{at: [{}, 10, 0], size: [60, 20, 2]}}\n  east: {{at: [30, 10, 0], size: [40, 20, 2]}}\n",
            -20.0 - gap
        )
    };
    let flanker = "encounter: {spawns: [{kind: flanker}]}\n";
    let route = "routes: {r: {kinds: [saw], points: {a: {at: [5, 9, 20]}, b: {at: [5, 9, -20]}}}}\n";
    for (more, lint, near) in [
        (flanker.to_owned(), "in_sight", Vec3::new(0.0, 10.0, -30.0)),
        (format!("{WALL}{flanker}"), "unreachable", Vec3::new(0.0, 10.0, -30.0)),
        (format!("{}voxel: 0.5\n{flanker}", half(2.0)), "too_narrow", Vec3::new(9.0, 10.0, 0.0)),
        (
            format!("{WALL}encounter: {{posts: {{a: {{kind: saw, at: [7, 9, 0]}}}}}}"),
            "inside",
            Vec3::new(7.0, 9.0, 0.0),
        ),
        (format!("{WALL}{route}"), "broken_route", Vec3::new(5.0, 9.0, 20.0)),
    ] {
        let lints = Lab::on(&format!("{ROOM}{more}")).lints();
        assert!(lints.iter().any(|(name, at)| name == lint && at.distance(near) < 4.0), "{lint}: {lints:?}");
    }
    let mut open = Lab::on(&format!("{ROOM}{}{flanker}", half(8.0)));
    assert_eq!(open.lints(), []);
    open.run("despawn all; place enemy turret at -20,2,-20");
    assert!(open.lints().iter().any(|(name, at)| name == "safe_spot" && at.z > 0.0));
}

#[test]
fn flyers_and_walkers_keep_to_their_routes_and_out_of_closed_and_costly_areas() {
    for (kind, height) in [("flanker", 10), ("walker", 3)] {
        for area in [
            "{at: [0, 90, 0], size: [1, 1, 1]}",
            "{at: [0, 10, 0], size: [24, 30, 24], closed: true}",
            "{at: [0, 10, 0], size: [24, 30, 24], cost: 9}",
        ] {
            let mut lab = Lab::on(&format!(
                "{ROOM}areas: {{a: {area}}}\nroutes: {{r: {{points: {{a: {{at: [-30, {height}, 0]}}, b: {{at: [30, {height}, 0]}}}}}}}}
enemies: {{{kind}: {{perception: {{sight: {{range: 0}}}}}}}}\nencounter: {{posts: {{a: {{kind: {kind}, at: [-30, {height}, 0]}}}}}}"
            ));
            let track = lab.track(5400);
            let far = track
                .iter()
                .position(|at| at.x > 26.0)
                .unwrap_or_else(|| panic!("{kind} with {area} never got there"));
            assert!(track[far..].iter().any(|at| at.x < -26.0), "{kind} with {area}");
            assert_eq!(
                track.iter().any(|at| at.x.abs().max(at.z.abs()) < 10.0),
                area.contains("90"),
                "{kind} with {area}"
            );
        }
    }
}

#[test]
fn a_trigger_goes_off_once() {
    let mut lab = Lab::on(&format!(
        "{ROOM}encounter: {{triggers: {{t: {{at: [9, 9, 9], size: [4, 4, 4], spawns: [{{kind: turret, at: [0, 2, -9]}}]}}}}}}"
    ));
    assert_eq!(lab.run("step 30; agents"), json!([]));
    lab.run("move player to 9,9,9; step 30; move player to 0,9,30; step 9; move player to 9,9,9; step 30");
    assert_eq!(lab.kinds(), "turret1");
}

#[test]
fn maps_show_a_walls_shadow_its_cover_and_where_the_player_died() {
    let wall = "  wall: {at: [0, 5, 0], size: [80, 10, 2]}\n";
    let mut lab =
        Lab::on(&format!("{ROOM}{wall}encounter: {{posts: {{a: {{kind: turret, at: [0, 2, -20]}}}}}}"));
    let mut values = |command: &str, places: [f32; 2]| {
        lab.run(command);
        places.map(|z| lab.session.map().unwrap().value_at(Vec3::new(0.2, 0.0, z + 0.2)))
    };
    assert_eq!(values("map exposure turret at 4", [-8.0, 8.0]), [Some(255), Some(0)]);
    assert_eq!(values("map exposure turret at 19", [-8.0, 8.0]), [Some(255), Some(255)]);
    assert_eq!(values("map cover at 4", [0.0, 30.0]), [None, Some(0)]);
    let dying = "set player.invulnerable false; set player.health 1; move player to 0.2,6,-7.8; step 900; restart; move player to 0.2,9,30.2; step 30";
    assert_eq!(values(&format!("{dying}; map deaths"), [-8.0, 30.0]), [Some(255), Some(0)]);
    assert_eq!(values("map hits at 19", [-8.0, 30.0]), [Some(0), Some(0)]);
    assert!(values("map visits; map save m.png", [-8.0, 30.0]).iter().all(|value| *value > Some(0)));
    assert_eq!(Picture::decode(&fs::read(lab.folder.path().join("m.png")).unwrap()).unwrap().size.x, 576);
}

#[test]
fn a_restored_or_copied_entry_is_saved_in_its_place_and_moves_no_other_line() {
    let mut lab = Lab::new("outpost");
    let read = |lab: &Lab| fs::read_to_string(lab.folder.path().join("a.yaml")).unwrap();
    lab.run("level save a.yaml");
    let first = read(&lab);
    lab.run("pick points.gorge; edit delete; level save a.yaml; undo; level save a.yaml");
    assert_eq!((read(&lab), lab.run("diff")), (first, json!([])));
    lab.run("pick layers.blast; edit copy; edit size 20,4,0; level save a.yaml");
    let copy = read(&lab).lines().skip_while(|line| !line.contains("blast:")).nth(1).unwrap().to_owned();
    assert!(copy.contains("blast_1: {type: crater") && copy.contains("radius: 10, height: 4"), "{copy}");
}

#[test]
fn nothing_unsaved_is_lost_to_a_save_or_to_a_change_of_level() {
    let mut lab = Lab::new("range");
    lab.run("place enemy turret at 0,5,20");
    assert!(lab.refusal("level arena").contains("`reset encounter.posts` drops them"));
    assert!(lab.refusal("edit move 0.4,0,0").contains("snap"));
    lab.run("level save a.yaml");
    lab.write("a.yaml", "version: 1\nbounds: {oops");
    assert!(lab.refusal("level save a.yaml").contains("changes that have not loaded"));
}

#[test]
fn a_flat_mesh_has_its_places_apart_and_can_be_saved_from_another_folder() {
    let mut lab = Lab::new("range");
    fs::create_dir(lab.folder.path().join("art")).unwrap();
    lab.write("art/flat.obj", "v -100 0 -100\nv -100 0 100\nv 100 0 100\nv 100 0 -100\nf 1 2 3 4");
    lab.run("level art/flat.obj; level save flat.yaml; level range; level flat.yaml");
    let level = lab.session.stack().level();
    assert!(level.spawn_zones.values().all(|zone| zone.at.distance(level.starts[0].at) > 20.0));
}
