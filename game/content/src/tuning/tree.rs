//! Behaviour trees, and the blackboard that their nodes read.

use super::{Landmark, Stroke};
use crate::Curve;
use crate::declare::*;
use indexmap::IndexMap;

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

macro_rules! nodes {
    ($(#[doc = $meaning:literal] $variant:ident = $word:literal, $name:ident { $($own:tt)* })*) => {
        records! {$(
            #[doc = $meaning]
            pub struct $name {
                $($own)*
                /// The node runs only if this holds.
                when: Condition = choice(Condition::Always),
                /// It also needs each of these blackboard values to be within its bounds.
                needs: IndexMap<String, Bound> = named::<Bound>(8),
                /// `when` and `needs` also stop it once it has begun.
                aborts: bool = flag(true),
                /// How long after it has run it cannot begin again.
                cooldown: f32 = number(0.0, 0.0..=300.0, "s"),
                /// It fails once it has run this long. At 0 it has no limit.
                timeout: f32 = number(0.0, 0.0..=300.0, "s"),
                /// Its worth to a `utility` parent: the sum of these curves, each of a blackboard value.
                score: IndexMap<String, Curve> = named_of(curve(&[], span(-1000.0..=1000.0, ""), span(-10.0..=10.0, "")), 8),
                /// While it runs, this word is the agent's state in lists and in the inspector.
                shows: Option<String> = text("").optional(),
            }
        )*}

        variants! {
            pub enum Node { $($variant($name) = $word,)* }
        }

        impl Node {
            pub fn gate(&self) -> Gate<'_> {
                match self {$(
                    Self::$variant($name { when, needs, aborts, cooldown, timeout, score, shows, .. }) => {
                        Gate { when: *when, needs, aborts: *aborts, cooldown: *cooldown, timeout: *timeout, score, shows: shows.as_deref() }
                    }
                )*}
            }
        }
    };
}

nodes! {
    /// Runs the first child that does not fail, trying from the top on every tick.
    Selector = "selector", Selector {
        /// Nodes, most important first.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs its children in turn, and fails when one does.
    Sequence = "sequence", Sequence {
        /// Nodes, in order.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs all its children on every tick, and ends as the first of them does.
    Parallel = "parallel", Parallel {
        /// Nodes. The first one is the main task.
        children: IndexMap<String, Node> = children(),
    }

    /// Runs the child with the highest `score` that does not fail, scoring them on every tick.
    Utility = "utility", Utility {
        /// Nodes. The earlier one wins a tie.
        children: IndexMap<String, Node> = children(),
        /// Added to the running child's score, so that close scores do not flap.
        loyalty: f32 = number(0.1, 0.0..=10.0, ""),
    }

    /// Runs another tree in this place.
    Subtree = "subtree", Subtree {
        /// The name of the tree.
        tree: String = text("").required(),
    }

    /// Runs a query and goes to the winner. Fails with no point or no path.
    Go = "go", Go {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
        /// Reruns the query at its interval until it arrives.
        requery: bool = flag(false),
    }

    /// Stays at a query's winner, and reruns the query at its interval. Fails as `go` does.
    Keep = "keep", Keep {
        /// The name of the query.
        query: String = text("").required(),
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Goes to the next point of the closest of the level's `routes`. Fails with no route in reach, or no path.
    Rounds = "rounds", Rounds {
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Goes to where it believes the target is. Fails with no target or no path.
    Chase = "chase", Chase {
        /// It succeeds this close. At 0 it flies to intercept and never ends.
        within: f32 = number(0.0, 0.0..=200.0, "m"),
        /// How fast it goes.
        pace: f32 = pace(),
    }

    /// Stays put and turns a full circle, then succeeds.
    Scan = "scan", Scan {
        /// How long the circle takes.
        seconds: f32 = number(2.5, 0.1..=60.0, "s"),
    }

    /// Does nothing for a time, then succeeds.
    Wait = "wait", Wait {
        /// How long it waits.
        seconds: f32 = number(1.0, 0.0..=300.0, "s"),
    }

    /// Changes one of the kind's own blackboard values, and succeeds.
    Set = "set", SetValue {
        /// A key of the kind's `blackboard`.
        key: String = text("").required(),
        /// The new value.
        value: f32 = blackboard_value(),
        /// Adds `value` to the old one.
        add: bool = flag(false),
    }

    /// Attacks with the kind's `weapon` whenever it can. Never ends.
    Shoot = "shoot", Shoot {}

    /// Catches hold of the target with the kind's `latch` whenever it can. Never ends.
    Latch = "latch", LatchOn {}

    /// Rams the target with the kind's `charge` whenever it can. Never ends.
    Charge = "charge", ChargeAt {}
    /// Drives on the roads. It fails when the kind does not drive or, unless it wanders, when it is blocked, off the road or at its bunker's gate.
    Drive = "drive", DriveOn {
        /// `wander` keeps the rules. `panic` takes any turning, and `evacuate` the shortest way to a bunker.
        manner: Manner = choice(Manner::Wander),
        /// How fast it goes.
        pace: f32 = pace(),
    }
    /// Runs straight for a landmark, wherever that moves. Fails if there is none, and never ends.
    Run = "run", RunTo {
        /// The landmark.
        to: Landmark = choice(Landmark::Anchor),
        /// How fast it goes.
        pace: f32 = pace(),
    }
    /// Runs a query, kicks the ball at the winner, and succeeds. Fails with no point.
    Kick = "kick", KickAt {
        /// The name of the query.
        query: String = text("").required(),
        /// Along the ground, through the air, or at the goal.
        stroke: Stroke = choice(Stroke::Pass),
    }
    /// Tackles whenever an opponent has the ball in reach. Never ends.
    Tackle = "tackle", Tackle {}
    /// Waits to be flown out, and gets on any ferry in reach. A kind with this node is a citizen. Never ends.
    Board = "board", Board {}
    /// Goes into any bunker that it reaches, and so leaves the fight. Never ends.
    Shelter = "shelter", Shelter {}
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

fn children() -> Rule {
    named::<Node>(32).required()
}

fn pace() -> Rule {
    number(1.0, 0.05..=1.0, "× top speed")
}

pub(super) fn blackboard_value() -> Rule {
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

    pub enum Manner {
        Wander = "wander",
        Panic = "panic",
        Evacuate = "evacuate",
    }

    /// The blackboard values that every agent has.
    pub enum Fact {
        Always = "always",
        Health = "health",
        Armour = "armour",
        Armed = "armed",
        Reloading = "reloading",
        HurtAge = "hurt_age",
        Distance = "distance",
        Suspicion = "suspicion",
        TargetAge = "target_age",
        TargetSpeed = "target_speed",
        TargetHeight = "target_height",
        TargetFacing = "target_facing",
        Load = "load",
    }
}

impl Fact {
    pub fn unit(self) -> &'static str {
        match self {
            Self::Distance | Self::TargetHeight => "m",
            Self::TargetSpeed => "m/s",
            Self::HurtAge | Self::TargetAge => "s",
            Self::Always | Self::Health | Self::Armour | Self::Armed | Self::Reloading => "",
            Self::Suspicion | Self::TargetFacing | Self::Load => "",
        }
    }

    /// Those that run from 0 to 1.
    pub const SHARES: [Self; 6] =
        [Self::Health, Self::Armour, Self::Armed, Self::Reloading, Self::Suspicion, Self::Load];
}

impl Node {
    pub fn children(&self) -> Option<&IndexMap<String, Node>> {
        match self {
            Self::Selector(Selector { children, .. })
            | Self::Sequence(Sequence { children, .. })
            | Self::Parallel(Parallel { children, .. })
            | Self::Utility(Utility { children, .. }) => Some(children),
            _ => None,
        }
    }

    pub fn query(&self) -> Option<&str> {
        match self {
            Self::Go(Go { query, .. })
            | Self::Keep(Keep { query, .. })
            | Self::Kick(KickAt { query, .. }) => Some(query),
            _ => None,
        }
    }

    /// Visits this node and all below it, each with its tunable path. It stops at subtrees.
    pub fn walk<'a>(&'a self, path: &str, visit: &mut impl FnMut(&str, &'a Node)) {
        visit(path, self);
        for (name, child) in self.children().into_iter().flatten() {
            child.walk(&format!("{path}.children.{name}"), visit);
        }
    }
}
