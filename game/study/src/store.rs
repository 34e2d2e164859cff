//! A study's folder: its plan, and a line of JSON for each run, added as it finishes.

use crate::fight::{Bench, Run};
use crate::plan::{FORMAT_VERSION, Plan, Shard};
use anyhow::{Context, bail, ensure};
use rookery_content::files::whole::write_text;
use rookery_host::state;
use serde::Deserialize;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

const PLAN: &str = "study.json";
const WRITTEN: [&str; 5] = ["runs.jsonl", "runs.csv", "results.json", "results.csv", "report.html"];
const ABSENT: u64 = u64::MAX;
const KEPT_STUDIES: usize = 30;

pub struct Store {
    pub folder: PathBuf,
    pub plan: Plan,
    file: File,
    /// Where each run's line starts. Runs finish in any order, and are always read in theirs, so that
    /// no sum depends on threads or shards.
    starts: Vec<u64>,
    /// The end of the last whole line.
    end: u64,
}

pub fn runs_file(folder: &Path, shard: Shard) -> PathBuf {
    folder.join(if shard == Shard::WHOLE {
        "runs.jsonl".into()
    } else {
        format!("runs-{}-of-{}.jsonl", shard.number, shard.of)
    })
}

pub fn shards_in(folder: &Path) -> impl Iterator<Item = Shard> {
    folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| {
        Shard::parse(
            &entry.file_name().to_str()?.strip_prefix("runs-")?.strip_suffix(".jsonl")?.replace("-of-", "/"),
        )
        .ok()
    })
}

pub fn read_plan(folder: &Path) -> anyhow::Result<Plan> {
    #[derive(Deserialize)]
    struct Header {
        version: u32,
    }
    let path = folder.join(PLAN);
    let text = fs::read_to_string(&path)
        .with_context(|| format!("{} is not a study's folder, since it has no {PLAN}", folder.display()))?;
    let damaged = || format!("{} is damaged; run the study again into another folder", path.display());
    let Header { version } = serde_json::from_str(&text).with_context(damaged)?;
    ensure!(
        version <= FORMAT_VERSION,
        "{} is of format {version}, which is newer than this Rookery; update it",
        path.display()
    );
    let plan: Plan = serde_json::from_str(&text).with_context(damaged)?;
    ensure!(plan.seeds > 0 && !plan.cells.is_empty() && plan.seeds <= crate::plan::MOST_RUNS, damaged());
    Plan::require_room(plan.cells.len() as u64, plan.seeds).map(|()| plan)
}

/// Where a study is kept.
pub struct Folder {
    pub path: PathBuf,
    /// While this is open, no other process takes the folder or prunes it.
    _lock: Option<File>,
}

impl Folder {
    pub fn given_or_own(given: Option<PathBuf>, key: &str) -> anyhow::Result<Self> {
        given.map_or_else(|| Self::own(key), |path| Ok(Self { path, _lock: None }))
    }

    /// For a study that names none. The same unfinished plan finds its own again.
    pub fn own(key: &str) -> anyhow::Result<Self> {
        Self::among(&state::folder("studies")?, key)
    }

    pub(crate) fn among(studies: &Path, key: &str) -> anyhow::Result<Self> {
        let name = xxhash_rust::xxh3::xxh3_64(key.as_bytes()) as u32;
        let mut number = 0;
        let folder = loop {
            number += 1;
            let path = studies.join(format!("{name:08x}-{number}"));
            if path.join("results.json").exists() {
                continue;
            }
            match fs::create_dir_all(&path).and_then(|()| state::hold(&path.join("lock"))) {
                Err(error) if error.kind() == std::io::ErrorKind::WouldBlock => {}
                held => {
                    let lock = held.with_context(|| format!("cannot write in {}", studies.display()))?;
                    break Self { path, _lock: Some(lock) };
                }
            }
        };
        let mut old = Vec::from_iter(studies.read_dir()?.flatten().map(|entry| entry.path()));
        old.sort_by_cached_key(|path| fs::metadata(path).and_then(|facts| facts.modified()).ok());
        for path in old.iter().rev().skip(KEPT_STUDIES).filter(|path| !state::is_in_use(path)) {
            fs::remove_dir_all(path).ok();
        }
        Ok(folder)
    }
}

impl Store {
    /// To add runs to. A folder that holds another study is refused.
    pub fn create(folder: PathBuf, plan: Plan, shard: Shard) -> anyhow::Result<Self> {
        let unwritable =
            || format!("cannot write in {}; check that it is a folder with room", folder.display());
        fs::create_dir_all(&folder).with_context(unwritable)?;
        let old = folder.join(PLAN).exists().then(|| read_plan(&folder)).transpose()?;
        if let Some(what) = old.as_ref().and_then(|old| plan.difference(old)) {
            bail!(
                "{} holds another study, which differs in its {what}; give another --out",
                folder.display()
            );
        }
        if let Some(name) = WRITTEN.iter().find(|name| old.is_none() && folder.join(name).exists()) {
            bail!(
                "{} holds no study, and its {name} would be written over; give another --out",
                folder.display()
            );
        }
        if let Some(other) = shards_in(&folder).find(|other| shard.of > 1 && other.of != shard.of) {
            bail!(
                "{} has shards of {}, and this is one of {}; give the same count, or another --out",
                folder.display(),
                other.of,
                shard.of
            );
        }
        if old.is_none_or(|old| old.metrics != plan.metrics) {
            write_text(&folder.join(PLAN), &serde_json::to_string(&plan)?).with_context(unwritable)?;
        }
        let file = File::options()
            .read(true)
            .write(true)
            .truncate(false)
            .create(true)
            .open(runs_file(&folder, shard))
            .with_context(unwritable)?;
        let is_taken = matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock));
        ensure!(!is_taken, "another process is running this study in {}", folder.display());
        let store = Self::indexed(folder, plan, file, shard)?;
        // An interruption may have left half a line. Windows lets no file that is open to append be cut.
        store.file.set_len(store.end)?;
        Ok(store)
    }

    pub fn open(folder: &Path, shard: Shard) -> anyhow::Result<Self> {
        let plan = read_plan(folder)?;
        let path = runs_file(folder, shard);
        let file = File::open(&path)
            .with_context(|| format!("cannot read {}; shards need `rookery merge` first", path.display()))?;
        Self::indexed(folder.into(), plan, file, shard)
    }

    fn indexed(folder: PathBuf, plan: Plan, file: File, shard: Shard) -> anyhow::Result<Self> {
        let mut starts = vec![ABSENT; plan.runs() as usize];
        let mut end = 0;
        let mut line = Vec::new();
        let mut lines = BufReader::new(&file);
        for number in 1.. {
            line.clear();
            if lines.read_until(b'\n', &mut line)? == 0 || !line.ends_with(b"\n") {
                break;
            }
            let is_ours =
                |run: &Run| run.run < plan.runs() && shard.has(run.run) && run.seed == plan.seed_of(run.run);
            let run = serde_json::from_slice(&line).ok().filter(is_ours).with_context(|| {
                format!(
                    "{}:{number}: this is not a run of this study; delete the line, and run the study again",
                    runs_file(&folder, shard).display()
                )
            })?;
            starts[run.run as usize] = end;
            end += line.len() as u64;
        }
        Ok(Self { folder, plan, file, starts, end })
    }

    pub fn missing(&self, shard: Shard) -> impl Iterator<Item = u64> {
        (0..self.plan.runs()).filter(move |run| shard.has(*run) && !self.has(*run))
    }

    pub fn has(&self, run: u64) -> bool {
        self.starts.get(run as usize).is_some_and(|start| *start != ABSENT)
    }

    pub fn add(&mut self, run: &Run) -> anyhow::Result<()> {
        let line = serde_json::to_string(run)? + "\n";
        self.file
            .seek(SeekFrom::Start(self.end))
            .and_then(|_| self.file.write_all(line.as_bytes()))
            .with_context(|| {
                format!("cannot write in {}; make room, and run it again to go on", self.folder.display())
            })?;
        self.starts[run.run as usize] = self.end;
        self.end += line.len() as u64;
        Ok(())
    }

    pub fn run(&self, run: u64) -> anyhow::Result<Run> {
        ensure!(self.has(run), "{} has no run {run}", self.folder.display());
        let mut lines = BufReader::new(&self.file);
        let mut line = String::new();
        lines.seek(SeekFrom::Start(self.starts[run as usize]))?;
        lines.read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    /// Plays what it does not yet have. Gives how many runs it had.
    pub fn fill(&mut self, shard: Shard, bench: &Bench) -> anyhow::Result<usize> {
        let plan = self.plan.clone();
        let had = Vec::from_iter(self.starts.iter().map(|start| *start != ABSENT));
        bench.expect(self.missing(shard).count() as u64);
        bench.play(&plan, (0..plan.runs()).filter(|run| shard.has(*run) && !had[*run as usize]), |run| {
            self.add(&run)
        })?;
        Ok(had.iter().filter(|had| **had).count())
    }
}
