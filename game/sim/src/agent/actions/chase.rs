//! Going after a target.

use super::{Action, Behaviour, Names, RETRY_SECONDS, pace};
use crate::agent::Agent;
use glam::Vec3;
use rookery_ai::perception::Belief;
use rookery_ai::tree::{Endings, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Doer, Site, Subject};

const REPLAN_TICKS: u64 = 6;
/// How far ahead an interceptor plans. The floor keeps it from easing off behind a fleeing target.
const INTERCEPT_SECONDS: (f32, f32) = (0.25, 1.5);
/// A believed position is carried along walls as a ball this small, which fits wherever a ship does.
const GHOST_RADIUS: f32 = 0.1;

records! {
    /// Goes to where it believes a subject is. Fails with none, or once it is as near as a path goes.
    pub struct Chase {
        /// The subject.
        who: String = text("target"),
        /// It succeeds this close, with a clear line. At 0 it flies to intercept and never ends.
        within: f32 = number(0.0, 0.0..=200.0, "m"),
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

impl Action for Chase {
    const WORD: &'static str = "chase";

    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings { succeeds: self.within > 0.0, fails: true }
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.subject("who", &self.who).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        Box::new(move |agent, step| {
            let Some(belief) = quarry(agent, who).filter(|_| !agent.is_fixed()) else {
                return agent.fail(|| format!("there is no `{}` that it can go to", self.who));
            };
            self.pursue(agent, belief, step.is_fresh).unwrap_or_else(|| step.fail_for(RETRY_SECONDS))
        })
    }
}

fn quarry(agent: &Agent, who: Subject) -> Option<Belief> {
    if who == Subject::Target {
        return agent.mind.focus;
    }
    let reader = agent.reader();
    let mark = reader.first(who)?;
    let believed = reader.belief(mark.who).filter(|belief| belief.sensed_at >= mark.tick);
    Some(believed.copied().unwrap_or(Belief::new(agent.id, mark.pose.position)))
}

impl Chase {
    fn pursue(&self, agent: &mut Agent, belief: Belief, is_fresh: bool) -> Option<Status> {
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
    let kind = agent.mind.tuning(agent.env.rules);
    let flight_time = belief.position.distance(agent.body.position) / kind.flight.max_speed.max(1.0);
    let lead = flight_time.clamp(INTERCEPT_SECONDS.0, INTERCEPT_SECONDS.1) * kind.aim.lead;
    let ahead = agent.env.since(belief.sensed_at) + lead;
    agent.env.geometry.slide(belief.position, belief.velocity, GHOST_RADIUS, ahead).position
}
