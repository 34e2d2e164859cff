//! What a game is set up from.

use crate::assets::Assets;
use crate::{Source, overlay};
use serde::{Deserialize, Serialize};
use serde_json::Value;

/// All that a level and a tuning are made from, by content. It needs no file to load again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub level: Source,
    pub presets: Vec<Source>,
    pub assets: Assets,
    /// The overlay from `--set` and `--spawn`.
    pub flags: Value,
    /// The overlay of live edits.
    pub edits: Value,
}

impl Bundle {
    pub fn of(level: Source) -> Self {
        let assets = Assets::beside(level.path.as_deref());
        Self { level, assets, presets: Vec::new(), flags: overlay::empty(), edits: overlay::empty() }
    }

    pub fn has_the_files_of(&self, other: &Self) -> bool {
        let is_alike = |(name, asset)| other.assets.files.get(name).is_none_or(|theirs| theirs == asset);
        self.sources().eq(other.sources()) && self.assets.files.iter().all(is_alike)
    }

    pub fn with_the_files_of(&self, other: &Self) -> Self {
        Self {
            level: other.level.clone(),
            presets: other.presets.clone(),
            assets: other.assets.clone(),
            ..self.clone()
        }
    }

    /// Edits of the old level's own keys go with it.
    pub fn on_level(&self, level: Source) -> Self {
        let mut bundle = Self {
            presets: self.presets.clone(),
            flags: self.flags.clone(),
            edits: self.edits.clone(),
            ..Self::of(level)
        };
        [&mut bundle.flags, &mut bundle.edits]
            .into_iter()
            .for_each(|layer| overlay::remove(layer, crate::stack::LEVEL));
        bundle
    }

    /// Tied to no place on disk, so that it can go to another machine and reads no file there.
    pub fn detached(&self) -> Self {
        let mut bundle = self.clone();
        bundle.sources_mut().for_each(|source| *source = source.detached());
        bundle.assets.folder = None;
        bundle
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.level).chain(&self.presets)
    }

    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        std::iter::once(&mut self.level).chain(&mut self.presets)
    }
}
