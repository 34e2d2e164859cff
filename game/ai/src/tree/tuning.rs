//! A tree as a designer writes it. The nodes that steer a tree are here, and a game registers its actions.

use indexmap::IndexMap;
use rookery_declare::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::sync::LazyLock;

/// The most nodes in one kind's tree, with its subtrees in place.
pub const MAX_TREE_NODES: usize = 512;
/// The `when` of a node that has none.
pub const ALWAYS: &str = "always";
const NODE: &str = "Node";

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    #[serde(rename = "type")]
    pub word: String,
    #[serde(default)]
    pub children: IndexMap<String, Node>,
    #[serde(flatten)]
    pub gate: Gate,
    /// The keys of its own type.
    #[serde(flatten)]
    keys: Map<String, Value>,
}

records! {
    /// The keys that every node has.
    pub struct Gate {
        /// The node runs only if this [condition](trees.md#conditions) holds, such as `attacking and health < 0.5`.
when: String = text(ALWAYS),
        /// It also needs each of these blackboard values to be within its bounds.
        needs: IndexMap<String, Bound> = named::<Bound>(8),
        /// `when` and `needs` also stop it once it has begun.
        aborts: bool = flag(true),
        /// How long after it has run it cannot begin again.
        cooldown: f32 = number(0.0, 0.0..=300.0, "s"),
        /// It fails once it has run this long. At 0 it has no limit.
        timeout: f32 = number(0.0, 0.0..=300.0, "s"),
        /// Its worth to a `utility` parent: the sum of these curves, each of a blackboard value.
        score: IndexMap<String, Curve> = named_of(curve(&[], span(-1000.0..=1000.0, ""), span(-10.0..=10.0, "")), 8),
        /// A formula that is added to its `score`.
        worth: Option<String> = text("").optional(),
        /// How likely a `random` parent is to pick it. Without this, it is 1.
        odds: Option<f32> = number(1.0, 0.0..=1000.0, "").optional(),
        /// It runs only while it holds one of its squad's tokens of this name.
        token: Option<String> = text("").optional(),
        /// On a tree's root: values that its nodes write as `$NAME`, and that a `subtree` can give its own for.
        params: Option<IndexMap<String, String>> = named_of(text(""), 16).optional(),
        /// While it runs, this word is the agent's state in lists and in the inspector.
        shows: Option<String> = text("").optional(),
    }

    /// What a blackboard value must be.
    pub struct Bound {
        /// It must be more than this.
        above: Option<f32> = blackboard_value().optional(),
        /// It must be less than this.
        below: Option<f32> = blackboard_value().optional(),
    }

    /// Runs the first child that does not fail, trying from the top on every tick.
    pub struct Selector {
        /// Nodes, most important first.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs its children in turn, and fails when one does.
    pub struct Sequence {
        /// Nodes, in order.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs all its children on every tick, and ends as the first of them does.
    pub struct Parallel {
        /// Nodes. The first one is the main task.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs the child with the highest `score` that does not fail, scoring them on every tick.
    pub struct Utility {
        /// Nodes. The earlier one wins a tie.
        children: IndexMap<String, Node> = children(),
        /// Added to the running child's score, so that close scores do not flap.
        loyalty: f32 = number(0.1, 0.0..=10.0, ""),
    }

    /// Picks a child by its `odds`, and stays with it. If that fails, it picks among the rest.
    pub struct Random {
        /// Nodes.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs its children in turn, again and again, and fails when one does.
    pub struct Repeat {
        /// Nodes, in order.
        children: IndexMap<String, Node> = children(),
        /// It succeeds after this many rounds. At 0 it goes on.
        times: u32 = whole(0, 0..=1000),
    }

    /// Runs another tree in this place.
    pub struct Subtree {
        /// The name of the tree.
        tree: String = text("").required(),
        /// Its own values for that tree's `params`.
        with: Option<IndexMap<String, String>> = named_of(text(""), 16).optional(),
    }

    /// Does nothing for a time, then succeeds.
    pub struct Wait {
        /// How long it waits.
        seconds: f32 = number(1.0, 0.0..=300.0, "s"),
    }
}

fn children() -> Rule {
    named::<Node>(32).required()
}

pub fn blackboard_value() -> Rule {
    number(0.0, -1000.0..=1000.0, "")
}

impl Declared for Node {
    fn shape() -> Shape {
        static BUILT_IN: LazyLock<Variants> = LazyLock::new(|| {
            let own = [
                ("selector", Selector::record()),
                ("sequence", Sequence::record()),
                ("parallel", Parallel::record()),
                ("utility", Utility::record()),
                ("random", Random::record()),
                ("repeat", Repeat::record()),
                ("subtree", Subtree::record()),
                ("wait", Wait::record()),
            ];
            let options = own.map(|(word, own)| (word, &*Box::leak(own.with_keys_of(Gate::record()).into())));
            Variants { name: NODE, options: options.into() }
        });
        Shape::Variants(&|| &BUILT_IN)
    }
}

impl Node {
    /// Lets trees hold nodes of this type, which the game carries out.
    pub fn declare_action(additions: &mut Additions, word: &'static str, own: &Record) {
        additions.add_type(NODE, word, own.with_keys_of(Gate::record()));
    }

    /// Its own keys, as the record that its type was declared with.
    pub fn read<T: DeserializeOwned>(&self) -> T {
        T::deserialize(&self.keys).expect("a node is conformed to its type's record")
    }

    /// In any action, the key `query` names a query.
    pub fn query(&self) -> Option<&str> {
        self.text("query")
    }

    pub fn text(&self, key: &str) -> Option<&str> {
        self.keys.get(key)?.as_str()
    }

    /// The tree that it runs. One that has `with` has been given its own copy, as its only child.
    pub fn subtree(&self) -> Option<&str> {
        self.text("tree").filter(|_| self.word == "subtree" && self.children.is_empty())
    }

    pub(super) fn number(&self, key: &str) -> f32 {
        self.keys.get(key).and_then(Value::as_f64).unwrap_or_default() as f32
    }

    /// Visits this node and all below it, each with its tunable path. It stops at subtrees.
    pub fn walk<'a>(&'a self, path: &str, visit: &mut impl FnMut(&str, &'a Self)) {
        visit(path, self);
        for (name, child) in &self.children {
            child.walk(&format!("{path}.children.{name}"), visit);
        }
    }
}
