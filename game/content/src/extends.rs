//! Kinds that extend others. Layers keep only what such a kind writes itself, and it inherits the
//! rest after the last of them, so an edit to a parent reaches its children.

use crate::declare::TYPE_KEY;
use crate::overlay::{self, join};
use crate::problem::Problem;
use crate::text::{choices, shorten};
use serde_json::{Map, Value};

const KINDS: &str = "enemies";
const EXTENDS: &str = "extends";
const WITHOUT: &str = "without";

/// The kinds that extend another, with their names.
fn heirs(values: &Value) -> impl Iterator<Item = (&String, &Value)> {
    values[KINDS].as_object().into_iter().flatten().filter(|(_, kind)| !kind[EXTENDS].is_null())
}

/// `values` with nothing but those kinds.
pub fn heirs_of(values: &Value) -> Value {
    let mut only = overlay::empty();
    only[KINDS] = heirs(values).map(|(name, kind)| (name.clone(), kind.clone())).collect();
    only
}

/// `values` with all that each kind inherits written out.
pub fn expanded(values: &Value) -> Result<Value, Problem> {
    let mut whole = values.clone();
    expand(&mut whole).map(|()| whole)
}

pub fn expand(values: &mut Value) -> Result<(), Problem> {
    let whole =
        heirs(values).map(|(name, _)| Ok((name.clone(), inherited(&values[KINDS], name, &mut Vec::new())?)));
    for (name, kind) in whole.collect::<Result<Vec<_>, Problem>>()? {
        values[KINDS][name] = kind;
    }
    Ok(())
}

fn inherited<'a>(kinds: &'a Value, name: &'a str, line: &mut Vec<&'a str>) -> Result<Value, Problem> {
    let own = &kinds[name];
    let Some(parent) = own[EXTENDS].as_str() else { return Ok(own.clone()) };
    let refuse =
        |key: &str, cause: String, fix: String| Problem::new(cause, fix).at(format!("{KINDS}.{name}.{key}"));
    line.push(name);
    if line.contains(&parent) {
        let cause = format!("`{name}` extends itself, by way of {}", line.join(", "));
        return Err(refuse(EXTENDS, shorten(&cause, 300), "end the line at a kind that extends none".into()));
    } else if !kinds[parent].is_object() {
        let names = kinds.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
        return Err(refuse(
            EXTENDS,
            format!("there is no enemy kind `{}`", shorten(parent, 50)),
            choices(parent, names),
        ));
    }
    let mut kind = inherited(kinds, parent, line)?;
    overlay::remove(&mut kind, WITHOUT);
    for path in own[WITHOUT].as_array().into_iter().flatten().filter_map(Value::as_str) {
        if let Err(problem) = overlay::require(&kind, path) {
            let part = kind["parts"].get(path).map(|_| format!("did you mean `parts.{path}`?"));
            return Err(refuse(
                WITHOUT,
                format!("`{parent}` has no `{}`", shorten(path, 60)),
                part.unwrap_or(problem.fix),
            ));
        }
        if overlay::get(&kind, path).is_some_and(|old| old.get(TYPE_KEY).is_some())
            && overlay::get(own, path).is_some_and(|new| new.get(TYPE_KEY).is_none())
        {
            return Err(refuse(
                WITHOUT,
                format!("`{name}` both drops and changes `{path}`"),
                "do only one".into(),
            ));
        }
        overlay::remove(&mut kind, path);
    }
    overlay::merge(&mut kind, own);
    Ok(kind)
}

/// The checked values, less all that kinds inherit.
pub fn without_inherited(whole: &Value, written: &Value) -> Value {
    let mut values = whole.clone();
    for (name, own) in heirs(written) {
        values[KINDS][name] = only_keys_of(&whole[KINDS][name], own);
    }
    values
}

fn only_keys_of(whole: &Value, own: &Value) -> Value {
    let Some(entries) = whole.as_object().filter(|_| own.is_object()) else { return whole.clone() };
    let kept = entries.iter().filter(|(key, _)| !own[key].is_null());
    Value::Object(kept.map(|(key, value)| (key.clone(), only_keys_of(value, &own[key]))).collect())
}

/// Whether `path` is a kind's `extends`, which is all that a new kind needs.
pub fn is_parent_path(path: &str) -> bool {
    matches!(Vec::from_iter(path.split('.'))[..], [KINDS, _, EXTENDS])
}

/// Refuses a `null` in `top` that is meant for something inherited, since it would do nothing.
pub fn require_no_idle_null(base: &Value, top: &Value, merged: &Value, whole: &Value) -> Result<(), Problem> {
    for (name, _) in heirs(merged) {
        let mut sections = vec![(String::new(), &top[KINDS][name])];
        while let Some((section, value)) = sections.pop() {
            for (key, value) in value.as_object().into_iter().flatten() {
                let path = join(&section, key);
                let is_in = |values: &Value| overlay::get(&values[KINDS][name], &path).is_some();
                if value.is_null() && is_in(whole) && !is_in(base) {
                    let problem = Problem::new(
                        "`null` cannot remove what a kind inherits",
                        format!("write `{WITHOUT}: [{path}]` in `{name}`"),
                    );
                    return Err(problem.at(format!("{KINDS}.{name}.{path}")));
                }
                sections.push((path, value));
            }
        }
    }
    Ok(())
}
