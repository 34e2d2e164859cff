//! Small levels with one planted flaw each, and their repaired twins.

use super::*;
use serde_json::Value;

const YARD: &str = "version: 1
bounds: {min: [-20, -8, -20], max: [20, 14, 20]}
geometry: {ground: {at: [0, -4, 0], size: [40, 8, 40]}}
starts: {first: {at: [0, 1.2, 14]}}
spawn_zones: {north: {at: [0, 1.2, -12], radius: 2}}
max_step: 0.4

enemies:
  brute: {extends: rifleman, without: [weapon, weapons, squad], tree: brute, melee: {damage: 10}}
trees:
  brute: {type: selector, children: {hit: {type: melee}, run: {type: chase}, idle: {type: wait}}}
";

/// The kind, the edits that both levels have, the flaw, and its repair. Words in capitals are written out below.
const CASES: [(&str, &str, &str, &str); 25] = [
    ("safe_win", "SPAWN turret", "enemies.turret.perception.sight.range=12", ""),
    ("safe_win", "SPAWN turret; ON_FOOT", "enemies.turret.weapon.range=10", ""),
    ("safe_win", "SPAWN brute", "", "SPAWN flanker"),
    (
        "safe_win",
        "SPAWN brute; ON_FOOT; PERCH; encounter.win={clear: false, survive: 40}",
        "",
        "enemies.brute.reach={vault: 2, jump: 3}; level.geometry.perch.size=[4, 0.6, 4]; level.geometry.perch.at=[8, 0.3, 8]; level.geometry.crate=null",
    ),
    ("safe_spot", "SPAWN brute; ON_FOOT; PERCH", "", "level.geometry.crate=null"),
    ("safe_spot", "SPAWN turret", "level.geometry.wall={at: [0, 3, 8], size: [10, 6, 1]}", ""),
    (
        "safe_spot",
        "SPAWN saw; enemies.saw.radius=2.5; level.geometry.shelf={at: [15, 3.5, 15], size: [10, 1, 10]}",
        "",
        "enemies.saw.radius=0.6",
    ),
    (
        "safe_spot",
        "SPAWN brute; ON_FOOT; level.rooms.den={at: [10, 0, 10], size: [8, 3, 8]}; enemies.brute.radius=0.6",
        "level.doors.den={at: [6, 0, 10], width: 0.9, leaf: false}",
        "level.doors.den={at: [6, 0, 10], width: 2.5, leaf: false}",
    ),
    ("clip", "ON_FOOT; SPAWN flanker", "level.geometry.ground.size=[40, 8, 34]", ""),
    ("clip", "ON_FOOT; SPAWN flanker; FENCED", "level.geometry.east.size=[1, 4, 26]", ""),
    (
        "clip",
        "SPAWN flanker; level.rooms.hall={at: [0, 0, 0], size: [26, 9, 32]}; level.geometry.ground.size=[26, 8, 32]",
        "level.windows.gap={at: [13, 0, 0], width: 4, height: 4, sill: 2}",
        "",
    ),
    (
        "clip",
        "player.body=truck; level.starts.first.at=[0, 2, 8]; FENCED; encounter.lose.time=600",
        "level.geometry.east=null",
        "",
    ),
    (
        "trap",
        "ON_FOOT; SPAWN flanker; PIT",
        "",
        "level.stairs.out={at: [18, -3, -13], height: 3, yaw: 90, width: 2}",
    ),
    ("trap", "ON_FOOT; SPAWN flanker; PIT", "", "level.ladders.out={at: [16, -3, -10], yaw: 180, height: 3}"),
    (
        "trap",
        "ON_FOOT; SPAWN brute; level.rooms.vault={at: [10, 0, 10], size: [8, 3, 8]}; encounter.triggers.snap={at: [12, 1, 10], size: [3, 2, 7], sends: snap}",
        "level.doors.vault={at: [6, 0, 10], width: 1.5, locked_by: snap}",
        "level.doors.vault={at: [6, 0, 10], width: 1.5}",
    ),
    (
        "trap",
        "player.body=truck; level.starts.first.at=[0, 2, 8]; PIT; encounter.lose.time=600",
        "",
        "level.geometry.sump.at=[15, -4, -15]; level.geometry.sump.size=[10, 8, 10]",
    ),
    (
        "stuck",
        "ON_FOOT; CELL; encounter.posts.one={kind: brute, at: [-10, 1, -10]}",
        "level.doors.cell={at: [-10, 0, -7], width: 0.45, leaf: false}",
        "level.doors.cell={at: [-10, 0, -7], leaf: false}",
    ),
    (
        "stuck",
        "ON_FOOT; CELL; encounter.posts.one={kind: brute, at: [-10, 1, -10]}",
        "level.doors.cell={at: [-10, 0, -7], locked: true}",
        "level.doors.cell={at: [-10, 0, -7]}",
    ),
    (
        "stuck",
        "CELL; level.rooms.cell.size=[6, 6, 6]; encounter.posts.one={kind: saw, at: [-10, 3, -10]}",
        "level.windows.slit={at: [-10, 0, -7], width: 0.6, height: 3}",
        "level.windows.slit={at: [-10, 0, -7], width: 5, height: 4.5, sill: 0.5}; level.voxel=1",
    ),
    (
        "stuck",
        "ON_FOOT; level.geometry.plinth={at: [-10, 2.5, -10], size: [2, 5, 2]}; encounter.posts.one={kind: brute, at: [-10, 6, -10]}",
        "",
        "enemies.brute.reach.drop=6",
    ),
    (
        "stuck",
        "ON_FOOT; CELL; enemies.rifleman.radius=0.7; encounter.posts.one={kind: rifleman, at: [-10, 1, -10]}",
        "level.doors.cell={at: [-10, 0, -13], width: 0.9, leaf: false}",
        "level.doors.cell={at: [-10, 0, -13], width: 2.4, leaf: false}",
    ),
    (
        "stall",
        "encounter.posts.one={kind: turret, at: [-10, 1.5, -10]}",
        "CELL; level.rooms.cell.size=[6, 5, 6]",
        "",
    ),
    (
        "stall",
        "SPAWN flanker; encounter.waves.last={awaits: horn, spawns: [{kind: saw}]}",
        "",
        "enemies.flanker.sends_at_death=horn",
    ),
    (
        "stall",
        "ON_FOOT; CELL; volumes.goal={at: [-10, 1, -10], size: [2, 2, 2]}; encounter.win.reach=goal",
        "",
        "level.doors.cell={at: [-10, 0, -7]}",
    ),
    ("stall", "SPAWN flanker; encounter.win.clear=false", "encounter.win.kills=3", "encounter.win.kills=1"),
];

const MACROS: [(&str, &str); 5] = [
    ("ON_FOOT", "player.body=runner"),
    (
        "PERCH",
        "level.geometry.perch={at: [8, 1.5, 8], size: [4, 3, 4]}; level.geometry.crate={at: [8, 0.9, 11], size: [1.5, 1.8, 1.5]}; level.geometry.stool={at: [8, 0.45, 12.5], size: [1.5, 0.9, 1.5]}; enemies.brute.reach={vault: 0, jump: 0}",
    ),
    (
        "PIT",
        "level.geometry.ground={at: [-5, -4, 0], size: [30, 8, 40]}; level.geometry.side={at: [15, -4, 5], size: [10, 8, 30]}; level.geometry.sump={at: [15, -5.5, -15], size: [10, 5, 10]}",
    ),
    ("CELL", "level.rooms.cell={at: [-10, 0, -10], size: [6, 3, 6]}"),
    (
        "FENCED",
        "level.geometry.ground.size=[32, 8, 32]; level.geometry.east={at: [15.5, 2, 0], size: [1, 4, 32]}; level.geometry.west={at: [-15.5, 2, 0], size: [1, 4, 32]}; level.geometry.north={at: [0, 2, -15.5], size: [32, 4, 1]}; level.geometry.south={at: [0, 2, 15.5], size: [32, 4, 1]}",
    ),
];

impl Desk {
    fn playtest(&self, edits: &str, flags: &str) -> Report {
        fs::write(self.path("yard.yaml"), YARD).unwrap();
        let (playtest, mut design, bench) =
            self.parse::<Playtest>(&format!("~/yard.yaml --out ~/out {flags}"));
        let edits = MACROS.iter().fold(edits.to_owned(), |edits, (name, text)| edits.replace(name, text));
        for edit in edits.split("; ").filter(|edit| !edit.is_empty()) {
            let spawn =
                edit.strip_prefix("SPAWN ").map(|kind| format!("encounter.spawns=[{{kind: {kind}}}]"));
            let (path, value) = rookery_host::setting(spawn.as_deref().unwrap_or(edit)).unwrap();
            design.stack = design.stack.with_edit(path, value).unwrap();
        }
        playtest.run(&design, &bench).unwrap().0
    }
}

fn of_kind<'a>(report: &'a Report, kind: &'a str) -> impl Iterator<Item = &'a Value> {
    report.json["findings"].as_array().unwrap().iter().filter(move |finding| finding["kind"] == kind)
}

/// `PLAYTEST_EFFORT=4 cargo test -p rookery-study planted -- --nocapture` tries the default effort, and prints each finding.
#[test]
fn planted_flaws_are_found_and_their_repaired_twins_are_not_accused() {
    let flags = format!("--effort {}", std::env::var("PLAYTEST_EFFORT").unwrap_or("1".into()));
    let mut wrong = Vec::new();
    for (number, (kind, shared, flaw, repair)) in CASES.into_iter().enumerate() {
        for (edit, is_flawed) in [(flaw, true), (repair, false)] {
            let began = std::time::Instant::now();
            let report = Desk::new().playtest(&format!("{shared}; {edit}"), &flags);
            println!("{number} {kind} {is_flawed} {:.1?} {:#?}", began.elapsed(), report.findings);
            let is_right = if is_flawed { of_kind(&report, kind).next().is_some() } else { report.holds };
            if !is_right {
                wrong.push(format!("{kind} {number} {}", if is_flawed { "is missed" } else { "is accused" }));
            }
        }
    }
    assert_eq!(wrong, Vec::<String>::new());
}

#[test]
fn a_rifleman_comes_round_the_wall_of_a_room_and_shoots_one_who_stands_in_its_way() {
    let edits = "ON_FOOT; CELL; level.doors.cell={at: [-10, 0, -7]}; encounter.posts.one={kind: rifleman, at: [-10, 1, -10]}";
    let report = Desk::new().playtest(edits, "--effort 1");
    assert!(report.holds, "{:#?}", report.findings);
}

#[test]
fn a_second_playtest_clears_the_recordings_of_the_first_and_no_others() {
    let desk = Desk::new();
    fs::create_dir(desk.path("out")).unwrap();
    fs::write(desk.path("out/1-stall.rook"), "the user's").unwrap();
    desk.playtest("SPAWN flanker; encounter.win={clear: false, kills: 3}", "--effort 1");
    assert!(desk.path("out/1-stall-2.rook").exists());
    assert!(desk.playtest("SPAWN flanker", "--effort 1").holds && !desk.path("out/1-stall-2.rook").exists());
    assert_eq!(desk.read("out/1-stall.rook"), "the user's");
}

#[test]
fn a_finding_says_why_has_a_recording_that_replays_and_is_the_same_on_any_threads() {
    let short_sighted = "SPAWN turret; enemies.turret.perception.sight.range=12";
    let desk = Desk::new();
    let [one, two] = [1, 2].map(|threads| {
        desk.playtest(short_sighted, &format!("--effort 1 --threads {threads} --junit ~/out.xml"))
    });
    assert!(one.json == two.json && !one.holds);
    let finding = of_kind(&one, "safe_win").next().unwrap();
    let says = finding["says"].as_str().unwrap();
    assert!(says.contains("beyond its sight of 12 m") && says.contains("reaches"), "{says}");
    let recording =
        rookery_host::Recording::read("it", finding["recording"].as_str().unwrap().as_ref()).unwrap();
    let mut session = rookery_host::Session::of_recording(recording, Setup::plain_settings());
    session.seek(u64::MAX);
    assert!(session.diverged_at().is_none() && session.world().outcome() == rookery_sim::Outcome::Won);
    assert_eq!(of_kind(&one, "safe_spot").count(), 1, "all that is out of its sight is one place");
    assert!(desk.read("out.xml").contains("<failure") && desk.read("out/report.html").contains("<polyline"));

    let accept = "level.accepted={a: {kind: safe_win, reason: a lesson}, b: {kind: safe_spot, reason: <b>}}";
    let accepted = desk.playtest(&format!("{short_sighted}; {accept}"), "--effort 1");
    assert!(accepted.holds && accepted.json["accepted"][0]["reason"] == "a lesson");
    assert!(desk.read("out/report.html").contains("&lt;b&gt;"));
}

#[test]
fn a_comparison_names_the_changes_that_cause_it_and_those_that_interact() {
    let desk = Desk::new();
    let changes =
        "{flanker: {weapon: {damage: 9, cooldown: 0.5}}, sniper: {health: 1}, moth: {extends: saw}}";
    fs::write(desk.path("b.yaml"), format!("version: 1\nenemies: {changes}\n")).unwrap();
    let line = "range --spawn flanker=2 --bot idle --seconds 8 --seeds 12 --set player.invulnerable=true --explain --out ~/out";
    let report = desk.compare(Some(["default", desk.path("b.yaml").to_str().unwrap()]), line).json;
    let causes = report["causes"]["damage.taken"].as_array().unwrap();
    let clear = Vec::from_iter(
        causes.iter().filter(|it| it["effect"]["low"].as_f64() > Some(0.0)).map(|it| &it["path"]),
    );
    assert_eq!(clear, ["enemies.flanker.weapon.damage", "enemies.flanker.weapon.cooldown"]);
    let shared_out: f64 = causes.iter().map(|it| it["effect"]["mean"].as_f64().unwrap()).sum();
    assert!(
        (shared_out - report["metrics"]["damage.taken"]["difference"]["mean"].as_f64().unwrap()).abs() < 1e-6
    );
    let [pair] = &report["interactions"]["damage.taken"].as_array().unwrap()[..] else { panic!("{report}") };
    assert!(pair["paths"].as_array().unwrap().iter().all(|path| clear.contains(&path)) && causes.len() == 4);
}
