//! Writes the current tuning as a preset, touching as few lines of an existing file as it can.

use super::source::{FileKind, Source};
use super::whole;
use super::yaml::{self, BYTE_ORDER_MARK};
use crate::FORMAT_VERSION;
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::stack::{Bundle, Stack, apply_preset};
use crate::text::flow;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use yaml_edit::YamlFile;
use yaml_edit::path::YamlPath;

/// A change to an anchored value also moves its aliases, which the next pass puts back.
const PATCH_PASSES: usize = 4;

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
    let text = match &old {
        Some(old) => patch(old, base, wanted)?,
        None => format!("version: {FORMAT_VERSION}\n{}", block(&overlay::between(base, wanted), 0)),
    };
    let unwritable = |error| whole::unwritable(name, &error);
    let mut backup = None;
    if let Some(old) =
        old.filter(|old| *old.text != text && !in_use.iter().any(|preset| preset.text == old.text))
    {
        let copy = path.with_added_extension("bak");
        whole::write_text(&copy, &old.text).map_err(unwritable)?;
        backup = Some(copy);
    }
    whole::write_text(path, &text).map_err(unwritable)?;
    let saved = Source { name: name.to_owned(), path: fs::canonicalize(path).ok(), text: text.into() };
    let bundle =
        Bundle { presets: [&in_use[..below], &[saved]].concat(), ..Bundle::of(stack.bundle().level.clone()) };
    Ok(Saved { stack: Stack::new(bundle)?, values: overlay::changes(base, wanted).len(), backup })
}

/// Maps as indented blocks, and a list of maps with one item to a line.
fn block(value: &Value, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let entry = |(key, value): (&String, &Value)| match value {
        Value::Object(inner) if !inner.is_empty() => format!("{indent}{key}:\n{}", block(value, depth + 1)),
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let lines: String = items.iter().map(|item| format!("{indent}  - {}\n", flow(item))).collect();
            format!("{indent}{key}:\n{lines}")
        }
        _ => format!("{indent}{key}: {}\n", flow(value)),
    };
    value.as_object().into_iter().flatten().map(entry).collect()
}

fn patch(old: &Source, base: &Value, wanted: &Value) -> Result<String, Problems> {
    let refuse = |cause: &str| Problem::new(cause, "save under another name").in_file(&old.name);
    if old.kind()? == FileKind::Level {
        return Err(refuse("this is a level, and saving a preset would overwrite it").into());
    }
    let body = old.text.trim_start_matches(BYTE_ORDER_MARK);
    let mark = &old.text[..old.text.len() - body.len()];
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let mut draft = Source { text: body.replace("\r\n", "\n").into(), ..old.clone() };
    let mut values = apply_preset(base, &draft)?;
    for _ in 0..PATCH_PASSES {
        for change in overlay::changes(&values, wanted) {
            let is_default = overlay::get(base, &change.path).unwrap_or(&Value::Null) == &change.to;
            let removed = is_default.then(|| without(&draft.text, &change.path)).flatten();
            draft.text = removed.or_else(|| with(&draft.text, &change)).map_or(draft.text, Into::into);
        }
        let Ok(patched) = apply_preset(base, &draft) else { break };
        values = patched;
        if values == *wanted {
            return Ok(format!("{mark}{}", draft.text.replace('\n', line_end)));
        }
    }
    Err(refuse("its layout cannot take these edits without being rewritten").into())
}

/// The text less one key and any sections that this empties, unless a comment would go too.
fn without(text: &str, path: &str) -> Option<String> {
    let file: YamlFile = text.parse().ok()?;
    file.document()?.try_remove_path(path).ok()?;
    let shorter = file.to_string();
    let document = yaml::parse(&shorter).ok()?;
    if comments(&shorter)? != comments(text)? {
        return None;
    }
    let parent = path.rsplit_once('.').map(|(parent, _)| parent);
    let emptied = parent.filter(|parent| overlay::get(&document.value, parent) == Some(&overlay::empty()));
    emptied.and_then(|parent| without(&shorter, parent)).or(Some(shorter))
}

/// The text with one value written, under the deepest of its sections that the file has.
fn with(text: &str, change: &Change) -> Option<String> {
    let document = yaml::parse(text).ok()?;
    let is_open_section = |path: &str| {
        let keys = overlay::get(&document.value, path)
            .and_then(Value::as_object)
            .into_iter()
            .flat_map(|map| map.keys());
        keys.map(String::as_str).chain(["<<"]).any(|key| document.lines.has(&overlay::join(path, key)))
    };
    let (mut path, mut value) = (change.path.as_str(), change.to.clone());
    while let Some((parent, key)) = path.rsplit_once('.').filter(|(parent, _)| !is_open_section(parent)) {
        // A section that comes from an alias is written out, so that its other values stay.
        let mut section = overlay::get(&document.value, parent).cloned().unwrap_or_else(overlay::empty);
        overlay::put(&mut section, key, value);
        (path, value) = (parent, section);
    }
    let snippet: yaml_edit::Document = block(&json!({"value": value}), 0).parse().ok()?;
    let file: YamlFile = text.parse().ok()?;
    file.document()?.try_set_path(path, snippet.get("value")?).ok()?;
    keeping_comments(text, file.to_string(), path)
}

fn comments(text: &str) -> Option<Vec<String>> {
    Some(text.parse::<YamlFile>().ok()?.comments().map(|comment| comment.text().to_owned()).collect())
}

/// Comments inside a list that was replaced move to just above its key.
fn keeping_comments(before: &str, after: String, path: &str) -> Option<String> {
    let mut lost = comments(before)?;
    for kept in comments(&after)? {
        lost.iter().position(|comment| *comment == kept).map(|index| lost.remove(index));
    }
    let row = yaml::parse(&after).ok()?.lines.of(path)? - 1;
    let mut lines: Vec<String> = after.split_inclusive('\n').map(str::to_owned).collect();
    let indent = " ".repeat(lines[row].len() - lines[row].trim_start().len());
    lines.splice(row..row, lost.iter().map(|comment| format!("{indent}{comment}\n")));
    Some(lines.concat())
}
