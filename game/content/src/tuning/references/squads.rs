//! Squads, and contexts of agents.

use super::*;

impl Checker<'_> {
    pub(super) fn squads(&mut self) {
        let tuning = self.tuning;
        for (name, squad) in &tuning.squads {
            let path = format!("squads.{name}");
            let facts = SquadFact::ALL.iter().map(|fact| fact.word());
            self.marks(&path, &squad.marks, names(&squad.blackboard).chain(facts).collect());
            let members =
                Vec::from_iter(tuning.enemies.values().filter(|kind| kind.squad.as_ref() == Some(name)));
            for (name, role) in &squad.roles {
                for (key, text) in [("when", &role.when), ("prefer", &role.prefer)] {
                    let scopes = members.iter().map(|kind| Scope::new(tuning, kind));
                    self.shared_formula(format!("{path}.roles.{name}.{key}"), text, scopes);
                }
            }
        }
    }

    pub(super) fn contexts(&mut self) {
        let tuning = self.tuning;
        for (name, context) in &tuning.contexts {
            let path = format!("contexts.{name}");
            if facts::is_a_word_of_formulas(name) || Context::WORDS.contains(&&**name) {
                self.refuse(&path, format!("`{name}` means something else already"), "pick another name");
            }
            for kind in &context.kinds {
                let known = names(&tuning.enemies).chain([SHIP_KIND, INVADER_KIND]);
                self.note(format!("{path}.kinds"), unknown("enemy kind", kind, known));
            }
            for (key, text) in [("when", &context.when), ("least", &context.least)] {
                self.shared_formula(format!("{path}.{key}"), text, self.scopes().map(Scope::with_it));
            }
        }
    }

    /// It must make sense to at least one of those who may use it.
    pub(super) fn shared_formula<'a>(
        &mut self,
        path: String,
        text: &str,
        scopes: impl Iterator<Item = Scope<'a>>,
    ) {
        let verdict = rookery_ai::formula::Formula::parse(text)
            .and_then(|_| any_of(scopes.map(|it| it.formula(text).map(drop))));
        self.note(path, verdict);
    }
}

/// `Ok` if one is, or there are none. Otherwise it is the last problem, since a designer's own kinds come last.
pub(super) fn any_of(verdicts: impl Iterator<Item = Result<(), Problem>>) -> Result<(), Problem> {
    let mut last = Ok(());
    for verdict in verdicts {
        last = verdict;
        if last.is_ok() {
            break;
        }
    }
    last
}
