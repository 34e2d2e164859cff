//! What the words in one tuning's trees do.

use super::actions::{Behaviour, Compile, Names};
use super::facts::ReadFact;
use crate::rules::{Breed, Rules};
use rookery_ai::formula::Formula;
use rookery_content::tuning::{Key, Name, Scope, Subject};

#[derive(Default)]
pub struct Repertoire {
    /// In the order of the breeds.
    pub(super) habits: Vec<Habits>,
    pub(super) facts: &'static [ReadFact],
}

/// All of one breed's that names facts or subjects.
pub(super) struct Habits {
    /// In the order of its actions.
    pub behaviours: Vec<Behaviour>,
    /// In the order of [`Rules::named_places`].
    pub subjects: Vec<Option<Subject>>,
    /// For each query, those of its `fact` tests.
    pub query_facts: Vec<Vec<Formula<Key>>>,
    /// For each role of its squad.
    pub roles: Vec<Fitness>,
    /// Only those that it uses.
    pub contexts: Vec<Filter>,
    pub asks_allies: bool,
    /// Those of its own facts that any breed asks of an ally.
    pub tells: Vec<(Name, Key)>,
}

pub(super) struct Fitness {
    pub when: Formula<Key>,
    pub prefer: Formula<Key>,
}

pub(super) struct Filter {
    pub context: usize,
    pub when: Formula<Key>,
    pub least: Formula<Key>,
}

impl Habits {
    /// With every key that it may read.
    fn of(rules: &Rules, breed: &Breed, actions: &[Compile]) -> (Self, Vec<Key>) {
        let tuning = &rules.tuning;
        let names = Names::new(tuning, &breed.kind);
        let scope = Scope::new(tuning, &breed.kind);
        let behaviours = breed.actions.iter().map(|leaf| actions[leaf.action](&leaf.node, &names)).collect();
        let roles = scope.squad().into_iter().flat_map(|squad| squad.roles.values());
        let roles = roles
            .map(|role| Fitness { when: names.formula(&role.when), prefer: names.formula(&role.prefer) })
            .collect();
        let subjects = Vec::from_iter(rules.named_places.iter().map(|name| scope.subject(name).ok()));
        // The probe can run any query as any kind.
        let unused = Names::new(tuning, &breed.kind);
        let mut query_facts = Vec::from_iter(
            rules
                .queries
                .iter()
                .map(|plan| Vec::from_iter(plan.query.formulas().map(|(_, text)| unused.formula(text)))),
        );
        for query in breed.actions.iter().filter_map(|leaf| leaf.query).chain([breed.targets_by]) {
            let plan = &rules.queries[query];
            query_facts[query] = plan.query.formulas().map(|(_, text)| names.formula(text)).collect();
            names
                .keys
                .borrow_mut()
                .extend(plan.named_landmarks().filter_map(|it| subjects[it]).map(Key::Count));
        }
        names.keys.borrow_mut().extend(breed.tree.facts().map(|(_, key)| key));
        let mut contexts = Vec::<Filter>::new();
        // A context's formulas may name more contexts.
        for index in 0.. {
            let Some(key) = names.keys.borrow().get(index).copied() else { break };
            if let Some(Subject::Context(context)) = key.subject()
                && contexts.iter().all(|filter| filter.context != context)
            {
                let written = &tuning.contexts[context];
                contexts.push(Filter {
                    context,
                    when: names.formula(&written.when),
                    least: names.formula(&written.least),
                });
            }
        }
        let keys = names.keys.take();
        let asks_allies = keys.iter().any(|key| matches!(key, Key::Told(..)));
        (Self { behaviours, subjects, query_facts, roles, contexts, asks_allies, tells: Vec::new() }, keys)
    }
}

impl Repertoire {
    /// `actions` and `facts` are in the order of the vocabulary's.
    pub fn new(rules: &Rules, actions: &[Compile], facts: &'static [ReadFact]) -> Self {
        let (mut habits, keys): (Vec<_>, Vec<_>) =
            rules.breeds.iter().map(|breed| Habits::of(rules, breed, actions)).unzip();
        let asked = Vec::from_iter(
            keys.iter()
                .flatten()
                .filter_map(|key| if let Key::Told(_, name) = key { Some(*name) } else { None }),
        );
        for (habits, breed) in habits.iter_mut().zip(&*rules.breeds) {
            let own =
                Scope::new(&rules.tuning, &breed.kind).plain_keys().map(|(name, key)| (Name::of(name), key));
            habits.tells = own.filter(|(name, _)| asked.contains(name)).collect();
        }
        Self { habits, facts }
    }
}
