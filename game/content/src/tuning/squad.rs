//! Agents that work together, and those whom an agent keeps an eye on.

use crate::declare::*;
use indexmap::IndexMap;

/// The most agents that one context holds.
pub const MAX_IN_A_CONTEXT: u32 = 12;

records! {
    /// An agent whose kind names this joins the closest such squad that has room, or starts one.
    pub struct Squad {
        /// The most members.
        size: u32 = whole(6, 1..=2000),
        /// How close a member must be for a newcomer to join.
        gathers: f32 = number(100.0, 0.0..=20_000.0, "m"),
        /// Values that its members share, as they start. A tree calls one `squad.KEY`.
        blackboard: IndexMap<String, f32> = blackboard(),
        /// Places or agents that its members share. A tree calls one `squad.NAME`.
        marks: Vec<String> = marks(),
        /// Filled in this order. A member holds one at most, and `role.NAME` is then 1 for it.
        roles: IndexMap<String, SquadRole> = named::<SquadRole>(8),
        /// What a node can need, by its `token`.
        tokens: IndexMap<String, Token> = named::<Token>(16),
    }

    /// A job in a squad. When its holder dies or stops being fit for it, another takes it.
    pub struct SquadRole {
        /// How many hold it.
        count: u32 = whole(1, 0..=2000),
        /// A condition that a holder must meet.
        when: String = text(rookery_ai::tree::ALWAYS),
        /// A formula. A vacancy goes to the member for whom this is highest.
        prefer: String = text("0"),
    }

    /// Leave to run a node. It goes to the member who has been without it for longest.
    pub struct Token {
        /// How many can be held at once.
        count: u32 = whole(1, 0..=2000),
        /// How long one is out of use after it comes back.
        rest: f32 = number(0.0, 0.0..=600.0, "s"),
    }

    /// Agents who are chosen by kind and by fact. Its name works in queries, formulas and actions.
    pub struct AgentContext {
        /// One line on whom it holds.
        about: String = text(""),
        /// Whom it chooses among. It knows of targets only what it has perceived.
        of: Among = choice(Among::Allies),
        /// With any, only these kinds.
        kinds: Vec<String> = list_of(text(""), 16),
        /// How far away they may be.
        within: f32 = number(60.0, 0.0..=2000.0, "m"),
        /// A condition, in which the one who is tried is `it`.
        when: String = text(rookery_ai::tree::ALWAYS),
        /// A formula. Those for whom it is lowest come first.
        least: String = text("it.distance"),
        /// How many it holds.
        count: u32 = whole(1, 1..=MAX_IN_A_CONTEXT),
        /// Time between choices.
        interval: f32 = number(0.25, 0.0..=60.0, "s"),
    }
}

words! {
    pub enum Among {
        Allies = "allies",
        Squad = "squad",
        Targets = "targets",
    }
}

pub(super) fn blackboard() -> Rule {
    named_of(rookery_ai::tree::blackboard_value(), 16)
}

pub(super) fn marks() -> Rule {
    list_of(text(""), 16)
}
