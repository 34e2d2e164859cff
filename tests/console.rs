//! The console in a pseudo-terminal, against a real game process.

use rookery_tests::*;

const RIGHT: &str = "\x1b[C";
const DOWN: &str = "\x1b[B";

fn open(line: &str) -> (Sandbox, Terminal) {
    let sandbox = Sandbox::beside(env!("CARGO_BIN_EXE_rookery"));
    let mut terminal = Terminal::open(&sandbox, line, 80, 24);
    terminal.shows("Radar: top");
    (sandbox, terminal)
}

#[test]
fn a_designer_spawns_tunes_and_saves_by_keys() {
    let (sandbox, mut console) = open("rookery range --bot idle --set player.invulnerable=true");
    console.shows("there is no display, so the game is headless");
    console.press(&format!("s{}{DOWN}{RIGHT}{RIGHT}\r", RIGHT.repeat(4))).shows(":spawn flanker=4,sniper=2");
    console.shows("flanker #1: attacking").shows("925 points");
    console.press(RIGHT).shows("*1.6").press("u").shows("undid");
    console.press("/sniper sight range\r").press("h").shows("*105 m");
    console.press("/saw turn_rate\r\r").shows("Curve editor").press("k").shows("400 °/s at 0");
    console.press("q").shows("Quitting loses 3 edits").press("w\r").shows("preset my-preset ");

    let replayed = sandbox.json("rookery run range --preset my-preset.yaml --seconds 0 --json");
    assert_eq!(replayed["metrics"]["enemies.alive"], 6.0);
    assert!(sandbox.read("my-preset.yaml").contains("turn_rate: [[0, 400], [0.5, 240], [1, 130]]"));
    let game = sandbox.game_pid();
    assert_eq!((console.press("q").exit_code(), console.times_restored(), is_running(game)), (0, 1, false));
}

#[test]
fn a_killed_game_comes_back_with_its_edits() {
    let (sandbox, mut console) = open("rookery range --bot idle");
    console.press(":set player.health 77\r:spawn saw=2\r ").shows("paused at tick");
    let first = sandbox.game_pid();
    signal(first, Signal::KILL);
    console.shows("the game crashed (signal: 9");
    sandbox.ctl_until("status", |status| status["pid"] != first);
    assert!(sandbox.json("rookery logs --json")[0]["message"].as_str().unwrap().contains("died: signal: 9"));
    assert_eq!(
        (sandbox.ctl("get player.health"), sandbox.ctl("metrics")["enemies.alive"].clone()),
        (json!(77), json!(2.0))
    );
}

#[test]
fn a_frozen_game_is_reported_and_can_still_be_quit() {
    let (sandbox, mut console) = open("rookery range");
    // Long enough for the console to have been told that time is running.
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(60));
    let game = sandbox.game_pid();
    signal(game, Signal::STOP);
    assert_eq!(console.shows("not responding").press("q").exit_code(), 0);
    eventually("the game ends", || (!is_running(game)).then_some(()));
}

#[test]
fn however_the_console_ends_its_windowless_game_ends_too() {
    for way in [Some(Signal::TERM), Some(Signal::KILL), None] {
        let (sandbox, mut console) = open("rookery --headless");
        let (game, pid) = (sandbox.game_pid(), console.pid());
        way.map_or_else(|| console.hang_up(), |way| signal(pid, way));
        console.exit_code();
        eventually("the game ends", || (!is_running(game)).then_some(()));
        if way == Some(Signal::TERM) {
            assert_eq!(console.times_restored(), 1);
        }
    }
}

#[test]
fn an_attached_console_cannot_hurt_the_game() {
    let sandbox = Sandbox::beside(env!("CARGO_BIN_EXE_rookery"));
    let _game = sandbox.start("rookery serve --bot evader --set player.invulnerable=true");
    let mut console = Terminal::open(&sandbox, "rookery attach", 120, 40);
    console.shows("Radar: top").press("Aoe").shows("all: query octree");

    signal(console.pid(), Signal::STOP);
    for health in 1..=30 {
        sandbox.ctl(&format!("set player.health {health}"));
    }
    let tick = sandbox.ctl("status")["tick"].as_u64().unwrap();
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(tick + 30));
    signal(console.pid(), Signal::CONT);
    console.shows("dropped").shows("████████ 30");

    assert_eq!(console.press("q").exit_code(), 0);
    assert_eq!(sandbox.ctl("get player.health"), 30);
}

#[test]
fn escape_sequences_in_a_file_are_shown_and_never_obeyed() {
    let (sandbox, mut console) = open("rookery range");
    sandbox.write("odd.yaml", "version: 1\nenemies: {saw: {exploits: \"\\e]0;retitled\\a\"}}\n");
    console.press(":preset load odd.yaml\r").shows("preset odd").press("sjj").shows("\\u{1b}]0;retitled");
    assert!(!String::from_utf8_lossy(&console.bytes).contains("\x1b]0;"));
}
