//! Plays a session in real time on a thread of its own, for a window, the link, or both.

mod aside;
mod controls;
mod embedded;
mod network;
mod pacing;
mod picture;
mod server;
mod telemetry;
mod watch;
mod window;

pub use embedded::Embedded;
pub use picture::Picture;
pub use telemetry::Seen;
pub use window::Window;

use crate::logging::{self, Output};
use crate::net::Meeting;
use crate::session::Begun;
use crate::{Destination, GameArgs, Outing, Session};
use aside::Asker;
use crossbeam_channel::{Receiver, Sender};
use network::Network;
use pacing::Pacer;
use rookery_link::{Checkpoint, Command, Listener, Reply, Update};

use std::path::PathBuf;
use std::thread::JoinHandle;
use std::time::{Duration, Instant};
use telemetry::Telemetry;
use watch::FileWatch;
use window::{Desk, FromWindow};

const INBOX_SIZE: usize = 1024;
/// The longest sleep, so that log lines from other threads still reach a paused console.
const LONGEST_WAIT: Duration = Duration::from_millis(250);
/// How often work that runs aside is looked in on.
const LOOK_IN: Duration = Duration::from_millis(1);
/// How long an ending game waits for the reply to `quit` to be written.
const FAREWELL: Duration = Duration::from_millis(100);
/// The exit status after a signal, which tells whoever started the game that this was no `quit`.
const FORCED: i32 = 130;

enum Message {
    Command { command: Result<Command, String>, folder: PathBuf, reply_to: Sender<Reply> },
    SetOut(Box<Outing>, Sender<Result<(), String>>),
    Meet(Box<Meeting>, Sender<Result<(), String>>),
    Watch(Sender<Box<Update>>),
    Window(FromWindow),
    FrameRate(f32),
    FileChanged,
    Stop { is_forced: bool },
}

impl Message {
    fn command(line: &str, folder: PathBuf, reply_to: Sender<Reply>) -> Self {
        let command = line.parse::<Command>().map_err(|problem| problem.to_string());
        Self::Command { command, folder, reply_to }
    }
}

pub struct Game {
    thread: JoinHandle<()>,
    inbox: Sender<Message>,
}

impl Game {
    pub fn without_window(args: &GameArgs, checkpoint: Checkpoint) -> anyhow::Result<Self> {
        let (inbox, messages) = crossbeam_channel::bounded(INBOX_SIZE);
        if args.managed {
            // The console holds the other end of standard input, which closes however it ends.
            let inbox = inbox.clone();
            std::thread::spawn(move || {
                std::io::copy(&mut std::io::stdin(), &mut std::io::sink()).ok();
                inbox.send(Message::Stop { is_forced: false }).ok()
            });
        }
        Self::start(args, checkpoint, None, inbox, messages)
    }

    pub fn with_window(args: &GameArgs, checkpoint: Checkpoint) -> anyhow::Result<(Self, Window)> {
        let (inbox, messages) = crossbeam_channel::bounded(INBOX_SIZE);
        let (desk, window) = window::pair(inbox.clone());
        Ok((Self::start(args, checkpoint, Some(desk), inbox, messages)?, window))
    }

    fn start(
        args: &GameArgs,
        checkpoint: Checkpoint,
        desk: Option<Desk>,
        inbox: Sender<Message>,
        messages: Receiver<Message>,
    ) -> anyhow::Result<Self> {
        let listener = args.link.as_deref().map(Listener::bind).transpose()?;
        logging::start(
            if args.managed { Output::ManagedGame } else { Output::Game },
            &checkpoint.settings.log_filter,
        )?;
        let server = listener.map(|listener| server::Server::start(listener, inbox.clone()));
        let progress = crate::progress::show();
        let mut host = Host::new(Session::new(checkpoint)?, desk, inbox.clone());
        host.session.go_live();
        host.session.record_to(Destination::StateFolder).unwrap_or_else(crate::session::warn_unrecorded);
        host.session.start_profiling();
        drop(progress);
        if let Some(invitation) = args.net.invitation() {
            host.open_the_network(&Meeting::Host(invitation))?;
        }
        host.show();
        let on_signal = inbox.clone();
        ctrlc::set_handler(move || drop(on_signal.send(Message::Stop { is_forced: true })))?;
        let thread = std::thread::Builder::new().name("simulation".into()).spawn(move || {
            let is_forced = host.run(&messages);
            let farewell = server.map(server::Server::stop_listening);
            if is_forced {
                std::process::exit(FORCED);
            }
            std::thread::sleep(FAREWELL);
            drop(farewell);
        })?;
        Ok(Self { thread, inbox })
    }

    /// Returns when the game has ended by itself.
    pub fn wait(self) {
        self.thread.join().ok();
    }

    pub fn stop(self) {
        self.inbox.send(Message::Stop { is_forced: false }).ok();
        self.wait();
    }
}

struct Host {
    session: Session,
    pacer: Pacer,
    telemetry: Telemetry,
    files: FileWatch,
    desk: Option<Desk>,
    network: Network,
    polled: Instant,
    aside: aside::Aside,
}

impl Host {
    fn new(session: Session, desk: Option<Desk>, inbox: Sender<Message>) -> Self {
        Self {
            session,
            pacer: Pacer::new(),
            telemetry: Telemetry::default(),
            files: FileWatch::new(inbox),
            desk,
            network: Network::Alone,
            polled: Instant::now(),
            aside: Default::default(),
        }
    }

    /// True if a signal ended it.
    fn run(mut self, messages: &Receiver<Message>) -> bool {
        loop {
            self.files.follow(&self.session);
            let next_tick = self.tick_period().map(|_| self.pacer.next_tick());
            let look_in = self.aside.is_at_work().then(|| Instant::now() + LOOK_IN);
            let deadlines = [
                look_in,
                next_tick,
                self.telemetry.deadline(),
                self.files.deadline().filter(|_| !self.aside.holds_commands()),
                self.network.deadline(),
            ];
            let deadline = deadlines.into_iter().flatten().fold(Instant::now() + LONGEST_WAIT, Instant::min);
            match messages.recv_deadline(deadline) {
                Ok(Message::Stop { is_forced }) => return is_forced,
                Ok(message) => self.receive(message),
                Err(_) => {}
            }
            self.finish_jobs();
            if self.session.has_quit() {
                return false;
            }
            self.reload_files();
            if self.desk.as_mut().is_some_and(|desk| desk.count_down(&mut self.session)) {
                self.show();
            }
            self.read_the_network();
            self.play();
            self.write_to_the_network();
            self.telemetry.publish_if_due(&self.session);
        }
    }

    fn reload_files(&mut self) {
        if !self.aside.holds_commands() && self.files.has_settled() {
            self.aside.start(self.session.reloading(), Asker::Nobody);
        }
    }

    fn handle(&mut self, message: Message) {
        match message {
            Message::Command { command, folder, reply_to } => {
                if let (Ok(Command::Step(_)), Some(desk)) = (&command, &mut self.desk) {
                    desk.steer(&mut self.session);
                }
                let only_asks = command.as_ref().is_ok_and(Command::only_asks);
                let asker = if only_asks { Asker::Question(reply_to) } else { Asker::Command(reply_to) };
                match command.and_then(|command| self.begin(command, &folder)) {
                    Ok(Begun::Job(job)) => self.aside.start(job, asker),
                    Ok(Begun::Done(answer)) => self.reply(asker, Ok(answer)),
                    Err(refusal) => self.reply(asker, Err(refusal)),
                }
            }
            Message::SetOut(outing, reply_to) => {
                self.aside.start(self.session.setting_out(*outing), Asker::Menu(reply_to))
            }
            Message::Meet(meeting, reply_to) => self.meet(&meeting, reply_to),
            Message::Watch(updates) => self.telemetry.add_watcher(updates),
            Message::FrameRate(rate) => {
                if self.session.frames_per_second.replace(rate).is_none() {
                    self.show();
                }
            }
            Message::Window(message) => {
                let (seating, is_paused) = match self.network.guest() {
                    Some(guest) => (guest.seating, guest.period().is_none()),
                    None => (self.session.seating, self.session.settings.paused),
                };
                if self.desk.as_mut().is_some_and(|desk| desk.handle(message, seating, is_paused)) {
                    self.show();
                }
            }
            Message::FileChanged => self.files.note_change(),
            Message::Stop { .. } => {}
        }
    }

    /// `None` while time stands still. A fight waits for its window, so that none of it goes unseen.
    fn tick_period(&self) -> Option<Duration> {
        let is_window_blank = self.desk.is_some() && self.session.frames_per_second.is_none();
        let waits = is_window_blank || self.session.countdown.is_some() || self.waits_for_players();
        (!self.session.settings.paused && !waits).then(|| pacing::tick_period(&self.session))
    }

    fn play(&mut self) {
        let clock = self.session.clock();
        self.pacer.begin(self.tick_period());
        while self.tick_period().is_some() && self.pacer.take_tick() {
            if let Some(desk) = &mut self.desk {
                desk.steer(&mut self.session);
            }
            let started = Instant::now();
            self.tick();
            self.telemetry.note_tick(started.elapsed());
            if let Some(desk) = &mut self.desk {
                desk.notice_handover(&mut self.session);
            }
        }
        if self.session.clock() != clock {
            self.show();
        }
    }

    /// Something has changed that the window and the consoles should see.
    fn show(&mut self) {
        self.telemetry.note_change();
        if let Some(desk) = self.desk.as_mut().filter(|_| self.network.guest().is_none()) {
            desk.attend(&mut self.session);
            desk.publish(&self.session, self.telemetry.shapes(&self.session));
        }
    }
}
