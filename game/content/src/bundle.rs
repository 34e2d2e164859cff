//! What a game is set up from.

use crate::assets::{Asset, Assets, is_a_preset};
use crate::exported::Original;
use crate::files::paths::{bare_name, is_absolute};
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
        let exported = level.path.as_deref().filter(|_| level.is_a_mesh()).and_then(Original::in_file);
        let packed = exported.filter(|it| *it.text == *level.text);
        let assets = packed.map_or_else(|| Assets::beside(level.path.as_deref()), |it| it.assets);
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
        for layer in [&mut bundle.flags, &mut bundle.edits] {
            overlay::remove(layer, crate::stack::LEVEL);
        }
        bundle
    }

    /// Tied to no place on disk, so that it can go to another machine, read no file there, and tell
    /// nothing of this one.
    pub fn detached(&self) -> Self {
        let mut bundle = self.clone();
        for source in bundle.sources_mut() {
            *source = source.detached();
        }
        if bundle.assets.folder.take().is_some() {
            bundle.hide_folders();
        }
        bundle
    }

    /// Gives each folder that an asset is named by in full a made-up name, wherever that is written.
    fn hide_folders(&mut self) {
        let names = self.assets.files.keys().filter(|name| is_absolute(name));
        let mut folders =
            Vec::from_iter(names.map(|name| name[..name.len() - bare_name(name).len()].to_owned()));
        folders.retain(|folder| folder.len() > 1);
        // An outer folder goes first, so that paths within it still lead to one another.
        folders.sort();
        folders.dedup_by(|inner, outer| inner.starts_with(&**outer));
        for folder in folders {
            let alias = format!("/elsewhere-{:08x}/", xxhash_rust::xxh3::xxh3_64(folder.as_bytes()) as u32);
            let escaped = folder.replace('\\', "\\\\");
            let hide = |text: &str| text.replace(&escaped, &folder).replace(&folder, &alias);
            for source in self.sources_mut() {
                source.text = hide(&source.text).into();
            }
            for layer in [&mut self.flags, &mut self.edits] {
                rewrite_text(layer, &hide);
            }
            for (name, asset) in std::mem::take(&mut self.assets.files) {
                let text = asset.text().filter(|_| is_a_preset(&name));
                let hidden = text.map(|text| Asset::of(Ok(hide(text).into_bytes().into())));
                let absent = (!asset.is_present())
                    .then(|| Asset::of(Err(format!("cannot read `{}`", bare_name(&name)))));
                self.assets.files.insert(hide(&name), hidden.or(absent).unwrap_or(asset));
            }
        }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.level).chain(&self.presets)
    }

    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        std::iter::once(&mut self.level).chain(&mut self.presets)
    }
}

fn rewrite_text(value: &mut Value, rewrite: &impl Fn(&str) -> String) {
    match value {
        Value::String(text) => *text = rewrite(text),
        Value::Array(items) => items.iter_mut().for_each(|item| rewrite_text(item, rewrite)),
        Value::Object(entries) => entries.values_mut().for_each(|entry| rewrite_text(entry, rewrite)),
        _ => {}
    }
}
