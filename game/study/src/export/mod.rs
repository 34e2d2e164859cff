//! The resolved tuning in another engine's units.

mod level;
mod units;
mod unreal;

pub use level::write_level;
pub use units::Units;

use crate::report::csv::{line, words};
use crate::vary::tidy;
use anyhow::Context;
use rookery_content::declare::Shape;
use rookery_content::declare::catalog::Tunable;
use rookery_content::files::whole::{Output, backup_note};
use rookery_content::{Bundle, Curve, FileKind, Source, Stack, overlay};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

const FORMAT_VERSION: u32 = 1;
const SAMPLES: u32 = 32;
/// These have no part in a fight.
const OWN: [(&str, &str); 4] = [
    ("history", "memory for rewinding"),
    ("controls", "its window's devices"),
    ("textures", "recipes; `rookery texture` exports their pictures"),
    ("sky", "its renderer's light"),
];

#[derive(clap::Args, Clone, Debug)]
pub struct Export {
    /// The units and axes to write in
    #[arg(long, value_enum, default_value = "si")]
    units: Units,
    /// Write export.json and the tables to this folder
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Write the level to this GLB file instead, with its starts, zones and posts as named nodes
    #[arg(long, value_name = "FILE", conflicts_with_all = ["out", "units"])]
    pub gltf: Option<PathBuf>,
}

/// A tunable, with the record that it is a field of.
struct Field {
    tunable: Tunable,
    owner: Value,
}

impl Field {
    fn value(&self, units: Units) -> Value {
        let Tunable { path, shape, value, .. } = &self.tunable;
        units.value(path.rsplit('.').next().unwrap_or_default(), shape, value, &self.owner)
    }
}

/// All that a fight depends on, in order, since order is priority in a tree.
fn fields(stack: &Stack) -> Vec<Field> {
    let mut all = Vec::new();
    let mut typed = BTreeSet::new();
    for tunable in stack.tunables() {
        if tunable.value.is_null() || OWN.iter().any(|(own, _)| overlay::is_within(&tunable.path, own)) {
            continue;
        }
        let mut owner = &Value::Null;
        for (end, _) in tunable.path.match_indices('.') {
            let section = &tunable.path[..end];
            owner = stack.get(section).unwrap_or(&Value::Null);
            if owner["type"].is_string() && typed.insert(section.to_owned()) {
                let path = format!("{section}.type");
                let value = owner["type"].clone();
                let tunable = Tunable { path, meaning: "What sort it is.", shape: Shape::Text, value };
                all.push(Field { tunable, owner: Value::Null });
            }
        }
        all.push(Field { tunable: with_its_facts_unit(tunable, stack.tuning()), owner: owner.clone() });
    }
    all
}

/// A node's `needs` and `score` are in the unit of the blackboard value that they name.
fn with_its_facts_unit(mut tunable: Tunable, tuning: &rookery_content::Tuning) -> Tunable {
    let unit_of = |name: &str| tuning.unit_on_the_blackboard(name);
    match (&Vec::from_iter(tunable.path.split('.'))[..], &mut tunable.shape) {
        (["trees", .., "needs", fact, "above" | "below"], Shape::Number(span)) => span.unit = unit_of(fact),
        (["enemies", _, "blackboard", fact], Shape::Number(span)) => span.unit = unit_of(fact),
        (["trees", .., "score", fact], Shape::Curve { x, .. }) => x.unit = unit_of(fact),
        _ => {}
    }
    tunable
}

/// A curve that is one number has the same value at both ends of its range.
fn curve(tunable: &Tunable, units: Units) -> Option<Value> {
    let Shape::Curve { x, y } = &tunable.shape else { return None };
    let curve = Curve::deserialize(&tunable.value).ok()?;
    let keys = match &curve {
        Curve::Flat(_) => vec![x.min, x.max],
        Curve::Points(points) => points.iter().map(|point| point[0].into()).collect(),
    };
    let first = *keys.first()?;
    let last = *keys.last()?;
    let point =
        |at: f64| [units.number(at, x.unit), units.number(curve.at(at as f32).into(), y.unit)].map(tidy);
    let samples =
        (0..=SAMPLES).map(|step| point(first + (last - first) * f64::from(step) / f64::from(SAMPLES)));
    Some(json!({
        "x_unit": units.name(x.unit), "y_unit": units.name(y.unit), "interpolation": "linear",
        "keys": Vec::from_iter(keys.iter().map(|at| point(*at))), "samples": Vec::from_iter(samples),
    }))
}

impl Export {
    pub fn of(&self, stack: &Stack) -> anyhow::Result<Value> {
        // This level changes no tunable that is exported, so it has the defaults as they resolve.
        let units = self.units;
        let plain = rookery_modes::load(Bundle::of(Source::find(FileKind::Level, "range", Path::new(""))?))?;
        let own = fields(stack);
        let usual = fields(&plain);
        let converted = |all: &[Field]| {
            serde_json::Map::from_iter(all.iter().map(|it| (it.tunable.path.clone(), it.value(units))))
        };
        let values = converted(&own);
        let defaults = converted(&usual);
        let gone = usual.iter().map(|it| &it.tunable).filter(|it| !values.contains_key(&it.path));
        let changed =
            own.iter().map(|it| &it.tunable).filter(|it| values.get(&it.path) != defaults.get(&it.path));
        let changes = changed.chain(gone).map(|it| {
            let default = defaults.get(&it.path);
            let value = values.get(&it.path);
            json!({"path": it.path, "default": default, "value": value, "unit": units.name(it.unit())})
        });
        let listed = own.iter().map(|Field { tunable, owner }| {
            let unit = units.name(tunable.unit());
            let meaning = units.meaning(tunable, owner);
            (tunable.path.clone(), json!({"value": values[&tunable.path], "unit": unit, "meaning": meaning}))
        });
        let curves = own.iter().filter_map(|it| Some((it.tunable.path.clone(), curve(&it.tunable, units)?)));
        let mut lacks =
            Vec::from_iter(OWN.map(|(path, what)| (path.to_owned(), format!("left out: {what}"))));
        lacks.extend(unreal::OTHER_GAPS.map(|(path, why)| (path.into(), why.into())));
        let queries = unreal::queries(stack, units, &mut lacks)?;
        Ok(json!({
            "version": FORMAT_VERSION, "level": stack.bundle().level.title(), "units": units.word(), "axes": units.axes(),
            "values": serde_json::Map::from_iter(listed), "changes": Vec::from_iter(changes), "curves": serde_json::Map::from_iter(curves),
            "queries": queries, "no_equivalent": Vec::from_iter(lacks.iter().map(|(path, why)| json!({"path": path, "why": why}))),
        }))
    }

    /// Gives a line on what was written.
    pub fn write(export: &Value, folder: &Path) -> anyhow::Result<String> {
        let unwritable =
            || format!("cannot write in {}; check that it is a folder with room", folder.display());
        std::fs::create_dir_all(folder).with_context(unwritable)?;
        let files = [
            ("export.json", format!("{export:#}\n")),
            ("values.csv", values_table(export)),
            ("changes.csv", table(&export["changes"], &["path", "default", "value", "unit"])),
            ("curves.csv", curves_table(export)),
            ("queries.csv", queries_table(export)),
            ("no-equivalent.csv", table(&export["no_equivalent"], &["path", "why"])),
        ];
        // Each table is known by its line of headings.
        let outputs = files.each_ref().map(|(name, text)| match text.lines().next() {
            Some(headings) if name.ends_with(".csv") => {
                Output { noun: "an exported table", starts: headings.as_bytes(), mark: "" }
            }
            _ => Output { noun: "JSON", starts: b"{", mark: "\"axes\": " },
        });
        for ((name, _), output) in files.iter().zip(outputs) {
            output.require_writable(&folder.join(name))?;
        }
        let mut kept = String::new();
        for ((name, text), output) in files.iter().zip(outputs) {
            kept += &backup_note(output.write(&folder.join(name), text.as_bytes())?.as_deref());
        }
        Ok(format!("wrote {} to {}{kept}", files.each_ref().map(|file| file.0).join(", "), folder.display()))
    }
}

fn entries(map: &Value) -> impl Iterator<Item = (&String, &Value)> {
    map.as_object().into_iter().flatten()
}

fn table(rows: &Value, columns: &[&str]) -> String {
    let rows = rows
        .as_array()
        .into_iter()
        .flatten()
        .map(|row| line(columns.iter().map(|column| row[column].clone())));
    line(words(columns.iter().copied())) + &String::from_iter(rows)
}

pub fn values_table(export: &Value) -> String {
    let rows = entries(&export["values"]).map(|(path, it)| json!({"path": path, "value": it["value"], "unit": it["unit"], "meaning": it["meaning"]}));
    table(&rows.collect(), &["path", "value", "unit", "meaning"])
}

fn curves_table(export: &Value) -> String {
    let rows = entries(&export["curves"]).flat_map(|(path, curve)| {
        let points = [("key", "keys"), ("sample", "samples")].map(|(sort, key)| curve[key].as_array().into_iter().flatten().map(move |it| (sort, it)));
        points.into_iter().flatten().map(move |(sort, it)| json!({"path": path, "point": sort, "x": it[0], "y": it[1], "x_unit": curve["x_unit"], "y_unit": curve["y_unit"]}))
    });
    table(&rows.collect(), &["path", "point", "x", "y", "x_unit", "y_unit"])
}

fn queries_table(export: &Value) -> String {
    let rows = entries(&export["queries"]).flat_map(|(query, it)| {
        let nodes = entries(it).filter(|(key, _)| *key == "generator").chain(entries(&it["tests"]));
        nodes.flat_map(move |(node, it)| entries(it).map(move |(property, value)| json!({"query": query, "node": node, "property": property, "value": value})))
    });
    table(&rows.collect(), &["query", "node", "property", "value"])
}
