//! The actions and blackboard keys of an agent's tree, with their names turned into indices.

use rookery_content::Tuning;
use rookery_content::tuning::{Fact, Kind, Landmark, Manner, Node, Stroke};

pub type Tree = rookery_ai::tree::Tree<Action, Key>;

/// A value on the blackboard.
#[derive(Clone, Copy, PartialEq)]
pub enum Key {
    Fact(Fact),
    /// The share of health that one of the kind's parts has left.
    Part(usize),
    Own(usize),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Action {
    Query { query: usize, pace: f32, requery: bool, ends: bool },
    Chase { within: f32, pace: f32 },
    Rounds { pace: f32 },
    Scan { seconds: f32 },
    Set { key: usize, value: f32, add: bool },
    Shoot,
    Latch,
    Charge,
    Drive { manner: Manner, pace: f32 },
    Run { to: Landmark, pace: f32 },
    Kick { query: usize, stroke: Stroke },
    Tackle,
    Board,
    Shelter,
}

const VALID: &str = "a valid tuning names only what it holds";

impl Key {
    /// Every key on a kind's blackboard, with its name.
    pub fn all(kind: &Kind) -> impl Iterator<Item = (&str, Self)> {
        let facts = kind.facts().map(|fact| (fact.word(), Self::Fact(fact)));
        let parts = kind.parts.keys().enumerate().map(|(index, name)| (name.as_str(), Self::Part(index)));
        let own = kind.blackboard.keys().enumerate().map(|(index, name)| (name.as_str(), Self::Own(index)));
        facts.chain(parts).chain(own)
    }

    fn named(name: &str, kind: &Kind) -> Self {
        Self::all(kind).find(|(other, _)| *other == name).expect(VALID).1
    }
}

pub fn compile(kind: &Kind, tuning: &Tuning) -> Tree {
    Tree::compile(
        &kind.tree,
        &tuning.trees,
        |name| Key::named(name, kind),
        |node| Action::of(node, kind, tuning),
    )
}

impl Action {
    pub fn query(self) -> Option<usize> {
        match self {
            Self::Query { query, .. } | Self::Kick { query, .. } => Some(query),
            _ => None,
        }
    }

    fn of(node: &Node, kind: &Kind, tuning: &Tuning) -> Self {
        let query = |name: &str| tuning.queries.get_index_of(name).expect(VALID);
        match node {
            Node::Selector(_)
            | Node::Sequence(_)
            | Node::Parallel(_)
            | Node::Utility(_)
            | Node::Subtree(_)
            | Node::Wait(_) => {
                unreachable!("the tree runs these itself")
            }
            Node::Go(go) => {
                Action::Query { query: query(&go.query), pace: go.pace, requery: go.requery, ends: true }
            }
            Node::Keep(keep) => {
                Action::Query { query: query(&keep.query), pace: keep.pace, requery: true, ends: false }
            }
            Node::Chase(chase) => Action::Chase { within: chase.within, pace: chase.pace },
            Node::Rounds(rounds) => Action::Rounds { pace: rounds.pace },
            Node::Scan(scan) => Action::Scan { seconds: scan.seconds },
            Node::Set(set) => Action::Set {
                key: kind.blackboard.get_index_of(&set.key).expect(VALID),
                value: set.value,
                add: set.add,
            },
            Node::Shoot(_) => Action::Shoot,
            Node::Latch(_) => Action::Latch,
            Node::Charge(_) => Action::Charge,
            Node::Drive(drive) => Action::Drive { manner: drive.manner, pace: drive.pace },
            Node::Run(run) => Action::Run { to: run.to, pace: run.pace },
            Node::Kick(kick) => Action::Kick { query: query(&kick.query), stroke: kick.stroke },
            Node::Tackle(_) => Action::Tackle,
            Node::Board(_) => Action::Board,
            Node::Shelter(_) => Action::Shelter,
        }
    }
}
