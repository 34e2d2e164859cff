//! A fight's history, as a window and a console are told it.

use crate::log::{LogRecord, clock_text};
use rookery_sim::Id;
use serde::{Deserialize, Serialize};
use std::fmt;

/// A mark on the timeline.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Moment {
    pub tick: u64,
    pub kind: MomentKind,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub agent: Option<Id>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub harm: Option<Harm>,
}

/// Of two in one place, the later in this list is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MomentKind {
    Hit,
    Latch,
    Spawn,
    Death,
    Warning,
    Edit,
    Bookmark,
    Difference,
    Misfit,
    Fork,
}

/// What a moment did to the player, for the recap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Harm {
    Hit { by: String, damage: f32, is_unseen: bool },
    Latched { by: String },
    Freed,
    Destroyed,
}

impl MomentKind {
    pub const ALL: [Self; 10] = [
        Self::Hit,
        Self::Latch,
        Self::Spawn,
        Self::Death,
        Self::Warning,
        Self::Edit,
        Self::Bookmark,
        Self::Difference,
        Self::Misfit,
        Self::Fork,
    ];

    pub fn word(self) -> &'static str {
        ["hit", "latch", "spawn", "death", "warning", "edit", "bookmark", "difference", "misfit", "fork"]
            [self as usize]
    }
}

impl Moment {
    pub fn new(tick: u64, kind: MomentKind, text: String) -> Self {
        Self { tick, kind, text, agent: None, harm: None }
    }

    pub fn is_unseen_hit(&self) -> bool {
        matches!(self.harm, Some(Harm::Hit { is_unseen: true, .. }))
    }
}

impl fmt::Display for Moment {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} {}: {}", clock_text(self.tick), self.kind.word(), self.text)
    }
}

/// Where the playhead stands.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Playback {
    /// The last tick that this branch has played.
    pub end: u64,
    /// The ship follows what was recorded, and no controls.
    pub is_replaying: bool,
    /// The tick at which the other branch leaves this one.
    pub fork: Option<u64>,
    /// The name of the recording that is open.
    pub recording: Option<String>,
    /// That recording is of other rules, and shows its stored frames.
    pub is_watch_only: bool,
    /// The real seconds until time starts, for a human who is taking the ship.
    pub countdown: Option<f32>,
    /// How the ship was lost, once it has been.
    pub recap: Vec<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TimelineView {
    pub playback: Playback,
    /// The charts' clock at this fight's tick 0.
    pub origin: u64,
    /// From tick 0 to the end, in equal stretches.
    pub strip: Vec<Stretch>,
    pub pacing: Pacing,
    /// The marks closest to the playhead, in order.
    pub moments: Vec<Moment>,
    /// The fork, the first difference and the misfit, where there are such.
    pub comparison: Vec<Moment>,
    /// The takes that this branch is made of, each with its last tick in it.
    pub takes: Vec<(u32, u64)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Stretch(
    /// The most attackers at once.
    pub u8,
    pub Option<MomentKind>,
    pub Tension,
);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Tension {
    Lull,
    #[default]
    Even,
    Hit,
    UnseenHit,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pacing {
    pub most_attackers: u8,
    pub hits: usize,
    pub hits_from_off_screen: usize,
    /// Each one's first and last tick.
    pub lulls: Vec<(u64, u64)>,
}

impl fmt::Display for Pacing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        use rookery_content::text::count;
        let longest = self.lulls.iter().map(|(from, to)| to - from).max();
        write!(
            out,
            "up to {}; {} of {} from off screen; {}{}",
            count(self.most_attackers.into(), "attacker"),
            self.hits_from_off_screen,
            count(self.hits, "hit"),
            count(self.lulls.len(), "lull"),
            longest.map(|it| format!(", longest {:.0} s", rookery_sim::seconds(it))).unwrap_or_default()
        )
    }
}

impl TimelineView {
    /// Whether this branch has the tick that a line was logged on.
    pub fn holds(&self, record: &LogRecord) -> bool {
        self.takes.iter().any(|(take, last)| *take == record.take && record.tick <= *last)
    }
}
