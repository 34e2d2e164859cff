//! An action that another game carries out.

use super::{Action, Behaviour, Names};
use crate::outside::{Errand, Request};
use crate::ticks;
use indexmap::IndexMap;
use rookery_ai::tree::{Actor, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Name, Site, require_name};
use std::sync::Arc;

records! {
    /// Asks [your own game](runtime.md#your-own-facts-and-actions) to do something, and runs until that reports success or failure.
    pub struct AskTheGame {
        /// The name that your game knows it by.
        action: String = text("").required(),
        /// Values for your game, which Rookery only passes on.
        with: IndexMap<String, String> = named_of(text(""), 16),
        /// The subject whose place your game is given. With none now, it is given the agent's.
        at: String = text("self"),
        /// With no game to answer, as in a study, it succeeds after this long.
        seconds: f32 = number(1.0, 0.0..=3600.0, "s"),
    }
}

impl Action for AskTheGame {
    const WORD: &'static str = "game";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.at("action", require_name(&self.action))?;
        site.subject("at", &self.at).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let at = names.subject(&self.at);
        let name = Name::of(&self.action);
        let errand = Arc::new(Errand { action: self.action, values: self.with.into_iter().collect() });
        Box::new(move |agent, step| {
            let outside = agent.known.outside;
            let began = step.timer.began;
            match outside.answer(agent.id, name).filter(|_| !step.is_fresh) {
                Some(true) => return Status::Success,
                Some(false) => {
                    return agent.fail(|| format!("the game says that `{}` failed", errand.action));
                }
                None if !outside.is_there && step.tick >= began + ticks(self.seconds) => {
                    return Status::Success;
                }
                None => {}
            }
            agent.tell(|_| match outside.is_there {
                true => format!("→ it waits for the game to finish `{}`", errand.action),
                false => {
                    format!("→ no game is here to do `{}`, so that takes {} s", errand.action, self.seconds)
                }
            });
            let place = agent.reader().first(at).map_or(agent.body.position, |mark| mark.pose.position);
            agent.mind.intent.requests.push(Request { errand: errand.clone(), began, place });
            Status::Running
        })
    }
}
