//! Scripts: lines of `at SECONDS COMMAND`.

use crate::Command;
use rookery_content::{Problem, Problems, Source};
use rookery_sim::TICK_RATE;

/// A day of play.
const MAX_SECONDS: f64 = 86_400.0;

pub struct Cue {
    pub tick: u64,
    pub line: usize,
    pub command: Command,
}

pub fn ticks(seconds: &str) -> Result<u64, String> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(|seconds: f64| (seconds * f64::from(TICK_RATE)).round() as u64)
        .ok_or(format!("give seconds from 0 to {MAX_SECONDS}"))
}

/// In the order that they are due.
pub fn read(source: &Source) -> Result<Vec<Cue>, Problems> {
    let mut cues = Vec::new();
    let mut problems = Vec::new();
    let lines = source.text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    for (line, text) in (1..).zip(lines.lines()) {
        let text = text.split(" # ").next().unwrap_or(text).trim();
        if text.is_empty() || text.starts_with('#') {
            continue;
        }
        let cue = || {
            let misuse = || Problem::new("this is not a script line", "write `at SECONDS COMMAND`");
            let (seconds, command) = text
                .strip_prefix("at")
                .and_then(|rest| rest.trim_start().split_once(char::is_whitespace))
                .ok_or_else(misuse)?;
            let tick =
                ticks(seconds).map_err(|fix| Problem::new(format!("`{seconds}` is not a time"), fix))?;
            Ok::<_, Problem>(Cue { tick, line, command: command.parse()? })
        };
        match cue() {
            Ok(cue) => cues.push(cue),
            Err(problem) => problems.push(problem.in_file(&source.name).on_line(Some(line))),
        }
    }
    problems.truncate(20);
    cues.sort_by_key(|cue| cue.tick);
    Problems::check(problems).map(|()| cues)
}

#[test]
fn every_kind_of_line_end_gives_the_same_cues() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["# A comment.", "at 1 pause # why", "", "at 2 resume"].join(end);
        let cues = read(&Source { name: "s".into(), path: None, text: text.into() }).unwrap();
        assert_eq!(Vec::from_iter(cues.iter().map(|cue| (cue.line, cue.tick))), [(2, 60), (4, 120)]);
    }
}
