//! Who backs off when two walkers are in each other's way. The lower rank goes first, and lends its rank
//! to those that it holds up or pushes, so that a whole queue makes room for it.

use crate::{Id, ticks};
use glam::Vec3;

/// How long one request lasts.
const GIVES_WAY_FOR: f32 = 0.35;
/// Held up for this long, a walker lets the other go first, since that may be cornered.
const PATIENCE: f32 = 2.0;
const MEEK_FOR: f32 = 1.5;

#[derive(Clone, Copy, Default)]
pub struct Courtesy {
    /// The way that it is trying to go, or zero.
    pub wish: Vec3,
    granted: Option<(Request, u64)>,
    held_up_for: u64,
    meek_until: u64,
}

#[derive(Clone, Copy)]
pub struct Request {
    pub from: Id,
    rank: u32,
    /// The way to step. With none, it only lends its rank.
    pub aside: Option<Vec3>,
}

impl Courtesy {
    fn request(&self, tick: u64) -> Option<Request> {
        self.granted.filter(|(_, until)| tick < *until).map(|(request, _)| request)
    }

    fn rank(&self, id: Id, tick: u64) -> u32 {
        let own = if tick < self.meek_until { u32::MAX } else { id.0 };
        match self.request(tick) {
            Some(Request { rank, aside: Some(_), .. }) => rank,
            lent => lent.map_or(own, |request| request.rank.min(own)),
        }
    }

    /// To whom, and which way.
    pub fn giving_way(&self, tick: u64) -> Option<(Id, Vec3)> {
        self.request(tick).and_then(|request| Some((request.from, request.aside?)))
    }

    pub fn has_just_given_way(&self, tick: u64) -> bool {
        self.granted.is_some_and(|(request, until)| request.aside.is_some() && tick == until)
    }

    /// It has been held up, but not for so long that it may be stuck.
    pub fn is_queueing(&self) -> bool {
        (1..ticks(PATIENCE * 4.0)).contains(&self.held_up_for)
    }

    /// Once a tick.
    pub fn note_headway(&mut self, tick: u64, is_held_up: bool) {
        self.held_up_for = if is_held_up { self.held_up_for + 1 } else { 0 };
        if is_held_up && self.held_up_for.is_multiple_of(ticks(PATIENCE)) && self.giving_way(tick).is_none() {
            self.meek_until = tick + ticks(MEEK_FOR);
            self.granted = None;
        }
    }

    /// What it asks of one who holds it up. `towards` points from it, or from the place that it needs, to that one.
    pub fn ask(&self, id: Id, tick: u64, towards: Vec3) -> Request {
        let right = self.wish.cross(Vec3::Y);
        let side = if towards.dot(right) > 0.0 { right } else { -right };
        Request { from: id, rank: self.rank(id, tick), aside: Some((towards + side).normalize_or(towards)) }
    }

    /// `towards` is as it was for the request.
    pub fn hear(&mut self, id: Id, tick: u64, request: Request, towards: Vec3) {
        let is_giving_way = self.giving_way(tick).is_some();
        let is_idle = self.wish == Vec3::ZERO;
        let rank = self.rank(id, tick);
        let is_the_same_asker =
            self.request(tick).is_some_and(|old| old.from == request.from && request.rank <= old.rank);
        if !(is_idle || request.rank < rank || is_the_same_asker) {
            return;
        }
        let is_ahead_in_a_queue = !is_idle && !is_giving_way && self.wish.dot(towards) > 0.0;
        let aside = request.aside.filter(|_| !is_ahead_in_a_queue);
        self.granted = Some((Request { aside, ..request }, tick + ticks(GIVES_WAY_FOR)));
    }
}
