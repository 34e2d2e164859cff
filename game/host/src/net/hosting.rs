//! The host's end of a match: it lets players in, seats them, and drops those who misbehave.

use super::flags::{Invitation, joinable, key_of, new_code, plain_name, resolve};
use super::peer::Peer;
use super::sight::{Moment, Standing};
use super::wire::{self, HOST_IN_TOKENS, Hello, NOTICES, Notice, PLAY, PROTOCOL};
use crate::Session;
use crate::logging::NEWS;
use renet::{ClientId, DisconnectReason, RenetServer, ServerEvent};
use renet_netcode::{NetcodeServerTransport, ServerAuthentication, ServerConfig};
use rookery_content::Problem;
use rookery_content::text::shorten;
use rookery_content::tuning::PlayerSide;
use rookery_link::company::{Company, Line, Sitter};
use rookery_sim::{Firing, Outcome, TICK_RATE};
use std::collections::{BTreeMap, VecDeque};
use std::net::{SocketAddr, UdpSocket};
use std::time::Duration;

/// More than the seats, so that one too many can be told why.
const MOST_CONNECTIONS: usize = 12;
const SIGHT_TICKS: u64 = 3;
/// The least and the most time between two sights, at any speed.
const SIGHT_GAPS: [Duration; 2] = [Duration::from_millis(35), Duration::from_millis(100)];
const FLUSH_GAP: Duration = Duration::from_millis(24);
const COMPANY_GAP: Duration = Duration::from_secs(1);
/// A peer that is sent away has this long to learn why.
const FAREWELL: Duration = Duration::from_secs(2);
/// A headset, the hungriest honest peer, sends about 25,000.
const MOST_BYTES_A_SECOND: f64 = 100_000.0;

pub struct Hosting {
    server: RenetServer,
    transport: NetcodeServerTransport,
    address: SocketAddr,
    code: String,
    /// Seat 0 is for the player at this machine.
    has_window: bool,
    peers: BTreeMap<ClientId, Peer>,
    /// With when each is cut off.
    leaving: BTreeMap<ClientId, Duration>,
    /// Who last had each seat.
    holders: Vec<Option<String>>,
    /// The last second's, each with its clock.
    firings: VecDeque<(u64, Firing)>,
    results: Option<BTreeMap<String, f64>>,
    now: Duration,
    /// When, and at what clock.
    last_sight: (Duration, u64),
    last_flush: Duration,
    /// When the lines in the session's company were last measured.
    measured: Duration,
}

impl Hosting {
    pub fn open(invitation: &Invitation, session: &mut Session, has_window: bool) -> Result<Self, Problem> {
        session.require_several_seats()?;
        let code = invitation.code.clone().unwrap_or_else(new_code);
        let wanted = resolve(&invitation.address)?;
        let config = ServerConfig {
            current_time: Duration::ZERO,
            max_clients: MOST_CONNECTIONS,
            protocol_id: PROTOCOL,
            public_addresses: vec![HOST_IN_TOKENS],
            authentication: ServerAuthentication::Secure { private_key: key_of(&code)? },
        };
        let listen = || {
            let socket = UdpSocket::bind(wanted)?;
            std::io::Result::Ok((
                joinable(socket.local_addr()?),
                NetcodeServerTransport::new(config, socket)?,
            ))
        };
        let (address, transport) = listen().map_err(|error| {
            Problem::new(format!("cannot host at {wanted}: {error}"), "name a free port of this machine")
        })?;
        let mut hosting = Self {
            server: RenetServer::new(wire::channels()),
            transport,
            address,
            code,
            has_window,
            peers: BTreeMap::new(),
            leaving: BTreeMap::new(),
            holders: vec![None; invitation.seats],
            firings: VecDeque::new(),
            results: None,
            now: Duration::ZERO,
            last_sight: (Duration::ZERO, 0),
            last_flush: Duration::ZERO,
            measured: Duration::ZERO,
        };
        hosting.seat_everyone(session);
        Ok(hosting)
    }

    /// One that a player can join.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    pub fn code(&self) -> &str {
        &self.code
    }

    pub fn has_peers(&self) -> bool {
        !self.peers.is_empty()
    }

    /// Takes in all that has come. True if the company has changed.
    pub fn receive(&mut self, passed: Duration, session: &mut Session) -> bool {
        self.now += passed;
        self.server.update(passed);
        if let Err(error) = self.transport.update(passed, &mut self.server) {
            tracing::debug!("the network cannot be read: {error}");
        }
        while let Some(event) = self.server.get_event() {
            match event {
                ServerEvent::ClientConnected { client_id } => {
                    self.admit(client_id, session).unwrap_or_else(|why| self.send_away(client_id, why))
                }
                ServerEvent::ClientDisconnected { client_id, reason } => self.see_off(client_id, reason),
            }
        }
        for id in Vec::from_iter(self.peers.keys().copied()) {
            self.listen_to(id, passed, session.clock()).unwrap_or_else(|why| self.send_away(id, why));
        }
        for (id, _) in self.leaving.extract_if(.., |_, due| *due <= self.now) {
            self.server.disconnect(id);
        }
        self.seat_everyone(session)
    }

    fn admit(&mut self, id: ClientId, session: &Session) -> Result<(), String> {
        let Some(greeting) = self.transport.user_data(id) else { return Ok(()) };
        let hello = Hello::unpacked(&greeting)?;
        let level = &session.stack().bundle().level;
        if let Some((title, _)) = hello.level.filter(|(_, hash)| *hash != level_hash(level)) {
            return Err(match title == level_title(level) {
                true => format!(
                    "the host's level `{title}` differs from the player's; join with no level to get it"
                ),
                false => format!("the host plays `{}`, and the player asked for `{title}`", level.title()),
            });
        }
        let name = plain_name(&hello.name);
        // It is most likely the same player, back before the old connection has timed out.
        let stale = self.peers.iter().find(|(_, peer)| peer.name == name && peer.has_gone_silent(self.now));
        if let Some(id) = &stale.map(|(id, _)| *id) {
            self.peers.remove(id);
            self.server.disconnect(*id);
        }
        let seat = self.seat_for(&name, hello.side, session)?;
        tracing::info!(target: NEWS, "{name} has joined, in seat {seat}");
        self.holders[seat] = Some(name.clone());
        self.peers.insert(id, Peer::new(name, seat));
        Ok(())
    }

    fn seat_for(&self, name: &str, side: Option<PlayerSide>, session: &Session) -> Result<usize, String> {
        let world = session.world();
        let wants_the_invader = side.map(|side| side == PlayerSide::Invader);
        let is_the_invader = |ship| world.invader() == Some(ship);
        if wants_the_invader == Some(true) && world.invader().is_none() {
            return Err(format!("`{}` has no invader to play", session.stack().bundle().level.title()));
        }
        let free = world.seats().enumerate().take(self.holders.len()).skip(self.has_window.into()).filter(
            |(index, seat)| {
                !seat.is_vacant
                    && wants_the_invader.is_none_or(|wants| wants == is_the_invader(seat.ship))
                    && self.peers.values().all(|peer| peer.seat != *index)
            },
        );
        let best = free.min_by_key(|(index, seat)| {
            let holder = self.holders[*index].as_deref();
            (holder != Some(name), is_the_invader(seat.ship), !world.is_alive(seat.ship), holder.is_some())
        });
        best.map(|(index, _)| index).ok_or_else(|| {
            let full = ["every helicopter is taken", "the invader is taken"];
            wants_the_invader.map_or("the match is full", |wants| full[usize::from(wants)]).to_owned()
        })
    }

    fn listen_to(&mut self, id: ClientId, passed: Duration, clock: u64) -> Result<(), String> {
        let Some(peer) = self.peers.get_mut(&id) else { return Ok(()) };
        if self.server.bytes_received_per_sec(id) > MOST_BYTES_A_SECOND {
            return Err(format!("it floods the host with over {MOST_BYTES_A_SECOND} bytes a second"));
        }
        peer.let_time_pass(passed);
        std::iter::from_fn(|| self.server.receive_message(id, PLAY))
            .try_for_each(|message| peer.hear(&message, self.now, clock))
    }

    fn send_away(&mut self, id: ClientId, why: String) {
        let from = self.transport.client_addr(id).map(|address| format!(" at {address}")).unwrap_or_default();
        match self.peers.remove(&id) {
            Some(peer) => tracing::warn!("dropped {}{from}: {why}", peer.name),
            None => tracing::warn!("refused a player{from}: {why}"),
        }
        self.server.send_message(id, NOTICES, wire::pack(&Notice::Farewell(why)));
        self.leaving.insert(id, self.now + FAREWELL);
    }

    fn see_off(&mut self, id: ClientId, reason: DisconnectReason) {
        use DisconnectReason::*;
        self.leaving.remove(&id);
        match (self.peers.remove(&id), reason) {
            (None, _) => {}
            (Some(peer), Transport | DisconnectedByClient | DisconnectedByServer) => {
                tracing::info!(target: NEWS, "{} has left seat {}", peer.name, peer.seat)
            }
            (Some(peer), reason) => {
                tracing::warn!("dropped {}: it sent a malformed packet ({reason})", peer.name)
            }
        }
    }

    fn seat_everyone(&mut self, session: &mut Session) -> bool {
        let peer_in = |seat: usize| self.peers.iter().find(|(_, peer)| peer.seat == seat);
        let is_manned = |seat| peer_in(seat).is_some_and(|(_, peer)| peer.is_at_the_controls(self.now));
        session.set_seats((0..self.holders.len()).map(is_manned).collect());
        let world = session.world();
        let is_due = self.now >= self.measured + COMPANY_GAP;
        let seats = world.seats().enumerate().filter(|(_, seat)| !seat.is_vacant).map(|(index, seat)| {
            let known = session.company.iter().flat_map(|it| &it.seats).find(|it| it.seat == index);
            let measure = |id| {
                self.server.network_info(id).ok().map(|it| Line {
                    delay_ms: (it.rtt * 1e3).round(),
                    loss: (it.packet_loss * 1e3).round() / 1e3,
                    down_bytes_per_s: it.bytes_sent_per_second.round(),
                    up_bytes_per_s: it.bytes_received_per_second.round(),
                })
            };
            let at_this_machine = (index == 0 && self.has_window).then(|| "host".to_owned());
            Sitter {
                seat: index,
                agent: seat.ship,
                is_the_invader: world.invader() == Some(seat.ship),
                player: peer_in(index).map(|(_, peer)| peer.name.clone()).or(at_this_machine),
                bot: seat.bot.cloned(),
                line: peer_in(index).and_then(|(id, _)| {
                    known.and_then(|it| it.line).filter(|_| !is_due).or_else(|| measure(*id))
                }),
            }
        });
        let company = Some(Company {
            address: self.address.to_string(),
            code: Some(self.code.clone()),
            seats: seats.collect(),
        });
        self.measured = if is_due { self.now } else { self.measured };
        std::mem::replace(&mut session.company, company) != session.company
    }

    /// Plays one tick, with each peer's input for it.
    pub fn tick(&mut self, session: &mut Session) {
        let clock = session.clock() + 1;
        for peer in self.peers.values_mut() {
            if let Some(input) = &peer.input_for(clock) {
                session.steer_seat(peer.seat, *input);
            }
        }
        session.tick();
        self.firings.extend(session.world().firings().iter().map(|firing| (clock, firing.clone().rounded())));
        while self.firings.pop_front_if(|(fired, _)| *fired + u64::from(TICK_RATE) < clock).is_some() {}
    }

    /// `period` is the real time of a tick, while time runs.
    pub fn send(&mut self, session: &Session, period: Option<Duration>) {
        let gap = self.now - self.last_sight.0;
        let ticks = session.clock().wrapping_sub(self.last_sight.1);
        let is_due = gap >= SIGHT_GAPS[usize::from(ticks < SIGHT_TICKS)];
        if is_due {
            self.last_sight = (self.now, session.clock());
            self.tell_everyone(session, period);
        }
        if is_due || self.now >= self.last_flush + FLUSH_GAP {
            self.last_flush = self.now;
            self.transport.send_packets(&mut self.server);
        }
    }

    fn tell_everyone(&mut self, session: &Session, period: Option<Duration>) {
        let world = session.world();
        let metrics =
            || world.metrics_of_the_fight().into_iter().map(|(name, it)| (name, it.value())).collect();
        self.results =
            (world.outcome() != Outcome::Running).then(|| self.results.take().unwrap_or_else(metrics));
        let standing = Standing {
            results: self.results.clone(),
            is_replaying: session.is_replaying(),
            company: Company { code: None, ..session.company.clone().unwrap_or_default() },
            ..Standing::default()
        };
        let moment = Moment::new(world, session.clock(), period.map(|period| period.as_secs_f32()));
        let mut refused = Vec::new();
        for (id, peer) in &mut self.peers {
            match peer.terms(session) {
                Ok(terms) => {
                    terms.into_iter().for_each(|terms| self.server.send_message(*id, NOTICES, terms))
                }
                Err(why) => refused.push((*id, why)),
            }
            if let Some((channel, sight)) =
                peer.sight(session, moment.clone(), standing.clone(), &self.firings)
            {
                self.server.send_message(*id, channel, sight);
            }
        }
        for (id, why) in refused {
            self.send_away(id, why);
        }
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        self.transport.disconnect_all(&mut self.server);
    }
}

pub(super) fn level_title(level: &rookery_content::Source) -> String {
    shorten(level.title(), 24)
}

/// Line ends make no difference.
pub(super) fn level_hash(level: &rookery_content::Source) -> [u8; 32] {
    blake3::hash(level.text.replace('\r', "").as_bytes()).into()
}
