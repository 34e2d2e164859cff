//! Wishes to attack. The agent's weapon, latch or charge acts on them later in the tick.

use super::{Action, Behaviour, Names};
use rookery_ai::aim::Trigger;
use rookery_ai::tree::Status;
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::Site;

records! {
    /// Attacks with the kind's `weapon` whenever it can. Never ends.
    pub struct Shoot {}

    /// Fires one burst with the kind's `weapon`, then succeeds. It also succeeds if the gun is empty, or finds no chance.
    pub struct Fire {
        /// How long it waits for a chance.
        patience: f32 = number(1.5, 0.0..=300.0, "s"),
    }

    /// Fills the `magazine`, then succeeds. In cover it stays down meanwhile.
    pub struct Reload {
        /// With this share of it or more left, it succeeds at once.
        below: f32 = number(1.0, 0.0..=1.0, ""),
    }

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

impl Action for Fire {
    const WORD: &'static str = "fire";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.weapon.is_some(), "weapon")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, step| {
            let began = step.timer.began;
            let has_fired = matches!(agent.mind.trigger, Trigger::Resting { since } if since >= began);
            let has_no_chance =
                agent.mind.magazine.is_reloading() || agent.env.has_passed(began, self.patience);
            if has_fired || has_no_chance && !agent.mind.trigger.is_attacking() {
                return Status::Success;
            }
            agent.mind.intent.shoot = true;
            Status::Running
        })
    }
}

impl Action for Reload {
    const WORD: &'static str = "reload";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.weapon.is_some(), "weapon")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(move |agent, _| {
            agent.duck();
            let left = agent.mind.magazine.share_left();
            if left > 0.0 && left >= self.below {
                return Status::Success;
            }
            agent.mind.intent.reload = true;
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
