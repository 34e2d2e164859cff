//! `rookery logs`.

use anyhow::Context;
use rookery_host::logging::{ROTATED_FILES, files};
use rookery_link::log::LogRecord;
use same_file::Handle;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::time::Duration;

const FOLLOW_PERIOD: Duration = Duration::from_millis(150);

pub fn show(follow: bool, as_json: bool) -> anyhow::Result<()> {
    let latest =
        files().pop().context("no game has written a log yet; start one with `rookery` or `rookery-game`")?;
    let mut records = Vec::new();
    for number in (1..=ROTATED_FILES).rev() {
        if let Ok(mut rotated) = Tail::open(&latest.with_added_extension(number.to_string())) {
            records.extend(rotated.read()?);
        }
    }
    let mut tail = Tail::open(&latest)?;
    records.extend(tail.read()?);
    if as_json && !follow {
        return Ok(super::print_json(&records)?);
    }
    loop {
        for record in &records {
            if as_json {
                super::print_json_text(&serde_json::to_string(record)?)
            } else {
                super::print(&record.to_string())
            }?;
        }
        if !follow {
            return Ok(());
        }
        std::thread::sleep(FOLLOW_PERIOD);
        // Looked for before the last read of the old file, so that none of its lines is missed.
        let successor = files().pop().filter(|path| !tail.is(path)).and_then(|path| Tail::open(&path).ok());
        records = tail.read()?;
        tail = successor.unwrap_or(tail);
    }
}

struct Tail {
    file: Handle,
    unfinished: Vec<u8>,
}

impl Tail {
    fn open(path: &Path) -> io::Result<Self> {
        Ok(Self { file: Handle::from_file(File::open(path)?)?, unfinished: Vec::new() })
    }

    /// False after a rotation, and when a newer game has started.
    fn is(&self, path: &Path) -> bool {
        Handle::from_path(path).is_ok_and(|other| other == self.file)
    }

    /// The whole lines that have been added since the last read.
    fn read(&mut self) -> io::Result<Vec<LogRecord>> {
        self.file.as_file_mut().read_to_end(&mut self.unfinished)?;
        let end = self.unfinished.iter().rposition(|byte| *byte == b'\n').map_or(0, |last| last + 1);
        let lines: Vec<u8> = self.unfinished.drain(..end).collect();
        Ok(lines.split(|byte| *byte == b'\n').filter_map(|line| serde_json::from_slice(line).ok()).collect())
    }
}
