//! Bringing more agents into the fight.

use super::{Action, Behaviour, Names, VALID};
use crate::agent::Deed;
use rookery_ai::tree::Status;
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::Site;

records! {
    /// Brings in agents who know what it knows of its target, and succeeds. Fails if it has its `most` already.
    pub struct Summon {
        /// The name of their kind.
        kind: String = text("").required(),
        /// How many.
        count: u32 = whole(1, 1..=100),
        /// The subject that they appear beside.
        at: String = text("self"),
        /// It never has more than this many of its summons alive, of any kind. They are its `brood`.
        most: u32 = whole(8, 1..=2000),
    }
}

impl Action for Summon {
    const WORD: &'static str = "spawn";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.at("kind", site.tuning.require_kind(&self.kind)).and(site.subject("at", &self.at).map(drop))
    }

    fn compile(self, names: &Names) -> Behaviour {
        let kind = names.tuning.enemies.get_index_of(&self.kind).expect(VALID);
        let at = names.subject(&self.at);
        Box::new(move |agent, _| {
            let ordered = agent
                .orders
                .deeds
                .iter()
                .map(|(_, deed)| if let Deed::Summon { count, .. } = deed { *count } else { 0 });
            let brood = agent.mind.brood.len() as u32 + ordered.sum::<u32>();
            match (agent.reader().first(at), self.count.min(self.most.saturating_sub(brood))) {
                (None, _) => agent.fail(|| format!("there is no `{}`", self.at)),
                (_, 0) => agent.fail(|| format!("it has {brood} already, and its `most` is {}", self.most)),
                (Some(mark), count) => {
                    agent.order(Deed::Summon { kind, count, at: mark.pose.position });
                    Status::Success
                }
            }
        })
    }
}
