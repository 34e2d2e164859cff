//! Sending and awaiting signals, and speaking.

use super::{Action, Behaviour, Names};
use crate::agent::Deed;
use crate::signals::{Audience, Sending, Signal};
use crate::ticks;
use rookery_ai::tree::{Actor, Endings, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Doer, Name, Site, require_name};
use std::sync::Arc;

records! {
    /// Sends a signal, and succeeds. It is heard on the next tick.
    pub struct SendSignal {
        /// Its name.
        signal: String = text("").required(),
        /// Who hears it. The encounter, doors and lights hear only those that are sent to the `level`.
        to: Hearers = choice(Hearers::Level),
        /// How far it carries to those who are `near`.
        range: f32 = number(30.0, 0.0..=2000.0, "m"),
        /// The subject whose place it carries. With none now, it carries its own.
        at: String = text("self"),
        /// The allies who hear it also learn where it believes its target is.
        tells: bool = flag(false),
    }

    /// Waits for a signal, or for a condition to hold, and then succeeds.
    pub struct Await {
        /// The name of the signal.
        signal: Option<String> = text("").optional(),
        /// One that was heard this long before it began counts too.
        since: f32 = number(0.0, 0.0..=3600.0, "s"),
        /// The condition.
        until: Option<String> = text("").optional(),
    }

    /// Says a line, which shows over it and in the log, and succeeds at once.
    pub struct Say {
        /// The words. With several lines between `|`, it picks one by chance.
        line: String = text("").required(),
        /// How long it shows.
        seconds: f32 = number(2.5, 0.1..=60.0, "s"),
    }
}

words! {
    pub enum Hearers {
        Level = "level",
        Squad = "squad",
        Near = "near",
    }
}

impl Action for SendSignal {
    const WORD: &'static str = "signal";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.at("signal", require_name(&self.signal))?;
        site.subject("at", &self.at)?;
        site.require(self.to != Hearers::Squad || site.kind.squad.is_some(), "squad")
    }

    fn compile(self, names: &Names) -> Behaviour {
        let at = names.subject(&self.at);
        let signal = Signal::new(&self.signal, Default::default(), None);
        let audience = match self.to {
            Hearers::Level => Audience::Level,
            Hearers::Squad => Audience::Squad,
            Hearers::Near => Audience::Near(self.range),
        };
        Box::new(move |agent, _| {
            let place = agent.reader().first(at).map_or(agent.body.position, |mark| mark.pose.position);
            let word = agent.mind.focus.filter(|_| self.tells).map(|belief| (belief.target, belief.position));
            let signal = Signal { place, from: Some(agent.id), ..signal.clone() };
            agent.order(Deed::Signal(Sending { signal, audience, word }));
            Status::Success
        })
    }
}

impl Action for Await {
    const WORD: &'static str = "await";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        if self.signal.is_none() && self.until.is_none() {
            return Err(Problem::new("it awaits nothing", "give it a `signal`, or a condition as `until`"));
        }
        self.signal.iter().try_for_each(|name| site.at("signal", require_name(name)))?;
        self.until.iter().try_for_each(|text| site.formula("until", text))
    }

    fn compile(self, names: &Names) -> Behaviour {
        let name = self.signal.as_deref().map(Name::of);
        let until = self.until.as_ref().map(|text| names.formula(text));
        Box::new(move |agent, step| {
            let reader = agent.reader();
            let heard = name.and_then(|name| reader.signal(name));
            let is_heard = heard.is_some_and(|signal| signal.tick + ticks(self.since) >= step.timer.began);
            if is_heard || until.as_ref().is_some_and(|until| reader.holds(until)) {
                return Status::Success;
            }
            agent.tell(|_| {
                format!("→ it awaits `{}`", self.signal.as_ref().or(self.until.as_ref()).map_or("", |it| it))
            });
            Status::Running
        })
    }
}

impl Action for Say {
    const WORD: &'static str = "say";

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn compile(self, _: &Names) -> Behaviour {
        let lines = Vec::from_iter(self.line.split('|').map(|line| Arc::<str>::from(line.trim())));
        Box::new(move |agent, step| {
            let line = &lines[((agent.chance() * lines.len() as f32) as usize).min(lines.len() - 1)];
            agent.order(Deed::Say { line: line.clone(), until: step.tick + ticks(self.seconds) });
            Status::Success
        })
    }
}
