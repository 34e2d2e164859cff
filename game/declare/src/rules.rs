//! The right-hand sides of declarations.

use crate::{Absent, Declared, Shape, Span};
use serde::Serialize;
use serde_json::json;
use std::ops::RangeInclusive;

/// The right-hand side of a field's declaration.
pub struct Rule(pub Shape, pub Absent);

impl Rule {
    pub fn required(self) -> Self {
        Self(self.0, Absent::Refused)
    }

    pub fn optional(self) -> Self {
        Self(self.0, Absent::Allowed)
    }

    pub fn for_key(self, key: &'static str, meaning: &'static str) -> crate::Field {
        crate::Field { key, meaning, shape: self.0, absent: self.1 }
    }
}

pub fn span(range: RangeInclusive<f64>, unit: &'static str) -> Span {
    Span { min: *range.start(), max: *range.end(), unit, whole: false }
}

pub fn number(default: f64, range: RangeInclusive<f64>, unit: &'static str) -> Rule {
    Rule(Shape::Number(span(range, unit)), Absent::Default(json!(default)))
}

pub fn whole(default: u32, range: RangeInclusive<u32>) -> Rule {
    let span = span(f64::from(*range.start())..=f64::from(*range.end()), "");
    Rule(Shape::Number(Span { whole: true, ..span }), Absent::Default(json!(default)))
}

pub fn flag(default: bool) -> Rule {
    Rule(Shape::Flag, Absent::Default(json!(default)))
}

pub fn text(default: &str) -> Rule {
    Rule(Shape::Text, Absent::Default(json!(default)))
}

pub fn colour(default: &str) -> Rule {
    Rule(Shape::Colour, Absent::Default(json!(default)))
}

pub fn vector(default: [f64; 3], range: RangeInclusive<f64>, unit: &'static str) -> Rule {
    Rule(Shape::Vector(span(range, unit)), Absent::Default(json!(default)))
}

/// A place in the level, which must be given.
pub fn position() -> Rule {
    vector([0.0; 3], -5000.0..=5000.0, "m").required()
}

pub fn curve(default: &[[f64; 2]], x: Span, y: Span) -> Rule {
    Rule(Shape::Curve { x, y }, Absent::Default(json!(default)))
}

pub fn choice<T: Declared + Serialize>(default: T) -> Rule {
    Rule(T::shape(), Absent::Default(json!(default)))
}

pub fn section<T: Declared>() -> Rule {
    Rule(T::shape(), Absent::Default(json!({})))
}

pub fn named<T: Declared>(most: usize) -> Rule {
    named_of(section::<T>(), most)
}

pub fn named_of(Rule(entry, _): Rule, most: usize) -> Rule {
    Rule(Shape::Named { entry: Box::new(entry), most }, Absent::Default(json!({})))
}

pub fn list<T: Declared>(most: usize) -> Rule {
    list_of(section::<T>(), most)
}

pub fn list_of(Rule(item, _): Rule, most: usize) -> Rule {
    Rule(Shape::List { item: Box::new(item), most }, Absent::Default(json!([])))
}
