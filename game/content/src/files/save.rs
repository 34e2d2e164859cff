//! Writes the current tuning as a preset, or the current level, touching as few lines of an existing file as it can.

use super::patch::{block, patched};
use super::source::{FileKind, Source};
use super::whole;
use crate::FORMAT_VERSION;
use crate::Tuning;
use crate::declare::Declared;
use crate::layers::apply_level;
use crate::layers::apply_preset;
use crate::level::Plan;
use crate::overlay::{self};
use crate::problem::{Problem, Problems};
use crate::stack::LEVEL;
use crate::{Bundle, Stack};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};

pub struct Saved {
    /// The same tuning, with the saved file as its top layer.
    pub stack: Stack,
    pub values: usize,
    /// Where the old text went, if the file held a preset that was not the one in use.
    pub backup: Option<PathBuf>,
}

pub fn save_preset(stack: &Stack, name: &str, path: &Path) -> Result<Saved, Problems> {
    let old = path.exists().then(|| Source::read(name, path)).transpose()?;
    // A preset in use stays on top of those below it. Any other file must stand alone.
    let in_use = &stack.bundle().presets;
    let below =
        old.as_ref().and_then(|old| in_use.iter().position(|preset| preset.path == old.path)).unwrap_or(0);
    let (base, wanted) = (stack.values_under_preset(below), stack.values());
    let old = old.filter(|old| !old.text.trim().is_empty());
    let brief = with_brief_entries(base, wanted);
    let text = match &old {
        Some(old) if old.kind()? == FileKind::Level => {
            return Err(Problem::new(
                "this is a level, and saving a preset would overwrite it",
                "save under another name",
            )
            .in_file(name)
            .into());
        }
        Some(old) => patched(old, base, wanted, &brief, |draft| apply_preset(base, draft))?,
        None => format!("version: {FORMAT_VERSION}\n{}", block(&overlay::between(base, &brief), 0)),
    };
    let (saved, backup) =
        replace(name, path, text, old.filter(|old| !in_use.iter().any(|it| it.text == old.text)))?;
    // The level's own edits are not a preset's to hold.
    let level_alone = |layer: &Value| layer.get(LEVEL).map_or_else(overlay::empty, |own| json!({LEVEL: own}));
    let Bundle { flags, edits, .. } = stack.bundle();
    let bundle = Bundle {
        presets: [&in_use[..below], &[saved]].concat(),
        flags: level_alone(flags),
        edits: level_alone(edits),
        ..stack.bundle().clone()
    };
    Ok(Saved { stack: Stack::new(bundle)?, values: overlay::changes(base, wanted).len(), backup })
}

/// New entries say only what is no default. A kind that extends another has no defaults to leave out.
fn with_brief_entries(base: &Value, wanted: &Value) -> Value {
    let (brief, mut values) = (Tuning::shape().without_defaults(wanted), wanted.clone());
    for change in overlay::changes(base, wanted) {
        let is_new = change.from.is_null() && change.to.is_object() && change.to.get("extends").is_none();
        if let Some(entry) = overlay::get(&brief, &change.path).filter(|_| is_new) {
            overlay::put(&mut values, &change.path, entry.clone());
        }
    }
    values
}

/// The live edits of the tuning that belong to a level.
const PLACED_IN_A_LEVEL: [&str; 6] = ["encounter", "survival", "points", "volumes", "textures", "sky"];

/// A shipped level or a bare mesh is saved as a copy, and the game goes on from that.
pub fn save_level(stack: &Stack, name: &str, path: &Path) -> Result<Saved, Problems> {
    let (bundle, refuse) =
        (stack.bundle(), |cause: &str, fix: String| Problem::new(cause, fix).in_file(name));
    if !matches!(crate::assets::ending(name).as_str(), "yaml" | "yml") {
        return Err(refuse("a level is saved as YAML", "end its name with .yaml".into()).into());
    }
    let old = path
        .exists()
        .then(|| Source::read(name, path))
        .transpose()?
        .filter(|old| !old.text.trim().is_empty());
    if old.as_ref().is_some_and(|old| old.kind() == Ok(FileKind::Preset)) {
        return Err(refuse(
            "this is a preset, and saving a level would overwrite it",
            "save under another name".into(),
        )
        .into());
    }
    if old.as_ref().is_some_and(|old| old.path == bundle.level.path && old.text != bundle.level.text) {
        let fix = "mend what the log says is wrong with it, or save under another name";
        return Err(
            refuse("it has changes that have not loaded, and saving would lose them", fix.into()).into()
        );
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
        return Err(refuse("the level names its images and prefabs' meshes from another folder", fix).into());
    }
    let mut tuning = stack.level_values().clone();
    let mut changes = overlay::changes(stack.unedited_values(), stack.values());
    changes.retain(|change| PLACED_IN_A_LEVEL.iter().any(|key| overlay::is_within(&change.path, key)));
    overlay::make(&mut tuning, &changes);
    let together = |plan: Value, tuning: Value| -> Value {
        [plan, tuning].into_iter().flat_map(|part| part.as_object().cloned().unwrap_or_default()).collect()
    };
    let brief = together(
        Plan::shape().without_defaults(stack.plan_values()),
        Tuning::shape().without_defaults(&tuning),
    );
    let (wanted, base) = (together(stack.plan_values().clone(), tuning), stack.default_values());
    let read = |draft: &Source| apply_level(base, draft).map(|(plan, tuning)| together(plan, tuning));
    let values = overlay::changes(&read(&bundle.level)?, &wanted).len();
    let text = patched(&Source { name: name.into(), ..bundle.level.clone() }, base, &wanted, &brief, read)?;
    let (level, backup) = replace(name, path, text, old.filter(|old| old.text != bundle.level.text))?;
    let mut bundle = Bundle { edits: overlay::empty(), ..bundle.on_level(level) };
    bundle.assets.files = stack.bundle().assets.files.clone();
    let unedited = Stack::new(bundle)?;
    Ok(Saved { stack: unedited.with_changes(&unedited.changes_to(stack))?, values, backup })
}

/// A `stranger` is text in the file that the game has not been using, and is kept beside it.
fn replace(
    name: &str,
    path: &Path,
    text: String,
    stranger: Option<Source>,
) -> Result<(Source, Option<PathBuf>), Problem> {
    let unwritable = |error| whole::unwritable(name, &error);
    let mut backup = None;
    if let Some(old) = stranger.filter(|old| *old.text != text) {
        let copy = path.with_added_extension("bak");
        whole::write_text(&copy, &old.text).map_err(unwritable)?;
        backup = Some(copy);
    }
    whole::write_text(path, &text).map_err(unwritable)?;
    Ok((Source { name: name.to_owned(), path: fs::canonicalize(path).ok(), text: text.into() }, backup))
}
