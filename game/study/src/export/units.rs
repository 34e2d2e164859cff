//! Lengths, axes and the sense of yaw. Places land on a glTF as each engine's importer places that.

use rookery_content::declare::catalog::Tunable;
use rookery_content::declare::{Record, Shape, Span};
use serde_json::{Value, json};

#[derive(clap::ValueEnum, Clone, Copy, Debug, PartialEq)]
pub enum Units {
    Si,
    Unreal,
    Unity,
}

/// What a vector's three numbers are.
#[derive(Clone, Copy, PartialEq)]
enum Frame {
    Place,
    /// The size of a box along the level's axes.
    Extent,
    /// Right, up and forward, of a body or of a box that turns.
    Own,
}

impl Frame {
    /// `owner` is the record that the vector is a field of.
    fn of(span: &Span, owner: &Value) -> Self {
        if span.unit == "m" && span.min < 0.0 {
            Self::Place
        } else if span.unit == "m" && owner["yaw"].is_null() && owner["trigger"].is_null() {
            Self::Extent
        } else {
            Self::Own
        }
    }
}

impl Units {
    pub fn word(self) -> &'static str {
        ["si", "unreal", "unity"][self as usize]
    }

    pub fn axes(self) -> &'static str {
        match self {
            Self::Si => "metres and degrees; glTF's axes, with Y up; yaw 0 faces -Z and turns left",
            Self::Unreal => {
                "centimetres and degrees; glTF's x, y, z are X, Z, Y; yaw 0 faces +X and turns right"
            }
            Self::Unity => "metres and degrees; glTF's x is negated; yaw 0 faces +Z and turns right",
        }
    }

    fn is_in_centimetres(self, unit: &str) -> bool {
        self == Self::Unreal && unit.split(['/', ' ']).next() == Some("m")
    }

    /// A declaration names a vector's parts in Rookery's order, which is not Unreal's.
    pub fn meaning(self, tunable: &Tunable, owner: &Value) -> String {
        let order = match &tunable.shape {
            Shape::Vector(span) if self == Self::Unreal => match Frame::of(span, owner) {
                Frame::Own => " Exported in the order forward, right, up.",
                Frame::Place | Frame::Extent => " Exported along Unreal's X, Y and Z.",
            },
            Shape::Number(_) if self != Self::Si && tunable.path.ends_with(".yaw") => {
                " Exported as the engine's yaw."
            }
            _ => "",
        };
        format!("{}{order}", tunable.meaning)
    }

    pub fn name(self, unit: &str) -> String {
        format!("{}{unit}", if self.is_in_centimetres(unit) { "c" } else { "" })
    }

    /// To twelve figures, which drops the error of the product and nothing that was written.
    pub fn number(self, number: f64, unit: &str) -> f64 {
        let product = number * if self.is_in_centimetres(unit) { 100.0 } else { 1.0 };
        format!("{product:.11e}").parse().unwrap_or(product) + 0.0
    }

    /// The field `key` of the record `owner`.
    pub fn value(self, key: &str, shape: &Shape, value: &Value, owner: &Value) -> Value {
        let number = |it: &Value, span: &Span| self.number(it.as_f64().unwrap_or_default(), span.unit);
        match (shape, value) {
            (Shape::Number(span), Value::Number(_)) if key == "yaw" => {
                json!(self.yaw(number(value, span), owner))
            }
            (Shape::Number(span) | Shape::Curve { y: span, .. }, Value::Number(_)) => {
                json!(number(value, span))
            }
            (Shape::Curve { x, y }, Value::Array(points)) => {
                points.iter().map(|point| json!([number(&point[0], x), number(&point[1], y)])).collect()
            }
            (Shape::Vector(span), Value::Array(_)) => {
                json!(self.vector([0, 1, 2].map(|axis| number(&value[axis], span)), Frame::of(span, owner)))
            }
            (Shape::List { item, .. }, Value::Array(items)) => {
                items.iter().map(|it| self.value(key, item, it, owner)).collect()
            }
            (Shape::Named { entry, .. }, Value::Object(entries)) => entries
                .iter()
                .map(|(name, it)| (name.clone(), self.value("", entry, it, &Value::Null)))
                .collect(),
            (Shape::Record(record), Value::Object(_)) => self.record(record, value),
            (Shape::Variants(variants), _) => {
                variants().of(value).map_or(value.clone(), |it| self.record(it, value))
            }
            _ => value.clone(),
        }
    }

    fn record(self, record: &Record, value: &Value) -> Value {
        let mut converted = value.clone();
        for field in record.fields.iter().filter(|field| !value[field.key].is_null()) {
            converted[field.key] = self.value(field.key, &field.shape, &value[field.key], value);
        }
        converted
    }

    fn vector(self, [x, y, z]: [f64; 3], frame: Frame) -> [f64; 3] {
        match (self, frame) {
            (Self::Unreal, Frame::Place | Frame::Extent) => [x, z, y],
            (Self::Unreal, Frame::Own) => [z, x, y],
            (Self::Unity, Frame::Place) => [0.0 - x, y, z],
            _ => [x, y, z],
        }
    }

    /// Of a thing with a place it is a heading, and otherwise a turn from another's.
    fn yaw(self, yaw: f64, owner: &Value) -> f64 {
        let of_yaw_zero = match self {
            Self::Si => return yaw,
            _ if owner["at"].is_null() => 0.0,
            Self::Unreal => -90.0,
            Self::Unity => 180.0,
        };
        let turned = of_yaw_zero - yaw;
        self.number(turned - 360.0 * ((turned - 180.0) / 360.0).ceil(), "")
    }
}
