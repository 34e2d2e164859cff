//! The declarations in words: for the tuning pane, and as the manual's reference tables.

use crate::overlay::{empty, join};
use crate::text::flow;
use crate::{Absent, Field, Record, Shape, Variants};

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
            Self::Named { entry, most } => match entry.describe() {
                each if each.is_empty() => format!("up to {most}, by name"),
                each => format!("up to {most}, by name: {each}"),
            },
            Self::List { most, .. } => format!("a list of up to {most}"),
            Self::Record(_) | Self::Variants(_) => String::new(),
        }
    }
}

/// Markdown tables of every key under `root`.
pub fn markdown(root: &'static Record) -> String {
    let mut page = Page::default();
    page.table("", "", "", &Vec::from_iter(&root.fields));
    page.text
}

#[derive(Default)]
struct Page {
    text: String,
    /// Variants and records that recur are listed only where they first appear.
    listed: Vec<&'static str>,
}

impl Page {
    fn table(&mut self, path: &str, title: &str, meaning: &str, fields: &[&'static Field]) {
        let mut table = Table::default();
        table.add("", fields, !path.is_empty());
        if !path.is_empty() {
            self.text += &format!("### `{path}`{title}\n\n{meaning}\n\n");
        }
        if !fields.is_empty() {
            self.text +=
                &format!("| Key | Values | Default | Meaning |\n|---|---|---|---|\n{}\n", table.rows);
        }
        for (key, shape) in table.sections {
            match shape {
                Shape::Record(record) if !self.listed.contains(&record.name) => {
                    self.listed.push(record.name);
                    self.table(&join(path, &key), "", record.meaning, &Vec::from_iter(&record.fields));
                }
                Shape::Variants(variants) if !self.listed.contains(&variants().name) => {
                    self.listed.push(variants().name);
                    self.variants(&join(path, &key), variants());
                }
                _ => {}
            }
        }
    }

    /// Keys that every type has alike get one table, ahead of the types' own.
    fn variants(&mut self, path: &str, variants: &'static Variants) {
        let is_shared = |field: &&Field| {
            variants
                .options
                .iter()
                .all(|(_, record)| record.fields.iter().any(|other| row("", other) == row("", field)))
        };
        let shared = Vec::from_iter(variants.options[0].1.fields.iter().filter(is_shared));
        if !shared.is_empty() {
            self.table(path, "", "Every `type` has these keys.", &shared);
        }
        for (word, record) in &variants.options {
            let own = Vec::from_iter(record.fields.iter().filter(|field| !is_shared(field)));
            self.table(path, &format!(" with `type: {word}`"), record.meaning, &own);
        }
    }
}

fn row(prefix: &str, field: &Field) -> String {
    let default = match &field.absent {
        Absent::Default(value) if *value == empty() || *value == "" => String::new(),
        Absent::Default(value) => format!("`{}`", flow(value)),
        Absent::Allowed => "none".into(),
        Absent::Refused => "required".into(),
    };
    format!(
        "| `{}` | {} | {default} | {} |\n",
        join(prefix, field.key),
        field.shape.describe(),
        field.meaning
    )
}

#[derive(Default)]
struct Table {
    rows: String,
    /// Parts that get a table of their own.
    sections: Vec<(String, Shape)>,
}

impl Table {
    fn add(&mut self, prefix: &str, fields: &[&Field], flatten: bool) {
        for field in fields {
            let key = join(prefix, field.key);
            self.rows += &row(prefix, field);
            match &field.shape {
                Shape::Record(inner) if flatten => self.add(&key, &Vec::from_iter(&inner.fields), true),
                Shape::Record(_) | Shape::Variants(_) => self.sections.push((key, field.shape.clone())),
                Shape::Named { entry, .. } => self.sections.push((key + ".NAME", *entry.clone())),
                Shape::List { item, .. } => self.sections.push((key + "[]", *item.clone())),
                _ => {}
            }
        }
    }
}
