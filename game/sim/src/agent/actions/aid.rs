//! What an agent does for itself or to another: healing, shielding, and changing tunables for a time.

use super::{Action, Behaviour, Names, VALID};
use crate::agent::{Agent, Deed};
use crate::body::Body;
use crate::{DT, ticks};
use rookery_ai::Few;
use rookery_ai::tree::{Actor, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Site, Subject, Tweak};
use std::sync::Arc;

records! {
    /// Heals allies, and succeeds when they are whole. Fails with none in range and in view.
    pub struct Heal {
        /// The subject. All of its agents are healed at once.
        who: String = text("self"),
        /// How far it reaches.
        range: f32 = range(),
        /// For each of them.
        rate: f32 = number(15.0, 0.1..=100_000.0, "hp/s"),
        /// It mends armour too, once health is full.
        armour: bool = flag(false),
    }

    /// Gives allies a shield that takes all damage first, and succeeds. Fails with none in range and in view.
    pub struct Shield {
        /// The subject. All of its agents get one.
        who: String = text("self"),
        /// How far it reaches.
        range: f32 = range(),
        /// The damage that it takes. Shields do not add up.
        amount: f32 = number(40.0, 1.0..=100_000.0, "hp"),
        /// How long it lasts.
        seconds: f32 = number(5.0, 0.02..=3600.0, "s"),
    }

    /// Changes agents' tunables for a time, and succeeds. Fails with none in range and in view.
    pub struct Change {
        /// The subject. All of its agents are changed, allies or not, and never the player.
        who: String = text("self"),
        /// How far it reaches.
        range: f32 = range(),
        /// Each is a path within a kind, then `=`, `*=`, `+=` or `-=`, then a value: `aim.spread *= 2`.
        changes: Vec<String> = list_of(text(""), 16).required(),
        /// How long they last. At 0 they are for good. The same changes again only last longer.
        seconds: f32 = number(5.0, 0.0..=3600.0, "s"),
    }
}

fn range() -> Rule {
    number(10.0, 0.0..=2000.0, "m")
}

impl<'a> Agent<'a> {
    /// The agents of a subject that it can reach. With none, the trace says why.
    fn within_reach(&self, (who, name): (Subject, &str), range: f32, foes_too: bool) -> Few<&'a Body> {
        let reader = self.reader();
        let all = reader.each(who);
        let reached = Few::from_iter(all.iter().filter_map(|mark| {
            let body = self.known.bodies.get(mark.who.id()?)?;
            let is_in_view = match reader.belief(mark.who) {
                Some(belief) => foes_too && belief.in_sight_since.is_some(),
                None => reader.ally(mark.who).is_some() && (body.id == self.id || reader.has_a_line_to(mark)),
            };
            (is_in_view && mark.pose.position.distance(self.body.position) <= range).then_some(body)
        }));
        match reader
            .first(who)
            .filter(|_| reached.is_empty())
            .map(|it| it.pose.position.distance(self.body.position))
        {
            Some(gap) if gap > range => {
                self.tell(|_| format!("→ `{name}` is {gap:.1} m away, past its `range` of {range}"))
            }
            Some(_) => {
                self.tell(|_| format!("→ `{name}` is out of view, or is no agent that it can do this to"))
            }
            None if all.is_empty() => self.tell(|_| format!("→ there is no `{name}`")),
            None => {}
        }
        reached
    }

    fn order_for_each(&mut self, bodies: &[&Body], deed: impl Fn(&Body) -> Deed) -> Status {
        for body in bodies {
            self.order(deed(body));
        }
        if bodies.is_empty() { Status::Failure } else { Status::Success }
    }
}

impl Action for Heal {
    const WORD: &'static str = "heal";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.subject("who", &self.who).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        Box::new(move |agent, _| {
            let mut patients = agent.within_reach((who, &self.who), self.range, false);
            if patients.is_empty() {
                return Status::Failure;
            }
            patients.retain(|it| it.health < it.max_health || self.armour && it.armour < it.max_armour);
            agent.mind.intent.beam = patients.iter().find(|it| it.id != agent.id).map(|it| it.chest());
            agent.order_for_each(&patients, |it| Deed::Heal {
                who: it.id,
                amount: self.rate * DT,
                mends_armour: self.armour,
            });
            if patients.is_empty() { Status::Success } else { Status::Running }
        })
    }
}

impl Action for Shield {
    const WORD: &'static str = "shield";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.subject("who", &self.who).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        Box::new(move |agent, step| {
            let until = step.tick + ticks(self.seconds);
            let reached = agent.within_reach((who, &self.who), self.range, false);
            agent.order_for_each(&reached, |it| Deed::Shield { who: it.id, amount: self.amount, until })
        })
    }
}

impl Action for Change {
    const WORD: &'static str = "change";

    fn check(&self, site: &Site) -> Result<(), Problem> {
        let is_for_itself = site.subject("who", &self.who)? == Subject::Myself;
        for text in &self.changes {
            let tweak = site.at("changes", Tweak::parse(text))?;
            let fits_another =
                || site.tuning.enemies.values().any(|kind| tweak.check(site.tuning, kind).is_ok());
            let verdict = tweak.check(site.tuning, site.kind);
            site.at(
                "changes",
                verdict.or_else(|problem| (!is_for_itself && fits_another()).then_some(()).ok_or(problem)),
            )?;
        }
        Ok(())
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        let tweaks = Arc::from_iter(self.changes.iter().map(|text| Tweak::parse(text).expect(VALID)));
        Box::new(move |agent, step| {
            let until = if self.seconds > 0.0 { step.tick + ticks(self.seconds).max(1) } else { u64::MAX };
            let reached = agent.within_reach((who, &self.who), self.range, true);
            agent.order_for_each(&reached, |it| Deed::Change {
                who: it.id,
                tweaks: Arc::clone(&tweaks),
                until,
            })
        })
    }
}
