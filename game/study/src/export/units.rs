//! Lengths, axes and the sense of yaw.

use crate::vary::tidy;
use rookery_content::declare::Shape;
use rookery_content::declare::catalog::Tunable;
use serde_json::{Value, json};

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub enum Units {
    Si,
    Unreal,
    Unity,
}

impl Units {
    pub fn word(self) -> &'static str {
        ["si", "unreal", "unity"][self as usize]
    }

    pub fn axes(self) -> &'static str {
        [
            "metres and degrees; X right, Y up, -Z forward; yaw turns left",
            "centimetres and degrees; X forward, Y right, Z up; yaw turns right",
            "metres and degrees; X right, Y up, Z forward; yaw turns right",
        ][self as usize]
    }

    fn is_in_centimetres(self, unit: &str) -> bool {
        self == Self::Unreal && unit.split(['/', ' ']).next() == Some("m")
    }

    /// A declaration names a vector's parts in Rookery's order, which is not Unreal's.
    pub fn meaning(self, tunable: &Tunable) -> String {
        let is_reordered = self == Self::Unreal && matches!(tunable.shape, Shape::Vector(_));
        format!(
            "{}{}",
            tunable.meaning,
            if is_reordered { " Exported in the order forward, right, up." } else { "" }
        )
    }

    pub fn name(self, unit: &str) -> String {
        format!("{}{unit}", if self.is_in_centimetres(unit) { "c" } else { "" })
    }

    pub fn number(self, number: f64, unit: &str) -> f64 {
        tidy(number * if self.is_in_centimetres(unit) { 100.0 } else { 1.0 }) + 0.0
    }

    /// `path` tells a place from a size, and a yaw from another angle.
    pub fn value(self, path: &str, shape: &Shape, value: &Value) -> Value {
        let (key, number) = (path.rsplit('.').next().unwrap_or_default(), |it: &Value, unit| {
            self.number(it.as_f64().unwrap_or_default(), unit)
        });
        let fields = |record: &rookery_content::declare::Record| {
            let present = record.fields.iter().filter(|field| !value[field.key].is_null());
            let typed = value.get("type").map(|word| ("type".to_owned(), word.clone()));
            typed
                .into_iter()
                .chain(present.map(|field| {
                    (field.key.to_owned(), self.value(field.key, &field.shape, &value[field.key]))
                }))
                .collect()
        };
        match (shape, value) {
            (Shape::Number(_), Value::Number(_)) if key == "yaw" && self != Self::Si => {
                json!(0.0 - number(value, ""))
            }
            (Shape::Number(span) | Shape::Curve { y: span, .. }, Value::Number(_)) => {
                json!(number(value, span.unit))
            }
            (Shape::Curve { x, y }, Value::Array(points)) => {
                points.iter().map(|it| json!([number(&it[0], x.unit), number(&it[1], y.unit)])).collect()
            }
            (Shape::Vector(span), Value::Array(_)) => {
                let [right, up, third] = [0, 1, 2].map(|axis| number(&value[axis], span.unit));
                // Only a place in the world has forward as -Z. Sizes and places on a body have no such sign.
                let forward = if key != "size" && span.unit == "m" { 0.0 - third } else { third };
                json!([[right, up, third], [forward, right, up], [right, up, forward]][self as usize])
            }
            (Shape::List { item, .. }, Value::Array(items)) => {
                items.iter().map(|it| self.value(key, item, it)).collect()
            }
            (Shape::Named { entry, .. }, Value::Object(entries)) => {
                entries.iter().map(|(name, it)| (name.clone(), self.value("", entry, it))).collect()
            }
            (Shape::Record(record), Value::Object(_)) => fields(record),
            (Shape::Variants(variants), _) => variants().of(value).map_or(value.clone(), fields),
            _ => value.clone(),
        }
    }
}
