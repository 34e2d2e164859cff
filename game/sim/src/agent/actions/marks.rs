//! Writing places and agents on the blackboard.

use super::{Action, Behaviour, Names, VALID};
use crate::agent::{Agent, Deed, Mark};
use rookery_ai::tree::{Actor, Endings, Status};
use rookery_content::Problem;
use rookery_content::declare::*;
use rookery_content::tuning::{Doer, Site, Subject};

records! {
    /// Runs a query, writes its winner to a mark, and succeeds. With no winner it empties the mark, and fails.
    pub struct Pick {
        /// The name of the query. From an `agents` generator, the winner is the agent itself.
        query: String = text("").required(),
        /// One of the kind's `marks`, or `squad.NAME`.
        into: String = text("").required(),
    }

    /// Writes a subject to a mark, and succeeds. Fails if there is no such subject now.
    pub struct MarkIt {
        /// The subject.
        who: String = text("target"),
        /// One of the kind's `marks`, or `squad.NAME`.
        into: String = text("").required(),
        /// The mark follows an agent. Off, it stays where that is now.
        follows: bool = flag(true),
    }

    /// Empties a mark, and succeeds.
    pub struct Forget {
        /// One of the kind's `marks`, or `squad.NAME`.
        mark: String = text("").required(),
    }
}

impl Agent<'_> {
    fn write(&mut self, slot: Subject, name: &str, mark: Option<Mark>) {
        self.tell(|_| match mark.map(|mark| (mark.who.id(), mark.pose.position)) {
            Some((Some(id), _)) => format!("→ * {name} is now #{id}"),
            Some((None, place)) => format!("→ * {name} is now {place:.1}"),
            None => format!("→ * {name} is now empty"),
        });
        match slot {
            Subject::SquadMark(slot) => self.order(Deed::NoteMark { slot, mark }),
            Subject::Mark(slot) => self.mind.board.marks[slot] = mark,
            _ => {}
        }
    }
}

impl Action for Pick {
    const WORD: &'static str = "pick";
    const DOER: Doer = Doer::Either;

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.at("into", site.scope().mark(&self.into)).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let query = names.query(&self.query);
        let slot = names.scope().mark(&self.into).expect(VALID);
        Box::new(move |agent, step| {
            let decision = agent.pick(query);
            let reader = agent.reader();
            let picked = decision.agent.and_then(|id| reader.find(reader.who_is(id)));
            let mark = picked.or(decision.winner.map(|place| Mark::place(place, step.tick)));
            agent.write(slot, &self.into, mark);
            mark.map_or_else(|| step.fail_for(decision.plan.query.interval), |_| Status::Success)
        })
    }
}

impl Action for MarkIt {
    const WORD: &'static str = "mark";
    const DOER: Doer = Doer::Either;

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.subject("who", &self.who).and(site.at("into", site.scope().mark(&self.into))).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let who = names.subject(&self.who);
        let slot = names.scope().mark(&self.into).expect(VALID);
        Box::new(move |agent, step| {
            let Some(mark) = agent.reader().first(who) else {
                return agent.fail(|| format!("there is no `{}`", self.who));
            };
            let mark = if self.follows {
                mark
            } else {
                Mark { pose: mark.pose, ..Mark::place(mark.pose.position, step.tick) }
            };
            agent.write(slot, &self.into, Some(mark));
            Status::Success
        })
    }
}

impl Action for Forget {
    const WORD: &'static str = "forget";
    const DOER: Doer = Doer::Either;

    fn endings(&self) -> Endings {
        Endings::SUCCESS
    }

    fn check(&self, site: &Site) -> Result<(), Problem> {
        site.at("mark", site.scope().mark(&self.mark)).map(drop)
    }

    fn compile(self, names: &Names) -> Behaviour {
        let slot = names.scope().mark(&self.mark).expect(VALID);
        Box::new(move |agent, _| {
            agent.write(slot, &self.mark, None);
            Status::Success
        })
    }
}
