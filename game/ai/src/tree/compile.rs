//! Flattens a written tree, turning its names into the game's keys and actions.

use super::tuning::{ALWAYS, Bound, Gate, Node};
use crate::formula::Formula;
use indexmap::IndexMap;
use rookery_declare::Curve;

const VALID: &str = "a tree's formulas are checked before it is compiled";

/// `A` is the game's action, and `K` its key to a fact.
#[derive(PartialEq)]
pub struct Tree<A, K> {
    /// Depth first, from the root, with subtrees in place.
    pub nodes: Vec<TreeNode<A, K>>,
}

#[derive(PartialEq)]
pub struct TreeNode<A, K> {
    pub name: String,
    /// The tree that it is written in, and its tunable path there.
    pub tree: String,
    pub path: String,
    /// Its type and its conditions, in words.
    pub detail: String,
    pub depth: usize,
    pub(super) task: Task<A>,
    pub(super) when: Option<Formula<K>>,
    pub(super) needs: Vec<Need<K>>,
    pub(super) aborts: bool,
    pub(super) cooldown: f32,
    pub(super) timeout: f32,
    pub(super) score: Vec<(String, K, Curve)>,
    pub(super) worth: Option<Formula<K>>,
    pub(super) odds: f32,
    pub token: Option<K>,
    pub(super) children: Vec<usize>,
    pub(super) shows: Option<String>,
}

#[derive(PartialEq)]
pub(super) struct Need<K> {
    pub name: String,
    pub key: K,
    pub bound: Bound,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Task<A> {
    Selector,
    Sequence,
    Parallel,
    Utility { loyalty: f32 },
    Random,
    Repeat { times: u32 },
    Wait { seconds: f32 },
    Act(A),
}

struct Compiler<'a, A, K> {
    trees: &'a IndexMap<String, Node>,
    key: &'a dyn Fn(&str) -> K,
    action: &'a mut dyn FnMut(&Node) -> A,
    nodes: Vec<TreeNode<A, K>>,
}

/// A key of `needs` or `score`, as a formula would name it.
pub fn own_fact(key: &str) -> String {
    format!("self.{key}")
}

/// The fact that stands for a token.
pub fn token_fact(token: &str) -> String {
    format!("token.{token}")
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
        compiler.add_tree(root, &trees[root], 0);
        Self { nodes: compiler.nodes }
    }

    /// The facts that its conditions and scores read, each as often as it is written.
    pub fn facts(&self) -> impl Iterator<Item = (&str, K)> {
        self.nodes.iter().flat_map(|node| {
            let of_formulas = node.when.iter().chain(&node.worth).flat_map(|formula| &formula.facts);
            of_formulas
                .map(|(name, key)| (name.as_str(), *key))
                .chain(node.needs.iter().map(|need| (need.name.as_str(), need.key)))
                .chain(node.score.iter().map(|(name, key, _)| (name.as_str(), *key)))
        })
    }
}

impl<A, K> Compiler<'_, A, K> {
    fn add_tree(&mut self, tree: &str, root: &Node, depth: usize) -> usize {
        self.add(tree, (tree, format!("trees.{tree}")), root, depth)
    }

    fn formula(&self, text: &str) -> Formula<K> {
        Formula::parse(text).and_then(|it| it.resolved(|name| Ok((self.key)(name)))).expect(VALID)
    }

    fn add(&mut self, name: &str, (tree, path): (&str, String), node: &Node, depth: usize) -> usize {
        let gate = &node.gate;
        let key = self.key;
        let index = self.nodes.len();
        let task = match &*node.word {
            "selector" | "subtree" => Task::Selector,
            "sequence" => Task::Sequence,
            "parallel" => Task::Parallel,
            "utility" => Task::Utility { loyalty: node.number("loyalty") },
            "random" => Task::Random,
            "repeat" => Task::Repeat { times: node.number("times") as u32 },
            "wait" => Task::Wait { seconds: node.number("seconds") },
            _ => Task::Act((self.action)(node)),
        };
        let need = |(name, bound): (&String, &Bound)| Need {
            name: name.clone(),
            key: key(&own_fact(name)),
            bound: bound.clone(),
        };
        self.nodes.push(TreeNode {
            name: name.to_owned(),
            tree: tree.to_owned(),
            path: path.clone(),
            detail: node.detail(),
            depth,
            task,
            when: (gate.when != ALWAYS).then(|| self.formula(&gate.when)),
            needs: gate.needs.iter().map(need).collect(),
            aborts: gate.aborts,
            cooldown: gate.cooldown,
            timeout: gate.timeout,
            score: gate
                .score
                .iter()
                .map(|(name, curve)| (name.clone(), key(&own_fact(name)), curve.clone()))
                .collect(),
            worth: gate.worth.as_ref().map(|text| self.formula(text)),
            odds: gate.odds.unwrap_or(1.0),
            token: gate.token.as_ref().map(|token| key(&token_fact(token))),
            children: Vec::new(),
            shows: gate.shows.clone(),
        });
        let subtree = node.subtree().and_then(|tree| self.trees.get_key_value(tree));
        for (name, child) in node.children.iter().chain(subtree) {
            let child = match &*node.word {
                "subtree" => self.add_tree(name, child, depth + 1),
                _ => self.add(name, (tree, format!("{path}.children.{name}")), child, depth + 1),
            };
            self.nodes[index].children.push(child);
        }
        index
    }
}

impl<A: Copy, K> TreeNode<A, K> {
    pub fn action(&self) -> Option<A> {
        if let Task::Act(action) = self.task { Some(action) } else { None }
    }
}

impl Node {
    /// Its type and its conditions, in words.
    pub fn detail(&self) -> String {
        let Gate { when, needs, token, .. } = &self.gate;
        let when = (when != ALWAYS).then(|| when.clone());
        let needs = needs.iter().flat_map(|(key, bound)| {
            [(">", bound.above), ("<", bound.below)]
                .map(|(sign, limit)| Some(format!("{key} {sign} {}", limit?)))
        });
        let conditions = Vec::from_iter(when.into_iter().chain(needs.flatten()));
        let mut detail = self.word.clone();
        detail.extend((!conditions.is_empty()).then(|| format!(" when {}", conditions.join(", "))));
        detail.extend(token.as_ref().map(|token| format!(" with token {token}")));
        detail
    }
}
