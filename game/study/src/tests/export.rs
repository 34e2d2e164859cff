use super::*;
use crate::export::Export;
use serde_json::json;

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
            json!([2500.0, [300.0, 100.0, 200.0], -90.0, [300.0, 100.0, 200.0], [0.8, 0.0, 0.0], 0.4]),
        ),
        ("unity", json!([25.0, [1.0, 2.0, 3.0], -90.0, [1.0, 2.0, 3.0], [0.0, 0.0, 0.8], 0.4])),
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
