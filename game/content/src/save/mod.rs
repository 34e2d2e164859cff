//! Writes the current tuning as a preset, or the current level, touching as few lines of an existing file as it can.

mod patch;

use crate::FORMAT_VERSION;
use crate::assets::Asset;
use crate::declare::Declared;
use crate::files::paths::{name_from, real_path};
use crate::files::whole;
use crate::layers::{LevelFile, apply_preset};
use crate::level::Plan;
use crate::overlay::{self};
use crate::problem::{Problem, Problems};
use crate::source::{FileKind, Source};
use crate::stack::LEVEL;
use crate::tuning::Vocabulary;
use crate::{Bundle, Stack};
use patch::{block, patched};
use serde_json::{Value, json};

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub struct Saved {
    /// The same tuning, with the saved file as its top layer.
    pub stack: Stack,
    pub values: usize,
    /// Where the old text went, if the file held a preset that was not the one in use.
    pub backup: Option<PathBuf>,
}

impl Saved {
    /// The live edits that a saved preset could hold, were they not set by a layer over it.
    pub fn hidden_edits(&self) -> Vec<String> {
        let paths = self.stack.edits().into_iter().map(|edit| edit.path);
        let vocabulary = self.stack.vocabulary();
        paths
            .filter(|path| !overlay::is_within(path, LEVEL) && !is_placed_in_a_level(vocabulary, path))
            .collect()
    }
}

/// The preset that is at `path` now, if any. Refuses what a preset could not be saved over.
pub fn preset_to_replace(
    vocabulary: &Vocabulary,
    name: &str,
    path: &Path,
) -> Result<Option<Source>, Problem> {
    let old = text_at(name, path)?;
    if let Some(old) = &old {
        if old.kind()? == FileKind::Level {
            let cause = "this is a level, and saving a preset would overwrite it";
            return Err(Problem::new(cause, "save under another name").in_file(name));
        }
        old.require_only_tuning(vocabulary)?;
    }
    whole::require_room_for(path)?;
    Ok(old)
}

pub fn save_preset(stack: &Stack, name: &str, path: &Path) -> Result<Saved, Problems> {
    let vocabulary = stack.vocabulary();
    let old = preset_to_replace(vocabulary, name, path)?;
    if let Some(old) = &old
        && let Some(index) = stack.uses().iter().position(|used| used.path == old.path)
    {
        return save_used_preset(stack, index, old);
    }
    // A preset in use stays on top of those below it. Any other file must stand alone.
    let in_use = &stack.bundle().presets;
    let below =
        old.as_ref().and_then(|old| in_use.iter().position(|preset| preset.path == old.path)).unwrap_or(0);
    let base = stack.values_under_preset(below);
    let wanted = stack.values();
    let brief = with_brief_entries(vocabulary, base, wanted);
    let text = match &old {
        Some(old) => patched(old, base, wanted, &brief, |draft| {
            Ok(Arc::unwrap_or_clone(apply_preset(vocabulary, base, draft)?.values))
        })?,
        None => format!("version: {FORMAT_VERSION}\n{}", block(&overlay::between(base, &brief), 0)),
    };
    let saved = source_at(name, path, text);
    let stranger = old.filter(|old| !in_use.iter().any(|it| it.text == old.text));
    // The level's own edits are not a preset's to hold.
    let level_alone = |layer: &Value| layer.get(LEVEL).map_or_else(overlay::empty, |own| json!({LEVEL: own}));
    let Bundle { flags, edits, .. } = stack.bundle();
    let bundle = Bundle {
        presets: [&in_use[..below], std::slice::from_ref(&saved)].concat(),
        flags: level_alone(flags),
        edits: level_alone(edits),
        ..stack.bundle().clone()
    };
    let values = overlay::changes(base, wanted).len();
    Ok(Saved { stack: stack.with_bundle(bundle)?, values, backup: replace(path, &saved, stranger.as_ref())? })
}

/// One that the level `uses` is shared with other levels. It takes the live edits that are no level's own,
/// and nothing from the layers over it.
fn save_used_preset(stack: &Stack, index: usize, old: &Source) -> Result<Saved, Problems> {
    let vocabulary = stack.vocabulary();
    let used = &stack.uses()[index];
    require_loaded(old, used)?;
    let base = stack.values_under_used(index);
    let mut wanted = stack.values_under_used(index + 1).clone();
    let mut changes = overlay::changes(stack.unedited_values(), stack.values());
    // What a layer over it sets would change other levels, and not this one.
    let is_hidden = |path: &str| overlay::get(&wanted, path) != overlay::get(stack.unedited_values(), path);
    changes.retain(|change| !is_placed_in_a_level(vocabulary, &change.path) && !is_hidden(&change.path));
    overlay::make(&mut wanted, &changes);
    let brief = with_brief_entries(vocabulary, base, &wanted);
    let text = patched(old, base, &wanted, &brief, |draft| {
        Ok(Arc::unwrap_or_clone(apply_preset(vocabulary, base, draft)?.values))
    })?;
    let mut bundle = Bundle { edits: overlay::empty(), ..stack.bundle().clone() };
    bundle.assets.files.insert(used.name.clone(), Asset::of(Ok(text.as_bytes().into())));
    let unedited = stack.with_bundle(bundle)?;
    let stack = unedited.with_changes(&unedited.changes_to(stack))?;
    let path = old.path.as_deref().unwrap_or(Path::new(&old.name));
    Ok(Saved {
        stack,
        values: changes.len(),
        backup: replace(path, &source_at(&old.name, path, text), None)?,
    })
}

fn require_loaded(on_disk: &Source, in_use: &Source) -> Result<(), Problem> {
    if on_disk.path == in_use.path && on_disk.text != in_use.text {
        let fix = "mend what the log says is wrong with it, or save under another name";
        let problem = Problem::new("it has changes that have not loaded, and saving would lose them", fix);
        return Err(problem.in_file(&on_disk.name));
    }
    Ok(())
}

/// New entries say only what is no default. A kind that extends another has no defaults to leave out.
fn with_brief_entries(vocabulary: &Vocabulary, base: &Value, wanted: &Value) -> Value {
    let brief = vocabulary.shape().without_defaults(wanted);
    let mut values = wanted.clone();
    for change in overlay::changes(base, wanted) {
        let is_new = change.from.is_null() && change.to.is_object() && change.to.get("extends").is_none();
        if let Some(entry) = overlay::get(&brief, &change.path).filter(|_| is_new) {
            overlay::put(&mut values, &change.path, entry.clone());
        }
    }
    values
}

/// Whether a live edit of the tuning belongs to a level.
fn is_placed_in_a_level(vocabulary: &Vocabulary, path: &str) -> bool {
    let of_the_core = ["encounter", "points", "volumes", "lighting", "textures", "sky"];
    let modes = vocabulary.sections.iter().map(|entry| &entry.about);
    let of_modes = modes.filter(|about| about.is_all_the_levels).map(|about| about.key);
    let tables = vocabulary.tables().map(|table| table.path);
    of_the_core.into_iter().chain(of_modes).chain(tables).any(|section| overlay::is_within(path, section))
}

/// A shipped level or a bare mesh is saved as a copy, and the game goes on from that.
pub fn save_level(stack: &Stack, name: &str, path: &Path) -> Result<Saved, Problems> {
    let vocabulary = stack.vocabulary();
    let bundle = stack.bundle();
    let refuse = |cause: &str, fix: String| Problem::new(cause, fix).in_file(name);
    if !matches!(crate::files::paths::ending(name).as_str(), "yaml" | "yml") {
        return Err(refuse("a level is saved as YAML", "end its name with .yaml".into()).into());
    }
    let old = text_at(name, path)?;
    if let Some(old) = &old {
        require_loaded(old, &bundle.level)?;
        if old.kind() != Ok(FileKind::Level) {
            let what = if old.changes_the_tuning(vocabulary) { "a preset" } else { "no level" };
            let cause = format!("this is {what}, and saving a level would overwrite it");
            return Err(refuse(&cause, "save under another name".into()).into());
        }
    }
    let folder = std::path::absolute(path).ok().and_then(|path| path.parent()?.canonicalize().ok());
    let is_elsewhere = folder != bundle.assets.folder;
    let mut meshes =
        stack.level().meshes.iter().filter(|(_, mesh)| is_elsewhere && Path::new(&mesh.file).is_relative());
    if let Some(((key, mesh), home)) = meshes.next().zip(bundle.assets.folder.as_ref()) {
        let whole_path = json!(home.join(&mesh.file).to_string_lossy());
        return save_level(&stack.with_edit(&format!("{LEVEL}.meshes.{key}.file"), whole_path)?, name, path);
    }
    if is_elsewhere && bundle.assets.files.keys().any(|file| Path::new(file).is_relative()) {
        let fix = format!("save it in {}", bundle.assets.folder.clone().unwrap_or_default().display());
        return Err(refuse(
            "the level names its presets, images or prefabs' meshes from another folder",
            fix,
        )
        .into());
    }
    let moved =
        folder.filter(|_| is_elsewhere).map(|folder| with_meshes_named_from(stack, &folder)).transpose()?;
    let stack = moved.as_ref().unwrap_or(stack);
    let mut tuning = stack.level_values().clone();
    let mut changes = overlay::changes(stack.unedited_values(), stack.values());
    changes.retain(|change| is_placed_in_a_level(vocabulary, &change.path));
    overlay::make(&mut tuning, &changes);
    let together = |plan: Value, tuning: Value| -> Value {
        [plan, tuning].into_iter().flat_map(|part| part.as_object().cloned().unwrap_or_default()).collect()
    };
    let brief = together(
        Plan::shape().without_defaults(stack.plan_values()),
        vocabulary.shape().without_defaults(&tuning),
    );
    let wanted = together(stack.plan_values().clone(), tuning);
    let base = stack.values_under_used(stack.uses().len());
    let read = |draft: &Source| {
        let file = LevelFile::read(vocabulary, draft)?;
        let tuning = file.apply(base)?.values;
        Ok(together(file.written, Arc::unwrap_or_clone(tuning)))
    };
    let values = overlay::changes(&read(&bundle.level)?, &wanted).len();
    let text = patched(&Source { name: name.into(), ..bundle.level.clone() }, base, &wanted, &brief, read)?;
    let level = source_at(name, path, text);
    let stranger = old.filter(|old| old.text != bundle.level.text);
    let mut bundle = Bundle { edits: overlay::empty(), ..bundle.on_level(level.clone()) };
    bundle.assets.files = stack.bundle().assets.files.clone();
    let needs_an_edit = |problem: Problem| {
        let fix = "it needs a live edit that only a preset can hold, so `preset save FILE` first";
        Problem { fix: fix.into(), line: None, ..problem }
    };
    let unedited = stack.with_bundle(bundle).map_err(|found| found.map(needs_an_edit))?;
    let stack = unedited.with_changes(&unedited.changes_to(stack))?;
    Ok(Saved { stack, values, backup: replace(path, &level, stranger.as_ref())? })
}

/// So that the level and its meshes can move together. A whole path that the level's own text has stays.
fn with_meshes_named_from(stack: &Stack, folder: &Path) -> Result<Stack, Problems> {
    let mut bundle = stack.bundle().clone();
    bundle.assets.folder = Some(folder.into());
    let mut moved = stack.with_bundle(bundle)?;
    let level = &stack.bundle().level;
    for (key, mesh) in &stack.level().meshes {
        let is_the_users = !level.is_a_mesh() && level.text.contains(&mesh.file);
        if !is_the_users && Path::new(&mesh.file).is_file() {
            let name = name_from(folder, &real_path(mesh.file.as_ref()));
            moved = moved.with_edit(&format!("{LEVEL}.meshes.{key}.file"), json!(name))?;
        }
    }
    Ok(moved)
}

/// `None` for a file that is absent or blank.
fn text_at(name: &str, path: &Path) -> Result<Option<Source>, Problem> {
    let source = path.exists().then(|| Source::read(name, path)).transpose()?;
    Ok(source.filter(|source| !source.text.trim().is_empty()))
}

fn source_at(name: &str, path: &Path, text: String) -> Source {
    Source { name: name.to_owned(), path: Some(real_path(path)), text: text.into() }
}

/// A `stranger` is text in the file that the game has not been using. Gives where that is kept.
fn replace(path: &Path, new: &Source, stranger: Option<&Source>) -> Result<Option<PathBuf>, Problem> {
    let unwritable = |error| whole::unwritable(path, &error);
    let is_lost = stranger.is_some_and(|old| old.text != new.text);
    let backup = is_lost.then(|| whole::back_up(path)).transpose().map_err(unwritable)?;
    whole::write_text(path, &new.text).map_err(unwritable)?;
    Ok(backup)
}
