//! Takes up files that have changed on disk.

use super::Session;
use rookery_content::text::shorten;
use rookery_content::tuning::SPAWNS_PATH;
use rookery_content::{Bundle, Problems, Source, Stack, overlay};
use std::path::PathBuf;

impl Session {
    pub fn files(&self) -> Vec<PathBuf> {
        let latest = self.latest_stack();
        let sources = latest.bundle().sources().filter_map(|source| source.path.clone());
        sources.chain(latest.bundle().assets.paths()).collect()
    }

    /// Work for another thread, after which [`Self::reload_files`] finds the level and its navigation built, for as
    /// long as the result is kept.
    pub(crate) fn rehearse_reload(&self) -> impl FnOnce() -> Option<Stack> + Send + use<> {
        let mut bundle = self.latest_stack().bundle().clone();
        let living = self.living_kinds();
        move || {
            for source in bundle.sources_mut().filter(|source| !source.is_a_mesh()) {
                if let Some(path) = &source.path {
                    source.text = Source::read(&source.name, path).ok()?.text;
                }
            }
            bundle.assets = bundle.assets.read_again();
            rookery_modes::load(bundle).ok().inspect(|stack| super::landing::prepare(stack, &living))
        }
    }

    /// One that is wrong keeps its last good values. Each is compared with the latest text and not the
    /// playhead's, since a save made while rewound is no change.
    pub fn reload_files(&mut self) {
        let sources =
            Vec::from_iter(self.latest_stack().bundle().sources().filter(|it| !it.is_a_mesh()).cloned());
        let mut reloads = Vec::from_iter(sources.iter().map(|old| self.reload_source(old)));
        reloads.push(self.reload_assets());
        for problems in reloads.into_iter().filter_map(Result::err) {
            for problem in &problems.0 {
                tracing::warn!("{problem} (keeping the last good values)");
            }
        }
    }

    fn reload_source(&mut self, old: &Source) -> Result<(), Problems> {
        let Some(path) = &old.path else { return Ok(()) };
        let new = Source::read(&old.name, path)?;
        if new.text == old.text {
            return Ok(());
        }
        new.require_finished()?;
        self.take_up(&old.name, |bundle| {
            for source in bundle.sources_mut().filter(|source| source.path == old.path) {
                source.text = new.text.clone();
            }
        })
    }

    fn reload_assets(&mut self) -> Result<(), Problems> {
        let latest = self.latest_stack();
        let old = &latest.bundle().assets;
        let mut changed = old.read_again().files;
        changed.retain(|name, asset| old.files[name] != *asset);
        if changed.is_empty() {
            return Ok(());
        }
        for used in latest.uses().iter().filter(|used| changed.contains_key(&used.name)) {
            Source::read(&used.name, used.path.as_deref().unwrap_or(used.name.as_ref()))?
                .require_finished()?;
        }
        let names = Vec::from_iter(changed.keys().cloned()).join(", ");
        self.take_up(&names, |bundle| {
            for (name, asset) in &mut bundle.assets.files {
                *asset = changed.get(name).unwrap_or(asset).clone();
            }
        })?;
        self.tell_what_is_left_out();
        Ok(())
    }

    /// From the playhead on, like any edit, or else from where the file comes into use.
    fn take_up(&mut self, name: &str, change: impl Fn(&mut Bundle)) -> Result<(), Problems> {
        let changed = |stack: &Stack| {
            let mut bundle = stack.bundle().clone();
            change(&mut bundle);
            (bundle != *stack.bundle())
                .then(|| with_both_spawns(stack, rookery_modes::load(bundle)?))
                .transpose()
        };
        let label = format!("reloaded {name}");
        if let Some(stack) = changed(&self.stack)? {
            if let Some(note) = &conflicts(&self.stack, &stack) {
                tracing::warn!("{name}: {note}");
            }
            self.adopt(label.clone(), stack);
        }
        if let Some(stack) = changed(&self.latest_stack())? {
            self.adopt_last(label, stack);
        }
        Ok(())
    }
}

/// Spawns add up, so those made live do not hide those that a file has gained.
fn with_both_spawns(old: &Stack, new: Stack) -> Result<Stack, Problems> {
    let in_the_files = |stack: &Stack| overlay::get(stack.unedited_values(), SPAWNS_PATH).cloned();
    let is_edited = |stack: &Stack| in_the_files(stack).as_ref() != stack.written(SPAWNS_PATH);
    if in_the_files(old) == in_the_files(&new) || !is_edited(old) || !is_edited(&new) {
        return Ok(new);
    }
    let unedited = |stack: &Stack| stack.with_reset(SPAWNS_PATH).map(|stack| stack.tuning().encounter.mix());
    let mut mix = new.tuning().encounter.mix();
    mix.change_as(&unedited(old)?, &unedited(&new)?);
    new.with_edit(SPAWNS_PATH, mix.spawns_value())
}

/// Names the values that the files have just changed and that a later layer hides.
pub(super) fn conflicts(old: &Stack, new: &Stack) -> Option<String> {
    let mut hidden = overlay::changes(old.file_values(), new.file_values());
    hidden.retain(|change| overlay::get(new.values(), &change.path).is_some_and(|value| *value != change.to));
    hidden
        .retain(|change| change.path != SPAWNS_PATH || old.written(SPAWNS_PATH) == new.written(SPAWNS_PATH));
    let paths = Vec::from_iter(hidden.iter().map(|change| &*change.path)).join(", ");
    let note =
        format!("a live edit or flag still overrides {}; `reset PATH` drops an edit", shorten(&paths, 300));
    (!hidden.is_empty()).then_some(note)
}
