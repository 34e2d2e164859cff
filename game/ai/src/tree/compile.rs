//! Flattens a written tree, turning its names into the game's keys and actions.

use super::tuning::{Bound, Condition, Gate, Node};
use indexmap::IndexMap;
use rookery_declare::Curve;

/// `A` is the game's action, and `K` its key to a value on the blackboard.
#[derive(PartialEq)]
pub struct Tree<A, K> {
    /// Depth first, from the root, with subtrees in place.
    pub nodes: Vec<TreeNode<A, K>>,
}

#[derive(PartialEq)]
pub struct TreeNode<A, K> {
    pub name: String,
    /// Its type and its conditions, in words.
    pub detail: String,
    pub depth: usize,
    pub(super) task: Task<A>,
    pub(super) when: Condition,
    pub(super) needs: Vec<(K, Bound)>,
    pub(super) aborts: bool,
    pub(super) cooldown: f32,
    pub(super) timeout: f32,
    pub(super) score: Vec<(K, Curve)>,
    pub(super) children: Vec<usize>,
    pub(super) shows: Option<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task<A> {
    Selector,
    Sequence,
    Parallel,
    Utility { loyalty: f32 },
    Wait { seconds: f32 },
    Act(A),
}

struct Compiler<'a, A, K> {
    trees: &'a IndexMap<String, Node>,
    key: &'a dyn Fn(&str) -> K,
    action: &'a mut dyn FnMut(&Node) -> A,
    nodes: Vec<TreeNode<A, K>>,
}

impl<A: Copy, K: Copy + PartialEq> Tree<A, K> {
    /// `trees` must hold `root` and every subtree that is named, and no tree may hold itself.
    pub fn compile(
        root: &str,
        trees: &IndexMap<String, Node>,
        key: impl Fn(&str) -> K,
        mut action: impl FnMut(&Node) -> A,
    ) -> Self {
        let mut compiler = Compiler { trees, key: &key, action: &mut action, nodes: Vec::new() };
        compiler.add(root, &trees[root], 0);
        Self { nodes: compiler.nodes }
    }

    /// Whether its conditions or scores read this key.
    pub fn reads(&self, key: K) -> bool {
        self.nodes.iter().any(|node| {
            node.needs.iter().any(|(read, _)| *read == key) || node.score.iter().any(|(read, _)| *read == key)
        })
    }
}

impl<A, K> Compiler<'_, A, K> {
    fn add(&mut self, name: &str, node: &Node, depth: usize) -> usize {
        let gate = &node.gate;
        let index = self.nodes.len();
        let task = match &*node.word {
            "selector" | "subtree" => Task::Selector,
            "sequence" => Task::Sequence,
            "parallel" => Task::Parallel,
            "utility" => Task::Utility { loyalty: node.number("loyalty") },
            "wait" => Task::Wait { seconds: node.number("seconds") },
            _ => Task::Act((self.action)(node)),
        };
        self.nodes.push(TreeNode {
            name: name.to_owned(),
            detail: detail(&node.word, gate),
            depth,
            task,
            when: gate.when,
            needs: gate.needs.iter().map(|(key, bound)| ((self.key)(key), bound.clone())).collect(),
            aborts: gate.aborts,
            cooldown: gate.cooldown,
            timeout: gate.timeout,
            score: gate.score.iter().map(|(key, curve)| ((self.key)(key), curve.clone())).collect(),
            children: Vec::new(),
            shows: gate.shows.clone(),
        });
        let subtree = node.subtree().and_then(|tree| self.trees.get_key_value(tree));
        for (name, child) in node.children.iter().chain(subtree) {
            let child = self.add(name, child, depth + 1);
            self.nodes[index].children.push(child);
        }
        index
    }
}

fn detail(word: &str, gate: &Gate) -> String {
    let when = (gate.when != Condition::Always).then(|| gate.when.word().to_owned());
    let needs = gate.needs.iter().flat_map(|(key, bound)| {
        [(">", bound.above), ("<", bound.below)].map(|(sign, limit)| Some(format!("{key} {sign} {}", limit?)))
    });
    let conditions = Vec::from_iter(when.into_iter().chain(needs.flatten()));
    if conditions.is_empty() { word.to_owned() } else { format!("{word} when {}", conditions.join(", ")) }
}
