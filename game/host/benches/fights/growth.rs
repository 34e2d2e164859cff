use super::{TOUGH, Ticks, command, fight, megabytes, mix};
use serde_json::{Value, json};

/// Each mode as it is shipped, and with ten times as many of what it has most of.
pub fn modes() {
    let every_kind = |count: u32| {
        let kinds = ["flanker", "sniper", "saw", "rammer", "turret", "pylon", "mortar", "walker"];
        format!("--spawn {} {TOUGH}", kinds.map(|kind| format!("{kind}={count}")).join(","))
    };
    let lamps = |count: u32| {
        let lamp = |index: u32| (format!("extra_{index}"), json!({"at": [120, 0, -300 - index as i32]}));
        format!("gauntlet: {}", json!({"lamps": Value::from_iter((0..count).map(lamp))}))
    };
    let cases = [
        ("arena", [every_kind(3), every_kind(30)], Default::default()),
        ("foundry", [every_kind(3), every_kind(30)], Default::default()),
        ("outpost", [every_kind(2), every_kind(20)], Default::default()),
        ("haul", [every_kind(1), every_kind(10)], Default::default()),
        (
            "city",
            [String::new(), String::new()],
            [String::new(), "city: {population: {car: 2000, citizen: 800}}".into()],
        ),
        ("pitch", [String::new(), "--spawn home=45,away=45".into()], Default::default()),
        ("gauntlet", [String::new(), String::new()], [String::new(), lamps(81)]),
    ];
    for (level, words, presets) in cases {
        let [usual, large] = [0, 1].map(|size| {
            let mut session = fight(&format!("{level} --threads 1 {}", words[size]), &presets[size]);
            Ticks::of(&mut session, 5);
            Ticks::of(&mut session, 25).mean()
        });
        println!(
            "{level}: {usual:.3} ms a tick, and {large:.3} ms at ten times the size: {:.1} times",
            large / usual
        );
    }
}

pub fn hour() {
    let mut session = fight(&format!("arena {TOUGH} {} --threads 1 --set history.memory=32", mix(24)), "");
    for minutes in [15, 30, 45, 60] {
        let tick = Ticks::of(&mut session, 900).mean() * 1e3;
        let history = command(&mut session, "status")["history_bytes"].as_f64().unwrap() / 1e6;
        println!(
            "after {minutes} minutes: {:.0} MB, of which history {history:.0}; {tick:.0} µs a tick",
            megabytes("VmRSS")
        );
    }
}
