//! Trees with parameters. Layers keep each `$NAME` as it is written. It is filled in for checking, and
//! a `subtree` that gives values of its own gets its own copy of the tree.

use crate::declare::{Shape, TYPE_KEY};
use crate::overlay::{self, join};
use crate::problem::{Problem, Problems};
use crate::text::{choices, flow, shorten};
use crate::tuning::MAX_TREE_NODES;
use serde_json::{Map, Value, json};

const TREES: &str = "trees";
const PARAMS: &str = "params";

type Params = Map<String, Value>;

fn templates(values: &Value) -> impl Iterator<Item = (&String, &Value, &Params)> {
    let trees = values[TREES].as_object().into_iter().flatten();
    trees.filter_map(|(name, tree)| Some((name, tree, tree[PARAMS].as_object()?)))
}

/// `values` with nothing but the trees that have parameters.
pub fn templates_of(values: &Value) -> Value {
    let mut only = overlay::empty();
    only[TREES] = templates(values).map(|(name, tree, _)| (name.clone(), tree.clone())).collect();
    only
}

fn filled_text(text: &str, params: &Params) -> Result<String, Problem> {
    let mut pieces = text.split('$');
    let mut filled = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let end = piece.find(|letter: char| !letter.is_alphanumeric() && !"_-".contains(letter));
        let (name, rest) = piece.split_at(end.unwrap_or(piece.len()));
        match params.get(name) {
            Some(value) => filled += &value.as_str().map_or_else(|| flow(value), str::to_owned),
            None if name.starts_with(char::is_alphabetic) => {
                let cause = format!("this tree has no parameter `{}`", shorten(name, 50));
                return Err(Problem::new(cause, choices(name, params.keys().map(String::as_str))));
            }
            None => filled += &format!("${name}"),
        }
        filled += rest;
    }
    Ok(filled)
}

fn fill(path: &str, value: &mut Value, params: &Params) -> Result<(), Problem> {
    match value {
        Value::String(text) => *text = filled_text(text, params).map_err(|problem| problem.at(path))?,
        Value::Array(items) => items.iter_mut().try_for_each(|item| fill(path, item, params))?,
        Value::Object(entries) => {
            entries.iter_mut().try_for_each(|(key, it)| fill(&join(path, key), it, params))?
        }
        _ => {}
    }
    Ok(())
}

/// Gives each tree's parameters their defaults.
pub fn fill_in(values: &mut Value) -> Result<(), Problem> {
    let all = Vec::from_iter(templates(values).map(|(name, _, params)| (name.clone(), params.clone())));
    all.iter().try_for_each(|(name, params)| fill(&join(TREES, name), &mut values[TREES][name], params))
}

fn restore_within(checked: &mut Value, written: &Value) {
    match written {
        Value::Object(entries) => {
            for (key, written) in entries {
                checked.get_mut(key).into_iter().for_each(|checked| restore_within(checked, written));
            }
        }
        _ if written.to_string().contains('$') => *checked = written.clone(),
        _ => {}
    }
}

/// Puts each `$NAME` back into values that have been checked.
pub fn restore(checked: &mut Value, written: &Value) {
    for (name, tree, _) in templates(written) {
        restore_within(&mut checked[TREES][name], tree);
    }
}

struct Copier<'a> {
    /// With each `$NAME` in place.
    trees: &'a Value,
    shape: &'a Shape,
    /// The trees that the node at hand is in.
    within: Vec<String>,
    nodes: usize,
}

/// Shows `read` the `whole`, with a copy of its tree under each `subtree` that has `with`. `shape` is a node's.
pub fn with_copies<T>(
    whole: &mut Value,
    values: &Value,
    shape: &Shape,
    read: impl FnOnce(&Value) -> T,
) -> Result<T, Problems> {
    let mut roots = Vec::new();
    for (name, root) in whole[TREES].as_object().into_iter().flatten().filter(|(_, root)| gives_values(root))
    {
        let mut root = root.clone();
        let mut copier = Copier { trees: &values[TREES], shape, within: vec![name.clone()], nodes: 0 };
        copier.visit(&join(TREES, name), &mut root)?;
        roots.push((name.clone(), root));
    }
    let mut exchange = |whole: &mut Value| {
        roots.iter_mut().for_each(|(name, root)| std::mem::swap(&mut whole[TREES][&*name], root));
    };
    exchange(whole);
    let result = read(whole);
    exchange(whole);
    Ok(result)
}

fn gives_values(node: &Value) -> bool {
    node["with"].is_object()
        || node["children"].as_object().into_iter().flat_map(Map::values).any(gives_values)
}

impl Copier<'_> {
    fn visit(&mut self, path: &str, node: &mut Value) -> Result<(), Problems> {
        self.nodes += 1;
        for (name, child) in node.get_mut("children").and_then(Value::as_object_mut).into_iter().flatten() {
            self.visit(&format!("{path}.children.{name}"), child)?;
        }
        let (Some(name), Some(given)) = (node["tree"].as_str(), node["with"].as_object()) else {
            return Ok(());
        };
        let name = name.to_owned();
        let mut copy = self.trees[&name].clone();
        // These stay plain subtrees, which the checks then refuse.
        if node[TYPE_KEY] != "subtree"
            || copy.is_null()
            || self.within.contains(&name)
            || self.nodes > MAX_TREE_NODES
        {
            return Ok(());
        }
        let mut params = copy[PARAMS].as_object().cloned().unwrap_or_default();
        for (key, value) in given {
            if !params.contains_key(key) {
                let fix = choices(key, params.keys().map(String::as_str));
                return Err(Problem::new(format!("tree `{name}` has no parameter `{key}`"), fix)
                    .at(format!("{path}.with.{key}"))
                    .into());
            }
            params[key] = value.clone();
        }
        overlay::remove(&mut copy, PARAMS);
        fill(&join(TREES, &name), &mut copy, &params)?;
        let blame = |it: Problem| {
            Problem::new(format!("at `{}` of tree `{name}`, {}", it.path, it.cause), it.fix)
                .at(format!("{path}.with"))
        };
        let mut copy = self.shape.conform(&copy).map_err(|found| found.map(blame))?;
        self.within.push(name.clone());
        self.visit(&join(TREES, &name), &mut copy)?;
        self.within.pop();
        node["children"] = json!({name: copy});
        Ok(())
    }
}
