//! Runs behaviour trees. A leaf states its wish anew on every tick, so leaving a branch needs no
//! clean-up: a node that did not run on the last tick simply starts afresh.

use rookery_content::Tuning;
use rookery_content::tuning::{Condition, Node};
use serde::Serialize;

#[derive(PartialEq)]
pub struct Tree {
    /// Depth first, from the root.
    pub nodes: Vec<TreeNode>,
}

#[derive(PartialEq)]
pub struct TreeNode {
    pub name: String,
    pub word: &'static str,
    pub depth: usize,
    pub when: Condition,
    pub task: Task,
    children: Vec<usize>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Task {
    Selector,
    Sequence,
    Parallel,
    Leaf(Leaf),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Leaf {
    Query { query: usize, pace: f32, keep: bool },
    Chase { within: f32, pace: f32 },
    Scan { seconds: f32 },
    Shoot,
    Latch,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Status {
    /// Its `when` does not hold. To its parent, that is a failure.
    #[default]
    Barred,
    Running,
    Success,
    Failure,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct NodeState {
    pub status: Status,
    pub ran_at: Option<u64>,
    /// A sequence's current child.
    cursor: usize,
    pub timer: LeafTimer,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct LeafTimer {
    /// When the leaf began what it is doing.
    pub began: u64,
    /// After a failure, it fails at no cost until this tick.
    pub retry_at: u64,
}

/// The agent that a tree drives.
pub trait Actor {
    fn holds(&self, condition: Condition) -> bool;
    fn act(&mut self, leaf: Leaf, is_fresh: bool, timer: &mut LeafTimer) -> Status;
}

impl Tree {
    pub fn new(name: &str, tuning: &Tuning) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.add(name, &tuning.trees[name], 0, tuning);
        tree
    }

    fn add(&mut self, name: &str, node: &Node, depth: usize, tuning: &Tuning) -> usize {
        let query = |name: &str, pace, keep| {
            let query = tuning.queries.get_index_of(name).expect("a valid tuning names only its own queries");
            Task::Leaf(Leaf::Query { query, pace, keep })
        };
        let task = match node {
            Node::Selector(_) => Task::Selector,
            Node::Sequence(_) => Task::Sequence,
            Node::Parallel(_) => Task::Parallel,
            Node::Go(go) => query(&go.query, go.pace, false),
            Node::Keep(keep) => query(&keep.query, keep.pace, true),
            Node::Chase(chase) => Task::Leaf(Leaf::Chase { within: chase.within, pace: chase.pace }),
            Node::Scan(scan) => Task::Leaf(Leaf::Scan { seconds: scan.seconds }),
            Node::Shoot(_) => Task::Leaf(Leaf::Shoot),
            Node::Latch(_) => Task::Leaf(Leaf::Latch),
        };
        let index = self.nodes.len();
        self.nodes.push(TreeNode {
            name: name.to_owned(),
            word: node.word(),
            depth,
            when: node.when(),
            task,
            children: Vec::new(),
        });
        for (name, child) in node.children().into_iter().flatten() {
            let child = self.add(name, child, depth + 1, tuning);
            self.nodes[index].children.push(child);
        }
        index
    }

    pub fn queries(&self) -> impl Iterator<Item = usize> {
        self.nodes.iter().filter_map(|node| match node.task {
            Task::Leaf(Leaf::Query { query, .. }) => Some(query),
            _ => None,
        })
    }

    /// `states` is one agent's progress through this tree. Empty states start it from the top.
    pub fn run(&self, tick: u64, states: &mut Vec<NodeState>, actor: &mut impl Actor) {
        states.resize(self.nodes.len(), NodeState::default());
        self.run_node(0, tick, states, actor);
    }

    fn run_node(&self, index: usize, tick: u64, states: &mut [NodeState], actor: &mut impl Actor) -> Status {
        let node = &self.nodes[index];
        let is_fresh = states[index].status != Status::Running || states[index].ran_at != Some(tick - 1);
        let status = match node.task {
            _ if !actor.holds(node.when) => Status::Barred,
            Task::Leaf(leaf) => actor.act(leaf, is_fresh, &mut states[index].timer),
            Task::Selector => {
                let mut results =
                    node.children.iter().map(|child| self.run_node(*child, tick, states, actor));
                results.find(|status| *status != Status::Failure).unwrap_or(Status::Failure)
            }
            Task::Parallel => {
                let results = node.children.iter().map(|child| self.run_node(*child, tick, states, actor));
                results.reduce(|first, _| first).unwrap_or(Status::Success)
            }
            Task::Sequence => {
                let start = if is_fresh { 0 } else { states[index].cursor };
                let mut results = node.children.iter().enumerate().skip(start).map(|(cursor, child)| {
                    states[index].cursor = cursor;
                    self.run_node(*child, tick, states, actor)
                });
                results.find(|status| *status != Status::Success).unwrap_or(Status::Success)
            }
        };
        (states[index].status, states[index].ran_at) = (status, Some(tick));
        if status == Status::Barred { Status::Failure } else { status }
    }
}
