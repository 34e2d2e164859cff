//! Flattens a kind's tree, turning its names into indices.

use super::{Key, Leaf, Task, Tree, TreeNode};
use rookery_content::Tuning;
use rookery_content::tuning::{Condition, Gate, Kind, Node};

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

impl Tree {
    pub fn new(kind: &Kind, tuning: &Tuning) -> Self {
        let mut tree = Self { nodes: Vec::new() };
        tree.add(&kind.tree, &tuning.trees[&kind.tree], 0, kind, tuning);
        tree
    }

    /// The keys that its conditions and scores read.
    pub fn reads(&self, key: Key) -> bool {
        let keys = |node: &TreeNode| {
            node.needs.iter().any(|it| it.0 == key) || node.score.iter().any(|it| it.0 == key)
        };
        self.nodes.iter().any(keys)
    }

    fn add(&mut self, name: &str, node: &Node, depth: usize, kind: &Kind, tuning: &Tuning) -> usize {
        let (gate, index) = (node.gate(), self.nodes.len());
        self.nodes.push(TreeNode {
            name: name.to_owned(),
            detail: detail(node.word(), gate),
            depth,
            task: task(node, kind, tuning),
            when: gate.when,
            needs: gate.needs.iter().map(|(key, bound)| (Key::named(key, kind), bound.clone())).collect(),
            aborts: gate.aborts,
            cooldown: gate.cooldown,
            timeout: gate.timeout,
            score: gate.score.iter().map(|(key, curve)| (Key::named(key, kind), curve.clone())).collect(),
            children: Vec::new(),
            shows: gate.shows.map(str::to_owned),
        });
        let subtree =
            if let Node::Subtree(subtree) = node { tuning.trees.get_key_value(&subtree.tree) } else { None };
        for (name, child) in node.children().into_iter().flatten().chain(subtree) {
            let child = self.add(name, child, depth + 1, kind, tuning);
            self.nodes[index].children.push(child);
        }
        index
    }
}

fn task(node: &Node, kind: &Kind, tuning: &Tuning) -> Task {
    let query = |name: &str| tuning.queries.get_index_of(name).expect(VALID);
    Task::Leaf(match node {
        Node::Selector(_) | Node::Subtree(_) => return Task::Selector,
        Node::Sequence(_) => return Task::Sequence,
        Node::Parallel(_) => return Task::Parallel,
        Node::Utility(utility) => return Task::Utility { loyalty: utility.loyalty },
        Node::Wait(wait) => return Task::Wait { seconds: wait.seconds },
        Node::Go(go) => {
            Leaf::Query { query: query(&go.query), pace: go.pace, requery: go.requery, ends: true }
        }
        Node::Keep(keep) => {
            Leaf::Query { query: query(&keep.query), pace: keep.pace, requery: true, ends: false }
        }
        Node::Chase(chase) => Leaf::Chase { within: chase.within, pace: chase.pace },
        Node::Rounds(rounds) => Leaf::Rounds { pace: rounds.pace },
        Node::Scan(scan) => Leaf::Scan { seconds: scan.seconds },
        Node::Set(set) => Leaf::Set {
            key: kind.blackboard.get_index_of(&set.key).expect(VALID),
            value: set.value,
            add: set.add,
        },
        Node::Shoot(_) => Leaf::Shoot,
        Node::Latch(_) => Leaf::Latch,
        Node::Charge(_) => Leaf::Charge,
        Node::Drive(drive) => Leaf::Drive { manner: drive.manner, pace: drive.pace },
        Node::Run(run) => Leaf::Run { to: run.to, pace: run.pace },
        Node::Kick(kick) => Leaf::Kick { query: query(&kick.query), stroke: kick.stroke },
        Node::Tackle(_) => Leaf::Tackle,
        Node::Board(_) => Leaf::Board,
        Node::Shelter(_) => Leaf::Shelter,
    })
}

fn detail(word: &str, gate: Gate) -> String {
    let when = (gate.when != Condition::Always).then(|| gate.when.word().to_owned());
    let needs = gate.needs.iter().flat_map(|(key, bound)| {
        [(">", bound.above), ("<", bound.below)].map(|(sign, limit)| Some(format!("{key} {sign} {}", limit?)))
    });
    let conditions = Vec::from_iter(when.into_iter().chain(needs.flatten()));
    if conditions.is_empty() { word.to_owned() } else { format!("{word} when {}", conditions.join(", ")) }
}
