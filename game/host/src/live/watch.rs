//! Notices when a level or preset file is saved.

use super::Message;
use crate::Session;
use crossbeam_channel::Sender;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};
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
        self.watcher =
            self.watch().inspect_err(|error| tracing::warn!("saved files will not reload: {error}")).ok();
        // One may have been saved between being read and being watched.
        self.note_change();
    }

    /// Folders and not files, because saving by rename replaces the file.
    fn watch(&self) -> notify::Result<RecommendedWatcher> {
        let (files, inbox) = (self.files.clone(), self.inbox.clone());
        let mut watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if event.is_ok_and(|event| {
                !event.kind.is_access() && event.paths.iter().any(|path| files.contains(path))
            }) {
                inbox.send(Message::FileChanged).ok();
            }
        })?;
        for folder in self.files.iter().filter_map(|file| file.parent()) {
            watcher.watch(folder, RecursiveMode::NonRecursive)?;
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
        self.changed.take_if(|changed| changed.elapsed() >= SETTLE).is_some()
    }
}
