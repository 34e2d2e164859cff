//! A live game's part in a network match, as its host or as a guest.

use super::Host;
use crate::logging::NEWS;
use crate::net::{Guest, Hosting, Meeting};
use crate::session::{Begun, tell_peers};
use crossbeam_channel::Sender;
use rookery_content::Problem;
use rookery_link::{Answer, Command};
use rookery_sim::Outcome;
use serde_json::json;
use std::path::Path;
use std::time::{Duration, Instant};

const POLL_PERIOD: Duration = Duration::from_millis(8);
/// How long a server with no window shows a result before the next match.
const INTERVAL: Duration = Duration::from_secs(15);

type Answering = Sender<Result<(), String>>;

#[derive(Default)]
pub enum Network {
    #[default]
    Alone,
    Hosting {
        hosting: Box<Hosting>,
        since_the_end: Duration,
    },
    Visiting {
        guest: Box<Guest>,
        /// Until the match is there to be seen.
        asker: Option<Answering>,
        outcome: Outcome,
    },
}

impl Network {
    pub fn deadline(&self) -> Option<Instant> {
        match self {
            Self::Alone => None,
            Self::Hosting { .. } => Some(Instant::now() + POLL_PERIOD),
            Self::Visiting { guest, .. } => Some(Instant::now() + guest.until_next_tick().min(POLL_PERIOD)),
        }
    }

    pub fn guest(&self) -> Option<&Guest> {
        if let Self::Visiting { guest, asker: None, .. } = self { Some(guest) } else { None }
    }
}

impl Host {
    pub(super) fn meet(&mut self, meeting: &Meeting, asker: Answering) {
        let opened = self.open_the_network(meeting).map_err(|problem| problem.to_string());
        match &mut self.network {
            Network::Visiting { asker: waiting, .. } => *waiting = Some(asker),
            _ => {
                self.show();
                asker.try_send(opened).ok();
                return;
            }
        }
        self.show();
    }

    pub(super) fn open_the_network(&mut self, meeting: &Meeting) -> Result<(), Problem> {
        self.leave(None);
        self.polled = Instant::now();
        match meeting {
            Meeting::Host(invitation) => {
                let hosting = Box::new(Hosting::open(invitation, &mut self.session, self.desk.is_some())?);
                let address = hosting.address();
                let code = hosting.code();
                tracing::info!(target: NEWS, "hosting at {address}; `peers` shows the code");
                crate::logging::say(&format!("to join: rookery-game --join {address} --code {code}"));
                self.network = Network::Hosting { hosting, since_the_end: Duration::ZERO };
            }
            Meeting::Join(ticket) => {
                let mut guest = Box::new(Guest::dial(ticket)?);
                guest.seating = self.session.seating + 1;
                self.session.settings.paused = true;
                self.network = Network::Visiting { guest, asker: None, outcome: Outcome::Running };
            }
            Meeting::Leave => {}
        }
        Ok(())
    }

    fn leave(&mut self, why: Option<String>) {
        match std::mem::take(&mut self.network) {
            Network::Alone => {}
            Network::Hosting { .. } => self.session.end_the_match(),
            Network::Visiting { guest, .. } => self.session.seating = guest.seating + 1,
        }
        if let Some(desk) = &mut self.desk {
            desk.parting = why.clone();
        }
    }

    /// A server with no window waits for its players.
    pub(super) fn waits_for_players(&self) -> bool {
        match &self.network {
            Network::Alone => false,
            Network::Hosting { hosting, .. } => self.desk.is_none() && !hosting.has_peers(),
            Network::Visiting { .. } => true,
        }
    }

    pub(super) fn read_the_network(&mut self) {
        let passed = std::mem::replace(&mut self.polled, Instant::now()).elapsed();
        match (&mut self.network, &mut self.desk) {
            (Network::Hosting { hosting, since_the_end }, desk) => {
                let has_changed = hosting.receive(passed, &mut self.session);
                let is_over = self.session.world().outcome() != Outcome::Running
                    && !self.session.settings.paused
                    && !self.session.is_replaying();
                *since_the_end =
                    if is_over && desk.is_none() { *since_the_end + passed } else { Duration::ZERO };
                if *since_the_end > INTERVAL && !self.aside.holds_commands() {
                    let seed = self.session.settings.seed.wrapping_add(1);
                    self.session.carry_out(Command::Restart(Some(seed)), Path::new("")).ok();
                } else if !has_changed {
                    return;
                }
                self.show();
            }
            (Network::Visiting { guest, asker, outcome }, Some(desk)) => {
                guest.is_away = !desk.is_attended || self.session.frames_per_second.is_none();
                match guest.update(passed, |seating| desk.controls.take(seating)) {
                    Ok(false) => {}
                    Ok(true) => {
                        desk.publish_as_a_guest(guest);
                        asker.take().map(|asker| asker.try_send(Ok(())));
                        let Some((frame, _)) = guest.view() else { return };
                        if std::mem::replace(outcome, frame.outcome) == Outcome::Running
                            && *outcome != Outcome::Running
                        {
                            tracing::info!("the match is {outcome}: {}", frame.objectives.concat());
                        }
                    }
                    Err(why) => {
                        let asker = asker.take();
                        if asker.is_none() {
                            tracing::warn!("{why}");
                        }
                        self.leave(Some(why.clone()).filter(|_| asker.is_none()));
                        self.show();
                        asker.map(|asker| asker.try_send(Err(why)));
                    }
                }
            }
            _ => {}
        }
    }

    pub(super) fn write_to_the_network(&mut self) {
        let period = self.tick_period();
        if let Network::Hosting { hosting, .. } = &mut self.network {
            hosting.send(&self.session, period);
        }
    }

    pub(super) fn tick(&mut self) {
        match &mut self.network {
            Network::Hosting { hosting, .. } => hosting.tick(&mut self.session),
            _ => self.session.tick(),
        }
    }

    /// A guest has no world of its own to command.
    pub(super) fn begin(&mut self, command: Command, folder: &Path) -> Result<Begun, String> {
        let is_local = matches!(command, Command::Quit | Command::Log(_) | Command::Help);
        let visit = self.network.guest().filter(|_| !is_local).and_then(|it| Some((it, it.view()?)));
        let Some((guest, (frame, stack))) = visit else {
            return self.session.begin_command(command, folder).map_err(|problems| problems.to_string());
        };
        match command {
            Command::Peers => Ok(tell_peers(Some(&guest.company())).into()),
            Command::Status => {
                let level = stack.bundle().level.title();
                let hud = &frame.huds[0];
                let value = json!({
                    "tick": frame.tick,
                    "paused": guest.period().is_none(),
                    "level": level,
                    "pid": std::process::id(),
                    "outcome": frame.outcome,
                    "objectives": frame.objectives,
                    "bot": hud.bot,
                    "host": guest.company().address,
                    "agent": hud.ship,
                });
                let text = format!("a guest in {level}, at tick {}: {}", frame.tick, frame.outcome);
                Ok(Answer { text, value }.into())
            }
            _ => Err("only the host can do that".into()),
        }
    }
}
