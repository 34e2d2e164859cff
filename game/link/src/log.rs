//! A line of the log, as it is kept in the file and sent to the console.

use rookery_content::text::printable;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LogRecord {
    /// Wall-clock time in RFC 3339. Empty for a line that the console itself adds.
    pub time: String,
    pub level: Level,
    pub target: String,
    pub tick: u64,
    /// Counts a game's fights and forks from 1, since each has its own ticks.
    #[serde(default)]
    pub take: u32,
    pub agent: Option<u32>,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Level {
    Trace,
    Debug,
    Info,
    Warn,
    Error,
}

impl Level {
    pub const ALL: [Self; 5] = [Self::Trace, Self::Debug, Self::Info, Self::Warn, Self::Error];

    pub fn word(self) -> &'static str {
        ["TRACE", "DEBUG", "INFO", "WARN", "ERROR"][self as usize]
    }
}

impl LogRecord {
    /// The agent and the message, safe to print.
    pub fn text(&self) -> String {
        let agent = self.agent.map(|id| format!("#{id} ")).unwrap_or_default();
        agent + &printable(&self.message)
    }
}

impl fmt::Display for LogRecord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            out,
            "{} {:5} {}: {}",
            clock_text(self.tick),
            self.level.word(),
            printable(&self.target),
            self.text()
        )
    }
}

/// A tick as `01:42.3`.
pub fn clock_text(tick: u64) -> String {
    let tenths = tick * 10 / u64::from(rookery_sim::TICK_RATE);
    format!("{:02}:{:02}.{}", tenths / 600, tenths / 10 % 60, tenths % 10)
}
