//! The console. [`app::App`] turns events into state and requests; this module does the waiting,
//! drawing and sending around it.

mod actions;
mod app;
mod complete;
mod digest;
mod keys;
mod model;
mod process;
mod prompt;
mod studies;
mod terminal;
#[cfg(test)]
mod tests;
mod views;

use app::{App, Request};
use crossbeam_channel::{Receiver, Sender};
use digest::{Digest, Digested};
use model::Presence;
use process::{Aftermath, GameProcess};
use rookery_host::Setup;
use rookery_link::log::Level;
use rookery_link::{Connection, FromGame, Listener, Reply, ToGame};
use std::process::ExitStatus;
use std::time::{Duration, Instant};
use studies::{Finding, Job};

const QUEUED_EVENTS: usize = 64;
const RECONNECT_PERIOD: Duration = Duration::from_millis(100);
const SILENCE: Duration = Duration::from_secs(2);
/// A flood of events is taken for at most this long between two draws.
const LONGEST_BATCH: Duration = Duration::from_millis(30);
const STUDY_REDRAW: Duration = Duration::from_millis(100);
#[cfg(target_os = "linux")]
const STUDY_NICENESS: i32 = 10;

enum Event {
    Terminal(crossterm::event::Event),
    /// A signal came, or the terminal went away.
    Leave,
    Connected(Connection),
    Update(Box<Digested>),
    Reply(Reply),
    Progress(String),
    Disconnected,
    /// The game owes an update or a reply, and has sent nothing for a while.
    Silence,
    Output(String),
    Exited(ExitStatus),
    /// A study has moved on, so its bar needs drawing.
    Studying,
    Studied(Result<Finding, String>),
}

/// Starts a game and opens the console on it.
pub fn start(setup: &Setup, headless: bool, link: &str) -> anyhow::Result<()> {
    let no_window = if headless { None } else { process::why_no_window() };
    let has_window = !headless && no_window.is_none();
    let checkpoint = setup.checkpoint(has_window)?;
    terminal::require()?;
    drop(Listener::bind(link)?);
    let mut app = App::new(true);
    if let Some(reason) = no_window {
        app.announce(Level::Info, format!("{reason}, so the game is headless"));
    }
    let (sender, events) = crossbeam_channel::bounded(QUEUED_EVENTS);
    let process = GameProcess::start(link, has_window, checkpoint, sender.clone())?;
    Console { app, process: Some(process), connection: None }.run(link, sender, &events)
}

pub fn attach(link: &str) -> anyhow::Result<()> {
    Connection::open(link)?;
    terminal::require()?;
    let (sender, events) = crossbeam_channel::bounded(QUEUED_EVENTS);
    Console { app: App::new(false), process: None, connection: None }.run(link, sender, &events)
}

struct Console {
    app: App,
    /// The game, if this console started it.
    process: Option<GameProcess>,
    connection: Option<Connection>,
}

impl Console {
    fn run(mut self, link: &str, sender: Sender<Event>, events: &Receiver<Event>) -> anyhow::Result<()> {
        let mut screen = terminal::Screen::open(sender.clone())?;
        let link = link.to_owned();
        let from_the_link = sender.clone();
        std::thread::spawn(move || stay_connected(&link, &from_the_link));
        loop {
            if screen.draw(|frame| views::draw(frame, &mut self.app)).is_err() {
                return Ok(());
            }
            let first = match self.app.is_owed_news() {
                true => events.recv_timeout(SILENCE).unwrap_or(Event::Silence),
                false => events.recv()?,
            };
            let began = Instant::now();
            let more =
                std::iter::from_fn(|| (began.elapsed() < LONGEST_BATCH).then(|| events.try_recv().ok())?);
            for event in [first].into_iter().chain(more) {
                if !self.handle(event, &sender) {
                    return Ok(());
                }
            }
        }
    }

    /// False when it is time to leave.
    fn handle(&mut self, event: Event, sender: &Sender<Event>) -> bool {
        match event {
            Event::Leave => return false,
            Event::Terminal(event) => self.app.on_terminal(event),
            Event::Connected(connection) => {
                self.connection = Some(connection);
                self.app.on_connected();
            }
            Event::Update(update) => self.app.on_update(*update),
            Event::Progress(stage) => self.app.model.progress = Some(stage),
            Event::Reply(reply) => self.app.on_reply(reply),
            Event::Disconnected => {
                self.connection = None;
                self.app.on_disconnected();
            }
            Event::Silence => {
                // This process may be the one that is busy, building the level for its radar.
                self.app.model.progress = rookery_space::progress::current();
                self.app.model.is_silent = self.app.model.progress.is_none();
            }
            Event::Output(line) => {
                if let Some(process) = &mut self.process {
                    process.note_output(&line);
                }
                self.app.model.add_own_log(Level::Warn, "game output", line);
            }
            Event::Exited(status) => self.on_exit(status),
            Event::Studying => {}
            Event::Studied(finding) => self.app.on_finding(finding),
        }
        for request in self.app.take_requests() {
            match request {
                Request::Send(line) => self.send(line),
                Request::Study(job) => study(*job, sender.clone()),
                Request::Relaunch => self.relaunch(),
                Request::Quit => {
                    if self.process.is_some() {
                        self.send("quit".into());
                    }
                    self.process.take().into_iter().for_each(GameProcess::see_out);
                    return false;
                }
            }
        }
        true
    }

    fn send(&mut self, line: String) {
        if let Some(connection) = &mut self.connection {
            // A failure shows as a lost connection, which names the commands left unanswered.
            connection
                .send(&ToGame::Command { line, folder: std::env::current_dir().unwrap_or_default() })
                .ok();
        }
    }

    fn on_exit(&mut self, status: ExitStatus) {
        let Some(process) = &mut self.process else { return };
        match process.after_exit(status, self.app.model.has_drawn_a_window()) {
            Aftermath::Closed => {
                self.app.model.presence = Presence::Closed;
                self.app
                    .announce(Level::Info, "the game was closed; r starts it again with your edits".into());
            }
            Aftermath::Restart(why) => {
                self.app.model.presence = Presence::Crashed;
                self.app.announce(Level::Error, why);
                self.relaunch();
            }
            Aftermath::GiveUp(why) => {
                self.app.model.presence = Presence::Crashed;
                self.app.announce(Level::Error, why);
            }
        }
    }

    fn relaunch(&mut self) {
        if let Some(Err(error)) =
            self.process.as_mut().map(|process| process.relaunch(self.app.model.checkpoint()))
        {
            self.app.announce(Level::Error, format!("cannot start the game: {error}"));
        }
    }
}

fn study(job: Job, events: Sender<Event>) {
    std::thread::spawn(move || {
        // On Linux this is the thread's own, and its children's, so the game keeps its pace.
        #[cfg(target_os = "linux")]
        rustix::process::nice(STUDY_NICENESS).ok();
        let work = std::thread::spawn(|| job.run());
        while !work.is_finished() {
            std::thread::sleep(STUDY_REDRAW);
            events.send(Event::Studying).ok()?;
        }
        events.send(Event::Studied(work.join().ok()?)).ok()
    });
}

/// Follows the link through any number of games, until the console has gone.
fn stay_connected(link: &str, events: &Sender<Event>) -> Option<()> {
    loop {
        let watching = Connection::open(link).ok().and_then(|mut connection| {
            connection.send(&ToGame::Watch).ok()?;
            Some((connection.twin().ok()?, connection))
        });
        if let Some((writer, mut reader)) = watching {
            events.send(Event::Connected(writer)).ok()?;
            let mut digest = Digest::default();
            while let Ok(message) = reader.receive() {
                events
                    .send(match message {
                        FromGame::Update(update) => Event::Update(digest.of(*update)),
                        FromGame::Reply(reply) => Event::Reply(reply),
                        FromGame::Progress(stage) => Event::Progress(stage),
                        FromGame::Ended => break,
                    })
                    .ok()?;
            }
            events.send(Event::Disconnected).ok()?;
        }
        std::thread::sleep(RECONNECT_PERIOD);
    }
}
