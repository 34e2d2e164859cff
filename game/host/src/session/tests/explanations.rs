//! `why` and `trace`.

use super::*;

fn told(answer: &Value, topic: &str) -> String {
    Vec::from_iter(answer[topic].as_array().unwrap().iter().filter_map(Value::as_str)).join(" ")
}

#[test]
fn the_weight_change_that_why_proposes_makes_that_point_win() {
    let mut tried = 0;
    for flags in [
        "arena --spawn flanker=3",
        "range --spawn sniper=2",
        r#"range --spawn flanker --set enemies.flanker.weights={"flank":{"facing":2}}"#,
    ] {
        let mut lab = Lab::new(&format!("{flags} --bot idle --set player.invulnerable=true"));
        lab.run("step 500");
        let survivors = lab.session.world().decision_of(rookery_sim::Id(1)).unwrap().report().survivors;
        for (point, _) in survivors.into_iter().take(80) {
            let answer = lab.run(&format!("why 1 at {point}"));
            let commands = Vec::from_iter(answer["try"].as_array().unwrap().iter().filter_map(Value::as_str));
            if commands.is_empty() {
                assert!(
                    answer["verdict"]["won"] == true
                        || told(&answer, "point").contains("No change of one weight"),
                    "{answer}"
                );
                continue;
            }
            lab.run(&commands.join(";"));
            assert_eq!(lab.run("inspect 1")["query"]["winner"], json!(point), "{answer}");
            lab.run("branch swap; branch drop; seek end");
            tried += 1;
        }
    }
    assert!(tried >= 5, "{tried}");
}

#[test]
fn why_names_the_check_that_failed_and_asking_changes_nothing() {
    let mut lab = Lab::new("range --spawn sniper --bot idle --set enemies.sniper.perception.sight.range=30");
    lab.run("freeze 1; move player to 0,20,0");
    for (place, expected) in
        [("0,20,42 facing 0", "12.0 m"), ("0,20,10 facing 180", "°"), ("0,20,10 facing 0", "sees")]
    {
        lab.run(&format!("move 1 to {place}; step 90"));
        let hash = lab.hash();
        let answer = lab.run("why 1");
        assert!(told(&answer, "sight").contains(expected), "{answer}");
        assert_eq!(lab.hash(), hash);
    }
}

#[test]
fn why_names_the_filter_that_removed_a_point() {
    let mut lab = Lab::new("range --spawn flanker --bot idle");
    let ship = lab.run("step 200; inspect 0")["position"].clone();
    let answer = lab.run(&format!("why 1 at {ship}"));
    assert!(
        answer["verdict"]["removed_by"].is_string() && told(&answer, "point").contains("No weight"),
        "{answer}"
    );
}

#[test]
fn a_trace_reads_in_order_and_marks_what_changed() {
    let mut lab = Lab::new("range --spawn flanker --bot idle");
    let trace = lab.run("break node attack; step 600; trace");
    assert!(told(&trace, "steps").contains("attack"), "{trace}");
    let changed =
        Vec::from_iter(trace["blackboard"].as_array().unwrap().iter().filter(|it| !it["was"].is_null()));
    assert!(
        !changed.is_empty() && changed.iter().all(|it| it["was"] != it["value"] && it["name"] != "health"),
        "{trace}"
    );
}
