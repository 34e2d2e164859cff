//! The leaves of trees. Each action is one record, which declares its keys, and one [`Action`].

mod aid;
mod attacks;
mod chase;
mod cover;
mod drive;
mod game;
mod go;
mod marks;
mod post;
mod rounds;
mod ruin;
mod scan;
mod set;
mod signals;
mod summon;

use super::Agent;
use crate::ticks;
use rookery_ai::formula::Formula;
use rookery_ai::tree::{ActionTimer, Endings, Node, Status};
use rookery_content::declare::{DeclaredRecord, Rule, number};
use rookery_content::tuning::{ActionEntry, Doer, Key, Kind, Scope, Site, Subject};
use rookery_content::{Problem, Tuning};
use serde::de::DeserializeOwned;
use std::cell::RefCell;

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
        ActionDefinition::of::<scan::Face>(),
        ActionDefinition::of::<set::SetValue>(),
        ActionDefinition::of::<marks::Pick>(),
        ActionDefinition::of::<marks::MarkIt>(),
        ActionDefinition::of::<marks::Forget>(),
        ActionDefinition::of::<attacks::Shoot>(),
        ActionDefinition::of::<attacks::Fire>(),
        ActionDefinition::of::<attacks::Throw>(),
        ActionDefinition::of::<attacks::Reload>(),
        ActionDefinition::of::<attacks::Strike>(),
        ActionDefinition::of::<attacks::LatchOn>(),
        ActionDefinition::of::<attacks::ChargeAt>(),
        ActionDefinition::of::<ruin::Blast>(),
        ActionDefinition::of::<ruin::Die>(),
        ActionDefinition::of::<summon::Summon>(),
        ActionDefinition::of::<aid::Heal>(),
        ActionDefinition::of::<aid::Shield>(),
        ActionDefinition::of::<aid::Change>(),
        ActionDefinition::of::<signals::SendSignal>(),
        ActionDefinition::of::<signals::Await>(),
        ActionDefinition::of::<signals::Say>(),
        ActionDefinition::of::<drive::Drive>(),
        ActionDefinition::of::<game::AskTheGame>(),
    ]
}

/// How long an action that has found no way to go waits before it looks again.
const RETRY_SECONDS: f32 = 1.0;
const VALID: &str = "a valid tuning names only what it holds";

/// If its record has the key `query`, that names a query, and `kind` names a kind that it brings in.
pub trait Action: DeclaredRecord + DeserializeOwned + 'static {
    const WORD: &'static str;

    const DOER: Doer = Doer::Agent;

    /// How it can end, so that a lint can tell what it keeps from running.
    fn endings(&self) -> Endings {
        Endings::ANY
    }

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
    /// All that has been named through it.
    pub(super) keys: RefCell<Vec<Key>>,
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
            entry: ActionEntry {
                word: A::WORD,
                record: A::record(),
                mode: None,
                doer: A::DOER,
                check,
                endings: |node| node.read::<A>().endings(),
            },
            compile: |node, names| node.read::<A>().compile(names),
        }
    }
}

impl<'a> Names<'a> {
    pub(super) fn new(tuning: &'a Tuning, kind: &'a Kind) -> Self {
        Self { tuning, kind, keys: RefCell::default() }
    }

    pub fn scope(&self) -> Scope<'a> {
        Scope::new(self.tuning, self.kind)
    }

    /// In one that kinds share, a name that this kind lacks is unknown.
    pub fn formula(&self, text: &str) -> Formula<Key> {
        let key = |name: &str| Ok(self.scope().with_it().key(name).unwrap_or(Key::Unknown));
        let formula = Formula::parse(text).and_then(|it| it.resolved(key)).expect(VALID);
        self.keys.borrow_mut().extend(formula.facts.iter().map(|(_, key)| *key));
        formula
    }

    pub fn subject(&self, name: &str) -> Subject {
        let subject = self.scope().subject(name).expect(VALID);
        self.keys.borrow_mut().push(Key::Count(subject));
        subject
    }
    pub fn query(&self, name: &str) -> usize {
        self.tuning.queries.get_index_of(name).expect(VALID)
    }

    pub fn landmark(&self, name: &str) -> usize {
        self.tuning.vocabulary.landmarks.iter().position(|landmark| landmark.name == name).expect(VALID)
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
