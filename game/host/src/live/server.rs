//! Serves the link. Each connection has threads of its own, so a slow one never holds up a tick.

use super::Message;
use crossbeam_channel::{Receiver, Sender, bounded, select_biased};
use rookery_link::{Connection, FromGame, Listener, ToGame};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// Updates that may wait for one connection before more are dropped.
const QUEUED_UPDATES: usize = 4;
const LONGEST_CLOSE: Duration = Duration::from_millis(100);

/// A link that is being served. Dropping it frees the name, and tells each connection so.
pub(super) struct Server {
    listener: Option<Listener>,
    accepting: Option<JoinHandle<()>>,
    _is_open: Sender<()>,
}

impl Server {
    pub fn start(listener: Listener, inbox: Sender<Message>) -> Self {
        let connections = listener.incoming();
        let (is_open, closing) = bounded(0);
        let accepting = std::thread::spawn(move || {
            for connection in connections {
                let inbox = inbox.clone();
                let closing = closing.clone();
                std::thread::spawn(move || converse(connection, &inbox, closing));
            }
        });
        Self { listener: Some(listener), accepting: Some(accepting), _is_open: is_open }
    }

    /// Its connections stay, for a last reply.
    pub fn stop_listening(mut self) -> Self {
        self.listener = None;
        self
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.listener = None;
        // On Windows the name is taken until that thread lets go. It cannot be woken if its socket's file was removed.
        let began = Instant::now();
        while self.accepting.as_ref().is_some_and(|it| !it.is_finished()) && began.elapsed() < LONGEST_CLOSE {
            std::thread::yield_now();
        }
    }
}

/// Takes one command at a time, so that a flood waits in its sender's socket and none is lost.
fn converse(mut connection: Connection, inbox: &Sender<Message>, closing: Receiver<()>) -> Option<()> {
    let (replies, replies_out) = bounded(1);
    let (updates, updates_out) = bounded(QUEUED_UPDATES);
    let mut writer = connection.twin().ok()?;
    std::thread::spawn(move || {
        loop {
            let message = select_biased! {
                recv(updates_out) -> update => update.map(FromGame::Update),
                recv(replies_out) -> reply => reply.map(FromGame::Reply),
                recv(closing) -> _ => return drop(writer.send(&FromGame::Ended)),
                default(crate::progress::PERIOD) => match rookery_space::progress::current() {
                    Some(stage) => Ok(FromGame::Progress(stage)),
                    None => continue,
                },
            };
            if !message.is_ok_and(|message| writer.send(&message).is_ok()) {
                return;
            }
        }
    });
    loop {
        match connection.receive().ok()? {
            ToGame::Watch => inbox.send(Message::Watch(updates.clone())).ok()?,
            ToGame::Command { line, folder } => {
                let (reply_to, reply) = bounded(1);
                inbox.send(Message::command(&line, folder, reply_to)).ok()?;
                replies.send(reply.recv().ok()?).ok()?;
            }
        }
    }
}
