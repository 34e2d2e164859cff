//! Looks for places that the player can enter and never leave.

use super::clips::Limits;
use super::explorer::Explorer;
use super::flaw::Flaw;
use super::take::{Subject, Take};
use crate::fight::Bench;
use glam::Vec3;
use rookery_content::accepted::FlawKind;
use rookery_host::HEADLESS_BOT;
use rookery_sim::ticks;
use std::collections::BTreeSet;

const MOST_SUSPECTS: usize = 24;
/// A cell that has been seen less often may only have been left untried.
const LEAST_SEEN: u32 = 3;
/// Of all the cells. More is the next part of the level, behind a one-way drop.
const LARGEST_TRAP: f64 = 0.35;
const ESCAPE_TICKS: u64 = 60_000;
/// In the last half of the search for a way out, a trap gains no more than this share of its cells.
const SETTLED: f64 = 0.05;
/// On other seeds it plays on without a break, in case a door or a lift takes its time.
const PATIENCE: f32 = 120.0;
const BOT_SECONDS: f32 = 60.0;
const SHOWN_LEGS: usize = 2;

pub struct Traps<'a> {
    pub subject: &'a Subject,
    pub limits: Limits,
    pub explorer: &'a Explorer<'a>,
    pub bench: &'a Bench,
}

/// All that `from` leads to.
fn closure(from: usize, exits: impl Fn(usize) -> Vec<usize>) -> BTreeSet<usize> {
    let mut found = BTreeSet::from([from]);
    let mut waiting = vec![from];
    while let Some(cell) = waiting.pop() {
        waiting.extend(exits(cell).into_iter().filter(|next| found.insert(*next)));
    }
    found
}

impl<'a> Traps<'a> {
    pub fn find(&self) -> anyhow::Result<Vec<Flaw>> {
        let cells = &self.explorer.cells;
        let mut entries = vec![Vec::new(); cells.len()];
        for (index, cell) in cells.values().enumerate() {
            cell.exits.iter().for_each(|exit| entries[*exit].push(index));
        }
        let mut cleared = closure(0, |cell| entries[cell].clone());
        let home = cleared.clone();
        let mut suspects = Vec::from_iter((0..cells.len()).filter(|cell| cells[*cell].seen >= LEAST_SEEN));
        suspects.sort_by_key(|cell| std::cmp::Reverse(cells[*cell].seen));
        let mut flaws = Vec::<Flaw>::new();
        let mut tried = 0;
        for suspect in suspects {
            if tried == self.subject.share_of(MOST_SUSPECTS) || cleared.contains(&suspect) {
                continue;
            }
            let region = closure(suspect, |cell| cells[cell].exits.iter().copied().collect());
            if region.len() <= self.largest() {
                tried += 1;
                let is_new = |flaw: &Flaw| {
                    let reach = |other: &Flaw| other.radius + flaw.radius + self.explorer.cell_size.x;
                    flaws.iter().all(|other| flaw.position.distance(other.position) > reach(other))
                };
                let found = self.try_to_leave(suspect, &home)?.filter(is_new);
                flaws.extend(found);
                cleared.extend(&region);
            }
            // Whatever leads here is as free, or is the way in.
            let leads_here = closure(suspect, |cell| entries[cell].clone());
            cleared.extend(
                leads_here.into_iter().filter(|cell| region.len() > self.largest() || region.contains(cell)),
            );
        }
        Ok(flaws)
    }

    fn largest(&self) -> usize {
        (self.explorer.cells.len() as f64 * LARGEST_TRAP) as usize
    }

    fn has_left(&self, search: &Explorer, home: &BTreeSet<usize>) -> bool {
        let is_home = |key| self.explorer.cells.get_index_of(key).is_some_and(|cell| home.contains(&cell));
        // A pit is no less a trap because the enemies can be shot from it.
        let encounter = &self.subject.stack.tuning().encounter;
        let may_be_the_goal = encounter.win.reach.is_some()
            || !encounter.objectives.is_empty()
            || !encounter.triggers.is_empty();
        search.cells.len() > self.largest()
            || may_be_the_goal && search.win.is_some()
            || !search.clips.is_empty()
            || search.cells.keys().any(is_home)
    }

    fn try_to_leave(&self, suspect: usize, home: &BTreeSet<usize>) -> anyhow::Result<Option<Flaw>> {
        let search_from = |take: Take, seed| Explorer::from(self.subject, self.limits, take, seed);
        let mut search = search_from(self.explorer.restore(suspect), self.subject.seed);
        while search.ticks < ESCAPE_TICKS {
            search.play_a_round(self.bench)?;
            if self.has_left(&search, home) {
                return Ok(None);
            }
        }
        let first = self.subject.start(self.subject.seed);
        let is_within =
            |place| search.cells.values().any(|cell| cell.place.distance(place) < search.cell_size.x);
        // A room that holds enemies from the start is where the fight is meant to be.
        let is_an_arena = first.foes().next().is_some() && first.foes().all(|foe| is_within(foe.position));
        if search.growth(0.5) > SETTLED || is_an_arena {
            return Ok(None);
        }

        let inside = &self.explorer.cells[suspect];
        let stays = self.bench.each(&self.subject.other_seeds(), |seed| {
            let mut take = self.subject.replay(*seed, &inside.trail);
            // Other enemies may have pushed it off its way.
            if take.place().distance(inside.place) > 1.0 {
                take.put(inside.place);
            }
            let mut alone = search_from(take.clone(), *seed);
            let mut wandering = Some(take.clone());
            while let Some(take) = wandering.take_if(|_| alone.ticks < ticks(PATIENCE)) {
                wandering = alone.wander(take);
            }
            take.seat(Some(HEADLESS_BOT));
            let locks = self.explorer.key_of(&take).progress;
            (0..ticks(BOT_SECONDS)).for_each(|_| take.step());
            let is_held =
                take.place().distance(inside.place) < 1.0 || is_within(take.place()) || !take.has_footing();
            !self.has_left(&alone, home) && is_held && self.explorer.key_of(&take).progress == locks
        })?;
        if stays.contains(&false) {
            return Ok(None);
        }
        let shown = (0..SHOWN_LEGS).fold(self.subject.replay(self.subject.seed, &inside.trail), |take, _| {
            search.wander(take.clone()).unwrap_or(take)
        });
        let mut ancestors = std::iter::successors(Some(suspect), |cell| self.explorer.cells[*cell].parent);
        let way_in =
            ancestors.find(|cell| home.contains(cell)).and_then(|cell| self.explorer.cells.get_index(cell));
        let floor = |place: Vec3| first.world.geometry.floor_below(place, f32::MAX).unwrap_or(place.y);
        let drop = way_in.map_or(0.0, |(_, cell)| floor(cell.place) - floor(inside.place));
        let key = self.explorer.cells.keys()[suspect];
        let cause = match way_in {
            Some((before, _)) if before.progress[1] < key.progress[1] => "a door locks behind it".into(),
            _ if drop > 0.5 => format!("it drops {drop:.1} m, and cannot get back up"),
            _ => "the way in does not let it back".to_owned(),
        };
        let says = format!(
            "The player gets in here and never out, in {:.0} minutes of searching: {cause}.",
            rookery_sim::seconds(search.ticks) / 60.0
        );
        let flaw = Flaw::new(FlawKind::Trap, inside.place, says, shown.trail, inside.trail.end);
        Ok(Some(flaw.over(search.cells.values().map(|cell| cell.place))))
    }
}
