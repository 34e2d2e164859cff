//! Looking round.

use super::{Action, Behaviour, Names};
use rookery_ai::tree::Status;
use rookery_content::declare::*;

records! {
    /// Stays put and turns a full circle, then succeeds.
    pub struct Scan {
        /// How long the circle takes.
        seconds: f32 = number(2.5, 0.1..=60.0, "s"),
    }
}

impl Action for Scan {
    const WORD: &'static str = "scan";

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
