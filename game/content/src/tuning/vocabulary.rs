//! All that a game has registered for files to say. Validation, the schema, completion, the export and the
//! manual's tables come from here.

use super::{About, CoreTuning, Node, Section, Site, Table};
use crate::declare::*;
use crate::problem::Problem;
use rookery_ai::eqs;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use std::any::{Any, TypeId};
use std::sync::Arc;

/// The unit of a value that runs from 0 to 1.
pub const SHARE: &str = "share";
/// Likewise, of one that is 1 or 0.
pub const FLAG: &str = "flag";
/// Stands for every landmark, until they are all registered.
const ANY_LANDMARK: &[&str] = &["a landmark"];
/// The modes' sections come before this one.
const AFTER_THE_MODES: &str = "physics";

/// Words as they are registered. A word's index here is the number that its name resolves to.
#[derive(Default)]
pub struct Words {
    pub sections: Vec<SectionEntry>,
    pub actions: Vec<ActionEntry>,
    pub facts: Vec<Fact>,
    pub landmarks: Vec<Landmark>,
    /// That the ground can carry.
    pub tags: Vec<&'static str>,
    pub queries: eqs::Registry,
}

pub struct Vocabulary {
    words: Words,
    /// Of a whole tuning.
    pub record: &'static Record,
    pub saved_game: &'static Record,
    /// What the words do, in a type that only the simulation can name.
    pub behaviours: Box<dyn Any + Send + Sync>,
}

pub struct SectionEntry {
    pub about: About,
    field: Field,
    pub(super) read: fn(&Value) -> Result<Arc<dyn Section>, Problem>,
}

pub struct ActionEntry {
    pub word: &'static str,
    pub record: &'static Record,
    /// The mode without which it does nothing.
    pub mode: Option<&'static str>,
    pub doer: Doer,
    pub check: fn(&Site) -> Result<(), Problem>,
    pub endings: fn(&Node) -> rookery_ai::tree::Endings,
}

/// Whose tree may hold an action. A bot has only the player's controls.
#[derive(Clone, Copy, PartialEq)]
pub enum Doer {
    Agent,
    Bot,
    Either,
}

/// A blackboard value that every agent has.
pub struct Fact {
    pub name: &'static str,
    pub unit: &'static str,
    pub meaning: &'static str,
    /// No kind may use its name. Any other fact is hidden by a kind's own value, so that a new fact breaks no file.
    pub is_reserved: bool,
}

/// A context whose places the game publishes. One of the tuning's `points` of the same name hides it.
pub struct Landmark {
    pub name: &'static str,
    /// The mode without which it has no places.
    pub mode: Option<&'static str>,
    family: TypeId,
}

/// A key whose value is the name of any landmark.
pub fn landmark(default: &str) -> Rule {
    Rule(Shape::Choice(ANY_LANDMARK), Absent::Default(json!(default)))
}

impl Words {
    pub fn add_section<S: Section + Declared + DeserializeOwned>(&mut self, about: About) {
        let field = section::<S>().for_key(about.key, about.meaning);
        let read = |values: &Value| Ok(Arc::new(read_conformed::<S>(values)?) as Arc<dyn Section>);
        self.sections.push(SectionEntry { about, field, read });
    }

    /// `L` is declared by `words!`.
    pub fn add_landmarks<L: Declared + 'static>(&mut self, mode: Option<&'static str>) {
        let Shape::Choice(names) = L::shape() else { panic!("landmarks are declared by `words!`") };
        self.landmarks.extend(names.iter().map(|name| Landmark { name, mode, family: TypeId::of::<L>() }));
    }

    /// The number of one of a family of landmarks.
    pub fn landmark<L: Into<usize> + 'static>(&self, landmark: L) -> usize {
        let first = self.landmarks.iter().position(|entry| entry.family == TypeId::of::<L>());
        first.expect("a mode registers its landmarks") + landmark.into()
    }

    pub fn landmark_names(&self) -> Vec<&'static str> {
        self.landmarks.iter().map(|landmark| landmark.name).collect()
    }

    pub fn tables(&self) -> impl Iterator<Item = &'static Table> {
        self.sections.iter().flat_map(|entry| entry.about.tables)
    }

    /// The path of the table that `place` puts a thing in, and the entry that it writes.
    pub fn placeable(&self, word: &str) -> Option<(&'static str, &'static str)> {
        self.tables().find_map(|table| {
            let (_, entry) = table.placeable.iter().find(|(own, _)| *own == word)?;
            Some((table.path, *entry))
        })
    }

    /// It lives as long as the program, so make it once.
    pub fn finish(self, behaviours: Box<dyn Any + Send + Sync>) -> &'static Vocabulary {
        require_unique(self.facts.iter().map(|fact| fact.name));
        require_unique(self.landmark_names());
        let mut additions = Additions::default();
        for entry in &self.sections {
            additions.add_key(CoreTuning::record(), AFTER_THE_MODES, entry.field.clone());
        }
        for action in &self.actions {
            Node::declare_action(&mut additions, action.word, action.record);
        }
        additions.fill_choice(ANY_LANDMARK, self.landmark_names());
        self.queries.declare(&mut additions);
        let record = additions.applied_to_record(CoreTuning::record());
        let saved_game = Box::leak(self.saved_game().into());
        Box::leak(Box::new(Vocabulary { words: self, record, saved_game, behaviours }))
    }

    fn saved_game(&self) -> Record {
        let mut fields = vec![list_of(text(""), 64).for_key("presets", "Shipped names or paths.")];
        fields
            .extend(self.sections.iter().filter_map(|entry| Some(entry.about.saves.as_ref()?.field.clone())));
        fields.push(text("").required().for_key("level", "A shipped name or a path."));
        Record { name: "SavedGame", meaning: "How far a game has come.", fields }
    }
}

impl Vocabulary {
    /// Of a whole tuning.
    pub fn shape(&self) -> Shape {
        Shape::Record(self.record)
    }

    /// Of one query, with the tests and generators that were registered.
    pub fn query_shape(&self) -> Shape {
        self.shape_in("queries")
    }

    /// Of one node, with the actions that were registered.
    pub fn node_shape(&self) -> Shape {
        self.shape_in("trees")
    }

    fn shape_in(&self, table: &str) -> Shape {
        match self.record.fields.iter().find(|field| field.key == table).map(|field| &field.shape) {
            Some(Shape::Named { entry, .. }) => *entry.clone(),
            _ => unreachable!("the core declares {table} by name"),
        }
    }

    /// The keys at the top of a tuning.
    pub fn keys(&self) -> impl Iterator<Item = &'static str> + Clone + use<> {
        self.record.fields.iter().map(|field| field.key)
    }

    /// The manual's table.
    /// The node types and the facts.
    pub fn in_markdown(&self) -> String {
        let Shape::Variants(variants) = self.node_shape() else { return String::new() };
        let mut text = String::from("## Node types\n\n| Type | For | Does |\n|---|---|---|\n");
        for (word, record) in &variants().options {
            let users = match self.actions.iter().find(|action| action.word == *word) {
                Some(ActionEntry { mode: Some(mode), .. }) => mode,
                Some(ActionEntry { doer: Doer::Agent, .. }) => "agents",
                Some(ActionEntry { doer: Doer::Bot, .. }) => "bots",
                _ => "all",
            };
            text += &format!("| `{word}` | {users} | {} |\n", record.meaning);
        }
        text += "\n## Facts\n\nA share runs from 0 to 1, and a flag is 1 or 0.\n\n| Key | Unit | Value |\n|---|---|---|\n";
        for fact in &self.facts {
            text += &format!("| `{}` | {} | {} |\n", fact.name, fact.unit, fact.meaning);
        }
        text + "\n"
    }
}

impl std::ops::Deref for Vocabulary {
    type Target = Words;

    fn deref(&self) -> &Words {
        &self.words
    }
}

impl Fact {
    pub fn is_a_share(&self) -> bool {
        self.unit == SHARE || self.unit == FLAG
    }
}
