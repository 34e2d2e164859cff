//! Wishes to attack. The agent's guns, melee, latch or charge act on them later in the tick.

use super::{Action, Behaviour, Names, RETRY_SECONDS, Step, VALID};
use crate::agent::{Agent, melee};
use crate::projectiles::Grenade;
use rookery_ai::aim::Trigger;
use rookery_ai::perception::Belief;
use rookery_ai::tree::{Endings, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::text::choices;
use rookery_content::tuning::{Doer, Kind, MAIN_WEAPON, Site, Subject, Weapon};

records! {
    /// Attacks with a weapon whenever it can. Never ends.
    pub struct Shoot {
        /// One of the kind's `weapons`. Without this, it is its `weapon`.
        weapon: Option<String> = text("").optional(),
        /// A subject to fire at, seen or not. Without this, it fires at its target when it sees that.
        at: Option<String> = text("").optional(),
    }

    /// Fires one burst with a weapon, then succeeds. It also succeeds if the gun is empty or gone, or finds no chance.
    pub struct Fire {
        /// One of the kind's `weapons`. Without this, it is its `weapon`.
        weapon: Option<String> = text("").optional(),
        /// A subject to fire at, seen or not. Without this, it fires at its target when it sees that.
        at: Option<String> = text("").optional(),
        /// How long it waits for a chance.
        patience: f32 = patience(),
    }

    /// Throws once on an arc, then succeeds. Fails if the weapon is not ready, or the place is too far or has no clear arc.
    pub struct Throw {
        /// One of the kind's `weapons`, with a `lob` and a `fuse`. Without this, it is its `weapon`.
        weapon: Option<String> = text("").optional(),
        /// The subject to throw at, seen or not.
        at: String = text("target"),
        /// How long it waits for a chance.
        patience: f32 = patience(),
    }

    /// Fills a weapon's `magazine`, then succeeds. In cover it stays down meanwhile.
    pub struct Reload {
        /// One of the kind's `weapons`. Without this, it is its `weapon`.
        weapon: Option<String> = text("").optional(),
        /// With this share of it or more left, it succeeds at once.
        below: f32 = number(1.0, 0.0..=1.0, ""),
    }

    /// Strikes once with the kind's `melee`, then succeeds. Fails if that is resting, or its target is out of reach.
    pub struct Strike {}

    /// Catches hold of the target with the kind's `latch` whenever it can. Never ends.
    pub struct LatchOn {}

    /// Rams the target with the kind's `charge` whenever it can. Never ends.
    pub struct ChargeAt {}
}

fn patience() -> Rule {
    number(1.5, 0.0..=300.0, "s")
}

fn gun<'a>(kind: &'a Kind, name: &Option<String>) -> Option<(usize, &'a Weapon)> {
    let name = name.as_deref().unwrap_or(MAIN_WEAPON);
    kind.guns().find(|(_, other, _)| *other == name).map(|(index, _, weapon)| (index, weapon))
}

fn check_gun(site: &Site, weapon: &Option<String>, at: Option<&String>) -> Result<(), Problem> {
    at.map(|at| site.subject("at", at)).transpose()?;
    match weapon.as_ref().filter(|_| gun(site.kind, weapon).is_none()) {
        Some(name) => {
            let fix = choices(name, site.kind.guns().map(|(_, name, _)| name));
            site.at("weapon", Err(Problem::new(format!("there is no weapon `{name}`"), fix)))
        }
        None => site.require(gun(site.kind, weapon).is_some(), "weapon"),
    }
}

/// A gun, and what a node would have it fire at.
struct Laying {
    gun: usize,
    at: Option<Subject>,
}

impl Laying {
    fn new(names: &Names, weapon: &Option<String>, at: Option<&String>) -> Self {
        Self { gun: gun(names.kind, weapon).expect(VALID).0, at: at.map(|at| names.subject(at)) }
    }

    /// A place stands in for its target, so that a warning goes to that.
    fn mark(&self, agent: &Agent) -> Option<Belief> {
        let reader = agent.reader();
        let mark = reader.first(self.at?)?;
        let target = mark.who.id().or(agent.mind.focus.map(|belief| belief.target)).unwrap_or(agent.id);
        let believed = reader.belief(mark.who).filter(|belief| belief.sensed_at >= mark.tick);
        Some(believed.copied().unwrap_or(Belief::new(target, mark.pose.position)))
    }

    fn ask(&self, agent: &mut Agent) -> Status {
        let mark = self.mark(agent);
        let intent = &mut agent.mind.intent;
        intent.shoot |= u8::from(self.at.is_none()) << self.gun;
        intent.aims.extend(mark.map(|mark| (self.gun, mark)));
        intent.watch = intent.watch.or(mark.map(|mark| mark.aim_point()));
        Status::Running
    }
}

fn has_ended(trigger: Trigger, step: &Step) -> bool {
    matches!(trigger, Trigger::Resting { since } if since >= step.timer.began)
}

impl Action for Shoot {
    const WORD: &'static str = "shoot";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::NONE
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        check_gun(site, &self.weapon, self.at.as_ref())
    }

    fn compile(self, names: &Names) -> Behaviour {
        let laying = Laying::new(names, &self.weapon, self.at.as_ref());
        Box::new(move |agent, _| laying.ask(agent))
    }
}

impl Action for Fire {
    const WORD: &'static str = "fire";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        check_gun(site, &self.weapon, self.at.as_ref())
    }

    fn compile(self, names: &Names) -> Behaviour {
        let laying = Laying::new(names, &self.weapon, self.at.as_ref());
        Box::new(move |agent, step| {
            let gun = agent.mind.guns[laying.gun];
            let has_no_chance =
                gun.magazine.is_reloading() || agent.env.has_passed(step.timer.began, self.patience);
            if has_ended(gun.trigger, step) || has_no_chance && !gun.trigger.is_attacking() {
                return Status::Success;
            }
            laying.ask(agent)
        })
    }
}

impl Throw {
    fn obstacle(&self, agent: &Agent, laying: &Laying) -> Option<&'static str> {
        let kind = agent.mind.tuning(agent.env.rules);
        let (_, weapon) = gun(&kind, &self.weapon)?;
        let from = agent.body.station() + rookery_ai::Capsule::standing(agent.body.traveller()).muzzle();
        match laying.mark(agent).map(|mark| mark.position) {
            None => Some("there is nothing to throw at"),
            Some(to) if to.distance(agent.body.position) > weapon.range => {
                Some("that is beyond its weapon's `range`")
            }
            Some(to) => (!Grenade::arc(agent.env.geometry, from, to, weapon.lob).is_clear)
                .then_some("every arc meets a wall"),
        }
    }
}

impl Action for Throw {
    const WORD: &'static str = "throw";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        check_gun(site, &self.weapon, Some(&self.at))?;
        let is_thrown = gun(site.kind, &self.weapon).is_some_and(|(_, it)| it.lob > 0.0 && it.fuse > 0.0);
        let problem =
            || Problem::new("this weapon is not one to throw", "give it a `lob` and a `fuse`, or use `fire`");
        site.at("weapon", is_thrown.then_some(()).ok_or_else(problem))
    }

    fn compile(self, names: &Names) -> Behaviour {
        let laying = Laying::new(names, &self.weapon, Some(&self.at));
        Box::new(move |agent, step| {
            let trigger = agent.mind.guns[laying.gun].trigger;
            if step.is_fresh && !agent.mind.can_fire(agent.env.rules, agent.body, laying.gun) {
                return agent.fail(|| "its weapon is not ready".into());
            } else if let Some(obstacle) = step.is_fresh.then(|| self.obstacle(agent, &laying)).flatten() {
                agent.fail(|| obstacle.into());
                return step.fail_for(RETRY_SECONDS);
            } else if has_ended(trigger, step) {
                return Status::Success;
            } else if agent.env.has_passed(step.timer.began, self.patience) && !trigger.is_attacking() {
                return step.fail_for(RETRY_SECONDS);
            }
            laying.ask(agent)
        })
    }
}

impl Action for Reload {
    const WORD: &'static str = "reload";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        check_gun(site, &self.weapon, None)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let gun = Laying::new(names, &self.weapon, None).gun;
        Box::new(move |agent, _| {
            agent.duck();
            let left = agent.mind.guns[gun].magazine.share_left();
            if left > 0.0 && left >= self.below {
                return Status::Success;
            }
            agent.mind.intent.reload |= 1 << gun;
            Status::Running
        })
    }
}

impl Action for Strike {
    const WORD: &'static str = "melee";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.require(site.kind.melee.is_some(), "melee")
    }

    fn compile(self, _: &Names) -> Behaviour {
        Box::new(|agent, step| {
            let range = agent
                .mind
                .tuning(agent.env.rules)
                .melee
                .as_ref()
                .map_or(0.0, |it| melee::range_of(agent.body, it));
            let seen = agent.mind.focus.filter(|belief| belief.in_sight_since.is_some());
            match agent.mind.swing {
                swing if has_ended(swing, step) => return Status::Success,
                Trigger::Resting { .. } => return agent.fail(|| "its melee is resting".into()),
                Trigger::Ready if seen.is_none_or(|it| it.position.distance(agent.body.position) > range) => {
                    return agent.fail(|| format!("it sees no target within {range:.1} m"));
                }
                _ => agent.mind.intent.melee = true,
            }
            Status::Running
        })
    }
}

impl Action for LatchOn {
    const WORD: &'static str = "latch";

    fn endings(&self) -> Endings {
        Endings::NONE
    }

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

    fn endings(&self) -> Endings {
        Endings::NONE
    }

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
