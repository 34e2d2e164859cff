//! The slow part of a command. It needs no session, so a live game does it aside while the fight goes on.

use super::Session;
use rookery_content::{Problem, Problems, Stack};
use rookery_link::Answer;
use std::collections::BTreeSet;

/// The quick end of a job, which has what its work made.
pub(crate) type Finish = Box<dyn FnOnce(&mut Session) -> Result<Answer, Problems> + Send>;

pub(crate) struct Job {
    pub work: Box<dyn FnOnce() -> Finish + Send>,
    /// Later commands wait for it, unless they only ask.
    pub is_awaited: bool,
    /// A game that ends waits for it.
    pub writes_a_file: bool,
}

pub(crate) enum Begun {
    Done(Answer),
    Job(Job),
}

impl Job {
    pub fn new<M: Send + 'static>(
        work: impl FnOnce() -> Result<M, Problems> + Send + 'static,
        finish: impl FnOnce(&mut Session, M) -> Result<String, Problems> + Send + 'static,
    ) -> Self {
        Self::answering(work, |session, made| finish(session, made).map(|text| session.answer(text)))
    }

    pub fn answering<M: Send + 'static>(
        work: impl FnOnce() -> Result<M, Problems> + Send + 'static,
        finish: impl FnOnce(&mut Session, M) -> Result<Answer, Problems> + Send + 'static,
    ) -> Self {
        let work = move || -> Finish {
            let made = work();
            Box::new(move |session| finish(session, made?))
        };
        Self { work: Box::new(work), is_awaited: true, writes_a_file: false }
    }

    /// `around` is given the finish, to call or not.
    pub fn wrapped(
        self,
        around: impl FnOnce(&mut Session, Finish) -> Result<Answer, Problems> + Send + 'static,
    ) -> Self {
        let work = move || -> Finish {
            let finish = (self.work)();
            Box::new(move |session| around(session, finish))
        };
        Self { work: Box::new(work), ..self }
    }

    pub fn run(self, session: &mut Session) -> Result<Answer, Problems> {
        (self.work)()(session)
    }
}

impl Begun {
    pub fn complete(self, session: &mut Session) -> Result<Answer, Problems> {
        match self {
            Self::Done(answer) => Ok(answer),
            Self::Job(job) => job.run(session),
        }
    }
}

impl From<Job> for Begun {
    fn from(job: Job) -> Self {
        Self::Job(job)
    }
}

impl From<Answer> for Begun {
    fn from(answer: Answer) -> Self {
        Self::Done(answer)
    }
}

impl Session {
    /// From now on it runs against a clock. A job then also builds the navigation that its edit needs, so that no tick does.
    pub(crate) fn go_live(&mut self) {
        self.is_live = true;
        self.navigation_builder()(&self.stack);
    }

    pub(super) fn navigation_builder(&self) -> impl Fn(&Stack) + Send + use<> {
        let world = self.world();
        // Another game brings in kinds that the encounter does not name.
        let living = || BTreeSet::from_iter(world.enemies().filter_map(|id| world.kind_of(id)));
        let living = self.is_live.then(|| Vec::from_iter(living().into_iter().map(String::from)));
        move |stack| {
            let Some(living) = &living else { return };
            let space = stack.level().space();
            for walker in rookery_sim::rules::walkers_in(stack.tuning(), living) {
                space.walkways(walker);
            }
        }
    }

    /// A question that plays some ticks again. While the fight runs, it is put to a copy.
    pub(super) fn asking(
        &mut self,
        ask: impl FnOnce(&mut Self) -> Result<Answer, Problem> + Send + 'static,
    ) -> Result<Begun, Problems> {
        if !self.is_live || self.settings.paused {
            return Ok(ask(self)?.into());
        }
        let stack = (self.stack.clone(), self.stacked.clone());
        let mut copy = Self::at(self.timeline.copy(), stack, self.settings.clone());
        let job = Job::answering(move || Ok(ask(&mut copy)?), |_, answer| Ok(answer));
        Ok(Job { is_awaited: false, ..job }.into())
    }

    /// A job that makes a new stack out of the present one.
    pub(super) fn restack<M: Send + 'static>(
        &self,
        change: impl FnOnce(&Stack) -> Result<(Stack, M), Problems> + Send + 'static,
        finish: impl FnOnce(&mut Session, Stack, M) -> Result<String, Problems> + Send + 'static,
    ) -> Job {
        let old = self.stack.clone();
        let build_navigation = self.navigation_builder();
        Job::new(
            move || change(&old).inspect(|(stack, _)| build_navigation(stack)),
            move |session, (stack, made)| finish(session, stack, made),
        )
    }

    /// An edit that can be undone. `change` also gives its label.
    pub(super) fn editing(
        &self,
        change: impl FnOnce(&Stack) -> Result<(Stack, String), Problems> + Send + 'static,
    ) -> Job {
        self.restack(change, |session, stack, label| Ok(session.edit(label, stack)))
    }
}
