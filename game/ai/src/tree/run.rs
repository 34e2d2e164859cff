//! Runs one agent through its tree for a tick.

use super::compile::{Task, Tree, TreeNode};
use super::tuning::{Bound, Condition};
use crate::{seconds, ticks};

/// To a parent, all but `Running` and `Success` are failures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Its `when` or its `needs` do not hold.
    #[default]
    Barred,
    CoolingDown,
    TimedOut,
    Running,
    Success,
    Failure,
}

#[derive(Clone, Copy, Default)]
pub struct NodeState {
    pub status: Status,
    pub ran_at: Option<u64>,
    /// As its `utility` parent last scored it.
    pub score: Option<f32>,
    pub began: u64,
    /// The last tick on which nothing kept it from its task.
    worked_at: Option<u64>,
    /// A sequence's current child.
    cursor: usize,
    timer: ActionTimer,
}

#[derive(Clone, Copy, Default)]
pub struct ActionTimer {
    /// When the action began what it is doing.
    pub began: u64,
    /// After a failure, it fails at no cost until this tick.
    pub retry_at: u64,
}

/// The agent that a tree drives.
pub trait Actor {
    type Action: Copy;
    type Key: Copy;

    fn holds(&self, condition: Condition) -> bool;
    fn read(&self, key: Self::Key) -> f32;
    fn act(&mut self, action: Self::Action, is_fresh: bool, timer: &mut ActionTimer) -> Status;

    /// One line of the trace. `words` runs only if someone is asking.
    fn tell(&self, words: impl FnOnce(&Self) -> String);
    fn name_of(&self, key: Self::Key) -> &str;
}

impl NodeState {
    #[inline]
    fn was_running(&self, tick: u64) -> bool {
        self.status == Status::Running && self.ran_at == Some(tick - 1)
    }
}

impl<A, K: Copy> TreeNode<A, K> {
    /// The first condition that does not hold: `None` inside for its `when`, or else one of its `needs`.
    fn bar(&self, actor: &impl Actor<Key = K>) -> Option<Option<&(K, Bound)>> {
        let fails = |(key, bound): &&(K, Bound)| {
            let value = actor.read(*key);
            bound.above.is_some_and(|least| value <= least) || bound.below.is_some_and(|most| value >= most)
        };
        if actor.holds(self.when) { self.needs.iter().find(fails).map(Some) } else { Some(None) }
    }

    fn line(&self, words: &str) -> String {
        format!("{}{}: {words}", "  ".repeat(self.depth), self.name)
    }
}

impl<A: Copy, K: Copy> Tree<A, K> {
    /// The nodes with no children that are at work after this tick.
    pub fn running_leaves<'a>(
        &'a self,
        tick: u64,
        states: &'a [NodeState],
    ) -> impl Iterator<Item = usize> + 'a {
        let nodes = states.iter().zip(&self.nodes).enumerate();
        nodes
            .filter(move |(_, (state, node))| state.was_running(tick + 1) && node.children.is_empty())
            .map(|(index, _)| index)
    }

    /// The word of the last running node that has one.
    pub fn shown(&self, tick: u64, states: &[NodeState]) -> Option<&str> {
        let running = states.iter().zip(&self.nodes).filter(|(state, _)| state.was_running(tick + 1));
        running.filter_map(|(_, node)| node.shows.as_deref()).next_back()
    }

    /// Whether a node of this name began on this tick, and did not fail at once.
    pub fn has_entered(&self, name: &str, tick: u64, states: &[NodeState]) -> bool {
        let began = |state: &NodeState| {
            state.began == tick && matches!(state.status, Status::Running | Status::Success)
        };
        states.iter().zip(&self.nodes).any(|(state, node)| began(state) && node.name == name)
    }

    /// `states` is one agent's progress through this tree. Empty states start it from the top.
    /// Gives the first leaf that is at work, if it began on this tick.
    pub fn run(
        &self,
        tick: u64,
        states: &mut Vec<NodeState>,
        actor: &mut impl Actor<Action = A, Key = K>,
    ) -> Option<usize> {
        states.resize(self.nodes.len(), NodeState::default());
        let mut run = Run { tree: self, tick, states, actor, first_leaf: None };
        run.node(0);
        run.first_leaf.filter(|leaf| run.states[*leaf].began == tick)
    }
}

struct Run<'a, A: Actor> {
    tree: &'a Tree<A::Action, A::Key>,
    tick: u64,
    states: &'a mut [NodeState],
    actor: &'a mut A,
    first_leaf: Option<usize>,
}

impl<A: Actor> Run<'_, A> {
    fn node(&mut self, index: usize) -> Status {
        let node = &self.tree.nodes[index];
        let state = &mut self.states[index];
        let tick = self.tick;
        let is_fresh = !state.was_running(tick);
        if is_fresh {
            state.began = tick;
        }
        let bar = if is_fresh || node.aborts { node.bar(self.actor) } else { None };
        let rested = state
            .worked_at
            .map(|last| tick - last)
            .filter(|rested| is_fresh && *rested <= ticks(node.cooldown));
        let status = if let Some(need) = bar {
            let verb = if is_fresh { "barred" } else { "aborted" };
            self.actor.tell(|actor| match need {
                None => node.line(&format!("{verb}, as `{}` does not hold", node.when.word())),
                Some((key, _)) => node.line(&format!(
                    "{verb}, as {} is {:.2} ({})",
                    actor.name_of(*key),
                    actor.read(*key),
                    node.detail
                )),
            });
            Status::Barred
        } else if let Some(rested) = rested {
            self.actor
                .tell(|_| node.line(&format!("cooling down, {:.2} s left", node.cooldown - seconds(rested))));
            Status::CoolingDown
        } else if node.timeout > 0.0 && tick - state.began >= ticks(node.timeout).max(1) {
            self.actor.tell(|_| node.line(&format!("timed out after {} s", node.timeout)));
            Status::TimedOut
        } else {
            state.worked_at = Some(tick);
            self.actor.tell(|_| {
                node.line(&format!("{} ({})", if is_fresh { "begins" } else { "goes on" }, node.detail))
            });
            let status = self.task(index, is_fresh);
            if status != Status::Running {
                self.actor.tell(|_| node.line(if status == Status::Success { "succeeds" } else { "fails" }));
            }
            status
        };
        if status == Status::Running && node.children.is_empty() {
            self.first_leaf.get_or_insert(index);
        }
        self.states[index].status = status;
        self.states[index].ran_at = Some(tick);
        if matches!(status, Status::Running | Status::Success) { status } else { Status::Failure }
    }

    fn task(&mut self, index: usize, is_fresh: bool) -> Status {
        let node = &self.tree.nodes[index];
        let children = node.children.iter().copied();
        match node.task {
            Task::Act(action) => self.actor.act(action, is_fresh, &mut self.states[index].timer),
            Task::Wait { seconds } if self.tick - self.states[index].began >= ticks(seconds) => {
                Status::Success
            }
            Task::Wait { .. } => Status::Running,
            Task::Selector => self.first_that_runs(children),
            Task::Utility { loyalty } => {
                let mut ranked =
                    crate::Few::from_iter(children.map(|child| (self.score(child, loyalty), child)));
                ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
                self.first_that_runs(ranked.into_iter().map(|(_, child)| child))
            }
            Task::Parallel => {
                children.map(|child| self.node(child)).reduce(|first, _| first).unwrap_or(Status::Success)
            }
            Task::Sequence => {
                let start = if is_fresh { 0 } else { self.states[index].cursor };
                let mut results = children.enumerate().skip(start).map(|(cursor, child)| {
                    self.states[index].cursor = cursor;
                    self.node(child)
                });
                results.find(|status| *status != Status::Success).unwrap_or(Status::Success)
            }
        }
    }

    fn first_that_runs(&mut self, children: impl Iterator<Item = usize>) -> Status {
        children
            .map(|child| self.node(child))
            .find(|status| *status != Status::Failure)
            .unwrap_or(Status::Failure)
    }

    fn score(&mut self, index: usize, loyalty: f32) -> f32 {
        let terms = self.tree.nodes[index].score.iter().map(|(key, curve)| curve.at(self.actor.read(*key)));
        let score = terms
            .fold(if self.states[index].was_running(self.tick) { loyalty } else { 0.0 }, |sum, term| {
                sum + term
            });
        self.states[index].score = Some(score);
        self.actor.tell(|_| self.tree.nodes[index].line(&format!("scores {score:.2}")));
        score
    }
}
