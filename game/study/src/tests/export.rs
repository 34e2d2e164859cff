use super::*;
use crate::export::Export;
use rookery_content::{Bundle, FileKind, Stack, overlay};
use rookery_sim::{Workers, World, WorldCommand};
use serde_json::{Value, json};

impl Desk {
    fn export(&self, line: &str) -> (Value, Stack) {
        let (export, design, _) = self.parse::<Export>(line);
        (export.of(&design.stack).unwrap(), design.stack)
    }
}

#[test]
fn values_changes_curves_and_queries_come_out_in_each_engines_units() {
    let desk = Desk::new();
    let export = |units: &str| {
        let sets = "--set player.flight.max_speed=25 --set 'points.flag={at: [1, 2, -3], yaw: 90}' --set 'volumes.pit={at: [0, 0, 0], size: [1, 2, 3]}'";
        let (export, design, _) = desk.parse::<Export>(&format!("range {sets} --units {units}"));
        export.of(&design.stack).unwrap()
    };
    for (units, expected) in [
        ("si", json!([25.0, [1.0, 2.0, -3.0], 90.0, [1.0, 2.0, 3.0], [0.0, 0.0, 0.8], 0.4])),
        (
            "unreal",
            json!([2500.0, [100.0, -300.0, 200.0], 180.0, [100.0, 300.0, 200.0], [0.8, 0.0, 0.0], 0.4]),
        ),
        ("unity", json!([25.0, [-1.0, 2.0, -3.0], 90.0, [1.0, 2.0, 3.0], [0.0, 0.0, 0.8], 0.4])),
    ] {
        let paths = [
            "player.flight.max_speed",
            "points.flag.at",
            "points.flag.yaw",
            "volumes.pit.size",
            "frames.flyer.sockets.nose",
            "player.dash.duration",
        ];
        let export = export(units);
        assert_eq!(json!(paths.map(|path| &export["values"][path]["value"])), expected);
    }

    let export = export("unreal");
    assert_eq!(
        export["changes"][0],
        json!({"path": "player.flight.max_speed", "default": 2000.0, "value": 2500.0, "unit": "cm/s"})
    );
    assert!(export["changes"].as_array().unwrap()[1..].iter().all(|change| change["default"].is_null()));
    let arrival = &export["curves"]["enemies.saw.flight.arrival"];
    assert_eq!(
        (&arrival["keys"], &arrival["samples"][16]),
        (&json!([[0.0, 0.3], [600.0, 1.0]]), &json!([300.0, 0.65]))
    );
    let tests = &export["queries"]["flank"]["tests"];
    assert_eq!(
        [&tests["range"]["FloatValueMax"], &tests["facing"]["ScoringEquation"], &tests["sight"]["BoolValue"]],
        [&json!(2800.0), &json!("InverseLinear"), &json!(false)]
    );
    let gaps = export["no_equivalent"].to_string();
    assert!(gaps.contains("queries.flank.generator") && gaps.contains("queries.search.tests.apart"));

    Export::write(&export, &desk.path("out")).unwrap();
    assert!(desk.read("out/values.csv").contains("\"player.flight.max_speed\",2500,\"cm/s\""));
}

#[test]
fn the_tuning_that_is_rebuilt_from_an_export_plays_the_same_fight() {
    let hash = |stack: &Stack| {
        let mut world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
        let mut workers = Workers::new(1);
        world.apply(&WorldCommand::Seat { seat: 0, bot: Some("ace".into()) });
        for _ in 0..240 {
            world.step(&mut workers);
        }
        world.hash()
    };
    for level in FileKind::Level.shipped() {
        let line =
            format!("{} --preset hard --set player.radius=1.2345678 --set bots.ace.range=17", level.name);
        let (export, stack) = Desk::new().export(&line);
        // Those that are not exported stay, since the level names its textures.
        let mut rebuilt = json!({"textures": stack.values()["textures"]});
        for (path, entry) in export["values"].as_object().unwrap() {
            overlay::put(&mut rebuilt, path, entry["value"].clone());
        }
        let plain = rookery_modes::load(Bundle::of(level)).unwrap();
        let flags = overlay::between(plain.values(), &rebuilt);
        let mut bundle = Bundle { flags, ..plain.bundle().clone() };
        bundle.flags.as_object_mut().unwrap().retain(|_, section| !section.is_null());
        let again = rookery_modes::load(bundle).unwrap();
        assert!(rebuilt["trees"]["saw"]["type"].is_string() && hash(&again) == hash(&stack), "{line}");
    }
}

#[test]
fn lengths_in_a_tree_are_converted_and_no_extent_is_negative() {
    let node = "{type: wait, needs: {distance: {below: 12}, hurt_age: {above: 2}}, score: {target_speed: [[0, 0], [5, 1]]}}";
    let (export, _) = Desk::new().export(&format!("gauntlet --units unreal --set 'trees.mine={node}'"));
    let values = &export["values"];
    let paths = ["type", "needs.distance.below", "needs.hurt_age.above", "score.target_speed"];
    let exported = paths.map(|path| &values[format!("trees.mine.{path}")]["value"]);
    assert_eq!(json!(exported), json!(["wait", 1200.0, 2.0, [[0.0, 0.0], [500.0, 1.0]]]));
    assert_eq!(export["curves"]["trees.mine.score.target_speed"]["x_unit"], "cm/s");
    let extents = values
        .as_object()
        .unwrap()
        .iter()
        .filter(|(path, _)| path.ends_with(".size") || path.ends_with(".trigger"));
    let numbers = Vec::from_iter(extents.filter_map(|(_, entry)| entry["value"].as_array()).flatten());
    assert!(numbers.len() > 30 && numbers.iter().all(|number| number.as_f64() >= Some(0.0)));
}

/// What Unreal's `NormalizeItemScores` gives a point at this height over its context.
fn unreal_score(node: &Value, height: f64) -> f64 {
    let number = |key: &str| node[key].as_f64().unwrap();
    let low = number("ScoreClampMin");
    let high = number("ScoreClampMax");
    let factor = number("ScoringFactor");
    let reference = if node["bDefineReferenceValue"] == true { number("ReferenceValue") } else { low };
    let share = (reference - (-height).clamp(low, high)).abs() / (reference - low).max(high - reference);
    let share = if factor < 0.0 { 1.0 - share } else { share };
    factor.abs()
        * match node["ScoringEquation"].as_str().unwrap() {
            "Linear" => share,
            "InverseLinear" => 1.0 - share,
            "Square" => share * share,
            _ => share.sqrt(),
        }
}

#[test]
fn the_unreal_sheet_ranks_points_as_the_query_does() {
    type Score = fn(f64) -> f64;
    let tests: [(&str, Score, f64); 6] = [
        ("weight: 2", |share| 2.0 * share, 1e-9),
        ("curve: inverse, weight: -1", |share| share, 1e-9),
        ("curve: square", |share| share * share, 1e-9),
        ("prefer: 4", |share| 1.0 - (share - 0.4).abs() / 0.6, 1e-9),
        ("prefer: 4, curve: root", |share| (1.0 - (share - 0.4).abs() / 0.6).max(0.0).sqrt(), 1e-6),
        ("curve: square, weight: -1", |share| -share * share, 0.15),
    ];
    for (keys, ours, tolerance) in tests {
        let test = format!("{{type: height, min: 0, max: 10, {keys}}}");
        let (export, _) =
            Desk::new().export(&format!("range --units unreal --set 'queries.flank.tests.up={test}'"));
        let node = &export["queries"]["flank"]["tests"]["up"];
        for share in [0.2, 0.4, 0.7, 1.0] {
            let gain = unreal_score(node, share * 1000.0) - unreal_score(node, 0.0);
            assert!((gain - (ours(share) - ours(0.0))).abs() < tolerance, "{keys} at {share}: {gain}");
        }
        assert_eq!(export["no_equivalent"].to_string().contains("tests.up.weight"), tolerance > 0.1);
    }
    let query = "{generator: {type: ring}, tests: {gap: {type: lane, from: target, of: allies}}}";
    let (export, _) = Desk::new().export(&format!("range --units unreal --set 'queries.mine={query}'"));
    let mine = &export["queries"]["mine"];
    assert_eq!(mine["generator"]["ProjectionData.TraceMode"], "None");
    assert_eq!(
        [&mine["tests"]["gap"]["From"], &mine["tests"]["gap"]["Of"]],
        ["your own context: target", "your own context: allies"]
    );
}

#[test]
fn an_export_never_takes_the_place_of_a_users_table() {
    let desk = Desk::new();
    let (export, _) = desk.export("range");
    for _ in 0..2 {
        Export::write(&export, &desk.path("out")).unwrap();
    }
    fs::write(desk.path("out/curves.csv"), "mine").unwrap();
    assert!(
        Export::write(&export, &desk.path("out")).unwrap_err().to_string().contains("would be overwritten")
    );
    assert_eq!(
        (desk.read("out/curves.csv").as_str(), desk.path("out").read_dir().unwrap().count()),
        ("mine", 6)
    );
}

#[test]
fn a_length_that_a_mode_writes_on_the_blackboard_is_converted() {
    let node = "{type: wait, score: {space: [[1.5, 0], [5, 1]]}}";
    let (export, _) = Desk::new().export(&format!("pitch --set 'trees.mine={node}' --units unreal"));
    assert_eq!(export["values"]["trees.mine.score.space"]["value"], json!([[150.0, 0.0], [500.0, 1.0]]));
}

#[test]
fn an_exported_level_imports_as_the_same_level_and_plays_the_same_fight() {
    let desk = Desk::new();
    fs::create_dir(desk.path("far")).unwrap();
    fs::write(desk.path("slab.obj"), "v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n").unwrap();
    for level in
        ["manor --set enemies.guard.health=7", "arena --preset hard", "haul", "~/slab.obj --spawn saw=2"]
    {
        let (_, design, _) = desk.parse::<Export>(level);
        fs::write(desk.path("far/out.glb"), design.stack.as_glb().unwrap()).unwrap();
        let (_, imported, _) = desk.parse::<Export>("~/far/out.glb");
        let [before, after] = [design.stack, imported.stack].map(|stack| {
            let mut world = World::new(stack.level().clone(), stack.tuning().clone(), 1);
            let mut workers = Workers::new(1);
            (0..60).for_each(|_| world.step(&mut workers));
            (stack.level().hash, stack.values().clone(), world.hash())
        });
        assert!(before == after, "{level}");
    }
}

#[test]
fn an_export_that_another_program_has_changed_imports_by_its_triangles_and_names() {
    let desk = Desk::new();
    let original = desk.parse::<Export>("manor").1.stack;
    let mut glb = rookery_space::Glb::parse(&original.as_glb().unwrap()).unwrap();
    let mut nodes = glb.json["nodes"].as_array_mut().unwrap().iter_mut();
    nodes.find(|node| node["name"] == "start_wall").unwrap()["translation"] = json!([20, 5, 28]);
    assert_eq!(nodes.find(|node| node["name"] == "post_porch").unwrap()["extras"]["kind"], "guard");
    fs::write(desk.path("changed.glb"), glb.bytes()).unwrap();
    let changed = desk.parse::<Export>("~/changed.glb").1.stack;
    let (old, new) = (original.level(), changed.level());
    assert_eq!(new.starts[0].at.to_array(), [20.0, 5.0, 28.0]);
    assert!((new.starts[0].yaw - old.starts[0].yaw).abs() < 0.01);
    assert_eq!(new.triangle_count(), old.triangle_count());
    assert_eq!((new.doorways.len(), new.routes.len()), (old.doorways.len(), old.routes.len()));
}
