//! Runs one agent through its tree for a tick.

use super::compile::{Need, Task, Tree, TreeNode};
use crate::formula::told;
use crate::{seconds, ticks};

/// To a parent, all but `Running` and `Success` are failures.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Status {
    /// Its `when` or its `needs` do not hold.
    #[default]
    Barred,
    CoolingDown,
    NoToken,
    TimedOut,
    Running,
    Success,
    Failure,
}

/// A crowd's trees are more than a processor's cache holds, so this is kept small. Its ticks last for two years.
#[derive(Clone, Copy, Default)]
pub struct NodeState {
    pub status: Status,
    /// One more than the tick, so that 0 is never.
    ran_at: u32,
    /// Likewise, the last tick on which nothing kept it from its task.
    worked_at: u32,
    began: u32,
    is_scored: bool,
    score: f32,
    /// The child that it is on, and how many rounds a `repeat` has made.
    cursor: u16,
    rounds: u32,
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

    fn read(&self, key: Self::Key) -> f32;
    fn act(&mut self, action: Self::Action, is_fresh: bool, timer: &mut ActionTimer) -> Status;

    /// One line of the trace. `words` runs only if someone is asking.
    fn tell(&self, words: impl FnOnce(&Self) -> String);
    /// From 0 to 1, anew each time.
    fn chance(&mut self) -> f32;

    /// Whether a node may work under a token on this tick. Only one that is fresh may take a new one.
    fn take_token(&mut self, _token: Self::Key, _is_fresh: bool) -> bool {
        true
    }

    /// The node that took it has had its tick.
    fn leave_token(&mut self, _token: Self::Key, _status: Status) {}

    /// A node has run or succeeded on this tick.
    fn count(&mut self, _node: usize) {}
}

impl NodeState {
    #[inline]
    fn was_running(&self, tick: u64) -> bool {
        self.status == Status::Running && u64::from(self.ran_at) == tick
    }

    pub fn ran_on(&self, tick: u64) -> bool {
        u64::from(self.ran_at) == tick + 1
    }

    /// As its `utility` parent last scored it.
    pub fn score(&self) -> Option<f32> {
        self.is_scored.then_some(self.score)
    }

    #[inline]
    fn began(&self) -> u64 {
        self.began.into()
    }
}

impl<A, K: Copy> TreeNode<A, K> {
    /// The first condition that does not hold: `None` inside for its `when`, or else one of its `needs`.
    #[inline]
    fn bar(&self, actor: &impl Actor<Key = K>) -> Option<Option<&Need<K>>> {
        let fails = |Need { key, bound, .. }: &&Need<K>| {
            let value = actor.read(*key);
            !(bound.above.is_none_or(|least| value > least) && bound.below.is_none_or(|most| value < most))
        };
        let holds = self.when.as_ref().is_none_or(|when| when.holds(|key| actor.read(key)));
        if holds { self.needs.iter().find(fails).map(Some) } else { Some(None) }
    }

    fn tell_bar(&self, actor: &impl Actor<Key = K>, need: Option<&Need<K>>) -> String {
        match (need, &self.when) {
            (Some(need), _) => format!("{} is {} ({})", need.name, told(actor.read(need.key)), self.detail),
            (None, Some(when)) => match when.tell_facts(|key| actor.read(key)) {
                facts if facts.is_empty() => format!("`{}` does not hold", when.text),
                facts => format!("`{}` does not hold: {facts}", when.text),
            },
            (None, None) => String::new(),
        }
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
            state.began() == tick && matches!(state.status, Status::Running | Status::Success)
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
        run.first_leaf.filter(|leaf| run.states[*leaf].began() == tick)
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
            state.began = tick as u32;
        }
        let bar = if is_fresh || node.aborts { node.bar(self.actor) } else { None };
        let rested = state
            .worked_at
            .checked_sub(1)
            .map(|last| tick - u64::from(last))
            .filter(|rested| is_fresh && *rested <= ticks(node.cooldown));
        let status = if let Some(need) = bar {
            let verb = if is_fresh { "barred" } else { "aborted" };
            self.actor.tell(|actor| node.line(&format!("{verb}, as {}", node.tell_bar(actor, need))));
            Status::Barred
        } else if let Some(rested) = rested {
            self.actor
                .tell(|_| node.line(&format!("cooling down, {:.2} s left", node.cooldown - seconds(rested))));
            Status::CoolingDown
        } else if node.timeout > 0.0 && tick - state.began() >= ticks(node.timeout).max(1) {
            self.actor.tell(|_| node.line(&format!("timed out after {} s", node.timeout)));
            Status::TimedOut
        } else if node.token.is_some_and(|token| !self.actor.take_token(token, is_fresh)) {
            self.actor.tell(|_| node.line(&format!("has no token ({})", node.detail)));
            Status::NoToken
        } else {
            state.worked_at = tick as u32 + 1;
            self.actor.tell(|_| {
                node.line(&format!("{} ({})", if is_fresh { "begins" } else { "goes on" }, node.detail))
            });
            let status = self.task(index, is_fresh);
            if let Some(token) = node.token {
                self.actor.leave_token(token, status);
            }
            if status != Status::Failure {
                self.actor.count(index);
            }
            if status != Status::Running {
                self.actor.tell(|_| node.line(if status == Status::Success { "succeeds" } else { "fails" }));
            }
            status
        };
        if status == Status::Running && node.children.is_empty() {
            self.first_leaf.get_or_insert(index);
        }
        self.states[index].status = status;
        self.states[index].ran_at = tick as u32 + 1;
        if matches!(status, Status::Running | Status::Success) { status } else { Status::Failure }
    }

    fn task(&mut self, index: usize, is_fresh: bool) -> Status {
        let node = &self.tree.nodes[index];
        let children = node.children.iter().copied();
        match node.task {
            Task::Act(action) => self.actor.act(action, is_fresh, &mut self.states[index].timer),
            Task::Wait { seconds } if self.tick - self.states[index].began() >= ticks(seconds) => {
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
            Task::Random => self.by_chance(index, is_fresh),
            Task::Sequence => self.in_turn(index, is_fresh),
            Task::Repeat { times } => {
                let status = self.in_turn(index, is_fresh);
                let state = &mut self.states[index];
                state.rounds = if is_fresh { 0 } else { state.rounds } + u32::from(status == Status::Success);
                if status != Status::Success || state.rounds == times {
                    return status;
                }
                // The next round begins on the next tick, so that no tick is endless.
                state.cursor = 0;
                Status::Running
            }
        }
    }

    fn in_turn(&mut self, index: usize, is_fresh: bool) -> Status {
        let start = if is_fresh { 0 } else { self.states[index].cursor };
        let mut results =
            (0..).zip(&self.tree.nodes[index].children).skip(start as usize).map(|(cursor, child)| {
                self.states[index].cursor = cursor;
                self.node(*child)
            });
        results.find(|status| *status != Status::Success).unwrap_or(Status::Success)
    }

    fn by_chance(&mut self, index: usize, is_fresh: bool) -> Status {
        let nodes = &self.tree.nodes;
        let odds = |child: &usize| nodes[*child].odds;
        let mut left =
            crate::Few::from_iter(nodes[index].children.iter().copied().filter(|it| odds(it) > 0.0));
        let mut picked =
            left.iter().position(|child| !is_fresh && *child as u16 == self.states[index].cursor);
        while !left.is_empty() {
            let place = picked.take().unwrap_or_else(|| {
                let mut lot = self.actor.chance() * left.iter().map(odds).sum::<f32>();
                let drawn = left.iter().position(|child| {
                    lot -= odds(child);
                    lot < 0.0
                });
                drawn.unwrap_or(0)
            });
            let child = left.remove(place);
            self.states[index].cursor = child as u16;
            match self.node(child) {
                Status::Failure => {}
                status => return status,
            }
        }
        Status::Failure
    }

    fn first_that_runs(&mut self, children: impl Iterator<Item = usize>) -> Status {
        children
            .map(|child| self.node(child))
            .find(|status| *status != Status::Failure)
            .unwrap_or(Status::Failure)
    }

    fn score(&mut self, index: usize, loyalty: f32) -> f32 {
        let node = &self.tree.nodes[index];
        let worth = node.worth.as_ref().map(|worth| worth.value(|key| self.actor.read(key)));
        let curves = node.score.iter().map(|(_, key, curve)| curve.at(self.actor.read(*key)));
        let terms = curves.chain(worth.filter(|worth| worth.is_finite()));
        let score = terms
            .fold(if self.states[index].was_running(self.tick) { loyalty } else { 0.0 }, |sum, term| {
                sum + term
            });
        self.states[index].score = score;
        self.states[index].is_scored = true;
        self.actor.tell(|_| self.tree.nodes[index].line(&format!("scores {score:.2}")));
        score
    }
}
