//! `rookery replay`: plays a recording again and verifies its hashes.

use super::report::Stopwatch;
use rookery_host::logging::{self, Output};
use rookery_host::{BAD_INPUT, Recording, Session, Setup};
use rookery_link::log::clock_text;
use serde_json::json;
use std::path::PathBuf;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    file: PathBuf,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

pub fn verify(Args { file, json }: &Args) -> anyhow::Result<ExitCode> {
    let recording = Recording::read(&file.display().to_string(), file)?;
    let end = recording.end;
    let is_whole = recording.damage.is_none();
    let is_checked = recording.other_rules().is_none();
    logging::start(Output::Batch, &logging::first_filter("warn"))?;
    let mut session = Session::of_recording(recording, Setup::plain_settings());
    let mut stopwatch = Stopwatch::start();
    while session.now() < end {
        stopwatch.tick(&mut session);
    }
    let diverged_at = session.diverged_at();
    let is_verified = is_checked && diverged_at.is_none();
    let verdict = json!({"verified": is_verified, "whole": is_whole, "diverged_at": diverged_at});
    stopwatch.report(&session, json.then_some(verdict))?;
    logging::say(&match diverged_at {
        Some(tick) => {
            format!("diverged: the hash at {}, tick {tick}, is not the recorded one", clock_text(tick))
        }
        None if is_checked => format!("every hash up to {} is the recorded one", clock_text(end)),
        None => "not verified: these are the metrics that it stored".into(),
    });
    Ok(match diverged_at {
        Some(_) => ExitCode::FAILURE,
        None if is_whole && is_checked => ExitCode::SUCCESS,
        None => BAD_INPUT.into(),
    })
}
