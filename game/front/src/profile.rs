//! A player's files. One that cannot be read is moved aside and reported, and is never written over.

use rookery_content::files::whole::write_text;
use rookery_content::profile::{self, SavedGame, Stored};
use serde::Serialize;
use std::fs;
use std::path::{Path, PathBuf};
use std::thread::JoinHandle;

#[derive(Default)]
pub struct Profile {
    /// With none, nothing is read or kept.
    folders: Option<Folders>,
    /// Unreadable, and could not be moved either.
    untouchable: Vec<PathBuf>,
    writing: Option<JoinHandle<Result<(), String>>>,
    reports: Vec<String>,
}

struct Folders {
    config: PathBuf,
    data: PathBuf,
}

#[derive(Clone, Copy)]
pub enum File<'a> {
    Settings,
    Hangar,
    /// Of the level with this name or path.
    Save(&'a str),
}

impl Profile {
    pub fn of_the_user() -> Self {
        let project = directories::ProjectDirs::from("", "", "rookery");
        project.map_or_else(Self::default, |project| Self::at(project.config_dir(), project.data_dir()))
    }

    pub fn at(config: &Path, data: &Path) -> Self {
        Self { folders: Some(Folders { config: config.into(), data: data.into() }), ..Self::default() }
    }

    /// Where the player's own levels and presets go.
    pub fn data_folder(&self) -> Option<&Path> {
        self.folders.as_ref().map(|folders| &*folders.data)
    }

    fn path(&self, file: File) -> Option<PathBuf> {
        let Folders { config, data } = self.folders.as_ref()?;
        Some(match file {
            File::Settings => config.join("settings.yaml"),
            File::Hangar => data.join("hangar.yaml"),
            File::Save(level) => {
                let stem = Path::new(level).file_stem().unwrap_or_default().to_string_lossy();
                // Two level files may have one name.
                let mark = (stem != level)
                    .then(|| format!("-{:08x}", xxhash_rust::xxh3::xxh3_64(level.as_bytes()) as u32));
                data.join("saves").join(format!("{stem}{}.yaml", mark.unwrap_or_default()))
            }
        })
    }

    pub fn read<T: Stored>(&mut self, file: File) -> Option<T> {
        self.read_at(self.path(file)?)
    }

    fn read_at<T: Stored>(&mut self, path: PathBuf) -> Option<T> {
        self.finish_writing();
        if !path.exists() || self.untouchable.contains(&path) {
            return None;
        }
        let problems = match profile::read(rookery_modes::vocabulary(), &path) {
            Ok(stored) => return Some(stored),
            Err(problems) => problems,
        };
        let aside =
            (1..).map(|number| path.with_extension(format!("damaged-{number}"))).find(|it| !it.exists())?;
        let fate = match fs::rename(&path, &aside) {
            Ok(()) => format!("It is kept as {}. Mend it and rename it to use it again.", aside.display()),
            Err(error) => {
                self.untouchable.push(path);
                format!("It cannot be moved aside ({error}), so nothing is saved to it.")
            }
        };
        self.report(format!("{}.\n{fate}", problems.0[0]));
        None
    }

    /// The one that was played last.
    pub fn latest_save(&mut self) -> Option<SavedGame> {
        self.finish_writing();
        let entries =
            fs::read_dir(self.data_folder()?.join("saves")).ok()?.flatten().map(|entry| entry.path());
        let mut saves =
            Vec::from_iter(entries.filter(|path| path.extension().is_some_and(|it| it == "yaml")));
        saves.sort_by_key(|path| fs::metadata(path).and_then(|facts| facts.modified()).ok());
        saves.into_iter().rev().find_map(|path| self.read_at(path))
    }

    /// On a thread of its own, since waiting for the disk would drop frames.
    pub fn write<T: Serialize + Stored>(&mut self, file: File, stored: &T) {
        // It may have been damaged since it was read.
        self.read::<T>(file);
        let Some(path) = self.path(file).filter(|path| !self.untouchable.contains(path)) else { return };
        let text = profile::text_of(stored);
        self.writing = Some(std::thread::spawn(move || {
            let written =
                path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| write_text(&path, &text));
            written.map_err(|error| {
                format!(
                    "{} was not saved: {error}.\nCheck that its folder is writable and has room.",
                    path.display()
                )
            })
        }));
    }

    /// Puts a file out of use, and keeps it beside its place until the next one goes.
    pub fn retire(&mut self, file: File) {
        self.finish_writing();
        if let Some(path) = &self.path(file) {
            _ = fs::rename(path, path.with_extension("previous"));
        }
    }

    pub fn finish_writing(&mut self) {
        if let Some(Ok(Err(why))) = self.writing.take().map(JoinHandle::join) {
            self.report(why);
        }
    }

    fn report(&mut self, text: String) {
        tracing::warn!("{}", text.replace('\n', " "));
        self.reports.push(text);
    }

    pub fn take_reports(&mut self) -> Vec<String> {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish_writing();
        }
        std::mem::take(&mut self.reports)
    }
}
