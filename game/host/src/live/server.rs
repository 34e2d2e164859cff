//! Serves the link. Each connection has threads of its own, so a slow one never holds up a tick.

use super::Message;
use crossbeam_channel::{Sender, bounded, select_biased};
use rookery_link::{Connection, FromGame, ToGame};

/// Updates that may wait for one connection before more are dropped.
const QUEUED_UPDATES: usize = 4;

pub(super) fn serve(connections: impl Iterator<Item = Connection> + Send + 'static, inbox: Sender<Message>) {
    std::thread::spawn(move || {
        for connection in connections {
            let inbox = inbox.clone();
            std::thread::spawn(move || converse(connection, &inbox));
        }
    });
}

/// Takes one command at a time, so that a flood waits in its sender's socket and none is lost.
fn converse(mut connection: Connection, inbox: &Sender<Message>) -> Option<()> {
    let (replies, replies_out) = bounded(1);
    let (updates, updates_out) = bounded(QUEUED_UPDATES);
    let mut writer = connection.twin().ok()?;
    std::thread::spawn(move || {
        loop {
            let message = select_biased! {
                recv(updates_out) -> update => update.map(FromGame::Update),
                recv(replies_out) -> reply => reply.map(FromGame::Reply),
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
                inbox.send(Message::Command { line, folder, reply_to }).ok()?;
                replies.send(reply.recv().ok()?).ok()?;
            }
        }
    }
}
