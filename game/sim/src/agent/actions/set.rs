//! Writing numbers on the blackboard.

use super::{Action, Behaviour, Names};
use crate::agent::Deed;
use rookery_ai::tree::{Actor, Endings, Status, blackboard_value};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::text::shorten;
use rookery_content::tuning::{Doer, Key, Site};

records! {
    /// Changes a blackboard value, and succeeds. Fails if its formula is unknown.
    pub struct SetValue {
        /// A key of the kind's `blackboard`, or `squad.KEY`.
        key: String = text("").required(),
        /// The new value.
        value: f32 = blackboard_value(),
        /// A formula, in place of `value`.
        formula: Option<String> = text("").optional(),
        /// Adds `value` to the old one.
        add: bool = flag(false),
    }
}

impl SetValue {
    fn name(&self) -> String {
        if self.key.starts_with("squad.") { self.key.clone() } else { rookery_ai::tree::own_fact(&self.key) }
    }
}

impl Action for SetValue {
    const WORD: &'static str = "set";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings { succeeds: true, fails: self.formula.is_some() }
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        self.formula.iter().try_for_each(|text| site.formula("formula", text))?;
        match site.scope().key(&self.name()) {
            Ok(Key::Own(_) | Key::SquadValue(_)) => Ok(()),
            Ok(_) => {
                let cause = format!(
                    "`{}` is measured by the game, so a tree can read it and cannot set it",
                    self.key
                );
                let fix = format!("set a value of your own, named in `{}.blackboard`", site.kind_path);
                Err(Problem::new(cause, fix).at(format!("{}.key", site.node_path)))
            }
            Err(problem) if self.key.starts_with("squad.") => site.at("key", Err(problem)),
            Err(_) => site.require(false, &format!("blackboard.{}", shorten(&self.key, 50))),
        }
    }

    fn compile(self, names: &Names) -> Behaviour {
        let key = names.formula(&self.name()).facts[0].1;
        let formula = self.formula.as_ref().map(|text| names.formula(text));
        Box::new(move |agent, _| {
            let value = formula.as_ref().map_or(self.value, |formula| agent.reader().value(formula));
            let old = agent.read(key);
            let new = if self.add { old + value } else { value };
            match key {
                _ if !new.is_finite() => return agent.fail(|| "its formula is unknown".into()),
                Key::SquadValue(slot) => agent.order(Deed::NoteValue { slot, value, adds: self.add }),
                Key::Own(slot) => agent.mind.note(slot, new),
                _ => return Status::Failure,
            }
            agent.tell(|_| format!("→ * {} changes from {old} to {new}", self.key));
            Status::Success
        })
    }
}
