//! Studies of small fights, by their command lines.

mod answers;
mod export;
mod intervals;
mod keeping;
mod playtest;

use crate::*;
use clap::Parser;
use rookery_host::Setup;
use std::fs;
use std::path::PathBuf;
use tempfile::TempDir;

const DUEL: &str = "range --spawn flanker=1,saw=1 --bot novice --seconds 6";

#[derive(Parser)]
struct Line<Study: clap::Args> {
    #[command(flatten)]
    setup: Setup,
    #[command(flatten)]
    study: Study,
}

struct Desk(TempDir);

impl Desk {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// In `line`, `~` is this desk's folder.
    fn parse<Study: clap::Args>(&self, line: &str) -> (Study, Design, Bench) {
        let words =
            shlex::split(&format!("rookery {}", line.replace('~', self.0.path().to_str().unwrap()))).unwrap();
        let Line { setup, study } = Line::try_parse_from(words).unwrap();
        (study, Design::of(&setup).unwrap(), Bench::new(setup.threads))
    }

    fn sweep(&self, line: &str) -> anyhow::Result<Report> {
        let (sweep, design, bench) = self.parse::<Sweep>(line);
        sweep.run(&design, &bench)
    }

    fn compare(&self, presets: Option<[&str; 2]>, line: &str) -> Report {
        let (compare, design, bench) = self.parse::<Compare>(line);
        compare.run(presets, &design, &bench).unwrap()
    }
}

#[track_caller]
fn refusal(result: anyhow::Result<Report>) -> String {
    format!("{:#}", result.unwrap_err())
}
