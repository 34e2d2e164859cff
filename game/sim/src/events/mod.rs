//! Things that happened, numbered so that a viewer that skips frames shows each exactly once.

pub mod digest;

use crate::body::Body;
use crate::interact::Way;
use crate::{Id, TICK_RATE};
use glam::Vec3;
use rookery_content::declare::Colour;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

const KEPT_TICKS: u64 = TICK_RATE as u64 / 2;
const MOST_KEPT: usize = 256;
/// Shown of one tick. More would push the events that matter out of a frame.
const MOST_WALL_HITS: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    pub number: u64,
    pub tick: u64,
    pub kind: EventKind,
    pub position: Vec3,
    pub colour: Colour,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventKind {
    WallHit,
    Hit {
        target: Id,
        by: Id,
    },
    Death(Id),
    Dash(Id),
    /// A part has come off, or a charge has met a wall.
    Break,
    Blast {
        radius: f32,
    },
    Fire {
        by: Id,
        speed: f32,
        /// One big shot, and not one of a stream.
        is_heavy: bool,
    },
    Dodge(Id),
    Scan(Id),
    Wave,
    Chose {
        by: Id,
        way: Way,
        is_done: bool,
    },
    /// The drill has freed a piece.
    Chip,
    /// A piece has reached the hold.
    Gain,
    Smelted,
    /// Something heavy has met something else.
    Thud {
        damage: f32,
    },
    /// A giant's foot has come down.
    Step(Id),
    /// The fight has taken a turn for the worse.
    Alarm,
    /// The core is past saving.
    Implosion,
    Kick {
        by: Id,
        speed: f32,
    },
    Whistle,
    Goal,
    /// A runner's foot has met or left the ground.
    Stride(Id),
    /// A trap has been set off.
    Rumble,
    /// An agent has begun a line.
    Say(Id),
    /// One agent has brought another in.
    Summoned,
}

#[derive(Clone, Default)]
pub struct Events {
    /// Every event of the latest tick.
    pub latest: Vec<Event>,
    /// The digest of all before those.
    pub earlier: u64,
    /// For viewers: those of the last half second, thinned in a big fight.
    pub recent: VecDeque<Event>,
    count: u64,
    wall_hits: usize,
}

impl Events {
    pub fn begin_tick(&mut self) {
        self.earlier = digest::with_events(self.earlier, &self.latest);
        self.latest.clear();
        self.wall_hits = 0;
    }

    pub fn push(&mut self, tick: u64, kind: EventKind, position: Vec3, colour: Colour) {
        self.wall_hits += usize::from(kind == EventKind::WallHit);
        let is_shown = kind != EventKind::WallHit || self.wall_hits <= MOST_WALL_HITS;
        self.add(Event { number: self.count + 1, tick, kind, position, colour }, is_shown);
    }

    /// In a big fight viewers do not get these, so that they do not push out hits and deaths.
    pub fn push_minor(&mut self, tick: u64, kind: EventKind, position: Vec3, colour: Colour) {
        let is_shown = self.recent.len() < MOST_KEPT / 2;
        self.add(Event { number: self.count + 1, tick, kind, position, colour }, is_shown);
    }

    fn add(&mut self, event: Event, is_shown: bool) {
        self.count = event.number;
        self.latest.push(event);
        if is_shown {
            if self.recent.len() == MOST_KEPT {
                self.recent.pop_front();
            }
            self.recent.push_back(event);
        }
    }

    pub fn push_fire(&mut self, tick: u64, by: &Body, speed: f32, is_heavy: bool) {
        self.push_minor(tick, EventKind::Fire { by: by.id, speed, is_heavy }, by.position, by.look.colour);
    }

    pub fn forget_old(&mut self, tick: u64) {
        while self.recent.pop_front_if(|event| event.tick + KEPT_TICKS < tick).is_some() {}
    }
}
