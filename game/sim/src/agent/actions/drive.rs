//! Driving in traffic.

use super::{Action, Behaviour, Names, RETRY_SECONDS, pace};
use crate::agent::Agent;
use crate::traffic::{Going, Order};
use rookery_ai::tree::Status;
use rookery_content::declare::*;
use rookery_content::tuning::Manner;

records! {
    /// Drives on the roads. It fails when the kind does not drive or, unless it wanders, when it is blocked, off the road or at its bunker's gate.
    pub struct Drive {
        /// `wander` keeps the rules. `panic` takes any turning, and `evacuate` the shortest way to a bunker.
        manner: Manner = choice(Manner::Wander),
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

impl Action for Drive {
    const WORD: &'static str = "drive";

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            self.drive_on(agent, step.is_fresh).unwrap_or_else(|| step.fail_for(RETRY_SECONDS))
        })
    }
}

impl Drive {
    fn drive_on(&self, agent: &mut Agent, is_fresh: bool) -> Option<Status> {
        let threat = agent.mind.focus.map(|belief| belief.position);
        let order = Order::new(self.manner, self.pace, is_fresh);
        match agent.known.traffic.advise(*agent.env, agent.body, order, threat) {
            Going::Off => return None,
            Going::On(order) => {
                agent.orders.driving = Some(order);
                return Some(Status::Running);
            }
            Going::Rejoin(point) => agent.seek(agent.env.goal_for(agent.body, point)?),
            Going::Rejoining => {}
        }
        agent.orders.driving = Some(order);
        agent.travel(self.pace)
    }
}
