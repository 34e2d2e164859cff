//! Reads a recording, up to the first second that is not whole.

use super::{FORMAT, Film, Header, MOST_BYTES, Record, VERSION};
use crate::branch::{Deed, Edit, Story};
use flate2::bufread::GzDecoder;
use rookery_content::assets::{Asset, Assets};
use rookery_content::{Bundle, Problem, Problems, Source, Stack, overlay};
use rookery_link::log::clock_text;
use rookery_sim::metrics::Readings;
use rookery_sim::{RULES_VERSION, TICK_RATE};
use std::fs::File;
use std::io::{BufRead, BufReader, ErrorKind, Read};
use std::path::Path;

const GZIP_MARK: [u8; 2] = [0x1f, 0x8b];

pub struct Recording {
    pub name: String,
    pub seed: u64,
    pub rules: u32,
    /// As the fight started.
    pub stack: Stack,
    pub deeds: Vec<(u64, Deed)>,
    pub end: u64,
    pub story: Story,
    pub pulses: Vec<(u64, Readings)>,
    pub film: Film,
    /// What is wrong with the rest of the file, where only a part could be read.
    pub damage: Option<Problem>,
}

/// Levels, presets and meshes never start as gzip does.
pub fn is_recording(path: &Path) -> bool {
    let mut mark = [0; 2];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut mark)).is_ok()
        && mark == GZIP_MARK
}

#[derive(Default)]
struct Reader {
    header: Option<Header>,
    assets: Vec<Asset>,
    files: Option<Bundle>,
    start: Option<Bundle>,
    deeds: Vec<(u64, Deed)>,
    end: u64,
    story: Story,
    pulses: Vec<(u64, Readings)>,
    film: Film,
    unpacked: u64,
    lines: usize,
}

impl Recording {
    pub fn read(name: &str, path: &Path) -> Result<Self, Problems> {
        let refuse = |cause: String, fix: &str| Problems::from(Problem::new(cause, fix).in_file(name));
        let unreadable =
            |error| refuse(format!("cannot read it: {error}"), "check the path and its permissions");
        if !is_recording(path) {
            std::fs::metadata(path).map_err(unreadable)?;
            return Err(refuse(
                "this is not a recording".into(),
                "`record save` and `run --record` make one",
            ));
        }
        Self::unpack(name, BufReader::new(File::open(path).map_err(unreadable)?))
    }

    pub fn unpack(name: &str, mut file: impl BufRead) -> Result<Self, Problems> {
        let refuse = |cause: String, fix: &str| Problems::from(Problem::new(cause, fix).in_file(name));
        let mut reader = Reader::default();
        let mut fault = None;
        while fault.is_none() && !file.fill_buf().is_ok_and(<[u8]>::is_empty) {
            fault = reader.member(&mut file).err();
        }
        let Reader { header, start, deeds, end, mut story, pulses, film, .. } = reader;
        if let Some(version) =
            header.as_ref().map(|header| header.version).filter(|version| *version > VERSION)
        {
            let cause = format!("its format is version {version}, and this Rookery reads up to {VERSION}");
            return Err(refuse(cause, "update Rookery"));
        }
        let (Some(header), Some(start), false) = (header, start, film.stills.is_empty()) else {
            let cause = format!("{} before its first frame", fault.as_deref().unwrap_or("it is cut off"));
            return Err(refuse(cause, "get another copy"));
        };
        // Other rules may refuse its tuning, and need only its level to show it.
        let level_alone = Bundle { assets: start.assets.clone(), ..Bundle::of(start.level.clone()) };
        let stack = match rookery_modes::load(start.clone()) {
            Err(_) if header.rules != RULES_VERSION => without_refused_tests(level_alone),
            stack => stack,
        };
        let stack = stack.map_err(|problems| refuse(problems.to_string(), "get another copy"))?;
        story.forget_after(end);
        let damage = fault.map(|fault| {
            Problem::new(format!("{fault} after {}", clock_text(end)), "all before that is whole")
                .in_file(name)
        });
        let Header { seed, rules, .. } = header;
        Ok(Self { name: name.to_owned(), seed, rules, stack, deeds, end, story, pulses, film, damage })
    }

    /// Why it can only be watched, if it can only be.
    pub fn other_rules(&self) -> Option<String> {
        (self.rules != RULES_VERSION).then(|| {
            format!(
                "{} was made under rules version {}, and this Rookery has {RULES_VERSION}, so it can be watched but not simulated again",
                self.name, self.rules
            )
        })
    }
}

/// Earlier rules let a query look for a tag that nothing has.
fn without_refused_tests(mut bundle: Bundle) -> Result<Stack, Problems> {
    let Err(problems) = rookery_modes::load(bundle.clone()) else { return rookery_modes::load(bundle) };
    let mut removals = serde_json::json!({"version": rookery_content::FORMAT_VERSION});
    for test in problems.0.iter().filter_map(|problem| problem.path.strip_suffix(".any")) {
        overlay::put(&mut removals, test, serde_json::Value::Null);
    }
    bundle.presets.push(Source { name: "mended".into(), path: None, text: removals.to_string().into() });
    rookery_modes::load(bundle)
}

impl Reader {
    /// Nothing of a member is believed until its checksum has been.
    fn member(&mut self, file: &mut impl BufRead) -> Result<(), String> {
        let mut text = String::new();
        let room = MOST_BYTES - self.unpacked;
        let size = GzDecoder::new(file).take(room + 1).read_to_string(&mut text).map_err(|error| {
            if error.kind() == ErrorKind::UnexpectedEof { "it is cut off" } else { "it is corrupt" }
        })?;
        if size as u64 > room {
            return Err(format!("it passes the limit of {} MB unpacked", MOST_BYTES >> 20));
        }
        self.unpacked += size as u64;
        text.lines().try_for_each(|line| {
            self.lines += 1;
            self.line(line).ok_or_else(|| format!("its line {} makes no sense", self.lines))
        })
    }

    fn line(&mut self, line: &str) -> Option<()> {
        match &self.header {
            None => {
                self.header = Some(serde_json::from_str(line).ok().filter(|it: &Header| it.format == FORMAT)?)
            }
            Some(header) if header.version > VERSION => return None,
            Some(header) => self.record(serde_json::from_str(line).ok()?, header.rules == RULES_VERSION)?,
        }
        Some(())
    }

    fn record(&mut self, record: Record, has_these_rules: bool) -> Option<()> {
        match record {
            Record::Asset(asset) => self.assets.push(asset),
            Record::Files { level, presets, assets, tuning } => {
                let files =
                    assets.into_iter().map(|(name, number)| Some((name, self.assets.get(number)?.clone())));
                let assets = Assets { folder: None, files: files.collect::<Option<_>>()? };
                let presets = presets.iter().map(|preset| preset.detached()).collect();
                let mut files = Bundle { presets, assets, ..Bundle::of(level.detached()) };
                if let Some(tuning) = tuning.filter(|_| has_these_rules) {
                    files.pin_file_values(rookery_modes::vocabulary(), &tuning).ok()?;
                }
                self.files = Some(files);
            }
            Record::Start { flags, edits } => {
                self.start = Some(Bundle { flags, edits, ..self.files.clone()? })
            }
            Record::Edit { tick, label, flags, edits, reshapes, retunes } => {
                let bundle = Bundle { flags, edits, ..self.files.clone()? }.into();
                self.deed(tick, Deed::Edit(Edit { label, bundle, reshapes, retunes }.into()))?;
            }
            Record::Do { tick, command } if has_these_rules => {
                self.deed(tick, Deed::Command(serde_json::from_value(command).ok()?))?;
            }
            Record::Hash { tick, hash } if has_these_rules => {
                self.deed(tick, Deed::Check(u64::from_str_radix(&hash, 16).ok()?))?
            }
            Record::Do { .. } | Record::Hash { .. } => {}
            Record::Cast(body) => self.film.cast.push(body),
            Record::Frame(still) => {
                self.film.can_show(&still).then_some(())?;
                self.reach(still.tick)?;
                if let Some(at) = self.film.ship_in(&still) {
                    self.story.note_place(still.tick, at);
                }
                self.film.stills.pop_if(|last| last.tick == still.tick);
                self.film.stills.push(still);
            }
            Record::Mark(moment) => self.story.add(moment),
            Record::Pulse { tick, attackers, metrics } => {
                self.reach(tick)?;
                self.story.note_attackers(tick, attackers.into());
                self.pulses.pop_if(|(last, _)| *last == tick);
                self.pulses.push((tick, metrics));
            }
            Record::Cut { tick, keep } => {
                (tick <= self.end).then_some(())?;
                self.end = tick;
                self.deeds.truncate(keep.min(self.deeds.partition_point(|(done, _)| *done <= tick)));
                self.film.stills.truncate(self.film.stills.partition_point(|still| still.tick <= tick));
                self.pulses.truncate(self.pulses.partition_point(|(taken, _)| *taken <= tick));
                self.story.forget_after(tick);
                self.story.moments.truncate(self.story.moments.partition_point(|moment| moment.tick < tick));
            }
        }
        Some(())
    }

    fn deed(&mut self, tick: u64, deed: Deed) -> Option<()> {
        self.reach(tick).map(|()| self.deeds.push((tick, deed)))
    }

    /// Time runs on in small steps, so that a small file cannot ask for a long simulation.
    fn reach(&mut self, tick: u64) -> Option<()> {
        (self.end..=self.end + u64::from(TICK_RATE)).contains(&tick).then(|| self.end = tick)
    }
}
