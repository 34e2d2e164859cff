//! Notices when a level, a preset or a file that they name is saved.

use super::Message;
use crate::Session;
use crossbeam_channel::Sender;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// An editor may save in several writes, so a file is read once it has been still for this long.
const SETTLE: Duration = Duration::from_millis(120);

pub struct FileWatch {
    inbox: Sender<Message>,
    revision: Option<u64>,
    files: Vec<PathBuf>,
    watcher: Option<RecommendedWatcher>,
    changed: Option<Instant>,
}

impl FileWatch {
    pub(super) fn new(inbox: Sender<Message>) -> Self {
        Self { inbox, revision: None, files: Vec::new(), watcher: None, changed: None }
    }

    /// Watches the files that the session uses now.
    pub fn follow(&mut self, session: &Session) {
        if self.revision.replace(session.revision) == Some(session.revision) || session.files() == self.files
        {
            return;
        }
        self.files = session.files();
        self.watch_again();
        // One may have been saved between being read and being watched.
        self.note_change();
    }

    fn watch_again(&mut self) {
        self.watcher =
            self.watch().inspect_err(|error| tracing::warn!("saved files will not reload: {error}")).ok();
    }

    /// Every folder on the way to each file, because saving by rename replaces the file, and an exporter may
    /// replace its folder.
    fn watch(&self) -> notify::Result<RecommendedWatcher> {
        let places =
            BTreeSet::from_iter(self.files.iter().flat_map(|file| file.ancestors()).map(PathBuf::from));
        let folders = Vec::from_iter(places.iter().filter(|place| place.is_dir()).cloned());
        let inbox = self.inbox.clone();
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                !event.kind.is_access() && event.paths.iter().any(|path| places.contains(path))
            }) {
                inbox.try_send(Message::FileChanged).ok();
            }
        })?;
        for folder in folders {
            let watched = watcher.watch(&folder, RecursiveMode::NonRecursive);
            // One further up may be closed to this user, and any may have just gone.
            if folder.is_dir() && self.files.iter().any(|file| file.parent() == Some(&folder)) {
                watched?;
            }
        }
        Ok(watcher)
    }

    pub fn note_change(&mut self) {
        self.changed = Some(Instant::now());
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.changed.map(|changed| changed + SETTLE)
    }

    /// True once for each burst of changes.
    pub fn has_settled(&mut self) -> bool {
        let has_settled = self.changed.take_if(|changed| changed.elapsed() >= SETTLE).is_some();
        if has_settled {
            // A folder that has been made again is a new one to the system.
            self.watch_again();
        }
        has_settled
    }
}
