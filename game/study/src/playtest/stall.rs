//! Asks whether a fight can end. A bot tries, and then a hunter who may be put at any place that the player can reach.

use super::explorer::Explorer;
use super::flaw::Flaw;
use super::hands::{hold_still, mark_on, shoot_from};
use super::take::{Subject, Take};
use crate::fight::Bench;
use glam::Vec3;
use rookery_content::accepted::FlawKind;
use rookery_host::HEADLESS_BOT;
use rookery_sim::body::Body;
use rookery_sim::math::Heading;
use rookery_sim::{TICK_RATE, ticks};

const BOT_SECONDS: f32 = 60.0;
const LONGEST_HUNT: f32 = 900.0;
/// It gives up after this long with nothing gained.
const PATIENCE: f32 = 60.0;
/// In the last third of the search, the map gained no more than this share. Otherwise the way may only be yet to be found.
const SETTLED: f64 = 0.08;
const SHOWN_SECONDS: f32 = 10.0;
const EYE: Vec3 = Vec3::new(0.0, 0.6, 0.0);

pub struct Stall<'a> {
    pub subject: &'a Subject,
    pub explorer: &'a Explorer<'a>,
    pub bench: &'a Bench,
}

impl Stall<'_> {
    pub fn find(&self) -> anyhow::Result<Option<Flaw>> {
        let first = self.subject.first();
        let encounter = &first.rules.tuning.encounter;
        let has_a_clock = encounter.lose.time > 0.0 || encounter.win.survive > 0.0;
        let has_a_goal = !encounter.objectives.is_empty()
            || encounter.win.reach.is_some()
            || encounter.win.signal.is_some();
        let is_a_fight = has_a_goal || !encounter.kinds().is_empty();
        // A mode has an ending of its own.
        if has_a_clock
            || !is_a_fight
            || first.state.modes.in_play().next().is_some()
            || self.explorer.win.is_some()
        {
            return Ok(None);
        }
        let [second, third] = self.subject.other_seeds();
        let Some(take) = self.hunt(self.subject.seed) else { return Ok(None) };
        if self.bench.each(&[second, third], |seed| self.hunt(*seed).is_none())?.contains(&true) {
            return Ok(None);
        }
        Ok(self.cause(&take).map(|(place, cause)| {
            let mut shown = self.explorer.restore(self.closest_cell(place));
            let moment = shown.world.tick();
            shown.seat(Some(HEADLESS_BOT));
            (0..ticks(SHOWN_SECONDS)).for_each(|_| shown.step());
            Flaw::new(
                FlawKind::Stall,
                place,
                format!("The fight cannot be won, and nothing else ends it: {cause}."),
                shown.trail,
                moment,
            )
        }))
    }

    fn closest_cell(&self, place: Vec3) -> usize {
        let cells = &self.explorer.cells;
        (0..cells.len()).min_by_key(|cell| cells[*cell].place.distance(place).to_bits()).unwrap_or(0)
    }

    /// The closest places from which the player could shoot it.
    fn stands_on(&self, take: &Take, foe: &Body) -> Vec<Vec3> {
        let mut places = Vec::from_iter(self.explorer.cells.values().map(|cell| cell.place));
        places.sort_by_cached_key(|place| place.distance(foe.position).to_bits());
        let eye = if foe.height.is_some() || take.player().is_some_and(|it| it.height.is_some()) {
            EYE
        } else {
            Vec3::ZERO
        };
        places
            .into_iter()
            .filter(|place| place.distance(foe.position) > 3.0 && mark_on(take, *place + eye, foe).is_some())
            .take(16)
            .collect()
    }

    /// The middle of each box that the player may have to enter, and a place in it if the player can get there.
    fn boxes(&self, take: &Take) -> Vec<(String, Vec3, Option<Vec3>)> {
        let tuning = &take.world.rules.tuning;
        let encounter = &tuning.encounter;
        let next = encounter
            .objectives
            .get_index(take.world.state.director.objectives_done)
            .and_then(|it| it.1.reach.as_ref());
        let goals = next
            .into_iter()
            .chain(&encounter.win.reach)
            .map(|name| (name, tuning.volumes[name].at, tuning.volumes[name].size));
        let triggers = encounter.triggers.iter().filter_map(|(name, it)| Some((name, it.at?, it.size?)));
        let entered = |(name, at, size): (&String, Vec3, Vec3)| {
            let near = self
                .explorer
                .cells
                .values()
                .map(|cell| (cell.place, cell.place.clamp(at - size * 0.45, at + size * 0.45)));
            let mut near = near.filter(|(from, to)| {
                from.distance(*to) < self.explorer.cell_size.x
                    && take.world.geometry.is_line_clear(*from, *to)
            });
            (name.clone(), at, near.next().map(|it| it.1))
        };
        goals.chain(triggers).map(entered).collect()
    }

    /// Gives the fight where it has stopped getting anywhere. `None` if it ends, or might yet.
    fn hunt(&self, seed: u64) -> Option<Take> {
        let mut take = self.subject.start(seed);
        take.seat(Some(HEADLESS_BOT));
        while take.is_running() && take.world.tick() < ticks(BOT_SECONDS) {
            take.step();
        }
        let mut best = (0, f32::MAX);
        let mut gained_at = take.world.tick();
        for turn in 0.. {
            let world = &take.world;
            let director = &world.state.director;
            let gains = world.state.metrics.kills as usize + director.waves_sent + director.objectives_done;
            let health: f32 = take.foes().map(|foe| foe.health + foe.armour).sum();
            if gains > best.0 || health < best.1 - 1.0 || director.seconds_to_wave(world.env()).is_some() {
                best = (gains, health);
                gained_at = world.tick();
            }
            if !take.is_running() || world.tick() > ticks(LONGEST_HUNT) {
                return None;
            } else if world.tick() > gained_at + ticks(PATIENCE) {
                break;
            }
            self.hunt_for_a_while(&mut take, turn);
        }
        Some(take)
    }

    fn hunt_for_a_while(&self, take: &mut Take, turn: usize) {
        let boxes = Vec::from_iter(self.boxes(take).into_iter().filter_map(|it| it.2));
        let foes = Vec::from_iter(take.foes());
        let stands =
            foes.get(turn / 2 % foes.len().max(1)).map(|foe| self.stands_on(take, foe)).unwrap_or_default();
        let places =
            if turn.is_multiple_of(2) && !boxes.is_empty() || stands.is_empty() { boxes } else { stands };
        if let Some(place) = places.get(turn / 2 % places.len().max(1)) {
            take.put(*place);
        }
        let place = take.place();
        for _ in 0..TICK_RATE * 3 {
            take.press(
                shoot_from(take, place).unwrap_or_else(|| hold_still(take, place, Heading::default())),
            );
            take.step();
        }
    }

    /// `None` where the search has not seen enough to say.
    fn cause(&self, take: &Take) -> Option<(Vec3, String)> {
        let encounter = &take.world.rules.tuning.encounter;
        let win = &encounter.win;
        let start = self.explorer.cells[0].place;
        let is_settled = self.explorer.growth(1.0 / 3.0) <= SETTLED;
        let needs_kills = win.clear && encounter.objectives.is_empty()
            || win.kills > 0
            || win.destroy.is_some()
            || encounter.objectives.values().any(|it| it.destroy.is_some());
        if let Some(foe) = take.foes().next().filter(|_| needs_kills) {
            let cause = match self.stands_on(take, foe).is_empty() {
                true => "cannot be shot from any place that the player can reach",
                false => "gets no weaker, however long the player shoots at it",
            };
            return (is_settled || is_sealed_in(take, foe))
                .then(|| (foe.position, format!("`{}` {cause}", foe.kind)));
        }
        if let Some((name, at, _)) = self.boxes(take).into_iter().find(|it| it.2.is_none()) {
            return is_settled.then(|| (at, format!("the player cannot get to `{name}`")));
        }
        let unsent = self.subject.first().lint().into_iter().find(|finding| finding.lint == "never_sent");
        let cause = unsent.map(|finding| finding.cause).unwrap_or_else(|| {
            match &take.world.frame_with_at_most(0).objectives[..] {
                [] => "no rule of `encounter.win` can be met".into(),
                left => format!(
                    "with every box entered and every enemy dead, it still says `{}`",
                    left.join("; ")
                ),
            }
        });
        Some((start, cause))
    }
}

/// No ray from it gets as far as the player's start, or out of the level.
fn is_sealed_in(take: &Take, foe: &Body) -> bool {
    const RAYS: u32 = 2000;
    let reach = take.world.level.starts[0].at.distance(foe.position) / 2.0;
    (0..RAYS).all(|ray| {
        let way = Heading {
            yaw: ray as f32 * 137.508,
            pitch: libm::asinf(2.0 * (ray as f32 + 0.5) / RAYS as f32 - 1.0).to_degrees(),
        };
        take.world.geometry.ray(foe.position, way.forward(), reach).is_some()
    })
}
