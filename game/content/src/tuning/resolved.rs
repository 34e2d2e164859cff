//! A whole tuning: the core's sections, each mode's, and the vocabulary that they were read with.

use super::{CoreTuning, Fact, Kind, MAX_ENEMIES, Section, Shared, Spawn, Vocabulary};
use crate::declare::read_conformed;
use crate::problem::Problem;
use serde_json::Value;
use std::any::{Any, TypeId};
use std::sync::Arc;

#[derive(Clone)]
pub struct Tuning {
    core: CoreTuning,
    /// In the order of the vocabulary's.
    sections: Vec<ReadSection>,
    pub shared: Shared,
    pub vocabulary: &'static Vocabulary,
}

#[derive(Clone)]
struct ReadSection {
    of: TypeId,
    section: Arc<dyn Section>,
    written: Arc<Value>,
}

impl Tuning {
    /// `values` have been conformed to the vocabulary's shape.
    pub(crate) fn read(vocabulary: &'static Vocabulary, values: &Value) -> Result<Self, Problem> {
        let mut sections = Vec::new();
        let mut shared = Shared::default();
        for entry in &vocabulary.sections {
            let written = &values[entry.about.key];
            let section = (entry.read)(written)?;
            section.share(&mut shared);
            sections.push(ReadSection {
                of: Any::type_id(&*section),
                section,
                written: written.clone().into(),
            });
        }
        Ok(Self { core: read_conformed(values)?, sections, shared, vocabulary })
    }

    /// A mode's own section, which the mode has registered.
    pub fn section<S: Section>(&self) -> &S {
        let read = self.sections.iter().find(|read| read.of == TypeId::of::<S>());
        let section = read.and_then(|read| (&*read.section as &dyn Any).downcast_ref());
        section.expect("a mode registers its section")
    }

    pub fn sections(&self) -> impl Iterator<Item = &dyn Section> {
        self.sections.iter().map(|read| &*read.section)
    }

    /// All who are there from the start: the encounter's, and then each mode's.
    pub fn at_the_start(&self) -> Vec<Spawn> {
        let of_modes = self.sections().flat_map(Section::spawns);
        self.encounter.at_the_start().into_iter().chain(of_modes).collect()
    }

    /// With more of one kind in its encounter. `None` if it lacks the kind, or they would be too many.
    pub fn with_spawn(&self, spawn: &Spawn) -> Option<Self> {
        let mut mix = self.encounter.mix();
        if !self.enemies.contains_key(&spawn.kind) || mix.size().saturating_add(spawn.count) > MAX_ENEMIES {
            return None;
        }
        mix.add(spawn.clone());
        let mut tuning = self.clone();
        tuning.core.encounter.spawns = mix.spawns;
        Some(tuning)
    }

    /// The facts on a kind's blackboard, each with its index among the vocabulary's.
    pub fn facts_of<'a>(
        &self,
        kind: &'a Kind,
    ) -> impl Iterator<Item = (usize, &'static Fact)> + Clone + use<'a> {
        let is_the_kinds_own =
            |name: &str| kind.blackboard.contains_key(name) || kind.parts.contains_key(name);
        let all = self.vocabulary.facts.iter().enumerate();
        all.filter(move |(_, fact)| fact.is_reserved || !is_the_kinds_own(fact.name))
    }

    /// Of a fact, or of a value that a mode writes. A designer's own values have none.
    pub fn unit_on_the_blackboard(&self, key: &str) -> &'static str {
        match self.vocabulary.facts.iter().find(|fact| fact.name == key) {
            Some(fact) if fact.is_a_share() => "",
            Some(fact) => fact.unit,
            None => {
                self.sections().find_map(|section| section.unit_on_the_blackboard(key)).unwrap_or_default()
            }
        }
    }
}

impl std::ops::Deref for Tuning {
    type Target = CoreTuning;

    fn deref(&self) -> &CoreTuning {
        &self.core
    }
}

impl PartialEq for Tuning {
    fn eq(&self, other: &Self) -> bool {
        let is_alike = |(own, theirs): (&ReadSection, &ReadSection)| own.written == theirs.written;
        self.core == other.core && self.sections.iter().zip(&other.sections).all(is_alike)
    }
}

impl std::fmt::Debug for Tuning {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.debug_list().entry(&self.core).entries(self.sections.iter().map(|read| &read.written)).finish()
    }
}
