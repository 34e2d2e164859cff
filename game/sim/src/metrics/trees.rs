//! How much each node of each tree runs.

use super::Reading;
use crate::rules::Rules;
use std::collections::BTreeMap;

/// In the order of the breeds.
#[derive(Clone, Default)]
pub struct TreeTallies(Vec<TreeTally>);

#[derive(Clone, Default)]
struct TreeTally {
    /// Of all its agents together.
    ticks: u64,
    nodes: Vec<u64>,
}

impl TreeTallies {
    /// Gives a count for each node of the breed's tree.
    #[inline]
    pub fn count_a_tick(&mut self, breed: usize, nodes: usize) -> &mut [u64] {
        if self.0.len() <= breed {
            self.0.resize(breed + 1, TreeTally::default());
        }
        let tally = &mut self.0[breed];
        if tally.ticks == 0 {
            tally.nodes.clear();
            tally.nodes.resize(nodes, 0);
        }
        tally.ticks += 1;
        &mut tally.nodes
    }

    /// Adds what another has counted, and leaves that to start afresh.
    pub fn take_from(&mut self, other: &mut Self) {
        for (breed, theirs) in other.0.iter_mut().enumerate().filter(|(_, tally)| tally.ticks > 0) {
            for (sum, count) in self.count_a_tick(breed, theirs.nodes.len()).iter_mut().zip(&theirs.nodes) {
                *sum += count;
            }
            self.0[breed].ticks += std::mem::take(&mut theirs.ticks) - 1;
        }
    }

    /// `None` for a breed that has not run.
    pub fn share(&self, breed: usize, node: usize) -> Option<f32> {
        let tally = self.0.get(breed)?;
        Some(*tally.nodes.get(node)? as f32 / tally.ticks as f32)
    }

    /// A tree that has gained, lost or moved a node is counted afresh.
    pub fn retune(&mut self, rules: &Rules, old: &Rules) {
        let paths = |rules: &'_ Rules, breed: usize| {
            Vec::from_iter(rules.breeds[breed].tree.nodes.iter().map(|it| it.path.clone()))
        };
        let kept = (0..rules.breeds.len()).map(|now| {
            let was =
                rules.same_breed_in(now, old).filter(|was| self.0.get(*was).is_some_and(|it| it.ticks > 0));
            was.filter(|was| paths(old, *was) == paths(rules, now))
                .map(|was| self.0[was].clone())
                .unwrap_or_default()
        });
        self.0 = kept.collect();
    }

    /// The share of time, over the breeds that have a node, for each name that `name_of` gives it from its tree, name and path.
    pub fn shares<N: Ord>(
        &self,
        rules: &Rules,
        name_of: impl Fn(&str, &str, &str) -> N,
    ) -> BTreeMap<N, Reading> {
        let mut all = BTreeMap::new();
        for (tally, breed) in self.0.iter().zip(&*rules.breeds).filter(|(tally, _)| tally.ticks > 0) {
            let mut own = BTreeMap::<N, u64>::new();
            for (ran, node) in tally.nodes.iter().zip(&breed.tree.nodes) {
                *own.entry(name_of(&node.tree, &node.name, &node.path)).or_default() += ran;
            }
            for (name, ran) in own {
                let (sum, count) = all.entry(name).or_insert((0.0, 0.0));
                *sum += ran.min(tally.ticks) as f64;
                *count += tally.ticks as f64;
            }
        }
        all.into_iter().map(|(name, (sum, count))| (name, Reading::Mean { sum, count })).collect()
    }
}
