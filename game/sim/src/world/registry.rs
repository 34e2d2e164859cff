//! Where a game registers its modes, actions, facts, query tests, generators and metrics, each once and by name.

use super::metric_table::ReadAll;
use super::{MetricTable, Mode, readings};
use crate::agent::actions::{self, ActionDefinition, Compile};
use crate::agent::facts::{self, FactDefinition, ReadFact};
use crate::agent::{Action, Believed, Repertoire};
use crate::bot;
use crate::metrics::{Catalog, Metric};
use crate::rules::Rules;
use rookery_ai::eqs::{QueryGenerator, QueryTest};
use rookery_content::Vocabulary;
use rookery_content::declare::Declared;
use rookery_content::tuning::{About, ActionEntry, Section, Words};
use serde::de::DeserializeOwned;

pub struct Registry {
    words: Words,
    behaviours: Behaviours,
    /// The one whose words are being registered.
    mode: Option<&'static str>,
}

/// What a vocabulary's words do, each in the order of those.
#[derive(Default)]
pub struct Behaviours {
    pub modes: Vec<&'static dyn Mode>,
    pub metrics: Catalog,
    pub(super) readers: Vec<ReadAll>,
    actions: Vec<Compile>,
    facts: Vec<ReadFact>,
}

impl Registry {
    /// With all that a fight has when it has no mode.
    pub fn core() -> Self {
        let mut registry = Self { words: Words::default(), behaviours: Behaviours::default(), mode: None };
        registry.landmarks::<Believed>();
        for action in actions::built_in().into_iter().chain(bot::actions::all()) {
            registry.define(action);
        }
        for fact in facts::built_in().into_iter().chain(bot::actions::facts()) {
            registry.fact(fact);
        }
        readings::declare(&mut registry);
        registry
    }

    /// Modes work in the order in which they are added.
    pub fn mode(&mut self, mode: &'static dyn Mode) {
        self.behaviours.modes.push(mode);
        self.mode = Some(mode.name());
        mode.declare(self);
        self.mode = None;
    }

    pub fn section<S: Section + Declared + DeserializeOwned>(&mut self, about: About) {
        self.words.add_section::<S>(about);
    }

    pub fn action<A: Action>(&mut self) {
        self.define(ActionDefinition::of::<A>());
    }

    fn define(&mut self, ActionDefinition { entry, compile }: ActionDefinition) {
        self.words.actions.push(ActionEntry { mode: self.mode, ..entry });
        self.behaviours.actions.push(compile);
    }

    pub fn fact(&mut self, FactDefinition { fact, read }: FactDefinition) {
        self.words.facts.push(fact);
        self.behaviours.facts.push(read);
    }

    pub fn query_test<T: QueryTest>(&mut self) {
        self.words.queries.add_test::<T>();
    }

    pub fn generator<G: QueryGenerator>(&mut self) {
        self.words.queries.add_generator::<G>();
    }

    /// `L` is declared by `words!`.
    pub fn landmarks<L: Declared + 'static>(&mut self) {
        self.words.add_landmarks::<L>(self.mode);
    }

    /// One that the mode gives to the ground.
    pub fn tag(&mut self, tag: &'static str) {
        self.words.tags.push(tag);
    }

    pub fn metrics<T: 'static>(&mut self, table: MetricTable<T>) {
        let (metrics, read_all) = table.split();
        for metric in metrics {
            self.unread_metric(metric);
        }
        self.behaviours.readers.push(read_all);
    }

    /// One that whoever runs the world adds to its readings.
    pub fn unread_metric(&mut self, metric: Metric) {
        self.behaviours.metrics.0.push(Metric { mode: self.mode, ..metric });
    }

    /// It lives as long as the program, so make it once.
    ///
    /// # Panics
    /// If two words of one sort have one name.
    pub fn finish(self) -> &'static Vocabulary {
        self.words.finish(Box::new(self.behaviours))
    }
}

impl Behaviours {
    pub fn of(vocabulary: &'static Vocabulary) -> &'static Self {
        vocabulary.behaviours.downcast_ref().expect("a vocabulary comes from a registry")
    }

    pub(super) fn repertoire(rules: &Rules) -> Repertoire {
        let own = Self::of(rules.tuning.vocabulary);
        Repertoire::new(rules, &own.actions, &own.facts)
    }
}
