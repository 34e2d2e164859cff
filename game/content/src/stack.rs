//! Layers a level and its presets into one tuning, and remembers where each value came from.

use crate::declare::catalog::{Tunable, catalog, is_open_slot};
use crate::declare::{Declared, DeclaredRecord};
use crate::files::source::DEFAULT_PRESET;
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::text::nearest;
use crate::{FileKind, Level, Source, Tuning, extends};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

const FLAGS: &str = "command line";
const INHERITED: &str = "the kind that it extends";
const LIVE: &str = "live edit";

/// All that a tuning is made from, by content. It needs no file to load again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bundle {
    pub level: Source,
    pub presets: Vec<Source>,
    /// The overlay from `--set` and `--spawn`.
    pub flags: Value,
    /// The overlay of live edits.
    pub edits: Value,
}

impl Bundle {
    pub fn of(level: Source) -> Self {
        Self { level, presets: Vec::new(), flags: overlay::empty(), edits: overlay::empty() }
    }

    pub fn has_the_files_of(&self, other: &Self) -> bool {
        self.sources().eq(other.sources())
    }

    pub fn with_the_files_of(&self, other: &Self) -> Self {
        Self { level: other.level.clone(), presets: other.presets.clone(), ..self.clone() }
    }

    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        std::iter::once(&self.level).chain(&self.presets)
    }

    pub fn sources_mut(&mut self) -> impl Iterator<Item = &mut Source> {
        std::iter::once(&mut self.level).chain(&mut self.presets)
    }
}

/// A valid level and tuning. Each change makes a new one, so a bad change loses nothing.
#[derive(Clone)]
pub struct Stack {
    bundle: Bundle,
    level: Arc<Level>,
    /// Defaults, level, each preset, flags.
    below: Arc<[Layer]>,
    top: Resolved,
}

#[derive(Clone)]
struct Resolved {
    /// As layers hold them: a kind that extends another has only what it writes itself.
    values: Value,
    /// With all that is inherited.
    whole: Value,
    tuning: Arc<Tuning>,
}

/// The complete values once one layer has applied.
struct Layer {
    name: String,
    values: Value,
}

impl Stack {
    pub fn new(bundle: Bundle) -> Result<Self, Problems> {
        let defaults = Source::find(FileKind::Preset, DEFAULT_PRESET, Path::new(""))?;
        let mut values = apply_preset(&overlay::empty(), &defaults)?;
        let mut below = vec![Layer { name: DEFAULT_PRESET.into(), values: values.clone() }];
        let level;
        (level, values) = apply_level(&values, &bundle.level)?;
        below.push(Layer { name: format!("level {}", bundle.level.title()), values: values.clone() });
        for preset in &bundle.presets {
            values = apply_preset(&values, preset)?;
            below.push(Layer { name: format!("preset {}", preset.title()), values: values.clone() });
        }
        let from = |layer: &'static str| move |problems: Problems| problems.map(|p| p.in_file(layer));
        values = apply(&values, &bundle.flags).map_err(from(FLAGS))?.values;
        below.push(Layer { name: FLAGS.into(), values: values.clone() });
        let fix = "this edit no longer fits the files: `diff` lists the edits, and `reset PATH` drops one";
        let unfit = |problems: Problems| problems.map(|problem| Problem { fix: fix.into(), ..problem });
        let top = apply(&values, &bundle.edits).map_err(from(LIVE)).map_err(unfit)?;
        Ok(Self { bundle, level: level.into(), below: below.into(), top })
    }

    /// As [`Self::new`], and quicker where only the live edits differ.
    pub fn rebuilt(&self, bundle: Bundle) -> Result<Self, Problems> {
        if !bundle.has_the_files_of(&self.bundle) || !overlay::is_same(&bundle.flags, &self.bundle.flags) {
            return Self::new(bundle);
        }
        let top = apply(self.unedited_values(), &bundle.edits)?;
        Ok(Self { bundle, level: self.level.clone(), below: self.below.clone(), top })
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.top.tuning
    }

    pub fn values(&self) -> &Value {
        &self.top.values
    }

    /// What layers and edits have put at `path`, less what is inherited.
    pub fn written(&self, path: &str) -> Option<&Value> {
        overlay::get(self.values(), path)
    }

    pub fn changes_to(&self, other: &Self) -> Vec<Change> {
        overlay::changes(self.values(), other.values())
    }

    pub fn default_of(&self, path: &str) -> Option<&Value> {
        overlay::get(&self.below[0].values, path)
    }

    /// The defaults with the level's changes.
    pub fn level_values(&self) -> &Value {
        self.values_under_preset(0)
    }

    /// What the preset at this index lies over.
    pub fn values_under_preset(&self, index: usize) -> &Value {
        &self.below[1 + index].values
    }

    /// What the files say, before flags and live edits.
    pub fn file_values(&self) -> &Value {
        &self.below[self.below.len() - 2].values
    }

    pub fn unedited_values(&self) -> &Value {
        &self.below[self.below.len() - 1].values
    }

    pub fn tunables(&self) -> Vec<Tunable> {
        catalog(&self.top.whole)
    }

    /// The live edits, which no file holds.
    pub fn edits(&self) -> Vec<Change> {
        let before = extends::expanded(self.unedited_values()).unwrap_or_default();
        // An override of what was inherited is told against that.
        let told = |edit: Change| match overlay::get(&before, &edit.path).filter(|_| edit.from.is_null()) {
            Some(_) => Vec::from_iter(
                leaf_paths(&edit.path, &edit.to)
                    .iter()
                    .map(|path| Change::at(path, &before, &self.top.whole)),
            ),
            None => vec![edit],
        };
        overlay::changes(self.unedited_values(), &self.top.values).into_iter().flat_map(told).collect()
    }

    /// The name of the last layer that changed `path`.
    pub fn source_of(&self, path: &str) -> &str {
        let value = overlay::get(&self.top.values, path);
        if value.is_none() && self.get(path).is_ok() {
            return INHERITED;
        }
        let agreeing = self.below.iter().rev().take_while(|layer| overlay::get(&layer.values, path) == value);
        agreeing.last().map_or(LIVE, |layer| &layer.name)
    }

    pub fn get(&self, path: &str) -> Result<&Value, Problem> {
        overlay::require(&self.top.whole, path)
    }

    /// A live edit: `value` lies over what is at `path`, as it would from a preset.
    pub fn with_edit(&self, path: &str, value: Value) -> Result<Self, Problems> {
        Ok(self.with_values(apply(self.values(), &edit_of(self.values(), path, value)?)?))
    }

    /// A live edit that makes exactly these changes.
    pub fn with_changes(&self, changes: &[Change]) -> Result<Self, Problems> {
        let mut values = self.top.values.clone();
        overlay::make(&mut values, changes);
        // A section that held only what has now gone is no edit.
        for change in changes.iter().filter(|change| change.to.is_null()) {
            for section in change.path.rmatch_indices('.').map(|(end, _)| &change.path[..end]) {
                if overlay::get(&values, section) == Some(&overlay::empty())
                    && overlay::get(self.unedited_values(), section).is_none()
                {
                    overlay::remove(&mut values, section);
                }
            }
        }
        Ok(self.with_values(apply(&values, &overlay::empty())?))
    }

    /// Drops the live edits at `path`, or with none there, goes back to the level's value.
    pub fn with_reset(&self, path: &str) -> Result<Self, Problems> {
        let back_to = |values| {
            Some(Change::at(path, self.values(), values)).filter(|it| !overlay::is_same(&it.from, &it.to))
        };
        match back_to(self.unedited_values()).or_else(|| back_to(self.level_values())) {
            Some(change) => self.with_changes(&[change]),
            None => Ok(self.get(path).map(|_| self.clone())?),
        }
    }

    fn with_values(&self, top: Resolved) -> Self {
        let edits = overlay::between(self.unedited_values(), &top.values);
        Self {
            bundle: Bundle { edits, ..self.bundle.clone() },
            level: self.level.clone(),
            below: self.below.clone(),
            top,
        }
    }
}

fn leaf_paths(path: &str, value: &Value) -> Vec<String> {
    let inner = |entries: &serde_json::Map<_, _>| {
        entries
            .iter()
            .flat_map(|(key, value): (&String, _)| leaf_paths(&overlay::join(path, key), value))
            .collect()
    };
    value.as_object().map_or_else(|| vec![path.to_owned()], inner)
}

/// The overlay that lays `value` over what `values` has at `path`, if there is such a tunable. Only
/// a map may make a new entry of a kind that holds tunables of its own.
pub fn edit_of(values: &Value, path: &str, value: Value) -> Result<Value, Problem> {
    let whole = extends::expanded(values)?;
    let whole = Tuning::shape().conform(&whole).unwrap_or(whole);
    let section = path.rsplit_once('.').and_then(|(parent, _)| overlay::get(&whole, parent));
    let is_new_entry = value.is_object() && section.is_some_and(Value::is_object);
    if !(is_new_entry || extends::is_parent_path(path) || is_open_slot(&whole, path)) {
        overlay::require(&whole, path)?;
    }
    let mut edit = overlay::empty();
    overlay::put(&mut edit, path, value);
    Ok(edit)
}

fn resolve<T: Declared + DeserializeOwned>(
    raw: &Value,
    problems: fn(&T) -> Vec<Problem>,
) -> Result<(Value, T), Problems> {
    let values = T::shape().conform(raw)?;
    let typed = T::deserialize(&values)
        .map_err(|error| Problem::new(error.to_string(), "report this as a fault in Rookery"))?;
    Problems::check(problems(&typed))?;
    Ok((values, typed))
}

fn apply(base: &Value, top: &Value) -> Result<Resolved, Problems> {
    let mut merged = base.clone();
    overlay::merge(&mut merged, top);
    let expanded = extends::expanded(&merged)?;
    extends::require_no_idle_null(base, top, &merged, &expanded)?;
    let (whole, tuning) = resolve(&expanded, Tuning::problems)?;
    Ok(Resolved { values: extends::without_inherited(&whole, &merged), whole, tuning: tuning.into() })
}

pub(crate) fn apply_preset(base: &Value, preset: &Source) -> Result<Value, Problems> {
    let document = preset.parse()?;
    if document.kind() == FileKind::Level {
        let problem = Problem::new("this is a level, not a preset", "give it as the LEVEL");
        return Err(problem.in_file(&preset.name).into());
    }
    let applied = apply(base, &document.value).map_err(|found| document.locate(&preset.name, found))?;
    Ok(applied.values)
}

/// A level file holds the level's own keys beside an overlay on the tuning.
fn apply_level(base: &Value, source: &Source) -> Result<(Level, Value), Problems> {
    let document = source.parse()?;
    if document.kind() == FileKind::Preset {
        let fix = "give a preset with --preset, or add `bounds`, `starts` and `spawn_zones`";
        return Err(Problem::new("this is not a level", fix).in_file(&source.name).into());
    }
    let (mut own, mut tuning) = (overlay::empty(), overlay::empty());
    let tuning_keys = || Tuning::record().fields.iter().map(|field| field.key);
    let all_keys = || tuning_keys().chain(Level::record().fields.iter().map(|field| field.key));
    for (key, value) in document.value.as_object().into_iter().flatten() {
        // A misspelt key goes to the side that can suggest the right one.
        let meant = nearest(key, all_keys());
        let is_tuning = tuning_keys().any(|known| Some(known) == meant);
        (if is_tuning { &mut tuning } else { &mut own })[key] = value.clone();
    }
    let locate = |found| document.locate(&source.name, found);
    let (_, level) = resolve(&own, Level::problems).map_err(locate)?;
    Ok((level, apply(base, &tuning).map_err(locate)?.values))
}
