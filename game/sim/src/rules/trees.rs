//! A kind's tree, with its names turned into indices.

use rookery_ai::tree::Node;
use rookery_content::Tuning;
use rookery_content::tuning::{Key, Kind, Scope};

/// Each action is known by its index among its breed's.
pub type Tree = rookery_ai::tree::Tree<usize, Key>;

/// A node that is an action.
#[derive(PartialEq)]
pub struct Leaf {
    pub node: Node,
    /// Among the vocabulary's.
    pub action: usize,
    pub query: Option<usize>,
}

pub(super) const VALID: &str = "a valid tuning names only what it holds";

pub fn compile(tuning: &Tuning, kind: &Kind) -> (Tree, Vec<Leaf>) {
    let mut leaves = Vec::new();
    let key = |name: &str| Scope::new(tuning, kind).key(name).expect(VALID);
    let tree = Tree::compile(&kind.tree, &tuning.trees, key, |node| {
        let action =
            tuning.vocabulary.actions.iter().position(|action| action.word == node.word).expect(VALID);
        let query = node.query().and_then(|name| tuning.queries.get_index_of(name));
        leaves.push(Leaf { node: node.clone(), action, query });
        leaves.len() - 1
    });
    (tree, leaves)
}
