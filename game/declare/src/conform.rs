//! Checks a value against its declaration, and fills in what it leaves out.

use crate::Declared;
use crate::overlay::join;
use crate::problem::{Problem, Problems};
use crate::text::{choices, flow, is_name, nearest, shorten};
use crate::{Absent, Colour, MAX_CURVE_POINTS, MAX_PROBLEMS, Record, Shape, Span, TYPE_KEY, Variants};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};

const MAX_TEXT_LETTERS: usize = 400;

/// A declared value, from as little of it as has no default.
pub fn read<T: Declared + DeserializeOwned>(value: &Value) -> Result<T, Problems> {
    T::shape().read(value)
}

pub fn read_conformed<T: DeserializeOwned>(value: &Value) -> Result<T, Problem> {
    T::deserialize(value)
        .map_err(|error| Problem::new(error.to_string(), "report this as a fault in Rookery"))
}

impl Shape {
    pub fn read<T: DeserializeOwned>(&self, value: &Value) -> Result<T, Problems> {
        Ok(read_conformed(&self.conform(value)?)?)
    }

    /// The value in its one complete form, or all that is wrong with it.
    pub fn conform(&self, value: &Value) -> Result<Value, Problems> {
        let mut checker = Checker::default();
        let conformed = checker.value("", self, value);
        Problems::check(checker.problems).map(|()| conformed)
    }

    /// The first key that a map of this shape needs and `value` lacks.
    fn missing_key(&self, value: &Value) -> Option<&'static str> {
        let lacks = |key: &&str| value.is_object() && value.get(key).is_none();
        match self {
            Self::Variants(_) => Some(TYPE_KEY).filter(lacks),
            Self::Record(record) => {
                let needed = record.fields.iter().filter(|f| matches!(f.absent, Absent::Refused));
                needed.map(|field| field.key).find(lacks)
            }
            _ => None,
        }
    }
}

#[derive(Default)]
struct Checker {
    problems: Vec<Problem>,
}

impl Checker {
    fn refuse(&mut self, path: &str, cause: String, fix: String) -> Value {
        let problem = Problem::new(cause, fix).at(path);
        if self.problems.len() < MAX_PROBLEMS && !self.problems.contains(&problem) {
            self.problems.push(problem);
        }
        Value::Null
    }

    fn expected(&mut self, path: &str, value: &Value, wanted: &str) -> Value {
        let cause = if value.as_object().is_some_and(Map::is_empty) {
            "the value is missing".to_owned()
        } else {
            format!("`{}` does not fit here", shorten(&flow(value), 40))
        };
        self.refuse(path, cause, format!("write {wanted}"))
    }

    fn value(&mut self, path: &str, shape: &Shape, value: &Value) -> Value {
        if self.problems.len() >= MAX_PROBLEMS {
            return Value::Null;
        }
        match (shape, value) {
            (Shape::Number(span), _) => self.number(path, span, value),
            (Shape::Flag, Value::Bool(_)) => value.clone(),
            (Shape::Flag, _) => match value.as_str().map(str::to_lowercase).as_deref() {
                Some("true" | "yes" | "on") => json!(true),
                Some("false" | "no" | "off") => json!(false),
                _ => self.expected(path, value, "true or false"),
            },
            (Shape::Text, Value::String(text)) if text.chars().count() <= MAX_TEXT_LETTERS => value.clone(),
            (Shape::Text, Value::Number(_) | Value::Bool(_)) => json!(flow(value)),
            (Shape::Text, _) => {
                self.expected(path, value, &format!("text of up to {MAX_TEXT_LETTERS} letters"))
            }
            (Shape::Colour, _) => match serde_json::from_value::<Colour>(value.clone()) {
                Ok(colour) => json!(colour),
                Err(_) => self.expected(path, value, "a colour in quotes, such as \"#ff8800\""),
            },
            (Shape::Choice(words), _) => self.word(path, words, value),
            (Shape::Vector(span), Value::Array(parts)) if parts.len() == 3 => {
                parts.iter().map(|part| self.number(path, span, part)).collect()
            }
            (Shape::Vector(_), _) => self.expected(path, value, "three numbers, as [x, y, z]"),
            (Shape::Curve { x, y }, Value::Array(points)) => self.curve(path, x, y, points),
            (Shape::Curve { y, .. }, _) => self.number(path, y, value),
            (Shape::Record(record), Value::Object(entries)) => self.record(path, record, entries, Map::new()),
            (Shape::Variants(variants), Value::Object(_)) => self.variant(path, variants(), value),
            (Shape::Named { entry, most }, Value::Object(entries)) => self.named(path, entry, *most, entries),
            (Shape::Record(record), _) => {
                let keys = Vec::from_iter(record.fields.iter().map(|field| field.key)).join(", ");
                self.expected(path, value, &format!("`key: value` pairs, with keys among: {keys}"))
            }
            (Shape::Variants(_), _) => self.expected(path, value, "`key: value` pairs, one of them a `type`"),
            (Shape::Named { .. }, _) => {
                self.expected(path, value, "`name: value` pairs, giving each entry a name")
            }
            (Shape::List { most, .. }, Value::Array(items)) if items.len() > *most => {
                self.too_many(path, items.len(), *most)
            }
            (Shape::List { item, .. }, Value::Array(items)) => {
                let paths = (0..).map(|index| join(path, &index.to_string()));
                items.iter().zip(paths).map(|(value, path)| self.value(&path, item, value)).collect()
            }
            (Shape::List { .. }, _) => self.expected(path, value, "a list, or [] for none"),
        }
    }

    fn too_many(&mut self, path: &str, count: usize, most: usize) -> Value {
        self.refuse(path, format!("{count} entries are too many"), format!("keep at most {most}"))
    }

    fn number(&mut self, path: &str, span: &Span, value: &Value) -> Value {
        let kind = if span.whole { "a whole number" } else { "a number" };
        let wanted = || format!("{kind} from {}", span.describe());
        let quoted = || value.as_str().and_then(|text| text.trim().parse().ok());
        let Some(number) = value.as_f64().or_else(quoted).filter(|n: &f64| n.is_finite()) else {
            return self.expected(path, value, &wanted());
        };
        if !(span.min..=span.max).contains(&number) {
            let cause = format!("{} is out of range", shorten(&number.to_string(), 20));
            self.refuse(path, cause, format!("write {}", wanted()))
        } else if number.fract() == 0.0 {
            // One spelling for each number, so that equal values compare equal.
            json!(number as i64)
        } else if span.whole {
            self.expected(path, value, &wanted())
        } else {
            json!(number)
        }
    }

    fn word(&mut self, path: &str, words: &[&str], value: &Value) -> Value {
        match value.as_str() {
            Some(word) if words.contains(&word) => value.clone(),
            Some(word) => {
                let cause = format!("`{}` is unknown", shorten(word, 40));
                self.refuse(path, cause, choices(word, words.iter().copied()))
            }
            None => self.expected(path, value, &format!("one of: {}", words.join(", "))),
        }
    }

    fn curve(&mut self, path: &str, x: &Span, y: &Span, points: &[Value]) -> Value {
        let is_pair = |point: &Value| point.as_array().is_some_and(|pair| pair.len() == 2);
        if !(1..=MAX_CURVE_POINTS).contains(&points.len()) || !points.iter().all(is_pair) {
            let wanted = format!("one number, or 1 to {MAX_CURVE_POINTS} points as [[x, y], ...]");
            return self.expected(path, &json!(points), &wanted);
        }
        let points: Vec<[Value; 2]> = points
            .iter()
            .map(|point| [self.number(path, x, &point[0]), self.number(path, y, &point[1])])
            .collect();
        let xs: Vec<f64> = points.iter().filter_map(|[x, _]| x.as_f64()).collect();
        if let Some(pair) = xs.windows(2).find(|pair| pair[0] >= pair[1]) {
            let cause = format!("x = {} comes after x = {}", pair[1], pair[0]);
            return self.refuse(path, cause, "list the points in rising x".into());
        }
        json!(points)
    }

    fn variant(&mut self, path: &str, variants: &Variants, value: &Value) -> Value {
        let (Some(record), Value::Object(entries)) = (variants.of(value), value) else {
            let words: Vec<&str> = variants.options.iter().map(|(word, _)| *word).collect();
            let given = value.get(TYPE_KEY).cloned().unwrap_or(json!({}));
            return self.word(&join(path, TYPE_KEY), &words, &given);
        };
        let tag = Map::from_iter([(TYPE_KEY.to_owned(), value[TYPE_KEY].clone())]);
        self.record(path, record, entries, tag)
    }

    fn record(
        &mut self,
        path: &str,
        record: &Record,
        entries: &Map<String, Value>,
        mut conformed: Map<String, Value>,
    ) -> Value {
        let keys = || record.fields.iter().map(|field| field.key);
        for key in entries.keys().filter(|key| !conformed.contains_key(*key)) {
            if !keys().any(|known| known == key) {
                let cause = format!("`{}` is an unknown key", shorten(key, 40));
                self.refuse(&join(path, key), cause, choices(key, keys()));
            }
        }
        for field in &record.fields {
            let value = match (entries.get(field.key).filter(|v| !v.is_null()), &field.absent) {
                (Some(value), _) | (None, Absent::Default(value)) => value,
                (None, Absent::Allowed) => continue,
                (None, Absent::Refused) => {
                    let fix = format!("add it ({})", field.meaning.trim_end_matches('.'));
                    self.refuse(path, format!("`{}` is missing", field.key), fix);
                    continue;
                }
            };
            let value = self.value(&join(path, field.key), &field.shape, value);
            conformed.insert(field.key.to_owned(), value);
        }
        Value::Object(conformed)
    }

    fn named(&mut self, path: &str, shape: &Shape, most: usize, all: &Map<String, Value>) -> Value {
        if all.len() > most {
            return self.too_many(path, all.len(), most);
        }
        let mut conformed = Map::new();
        for (name, value) in all.iter().filter(|(_, value)| !value.is_null()) {
            if self.problems.len() >= MAX_PROBLEMS {
                break;
            }
            let path = join(path, name);
            // An incomplete entry named almost like a complete one is a misspelt change to it.
            let misspelt = shape.missing_key(value).and_then(|key| {
                let complete = all.iter().filter(|(_, other)| shape.missing_key(other).is_none());
                Some((key, nearest(name, complete.map(|(name, _)| name.as_str()))?))
            });
            let value = if !is_name(name) {
                let fix = "start with a letter, then use up to 40 letters, digits, `_` and `-`";
                self.refuse(&path, format!("`{}` is not a name", shorten(name, 50)), fix.into())
            } else if let Some((key, other)) = misspelt {
                let fix = format!("did you mean `{other}`? A new entry needs `{key}`");
                self.refuse(&path, format!("`{name}` is unknown"), fix)
            } else {
                self.value(&path, shape, value)
            };
            conformed.insert(name.clone(), value);
        }
        Value::Object(conformed)
    }
}
