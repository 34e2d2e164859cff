//! A kind's tree, with its names turned into indices.

use rookery_ai::tree::Node;
use rookery_content::Tuning;
use rookery_content::tuning::Kind;

/// Each action is known by its index among its breed's.
pub type Tree = rookery_ai::tree::Tree<usize, Key>;

/// A value on the blackboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Fact(usize),
    /// The share of health that one of the kind's parts has left.
    Part(usize),
    Own(usize),
}

/// A node that is an action.
#[derive(PartialEq)]
pub struct Leaf {
    pub node: Node,
    /// Among the vocabulary's.
    pub action: usize,
    pub query: Option<usize>,
}

const VALID: &str = "a valid tuning names only what it holds";

/// Every key on a kind's blackboard, with its name.
pub fn keys<'a>(tuning: &Tuning, kind: &'a Kind) -> impl Iterator<Item = (&'a str, Key)> + use<'a> {
    let facts = tuning.facts_of(kind).map(|(index, fact)| (fact.name, Key::Fact(index)));
    let parts = kind.parts.keys().enumerate().map(|(index, name)| (name.as_str(), Key::Part(index)));
    let own = kind.blackboard.keys().enumerate().map(|(index, name)| (name.as_str(), Key::Own(index)));
    facts.chain(parts).chain(own)
}

pub fn compile(tuning: &Tuning, kind: &Kind) -> (Tree, Vec<Leaf>) {
    let mut leaves = Vec::new();
    let key = |name: &str| keys(tuning, kind).find(|(other, _)| *other == name).expect(VALID).1;
    let tree = Tree::compile(&kind.tree, &tuning.trees, key, |node| {
        let action =
            tuning.vocabulary.actions.iter().position(|action| action.word == node.word).expect(VALID);
        let query = node.query().and_then(|name| tuning.queries.get_index_of(name));
        leaves.push(Leaf { node: node.clone(), action, query });
        leaves.len() - 1
    });
    (tree, leaves)
}
