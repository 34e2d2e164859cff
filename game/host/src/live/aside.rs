//! Does the slow part of each command on another thread. Commands behind one wait for it, unless they only ask.

use super::{Host, Message};
use crate::session::{Finish, Job};
use crossbeam_channel::Sender;
use rookery_link::Reply;
use std::collections::VecDeque;
use std::thread::JoinHandle;

#[derive(Default)]
pub struct Aside {
    running: Vec<Running>,
    waiting: VecDeque<Message>,
}

struct Running {
    thread: JoinHandle<Finish>,
    is_awaited: bool,
    writes_a_file: bool,
    asker: Asker,
}

pub enum Asker {
    Command(Sender<Reply>),
    /// It has changed nothing.
    Question(Sender<Reply>),
    Menu(Sender<Result<(), String>>),
    Nobody,
}

impl Aside {
    pub fn start(&mut self, Job { work, is_awaited, writes_a_file }: Job, asker: Asker) {
        self.running.push(Running { thread: std::thread::spawn(work), is_awaited, writes_a_file, asker });
    }

    pub fn is_at_work(&self) -> bool {
        !self.running.is_empty()
    }

    pub fn holds_commands(&self) -> bool {
        self.running.iter().any(|job| job.is_awaited)
    }
}

/// A file that was asked for is written, though the game ends.
impl Drop for Aside {
    fn drop(&mut self) {
        for job in self.running.drain(..).filter(|job| job.writes_a_file) {
            job.thread.join().ok();
        }
    }
}

impl Message {
    fn waits_for_edits(&self) -> bool {
        match self {
            Self::Command { command, .. } => command.as_ref().is_ok_and(|it| !it.is_aside_from_edits()),
            Self::SetOut(..) | Self::Meet(..) => true,
            _ => false,
        }
    }
}

impl Host {
    pub(super) fn receive(&mut self, message: Message) {
        match self.aside.holds_commands() && message.waits_for_edits() {
            true => self.aside.waiting.push_back(message),
            false => self.handle(message),
        }
    }

    pub(super) fn finish_jobs(&mut self) {
        while let Some(index) = self.aside.running.iter().position(|job| job.thread.is_finished()) {
            let Running { thread, asker, .. } = self.aside.running.remove(index);
            let finish = thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
            let reply = finish(&mut self.session).map_err(|problems| problems.to_string());
            self.reply(asker, reply);
        }
        while !self.aside.holds_commands()
            && let Some(message) = self.aside.waiting.pop_front()
        {
            self.handle(message);
        }
    }

    pub(super) fn reply(&mut self, asker: Asker, reply: Reply) {
        if !matches!(asker, Asker::Question(_)) {
            self.show();
            // First, so that a console has an edit before anyone is told that it is done.
            self.telemetry.publish(&self.session);
        }
        match asker {
            Asker::Command(reply_to) | Asker::Question(reply_to) => drop(reply_to.try_send(reply)),
            Asker::Menu(reply_to) => drop(reply_to.try_send(reply.map(drop))),
            Asker::Nobody => {}
        }
    }
}
