//! Layers a level and its presets into one tuning, and remembers where each value came from.

use crate::declare::catalog::{Tunable, catalog};
use crate::declare::{Declared, DeclaredRecord};
use crate::files::source::DEFAULT_PRESET;
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::text::nearest;
use crate::{FileKind, Level, Source, Tuning};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::path::Path;
use std::sync::Arc;

const FLAGS: &str = "command line";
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
    values: Value,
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
        values = apply(&values, &bundle.flags).map_err(from(FLAGS))?.0;
        below.push(Layer { name: FLAGS.into(), values: values.clone() });
        let (values, tuning) = apply(&values, &bundle.edits).map_err(from(LIVE))?;
        Ok(Self { bundle, level: level.into(), below: below.into(), values, tuning: tuning.into() })
    }

    pub fn bundle(&self) -> &Bundle {
        &self.bundle
    }

    pub fn level(&self) -> &Arc<Level> {
        &self.level
    }

    pub fn tuning(&self) -> &Arc<Tuning> {
        &self.tuning
    }

    pub fn values(&self) -> &Value {
        &self.values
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
        catalog(&self.values)
    }

    /// The live edits, which no file holds.
    pub fn edits(&self) -> Vec<Change> {
        overlay::changes(self.unedited_values(), &self.values)
    }

    /// The name of the last layer that changed `path`.
    pub fn source_of(&self, path: &str) -> &str {
        let value = overlay::get(&self.values, path);
        let agreeing = self.below.iter().rev().take_while(|layer| overlay::get(&layer.values, path) == value);
        agreeing.last().map_or(LIVE, |layer| &layer.name)
    }

    pub fn get(&self, path: &str) -> Result<&Value, Problem> {
        overlay::require(&self.values, path)
    }

    /// A live edit: `value` lies over what is at `path`, as it would from a preset.
    pub fn with_edit(&self, path: &str, value: Value) -> Result<Self, Problems> {
        let mut values = self.values.clone();
        overlay::set(&mut values, path, value)?;
        Ok(self.with_values(resolve(&values, Tuning::problems)?))
    }

    /// A live edit that gives each path exactly this value, where `Null` is absent.
    pub fn with_exact<'a>(
        &self,
        exact: impl IntoIterator<Item = (&'a str, &'a Value)>,
    ) -> Result<Self, Problems> {
        let mut values = self.values.clone();
        for (path, value) in exact {
            overlay::put(&mut values, path, value.clone());
        }
        Ok(self.with_values(resolve(&values, Tuning::problems)?))
    }

    fn with_values(&self, (values, tuning): (Value, Tuning)) -> Self {
        let edits = overlay::between(self.unedited_values(), &values);
        Self {
            bundle: Bundle { edits, ..self.bundle.clone() },
            level: self.level.clone(),
            below: self.below.clone(),
            values,
            tuning: tuning.into(),
        }
    }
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

fn apply(base: &Value, top: &Value) -> Result<(Value, Tuning), Problems> {
    let mut merged = base.clone();
    overlay::merge(&mut merged, top);
    resolve(&merged, Tuning::problems)
}

pub(crate) fn apply_preset(base: &Value, preset: &Source) -> Result<Value, Problems> {
    let document = preset.parse()?;
    if document.kind() == FileKind::Level {
        let problem = Problem::new("this is a level, not a preset", "give it as the LEVEL");
        return Err(problem.in_file(&preset.name).into());
    }
    let applied = apply(base, &document.value).map_err(|found| document.locate(&preset.name, found))?;
    Ok(applied.0)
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
    Ok((level, apply(base, &tuning).map_err(locate)?.0))
}
