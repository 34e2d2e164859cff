//! Takes up files that have changed on disk.

use super::{Job, Session};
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

    /// As [`Self::reload_files`], with the new stack made in the job.
    pub(crate) fn reloading(&self) -> Job {
        let latest = self.latest_stack();
        let build_navigation = self.navigation_builder();
        let load = move || {
            let mut bundle = latest.bundle().clone();
            for source in bundle.sources_mut().filter(|source| !source.is_a_mesh()) {
                if let Some(path) = &source.path {
                    source.text = Source::read(&source.name, path).ok()?.text;
                }
            }
            bundle.assets = bundle.assets.read_again();
            let changed = Some(bundle).filter(|bundle| bundle != latest.bundle())?;
            rookery_modes::load(changed).ok().inspect(build_navigation)
        };
        Job::new(
            || Ok(load()),
            |session, ready| {
                session.reload_from(ready.as_ref());
                Ok(String::new())
            },
        )
    }

    /// One that is wrong keeps its last good values. Each is compared with the latest text and not the
    /// playhead's, since a save made while rewound is no change.
    pub fn reload_files(&mut self) {
        self.reload_from(None);
    }

    /// `ready` may be a stack of the new files.
    fn reload_from(&mut self, ready: Option<&Stack>) {
        let sources =
            Vec::from_iter(self.latest_stack().bundle().sources().filter(|it| !it.is_a_mesh()).cloned());
        let mut reloads = Vec::from_iter(sources.iter().map(|old| self.reload_source(old, ready)));
        reloads.push(self.reload_assets(ready));
        for problems in reloads.into_iter().filter_map(Result::err) {
            for problem in &problems.0 {
                tracing::warn!("{problem} (keeping the last good values)");
            }
        }
    }

    fn reload_source(&mut self, old: &Source, ready: Option<&Stack>) -> Result<(), Problems> {
        let Some(path) = &old.path else { return Ok(()) };
        let new = Source::read(&old.name, path)?;
        if new.text == old.text {
            return Ok(());
        }
        new.require_finished()?;
        self.take_up(&old.name, ready, |bundle| {
            for source in bundle.sources_mut().filter(|source| source.path == old.path) {
                source.text = new.text.clone();
            }
        })
    }

    fn reload_assets(&mut self, ready: Option<&Stack>) -> Result<(), Problems> {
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
        self.take_up(&names, ready, |bundle| {
            for (name, asset) in &mut bundle.assets.files {
                *asset = changed.get(name).unwrap_or(asset).clone();
            }
        })?;
        self.tell_what_is_left_out();
        Ok(())
    }

    /// From the playhead on, like any edit, or else from where the file comes into use.
    fn take_up(
        &mut self,
        name: &str,
        ready: Option<&Stack>,
        change: impl Fn(&mut Bundle),
    ) -> Result<(), Problems> {
        let load = |bundle: Bundle| match ready.filter(|ready| ready.is_made_of(&bundle)) {
            Some(ready) => Ok(ready.clone()),
            None => rookery_modes::load(bundle),
        };
        let changed = |stack: &Stack| {
            let mut bundle = stack.bundle().clone();
            change(&mut bundle);
            (bundle != *stack.bundle()).then(|| with_both_spawns(stack, load(bundle)?)).transpose()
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
