//! Each query as the nodes and properties of Unreal's Environment Query System.

use super::{Units, entries};
use rookery_content::Stack;
use rookery_content::declare::Declared;
use rookery_content::tuning::Query;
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

fn generator(path: &str, own: &Value, gaps: &mut Gaps) -> Value {
    let (around, number) = (context(&own["around"]), |key: &str| own[key].as_f64().unwrap_or_default());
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
                .map(|(name, part)| generator(&format!("{path}.parts.{name}"), part, gaps));
            json!({"Class": "EnvQueryGenerator_Composite", "Generators": Vec::from_iter(parts)})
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
            lacks("", "check the sign of DistanceZ: here a point above the context is positive");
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
        other => {
            lacks("", "no test in Unreal knows the points that allies have chosen");
            json!({"Class": format!("your own test: {other}")})
        }
    };
    let Some(purpose) = own["purpose"].as_str() else { return node };
    let pick = |key: &str, pairs: &[(&str, &str)]| {
        json!(pairs.iter().find(|pair| own[key] == pair.0).map(|pair| pair.1))
    };
    let clamp = |key: &str, bound: &str| own.get(key).unwrap_or(&own[bound]).clone();
    let has_range = own.get("min").is_some();
    let mut more = vec![(
        "TestPurpose",
        pick("purpose", &[("filter", "Filter"), ("score", "Score"), ("both", "FilterAndScore")]),
    )];
    if purpose != "score" {
        more.extend([
            ("FilterType", json!(if has_range { "Range" } else { "Match" })),
            ("FloatValueMin", own["min"].clone()),
            ("FloatValueMax", own["max"].clone()),
        ]);
    }
    if purpose != "filter" {
        own.get("drawn")
            .inspect(|_| lacks(".drawn", "Unreal's tests take no drawn curve; its keys are under `curves`"));
        // Left unclamped, Unreal would scale by the other points, and rank differently.
        let clamped = json!(has_range.then_some("SpecifiedValue"));
        more.extend([
            ("ScoringFactor", own["weight"].clone()),
            (
                "ScoringEquation",
                pick(
                    "curve",
                    &[
                        ("linear", "Linear"),
                        ("inverse", "InverseLinear"),
                        ("square", "Square"),
                        ("root", "SquareRoot"),
                    ],
                ),
            ),
            ("ClampMinType", clamped.clone()),
            ("ScoreClampMin", clamp("clamp_min", "min")),
            ("ClampMaxType", clamped),
            ("ScoreClampMax", clamp("clamp_max", "max")),
            ("ReferenceValue", own["prefer"].clone()),
            (
                "MultipleContextScoreOp",
                pick("over", &[("least", "MinScore"), ("most", "MaxScore"), ("mean", "AverageScore")]),
            ),
        ]);
    }
    more.into_iter().filter(|(_, value)| !value.is_null()).for_each(|(key, value)| node[key] = value);
    node
}

pub fn queries(stack: &Stack, units: Units, gaps: &mut Gaps) -> anyhow::Result<Map<String, Value>> {
    let queries = entries(stack.get("queries")?).map(|(name, query)| {
        let (own, path) = (units.value("", &Query::shape(), query), format!("queries.{name}"));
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
        let generator = generator(&format!("{path}.generator"), &own["generator"], gaps);
        let tests = Map::from_iter(
            entries(&own["tests"])
                .map(|(name, own)| (name.clone(), test(&format!("{path}.tests.{name}"), own, gaps))),
        );
        let mode = if own["near_best"] == 0.0 { "SingleResult" } else { "RandomBest25Pct" };
        (name.clone(), json!({"RunMode": mode, "generator": generator, "tests": tests}))
    });
    Ok(queries.collect())
}
