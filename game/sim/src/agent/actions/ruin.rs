//! Blasts, and dying by choice.

use super::{Action, Behaviour, Names};
use crate::agent::Deed;
use rookery_ai::tree::{Endings, Status};
use rookery_content::declare::*;

records! {
    /// Strikes at once all its foes who are in the open round it, and succeeds. The damage falls to half at the edge.
    pub struct Blast {
        /// At the middle.
        damage: f32 = number(40.0, 0.0..=100_000.0, "hp"),
        /// How far it reaches.
        radius: f32 = number(4.0, 0.1..=200.0, "m"),
        /// It strikes allies and bystanders too.
        friendly: bool = flag(false),
    }

    /// Dies at the end of this tick, as if it had been killed, and succeeds.
    pub struct Die {}
}

impl Action for Blast {
    const WORD: &'static str = "blast";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn compile(self, _: &Names) -> Behaviour {
        let Self { damage, radius, friendly } = self;
        Box::new(move |agent, _| {
            agent.order(Deed::Blast { damage, radius, is_friendly: friendly });
            Status::Success
        })
    }
}

impl Action for Die {
    const WORD: &'static str = "die";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, _| {
            agent.order(Deed::Die);
            Status::Success
        })
    }
}
