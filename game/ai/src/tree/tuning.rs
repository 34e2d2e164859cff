//! A tree as a designer writes it. The nodes that steer a tree are here, and a game adds its actions.

use indexmap::IndexMap;
use rookery_declare::*;

/// The most nodes in one kind's tree, with its subtrees in place.
pub const MAX_TREE_NODES: usize = 512;

/// The keys that every node has.
#[derive(Clone, Copy)]
pub struct Gate<'a> {
    pub when: Condition,
    pub needs: &'a IndexMap<String, Bound>,
    pub aborts: bool,
    pub cooldown: f32,
    pub timeout: f32,
    pub score: &'a IndexMap<String, Curve>,
    pub shows: Option<&'a str>,
}

/// What a node does with its children, or that it is one of the game's actions.
pub enum Form<'a, N> {
    Selector(&'a IndexMap<String, N>),
    Sequence(&'a IndexMap<String, N>),
    Parallel(&'a IndexMap<String, N>),
    Utility { children: &'a IndexMap<String, N>, loyalty: f32 },
    Subtree(&'a str),
    Wait { seconds: f32 },
    Action,
}

/// A written node. [`nodes!`](crate::nodes) implements it.
pub trait NodeSpec: Sized {
    fn form(&self) -> Form<'_, Self>;
    fn type_word(&self) -> &'static str;
    fn gate(&self) -> Gate<'_>;

    fn children(&self) -> Option<&IndexMap<String, Self>> {
        match self.form() {
            Form::Selector(children)
            | Form::Sequence(children)
            | Form::Parallel(children)
            | Form::Utility { children, .. } => Some(children),
            Form::Subtree(_) | Form::Wait { .. } | Form::Action => None,
        }
    }

    /// Visits this node and all below it, each with its tunable path. It stops at subtrees.
    fn walk<'a>(&'a self, path: &str, visit: &mut impl FnMut(&str, &'a Self)) {
        visit(path, self);
        for (name, child) in self.children().into_iter().flatten() {
            child.walk(&format!("{path}.children.{name}"), visit);
        }
    }
}

/// Declares `Node`, with these actions beside the built-in nodes. It needs `use rookery_declare::*`.
#[macro_export]
macro_rules! nodes {
    (@all $(#[doc = $meaning:literal] $variant:ident = $word:literal, $name:ident { $($own:tt)* })*) => {
        records! {$(
            #[doc = $meaning]
            pub struct $name {
                $($own)*
                /// The node runs only if this holds.
                when: $crate::tree::Condition = choice($crate::tree::Condition::Always),
                /// It also needs each of these blackboard values to be within its bounds.
                needs: $crate::IndexMap<String, $crate::tree::Bound> = named::<$crate::tree::Bound>(8),
                /// `when` and `needs` also stop it once it has begun.
                aborts: bool = flag(true),
                /// How long after it has run it cannot begin again.
                cooldown: f32 = number(0.0, 0.0..=300.0, "s"),
                /// It fails once it has run this long. At 0 it has no limit.
                timeout: f32 = number(0.0, 0.0..=300.0, "s"),
                /// Its worth to a `utility` parent: the sum of these curves, each of a blackboard value.
                score: $crate::IndexMap<String, Curve> = named_of(curve(&[], span(-1000.0..=1000.0, ""), span(-10.0..=10.0, "")), 8),
                /// While it runs, this word is the agent's state in lists and in the inspector.
                shows: Option<String> = text("").optional(),
            }
        )*}

        variants! {
            pub enum Node { $($variant($name) = $word,)* }
        }

        impl $crate::tree::NodeSpec for Node {
            fn form(&self) -> $crate::tree::Form<'_, Self> {
                use $crate::tree::Form;
                match self {
                    Self::Selector(node) => Form::Selector(&node.children),
                    Self::Sequence(node) => Form::Sequence(&node.children),
                    Self::Parallel(node) => Form::Parallel(&node.children),
                    Self::Utility(node) => Form::Utility { children: &node.children, loyalty: node.loyalty },
                    Self::Subtree(node) => Form::Subtree(&node.tree),
                    Self::Wait(node) => Form::Wait { seconds: node.seconds },
                    _ => Form::Action,
                }
            }

            fn type_word(&self) -> &'static str {
                self.word()
            }

            fn gate(&self) -> $crate::tree::Gate<'_> {
                match self {$(
                    Self::$variant($name { when, needs, aborts, cooldown, timeout, score, shows, .. }) => {
                        $crate::tree::Gate { when: *when, needs, aborts: *aborts, cooldown: *cooldown, timeout: *timeout, score, shows: shows.as_deref() }
                    }
                )*}
            }
        }
    };
    ($($actions:tt)*) => {
        $crate::nodes! {
            @all
            /// Runs the first child that does not fail, trying from the top on every tick.
            Selector = "selector", Selector {
                /// Nodes, most important first.
                children: $crate::IndexMap<String, Node> = named::<Node>(32).required(),
            }

            /// Runs its children in turn, and fails when one does.
            Sequence = "sequence", Sequence {
                /// Nodes, in order.
                children: $crate::IndexMap<String, Node> = named::<Node>(32).required(),
            }

            /// Runs all its children on every tick, and ends as the first of them does.
            Parallel = "parallel", Parallel {
                /// Nodes. The first one is the main task.
                children: $crate::IndexMap<String, Node> = named::<Node>(32).required(),
            }

            /// Runs the child with the highest `score` that does not fail, scoring them on every tick.
            Utility = "utility", Utility {
                /// Nodes. The earlier one wins a tie.
                children: $crate::IndexMap<String, Node> = named::<Node>(32).required(),
                /// Added to the running child's score, so that close scores do not flap.
                loyalty: f32 = number(0.1, 0.0..=10.0, ""),
            }

            /// Runs another tree in this place.
            Subtree = "subtree", Subtree {
                /// The name of the tree.
                tree: String = text("").required(),
            }

            /// Does nothing for a time, then succeeds.
            Wait = "wait", Wait {
                /// How long it waits.
                seconds: f32 = number(1.0, 0.0..=300.0, "s"),
            }

            $($actions)*
        }
    };
}

records! {
    /// What a blackboard value must be.
    pub struct Bound {
        /// It must be more than this.
        above: Option<f32> = blackboard_value().optional(),
        /// It must be less than this.
        below: Option<f32> = blackboard_value().optional(),
    }
}

pub fn blackboard_value() -> Rule {
    number(0.0, -1000.0..=1000.0, "")
}

words! {
    pub enum Condition {
        Always = "always",
        Patrolling = "patrolling",
        Searching = "searching",
        Attacking = "attacking",
        SeesTarget = "sees_target",
    }
}
