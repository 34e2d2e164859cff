//! What engines export, as levels.

use super::*;
use glam::{Vec3, vec3};
use rookery_content::Level;
use rookery_content::level::Cover;
use std::sync::Arc;

fn level(name: &str) -> Arc<Level> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/import");
    load(&folder, name, &[]).unwrap().level().clone()
}

fn notes(level: &Level) -> String {
    String::from_iter(level.left_out.iter().map(|note| format!("{note}\n")))
}

/// The height of the highest solid surface there.
fn top(level: &Level, x: f32, z: f32) -> f32 {
    let drop = level.shape.ray(vec3(x + 0.01, 50.0, z + 0.01), Vec3::NEG_Y, 100.0).unwrap();
    ((50.0 - drop) * 10.0).round() / 10.0
}

fn places(level: &Level) -> [Vec<[f32; 2]>; 2] {
    let flat = |at: Vec3| [at.x.round(), at.z.round()];
    [
        level.starts.values().map(|it| flat(it.at)).collect(),
        level.spawn_zones.values().map(|it| flat(it.at)).collect(),
    ]
}

#[test]
fn what_cannot_matter_to_a_level_is_left_out_with_a_note() {
    for (name, triangles, note) in [
        ("hidden-node.gltf", 12, "hidden nodes are left out: `Crate`"),
        ("animated-property.gltf", 12, "animations are not played"),
        ("empty-second-scene.gltf", 12, ""),
        ("sky-sphere.gltf", 12, "a sky is left out"),
        ("skinned-prop.gltf", 12, "skinned meshes are left out: `Flag`"),
        ("named-light.gltf", 12, "lights and cameras are left out: `Spawn_Light`"),
        ("grey.obj", 2, ""),
        ("some-colours.obj", 3, ""),
        ("one-coordinate.obj", 2, ""),
    ] {
        let level = level(name);
        assert_eq!(level.triangle_count(), triangles, "{name}");
        assert!(
            notes(&level).contains(note) && notes(&level).is_empty() == note.is_empty(),
            "{}",
            notes(&level)
        );
        assert!(level.spawn_zones.keys().all(|zone| zone.starts_with("found")), "{name}");
    }
    assert_eq!(level("grey.obj").batches[0].colours[0], [[0.8; 3]; 3]);
}

#[test]
fn a_collider_is_solid_in_place_of_what_is_drawn() {
    let level = level("collision-shapes.gltf");
    assert_eq!([top(&level, 10.0, 0.0), top(&level, 13.0, 0.0), top(&level, -10.0, 0.0)], [2.0, 0.0, 4.0]);
    assert_eq!((level.triangle_count(), level.extent().max.y), (24, 8.0));
}

#[test]
fn markers_are_known_by_each_engines_names() {
    assert_eq!(places(&level("marker-names.gltf")), [[[20.0, 3.0], [15.0, 3.0]], [[10.0, 3.0], [5.0, 3.0]]]);
    assert_eq!(places(&level("start-with-child.gltf"))[0], [[30.0, 30.0]]);
}

#[test]
fn far_tiles_stay_side_by_side() {
    assert_eq!(level("far-tiles.yaml").extent().size(), vec3(200.0, 0.0, 100.0));
    let tile = |x: u32| format!("v {x} 0 0\nv {x} 0 100\nv {} 0 0\nf 1 2 3", x + 100);
    let level = "version: 1\nmeshes: {near: {file: a.obj}, far: {file: b.obj}, prop: {file: c.obj}}";
    let folder =
        folder_of(&[("a.obj", &tile(1940)), ("b.obj", &tile(2040)), ("c.obj", &tile(0)), ("l.yaml", level)]);
    let extents = load(folder.path(), "l.yaml", &[]).unwrap().level().extents.clone();
    assert_eq!(
        ["near", "far", "prop"].map(|name| extents[&format!("meshes.{name}")].min.x),
        [-100.0, 0.0, 0.0]
    );
}

#[test]
fn godots_default_export_loads_with_its_collision_shapes_and_markers() {
    let level = level("godot.glb");
    assert_eq!(places(&level), [vec![[0.0, 30.0]], vec![[-30.0, -20.0], [30.0, -20.0]]]);
    assert_eq!(
        [0.0, 10.0, -10.0, -15.0, 15.0, 20.0].map(|x| top(&level, x, -30.0)),
        [6.0, 4.0, 5.0, 4.0, 3.0, 3.0]
    );
    // The tower, the hidden crate, the trigger and the player.
    assert_eq!(
        [(20.0, 0.0), (0.0, 10.0), (0.0, -10.0), (0.0, 30.0)].map(|(x, z)| top(&level, x, z)),
        [12.0, 0.0, 0.0, 0.0]
    );
    assert!(level.bounds.max.x < 50.0 && notes(&level).contains("`Backdrop`"));
}

#[test]
fn blenders_default_exports_load() {
    for name in ["blender.glb", "blender.obj"] {
        let level = level(name);
        assert_eq!(
            [(20.0, 0.0), (-20.0, 0.0), (-23.0, 0.0)].map(|(x, z)| top(&level, x, z)),
            [12.0, 2.0, 0.0],
            "{name}"
        );
        assert!(level.bounds.max.x < 50.0, "{name}");
    }
    assert_eq!(places(&level("blender.glb")), [vec![[0.0, 30.0]], vec![[-30.0, -20.0], [30.0, -20.0]]]);
}

#[test]
fn only_images_that_are_shown_are_taken_and_only_from_folders_that_the_level_gives() {
    let obj = "mtllib a.mtl\nv 0 0 0\nv 0 0 60\nv 60 0 0\nusemtl own\nf 1 2 3\nusemtl far\nf 1 2 3\nusemtl whole\nf 1 2 3";
    let pictures = ["level/own.png", "level/unused.png", "level/art/whole.png", "private/far.png"]
        .map(|name| (name, name));
    let folder = folder_of(&[&pictures[..], &[("level/a.obj", obj)]].concat());
    let home = folder.path().canonicalize().unwrap().display().to_string();
    let images = [
        ("own", "own.png"),
        ("unused", "unused.png"),
        ("far", "../private/far.png"),
        ("whole", &format!("{home}/level/art/whole.png")),
    ];
    let mtl = String::from_iter(
        images.map(|(name, file)| format!("newmtl {name}\nmap_Kd {file}\nmap_Bump {home}/b.png\n")),
    );
    fs::write(folder.path().join("level/a.mtl"), mtl).unwrap();
    let taken = |keys: &str| {
        fs::write(
            folder.path().join("level/l.yaml"),
            format!("version: 1\nmeshes: {{a: {{file: a.obj, {keys}}}}}"),
        )
        .unwrap();
        let stack = load(folder.path(), "level/l.yaml", &[]).unwrap();
        let files = &stack.bundle().assets.files;
        assert!(files.values().all(|asset| !asset.text().unwrap_or_default().contains(&home)));
        let shown =
            stack.level().batches.iter().filter(|batch| matches!(batch.cover, Cover::Image(..))).count();
        let pictures = Vec::from_iter(
            files.iter().filter(|(name, it)| name.ends_with("png") && it.is_present()).map(|it| it.0.clone()),
        );
        assert_eq!(shown, pictures.len());
        (pictures.join(" "), notes(stack.level()).contains("outside the level's folder"))
    };
    assert_eq!(taken(""), ("art/whole.png own.png".into(), true));
    assert_eq!(taken("folders: [../private]"), ("../private/far.png art/whole.png own.png".into(), false));
    assert_eq!(taken("texture: rock"), (String::new(), false));
}

#[test]
fn a_detached_bundle_names_no_folder_and_builds_the_same_level() {
    let folder = folder_of(&[
        ("my art/a.obj", "mtllib a.mtl\nv 0 0 0\nv 0 0 60\nv 60 0 0\nf 1 2 3"),
        ("my art/a.mtl", ""),
    ]);
    let home = folder.path().display().to_string();
    fs::write(
        folder.path().join("l.yaml"),
        format!("version: 1\nmeshes: {{a: {{file: {home}/my art/a.obj}}}}"),
    )
    .unwrap();
    let stack = load(folder.path(), "l.yaml", &[]).unwrap();
    let stack = edit(&stack, "level.meshes.b", &format!("{{file: {home}/my art/a.obj, at: [0, 9, 0]}}"));
    let detached = stack.bundle().detached();
    assert!(!serde_json::to_string(&detached).unwrap().contains(&home));
    assert_eq!(rookery_modes::load(detached).unwrap().level(), stack.level());
}

#[test]
fn objects_named_as_doors_and_ladders_work_as_them_if_they_have_the_shape() {
    let mut obj = "o Floor\nv -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf -4 -3 -2 -1\n".to_owned();
    let panels = [
        ("SM_FrontDoor_02", 0.0, 0.9, 2.1),
        ("Door_Locked", 3.0, 0.9, 2.1),
        ("Ladder", 6.0, 0.5, 4.0),
        ("DoorFrame", 9.0, 0.9, 2.1),
        ("Door", 12.0, 0.1, 0.1),
    ];
    for (name, x, width, height) in panels {
        let far = x + width;
        obj += &format!(
            "o {name}\nv {x} 0 0\nv {far} 0 0\nv {far} {height} 0\nv {x} {height} 0\nf -4 -3 -2 -1\n"
        );
    }
    let folder = folder_of(&[("house.obj", &obj)]);
    let stack = load(folder.path(), "house.obj", &[]).unwrap();
    let doors = stack.level().doorways.iter().map(|it| ((it.door.at.x * 100.0).round(), it.door.locked));
    assert_eq!(Vec::from_iter(doors), [(45.0, false), (345.0, true)]);
    assert_eq!(Vec::from_iter(stack.level().shape.ladders.iter().map(|it| it.height)), [4.0]);
}
