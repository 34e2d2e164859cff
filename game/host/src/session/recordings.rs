//! Saving a session's fight, recording it as it goes, and opening a recording in its place.

use super::{Job, Session, first_branch, first_world};
use crate::recording::{Film, Recorder, Recording, require_recordable};
use crate::{logging, state};
use rookery_content::files::whole::{unwritable, write_whole};
use rookery_content::{Bundle, Problem, overlay};
use rookery_link::log::clock_text;
use rookery_link::timeline::MomentKind;
use rookery_link::{Answer, SAMPLE_TICKS, Settings};
use rookery_sim::metrics::Readings;
use serde_json::json;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

const KEPT_FIGHTS: usize = 20;

/// Where each fight is written as it is played.
#[derive(Clone)]
pub enum Destination {
    /// Each fight takes the place of the last.
    File(PathBuf),
    /// A file for each of the latest fights.
    StateFolder,
}

/// A recording of other rules, shown from its stored frames.
pub(super) struct Screening {
    pub film: Film,
    pub tick: u64,
    pub pulses: Vec<(u64, Readings)>,
    pub why: String,
}

impl Screening {
    pub fn readings(&self) -> Readings {
        let taken = self.pulses.partition_point(|(tick, _)| *tick <= self.tick);
        self.pulses[..taken].last().map(|(_, readings)| readings.clone()).unwrap_or_default()
    }
}

impl Session {
    pub fn of_recording(recording: Recording, settings: Settings) -> Self {
        let news = news_of(&recording);
        let session = Self::replaying(recording, settings);
        session.timeline.stamp_the_log();
        news.iter().for_each(|news| tracing::warn!("{news}"));
        session
    }

    fn replaying(recording: Recording, settings: Settings) -> Self {
        let why = recording.other_rules();
        let Recording { name, seed, stack, deeds, end, story, pulses, film, .. } = recording;
        let mut branch = first_branch(first_world(&stack, seed), &stack);
        let pilot = film.frame(end).huds.swap_remove(0).bot;
        branch.deeds = deeds;
        branch.end = end;
        branch.story = story;
        let settings = Settings {
            seed,
            bot: pilot,
            looping: false,
            stretch: None,
            probe: None,
            spawn_point: None,
            ..settings
        };
        let mut session = Self::on(branch, stack, settings);
        let edits = session.timeline.branch().story.moments.iter().filter(|it| it.kind == MomentKind::Edit);
        for moment in edits {
            session.charts.mark(moment.tick, moment.text.clone());
        }
        for (tick, readings) in
            pulses.iter().filter(|(tick, _)| *tick > 0 && tick.is_multiple_of(SAMPLE_TICKS))
        {
            session.charts.sample(*tick, readings.clone());
        }
        session.opened = Some(name);
        session.screening = why.map(|why| Screening { film, tick: 0, pulses, why });
        session.follow_the_playhead();
        session
    }

    /// The first tick that was played again and did not have its recorded hash.
    pub fn diverged_at(&self) -> Option<u64> {
        self.timeline.playhead().diverged_at
    }

    /// An opened recording is not written again.
    pub fn record_to(&mut self, destination: Destination) -> io::Result<()> {
        self.destination = Some(destination);
        self.start_recording()
    }

    pub(super) fn start_recording(&mut self) -> io::Result<()> {
        let (path, file) = match self.destination.as_ref().filter(|_| self.opened.is_none()) {
            Some(Destination::File(path)) => (path.clone(), File::create(path)?),
            Some(Destination::StateFolder) => state::new_file("recordings", "rook", KEPT_FIGHTS)?,
            None => return Ok(()),
        };
        self.timeline.recorder = Some(Recorder::start(path, file, self.timeline.branch())?);
        Ok(())
    }

    /// Brings the file up to this tick. An error means that it is not whole.
    pub fn flush_recording(&mut self) -> io::Result<()> {
        self.timeline.flush();
        let failure = self.timeline.recorder.as_ref().map_or(Some("it could not be started".into()), |it| {
            it.failure.as_ref().map(io::Error::to_string)
        });
        failure.map_or(Ok(()), |failure| Err(io::Error::other(failure)))
    }

    pub(super) fn recording_report(&self) -> Answer {
        let file = self
            .timeline
            .recorder
            .as_ref()
            .filter(|it| it.failure.is_none())
            .map(|it| it.path.display().to_string());
        let text = match (&self.opened, &file) {
            (Some(name), _) => format!("{name} is open"),
            (None, Some(file)) => format!("this fight is being written to {file}"),
            (None, None) => "this fight is not being written; `record save FILE` keeps it".into(),
        };
        Answer { text, value: json!({"file": file, "open": self.opened}) }
    }

    pub(super) fn save_recording(&mut self, name: &str, folder: &Path) -> Result<Job, Problem> {
        let path = folder.join(name);
        require_recordable(&path)?;
        self.timeline.flush();
        let branch = self.timeline.branch().clone();
        let text = format!("saved {} of fight to {name}", clock_text(branch.end));
        let write = move || {
            write_whole(&path, |file| Recorder::start(path.clone(), file.try_clone()?, &branch).map(drop))
                .map_err(|error| unwritable(&path, &error).into())
        };
        Ok(Job { is_awaited: false, writes_a_file: true, ..Job::new(write, |_, ()| Ok(text)) })
    }

    pub(super) fn open_recording(&mut self, name: String, folder: &Path) -> Result<Job, Problem> {
        if self.company.is_some() {
            return Err(Problem::new("a network match is on", "open the recording in another game"));
        }
        self.timeline.flush();
        let path = folder.join(&name);
        let settings = self.settings.clone();
        let build_navigation = self.navigation_builder();
        let read = move || {
            let recording = Recording::read(&name, &path)?;
            build_navigation(&recording.stack);
            let text = format!("opened {name}, {} long; `record close` goes back", clock_text(recording.end));
            Ok((text, news_of(&recording), Self::replaying(recording, settings)))
        };
        Ok(Job::new(read, |session, (text, news, mut opened)| {
            opened.settings.log_filter = session.settings.log_filter.clone();
            let mut old = session.give_way_to(opened);
            session.shelved = old.shelved.take();
            match session.shelved {
                Some(_) => session.discard(old),
                None => session.shelved = Some(old.into()),
            }
            news.iter().for_each(|news| tracing::warn!("{news}"));
            Ok([vec![text], news].concat().join("\n"))
        }))
    }

    pub(super) fn close_recording(&mut self) -> Result<String, Problem> {
        let nothing =
            || Problem::new("no fight has been set aside", "`restart` plays this one's set-up afresh");
        let shelved = self.shelved.take().ok_or_else(nothing)?;
        let closed = self.give_way_to(*shelved);
        self.discard(closed);
        tracing::info!(target: logging::NEWS, "back in the fight that was set aside");
        Ok(format!("paused at tick {}", self.now()))
    }

    /// Viewers see that everything has changed.
    fn give_way_to(&mut self, mut next: Self) -> Self {
        next.revision = self.revision + 1;
        next.seating = self.seating + 1;
        next.charts.epoch = self.charts.epoch + 1;
        next.clock = self.clock;
        next.is_live = self.is_live;
        next.frames_per_second = self.frames_per_second;

        next.destination = self.destination.clone();
        next.settings.paused = true;
        next.timeline.stamp_the_log();
        std::mem::replace(self, next)
    }

    /// With the edits that the user would not want to lose. A recording's own are safe in its file.
    pub fn latest_bundle(&self) -> Bundle {
        if let Some(shelved) = self.shelved.as_ref().filter(|_| self.history.is_empty()) {
            return shelved.latest_bundle();
        }
        let mut bundle = self.latest_stack().bundle().clone();
        if self.opened.is_some() && self.history.is_empty() {
            bundle.edits = overlay::empty();
        }
        bundle
    }
}

fn news_of(recording: &Recording) -> Vec<String> {
    recording.damage.iter().map(Problem::to_string).chain(recording.other_rules()).collect()
}

pub(crate) fn warn_unrecorded(error: io::Error) {
    tracing::warn!("this fight is not being recorded: {error}");
}
