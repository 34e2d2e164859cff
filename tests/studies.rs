//! The studies that write outside a folder of their own, through the real binary.

use rookery_tests::*;

fn sandbox() -> Sandbox {
    Sandbox::beside(env!("CARGO_BIN_EXE_rookery"))
}

#[test]
fn the_shipped_balance_claims_hold() {
    let output = sandbox().output("rookery verify");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn a_failed_claim_gives_junit_and_a_command_that_shows_it() {
    let sandbox = sandbox();
    let claim = "{level: range, spawn: saw=2, bot: idle, seeds: 3, seconds: 8, metric: damage.taken";
    sandbox.write("claims.yaml", &format!("version: 1\nclaims:\n  mild: {claim}, at_most: 1, says: <saws> & all}}\n  harms: {claim}, at_least: 1}}"));
    let output = sandbox.output("rookery verify claims.yaml --junit out.xml --json");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!((output.status.code(), &report["claims"][1]["holds"]), (Some(1), &json!(true)));
    let xml = sandbox.read("out.xml");
    assert!(
        xml.contains(r#"tests="2""#)
            && xml.contains(r#"failures="1""#)
            && xml.contains("&lt;saws&gt; &amp; all"),
        "{xml}"
    );

    let command = report["claims"][0]["failure"]["command"].as_str().unwrap().replace('\'', "");
    let harm = sandbox.json(&format!("{command} --json"))["metrics"]["damage.taken"].as_f64();
    assert!(
        harm >= report["claims"][0]["measured"]["mean"].as_f64() && sandbox.path("failure.rook").exists()
    );

    sandbox.write("claims.yaml", &format!("version: 1\nclaims:\n  typo: {claim}x, at_most: 1}}"));
    let said = String::from_utf8(sandbox.output("rookery verify claims.yaml").stderr).unwrap();
    assert!(said.contains("claims.yaml:3") && said.contains("damage.taken`"), "{said}");
}

#[test]
fn tuning_brings_a_losing_novice_to_even_odds_on_fresh_seeds() {
    let sandbox = sandbox();
    let report = sandbox.json(
        "rookery tune arena --preset hard --target novice:won=50% --move player.health=100..1500 --json",
    );
    assert_eq!(report["met"], true);
    let fresh =
        sandbox.json("rookery sweep arena --preset tuned.yaml --bot novice --seed 100000 --seeds 200 --json");
    let rate = fresh["cells"][0]["metrics"]["won"]["mean"].as_f64().unwrap();
    assert!((0.4..=0.6).contains(&rate), "{rate}");
}

#[test]
fn targets_that_cannot_be_met_are_said_to_be_missed_with_the_nearest() {
    let line =
        "rookery tune range --spawn sniper=2 --target idle:seconds=500 --move player.health=10..60 --seeds 2";
    let sandbox = sandbox();
    let output = sandbox.output(line);
    let said = String::from_utf8(output.stdout).unwrap();
    assert!(output.status.code() == Some(1) && said.contains("were not met. The nearest"), "{said}");
    assert!(sandbox.read("tuned.yaml").contains("health:"));
}

#[test]
fn a_tuned_factor_is_reported_with_the_values_that_it_gives() {
    let report = sandbox().json(
        "rookery tune range --spawn sniper=2 --target idle:lost=100% --move player.health=x0.25..x0.5 --seeds 2 --json",
    );
    let (change, factor) = (&report["changes"][0], report["values"]["player.health"].as_str().unwrap());
    let expected = change["from"].as_f64().unwrap() * factor[1..].parse::<f64>().unwrap();
    assert_eq!(change["path"], "player.health");
    assert_eq!(report["targets"][0]["wanted"][1], 1.0, "no rate is wanted above 100%");
    assert!((change["to"].as_f64().unwrap() - expected).abs() < 0.01, "{report}");
}

#[test]
fn a_killed_sweep_goes_on_from_the_runs_that_it_had() {
    let sandbox = sandbox();
    let line = "rookery sweep arena --seeds 150 --threads 1 --out out";
    let sweep = Process(sandbox.command(line).spawn().unwrap());
    eventually("two runs are written", || {
        std::fs::read_to_string(sandbox.path("out/runs.jsonl")).ok()?.lines().nth(2).map(drop)
    });
    drop(sweep);
    let said = String::from_utf8(sandbox.output(line).stdout).unwrap();
    assert!(
        said.contains("runs were kept from before") && sandbox.read("out/runs.csv").lines().count() == 151,
        "{said}"
    );
}

#[test]
fn a_count_that_a_run_lacks_is_zero_and_three_seeds_show_no_sure_difference() {
    let sandbox = sandbox();
    let claims = "version: 1
claims:
  every_run_takes_cover: {bot: novice, seeds: 12, seconds: 20, metric: query.runs.cover, at_least: 1, judged: every}
  hard_wins: {bot: novice, seeds: 3, metric: won, presets: [hard], at_most: 1}
  easy_adds: {bot: novice, seeds: 3, metric: won, presets: [easy], minus: hard_wins, judged: interval, at_least: 0.99}";
    sandbox.write("a.yaml", claims);
    let report: Value =
        serde_json::from_slice(&sandbox.output("rookery verify a.yaml --json").stdout).unwrap();
    assert_eq!([0, 1, 2].map(|claim| report["claims"][claim]["holds"] == true), [false, true, false]);
    let compared = sandbox.json("rookery compare hard easy --bot novice --seeds 3 --metric won --json");
    assert_eq!(report["claims"][2]["measured"], compared["metrics"]["won"]["difference"]);

    let refused = sandbox.output("rookery verify --junit a.yaml");
    assert_eq!((refused.status.code(), sandbox.read("a.yaml").as_str()), (Some(2), claims));
}
