//! Fighting from cover. The place that an agent holds is its claim, so no ally takes it, and it lapses with the action.

use super::go::Trip;
use super::{Action, Behaviour, Names, pace};
use crate::agent::Agent;
use glam::Vec3;
use rookery_ai::cover::firing_place;
use rookery_ai::math::chance_at;
use rookery_ai::tree::{Actor, Endings, Status};
use rookery_content::declare::*;
use rookery_content::tuning::Doer;

/// In radii: it is in cover this close to its place, and it keeps down while it is within the second.
const TUCKED_IN: f32 = 0.6;
const KEEPS_DOWN: f32 = 3.0;
/// In radii: farther than this from its place, it holds none. A peek stays within it.
const HOLDS_WITHIN: f32 = 8.0;
const REAIM_TICKS: u64 = 15;

records! {
    /// Runs a query, goes to the winner and crouches there. Then it succeeds. Fails with no point or no path.
    pub struct TakeCover {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Fails unless it is `flanked`. Then it takes other cover, as `take_cover` does.
    pub struct LeaveCover {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Stays crouched in the cover that it has taken, then succeeds. Fails with none, or when it is `flanked`.
    pub struct Hide {
        /// For how long.
        seconds: f32 = number(1.5, 0.0..=300.0, "s"),
        /// Each time, up to this much is added by chance.
        jitter: f32 = number(1.0, 0.0..=300.0, "s"),
    }

    /// Stands up in its cover, or steps out beside it, to see its target. Never succeeds. Fails with no cover or no line of fire.
    pub struct Peek {}

    /// Crouches wherever it is, and moves slowly. Never ends.
    pub struct Crouch {}
}

impl Agent<'_> {
    /// The place in cover that it has got to.
    fn cover(&self) -> Option<Vec3> {
        let has_taken_it = self.mind.was_in_cover || self.mind.intent.cover.is_some();
        self.claim().filter(|place| {
            has_taken_it && place.distance(self.body.station()) < self.body.radius * HOLDS_WITHIN
        })
    }

    /// Keeps its claim on `cover` while it goes to `place`.
    fn hold(&mut self, cover: Vec3, place: Vec3) {
        if self.mind.route.goal != Some(place) {
            self.seek(place);
        }
        self.mind.intent.cover = Some(cover);
        self.travel(1.0);
    }

    /// Gets back down behind its cover. False if it has none.
    pub(super) fn duck(&mut self) -> bool {
        let Some(cover) = self.cover() else { return false };
        self.hold(cover, cover);
        self.mind.intent.crouch |= cover.distance(self.body.station()) < self.body.radius * KEEPS_DOWN;
        true
    }
}

fn go_to_cover(query: usize, pace: f32, waits_for_a_flank: bool) -> Behaviour {
    Box::new(move |agent, step| {
        if waits_for_a_flank && step.is_fresh && !agent.mind.is_flanked() {
            agent.tell(|_| "→ it is not flanked".into());
            return Status::Failure;
        }
        let trip = Trip { query, pace, requery: true, ends_within: Some(agent.body.radius * TUCKED_IN) };
        let status = trip.run(agent, step);
        let is_near = |place: &Vec3| place.distance(agent.body.station()) < agent.body.radius * KEEPS_DOWN;
        let near = agent.claim().filter(|place| status != Status::Failure && is_near(place));
        agent.mind.intent.crouch |= near.is_some();
        if let Some(cover) = near.filter(|_| status == Status::Success) {
            agent.hold(cover, cover);
        }
        status
    })
}

impl Action for TakeCover {
    const WORD: &'static str = "take_cover";
    const DOER: Doer = Doer::Either;

    fn compile(self, names: &Names) -> Behaviour {
        go_to_cover(names.query(&self.query), self.pace, false)
    }
}

impl Action for LeaveCover {
    const WORD: &'static str = "leave_cover";
    const DOER: Doer = Doer::Either;

    fn compile(self, names: &Names) -> Behaviour {
        go_to_cover(names.query(&self.query), self.pace, true)
    }
}

impl Action for Hide {
    const WORD: &'static str = "hide";
    const DOER: Doer = Doer::Either;

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            if agent.mind.is_flanked() || !agent.duck() {
                agent.tell(|agent| {
                    format!("→ it {}", if agent.mind.is_flanked() { "is flanked" } else { "holds no cover" })
                });
                return Status::Failure;
            }
            let chance = chance_at(agent.claim().unwrap_or_default(), step.timer.began);
            let is_over = agent.env.has_passed(step.timer.began, self.seconds + self.jitter * chance);
            if is_over { Status::Success } else { Status::Running }
        })
    }
}

impl Action for Peek {
    const WORD: &'static str = "peek";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::FAILURE
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, step| {
            let Some((cover, belief)) = agent.cover().zip(agent.mind.focus) else { return Status::Failure };
            let env = agent.env;
            let is_due = step.is_fresh || env.is_turn_of(agent.id, REAIM_TICKS);
            let find = || firing_place(env.geometry, env.space, agent.body.traveller(), cover, belief.eye());
            let Some(place) = agent.mind.route.goal.filter(|_| !is_due).or_else(find) else {
                agent.tell(|_| "→ it has no line of fire from its cover".into());
                agent.duck();
                return Status::Failure;
            };
            agent.hold(cover, place);
            agent.mind.intent.crouch = false;
            Status::Running
        })
    }
}

impl Action for Crouch {
    const WORD: &'static str = "crouch";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::NONE
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, _| {
            agent.mind.intent.crouch = true;
            Status::Running
        })
    }
}
