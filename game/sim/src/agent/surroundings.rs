//! What a query is told of the world about an agent.

use crate::Id;
use crate::body::Body;
use crate::rules::Env;
use rookery_ai::Arena;
use rookery_ai::eqs::{Claims, GroundTags, Landmarks, Plan, Pose, Situation};
use rookery_ai::perception::Belief;
use rookery_content::declare::words;
use std::sync::Arc;

words! {
    /// The landmark that each agent has from its own beliefs. It is the first to be registered.
    pub enum Believed {
        Opponents = "opponents",
    }
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    pub landmarks: &'a Landmarks,
    pub ground: Option<&'a Arc<dyn GroundTags>>,
    pub claims: &'a Claims,
}

impl Surroundings<'_> {
    /// The landmarks that are open to one agent, and the ground.
    pub fn note_places(&self, situation: &mut Situation, plan: &Plan, agent: Id, beliefs: &[Belief]) {
        situation.note_landmarks(plan, |landmark| {
            if landmark == usize::from(Believed::Opponents) {
                beliefs.iter().map(Pose::believed).collect()
            } else {
                self.landmarks.places(landmark, agent).collect()
            }
        });
        situation.ground.extend(self.ground.cloned());
    }

    pub fn note_others(
        &self,
        situation: &mut Situation,
        env: Env,
        plan: &Plan,
        body: &Body,
        bodies: &Arena<Body>,
        known: impl Iterator<Item = (Id, Pose)>,
    ) {
        situation.note_agents(plan, body, bodies, known, |other| env.rules.tags_of(&other.kind));
        situation.note_claims(plan, body, bodies, self.claims, env.geometry.bounds);
    }
}
