//! Shows a long build's progress on a terminal's standard error.

use crossbeam_channel::{RecvTimeoutError, Sender};
use std::io::{IsTerminal, Write};
use std::thread::JoinHandle;
use std::time::Duration;

pub(crate) const PERIOD: Duration = Duration::from_millis(200);

/// Until it is dropped.
pub struct Progress(Option<(Sender<()>, JoinHandle<()>)>);

pub fn show() -> Progress {
    let (alive, ended) = crossbeam_channel::bounded(0);
    let follow = move || {
        let mut shown = None;
        let mut has_ended = false;
        while !has_ended {
            has_ended = ended.recv_timeout(PERIOD) != Err(RecvTimeoutError::Timeout);
            let now = rookery_space::progress::current().filter(|_| !has_ended);
            if now != shown {
                write!(std::io::stderr(), "\r\x1b[K{}\r", now.as_deref().unwrap_or_default()).ok();
                shown = now;
            }
        }
    };
    Progress(std::io::stderr().is_terminal().then(|| (alive, std::thread::spawn(follow))))
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.take().map(|(alive, thread)| (drop(alive), thread.join()));
    }
}
