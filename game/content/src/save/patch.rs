//! Changes values in YAML text, and leaves its comments, order and layout alone.

use crate::files::yaml::{self, BYTE_ORDER_MARK};
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::source::Source;
use crate::text::flow;
use serde_json::{Value, json};
use yaml_edit::YamlFile;
use yaml_edit::path::YamlPath;

/// A change to an anchored value also moves its aliases, which the next pass puts back.
const PATCH_PASSES: usize = 4;

/// Maps as indented blocks. A thing with a place, and each map of a list, takes one line.
pub(super) fn block(value: &Value, depth: usize) -> String {
    let indent = "  ".repeat(depth);
    let entry = |(key, value): (&String, &Value)| match value {
        Value::Object(inner) if !inner.is_empty() && !inner.contains_key("at") => {
            format!("{indent}{key}:\n{}", block(value, depth + 1))
        }
        Value::Array(items) if items.iter().any(Value::is_object) => {
            let lines: String = items.iter().map(|item| format!("{indent}  - {}\n", flow(item))).collect();
            format!("{indent}{key}:\n{lines}")
        }
        _ => format!("{indent}{key}: {}\n", flow(value)),
    };
    value.as_object().into_iter().flatten().map(entry).collect()
}

/// Text from which `read` gives `wanted`. What equals `base` is left out, and a new entry is written
/// as `brief` has it.
pub(super) fn patched(
    old: &Source,
    base: &Value,
    wanted: &Value,
    brief: &Value,
    read: impl Fn(&Source) -> Result<Value, Problems>,
) -> Result<String, Problems> {
    let refuse = |cause: &str| Problem::new(cause, "save under another name").in_file(&old.name);
    let body = old.text.trim_start_matches(BYTE_ORDER_MARK);
    let mark = &old.text[..old.text.len() - body.len()];
    let line_end = if body.contains("\r\n") { "\r\n" } else { "\n" };
    let mut draft = Source { text: body.replace("\r\n", "\n").into(), ..old.clone() };
    let mut values = read(&draft)?;
    for _ in 0..PATCH_PASSES {
        for mut change in overlay::changes(&values, wanted) {
            if let Some(text) = reordered(&draft.text, &change) {
                draft.text = text.into();
                continue;
            }
            if let Some(entry) =
                overlay::get(brief, &change.path).filter(|_| change.from.is_null() || change.to.is_object())
            {
                change.to = entry.clone();
            }
            let is_default = overlay::get(base, &change.path).unwrap_or(&Value::Null) == &change.to;
            let removed = is_default.then(|| without(&draft.text, &change.path)).flatten();
            draft.text = removed.or_else(|| with(&draft.text, &change)).map_or(draft.text, Into::into);
            if let Some(next) = key_after(wanted, &change.path).filter(|_| change.from.is_null()) {
                draft.text = moved_before(&draft.text, &change.path, &next).map_or(draft.text, Into::into);
            }
        }
        let Ok(patched) = read(&draft) else { break };
        values = patched;
        if overlay::is_same(&values, wanted) {
            return Ok(format!("{mark}{}", draft.text.replace('\n', line_end)));
        }
    }
    Err(refuse("its layout cannot take these edits without being rewritten").into())
}

fn key_after(values: &Value, path: &str) -> Option<String> {
    let (parent, key) = path.rsplit_once('.')?;
    let mut keys = overlay::get(values, parent)?.as_object()?.keys();
    keys.find(|own| *own == key).and(keys.next()).map(|next| overlay::join(parent, next))
}

/// The text with a map's entries in their new order, each with its comments. `None` if it has no such change.
fn reordered(text: &str, Change { path, from, to, .. }: &Change) -> Option<String> {
    let (old, new) = from.as_object().zip(to.as_object()).filter(|_| from["type"] == to["type"])?;
    let kept =
        Vec::from_iter(new.keys().filter(|key| old.contains_key(*key)).map(|key| overlay::join(path, key)));
    let moved = kept
        .windows(2)
        .rev()
        .fold(text.to_owned(), |text, pair| moved_before(&text, &pair[0], &pair[1]).unwrap_or(text));
    let written = yaml::parse(&moved).ok()?;
    let is_whole =
        overlay::get(&written.value, path)?.as_object()?.keys().filter(|key| new.contains_key(*key)).count()
            == kept.len();
    (is_whole && moved != text).then_some(moved)
}

/// A new entry is written last, and order can matter. `None` unless both entries start their own lines.
fn moved_before(text: &str, path: &str, next: &str) -> Option<String> {
    let places = yaml::parse(text).ok()?.lines;
    let mut lines = Vec::from_iter(text.split_inclusive('\n'));
    let row = |path: &str| {
        let row = places.of(path).filter(|_| places.has(path))? - 1;
        lines[row].trim_start().starts_with(path.rsplit('.').next()?).then_some(row)
    };
    let from = row(path)?;
    let to = row(next)?;
    let indent = |line: &str| line.len() - line.trim_start().len();
    let length = 1 + lines[from + 1..]
        .iter()
        .take_while(|line| indent(line) > indent(lines[from]) && !line.trim().is_empty())
        .count();
    let comments_over =
        |row: usize| lines[..row].iter().rev().take_while(|line| line.trim_start().starts_with('#')).count();
    let (its_own, the_others) = (comments_over(from), comments_over(to));
    lines.get_mut(to - the_others..from + length).filter(|_| to < from)?.rotate_right(its_own + length);
    Some(String::from_iter(lines.into_iter().map(|line| format!("{}\n", line.trim_end_matches('\n')))))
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
    let mut path = change.path.as_str();
    let mut value = change.to.clone();
    while let Some((parent, key)) = path.rsplit_once('.').filter(|(parent, _)| !is_open_section(parent)) {
        // A section that comes from an alias is written out, so that its other values stay.
        let mut section = overlay::get(&document.value, parent).cloned().unwrap_or_else(overlay::empty);
        overlay::put(&mut section, key, value);
        path = parent;
        value = section;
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
