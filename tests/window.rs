//! The game's window under Xvfb: its picture, and real keys and clicks.

use rookery_tests::*;

const FLANKER: [u8; 3] = [0xff, 0x8c, 0x1a];
const SNIPER: [u8; 3] = [0xd9, 0x5c, 0xff];
const SAW: [u8; 3] = [0xff, 0x33, 0x47];
const SHIP: [u8; 3] = [0x4d, 0xe1, 0xff];
const HEALTH: [u8; 3] = [115, 242, 140];

/// One of each kind from left to right, in front of the player on `range`.
const LINE_UP: &str = "version: 1
encounter:
  spawns:
    - {kind: flanker, at: [-8, 34, -8]}
    - {kind: sniper, at: [0, 36, -8]}
    - {kind: saw, at: [8, 34, -8]}
";

fn sandbox(display: &Display) -> Sandbox {
    let sandbox = Sandbox::beside(env!("CARGO_BIN_EXE_rookery-game")).on(display);
    sandbox.write("line-up.yaml", LINE_UP);
    sandbox
}

#[test]
fn the_picture_shows_the_level_the_ship_each_kind_and_the_hud() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let take = |setup: &str| {
        let output = sandbox.output(&format!("rookery-game {setup} --size 640x360 --screenshot shot.png"));
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        Picture::open(&sandbox.path("shot.png"))
    };
    let picture = take("range --preset line-up.yaml --at 0.05");
    assert_eq!(picture.size(), (640, 360));
    for (what, colour, region) in [
        ("flanker", FLANKER, [0.1, 0.2, 0.4, 0.6]),
        ("sniper", SNIPER, [0.4, 0.1, 0.6, 0.5]),
        ("saw", SAW, [0.6, 0.2, 0.9, 0.6]),
        ("ship", SHIP, [0.42, 0.6, 0.58, 0.9]),
        ("health", HEALTH, [0.0, 0.75, 0.4, 1.0]),
    ] {
        assert!(picture.count(colour, region) > 30, "no {what} in the picture");
    }
    let empty = take("range");
    assert_eq!(empty.count(FLANKER, [0.0, 0.0, 1.0, 1.0]), 0);
    assert!(take("arena").difference(&empty) > 640 * 360 / 3, "the arena's blocks are not drawn");
}

#[test]
fn keys_fly_clicks_select_and_a_bot_stands_in_while_the_window_is_unfocused() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let still =
        ["flanker", "sniper", "saw"].map(|kind| format!("--set enemies.{kind}.flight.max_speed=0")).join(" ");
    let line = format!(
        "rookery-game range --preset line-up.yaml {still} --set player.invulnerable=true --set controls.stand_in=idle --link default --size 640x360"
    );
    let mut game = sandbox.start(&line);
    display.focus_game();
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(60) && status["bot"].is_null());

    display.xdotool("mousemove 478 142 click 1");
    sandbox.ctl_until("status", |status| status["selected"] == 3);
    display.xdotool("mousemove 560 260 click 1");
    sandbox.ctl_until("status", |status| status["spawn_point"].is_array());
    display.xdotool("key equal");
    sandbox.ctl_until("get queries.flank.tests.facing.weight", |weight| *weight == 1.6);

    display.xdotool("key f keydown s");
    sandbox.ctl_until("metrics", |metrics| metrics["player.shots"].as_f64() > Some(0.0));
    sandbox.ctl_until("inspect 0", |ship| ship["position"][2].as_f64() > Some(5.0));
    display.focus_elsewhere();
    let tick = sandbox.ctl_until("status", |status| status["bot"] == "idle")["tick"].as_u64().unwrap();
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(tick + 30));

    // The key comes up while the window cannot hear it, and must not be stuck on its return.
    display.xdotool("keyup s");
    sandbox.ctl("restart");
    display.focus_game();
    let tick = sandbox.ctl_until("status", |status| status["bot"].is_null())["tick"].as_u64().unwrap();
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(tick + 45));
    assert_eq!(sandbox.ctl("inspect 0")["position"], json!([0.0, 30.0, 0.0]));

    sandbox.ctl("set controls.unfocused pause");
    display.focus_elsewhere();
    sandbox.ctl_until("status", |status| status["paused"] == true);
    display.focus_game();
    sandbox.ctl_until("status", |status| status["paused"] == false);
    display.xdotool("key b");
    sandbox.ctl_until("marks bookmark", |marks| marks[0].is_object());
    display.xdotool("key BackSpace");
    let tick = sandbox.ctl_until("status", |status| status["replaying"] == true)["tick"].as_u64();
    display.xdotool("key t");
    sandbox.ctl_until("status", |status| status["fork"].as_u64() == tick && status["tick"].as_u64() > tick);
    display.xdotool("key F10");
    assert!(eventually("the game exits", || game.0.try_wait().unwrap()).success());
}

#[test]
fn the_mouse_turns_the_ship_by_its_sensitivity() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let _game =
        sandbox.start("rookery-game range --set controls.stand_in=idle --link default --size 640x360");
    display.focus_game();
    let wait = |ticks| {
        let until = sandbox.ctl("status")["tick"].as_u64().unwrap() + ticks;
        sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(until));
    };
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(60) && status["bot"].is_null());
    display.xdotool("mousemove 320 180 key Tab");
    wait(60);
    (0..3).for_each(|_| _ = display.xdotool("mousemove_relative 100 0"));
    wait(90);
    display.xdotool("keydown w");
    let ship = sandbox.ctl_until("inspect 0", |ship| ship["position"][2].as_f64() < Some(-8.0));
    let [x, z] = [0, 2].map(|axis| ship["position"][axis].as_f64().unwrap());
    let heading = x.atan2(-z).to_degrees();
    assert!((heading - 30.0).abs() < 2.0, "{heading}");
}

#[test]
fn a_console_with_a_window_plays_the_same_fight_as_a_batch_run() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let mut console = Terminal::open(&sandbox, "rookery --bot ace", 120, 40);
    console
        .shows(" fps")
        .press("vea")
        .shows("sight query paths")
        .press(":step 240\r")
        .shows("paused at tick");
    let status = sandbox.ctl("status");
    let seconds = status["tick"].as_f64().unwrap() / 60.0;
    assert_eq!(sandbox.json(&format!("rookery run --seconds {seconds} --json"))["hash"], status["hash"]);
    assert_eq!((console.press("q").exit_code(), is_running(status["pid"].as_u64().unwrap())), (0, false));
}

#[test]
fn with_no_gpu_or_display_one_line_says_so_and_a_console_goes_on_headless() {
    let display = Display::start();
    let no_gpu = sandbox(&display).with_env("VK_DRIVER_FILES", "none").with_env("VK_ICD_FILENAMES", "none");
    let [no_display, dead_display] =
        ["", "/nowhere/display:0"].map(|name| sandbox(&display).with_env("DISPLAY", name));
    for (sandbox, cause) in
        [(&no_gpu, "no usable GPU"), (&no_display, "no display"), (&dead_display, "display cannot")]
    {
        let output = sandbox.output("rookery-game");
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(
            said.lines().count() == 1 && said.contains(cause) && said.contains("rookery --headless"),
            "{said}"
        );
        assert_eq!(output.status.code(), Some(2));
    }
    Terminal::open(&no_gpu, "rookery", 160, 40)
        .shows("the window did not open")
        .shows("no usable GPU")
        .shows("bot ace");
}

#[test]
fn keys_go_from_the_title_to_a_saved_game_and_back_into_it() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    // The keys also move the ship, and a save keeps its place, so the deposit is in reach from anywhere.
    let level = "version: 1
bounds: {min: [-20, 0, -20], max: [20, 20, 20]}
starts: {only: {at: [0, 5, 0]}}
spawn_zones: {only: {at: [0, 15, -15]}}
survival: {reach: 60, harvest: {magnet: 60}, materials: {ore: {}}, deposits: {rock: {at: [0, 0, -8], yields: ore, amount: 2}}}";
    sandbox.write("camp.yaml", level);
    let save = || {
        let mut files =
            std::fs::read_dir(sandbox.path("rookery/saves")).ok()?.flatten().map(|entry| entry.path());
        std::fs::read_to_string(files.find(|path| path.extension().is_some_and(|it| it == "yaml"))?).ok()
    };
    let play = |keys: &str, then: &str, saved: &str| {
        let mut game = Process(sandbox.command("rookery-game --size 640x360").spawn().unwrap());
        display.focus_game();
        display.xdotool(&format!("key --delay 300 {keys}"));
        // Until the level has loaded, keys go nowhere.
        eventually(saved, || {
            display.xdotool(&format!("key --delay 700 {then}"));
            save().filter(|text| text.contains(saved))
        });
        display.xdotool("key F10");
        assert!(eventually("the game exits", || game.0.try_wait().unwrap()).success());
    };
    play("Return Up Up Up Return", "e w", "hold: {ore: 2}");
    sandbox.write("camp.yaml", &level.replace("amount: 2", "amount: 3"));
    play("Return", "e w", "hold: {ore: 3}");
}

#[test]
fn a_block_is_placed_dragged_and_undone_in_the_window() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let _game = sandbox.start("rookery-game range --link default --size 640x360");
    display.focus_game();
    sandbox.ctl_until("status", |status| status["tick"].as_u64() > Some(30));
    display.xdotool("key l");
    sandbox.ctl_until("status", |status| status["camera"] == "free");
    display.xdotool("mousemove 200 220 sleep 0.5 key g");
    let placed = sandbox.ctl_until("get level.geometry.block_1.at", Value::is_array);
    sandbox.ctl("pick off");
    display.xdotool("sleep 0.5 mousedown 1");
    sandbox.ctl_until("status", |status| status["picked"] == "level.geometry.block_1");
    display.xdotool("mousemove 450 220 sleep 0.5 mouseup 1");
    let moved = sandbox.ctl_until("get level.geometry.block_1.at", |at| *at != placed);
    assert!(moved[0].as_f64() > Some(5.0) && moved[1] == placed[1], "{placed} to {moved}");
    display.xdotool("key z");
    sandbox.ctl_until("get level.geometry.block_1.at", |at| *at == placed);
}

#[test]
fn two_windows_finish_a_match_through_a_bad_network_and_one_is_killed_and_comes_back() {
    let displays = [Display::start(), Display::start()];
    let server = Sandbox::beside(env!("CARGO_BIN_EXE_rookery-game"));
    let _server =
        server.start("rookery serve range --host 127.0.0.1:0 --seats 3 --set player.invulnerable=true");
    let invitation = server.ctl("peers");
    let relay = Relay::to(invitation["address"].as_str().unwrap().parse().unwrap(), 1).run();
    let (guests, code) = (displays.each_ref().map(sandbox), invitation["code"].as_str().unwrap());
    let join = |index: usize| {
        let line = format!(
            "rookery-game --join {relay} --code {code} --name p{index} --link default --size 320x180"
        );
        let game = guests[index].start(&line);
        displays[index].focus_game();
        let agent =
            guests[index].ctl_until("status", |it| it["host"].is_string() && it["bot"].is_null())["agent"]
                .clone();
        (game, agent)
    };
    let [(_first, first), (second_game, second)] = [0, 1].map(join);
    let climbs = |index: usize, agent: &Value| {
        let height = |ship: &Value| ship["position"][1].as_f64().unwrap();
        let start = height(&server.ctl(&format!("inspect {agent}")));
        displays[index].xdotool("keydown space");
        server.ctl_until(&format!("inspect {agent}"), |ship| height(ship) > start + 3.0);
        displays[index].xdotool("keyup space");
    };
    climbs(0, &first);
    assert!(!guests[0].output("rookery ctl spawn saw").status.success(), "a guest commands nothing");

    drop(second_game);
    server.ctl_until("peers", |peers| peers["seats"][1]["bot"] == "ace");
    let (_second, again) = join(1);
    assert_eq!(again, second);
    climbs(1, &second);

    // The bot in the third seat wins it, and the pause keeps the next match from starting.
    server.ctl("set enemies.flanker.health 1");
    server.ctl("spawn flanker=2");
    server.ctl_until("status", |status| status["outcome"] == "won");
    server.ctl("pause");
    let result = server.ctl("status");
    for guest in &guests {
        guest.ctl_until("status", |it| {
            ["tick", "outcome", "objectives"].iter().all(|key| it[key] == result[key])
        });
    }
    server.ctl("record save match.rook");
    assert_eq!(server.json("rookery replay match.rook --json")["hash"], result["hash"]);
}

#[test]
fn scripted_poses_give_two_eyes_that_see_the_hands_in_depth_and_the_sign() {
    const INVADER: [u8; 3] = [0xff, 0x00, 0xff];
    let display = Display::start();
    let sandbox = sandbox(&display);
    sandbox.write("poses.yaml", include_str!("../game/front/fixtures/poses-1.yaml"));
    let line = "rookery-game --vr --poses poses.yaml --set city.invader.colour=#ff00ff --size 720x400 --screenshot eyes.png";
    let output = sandbox.output(line);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let picture = Picture::open(&sandbox.path("eyes.png"));
    let eyes = [[0.0, 0.0, 0.5, 1.0], [0.5, 0.0, 1.0, 1.0]];
    assert!(eyes.iter().all(|eye| picture.count(HEALTH, *eye) > 100), "an eye has no health bar");
    // Each eye's view is turned out by 0.04 of its width. What is an arm away adds about 0.05 to that.
    let [left, right] = eyes.map(|eye| picture.middle_of(INVADER, eye).expect("an eye sees no hands"));
    assert!((0.1..0.17).contains(&(left - right)), "{left} and {right}");
}

#[test]
fn with_no_headset_the_game_says_so_and_the_desktop_plays_the_invader() {
    let display = Display::start();
    let sandbox = sandbox(&display).with_env("XR_RUNTIME_JSON", "absent.json");
    let _game = sandbox.start("rookery-game --vr --link default --size 320x180");
    display.focus_game();
    sandbox.ctl_until("status", |status| status["paused"] == true && status["level"] == "city");
    assert!(String::from_utf8_lossy(&sandbox.output("rookery logs").stdout).contains("No OpenXR runtime"));
    display.xdotool("key Return");
    sandbox.ctl_until("status", |status| status["paused"] == false && status["bot"].is_null());
    assert_eq!(sandbox.ctl("get city.side"), "invader");
}

#[test]
fn with_no_vulkan_driver_it_says_so_with_or_without_a_headset() {
    let display = Display::start();
    let sandbox = sandbox(&display).with_env("VK_DRIVER_FILES", "absent.json");
    for line in ["rookery-game", "rookery-game --vr"] {
        let output = sandbox.output(line);
        let says = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && says.contains("no usable GPU or Vulkan driver"), "{says}");
    }
}

#[test]
fn the_bevy_example_is_a_game_with_enemies_that_the_console_can_reach() {
    let display = Display::start();
    let sandbox = sandbox(&display);
    let mut game = sandbox.command("examples/own_game").spawn().expect("`cargo test` builds the examples");
    let hits = || {
        let output = sandbox.output("rookery ctl --link bevy --json metrics");
        serde_json::from_slice::<serde_json::Value>(&output.stdout).ok()?["damage.taken"].as_f64()
    };
    let fight = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
        eventually("an enemy hits the player", || hits().filter(|damage| *damage > 0.0))
    }));
    game.kill().and_then(|()| game.wait()).unwrap();
    assert!(fight.is_ok());
}
