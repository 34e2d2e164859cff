use super::*;
use serde_json::json;

#[test]
fn identical_presets_on_disjoint_seeds_are_seldom_called_different() {
    let desk = Desk::new();
    let called = (0..200).filter(|round| {
        let seeds = format!("--seeds 10 --seed {} --seed-b {}", round * 20, round * 20 + 10);
        desk.compare(Some(["default"; 2]), &format!("{DUEL} {seeds} --out ~/{round}")).json["different"]
            == true
    });
    let called = called.count();
    assert!(called <= 20, "{called} of 200");
}

#[test]
fn halved_enemy_health_is_found_and_the_same_seeds_show_no_difference_at_all() {
    let desk = Desk::new();
    let (compare, design, bench) = desk.parse::<Compare>("arena --seeds 20 --out ~/a");
    let report =
        compare.run(None, &design.with("enemies.*.health", &json!("x0.5")).unwrap(), &bench).unwrap();
    assert_eq!(report.json["metrics"]["seconds"]["verdict"], "lower");
    assert_eq!(report.json["metrics"]["won"]["verdict"], "no clear difference");
    assert_eq!(desk.compare(Some(["default"; 2]), &format!("{DUEL} --seeds 4 --out ~/b")).json["tested"], 0);
}

#[test]
fn synergy_finds_the_saw_and_the_sniper_among_all_the_pairs() {
    let desk = Desk::new();
    let (synergy, design, bench) = desk.parse::<Synergy>(
        "range --seeds 8 --out ~/a --kinds flanker,sniper,saw,rammer,turret,pylon,mortar,walker",
    );
    let pairs = &synergy.run(&design, &bench).unwrap().json["pairs"];
    assert_eq!((&pairs[0]["kinds"], &pairs[0]["clear"]), (&json!(["sniper", "saw"]), &json!(true)));
    assert_eq!(pairs.as_array().unwrap().len(), 28);
}

#[test]
fn a_sweep_crosses_ranges_mixes_and_bots_and_a_wrong_one_is_refused_before_any_fight() {
    let desk = Desk::new();
    let line = "range --seconds 4 --seeds 2 --out ~/a --vary player.health=10..30:10 --vary spawn=saw+sniper=2,none --vary bot=idle";
    let report = desk.sweep(line).unwrap();
    let cells = report.json["cells"].as_array().unwrap();
    assert_eq!(cells[5]["values"], json!({"player.health": 30.0, "spawn": "none", "bot": "idle"}));
    assert_eq!(
        (cells.len(), &cells[5]["runs"], &cells[5]["metrics"]["player.health"]["mean"]),
        (6, &json!(2), &json!(30.0))
    );
    assert_eq!(cells[4]["metrics"]["enemies.alive"]["mean"], 3.0);
    for (vary, cause) in [
        ("player.helth=1", "player.health"),
        ("player.health=5,0", "1 to 100000"),
        ("bot=nobody", "no bot"),
        ("player.invulnerable=x2", "cannot be multiplied"),
        ("player.health=1..999:1 --vary player.armour=1..999:1", "limit is 1000"),
        ("enemies.saw.health=9 --vary enemies.*.health=5", "varied twice"),
        ("player.health=x1000", "out of its range"),
        ("bot=ace --vary bot=idle", "varied twice"),
    ] {
        let said = refusal(desk.sweep(&format!("range --out ~/b --vary {vary}")));
        assert!(said.contains(cause) && !desk.path("b").exists(), "{said}");
    }
}
