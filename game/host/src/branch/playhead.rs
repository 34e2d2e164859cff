//! A world at one place in a branch, and the recorded deeds that move it on.

use rookery_content::{Bundle, Stack};
use rookery_sim::{Witness, Workers, World, WorldCommand};
use std::sync::Arc;

/// Each was done after its tick and before the next.
pub type Deeds = [(u64, Deed)];

#[derive(Clone)]
pub enum Deed {
    Command(WorldCommand),
    Edit(Arc<Edit>),
    /// The hash that the world had at this place.
    Check(u64),
}

/// It holds the files and not the tuning made from them, which is a hundred times the size.
pub struct Edit {
    pub label: String,
    pub bundle: Arc<Bundle>,
    pub reshapes: bool,
    pub retunes: bool,
}

#[derive(Clone)]
pub struct Playhead {
    pub world: World,
    pub bundle: Arc<Bundle>,
    /// How many of the branch's deeds lie behind it.
    pub done: usize,
    /// The first tick whose hash was not the recorded one.
    pub diverged_at: Option<u64>,
}

impl Playhead {
    pub fn at_the_start(world: World, bundle: &Bundle) -> Self {
        Self { world, bundle: bundle.clone().into(), done: 0, diverged_at: None }
    }

    pub fn tick(&self) -> u64 {
        self.world.tick()
    }

    pub fn advance(&mut self, deeds: &Deeds, witness: Option<&Witness>, workers: &mut Workers) {
        self.world.step_before(witness, workers);
        self.catch_up(deeds);
    }

    /// Does what was done on this tick.
    pub fn catch_up(&mut self, deeds: &Deeds) {
        while let Some((_, deed)) = deeds.get(self.done).filter(|(tick, _)| *tick <= self.tick()) {
            self.done += 1;
            match deed {
                Deed::Command(command) => self.world.apply(command),
                Deed::Check(hash) if *hash == self.world.hash() => {}
                Deed::Check(_) => drop(self.diverged_at.get_or_insert(self.tick())),
                Deed::Edit(edit) if !edit.reshapes && !edit.retunes => self.bundle = edit.bundle.clone(),
                // Only a tampered recording has an edit that fails, and its next check says so.
                Deed::Edit(edit) => {
                    drop(rookery_modes::load((*edit.bundle).clone()).map(|stack| self.edit(edit, &stack)))
                }
            }
        }
    }

    pub fn edit(&mut self, edit: &Edit, stack: &Stack) {
        self.bundle = edit.bundle.clone();
        if edit.reshapes {
            self.world.apply(&WorldCommand::Reshape(stack.level().clone()));
        }
        if edit.retunes {
            self.world.apply(&WorldCommand::Retune(stack.tuning().clone()));
        }
    }
}
