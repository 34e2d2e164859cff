//! Edits to the shape of a tree or a query: adding, moving, wrapping and deleting.

use crate::Stack;
use crate::declare::TYPE_KEY;
use crate::overlay::{self, Change};
use crate::problem::{Problem, Problems};
use crate::text::{choices, shorten};
use crate::tuning::require_name;
use serde_json::{Map, Value, json};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Table {
    Trees,
    Queries,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Reshaping {
    /// As the last child. A word alone is its `type`.
    Add {
        name: String,
        value: Value,
    },
    Move(Direction),
    /// In a new parent. For a query, its generator joins a new one in a `union`.
    Wrap {
        name: String,
        value: Value,
    },
    Delete,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Direction {
    Up,
    Down,
    /// To the end of the sibling above.
    In,
    /// To just after its parent.
    Out,
    /// To the end of this node.
    To(String),
}

/// A tree or a query, and the names that lead down to one of its nodes or tests.
#[derive(Clone)]
struct Address {
    table: Table,
    names: Vec<String>,
}

impl Table {
    pub fn key(self) -> &'static str {
        if self == Self::Trees { "trees" } else { "queries" }
    }

    fn inner_key(self) -> &'static str {
        if self == Self::Trees { "children" } else { "tests" }
    }
}

impl Address {
    /// `TREE.NODE.NODE`, or its whole tunable path.
    fn find(table: Table, text: &str, values: &Value) -> Result<Self, Problem> {
        let whole = text
            .strip_prefix(table.key())
            .and_then(|rest| rest.strip_prefix('.'))
            .filter(|_| overlay::get(values, text).is_some());
        let mut address = Self { table, names: Vec::new() };
        let mut entries = &values[table.key()];
        for name in whole.unwrap_or(text).split('.').step_by(if whole.is_some() { 2 } else { 1 }) {
            let Some(entry) = entries.get(name) else {
                let known = entries.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
                let place =
                    if address.names.is_empty() { table.key().to_owned() } else { address.to_string() };
                return Err(Problem::new(
                    format!("there is no `{}` in `{place}`", shorten(name, 50)),
                    choices(name, known),
                ));
            };
            address.names.push(name.to_owned());
            entries = &entry[table.inner_key()];
        }
        Ok(address)
    }

    fn path(&self) -> String {
        format!("{}.{}", self.table.key(), self.names.join(&format!(".{}.", self.table.inner_key())))
    }

    fn child(&self, name: &str) -> Self {
        Self { table: self.table, names: [&self.names[..], &[name.to_owned()]].concat() }
    }

    /// With its own name.
    fn parent(&self) -> Result<(Self, &str), Problem> {
        let (name, above) =
            self.names.split_last().filter(|(_, above)| !above.is_empty()).ok_or_else(|| {
                Problem::new(
                    format!("`{self}` is the whole of it"),
                    format!("name something in it, as `{self}.NAME`"),
                )
            })?;
        Ok((Self { table: self.table, names: above.to_vec() }, name))
    }

    fn entry<'a>(&self, values: &'a mut Value) -> &'a mut Value {
        self.path().split('.').fold(values, |value, key| &mut value[key])
    }

    fn children<'a>(&self, values: &'a mut Value) -> Result<&'a mut Map<String, Value>, Problem> {
        let children = self.entry(values).get_mut(self.table.inner_key()).and_then(Value::as_object_mut);
        children.ok_or_else(|| {
            Problem::new(format!("`{self}` holds nothing"), "name its parent, or `wrap` it first")
        })
    }

    /// `place` is past the end for the last.
    fn adopt(&self, values: &mut Value, place: usize, name: &str, value: Value) -> Result<Self, Problem> {
        require_name(name)?;
        let children = self.children(values)?;
        if children.contains_key(name) {
            return Err(Problem::new(format!("`{self}` has a `{name}` already"), "pick another name"));
        }
        children.shift_insert(place.min(children.len()), name.to_owned(), value);
        Ok(self.child(name))
    }

    /// With the place that it had.
    fn take(&self, values: &mut Value) -> Result<(usize, Value), Problem> {
        let (parent, name) = self.parent()?;
        let children = parent.children(values)?;
        Ok((place_of(children, name), children.shift_remove(name).unwrap_or_default()))
    }

    fn moved(&self, values: &mut Value, direction: &Direction) -> Result<Self, Problem> {
        let (parent, name) = self.parent()?;
        let stuck = |why: &str| Problem::new(format!("`{self}` {why}"), "move it another way");
        let to = if let Direction::To(node) = direction {
            Some(Self::find(self.table, node, values)?)
        } else {
            None
        };
        let (place, value) = self.take(values)?;
        let siblings = parent.children(values)?;
        let above = || place.checked_sub(1).ok_or_else(|| stuck("is the first"));
        let (new_parent, place) = match (direction, to) {
            (_, Some(to)) if to.names.starts_with(&self.names) => return Err(stuck("cannot go into itself")),
            (_, Some(to)) => (to, usize::MAX),
            (Direction::Up, _) => (parent.clone(), above()?),
            (Direction::Down, _) if place == siblings.len() => return Err(stuck("is the last")),
            (Direction::Down, _) => (parent.clone(), place + 1),
            (Direction::In, _) => {
                (parent.child(siblings.keys().nth(above()?).map_or("", |it| it)), usize::MAX)
            }
            _ => {
                let (grandparent, parents_name) =
                    parent.parent().map_err(|_| stuck("is as far out as it goes"))?;
                let place = place_of(grandparent.children(values)?, parents_name) + 1;
                (grandparent, place)
            }
        };
        new_parent.adopt(values, place, name, value)
    }

    fn wrapped(&self, values: &mut Value, name: &str, mut wrapper: Value) -> Result<Self, Problem> {
        require_name(name)?;
        if self.table == Table::Queries {
            let query = self.parent().map_or(self.clone(), |(query, _)| query);
            let generator = &mut query.entry(values)["generator"];
            if generator[TYPE_KEY] != "union" {
                *generator = json!({TYPE_KEY: "union", "parts": {generator[TYPE_KEY].as_str().unwrap_or_default(): generator.clone()}});
            }
            if !std::mem::replace(&mut generator["parts"][name], wrapper).is_null() {
                return Err(Problem::new(
                    format!("`{query}` has a generator `{name}` already"),
                    "pick another name",
                ));
            }
            return Ok(query);
        }
        match self.parent() {
            Ok((parent, own)) => {
                let (place, node) = self.take(values)?;
                wrapper["children"] = json!({own: node});
                parent.adopt(values, place, name, wrapper)
            }
            // A root has its tree's name, so the new name goes to what was the root.
            Err(_) => {
                let root = self.entry(values);
                if let Some(params) = root.as_object_mut().and_then(|it| it.shift_remove("params")) {
                    wrapper["params"] = params;
                }
                wrapper["children"] = json!({name: root.take()});
                *root = wrapper;
                Ok(self.clone())
            }
        }
    }
}

impl std::fmt::Display for Address {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&self.names.join("."))
    }
}

fn place_of(children: &Map<String, Value>, name: &str) -> usize {
    children.keys().position(|other| other == name).unwrap_or(0)
}

fn written_out(value: &Value) -> Value {
    if value.is_object() { value.clone() } else { json!({TYPE_KEY: value}) }
}

impl Stack {
    /// The tunable path of a tree, a query, a node or a test.
    pub fn path_in(&self, table: Table, address: &str) -> Result<String, Problem> {
        Address::find(table, address, self.values()).map(|address| address.path())
    }

    /// A live edit. It also gives the address of what was added or moved, or of the parent of what is gone.
    pub fn reshaped(
        &self,
        table: Table,
        address: &str,
        reshaping: &Reshaping,
    ) -> Result<(Self, String), Problems> {
        let mut values = self.values().clone();
        let address = Address::find(table, address, &values)?;
        let now = match reshaping {
            Reshaping::Add { name, value } => {
                let mut value = written_out(value);
                let record =
                    self.vocabulary().node_shape().record_of(&value).filter(|_| table == Table::Trees);
                if record.is_some_and(|it| it.fields.iter().any(|field| field.key == "children"))
                    && value["children"].is_null()
                {
                    value["children"] = overlay::empty();
                }
                address.adopt(&mut values, usize::MAX, name, value)?
            }
            Reshaping::Move(direction) => address.moved(&mut values, direction)?,
            Reshaping::Wrap { name, value } => address.wrapped(&mut values, name, written_out(value))?,
            Reshaping::Delete => address.take(&mut values).and(address.parent().map(|(parent, _)| parent))?,
        };
        let changes: Vec<Change> = overlay::changes(self.values(), &values);
        Ok((self.with_changes(&changes)?, now.to_string()))
    }
}
