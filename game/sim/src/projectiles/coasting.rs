//! Moves the shots that need nothing but moving, which are most, on every thread.

use super::targets::Targets;
use super::{IS_STEERED, Projectiles, STAND_OFF};
use crate::DT;
use rookery_ai::Crew;

/// The shots in one share of the work.
const SHARE: usize = 8192;

impl Projectiles {
    /// Gives, in order, the shots that it has left where they were. `room` is working memory.
    pub(super) fn coast<'a>(
        &mut self,
        crew: &Crew,
        targets: &Targets,
        room: &'a mut Vec<Vec<u32>>,
    ) -> impl DoubleEndedIterator<Item = usize> + use<'a> {
        let shares = self.count().div_ceil(SHARE);
        room.resize_with(shares.max(room.len()), Vec::new);
        let Self { positions, lives, clearances, velocities, radii, foes, .. } = self;
        let changing =
            positions.chunks_mut(SHARE).zip(lives.chunks_mut(SHARE)).zip(clearances.chunks_mut(SHARE));
        crew.each(
            changing.zip(&mut *room).enumerate(),
            |(share, (((positions, lives), clearances), left))| {
                let first = share * SHARE;
                let count = positions.len();
                let lives = &mut lives[..count];
                let clearances = &mut clearances[..count];
                let velocities = &velocities[first..][..count];
                let radii = &radii[first..][..count];
                let foes = &foes[first..][..count];
                left.clear();
                // One pass, since the time goes on reading the columns.
                for index in 0..count {
                    let step = velocities[index].length() * DT;
                    let is_eventful = (foes[index] >= IS_STEERED)
                        | (lives[index] <= DT)
                        | (clearances[index] <= step + STAND_OFF);
                    if is_eventful || targets.may_touch(foes[index], positions[index], step + radii[index]) {
                        left.push((first + index) as u32);
                        continue;
                    }
                    positions[index] += velocities[index] * DT;
                    lives[index] -= DT;
                    clearances[index] -= step;
                }
            },
        );
        room[..shares].iter().flatten().map(|index| *index as usize)
    }
}
