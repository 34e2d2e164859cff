//! The branch that is not being played, kept in step for ghosts and for the first difference.

use crate::branch::{Branch, Playhead};
use crate::logging;
use rookery_link::timeline::{Moment, MomentKind};
use rookery_sim::{Workers, World};

pub struct Rival {
    pub branch: Branch,
    /// The last tick that the two share, and how many deeds.
    pub fork: (u64, usize),
    /// At the playhead's tick, from the fork to this branch's end.
    pub ghost: Option<Playhead>,
    /// It is the fight as it first went, and the branch in play is a fork of it.
    pub is_first: bool,
    /// As the fork tells it, and as the first branch does.
    difference: Option<[Moment; 2]>,
    misfit: Option<Moment>,
}

impl Rival {
    pub fn new(branch: Branch, at: &Playhead) -> Self {
        Self {
            branch,
            fork: (at.tick(), at.done),
            ghost: Some(at.clone()),
            is_first: true,
            difference: None,
            misfit: None,
        }
    }

    /// The branch in play has forked again.
    pub fn fork_again(&mut self, at: &Playhead) {
        self.fork = self.fork.min((at.tick(), at.done));
        self.difference.take_if(|[moment, _]| moment.tick > at.tick());
        self.misfit.take_if(|moment| moment.tick > at.tick());
    }

    /// The branches have changed places.
    pub fn turn_about(&mut self) {
        self.ghost = None;
        self.is_first = !self.is_first;
    }

    pub fn keep_up(&mut self, tick: u64, budget: usize, workers: &mut Workers) {
        let near = self.ghost.take();
        self.ghost = (self.fork.0..=self.branch.end)
            .contains(&tick)
            .then(|| self.branch.playhead_at(tick, near, budget, workers));
    }

    pub fn compare(&mut self, world: &World, follows_recorded_inputs: bool) {
        let Some(Playhead { world: ghost, .. }) = &self.ghost else { return };
        let tick = world.tick();
        if let Some((agent, text)) = self.difference.is_none().then(|| world.difference(ghost)).flatten() {
            tracing::info!(target: logging::NEWS, tick, agent = agent.0, "first difference: {text}");
            let turned = ghost.difference(world).map_or(text.clone(), |(_, text)| text);
            let moment =
                |text| Moment { agent: Some(agent), ..Moment::new(tick, MomentKind::Difference, text) };
            self.difference = Some(if self.is_first { [text, turned] } else { [turned, text] }.map(moment));
        }
        if let Some(why) =
            (self.misfit.is_none() && follows_recorded_inputs).then(|| world.misfit(ghost)).flatten()
        {
            let text = format!("the recorded inputs stop fitting: {why}");
            tracing::warn!(target: logging::NEWS, tick, "{text}; `seek misfit` and `bot ace` let a bot fly from there");
            self.misfit = Some(Moment::new(tick, MomentKind::Misfit, text));
        }
    }

    pub fn moments(&self) -> Vec<Moment> {
        let until = rookery_link::log::clock_text(self.branch.end);
        let fork = Moment::new(self.fork.0, MomentKind::Fork, format!("the other branch goes on to {until}"));
        let difference = self.difference.as_ref().map(|told| told[usize::from(!self.is_first)].clone());
        [fork].into_iter().chain(difference).chain(self.misfit.clone().filter(|_| self.is_first)).collect()
    }
}
