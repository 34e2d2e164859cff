//! What a declared value may be.

use serde_json::Value;

/// The key that says which variant a map is.
pub const TYPE_KEY: &str = "type";
pub const MAX_PROBLEMS: usize = 20;
pub const MAX_CURVE_POINTS: usize = 32;

#[derive(Clone)]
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
    Variants(&'static (dyn Fn() -> &'static Variants + Sync)),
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

impl std::fmt::Debug for Shape {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Shape({})", self.describe())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Span {
    pub min: f64,
    pub max: f64,
    pub unit: &'static str,
    pub whole: bool,
}

#[derive(Clone, Debug)]
pub struct Record {
    pub name: &'static str,
    pub meaning: &'static str,
    pub fields: Vec<Field>,
}

impl Record {
    /// Its own keys, and then those that it shares with others of its sort.
    pub fn with_keys_of(&self, shared: &Self) -> Self {
        Self { fields: [&self.fields[..], &shared.fields].concat(), ..*self }
    }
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

#[derive(Clone, Debug)]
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

impl Span {
    /// `0 to 500 m`.
    pub fn describe(&self) -> String {
        format!("{} to {} {}", self.min, self.max, self.unit).trim_end().to_owned()
    }
}
