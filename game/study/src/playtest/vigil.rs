//! The player waits in one place while every enemy knows where that is. Who comes, and who cannot?

use super::hands::{hold_still, shoot_from};
use super::take::Take;
use glam::Vec3;
use rookery_sim::agent::Mind;
use rookery_sim::body::Body;
use rookery_sim::math::Heading;
use rookery_sim::{Id, Outcome, TICK_RATE, WorldCommand, ticks};
use std::collections::BTreeMap;

const NOISE_SECONDS: f32 = 2.0;
const LOUDEST: f32 = 100.0;
const LOOK_TICKS: u64 = 6;
/// A vigil goes on for up to this long while enemies are still closing in, or have yet to arrive.
const LONGEST: f32 = 150.0;
const SHORTEST: f32 = 0.1;
const CLOSING_SECONDS: f32 = 10.0;
/// A player who has slipped further than this cannot stay at the place.
const SLIP: f32 = 2.5;
/// An enemy is stuck once it has wanted to go somewhere for this long, and has kept within this of one spot.
const STUCK_SECONDS: f32 = 10.0;
const STUCK_WITHIN: f32 = 2.0;
/// Closer than this to its goal, it may be waiting its turn.
const NEARLY_THERE: f32 = 5.0;

#[derive(Clone, Copy)]
pub struct Vigil {
    pub seconds: f32,
    /// Hits before this are from the way in.
    pub grace: f32,
    pub shoots: bool,
    /// Otherwise it ends at the first hit.
    pub bears_hits: bool,
}

#[derive(Clone)]
pub struct Jam {
    pub id: Id,
    pub kind: String,
    pub place: Vec3,
    pub tick: u64,
    /// It has a path, and makes no headway along it. Otherwise it has none.
    pub is_wedged: bool,
}

pub struct Night {
    pub take: Take,
    /// It had armed enemies, stayed, and was never hit.
    pub is_safe: bool,
    pub jams: Vec<Jam>,
}

#[derive(Default)]
struct Effort {
    anchor: Vec3,
    since: u64,
    /// The looks at which it had a way to go, and at which it had been refused one.
    pushing: u32,
    refused: u32,
    has_attacked: bool,
}

impl Effort {
    fn look(&mut self, mind: &Mind, body: &Body, tick: u64) -> Option<bool> {
        if self.anchor.distance(body.position) > STUCK_WITHIN
            || mind.is_attacking()
            || mind.grip.holding().is_some()
        {
            let has_attacked = self.has_attacked || mind.is_attacking();
            *self = Self { anchor: body.position, since: tick, has_attacked, ..Self::default() };
        }
        let route = &mind.route;
        let is_far = |goal: Vec3| goal.distance(body.position) > NEARLY_THERE;
        let is_lately = |then: u64| tick < then + u64::from(TICK_RATE) * 2;
        let falls_short = route.shortfall.as_ref().is_some_and(|it| is_lately(it.as_of) && is_far(it.goal));
        let has_nowhere = mind
            .decision
            .as_ref()
            .is_some_and(|it| it.winner.is_none() && is_lately(it.tick) && !it.plan.query.may_be_empty);
        let is_refused = falls_short || has_nowhere || mind.was_refused_a_path(tick, 2.0);
        let is_pushing =
            mind.intent.pace.is_some() && route.goal.is_some_and(is_far) && !route.waypoints.is_empty();
        self.pushing += u32::from(is_pushing && !falls_short);
        self.refused += u32::from(is_refused);
        let looks = ((tick - self.since) / LOOK_TICKS) as u32;
        (tick - self.since >= ticks(STUCK_SECONDS) && (self.pushing + self.refused) * 2 > looks)
            .then_some(self.pushing * 2 > looks)
    }
}

impl Vigil {
    pub const BRIEF: Self = Self { seconds: 20.0, grace: 0.0, shoots: false, bears_hits: false };
    pub const LONG: Self = Self { seconds: 45.0, ..Self::BRIEF };

    pub fn keep(self, mut take: Take) -> Night {
        let place = take.place();
        let began = take.world.tick();
        let aim = take.player().map_or(Heading::default(), |body| Heading::of(body.facing));
        let mut efforts = BTreeMap::<Id, Effort>::new();
        let mut jams = Vec::<Jam>::new();
        let mut closest = BTreeMap::<Id, f32>::new();
        let mut ends = None;
        let mut is_hit = false;
        while take.is_running() && take.world.tick() < ends.unwrap_or(u64::MAX).min(began + ticks(LONGEST)) {
            let tick = take.world.tick();
            if (tick - began).is_multiple_of(ticks(NOISE_SECONDS)) {
                take.apply(WorldCommand::Noise { at: take.place(), loudness: LOUDEST });
                let is_closing =
                    take.armed_foes().filter(|foe| is_closer(&mut closest, foe, place)).count() > 0;
                let waits = if ends.is_none() { self.seconds } else { CLOSING_SECONDS };
                ends = ends.max(is_closing.then(|| tick + ticks(waits)));
            }
            let shot = self.shoots.then(|| shoot_from(&take, place)).flatten();
            ends = ends.max(shot.map(|_| tick + ticks(CLOSING_SECONDS)));
            take.press(shot.unwrap_or_else(|| hold_still(&take, place, aim)));
            take.step();
            is_hit |= take.hit_at.is_some_and(|tick| tick > began + ticks(self.grace));
            if is_hit && !self.bears_hits || take.place().distance(place) > SLIP {
                return Night { take, is_safe: false, jams };
            }
            if tick.is_multiple_of(LOOK_TICKS) {
                look_for_jams(&take, &mut efforts, &mut jams);
            }
        }
        if self.bears_hits {
            look_for_the_penned(&take, &efforts, &mut jams);
        }
        // One who is put down on the goal has waited for nothing.
        let has_waited = ends.is_some() && take.world.tick() > began + ticks(SHORTEST);
        let is_safe =
            !is_hit && has_waited && matches!(take.world.outcome(), Outcome::Running | Outcome::Won);
        Night { take, is_safe, jams }
    }
}

/// Whether it is new, or a tenth closer than it has been.
fn is_closer(closest: &mut BTreeMap<Id, f32>, foe: &Body, place: Vec3) -> bool {
    let best = closest.entry(foe.id).or_insert(f32::MAX);
    let distance = foe.position.distance(place);
    let is_closer = distance < *best * 0.9;
    *best = if is_closer { distance } else { *best };
    is_closer
}

/// Those who never came to attack, since they do not fit the way. They may pace, and so never seem to stand still.
fn look_for_the_penned(take: &Take, efforts: &BTreeMap<Id, Effort>, jams: &mut Vec<Jam>) {
    let Some(player) = take.player() else { return };
    for foe in take.armed_foes() {
        let is_idle = efforts.get(&foe.id).is_some_and(|it| !it.has_attacked)
            && jams.iter().all(|jam| jam.id != foe.id);
        if is_idle && take.world.what_bars(foe.id, player.station()).is_some_and(|it| it.is_too_small) {
            let tick = take.world.tick();
            jams.push(Jam {
                id: foe.id,
                kind: foe.kind.to_string(),
                place: foe.position,
                tick,
                is_wedged: false,
            });
        }
    }
}

fn look_for_jams(take: &Take, efforts: &mut BTreeMap<Id, Effort>, jams: &mut Vec<Jam>) {
    let world = &take.world;
    for body in take.foes().filter(|body| body.can_be_moved() && !body.is_helpless()) {
        let Some(mind) = world.state.minds.get(body.id).filter(|mind| mind.stick.is_none()) else { continue };
        let effort = efforts.entry(body.id).or_insert(Effort {
            anchor: body.position,
            since: world.tick(),
            ..Effort::default()
        });
        let verdict =
            effort.look(mind, body, world.tick()).filter(|_| jams.iter().all(|jam| jam.id != body.id));
        jams.extend(verdict.map(|is_wedged| Jam {
            id: body.id,
            kind: body.kind.to_string(),
            place: body.position,
            tick: world.tick(),
            is_wedged,
        }));
    }
}
