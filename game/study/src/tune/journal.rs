//! What a search has measured so far. A search is a pure function of its measures, so one that was stopped
//! runs through these again and then goes on.

use anyhow::Context;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

const FORMAT_VERSION: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Entry {
    version: u32,
    /// The values and the seeds that were played.
    batch: String,
    means: Vec<f64>,
}

pub struct Journal {
    file: File,
    /// From before this process.
    earlier: BTreeMap<String, Vec<f64>>,
}

impl Journal {
    pub fn open(folder: &Path) -> anyhow::Result<Self> {
        let path = folder.join("search.jsonl");
        let unwritable = || format!("cannot write {}", path.display());
        let mut file = File::options().append(true).create(true).open(&path).with_context(unwritable)?;
        let text = fs::read_to_string(&path).unwrap_or_default();
        // An interruption may have left half a line, whose batch is then played again.
        if !text.is_empty() && !text.ends_with('\n') {
            file.write_all(b"\n").with_context(unwritable)?;
        }
        let entries = text.lines().filter_map(|line| serde_json::from_str::<Entry>(line).ok());
        let earlier =
            entries.filter(|entry| entry.version == FORMAT_VERSION).map(|entry| (entry.batch, entry.means));
        Ok(Self { file, earlier: earlier.collect() })
    }

    pub fn recall(&self, batch: &str) -> Option<Vec<f64>> {
        self.earlier.get(batch).cloned()
    }

    pub fn add(&self, batch: String, means: Vec<f64>) -> anyhow::Result<()> {
        let line = serde_json::to_string(&Entry { version: FORMAT_VERSION, batch, means })? + "\n";
        (&self.file)
            .write_all(line.as_bytes())
            .context("cannot keep the search; make room, and run it again to go on")
    }
}
