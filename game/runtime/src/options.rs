//! How a world starts.

use crate::{Error, Geometry, Kind, Result};
use rookery_content::{Bundle, FileKind, Source};
use rookery_host::Setup;
use rookery_link::{Checkpoint, Settings};
use rookery_sim::body::Build;
use std::path::{Path, PathBuf};

/// How a world starts. By default it has the shipped tuning, opens no socket and writes no file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Options {
    presets: Vec<Source>,
    seed: Option<u64>,
    pub(crate) link: Option<String>,
    pub(crate) recording: Option<PathBuf>,
    pub(crate) game_fires: bool,
}

impl Options {
    /// The defaults.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a shipped preset or a preset's file, over those before it. Saving that file changes the running world.
    pub fn add_preset(&mut self, name_or_path: &str) -> Result<&mut Self> {
        self.presets.push(Source::find(FileKind::Preset, name_or_path, Path::new("")).map_err(Error::of)?);
        Ok(self)
    }

    /// Adds a preset that is packed in your game. Messages call it `name`.
    pub fn add_preset_text(&mut self, name: &str, yaml: &str) -> Result<&mut Self> {
        self.presets.push(Source::of_bytes(name, None, yaml.as_bytes()).map_err(Error::of)?);
        Ok(self)
    }

    /// The seed of all chance. It is 1 by default.
    pub fn set_seed(&mut self, seed: u64) -> &mut Self {
        self.seed = Some(seed);
        self
    }

    /// Lets `rookery attach --link NAME` reach the world, over a local socket that only this user can open.
    pub fn set_link(&mut self, name: &str) -> &mut Self {
        self.link = Some(name.into());
        self
    }

    /// Writes a recording as the world runs. It replaces an earlier recording, and no other file.
    pub fn record_to(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.recording = Some(path.into());
        self
    }

    /// If true, Rookery launches no shot. Your game makes its own from each [`Event::Fired`](crate::Event::Fired).
    pub fn set_game_fires(&mut self, game_fires: bool) -> &mut Self {
        self.game_fires = game_fires;
        self
    }

    /// The kinds that these presets give. It also checks them.
    pub fn kinds(&self) -> Result<Vec<Kind>> {
        let stack = rookery_modes::load(self.bundle(&Geometry::new())?).map_err(Error::of)?;
        let tuning = stack.tuning();
        let kinds = tuning.enemies.iter().map(|(name, kind)| {
            Kind::of(name, &Build::of(kind, &tuning.frames[&kind.frame], rookery_sim::Faction::NOBODY))
        });
        Ok(kinds.collect())
    }

    fn bundle(&self, geometry: &Geometry) -> Result<Bundle> {
        Ok(Bundle { presets: self.presets.clone(), ..geometry.bundle()? })
    }

    pub(crate) fn checkpoint(&self, geometry: &Geometry) -> Result<Checkpoint> {
        let plain = Setup::plain_settings();
        let settings = Settings {
            seed: self.seed.unwrap_or(plain.seed),
            log_filter: if self.link.is_some() { "info" } else { "warn" }.into(),
            ..plain
        };
        Ok(Checkpoint { bundle: self.bundle(geometry)?, settings, last_death: None, recording: None })
    }
}
