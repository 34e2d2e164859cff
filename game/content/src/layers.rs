//! Lays files and overlays over one another, and checks what comes of it.

use crate::claims::Claims;
use crate::declare::catalog::is_open_slot;
use crate::declare::{Declared, DeclaredRecord, Shape};
use crate::level::Plan;
use crate::problem::{Problem, Problems};
use crate::text::nearest;
use crate::tuning::Vocabulary;
use crate::{FileKind, Source, Tuning, extends, namesakes, overlay, params};
use serde::de::DeserializeOwned;
use serde_json::Value;
use std::sync::Arc;

#[derive(Clone)]
pub(crate) struct Resolved {
    /// As layers hold them: a kind that extends another has only what it writes itself.
    pub values: Arc<Value>,
    /// With all that is inherited.
    pub whole: Arc<Value>,
    pub tuning: Arc<Tuning>,
}

/// The overlay that lays `value` over what `values` has at `path`, if there is such a tunable. Only
/// a map may make a new entry of a kind that holds tunables of its own.
pub fn edit_of(vocabulary: &Vocabulary, values: &Value, path: &str, value: Value) -> Result<Value, Problem> {
    let mut whole = extends::expanded(values)?;
    params::fill_in(&mut whole)?;
    let whole = vocabulary.shape().conform(&whole).unwrap_or(whole);
    edit_within(&vocabulary.shape(), &whole, "", path, value)
}

/// The same for any declared values, which `whole` has under the `root` that starts `path`.
pub(crate) fn edit_within(
    shape: &Shape,
    whole: &Value,
    root: &str,
    path: &str,
    value: Value,
) -> Result<Value, Problem> {
    let section = path.rsplit_once('.').and_then(|(parent, _)| overlay::get(whole, parent));
    let is_new_entry = value.is_object() && section.is_some_and(Value::is_object);
    let (values, inner) = match path.split_once('.').filter(|_| !root.is_empty()) {
        Some((_, inner)) => (&whole[root], inner),
        None => (whole, path),
    };
    if !(is_new_entry || extends::is_parent_path(path) || is_open_slot(shape, values, inner)) {
        overlay::require(whole, path)?;
    }
    let mut edit = overlay::empty();
    overlay::put(&mut edit, path, value);
    Ok(edit)
}

pub(crate) fn resolve<T: Declared + DeserializeOwned>(
    raw: &Value,
    problems: fn(&T) -> Vec<Problem>,
) -> Result<(Value, T), Problems> {
    let values = T::shape().conform(raw)?;
    let typed = crate::declare::read_conformed(&values)?;
    Problems::check(problems(&typed))?;
    Ok((values, typed))
}

pub(crate) fn apply(
    vocabulary: &'static Vocabulary,
    base: &Value,
    top: &Value,
) -> Result<Resolved, Problems> {
    apply_checking(vocabulary, base, top, Tuning::problems)
}

fn apply_checking(
    vocabulary: &'static Vocabulary,
    base: &Value,
    top: &Value,
    problems: fn(&Tuning) -> Vec<Problem>,
) -> Result<Resolved, Problems> {
    let mut merged = base.clone();
    overlay::merge(&mut merged, top);
    let heirs = extends::heirs_of(&merged);
    let templates = params::templates_of(&merged);
    extends::expand(&mut merged)?;
    extends::require_no_idle_null(base, top, &heirs, &merged)?;
    params::fill_in(&mut merged)?;
    let mut whole = vocabulary.shape().conform(&merged)?;
    let mut values = extends::without_inherited(&whole, &heirs);
    params::restore(&mut values, &templates);
    let read = |whole: &Value| Tuning::read(vocabulary, whole);
    let tuning = params::with_copies(&mut whole, &values, &vocabulary.node_shape(), read)??;
    Problems::check(problems(&tuning))?;
    Ok(Resolved { values: values.into(), whole: whole.into(), tuning: tuning.into() })
}

/// As [`apply`], dropping what is newer than the file may be, where that alone is at fault.
fn apply_file(vocabulary: &'static Vocabulary, base: &Value, top: &Value) -> Result<Resolved, Problems> {
    apply(vocabulary, base, top).or_else(|problems| {
        let cleared = namesakes::without_the_broken(base, top, &problems);
        cleared.and_then(|base| apply_file(vocabulary, &base, top).ok()).ok_or(problems)
    })
}

/// The values once a file has applied.
pub(crate) struct Applied {
    pub values: Arc<Value>,
    /// What is wrong with them so far. A later file may yet bring the kind or the tree that is missing.
    pub problems: Vec<Problem>,
}

impl Applied {
    fn of(
        vocabulary: &'static Vocabulary,
        base: &Value,
        top: &Value,
        locate: impl Fn(Problems) -> Problems,
    ) -> Result<Self, Problems> {
        let base = &namesakes::make_way(base, top);
        let problems = match apply_file(vocabulary, base, top) {
            Ok(resolved) => return Ok(Self { values: resolved.values, problems: Vec::new() }),
            Err(problems) => locate(problems),
        };
        let mut values = base.clone();
        overlay::merge(&mut values, top);
        let lacks_a_parent = || extends::expanded(&values).is_err();
        let adds_to_a_kind = || problems.0.iter().all(|problem| is_a_new_kind(base, &problem.path));
        match apply_checking(vocabulary, base, top, |_| Vec::new()) {
            Ok(resolved) => Ok(Self { values: resolved.values, problems: problems.0 }),
            Err(_) if lacks_a_parent() || adds_to_a_kind() => Ok(Self {
                values: conformed_but_for_kinds(vocabulary, values).map_err(locate)?.into(),
                problems: problems.0,
            }),
            Err(_) => Err(problems),
        }
    }
}

/// The kinds stay as they are written, to wait for the file that completes them.
fn conformed_but_for_kinds(vocabulary: &Vocabulary, mut values: Value) -> Result<Value, Problems> {
    let kinds = std::mem::replace(&mut values["enemies"], overlay::empty());
    let mut filled = values.clone();
    params::fill_in(&mut filled)?;
    let mut conformed = vocabulary.shape().conform(&filled)?;
    params::restore(&mut conformed, &values);
    conformed["enemies"] = kinds;
    Ok(conformed)
}

fn is_a_new_kind(base: &Value, path: &str) -> bool {
    matches!(Vec::from_iter(path.split('.'))[..], ["enemies", kind] | ["enemies", kind, "tree"] if base["enemies"][kind].is_null())
}

pub(crate) fn apply_preset(
    vocabulary: &'static Vocabulary,
    base: &Value,
    preset: &Source,
) -> Result<Applied, Problems> {
    let document = preset.parse()?;
    if document.kind() == FileKind::Level {
        let problem = Problem::new("this is a level, not a preset", "give it as the LEVEL");
        return Err(problem.in_file(&preset.name).into());
    }
    Applied::of(vocabulary, base, &document.value, |found| document.locate(&preset.name, found))
}

/// Those of a file of claims, or of a level's own.
pub fn claims_in(source: &Source) -> Result<Claims, Problems> {
    let document = source.parse()?;
    let own = serde_json::json!({"claims": document.value["claims"]});
    let claims = if document.kind() == FileKind::Level { &own } else { &document.value };
    Ok(resolve(claims, Claims::problems).map_err(|found| document.locate(&source.name, found))?.1)
}

/// A level's file holds the level's own keys beside an overlay on the tuning.
pub(crate) struct LevelFile<'a> {
    vocabulary: &'static Vocabulary,
    source: &'a Source,
    pub written: Value,
    pub plan: Plan,
    tuning: Value,
}

impl<'a> LevelFile<'a> {
    pub fn read(vocabulary: &'static Vocabulary, source: &'a Source) -> Result<Self, Problems> {
        let document = source.parse()?;
        if document.kind() == FileKind::Preset {
            let fix = "give a preset with --preset, or add `bounds`, `starts` and `spawn_zones`";
            return Err(Problem::new("this is not a level", fix).in_file(&source.name).into());
        }
        let mut own = overlay::empty();
        let mut tuning = overlay::empty();
        let tuning_keys = || vocabulary.keys();
        let all_keys = || tuning_keys().chain(Plan::record().fields.iter().map(|field| field.key));
        for (key, value) in document.value.as_object().into_iter().flatten() {
            // A misspelt key goes to the side that can suggest the right one.
            let meant = nearest(key, all_keys());
            let is_tuning = tuning_keys().any(|known| Some(known) == meant);
            (if is_tuning { &mut tuning } else { &mut own })[key] = value.clone();
        }
        let (written, plan) =
            resolve(&own, Plan::problems).map_err(|found| document.locate(&source.name, found))?;
        Ok(Self { vocabulary, source, written, plan, tuning })
    }

    pub fn apply(&self, base: &Value) -> Result<Applied, Problems> {
        Applied::of(self.vocabulary, base, &self.tuning, |found| self.source.locate(found))
    }
}
