//! Whom an agent acts on, and whom its contexts hold.

use super::blackboard::Who;
use super::repertoire::Filter;
use super::{Known, Mind, Reader};
use crate::body::Body;
use crate::rules::Env;
use crate::{Id, metered, ticks};
use rookery_ai::Few;
use rookery_ai::eqs::Decision;
use rookery_content::tuning::Among;
use std::sync::Arc;

/// The last run of its `targets_by`.
#[derive(Clone)]
pub struct Choice {
    pub decision: Arc<Decision>,
    /// Of its beliefs then. It chooses again when one is gained, lost, seen or hidden.
    outlook: u64,
}

impl Mind {
    fn outlook(&self) -> u64 {
        let latched = self.cockpit.as_ref().and_then(|it| it.latched).map_or(0, |id| u64::from(id.0) + 1);
        self.senses.beliefs.iter().fold(latched, |sum, belief| {
            let own = u64::from(belief.target.0) * 8
                + belief.awareness as u64 * 2
                + u64::from(belief.in_sight_since.is_some());
            sum.wrapping_mul(1_000_003).wrapping_add(own + 1)
        })
    }

    /// Sets its focus, by its kind's `targets_by`.
    pub fn choose_a_target(&mut self, env: &Env, known: &Known, body: &Body) {
        let breed = &env.rules.breeds[self.kind];
        let is_plain = match &self.senses.beliefs[..] {
            [] => true,
            [only] => only.position.distance(body.position) <= breed.takes_any_target_within,
            _ => false,
        };
        if is_plain {
            self.choice = None;
            return self.focus = self.senses.beliefs.first().copied();
        }
        let outlook = self.outlook();
        let is_due = env.is_turn_of(body.id, ticks(env.rules.queries[breed.targets_by].query.interval));
        if is_due || self.choice.as_ref().is_none_or(|choice| choice.outlook != outlook) {
            let reader = Reader::new(env, known, self, body);
            let plan = reader.plan(breed.targets_by);
            let mut situation = reader.line_up(breed.targets_by, env.tick ^ u64::from(body.id.0) << 32);
            situation.held_agent = self.focus.map(|belief| belief.target);
            let (decision, _) = metered(env.meter, &plan.label, || env.run_query(&plan, situation));
            self.choice = Some(Choice { decision: decision.into(), outlook });
        }
        self.focus = self.choice.as_ref().and_then(|choice| self.senses.of(choice.decision.agent?)).copied();
    }

    /// Fills each of its contexts whose turn it is, or all of them for a tree that is starting.
    pub fn fill_contexts(&mut self, env: &Env, known: &Known, body: &Body) {
        for filter in &known.repertoire.habits[self.kind].contexts {
            let interval = env.rules.tuning.contexts[filter.context].interval;
            if self.nodes.is_empty() || env.is_turn_of(body.id, ticks(interval)) {
                let chosen = Reader::new(env, known, self, body).choose(filter);
                self.chosen.retain(|(context, _)| *context != filter.context);
                self.chosen.extend(chosen.into_iter().map(|who| (filter.context, who)));
            }
        }
    }
}

impl Reader<'_> {
    fn choose(&self, filter: &Filter) -> Few<Who> {
        let context = &self.env.rules.tuning.contexts[filter.context];
        let bodies = self.known.bodies;
        let here = self.body.position;
        let is_near = |at: glam::Vec3| at.distance_squared(here) <= context.within * context.within;
        let ally = |it: &Body| {
            (it.id != self.body.id && it.faction == self.body.faction && is_near(it.position))
                .then_some(Who::Ally(it.id))
        };
        let mut all = match context.of {
            Among::Allies => Few::from_iter(bodies.values().iter().filter_map(ally)),
            Among::Squad => {
                let members = self.squad().into_iter().flat_map(|squad| &squad.members);
                members.filter_map(|id| ally(bodies.get(*id)?)).collect()
            }
            Among::Targets => {
                let near = self.mind.senses.beliefs.iter().filter(|belief| is_near(belief.position));
                near.map(|belief| Who::Foe(belief.target)).collect()
            }
        };
        let is_of_its_kinds =
            |id: Id| bodies.get(id).is_some_and(|it| context.kinds.iter().any(|kind| **kind == *it.kind));
        all.retain(|who| {
            (context.kinds.is_empty() || who.id().is_some_and(is_of_its_kinds))
                && self.about(*who).holds(&filter.when)
        });
        let rank = |who: Who| {
            Some(self.about(who).value(&filter.least)).filter(|it| !it.is_nan()).unwrap_or(f32::MAX)
        };
        let mut ranked = Few::from_iter(all.into_iter().map(|who| (rank(who), who)));
        ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
        ranked.into_iter().take(context.count as usize).map(|(_, who)| who).collect()
    }
}

/// What each agent's allies may ask of it, as the last tick left it. It is empty if nobody asks.
pub fn reports(minds: &rookery_ai::Arena<Mind>, env: &Env, known: &Known) -> Vec<(Id, crate::body::Told)> {
    let habits = &known.repertoire.habits;
    let is_asked = habits.iter().any(|it| it.asks_allies)
        && minds.values().iter().any(|mind| habits[mind.kind].asks_allies);
    let report = |(id, mind): (Id, &Mind)| {
        let reader = Reader::new(env, known, mind, known.bodies.get(id)?);
        Some((id, habits[mind.kind].tells.iter().map(|(name, key)| (*name, reader.read(*key))).collect()))
    };
    minds.iter().take_while(|_| is_asked).filter_map(report).collect()
}
