//! The actions that this game gives to behaviour trees.

use super::{Landmark, Stroke};
use crate::declare::*;
use rookery_ai::tree::blackboard_value;

rookery_ai::nodes! {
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

fn pace() -> Rule {
    number(1.0, 0.05..=1.0, "× top speed")
}

words! {
    pub enum Manner {
        Wander = "wander",
        Panic = "panic",
        Evacuate = "evacuate",
    }
}

impl Node {
    pub fn query(&self) -> Option<&str> {
        match self {
            Self::Go(Go { query, .. })
            | Self::Keep(Keep { query, .. })
            | Self::Kick(KickAt { query, .. }) => Some(query),
            _ => None,
        }
    }
}
