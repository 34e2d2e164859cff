//! Trees of values addressed by dotted paths, and how one lies over another.

use crate::TYPE_KEY;
use crate::problem::Problem;
use crate::text::{choices, nearest, shorten};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub fn empty() -> Value {
    Value::Object(Map::new())
}

pub fn join(parent: &str, key: &str) -> String {
    if parent.is_empty() { key.to_owned() } else { [parent, ".", key].concat() }
}

/// Whether `path` is `ancestor` or lies inside it.
pub fn is_within(path: &str, ancestor: &str) -> bool {
    path.strip_prefix(ancestor).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub fn get<'a>(root: &'a Value, path: &str) -> Option<&'a Value> {
    path.split('.').try_fold(root, |value, key| value.get(key))
}

/// The value at `path`, or the path that was probably meant.
pub fn require<'a>(root: &'a Value, path: &str) -> Result<&'a Value, Problem> {
    let mut section = root;
    let mut walked = String::new();
    let mut keys = path.split('.');
    let unknown = |fix: String| Problem::new(format!("there is no tunable `{}`", shorten(path, 100)), fix);
    while let Some(key) = keys.next() {
        let entries =
            section.as_object().ok_or_else(|| unknown(format!("`{walked}` is one value; give it whole")))?;
        let Some(inner) = entries.get(key) else {
            let names = || entries.keys().map(String::as_str);
            let guess = nearest(key, names())
                .map(|best| keys.fold(join(&walked, best), |path, key| join(&path, key)));
            return Err(unknown(match guess.filter(|guess| get(root, guess).is_some()) {
                Some(guess) => format!("did you mean `{guess}`?"),
                None => format!("at `{}`, {}", shorten(key, 40), choices(key, names())),
            }));
        };
        section = inner;
        walked = join(&walked, key);
    }
    Ok(section)
}

/// The map that holds `path`, and its last key.
fn section_of<'a, 'b>(root: &'a mut Value, path: &'b str) -> Option<(&'a mut Map<String, Value>, &'b str)> {
    let (sections, key) = path.rsplit_once('.').unwrap_or(("", path));
    Some((
        sections.split_terminator('.').try_fold(root, |value, key| value.get_mut(key))?.as_object_mut()?,
        key,
    ))
}

pub fn remove(root: &mut Value, path: &str) {
    section_of(root, path).map(|(entries, key)| entries.shift_remove(key));
}

/// Stores `value` at `path`, making maps on the way.
pub fn put(root: &mut Value, path: &str, value: Value) {
    let slot = path.split('.').fold(root, |parent, key| {
        if !parent.is_object() {
            *parent = empty();
        }
        &mut parent[key]
    });
    *slot = value;
}

/// Maps merge, `null` removes, and all else replaces. A map of another `type` replaces too.
pub fn merge(base: &mut Value, top: &Value) {
    let Value::Object(top_entries) = top else {
        *base = top.clone();
        return;
    };
    if !base.is_object() || changes_type(base, top) {
        *base = empty();
    }
    let Value::Object(entries) = base else { return };
    // Order is priority in a tree, so a layer that names every entry sets their order.
    let sets_order = entries.keys().all(|key| top_entries.contains_key(key));
    let mut reordered = sets_order.then(|| std::mem::take(entries));
    for (key, value) in top_entries {
        if value.is_null() {
            entries.shift_remove(key);
            continue;
        }
        let kept = reordered.as_mut().and_then(|old| old.swap_remove(key));
        merge(entries.entry(key).or_insert(kept.unwrap_or_default()), value);
    }
}

fn changes_type(base: &Value, top: &Value) -> bool {
    top.get(TYPE_KEY).is_some_and(|new| base.get(TYPE_KEY) != Some(new))
}

/// Equality that also minds the order of maps, which `==` overlooks.
pub fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Object(a), Value::Object(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
        }
        _ => a == b,
    }
}

/// One value that differs between two trees. `Null` stands for absent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub path: String,
    pub from: Value,
    pub to: Value,
    /// Where it stands in its map, in the tree that has it, since order is priority.
    #[serde(skip)]
    pub place: usize,
}

impl Change {
    /// Turns `from` into `to` at `path` alone.
    pub fn at(path: &str, from: &Value, to: &Value) -> Self {
        let (section, key) = path.rsplit_once('.').unwrap_or(("", path));
        let place = |root: &Value| get(root, section)?.as_object()?.keys().position(|other| other == key);
        let value = |root| get(root, path).cloned().unwrap_or_default();
        Self {
            path: path.to_owned(),
            from: value(from),
            to: value(to),
            place: place(to).or(place(from)).unwrap_or(0),
        }
    }

    pub fn reversed(&self) -> Self {
        Self { from: self.to.clone(), to: self.from.clone(), ..self.clone() }
    }
}

/// Gives each path its change's `to`.
pub fn make(root: &mut Value, changes: &[Change]) {
    let mut ordered = Vec::from_iter(changes);
    ordered.sort_by_key(|change| (!change.to.is_null(), change.place));
    for Change { path, to, place, .. } in ordered {
        let is_new = get(root, path).is_none();
        put(root, path, to.clone());
        let Some((entries, key)) = section_of(root, path) else { continue };
        if let Some(value) = (is_new || to.is_null())
            .then(|| entries.shift_remove(key))
            .flatten()
            .filter(|value| !value.is_null())
        {
            entries.shift_insert(entries.len().min(*place), key.to_owned(), value);
        }
    }
}

pub fn changes(from: &Value, to: &Value) -> Vec<Change> {
    let mut found = Vec::new();
    collect_changes("", 0, from, to, &mut found);
    found
}

fn collect_changes(path: &str, place: usize, from: &Value, to: &Value, found: &mut Vec<Change>) {
    let keeps_order = |old: &Map<String, Value>, new: &Map<String, Value>| {
        old.keys().filter(|key| new.contains_key(*key)).eq(new.keys().filter(|key| old.contains_key(*key)))
    };
    match (from, to) {
        _ if is_same(from, to) => {}
        (Value::Object(old), Value::Object(new)) if !changes_type(from, to) && keeps_order(old, new) => {
            let removed = old.keys().enumerate().filter(|(_, key)| !new.contains_key(*key));
            for (place, key) in new.keys().enumerate().chain(removed) {
                collect_changes(&join(path, key), place, &from[key], &to[key], found);
            }
        }
        _ => found.push(Change { path: path.to_owned(), from: from.clone(), to: to.clone(), place }),
    }
}

/// The smallest overlay that turns `from` into `to`.
pub fn between(from: &Value, to: &Value) -> Value {
    let (Value::Object(old), Value::Object(new)) = (from, to) else { return to.clone() };
    if changes_type(from, to) {
        return to.clone();
    } else if is_same(from, to) {
        return empty();
    }
    let kept = old.keys().filter(|key| new.contains_key(*key));
    let added = new.keys().filter(|key| !old.contains_key(*key));
    let reordered = !kept.chain(added).eq(new.keys());
    let mut overlay = Map::new();
    for (key, value) in new {
        let inner = between(&from[key], value);
        let differs =
            if value.is_object() && from[key].is_object() { inner != empty() } else { from[key] != *value };
        if differs || reordered {
            overlay.insert(key.clone(), inner);
        }
    }
    for key in old.keys().filter(|key| !new.contains_key(*key)) {
        overlay.insert(key.clone(), Value::Null);
    }
    Value::Object(overlay)
}
