//! `--vary`: what is changed, and to what.

use crate::plan::{Design, MOST_CELLS};
use anyhow::{Context, bail, ensure};
use rookery_content::declare::Shape;
use rookery_content::declare::catalog::Tunable;
use rookery_content::files::yaml::parse_value;
use rookery_content::source::DEFAULT_PRESET;
use rookery_content::text::flow;
use rookery_content::tuning::{Mix, SPAWNS_PATH};
use rookery_content::{Bundle, FileKind, Source, Stack};
use serde_json::{Value, json};
use std::path::Path;

/// A range with no step has this many values.
const STEPS: f64 = 5.0;

#[derive(Clone, Debug)]
pub struct Axis {
    pub path: String,
    pub values: Vec<Value>,
}

/// To six figures, so that 0.1 + 0.2 reads 0.3.
pub fn tidy(number: f64) -> f64 {
    format!("{number:.5e}").parse().unwrap_or(number)
}

/// `2` is a number, and `x2` a factor on whatever is there.
pub fn amount(text: &str) -> Option<(f64, bool)> {
    let factor = text.trim().strip_prefix(['x', '×']);
    Some((factor.unwrap_or(text).trim().parse().ok().filter(|it: &f64| it.is_finite())?, factor.is_some()))
}

pub fn written((number, is_factor): (f64, bool)) -> Value {
    if is_factor { json!(format!("x{}", tidy(number))) } else { json!(tidy(number)) }
}

/// As it was typed.
pub fn word(value: &Value) -> String {
    value.as_str().map_or_else(|| flow(value), str::to_owned)
}

/// Refuses axes that would give a case a label that is not what was played.
pub fn require_distinct(axes: &[Axis], stack: &Stack) -> anyhow::Result<()> {
    let mut varied = std::collections::BTreeSet::new();
    for axis in axes {
        let found = tunables(stack, &axis.path).unwrap_or_default();
        for path in found.iter().map(|it| &it.path).chain(found.is_empty().then_some(&axis.path)) {
            ensure!(varied.insert(path.clone()), "`{path}` is varied twice; give all its values at once");
        }
        for (factor, _) in axis.values.iter().filter_map(|value| amount(&word(value))).filter(|it| it.1) {
            let is_cut_short = |it: &Tunable| match (&it.shape, it.value.as_f64()) {
                (Shape::Number(span), Some(value)) => !(span.min..=span.max).contains(&(value * factor)),
                _ => false,
            };
            ensure!(
                found.is_empty() || !found.iter().all(is_cut_short),
                "x{factor} takes `{}` out of its range",
                axis.path
            );
        }
    }
    Ok(())
}

impl Axis {
    pub fn parse(text: &str) -> anyhow::Result<Self> {
        let (path, list) = text.split_once('=').context("write PATH=A,B,C or PATH=FROM..TO:STEP")?;
        let (span, step) = list.split_once(':').map_or((list, None), |(span, step)| (span, Some(step)));
        let values = match span.split_once("..").and_then(|(from, to)| amount(from).zip(amount(to))) {
            Some(((from, is_factor), (to, _))) => {
                let step = step
                    .map_or(Some(((to - from).abs() / (STEPS - 1.0), false)), amount)
                    .map_or(0.0, |it| it.0);
                ensure!(step > 0.0, "a range needs two different ends, and a step above 0");
                let count = ((to - from).abs() / step + 1e-6).floor() + 1.0;
                ensure!(
                    count <= MOST_CELLS as f64,
                    "that range has {count} values, and the limit is {MOST_CELLS}"
                );
                (0..count as u32)
                    .map(|index| written((from + step.copysign(to - from) * f64::from(index), is_factor)))
                    .collect()
            }
            None => parse_value(&format!("[{list}]"))?.as_array().cloned().unwrap_or_default(),
        };
        ensure!(!values.is_empty(), "give at least one value after the `=`");
        Ok(Self { path: path.trim().into(), values })
    }

    /// A preset or a mix is laid first, so that it does not undo what else is varied.
    pub fn turn(path: &str) -> usize {
        ["preset", "spawn"].iter().position(|first| *first == path).unwrap_or(2)
    }
}

/// Those that `pattern` names. In it, `*` stands for any one name.
pub fn tunables(stack: &Stack, pattern: &str) -> anyhow::Result<Vec<Tunable>> {
    let root = pattern.split('*').next().unwrap_or_default().trim_end_matches('.');
    let fits = |path: &str| {
        path.split('.').count() == pattern.split('.').count()
            && path.split('.').zip(pattern.split('.')).all(|(name, wanted)| wanted == "*" || wanted == name)
    };
    let found = Vec::from_iter(stack.tunables_at(root).into_iter().filter(|it| fits(&it.path)));
    if found.is_empty() && !pattern.contains('*') {
        stack.get(pattern)?;
    }
    ensure!(!found.is_empty(), "`{pattern}` names no single value; the console's Tune view lists them");
    Ok(found)
}

/// A product stays within the tunable's range, and whole if it must be.
fn scaled(tunable: &Tunable, factor: f64) -> anyhow::Result<Value> {
    let (Shape::Number(span) | Shape::Curve { y: span, .. }) = &tunable.shape else {
        bail!("`{}` is not a number or a curve, so it cannot be multiplied", tunable.path)
    };
    let times = |value: &Value| {
        let product = (value.as_f64().unwrap_or_default() * factor).clamp(span.min, span.max);
        json!(if span.whole { product.round() } else { tidy(product) })
    };
    let points = tunable
        .value
        .as_array()
        .map(|points| points.iter().map(|it| json!([it[0], times(&it[1])])).collect());
    Ok(points.unwrap_or_else(|| times(&tunable.value)))
}

impl Design {
    pub fn with(&self, path: &str, value: &Value) -> anyhow::Result<Self> {
        let word = word(value);
        let stack = &self.stack;
        let factor = amount(&word).filter(|(_, is_factor)| *is_factor);
        let stack = match path {
            "bot" => return Ok(Self { bot: Some(word), ..self.clone() }),
            "preset" => {
                let preset = (word != DEFAULT_PRESET)
                    .then(|| Source::find(FileKind::Preset, &word, Path::new("")))
                    .transpose()?;
                let presets = stack.bundle().presets.iter().cloned().chain(preset).collect();
                rookery_modes::load(Bundle { presets, ..stack.bundle().clone() })?
            }
            "spawn" => {
                let mix = (word != "none").then(|| Mix::parse(&word.replace('+', ","), None)).transpose()?;
                stack
                    .with_edit("encounter", Value::Null)?
                    .with_edit(SPAWNS_PATH, mix.map_or(json!([]), |mix| mix.spawns_value()))?
            }
            _ if factor.is_none() && !path.contains('*') => stack.with_edit(path, value.clone())?,
            _ => tunables(stack, path)?.iter().try_fold(stack.clone(), |stack, tunable| {
                let value = factor.map_or(Ok(value.clone()), |(factor, _)| scaled(tunable, factor))?;
                anyhow::Ok(stack.with_edit(&tunable.path, value)?)
            })?,
        };
        Ok(Self { stack, ..self.clone() })
    }
}
