//! A fight as a file: gzip members of JSON lines, a member for each second. docs/recordings.md is
//! the format's promise, so a field here is only ever added, with a default.

mod film;
mod read;
mod scribe;
mod write;

pub use film::Film;
pub use read::{Recording, is_recording};
pub use write::{Recorder, require_recordable};

use film::Still;
use rookery_content::Source;
use rookery_content::assets::Asset;
use rookery_link::timeline::Moment;
use rookery_sim::metrics::Readings;
use rookery_sim::view::BodyView;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::collections::BTreeMap;

const FORMAT: &str = "rookery-recording";
const VERSION: u32 = 1;
/// Unpacked. It is over two hours of a fight with 24 enemies.
const MOST_BYTES: u64 = 512 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
    #[serde(default)]
    rules: u32,
    #[serde(default)]
    seed: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Record {
    /// They hold until the next such record.
    Files {
        level: Source,
        presets: Vec<Source>,
        /// Each name with the number of its `asset` record.
        #[serde(default)]
        assets: BTreeMap<String, usize>,
        /// All that the files gave over the defaults of the day.
        #[serde(default)]
        tuning: Option<std::sync::Arc<Value>>,
    },
    Asset(Asset),
    /// The layers over the files at tick 0.
    Start {
        flags: Value,
        edits: Value,
    },
    Edit {
        tick: u64,
        label: String,
        flags: Value,
        edits: Value,
        reshapes: bool,
        retunes: bool,
    },
    /// Not typed, since other rules have other commands.
    Do {
        tick: u64,
        command: Value,
    },
    Hash {
        tick: u64,
        hash: String,
    },
    Cast(BodyView),
    Frame(Still),
    Mark(Moment),
    Pulse {
        tick: u64,
        attackers: u8,
        metrics: Readings,
    },
    /// What came after this tick, and after this many `edit`, `do` and `hash` records, is void.
    Cut {
        tick: u64,
        keep: usize,
    },
}
