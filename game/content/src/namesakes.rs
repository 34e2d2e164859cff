//! Entries that the defaults have gained since files were first released. They never change or break a stored file.

use crate::problem::Problems;
use crate::source::DEFAULT_PRESET;
use crate::text::flow;
use crate::{FileKind, Source, overlay};
use serde_json::Value;
use std::sync::LazyLock;

/// The tables of the defaults, each with the names that it was first released with.
const RELEASED: [(&str, &str); 8] = [
    ("enemies", "flanker sniper saw rammer turret pylon mortar walker"),
    ("frames", "flyer strider emplacement obelisk"),
    ("patterns", "rings spiral shell sweep buckshot airburst salvo"),
    ("queries", "flank perch close_in cover firing_line last_known search patrol camp"),
    ("trees", "flanker sniper saw rammer sentry mortar walker search patrol"),
    ("bots", "idle evader camper novice ace"),
    ("squads", ""),
    ("contexts", ""),
];

/// Each with its path, as the defaults write it.
static NEWER: LazyLock<Vec<(String, Value)>> = LazyLock::new(|| {
    let source = Source::find(FileKind::Preset, DEFAULT_PRESET, "".as_ref());
    let defaults = source.ok().and_then(|it| it.parse().ok()).map(|it| it.value).unwrap_or_default();
    let tables = RELEASED.iter().flat_map(|(table, released)| {
        let entries = defaults[table].as_object().into_iter().flatten();
        let newer = entries.filter(|(name, _)| released.split(' ').all(|old| old != *name));
        newer.map(move |(name, entry)| (overlay::join(table, name), entry.clone()))
    });
    tables.collect()
});

fn says_all_of(values: &Value, shipped: &Value) -> bool {
    let text = |value: &Value| value.as_str().map_or_else(|| flow(value), str::to_owned);
    match shipped {
        Value::Object(entries) => entries.iter().all(|(key, inner)| says_all_of(&values[key], inner)),
        _ => text(values) == text(shipped),
    }
}

/// The newer entries that no layer has changed.
fn untouched(base: &Value) -> impl Iterator<Item = &'static str> {
    let is_untouched = |(path, shipped): &&(String, Value)| {
        overlay::get(base, path).is_some_and(|it| says_all_of(it, shipped))
    };
    NEWER.iter().filter(is_untouched).map(|(path, _)| path.as_str())
}

/// Whether a file writes an entry from nothing, rather than as changes to one that is there.
fn is_whole(path: &str, entry: &Value) -> bool {
    let has = |key: &str| !entry[key].is_null();
    match path.split('.').next() {
        Some("enemies") => {
            has("extends")
                || has("tree")
                    && ["frame", "radius", "weapon", "latch", "charge", "exploits"].into_iter().any(has)
        }
        Some("frames") => has("moves"),
        Some("patterns") => has("shape"),
        Some("queries") => {
            let mut tests = entry["tests"].as_object().into_iter().flatten();
            !entry["generator"]["type"].is_null() && tests.any(|(_, test)| !test["type"].is_null())
        }
        Some("trees") => {
            let mut children = entry["children"].as_object().into_iter().flatten();
            has("type") && children.all(|(_, child)| !child["type"].is_null())
        }
        Some("bots") => has("about"),
        _ => false,
    }
}

/// `base`, less the newer entries that `file` has its own for.
pub(crate) fn make_way(base: &Value, file: &Value) -> Value {
    let mut cleared = base.clone();
    let own =
        untouched(base).filter(|path| overlay::get(file, path).is_some_and(|entry| is_whole(path, entry)));
    own.for_each(|path| overlay::remove(&mut cleared, path));
    cleared
}

/// `base`, less the newer entries that `file` has broken without naming them. `None` if there are none.
pub(crate) fn without_the_broken(base: &Value, file: &Value, problems: &Problems) -> Option<Value> {
    let blames = |path: &str| {
        problems
            .0
            .iter()
            .any(|it| overlay::is_within(&it.path, path) || it.cause.starts_with(&format!("for {path},")))
    };
    let broken =
        Vec::from_iter(untouched(base).filter(|path| overlay::get(file, path).is_none() && blames(path)));
    let mut cleared = broken.first().map(|_| base.clone())?;
    broken.into_iter().for_each(|path| overlay::remove(&mut cleared, path));
    Some(cleared)
}
