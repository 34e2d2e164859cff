//! Small files in, triangles or a refusal out.

use crate::import::{Model, Refusal};
use base64::Engine;
use glam::{Vec3, vec3};
use rand::{Rng, SeedableRng};

fn read(ending: &str, text: &str) -> Result<Model, Refusal> {
    Model::read(ending, text.as_bytes(), &|name| Err(format!("no {name}")))
}

/// A unit square that faces up, as four corners in the order of a strip.
fn gltf(mode: u8, nodes: &str, more: &str) -> String {
    let corners = [[0f32, 0., 0.], [0., 0., 1.], [1., 0., 0.], [1., 0., 1.]];
    let data = base64::engine::general_purpose::STANDARD
        .encode(Vec::from_iter(corners.as_flattened().iter().flat_map(|it| it.to_le_bytes())));
    format!(
        r#"{{"asset": {{"version": "2.0"}}, "scenes": [{{"nodes": [0]}}], "nodes": [{nodes}], {more}
        "meshes": [{{"primitives": [{{"mode": {mode}, "attributes": {{"POSITION": 0}}}}]}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3", "min": [0,0,0], "max": [1,0,1]}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 48}}],
        "buffers": [{{"byteLength": 48, "uri": "data:application/octet-stream;base64,{data}"}}]}}"#
    )
}

fn areas(model: &Model) -> Vec<Vec3> {
    model.parts.iter().flat_map(|part| &part.triangles).map(|triangle| triangle.normal() / 2.0).collect()
}

#[test]
fn nested_reused_and_mirrored_strips_all_face_up_and_empties_are_placed() {
    let nodes = r#"{"scale": [2, 2, 2], "children": [1, 2, 3]}, {"mesh": 0}, {"mesh": 0, "scale": [-1, 1, 1]},
        {"name": "spawn", "translation": [1, 2, 3]}"#;
    let model = read("gltf", &gltf(5, nodes, "")).unwrap();
    assert_eq!(areas(&model), [Vec3::Y * 2.0; 4]);
    assert_eq!(model.aabb().size(), vec3(4.0, 0.0, 2.0));
    assert_eq!(model.empties[0].at + model.middle.as_vec3(), vec3(2.0, 4.0, 6.0));
}

#[test]
fn a_concave_face_keeps_its_hollow_and_a_far_one_its_millimetres() {
    let corners = [(4, 0), (1, 1), (0, 4), (0, 0)].map(|(x, z)| format!("v {}.001 0 {z}\r\n", x + 5_000_000));
    let model =
        read("obj", &format!("\u{feff}mtllib gone.mtl\r\n{}f 1 4 3 2\r\nl 1 2\r\n", corners.concat()))
            .unwrap();
    assert!(
        areas(&model).iter().all(|area| area.y > 0.0)
            && (areas(&model).iter().sum::<Vec3>().y - 4.0).abs() < 1e-4
    );
    assert!((model.aabb().min.x + 1.999).abs() < 1e-5 && model.middle.x == 5_000_002.0);
    assert!(model.left_out.concat().contains("no gone.mtl") && model.left_out.concat().contains("lines"));
}

#[test]
fn what_is_not_supported_is_refused_by_name() {
    let plain = r#"{"mesh": 0}"#;
    let draco = r#""extensionsUsed": ["KHR_draco_mesh_compression"], "extensionsRequired": ["KHR_draco_mesh_compression"],"#;
    for (ending, text, expected) in [
        ("gltf", gltf(5, plain, draco), "KHR_draco_mesh_compression"),
        (
            "gltf",
            gltf(5, r#"{"name": "boss", "mesh": 0, "skin": 0}"#, r#""skins": [{"joints": [0]}],"#),
            "no triangles; skinned meshes are left out: `boss`",
        ),
        ("gltf", gltf(1, plain, ""), "no triangles; points and lines"),
        ("gltf", gltf(5, r#"{"children": [0]}"#, ""), "hold one another"),
        ("gltf", gltf(5, plain, "").replace("\"count\": 4", "\"count\": 900000000"), "the limit is 2000000"),
        ("obj", "v 0 0 0\nsurf 0 1 1".into(), "line 2: `surf`"),
        ("obj", "v 0 0 0\rv 1,5 0 0".into(), "line 2: `1,5` has a comma"),
        ("obj", "v 0 0 0\n\nv 1 0".into(), "line 3: a vertex needs three"),
        ("obj", "v 0 0 0\nv 1 0 0\nf 1 2 3".into(), "line 3: `3` is not one of its 2 vertices"),
        ("obj", "v 0 0 0\nv 1 0 nan\nv 0 1 0\nf 1 2 3".into(), "not a finite number"),
        ("3dmap", "voxel 9 9 9\n1 2 3\n9 0 0".into(), "line 3"),
        ("3dmap", "voxel 9000 9000 9000".into(), "the limit is"),
    ] {
        let cause = read(ending, &text).err().unwrap().cause;
        assert!(cause.contains(expected), "{cause}");
    }
}

#[test]
fn an_obj_takes_colours_with_alpha_several_libraries_and_joined_lines() {
    let text = "mtllib a.mtl my b.mtl\nv 0 0 0 1 0 0 0.5\nv 0 0 1 0 255 0 255\nv 1 0 0\nusemtl b#1\nf 1 2 \\\r\n-1 # tri";
    let library = |name: &str| match name {
        "a.mtl" => Ok("newmtl a\nKd\nNs\nmap_Kd\nillum x".as_bytes().into()),
        "my b.mtl" => Ok("newmtl b#1\nKd 0.8".as_bytes().into()),
        _ => Err(format!("no {name}")),
    };
    let model = Model::read("obj", text.as_bytes(), &library).unwrap();
    assert_eq!(model.parts[0].colours, [[[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.8; 3]]]);
    assert_eq!(model.left_out, ["line 2 of `a.mtl` is not `Kd` with one number or three"]);
}

#[test]
fn quantised_corners_and_instances_are_read() {
    let corners = [[0i16, 0, 0, 0], [0, 0, i16::MAX, 0], [i16::MIN, 0, 0, 0]];
    let mut bytes = Vec::from_iter(corners.as_flattened().iter().flat_map(|it| it.to_le_bytes()));
    bytes.extend([0f32, 0., 0., 10., 3., 0.].iter().flat_map(|it| it.to_le_bytes()));
    let needs = ["KHR_mesh_quantization", "EXT_mesh_gpu_instancing", "ACME_fog"];
    let file = serde_json::json!({
        "asset": {"version": "2.0"}, "extensionsRequired": needs, "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "scale": [2, 2, 2], "extensions": {needs[1]: {"attributes": {"TRANSLATION": 1}}}}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [
            {"bufferView": 0, "componentType": 5122, "normalized": true, "count": 3, "type": "VEC3"},
            {"bufferView": 1, "componentType": 5126, "count": 2, "type": "VEC3"},
        ],
        "bufferViews": [
            {"buffer": 0, "byteLength": 24, "byteStride": 8},
            {"buffer": 0, "byteOffset": 24, "byteLength": 24},
        ],
        "buffers": [{"byteLength": 48, "uri": "a.bin"}, {"byteLength": 9, "uri": "unused.bin"}],
    });
    let fetch = |name: &str| {
        assert_eq!(name, "a.bin");
        Ok(bytes.as_slice().into())
    };
    let model = Model::read("gltf", file.to_string().as_bytes(), &fetch).unwrap();
    let aabb = model.aabb().shifted(model.middle.as_vec3());
    assert_eq!((model.triangle_count(), aabb.min, aabb.max), (2, vec3(-2.0, 0.0, 0.0), vec3(20.0, 6.0, 2.0)));
}

#[test]
fn a_sky_is_told_from_a_hall_a_plain_and_a_wall_by_its_shape() {
    let object = |shape: Vec<crate::Triangle>, size: Vec3, height: f32| {
        let corners = shape.iter().flat_map(|triangle| triangle.0).map(|at| at * size + Vec3::Y * height);
        let vertices = Vec::from_iter(corners.map(|at| format!("v {} {} {}\n", at.x, at.y, at.z)));
        String::from("o thing\n")
            + &String::from_iter(vertices.chunks(3).map(|it| it.concat() + "f -3 -2 -1\n"))
    };
    let cube = |size: Vec3, height: f32| object(crate::solids::cuboid(), size, height);
    let ball = crate::solids::capsule(24, 0.5, 1.0);
    let dome = Vec::from_iter(ball.iter().copied().filter(|face| face.0.iter().all(|at| at.y > -0.01)));
    let walls = Vec::from_iter(crate::solids::cuboid().into_iter().filter(|face| face.normal().y == 0.0));
    let floor = cube(vec3(60.0, 1.0, 60.0), -0.5);
    for (what, more, skies) in [
        ("a ball", object(ball.clone(), Vec3::splat(300.0), 0.0), 1),
        ("a dome", object(dome, Vec3::splat(1000.0), 0.0), 1),
        ("two shells", object(ball, Vec3::splat(900.0), 0.0) + &cube(Vec3::splat(1000.0), 0.0), 2),
        ("a hall that the floor lies in", cube(Vec3::splat(400.0), 199.0), 0),
        ("a plain below", cube(vec3(2000.0, 1.0, 2000.0), -50.0), 0),
        ("walls with no roof", object(walls, Vec3::splat(400.0), 0.0), 0),
    ] {
        let model = read("obj", &format!("{floor}{more}")).unwrap();
        assert_eq!(model.left_out.concat().matches("`thing`").count(), skies, "{what}");
        assert_eq!(model.triangle_count() == 12, skies > 0, "{what}");
    }
}

#[test]
fn a_damaged_file_never_panics() {
    let mut chance = rand_pcg::Pcg32::seed_from_u64(1);
    let obj = "v 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nvt 0 1\nf 1/1 2/1 3/1 4/1\nf 1 2 -1".to_owned();
    let mut read_at_all = 0;
    for (ending, whole) in [
        ("gltf", gltf(6, r#"{"mesh": 0, "children": [1]}, {"mesh": 0}"#, "")),
        ("obj", obj),
        ("3dmap", "voxel 4 5 6\n1 2 3\n3 4 5".into()),
    ] {
        let digits = Vec::from_iter(
            whole.match_indices(|letter: char| letter.is_ascii_digit()).map(|(place, _)| place),
        );
        for _ in 0..1500 {
            let mut text = whole.clone();
            let place = digits[chance.random_range(0..digits.len())];
            text.replace_range(
                place..=place,
                ["", "0", "1", "2", "3", "5", "-1", "99999999999"][chance.random_range(0..8)],
            );
            // A node that holds itself is refused only after a million of them.
            read_at_all += usize::from(!text.contains("\"children\": [0]") && read(ending, &text).is_ok());
        }
    }
    assert!((1000..4000).contains(&read_at_all), "{read_at_all}");
}
