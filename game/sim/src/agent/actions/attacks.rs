//! Wishes to attack. The agent's weapon, latch or charge acts on them later in the tick.

use super::{Action, Behaviour, Names};
use rookery_ai::tree::Status;
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::Site;

records! {
    /// Attacks with the kind's `weapon` whenever it can. Never ends.
    pub struct Shoot {}

    /// Catches hold of the target with the kind's `latch` whenever it can. Never ends.
    pub struct LatchOn {}

    /// Rams the target with the kind's `charge` whenever it can. Never ends.
    pub struct ChargeAt {}
}

impl Action for Shoot {
    const WORD: &'static str = "shoot";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.weapon.is_some(), "weapon")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, _| {
            agent.mind.intent.shoot = true;
            Status::Running
        })
    }
}

impl Action for LatchOn {
    const WORD: &'static str = "latch";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.latch.is_some(), "latch")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, _| {
            agent.mind.intent.latch = true;
            Status::Running
        })
    }
}

impl Action for ChargeAt {
    const WORD: &'static str = "charge";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.charge.is_some(), "charge")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, _| {
            agent.mind.intent.charge = true;
            Status::Running
        })
    }
}
