//! Looking round.

use super::{Action, Behaviour, Names};
use rookery_ai::tree::{Endings, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Doer, Site};

records! {
    /// Stays put and turns a full circle, then succeeds.
    pub struct Scan {
        /// How long the circle takes.
        seconds: f32 = number(2.5, 0.1..=60.0, "s"),
    }

    /// Keeps its eyes on a subject, wherever it goes. Never succeeds. Fails with no such subject.
    pub struct Face {
        /// The subject.
        who: String = text("target"),
    }
}

impl Action for Scan {
    const WORD: &'static str = "scan";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            if agent.env.has_passed(step.timer.began, self.seconds) {
                return Status::Success;
            }
            agent.mind.intent.scan = Some(360.0 / self.seconds);
            Status::Running
        })
    }
}

impl Action for Face {
    const WORD: &'static str = "face";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::FAILURE
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.subject("who", &self.who).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        Box::new(move |agent, _| {
            let Some(mark) = agent.reader().first(who) else {
                return agent.fail(|| format!("there is no `{}`", self.who));
            };
            agent.mind.intent.watch = Some(mark.pose.position + agent.body.capsule().muzzle());
            Status::Running
        })
    }
}
