//! Each query as the nodes and properties of Unreal's Environment Query System.

use super::{Units, entries};
use rookery_content::Stack;

use serde_json::{Map, Value, json};

/// Each is a path, and what Unreal lacks for it.
type Gaps = Vec<(String, String)>;

pub const OTHER_GAPS: [(&str, &str); 6] = [
    ("enemies.*.perception.sight.notice_time", "Unreal's sight notices at once; build suspicion up yourself"),
    ("enemies.*.perception.hearing.through_walls", "Unreal's hearing ignores walls"),
    ("enemies.*.flight", "Unreal's navigation has no flight paths, and its movement has no curves by speed"),
    ("trees", "Unreal's behaviour trees have no utility node, and a parallel there has only two branches"),
    ("patterns", "there is no built-in system of bullet patterns"),
    ("director", "there is no built-in director, and no attack tokens"),
];

fn context(word: &Value) -> String {
    match word.as_str().unwrap_or_default() {
        "self" => "EnvQueryContext_Querier".into(),
        other => format!("your own context: {other}"),
    }
}

/// Unreal's flat generators drop their points on to the navmesh unless told not to.
fn generator(path: &str, own: &Value, is_on_foot: bool, gaps: &mut Gaps) -> Value {
    let mut node = unprojected_generator(path, own, is_on_foot, gaps);
    if ["ring", "donut", "cone", "grid"].iter().any(|shape| own["type"] == *shape) {
        node["ProjectionData.TraceMode"] = json!(if is_on_foot { "Navigation" } else { "None" });
    }
    node
}

fn unprojected_generator(path: &str, own: &Value, is_on_foot: bool, gaps: &mut Gaps) -> Value {
    let around = context(&own["around"]);
    let number = |key: &str| own[key].as_f64().unwrap_or_default();
    let mut lacks = |why: &str| gaps.push((path.into(), why.into()));
    let grid = |class: &str, half: Value| json!({"Class": class, "GridSize": half, "SpaceBetween": own["spacing"], "GenerateAround": around});
    match own["type"].as_str().unwrap_or_default() {
        "ring" => {
            json!({"Class": "EnvQueryGenerator_OnCircle", "CircleRadius": own["radius"], "SpaceBetween": own["spacing"], "CircleCenter": around, "CircleCenterZOffset": own["height"]})
        }
        "donut" => {
            lacks("Unreal's donut has as many points on every ring, and no height");
            json!({
                "Class": "EnvQueryGenerator_Donut", "InnerRadius": own["inner"], "OuterRadius": own["radius"], "Center": around,
                "NumberOfRings": ((number("radius") - number("inner")) / number("spacing")).floor() + 1.0,
                "PointsPerRing": (std::f64::consts::PI * (number("radius") + number("inner")) / number("spacing")).round(),
            })
        }
        "cone" => {
            lacks("Unreal's cone is flat, and has no yaw");
            json!({"Class": "EnvQueryGenerator_Cone", "Range": own["radius"], "ConeDegrees": own["width"], "AlignedPointsDistance": own["spacing"], "CenterActor": around})
        }
        "grid" => {
            lacks("Unreal's grid is flat and square");
            grid(
                "EnvQueryGenerator_SimpleGrid",
                json!(
                    own["size"]
                        .as_array()
                        .into_iter()
                        .flatten()
                        .filter_map(Value::as_f64)
                        .fold(0.0, f64::max)
                        / 2.0
                ),
            )
        }
        "navmesh_grid" => grid("EnvQueryGenerator_PathingGrid", own["radius"].clone()),
        "agents" => {
            json!({"Class": "EnvQueryGenerator_ActorsOfClass", "SearchRadius": own["radius"], "SearchedActorClass": own["of"]})
        }
        "current" => json!({"Class": "EnvQueryGenerator_CurrentLocation", "QueryContext": around}),
        "union" => {
            let parts = entries(&own["parts"])
                .map(|(name, part)| generator(&format!("{path}.parts.{name}"), part, is_on_foot, gaps));
            json!({"Class": "EnvQueryGenerator_Composite", "Generators": Vec::from_iter(parts)})
        }
        "cover" => {
            lacks("Unreal finds no cover points by itself");
            json!({"Class": "your own generator: cover", "Radius": own["radius"], "GenerateAround": around})
        }
        shape => {
            lacks(&format!("Unreal's generators are flat; a {shape} needs one of your own"));
            json!({"Class": format!("your own generator: {shape}"), "Radius": own["radius"], "SpaceBetween": own["spacing"], "GenerateAround": around})
        }
    }
}

fn test(path: &str, own: &Value, gaps: &mut Gaps) -> Value {
    let mut lacks = |key: &str, why: &str| gaps.push((format!("{path}{key}"), why.into()));
    let mut node = match own["type"].as_str().unwrap_or_default() {
        "distance" => {
            json!({"Class": "EnvQueryTest_Distance", "TestMode": if own["flat"] == true { "Distance2D" } else { "Distance3D" }, "DistanceTo": context(&own["from"])})
        }
        "height" => {
            json!({"Class": "EnvQueryTest_Distance", "TestMode": "DistanceZ", "DistanceTo": context(&own["from"])})
        }
        "dot" => {
            let from = context(&own["from"]);
            let facing = own
                .get("towards")
                .map_or(format!("rotation of {from}"), |to| format!("from {from} to {}", context(to)));
            json!({"Class": "EnvQueryTest_Dot", "TestMode": "Dot3D", "LineA": facing, "LineB": format!("from {from} to EnvQueryContext_Item")})
        }
        // Unreal's trace matches a hit, and ours a clear line.
        "trace" => {
            json!({"Class": "EnvQueryTest_Trace", "Context": context(&own["to"]), "BoolValue": own["clear"] == false})
        }
        "overlap" => {
            json!({"Class": "EnvQueryTest_Overlap", "OverlapShape": "Sphere", "ExtentX": own["radius"], "OverlapChannel": own["with"], "BoolValue": own["touches"]})
        }
        "tags" => {
            json!({"Class": "EnvQueryTest_GameplayTags", "AnyTagsMatch": own["any"], "BoolValue": own["tagged"]})
        }
        "volume" => {
            json!({"Class": "EnvQueryTest_Volume", "VolumeContext": context(&own["volume"]), "BoolValue": own["inside"]})
        }
        "reachable" => {
            json!({"Class": "EnvQueryTest_Pathfinding", "TestMode": "PathExist", "BoolValue": own["reachable"]})
        }
        "path_length" => json!({"Class": "EnvQueryTest_Pathfinding", "TestMode": "PathLength"}),
        "project" => {
            json!({"Class": "EnvQueryTest_Project", "ProjectDown": own["reach"], "PostProjectionVerticalOffset": own["height"]})
        }
        "random" => {
            json!({"Class": "EnvQueryTest_Random", "TestPurpose": "Score", "ScoringFactor": own["weight"]})
        }
        "lane" => {
            lacks("", "no test in Unreal measures how close a line passes to a context");
            json!({"Class": "your own test: lane", "From": context(&own["from"]), "Of": context(&own["of"])})
        }
        other => {
            let is_spacing = other == "spacing";
            lacks(
                "",
                if is_spacing {
                    "no test in Unreal knows the points that allies have chosen"
                } else {
                    "Unreal has no such test"
                },
            );
            json!({"Class": format!("your own test: {other}")})
        }
    };
    let Some(purpose) = own["purpose"].as_str() else { return node };
    let own = &if own["type"] == "height" { upside_down(own) } else { own.clone() };
    let has_range = own.get("min").is_some();
    node["TestPurpose"] = json!(match purpose {
        "filter" => "Filter",
        "score" => "Score",
        _ => "FilterAndScore",
    });
    if purpose != "score" {
        node["FilterType"] = json!(if has_range { "Range" } else { "Match" });
        if has_range {
            node["FloatValueMin"] = own["min"].clone();
            node["FloatValueMax"] = own["max"].clone();
        }
    }
    if purpose != "filter" {
        node["ScoringFactor"] = own["weight"].clone();
        if has_range {
            add_scoring(&mut node, own, lacks);
        }
        match own["over"].as_str() {
            Some("least") => node["MultipleContextScoreOp"] = json!("MinScore"),
            Some("most") => node["MultipleContextScoreOp"] = json!("MaxScore"),
            Some(_) => node["MultipleContextScoreOp"] = json!("AverageScore"),
            None => {}
        }
    }
    node
}

/// A height test with its measures negated, since Unreal's DistanceZ is the context's height less the point's.
fn upside_down(test: &Value) -> Value {
    let mut turned = test.clone();
    for (key, from) in [
        ("min", "max"),
        ("max", "min"),
        ("clamp_min", "clamp_max"),
        ("clamp_max", "clamp_min"),
        ("prefer", "prefer"),
    ] {
        turned[key] = json!(test[from].as_f64().map(|measure| 0.0 - measure));
    }
    match test["over"].as_str() {
        Some("least") => turned["over"] = json!("most"),
        Some("most") => turned["over"] = json!("least"),
        _ => {}
    }
    turned
}

/// Unreal turns a measure into a share `u`, and scores `w·f(u)`, or `|w|·f(1 − u)` for a negative `w`.
fn add_scoring(node: &mut Value, own: &Value, mut lacks: impl FnMut(&str, &str)) {
    // Left unclamped, Unreal would scale by the other points, and rank differently.
    for (end, clamp, bound) in [("Min", "clamp_min", "min"), ("Max", "clamp_max", "max")] {
        node[format!("Clamp{end}Type")] = json!("SpecifiedValue");
        node[format!("ScoreClamp{end}")] = own[if own[clamp].is_null() { bound } else { clamp }].clone();
    }
    if !own["prefer"].is_null() {
        node["bDefineReferenceValue"] = json!(true);
        node["ReferenceValue"] = own["prefer"].clone();
    }
    if !own["drawn"].is_null() {
        lacks(".drawn", "Unreal's tests take no drawn curve; its keys are under `curves`");
    }
    // Our share is then 1 − u: with a reference, Unreal's is the distance from it.
    let is_reversed = !own["prefer"].is_null() || own["type"] == "height";
    let weight = own["weight"].as_f64().unwrap_or_default();
    let curve = own["curve"].as_str().unwrap_or_default();
    if let "linear" | "inverse" = curve {
        let rises = (curve == "linear") != is_reversed;
        node["ScoringEquation"] = json!(if rises { "Linear" } else { "InverseLinear" });
        return;
    }
    if weight < 0.0 {
        lacks(
            ".weight",
            "Unreal cannot subtract a square or a root; this is the nearest curve that bends the same way",
        );
    }
    node["ScoringEquation"] =
        json!(if (curve == "square") == (weight >= 0.0) { "Square" } else { "SquareRoot" });
    node["ScoringFactor"] = json!(if is_reversed { 0.0 - weight } else { weight });
}

pub fn queries(stack: &Stack, units: Units, gaps: &mut Gaps) -> anyhow::Result<Map<String, Value>> {
    let shape = stack.vocabulary().query_shape();
    let queries = entries(stack.get("queries")?).map(|(name, query)| {
        let own = units.value("", &shape, query, &Value::Null);
        let path = format!("queries.{name}");
        let extras = [
            ("claim_radius", "Unreal's queries do not keep allies from one point"),
            ("stay_bonus", "Unreal's queries do not favour the last winner"),
            ("near_best", "Unreal picks among the best 5% or 25%, and not within a margin"),
        ];
        gaps.extend(
            extras
                .into_iter()
                .filter(|(key, _)| own[key] != 0.0)
                .map(|(key, why)| (format!("{path}.{key}"), why.into())),
        );
        let tuning = stack.tuning();
        let users = tuning.kinds_that_run(name);
        let walks = |kind: &&String| tuning.frames[&tuning.enemies[*kind].frame].moves.is_grounded();
        let is_on_foot = !users.is_empty() && users.iter().all(walks);
        let generator = generator(&format!("{path}.generator"), &own["generator"], is_on_foot, gaps);
        let tests = Map::from_iter(
            entries(&own["tests"])
                .map(|(name, own)| (name.clone(), test(&format!("{path}.tests.{name}"), own, gaps))),
        );
        let mode = if own["near_best"] == 0.0 { "SingleResult" } else { "RandomBest25Pct" };
        (name.clone(), json!({"RunMode": mode, "generator": generator, "tests": tests}))
    });
    Ok(queries.collect())
}
