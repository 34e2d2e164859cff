//! `rookery run`: a fight at full speed, with an optional script.

use rookery_content::{Problem, Problems, Source};
use rookery_host::logging::{self, Output};
use rookery_host::{Session, Setup};
use rookery_link::Command;
use rookery_sim::{Outcome, TICK_RATE};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::Instant;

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
    let script = args.script.as_deref().unwrap_or(Path::new(""));
    let mut cues =
        args.script.as_deref().map(read_script).transpose()?.unwrap_or_default().into_iter().peekable();
    logging::start(Output::Batch, &logging::first_filter("warn"))?;
    let mut session = Session::new(checkpoint)?;

    let (started, mut tick_micros) = (Instant::now(), Vec::new());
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
        let tick_started = Instant::now();
        session.tick();
        tick_micros.push(tick_started.elapsed().as_nanos() as f64 / 1000.0);
    }
    let wall = started.elapsed().as_secs_f64();
    if let Some(cue) = cues.next() {
        logging::say(&format!("{}:{}: the run ended before this line was due", script.display(), cue.line));
    }
    report(args, &session, wall, tick_micros)
}

fn report(args: &Args, session: &Session, wall: f64, mut tick_micros: Vec<f64>) -> anyhow::Result<()> {
    tick_micros.sort_by(f64::total_cmp);
    let percentile = |percent: usize| {
        tick_micros.get(tick_micros.len().saturating_sub(1) * percent / 100).copied().unwrap_or(0.0)
    };
    let (world, level, metrics) =
        (session.world(), session.stack().bundle().level.title(), session.metrics());
    if args.json {
        return Ok(super::print_json(&json!({
            "level": level,
            "seed": world.seed(),
            "ticks": session.clock(),
            "hash": session.hash_text(),
            "outcome": world.outcome(),
            "metrics": metrics.value,
            "timing": {"wall_s": wall, "tick_p50_us": percentile(50), "tick_p99_us": percentile(99), "tick_max_us": percentile(100)},
        }))?);
    }
    let played = session.clock() as f64 / f64::from(TICK_RATE);
    Ok(super::print(&format!(
        "{level}, seed {}: {} after {played:.1} s, hash {}\n{:.0} times real time; tick p50 {:.0} µs, p99 {:.0} µs, max {:.0} µs\n\n{}",
        world.seed(),
        world.outcome(),
        session.hash_text(),
        played / wall,
        percentile(50),
        percentile(99),
        percentile(100),
        metrics.text,
    ))?)
}
