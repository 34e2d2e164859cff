//! A player's end of someone else's match.

use super::flags::{Ticket, key_of, plain_name, resolve};
use super::hosting::{level_hash, level_title};
use super::playout::Playout;
use super::prediction::{Prediction, Rules};
use super::sight::{Delta, Sight};
use super::uplink::Uplink;
use super::wire::*;
use crossbeam_channel::{Receiver, RecvTimeoutError};
use renet::RenetClient;
use renet_netcode::{ClientAuthentication, ConnectToken, NetcodeDisconnectReason};
use rookery_content::tuning::Player;
use rookery_content::{Bundle, Problem, Stack};
use rookery_link::company::Company;
use rookery_sim::metrics::{Reading, Readings};
use rookery_sim::view::Frame;
use rookery_sim::{DT, Input};
use rookery_space::Geometry;
use std::collections::VecDeque;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::Duration;

/// Each input goes in this many messages.
const REPEATS: usize = 3;
const SEND_GAP: Duration = Duration::from_millis(25);
/// While time stands still, the host must still hear that the player is there.
const IDLE_GAP: Duration = Duration::from_millis(50);
const KEPT_BASES: usize = 48;
const MOST_TICKS_AT_ONCE: f32 = 30.0;
/// Tokens are made by whoever uses them, so they need not expire.
const TOKEN_SECONDS: u64 = 1 << 32;
/// An edit's terms are ready within this, and so show in the same update.
const BUILD_WAIT: Duration = Duration::from_millis(20);
const GARBLED: &str = "the host sent a message that cannot be read";

pub struct Guest {
    client: RenetClient,
    transport: Uplink,
    /// How many have come.
    notices: u64,
    /// Terms whose level is being built. That can take longer than a host waits for a word.
    building: Option<Receiver<Result<(u32, Stack), String>>>,
    address: SocketAddr,
    terms: Option<Terms>,
    /// The sights that the host may still send differences from.
    bases: VecDeque<Sight>,
    playout: Option<Playout>,
    prediction: Prediction,
    frame: Option<Arc<Frame>>,
    /// The share of a tick that has passed since the last.
    owed: f32,
    held: Input,
    unsent: usize,
    since_sending: Duration,
    /// Goes up whenever the aim must start afresh from the craft's.
    pub seating: u64,
    pub is_away: bool,
    /// In metres, since it was last taken.
    pub correction: Option<f32>,
}

struct Terms {
    number: u32,
    stack: Arc<Stack>,
    ship: Player,
    /// As the latest sight has it.
    geometry: Geometry,
}

impl Terms {
    fn rules(&self) -> Rules<'_> {
        Rules { ship: &self.ship, tuning: self.stack.tuning(), geometry: &self.geometry }
    }
}

/// A socket on no wider a network than it takes to reach `address`.
pub(super) fn connect(
    address: SocketAddr,
    code: &str,
    (hello, version): (&Hello, &str),
) -> Result<Uplink, Problem> {
    let key = key_of(code)?;
    let id = u64::from_le_bytes(renet_netcode::generate_random_bytes());
    let own: IpAddr = match address.ip() {
        ip if ip.is_loopback() => ip,
        IpAddr::V4(_) => Ipv4Addr::UNSPECIFIED.into(),
        IpAddr::V6(_) => Ipv6Addr::UNSPECIFIED.into(),
    };
    let open = || {
        let timeout = TIMEOUT.as_secs() as i32;
        let hosts = vec![HOST_IN_TOKENS];
        let hello = hello.packed(version)?;
        let mut connect_token = ConnectToken::generate(
            Duration::ZERO,
            PROTOCOL,
            TOKEN_SECONDS,
            id,
            timeout,
            hosts,
            Some(&hello),
            &key,
        )?;
        connect_token.server_addresses[0] = Some(address);
        let secure = ClientAuthentication::Secure { connect_token };
        anyhow::Ok(Uplink::new(secure, UdpSocket::bind((own, 0))?)?)
    };
    open().map_err(|error| Problem::new(format!("cannot reach {address}: {error}"), "check the network"))
}

impl Guest {
    pub fn dial(ticket: &Ticket) -> Result<Self, Problem> {
        let level = ticket.level.as_ref().map(|level| (level_title(level), level_hash(level)));
        let address = resolve(&ticket.address)?;
        let hello = Hello { name: plain_name(&ticket.name), side: ticket.side, level };
        Ok(Self {
            client: RenetClient::new(channels()),
            transport: connect(address, &ticket.code, (&hello, &version()))?,
            address,
            notices: 0,
            building: None,
            terms: None,
            bases: VecDeque::new(),
            playout: None,
            prediction: Prediction::default(),
            frame: None,
            owed: 0.0,
            held: Input::default(),
            unsent: 0,
            since_sending: IDLE_GAP,
            seating: 0,
            is_away: false,
            correction: None,
        })
    }

    /// `steer` gives the player's input for a tick, by the seating. True if there is a new frame. An
    /// error is why the match is over for this player.
    pub fn update(
        &mut self,
        passed: Duration,
        steer: impl FnMut(u64) -> Option<Input>,
    ) -> Result<bool, String> {
        self.client.update(passed);
        let carried = self.transport.update(passed, &mut self.client, self.notices);
        let known = self.known();
        while let Some(message) = self.client.receive_message(NOTICES) {
            self.notices += 1;
            self.take_notice(unpack(&message, MOST_NOTICE_BYTES).ok_or(GARBLED)?)?;
        }
        carried.map_err(|error| self.why_lost(&error))?;
        self.take_built_terms()?;
        while let Some(message) = self.client.receive_message(PLAY) {
            self.take_sight(unpack(&message, MOST_DELTA_BYTES).ok_or(GARBLED)?)?;
        }
        Ok(self.play(passed, known, steer))
    }

    /// Runs its own craft ahead, and draws. `known` is the latest sight that has been drawn from.
    pub(super) fn play(
        &mut self,
        passed: Duration,
        known: u32,
        mut steer: impl FnMut(u64) -> Option<Input>,
    ) -> bool {
        let period = self.period();
        let pace = self.prediction.pace();
        self.owed =
            period.map_or(0.0, |it| (self.owed + passed.div_duration_f32(it) * pace).min(MOST_TICKS_AT_ONCE));
        let ticks = self.owed as usize;
        self.owed -= ticks as f32;
        if let Some(terms) = &self.terms {
            for _ in 0..ticks {
                self.held = steer(self.seating).unwrap_or(self.held);
                self.held.lag =
                    self.playout.as_ref().map_or(0, |playout| playout.lag_at(self.prediction.clock));
                self.prediction.step(self.held, &terms.rules());
            }
        }
        self.unsent += ticks;
        self.since_sending += passed;
        if self.since_sending >= if self.unsent > 0 { SEND_GAP } else { IDLE_GAP } {
            self.send();
        }
        let is_new = ticks > 0 || self.known() != known && (period.is_none() || self.frame.is_none());
        is_new && self.draw(ticks as f32 / pace).is_some()
    }

    fn why_lost(&self, error: &dyn std::error::Error) -> String {
        use NetcodeDisconnectReason::*;
        match self.transport.disconnect_reason() {
            Some(ConnectionRequestTimedOut | ConnectionResponseTimedOut) => {
                format!("no host at {} answers to that code; check the address and the code", self.address)
            }
            Some(ConnectionDenied) => "the match is full".into(),
            Some(ConnectionTimedOut) => "the host has stopped answering".into(),
            Some(DisconnectedByServer) => "the host has ended the match".into(),
            _ => format!("the connection has failed: {error}"),
        }
    }

    pub(super) fn take_notice(&mut self, notice: Notice) -> Result<(), String> {
        let (number, bundle, assets) = match notice {
            Notice::Farewell(why) => return Err(format!("the host has turned you away: {why}")),
            Notice::Sight(delta) => return self.take_sight(*delta),
            // A host waits for an answer to its terms before it sends more.
            Notice::Terms { .. } if self.building.is_some() => return Err(GARBLED.into()),
            Notice::Terms { number, bundle, assets } => (number, bundle, assets),
        };
        let old = self.terms.as_ref().map(|terms| terms.stack.clone());
        let assets =
            assets.or_else(|| old.as_ref().map(|old| old.bundle().assets.clone())).unwrap_or_default();
        // Whatever the host says, no file of this machine is read.
        let bundle = Bundle { assets, ..*bundle }.detached();
        let (sender, built) = crossbeam_channel::bounded(1);
        self.building = Some(built);
        std::thread::spawn(move || {
            let stack = match old {
                Some(old) => old.rebuilt(bundle),
                None => rookery_modes::load(bundle),
            };
            // Drawing shots needs its navigation, which is the slow part.
            let stack = stack.inspect(|stack| _ = stack.level().space());
            sender.send(stack.map(|stack| (number, stack)).map_err(|problems| problems.to_string())).ok();
        });
        Ok(())
    }

    fn take_built_terms(&mut self) -> Result<(), String> {
        let built = match self.building.as_ref().map(|building| building.recv_timeout(BUILD_WAIT)) {
            None | Some(Err(RecvTimeoutError::Timeout)) => return Ok(()),
            Some(Err(RecvTimeoutError::Disconnected)) => Err("building it stopped".into()),
            Some(Ok(built)) => built,
        };
        self.building = None;
        let (number, stack) = built.map_err(|why| format!("the host's level cannot be built: {why}"))?;
        let is_same_level =
            self.terms.as_ref().is_some_and(|old| old.stack.level().hash == stack.level().hash);
        self.frame.take_if(|_| !is_same_level);
        self.playout = self.playout.take().filter(|_| is_same_level).map(|playout| playout.retuned(&stack));
        let ship = stack.tuning().player.fitted(&Default::default());
        let geometry = stack.level().shape.clone();
        self.terms = Some(Terms { number, stack: stack.into(), ship, geometry });
        Ok(())
    }

    fn known(&self) -> u32 {
        self.bases.back().map_or(0, |sight| sight.moment.number)
    }

    pub(super) fn take_sight(&mut self, delta: Delta) -> Result<(), String> {
        let nothing = Sight::default();
        let base = [&nothing].into_iter().chain(&self.bases).find(|base| base.moment.number == delta.base);
        let Some(base) = base else { return Ok(()) };
        let sight = delta.applied_to(base).ok_or(GARBLED)?;
        let moment = &sight.moment;
        let known = self.known();
        let Some(terms) = self.terms.as_mut().filter(|_| moment.number > known) else { return Ok(()) };
        self.bases.push_back(sight.clone());
        self.bases.drain(..self.bases.len().saturating_sub(KEPT_BASES));
        if moment.level != terms.stack.level().hash {
            return Ok(());
        }
        let driven = |sight: &Sight| {
            let seat = sight.hud.as_ref().map(|hud| (hud.ship, hud.bot.is_some()));
            (sight.moment.take(), seat, sight.standing.is_replaying)
        };
        if self.playout.as_ref().is_none_or(|playout| driven(playout.latest()) != driven(&sight)) {
            let aim = sight.hud.as_ref().map(|hud| hud.aim).unwrap_or_default();
            self.seating += 1;
            self.held = Input { aim, ..Input::default() };
            self.prediction.craft = None;
        }
        let blocks = Frame { blocks: sight.blocks.values().copied().collect(), ..Frame::default() };
        terms.geometry =
            rookery_sim::view::solids(&terms.stack, &blocks, sight.bodies().iter().map(|(body, _)| body));
        let delay = (self.client.rtt() as f32 / moment.period.unwrap_or(DT)) as usize;
        self.correction = self.prediction.correct(moment, delay, self.held, &terms.rules());
        let goes_on = |playout: &&mut Playout| {
            playout.latest().moment.take() == moment.take() && playout.latest().moment.clock <= moment.clock
        };
        match self.playout.as_mut().filter(goes_on) {
            Some(playout) => playout.add(sight),
            None => self.playout = Some(Playout::new(sight, &terms.stack)),
        }
        Ok(())
    }

    fn send(&mut self) {
        let count = self.unsent * REPEATS;
        let controls = Controls {
            terms: self.terms.as_ref().map_or(0, |terms| terms.number),
            sight: self.known(),
            is_away: self.is_away,
            clock: self.prediction.clock,
            inputs: self.prediction.latest_inputs(count).map(Packed::from).collect(),
        };
        self.unsent = 0;
        self.since_sending = Duration::ZERO;
        if self.client.is_connected() {
            self.client
                .send_message(PLAY, postcard::to_stdvec(&controls).expect("controls have a known length"));
            // A failure shows in the next update.
            self.transport.send(&mut self.client).ok();
        }
    }

    fn draw(&mut self, ticks: f32) -> Option<()> {
        let (playout, terms) = self.playout.as_mut().zip(self.terms.as_ref())?;
        let mut hud = playout.latest().hud.clone()?;
        let own = self.prediction.craft.zip(playout.latest().body(hud.ship)).map(|(craft, (mut body, _))| {
            body.position = craft.motion.position + self.prediction.offset;
            body.velocity = craft.motion.velocity;
            body.facing = craft.facing().unwrap_or(body.facing);
            hud.dash = craft.motion.dash.charge(terms.ship.dash.cooldown);
            hud.dodge = craft.motion.dodge.charge(terms.ship.dodge.cooldown);
            body
        });
        let is_gone = playout.latest().body(hud.ship).is_none();
        playout.advance(ticks.into());
        let mut frame = playout.frame(&terms.stack, own.as_ref().map(|body| (body.id, body.position)));
        // The host says where to aim at the latest sight, and the target is drawn a little before that.
        if let Some(lock) = &mut hud.weapon.lock
            && let Some((shown, (latest, _))) =
                frame.body(lock.target).zip(playout.latest().body(lock.target))
        {
            lock.lead += shown.position - latest.position;
        }
        frame.bodies.retain(|body| body.id != hud.ship || own.is_none() && !is_gone);
        if let Some(own) = own {
            frame.bodies.insert(frame.bodies.partition_point(|it| it.id < own.id), own);
        }
        self.frame = Some(Frame { huds: vec![hud], ..frame }.into());
        Some(())
    }

    /// The real time of a tick, while time runs.
    pub fn period(&self) -> Option<Duration> {
        let period = self.playout.as_ref()?.latest().moment.period?;
        Some(Duration::from_secs_f32(period.clamp(1e-4, 10.0)))
    }

    pub fn until_next_tick(&self) -> Duration {
        self.period()
            .map_or(IDLE_GAP, |it| it.mul_f32((1.0 - self.owed) / self.prediction.pace()).min(IDLE_GAP))
    }

    /// `None` until the match is there to be seen.
    pub fn view(&self) -> Option<(Arc<Frame>, Arc<Stack>)> {
        self.frame.clone().zip(self.terms.as_ref().map(|terms| terms.stack.clone()))
    }

    pub fn company(&self) -> Company {
        let company = self.playout.as_ref().map(|playout| playout.latest().standing.company.clone());
        Company { address: self.address.to_string(), code: None, ..company.unwrap_or_default() }
    }

    pub fn is_replaying(&self) -> bool {
        self.playout.as_ref().is_some_and(|playout| playout.latest().standing.is_replaying)
    }

    pub fn results(&self) -> Option<Readings> {
        let results = self.playout.as_ref()?.latest().standing.results.as_ref()?;
        Some(results.iter().map(|(name, value)| (name.clone(), Reading::Level(*value))).collect())
    }
}
