//! Brings minds up to date, so that an edit shows on the next tick.

use super::Mind;
use super::blackboard::Layout;
use super::weapon::Gun;
use crate::Id;
use crate::body::Body;
use crate::rules::Rules;
use rookery_ai::Arena;

impl Rules {
    /// Whether an agent can go on from where it is in its tree. It is slow.
    pub fn keeps_its_plans(&self, now: usize, old: &Self, was: usize) -> bool {
        let (new, old) = (&self.breeds[now], &old.breeds[was]);
        let mut queries = new.actions.iter().filter_map(|leaf| leaf.query);
        old.tree == new.tree
            && old.actions == new.actions
            && queries.all(|query| old.queries.get(query) == new.queries.get(query))
            && (old.build.traveller(), old.build.gait) == (new.build.traveller(), new.build.gait)
    }
}

impl Mind {
    /// `now` is its breed's new index.
    pub fn retune(&mut self, (rules, now): (&Rules, usize), old: &Rules, keeps_its_plans: bool) {
        let was = old.kind(std::mem::replace(&mut self.kind, now));
        let kind = rules.kind(now);
        self.senses.look_now |= was.perception != kind.perception;
        self.board.retune(Layout(&was.blackboard, &was.marks), Layout(&kind.blackboard, &kind.marks));
        if !was.guns().map(|(_, name, _)| name).eq(kind.guns().map(|(_, name, _)| name)) {
            self.guns = smallvec::smallvec![Gun::READY; kind.weapons.len() + 1];
        }
        if !kind.is_armed() {
            self.stop_attacking();
        }
        if !old.tuning.contexts.keys().eq(rules.tuning.contexts.keys()) {
            self.chosen.clear();
        }
        if !keeps_its_plans {
            self.nodes.clear();
        }
        self.choice.take_if(|choice| {
            choice.decision.plan != rules.breeds[now].queries[rules.breeds[now].targets_by]
        });
    }
}

/// Gives those whose kind is gone.
pub fn retune(minds: &mut Arena<Mind>, bodies: &mut Arena<Body>, rules: &Rules, old: &Rules) -> Vec<Id> {
    let mut orphans = Vec::new();
    let mut keeps = vec![None; old.breeds.len()];
    for (id, mind) in minds.iter_mut() {
        let Some(body) = bodies.get_mut(id) else { continue };
        let Some(now) = rules.tuning.enemies.get_index_of(&*body.kind) else {
            orphans.push(id);
            continue;
        };
        let was = mind.kind;
        mind.retune(
            (rules, now),
            old,
            *keeps[was].get_or_insert_with(|| rules.keeps_its_plans(now, old, was)),
        );
        mind.refit(rules, body);
    }
    orphans
}

/// Makes every agent decide again, because the geometry that it decided in is gone.
pub fn reconsider_all<'a>(minds: impl Iterator<Item = &'a mut Mind>) {
    for mind in minds {
        mind.nodes.clear();
        mind.decision = None;
        mind.setback = None;
        mind.engine.forget_walls();
    }
}
