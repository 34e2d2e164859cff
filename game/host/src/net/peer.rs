//! One player at another machine, as the host knows them.

use super::sight::{MOST_LEAD_TOLD, Moment, Sight, Standing};
use super::wire::{self, Controls, MOST_NOTICE_BYTES, MOST_UNSURE_BYTES, NOTICES, Notice, PLAY};
use crate::Session;
use rookery_content::Bundle;
use rookery_sim::{Event, Firing, Input};
use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

/// With no word for this long, a bot takes over.
const SILENCE: Duration = Duration::from_secs(1);
/// An input that is for further ahead than this is ignored.
const MOST_LEAD: u64 = 240;
const KEPT_SIGHTS: usize = 40;
/// An honest peer sends 30 a second.
const MOST_MESSAGES_A_SECOND: f32 = 300.0;

pub struct Peer {
    pub name: String,
    pub seat: usize,
    heard: Option<Duration>,
    is_away: bool,
    /// Messages beyond the allowed rate.
    excess: f32,
    /// By the clock that each one's tick ends on.
    inputs: BTreeMap<u64, Input>,
    newest: u64,
    lead: Option<i32>,
    /// The latest that were sent: their number, the session's revision and its assets' fingerprint.
    terms_sent: (u32, Option<u64>, Option<u64>),
    terms_known: u32,
    /// The latest that the peer has, if it has any, and all sent since.
    sights: VecDeque<Sight>,
    sight_known: u32,
    /// The last that went as a notice. No other is sent until the peer has it.
    sight_awaited: u32,
    /// The last event in each of the last two sights. Each event goes twice.
    told: [u64; 2],
}

impl Peer {
    pub fn new(name: String, seat: usize) -> Self {
        Self {
            name,
            seat,
            heard: None,
            is_away: true,
            excess: 0.0,
            inputs: BTreeMap::new(),
            newest: 0,
            lead: None,
            terms_sent: (0, None, None),
            terms_known: 0,
            sights: VecDeque::new(),
            sight_known: 0,
            sight_awaited: 0,
            told: [0; 2],
        }
    }

    pub fn has_gone_silent(&self, now: Duration) -> bool {
        self.heard.is_some_and(|heard| now - heard > SILENCE)
    }

    pub fn is_at_the_controls(&self, now: Duration) -> bool {
        self.sight_known > 0 && !self.is_away && !self.has_gone_silent(now)
    }

    pub fn let_time_pass(&mut self, passed: Duration) {
        self.excess = (self.excess - passed.as_secs_f32() * MOST_MESSAGES_A_SECOND).max(0.0);
    }

    /// An error is why it must be dropped.
    pub fn hear(&mut self, bytes: &[u8], now: Duration, clock: u64) -> Result<(), String> {
        let controls = Controls::read(bytes)?;
        self.excess += 1.0;
        if self.excess > MOST_MESSAGES_A_SECOND {
            return Err(format!("it floods the host with over {MOST_MESSAGES_A_SECOND} messages a second"));
        }
        self.heard = Some(now);
        self.is_away = controls.is_away;
        self.terms_known = self.terms_known.max(controls.terms);
        if self.sights.iter().any(|sight| sight.moment.number == controls.sight) {
            self.sight_known = controls.sight;
            self.sights.retain(|sight| sight.moment.number >= controls.sight);
        }
        if !controls.inputs.is_empty() {
            let lead = (i128::from(controls.clock) - i128::from(clock))
                .clamp((-MOST_LEAD_TOLD).into(), MOST_LEAD_TOLD.into()) as i32;
            self.lead = Some(self.lead.map_or(lead, |least| least.min(lead)));
        }
        // A late input is better than none, but not than a later one that has been played.
        let first = self.newest.min(clock) + 1;
        let stamped = (0..=controls.clock).rev().zip(controls.inputs.into_iter().rev());
        for (due, input) in stamped.filter(|(due, _)| (first..=clock + MOST_LEAD).contains(due)) {
            self.inputs.insert(due, input.into());
            self.newest = self.newest.max(due);
        }
        Ok(())
    }

    /// For the tick that ends on `clock`. With none, the seat holds its last.
    pub fn input_for(&mut self, clock: u64) -> Option<Input> {
        let later = self.inputs.split_off(&(clock + 1));
        std::mem::replace(&mut self.inputs, later).into_values().next_back()
    }

    /// The level and the tuning, if they have changed and the peer has taken in the last.
    pub fn terms(&mut self, session: &Session) -> Result<Option<Vec<u8>>, String> {
        let (number, revision, fingerprint) = self.terms_sent;
        if revision == Some(session.revision) || self.terms_known < number {
            return Ok(None);
        }
        let mut bundle: Bundle = session.stack().bundle().detached();
        let assets = std::mem::take(&mut bundle.assets);
        self.terms_sent = (number + 1, Some(session.revision), Some(assets.fingerprint()));
        // Base64 makes them a third longer.
        let bytes = assets.bytes();
        let most = MOST_NOTICE_BYTES * 2 / 3;
        if bytes > most {
            return Err(format!("the level's assets have {bytes} bytes, and a host sends at most {most}"));
        }
        let assets = Some(assets).filter(|_| self.terms_sent.2 != fingerprint);
        Ok(Some(wire::pack(&Notice::Terms { number: number + 1, bundle: bundle.into(), assets })))
    }

    /// With the channel that it must go on.
    pub fn sight(
        &mut self,
        session: &Session,
        mut moment: Moment,
        standing: Standing,
        firings: &VecDeque<(u64, Firing)>,
    ) -> Option<(u8, Vec<u8>)> {
        if self.sight_known < self.sight_awaited {
            return None;
        }
        let world = session.world();
        let seat = world.seats().nth(self.seat).filter(|_| self.terms_known > 0)?;
        let mut frame = world.frame_for(self.seat);
        let nothing = Sight::default();
        let last = self.sights.back().unwrap_or(&nothing);
        let first = self.sights.front();
        let base = first.filter(|it| it.moment.number == self.sight_known).unwrap_or(&nothing);
        if last.moment.take() != moment.take() {
            self.told = [0; 2];
        }
        let rounded = |event: Event| Event { position: (event.position * 10.0).round() / 10.0, ..event };
        let events = std::mem::take(&mut frame.events);
        let latest = events.last().map_or(self.told[1], |event| event.number);
        moment.events = events.into_iter().filter(|event| event.number > self.told[0]).map(rounded).collect();
        moment.firings = firings.iter().filter(|(clock, _)| *clock > base.moment.clock).cloned().collect();
        moment.number = last.moment.number + 1;
        moment.lead = self.lead.take();
        moment.craft = world.craft(seat.ship).filter(|_| seat.bot.is_none() && !standing.is_replaying);
        self.told = [self.told[1], latest];
        let mut sight = Sight::of(world, frame, moment, standing);
        if let Some(eye) = &world.position_of(seat.ship) {
            sight.blur(base, *eye);
        }
        let delta = sight.less(base)?;
        let mut message = (PLAY, wire::pack(&delta));
        if message.1.len() > MOST_UNSURE_BYTES {
            message = (NOTICES, wire::pack(&Notice::Sight(delta.into())));
            self.sight_awaited = sight.moment.number;
        }
        self.sights.push_back(sight);
        self.sights.drain(..self.sights.len().saturating_sub(KEPT_SIGHTS));
        Some(message)
    }
}
