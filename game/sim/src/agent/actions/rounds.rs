//! Patrolling one of the level's routes.

use super::{Action, Behaviour, Names, RETRY_SECONDS, pace};
use crate::agent::{ARRIVED_WITHIN, Agent};
use rookery_ai::tree::Status;
use rookery_content::declare::*;
use rookery_content::level::Route;

records! {
    /// Goes to the next point of the closest of the level's `routes`. Fails with no route in reach, or no path.
    pub struct Rounds {
        /// How fast it goes.
        pace: f32 = pace(),
    }
}

impl Action for Rounds {
    const WORD: &'static str = "rounds";

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            if agent.is_fixed() || agent.env.level.routes.is_empty() {
                return Status::Failure;
            }
            self.walk_on(agent, step.is_fresh).unwrap_or_else(|| step.fail_for(RETRY_SECONDS))
        })
    }
}

/// The point of a route that is closest to an agent's home.
struct Entrance<'a> {
    route: &'a Route,
    point: usize,
    distance: f32,
}

fn closest_entrance<'a>(agent: &Agent<'a>) -> Option<Entrance<'a>> {
    let home = agent.mind.home.position;
    let open = agent.env.level.routes.values().filter(|route| route.admits(&agent.body.kind));
    let entrances = open.flat_map(|route| {
        let points = route.points.values().enumerate();
        points.map(move |(point, waypoint)| Entrance { route, point, distance: waypoint.at.distance(home) })
    });
    entrances.filter(|it| it.distance <= it.route.reach).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

impl Rounds {
    fn walk_on(&self, agent: &mut Agent, is_fresh: bool) -> Option<Status> {
        let Entrance { route, point, .. } = closest_entrance(agent)?;
        let next = agent.mind.waypoint.map_or(point, |last| (last + 1) % route.points.len());
        let goal = agent.env.goal_for(agent.body, route.points[next].at);
        if is_fresh && let Some(goal) = goal {
            agent.drop_the_route();
            agent.drop_the_claim();
            agent.seek(goal);
        }
        let status = if agent.mind.route.has_arrived(agent.body, ARRIVED_WITHIN + agent.body.radius) {
            Some(Status::Success)
        } else {
            goal.and_then(|_| agent.travel(self.pace))
        };
        if status != Some(Status::Running) {
            agent.mind.waypoint = Some(next);
        }
        status
    }
}
