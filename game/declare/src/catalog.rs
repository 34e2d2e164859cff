//! The flat list of tunables in one resolved tuning.

use crate::overlay::{is_within, join};
use crate::text::{count, flow};
use crate::{Absent, Shape, Span};
use serde_json::{Value, json};

#[derive(Clone, Debug)]
pub struct Tunable {
    pub path: String,
    pub meaning: &'static str,
    pub shape: Shape,
    pub value: Value,
}

/// The tunables in `values` that are at or under `within`, in the order of the declarations. Each
/// path starts with `root`.
pub fn catalog(root: &str, shape: &Shape, values: &Value, within: &str) -> Vec<Tunable> {
    let mut found = Vec::new();
    collect(root.into(), "", shape, values, (within, &mut found));
    found
}

fn collect(
    path: String,
    meaning: &'static str,
    shape: &Shape,
    value: &Value,
    (within, found): (&str, &mut Vec<Tunable>),
) {
    if !(within.is_empty() || path.is_empty() || is_within(&path, within) || is_within(within, &path)) {
        return;
    }
    let record = match shape {
        Shape::Record(record) => Some(*record),
        Shape::Variants(variants) => variants().of(value),
        Shape::Named { entry, .. } => {
            for (name, value) in value.as_object().into_iter().flatten() {
                collect(join(&path, name), meaning, entry, value, (within, found));
            }
            return;
        }
        _ => return found.push(Tunable { path, meaning, shape: shape.clone(), value: value.clone() }),
    };
    for field in record.iter().flat_map(|record| &record.fields) {
        if let Some(value) = value.get(field.key) {
            collect(join(&path, field.key), field.meaning, &field.shape, value, (within, found));
        }
    }
}

/// Whether `path` names something that `values` lacks and could be given by itself: an optional key,
/// or a number in a table of names.
pub fn is_open_slot(shape: &Shape, values: &Value, path: &str) -> bool {
    let mut shape = shape.clone();
    let mut value = values;
    for key in path.split('.') {
        let record = match &shape {
            Shape::Named { entry, .. } if value.get(key).is_some() || !entry.holds_records() => {
                shape = *entry.clone();
                value = &value[key];
                continue;
            }
            Shape::Record(record) => Some(*record),
            Shape::Variants(variants) => variants().of(value),
            _ => None,
        };
        let Some(field) = record.and_then(|record| record.fields.iter().find(|field| field.key == key))
        else {
            return false;
        };
        shape = field.shape.clone();
        value = &value[key];
    }
    true
}

impl Shape {
    /// A conformed value, less all that it need not say.
    pub fn without_defaults(&self, value: &Value) -> Value {
        let Some(entries) = value.as_object() else { return value.clone() };
        let record = match self {
            Self::Record(record) => Some(*record),
            Self::Variants(variants) => variants().of(value),
            Self::Named { entry, .. } => {
                return entries.iter().map(|(name, it)| (name.clone(), entry.without_defaults(it))).collect();
            }
            _ => None,
        };
        let said = entries.iter().filter_map(|(key, value)| {
            let Some(field) = record?.fields.iter().find(|field| field.key == key) else { return Some((key.clone(), value.clone())) };
            let is_default = matches!(&field.absent, Absent::Default(it) if field.shape.conform(it).is_ok_and(|it| it == *value));
            (!is_default).then(|| (key.clone(), field.shape.without_defaults(value)))
        });
        said.collect()
    }

    /// That of a map of this shape.
    pub fn record_of(&self, value: &Value) -> Option<&'static crate::Record> {
        match self {
            Self::Record(record) => Some(record),
            Self::Variants(variants) => variants().of(value),
            _ => None,
        }
    }

    fn holds_records(&self) -> bool {
        match self {
            Self::Named { entry, .. } => entry.holds_records(),
            _ => matches!(self, Self::Record(_) | Self::Variants(_)),
        }
    }
}

impl Tunable {
    pub fn unit(&self) -> &'static str {
        match &self.shape {
            Shape::Number(span) | Shape::Vector(span) | Shape::Curve { y: span, .. } => span.unit,
            _ => "",
        }
    }

    /// The value and its unit in a few letters. A curve gives its first and last values.
    pub fn summary(&self) -> String {
        let value = match (&self.shape, &self.value) {
            (Shape::Curve { .. }, Value::Array(points)) => {
                format!("{}..{}", flow(&points[0][1]), flow(&points[points.len() - 1][1]))
            }
            (Shape::List { .. }, Value::Array(items)) => count(items.len(), "item"),
            (_, Value::String(text)) => text.clone(),
            (_, value) => flow(value),
        };
        let unit = self.unit().split(' ').next().unwrap_or_default();
        format!("{value} {unit}").trim_end().to_owned()
    }

    /// The value `steps` notches along its slider, or `None` if it has no slider. A curve moves as
    /// a whole, and flags and words take turns.
    pub fn nudged(&self, steps: i32) -> Option<Value> {
        match (&self.shape, &self.value) {
            (Shape::Number(span) | Shape::Curve { y: span, .. }, Value::Number(number)) => {
                Some(json!(span.nudge(number.as_f64()?, steps)))
            }
            (Shape::Curve { y: span, .. }, Value::Array(points)) => points
                .iter()
                .map(|point| Some(json!([point[0], span.nudge(point[1].as_f64()?, steps)])))
                .collect(),
            (Shape::Flag, Value::Bool(on)) => Some(json!(*on ^ (steps != 0))),
            (Shape::Choice(words), Value::String(word)) => {
                let index = words.iter().position(|other| other == word)? as i32;
                Some(json!(words[(index + steps).rem_euclid(words.len() as i32) as usize]))
            }
            _ => None,
        }
    }
}

impl Span {
    /// Moves by notches that grow with the value, so that 0.3 and 300 are both easy to adjust.
    pub fn nudge(&self, mut value: f64, steps: i32) -> f64 {
        let direction = f64::from(steps.signum());
        for _ in 0..steps.unsigned_abs() {
            // Sized from just past the value, so that a notch up and a notch down cancel.
            let notch = self.notch((value + direction * 1e-6).abs());
            let next = ((value / notch + direction * 1e-6).floor() + direction.max(0.0)) * notch;
            value = ((next * 1e6).round() / 1e6).clamp(self.min, self.max);
        }
        value
    }

    fn notch(&self, size: f64) -> f64 {
        let finest = match self.max - self.min {
            _ if self.whole => 1.0,
            width if width <= 5.0 => 0.05,
            width if width <= 60.0 => 0.1,
            _ => 0.5,
        };
        let notches = [(3.0, 0.5), (10.0, 1.0), (30.0, 5.0), (150.0, 10.0), (300.0, 50.0), (2000.0, 500.0)];
        let reached = notches.iter().rev().find(|(from, _)| size >= *from);
        reached.map_or(finest, |(_, notch)| finest.max(*notch))
    }

    /// Where a slider's handle sits, from 0 to 1. Wide ranges give their low end more room.
    pub fn share(&self, value: f64) -> f64 {
        let share = ((value - self.min) / (self.max - self.min)).clamp(0.0, 1.0);
        if self.min >= 0.0 && self.max > 5.0 { share.sqrt() } else { share }
    }
}
