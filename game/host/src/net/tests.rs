//! Peers that misbehave.

use super::guest::connect;
use super::wire::*;
use super::*;
use crate::{Session, Setup};
use glam::Vec3;
use rand::{Rng, RngCore, SeedableRng};
use renet::RenetClient;

use rookery_sim::Input;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(8);

struct Rogue {
    session: Session,
    hosting: Hosting,
    honest: Guest,
    client: RenetClient,
    transport: uplink::Uplink,
    farewell: Option<String>,
}

impl Rogue {
    fn of(version: &str) -> Self {
        let mut session = Session::new(Setup::of("range".into()).checkpoint(false).unwrap()).unwrap();
        let invitation =
            Invitation { address: "127.0.0.1:0".into(), code: Some("Olive-oil".into()), seats: 2 };
        let hosting = Hosting::open(&invitation, &mut session, false).unwrap();
        let ticket =
            Ticket { address: hosting.address().to_string(), code: "011ve 011".into(), ..Ticket::default() };
        let honest = Guest::dial(&ticket).unwrap();
        let hello = Hello { name: "\x1b[2Jrogue".into(), side: None, level: None };
        let transport = connect(hosting.address(), hosting.code(), (&hello, version)).unwrap();
        let mut rogue = Self {
            session,
            hosting,
            honest,
            client: RenetClient::new(channels()),
            transport,
            farewell: None,
        };
        rogue.send(100, |_| Vec::new());
        rogue
    }

    /// Gives why it has been sent away, if it has. The match must go on for the other.
    fn send(&mut self, polls: u64, mut messages: impl FnMut(u64) -> Vec<Vec<u8>>) -> String {
        for _ in 0..polls {
            self.honest.update(POLL, |_| None).unwrap();
            self.client.update(POLL);
            self.transport.update(POLL, &mut self.client, 0).ok();
            for message in messages(self.session.clock()) {
                self.client.send_message(PLAY, message);
            }
            self.transport.send(&mut self.client).ok();
            while let Some(notice) = self.client.receive_message(NOTICES) {
                if let Some(Notice::Farewell(why)) = unpack(&notice, MOST_NOTICE_BYTES) {
                    self.farewell = Some(why);
                }
            }
            self.hosting.receive(POLL, &mut self.session);
            self.hosting.tick(&mut self.session);
            self.hosting.send(&self.session, Some(POLL));
        }
        assert!(self.honest.view().unwrap().0.tick + 30 > self.session.now());
        self.farewell.clone().unwrap_or_default()
    }
}

fn controls(clock: u64, input: Input) -> Vec<u8> {
    postcard::to_stdvec(&Controls { terms: 1, sight: 1, is_away: false, clock, inputs: vec![input.into()] })
        .unwrap()
}

#[test]
fn a_malformed_oversized_or_flooding_peer_is_dropped_with_its_reason() {
    for (messages, words) in [
        (vec![b"quit".to_vec()], "malformed"),
        (vec![vec![0; 1100]], "1100 bytes at once"),
        (vec![controls(0, Input::default()); 10], "floods"),
    ] {
        let mut rogue = Rogue::of(&version());
        assert_eq!(rogue.session.company().unwrap().seats[1].player.as_deref(), Some("[2Jrogue"));
        let why = rogue.send(100, |_| messages.clone());
        assert!(why.contains(words), "{why}");
        assert_eq!(rogue.session.company().unwrap().players(), 1);
    }
}

#[test]
fn another_version_is_refused_by_name() {
    let why = Rogue::of("Rookery 9.9").farewell.unwrap();
    assert!(why.contains(&version()) && why.contains("Rookery 9.9"), "{why}");
}

#[test]
fn wild_inputs_move_only_the_peers_own_ship_and_leave_it_finite() {
    let mut rogue = Rogue::of(&version());
    let mut chance = rand_pcg::Pcg32::seed_from_u64(1);
    let before = rogue.session.frame(0);
    let why = rogue.send(300, |clock| {
        let mut wild = || [f32::NAN, f32::INFINITY, f32::MIN, 1e9][chance.next_u32() as usize % 4];
        let aim = rookery_sim::math::Heading { yaw: wild(), pitch: wild() };
        let input =
            Input { thrust: Vec3::new(wild(), wild(), wild()), aim, weapon: u8::MAX, ..Input::default() };
        vec![controls(if chance.random_bool(0.2) { u64::MAX } else { clock + 1 }, input)]
    });
    let after = rogue.session.frame(0);
    assert_eq!((why.as_str(), after.bodies[0].position), ("", before.bodies[0].position));
    assert!(after.bodies[1].position.is_finite() && after.bodies[1].position != before.bodies[1].position);
}

#[test]
fn hosting_stays_on_this_machine_unless_an_address_is_given() {
    use clap::Parser;
    #[derive(Parser)]
    struct Line {
        #[command(flatten)]
        net: NetArgs,
    }
    let invitation = |line: &str| Line::parse_from(line.split(' ')).net.invitation();
    assert_eq!(invitation("game"), None);
    assert_eq!(
        flags::resolve(&invitation("game --host").unwrap().address).unwrap().to_string(),
        "127.0.0.1:7447"
    );
    assert_eq!(
        flags::resolve(&invitation("game --host ::1").unwrap().address).unwrap().to_string(),
        "[::1]:7447"
    );
}

/// A host and one guest, on a clock of their own.
struct Pair {
    session: Session,
    hosting: Hosting,
    guest: Guest,
}

impl Pair {
    fn on(address: &str, commands: &str) -> Self {
        let mut session = Session::new(Setup::of("arena".into()).checkpoint(false).unwrap()).unwrap();
        for line in commands.split_terminator(';') {
            drop(session.execute(line, "".as_ref()).unwrap());
        }
        let invitation = Invitation { address: address.into(), code: None, seats: 2 };
        let hosting = Hosting::open(&invitation, &mut session, false).unwrap();
        let ticket = Ticket {
            address: hosting.address().to_string(),
            code: hosting.code().into(),
            ..Ticket::default()
        };
        Self { guest: Guest::dial(&ticket).unwrap(), session, hosting }
    }

    fn poll(&mut self) {
        self.guest.update(POLL, |_| None).unwrap();
        self.hosting.receive(POLL, &mut self.session);
        self.hosting.send(&self.session, Some(POLL));
    }

    /// How many polls that took.
    fn join(&mut self) -> usize {
        let has_joined = |_: &usize| {
            self.poll();
            self.guest.view().is_some()
        };
        (0..5000).find(has_joined).expect("the guest should get a view")
    }
}

#[test]
fn hosting_on_every_address_names_one_that_can_be_joined() {
    let named = flags::joinable("0.0.0.0:7447".parse().unwrap());
    assert!(!named.ip().is_unspecified() && named.is_ipv4() && named.port() == 7447);
    assert!(if_addrs::get_if_addrs().unwrap().iter().any(|it| it.ip() == named.ip()));
}

#[test]
fn a_world_past_the_budget_of_a_tick_arrives() {
    let mut pair =
        Pair::on("127.0.0.1:0", "spawn walker=1000,saw=900; set player.invulnerable true; step 30");
    let world = pair.session.world();
    let mut peer = peer::Peer::new(String::new(), 0);
    peer.hear(&controls(0, Input::default()), Duration::ZERO, 0).unwrap();
    let first = peer.sight(
        &pair.session,
        sight::Moment::new(world, 0, None),
        Default::default(),
        &Default::default(),
    );
    assert_eq!(first.unwrap().0, NOTICES);
    pair.join();
    assert_eq!(pair.guest.view().unwrap().0.bodies.len(), pair.session.frame(0).bodies.len());
}

#[test]
fn a_guest_goes_on_polling_while_it_builds_the_level() {
    let mut pair = Pair::on("127.0.0.1:0", "");
    pair.join();
    // The host's own level is not this one, so the guest finds none ready made.
    let mut bundle = pair.session.stack().bundle().detached();
    bundle.edits = serde_json::json!({"level": {"voxel": 0.5}});
    let before = pair.guest.view().unwrap().1.level().hash;
    pair.guest.take_notice(Notice::Terms { number: 2, bundle: bundle.into(), assets: None }).unwrap();
    pair.poll();
    assert_eq!(pair.guest.view().unwrap().1.level().hash, before);
    let is_built = |_| {
        pair.poll();
        pair.guest.view().is_none()
    };
    assert!((0..20_000).any(is_built));
}

#[test]
fn no_number_in_a_sight_panics_a_guest() {
    fn numbers(value: &serde_json::Value, path: String, found: &mut Vec<String>) {
        match value {
            serde_json::Value::Object(all) => {
                all.iter().for_each(|(key, it)| numbers(it, format!("{path}/{key}"), found))
            }
            serde_json::Value::Array(all) => {
                (0..3).zip(all).for_each(|(at, it)| numbers(it, format!("{path}/{at}"), found))
            }
            serde_json::Value::Number(_) => found.push(path),
            _ => {}
        }
    }
    let mut pair = Pair::on("127.0.0.1:0", "spawn mortar=2,pylon=2; set player.invulnerable true; step 300");
    pair.join();
    let firings = std::iter::repeat_with(|| {
        pair.session.tick();
        pair.session.world().firings().to_vec()
    });
    let firings = Vec::from_iter(firings.flatten().take(3));
    let world = pair.session.world();
    let mut moment = sight::Moment::new(world, 0, Some(0.016));
    moment.lead = Some(1);
    moment.craft = world.craft(world.player());
    moment.events = world.frame_for(0).events;
    let mut refused = 0;
    let honest = |number: u32| {
        let mut moment = moment.clone();
        moment.number = number;
        moment.clock = u64::from(number) * 3;
        moment.tick = u64::from(number) * 3;
        moment.firings = firings.iter().map(|firing| (moment.clock, firing.clone())).collect();
        let sight = sight::Sight::of(world, world.frame_for(0), moment, Default::default());
        serde_json::json!(sight.less(&Default::default()))
    };
    let mut paths = Vec::new();
    numbers(&honest(1), String::new(), &mut paths);
    paths.retain(|path| path != "/moment/number");
    let wild = serde_json::json!([0, -1, 255, u32::MAX, u64::MAX, i32::MIN, 3e38, -3e38]);
    let cases = paths.iter().flat_map(|path| wild.as_array().unwrap().iter().map(move |value| (path, value)));
    for (number, (path, value)) in (1000..).zip(cases) {
        let mut delta = honest(number);
        *delta.pointer_mut(path).unwrap() = value.clone();
        let Ok(delta) = serde_json::from_value(delta) else { continue };
        refused += usize::from(pair.guest.take_sight(delta).is_err());
        pair.guest.play(Duration::from_millis(50), 0, |_| None);
    }
    assert!(paths.len() > 100 && refused > 0 && pair.guest.view().is_some());
}
