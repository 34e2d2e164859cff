//! The declarations in words: for the tuning pane, and as the manual's reference tables.

use super::{Absent, Record, Shape};
use crate::overlay::join;
use crate::text::flow;
use std::collections::VecDeque;

impl Shape {
    /// What a value of this shape may be. Empty for sections.
    pub fn describe(&self) -> String {
        match self {
            Self::Number(span) => span.describe(),
            Self::Flag => "true or false".into(),
            Self::Text => "text".into(),
            Self::Colour => "a colour".into(),
            Self::Choice(words) => words.join(", "),
            Self::Vector(span) => format!("[x, y, z], each {}", span.describe()),
            Self::Curve { x, y } => format!("curve: {}, over {}", y.describe(), x.describe()),
            Self::Named { most, .. } => format!("up to {most}, by name"),
            Self::List { most, .. } => format!("a list of up to {most}"),
            Self::Record(_) | Self::Variants(_) => String::new(),
        }
    }
}

/// Markdown tables of every key under `root`.
pub fn markdown(root: &'static Record) -> String {
    let mut page = String::new();
    let mut queue = VecDeque::from([(String::new(), root)]);
    let mut listed = Vec::new();
    while let Some((title, record)) = queue.pop_front() {
        let mut table = Table::default();
        table.add("", record, !title.is_empty());
        if !title.is_empty() {
            page += &format!("### {title}\n\n{}\n\n", record.meaning);
        }
        page += "| Key | Values | Default | Meaning |\n|---|---|---|---|\n";
        page += &(table.rows + "\n");
        let path = title.split('`').nth(1).unwrap_or_default();
        for (key, shape) in table.sections.into_iter().rev() {
            let title = format!("`{}`", join(path, &key));
            match shape {
                Shape::Record(record) => queue.push_front((title, record)),
                Shape::Variants(variants) if !listed.contains(&variants().name) => {
                    listed.push(variants().name);
                    for (word, record) in variants().options.iter().rev() {
                        queue.push_front((format!("{title} with `type: {word}`"), record));
                    }
                }
                _ => {}
            }
        }
    }
    page
}

#[derive(Default)]
struct Table {
    rows: String,
    /// Parts that get a table of their own.
    sections: Vec<(String, Shape)>,
}

impl Table {
    fn add(&mut self, prefix: &str, record: &Record, flatten: bool) {
        for field in &record.fields {
            let key = join(prefix, field.key);
            let default = match &field.absent {
                Absent::Default(value) if value.is_object() || *value == "" => String::new(),
                Absent::Default(value) => format!("`{}`", flow(value)),
                Absent::Allowed => "none".into(),
                Absent::Refused => "required".into(),
            };
            let (values, meaning) = (field.shape.describe(), field.meaning);
            self.rows += &format!("| `{key}` | {values} | {default} | {meaning} |\n");
            match &field.shape {
                Shape::Record(inner) if flatten => self.add(&key, inner, true),
                Shape::Record(_) | Shape::Variants(_) => self.sections.push((key, field.shape.clone())),
                Shape::Named { entry, .. } => self.sections.push((key + ".NAME", *entry.clone())),
                Shape::List { item, .. } => self.sections.push((key + "[]", *item.clone())),
                _ => {}
            }
        }
    }
}
