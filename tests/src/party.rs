//! A server and its guests in one process, through a [`Relay`], faster than the clock.

use crate::Relay;
use rookery_host::net::{Guest, Hosting, Invitation, Ticket};
use rookery_host::{Session, Setup};
use rookery_sim::view::Frame;
use rookery_sim::{DT, Input};
use std::sync::Arc;
use std::time::Duration;

/// How often each end looks at its socket.
const POLLS_A_TICK: u32 = 4;

pub struct Party {
    pub session: Session,
    pub hosting: Hosting,
    pub relay: Relay,
    pub guests: Vec<Visitor>,
    now: Duration,
}

pub struct Visitor {
    pub guest: Guest,
    pub input: Input,
    /// Why it is out.
    pub parting: Option<String>,
    pub corrections: Vec<f32>,
}

impl Visitor {
    #[track_caller]
    pub fn frame(&self) -> Arc<Frame> {
        self.guest.view().unwrap_or_else(|| panic!("it sees no match: {:?}", self.parting)).0
    }
}

impl Party {
    /// Each edit is `PATH=VALUE`.
    pub fn on(level: &str, edits: &[&str], seats: usize, seed: u64) -> Self {
        let set = edits.iter().map(|edit| (*edit).to_owned()).collect();
        let setup = Setup { set, seed, threads: Some(1), ..Setup::of(level.into()) };
        let mut session = Session::new(setup.checkpoint(false).unwrap()).unwrap();
        let invitation = Invitation { address: "127.0.0.1:0".into(), code: None, seats };
        let hosting = Hosting::open(&invitation, &mut session, false).unwrap();
        Self {
            relay: Relay::to(hosting.address(), seed),
            session,
            hosting,
            guests: Vec::new(),
            now: Duration::ZERO,
        }
    }

    /// Plays until it has the controls, or is turned away. An empty code is the right one.
    pub fn join(&mut self, ticket: Ticket) -> &mut Visitor {
        let code = if ticket.code.is_empty() { self.hosting.code().into() } else { ticket.code };
        let guest =
            Guest::dial(&Ticket { address: self.relay.address().to_string(), code, ..ticket }).unwrap();
        self.guests.push(Visitor { guest, input: Input::default(), parting: None, corrections: Vec::new() });
        let index = self.guests.len() - 1;
        self.until(30.0, |party| {
            let Visitor { guest, parting, .. } = &party.guests[index];
            parting.is_some() || guest.view().is_some_and(|(frame, _)| frame.huds[0].bot.is_none())
        });
        let visitor = &mut self.guests[index];
        visitor.input.aim = visitor.guest.view().map(|(frame, _)| frame.huds[0].aim).unwrap_or_default();
        visitor
    }

    pub fn command(&mut self, line: &str) {
        self.session.execute(line, "".as_ref()).unwrap();
    }

    pub fn tick(&mut self) {
        let period = Duration::from_secs_f32(DT);
        let (passed, is_running) = (period / POLLS_A_TICK, !self.session.settings().paused);
        for poll in 0..POLLS_A_TICK {
            self.now += passed;
            self.relay.pass(self.now);
            self.hosting.receive(passed, &mut self.session);
            if poll == 0 && is_running {
                self.hosting.tick(&mut self.session);
            }
            self.hosting.send(&self.session, is_running.then_some(period));
            for visitor in self.guests.iter_mut().filter(|visitor| visitor.parting.is_none()) {
                visitor.parting = visitor.guest.update(passed, |_| Some(visitor.input)).err();
                visitor.corrections.extend(visitor.guest.correction.take());
            }
        }
    }

    pub fn run(&mut self, seconds: f32) -> &mut Self {
        (0..rookery_sim::ticks(seconds)).for_each(|_| self.tick());
        self
    }

    #[track_caller]
    pub fn until(&mut self, seconds: f32, is_done: impl Fn(&Self) -> bool) {
        let is_done = (0..rookery_sim::ticks(seconds)).any(|_| {
            self.tick();
            is_done(self)
        });
        assert!(is_done, "it has not happened in {seconds} s");
    }
}
