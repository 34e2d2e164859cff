//! Behaviour trees.

use crate::declare::*;
use indexmap::IndexMap;

variants! {
    pub enum Node {
        Selector(Selector) = "selector",
        Sequence(Sequence) = "sequence",
        Parallel(Parallel) = "parallel",
        Go(Go) = "go",
        Keep(Keep) = "keep",
        Chase(Chase) = "chase",
        Scan(Scan) = "scan",
        Shoot(Shoot) = "shoot",
        Latch(LatchOn) = "latch",
    }
}

records! {
    /// Runs the first child that does not fail, trying from the top on every tick.
    pub struct Selector {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// Nodes, most important first.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs its children in turn, and fails when one does.
    pub struct Sequence {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// Nodes, in order.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs all its children on every tick, and ends as the first of them does.
    pub struct Parallel {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// Nodes. The first one is the main task.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs a query once and flies to the winner. Fails with no point or no path.
    pub struct Go {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it flies.
        pace: f32 = pace(),
    }

    /// Stays at a query's winner, and reruns the query at its interval. Fails as `go` does.
    pub struct Keep {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it flies.
        pace: f32 = pace(),
    }

    /// Flies to where it believes the target is. Fails with no target or no path.
    pub struct Chase {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// It succeeds this close. At 0 it flies to intercept and never ends.
        within: f32 = number(0.0, 0.0..=200.0, "m"),
        /// How fast it flies.
        pace: f32 = pace(),
    }

    /// Hovers and turns a full circle, then succeeds.
    pub struct Scan {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
        /// How long the circle takes.
        seconds: f32 = number(2.5, 0.1..=60.0, "s"),
    }

    /// Attacks with the kind's `weapon` whenever it can. Never ends.
    pub struct Shoot {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
    }

    /// Catches hold of the target with the kind's `latch` whenever it can. Never ends.
    pub struct LatchOn {
        /// The node runs only while this holds.
        when: Condition = choice(Condition::Always),
    }
}

fn children() -> Rule {
    named::<Node>(32).required()
}

fn pace() -> Rule {
    number(1.0, 0.05..=1.0, "× top speed")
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

impl Node {
    pub fn when(&self) -> Condition {
        match self {
            Self::Selector(Selector { when, .. })
            | Self::Sequence(Sequence { when, .. })
            | Self::Parallel(Parallel { when, .. })
            | Self::Go(Go { when, .. })
            | Self::Keep(Keep { when, .. })
            | Self::Chase(Chase { when, .. })
            | Self::Scan(Scan { when, .. })
            | Self::Shoot(Shoot { when })
            | Self::Latch(LatchOn { when }) => *when,
        }
    }

    pub fn children(&self) -> Option<&IndexMap<String, Node>> {
        match self {
            Self::Selector(Selector { children, .. })
            | Self::Sequence(Sequence { children, .. })
            | Self::Parallel(Parallel { children, .. }) => Some(children),
            _ => None,
        }
    }

    pub fn query(&self) -> Option<&str> {
        match self {
            Self::Go(Go { query, .. }) | Self::Keep(Keep { query, .. }) => Some(query),
            _ => None,
        }
    }

    /// Visits this node and all below it, each with its tunable path.
    pub fn walk(&self, path: &str, visit: &mut impl FnMut(&str, &Node)) {
        visit(path, self);
        for (name, child) in self.children().into_iter().flatten() {
            child.walk(&format!("{path}.children.{name}"), visit);
        }
    }
}
