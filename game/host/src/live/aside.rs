//! Keeps slow commands off the tick. Those that come behind one wait for it, unless they only ask.

use super::{Host, Message};
use crate::session::{Errand, Prepared};
use crossbeam_channel::Sender;
use rookery_link::{Command, Reply};
use std::collections::VecDeque;
use std::thread::JoinHandle;

#[derive(Default)]
pub struct Aside {
    /// A message whose slow part is being done.
    rehearsed: Option<(JoinHandle<Prepared>, Message)>,
    /// The answer to an edit that has yet to land.
    pub held_reply: Option<(Sender<Reply>, Reply)>,
    waiting: VecDeque<Message>,
    errands: Vec<JoinHandle<()>>,
}

impl Aside {
    /// The reply is sent when they are done.
    pub fn run(&mut self, errands: Vec<Errand>, reply: Reply, reply_to: Sender<Reply>) {
        self.errands.retain(|thread| !thread.is_finished());
        self.errands.push(std::thread::spawn(move || {
            let done = errands.into_iter().try_for_each(|errand| errand());
            reply_to.try_send(done.map_err(|problem| problem.to_string()).and(reply)).ok();
        }));
    }
}

/// A file that was asked for is written, though the game ends.
impl Drop for Aside {
    fn drop(&mut self) {
        for thread in self.errands.drain(..) {
            thread.join().ok();
        }
    }
}

impl Message {
    fn waits_for_edits(&self) -> bool {
        match self {
            Self::Command { line, .. } => {
                line.parse().is_ok_and(|command: Command| !command.is_aside_from_edits())
            }
            Self::SetOut(..) | Self::Meet(..) => true,
            _ => false,
        }
    }
}

impl Host {
    pub(super) fn is_busy_aside(&self) -> bool {
        self.session.is_landing() || self.aside.rehearsed.is_some()
    }

    pub(super) fn receive(&mut self, message: Message) {
        if self.is_busy_aside() && message.waits_for_edits() {
            return self.aside.waiting.push_back(message);
        }
        let rehearsal = match &message {
            _ if self.network.guest().is_some() => None,
            Message::Command { line, folder, .. } => {
                line.parse().ok().and_then(|command| self.session.rehearse(command, folder))
            }
            Message::SetOut(outing, _) => Some(self.session.rehearse_outing(outing)),
            _ => None,
        };
        match rehearsal {
            Some(rehearsal) => self.aside.rehearsed = Some((std::thread::spawn(rehearsal), message)),
            None => self.handle(message),
        }
    }

    pub(super) fn take_up_what_is_rehearsed(&mut self) {
        if let Some((thread, message)) = self.aside.rehearsed.take_if(|(thread, _)| thread.is_finished()) {
            self.session.prepared = thread.join().ok();
            self.handle(message);
            self.session.prepared = None;
            self.take_up_what_waits();
        }
    }

    pub(super) fn land_edits(&mut self) {
        if !self.session.land() {
            return;
        }
        self.show();
        self.telemetry.publish(&self.session);
        if let Some((reply_to, reply)) = self.aside.held_reply.take() {
            reply_to.try_send(reply).ok();
        }
        self.take_up_what_waits();
    }

    fn take_up_what_waits(&mut self) {
        while !self.is_busy_aside()
            && let Some(message) = self.aside.waiting.pop_front()
        {
            self.receive(message);
        }
    }
}
