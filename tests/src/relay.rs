//! A bad network on loopback: it passes packets between players and one host late, or not at all.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use std::collections::BTreeMap;
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

/// Each way.
const DELAY: Duration = Duration::from_millis(100);
/// More or less, which also puts packets out of order.
const JITTER: Duration = Duration::from_millis(20);
const LOSS: f64 = 0.05;
/// Of IPv4 and UDP.
const HEADER_BYTES: usize = 28;

pub struct Relay {
    host: SocketAddr,
    door: UdpSocket,
    /// In the order that they came.
    pub players: Vec<Player>,
    /// By when each is due: its player, whether it goes to the host, and its bytes.
    held: BTreeMap<Duration, Vec<(usize, bool, Vec<u8>)>>,
    chance: Pcg32,
    /// Each way.
    pub delay: Duration,
}

pub struct Player {
    address: SocketAddr,
    socket: UdpSocket,
    /// Down and up, with their headers and before any is lost.
    pub bytes: [usize; 2],
}

fn socket() -> UdpSocket {
    let socket = UdpSocket::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
    socket.set_nonblocking(true).unwrap();
    socket
}

impl Relay {
    pub fn to(host: SocketAddr, seed: u64) -> Self {
        assert!(host.ip().is_loopback());
        Self {
            host,
            door: socket(),
            players: Vec::new(),
            held: BTreeMap::new(),
            chance: Pcg32::seed_from_u64(seed),
            delay: DELAY,
        }
    }

    pub fn address(&self) -> SocketAddr {
        self.door.local_addr().unwrap()
    }

    pub fn pass(&mut self, now: Duration) {
        let (mut buffer, mut arrived) = ([0; 2048], Vec::new());
        while let Ok((length, address)) = self.door.recv_from(&mut buffer) {
            let index =
                self.players.iter().position(|player| player.address == address).unwrap_or_else(|| {
                    self.players.push(Player { address, socket: socket(), bytes: [0; 2] });
                    self.players.len() - 1
                });
            arrived.push((index, true, buffer[..length].to_vec()));
        }
        for (index, player) in self.players.iter().enumerate() {
            while let Ok(length) = player.socket.recv(&mut buffer) {
                arrived.push((index, false, buffer[..length].to_vec()));
            }
        }
        for packet in arrived {
            self.players[packet.0].bytes[usize::from(packet.1)] += packet.2.len() + HEADER_BYTES;
            if !self.chance.random_bool(LOSS) {
                let due = now + self.delay - JITTER + JITTER.mul_f64(self.chance.random_range(0.0..2.0));
                self.held.entry(due).or_default().push(packet);
            }
        }
        for (index, is_up, bytes) in
            self.held.extract_if(..=now, |_, _| true).flat_map(|(_, packets)| packets)
        {
            let Player { address, socket, .. } = &self.players[index];
            if is_up { socket.send_to(&bytes, self.host) } else { self.door.send_to(&bytes, address) }.ok();
        }
    }

    /// In real time, for as long as what it gives is kept.
    pub fn run(mut self) -> Arc<SocketAddr> {
        let address = Arc::new(self.address());
        let (kept, began): (Weak<_>, _) = (Arc::downgrade(&address), Instant::now());
        std::thread::spawn(move || {
            while kept.strong_count() > 0 {
                self.pass(began.elapsed());
                std::thread::sleep(Duration::from_millis(2));
            }
        });
        address
    }
}
