//! Peers that misbehave.

use super::guest::connect;
use super::wire::*;
use super::*;
use crate::{Session, Setup};
use glam::Vec3;
use rand::{Rng, RngCore, SeedableRng};
use renet::RenetClient;
use renet_netcode::NetcodeClientTransport;
use rookery_sim::Input;
use std::time::Duration;

const POLL: Duration = Duration::from_millis(8);

struct Rogue {
    session: Session,
    hosting: Hosting,
    honest: Guest,
    client: RenetClient,
    transport: NetcodeClientTransport,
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
        let (honest, hello) =
            (Guest::dial(&ticket).unwrap(), Hello { name: "\x1b[2Jrogue".into(), side: None, level: None });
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
            self.transport.update(POLL, &mut self.client).ok();
            messages(self.session.clock())
                .into_iter()
                .for_each(|message| self.client.send_message(PLAY, message));
            self.transport.send_packets(&mut self.client).ok();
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
    let (mut rogue, mut chance) = (Rogue::of(&version()), rand_pcg::Pcg32::seed_from_u64(1));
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
