//! The game on a real OpenXR runtime. Monado's remote driver stands in for the headset and two Index controllers.

use rookery_tests::*;
use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::time::Duration;

const STREET: &str = "version: 1
city: {invader: {enabled: true, at: [0, 0, 0], yaw: 0, colour: '#ff00ff'}, rival: idle}
trees: {parked: {type: wait}}
enemies: {car: {tree: parked}}
encounter: {spawns: [{kind: car, at: [4, 1, -12]}], win: {clear: false}}
starts: {pad: {at: [100, 22, 100]}}
spawn_zones: {far: {at: [0, 20, 150]}}
bounds: {min: [-200, -2, -200], max: [200, 100, 200]}
geometry: {ground: {at: [0, -1, 0], size: [400, 2, 400]}}
";
/// Of the sign's health bar.
const HEALTH: [u8; 3] = [115, 242, 140];
const HEAD: [f32; 3] = [0.0, 1.6, 0.0];
/// The giant's height, and its metres in one of the room's.
const HEIGHT: f32 = 24.0;
const SCALE: f32 = HEIGHT / 1.7;

/// One who wears the headset.
struct Wearer {
    driver: TcpStream,
    head: [f32; 3],
    right_hand: [f32; 3],
    squeeze: f32,
    trigger: f32,
    stick: [f32; 2],
}

impl Wearer {
    /// Monado's `r_remote_data`, version 3.
    fn send(&mut self) {
        let pose = |[x, y, z]: [f32; 3]| [0.0, 0.0, 0.0, 1.0, x, y, z];
        let mut packet = b"mndrmt3\0".to_vec();
        let mut put = |numbers: &[&[f32]], flags: &[u8]| {
            packet.extend(numbers.concat().into_iter().flat_map(f32::to_ne_bytes));
            packet.extend(flags);
        };
        let unused_views = [0.0; 24];
        put(&[&unused_views, &pose(self.head)], &[0; 4]);
        let speeds_and_fingers = [0.0; 11];
        let mut is_active = [0; 16];
        is_active[1] = 1;
        // After the trigger and the squeeze come its force, the stick and the pad.
        let left = [0.0, 0.0, 0.0, self.stick[0], self.stick[1], 0.0, 0.0, 0.0];
        let right = [self.trigger, self.squeeze, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0];
        put(&[&pose([-0.2, 1.3, -0.5]), &speeds_and_fingers, &left], &is_active);
        put(&[&pose(self.right_hand), &speeds_and_fingers, &right], &is_active);
        self.driver.write_all(&packet).unwrap();
    }

    /// Moves the right hand steadily to a point of the world, in so many seconds of the wall's clock.
    fn reach(&mut self, [x, y, z]: [f32; 3], seconds: f32) {
        let from = self.right_hand;
        let to = [HEAD[0] + x / SCALE, HEAD[1] + (y - HEIGHT) / SCALE, HEAD[2] + z / SCALE];
        let steps = (seconds * 50.0) as u32;
        for step in 1..=steps {
            self.right_hand =
                [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * step as f32 / steps as f32);
            self.send();
            std::thread::sleep(Duration::from_millis(20));
        }
    }

    /// The pause menu opens on that row.
    fn choose_resume(&mut self, sandbox: &Sandbox) {
        self.trigger = 1.0;
        self.send();
        sandbox.ctl_until("status", |status| status["paused"] == false);
        self.trigger = 0.0;
        self.send();
    }
}

/// Starts a program as the sandbox would start the game, through `MONADO_RUN` if that is set.
fn start(sandbox: &Sandbox, program: &str, arguments: &str) -> Process {
    let mut command = Command::new(std::env::var("MONADO_RUN").unwrap_or("env".into()));
    command
        .arg(program)
        .args(arguments.split_whitespace())
        .current_dir(sandbox.path(""))
        .stdin(Stdio::null());
    command.envs(sandbox.command("rookery").get_envs().filter_map(|(name, value)| Some((name, value?))));
    command.envs([
        ("XRT_NO_STDIN", "1"),
        ("XRT_COMPOSITOR_FORCE_XCB", "1"),
        ("XRT_COMPOSITOR_SCALE_PERCENTAGE", "25"),
    ]);
    Process(command.spawn().unwrap())
}

#[test]
#[ignore = "it needs Monado; scripts/test-vr runs it"]
fn both_eyes_draw_a_hand_throws_a_car_and_losing_the_headset_pauses() {
    let game = env!("CARGO_BIN_EXE_rookery-game");
    let display = Display::start();
    let sandbox = Sandbox::beside(game).on(&display);
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    std::fs::create_dir(sandbox.path("monado")).unwrap();
    let config = json!({"active": "remote", "remote": {"version": 0, "port": port, "view_count": 2}});
    sandbox.write("monado/config_v0.json", &config.to_string());
    sandbox.write("street.yaml", STREET);
    let _runtime = start(&sandbox, "monado-service", "");
    let driver = eventually("Monado listens", || TcpStream::connect(("127.0.0.1", port)).ok());
    eventually("Monado serves", || sandbox.path("monado_comp_ipc").exists().then_some(()));
    let mut wearer = Wearer {
        driver,
        head: HEAD,
        right_hand: [0.2, 1.3, -0.5],
        squeeze: 0.0,
        trigger: 0.0,
        stick: [0.0; 2],
    };
    wearer.send();

    let _game = start(&sandbox, game, "street.yaml --vr --link default --size 64x64");
    sandbox.ctl_until("status", |status| status["paused"] == true);
    wearer.choose_resume(&sandbox);
    eventually("each eye shows the sign", || {
        let picture = display.picture(&sandbox.path("eyes.png"));
        let eyes = [[0.1, 0.5, 0.6, 0.9], [0.6, 0.5, 1.0, 0.9]];
        eyes.into_iter().all(|eye| picture.count(HEALTH, eye) > 100).then_some(())
    });

    let car = format!(
        "inspect {}",
        sandbox.ctl("agents").as_array().unwrap().iter().find(|it| it["kind"] == "car").unwrap()["id"]
    );
    wearer.reach([4.0, 3.5, -12.0], 6.0);
    wearer.squeeze = 1.0;
    wearer.send();
    sandbox.ctl_until(&car, |car| car["state"] == "held");
    wearer.reach([4.0, 23.0, 4.0], 3.0);
    sandbox.ctl_until(&car, |car| car["position"][1].as_f64() > Some(18.0));

    // A software driver draws a few frames a second, and a throw needs several.
    sandbox.ctl("speed 0.1");
    wearer.reach([4.0, 24.0, -10.0], 3.0);
    wearer.squeeze = 0.0;
    wearer.reach([4.0, 24.4, -16.0], 1.3);
    sandbox.ctl_until(&car, |car| car["state"] != "held");
    sandbox.ctl_until(&car, |car| car["position"][2].as_f64() < Some(-30.0));
    sandbox.ctl("speed 1");

    wearer.stick = [1.0, 0.0];
    wearer.send();
    sandbox.ctl_until("inspect 0", |giant| giant["position"][0].as_f64() > Some(5.0));
    wearer.stick = [0.0; 2];
    wearer.send();

    // The runtime gives the headset to the program that started last.
    let other = start(&sandbox, game, "street.yaml --vr --size 64x64");
    sandbox.ctl_until("status", |status| status["paused"] == true);
    drop(other);
    wearer.choose_resume(&sandbox);
}
