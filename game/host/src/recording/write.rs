//! Writes a branch to a file as it is played.

use super::scribe::Scribe;
use super::{FORMAT, Header, Record, VERSION};
use crate::branch::{Branch, Deed, Playhead};
use crate::logging;

use flate2::read::GzDecoder;

use rookery_content::files::paths::without_folders;
use rookery_content::files::whole::require_room_for;
use rookery_content::{Bundle, Problem};
use rookery_link::SAMPLE_TICKS;
use rookery_link::timeline::{Moment, MomentKind};
use rookery_sim::{RULES_VERSION, TICK_RATE, Workers, World};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// Twenty frames a second. A crowd has fewer, so that recording it stays cheap.
const STILL_TICKS: u64 = 3;
const THINGS_PER_STILL: usize = 150;
const MOST_SHOTS: usize = 1000;

pub struct Recorder {
    pub path: PathBuf,
    /// Why it has stopped, if it has.
    pub failure: Option<io::Error>,
    scribe: Scribe,
    deeds: usize,
    /// The bundle whose files were written last.
    files: Option<Bundle>,
    /// The hash of each asset written.
    assets: Vec<u64>,

    last_still: u64,
    next_still: u64,
    /// The tick and the deeds up to which the file has its hash, frame and metrics.
    sealed: Option<(u64, usize)>,
}

/// A mistyped name must not cost a level, a preset or an archive.
pub fn require_recordable(path: &Path) -> Result<(), Problem> {
    let mut header = String::new();
    let has_contents = path.is_file() && path.metadata().is_ok_and(|facts| facts.len() > 0);
    if let Some(Ok(file)) = has_contents.then(|| File::open(path)) {
        GzDecoder::new(file).take(100).read_to_string(&mut header).ok();
    }
    if has_contents && !header.contains(FORMAT) {
        let problem = Problem::new(
            "it is not a recording, and would be overwritten",
            "give another name, such as `fight.rook`",
        );
        return Err(problem.in_file(path.display().to_string()));
    }
    require_room_for(path)
}

impl Recorder {
    /// Writes all that the branch has so far.
    pub fn start(path: PathBuf, file: File, branch: &Branch) -> io::Result<Self> {
        let mut recorder = Self {
            path,
            failure: None,
            scribe: Scribe::new(file),
            deeds: 0,
            files: None,
            assets: Vec::new(),

            last_still: 0,
            next_still: 0,
            sealed: None,
        };
        let start = branch.keyframes.start();
        let format = FORMAT.into();
        let seed = start.world.seed();
        recorder.line(&Header { format, version: VERSION, rules: RULES_VERSION, seed })?;
        let Bundle { flags, edits, .. } = recorder.files(&start.bundle)?;
        recorder.line(&Record::Start { flags, edits })?;
        branch.story.between(0, 0).iter().try_for_each(|moment| recorder.mark(moment))?;
        recorder.transcribe(branch, start.clone())?;
        Ok(recorder)
    }

    /// Plays the branch from `playhead` to its end, for the frames.
    pub fn transcribe(&mut self, branch: &Branch, mut playhead: Playhead) -> io::Result<()> {
        let _muted = logging::mute();
        let mut workers = Workers::new(1);
        playhead.catch_up(&branch.deeds);
        self.still(&playhead.world);
        while playhead.tick() < branch.end {
            playhead.advance(&branch.deeds, None, &mut workers);
            let moments = branch.story.between(playhead.tick(), playhead.tick());
            moments.iter().try_for_each(|moment| self.mark(moment))?;
            self.tick(branch, &playhead)?;
        }
        self.flush(branch, &playhead)
    }

    pub fn tick(&mut self, branch: &Branch, playhead: &Playhead) -> io::Result<()> {
        let tick = playhead.tick();
        self.deeds_up_to(branch, playhead.done)?;
        if tick >= self.next_still {
            self.still(&playhead.world);
        }
        if tick.is_multiple_of(SAMPLE_TICKS) {
            self.pulse(branch, &playhead.world)?;
        }
        // Just off the second, so that no tick pays for this and a hash too.
        if tick % u64::from(TICK_RATE) == 2 { self.scribe.write_member() } else { Ok(()) }
    }

    pub fn mark(&mut self, moment: &Moment) -> io::Result<()> {
        let text =
            if moment.kind == MomentKind::Edit { without_folders(&moment.text) } else { moment.text.clone() };
        self.line(&Record::Mark(Moment { text, ..moment.clone() }))
    }

    pub fn cut(&mut self, branch: &Branch, tick: u64, keep: usize) -> io::Result<()> {
        self.line(&Record::Cut { tick, keep })?;
        self.deeds = keep;
        self.last_still = tick;
        self.next_still = tick;
        self.sealed = None;
        branch.story.between(tick, tick).iter().try_for_each(|moment| self.mark(moment))
    }

    /// At the branch's end, also writes the frame and the metrics of that very tick.
    pub fn flush(&mut self, branch: &Branch, playhead: &Playhead) -> io::Result<()> {
        self.deeds_up_to(branch, branch.deeds.len())?;
        let place = (playhead.tick(), playhead.done);
        if playhead.tick() == branch.end && self.sealed.replace(place) != Some(place) {
            self.still(&playhead.world);
            self.pulse(branch, &playhead.world)?;
        }
        self.scribe.write_member()?;
        self.scribe.wait()
    }

    fn deeds_up_to(&mut self, branch: &Branch, end: usize) -> io::Result<()> {
        for (tick, deed) in &branch.deeds[std::mem::replace(&mut self.deeds, end)..end] {
            let record = match deed {
                Deed::Command(command) => Record::Do { tick: *tick, command: serde_json::to_value(command)? },
                Deed::Check(hash) => Record::Hash { tick: *tick, hash: crate::hash_text(*hash) },
                Deed::Edit(edit) => {
                    let Bundle { flags, edits, .. } = self.files(&edit.bundle)?;
                    Record::Edit {
                        tick: *tick,
                        label: without_folders(&edit.label),
                        flags,
                        edits,
                        reshapes: edit.reshapes,
                        retunes: edit.retunes,
                    }
                }
            };
            self.line(&record)?;
        }
        Ok(())
    }

    /// Without their folders, which would tell a stranger about this machine. Gives the bundle as it is written.
    fn files(&mut self, bundle: &Bundle) -> io::Result<Bundle> {
        let bundle = bundle.detached();
        let last = self.files.replace(bundle.clone());
        if last.is_some_and(|last| last.has_the_files_of(&bundle) && last.assets == bundle.assets) {
            return Ok(bundle);
        }
        let mut assets = BTreeMap::new();
        for (name, asset) in &bundle.assets.files {
            let number = self.assets.iter().position(|hash| *hash == asset.hash).unwrap_or(self.assets.len());
            if number == self.assets.len() {
                self.assets.push(asset.hash);
                self.line(&Record::Asset(asset.clone()))?;
            }
            assets.insert(name.clone(), number);
        }
        let Bundle { level, presets, .. } = bundle.clone();
        self.line(&Record::Files {
            assets,
            level,
            presets,
            tuning: bundle.file_values(rookery_modes::vocabulary()).ok(),
        })?;
        Ok(bundle)
    }

    fn still(&mut self, world: &World) {
        let frame = world.frame_with_at_most(MOST_SHOTS);
        let crowd = (frame.bodies.len() + frame.shots.positions.len() / 2).div_ceil(THINGS_PER_STILL).max(1);
        self.next_still = frame.tick + (STILL_TICKS * crowd as u64).min(SAMPLE_TICKS);
        self.scribe.frame(frame, std::mem::replace(&mut self.last_still, world.tick()));
    }

    fn pulse(&mut self, branch: &Branch, world: &World) -> io::Result<()> {
        let tick = world.tick();
        let metrics = world.metrics_of_the_fight();
        self.line(&Record::Pulse { tick, attackers: branch.story.attackers_at(tick), metrics })
    }

    fn line(&mut self, record: &impl Serialize) -> io::Result<()> {
        self.scribe.line(record)
    }
}
