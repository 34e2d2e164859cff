//! `rookery run`: a fight at full speed, with an optional script.

use super::report::Stopwatch;
use rookery_content::files::whole::{Draft, unwritable};
use rookery_content::{Problem, Source};
use rookery_host::logging::{self, Output};
use rookery_host::{Destination, Session, Setup, require_recordable};
use rookery_link::{Command, script};
use rookery_sim::Outcome;
use serde_json::json;
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    setup: Setup,
    /// Stop after this much play, if the fight has not ended
    #[arg(long = "seconds", value_name = "S", value_parser = script::ticks, allow_negative_numbers = true)]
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

pub fn play(args: &Args) -> anyhow::Result<()> {
    let checkpoint = args.setup.checkpoint(false)?;
    anyhow::ensure!(
        checkpoint.recording.is_none(),
        "{} is a recording; `rookery replay` plays it",
        args.setup.place.level
    );
    let script = args.script.as_deref().unwrap_or(Path::new(""));
    let source =
        args.script.as_deref().map(|path| Source::read(&path.display().to_string(), path)).transpose()?;
    let mut cues = source.as_ref().map(script::read).transpose()?.unwrap_or_default().into_iter().peekable();
    logging::start(Output::Batch, &logging::first_filter("warn"))?;
    let progress = rookery_host::progress::show();
    let mut session = Session::new(checkpoint)?;
    drop(progress);

    let record = args.record.as_deref().unwrap_or(Path::new(""));
    let unrecorded = |error| unwritable(record, &error);
    // An old recording stays until the run has ended well. A new one is written in place, and so outlives a kill.
    let mut draft = None;
    if args.record.is_some() {
        require_recordable(record)?;
        draft = record.is_file().then(|| Draft::of(record)).transpose().map_err(unrecorded)?;
        let file = draft.as_ref().map_or(record, Draft::path);
        session.record_to(Destination::File(file.into())).map_err(unrecorded)?;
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
        session.flush_recording().map_err(unrecorded)?;
        draft.map_or(Ok(()), Draft::finish).map_err(unrecorded)?;
    }
    if let Some(cue) = cues.next() {
        logging::say(&format!("{}:{}: the run ended before this line was due", script.display(), cue.line));
    }
    Ok(stopwatch.report(&session, args.json.then(|| json!({})))?)
}
