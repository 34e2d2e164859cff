//! Going after a target.

use super::{Action, Behaviour, Names, RETRY_SECONDS, pace};
use crate::agent::Agent;
use glam::Vec3;
use rookery_ai::perception::Belief;
use rookery_ai::tree::Status;
use rookery_content::declare::*;

const REPLAN_TICKS: u64 = 6;
/// How far ahead an interceptor plans. The floor keeps it from easing off behind a fleeing target.
const INTERCEPT_SECONDS: (f32, f32) = (0.25, 1.5);
/// A believed position is carried along walls as a ball this small, which fits wherever a ship does.
const GHOST_RADIUS: f32 = 0.1;

records! {
    /// Goes to where it believes the target is. Fails with no target, or once it is as near as a path goes.
    pub struct Chase {
        /// It succeeds this close. At 0 it flies to intercept and never ends.
        within: f32 = number(0.0, 0.0..=200.0, "m"),
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

impl Action for Chase {
    const WORD: &'static str = "chase";

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            if agent.is_fixed() {
                return Status::Failure;
            }
            self.pursue(agent, step.is_fresh).unwrap_or_else(|| step.fail_for(RETRY_SECONDS))
        })
    }
}

impl Chase {
    fn pursue(&self, agent: &mut Agent, is_fresh: bool) -> Option<Status> {
        let belief = agent.mind.focus?;
        let here = agent.body.position;
        if belief.position.distance(here) < self.within
            && agent.env.geometry.is_line_clear(agent.body.eye(), belief.aim_point())
        {
            return Some(Status::Success);
        }
        if is_fresh {
            agent.drop_the_route();
            agent.drop_the_claim();
        } else if agent.mind.route.failure.is_some() {
            return None;
        }
        agent.mind.intent.ram = self.within == 0.0;
        if is_fresh || agent.env.is_turn_of(agent.id, REPLAN_TICKS) {
            let intercepts = agent.mind.intent.ram && belief.in_sight_since.is_some();
            let place = if intercepts { interception(agent, &belief) } else { belief.position };
            agent.seek(agent.env.goal_for(agent.body, place).unwrap_or(place));
        }
        agent.travel(self.pace)
    }
}

fn interception(agent: &Agent, belief: &Belief) -> Vec3 {
    let kind = agent.env.rules.kind(agent.mind.kind);
    let flight_time = belief.position.distance(agent.body.position) / kind.flight.max_speed.max(1.0);
    let lead = flight_time.clamp(INTERCEPT_SECONDS.0, INTERCEPT_SECONDS.1) * kind.aim.lead;
    let ahead = agent.env.since(belief.sensed_at) + lead;
    agent.env.geometry.slide(belief.position, belief.velocity, GHOST_RADIUS, ahead).position
}
