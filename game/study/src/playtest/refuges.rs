//! Looks for safe spots, safe wins and stuck enemies, by keeping vigils at places that the player can reach.

use super::explorer::Explorer;
use super::flaw::{Flaw, clusters};
use super::hands::mark_on;
use super::take::{Subject, Take};
use super::testimony::{players_reach, why_safe, why_stuck};
use super::vigil::{Jam, Night, Vigil};
use crate::fight::Bench;
use glam::Vec3;
use rookery_content::accepted::FlawKind;
use rookery_sim::Outcome;
use std::collections::BTreeSet;

/// So many places are each watched to the end for stuck enemies, hit or not. The first is the start.
const ORDINARY_PLACES: usize = 6;
const MOST_RATED: usize = 6000;
/// Each finding is tried at no more than this many of its places.
const TRIES: usize = 3;
const SIEGES: usize = 24;
/// The recording of a safe spot stays there for this long.
const SHOWN_SECONDS: f32 = 8.0;
/// For one who has come by its own way, with enemies close behind.
const ON_ARRIVAL: Vigil = Vigil { grace: 6.0, ..Vigil::LONG };
const SIEGE: Vigil = Vigil { shoots: true, ..Vigil::LONG };
const WATCH: Vigil = Vigil { seconds: 30.0, bears_hits: true, ..Vigil::BRIEF };

pub struct Refuges<'a> {
    pub subject: &'a Subject,
    pub explorer: &'a Explorer<'a>,
    pub bench: &'a Bench,
    /// Findings closer than this are one.
    pub apart: f32,
}

/// Each next is the farthest from those before it.
fn spread(cells: &[usize], place: impl Fn(usize) -> Vec3, count: usize) -> Vec<usize> {
    let mut gaps = Vec::from_iter(cells.iter().map(|cell| (*cell, f32::MAX)));
    let mut next = cells.first().copied();
    let chosen = std::iter::from_fn(|| {
        let cell = next?;
        gaps.retain(|(other, _)| *other != cell);
        gaps.iter_mut().for_each(|(other, gap)| *gap = gap.min(place(*other).distance(place(cell))));
        next = gaps.iter().max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0);
        Some(cell)
    });
    chosen.take(count).collect()
}

impl Refuges<'_> {
    fn place(&self, cell: usize) -> Vec3 {
        self.explorer.cells[cell].place
    }

    fn vigil_at(&self, vigil: Vigil, seed: u64, cell: usize) -> Night {
        vigil.keep(self.subject.start_at(seed, self.place(cell)))
    }

    /// The least exposed, the highest, those with a shot at the enemies, and some of all the rest.
    fn candidates(&self, count: usize) -> Vec<usize> {
        let total = self.explorer.cells.len();
        let all = Vec::from_iter((0..total).step_by(total.div_ceil(MOST_RATED)));
        let place = |cell| self.place(cell);
        let exposures = self.subject.first().exposures(&Vec::from_iter(all.iter().copied().map(place)));
        let mut rated = Vec::from_iter(all.iter().copied().zip(exposures));
        rated.sort_by(|a, b| a.1.total_cmp(&b.1));
        let hidden = rated.iter().take_while(|it| it.1 == 0.0).count();
        let least = Vec::from_iter(rated.iter().map(|it| it.0).take(hidden.max(count / 4)));
        let mut highest = all.clone();
        highest.sort_by(|a, b| place(*b).y.total_cmp(&place(*a).y));
        highest.truncate(all.len() / 20 + 1);
        let first = self.subject.start(self.subject.seed);
        let sees_all = |cell: &usize| first.foes().all(|foe| mark_on(&first, place(*cell), foe).is_some());
        let mut perches = Vec::from_iter(all.iter().copied().filter(sees_all));
        let gap = |cell: &usize| {
            first.foes().map(|foe| foe.position.distance(place(*cell))).fold(f32::MAX, f32::min)
        };
        perches.sort_by(|a, b| gap(b).total_cmp(&gap(a)));
        perches.truncate(perches.len() / 4 + 1);
        let shares = [(&least, count / 2), (&highest, count / 8), (&perches, count / 8), (&all, count / 4)];
        BTreeSet::from_iter(shares.into_iter().flat_map(|(cells, count)| spread(cells, place, count)))
            .into_iter()
            .collect()
    }

    pub fn find(&self, vigils: usize) -> anyhow::Result<Vec<Flaw>> {
        let seed = self.subject.seed;
        let cells = self.candidates(vigils);
        let nights = self.bench.each(&cells, |cell| {
            let night = self.vigil_at(Vigil::BRIEF, seed, *cell);
            (night.is_safe, night.jams)
        })?;
        let safe = Vec::from_iter(cells.iter().zip(&nights).filter(|it| it.1.0).map(|it| *it.0));
        let threatened =
            Vec::from_iter(cells.iter().zip(&nights).filter(|it| !it.1.0).map(|it| self.place(*it.0)));
        // Vigils are far apart, so two safe places are one refuge unless a threat was met between them.
        let are_one = |a: Vec3, b: Vec3| {
            a.distance(b) <= self.apart || threatened.iter().all(|it| (a - *it).dot(b - *it) > 0.0)
        };
        let groups = clusters(safe.clone(), |cell| self.place(*cell), are_one);
        let spots = self.bench.each(&groups, |group| {
            let mut by_arrival = group.clone();
            by_arrival.sort_by_key(|cell| self.explorer.cells[*cell].trail.end);
            // The one that is soonest reached is likely to be at the edge of the refuge, so others are tried too.
            let tried = spread(&by_arrival, |cell| self.place(cell), TRIES);
            tried
                .into_iter()
                .find_map(|cell| self.safe_spot(cell))
                .map(|flaw| flaw.over(group.iter().map(|it| self.place(*it))))
        })?;
        let wedged = cells
            .iter()
            .zip(nights)
            .flat_map(|(cell, (_, jams))| jams.into_iter().map(move |jam| (*cell, jam)));
        let stuck = self.stuck(wedged.filter(|(_, jam)| jam.is_wedged).collect())?;
        Ok(spots.into_iter().flatten().chain(self.safe_win(&safe)?).chain(stuck).collect())
    }

    fn safe_spot(&self, cell: usize) -> Option<Flaw> {
        let [first, second] = self.subject.other_seeds();
        let night = Some(self.vigil_at(Vigil::LONG, first, cell)).filter(|night| night.is_safe)?;
        self.vigil_at(Vigil::LONG, second, cell).is_safe.then_some(())?;
        // The way there may set off a trigger, which brings an enemy that can reach it.
        let arrival = self.explorer.restore(cell);
        let mut moment = arrival.world.tick();
        let has_foes = arrival.armed_foes().next().is_some();
        let has_killed = arrival.world.state.metrics.kills > 0;
        let mut stay = ON_ARRIVAL.keep(arrival);
        (stay.is_safe || !has_foes && stay.take.hit_at.is_none_or(|tick| tick <= moment)).then_some(())?;
        if has_killed {
            // A recording with the enemies dead would show nothing.
            stay = self.vigil_at(Vigil::BRIEF, self.subject.seed, cell);
            moment = 0;
        }
        stay.take.trail.end = stay.take.trail.end.min(moment + rookery_sim::ticks(SHOWN_SECONDS));
        let says =
            format!("No enemy hits the player here, though all know of it: {}.", why_safe(&night.take));
        Some(Flaw::new(FlawKind::SafeSpot, self.place(cell), says, stay.take.trail, moment))
    }

    fn safe_win(&self, safe: &[usize]) -> anyhow::Result<Option<Flaw>> {
        let is_won = |night: &Night| night.is_safe && night.take.world.outcome() == Outcome::Won;
        let seed = self.subject.seed;
        let first = self.subject.start(seed);
        let survives = self.subject.stack.tuning().encounter.win.survive > 0.0;
        let has_a_shot = |cell: &usize| {
            survives
                || first.foes().next().is_none()
                || first.foes().any(|foe| {
                    foe.can_be_moved() || mark_on(&first, self.place(*cell) + Vec3::Y * 0.5, foe).is_some()
                })
        };
        let hopeful = Vec::from_iter(safe.iter().copied().filter(has_a_shot));
        let siege = Vigil {
            seconds: SIEGE.seconds.max(self.subject.stack.tuning().encounter.win.survive + 1.0),
            ..SIEGE
        };
        for cells in spread(&hopeful, |cell| self.place(cell), self.subject.share_of(SIEGES)).chunks(4) {
            let flaws = self.bench.each(cells, |cell| {
                let put_there = Some(self.vigil_at(siege, seed, *cell)).filter(is_won)?;
                self.subject
                    .other_seeds()
                    .into_iter()
                    .all(|seed| is_won(&self.vigil_at(siege, seed, *cell)))
                    .then_some(())?;
                let waited = Some(self.vigil_at(Vigil::LONG, seed, *cell)).filter(|night| night.is_safe)?;
                let arrival = self.explorer.restore(*cell);
                let moment = arrival.world.tick();
                let stay = Vigil { grace: ON_ARRIVAL.grace, ..siege }.keep(arrival);
                let (trail, moment) =
                    if is_won(&stay) { (stay.take.trail, moment) } else { (put_there.take.trail, 0) };
                let reach = players_reach(&waited.take).filter(|_| !survives).map(|it| format!("; {it}"));
                let says = format!(
                    "The player wins from here unhurt, without moving: {}{}.",
                    why_safe(&waited.take),
                    reach.unwrap_or_default()
                );
                Some(Flaw::new(FlawKind::SafeWin, self.place(*cell), says, trail, moment))
            })?;
            if let Some(flaw) = flaws.into_iter().flatten().next() {
                return Ok(Some(flaw));
            }
        }
        Ok(self.quiet_win())
    }

    /// A way to the goal on which no enemy so much as begins an attack.
    fn quiet_win(&self) -> Option<Flaw> {
        let trail = self.explorer.quiet_win.as_ref()?;
        let is_quiet = |take: &Take| take.world.outcome() == Outcome::Won && !take.was_threatened;
        self.subject
            .other_seeds()
            .into_iter()
            .all(|seed| is_quiet(&self.subject.replay(seed, trail)))
            .then_some(())?;
        let take = Some(self.subject.replay(self.subject.seed, trail))
            .filter(|it| it.armed_foes().next().is_some())?;
        let says =
            format!("The player gets here and wins before any enemy begins an attack: {}.", why_safe(&take));
        Some(Flaw::new(FlawKind::SafeWin, take.place(), says, trail.clone(), trail.end))
    }

    /// `jams` are those that were wedged at other vigils, each with its cell.
    fn stuck(&self, mut jams: Vec<(usize, Jam)>) -> anyhow::Result<Vec<Flaw>> {
        let cells = &self.explorer.cells;
        let mut usual = Vec::from_iter(0..cells.len());
        usual[1..].sort_by_key(|cell| std::cmp::Reverse(cells[*cell].seen));
        let places = spread(&usual[..usual.len().div_ceil(2)], |cell| self.place(cell), ORDINARY_PLACES);
        let nights = self.bench.each(&places, |cell| self.vigil_at(WATCH, self.subject.seed, *cell).jams)?;
        for (cell, found) in places.iter().zip(&nights) {
            // One that cannot get to a single ledge shows a safe spot, and is not stuck.
            let is_general = |jam: &Jam| {
                nights.iter().filter(|all| all.iter().any(|it| it.id == jam.id)).count() * 2 >= nights.len()
            };
            jams.extend(
                found
                    .iter()
                    .filter(|jam| jam.is_wedged || *cell == 0 || is_general(jam))
                    .map(|jam| (*cell, jam.clone())),
            );
        }
        let mut groups = Vec::new();
        for kind in BTreeSet::from_iter(jams.iter().map(|(_, jam)| &jam.kind)) {
            let own = jams.iter().filter(|(_, jam)| jam.kind == *kind).cloned();
            groups.extend(clusters(own.collect(), |(_, jam)| jam.place, |a, b| a.distance(b) <= self.apart));
        }
        let flaws = self.bench.each(&groups, |group| {
            group.iter().take(TRIES).find_map(|(cell, jam)| self.confirm(*cell, jam))
        })?;
        Ok(flaws.into_iter().flatten().collect())
    }

    fn confirm(&self, cell: usize, jam: &Jam) -> Option<Flaw> {
        let is_alike = |other: &Jam| other.kind == jam.kind && other.place.distance(jam.place) < self.apart;
        let jams_on = |seed| self.vigil_at(WATCH, seed, cell).jams;
        self.subject.other_seeds().into_iter().any(|seed| jams_on(seed).iter().any(is_alike)).then_some(())?;
        let night = self.vigil_at(WATCH, self.subject.seed, cell);
        let jam = night.jams.iter().find(|other| is_alike(other))?;
        let mut trail = night.take.trail.clone();
        trail.end = jam.tick;
        let take = self.subject.replay(self.subject.seed, &trail);
        let says = format!("`{}` {}.", jam.kind, why_stuck(&take, jam.id, jam.is_wedged));
        Some(Flaw::new(FlawKind::Stuck, jam.place, says, trail, jam.tick))
    }
}
