//! The commands that play many fights, and those that go with them.

use crate::console;
use indicatif::{ProgressBar, ProgressStyle};
use rookery_host::Setup;
use rookery_study::export::{Export, values_table};
use rookery_study::{Bench, Compare, Design, Fights, Pick, Playtest, Report, Sweep, Synergy, Tune, Verify};
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

const BAR: &str = "{wide_bar} {percent}%, {eta} left";
const USUAL_WIDTH: usize = 110;

#[derive(clap::Args)]
pub struct On<Study: clap::Args> {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    study: Study,
    /// Print one JSON value
    #[arg(long)]
    json: bool,
}

#[derive(clap::Subcommand)]
pub enum Command {
    /// Play every combination of some values over many seeds, and give means with intervals
    Sweep(On<Sweep>),
    /// Play two presets on the same seeds, and say what clearly differs
    Compare {
        /// A shipped preset, a preset file, or `default`
        a: String,
        /// The other
        b: String,
        #[command(flatten)]
        on: On<Compare>,
    },
    /// Find the pairs of kinds that do more harm together than apart
    Synergy(On<Synergy>),
    /// Search for values that meet targets, and write them as a preset
    Tune(On<Tune>),
    /// Search for ways to break the encounter; exits with 1 if it finds any
    Playtest(On<Playtest>),
    /// Check the claims in a file, for CI
    Verify {
        #[command(flatten)]
        study: Verify,
        /// Fights to play at once [default: one for each core]
        #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
        threads: Option<u16>,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Put the shards of a study together, and report on it
    Merge {
        #[arg(value_name = "DIR", required = true)]
        folders: Vec<PathBuf>,
        /// The folder for the whole study
        #[arg(long, value_name = "DIR")]
        out: Option<PathBuf>,
        /// Print one JSON value
        #[arg(long)]
        json: bool,
    },
    /// Open one run of a study in the window, with its timeline
    Open {
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// worst, median, best, a run's number, or seed=N
        #[arg(default_value = "worst")]
        run: Pick,
        /// Choose among one case's runs, counted from 0
        #[arg(long, value_name = "N")]
        case: Option<usize>,
        /// The metric that ranks the runs
        #[arg(long, value_name = "METRIC", default_value = "won")]
        by: String,
        /// Only make its recording, and print that file's name
        #[arg(long)]
        record: bool,
    },
    /// Write the resolved tuning, or the level, for another engine
    Export(On<Export>),
}

pub fn run(command: Command) -> anyhow::Result<ExitCode> {
    fn play<Study: clap::Args + Sync>(
        on: &On<Study>,
        run: impl FnOnce(&Study, &Design, &Bench) -> anyhow::Result<Report> + Send,
    ) -> anyhow::Result<ExitCode> {
        let design = Design::of(&on.setup)?;
        show(&with_a_bar(on.setup.threads, |bench| run(&on.study, &design, bench))?, on.json)
    }
    match command {
        Command::Sweep(on) => return play(&on, Sweep::run),
        Command::Compare { a, b, on } => {
            return play(&on, |study, design, bench| study.run(Some([&a, &b]), design, bench));
        }
        Command::Synergy(on) => return play(&on, Synergy::run),
        Command::Playtest(on) => return play(&on, |study, design, bench| Ok(study.run(design, bench)?.0)),
        Command::Tune(on) => return play(&on, Tune::run),
        Command::Verify { study, threads, json } => {
            return show(&with_a_bar(threads, |bench| study.run(None, bench))?, json);
        }
        Command::Merge { folders, out, json } => return show(&rookery_study::merge(&folders, out)?, json),
        Command::Open { folder, run, case, by, record } => {
            let (file, which) = Fights { folder, cell: case, metric: by }.record(run)?;
            rookery_host::logging::say(&which);
            match record {
                true => super::print(&file.display().to_string())?,
                false => console::start(
                    &Setup::of(file.display().to_string()),
                    false,
                    &format!("run-{}", std::process::id()),
                )?,
            }
        }
        Command::Export(On { setup, study: Export { gltf: Some(file), .. }, json }) => {
            // Of a recording, it is the level as the fight started.
            let stack = rookery_modes::load(setup.checkpoint(true)?.bundle)?;
            let written = rookery_study::export::write_level(&stack, &file)?;
            match json {
                true => super::print_json(&serde_json::json!({"file": file}))?,
                false => super::print(&written)?,
            }
        }
        Command::Export(On { setup, study, json }) => {
            let export = study.of(&Design::of(&setup)?.stack)?;
            let written = study.out.as_ref().map(|folder| Export::write(&export, folder)).transpose()?;
            match written {
                _ if json => super::print_json(&export)?,
                Some(written) => super::print(&written)?,
                None => super::print(&values_table(&export).trim_end().replace("\r\n", "\n"))?,
            }
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// The bar is drawn only on a terminal.
fn with_a_bar(
    threads: Option<u16>,
    study: impl FnOnce(&Bench) -> anyhow::Result<Report> + Send,
) -> anyhow::Result<Report> {
    let bench = Bench::new(threads);
    let bar = ProgressBar::new(0).with_style(ProgressStyle::with_template(BAR)?);
    std::thread::scope(|scope| {
        let work = scope.spawn(|| study(&bench));
        while !work.is_finished() {
            std::thread::sleep(Duration::from_millis(20));
            bar.set_length(bench.total.load(Relaxed));
            bar.set_position(bench.done.load(Relaxed));
        }
        bar.finish_and_clear();
        work.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn show(report: &Report, json: bool) -> anyhow::Result<ExitCode> {
    let width = std::io::stdout()
        .is_terminal()
        .then(crossterm::terminal::size)
        .and_then(Result::ok)
        .map_or(USUAL_WIDTH, |size| size.0.into());
    if json { super::print_json(&report.json) } else { super::print(&report.text(width)) }?;
    Ok(if report.holds { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
