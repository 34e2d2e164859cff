//! JSON Schema for editors.

use crate::declare::{Absent, DeclaredRecord, Field, MAX_CURVE_POINTS, Record, Shape, Span, TYPE_KEY};
use crate::level::Plan;
use crate::tuning::Vocabulary;
use crate::{FORMAT_VERSION, FileKind};
use serde_json::{Map, Value, json};

pub fn json_schema(vocabulary: &Vocabulary, kind: FileKind) -> Value {
    let mut writer = Writer { definitions: Map::new(), overlay: true };
    let mut properties = Map::new();
    let version = json!({"const": FORMAT_VERSION, "description": "The file format's version."});
    properties.insert("version".into(), version);
    properties.extend(writer.properties(vocabulary.record));
    let mut required = vec!["version"];
    if kind == FileKind::Level {
        writer.overlay = false;
        properties.extend(writer.properties(Plan::record()));
        required.extend(required_keys(Plan::record()));
    }
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": format!("Rookery {kind}"),
        "type": "object",
        "properties": properties,
        "patternProperties": {"^x-": {"description": "Ignored: a place to define anchors."}},
        "required": required,
        "additionalProperties": false,
        "$defs": writer.definitions,
    })
}

fn required_keys(record: &Record) -> Vec<&'static str> {
    let needed = record.fields.iter().filter(|field| matches!(field.absent, Absent::Refused));
    needed.map(|field| field.key).collect()
}

struct Writer {
    definitions: Map<String, Value>,
    /// An overlay may leave any key out, and remove any with `null`.
    overlay: bool,
}

impl Writer {
    fn properties(&mut self, record: &Record) -> Map<String, Value> {
        record.fields.iter().map(|field| (field.key.to_owned(), self.field(field))).collect()
    }

    fn field(&mut self, field: &Field) -> Value {
        let mut schema = self.removable(&field.shape);
        schema["description"] = match field.shape.describe() {
            range if range.is_empty() => json!(field.meaning),
            range => json!(format!("{} ({range})", field.meaning)),
        };
        if let Absent::Default(value) = &field.absent {
            schema["default"] = value.clone();
        }
        schema
    }

    fn removable(&mut self, shape: &Shape) -> Value {
        let mut schema = self.shape(shape);
        if !self.overlay {
            return schema;
        }
        match schema["type"].as_str() {
            Some(kind) => schema["type"] = json!([kind, "null"]),
            None => schema = json!({"anyOf": [schema, {"type": "null"}]}),
        }
        schema
    }

    fn record(&mut self, record: &Record) -> Value {
        json!({
            "type": "object",
            "properties": self.properties(record),
            "required": if self.overlay { vec![] } else { required_keys(record) },
            "additionalProperties": false,
        })
    }

    fn shape(&mut self, shape: &Shape) -> Value {
        match shape {
            Shape::Number(span) => number(span),
            Shape::Flag => json!({"type": "boolean"}),
            Shape::Text => json!({"type": "string"}),
            Shape::Colour => json!({"type": "string", "pattern": "^#[0-9a-fA-F]{6}$"}),
            Shape::Choice(words) => json!({"enum": words}),
            Shape::Vector(span) => {
                json!({"type": "array", "items": number(span), "minItems": 3, "maxItems": 3})
            }
            Shape::Curve { x, y } => json!({"anyOf": [number(y), {
                "type": "array",
                "minItems": 1,
                "maxItems": MAX_CURVE_POINTS,
                "items": {
                    "type": "array",
                    "prefixItems": [number(x), number(y)],
                    "minItems": 2,
                    "maxItems": 2,
                },
            }]}),
            Shape::Record(record) => self.record(record),
            Shape::Variants(variants) => {
                let variants = variants();
                if !self.definitions.contains_key(variants.name) {
                    // Claimed first, because a variant may hold its own kind.
                    self.definitions.insert(variants.name.into(), Value::Null);
                    let options = variants.options.iter().map(|(word, record)| {
                        let mut schema = self.record(record);
                        schema["properties"][TYPE_KEY] =
                            json!({"const": word, "description": record.meaning});
                        schema
                    });
                    self.definitions[variants.name] = json!({"anyOf": Vec::from_iter(options)});
                }
                json!({"$ref": format!("#/$defs/{}", variants.name)})
            }
            Shape::Named { entry, most } => json!({
                "type": "object",
                "additionalProperties": self.removable(entry),
                "maxProperties": most,
            }),
            Shape::List { item, most } => {
                json!({"type": "array", "items": self.shape(item), "maxItems": most})
            }
        }
    }
}

fn number(span: &Span) -> Value {
    let kind = if span.whole { "integer" } else { "number" };
    json!({"type": kind, "minimum": span.min, "maximum": span.max})
}
