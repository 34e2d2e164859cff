//! The slow part of a command, done aside so that the command itself takes no time from the fight.

use super::{Outing, Session, landing};
use crate::recording::Recording;
use rookery_content::stack::LEVEL;
use rookery_content::{Bundle, FileKind, Problem, Problems, Source, Stack};
use rookery_link::Command;
use rookery_link::command::TimeCommand;
use std::path::Path;

pub(crate) type Rehearsal = Box<dyn FnOnce() -> Prepared + Send>;
/// Work that is left for after a command, whose reply waits for it.
pub(crate) type Errand = Box<dyn FnOnce() -> Result<(), Problem> + Send>;

pub(crate) enum Prepared {
    /// Levels are shared by content, so for as long as this is held, loading it again builds nothing.
    Level {
        _held: Option<Box<Stack>>,
    },
    Recording(Box<Result<Recording, Problems>>),
}

impl Session {
    fn rehearse_level(&self, load: impl FnOnce(&Stack) -> Option<Stack> + Send + 'static) -> Rehearsal {
        let latest = self.latest_stack();
        let living = self.living_kinds();
        Box::new(move || {
            let stack = load(&latest).inspect(|stack| landing::prepare(stack, &living));
            Prepared::Level { _held: stack.map(Box::new) }
        })
    }

    /// `None` for a command that is quick. Whatever goes wrong is left for the command to report.
    pub(crate) fn rehearse(&self, command: Command, folder: &Path) -> Option<Rehearsal> {
        let folder = folder.to_owned();
        match command {
            Command::Level(name) => Some(self.rehearse_level(move |latest| {
                let level = Source::find(FileKind::Level, &name, &folder).ok()?;
                rookery_modes::load(latest.bundle().on_level(level)).ok()
            })),
            Command::Set(path, value) if path.split('.').next() == Some(LEVEL) => {
                Some(self.rehearse_level(move |latest| latest.with_edit(&path, value).ok()))
            }
            Command::Time(TimeCommand::OpenRecording(name)) => Some(Box::new(move || {
                let recording = Recording::read(&name, &folder.join(&name));
                if let Ok(recording) = &recording {
                    landing::prepare(&recording.stack, &Default::default());
                }
                Prepared::Recording(recording.into())
            })),
            _ => None,
        }
    }

    pub(crate) fn rehearse_outing(&self, outing: &Outing) -> Rehearsal {
        let Outing { level, presets, .. } = outing.clone();
        self.rehearse_level(move |_| {
            let find = |kind, name| Source::find(kind, name, Path::new("")).ok();
            let presets = presets.iter().map(|name| find(FileKind::Preset, name)).collect::<Option<_>>()?;
            rookery_modes::load(Bundle { presets, ..Bundle::of(find(FileKind::Level, &level)?) }).ok()
        })
    }
}
