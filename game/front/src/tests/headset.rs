//! Scripted poses in place of a headset.

use super::*;
use crate::headset::{Script, Tracking};
use glam::{Vec2, vec3};
use rookery_content::tuning::PlayerSide;
use rookery_host::net::Ticket;
use rookery_sim::{DT, Id, Limb};
use rookery_tests::Party;

const HEAD: Vec3 = vec3(2.0, 1.2, -1.0);
/// On open ground, with a parked car at its feet and a helicopter that does nothing.
const STREET: &str = "version: 1
city: {invader: {enabled: true, at: [0, 0, 0], yaw: 0}, rival: idle}
trees: {parked: {type: wait}}
enemies: {car: {tree: parked}}
encounter: {spawns: [{kind: car, at: [4, 1, -12]}], win: {clear: false}}
starts: {pad: {at: [4, 22, -45]}}
spawn_zones: {far: {at: [0, 20, 150]}}
bounds: {min: [-200, -2, -200], max: [200, 100, 200]}
geometry: {ground: {at: [0, -1, 0], size: [400, 2, 400]}}
";

/// A seated person, off the room's middle, who plays the invader as a guest.
struct Wearing {
    party: Party,
    stage: Stage,
    front: Front,
    tracking: Tracking,
    car: Id,
    felt: [f32; 2],
}

fn limb(position: Vec3) -> Option<Limb> {
    Some(Limb { position, rotation: Quat::IDENTITY })
}

impl Wearing {
    fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        fs::write(home.path().join("street.yaml"), STREET).unwrap();
        let mut party = Party::on(&home.path().join("street.yaml").to_string_lossy(), &[], 2, 1);
        party.command("bot idle");
        party.join(Ticket { side: Some(PlayerSide::Invader), ..Ticket::default() });
        let stage = Stage::new(Picture::of_a_guest(&party.guests[0].guest, None).unwrap(), false);
        let front = Front::new(Profile::default(), Opening::Trial, "".into(), &stage);
        let hands = [-0.3, 0.3].map(|side| limb(HEAD + vec3(side, -0.4, -0.3)));
        let tracking = Tracking { head: limb(HEAD), hands, ..Tracking::default() };
        let car = party.session.world().enemies().next().unwrap();
        let mut wearing = Self { party, stage, front, tracking, car, felt: [0.0; 2] };
        wearing.wait(1.0);
        wearing
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        for _ in 0..rookery_sim::ticks(seconds) {
            let mut devices = Devices { seconds: DT, ..Devices::default() };
            self.front.wear(self.tracking, &mut devices);
            self.front.update(&self.stage, &devices);
            if let Some(input) = &self.front.fly(&self.stage) {
                self.party.guests[0].input = *input;
            }
            self.party.tick();
            self.stage.show(Picture::of_a_guest(&self.party.guests[0].guest, None).unwrap());
            for (felt, pulse) in self.felt.iter_mut().zip(self.front.pulses(&self.stage)) {
                *felt = felt.max(pulse.map_or(0.0, |pulse| pulse.strength));
            }
        }
        self
    }

    /// Moves the right hand steadily to a point of the world.
    fn reach(&mut self, point: Vec3, seconds: f32) -> &mut Self {
        let from = self.tracking.hands[1].unwrap().position;
        let ticks = rookery_sim::ticks(seconds);
        let to = self.front.room(&self.stage).unwrap().inverse().transform_point3(point);
        for tick in 1..=ticks {
            self.tracking.hands[1] = limb(from.lerp(to, tick as f32 / ticks as f32));
            self.wait(DT);
        }
        self
    }

    fn lift_the_car(&mut self) -> &mut Self {
        self.reach(self.stage.body(self.car).unwrap().position + Vec3::Y * 2.5, 6.0).tracking.squeezes[1] =
            1.0;
        assert_eq!(self.wait(0.2).reach(vec3(4.0, 23.0, 4.0), 2.0).wait(1.0).the_car().state, "held");
        self
    }

    /// As the host has it.
    fn the_car(&self) -> rookery_sim::view::BodyView {
        self.party.session.frame(0).body(self.car).unwrap().clone()
    }
}

#[test]
fn a_hand_grabs_a_car_and_brings_a_helicopter_down_with_it_across_the_network() {
    let mut wearing = Wearing::new();
    let helicopter = wearing.party.session.world().player();
    assert!(
        wearing.lift_the_car().felt[1] > 0.5 && wearing.felt[0] == 0.0,
        "only the hand that grabs feels it"
    );
    wearing.reach(vec3(4.0, 23.3, -14.0), 0.25).tracking.squeezes[1] = 0.0;
    wearing.reach(vec3(4.0, 23.36, -17.6), 0.05).wait(1.8);
    assert!(!wearing.party.session.world().is_alive(helicopter) && wearing.stage.body(helicopter).is_none());
}

#[test]
fn losing_a_hand_or_the_head_drops_nothing_and_finding_it_again_throws_nothing() {
    for loses_the_head in [false, true] {
        let mut wearing = Wearing::new();
        let held_at = wearing.lift_the_car().the_car().position;
        let tracked = wearing.tracking;
        let head = tracked.head.filter(|_| !loses_the_head);
        wearing.tracking = Tracking { head, ..Tracking::default() };
        let car = wearing.wait(2.0).the_car();
        assert!(car.state == "held" && car.position.distance(held_at) < 0.01);

        // It comes back far off, and already open.
        wearing.tracking =
            Tracking { hands: [None, limb(HEAD + vec3(-0.5, 0.0, -0.6))], squeezes: [0.0; 2], ..tracked };
        let car = wearing.wait(0.6).the_car();
        assert!(car.state != "held" && car.velocity.with_y(0.0).length() < 0.1, "{}", car.velocity);
    }
}

#[test]
fn a_snap_turn_is_one_step_about_the_head_and_no_swing_and_the_stick_walks_where_the_head_looks() {
    let mut wearing = Wearing::new();
    let leaning = HEAD + Vec3::X * 0.3;
    wearing.lift_the_car().tracking.head = limb(leaning);
    let eye = |it: &Wearing| it.front.room(&it.stage).unwrap().transform_point3(leaning);
    let before = eye(wearing.wait(1.0));
    assert!((before.y - 24.0).abs() < 0.1, "seated, it is still the giant's height");
    wearing.tracking.sticks[1] = Vec2::X;
    let fastest = (0..60).map(|_| wearing.wait(DT).the_car().velocity.length()).fold(0.0, f32::max);
    assert!(
        wearing.front.aim.yaw == -30.0 && eye(&wearing).distance(before) < 0.01 && fastest < 0.1,
        "{fastest}"
    );

    wearing.tracking.head =
        Some(Limb { position: leaning, rotation: Quat::from_rotation_y(-60f32.to_radians()) });
    wearing.tracking.sticks = [Vec2::Y, Vec2::ZERO];
    assert!((eye(wearing.wait(2.0)) - before).normalize().distance(Vec3::X) < 0.02);
}

#[test]
fn the_controllers_work_the_menu_on_the_sign() {
    let mut wearing = Wearing::new();
    let mut sheet = Sheet::default();
    let status = wearing.front.paint_the_sign(&mut sheet, &wearing.stage).unwrap();
    wearing.tracking.menu = true;
    wearing.wait(0.1);
    let menu = wearing.front.paint_the_sign(&mut sheet, &wearing.stage).unwrap();
    assert!(status.translation.y < HEAD.y - 0.3 && menu.translation.y > HEAD.y - 0.1);
    assert_eq!(
        wearing.front.read_the_menu(&wearing.stage).0,
        ["Resume", "Recentre", "Options", "Leave", "Quit"]
    );
    wearing.tracking.uses_power = true;
    assert!(!wearing.wait(0.5).front.is_in_a_menu() && !wearing.party.guests[0].input.dash);
}

#[test]
fn recentring_makes_one_who_has_stood_up_and_turned_the_giants_height_again_and_throws_nothing() {
    let mut wearing = Wearing::new();
    let gaze = |it: &Wearing| {
        let room = it.front.room(&it.stage).unwrap();
        let head = it.tracking.head.unwrap();
        (
            room.transform_point3(head.position),
            room.transform_vector3(head.rotation * Vec3::NEG_Z).normalize(),
        )
    };
    let before = gaze(wearing.lift_the_car());
    wearing.tracking.head =
        Some(Limb { position: HEAD + vec3(0.1, 0.2, 0.0), rotation: Quat::from_rotation_y(1.0) });
    assert!(gaze(wearing.wait(1.0)).0.distance(before.0) > 2.0);
    wearing.tracking.recentres = true;
    wearing.wait(DT).tracking.recentres = false;
    let fastest = (0..60).map(|_| wearing.wait(DT).the_car().velocity.length()).fold(0.0, f32::max);
    let after = gaze(&wearing);
    assert!(
        after.0.distance(before.0) < 0.1 && after.1.distance(before.1) < 0.01 && fastest < 0.1,
        "{fastest}"
    );
}

#[test]
fn the_game_waits_until_the_headset_is_on_and_pauses_when_it_shows_something_else() {
    let mut player = Player::new(Opening::Trial, "city");
    let mut is_paused_by = |tracking: Tracking| {
        for _ in 0..30 {
            let mut devices = Devices { seconds: DT, ..Devices::default() };
            player.front.wear(tracking, &mut devices);
            for order in player.front.update(&player.stage, &devices) {
                if let Order::Command(line) = order {
                    player.run(&line);
                }
            }
            player.stage.show(Picture::still(&player.session));
        }
        player.session.settings().paused
    };
    let away = Tracking { is_away: true, ..Tracking::default() };
    let worn = Tracking { head: limb(HEAD), ..Tracking::default() };
    assert!(is_paused_by(away) && is_paused_by(worn));
    assert!(!is_paused_by(Tracking { uses_power: true, ..worn }));
    assert!(is_paused_by(away));
}

#[test]
fn a_file_of_poses_of_version_1_opens() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/poses-1.yaml");
    let tracking =
        Script(rookery_content::profile::read(rookery_modes::vocabulary(), &path).unwrap()).at(3.0);
    assert!(tracking.hands[1].unwrap().position.distance(vec3(0.225, 1.525, -0.575)) < 1e-5);
    assert_eq!(tracking.squeezes, [0.0, 1.0]);
}
