//! Go-Explore: keep each state that is new, go back to one that is seldom seen, and wander on from there.
//! Legs are played in rounds and taken in in order, so the number of threads changes nothing.

use super::clips::{Clip, Limits};
use super::hands::Whim;
use super::take::{Subject, Take, Trail};
use crate::fight::Bench;
use glam::{IVec3, Vec3};
use indexmap::IndexMap;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use rookery_content::tuning::Chassis;
use rookery_host::HEADLESS_BOT;
use rookery_sim::survey::HeatMap;
use rookery_sim::{Outcome, ticks};
use std::collections::{BTreeMap, BTreeSet};

const LEGS_IN_A_ROUND: usize = 32;
const WHIMS_IN_A_LEG: usize = 4;
/// The share of legs that a bot plays, to get past what only fighting or an errand opens.
const BOT_LEGS: f64 = 0.03;
const BOT_SECONDS: f32 = 10.0;
const LOOK_TICKS: u64 = 4;
/// The state that it goes back to is the least seen of this many.
const RIVALS: usize = 8;
/// Past this, the most seen states are kept only as their trails.
const MOST_BYTES: usize = 400 << 20;
const MOST_CLIPS: usize = 400;
/// About how many cells a level's floor or its air is cut into.
const CELLS: f32 = 8000.0;
/// A roof this close makes a niche, which counts as a place of its own.
const NICHE: f32 = 5.0;
/// On the map, of 255. Walls and marks are drawn over it.
const DIMMEST: u32 = 50;
const BRIGHTEST: u32 = 110;

/// States with one key are the same to the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Key {
    square: [i32; 3],
    is_sheltered: bool,
    /// Objectives done, and doors locked.
    pub progress: [usize; 2],
}

pub struct Cell {
    pub place: Vec3,
    pub trail: Trail,
    /// The cell from which it was first reached.
    pub parent: Option<usize>,
    pub seen: u32,
    /// The cells that have been reached straight from it.
    pub exits: BTreeSet<usize>,
    chosen: u32,
    was_threatened: bool,
    snapshot: Option<(Box<Take>, usize)>,
}

pub struct Sighting {
    pub clip: Clip,
    pub place: Vec3,
    pub trail: Trail,
}

pub struct Explorer<'a> {
    subject: &'a Subject,
    limits: Limits,
    pub cell_size: Vec3,
    random: Pcg32,
    pub whim: fn(&Take, &mut Pcg32) -> Whim,
    pub cells: IndexMap<Key, Cell>,
    /// Those that have their snapshots.
    open: Vec<usize>,
    bytes: usize,
    pub ticks: u64,
    /// The ticks spent when each cell was found.
    found_at: Vec<u64>,
    pub clips: Vec<Sighting>,
    /// The first, and the first with no kill and no threat.
    pub win: Option<Trail>,
    pub quiet_win: Option<Trail>,
}

#[derive(Default)]
struct Leg {
    /// A cell that is new, or better reached, comes with its state.
    visits: Vec<(Key, Option<Take>)>,
    ticks: u64,
    clip: Option<Sighting>,
    end: Option<Take>,
}

fn cell_size(subject: &Subject) -> Vec3 {
    let size = subject.first().geometry.bounds.size();
    let player = &subject.stack.tuning().player;
    let across = (size.x * size.z / CELLS).sqrt();
    match player.body {
        Chassis::Ship => Vec3::splat(libm::cbrtf(size.element_product() / CELLS).max(player.radius * 2.5)),
        Chassis::Truck => Vec3::splat(across.max(4.0)),
        Chassis::Runner => Vec3::splat(across.max(1.25)).with_y(1.0),
    }
}

impl<'a> Explorer<'a> {
    pub fn from(subject: &'a Subject, limits: Limits, start: Take, seed: u64) -> Self {
        let mut explorer = Self {
            subject,
            limits,
            cell_size: cell_size(subject),
            random: Pcg32::seed_from_u64(seed),
            whim: Whim::of,
            cells: IndexMap::new(),
            open: Vec::new(),
            bytes: 0,
            ticks: 0,
            found_at: Vec::new(),
            clips: Vec::new(),
            win: None,
            quiet_win: None,
        };
        explorer.visit(explorer.key_of(&start), Some(start), None);
        explorer
    }

    pub fn key_of(&self, take: &Take) -> Key {
        let world = &take.world;
        let locked =
            world.geometry.pieces.iter().filter(|it| it.door.is_some_and(|door| door.is_locked)).count();
        let station = take.player().map_or(Vec3::ZERO, |body| body.station());
        let square: IVec3 = (station / self.cell_size).floor().as_ivec3();
        Key {
            square: square.into(),
            is_sheltered: world.geometry.ray(take.place(), Vec3::Y, NICHE).is_some(),
            progress: [world.state.director.objectives_done, locked],
        }
    }

    /// How many different places it has been to.
    pub fn places(&self) -> usize {
        BTreeSet::from_iter(self.cells.keys().map(|key| key.square)).len()
    }

    /// From above. A place is the brighter, the more heights were reached there.
    pub fn coverage(&self) -> HeatMap {
        let mut columns = BTreeMap::<_, u32>::new();
        for [x, _, z] in BTreeSet::from_iter(self.cells.keys().map(|key| key.square)) {
            *columns.entry([x, z]).or_default() += 1;
        }
        let most = columns.values().copied().max().unwrap_or(1);
        let places = Vec::from_iter(self.cells.values().map(|cell| (cell.place, 1.0)));
        let mut map = self.subject.first().tally_map(("where the playtester went", ""), &places, None, 0.0);
        for index in 0..map.values.len() {
            let square = (map.centre(index) / self.cell_size).floor().as_ivec3();
            let column = columns.get(&[square.x, square.z]).copied();
            let Some(value) = &mut map.values[index] else { continue };
            let heights = column.unwrap_or(u32::from(*value > 0));
            *value = if heights == 0 { 0 } else { (DIMMEST + (BRIGHTEST - DIMMEST) * heights / most) as u8 };
        }
        HeatMap { top: format!("{most} heights"), ..map }
    }

    /// The share of its cells that it found in this last share of its time.
    pub fn growth(&self, lately: f64) -> f64 {
        let since = (self.ticks as f64 * (1.0 - lately)) as u64;
        self.found_at.iter().filter(|tick| **tick > since).count() as f64 / self.cells.len() as f64
    }

    pub fn restore(&self, cell: usize) -> Take {
        let Cell { snapshot, trail, .. } = &self.cells[cell];
        snapshot.as_ref().map_or_else(|| self.subject.replay(self.subject.seed, trail), |it| (*it.0).clone())
    }

    pub fn play_a_round(&mut self, bench: &Bench) -> anyhow::Result<()> {
        let starts = Vec::from_iter((0..LEGS_IN_A_ROUND).map(|_| (self.choose(), self.random.random())));
        let legs = bench.each(&starts, |(cell, seed)| self.play_a_leg(self.restore(*cell), *seed, true))?;
        for ((cell, _), leg) in starts.into_iter().zip(legs) {
            self.take_in(leg, Some(cell));
        }
        self.shed_snapshots();
        Ok(())
    }

    /// The same whims with no going back, until the fight ends or the player leaves the level. Gives where that ends.
    pub fn wander(&mut self, take: Take) -> Option<Take> {
        let seed = self.random.random();
        let mut leg = self.play_a_leg(take, seed, false);
        let end = leg.end.take().filter(|take| take.is_running() && leg.clip.is_none());
        self.take_in(leg, None);
        self.shed_snapshots();
        end
    }

    fn choose(&mut self) -> usize {
        // What was found lately is likely to be at the edge of what is known.
        let first = if self.random.random_bool(0.5) { self.open.len() * 9 / 10 } else { 0 };
        let rivals = [(); RIVALS].map(|()| self.open[self.random.random_range(first..self.open.len())]);
        let cell = rivals.into_iter().min_by_key(|cell| self.cells[*cell].wear()).unwrap_or(0);
        self.cells[cell].chosen += 1;
        cell
    }

    fn play_a_leg(&self, mut take: Take, seed: u64, has_a_bot: bool) -> Leg {
        let mut random = Pcg32::seed_from_u64(seed);
        let mut leg = Leg::default();
        let mut lookout = self.limits.lookout(&take);
        let mut goes_on = |take: &mut Take, leg: &mut Leg| {
            take.step();
            leg.ticks += 1;
            leg.clip = lookout.check(take).map(|clip| Sighting {
                clip,
                place: lookout.exit,
                trail: take.trail.clone(),
            });
            let goes_on = leg.clip.is_none() && take.is_running();
            if goes_on && leg.ticks.is_multiple_of(LOOK_TICKS) && take.has_footing() && lookout.is_inside() {
                self.note(take, leg);
            }
            goes_on
        };
        if has_a_bot && random.random_bool(BOT_LEGS) {
            take.seat(Some(HEADLESS_BOT));
            (0..ticks(BOT_SECONDS)).all(|_| goes_on(&mut take, &mut leg));
        } else {
            (0..WHIMS_IN_A_LEG).all(|_| {
                let mut whim = (self.whim)(&take, &mut random);
                (0..whim.ticks).all(|_| {
                    take.press(whim.input(&take));
                    goes_on(&mut take, &mut leg)
                })
            });
        }
        Leg { end: Some(take), ..leg }
    }

    fn note(&self, take: &Take, leg: &mut Leg) {
        let key = self.key_of(take);
        if leg.visits.last().is_none_or(|last| last.0 != key) {
            let is_news = self.cells.get(&key).is_none_or(|cell| cell.is_bettered_by(take));
            leg.visits.push((key, is_news.then(|| take.clone())));
        }
    }

    fn take_in(&mut self, leg: Leg, mut from: Option<usize>) {
        self.ticks += leg.ticks;
        for (key, take) in leg.visits {
            from = self.visit(key, take, from);
        }
        self.clips.extend(leg.clip.filter(|_| self.clips.len() < MOST_CLIPS));
        if let Some(take) = leg.end.filter(|take| take.world.outcome() == Outcome::Won) {
            let is_quiet = !take.was_threatened && take.world.state.metrics.kills == 0;
            self.quiet_win = self.quiet_win.take().or(is_quiet.then(|| take.trail.clone()));
            self.win.get_or_insert(take.trail);
        }
    }

    fn visit(&mut self, key: Key, take: Option<Take>, from: Option<usize>) -> Option<usize> {
        if let Some(take) =
            take.filter(|take| self.cells.get(&key).is_none_or(|cell| cell.is_bettered_by(take)))
        {
            let entry = self.cells.entry(key);
            let index = entry.index();
            let cell = entry.or_insert_with(|| {
                self.found_at.push(self.ticks);
                Cell { parent: from, ..Cell::blank() }
            });
            cell.place = take.player().map_or(Vec3::ZERO, |body| body.station());
            cell.trail = take.trail.clone();
            cell.was_threatened = take.was_threatened;
            let bytes = bytes_of(&take.world);
            self.bytes += bytes;
            match cell.snapshot.replace((take.into(), bytes)) {
                Some((_, bytes)) => self.bytes -= bytes,
                None => self.open.push(index),
            }
        }
        let index = self.cells.get_index_of(&key)?;
        self.cells[index].seen += 1;
        if let Some(from) = from {
            self.cells[from].exits.insert(index);
        }
        Some(index)
    }

    fn shed_snapshots(&mut self) {
        if self.bytes <= MOST_BYTES {
            return;
        }
        let mut worn = self.open.clone();
        worn.sort_by_key(|cell| self.cells[*cell].wear());
        while self.bytes > MOST_BYTES * 3 / 4 && worn.len() > 1 {
            self.bytes -= worn.pop().and_then(|cell| self.cells[cell].snapshot.take()).map_or(0, |it| it.1);
        }
        self.open.retain(|cell| self.cells[*cell].snapshot.is_some());
    }
}

/// Roughly. It decides which snapshots are shed, so it leaves out the navmeshes, which any thread may have asked for.
fn bytes_of(world: &rookery_sim::World) -> usize {
    // Where blocks move, each state may have navigation of its own.
    let has_its_own = !std::sync::Arc::ptr_eq(&world.space, &world.first_space);
    world.footprint().own + if has_its_own { size_of_val(world.space.octree.cells()) / 2 } else { 0 }
}

impl Cell {
    fn blank() -> Self {
        Self {
            place: Vec3::ZERO,
            trail: Trail::default(),
            parent: None,
            seen: 0,
            exits: BTreeSet::new(),
            chosen: 0,
            was_threatened: false,
            snapshot: None,
        }
    }

    fn wear(&self) -> u32 {
        self.seen + self.chosen * 2
    }

    /// By a way with no threat, or else one that is clearly shorter.
    fn is_bettered_by(&self, take: &Take) -> bool {
        (take.was_threatened, take.world.tick() * 5 / 4) < (self.was_threatened, self.trail.end)
    }
}

#[test]
fn a_snapshot_counts_the_same_whatever_navmeshes_have_been_built() {
    let mut fight = rookery_modes::scenario::Fight::new("foundry", "", rookery_modes::scenario::TOUGH);
    fight.until(20.0, |it| it.world.state.scenery.updates > 0);
    let before = bytes_of(&fight.world);
    assert!(before > fight.world.footprint().own);
    fight.world.space.walkways(rookery_space::Traveller::walker(2.9));
    assert_eq!(bytes_of(&fight.world), before);
}
