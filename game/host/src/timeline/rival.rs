//! The branch that is not being played, kept in step for ghosts and for the first difference.

use super::{Branch, Playhead};
use crate::logging;
use rookery_link::timeline::{Moment, MomentKind};
use rookery_sim::{Workers, World};

const FROM_THE_OTHER: &str = "as seen from the other branch, ";

pub struct Rival {
    pub branch: Branch,
    /// The last tick that the two share, and how many deeds.
    pub fork: (u64, usize),
    /// At the playhead's tick, from the fork to this branch's end.
    pub ghost: Option<Playhead>,
    difference: Option<Moment>,
    misfit: Option<Moment>,
}

impl Rival {
    pub fn new(branch: Branch, at: &Playhead) -> Self {
        Self { branch, fork: (at.tick(), at.done), ghost: Some(at.clone()), difference: None, misfit: None }
    }

    /// The branch in play has forked again.
    pub fn fork_again(&mut self, at: &Playhead) {
        self.fork = self.fork.min((at.tick(), at.done));
        for found in [&mut self.difference, &mut self.misfit] {
            found.take_if(|moment| moment.tick > at.tick());
        }
    }

    /// The branches have changed places.
    pub fn turn_about(&mut self) {
        self.ghost = None;
        for moment in [&mut self.difference, &mut self.misfit].into_iter().flatten() {
            let turned = moment.text.strip_prefix(FROM_THE_OTHER).map(str::to_owned);
            moment.text = turned.unwrap_or_else(|| format!("{FROM_THE_OTHER}{}", moment.text));
        }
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
            self.difference =
                Some(Moment { agent: Some(agent), ..Moment::new(tick, MomentKind::Difference, text) });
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
        [fork].into_iter().chain(self.difference.clone()).chain(self.misfit.clone()).collect()
    }
}
