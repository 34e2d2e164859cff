//! Changes to one agent's tunables, written as `flight.max_speed *= 1.5`.

use super::{Kind, Tuning, names, unknown};
use crate::declare::catalog::{Tunable, catalog};
use crate::declare::{Declared, Shape, Span};
use crate::files::yaml::parse_value;
use crate::overlay;
use crate::problem::Problem;
use crate::text::shorten;
use serde_json::{Value, json};

/// A kind's tree is compiled against these, so they stay as they are while it runs.
const FIXED: [&str; 10] =
    ["extends", "without", "frame", "tree", "squad", "marks", "blackboard", "targets_by", "tags", "exploits"];

#[derive(Clone, Debug, PartialEq)]
pub struct Tweak {
    pub text: String,
    /// Within a kind.
    path: String,
    change: Change,
}

#[derive(Clone, Debug, PartialEq)]
enum Change {
    Becomes(Value),
    Scales { factor: f64, plus: f64 },
}

impl Tweak {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let misuse = || {
            let fix = "write `PATH = VALUE`, or a number after `*=`, `+=` or `-=`, such as `aim.spread *= 2`";
            Problem::new(format!("`{}` is no change", shorten(text, 60)), fix)
        };
        let (left, right) = text.split_once('=').ok_or_else(misuse)?;
        let number = || right.trim().parse().ok().filter(|it: &f64| it.is_finite()).ok_or_else(misuse);
        let change = match left.chars().last() {
            Some('*') => Change::Scales { factor: number()?, plus: 0.0 },
            Some('+') => Change::Scales { factor: 1.0, plus: number()? },
            Some('-') => Change::Scales { factor: 1.0, plus: -number()? },
            _ => Change::Becomes(parse_value(right.trim())?),
        };
        let path = left.trim_end_matches(['*', '+', '-']).trim().to_owned();
        Ok(Self { text: text.trim().to_owned(), path, change })
    }

    fn tunable_in(&self, kind: &Value) -> Option<Tunable> {
        catalog("", &Kind::shape(), kind, &self.path).into_iter().find(|it| it.path == self.path)
    }

    /// A number stays within its range.
    fn value_for(&self, Tunable { shape, value, .. }: &Tunable) -> Result<Value, Problem> {
        let (factor, plus) = match &self.change {
            Change::Becomes(value) => return shape.conform(value).map_err(|mut found| found.0.remove(0)),
            Change::Scales { factor, plus } => (factor, plus),
        };
        let scaled = |span: &Span, old: &Value| {
            let new = (old.as_f64()? * factor + plus).clamp(span.min, span.max);
            Some(if span.whole { json!(new.round() as i64) } else { json!(new) })
        };
        let new = match (shape, value) {
            (Shape::Curve { y, .. }, Value::Array(points)) => {
                points.iter().map(|point| Some(json!([point[0], scaled(y, &point[1])?]))).collect()
            }
            (Shape::Number(span) | Shape::Curve { y: span, .. }, _) => scaled(span, value),
            _ => None,
        };
        new.ok_or_else(|| {
            Problem::new(format!("`{}` holds no number", self.path), "give it a value with `=`")
        })
    }

    /// Refuses one that would do nothing to this kind, or would leave it naming what is not there.
    pub fn check(&self, tuning: &Tuning, kind: &Kind) -> Result<(), Problem> {
        let last = self.path.rsplit('.').next().unwrap_or_default();
        if FIXED.iter().any(|key| overlay::is_within(&self.path, key)) || ["socket", "part"].contains(&last) {
            let cause = format!("`{}` says what a kind is, and cannot change in a fight", self.path);
            return Err(Problem::new(
                cause,
                "`set` a value on its blackboard, and let its tree branch on that",
            ));
        }
        let values = json!(kind);
        overlay::require(&values, &self.path)?;
        let section = || Problem::new(format!("`{}` is a section", self.path), "name one value in it");
        match (last, self.value_for(&self.tunable_in(&values).ok_or_else(section)?)?) {
            ("pattern", Value::String(name)) => unknown("pattern", &name, names(&tuning.patterns)),
            ("faction", Value::String(name)) => tuning.require_faction(&name),
            _ => Ok(()),
        }
    }
}

impl Kind {
    /// Those that name what it lacks are passed over.
    pub fn tweaked<'a>(&self, tweaks: impl IntoIterator<Item = &'a Tweak>) -> Self {
        let mut values = json!(self);
        for tweak in tweaks {
            if let Some(Ok(value)) = tweak.tunable_in(&values).map(|tunable| tweak.value_for(&tunable)) {
                overlay::put(&mut values, &tweak.path, value);
            }
        }
        serde_json::from_value(values).unwrap_or_else(|_| self.clone())
    }
}
