//! A session inside someone else's game. It has no thread or clock of its own, and sets nothing for the whole process.

use super::server::Server;
use super::{Host, INBOX_SIZE, Message};
use crate::{Destination, Session, logging};
use crossbeam_channel::Receiver;
use rookery_content::{Bundle, Problem, Problems, Stack};
use rookery_link::log::Level;
use rookery_link::{Checkpoint, Listener, Reply};
use rookery_sim::WorldCommand;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;
use std::time::Instant;
use tracing::Dispatch;

pub struct Embedded {
    host: Host,
    messages: Receiver<Message>,
    server: Option<Server>,
    log: Dispatch,
    warnings: Vec<String>,
    /// They wait while the console is in the past.
    reports: Vec<WorldCommand>,
    /// New geometry that waits its turn, and that which is being built.
    next_scene: Option<Bundle>,
    building: Option<JoinHandle<Result<Stack, Problems>>>,
}

impl Embedded {
    pub fn start(
        checkpoint: Checkpoint,
        link: Option<&str>,
        recording: Option<PathBuf>,
    ) -> Result<Self, Problems> {
        let log = logging::scoped(&checkpoint.settings.log_filter)?;
        let listener = link.map(Listener::bind).transpose()?;
        let mut session = tracing::dispatcher::with_default(&log, || Session::new(checkpoint))?;
        session.embed(link.is_some() || recording.is_some());
        if let Some(path) = recording {
            crate::require_recordable(&path)?;
            session.record_to(Destination::File(path.clone())).map_err(|error| {
                Problem::new(format!("cannot write it: {error}"), "check its folder")
                    .in_file(path.display().to_string())
            })?;
        }
        if link.is_some() {
            session.start_profiling();
        }
        let (inbox, messages) = crossbeam_channel::bounded(INBOX_SIZE);
        Ok(Self {
            server: listener.map(|listener| Server::start(listener, inbox.clone())),
            host: Host::new(session, None, inbox),
            messages,
            log,
            warnings: Vec::new(),
            reports: Vec::new(),
            next_scene: None,
            building: None,
        })
    }

    pub fn session(&self) -> &Session {
        &self.host.session
    }

    /// Those logged since this was last asked.
    pub fn take_warnings(&mut self) -> Vec<String> {
        std::mem::take(&mut self.warnings)
    }

    fn logged<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let mut cursor = logging::recent().end();
        let result = tracing::dispatcher::with_default(&self.log.clone(), || work(self));
        let records = logging::recent().read(&mut cursor).into_iter();
        self.warnings.extend(records.filter(|it| it.level >= Level::Warn).map(|it| it.message));
        result
    }

    /// It is taken in before the next new tick.
    pub fn report(&mut self, report: WorldCommand) {
        self.reports.push(report);
    }

    /// Takes in the reports at once, and looks at the result.
    pub fn at_the_end<T>(&mut self, look: impl FnOnce(&rookery_sim::World) -> T) -> T {
        self.logged(|this| {
            let now = this.host.session.now();
            this.host.session.seek(u64::MAX);
            this.take_reports();
            let seen = look(this.host.session.world());
            this.host.session.seek(now);
            seen
        })
    }

    fn take_reports(&mut self) {
        for report in self.reports.drain(..) {
            self.host.session.apply(report);
        }
    }

    pub fn command(&mut self, line: &str) -> Reply {
        self.logged(|this| {
            while this.host.aside.holds_commands() {
                std::thread::sleep(super::LOOK_IN);
                this.host.finish_jobs();
            }
            let reply = this.host.session.execute(line, Path::new(""));
            this.host.show();
            reply
        })
    }

    /// `scene` has the new level and its assets. It is built aside, and comes in at a later [`Self::attend`].
    pub fn change_the_scene(&mut self, scene: Bundle) {
        self.next_scene = Some(scene);
    }

    pub fn is_building(&self) -> bool {
        self.next_scene.is_some() || self.building.is_some() || self.host.aside.holds_commands()
    }

    /// Answers consoles, and takes up saved files and new geometry.
    pub fn attend(&mut self) {
        self.logged(|this| {
            let host = &mut this.host;
            host.files.follow(&host.session);
            for message in Vec::from_iter(this.messages.try_iter().take(INBOX_SIZE)) {
                host.receive(message);
            }
            host.finish_jobs();
            // The game cannot follow a fork, so all edits wait for the end.
            if !host.session.is_replaying() {
                host.reload_files();
                this.build_the_scene();
            }
            if this.server.is_some() {
                this.host.telemetry.publish_if_due(&this.host.session);
            }
        });
    }

    fn build_the_scene(&mut self) {
        let session = &mut self.host.session;
        let is_free = !self.host.aside.holds_commands();
        if let Some(thread) = self.building.take_if(|thread| is_free && thread.is_finished()) {
            let built = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            if let Err(problems) = built.and_then(|stack| session.take_the_scene_of(&stack)) {
                tracing::warn!("{problems} (keeping the last good geometry)");
            }
        }
        if let Some(scene) = self.next_scene.take_if(|_| self.building.is_none()) {
            self.building = Some(std::thread::spawn(session.scene_builder(scene)));
        }
    }

    /// Whether the console has paused the fight, or is looking at its past.
    pub fn is_waiting(&self) -> bool {
        let session = &self.host.session;
        session.is_replaying() || session.settings.paused && session.steps_owed() == 0
    }

    /// True if the tick is a new one, which the game has yet to see.
    pub fn tick(&mut self) -> bool {
        let is_new = !self.is_waiting();
        if is_new || !self.host.session.settings.paused {
            self.logged(|this| {
                if is_new {
                    this.take_reports();
                }
                let started = Instant::now();
                this.host.session.tick();
                this.host.telemetry.note_tick(started.elapsed());
                this.host.show();
            });
        }
        is_new
    }
}
