//! Every world command of one fight, stamped with its tick. With the start, it is the whole fight.

use rookery_sim::{TICK_RATE, Workers, World, WorldCommand};

pub struct Journal {
    start: World,
    /// Each was applied after its tick and before the next.
    commands: Vec<(u64, WorldCommand)>,
    /// One for each whole second.
    hashes: Vec<u64>,
}

impl Journal {
    pub(super) fn new(start: &World) -> Self {
        Self { start: start.clone(), commands: Vec::new(), hashes: Vec::new() }
    }

    pub(super) fn record(&mut self, tick: u64, command: WorldCommand) {
        self.commands.push((tick, command));
    }

    pub(super) fn note_hash(&mut self, world: &World) {
        if world.tick().is_multiple_of(TICK_RATE.into()) {
            self.hashes.push(world.hash());
        }
    }

    /// Plays the fight again up to `end`, or gives the first tick whose hash has changed.
    pub fn replay(&self, end: u64, workers: &mut Workers) -> Result<World, u64> {
        let mut world = self.start.clone();
        let (mut commands, mut hashes) = (self.commands.iter().peekable(), self.hashes.iter());
        loop {
            while let Some((_, command)) = commands.next_if(|(tick, _)| *tick == world.tick()) {
                world.apply(command);
            }
            if world.tick() >= end {
                return Ok(world);
            }
            world.step(workers);
            if world.tick().is_multiple_of(TICK_RATE.into())
                && hashes.next().is_some_and(|hash| *hash != world.hash())
            {
                return Err(world.tick());
            }
        }
    }
}
