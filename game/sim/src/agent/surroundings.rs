//! What a query is told of the world about an agent.

use super::Reader;
use crate::Id;
use rookery_ai::Few;
use rookery_ai::eqs::{Plan, Pose, Situation};
use std::borrow::Cow;
use std::cmp::Reverse;
use std::sync::Arc;

impl<'a> Reader<'a> {
    /// With its own weights.
    pub fn plan(&self, query: usize) -> Cow<'a, Arc<Plan>> {
        let plan = &self.env.rules.breeds[self.mind.kind].queries[query];
        let changed = self.mind.changes.as_ref().and_then(|changes| changes.kind.weights.get(&plan.name));
        changed.map_or(Cow::Borrowed(plan), |weights| Cow::Owned(plan.reweighted(weights).into()))
    }

    /// For a choice of place. `held` is the point that this query chose for it last time.
    pub fn situation(&self, query: usize, held: Option<glam::Vec3>, chance: u64) -> Situation {
        let plan = &self.env.rules.queries[query];
        let mut situation = self.about_it(query, chance);
        situation.held = held;
        situation.note_claims(
            plan,
            self.body,
            self.known.bodies,
            &self.known.claims,
            self.env.geometry.bounds,
        );
        situation
    }

    /// For a choice of agent.
    pub fn line_up(&self, query: usize, chance: u64) -> Situation {
        let mut situation = self.about_it(query, chance);
        situation.picks_an_agent = true;
        situation
    }

    fn about_it(&self, query: usize, chance: u64) -> Situation {
        let Self { env, known, mind, body, .. } = *self;
        let plan = &env.rules.queries[query];
        let habits = &known.repertoire.habits[mind.kind];
        let mut situation = Situation::alone(body, mind.tuning(env.rules).flight.wall_gap, chance);
        if let Some(crossing) = &mind.route.crossing {
            situation.myself.position = crossing.link.to;
        }
        situation.home = mind.home;
        situation.note_target(mind.focus.as_ref());
        situation.target_age = mind.focus.map_or(0.0, |belief| env.since(belief.sensed_at));
        situation.lighting = plan.reads_light().then(|| known.lighting.clone());
        situation.ground.extend(known.ground.cloned());
        situation.note_landmarks(plan, |number| {
            habits.subjects[number].into_iter().flat_map(|it| self.each(it)).map(|mark| mark.pose).collect()
        });
        let targets = std::iter::once_with(|| self.most_pressing_targets()).flatten();
        situation.note_agents(plan, body, known.bodies, targets, |other| env.rules.tags_of(&other.kind));
        situation.note_facts(|id| {
            let reader = self.about(self.who_is(id));
            habits.query_facts[query].iter().map(|formula| reader.value(formula)).collect()
        });
        situation
    }

    /// A query takes only the first few.
    fn most_pressing_targets(&self) -> impl Iterator<Item = (Id, Pose)> + use<'a> {
        let mut beliefs = Few::from_iter(&self.mind.senses.beliefs);
        let latched = self.mind.cockpit.as_ref().and_then(|it| it.latched);
        beliefs.sort_unstable_by_key(|it| {
            let urgency = (latched == Some(it.target), it.awareness, it.in_sight_since.is_some());
            (Reverse(urgency), it.position.distance_squared(self.body.position).to_bits(), it.target)
        });
        beliefs.into_iter().map(|belief| (belief.target, Pose::believed(belief)))
    }
}
