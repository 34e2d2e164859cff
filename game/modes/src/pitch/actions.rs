//! What a footballer's tree can ask for.

use super::tuning::Stroke;
use rookery_ai::tree::Status;
use rookery_content::declare::*;
use rookery_content::tuning::landmark;
use rookery_sim::agent::actions::{pace, wishing};
use rookery_sim::agent::{Action, Agent, Behaviour, Names, Wish};

records! {
    /// Runs straight for a landmark, wherever that moves. Fails if there is none, and never ends.
    pub struct RunTo {
        /// The landmark.
        to: String = landmark("anchor"),
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Runs a query, kicks the ball at the winner, and succeeds. Fails with no point.
    pub struct KickAt {
        /// The name of the query.
        query: String = text("").required(),
        /// Along the ground, through the air, or at the goal.
        stroke: Stroke = choice(Stroke::Pass),
    }

    /// Tackles whenever an opponent has the ball in reach. Never ends.
    pub struct Tackle {}
}

impl Action for RunTo {
    const WORD: &'static str = "run";

    fn compile(self, names: &Names) -> Behaviour {
        let landmark = names.landmark(&self.to);
        Box::new(move |agent, _| run(agent, landmark, self.pace).unwrap_or(Status::Failure))
    }
}

fn run(agent: &mut Agent, landmark: usize, pace: f32) -> Option<Status> {
    let place = agent.known.landmarks.closest(landmark, agent.id, agent.body.position)?;
    agent.drop_the_claim();
    agent.seek(agent.env.goal_for(agent.body, place)?);
    agent.travel(pace)
}

impl Action for KickAt {
    const WORD: &'static str = "kick";

    fn compile(self, names: &Names) -> Behaviour {
        let query = names.query(&self.query);
        Box::new(move |agent, step| {
            let decision = agent.run_query(query);
            if decision.winner.is_none() {
                return step.fail_for(decision.plan.query.interval);
            }
            agent.mind.intent.wish::<Self>(Wish { option: self.stroke.into(), decision: Some(decision) });
            Status::Success
        })
    }
}

impl Action for Tackle {
    const WORD: &'static str = "tackle";

    fn compile(self, _: &Names) -> Behaviour {
        wishing::<Self>()
    }
}
