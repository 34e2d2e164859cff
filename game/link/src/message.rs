//! What crosses the link.

use crate::Camera;
use crate::command::{Breakpoint, Editor};
use crate::log::LogRecord;
use crate::timeline::TimelineView;
use glam::Vec3;
use rookery_content::Bundle;
use rookery_content::assets::Assets;
use rookery_sim::Id;
use rookery_sim::survey::{Finding, HeatMap};
use rookery_sim::view::{Frame, Inspection, Overlay, Probe, QueryReport, Shape};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

/// The stretch that one [`Sample`] covers.
pub const SAMPLE_TICKS: u64 = rookery_sim::TICK_RATE as u64 / 2;

/// The history that a game and its consoles keep: ten minutes of samples.
pub const KEPT_SAMPLES: usize = 1200;
pub const KEPT_MARKS: usize = 500;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ToGame {
    /// Gets exactly one [`Reply`], in order. Relative file names start from `folder`.
    Command { line: String, folder: PathBuf },
    /// Asks for an [`Update`] whenever something changes.
    Watch,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum FromGame {
    Reply(Reply),
    Update(Box<Update>),
    /// What a long build has got to. Nothing else comes until it is done.
    Progress(String),
    /// The world has gone, from a process that lives on. The reader should hang up.
    Ended,
}

/// An answer, or why the command was refused.
pub type Reply = Result<Answer, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Answer {
    /// For people.
    pub text: String,
    /// For programs.
    pub value: Value,
}

/// All that it takes to start the same game again, edits included.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub bundle: Bundle,
    pub settings: Settings,
    /// How the game before this one died, for this one's log.
    pub last_death: Option<String>,
    /// A recording to open, in place of a new fight.
    pub recording: Option<PathBuf>,
}

/// How a world is run and watched. None of it is part of the world's state.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub seed: u64,
    pub threads: usize,
    /// The bot that was asked for, which is not the stand-in for an unfocused window.
    pub bot: Option<String>,
    pub paused: bool,
    pub speed: f32,
    pub looping: bool,
    /// The first and last ticks of a stretch that plays again and again.
    pub stretch: Option<(u64, u64)>,
    pub breaks: Vec<Breakpoint>,
    pub camera: Camera,
    pub selected: Option<Id>,
    pub overlays: BTreeSet<Overlay>,
    pub overlay_all: bool,
    pub spawn_point: Option<Vec3>,
    pub probe: Option<Probe>,
    pub pins: Vec<String>,
    pub editor: Editor,
    pub log_filter: String,
}

/// The commands behind keys that toggle, in the console and the window alike.
impl Settings {
    pub fn pause_toggle(&self) -> &'static str {
        if self.paused { "resume" } else { "pause" }
    }

    pub fn editing_toggle(&self) -> &'static str {
        if self.editor.is_on { "edit off" } else { "edit on" }
    }

    pub fn overlay_scope_toggle(&self) -> &'static str {
        if self.overlay_all { "overlay selected" } else { "overlay all" }
    }
}

/// What has changed since this watcher's last update. One that cannot be sent is dropped, and the
/// next one makes up for it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Update {
    /// The files that the bundles come without, whenever they change.
    pub assets: Option<Assets>,
    /// As it is at the playhead.
    pub bundle: Option<Bundle>,
    /// With the user's latest edits, wherever the playhead is. It comes with `bundle`.
    pub latest: Option<Bundle>,
    pub scene: Arc<Scene>,
    /// The other branch's samples. When they come, all earlier samples and marks are void.
    pub other_samples: Option<Vec<Sample>>,
    pub samples: Vec<Sample>,
    pub marks: Vec<Mark>,
    pub logs: Vec<LogRecord>,
    /// Updates that this watcher has been too slow for, in all.
    pub dropped: u64,
}

/// The present, as a console shows it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scene {
    pub settings: Settings,
    #[serde(with = "crate::blips")]
    pub frame: Arc<Frame>,
    pub timeline: TimelineView,
    pub shapes: Arc<Vec<Shape>>,
    pub inspection: Option<Inspection>,
    pub probe: Option<ProbeReport>,
    pub map: Option<Arc<HeatMap>>,
    /// From the last `lint`, with the hash of the level that it looked at.
    pub findings: Option<(u64, Arc<Vec<Finding>>)>,
    pub curve_markers: BTreeMap<String, f32>,
    /// All but the nodes'.
    pub metrics: BTreeMap<String, f64>,
    /// The share of its agents' time for which each node has run, by its tunable path.
    #[serde(default)]
    pub node_shares: BTreeMap<String, f32>,
    pub tick_micros: f32,
    /// It is made again only a few times a second.
    pub profile: Arc<crate::profile::Profile>,
    pub company: Option<crate::company::Company>,
    /// `None` without a window.
    pub frames_per_second: Option<f32>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ProbeReport {
    pub probe: Probe,
    /// How long one run took, as an agent would make it.
    pub micros: f32,
    pub query: QueryReport,
}

/// Each metric over the last stretch: totals as a rate per second, and means over that stretch.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sample {
    /// Ticks since the game started, with its fights laid end to end.
    pub clock: u64,
    /// Shared, since ten minutes of samples are sent again after each fork.
    pub values: Arc<BTreeMap<String, f64>>,
    /// The names among them that are rates.
    pub rates: Arc<BTreeSet<String>>,
}

/// An edit or a restart, for the charts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub clock: u64,
    pub label: String,
}
