//! Terrain and textures: rules in, heights and pixels out.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles, uvec2, vec2};
use rookery_content::picture::{Picture, lightness};
use rookery_content::{Bundle, FileKind, Source, Stack};
use serde_json::{Value, json};

fn outpost() -> Stack {
    rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "outpost", "".as_ref()).unwrap())).unwrap()
}

fn height(stack: &Stack, at: Vec2) -> f32 {
    stack.level().landscape.as_ref().unwrap().heights.at(at).0.y
}

#[test]
fn changing_one_layer_leaves_all_beyond_its_reach_where_it_was() {
    let stack = outpost();
    let middle = vec2(-96.0, 20.0);
    let far_corners = |stack: &Stack| {
        let triangles = stack.level().batches.iter().flat_map(|batch| &batch.triangles);
        Vec::from_iter(
            triangles.flat_map(|triangle| triangle.0).filter(|corner| corner.xz().distance(middle) > 100.0),
        )
    };
    for edit in [json!({"height": 9}), Value::Null] {
        let edited = stack.with_edit("level.terrain.layers.west_hill", edit).unwrap();
        assert!(height(&edited, middle) < height(&stack, middle) - 10.0);
        assert!(far_corners(&edited) == far_corners(&stack));
    }
}

#[test]
fn each_stamp_shapes_its_own_ground() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("slope.png");
    Picture::painted(uvec2(2, 2), |at| Vec3::splat(at.y as f32)).save(&file).unwrap();
    let flat =
        outpost().with_edit("level", json!({"map": null, "terrain": {"layers": null, "cell": 2}})).unwrap();
    for (stamp, expected) in [
        (json!({"type": "hill"}), [15.0, 0.0, 0.0]),
        (json!({"type": "crater"}), [-15.0, 0.0, 0.0]),
        (json!({"type": "ridge"}), [15.0, 0.0, 15.0]),
        (json!({"type": "canyon", "yaw": 90}), [-15.0, -15.0, 0.0]),
        (json!({"type": "plateau"}), [7.0, 0.0, 0.0]),
        (json!({"type": "image", "file": file, "size": [100, 10, 100]}), [5.0, 5.0, 8.6]),
    ] {
        let mut layer = stamp.clone();
        layer["at"] = json!([0, 7, 0]);
        let stack = flat.with_edit("level.terrain.layers.stamp", layer).unwrap();
        let heights = [Vec2::ZERO, Vec2::X * 36.0, Vec2::Y * 36.0].map(|at| height(&stack, at));
        assert!(Vec3::from(heights).abs_diff_eq(expected.into(), 0.01), "{stamp}: {heights:?}");
    }
}

#[test]
fn roads_keep_to_their_grade_and_are_clear() {
    let stack = outpost();
    let level = stack.level();
    let landscape = stack.level().landscape.as_ref().unwrap();
    for (link, road) in level.map.links.values().zip(&landscape.roads) {
        for pair in road.points.windows(2) {
            let rise = (pair[1].y - pair[0].y).abs() / pair[0].xz().distance(pair[1].xz());
            assert!(rise <= link.grade.to_radians().tan() + 1e-3, "{rise} at {}", pair[0]);
            assert!((height(&stack, pair[0].xz()) - pair[0].y).abs() < 0.5, "{}", pair[0]);
            assert_eq!(landscape.surface_at(pair[0].xz()).unwrap().pace, 1.2);
        }
        let [from, to] = [2, road.points.len() / 2].map(|index| road.points[index] + Vec3::Y * 2.0);
        assert!(level.shape.has_room(from, 1.0) && level.shape.has_room(to, 1.0));
    }
}

/// The mean step in lightness from the pixels of one column or row to those before.
fn step(picture: &Picture, axis: UVec2, line: u32) -> f32 {
    let side = picture.size.x;
    let at = |line: u32, along: u32| lightness(picture.at(axis * line + uvec2(axis.y, axis.x) * along));
    (0..side).map(|along| (at(line, along) - at(line + side - 1, along)).abs()).sum::<f32>() / side as f32
}

#[test]
fn every_kind_of_recipe_tiles_and_each_step_does_its_work() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("ramp.png");
    Picture::painted(uvec2(90, 50), |at| Vec3::new(at.x as f32 / 90.0, at.y as f32 / 50.0, 0.2))
        .save(&file)
        .unwrap();
    let base = rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "range", "".as_ref()).unwrap()))
        .unwrap();
    let bake = |recipe: Value| {
        let stack = base.with_edit("textures.mine", recipe).unwrap();
        stack.tuning().textures["mine"].bake(&stack.bundle().assets)
    };
    let image = json!({"type": "image", "file": file});
    let patterns = ["tiles", "bricks", "checks", "stripes"]
        .map(|figure| json!({"type": "pattern", "figure": figure, "cells": 4}));
    for start in patterns.into_iter().chain([json!({"type": "noise", "cells": 3}), image.clone()]) {
        let picture = bake(json!({"start": start}));
        for axis in [UVec2::X, UVec2::Y] {
            let inside = (1..picture.size.x).map(|line| step(&picture, axis, line)).fold(0.0, f32::max);
            assert!(step(&picture, axis, 0) <= inside * 1.25 + 0.01, "{start}");
        }
    }
    let colours = |steps: Value| {
        let picture = bake(json!({"start": image, "steps": steps}));
        (
            picture.size.x,
            std::collections::BTreeSet::from_iter(picture.pixels.into_iter().map(Picture::bytes)),
        )
    };
    assert_eq!(colours(json!({"a": {"type": "reduce", "size": 7}})).0, 8);
    assert_eq!(colours(json!({"a": {"type": "posterize", "levels": 2}})).1.len(), 4);
    assert_eq!(
        colours(json!({"a": {"type": "palette", "colours": ["#ff0000", "#00ff00"]}})).1,
        [[0, 255, 0], [255, 0, 0]].into()
    );
    assert_eq!(colours(json!({"a": {"type": "levels", "black": 1}})).1, [[0, 0, 0]].into());
    assert!(colours(json!({"a": {"type": "hue", "turn": 120}})).1.iter().all(|colour| colour[0] == 51));
    let two = json!({"type": "posterize", "levels": 2});
    assert!(
        colours(json!({"a": {"type": "dither", "strength": 1}, "b": two}))
            .1
            .iter()
            .any(|colour| colour[2] == 255)
    );
}
