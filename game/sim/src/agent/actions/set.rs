//! Writing on the blackboard.

use super::{Action, Behaviour, Names};
use rookery_ai::tree::{Actor, Status, blackboard_value};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::text::shorten;
use rookery_content::tuning::Site;

records! {
    /// Changes one of the kind's own blackboard values, and succeeds.
    pub struct SetValue {
        /// A key of the kind's `blackboard`.
        key: String = text("").required(),
        /// The new value.
        value: f32 = blackboard_value(),
        /// Adds `value` to the old one.
        add: bool = flag(false),
    }
}

impl Action for SetValue {
    const WORD: &'static str = "set";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        let is_its_own = site.kind.blackboard.contains_key(&self.key);
        let is_a_fact = site.tuning.facts_of(site.kind).any(|(_, fact)| fact.name == self.key);
        if !is_its_own && (is_a_fact || site.kind.parts.contains_key(&self.key)) {
            let cause =
                format!("`{}` is measured by the game, so a tree can read it and cannot set it", self.key);
            let fix = format!("set a value of your own, named in `{}.blackboard`", site.kind_path);
            return Err(Problem::new(cause, fix).at(format!("{}.key", site.node_path)));
        }
        site.require(is_its_own, &format!("blackboard.{}", shorten(&self.key, 50)))
    }

    fn compile(self, names: &Names) -> Behaviour {
        let index = names.own_value(&self.key);
        Box::new(move |agent, _| {
            let old = agent.mind.blackboard[index];
            let new = if self.add { old + self.value } else { self.value };
            agent.mind.blackboard[index] = new;
            agent.tell(|_| format!("→ * {} changes from {old} to {new}", self.key));
            Status::Success
        })
    }
}
