//! The `profile` command.

use super::Session;
use rookery_content::Problem;
use rookery_content::files::whole::{Output, backup_note};
use rookery_content::text::count;
use rookery_link::Answer;
use rookery_link::profile::{Profile, Row};
use serde_json::json;
use std::path::Path;

const TRACE: Output =
    Output { noun: "a trace", starts: b"{\"traceEvents\"", mark: "\"name\":\"simulation\"" };

impl Session {
    pub fn start_profiling(&mut self) {
        self.timeline.start_profiling();
    }

    pub fn profile(&self) -> Option<Profile> {
        let report = self.timeline.profiler.as_ref()?.report(self.world());
        Some(Profile {
            history_bytes: self.timeline.bytes(),
            frames_per_second: self.frames_per_second,
            ..report
        })
    }

    /// A live game is timed from its start, and a run from the first time that it asks.
    pub(super) fn tell_profile(&mut self, file: Option<String>, folder: &Path) -> Result<Answer, Problem> {
        self.start_profiling();
        let profile = self.profile().unwrap_or_default();
        let ticks = count(profile.ticks_us.len(), "tick");
        if let Some((name, profiler)) = file.zip(self.timeline.profiler.as_ref()) {
            if !name.ends_with(".json") {
                return Err(Problem::new("a trace is a JSON file", "end its name with .json").in_file(&name));
            }
            let kept = TRACE.write(&folder.join(&name), profiler.trace().to_string().as_bytes())?;
            let kept = backup_note(kept.as_deref());
            return Ok(self.answer(format!("saved the last {ticks} to {name}, which Perfetto opens{kept}")));
        }
        let table = |heading: &str, rows: &[Row]| {
            let lines = rows
                .iter()
                .map(|it| format!("\n{:22}{:9.1}{:9.0}{:8.2}", it.name, it.mean_us, it.worst_us, it.runs));
            format!("\n\n{heading:22}{:>9}{:>9}{:>8}{}", "µs/tick", "worst", "runs", String::from_iter(lines))
        };
        let facts =
            String::from_iter(profile.facts().iter().map(|(label, value)| format!("\n{label:22}{value}")));
        let text = format!(
            "the last {ticks}{facts}{}{}",
            table("system", &profile.systems),
            table("query", &profile.queries)
        );
        Ok(Answer { text, value: json!(profile) })
    }
}
