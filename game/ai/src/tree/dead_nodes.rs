//! Finds the nodes that can never run, from the tree alone. It names only those that it is sure of.

use super::compile::{Task, Tree, TreeNode};
use crate::formula::Demand;

/// The ways in which a node can end.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Endings {
    pub succeeds: bool,
    pub fails: bool,
}

/// What a game knows of its words before any fight.
pub trait Foresight<A, K> {
    fn endings(&self, action: A) -> Endings;
    /// The least and the most that a fact can be.
    fn range(&self, key: K) -> (f32, f32);
    /// It is only ever 0 or 1.
    fn is_a_flag(&self, key: K) -> bool;
    /// A node can change it within a tick.
    fn is_written(&self, key: K) -> bool;
    /// Two flags that are never both 1.
    fn excludes(&self, one: K, other: K) -> bool;
}

impl Endings {
    pub const ANY: Self = Self { succeeds: true, fails: true };
    pub const NONE: Self = Self { succeeds: false, fails: false };
    pub const SUCCESS: Self = Self { succeeds: true, fails: false };
    pub const FAILURE: Self = Self { succeeds: false, fails: true };
}

struct Search<'a, A, K> {
    tree: &'a Tree<A, K>,
    game: &'a dyn Foresight<A, K>,
    dead: Vec<(usize, String)>,
}

impl<A: Copy, K: Copy + PartialEq> Tree<A, K> {
    /// Each with the reason. Those below a dead node are left out.
    pub fn dead_nodes(&self, game: &dyn Foresight<A, K>) -> Vec<(usize, String)> {
        let mut search = Search { tree: self, game, dead: Vec::new() };
        search.visit(0, &[]);
        search.dead
    }
}

impl<A: Copy, K: Copy + PartialEq> Search<'_, A, K> {
    /// What a node's conditions ask, and whether that is all that they ask.
    fn demands(&self, node: &TreeNode<A, K>) -> (Vec<Demand<K>>, bool) {
        let of_when = node.when.as_ref().map(|when| when.demands(|key| self.game.is_a_flag(key)));
        let (mut demands, is_whole) = of_when.unwrap_or((Vec::new(), true));
        demands.extend(node.needs.iter().map(|need| Demand {
            key: need.key,
            least: need.bound.above.map_or(f32::MIN, f32::next_up),
            most: need.bound.below.map_or(f32::MAX, f32::next_down),
        }));
        (demands, is_whole)
    }

    fn range_under(&self, key: K, demands: &[Demand<K>]) -> (f32, f32) {
        demands.iter().fold(self.game.range(key), |(least, most), demand| match demand.key {
            other if other == key => (least.max(demand.least), most.min(demand.most)),
            other if demand.least > 0.0 && self.game.excludes(key, other) => (least, most.min(0.0)),
            _ => (least, most),
        })
    }

    /// Why its own keys keep it from running. `known` holds whenever it is tried.
    fn bar(&self, node: &TreeNode<A, K>, known: &[Demand<K>]) -> Option<String> {
        let (own, _) = self.demands(node);
        let is_impossible = |demands: &[Demand<K>]| {
            own.iter().map(|it| self.range_under(it.key, demands)).any(|(least, most)| least > most)
        };
        let is_constantly_false =
            node.when.as_ref().is_some_and(|it| it.facts.is_empty() && !it.holds(|_| 0.0));
        let reason = if is_constantly_false || is_impossible(&own) {
            "its condition can never hold"
        } else if is_impossible(&[known, &own].concat()) {
            "its condition cannot hold together with those above it"
        } else if node.token.is_some_and(|token| self.game.range(token).1 < 1.0) {
            "its squad has none of its token"
        } else {
            return None;
        };
        Some(reason.into())
    }

    /// Whether a node's conditions are sure to hold when `known` does.
    fn is_sure(&self, node: &TreeNode<A, K>, known: &[Demand<K>]) -> bool {
        let (demands, is_whole) = self.demands(node);
        let is_met = |demand: &Demand<K>| {
            let (least, most) = self.range_under(demand.key, known);
            known.iter().any(|it| it.key == demand.key) && least >= demand.least && most <= demand.most
        };
        is_whole && demands.iter().all(is_met)
    }

    /// The endings of its task, or `None` if it is dead.
    fn visit(&mut self, index: usize, known: &[Demand<K>]) -> Option<Endings> {
        let node = &self.tree.nodes[index];
        if let Some(reason) = self.bar(node, known) {
            self.dead.push((index, reason));
            return None;
        }
        let (own, _) = self.demands(node);
        let lasting = own.into_iter().filter(|it| node.aborts && !self.game.is_written(it.key));
        let known = Vec::from_iter(known.iter().copied().chain(lasting));
        let mut endings = match node.task {
            Task::Act(action) => self.game.endings(action),
            Task::Wait { .. } => Endings::SUCCESS,
            _ => self.visit_children(node, &known),
        };
        endings.fails |= node.cooldown > 0.0 || node.timeout > 0.0 || node.token.is_some();
        Some(endings)
    }

    fn visit_children(&mut self, node: &TreeNode<A, K>, known: &[Demand<K>]) -> Endings {
        let mut earlier = Vec::<(&TreeNode<A, K>, Endings)>::new();
        for &index in &node.children {
            let child = &self.tree.nodes[index];
            let reason = match node.task {
                Task::Selector => {
                    let if_it_could_run = [known, &self.demands(child).0].concat();
                    let hides = |it: &&(_, Endings)| !it.1.fails && self.is_sure(it.0, &if_it_could_run);
                    let first = earlier.iter().find(hides);
                    first.map(|(first, _)| {
                        format!("`{}` comes before it, and never fails when it could run", first.name)
                    })
                }
                Task::Sequence | Task::Repeat { .. } => {
                    let first = earlier.iter().find(|(_, endings)| !endings.succeeds);
                    first.map(|(first, _)| format!("`{}` comes before it, and never succeeds", first.name))
                }
                Task::Random if child.odds == 0.0 => Some("its `odds` are 0".into()),
                _ => None,
            };
            match reason {
                Some(reason) => self.dead.push((index, reason)),
                None => earlier.push((child, self.visit(index, known).unwrap_or(Endings::FAILURE))),
            }
        }
        let fails =
            |(child, endings): &(&TreeNode<A, K>, Endings)| endings.fails || !self.is_sure(child, known);
        let succeeds = |(_, endings): &(_, Endings)| endings.succeeds;
        match node.task {
            Task::Parallel => earlier
                .first()
                .map_or(Endings::SUCCESS, |first| Endings { succeeds: succeeds(first), fails: fails(first) }),
            Task::Sequence | Task::Repeat { .. } => Endings {
                succeeds: earlier.iter().all(succeeds) && !matches!(node.task, Task::Repeat { times: 0 }),
                fails: earlier.iter().any(fails),
            },
            _ => Endings { succeeds: earlier.iter().any(succeeds), fails: earlier.iter().all(fails) },
        }
    }
}
