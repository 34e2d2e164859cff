//! The leaves of trees. Each action is one record, which declares its keys, and one [`Action`].

mod attacks;
mod chase;
mod cover;
mod drive;
mod go;
mod post;
mod rounds;
mod scan;
mod set;

use super::Agent;
use crate::ticks;
use rookery_ai::tree::{ActionTimer, Node, Status};
use rookery_content::declare::{DeclaredRecord, Rule, number};
use rookery_content::tuning::{ActionEntry, Kind, Site};
use rookery_content::{Problem, Tuning};
use serde::de::DeserializeOwned;

pub fn built_in() -> Vec<ActionDefinition> {
    vec![
        ActionDefinition::of::<go::Go>(),
        ActionDefinition::of::<go::Keep>(),
        ActionDefinition::of::<rounds::Rounds>(),
        ActionDefinition::of::<post::Post>(),
        ActionDefinition::of::<chase::Chase>(),
        ActionDefinition::of::<cover::TakeCover>(),
        ActionDefinition::of::<cover::LeaveCover>(),
        ActionDefinition::of::<cover::Hide>(),
        ActionDefinition::of::<cover::Peek>(),
        ActionDefinition::of::<cover::Crouch>(),
        ActionDefinition::of::<scan::Scan>(),
        ActionDefinition::of::<set::SetValue>(),
        ActionDefinition::of::<attacks::Shoot>(),
        ActionDefinition::of::<attacks::Fire>(),
        ActionDefinition::of::<attacks::Reload>(),
        ActionDefinition::of::<attacks::LatchOn>(),
        ActionDefinition::of::<attacks::ChargeAt>(),
        ActionDefinition::of::<drive::Drive>(),
    ]
}

/// How long an action that has found no way to go waits before it looks again.
const RETRY_SECONDS: f32 = 1.0;
const VALID: &str = "a valid tuning names only what it holds";

/// If its record has the key `query`, that names a query.
pub trait Action: DeclaredRecord + DeserializeOwned + 'static {
    const WORD: &'static str;

    /// Refuses a kind that cannot carry it out.
    fn check(&self, _: &Site) -> Result<(), Problem> {
        Ok(())
    }

    /// Runs once for each kind that has the node, so that a tick compares no names.
    fn compile(self, names: &Names) -> Behaviour;
}

/// One tick of an action. What it wants goes in the agent's intent, which lasts for that tick alone.
pub type Behaviour = Box<dyn Fn(&mut Agent, &mut Step) -> Status + Send + Sync>;
pub type Compile = fn(&Node, &Names) -> Behaviour;

pub struct ActionDefinition {
    pub entry: ActionEntry,
    pub compile: Compile,
}

/// Turns the names that an action was written with into indices.
pub struct Names<'a> {
    pub tuning: &'a Tuning,
    pub kind: &'a Kind,
}

/// Where one node stands on this tick.
pub struct Step<'a> {
    pub tick: u64,
    /// It did not run on the last tick.
    pub is_fresh: bool,
    pub timer: &'a mut ActionTimer,
}

impl ActionDefinition {
    pub fn of<A: Action>() -> Self {
        let check = |site: &Site| site.node.read::<A>().check(site);
        Self {
            entry: ActionEntry { word: A::WORD, record: A::record(), mode: None, check },
            compile: |node, names| node.read::<A>().compile(names),
        }
    }
}

impl Names<'_> {
    pub fn query(&self, name: &str) -> usize {
        self.tuning.queries.get_index_of(name).expect(VALID)
    }

    pub fn landmark(&self, name: &str) -> usize {
        self.tuning.vocabulary.landmarks.iter().position(|landmark| landmark.name == name).expect(VALID)
    }

    /// One of the kind's own blackboard values.
    pub fn own_value(&self, key: &str) -> usize {
        self.kind.blackboard.get_index_of(key).expect(VALID)
    }
}

impl Step<'_> {
    /// It goes on failing for this long, at no cost.
    pub fn fail_for(&mut self, seconds: f32) -> Status {
        self.timer.retry_at = self.tick + ticks(seconds);
        Status::Failure
    }
}

pub fn pace() -> Rule {
    number(1.0, 0.05..=1.0, "× top speed")
}

/// For an action that only leaves its wish, and never ends.
pub fn wishing<A: Action>() -> Behaviour {
    Box::new(|agent, _| {
        agent.mind.intent.wish::<A>(super::Wish::default());
        Status::Running
    })
}
