//! `rookery run`: a fight at full speed, with an optional script.

use super::report::Stopwatch;
use rookery_content::files::whole::unwritable;
use rookery_content::{Problem, Problems, Source};
use rookery_host::logging::{self, Output};
use rookery_host::{Destination, Session, Setup, require_replaceable};
use rookery_link::Command;
use rookery_sim::{Outcome, TICK_RATE};
use serde_json::json;
use std::path::{Path, PathBuf};

/// A day of play.
const MAX_SECONDS: f64 = 86_400.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Stop after this much play, if the fight has not ended
    #[arg(long = "seconds", value_name = "S", value_parser = ticks, allow_negative_numbers = true)]
    ticks: u64,
    /// A file of lines `at SECONDS COMMAND`
    #[arg(long, value_name = "FILE")]
    script: Option<PathBuf>,
    /// Write the fight to this recording as it is played
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

struct Cue {
    tick: u64,
    line: usize,
    command: Command,
}

fn ticks(seconds: &str) -> Result<u64, String> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.0..=MAX_SECONDS).contains(seconds));
    seconds
        .map(|seconds: f64| (seconds * f64::from(TICK_RATE)).round() as u64)
        .ok_or(format!("give seconds from 0 to {MAX_SECONDS}"))
}

/// In the order that they are due.
fn read_script(path: &Path) -> Result<Vec<Cue>, Problems> {
    let source = Source::read(&path.display().to_string(), path)?;
    let (mut cues, mut problems) = (Vec::new(), Vec::new());
    for (line, text) in (1..).zip(source.text.trim_start_matches('\u{feff}').lines()) {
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

pub fn play(args: &Args) -> anyhow::Result<()> {
    let checkpoint = args.setup.checkpoint(false)?;
    anyhow::ensure!(
        checkpoint.recording.is_none(),
        "{} is a recording; `rookery replay` plays it",
        args.setup.place.level
    );
    let script = args.script.as_deref().unwrap_or(Path::new(""));
    let mut cues =
        args.script.as_deref().map(read_script).transpose()?.unwrap_or_default().into_iter().peekable();
    logging::start(Output::Batch, &logging::first_filter("warn"))?;
    let progress = rookery_host::progress::show();
    let mut session = Session::new(checkpoint)?;
    drop(progress);

    let record_name = args.record.as_ref().map(|path| path.display().to_string()).unwrap_or_default();
    if let Some(path) = &args.record {
        require_replaceable(&record_name, path)?;
        session
            .record_to(Destination::File(path.clone()))
            .map_err(|error| unwritable(&record_name, &error))?;
    }

    let mut stopwatch = Stopwatch::start();
    loop {
        while let Some(cue) = cues.next_if(|cue| cue.tick <= session.clock()) {
            let at_cue = |problem: Problem| {
                let problem = if problem.file.is_empty() {
                    problem
                } else {
                    Problem::new(problem.to_string(), "mend that file")
                };
                problem.in_file(script.display().to_string()).on_line(Some(cue.line))
            };
            let command = match cue.command {
                Command::Step(ticks) => Command::Step(ticks.min(args.ticks - session.clock())),
                other => other,
            };
            let answer =
                session.carry_out(command, Path::new("")).map_err(|problems| problems.map(at_cue))?;
            logging::say(&format!("{} {}", rookery_link::log::clock_text(session.clock()), answer.text));
        }
        let has_ended = session.world().outcome() != Outcome::Running && !session.settings().looping;
        if session.clock() >= args.ticks || has_ended || session.has_quit() {
            break;
        }
        stopwatch.tick(&mut session);
        if let Some(caught) = session.caught() {
            logging::say(&format!("{} break: {caught}", rookery_link::log::clock_text(session.clock())));
            break;
        }
    }
    if args.record.is_some() {
        session.flush_recording().map_err(|error| unwritable(&record_name, &error))?;
    }
    if let Some(cue) = cues.next() {
        logging::say(&format!("{}:{}: the run ended before this line was due", script.display(), cue.line));
    }
    Ok(stopwatch.report(&session, args.json.then(|| json!({})))?)
}
