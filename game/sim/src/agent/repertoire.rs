//! What the words in one tuning's trees do.

use super::Mind;
use super::actions::{Behaviour, Compile, Names};
use super::facts::ReadFact;
use crate::body::Body;
use crate::rules::{Key, Rules};
use rookery_ai::Scene;

#[derive(Default)]
pub struct Repertoire {
    /// For each kind, in the order of its breed's actions.
    behaviours: Vec<Vec<Behaviour>>,
    facts: &'static [ReadFact],
}

impl Repertoire {
    /// `actions` and `facts` are in the order of the vocabulary's.
    pub fn new(rules: &Rules, actions: &[Compile], facts: &'static [ReadFact]) -> Self {
        let kinds = rules.breeds.iter().zip(rules.tuning.enemies.values());
        let behaviours = kinds.map(|(breed, kind)| {
            let names = Names { tuning: &rules.tuning, kind };
            breed.actions.iter().map(|leaf| actions[leaf.action](&leaf.node, &names)).collect()
        });
        Self { behaviours: behaviours.collect(), facts }
    }

    pub(super) fn behaviour(&self, kind: usize, action: usize) -> &Behaviour {
        &self.behaviours[kind][action]
    }

    pub fn read(&self, key: Key, mind: &Mind, body: &Body, scene: &Scene) -> f32 {
        match key {
            Key::Fact(index) => self.facts[index](mind, body, scene),
            Key::Part(index) => body.parts[index].health / body.parts[index].max_health,
            Key::Own(index) => mind.blackboard[index],
        }
    }
}
