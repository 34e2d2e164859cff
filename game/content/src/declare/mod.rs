//! Each value is declared once, with its unit, range, default and meaning. Validation, the JSON
//! Schema, the tuning pane, completion and the reference page all read that declaration.

pub mod catalog;
mod conform;
pub mod reference;
pub mod schema;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::ops::RangeInclusive;

/// The key that says which variant a map is.
pub const TYPE_KEY: &str = "type";
pub(crate) const MAX_PROBLEMS: usize = 20;
pub const MAX_CURVE_POINTS: usize = 32;

#[derive(Clone, Debug)]
pub enum Shape {
    Number(Span),
    Flag,
    Text,
    Colour,
    Choice(&'static [&'static str]),
    /// `[x, y, z]`, each within the span.
    Vector(Span),
    Curve {
        x: Span,
        y: Span,
    },
    Record(&'static Record),
    /// A record chosen by its `type` key. Lazy, because a tree's nodes hold nodes.
    Variants(fn() -> &'static Variants),
    /// Entries keyed by names that the user picks.
    Named {
        entry: Box<Shape>,
        most: usize,
    },
    List {
        item: Box<Shape>,
        most: usize,
    },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
    pub whole: bool,
}

#[derive(Debug)]
pub struct Record {
    pub name: &'static str,
    pub meaning: &'static str,
    pub fields: Vec<Field>,
}

#[derive(Debug)]
pub struct Variants {
    pub name: &'static str,
    pub options: Vec<(&'static str, &'static Record)>,
}

impl Variants {
    pub fn of(&self, value: &Value) -> Option<&'static Record> {
        self.options.iter().find(|(word, _)| value[TYPE_KEY] == *word).map(|(_, record)| *record)
    }
}

#[derive(Debug)]
pub struct Field {
    pub key: &'static str,
    pub meaning: &'static str,
    pub shape: Shape,
    pub absent: Absent,
}

/// What it means when a file leaves a field out.
#[derive(Clone, Debug)]
pub enum Absent {
    Default(Value),
    Allowed,
    Refused,
}

pub trait Declared {
    fn shape() -> Shape;
}

pub trait DeclaredRecord {
    fn record() -> &'static Record;
}

/// The right-hand side of a field's declaration.
pub struct Rule(pub Shape, pub Absent);

impl Rule {
    pub fn required(self) -> Self {
        Self(self.0, Absent::Refused)
    }

    pub fn optional(self) -> Self {
        Self(self.0, Absent::Allowed)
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

/// Declares structs together with their [`Record`]s.
macro_rules! records {
    ($(
        #[doc = $meaning:literal]
        pub struct $name:ident {
            $(#[doc = $field_meaning:literal] $key:ident: $type:ty = $rule:expr,)*
        }
    )*) => {$(
        #[doc = $meaning]
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        pub struct $name {
            $(#[doc = $field_meaning] pub $key: $type,)*
        }

        impl DeclaredRecord for $name {
            fn record() -> &'static Record {
                static RECORD: std::sync::LazyLock<Record> = std::sync::LazyLock::new(|| Record {
                    name: stringify!($name),
                    meaning: $meaning.trim(),
                    fields: vec![$({
                        let Rule(shape, absent) = $rule;
                        Field { key: stringify!($key), meaning: $field_meaning.trim(), shape, absent }
                    }),*],
                });
                &RECORD
            }
        }

        impl Declared for $name {
            fn shape() -> Shape {
                Shape::Record(Self::record())
            }
        }
    )*};
}

/// Declares enums that are written as one plain word.
macro_rules! words {
    ($($(#[$meta:meta])* pub enum $name:ident { $($variant:ident = $word:literal,)* })*) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
        pub enum $name {
            $(#[serde(rename = $word)] $variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            pub fn word(self) -> &'static str {
                match self { $(Self::$variant => $word,)* }
            }
        }

        impl Declared for $name {
            fn shape() -> Shape {
                Shape::Choice(&[$($word),*])
            }
        }
    )*};
}

/// Declares an enum of records that is written as a map with a `type` key.
macro_rules! variants {
    ($(#[$meta:meta])* pub enum $name:ident { $($variant:ident($record:ty) = $word:literal,)* }) => {
        $(#[$meta])*
        #[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
        #[serde(tag = "type")]
        pub enum $name {
            $(#[serde(rename = $word)] $variant($record),)*
        }

        impl $name {
            pub fn word(&self) -> &'static str {
                match self { $(Self::$variant(_) => $word,)* }
            }
        }

        impl Declared for $name {
            fn shape() -> Shape {
                static VARIANTS: std::sync::LazyLock<Variants> = std::sync::LazyLock::new(|| Variants {
                    name: stringify!($name),
                    options: vec![$(($word, <$record>::record())),*],
                });
                Shape::Variants(|| &VARIANTS)
            }
        }
    };
}

pub(crate) use {records, variants, words};

/// An sRGB colour, written `"#rrggbb"`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(try_from = "String")]
pub struct Colour(pub [u8; 3]);

/// The network sends its bytes.
impl Serialize for Colour {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match serializer.is_human_readable() {
            true => serializer.serialize_str(&String::from(*self)),
            false => self.0.serialize(serializer),
        }
    }
}

impl TryFrom<String> for Colour {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let is_hex = |digits: &&str| digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        let digits = text.strip_prefix('#').filter(|digits| digits.len() == 6).filter(is_hex);
        let packed = digits.and_then(|digits| u32::from_str_radix(digits, 16).ok());
        let [_, red, green, blue] = packed.ok_or("not a colour")?.to_be_bytes();
        Ok(Self([red, green, blue]))
    }
}

impl Colour {
    /// From 0 to 1, still as sRGB.
    pub fn shares(self) -> glam::Vec3 {
        self.0.map(|channel| f32::from(channel) / 255.0).into()
    }

    pub fn linear(self) -> [f32; 3] {
        self.shares().powf(2.2).into()
    }
}

impl From<Colour> for String {
    fn from(Colour([red, green, blue]): Colour) -> Self {
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl Span {
    /// `0 to 500 m`.
    pub fn describe(&self) -> String {
        format!("{} to {} {}", self.min, self.max, self.unit).trim_end().to_owned()
    }
}
